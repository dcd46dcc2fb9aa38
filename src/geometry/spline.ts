import { CadproofError } from "../base/errors.ts";
import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Spline } from "./curve.ts";
import { splinePortion } from "./nurbs.ts";
import { add, addScaled, distance, magnitude, normalize, samePoint, scale, subtract, type Vec3 } from "./vector.ts";

export interface FitOptions {
  /** The tangents at the ends, of which only the direction counts. A missing or zero one leaves that end with no curvature. */
  startTangent?: Vec3 | undefined;
  endTangent?: Vec3 | undefined;
  closed?: boolean | undefined;
  /** The parameter grows by each chord's length to this power: 1, 0.5 or 0. Unless it is 1, the tangents' lengths matter too. */
  spacing?: number;
}

/** The number of passes of the iterative solver. Each at least halves the error, so this many reach full precision. */
const RELAXATION_SWEEPS = 60;

const tooFewPoints = () => new CadproofError("degenerate", ...messages().geometry.splinePoints);

/** Makes the cubic spline that AutoCAD draws through fit points. Its parameter is usually the length along their chords. */
export function splineThrough(fitPoints: readonly Vec3[], options: FitOptions = {}): Spline {
  const points = fitPoints.filter((point, i) => i === 0 || !samePoint(point, itemAt(fitPoints, i - 1)));
  if (points.length < 2) throw tooFewPoints();
  if (options.closed && !samePoint(firstOf(points), lastOf(points))) points.push(firstOf(points));
  const steps = points.slice(1).map((point, i) => distance(point, itemAt(points, i)) ** (options.spacing ?? 1));
  const chords = steps.map((step, i) => scale(subtract(itemAt(points, i + 1), itemAt(points, i)), 1 / step));
  const slopes = smoothSlopes(steps, chords, options);

  const params = [0];
  for (const step of steps) params.push(lastOf(params) + step);
  const inner = steps.map((step, i) => {
    const before = steps[i - 1] ?? 0;
    const bend = scale(
      addScaled(addScaled(scale(itemAt(chords, i), 3), itemAt(slopes, i), -2), itemAt(slopes, i + 1), -1),
      2 / step,
    );
    return addScaled(addScaled(itemAt(points, i), itemAt(slopes, i), (step - before) / 3), bend, (-before * step) / 6);
  });
  const [end, length] = [lastOf(points), lastOf(params)];
  return {
    kind: "spline",
    degree: 3,
    controlPoints: [firstOf(points), ...inner, addScaled(end, lastOf(slopes), -lastOf(steps) / 3), end],
    knots: [0, 0, 0, ...params, length, length, length],
  };
}

/** Computes the derivative at each fit point that makes the curvature continuous. */
function smoothSlopes(steps: number[], chords: Vec3[], options: FitOptions): Vec3[] {
  const last = steps.length;
  const slopes = [...chords, lastOf(chords)];
  const between = (before: number, after: number): Vec3 => {
    const from = (span: number, neighbour: number) =>
      subtract(scale(itemAt(chords, span), 3), itemAt(slopes, neighbour));
    const sum = add(
      scale(from(before, before), itemAt(steps, after)),
      scale(from(after, after + 1), itemAt(steps, before)),
    );
    return scale(sum, 0.5 / (itemAt(steps, before) + itemAt(steps, after)));
  };
  const atEnd = (tangent: Vec3 | undefined, span: number, neighbour: number): Vec3 => {
    if (tangent && magnitude(tangent) > 0) return (options.spacing ?? 1) === 1 ? normalize(tangent) : tangent;
    if (options.closed) return between(last - 1, 0);
    return addScaled(scale(itemAt(chords, span), 1.5), itemAt(slopes, neighbour), -0.5);
  };
  for (let sweep = 0; sweep < RELAXATION_SWEEPS; sweep++) {
    slopes[0] = atEnd(options.startTangent, 0, 1);
    for (let i = 1; i < last; i++) slopes[i] = between(i - 1, i);
    slopes[last] = atEnd(options.endTangent, last - 1, last - 1);
  }
  return slopes;
}

/** Makes a spline with evenly spaced knots. The degree drops if there are too few points for it. */
export function splineFromControlPoints(points: readonly Vec3[], wantedDegree = 3, closed = false): Spline {
  if (points.length < 2) throw tooFewPoints();
  const degree = Math.min(wantedDegree, points.length - 1);
  const controlPoints = closed ? [...points, ...points.slice(0, degree)] : points;
  const spans = controlPoints.length - degree;
  const even = Array.from({ length: controlPoints.length + degree + 1 }, (_, i) => i - degree);
  if (closed) return splinePortion({ kind: "spline", degree, controlPoints, knots: even }, 0, spans);
  return { kind: "spline", degree, controlPoints, knots: even.map((knot) => Math.min(spans, Math.max(0, knot))) };
}

export interface HermiteNode {
  param: number;
  point: Vec3;
  slope: Vec3;
}

/** Makes the cubic spline with these points and derivatives at these parameters. */
export function hermiteSpline(nodes: readonly HermiteNode[]): Spline {
  const controlPoints = [firstOf(nodes).point];
  for (const [i, to] of nodes.slice(1).entries()) {
    const from = itemAt(nodes, i);
    const third = (to.param - from.param) / 3;
    controlPoints.push(addScaled(from.point, from.slope, third), addScaled(to.point, to.slope, -third), to.point);
  }
  const knots = [firstOf(nodes).param, ...nodes.flatMap(({ param }) => [param, param, param]), lastOf(nodes).param];
  return { kind: "spline", degree: 3, controlPoints, knots };
}
