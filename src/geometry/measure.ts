import { entryOf, itemAt, lastOf } from "../base/lists.ts";
import type { Curve, Ellipse, Polyline, Spline } from "./curve.ts";
import {
  conicAxes,
  derivativeAt,
  endParam,
  endPoint,
  locate,
  paramSpan,
  pointAt,
  startParam,
  startPoint,
} from "./evaluate.ts";
import { sampleParams } from "./flatten.ts";
import { bisect, integrate, neighbours, sum } from "./numeric.ts";
import { segmentLength, segmentsOf } from "./segments.ts";
import { add, addScaled, clamp, cross, distance, magnitude, ORIGIN, scale, subtract, type Vec3 } from "./vector.ts";

/** The distance along a curve at some of its parameters. */
interface Stations {
  params: number[];
  distances: number[];
}

const stationCache = new WeakMap<Curve, Stations>();

function lengthBetween(curve: Ellipse | Spline, from: number, to: number): number {
  const chord = distance(pointAt(curve, from), pointAt(curve, to));
  return integrate((t) => magnitude(derivativeAt(curve, t)), from, to, 1e-11 * chord + 1e-13);
}

function stationsOf(curve: Polyline | Ellipse | Spline): Stations {
  return entryOf(stationCache, curve, () => {
    const params = curve.kind === "polyline" ? [0, ...segmentsOf(curve).map((_, i) => i + 1)] : sampleParams(curve);
    const distances = [0];
    for (const [from, to] of neighbours(params)) {
      const step =
        curve.kind === "polyline" ? segmentLength(itemAt(segmentsOf(curve), from)) : lengthBetween(curve, from, to);
      distances.push(lastOf(distances) + step);
    }
    return { params, distances };
  });
}

/** Returns the index of the interval of an ascending list that holds `value`. */
function stretchOf(values: readonly number[], value: number): number {
  let [low, high] = [0, Math.max(0, values.length - 2)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (itemAt(values, middle + 1) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const curveLength = (curve: Curve): number => distanceAtParam(curve, endParam(curve));

/** Returns the distance along a curve from its start to a parameter. */
export function distanceAtParam(curve: Curve, t: number): number {
  if (curve.kind === "line" || curve.kind === "ray") return t;
  if (curve.kind === "arc") return (t - curve.startAngle) * curve.radius;
  const { params, distances } = stationsOf(curve);
  if (curve.kind === "polyline") {
    const { index, segment, share } = locate(curve, t);
    return itemAt(distances, index) + share * segmentLength(segment);
  }
  const index = stretchOf(params, t);
  return itemAt(distances, index) + lengthBetween(curve, itemAt(params, index), t);
}

/** Returns the parameter at a distance along a curve. Lines, arcs and polylines extend past their ends; others stop. */
export function paramAtDistance(curve: Curve, along: number): number {
  if (curve.kind === "line" || curve.kind === "ray") return along;
  if (curve.kind === "arc") return curve.startAngle + along / curve.radius;
  const { params, distances } = stationsOf(curve);
  const index = stretchOf(distances, along);
  const [from, to] = [itemAt(params, index), params[index + 1] ?? itemAt(params, index)];
  const [rest, stretch] = [along - itemAt(distances, index), (distances[index + 1] ?? 0) - itemAt(distances, index)];
  if (!(stretch > 0)) return from;
  if (curve.kind === "polyline") return from + rest / stretch;
  if (rest <= 0 || rest >= stretch) return clamp(from + (rest / stretch) * (to - from), from, to);
  return bisect((t) => lengthBetween(curve, from, t) <= rest, from, to);
}

/** Returns the area swept by a line from `pole` to a point that runs along the curve, as a vector normal to that area. */
export function sweptArea(curve: Curve, pole: Vec3): Vec3 {
  if (curve.kind === "ray") return ORIGIN;
  if (curve.kind === "polyline") {
    return segmentsOf(curve).reduce((total, segment) => add(total, sweptArea(segment, pole)), ORIGIN);
  }
  if (curve.kind === "spline") {
    const size = curve.controlPoints.reduce((most, point) => Math.max(most, distance(point, pole)), 0);
    const rate = (t: number) => cross(subtract(pointAt(curve, t), pole), derivativeAt(curve, t));
    const stretches = neighbours(sampleParams(curve));
    const along = (axis: 0 | 1 | 2) =>
      sum(stretches.map(([from, to]) => integrate((t) => rate(t)[axis], from, to, 1e-12 * size * size))) / 2;
    return [along(0), along(1), along(2)];
  }
  const triangle = scale(cross(subtract(startPoint(curve), pole), subtract(endPoint(curve), pole)), 0.5);
  if (curve.kind === "line") return triangle;
  const sweep = paramSpan(curve);
  return addScaled(triangle, cross(...conicAxes(curve)), (sweep - Math.sin(sweep)) / 2);
}

/** Returns a curve's enclosed area as AutoCAD does, closing an open curve with a straight line. */
export function curveArea(curve: Curve): number {
  return curve.kind === "ray" ? 0 : magnitude(sweptArea(curve, pointAt(curve, startParam(curve))));
}
