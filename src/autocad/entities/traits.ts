// Questions about an entity that several commands ask. Each is answered from what its type declares.

import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { findProp, schemaOf, subjectOf } from "../../drawing/objects/index.ts";
import { tablesNamedBy } from "../../drawing/objects/pointers.ts";
import { INSERTION_UNITS } from "../../drawing/variables/units.ts";
import { numberTag } from "../../formats/tags.ts";
import type { Vec3 } from "../../geometry/vector.ts";

export const canSet = (record: DrawingRecord, prop: string): boolean =>
  findProp(schemaOf(record), prop)?.[1].set !== undefined;

/** Whether dimension variables decide how an entity looks, as for a dimension or a leader. */
export const hasDimensionStyle = (record: DrawingRecord): boolean =>
  Object.values(tablesNamedBy(schemaOf(record))).includes("DIMSTYLE");

/** Returns the insertion point of a text, a block or the like, in WCS. A curve has none. */
export const placedAt = (drawing: Drawing, record: DrawingRecord): Vec3 | undefined =>
  schemaOf(record).anchor?.(subjectOf(drawing, record));

/** Returns the factor that scales a block from its own units to the drawing's. */
export function unitFactor(drawing: Drawing, block: DrawingRecord): number {
  const [own, wanted] = [numberTag(block.tags, 70), drawing.variables.number("INSUNITS")];
  if (!own || !wanted || own === wanted) return 1;
  const [from, to] = [INSERTION_UNITS[own], INSERTION_UNITS[wanted]];
  if (!from || !to) throw new Unsupported(messages().commands.unitConversion(own, wanted));
  return from.millimetres / to.millimetres;
}
