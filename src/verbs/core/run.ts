import { errorInfo, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { overwrittenFields } from "../../drawing/fields/texts.ts";
import { settleEdit } from "../../drawing/structure/settle.ts";
import { isDocumentPath } from "../parts/documents.ts";
import { checkedArguments } from "./arguments.ts";
import { stopIfCancelled } from "./file-place.ts";
import { removeOldPictures } from "./old-pictures.ts";
import type { Reply } from "./reply.ts";
import type { VerbSession } from "./session.ts";
import type { Call, CallOptions, Picture, Verb } from "./verb.ts";

export interface VerbOutcome {
  reply: Reply & { ok: boolean };
  picture?: Picture;
  /** 0 success, 1 failure, 2 wrong usage, 3 unverified. */
  exitCode: number;
}

const LOGGED_CHARACTERS = 300;

function logEntry(verb: Verb, { dwg: _dwg, ...args }: Record<string, unknown>): { verb: string; args: string } {
  const text = JSON.stringify(args);
  return { verb: verb.name, args: text.length > LOGGED_CHARACTERS ? `${text.slice(0, LOGGED_CHARACTERS)}…` : text };
}

export function failure(error: unknown): VerbOutcome {
  return { reply: { ok: false, error: errorInfo(error) }, exitCode: error instanceof UsageError ? 2 : 1 };
}

export async function perform(
  session: VerbSession,
  verb: Verb,
  raw: unknown,
  options: CallOptions,
): Promise<VerbOutcome> {
  try {
    const args = checkedArguments(verb, raw);
    const dwg = args.dwg as string | undefined;
    const documents =
      args.type === "document"
        ? "/documents"
        : ([args.path, args.parent, args.selector] as string[]).find(isDocumentPath);
    const host = documents ? await session.host() : undefined;
    if (documents && host?.isAttended && verb.takesDocuments) {
      const { openDocuments } = await import("../parts/open-documents.ts");
      const props = (args.props ?? {}) as Record<string, unknown>;
      return { reply: { ...(await openDocuments(host, session, verb.name, documents, props)), ok: true }, exitCode: 0 };
    }
    const call: Call = {
      ...options,
      session,
      dwg,
      async withDrawing(work) {
        const place = await session.place(dwg);
        const scoped = (drawing: Drawing): Reply | Promise<Reply> => {
          stopIfCancelled(options.signal);
          return work({ drawing, session, force: args.force === true, results: [], result: [] });
        };
        if (verb.effect !== "changes-drawing") return place.read(scoped);
        const withoutOldPictures = async (drawing: Drawing): Promise<Reply> => {
          const start = drawing.journal.mark();
          const reply = await scoped(drawing);
          settleEdit(drawing, start);
          removeOldPictures(drawing, start);
          const fieldsRemoved = overwrittenFields(drawing, start).map(({ handle }) => handle);
          return fieldsRemoved.length ? { ...reply, fieldsRemoved, note: messages().drawing.fieldsRemoved } : reply;
        };
        return place.change(withoutOldPictures, {
          entry: logEntry(verb, args),
          acceptLoss: args.acceptLoss === true,
          signal: options.signal,
        });
      },
    };
    const reply = { ok: true, ...(await verb.run(args as never, call)) };
    return { reply, picture: call.picture, exitCode: reply.ok ? 0 : (reply as Reply).verdict === "unverified" ? 3 : 1 };
  } catch (error) {
    return failure(error);
  }
}
