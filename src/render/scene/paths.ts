import { itemAt } from "../../base/lists.ts";
import type { Curve } from "../../geometry/curve.ts";
import { derivativeAt, endParam, isClosed, pointAt, startParam } from "../../geometry/evaluate.ts";
import { flatten, sampleParams } from "../../geometry/flatten.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { neighbours } from "../../geometry/numeric.ts";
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
    for (const point of points) {
      const a = point[0];
      const b = point[1];
      const c = point[2];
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
      const count = Math.ceil((to - from) / (Math.PI / 4) - 1e-9) || 1;
      const handle = (4 / 3) * Math.tan((to - from) / count / 4);
      let leaving = addScaled(pointAt(curve, from), derivativeAt(curve, from), handle);
      for (let piece = 1; piece <= count; piece++) {
        const at = piece === count ? to : from + ((to - from) * piece) / count;
        const end = pointAt(curve, at);
        const heading = derivativeAt(curve, at);
        this.#step(CUBIC, leaving, addScaled(end, heading, -handle), end);
        leaving = addScaled(end, heading, handle);
      }
    }
  }
}
