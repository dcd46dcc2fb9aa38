import { itemAt } from "../../base/lists.ts";
import type { Arc, Curve, Ellipse, Polyline } from "../../geometry/curve.ts";
import { conicAxes, endParam, isClosed, pointAt, startParam } from "../../geometry/evaluate.ts";
import { flatten, sampleParams } from "../../geometry/flatten.ts";
import { type Matrix, transformPoint, transformVector } from "../../geometry/matrix.ts";
import { neighbours, sum } from "../../geometry/numeric.ts";
import { bulgeSegment } from "../../geometry/segments.ts";
import { cosSin, distance, type Vec3 } from "../../geometry/vector.ts";
import { CLOSE, CUBIC, LINE, MOVE, type Path } from "../display-list.ts";

/** Builds a path from geometry that is transformed by `matrix` and then seen from above. */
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

  #step(step: number, point: Vec3): void {
    const { x, y, z, origin } = this.#matrix;
    const a = point[0];
    const b = point[1];
    const c = point[2];
    this.path.push(step, x[0] * a + y[0] * b + z[0] * c + origin[0], x[1] * a + y[1] * b + z[1] * c + origin[1]);
  }

  points(points: readonly Vec3[], closed = false): this {
    for (let i = 0; i < points.length; i++) this.#step(i ? LINE : MOVE, itemAt(points, i));
    if (closed && points.length) this.path.push(CLOSE);
    return this;
  }

  /** Adds a curve. Arcs and ellipses become cubics, which stay round at any zoom and under any block's scale. */
  curve(curve: Curve): this {
    this.#step(MOVE, curve.kind === "line" ? curve.start : pointAt(curve, startParam(curve)));
    this.#continueWith(curve);
    if (isClosed(curve)) this.path.push(CLOSE);
    return this;
  }

  #continueWith(curve: Curve): void {
    if (curve.kind === "line") this.#step(LINE, curve.end);
    else if (curve.kind === "polyline") this.#polyline(curve);
    else if (curve.kind === "arc" || curve.kind === "ellipse") this.#conic(curve);
    else if (curve.kind === "spline") {
      const chords = neighbours(sampleParams(curve).map((t) => pointAt(curve, t)));
      const size = sum(chords.map(([a, b]) => distance(a, b)));
      for (const point of flatten(curve, size / 20_000).slice(1)) this.#step(LINE, point);
    }
  }

  #polyline({ vertices, closed, normal }: Polyline): void {
    for (let i = 0; i < vertices.length - (closed ? 0 : 1); i++) {
      const { point, bulge } = itemAt(vertices, i);
      const next = itemAt(vertices, (i + 1) % vertices.length).point;
      if (bulge === 0) this.#step(LINE, next);
      else this.#continueWith(bulgeSegment(point, next, bulge, normal));
    }
  }

  /** Adds an arc or ellipse. Its axes are transformed once, so that each piece is only arithmetic. */
  #conic(curve: Arc | Ellipse): void {
    const axes = conicAxes(curve);
    const center = transformPoint(this.#matrix, curve.center);
    const u = transformVector(this.#matrix, axes[0]);
    const v = transformVector(this.#matrix, axes[1]);
    const from = startParam(curve);
    const span = endParam(curve) - from;
    const count = Math.ceil(span / (Math.PI / 4) - 1e-9) || 1;
    const handle = (4 / 3) * Math.tan(span / count / 4);
    const push = (a: number, b: number): number =>
      this.path.push(center[0] + u[0] * a + v[0] * b, center[1] + u[1] * a + v[1] * b);
    let turn = cosSin(from);
    for (let piece = 1; piece <= count; piece++) {
      this.path.push(CUBIC);
      push(turn[0] - handle * turn[1], turn[1] + handle * turn[0]);
      turn = cosSin(from + (span * piece) / count);
      push(turn[0] + handle * turn[1], turn[1] - handle * turn[0]);
      push(turn[0], turn[1]);
    }
  }
}
