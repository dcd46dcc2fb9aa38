import { lastOf } from "../../base/lists.ts";
import { fittedSpline } from "../../formats/fitted-spline.ts";
import { numberTag, pointTag, sameTags, type Tags, tagValues, withoutTags } from "../../formats/tags.ts";
import type { Curve, Polyline, Spline, Vertex } from "../../geometry/curve.ts";
import { isWorldNormal, ocsToWorld } from "../../geometry/matrix.ts";
import { facingUp, segmentLength, segmentsOf } from "../../geometry/segments.ts";
import { splineFromControlPoints } from "../../geometry/spline.ts";
import { magnitude, normalize, normalizeAngle, toDegrees, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";

export const POLYLINE_FLAGS = { closed: 1, is3d: 8, mesh: 16, polyface: 64 } as const;

/** Returns an entity's normal (its extrusion direction, group 210) as a unit vector. */
export function normalTag(tags: Tags): Vec3 {
  const normal = pointTag(tags, 210, Z_AXIS);
  return magnitude(normal) > 0 ? normalize(normal) : Z_AXIS;
}

/** Reads a point that is stored in the entity's own coordinate system, and converts it to WCS. */
export const worldPoint = (tags: Tags, code: number): Vec3 => ocsToWorld(pointTag(tags, code), normalTag(tags));
export const pointTags = (tags: Tags, code: number): Vec3[] => (tagValues(tags, code) as Vec3[]).map(vec3);

const VERTEX_PARTS = new Map<number, "startWidth" | "endWidth" | "bulge">([
  [40, "startWidth"],
  [41, "endWidth"],
  [42, "bulge"],
]);

/** Reads the vertices of an LWPOLYLINE or a hatch's polyline loop, as stored: in the OCS, with z = 0. */
export function storedVertices(tags: Tags): Required<Vertex>[] {
  const width = numberTag(tags, 43);
  const vertices: { -readonly [Part in keyof Vertex]-?: Vertex[Part] & {} }[] = [];
  for (const tag of tags) {
    const part = VERTEX_PARTS.get(tag[0]);
    if (tag[0] === 10) {
      const point = tag[1] as Vec3;
      vertices.push({ point: [point[0], point[1], 0], bulge: 0, startWidth: width, endWidth: width });
    } else if (part && vertices.length) lastOf(vertices)[part] = tag[1] as number;
  }
  return vertices;
}

export function planarPolyline(tags: Tags, stored: readonly Vertex[], elevation: number): Polyline {
  const normal = normalTag(tags);
  const vertices = stored.map((vertex) => ({
    ...vertex,
    point: ocsToWorld([vertex.point[0], vertex.point[1], elevation], normal),
  }));
  return { kind: "polyline", vertices, closed: (numberTag(tags, 70) & POLYLINE_FLAGS.closed) !== 0, normal };
}

/** Builds a spline from the control points in the tags, or else the fit points. `weightCode` is the group code of the weights. */
export function splineOf(tags: Tags, degree: number, closed: boolean, weightCode = 41): Spline | undefined {
  const controlPoints = pointTags(tags, 10);
  if (controlPoints.length < 2) return fittedSpline(tags, closed);
  const knots = tagValues(tags, 40) as number[];
  if (degree < 1 || knots.length !== controlPoints.length + degree + 1) {
    return splineFromControlPoints(controlPoints, Math.max(degree, 1), closed);
  }
  const weights = tagValues(tags, weightCode) as number[];
  return { kind: "spline", degree, controlPoints, knots, ...(weights.length === controlPoints.length && { weights }) };
}

/** Returns the normal to store, or undefined for the default (0, 0, 1), which a file leaves out. */
export const storedNormal = (normal: Vec3): Vec3 | undefined => (isWorldNormal(normal) ? undefined : normal);
export const storedThickness = (like?: { tags: Tags }): number | undefined =>
  numberTag(like?.tags ?? [], 39) || undefined;
export const storedAngle = (radians: number): number => toDegrees(normalizeAngle(radians));

/** Splits a polyline into lines and arcs, as EXPLODE does. */
export function segmentCurves(curve: Polyline): Curve[] {
  const segments = segmentsOf(curve).filter((segment) => segmentLength(segment) > 0);
  return segments.map((segment) => (segment.kind === "arc" ? facingUp(segment, curve.normal) : segment));
}

/** The group codes of layer, colour and the like, which have no bearing on an entity's shape. */
const COMMON_CODES = [6, 8, 48, 60, 62, 370, 420, 440];

export const shapeDiffers = (a: Tags, b: Tags, ...ignored: number[]): boolean =>
  !sameTags(withoutTags(a, ...COMMON_CODES, ...ignored), withoutTags(b, ...COMMON_CODES, ...ignored));
