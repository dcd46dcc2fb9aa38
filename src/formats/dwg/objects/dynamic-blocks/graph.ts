// The DWG layouts of a dynamic block's evaluation graph and its nodes. The specification does not cover these.

import { ownerHandle } from "../../../tags.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { BL, BS, HARD } from "../filer/bit-codes.ts";
import { fields, times } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";

const NO_VALUE = -9999;
/** The field that stores a graph node's value, for each group code that can give its type. */
const VALUES: Readonly<Record<number, string>> = {
  1: "text TV 300",
  10: "point 2RD 1010",
  11: "point 3RD 1010",
  40: "number BD 140",
  70: "short BS 70",
  90: "long BL 91",
};

export function expression(filer: Filer): void {
  filer.order("AcDbEvalExpr 90 98 99 1");
  filer.within("AcDbEvalExpr", () => {
    fields(filer, "parent BL=-1, major version BL 98=33, minor version BL 99=29");
    const type = filer.store(BS, filer.peek(1) === undefined ? NO_VALUE : filer.takeNumber(70));
    if (type !== NO_VALUE) {
      const field = VALUES[type];
      if (!field) throw impossibleValue(type);
      fields(filer, "1=");
      filer.show(70, type);
      fields(filer, field);
    }
    fields(filer, "node BL 90");
  });
}

/** Reads or writes the fields that a dynamic block's parameters, grips and actions all have. */
export function element(filer: Filer): void {
  expression(filer);
  fields(filer, "AcDbBlockElement, name TV 300, major version BL 98=33, minor version BL 99=29, unknown BL 1071");
}

const graph = object("ACAD_EVALUATION_GRAPH", {}, (filer) => {
  fields(filer, "AcDbEvalGraph, last node BL 96, last node again BL 97");
  const node = () => {
    fields(filer, "index BL 91, flags BL 93=32, node BL 95, expression H 360");
    times(filer, 4, "edge BL 92=-1");
  };
  filer.repeat(filer.store(BL, filer.count(360)), node);
  filer.repeat(filer.store(BL, filer.count(94)), () => {
    fields(filer, "index BL 92, flags BL 93, references BL 94, from BL 91, to BL 91");
    times(filer, 5, "neighbour BL 92=-1");
  });
});

const gripLocation = object("BLOCKGRIPLOCATIONCOMPONENT", {}, (filer) => {
  expression(filer);
  fields(filer, "AcDbBlockGripExpr, parameter BL 91, property TV 300");
});

export const EVALUATION_GRAPH = [
  graph,
  gripLocation,
  object("ACDB_BLOCKREPRESENTATION_DATA", {}, "AcDbBlockRepresentationData, version BS 70=1, block H 340"),
  object("ACDB_DYNAMICBLOCKPURGEPREVENTER_VERSION", {}, (filer) => {
    fields(filer, "AcDbDynamicBlockPurgePreventer, version BS 70=1");
    // This object's only job is to point at its block, which is its owner's owner, so that the block cannot be purged.
    const block = ownerHandle(filer.context.objectOf(filer.owner)?.tags ?? []);
    filer.hidden(HARD, `block of ${filer.owner}`, block);
  }),
];
