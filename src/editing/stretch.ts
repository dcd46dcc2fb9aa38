import { Unsupported } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { editableCurve, replaceCurve } from "../drawing/objects/curve-records.ts";
import { redraw, subjectOf, updateDependants } from "../drawing/objects/index.ts";
import { reshape, transformEntity } from "../drawing/objects/transform.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { Stretcher } from "../drawing/shapes/stretcher.ts";
import { translation } from "../geometry/matrix.ts";
import type { Vec3 } from "../geometry/vector.ts";

export function stretchEntity(drawing: Drawing, record: DrawingRecord, stretcher: Stretcher): DrawingRecord {
  const subject = subjectOf(drawing, record);
  const { stretch, anchor } = subject.schema;
  if (stretch) {
    reshape(drawing, record, stretch(subject, stretcher));
    if (record.tags !== subject.tags) redraw(drawing, record, subject.tags);
    return record;
  }
  if (anchor)
    return stretcher.isInside(anchor(subject)) ? transformEntity(drawing, record, translation(stretcher.by)) : record;
  const curve = editableCurve(drawing, record);
  if (!curve) throw new Unsupported(messages().editing.stretching(record.type));
  const stretched = stretcher.curve(curve);
  return stretched === curve ? record : replaceCurve(drawing, record, stretched);
}

/** Moves the ends, vertices and insertion points that lie in a window, given as the corners of a polygon seen from above. */
export function stretchEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  window: readonly Vec3[],
  by: Vec3,
): DrawingRecord[] {
  const [stretcher, start] = [new Stretcher(window, by), drawing.journal.mark()];
  const results = records.map((record) => stretchEntity(drawing, record, stretcher));
  updateDependants(drawing, start);
  return results;
}
