// Helpers for calls on a set of drawings, which `dwg` names by a folder or a pattern.

import { relative } from "node:path";
import { CadproofError, type ErrorInfo, errorInfo } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Reply } from "./reply.ts";
import type { VerbSession } from "./session.ts";
import type { Call, CallOptions } from "./verb.ts";

/** Does the work on each drawing in turn, and leaves the session's current drawing as it was. The work may add to `files`. */
export async function inEach<Result>(
  session: VerbSession,
  files: readonly string[],
  { signal, onProgress }: CallOptions,
  work: (file: string) => Promise<Result>,
): Promise<Result[]> {
  const { current } = session;
  const results: Result[] = [];
  try {
    for (const [done, file] of files.entries()) {
      if (signal?.aborted) throw new CadproofError("cancelled", ...messages().sets.stoppedAt(done, files.length));
      onProgress?.(messages().sets.progress(done + 1, files.length, shownPath(session, file)), done, files.length);
      results.push(await work(file));
    }
  } finally {
    session.current = current;
  }
  return results;
}

export interface FailedDrawing {
  file: string;
  error: ErrorInfo;
}

/** Does the work on each drawing and returns those that failed. If all fail, the first error is thrown. */
export async function tryEach(
  session: VerbSession,
  files: readonly string[],
  options: CallOptions,
  work: (file: string) => Promise<unknown>,
): Promise<FailedDrawing[]> {
  const failures = new Map<string, CadproofError>();
  await inEach(session, files, options, (file) =>
    work(file).catch((error) => {
      // These errors are not caused by the drawing, so they stop the whole call.
      if (!(error instanceof CadproofError) || ["cancelled", "write-failed"].includes(error.code)) throw error;
      failures.set(file, error);
    }),
  );
  const [first] = failures.values();
  if (first && failures.size === files.length) throw first;
  return [...failures].map(([file, error]) => ({ file: shownPath(session, file), error: errorInfo(error) }));
}

/** Adds failed drawings to a reply. The partial result is still delivered, but the call fails. */
export function withFailures(reply: Reply, failures: readonly FailedDrawing[]): Reply {
  if (failures.length === 0) return reply;
  const [message, suggestion] = messages().sets.drawingsFailed(failures.length);
  return { ...reply, ok: false, failures, error: reply.error ?? { code: "drawings-failed", message, suggestion } };
}

export const shownPath = ({ folder }: VerbSession, file: string): string => relative(folder, file);

/** Lists the drawings that files, folders and patterns name, each once, sorted so that sheet 2 comes before sheet 10. */
export function drawingsAt(session: VerbSession, paths: readonly string[]): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...new Set(paths.flatMap((path) => session.setAt(path)?.sort(compare) ?? session.allowedPath(path)))];
}

/** Combines the replies for a set's drawings into one. */
export function setReply(files: readonly Reply[]): Reply & { ok: boolean } {
  const failed = files.filter(({ ok }) => ok === false).length;
  return { ok: failed === 0, total: files.length, failed, files };
}

/** Works on each file, and returns the reply for the set. A failure in one file does not stop the others. */
export async function replyOfEach(call: Call, files: string[], work: (file: string) => Promise<Reply>): Promise<Reply> {
  const replyOf = async (file: string): Promise<Reply> => ({
    file: shownPath(call.session, file),
    ...(await work(file).catch((error): Reply => ({ ok: false, error: errorInfo(error) }))),
  });
  return setReply(await inEach(call.session, files, call, replyOf));
}
