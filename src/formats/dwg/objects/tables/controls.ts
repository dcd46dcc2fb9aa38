// The DWG layouts of the control objects, each of which lists the entries of one symbol table.
import { stringTag } from "../../../tags.ts";
import { handleList } from "../common/ownership.ts";
import { BL, HARD_OWNED, SOFT_OWNED } from "../filer/bit-codes.ts";
import { values } from "../filer/fields.ts";
import { type Layout, object } from "../layout.ts";

function control(table: string, number: number, fixedMembers = 0): Layout {
  return object("TABLE", { number, table, fits: (tags) => stringTag(tags, 2).toUpperCase() === table }, (filer) => {
    const { structure } = filer;
    filer.subclass("AcDbSymbolTable");
    filer.ignore(2, 70);
    const count = filer.store(BL, structure.members?.length ?? 0);
    filer.show(70, count);
    structure.members = handleList(filer, SOFT_OWNED, count, structure.members);
    if (fixedMembers) structure.fixedMembers = handleList(filer, HARD_OWNED, fixedMembers, structure.fixedMembers);
    if (table !== "DIMSTYLE") return;
    if (filer.release < 2000) filer.ignore(71, 340);
    else {
      filer.subclass("AcDbDimStyleTable");
      values(filer, "styles in use RC 71?", "style H 340");
    }
  });
}

export const CONTROLS = [
  control("BLOCK_RECORD", 48, 2),
  control("LAYER", 50),
  control("STYLE", 52),
  control("LTYPE", 56, 2),
  control("VIEW", 60),
  control("UCS", 62),
  control("VPORT", 64),
  control("APPID", 66),
  control("DIMSTYLE", 68),
  control("VX", 70),
];
