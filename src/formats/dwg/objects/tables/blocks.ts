// A DWG keeps a block's flags, base point, path and description in its record. A DXF shows them in its BLOCK.
import { withStoredUnits } from "../../../block-units.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { handleList, memberCount, members, showGroup } from "../common/ownership.ts";
import { HARD_OWNED, RC, SOFT, TV } from "../filer/bit-codes.ts";
import { binary } from "../filer/chunks.ts";
import { fields } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity, object } from "../layout.ts";
import { flagBits, xrefDependence } from "./entry.ts";

const [ANONYMOUS, HAS_ATTRIBUTES, XREF, OVERLAY] = [1, 2, 4, 8];

/** Removes the number from a block's name as a DWG's block record does: *D12 is stored as *D. */
const withoutNumber = (name: string): string => name.replace(/^(\*[A-Z]|\*Paper_Space)\d+$/i, "$1");

/** Reads or writes a block's name. Reading returns the unique name, such as *D12, in place of the stored *D. */
function blockName(filer: Filer, record: string, toStored: (name: string) => string): string {
  const shown = (stored: string) => filer.context.nameOf(record) ?? stored;
  return filer.converted(TV, "block name", filer.takeText(2), toStored, shown);
}

function inserts(filer: Filer): number {
  const given = filer.structure.inserts?.length ?? 0;
  let count = 0;
  while (filer.store(RC, count < given ? 1 : 0)) count++;
  return count;
}

const blockRecord = object("BLOCK_RECORD", { number: 49, beforeWriting: withStoredUnits }, (filer) => {
  const { structure, release } = filer;
  fields(filer, "AcDbSymbolTableRecord, AcDbBlockTableRecord");
  filer.show(2, blockName(filer, filer.handle, withoutNumber));
  const begin = filer.reading ? undefined : filer.context.objectOf(structure.begin ?? NO_HANDLE)?.tags;
  let [count, insertCount, flags] = [0, 0, 0];
  structure.definition = filer.aside(
    () => {
      const given = filer.takeNumber(70);
      flags = xrefDependence(filer, given) | flagBits(filer, given, ANONYMOUS, HAS_ATTRIBUTES, XREF, OVERLAY);
      filer.show(70, flags);
      fields(filer, "2000+ is unloaded B 71?");
      if (!(flags & (XREF | OVERLAY))) count = memberCount(filer);
      fields(filer, "base point 3BD 10, xref path TV 1");
      if (release >= 2000) insertCount = inserts(filer);
      fields(filer, "2000+ description TV 4?");
    },
    begin ?? structure.definition ?? [],
  );
  structure.begin = filer.store(HARD_OWNED, structure.begin ?? NO_HANDLE);
  if (!(flags & (XREF | OVERLAY))) members(filer, count);
  structure.end = filer.store(HARD_OWNED, structure.end ?? NO_HANDLE);
  filer.ignore(102, 331);
  if (release < 2000) {
    filer.ignore(340, 310, 70, 280, 281);
    return;
  }
  structure.inserts = handleList(filer, SOFT, insertCount, structure.inserts);
  fields(filer, "layout H 340");
  binary(filer);
  showGroup(filer, "BLKREFS", 331, structure.inserts);
  fields(filer, "2007+ insert units BS 70~, 2007+ explodable B 280=1, 2007+ scales uniformly RC 281");
});

const block = entity("BLOCK", { number: 4 }, (filer) => {
  filer.order("AcDbBlockBegin 2 70 71 10 3 1 4");
  const name = blockName(filer, filer.owner, (given) => given);
  filer.ignore(70, 71, 10, 3, 1, 4);
  filer.show(2, name);
  filer.show(3, name);
  if (filer.reading) filer.showAll(filer.context.objectOf(filer.owner)?.structure.definition ?? []);
});

export const BLOCKS = [blockRecord, block, entity("ENDBLK", { number: 5 }, "AcDbBlockEnd")];
