// Transforms and erases a selection as the commands do, updating what depends on it.

import type { Drawing } from "../drawing/drawing.ts";
import { copyEntities } from "../drawing/objects/copy.ts";
import { updateDependants } from "../drawing/objects/index.ts";
import { type TransformOptions, transformEntity } from "../drawing/objects/transform.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import type { Matrix } from "../geometry/matrix.ts";

export { transformEntity };

/** Transforms a selection, as MOVE, ROTATE, SCALE and MIRROR do. */
export function transformEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  matrix: Matrix,
  options?: TransformOptions,
): DrawingRecord[] {
  const start = drawing.journal.mark();
  const results = records.map((record) => transformEntity(drawing, record, matrix, options));
  updateDependants(drawing, start);
  return results;
}

/** Adds transformed copies of entities, in the same space or in another. */
export function copyTransformed(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  matrix: Matrix,
  options: TransformOptions & { space?: DrawingRecord | undefined } = {},
): DrawingRecord[] {
  return copyEntities(drawing, records, options.space).map((copy) => transformEntity(drawing, copy, matrix, options));
}

export function eraseEntities(drawing: Drawing, records: readonly DrawingRecord[]): void {
  const start = drawing.journal.mark();
  for (const record of records) drawing.remove(record);
  updateDependants(drawing, start);
}
