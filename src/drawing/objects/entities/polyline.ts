// The type POLYLINE, the old kind of polyline whose vertices are separate records. It also stores meshes.

import { CadproofError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, type Tags, withTag } from "../../../formats/tags.ts";
import type { Curve, Polyline } from "../../../geometry/curve.ts";
import { normalOf } from "../../../geometry/evaluate.ts";
import { transformPoint, worldToOcs } from "../../../geometry/matrix.ts";
import { neighbours } from "../../../geometry/numeric.ts";
import { ORIGIN, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import type { Drawing } from "../../drawing.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { POLYLINE_FLAGS, planarPolyline, storedNormal, storedThickness } from "../../shapes/curve.ts";
import { closedPath, type Figure } from "../../shapes/figures.ts";
import type { Roles, TagMapper } from "../../shapes/tag-mapper.ts";
import { CURVE_FACING_DOWN, GENERATED_LINETYPE, OTHER_START, REVERSED_OUTLINE } from "../awkward/curves.ts";
import { ENTITY, EXTRUDED } from "../common.ts";
import { ensureSequenceEnd } from "../curve-records.ts";
import { InvalidData, unsupportedExplode } from "../errors.ts";
import { always, EXTRUSION, subclass, THICKNESS } from "../fields.ts";
import { writeField } from "../layout.ts";
import { number, pointOf, size } from "../props.ts";
import { entityType, schemaOf, subjectOf } from "../registry.ts";
import { unevenCurve } from "../transform.ts";
import type { Capabilities, Definition, Subject, TypeSchema } from "../types.ts";
import { FACE_RECORD, FLAT_VERTEX, SPATIAL_VERTEX, VERTEX_FLAGS } from "./vertex.ts";
import {
  constantWidth,
  explodePolyline,
  LINETYPE_GENERATION,
  polylineFigures,
  polylineFlags,
  type StoredVertex,
  type VertexAccess,
  vertexProps,
} from "./vertices.ts";

const { closed: CLOSED, is3d: IS_3D, mesh: MESH, polyface: POLYFACE } = POLYLINE_FLAGS;
const CLOSED_ACROSS = 32;

const kindOf = (tags: Tags): number => [POLYFACE, MESH, IS_3D].find((bit) => numberTag(tags, 70) & bit) ?? 0;
export const is3dPolyline = ({ type, tags }: DrawingRecord): boolean => type === "POLYLINE" && kindOf(tags) === IS_3D;

const bodyOf = (marker: string, kind: number) =>
  subclass(marker, {
    hasVertices: always(66, 1),
    elevation: always(10, ORIGIN),
    thickness: THICKNESS,
    flags: always(70, kind),
    startWidth: always(40, 0),
    endWidth: always(41, 0),
    normal: EXTRUSION,
    rows: always(71, 0),
    columns: always(72, 0),
    smoothRows: always(73, 0),
    smoothColumns: always(74, 0),
    smoothing: always(75, 0),
  });
const [FLAT, SPATIAL] = [bodyOf("AcDb2dPolyline", 0), bodyOf("AcDb3dPolyline", IS_3D)];

/** Reads a POLYLINE's vertices as they are stored. A vertex without widths takes those of the polyline. */
function verticesOf({ drawing, record, tags }: Subject): StoredVertex[] {
  const { startWidth, endWidth } = FLAT.read(tags);
  return drawing.subEntities(record).flatMap(({ tags: own }) => {
    const { point, bulge, flags } = FLAT_VERTEX.body.read(own);
    if (flags & VERTEX_FLAGS.splineFrame) return [];
    return { point, bulge, startWidth: numberTag(own, 40, startWidth), endWidth: numberTag(own, 41, endWidth) };
  });
}

function polylineOf(subject: Subject): Polyline {
  const [vertices, { flags, elevation }] = [verticesOf(subject), FLAT.read(subject.tags)];
  if (!kindOf(subject.tags)) return planarPolyline(subject.tags, vertices, elevation[2]);
  return { kind: "polyline", vertices, closed: (flags & CLOSED) !== 0, normal: Z_AXIS };
}

function editVertices(drawing: Drawing, owner: DrawingRecord, change: (old: StoredVertex[]) => StoredVertex[]): void {
  if (FLAT.read(owner.tags).flags & ~(CLOSED | IS_3D | LINETYPE_GENERATION)) {
    throw new InvalidData(...messages().drawing.fittedVertices);
  }
  const records = drawing.subEntities(owner);
  const vertices = change(verticesOf(subjectOf(drawing, owner)));
  const [{ schema, body }, flags] = is3dPolyline(owner) ? [SPATIAL_VERTEX, VERTEX_FLAGS.is3d] : [FLAT_VERTEX, 0];
  const head = ENTITY.write({ layer: ENTITY.read(owner.tags).layer });
  const blank: Tags = [...head, [100, "AcDbVertex"], ...body.write({ point: ORIGIN, flags })];
  for (const [i, vertex] of vertices.entries()) {
    const record = records[i];
    const values = body.write(vertex).slice(1);
    const tags = values.reduce((all, [code, value]) => writeField(schema, all, code, value), record?.tags ?? blank);
    if (record) drawing.update(record, tags);
    else drawing.add("VERTEX", tags, owner);
  }
  for (const surplus of records.slice(vertices.length)) drawing.remove(surplus);
  const width = constantWidth(vertices);
  if (width !== null && width !== FLAT.read(owner.tags).startWidth) {
    drawing.update(owner, withTag(withTag(owner.tags, 40, width), 41, width));
  }
  ensureSequenceEnd(drawing, owner);
}

const access: VertexAccess = {
  read: polylineOf,
  edit: (draft, change) => void draft.afterwards.push((record) => editVertices(draft.drawing, record, change)),
  elevate: (draft, elevation) => draft.put(10, [0, 0, elevation]),
};

function transform(subject: Subject, mapper: TagMapper): Tags | Curve {
  const { drawing, record, tags } = subject;
  const isFlat = !kindOf(tags);
  const reshaped = isFlat && unevenCurve(subject, mapper);
  if (reshaped) return reshaped;
  const elevation = FLAT.read(tags).elevation[2];
  const widths: Roles = { 40: "length", 41: "length" };
  for (const vertex of drawing.subEntities(record).filter((each) => schemaOf(each) !== FACE_RECORD.schema)) {
    const { point, flags } = FLAT_VERTEX.body.read(vertex.tags);
    const roles: Roles =
      flags & VERTEX_FLAGS.tangent ? { ...widths, 42: "bulge", 50: "angle" } : { ...widths, 42: "bulge" };
    const moved = isFlat ? mapper.ocsPoint([point[0], point[1], elevation]) : transformPoint(mapper.matrix, point);
    drawing.update(vertex, withTag(isFlat ? mapper.map(vertex.tags, roles) : vertex.tags, 10, moved));
  }
  return isFlat ? withTag(mapper.mapPlanar(tags, widths), 10, [0, 0, mapper.ocsPoint([0, 0, elevation])[2]]) : tags;
}

function meshFigures({ drawing, record, tags }: Subject): Figure[] {
  const members = drawing.subEntities(record);
  const isFace = (member: DrawingRecord): boolean => schemaOf(member) === FACE_RECORD.schema;
  const points = members.filter((member) => !isFace(member)).map((vertex) => pointTag(vertex.tags, 10));
  const [paths, hidden]: [Vec3[][], Vec3[][]] = [[], []];
  for (const face of members.filter(isFace)) {
    const numbers = [71, 72, 73, 74].map((code) => numberTag(face.tags, code)).filter(Boolean);
    // A negative vertex number means that the edge which starts at that vertex is invisible.
    for (const [from, to] of neighbours([...numbers, ...numbers.slice(0, 1)])) {
      (from < 0 ? hidden : paths).push([from, to].flatMap((n) => points.slice(Math.abs(n) - 1, Math.abs(n))));
    }
  }
  const { flags, columns } = FLAT.read(tags);
  const across = flags & POLYFACE ? 0 : Math.min(Math.max(1, columns), points.length);
  const add = (path: Vec3[], isClosed: number) => paths.push(isClosed ? closedPath(path) : path);
  for (let i = 0; across && i < points.length; i += across) add(points.slice(i, i + across), flags & CLOSED_ACROSS);
  for (let column = 0; column < across; column++) {
    const inColumn = points.filter((_, i) => i % across === column);
    add(inColumn, flags & CLOSED);
  }
  return [{ kind: "wires", paths: paths.filter((path) => path.length), hidden: hidden.filter((path) => path.length) }];
}

function polylineType(body: typeof FLAT, kind: number, rest: Partial<Definition>): TypeSchema {
  const { width, ...others } = vertexProps(access, false);
  return entityType({
    dxf: "POLYLINE",
    awkward: [CURVE_FACING_DOWN, REVERSED_OUTLINE, OTHER_START, GENERATED_LINETYPE],
    name: "polyline",
    subclasses: [body],
    matches: (tags) => kindOf(tags) === kind,
    props: {
      ...EXTRUDED,
      elevation: number(10, {
        kind: "position",
        activex: "Elevation",
        get: (subject) => pointOf(subject, 10)[2],
        set: access.elevate,
      }),
      ...others,
      width,
      startWidth: size(40, { quiet: true, aliases: ["width"] }),
      endWidth: size(41, { quiet: true, aliases: ["width"] }),
    },
    seed(_, { points }) {
      if (!points) throw new CadproofError("missing-property", ...messages().drawing.polylineNeedsPoints);
      return [[70, kind]];
    },
    finish: (tags) => withTag(tags, 66, 1),
    isBookkeeping: (code) => code === 66,
    transform,
    ...rest,
  });
}

const AS_CURVE: Capabilities = {
  curve: (subject) => [polylineOf(subject)].find(({ vertices }) => vertices.length),
  figures: polylineFigures,
  explode: explodePolyline,
};

polylineType(FLAT, 0, {
  alias: "polyline2d",
  ...AS_CURVE,
  fromCurve(curve, like) {
    const normal = curve.kind === "polyline" && like?.schema.subclasses.includes(FLAT) && normalOf(curve);
    if (!normal) return undefined;
    const thin = { startWidth: 0, endWidth: 0 };
    const local = curve.vertices.map((vertex) => ({ ...thin, ...vertex, point: worldToOcs(vertex.point, normal) }));
    const width = constantWidth(local) ?? 0;
    const body = FLAT.write({
      hasVertices: 1,
      elevation: [0, 0, local[0]?.point[2] ?? 0],
      thickness: storedThickness(like),
      flags: polylineFlags(curve, like),
      startWidth: width,
      endWidth: width,
      normal: storedNormal(normal),
    });
    return { body, vertices: local.map((vertex) => FLAT_VERTEX.body.write({ ...vertex, flags: 0 })) };
  },
});

polylineType(SPATIAL, IS_3D, {
  alias: "polyline3d",
  inWorld: true,
  ...AS_CURVE,
  fromCurve(curve, like) {
    if (curve.kind !== "polyline" || (!like?.schema.subclasses.includes(SPATIAL) && normalOf(curve))) return undefined;
    return {
      body: SPATIAL.write({ hasVertices: 1, elevation: ORIGIN, flags: polylineFlags(curve, like) | IS_3D }),
      vertices: curve.vertices.map(({ point }) => SPATIAL_VERTEX.body.write({ point, flags: VERTEX_FLAGS.is3d })),
    };
  },
});

const AS_MESH = { madeFrom: "groups", inWorld: true, figures: meshFigures, explode: unsupportedExplode } as const;
polylineType(bodyOf("AcDbPolygonMesh", MESH), MESH, { alias: "polygonmesh", ...AS_MESH });
polylineType(bodyOf("AcDbPolyFaceMesh", POLYFACE), POLYFACE, { alias: "polyfacemesh", ...AS_MESH });
