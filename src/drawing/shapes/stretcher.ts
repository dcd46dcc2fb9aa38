import { sameTags, type Tag, type Tags } from "../../formats/tags.ts";
import { type Curve, line, polyline } from "../../geometry/curve.ts";
import { endPoint, isClosed, pointAtShare, startPoint } from "../../geometry/evaluate.ts";
import { ocsToWorld, translation, worldToOcs } from "../../geometry/matrix.ts";
import { regionOf } from "../../geometry/region.ts";
import { distanceOutside } from "../../geometry/relations.ts";
import { bulgeSegment } from "../../geometry/segments.ts";
import { transformCurve } from "../../geometry/transform.ts";
import { add, distance, midpoint, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";
import { normalTag } from "./curve.ts";

export function insideOf(window: readonly Vec3[]): (point: Vec3) => boolean {
  const region = regionOf([polyline(window, true)]);
  return (point) => distanceOutside(region, point) === 0;
}

/** Moves the points that lie in STRETCH's window. If none moves, a method returns the very tags or curve that it was given. */
export class Stretcher {
  constructor(
    readonly isInside: (point: Vec3) => boolean,
    readonly by: Vec3,
  ) {}

  points(tags: Tags, worldCodes: readonly number[], ocsCodes: readonly number[] = []): Tags {
    const moved = tags.map((tag): Tag => {
      const [code, value] = tag;
      if (typeof value !== "object" || !(worldCodes.includes(code) || ocsCodes.includes(code))) return tag;
      const normal = ocsCodes.includes(code) ? normalTag(tags) : Z_AXIS;
      const point = ocsToWorld(vec3(value), normal);
      return this.isInside(point) ? [code, worldToOcs(add(point, this.by), normal)] : tag;
    });
    return sameTags(moved, tags) ? tags : moved;
  }

  curve(curve: Curve): Curve {
    return stretchedCurve(curve, this.isInside, this.by);
  }
}

/** Moves a curve's points that are `inside` the STRETCH window. Returns the same object if none moves. */
function stretchedCurve(curve: Curve, inside: (point: Vec3) => boolean, by: Vec3): Curve {
  const move = (point: Vec3) => (inside(point) ? add(point, by) : point);
  const whole = (moves: boolean) => (moves ? transformCurve(curve, translation(by)) : curve);
  switch (curve.kind) {
    case "line":
      return line(move(curve.start), move(curve.end));
    case "ray":
      return whole(inside(curve.origin));
    case "ellipse":
      return whole(inside(curve.center));
    case "spline":
      return curve.controlPoints.some(inside) ? { ...curve, controlPoints: curve.controlPoints.map(move) } : curve;
    case "polyline":
      return curve.vertices.some(({ point }) => inside(point))
        ? { ...curve, vertices: curve.vertices.map((vertex) => ({ ...vertex, point: move(vertex.point) })) }
        : curve;
    case "arc": {
      const [start, end] = [startPoint(curve), endPoint(curve)];
      if (isClosed(curve)) return whole(inside(curve.center));
      if (inside(start) === inside(end)) return whole(inside(start));
      // A stretched arc keeps its height above its chord.
      const height = distance(midpoint(start, end), pointAtShare(curve, 0.5));
      return bulgeSegment(move(start), move(end), (2 * height) / distance(move(start), move(end)), curve.normal);
    }
  }
}
