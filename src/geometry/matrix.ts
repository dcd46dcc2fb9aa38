import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import {
  add,
  addScaled,
  cosSin,
  cross,
  dot,
  magnitude,
  negate,
  normalize,
  ORIGIN,
  scale,
  subtract,
  type Vec3,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from "./vector.ts";

/** An affine transform, held as the images of the three axes and of the origin. A UCS is one too, from UCS to WCS. */
export interface Matrix {
  readonly x: Vec3;
  readonly y: Vec3;
  readonly z: Vec3;
  readonly origin: Vec3;
}

export const IDENTITY: Matrix = { x: X_AXIS, y: Y_AXIS, z: Z_AXIS, origin: ORIGIN };

export function transformVector({ x, y, z }: Matrix, v: Vec3): Vec3 {
  // Adding zero turns -0 into 0, which would otherwise show in the output.
  return [
    x[0] * v[0] + y[0] * v[1] + z[0] * v[2] + 0,
    x[1] * v[0] + y[1] * v[1] + z[1] * v[2] + 0,
    x[2] * v[0] + y[2] * v[1] + z[2] * v[2] + 0,
  ];
}

export const transformPoint = (matrix: Matrix, point: Vec3): Vec3 => add(transformVector(matrix, point), matrix.origin);

/** Multiplies matrices. The last transform applies first. */
export function multiply(...matrices: Matrix[]): Matrix {
  return matrices.reduce((outer, inner) => ({
    x: transformVector(outer, inner.x),
    y: transformVector(outer, inner.y),
    z: transformVector(outer, inner.z),
    origin: transformPoint(outer, inner.origin),
  }));
}

export const determinant = ({ x, y, z }: Matrix): number => dot(x, cross(y, z));

export function invert(matrix: Matrix): Matrix {
  const volume = determinant(matrix);
  if (volume === 0) throw new CadproofError("degenerate", ...messages().geometry.flattened);
  const rows = [cross(matrix.y, matrix.z), cross(matrix.z, matrix.x), cross(matrix.x, matrix.y)] as const;
  const column = (i: 0 | 1 | 2): Vec3 => [rows[0][i] / volume, rows[1][i] / volume, rows[2][i] / volume];
  const linear = { x: column(0), y: column(1), z: column(2), origin: ORIGIN };
  return { ...linear, origin: negate(transformVector(linear, matrix.origin)) };
}

export const translation = (by: Vec3): Matrix => ({ ...IDENTITY, origin: by });

function about(fixed: Vec3, map: (axis: Vec3) => Vec3): Matrix {
  const linear = { x: map(X_AXIS), y: map(Y_AXIS), z: map(Z_AXIS), origin: ORIGIN };
  return { ...linear, origin: subtract(fixed, transformVector(linear, fixed)) };
}

export function scaling(factor: number | Vec3, center: Vec3 = ORIGIN): Matrix {
  const [x, y, z] = typeof factor === "number" ? [factor, factor, factor] : factor;
  return about(center, (v) => [v[0] * x, v[1] * y, v[2] * z]);
}

/** Makes a rotation that is counter-clockwise by `angle` radians, seen from the tip of `axis`. */
export function rotation(angle: number, center: Vec3 = ORIGIN, axis: Vec3 = Z_AXIS): Matrix {
  const unit = normalize(axis);
  const [cos, sin] = cosSin(angle);
  return about(center, (v) => {
    const along = scale(unit, dot(unit, v));
    return addScaled(addScaled(along, subtract(v, along), cos), cross(unit, v), sin);
  });
}

/** Makes a reflection in the plane through `point` that has this normal. */
export function reflection(point: Vec3, planeNormal: Vec3): Matrix {
  const squared = dot(planeNormal, planeNormal);
  if (squared === 0) throw new CadproofError("degenerate", ...messages().geometry.mirrorLine);
  return about(point, (v) => addScaled(v, planeNormal, (-2 * dot(v, planeNormal)) / squared));
}

/** Makes a reflection in the line from `a` to `b`, drawn in a plane with this normal. */
export function mirroring(a: Vec3, b: Vec3, normal: Vec3 = Z_AXIS): Matrix {
  return reflection(a, cross(normal, subtract(b, a)));
}

export const isWorldNormal = (normal: Vec3): boolean => normal[0] === 0 && normal[1] === 0 && normal[2] >= 0;

/** Returns the matrix from the object coordinate system (OCS) of a normal to WCS, by DXF's arbitrary axis algorithm. */
export function ocs(normal: Vec3): Matrix {
  if (isWorldNormal(normal)) return IDENTITY;
  const z = normalize(normal);
  const nearPole = Math.abs(z[0]) < 1 / 64 && Math.abs(z[1]) < 1 / 64;
  const x = normalize(cross(nearPole ? Y_AXIS : Z_AXIS, z));
  return { x, y: cross(z, x), z, origin: ORIGIN };
}

export function ocsToWorld(point: Vec3, normal: Vec3): Vec3 {
  return isWorldNormal(normal) ? point : transformVector(ocs(normal), point);
}

export function worldToOcs(point: Vec3, normal: Vec3): Vec3 {
  if (isWorldNormal(normal)) return point;
  const { x, y, z } = ocs(normal);
  return [dot(point, x) + 0, dot(point, y) + 0, dot(point, z) + 0];
}

/** Returns the matrix from a user coordinate system to WCS. `yDirection` need only lie on the positive side of X. */
export function ucs(origin: Vec3, xDirection: Vec3, yDirection: Vec3): Matrix {
  const x = normalize(xDirection);
  const z = normalize(cross(x, yDirection));
  return { x, y: cross(z, x), z, origin };
}

/** Whether two vectors are perpendicular and equally long, so that a transform with them as axes keeps circles round. */
export function areSquareAxes(x: Vec3, y: Vec3): boolean {
  const size = dot(x, x);
  return Math.abs(size - dot(y, y)) <= 1e-9 * size && Math.abs(dot(x, y)) <= 1e-9 * size;
}

/** Whether the transform keeps shapes: any mix of moving, turning, mirroring and even scaling. */
export function isUniform({ x, y, z }: Matrix): boolean {
  return magnitude(x) > 0 && areSquareAxes(x, y) && areSquareAxes(y, z) && areSquareAxes(z, x);
}

/** Makes a transform from the rows of a 4×4 matrix with the translation in its last column, as ActiveX writes one. */
export function fromRows(rows: readonly (readonly number[])[]): Matrix {
  const column = (i: number): Vec3 => [rows[0]?.[i] ?? 0, rows[1]?.[i] ?? 0, rows[2]?.[i] ?? 0];
  return { x: column(0), y: column(1), z: column(2), origin: column(3) };
}

export function toRows({ x, y, z, origin }: Matrix): number[][] {
  return [...([0, 1, 2] as const).map((i) => [x[i], y[i], z[i], origin[i]]), [0, 0, 0, 1]];
}
