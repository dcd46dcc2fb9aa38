import type { Vec2, Vec3 } from "../../../../geometry/vector.ts";
import { numberTag, pointTag, type Tags, withTag } from "../../../tags.ts";
import { sequence } from "../common/ownership.ts";
import { BD, BD3, BL, BS, DD, RC, RD2, Z_AXIS } from "../filer/bit-codes.ts";
import { counted, fields } from "../filer/fields.ts";
import { type Filer, identical } from "../filer/filer.ts";
import { entity } from "../layout.ts";

const flagged =
  (bits: number, value = bits) =>
  (tags: Tags) =>
    (numberTag(tags, 70) & bits) === value;

/** The flag bits that say which optional parts of an LWPOLYLINE are stored. */
export const HAS = { normal: 1, thickness: 2, width: 4, elevation: 8, bulges: 16, widths: 32, ids: 1024 };
const [PLINEGEN, CLOSED] = [256, 512];

interface Vertex {
  point: Vec2 | Vec3;
  startWidth: number;
  endWidth: number;
  bulge: number;
  id: number;
}

function takeVertices(filer: Filer): Vertex[] {
  const vertices: Vertex[] = [];
  const take = () => {
    const [point, startWidth, endWidth] = [filer.takePoint(10), filer.takeNumber(40), filer.takeNumber(41)];
    vertices.push({ point, startWidth, endWidth, bulge: filer.takeNumber(42), id: filer.takeNumber(91) });
  };
  filer.repeat(filer.count(10), take, { start: 10 });
  return vertices;
}

function storePoints(filer: Filer, count: number, vertices: Vertex[]): void {
  let last: Vec2 | Vec3 | undefined;
  filer.repeat(count, (index) => {
    vertices[index] ??= { point: RD2.empty, startWidth: 0, endWidth: 0, bulge: 0, id: 0 };
    const vertex = vertices[index];
    const { point } = vertex;
    if (!last || filer.release < 2000) last = filer.store(RD2, point);
    else last = [filer.store(DD(last[0]), point[0]), filer.store(DD(last[1]), point[1])];
    vertex.point = last;
  });
}

export const lwpolyline = entity("LWPOLYLINE", { number: 77, numberedSince: 2000, standsAlone: true }, (filer) => {
  filer.order("AcDbPolyline 90 70 43 38 39 10 210");
  const vertices = takeVertices(filer);
  const given = filer.takeNumber(70);
  const differs = (code: number, usual: number | Vec3) => !identical(filer.peek(code) ?? usual, usual);
  /** Counts the vertices up to the last one that has a bulge, an id or a width, since those after it need not store one. */
  const reach = (has: (vertex: Vertex) => number) => vertices.findLastIndex((vertex) => !Object.is(has(vertex), 0)) + 1;
  const needed = {
    bulges: reach((vertex) => vertex.bulge),
    ids: filer.release >= 2010 ? reach((vertex) => vertex.id) : 0,
    widths: reach((vertex) => vertex.startWidth || vertex.endWidth),
  };
  const flags = filer.choice(BS, "flags", (original = 0) => {
    const header = [differs(210, Z_AXIS), differs(39, 0), differs(43, 0), differs(38, 0)];
    const present = header.reduce((sum, has, bit) => sum | (Number(has) << bit), 0);
    const lists = (needed.bulges && HAS.bulges) | (needed.widths && HAS.widths) | (needed.ids && HAS.ids);
    const kept = original & ~(PLINEGEN | CLOSED | (filer.release < 2010 ? HAS.ids : 0) | (header[2] ? HAS.widths : 0));
    return kept | present | lists | (given & 1 ? CLOSED : 0) | (given & 128 ? PLINEGEN : 0);
  });
  filer.show(70, (flags & CLOSED ? 1 : 0) | (flags & PLINEGEN ? 128 : 0));
  if (flags & HAS.width) fields(filer, "constant width BD 43");
  else if (!(flags & HAS.widths)) filer.show(43, 0);
  if (flags & HAS.elevation) fields(filer, "elevation BD 38?");
  if (flags & HAS.thickness) fields(filer, "thickness BD 39?");
  if (flags & HAS.normal) fields(filer, "normal 3BD 210?=0/0/1");
  filer.ignore(210);
  const count = counted(filer, "vertices BL 90", vertices.length);
  const length = (name: keyof typeof needed) => {
    if (!(flags & HAS[name]) || (name === "ids" && filer.release < 2010)) return 0;
    return filer.choice(BL, name, (was = count) => (was >= needed[name] && was <= count ? was : count));
  };
  const [bulges, ids, widths] = [length("bulges"), length("ids"), length("widths")];
  storePoints(filer, count, vertices);
  const store = (index: number, key: "bulge" | "id" | "startWidth" | "endWidth") => {
    const vertex = vertices[index] ?? ({ ...vertices[0] } as Vertex);
    vertex[key] = filer.store(key === "id" ? BL : BD, vertex[key]);
  };
  filer.repeat(bulges, (index) => store(index, "bulge"));
  filer.repeat(ids, (index) => store(index, "id"));
  filer.repeat(widths, (index) => {
    store(index, "startWidth");
    store(index, "endWidth");
  });
  for (const { point, startWidth, endWidth, bulge, id } of vertices) {
    filer.show(10, point);
    if (widths) filer.show(40, startWidth);
    if (widths) filer.show(41, endWidth);
    filer.showUnless(42, bulge, 0);
    filer.showUnless(91, id, 0);
  }
});

