import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, type Tag, type Tags, tagIndex, tagValue } from "../../../formats/tags.ts";
import type { Polyline, Vertex } from "../../../geometry/curve.ts";
import { normalOf } from "../../../geometry/evaluate.ts";
import { worldToOcs } from "../../../geometry/matrix.ts";
import type { Vec2, Vec3 } from "../../../geometry/vector.ts";
import { planarPolyline, storedNormal, storedThickness, storedVertices } from "../../shapes/curve.ts";
import { type TagMapper, withValue } from "../../shapes/tag-mapper.ts";
import {
  CURVE_FACING_DOWN,
  GENERATED_LINETYPE,
  OLD_POLYLINE,
  OTHER_START,
  REVERSED_OUTLINE,
} from "../awkward/curves.ts";
import { EXTRUDED } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { always, EXTRUSION, NOT_NEGATIVE, optional, repeated, required, storedValues, subclass } from "../fields.ts";
import { writeField, writeRun } from "../layout.ts";
import { number } from "../props.ts";
import { entityType } from "../registry.ts";
import { unevenCurve } from "../transform.ts";
import type { Subject, TypeSchema } from "../types.ts";
import {
  constantWidth,
  explodePolyline,
  polylineFigures,
  polylineFlags,
  type StoredVertex,
  type VertexAccess,
  vertexProps,
  widened,
} from "./vertices.ts";

const VERTEX_RUN = [10, 40, 41, 42, 91];
const BODY = subclass("AcDbPolyline", {
  count: required(90),
  flags: always(70, 0),
  width: optional(43, undefined, NOT_NEGATIVE),
  elevation: always(38, 0),
  thickness: always(39, 0),
  vertices: repeated(10, 40, 41, 42, 91),
  normal: EXTRUSION,
});

const polylineOf = ({ tags }: Subject): Polyline =>
  planarPolyline(tags, storedVertices(tags), BODY.read(tags).elevation);

/** Encodes vertices as tags, as a file stores them, or with `spelledOut` as `entget` shows them, defaults included. */
function vertexRun(vertices: readonly Vertex[], ids: readonly number[] = [], spelledOut = false): Tags {
  const [hasWidths, hasIds] = [spelledOut || constantWidth(vertices) === null, spelledOut || ids.some(Boolean)];
  return vertices.flatMap(({ point: [x, y], startWidth = 0, endWidth = 0, bulge }, i): Tags => {
    const parts: Tag[] = [[10, [x, y]]];
    if (hasWidths) parts.push([40, startWidth], [41, endWidth]);
    if (spelledOut || bulge) parts.push([42, bulge]);
    if (hasIds) parts.push([91, (ids.length === vertices.length && ids[i]) || 0]);
    return parts;
  });
}

function withVertices(tags: Tags, vertices: readonly StoredVertex[], spelledOut = false): Tags {
  const width = constantWidth(vertices) ?? undefined;
  const counted = writeField(LWPOLYLINE, writeField(LWPOLYLINE, tags, 90, vertices.length), 43, width);
  return writeRun(LWPOLYLINE, counted, VERTEX_RUN, vertexRun(vertices, storedValues(tags, 91), spelledOut));
}

function finishLight(tags: Tags, before: Tags = []): Tags {
  const vertices = storedVertices(tags);
  if (!vertices.length) throw new InvalidData(...messages().drawing.polylineNeedsPoints);
  if (vertices.some(({ startWidth, endWidth }) => startWidth < 0 || endWidth < 0)) {
    throw new InvalidData(...messages().drawing.negativeWidth);
  }
  // A new constant width overrides the widths of the vertices, which a list from `entget` still has.
  const width = numberTag(tags, 43);
  return withVertices(tags, width === numberTag(before, 43) ? vertices : widened(vertices, width));
}

const lightAccess: VertexAccess = {
  read: polylineOf,
  edit(draft, change) {
    draft.tags = withVertices(draft.tags, change(storedVertices(draft.tags)));
  },
  elevate: (draft, elevation) => draft.put(38, elevation),
};

function transformedLight(tags: Tags, mapper: TagMapper): Tags {
  const elevation = numberTag(tags, 38);
  const place = ([x, y]: Vec2 | Vec3): Vec3 => mapper.ocsPoint([x, y, elevation]);
  const mapped = mapper
    .mapPlanar(tags, { 40: "length", 41: "length", 43: "length", 42: "bulge" })
    .map((tag): Tag => (tag[0] === 10 ? [10, place(tag[1] as Vec2).slice(0, 2) as unknown as Vec2] : tag));
  const height = place(pointTag(tags, 10))[2];
  if (height === 0 || tags.some(([code]) => code === 38)) return withValue(mapped, 38, height, 0);
  return mapped.toSpliced(tagIndex(mapped, 10), 0, [38, height]);
}

const LWPOLYLINE: TypeSchema = entityType({
  dxf: "LWPOLYLINE",
  awkward: [OLD_POLYLINE, CURVE_FACING_DOWN, REVERSED_OUTLINE, OTHER_START, GENERATED_LINETYPE],
  name: "polyline",
  subclasses: [BODY],
  needsMarkers: true,
  props: {
    ...EXTRUDED,
    elevation: number(38, { kind: "position", activex: "Elevation" }),
    ...vertexProps(lightAccess, true),
  },
  finish: finishLight,
  expand: (tags) => withVertices(tags, storedVertices(tags), true),
  // Adding or removing a vertex with the same width and bulge as the others is reported only as a change of points.
  isBookkeeping: (code, before, after) =>
    code >= 40 && code <= 42 && new Set([before, after].flatMap(({ tags }) => storedValues(tags, code))).size < 2,
  curve: (subject) => (tagValue(subject.tags, 10) ? polylineOf(subject) : undefined),
  fromCurve(curve, like) {
    const normal = curve.kind === "polyline" && normalOf(curve);
    if (!normal) return undefined;
    const vertices = curve.vertices.map((vertex) => ({ ...vertex, point: worldToOcs(vertex.point, normal) }));
    const body = BODY.write({
      count: vertices.length,
      flags: polylineFlags(curve, like),
      width: constantWidth(vertices) ?? undefined,
      elevation: vertices[0]?.point[2] || undefined,
      thickness: storedThickness(like),
      vertices: vertexRun(vertices),
      normal: storedNormal(normal),
    });
    return { body };
  },
  figures: polylineFigures,
  transform: (subject, mapper) => unevenCurve(subject, mapper) ?? transformedLight(subject.tags, mapper),
  explode: explodePolyline,
});
