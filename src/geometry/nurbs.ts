import type { Spline } from "./curve.ts";
import { addScaled, scale, type Vec3 } from "./vector.ts";

/** A point multiplied by its weight, followed by the weight. */
type Weighted = readonly [number, number, number, number];

const mix = (a: Weighted, b: Weighted, ofA: number, ofB: number): Weighted => [
  a[0] * ofA + b[0] * ofB,
  a[1] * ofA + b[1] * ofB,
  a[2] * ofA + b[2] * ofB,
  a[3] * ofA + b[3] * ofB,
];

function weighted(spline: Spline, index: number): Weighted {
  const weight = spline.weights?.[index] ?? 1;
  return [...scale(spline.controlPoints[index]!, weight), weight];
}

const unweighted = ([x, y, z, weight]: Weighted): Vec3 => [x / weight, y / weight, z / weight];

/** Returns the index of the knot that starts the non-empty span holding `t`. */
function spanAt({ knots, degree, controlPoints }: Spline, t: number): number {
  let [low, high] = [degree, controlPoints.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (knots[middle]! <= t) low = middle;
    else high = middle - 1;
  }
  while (low > degree && knots[low] === knots[low + 1]) low--;
  return low;
}

/**
 * Evaluates a spline's blossom: de Boor's algorithm on one span, with a separate parameter at each level. The last `differences`
 * levels take slopes instead, which gives a derivative.
 */
function blossom(spline: Spline, span: number, paramAt: (level: number) => number, differences = 0): Weighted {
  const { degree, knots } = spline;
  if (differences > degree) return [0, 0, 0, 0];
  const points: Weighted[] = [];
  for (let i = span - degree; i <= span; i++) points.push(weighted(spline, i));
  for (let level = 1; level <= degree; level++) {
    for (let i = degree; i >= level; i--) {
      const low = knots[span - degree + i]!;
      const width = knots[span + 1 + i - level]! - low;
      const slope = level > degree - differences;
      const share = slope ? level / width : (paramAt(level) - low) / width;
      points[i] = mix(points[i - 1]!, points[i]!, slope ? -share : 1 - share, share);
    }
  }
  return points[degree]!;
}

/** Evaluates a spline's point (order 0), or its first or second derivative. */
export function evaluateSpline(spline: Spline, t: number, order: 0 | 1 | 2): Vec3 {
  const span = spanAt(spline, t);
  const at = (differences: number) => blossom(spline, span, () => t, differences);
  const value = at(0);
  const point = unweighted(value);
  if (order === 0) return point;
  const [x1, y1, z1, w1] = at(1);
  const first = scale(addScaled([x1, y1, z1], point, -w1), 1 / value[3]);
  if (order === 1) return first;
  const [x2, y2, z2, w2] = at(2);
  return scale(addScaled(addScaled([x2, y2, z2], first, -2 * w1), point, -w2), 1 / value[3]);
}

/** Returns the part of a spline between two parameters, with the same parameters and with clamped ends. */
export function splinePortion(spline: Spline, from: number, to: number): Spline {
  const { degree } = spline;
  const repeated = (t: number): number[] => Array<number>(degree + 1).fill(t);
  const knots = [...repeated(from), ...spline.knots.filter((knot) => knot > from && knot < to), ...repeated(to)];
  const points = knots.slice(degree + 1).map((_, i) => {
    const span = spanAt(spline, knots[i]!);
    return blossom(spline, span, (level) => knots[i + level]!);
  });
  const weights = spline.weights && points.map((point) => point[3]);
  return { kind: "spline", degree, knots, controlPoints: points.map(unweighted), ...(weights && { weights }) };
}

/** Lists the distinct knots within a spline's range. The curve is smooth between them. */
export function splineBreaks({ knots, degree, controlPoints }: Spline): number[] {
  return [...new Set(knots.slice(degree, controlPoints.length + 1))];
}
