import { Unsupported } from "../base/errors.ts";
import { regenerateDimension } from "../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { setProps } from "../drawing/objects/access.ts";
import { editableCurve, replaceCurve } from "../drawing/objects/curve-records.ts";
import { normalTag, pointTags, worldPoint } from "../drawing/shapes/curve.ts";
import { numberTag, pointTag, type Tag } from "../formats/tags.ts";
import { type Curve, line, polyline } from "../geometry/curve.ts";
import { endPoint, isClosed, pointAtShare, startPoint } from "../geometry/evaluate.ts";
import { ocsToWorld, translation, worldToOcs } from "../geometry/matrix.ts";
import { regionOf } from "../geometry/region.ts";
import { distanceOutside } from "../geometry/relations.ts";
import { bulgeSegment } from "../geometry/segments.ts";
import { transformCurve } from "../geometry/transform.ts";
import { add, distance, midpoint, type Vec3, vec3 } from "../geometry/vector.ts";
import { reshapedHatch, settleHatches } from "./hatch.ts";
import { transformEntity } from "./transform.ts";

/** The groups whose points move one by one. A negative code is stored in the OCS. */
const STRETCH_POINTS: Readonly<Record<string, readonly number[]>> = {
  LINE: [10, 11],
  LEADER: [10],
  "3DFACE": [10, 11, 12, 13],
  SOLID: [-10, -11, -12, -13],
  TRACE: [-10, -11, -12, -13],
  DIMENSION: [10, -11, 13, 14, 15, -16],
};

/** Entities that move whole when their insertion point is inside. */
const RIGID_TYPES = /^(TEXT|MTEXT|ATTDEF|INSERT|POINT|SHAPE|TOLERANCE|IMAGE|ACAD_TABLE)$/;

function anchorOf({ type, tags }: DrawingRecord): Vec3 {
  if (!/^(TEXT|ATTDEF|INSERT|SHAPE)$/.test(type)) return pointTag(tags, 10);
  const justified = type !== "INSERT" && (numberTag(tags, 72) || numberTag(tags, type === "TEXT" ? 73 : 74));
  return worldPoint(tags, justified ? 11 : 10);
}

/** Returns the same curve if nothing of it moves. */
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
      // The arc keeps its height above the chord.
      const height = distance(midpoint(start, end), pointAtShare(curve, 0.5));
      return bulgeSegment(move(start), move(end), (2 * height) / distance(move(start), move(end)), curve.normal);
    }
  }
}

function stretchEntity(
  drawing: Drawing,
  record: DrawingRecord,
  inside: (point: Vec3) => boolean,
  by: Vec3,
): DrawingRecord {
  const { type, tags } = record;
  if (RIGID_TYPES.test(type))
    return inside(anchorOf(record)) ? transformEntity(drawing, record, translation(by)) : record;
  const codes = type === "SPLINE" && tags.some(([code]) => code === 11) ? [11] : STRETCH_POINTS[type];
  if (codes) {
    const normal = normalTag(tags);
    const moved = tags.map((tag): Tag => {
      const inOcs = codes.includes(-tag[0]);
      if (!inOcs && !codes.includes(tag[0])) return tag;
      const point = inOcs ? ocsToWorld(vec3(tag[1] as Vec3), normal) : vec3(tag[1] as Vec3);
      return inside(point) ? [tag[0], inOcs ? worldToOcs(add(point, by), normal) : add(point, by)] : tag;
    });
    if (moved.every((tag, i) => tag === tags[i])) return record;
    if (type === "SPLINE") setProps(drawing, record, { fitPoints: pointTags(moved, 11) });
    else drawing.update(record, moved);
    if (type === "DIMENSION") regenerateDimension(drawing, record);
    return record;
  }
  if (type === "HATCH") {
    drawing.update(
      record,
      reshapedHatch(drawing, tags, (curve) => [stretchedCurve(curve, inside, by)]),
    );
    return record;
  }
  const curve = editableCurve(drawing, record);
  if (!curve) throw new Unsupported(`stretching a ${type}`);
  const stretched = stretchedCurve(curve, inside, by);
  return stretched === curve ? record : replaceCurve(drawing, record, stretched);
}

/** Moves the ends, vertices and insertion points that lie in a window, given as the corners of a polygon seen from above. */
export function stretchEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  window: readonly Vec3[],
  by: Vec3,
): DrawingRecord[] {
  const region = regionOf([polyline(window, true)]);
  const results = records.map((record) =>
    stretchEntity(drawing, record, (point) => distanceOutside(region, point) === 0, by),
  );
  settleHatches(drawing, results);
  return results;
}
