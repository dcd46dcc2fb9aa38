import { firstOf, itemAt } from "../base/lists.ts";
import type { Arc, Curve, Ellipse, Polyline } from "./curve.ts";
import { ocs } from "./matrix.ts";
import { evaluateSpline } from "./nurbs.ts";
import { pointOnArc, type Segment, segmentsOf } from "./segments.ts";
import {
  add,
  addScaled,
  clamp,
  cosSin,
  cross,
  distance,
  dot,
  lerp,
  magnitude,
  negate,
  normalize,
  ORIGIN,
  samePoint,
  scale,
  subtract,
  TAU,
  TOLERANCE,
  type Vec3,
  Z_AXIS,
} from "./vector.ts";

export function startParam(curve: Curve): number {
  switch (curve.kind) {
    case "arc":
      return curve.startAngle;
    case "ellipse":
      return curve.startParam;
    case "spline":
      return itemAt(curve.knots, curve.degree);
    case "ray":
      return curve.bothWays ? -Infinity : 0;
    default:
      return 0;
  }
}

export function endParam(curve: Curve): number {
  switch (curve.kind) {
    case "line":
      return distance(curve.start, curve.end);
    case "ray":
      return Infinity;
    case "arc":
      return curve.endAngle;
    case "polyline":
      return segmentsOf(curve).length;
    case "ellipse":
      return curve.endParam;
    case "spline":
      return itemAt(curve.knots, curve.controlPoints.length);
  }
}

/** Returns the vectors from an arc's or ellipse's centre to its points at the parameters 0 and π/2. */
export function conicAxes(curve: Arc | Ellipse): [Vec3, Vec3] {
  if (curve.kind === "ellipse") return [curve.majorAxis, scale(cross(curve.normal, curve.majorAxis), curve.ratio)];
  const { x, y } = ocs(curve.normal);
  return [scale(x, curve.radius), scale(y, curve.radius)];
}

function conicVector(curve: Arc | Ellipse, t: number, order: 0 | 1 | 2): Vec3 {
  const [u, v] = conicAxes(curve);
  const [cos, sin] = cosSin(t);
  if (order === 1) return addScaled(scale(v, cos), u, -sin);
  const radial = addScaled(scale(u, cos), v, sin);
  return order === 0 ? radial : negate(radial);
}

export const paramSpan = (curve: Curve): number => endParam(curve) - startParam(curve);

/** Returns the parameter that lies this fraction of the way through the curve's range. */
export const paramAtShare = (curve: Curve, share: number): number => startParam(curve) + share * paramSpan(curve);

export function shareAtParam(curve: Curve, t: number): number {
  return paramSpan(curve) === 0 ? 0 : (t - startParam(curve)) / paramSpan(curve);
}

/** Finds the segment at a polyline's parameter, and the fraction along it, which beyond the ends is outside 0 to 1. */
export function locate(curve: Polyline, t: number): { index: number; segment: Segment; share: number } {
  const segments = segmentsOf(curve);
  const index = clamp(Math.floor(t), 0, Math.max(0, segments.length - 1));
  const only = curve.vertices[0]?.point ?? ORIGIN;
  return { index, segment: segments[index] ?? { kind: "line", start: only, end: only }, share: t - index };
}

/** Returns a curve's point at a parameter. Beyond the ends, it lies on the curve's extension. */
export function pointAt(curve: Curve, t: number): Vec3 {
  switch (curve.kind) {
    case "line": {
      const length = endParam(curve);
      return t === length || length === 0 ? curve.end : lerp(curve.start, curve.end, t / length);
    }
    case "ray":
      return addScaled(curve.origin, curve.direction, t);
    case "arc":
      return pointOnArc(curve, t);
    case "ellipse":
      return add(curve.center, conicVector(curve, t, 0));
    case "spline":
      return evaluateSpline(curve, t, 0);
    case "polyline": {
      const vertex = curve.vertices[curve.closed && t === curve.vertices.length ? 0 : t];
      if (vertex) return vertex.point;
      const { segment, share } = locate(curve, t);
      return pointAtShare(segment, share);
    }
  }
}

export const pointAtShare = (curve: Curve, share: number): Vec3 => pointAt(curve, paramAtShare(curve, share));

/** Returns the derivative by the curve's own parameter. At a vertex it is that of the segment which starts there. */
export function derivativeAt(curve: Curve, t: number, order: 1 | 2 = 1): Vec3 {
  switch (curve.kind) {
    case "line":
      return order === 1 ? normalize(subtract(curve.end, curve.start)) : ORIGIN;
    case "ray":
      return order === 1 ? curve.direction : ORIGIN;
    case "arc":
    case "ellipse":
      return conicVector(curve, t, order);
    case "spline":
      return evaluateSpline(curve, t, order);
    case "polyline": {
      const { segment, share } = locate(curve, t);
      return scale(derivativeAt(segment, paramAtShare(segment, share), order), paramSpan(segment) ** order);
    }
  }
}

export const tangentAt = (curve: Curve, t: number): Vec3 => normalize(derivativeAt(curve, t));
export const startPoint = (curve: Curve): Vec3 => pointAt(curve, curve.kind === "ray" ? 0 : startParam(curve));
export const endPoint = (curve: Curve): Vec3 => pointAt(curve, endParam(curve));

/** Whether a curve is closed. As in AutoCAD, a polyline is closed only by its flag; see also `endsMeet`. */
export function isClosed(curve: Curve): boolean {
  if (curve.kind === "polyline") return curve.closed;
  if (curve.kind === "arc" || curve.kind === "ellipse") return paramSpan(curve) > TAU - 1e-9;
  return curve.kind === "spline" && endsMeet(curve);
}

export function endsMeet(curve: Curve, tolerance?: number): boolean {
  return curve.kind !== "ray" && curve.kind !== "line" && samePoint(startPoint(curve), endPoint(curve), tolerance);
}

/** Returns the normal of a plane that holds the points, or undefined if none does. `preferred` is used if it fits. */
function planeThrough(points: readonly Vec3[], preferred: Vec3): Vec3 | undefined {
  const arms = points.map((point) => subtract(point, firstOf(points)));
  const longest = (vectors: Vec3[]) => vectors.reduce((a, b) => (magnitude(b) > magnitude(a) ? b : a), ORIGIN);
  const axis = longest(arms);
  const tolerance = TOLERANCE * Math.max(1, magnitude(axis));
  const fits = (normal: Vec3) => arms.every((arm) => Math.abs(dot(arm, normal)) <= tolerance);
  if (fits(preferred)) return preferred;
  const widest = longest(arms.map((arm) => cross(normalize(axis), arm)));
  const normal = magnitude(widest) > tolerance ? normalize(widest) : ocs(axis).y;
  if (!fits(normal)) return undefined;
  return dot(normal, preferred) < 0 ? negate(normal) : normal;
}

/** Returns the normal of a curve's plane, or undefined if it is not flat. Lines and splines take `preferred` if it fits. */
export function normalOf(curve: Curve, preferred: Vec3 = Z_AXIS): Vec3 | undefined {
  switch (curve.kind) {
    case "line":
      return planeThrough([curve.start, curve.end], preferred);
    case "ray":
      return planeThrough([ORIGIN, curve.direction], preferred);
    case "spline":
      return planeThrough(curve.controlPoints, preferred);
    case "polyline": {
      const points = curve.vertices.map(({ point }) => point);
      return planeThrough(points, curve.normal);
    }
    default:
      return curve.normal;
  }
}
