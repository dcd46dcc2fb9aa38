// Helpers for editing in a real CAD program: a verb edits a snapshot, and its reply is given the program's handles.
import { countChanges, namedChanges } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { Reply as HostReply } from "../../hosts/real/exchange.ts";
import type { CadFacts } from "../../hosts/real/result-file.ts";
import { patchSteps } from "../../hosts/real/snapshots.ts";
import { stopIfCancelled } from "./file-place.ts";
import type { Work } from "./place.ts";
import type { Reply } from "./reply.ts";

/** Keys of a reply whose values are never handles, even if they look like one. */
const NOT_HANDLES = new Set(["name", "text", "value", "type", "result", "message", "layer"]);

/** Runs a verb on a snapshot and returns a patch of its changes, if there are any. The snapshot is left as it was. */
export async function editSnapshot(
  drawing: Drawing,
  work: Work,
  signal: AbortSignal | undefined,
): Promise<{ reply: Reply; patch?: string[] }> {
  const { journal } = drawing;
  journal.readOnly = false;
  const start = journal.mark();
  try {
    const answer = await work(drawing);
    if (answer.ok === false) return { reply: answer };
    const reply = { ...answer, changes: countChanges(namedChanges(drawing, start)) };
    const changes = journal.changesSince(start);
    stopIfCancelled(signal);
    return { reply, patch: changes.length ? patchSteps(drawing, changes) : undefined };
  } finally {
    journal.rollback(start);
  }
}

/** Replaces the handles of new entities in a reply with those that the CAD program gave them. */
export function withHostHandles(reply: Reply, patched: HostReply): Reply {
  const handles = new Map(patched.all("handle") as [string, string][]);
  const mapped = (value: unknown, key: string, inProps: boolean): unknown => {
    if (Array.isArray(value)) return value.map((item) => mapped(item, key, inProps));
    if (typeof value === "object" && value !== null) {
      const entries = Object.entries(value);
      return Object.fromEntries(entries.map(([name, item]) => [name, mapped(item, name, inProps || name === "props")]));
    }
    if (typeof value !== "string" || (inProps ? key !== "handle" : NOT_HANDLES.has(key))) return value;
    return handles.get(value) ?? value.replace(/(?<=@handle=)\w+/g, (handle) => handles.get(handle) ?? handle);
  };
  return mapped(reply, "", false) as Reply;
}

export const describeCad = ({ product, version, lispsys, codePage }: CadFacts): Record<string, string> => ({
  product,
  version,
  lispsys,
  codePage,
});
