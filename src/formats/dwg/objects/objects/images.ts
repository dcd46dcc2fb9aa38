// The DWG layouts of raster images, wipeouts and underlays, and of their definitions.
import type { Vec2 } from "../../../../geometry/vector.ts";
import { sameValue, type TagValue } from "../../../tags.ts";
import { BL, RD2 } from "../filer/bit-codes.ts";
import { fields, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity, object } from "../layout.ts";

const RECTANGLE = 1;
const CLIP_INSIDE = 16;

function image(filer: Filer, subclass: string): void {
  filer.subclass(subclass);
  const [width = 1, height = 1] = (filer.peek(13) ?? []) as readonly number[];
  const boundary = fields(
    filer,
    `version BL 90, insertion point 3BD 10, u vector 3BD 11, v vector 3BD 12, size 2RD 13=1/1, definition H 340,
     display flags BS 70=7, is clipped B 280, brightness RC 281=50, contrast RC 282=50, fade RC 283,
     2010+ clips inside B 290, reactor H 360, boundary type BS 71=1`,
  );
  if (boundary === RECTANGLE) {
    const whole = [
      [14, [-0.5, -0.5]],
      [14, [width - 0.5, height - 0.5]],
    ] as const;
    filer.ignore(91);
    filer.show(91, 2);
    filer.showAll(filer.aside(() => times(filer, 2, "corner 2RD 14"), filer.count(14) ? undefined : whole));
    return;
  }
  // A DXF closes the clip boundary by repeating its first vertex. That is dropped, unless the original DWG had it too.
  const given = filer.takeAll<Vec2>(14);
  const isClosed = (points: readonly TagValue[]) => points.length > 1 && sameValue(points[0], points.at(-1));
  if (isClosed(given) && !filer.recall("stored closed")) given.pop();
  const points: TagValue[] = [];
  filer.repeat(filer.store(BL, given.length), (index) => points.push(filer.store(RD2, given[index] ?? RD2.empty)));
  filer.remember("stored closed", isClosed(points));
  if (!isClosed(points)) points.push(...points.slice(0, 1));
  filer.ignore(91);
  filer.show(91, points.length);
  for (const point of points) filer.show(14, point);
}

function underlay(filer: Filer): void {
  filer.order("AcDbUnderlayReference 340 10 41 42 43 50 210 280 281 282 11");
  const flags = fields(
    filer,
    `normal 3BD 210?=0/0/1, insertion point 3BD 10, rotation ANGLE 50?, x scale BD 41?=1, y scale BD 42?=1,
     z scale BD 43?=1, flags RC 280=2`,
  );
  fields(filer, "contrast RC 281=100, fade RC 282, definition H 340");
  times(filer, filer.store(BL, filer.count(11)), "vertex 2RD 11");
  if (flags & CLIP_INSIDE && filer.release >= 2010) values(filer, "inverted vertices BS 170", "vertex 2RD 12");
}

export const IMAGES = [
  entity("IMAGE", {}, (filer) => image(filer, "AcDbRasterImage")),
  entity("WIPEOUT", {}, (filer) => image(filer, "AcDbWipeout")),
  object("IMAGEDEF", {}, (filer) => {
    filer.order("AcDbRasterImageDef 90 1 10 11 280 281");
    fields(
      filer,
      "version BL 90, size 2RD 10, path TV 1, is loaded B 280=1, resolution units RC 281, pixel size 2RD 11=1/1",
    );
  }),
  object("IMAGEDEF_REACTOR", {}, (filer) => {
    fields(filer, "AcDbRasterImageDefReactor, version BL 90=2");
    filer.ignore(330);
    filer.show(330, filer.owner);
  }),
  object("RASTERVARIABLES", {}, "AcDbRasterVariables, version BL 90, frame BS 70=1, quality BS 71=1, units BS 72"),
  object("WIPEOUTVARIABLES", {}, "AcDbWipeoutVariables, frame BS 70"),
  ...["PDF", "DWF", "DGN"].flatMap((format) => [
    entity(`${format}UNDERLAY`, {}, underlay),
    object(`${format}DEFINITION`, {}, "AcDbUnderlayDefinition, path TV 1, sheet TV 2"),
  ]),
];
