import { type Box, boxOf } from "./box.ts";
import { localMinima } from "./closest.ts";
import type { Curve } from "./curve.ts";
import { conicAxes, derivativeAt, endPoint, paramSpan, pointAt, startParam, startPoint } from "./evaluate.ts";
import { IDENTITY, type Matrix } from "./matrix.ts";
import { segmentsOf } from "./segments.ts";
import { transformExactly } from "./transform.ts";
import { normalizeAngle, type Vec3 } from "./vector.ts";

const AXES = [0, 1, 2] as const;

/** Lists a curve's ends, and the points where it turns back along an axis. */
function extremePoints(curve: Curve): Vec3[] {
  switch (curve.kind) {
    case "line":
      return [curve.start, curve.end];
    case "ray": {
      const far = (sign: number, axis: 0 | 1 | 2) =>
        curve.direction[axis] === 0 ? curve.origin[axis] : sign * curve.direction[axis] * Infinity;
      const end = (sign: number): Vec3 => [far(sign, 0), far(sign, 1), far(sign, 2)];
      return [curve.bothWays ? end(-1) : curve.origin, end(1)];
    }
    case "polyline": {
      const corners = curve.vertices.map(({ point }) => point);
      if (curve.vertices.every(({ bulge }) => bulge === 0)) return corners;
      return corners.concat(
        segmentsOf(curve).flatMap((segment) => (segment.kind === "arc" ? extremePoints(segment) : [])),
      );
    }
    case "spline": {
      const turns = AXES.flatMap((axis) =>
        [1, -1].flatMap((sign) => localMinima(curve, (t) => sign * derivativeAt(curve, t)[axis])),
      );
      return [startPoint(curve), endPoint(curve), ...turns.map((t) => pointAt(curve, t))];
    }
    default: {
      const [u, v] = conicAxes(curve);
      const turns = AXES.flatMap((axis) => [Math.atan2(v[axis], u[axis]), Math.atan2(-v[axis], -u[axis])]);
      const reached = turns.filter((t) => normalizeAngle(t - startParam(curve)) <= paramSpan(curve));
      return [startPoint(curve), endPoint(curve), ...reached.map((t) => pointAt(curve, t))];
    }
  }
}

/** Accumulates the tight box of many transformed curves, quickly for straight ones. Rays are left out. */
export class BoxCollector {
  readonly min: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly max: [number, number, number] = [-Infinity, -Infinity, -Infinity];

  add(curve: Curve, matrix: Matrix): void {
    if (curve.kind === "line") {
      this.addPoint(curve.start, matrix);
      this.addPoint(curve.end, matrix);
    } else if (curve.kind === "polyline" && curve.vertices.every(({ bulge }) => bulge === 0)) {
      for (const { point } of curve.vertices) this.addPoint(point, matrix);
    } else if (curve.kind !== "ray") {
      for (const point of transformExactly(curve, matrix).flatMap(extremePoints)) this.addPoint(point, IDENTITY);
    }
  }

  addPoint(point: Vec3, { x, y, z, origin }: Matrix): void {
    for (let axis = 0; axis < 3; axis++) {
      const value = x[axis]! * point[0] + y[axis]! * point[1] + z[axis]! * point[2] + origin[axis]!;
      if (!Number.isFinite(value)) continue;
      if (value < this.min[axis]!) this.min[axis] = value;
      if (value > this.max[axis]!) this.max[axis] = value;
    }
  }
}

/** Returns a curve's tight bounding box, in WCS. */
export const curveBounds = (curve: Curve): Box => boxOf(extremePoints(curve));
