import type { Vec3 } from "../../../../geometry/vector.ts";
import { numberTag, type Tags } from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { memberCount, members } from "../common/ownership.ts";
import { B, BB, BD3, DD, HARD_OWNED, RD } from "../filer/bit-codes.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity } from "../layout.ts";

const [ANY_SCALE, X_IS_ONE, UNIFORM, ALL_ONE] = [0, 1, 2, 3];

function scale(filer: Filer, given: Vec3): Vec3 {
  if (filer.release < 2000) return filer.store(BD3, given);
  const [x, y, z] = given;
  const form = filer.choice(BB, "scale form", (original) => {
    const uniform = Object.is(x, y) && Object.is(x, z);
    const possible = [x === 1 && uniform && ALL_ONE, uniform && UNIFORM, x === 1 && X_IS_ONE, ANY_SCALE];
    return original !== undefined && possible.includes(original) ? original : possible.find(Boolean) || ANY_SCALE;
  });
  const first = form === ALL_ONE || form === X_IS_ONE ? 1 : filer.store(RD, x);
  if (form === ALL_ONE || form === UNIFORM) return [first, first, first];
  return [first, filer.store(DD(first), y), filer.store(DD(first), z)];
}

/** Reads or writes an insert's fields, with which a table starts too. Returns the block's name. */
export function insertData(filer: Filer, isArray = false): string {
  const { structure } = filer;
  filer.order(
    isArray ? "AcDbMInsertBlock 66 2 10 41 42 43 50 70 71 44 45 210" : "AcDbBlockReference 66 2 10 41 42 43 50 210",
  );
  const block = fields<string>(filer, "insertion point 3BD 10, block BLOCK_RECORD 2");
  const [x, y, z] = scale(filer, [filer.takeNumber(41, 1), filer.takeNumber(42, 1), filer.takeNumber(43, 1)]);
  filer.showUnless(41, x, 1);
  filer.showUnless(42, y, 1);
  filer.showUnless(43, z, 1);
  fields(filer, "rotation ANGLE 50?, extrusion 3BD 210?=0/0/1");
  filer.ignore(66);
  const hasAttributes = filer.store(B, Number((structure.end ?? NO_HANDLE) !== NO_HANDLE));
  if (hasAttributes) {
    filer.show(66, 1);
    members(filer, memberCount(filer));
    structure.end = filer.store(HARD_OWNED, structure.end ?? NO_HANDLE);
  }
  if (isArray) fields(filer, "columns BS 70?=1, rows BS 71?=1, column spacing BD 44?, row spacing BD 45?");
  return block;
}

const isArray = (tags: Tags): boolean =>
  numberTag(tags, 70) > 1 || numberTag(tags, 71) > 1 || tags.some(([, value]) => value === "AcDbMInsertBlock");

export const INSERTS = [
  entity("INSERT", { number: 8, fits: isArray }, (filer) => void insertData(filer, true)),
  entity("INSERT", { number: 7 }, (filer) => {
    insertData(filer);
    filer.ignore(70, 71, 44, 45);
  }),
];
