import { normalizeAngle, TAU, type Vec3, vec3, Z_AXIS } from "./vector.ts";

// Every point of a curve is in WCS, and every curve has the parameter that AutoCAD gives it.

/** A straight line. Its parameter is the distance from `start`. */
export interface Line {
  readonly kind: "line";
  readonly start: Vec3;
  readonly end: Vec3;
}

/** A RAY, or with `bothWays` an XLINE. `direction` is a unit vector; the parameter is the distance from `origin`. */
export interface Ray {
  readonly kind: "ray";
  readonly origin: Vec3;
  readonly direction: Vec3;
  readonly bothWays: boolean;
}

/** A circular arc, whose parameter is the angle in its OCS. `endAngle` exceeds `startAngle`, by 2π for a circle. */
export interface Arc {
  readonly kind: "arc";
  readonly center: Vec3;
  readonly radius: number;
  readonly normal: Vec3;
  readonly startAngle: number;
  readonly endAngle: number;
}

/** A polyline's vertex. Its bulge and widths are of the segment that starts here; a positive bulge turns left. */
export interface Vertex {
  readonly point: Vec3;
  readonly bulge: number;
  readonly startWidth?: number;
  readonly endWidth?: number;
}

/** A polyline, whose parameter is the vertex index. Without bulges, the vertices need not share a plane. */
export interface Polyline {
  readonly kind: "polyline";
  readonly vertices: readonly Vertex[];
  readonly closed: boolean;
  readonly normal: Vec3;
}

/** An elliptical arc. `endParam` exceeds `startParam`, by 2π for a whole ellipse. */
export interface Ellipse {
  readonly kind: "ellipse";
  readonly center: Vec3;
  readonly majorAxis: Vec3;
  readonly ratio: number;
  readonly normal: Vec3;
  readonly startParam: number;
  readonly endParam: number;
}

/** A NURBS curve, with `controlPoints.length + degree + 1` knots. `spline.ts` makes one from fit points. */
export interface Spline {
  readonly kind: "spline";
  readonly degree: number;
  readonly controlPoints: readonly Vec3[];
  readonly knots: readonly number[];
  readonly weights?: readonly number[];
}

export type Curve = Line | Ray | Arc | Polyline | Ellipse | Spline;

/** Returns the end of a counter-clockwise sweep, as a number above `start`. Equal angles make a whole turn. */
function sweepEnd(start: number, end: number): number {
  const sweep = normalizeAngle(end - start);
  if (sweep < 1e-12) return start + TAU;
  return end > start && end - start < TAU ? end : start + sweep;
}

export const line = (start: Vec3, end: Vec3): Line => ({ kind: "line", start, end });

/** Makes an arc. Its angles are radians, in any range. */
export function arc(center: Vec3, radius: number, start: number, end: number, normal: Vec3 = Z_AXIS): Arc {
  const startAngle = normalizeAngle(start);
  return { kind: "arc", center, radius, normal, startAngle, endAngle: sweepEnd(startAngle, end) };
}

export const circle = (center: Vec3, radius: number, normal: Vec3 = Z_AXIS): Arc => arc(center, radius, 0, TAU, normal);

export function ellipse(center: Vec3, majorAxis: Vec3, ratio: number, start = 0, end = TAU, normal = Z_AXIS): Ellipse {
  const startParam = normalizeAngle(start);
  return { kind: "ellipse", center, majorAxis, ratio, normal, startParam, endParam: sweepEnd(startParam, end) };
}

export function polyline(
  points: readonly (readonly number[])[],
  closed = false,
  bulges: readonly number[] = [],
  normal: Vec3 = Z_AXIS,
): Polyline {
  const vertices = points.map((point, i) => ({ point: vec3(point), bulge: bulges[i] ?? 0 }));
  return { kind: "polyline", vertices, closed, normal };
}
