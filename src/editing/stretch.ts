import type { Drawing } from "../drawing/drawing.ts";
import { updateDependants } from "../drawing/objects/index.ts";
import { stretchEntity } from "../drawing/objects/transform.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { insideOf, Stretcher } from "../drawing/shapes/stretcher.ts";
import type { Vec3 } from "../geometry/vector.ts";

/** Moves the ends, vertices and insertion points that lie in a window, given as the corners of a polygon seen from above. */
export function stretchEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  window: readonly Vec3[],
  by: Vec3,
): DrawingRecord[] {
  const [stretcher, start] = [new Stretcher(insideOf(window), by), drawing.journal.mark()];
  const results = records.map((record) => stretchEntity(drawing, record, stretcher));
  updateDependants(drawing, start);
  return results;
}
