import { itemAt } from "../../base/lists.ts";
import type { Curve } from "../../geometry/curve.ts";
import { derivativeAt, endParam, isClosed, pointAt, startParam } from "../../geometry/evaluate.ts";
import { flatten, sampleParams } from "../../geometry/flatten.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { evenSteps, neighbours } from "../../geometry/numeric.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { addScaled, distance, type Vec3 } from "../../geometry/vector.ts";
import { CLOSE, CUBIC, LINE, MOVE, type Path } from "../display-list.ts";

/** Collects a path, seen from above after `matrix`. */
export class PathBuilder {
  readonly path: Path = [];
  readonly #matrix: Matrix;

  constructor(matrix: Matrix) {
    this.#matrix = matrix;
  }

  static ofRings(matrix: Matrix, rings: readonly (readonly Vec3[])[]): Path {
    const builder = new PathBuilder(matrix);
    for (const ring of rings) builder.points(ring, true);
    return builder.path;
  }

  #step(step: number, ...points: Vec3[]): void {
    const { x, y, z, origin } = this.#matrix;
    this.path.push(step);
    for (const [a, b, c] of points) {
      this.path.push(x[0] * a + y[0] * b + z[0] * c + origin[0], x[1] * a + y[1] * b + z[1] * c + origin[1]);
    }
  }

  points(points: readonly Vec3[], closed = false): this {
    for (let i = 0; i < points.length; i++) this.#step(i ? LINE : MOVE, itemAt(points, i));
    if (closed && points.length) this.#step(CLOSE);
    return this;
  }

  /** Arcs and ellipses become cubics, which stay round at any zoom and under any block's scale. */
  curve(curve: Curve): this {
    if (curve.kind === "line") return this.points([curve.start, curve.end]);
    this.#step(MOVE, pointAt(curve, startParam(curve)));
    for (const piece of curve.kind === "polyline" ? segmentsOf(curve) : [curve]) this.#continueWith(piece);
    if (isClosed(curve)) this.#step(CLOSE);
    return this;
  }

  #continueWith(curve: Curve): void {
    if (curve.kind === "line") this.#step(LINE, curve.end);
    else if (curve.kind === "spline") {
      const size = neighbours(sampleParams(curve).map((t) => pointAt(curve, t))).reduce(
        (sum, [a, b]) => sum + distance(a, b),
        0,
      );
      for (const point of flatten(curve, size / 20_000).slice(1)) this.#step(LINE, point);
    } else {
      const [from, to] = [startParam(curve), endParam(curve)];
      for (const [a, b] of neighbours(evenSteps(from, to, Math.ceil((to - from) / (Math.PI / 4) - 1e-9) || 1))) {
        const handle = (4 / 3) * Math.tan((b - a) / 4);
        const end = pointAt(curve, b);
        const first = addScaled(pointAt(curve, a), derivativeAt(curve, a), handle);
        this.#step(CUBIC, first, addScaled(end, derivativeAt(curve, b), -handle), end);
      }
    }
  }
}
