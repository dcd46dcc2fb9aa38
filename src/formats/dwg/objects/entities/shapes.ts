import type { Vec3 } from "../../../../geometry/vector.ts";
import { stringTag } from "../../../tags.ts";
import { B, BD, BD3, BS, DD, HARD, RD, RD2 } from "../filer/bit-codes.ts";
import { counted, fields, list, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity } from "../layout.ts";

const point = entity("POINT", { number: 27 }, (filer) => {
  filer.order("AcDbPoint 10 39 210 50");
  fields(filer, "point 3BD 10, thickness BT 39?, extrusion BE 210?, x axis ANGLE 50?");
});

/** Takes the four corners of a solid or face from its tags. A triangle omits the fourth, which equals the third. */
function takeCorners(filer: Filer): Vec3[] {
  const [first, second, third] = [filer.takePoint(10), filer.takePoint(11), filer.takePoint(12)];
  return [first, second, third, filer.takePoint(13, third)];
}

function solid(filer: Filer): void {
  filer.order("AcDbTrace 10 11 12 13 39 210");
  const corners = takeCorners(filer);
  fields(filer, "thickness BT 39?");
  const elevation = filer.store(BD, corners[0]?.[2] ?? 0);
  for (const [index, corner] of corners.entries()) {
    const [x, y] = filer.store(RD2, corner);
    filer.show(10 + index, [x, y, elevation]);
    if (corner[2] !== elevation) filer.lose([10 + index, corner]);
  }
  fields(filer, "extrusion BE 210?");
}

const face = entity("3DFACE", { number: 28 }, (filer) => {
  filer.subclass("AcDbFace");
  if (filer.release < 2000) {
    for (const [index, corner] of takeCorners(filer).entries()) filer.show(10 + index, filer.store(BD3, corner));
    fields(filer, "invisible edges BS 70?");
    return;
  }
  const [first = [0, 0, 0], ...others] = takeCorners(filer);
  const edges = filer.takeNumber(70);
  const allVisible = filer.choice(B, "has no flags", (original) => (edges ? 0 : (original ?? 1)));
  const flat = filer.choice(B, "z is zero", (original) => (Object.is(first[2], 0) ? (original ?? 1) : 0));
  let last: Vec3 = [filer.store(RD, first[0]), filer.store(RD, first[1]), flat ? 0 : filer.store(RD, first[2])];
  filer.show(10, last);
  for (const [index, [x, y, z]] of others.entries()) {
    last = [filer.store(DD(last[0]), x), filer.store(DD(last[1]), y), filer.store(DD(last[2]), z)];
    filer.show(11 + index, last);
  }
  if (!allVisible) filer.showUnless(70, filer.store(BS, edges), 0);
});

/** The layout of SHAPE. Its name is only in its SHX file, so the tags give its number (75) and that file's style (340). */
const shape = entity("SHAPE", { number: 33 }, (filer) => {
  filer.order("AcDbShape 39 10 40 2 50 41 51 210 75 340");
  const name = filer.take(2);
  if (name !== undefined && filer.peek(75) === undefined) filer.lose([2, name]);
  fields(
    filer,
    `insertion point 3BD 10, size BD 40=1, rotation ANGLE 50?, width factor BD 41?=1, oblique ANGLE 51?,
     thickness BD 39?, shape number BS 75, extrusion 3BD 210?=0/0/1, shape file H 340`,
  );
});

const mline = entity("MLINE", { number: 47 }, (filer) => {
  filer.subclass("AcDbMline");
  const style = filer.store(HARD, filer.takeText(340, "0"));
  filer.ignore(2);
  filer.show(2, stringTag(filer.context.objectOf(style)?.tags ?? [], 2));
  filer.show(340, style);
  filer.order("40 70 71 72 73 10 210");
  fields(filer, "scale BD 40=1, justification RC 70, base point 3BD 10, extrusion 3BD 210=0/0/1, flags BS 71=1");
  const lines = fields(filer, "lines in style RC 73");
  const vertices = counted(filer, "vertices BS 72", filer.count(11));
  filer.order();
  filer.repeat(vertices, () => {
    fields(filer, "vertex 3BD 11, direction 3BD 12, miter direction 3BD 13");
    filer.repeat(lines, () => {
      list(filer, "segment parameters BS 74", "parameter BD 41");
      list(filer, "area fill parameters BS 75", "parameter BD 42");
    });
  });
});

const mesh = entity("MESH", {}, (filer) => {
  fields(filer, "AcDbSubDMesh, version BS 71=2, blend crease B 72, subdivision level BL 91");
  values(filer, "vertices BL 92", "vertex 3BD 10");
  list(filer, "size of face list BL 93", "item BL 90");
  list(filer, "edges BL 94", "from BL 90, to BL 90");
  values(filer, "creases BL 95", "crease BD 140");
  fields(filer, "overrides BL 90");
});

const light = entity("LIGHT", {}, (filer) => {
  fields(filer, "AcDbLight, version BL 90=1, name TV 1, type BL 70, status B 290");
  // A light's colour is in group 63, except in a DXF from before 2004, which has it packed in a second group 90.
  fields(filer, filer.peek(90) === undefined ? "color CMC 63" : "color CMC 90");
  fields(
    filer,
    `plot glyph B 291, intensity BD 40,
     position 3BD 10, target 3BD 11, attenuation BL 72, use limits B 292, start limit BD 41, end limit BD 42,
     hotspot ANGLE 50, falloff ANGLE 51, cast shadows B 293, shadow type BL 73, map size BS 91, softness RC 280`,
  );
});

export const SHAPES = [
  point,
  entity("SOLID", { number: 31 }, solid),
  entity("TRACE", { number: 32 }, solid),
  face,
  shape,
  mline,
  mesh,
  light,
];
