import { type Arc, type Curve, type Ellipse, line, type Polyline, polyline } from "./curve.ts";
import { conicAxes, paramSpan, startParam } from "./evaluate.ts";
import { flatten } from "./flatten.ts";
import { areSquareAxes, type Matrix, ocs, scaling, transformPoint, transformVector } from "./matrix.ts";
import { curveLength } from "./measure.ts";
import { reverseCurve } from "./portion.ts";
import { angleOnArc, segmentsOf } from "./segments.ts";
import {
  addScaled,
  cosSin,
  cross,
  dot,
  isParallel,
  magnitude,
  negate,
  normalize,
  normalizeAngle,
  ORIGIN,
  scale,
  type Vec3,
  vec3,
  Z_AXIS,
} from "./vector.ts";

/** What a transform does to a plane. */
export interface PlaneImage {
  /** The plane's new normal. It is on the same side as the old one, so that a mirrored plan still faces up. */
  normal: Vec3;
  /** Whether the transform swaps clockwise and counter-clockwise in the plane, seen from `normal`. */
  mirrored: boolean;
  /** Whether circles stay round. */
  uniform: boolean;
  /** The factor by which lengths in the plane grow. If it differs by direction, this is the geometric mean. */
  factor: number;
}

export function transformPlane(matrix: Matrix, normal: Vec3): PlaneImage {
  const frame = ocs(normal);
  const [x, y] = [transformVector(matrix, frame.x), transformVector(matrix, frame.y)];
  const area = cross(x, y);
  const image = magnitude(area) > 0 ? vec3(normalize(area).map((part) => part + 0)) : normal;
  const mirrored = dot(image, transformVector(matrix, normal)) < 0;
  const uniform = areSquareAxes(x, y);
  const factor = uniform ? magnitude(x) : Math.sqrt(magnitude(area));
  return { normal: mirrored ? negate(image) : image, mirrored, uniform, factor };
}

function transformConic(curve: Arc | Ellipse, matrix: Matrix): Arc | Ellipse {
  const { normal, mirrored, uniform, factor } = transformPlane(matrix, curve.normal);
  const center = transformPoint(matrix, curve.center);
  const [u, turned] = conicAxes(curve).map((axis) => transformVector(matrix, axis)) as [Vec3, Vec3];
  const sweep = paramSpan(curve);
  // A mirrored curve is run backwards, so that it stays counter-clockwise.
  const v = mirrored ? negate(turned) : turned;
  const from = mirrored ? -(startParam(curve) + sweep) : startParam(curve);
  if (curve.kind === "arc" && uniform) {
    const startAngle = normalizeAngle(from + angleOnArc({ center: ORIGIN, normal }, u));
    return { kind: "arc", center, normal, radius: curve.radius * factor, startAngle, endAngle: startAngle + sweep };
  }
  // `shift` is the parameter of the new major axis. It is 0 for even scaling, unless the file's "major" axis was the shorter.
  const shift =
    uniform && dot(u, u) >= dot(v, v) * (1 - 1e-12) ? 0 : Math.atan2(2 * dot(u, v), dot(u, u) - dot(v, v)) / 2;
  const [cos, sin] = cosSin(shift);
  const majorAxis = addScaled(scale(u, cos), v, sin);
  const ratio = Math.min(1, magnitude(addScaled(scale(v, cos), u, -sin)) / magnitude(majorAxis) || 0);
  const start = normalizeAngle(from - shift);
  return { kind: "ellipse", center, normal, majorAxis, ratio, startParam: start, endParam: start + sweep };
}

function transformPolyline(curve: Polyline, matrix: Matrix): Polyline {
  const { normal, mirrored, uniform, factor } = transformPlane(matrix, curve.normal);
  if (!uniform && curve.vertices.some(({ bulge }) => bulge !== 0)) {
    const points = flatten(curve, 1e-6 * curveLength(curve)).slice(0, curve.closed ? -1 : undefined);
    return transformPolyline({ ...curve, vertices: points.map((point) => ({ point, bulge: 0 })) }, matrix);
  }
  const vertices = curve.vertices.map(({ point, bulge, startWidth, endWidth }) => ({
    point: transformPoint(matrix, point),
    bulge: mirrored ? 0 - bulge : bulge,
    ...(startWidth !== undefined && { startWidth: startWidth * factor }),
    ...(endWidth !== undefined && { endWidth: endWidth * factor }),
  }));
  return { ...curve, vertices, normal };
}

/**
 * Transforms a curve. Uneven scaling makes an arc an ellipse, and a polyline's arcs short chords; `transformExactly` avoids the
 * chords. A mirrored arc or ellipse keeps its normal and swaps its ends, as in AutoCAD.
 */
export function transformCurve(curve: Curve, matrix: Matrix): Curve {
  switch (curve.kind) {
    case "line":
      return line(transformPoint(matrix, curve.start), transformPoint(matrix, curve.end));
    case "ray": {
      const direction = normalize(transformVector(matrix, curve.direction));
      return { ...curve, origin: transformPoint(matrix, curve.origin), direction };
    }
    case "spline":
      return { ...curve, controlPoints: curve.controlPoints.map((point) => transformPoint(matrix, point)) };
    case "polyline":
      return transformPolyline(curve, matrix);
    default:
      return transformConic(curve, matrix);
  }
}

/** Works like `transformCurve`, but splits a polyline into its segments if its arcs become elliptical. */
export function transformExactly(curve: Curve, matrix: Matrix): Curve[] {
  const fallsApart =
    curve.kind === "polyline" &&
    curve.vertices.some(({ bulge }) => bulge !== 0) &&
    !transformPlane(matrix, curve.normal).uniform;
  return (fallsApart ? segmentsOf(curve) : [curve]).map((part) => transformCurve(part, matrix));
}

const ONTO_XY = scaling([1, 1, 0]);

/** Projects a curve onto the plane Z = 0, facing up. */
export function planView(curve: Curve): Curve {
  if (
    "normal" in curve &&
    !isParallel(curve.normal, Z_AXIS) &&
    (curve.kind === "polyline" || Math.abs(curve.normal[2]) < 1e-9)
  ) {
    return polyline(flatten(curve, 1e-7 * curveLength(curve)).map(([x, y]) => [x, y]));
  }
  const facing = "normal" in curve && curve.normal[2] < 0 ? turnedOver(curve) : curve;
  return transformCurve(facing, ONTO_XY);
}

/** Returns the same curve with its normal reversed. A polyline keeps its direction. */
export function turnedOver(curve: Arc | Ellipse | Polyline): Curve {
  if (curve.kind !== "polyline") return reverseCurve(curve);
  const vertices = curve.vertices.map((vertex) => ({ ...vertex, bulge: 0 - vertex.bulge }));
  return { ...curve, vertices, normal: negate(curve.normal) };
}
