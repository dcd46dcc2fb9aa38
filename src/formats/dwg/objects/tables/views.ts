import { B, BD } from "../filer/bit-codes.ts";
import { fields, list } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";
import { entryHead, flagBits } from "./entry.ts";

export const LIGHTING = `2007+ default lights B 292~=1, 2007+ lighting type RC 282~=1, 2007+ brightness BD 141~,
  2007+ contrast BD 142~, 2007+ ambient color CMC 63~=250`;
const VIEWPOINT = "twist ANGLE 50, lens length BD 42=50, front clip BD 43, back clip BD 44";
const SURROUNDINGS = "2007+ background H 332?, 2007+ visual style H 348?~, 2007+ sun H 361?";
const AXES =
  "UCS origin 3BD 110, UCS x axis 3BD 111=1/0/0, UCS y axis 3BD 112=0/1/0, elevation BD 146, orthographic BS 79";
const [UCS_FOLLOWS, FRONT_CLIP_NOT_AT_EYE] = [8, 16];

function viewMode(filer: Filer, given: number): number {
  const mode = flagBits(filer, given, 1, 2, 4);
  return mode | (filer.store(B, given & FRONT_CLIP_NOT_AT_EYE ? 0 : 1) ? 0 : FRONT_CLIP_NOT_AT_EYE);
}

const view = object("VIEW", { number: 61 }, (filer) => {
  const given = filer.takeNumber(70);
  const order = "2 70 40 10 41 11 12 42 43 44 50 71 281 72 110 111 112 79 146 345 346 73 332 334 348 361";
  const dependence = entryHead(filer, "AcDbViewTableRecord", given, order);
  fields(filer, "height BD 40, width BD 41, center 2RD 10, target 3BD 12, direction 3BD 11=0/0/1");
  fields(filer, VIEWPOINT);
  filer.show(71, viewMode(filer, filer.takeNumber(71)));
  fields(filer, "2000+ render mode RC 281");
  filer.remember(
    "lighting",
    filer.aside(() => fields(filer, LIGHTING), filer.recall("lighting") ?? []),
  );
  filer.show(70, dependence | flagBits(filer, given, 1));
  fields(filer, SURROUNDINGS);
  if (fields(filer, "2000+ has UCS B 72")) fields(filer, `${AXES}, base UCS H 346?, named UCS H 345?`);
  fields(filer, "2007+ camera is plotted B 73, 2007+ live section H 334?");
});

const ucs = object("UCS", { number: 63 }, (filer) => {
  filer.show(70, entryHead(filer, "AcDbUCSTableRecord", filer.takeNumber(70), "2 70 10 11 12 79 146 346"));
  fields(
    filer,
    `origin 3BD 10, x axis 3BD 11=1/0/0, y axis 3BD 12=0/1/0, 2000+ elevation BD 146, 2000+ orthographic type BS 79,
     2000+ base UCS H 346?, 2000+ named UCS H`,
  );
  filer.order();
  if (filer.release >= 2000) list(filer, "orthographic origins BS", "type BS 71, origin 3BD 13", { start: 71 });
});

const vport = object("VPORT", { number: 65 }, (filer) => {
  const order = `2 70 10 11 12 13 14 15 16 17 40 41 42 43 44 50 51 71 72 73 74 75 76 77 78 281 65 110 111 112 345 346 79 146
    332 348 60 61 292 282 141 142 63 361`;
  filer.show(70, entryHead(filer, "AcDbViewportTableRecord", filer.takeNumber(70), order));
  const height = fields(filer, "height BD 40=1");
  const toRatio = (width: number) => (height ? width / height : 0);
  filer.show(
    41,
    filer.converted(BD, `width at ${height}`, filer.takeNumber(41, 1), (ratio) => ratio * height, toRatio),
  );
  fields(
    filer,
    `center 2RD 12, target 3BD 17, direction 3BD 16=0/0/1, twist ANGLE 51, lens length BD 42=50, front clip BD 43,
     back clip BD 44`,
  );
  const given = filer.takeNumber(71);
  const mode = viewMode(filer, given);
  fields(filer, "2000+ render mode RC 281");
  fields(filer, LIGHTING);
  fields(filer, "lower left 2RD 10, upper right 2RD 11=1/1");
  filer.show(71, mode | flagBits(filer, given, UCS_FOLLOWS));
  fields(filer, "circle zoom BS 72=1000, fast zoom B 73=1");
  filer.show(74, flagBits(filer, filer.takeNumber(74, 3), 1, 2));
  fields(
    filer,
    `grid B 76, grid spacing 2RD 15=10/10, snap B 75, snap style B 77, isometric plane BS 78, snap angle ANGLE 50,
     snap base 2RD 13, snap spacing 2RD 14=10/10`,
  );
  fields(filer, SURROUNDINGS);
  if (filer.release < 2000) filer.ignore(65, 110, 111, 112, 79, 146);
  else fields(filer, `UCS at origin B, UCS per viewport B 65=1, ${AXES}, named UCS H 345?, base UCS H 346?`);
  fields(filer, "2007+ grid flags BS 60~=3, 2007+ grid major BS 61~=5");
});

export const VIEWS = [view, ucs, vport];
