// Runs read-only verbs on a drawing in memory, which need not match any file.
import { CadproofError } from "../../base/errors.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { checkedArguments } from "../../verbs/core/arguments.ts";
import { resolveTarget } from "../../verbs/core/targets.ts";
import type { Call, Scope } from "../../verbs/core/verb.ts";
import { type Reply, type Verb, VerbSession } from "../../verbs/index.ts";

/** Makes the context for running a verb on the drawing, in a read-only session with no file access. */
function scopeOf(drawing: Drawing): Scope {
  const session = new VerbSession({ readOnly: true, allowedFolders: [] });
  return { drawing, session, force: false, results: [], result: [] };
}

export async function inspect(drawing: Drawing, verb: Verb, args: unknown): Promise<Reply> {
  const scope = scopeOf(drawing);
  const call: Call = { session: scope.session, dwg: undefined, withDrawing: async (work) => work(scope) };
  return verb.run(checkedArguments(verb, args) as never, call);
}

/** Caches each selector's matches until the drawing changes, since a goal's selectors are tried again after every edit. */
const matches = new WeakMap<Drawing, Map<string, { revision: number; records: DrawingRecord[] }>>();

/** Returns the records that a selector, a path or a list of handles names. */
export function recordsAt(drawing: Drawing, selector: string): DrawingRecord[] {
  const { revision } = drawing;
  const known = matches.get(drawing)?.get(selector);
  if (known?.revision === revision) return known.records;
  const records = search(drawing, selector);
  matches.set(drawing, (matches.get(drawing) ?? new Map()).set(selector, { revision, records }));
  return records;
}

function search(drawing: Drawing, selector: string): DrawingRecord[] {
  try {
    return resolveTarget(scopeOf(drawing), selector).records;
  } catch (error) {
    // The record may exist only before or only after the change, so finding none is no error.
    if (error instanceof CadproofError && error.code === "not-found") return [];
    throw error;
  }
}
