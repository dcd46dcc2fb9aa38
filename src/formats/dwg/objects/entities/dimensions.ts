import type { Vec3 } from "../../../../geometry/vector.ts";
import { numberTag, type Tags } from "../../../tags.ts";
import { BD, RC, RD2 } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity, type Layout } from "../layout.ts";

/** The flag bits of a dimension's group 70, above the three that give its kind. */
const [OWN_BLOCK, X_ORDINATE, TEXT_MOVED] = [32, 64, 128];

/** Reads or writes the data that all dimensions have. Returns its bits of group 70, and the elevation (20.4.22). */
function commonDimensionData(filer: Filer, given: number): [flags: number, elevation: number] {
  fields(filer, "2010+ version RC 280~, extrusion 3BD 210?=0/0/1");
  const middle = filer.takePoint(11);
  const [x, y] = filer.store(RD2, middle);
  const elevation = filer.store(BD, middle[2]);
  filer.show(11, [x, y, elevation]);
  const flags = filer.choice(RC, "flags", (original = 8) => {
    return (original & ~3) | (given & TEXT_MOVED ? 0 : 1) | (given & OWN_BLOCK ? 2 : 0);
  });
  fields(
    filer,
    `text TV 1?, text rotation ANGLE 53?, horizontal direction ANGLE 51?, block scale 3BD=1/1/1,
     block rotation ANGLE 54?, 2000+ attachment BS 71~=5, 2000+ spacing style BS 72?=1, 2000+ spacing factor BD 41?=1,
     2000+ measurement BD 42~=-1, 2007+ unknown B 73, 2007+ flip first arrow B 74, 2007+ flip second arrow B 75`,
  );
  const [blockX, blockY] = filer.store(RD2, filer.takePoint(12));
  if (!Object.is(blockX, 0) || !Object.is(blockY, 0)) filer.show(12, [blockX, blockY, elevation]);
  fields(filer, "style DIMSTYLE 3=Standard, block BLOCK_RECORD 2");
  return [(flags & 1 ? 0 : TEXT_MOVED) | (flags & 2 ? OWN_BLOCK : 0), elevation];
}

interface Kind {
  /** The dimension kind's number, as in the low bits of group 70. */
  readonly code: number;
  /** The kind's subclass markers, and the order of their groups in a DXF. */
  readonly order: string;
  /** Whether the kind's own subclass reuses the group codes of the common dimension data. */
  readonly reusesCodes?: boolean;
  /** Reads or writes the kind's own fields, and returns any further bits of group 70. */
  readonly data: (filer: Filer, given: number, elevation: number) => number;
}

function dimension(filer: Filer, kind: Kind): void {
  filer.order("AcDbDimension 280 2 10 11 12 70 1 71 72 41 42 73 74 75 52 53 54 51 210 3");
  const given = filer.takeNumber(70);
  let [flags, elevation] = [0, 0];
  const common = () => {
    [flags, elevation] = commonDimensionData(filer, given);
  };
  if (kind.reusesCodes) filer.within("AcDbDimension", common);
  else common();
  const own = filer.aside(() => {
    flags |= kind.data(filer, given, elevation);
  });
  filer.show(70, kind.code | flags);
  filer.showAll(own.filter(([code]) => code === 10));
  filer.order(kind.order);
  filer.showAll(own.filter(([code]) => code !== 10));
}

const only = (list: string) => (filer: Filer) => {
  fields(filer, list);
  return 0;
};

function numbered(number: number, kind: Kind): Layout {
  const fits = (tags: Tags) => (numberTag(tags, 70) & 7) === kind.code;
  return entity("DIMENSION", { number, fits }, (filer) => dimension(filer, kind));
}

const EXTENSION_LINES = "first point 3BD 13, second point 3BD 14, definition point 3BD 10, oblique ANGLE 52?";

export const DIMENSIONS = [
  numbered(21, {
    code: 0,
    order: "AcDbAlignedDimension 13 14 50 52 AcDbRotatedDimension",
    data: only(`${EXTENSION_LINES}, rotation ANGLE 50?`),
  }),
  numbered(22, { code: 1, order: "AcDbAlignedDimension 13 14 52", data: only(EXTENSION_LINES) }),
  numbered(24, {
    code: 2,
    order: "AcDb2LineAngularDimension 13 14 15 16",
    data(filer, _given, elevation) {
      const [x, y] = filer.store(RD2, filer.takePoint(16));
      filer.show(16, [x, y, elevation] satisfies Vec3);
      return only("first start 3BD 13, first end 3BD 14, second start 3BD 15, second end 3BD 10")(filer);
    },
  }),
  numbered(26, {
    code: 3,
    order: "AcDbDiametricDimension 15 40",
    data: only("chord point 3BD 15, far chord point 3BD 10, leader length BD 40"),
  }),
  numbered(25, {
    code: 4,
    order: "AcDbRadialDimension 15 40",
    data: only("center 3BD 10, chord point 3BD 15, leader length BD 40"),
  }),
  numbered(23, {
    code: 5,
    order: "AcDb3PointAngularDimension 13 14 15",
    data: only("arc point 3BD 10, first point 3BD 13, second point 3BD 14, center 3BD 15"),
  }),
  numbered(20, {
    code: 6,
    order: "AcDbOrdinateDimension 13 14",
    data(filer, given) {
      fields(filer, "origin 3BD 10, feature point 3BD 13, leader end 3BD 14");
      const flags = filer.choice(RC, "axis", (original = 0) => (original & ~1) | (given & X_ORDINATE ? 1 : 0));
      return flags & 1 ? X_ORDINATE : 0;
    },
  }),
  entity("ARC_DIMENSION", {}, (filer) => {
    const data = only(
      `arc point 3BD 10, first point 3BD 13, second point 3BD 14, center 3BD 15, is partial B 70, start angle BD 40,
       end angle BD 41, has leader B 71, leader start 3BD 16, leader end 3BD 17`,
    );
    dimension(filer, { code: 5, order: "AcDbArcDimension", reusesCodes: true, data });
  }),
  entity("LARGE_RADIAL_DIMENSION", {}, (filer) => {
    const data = only("center 3BD 10, chord point 3BD 13, jog angle BD 40, override center 3BD 14, jog point 3BD 15");
    dimension(filer, { code: 9, order: "AcDbRadialDimensionLarge 13 14 15 40", data });
  }),
];