/** Handles the tags that every kind of POLYLINE starts with. Only a 2D one has a use for its point, widths and plane. */
function polylineHead(filer: Filer, subclass: string): void {
  filer.subclass(subclass);
  filer.ignore(66, 10);
  filer.lacks(210, Z_AXIS);
  filer.show(66, 1);
  filer.show(10, [0, 0, 0]);
}

const polyline2d = entity("POLYLINE", { number: 15 }, (filer) => {
  filer.order("AcDb2dPolyline 66 10 39 70 40 41 210 75");
  fields(filer, "66=1, flags BS 70?, curve type BS 75?, start width BD 40?, end width BD 41?, thickness BT 39?");
  filer.show(10, [0, 0, filer.store(BD, filer.takePoint(10)[2])]);
  fields(filer, "extrusion BE 210?");
  sequence(filer);
});

const [QUADRATIC, CUBIC] = [5, 6];

const polyline3d = entity("POLYLINE", { number: 16, fits: flagged(8) }, (filer) => {
  polylineHead(filer, "AcDb3dPolyline");
  const given = filer.takeNumber(70);
  const curve = filer.takeNumber(75, given & 4 ? CUBIC : 0);
  const splined = filer.store(RC, curve === QUADRATIC ? 1 : curve === CUBIC ? 2 : 0);
  const closed = filer.choice(RC, "closed", (original = 0) => (original & ~1) | (given & 1));
  filer.show(70, 8 | (closed & 1) | (splined ? 4 : 0));
  if (splined) filer.show(75, splined & 1 ? QUADRATIC : CUBIC);
  sequence(filer);
});

const polygonMesh = entity("POLYLINE", { number: 30, fits: flagged(16) }, (filer) => {
  polylineHead(filer, "AcDbPolygonMesh");
  filer.order("70 71 72 73 74 75");
  const withKind = (flags: number) => flags | 16;
  filer.show(70, filer.converted(BS, "flags", filer.takeNumber(70), withKind, withKind));
  fields(filer, "curve type BS 75?, M vertices BS 71, N vertices BS 72, M density BS 73?, N density BS 74?");
  sequence(filer);
});

const polyfaceMesh = entity("POLYLINE", { number: 29, fits: flagged(64) }, (filer) => {
  polylineHead(filer, "AcDbPolyFaceMesh");
  fields(filer, "70=64, vertices BS 71, faces BS 72");
  sequence(filer);
});

function withoutHeight(tags: Tags): Tags {
  const [x, y] = pointTag(tags, 10);
  return withTag(tags, 10, [x, y]);
}

const vertex2d = entity("VERTEX", { number: 10, essentials: withoutHeight }, (filer) => {
  filer.order("AcDbVertex AcDb2dVertex 10 40 41 42 70 50 91");
  fields(filer, "flags RC 70");
  // A vertex lies at the elevation of its polyline, and has its widths unless it says otherwise.
  const polyline = filer.context.objectOf(filer.owner)?.tags ?? [];
  const [usualStart, usualEnd] = [numberTag(polyline, 40), numberTag(polyline, 41)];
  const given = filer.takePoint(10);
  const [x, y] = filer.choice(BD3, "point", (original) => [given[0], given[1], original?.[2] ?? 0]);
  filer.show(10, [x, y, pointTag(polyline, 10)[2]]);
  const [start, end] = [filer.takeNumber(40, usualStart), filer.takeNumber(41, usualEnd)];
  // A negative start width means that the start and end widths are both its absolute value.
  const first = filer.choice(BD, "start width", (was) =>
    start === end && start > 0 && was !== start ? -start : start,
  );
  const widths = first < 0 ? [-first, -first] : [first, filer.store(BD, end)];
  filer.showUnless(40, widths[0] as number, usualStart);
  filer.showUnless(41, widths[1] as number, usualEnd);
  fields(filer, "bulge BD 42?, 2010+ id BL 91?~, tangent direction ANGLE 50?");
});

function spatialVertex(number: number, subclass: string, flags: number) {
  return entity("VERTEX", { number, fits: flagged(flags) }, (filer) => {
    filer.order(`AcDbVertex ${subclass} 10 70`);
    const withKind = (given: number) => given | flags;
    filer.show(70, filer.converted(RC, "flags", filer.takeNumber(70), withKind, withKind));
    fields(filer, "point 3BD 10");
  });
}

const faceRecord = entity("VERTEX", { number: 14, fits: flagged(192, 128) }, (filer) => {
  filer.subclass("AcDbFaceRecord");
  filer.ignore(10);
  filer.show(10, [0, 0, 0]);
  fields(filer, "70=128, first BS 71?, second BS 72?, third BS 73?, fourth BS 74?");
});

export const POLYLINES = [
  lwpolyline,
  polyline3d,
  polygonMesh,
  polyfaceMesh,
  polyline2d,
  faceRecord,
  spatialVertex(13, "AcDbPolyFaceMeshVertex", 192),
  spatialVertex(12, "AcDbPolygonMeshVertex", 64),
  spatialVertex(11, "AcDb3dPolylineVertex", 32),
  vertex2d,
  entity("SEQEND", { number: 6 }, () => {}),
];
