import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Tags } from "../../formats/tags.ts";
import type { Curve } from "../../geometry/curve.ts";
import { type Matrix, translation } from "../../geometry/matrix.ts";
import { transformCurve } from "../../geometry/transform.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import type { Stretcher } from "../shapes/stretcher.ts";
import { TagMapper } from "../shapes/tag-mapper.ts";
import { redraw } from "./capabilities.ts";
import { editableCurve, replaceCurve } from "./curve-records.ts";
import { updateOwned, withoutStoredPicture } from "./dependants.ts";
import { cannotEdit } from "./errors.ts";
import { subjectOf } from "./registry.ts";
import type { Subject } from "./types.ts";

export interface TransformOptions {
  /** Whether mirrored text reads backwards. The default is the drawing's MIRRTEXT. */
  mirrorText?: boolean | undefined;
}

/** Writes new tags or a new curve to an entity. Returns the entity, which is a new one if its type had to change. */
export function reshape(drawing: Drawing, record: DrawingRecord, shape: Tags | Curve): DrawingRecord {
  if ("kind" in shape) return replaceCurve(drawing, record, shape);
  if (shape !== record.tags) drawing.update(record, shape);
  return record;
}

/**
 * Moves, rotates, mirrors or scales an entity in place, with what it owns. Returns the entity, which is a new one only if uneven
 * scaling has made an ellipse of a circle or arc.
 */
export function transformEntity(
  drawing: Drawing,
  record: DrawingRecord,
  matrix: Matrix,
  options: TransformOptions = {},
): DrawingRecord {
  const subject = subjectOf(drawing, record);
  const mapper = new TagMapper(matrix, record.tags, options.mirrorText ?? drawing.variables.number("MIRRTEXT") === 1);
  if (
    !(mapper.plane.factor > 0) ||
    ![matrix.x, matrix.y, matrix.z, matrix.origin].every((axis) => axis.every(Number.isFinite))
  ) {
    throw cannotEdit((all) => all.drawing.flattens);
  }
  if (!subject.schema.transform) throw new Unsupported(messages().drawing.transforming(record.type));
  const result = reshape(drawing, record, subject.schema.transform(subject, mapper));
  reshape(drawing, result, mapper.mapXdata(subject.schema.madeFrom ? withoutStoredPicture(result.tags) : result.tags));
  updateOwned(drawing, result, subject.tags, matrix);
  return result;
}

/** Returns an entity's transformed curve if the scale is uneven, for a type such as CIRCLE whose tags cannot hold the result. */
export function unevenCurve(subject: Subject, { plane, matrix }: TagMapper): Curve | undefined {
  const curve = plane.uniform ? undefined : subject.schema.curve?.(subject);
  return curve && transformCurve(curve, matrix);
}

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
