export type Vec2 = readonly [x: number, y: number];
export type Vec3 = readonly [x: number, y: number, z: number];

export const ORIGIN: Vec3 = [0, 0, 0];
export const X_AXIS: Vec3 = [1, 0, 0];
export const Y_AXIS: Vec3 = [0, 1, 0];
export const Z_AXIS: Vec3 = [0, 0, 1];
export const TAU = 2 * Math.PI;

/** Points closer than this are one point. */
export const TOLERANCE = 1e-8;

export const vec3 = (point: readonly number[]): Vec3 => [point[0] ?? 0, point[1] ?? 0, point[2] ?? 0];
export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (v: Vec3, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor];
export const negate = (v: Vec3): Vec3 => [0 - v[0], 0 - v[1], 0 - v[2]];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (v: Vec3): number => Math.sqrt(dot(v, v));
export const distance = (a: Vec3, b: Vec3): number => magnitude(subtract(a, b));
export const lerp = (a: Vec3, b: Vec3, share: number): Vec3 => addScaled(a, subtract(b, a), share);
export const midpoint = (a: Vec3, b: Vec3): Vec3 => lerp(a, b, 0.5);
export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Returns `point + direction * factor`. */
export function addScaled(point: Vec3, direction: Vec3, factor: number): Vec3 {
  return [point[0] + direction[0] * factor, point[1] + direction[1] * factor, point[2] + direction[2] * factor];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Scales a vector to length 1. The zero vector stays zero. */
export function normalize(v: Vec3): Vec3 {
  const size = magnitude(v);
  return size === 0 ? v : [v[0] / size, v[1] / size, v[2] / size];
}

/** Returns the tolerance near a point. It grows for large survey coordinates, which have fewer decimals of precision. */
export function toleranceAt(point: Vec3): number {
  return Math.max(TOLERANCE, 1e-14 * (Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2])));
}

export function samePoint(a: Vec3, b: Vec3, tolerance = toleranceAt(a)): boolean {
  return distance(a, b) <= tolerance;
}

/** Whether two unit vectors lie along one line, either way. */
export const isParallel = (a: Vec3, b: Vec3): boolean => magnitude(cross(a, b)) < 1e-9;

/** Brings an angle into the range [0, 2π). */
export function normalizeAngle(angle: number): number {
  const turned = angle % TAU;
  if (turned >= 0) return turned + 0;
  return turned + TAU < TAU - 1e-14 ? turned + TAU : 0;
}

/** Returns the direction of a vector in the XY plane, in [0, 2π). */
export const angleOf = (v: Vec2 | Vec3): number => normalizeAngle(Math.atan2(v[1], v[0]));

/** Returns an angle's cosine and sine, exact at right angles so that rotated geometry stays square. */
export function cosSin(angle: number): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(cos) < 1e-15) return [0, Math.sign(sin)];
  return Math.abs(sin) < 1e-15 ? [Math.sign(cos), 0] : [cos, sin];
}

export function polar(from: Vec3, angle: number, length: number): Vec3 {
  const [cos, sin] = cosSin(angle);
  return [from[0] + length * cos, from[1] + length * sin, from[2]];
}
