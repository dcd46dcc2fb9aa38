import { CadproofError } from "../base/errors.ts";
import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { type Curve, line, type Polyline, type Ray, type Spline, type Vertex } from "./curve.ts";
import { endParam, isClosed, locate, paramSpan, pointAt, startParam } from "./evaluate.ts";
import { neighbours } from "./numeric.ts";
import { splinePortion } from "./nurbs.ts";
import { facingUp } from "./segments.ts";
import { negate, normalizeAngle, samePoint } from "./vector.ts";

/** A polyline parameter this close to a whole number counts as that vertex. */
const AT_VERTEX = 1e-10;

function polylinePortion(curve: Polyline, from: number, to: number): Polyline {
  const count = endParam(curve);
  const snap = (t: number) => (Math.abs(t - Math.round(t)) < AT_VERTEX ? Math.round(t) : t);
  const wrap = (t: number) => (curve.closed && t >= count ? t - count : t);
  const params = [snap(from)];
  for (let t = Math.max(1, Math.floor(firstOf(params)) + 1); t < snap(to) && (curve.closed || t < count); t++)
    params.push(t);
  params.push(snap(to));
  const vertices = neighbours(params).map(([start, end]): Vertex => {
    const { index, share } = locate(curve, wrap(start));
    const { bulge, startWidth, endWidth } = itemAt(curve.vertices, index);
    const point = pointAt(curve, wrap(start));
    const part = end - start;
    const vertex = { point, bulge: part === 1 ? bulge : Math.tan(Math.atan(bulge) * part) };
    if (startWidth === undefined || endWidth === undefined) return vertex;
    const widthAt = (at: number) => Math.max(0, startWidth + (endWidth - startWidth) * at);
    return { ...vertex, startWidth: widthAt(share), endWidth: widthAt(share + part) };
  });
  vertices.push({ ...lastOf(vertices), point: pointAt(curve, wrap(lastOf(params))), bulge: 0 });
  return { ...curve, vertices, closed: false };
}

/** Joins two clamped splines of the same degree, end to start, into one. */
export function concatenateSplines(first: Spline, second: Spline): Spline {
  const shift = endParam(first) - startParam(second);
  const weightsOf = (spline: Spline) => spline.weights ?? spline.controlPoints.map(() => 1);
  const factor = lastOf(weightsOf(first)) / firstOf(weightsOf(second));
  const scaled = weightsOf(second).map((weight) => weight * factor);
  const weights = [...weightsOf(first), ...scaled.slice(1)];
  return {
    ...first,
    controlPoints: [...first.controlPoints, ...second.controlPoints.slice(1)],
    knots: [...first.knots.slice(0, -1), ...second.knots.slice(second.degree + 1).map((knot) => knot + shift)],
    ...((first.weights || second.weights) && { weights }),
  };
}

function rayPortion(curve: Ray, from: number, to: number): Curve {
  if (Number.isFinite(from) && Number.isFinite(to)) return line(pointAt(curve, from), pointAt(curve, to));
  if (Number.isFinite(from)) return { ...curve, origin: pointAt(curve, from), bothWays: false };
  if (!Number.isFinite(to)) return curve;
  return { kind: "ray", origin: pointAt(curve, to), direction: negate(curve.direction), bothWays: false };
}

/**
 * Returns a curve's part from one parameter to another. On a closed curve, `to` at or below `from` runs on through the start.
 * Parameters beyond the ends extend the curve, except a spline.
 */
export function subCurve(curve: Curve, from: number, to: number): Curve {
  const end = to <= from && isClosed(curve) ? to + paramSpan(curve) : to;
  const start = normalizeAngle(from);
  switch (curve.kind) {
    case "line":
      return line(pointAt(curve, from), pointAt(curve, to));
    case "ray":
      return rayPortion(curve, from, to);
    case "arc":
      return { ...curve, startAngle: start, endAngle: start + (end - from) };
    case "ellipse":
      return { ...curve, startParam: start, endParam: start + (end - from) };
    case "polyline":
      return polylinePortion(curve, from, end);
    case "spline": {
      const [low, high] = [startParam(curve), endParam(curve)];
      if (end === to || to <= low) return splinePortion(curve, Math.max(low, from), Math.min(high, end));
      const tail = splinePortion(curve, low, to);
      return from >= high ? tail : concatenateSplines(splinePortion(curve, from, high), tail);
    }
  }
}

/** Splits a curve at these parameters. Cuts at the ends of an open curve, and repeated ones, do nothing. */
export function splitCurve(curve: Curve, cuts: readonly number[]): Curve[] {
  const closed = isClosed(curve);
  const [low, high] = [startParam(curve), endParam(curve)];
  const slack = curve.kind === "ray" ? 1e-7 : 1e-6 * (high - low);
  const same = (a: number, b: number) => Math.abs(a - b) <= slack && samePoint(pointAt(curve, a), pointAt(curve, b));
  const sorted = cuts
    .map((t) => (closed && same(t, high) ? low : t))
    .filter((t) => closed || (t > low && t < high && !same(t, low) && !same(t, high)))
    .sort((a, b) => a - b);
  const params = sorted.filter((t, i) => i === 0 || !same(t, itemAt(sorted, i - 1)));
  if (params.length === 0) return [curve];
  return neighbours(closed ? [...params, firstOf(params)] : [low, ...params, high]).map(([a, b]) =>
    subCurve(curve, a, b),
  );
}

function reversePolyline(curve: Polyline): Polyline {
  const reversed = curve.vertices.toReversed();
  const vertices = reversed.map(({ point }, i): Vertex => {
    const { bulge, startWidth, endWidth } = itemAt(reversed, (i + 1) % reversed.length);
    const tapered = startWidth !== undefined && endWidth !== undefined;
    return { point, bulge: 0 - bulge, ...(tapered && { startWidth: endWidth, endWidth: startWidth }) };
  });
  return { ...curve, vertices };
}

/** Reverses a curve's direction. An arc or ellipse gets the opposite normal. */
export function reverseCurve(curve: Curve): Curve {
  switch (curve.kind) {
    case "line":
      return line(curve.end, curve.start);
    case "ray":
      if (!curve.bothWays) throw new CadproofError("unbounded", ...messages().geometry.reversedRay);
      return { ...curve, direction: negate(curve.direction) };
    case "arc":
      return facingUp(curve, negate(curve.normal));
    case "ellipse": {
      const start = normalizeAngle(-curve.endParam);
      return { ...curve, normal: negate(curve.normal), startParam: start, endParam: start + paramSpan(curve) };
    }
    case "polyline":
      return reversePolyline(curve);
    case "spline": {
      const total = startParam(curve) + endParam(curve);
      return {
        ...curve,
        controlPoints: curve.controlPoints.toReversed(),
        knots: curve.knots.map((knot) => total - knot).reverse(),
        ...(curve.weights && { weights: curve.weights.toReversed() }),
      };
    }
  }
}
