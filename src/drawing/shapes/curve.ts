import { numberTag, pointTag, type Tags, tagValues } from "../../formats/tags.ts";
import {
  arc,
  type Curve,
  circle,
  ellipse,
  line,
  type Polyline,
  type Spline,
  type Vertex,
} from "../../geometry/curve.ts";
import { ocsToWorld } from "../../geometry/matrix.ts";
import { splineFromControlPoints, splineThrough } from "../../geometry/spline.ts";
import { magnitude, normalize, TAU, toRadians, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";

export const POLYLINE_FLAGS = { closed: 1, is3d: 8, mesh: 16, polyface: 64 } as const;
const SPLINE_FRAME_VERTEX = 16;

/** The unit extrusion direction. */
export function normalTag(tags: Tags): Vec3 {
  const normal = pointTag(tags, 210, Z_AXIS);
  return magnitude(normal) > 0 ? normalize(normal) : Z_AXIS;
}

/** A point that is stored in the entity's own coordinate system, in WCS. */
export const worldPoint = (tags: Tags, code: number): Vec3 => ocsToWorld(pointTag(tags, code), normalTag(tags));
export const pointTags = (tags: Tags, code: number): Vec3[] => (tagValues(tags, code) as Vec3[]).map(vec3);

const VERTEX_PARTS: Record<number, "startWidth" | "endWidth" | "bulge"> = {
  40: "startWidth",
  41: "endWidth",
  42: "bulge",
};

/** The vertices of an LWPOLYLINE or a hatch's polyline loop, as stored: in the OCS, with z = 0. */
export function storedVertices(tags: Tags): Required<Vertex>[] {
  const width = numberTag(tags, 43);
  const vertices: { -readonly [Part in keyof Vertex]-?: Vertex[Part] & {} }[] = [];
  for (const [code, value] of tags) {
    if (code === 10) {
      const [x, y] = value as Vec3;
      vertices.push({ point: [x, y, 0], bulge: 0, startWidth: width, endWidth: width });
    } else if (code in VERTEX_PARTS && vertices.length) vertices.at(-1)![VERTEX_PARTS[code]!] = value as number;
  }
  return vertices;
}

function planarPolyline(tags: Tags, stored: readonly Vertex[], elevation: number): Polyline {
  const normal = normalTag(tags);
  const vertices = stored.map((vertex) => ({
    ...vertex,
    point: ocsToWorld([vertex.point[0], vertex.point[1], elevation], normal),
  }));
  return { kind: "polyline", vertices, closed: (numberTag(tags, 70) & POLYLINE_FLAGS.closed) !== 0, normal };
}

export const lightPolyline = (tags: Tags): Polyline => planarPolyline(tags, storedVertices(tags), numberTag(tags, 38));

/** A POLYLINE from its own tags and those of its vertices. */
export function heavyPolyline(tags: Tags, vertexTags: readonly Tags[]): Polyline {
  const flags = numberTag(tags, 70);
  const vertices = vertexTags
    .filter((vertex) => !(numberTag(vertex, 70) & SPLINE_FRAME_VERTEX))
    .map((vertex) => ({
      point: pointTag(vertex, 10),
      bulge: numberTag(vertex, 42),
      startWidth: numberTag(vertex, 40, numberTag(tags, 40)),
      endWidth: numberTag(vertex, 41, numberTag(tags, 41)),
    }));
  if (!(flags & POLYLINE_FLAGS.is3d) && !isMesh(tags)) return planarPolyline(tags, vertices, pointTag(tags, 10)[2]);
  return { kind: "polyline", vertices, closed: (flags & POLYLINE_FLAGS.closed) !== 0, normal: Z_AXIS };
}

export const isMesh = (tags: Tags): boolean =>
  (numberTag(tags, 70) & (POLYLINE_FLAGS.mesh | POLYLINE_FLAGS.polyface)) !== 0;

/** The spline that control points, or failing those fit points, describe. `weightCode` differs in a hatch. */
export function splineOf(tags: Tags, degree: number, closed: boolean, weightCode = 41): Spline | undefined {
  const controlPoints = pointTags(tags, 10);
  if (controlPoints.length < 2) {
    const fitPoints = pointTags(tags, 11);
    const ends = { startTangent: pointTag(tags, 12), endTangent: pointTag(tags, 13), closed };
    return fitPoints.length < 2 ? undefined : splineThrough(fitPoints, ends);
  }
  const knots = tagValues(tags, 40) as number[];
  if (degree < 1 || knots.length !== controlPoints.length + degree + 1) {
    return splineFromControlPoints(controlPoints, Math.max(degree, 1), closed);
  }
  const weights = tagValues(tags, weightCode) as number[];
  return { kind: "spline", degree, controlPoints, knots, ...(weights.length === controlPoints.length && { weights }) };
}

function ray(tags: Tags, bothWays: boolean): Curve {
  return { kind: "ray", origin: pointTag(tags, 10), direction: normalize(pointTag(tags, 11)), bothWays };
}

const drawable = (curve: Polyline): Polyline | undefined => (curve.vertices.length ? curve : undefined);

/** The curve that an entity is, in WCS. Undefined for text, blocks, meshes and the like. */
export function curveOf(drawing: Drawing, record: DrawingRecord): Curve | undefined {
  const { tags } = record;
  switch (record.type) {
    case "LINE":
      return line(pointTag(tags, 10), pointTag(tags, 11));
    case "CIRCLE":
      return circle(worldPoint(tags, 10), Math.abs(numberTag(tags, 40)), normalTag(tags));
    case "ARC": {
      const [start, end] = [toRadians(numberTag(tags, 50)), toRadians(numberTag(tags, 51))];
      return arc(worldPoint(tags, 10), Math.abs(numberTag(tags, 40)), start, end, normalTag(tags));
    }
    case "ELLIPSE": {
      const [start, end] = [numberTag(tags, 41), numberTag(tags, 42, TAU)];
      return ellipse(pointTag(tags, 10), pointTag(tags, 11), numberTag(tags, 40, 1), start, end, normalTag(tags));
    }
    case "LWPOLYLINE":
      return drawable(lightPolyline(tags));
    case "POLYLINE":
      if (isMesh(tags)) return undefined;
      return drawable(
        heavyPolyline(
          tags,
          drawing.subEntities(record).map((vertex) => vertex.tags),
        ),
      );
    case "SPLINE":
      return splineOf(tags, numberTag(tags, 71, 3), (numberTag(tags, 70) & 1) !== 0);
    case "RAY":
    case "XLINE":
      return ray(tags, record.type === "XLINE");
    case "LEADER": {
      const vertices = pointTags(tags, 10).map((point) => ({ point, bulge: 0 }));
      return drawable({ kind: "polyline", vertices, closed: false, normal: normalTag(tags) });
    }
    default:
      return undefined;
  }
}
