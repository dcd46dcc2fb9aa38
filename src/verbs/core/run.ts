import { randomUUID } from "node:crypto";
import { errorInfo, UsageError } from "../../base/errors.ts";
import { groupBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { overwrittenFields, unevaluatedFields } from "../../drawing/fields/texts.ts";
import { settleEdit } from "../../drawing/structure/settle.ts";
import type { ChangeEntry } from "../../storage/file-history.ts";
import { isDocumentPath, withDocumentNamed } from "../parts/documents.ts";
import { checkedArguments } from "./arguments.ts";
import { stopIfCancelled } from "./file-place.ts";
import { removeOldPictures } from "./old-pictures.ts";
import type { ChangeOptions, DrawingPlace, Work } from "./place.ts";
import type { Reply } from "./reply.ts";
import type { VerbSession } from "./session.ts";
import { inEach, setReply, shownPath } from "./sets.ts";
import type { Call, CallOptions, Picture, Verb } from "./verb.ts";

export interface VerbOutcome {
  reply: Reply & { ok: boolean };
  picture?: Picture;
  /** The exit code: 0 for success, 1 for failure, 2 for wrong usage, and 3 for unverified. */
  exitCode: number;
}

const LOGGED_CHARACTERS = 300;
const SHOWN_CHANGES = 3;
const EXAMPLE_CHARACTERS = 120;

const cutShort = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);

function logEntry(verb: Verb, { dwg: _dwg, ...given }: Record<string, unknown>, setId?: string): ChangeEntry {
  return { verb: verb.name, args: cutShort(JSON.stringify(given), LOGGED_CHARACTERS), setId };
}

export function failure(error: unknown): VerbOutcome {
  return { reply: { ok: false, error: errorInfo(error) }, exitCode: error instanceof UsageError ? 2 : 1 };
}

/** Does the work, reports what it changed, and then undoes it. */
async function dryRun(place: DrawingPlace, work: Work, how: ChangeOptions): Promise<Reply> {
  const { changeCounts, changeGroups } = await import("../../verify/run/change-groups.ts");
  let account: Reply = {};
  await place.change(async (drawing) => {
    const start = drawing.journal.mark();
    account = await work(drawing);
    const groups = account.ok === false ? [] : changeGroups("", namedChanges(drawing, start), []);
    const wouldChange = groupBy(groups, ({ action, type }) => `${action} ${type}`).map((alike) => ({
      action: alike[0]?.action,
      type: alike[0]?.type,
      count: alike.reduce((sum, { count }) => sum + count, 0),
      props: [...new Set(alike.flatMap(({ props }) => props))],
      examples: alike
        .flatMap(({ examples }) => examples)
        .slice(0, how.entry.setId ? 1 : SHOWN_CHANGES)
        .map((example) => cutShort(example, EXAMPLE_CHARACTERS)),
    }));
    account = { ...account, dryRun: true, changes: changeCounts(groups), wouldChange };
    return { ok: false };
  }, how);
  return account;
}

/** Runs a verb on each drawing of a set. A drawing that fails is left as it was, and the others go on. */
async function performOnSet(
  session: VerbSession,
  verb: Verb,
  args: Record<string, unknown>,
  files: readonly string[],
  options: CallOptions,
): Promise<VerbOutcome> {
  if (verb.effect === "changes-drawing") session.requireMayChangeSet();
  const each = { signal: options.signal, setId: randomUUID() };
  const outcomes = await inEach(session, files, options, async (dwg) => ({
    file: shownPath(session, dwg),
    ...(await perform(session, verb, { ...args, dwg }, each)),
  }));
  const [first] = outcomes;
  // An error that is the same for every drawing is a fault of the call, and is reported once.
  const isRepeated = ({ reply }: VerbOutcome): boolean =>
    reply.error !== undefined && !reply.changes && reply.error.message === first?.reply.error?.message;
  if (first && outcomes.every(isRepeated)) return { reply: first.reply, exitCode: first.exitCode };
  // A drawing in which `path` matches nothing is no failure, as long as another drawing has a match.
  const nothingFound = messages().verbs.nothingMatches(String(args.path));
  const replies = outcomes.map(({ file, reply: own }) =>
    own.error?.message === nothingFound ? { file, ok: true, matched: 0 } : { file, ...own },
  );
  const reply = setReply(replies);
  return { reply, exitCode: reply.ok ? 0 : 1 };
}

export async function perform(
  session: VerbSession,
  verb: Verb,
  raw: unknown,
  options: CallOptions,
): Promise<VerbOutcome> {
  try {
    const args = checkedArguments(verb, await withDocumentNamed(session, raw));
    const dwg = args.dwg as string | undefined;
    const paths = [args.path, args.parent, args.selector] as string[];
    const documents = args.type === "document" ? "/documents" : paths.find(isDocumentPath);
    const host = documents ? await session.host() : undefined;
    if (documents && host?.isAttended && verb.takesDocuments) {
      const { openDocuments } = await import("../parts/open-documents.ts");
      const props = (args.props ?? {}) as Record<string, unknown>;
      return { reply: { ...(await openDocuments(host, session, verb.name, documents, props)), ok: true }, exitCode: 0 };
    }
    const set = verb.repeatsOverSet ? session.setAt(dwg) : undefined;
    if (set) return await performOnSet(session, verb, args, set, options);
    let { setId } = options;
    const call: Call = {
      ...options,
      session,
      dwg,
      async withDrawing(work, file = dwg) {
        const place = await session.place(file);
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
          const unevaluated = unevaluatedFields(drawing, start).map(({ holder }) => holder.handle);
          return {
            ...reply,
            ...(unevaluated.length > 0 && { unevaluated, note: messages().drawing.fieldsUnevaluated }),
            ...(fieldsRemoved.length > 0 && { fieldsRemoved, note: messages().drawing.fieldsRemoved }),
          };
        };
        if (file !== dwg) setId ??= randomUUID();
        const entry = logEntry(verb, args, setId);
        const how = {
          entry,
          acceptLoss: args.acceptLoss === true,
          signal: options.signal,
        };
        return args.dryRun ? dryRun(place, withoutOldPictures, how) : place.change(withoutOldPictures, how);
      },
    };
    const reply = { ok: true, ...(await verb.run(args as never, call)) };
    return { reply, picture: call.picture, exitCode: reply.ok ? 0 : (reply as Reply).verdict === "unverified" ? 3 : 1 };
  } catch (error) {
    return failure(error);
  }
}
