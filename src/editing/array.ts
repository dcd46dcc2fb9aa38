import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { type Matrix, rotation, transformPoint, translation } from "../geometry/matrix.ts";
import { addScaled, ORIGIN, subtract, TAU, type Vec3, Z_AXIS } from "../geometry/vector.ts";
import { copyTransformed } from "./transform.ts";

/** The most entities that one array may make. It is AutoCAD's default MaxArray. */
export const MAX_ARRAY_ITEMS = 100_000;

function requireCounts(records: readonly DrawingRecord[], counts: readonly number[]): void {
  if (counts.some((count) => !Number.isInteger(count) || count < 1))
    throw cannotEdit(({ editing }) => editing.arrayCounts);
  const total = counts.reduce((product, count) => product * count, records.length);
  if (total > MAX_ARRAY_ITEMS) throw cannotEdit(({ editing }) => editing.arrayTooLarge(total, MAX_ARRAY_ITEMS));
}

/** One direction of a rectangular array: rows, columns or levels. */
export interface ArrayAxis {
  count: number;
  step: Vec3;
}

/** Makes a rectangular array and returns the copies. The originals are the first item; the first axis varies fastest. */
export function arrayRectangular(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  axes: readonly ArrayAxis[],
): DrawingRecord[] {
  const counts = axes.map(({ count }) => count);
  requireCounts(records, counts);
  let shifts = [ORIGIN];
  for (const { count, step } of axes) {
    shifts = Array.from({ length: count }, (_, i) => shifts.map((shift) => addScaled(shift, step, i))).flat();
  }
  return shifts.slice(1).flatMap((shift) => copyTransformed(drawing, records, translation(shift)));
}

export interface PolarArray {
  center: Vec3;
  /** The number of items, the original included. */
  count: number;
  /** The angle in radians from the first item to the last, or a whole turn. A negative one is clockwise. */
  fill?: number | undefined;
  axis?: Vec3 | undefined;
  /** If this point is given, the copies are not rotated. Each is only moved as far as the point moves round the centre. */
  uprightAt?: Vec3 | undefined;
}

export function arrayPolar(drawing: Drawing, records: readonly DrawingRecord[], array: PolarArray): DrawingRecord[] {
  const { center, count, fill = TAU, axis = Z_AXIS, uprightAt } = array;
  requireCounts(records, [count]);
  const step = fill / (Math.abs(fill) > TAU - 1e-9 ? count : count - 1);
  const placement = (i: number): Matrix => {
    const turn = rotation(step * i, center, axis);
    return uprightAt ? translation(subtract(transformPoint(turn, uprightAt), uprightAt)) : turn;
  };
  return Array.from({ length: count - 1 }, (_, i) => copyTransformed(drawing, records, placement(i + 1))).flat();
}
