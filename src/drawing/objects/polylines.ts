import { numberTag, pointTag, type Tag, type Tags, withTag } from "../../formats/tags.ts";
import type { Polyline, Vertex } from "../../geometry/curve.ts";
import { worldToOcs } from "../../geometry/matrix.ts";
import { ORIGIN, type Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { heavyPolyline, lightPolyline, normalTag, POLYLINE_FLAGS, storedVertices } from "../shapes/curve.ts";
import { area, EXTRUDED, entity, length } from "./common.ts";
import type { Draft } from "./draft.ts";
import {
  always,
  EXTRUSION,
  InvalidData,
  NOT_NEGATIVE,
  optional,
  repeated,
  required,
  storedValues,
  subclass,
  THICKNESS,
} from "./fields.ts";
import { writeField, writeRun } from "./layout.ts";
import { derived, flag, number, point, pointOf, size } from "./props.ts";
import type { Props, Subject, TypeSchema } from "./types.ts";

type StoredVertex = Required<Vertex>;
const VERTEX_RUN = [10, 40, 41, 42, 91];

function constantWidth(vertices: readonly Vertex[]): number | null {
  const width = vertices[0]?.startWidth ?? 0;
  return vertices.every(({ startWidth = 0, endWidth = 0 }) => startWidth === width && endWidth === width)
    ? width
    : null;
}

/** As a file has them, or with `spelledOut` as `entget` shows them. */
function withVertices(tags: Tags, vertices: readonly StoredVertex[], spelledOut = false): Tags {
  const width = constantWidth(vertices);
  const ids = storedValues<number>(tags, 91);
  const run = vertices.flatMap(({ point: [x, y], startWidth, endWidth, bulge }, i): Tags => {
    const id = ids.length === vertices.length ? ids[i]! : 0;
    const parts: Tag[] = [[10, [x, y]]];
    if (spelledOut || width === null) parts.push([40, startWidth], [41, endWidth]);
    if (spelledOut || bulge) parts.push([42, bulge]);
    if (spelledOut || ids.some(Boolean)) parts.push([91, id]);
    return parts;
  });
  const counted = writeField(LIGHT, writeField(LIGHT, tags, 90, vertices.length), 43, width ?? undefined);
  return writeRun(LIGHT, counted, VERTEX_RUN, run);
}

const widened = (vertices: readonly StoredVertex[], width: number): StoredVertex[] =>
  vertices.map((vertex) => ({ ...vertex, startWidth: width, endWidth: width }));

function finishLight(tags: Tags, before: Tags = []): Tags {
  const vertices = storedVertices(tags);
  if (!vertices.length) throw new InvalidData("A polyline needs points.");
  if (vertices.some(({ startWidth, endWidth }) => startWidth < 0 || endWidth < 0)) {
    throw new InvalidData("A polyline's widths must be 0 or more.");
  }
  // A new constant width overrides the widths of the vertices, which a list from `entget` still has.
  const width = numberTag(tags, 43);
  return withVertices(tags, width === numberTag(before, 43) ? vertices : widened(vertices, width));
}

/** How the vertices of one kind of polyline are read and written. */
interface VertexAccess {
  read(subject: Subject): Polyline;
  /** `change` gets and returns the vertices as they are stored. */
  edit(draft: Draft, change: (vertices: StoredVertex[]) => StoredVertex[]): void;
  elevate(draft: Draft, elevation: number): void;
}

function planarPoints(draft: Draft, access: VertexAccess, points: Vec3[]): Vec3[] {
  if (draft.number(70) & POLYLINE_FLAGS.is3d) return points;
  const local = points.map((at) => worldToOcs(at, normalTag(draft.tags)));
  const elevation = local[0]![2];
  if (local.some((at) => Math.abs(at[2] - elevation) > 1e-6)) {
    throw new InvalidData(
      "The points of this polyline must share one z.",
      "Use the type polyline3d for points in space.",
    );
  }
  // Points typed without a z leave the polyline at its height.
  if (elevation !== 0) access.elevate(draft, elevation);
  return local.map(([x, y]) => [x, y, 0]);
}

function vertexProps(access: VertexAccess, stored: boolean): Props {
  const held = (...codes: number[]) => (stored ? { codes, repeated: true, derived: false } : { derived: false });
  const vertices = (subject: Subject): readonly Vertex[] => access.read(subject).vertices;
  return {
    points: derived("points", (subject) => vertices(subject).map((vertex) => vertex.point), {
      ...held(10, 90, 91),
      kind: "position",
      aliases: ["vertices", "coordinates"],
      set(draft, points: Vec3[]) {
        if (points.length < 2)
          throw new InvalidData("A polyline needs at least two points.", "Give points as x,y;x,y;…");
        const local = planarPoints(draft, access, points);
        access.edit(draft, (old) => {
          const width = constantWidth(old) ?? 0;
          const blank = { bulge: 0, startWidth: width, endWidth: width };
          return local.map((at, i) => ({ ...(old.length === local.length ? old[i]! : blank), point: at }));
        });
      },
    }),
    bulges: derived("numbers", (subject) => vertices(subject).map((vertex) => vertex.bulge), {
      ...held(42),
      aliases: ["points"],
      help: "one for each point: the tangent of a quarter of the arc's angle (1 is a half circle, counter-clockwise)",
      set: (draft, bulges: number[]) =>
        access.edit(draft, (old) => {
          if (bulges.length > old.length)
            throw new InvalidData(`There are ${bulges.length} bulges for ${old.length} points.`);
          return old.map((vertex, i) => ({ ...vertex, bulge: bulges[i] ?? 0 }));
        }),
    }),
    width: derived("number", (subject) => constantWidth(vertices(subject)), {
      ...held(43, 40, 41),
      kind: "size",
      activex: "ConstantWidth",
      aliases: ["constantWidth"],
      set(draft, width: number) {
        if (width < 0) throw new InvalidData("width must be 0 or more.");
        access.edit(draft, (old) => widened(old, width));
      },
    }),
    widths: derived(
      "numbers",
      (subject) => vertices(subject).flatMap(({ startWidth = 0, endWidth = 0 }) => [startWidth, endWidth]),
      {
        quiet: true,
        set: (draft, widths: number[]) =>
          access.edit(draft, (old) => {
            if (widths.length !== 2 * old.length || widths.some((width) => width < 0)) {
              throw new InvalidData("widths must be a start and an end width for each point, each 0 or more.");
            }
            return old.map((vertex, i) => ({ ...vertex, startWidth: widths[2 * i]!, endWidth: widths[2 * i + 1]! }));
          }),
      },
    ),
    closed: flag(70, POLYLINE_FLAGS.closed, { activex: "Closed" }),
    linetypeGeneration: flag(70, 128, { activex: "LinetypeGeneration" }),
    vertexCount: derived("integer", (subject) => vertices(subject).length, { quiet: true }),
    length: length("Length", { aliases: ["perimeter"] }),
    area: area(),
  };
}

const lightAccess: VertexAccess = {
  read: ({ tags }) => lightPolyline(tags),
  edit(draft, change) {
    draft.tags = withVertices(draft.tags, change(storedVertices(draft.tags)));
  },
  elevate: (draft, elevation) => draft.put(38, elevation),
};

const LIGHT: TypeSchema = entity(
  "LWPOLYLINE",
  [
    subclass(
      "AcDbPolyline",
      required(90),
      always(70, 0),
      optional(43, undefined, NOT_NEGATIVE),
      always(38, 0),
      always(39, 0),
      repeated(...VERTEX_RUN),
      EXTRUSION,
    ),
  ],
  { ...EXTRUDED, elevation: number(38, { kind: "position", activex: "Elevation" }), ...vertexProps(lightAccess, true) },
  {
    name: "polyline",
    needsMarkers: true,
    finish: finishLight,
    expand: (tags) => withVertices(tags, storedVertices(tags), true),
  },
);

const VERTEX_3D = 32;
const SEQUENCE_END: Tags = [[100, "AcDbEntity"]];

/** Ends the vertices of a POLYLINE or the attributes of an INSERT. */
export function ensureSequenceEnd(drawing: Drawing, owner: DrawingRecord): void {
  if (drawing.children(owner).at(-1)?.type === "SEQEND") return;
  drawing.add("SEQEND", [...SEQUENCE_END, ...owner.tags.filter(([code]) => code === 8)], owner);
}

function editHeavyVertices(
  drawing: Drawing,
  owner: DrawingRecord,
  change: (old: StoredVertex[]) => StoredVertex[],
): void {
  if (numberTag(owner.tags, 70) & ~(POLYLINE_FLAGS.closed | POLYLINE_FLAGS.is3d | 128)) {
    throw new InvalidData("The vertices of a fitted polyline or a mesh cannot be set.");
  }
  const records = drawing.subEntities(owner);
  const is3d = (numberTag(owner.tags, 70) & POLYLINE_FLAGS.is3d) !== 0;
  const old = heavyPolyline(
    owner.tags,
    records.map(({ tags }) => tags),
  ).vertices as StoredVertex[];
  const vertices = change(old.map((vertex, i) => ({ ...vertex, point: pointTag(records[i]!.tags, 10) })));
  const schema = VERTEX_TYPES[is3d ? 1 : 0]!;
  const blank: Tags = [
    ...SEQUENCE_END,
    ...owner.tags.filter(([code]) => code === 8),
    ...schema.subclasses.slice(1).map(({ marker }): Tag => [100, marker]),
    [10, ORIGIN],
    [70, is3d ? VERTEX_3D : 0],
  ];
  for (const [i, { point: at, startWidth, endWidth, bulge }] of vertices.entries()) {
    const values: Tags = [
      [10, at],
      [40, startWidth],
      [41, endWidth],
      [42, bulge],
    ];
    const tags = values.reduce((all, [code, value]) => writeField(schema, all, code, value), records[i]?.tags ?? blank);
    if (records[i]) drawing.update(records[i], tags);
    else drawing.add("VERTEX", tags, owner);
  }
  for (const surplus of records.slice(vertices.length)) drawing.remove(surplus);
  const width = constantWidth(vertices);
  if (width !== null && width !== numberTag(owner.tags, 40)) {
    drawing.update(owner, withTag(withTag(owner.tags, 40, width), 41, width));
  }
  ensureSequenceEnd(drawing, owner);
}

const heavyAccess: VertexAccess = {
  read: ({ drawing, record, tags }) =>
    heavyPolyline(
      tags,
      drawing.subEntities(record).map((vertex) => vertex.tags),
    ),
  edit: (draft, change) => void draft.afterwards.push((record) => editHeavyVertices(draft.drawing, record, change)),
  elevate: (draft, elevation) => draft.put(10, [0, 0, elevation]),
};

function heavy(marker: string, flags: number): TypeSchema {
  const fields = [
    always(66, 1),
    always(10, ORIGIN),
    THICKNESS,
    always(70, flags),
    always(40, 0),
    always(41, 0),
    EXTRUSION,
  ];
  const { width, ...others } = vertexProps(heavyAccess, false);
  const props: Props = {
    ...EXTRUDED,
    elevation: number(10, {
      kind: "position",
      activex: "Elevation",
      get: (subject) => pointOf(subject, 10)[2],
      set: heavyAccess.elevate,
    }),
    ...others,
    width: width!,
    startWidth: size(40, { quiet: true, aliases: ["width"] }),
    endWidth: size(41, { quiet: true, aliases: ["width"] }),
  };
  const mesh = [71, 72, 73, 74, 75].map((code) => always(code, 0));
  return entity("POLYLINE", [subclass(marker, ...fields, ...mesh)], props, {
    name: "polyline",
    finish: (tags) => withTag(tags, 66, 1),
  });
}

function vertex(...markers: string[]): TypeSchema {
  const fields = [
    required(10),
    always(40, 0),
    always(41, 0),
    always(42, 0),
    optional(91, 0),
    always(70, 0),
    always(50, 0),
  ];
  const faces = [71, 72, 73, 74].map((code) => always(code, 0));
  const subclasses = markers.map((marker, i) =>
    i === markers.length - 1 ? subclass(marker, ...fields, ...faces) : subclass(marker),
  );
  return entity("VERTEX", subclasses, {
    position: point(10),
    startWidth: size(40),
    endWidth: size(41),
    bulge: number(42),
  });
}

/** Plane, 3D, mesh and polyface: the order in which both lists are picked from. */
export const HEAVY_TYPES = [
  heavy("AcDb2dPolyline", 0),
  heavy("AcDb3dPolyline", POLYLINE_FLAGS.is3d),
  heavy("AcDbPolygonMesh", POLYLINE_FLAGS.mesh),
  heavy("AcDbPolyFaceMesh", POLYLINE_FLAGS.polyface),
];
const VERTEX_TYPES = [
  ...["AcDb2dVertex", "AcDb3dPolylineVertex", "AcDbPolygonMeshVertex", "AcDbPolyFaceMeshVertex"].map((marker) =>
    vertex("AcDbVertex", marker),
  ),
  vertex("AcDbFaceRecord"),
];

export function heavySchema(tags: Tags): TypeSchema {
  const flags = numberTag(tags, 70);
  return HEAVY_TYPES[
    [POLYLINE_FLAGS.is3d, POLYLINE_FLAGS.mesh, POLYLINE_FLAGS.polyface].findLastIndex((bit) => flags & bit) + 1
  ]!;
}

export function vertexSchema(tags: Tags): TypeSchema {
  const flags = numberTag(tags, 70);
  if (flags & 128) return VERTEX_TYPES[flags & 64 ? 3 : 4]!;
  return VERTEX_TYPES[flags & 64 ? 2 : flags & VERTEX_3D ? 1 : 0]!;
}

export const POLYLINE_TYPES: readonly TypeSchema[] = [
  LIGHT,
  HEAVY_TYPES[0]!,
  VERTEX_TYPES[0]!,
  entity("SEQEND", [], {}, { objectName: "AcDbSequenceEnd" }),
];
