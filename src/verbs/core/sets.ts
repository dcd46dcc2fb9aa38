// Calls on a set of drawings, which `dwg` names by a folder or a pattern.
import { relative } from "node:path";
import { messages } from "../../base/messages/messages.ts";
import { stopIfCancelled } from "./file-place.ts";
import type { Reply } from "./reply.ts";
import type { VerbSession } from "./session.ts";
import type { CallOptions } from "./verb.ts";

/** Does the work on each drawing in turn, and leaves the session's current drawing as it was. */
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
      stopIfCancelled(signal);
      onProgress?.(messages().sets.progress(done + 1, files.length, shownPath(session, file)), done, files.length);
      results.push(await work(file));
    }
  } finally {
    session.current = current;
  }
  return results;
}

export const shownPath = ({ folder }: VerbSession, file: string): string => relative(folder, file);

/** One reply for the set, from that of each drawing. */
export function setReply(files: readonly Reply[]): Reply & { ok: boolean } {
  const failed = files.filter(({ ok }) => ok === false).length;
  return { ok: failed === 0, total: files.length, failed, files };
}
