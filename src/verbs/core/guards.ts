import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { isLocked, layerNameOf } from "../../drawing/structure/layers.ts";
import type { Target } from "./targets.ts";
import type { Scope } from "./verb.ts";

/** Removing more records than this in one call needs `force`. */
export const LARGE_REMOVAL = 100;

export const needsForce = (message: string): CadproofError =>
  new CadproofError("needs-force", message, messages().verbs.narrowOrForce);

export function requireCondition(scope: Scope, target: Target, verb: string, text: string): void {
  if (target.isUnconditioned && !scope.force)
    throw needsForce(messages().verbs.noCondition(verb, text, target.records.length));
}

export function requireUnlocked({ drawing, force }: Scope, records: readonly DrawingRecord[]): void {
  if (force) return;
  const locked = records.find((record) => drawing.blockOf(record) && isLocked(drawing, record));
  if (locked)
    throw new CadproofError("layer-locked", ...messages().verbs.onLockedLayer(locked.handle, layerNameOf(locked)));
}
