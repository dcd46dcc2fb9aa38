// The container objects: dictionaries, groups of entities, and XRECORDs that hold programs' data.

import { always, optional, repeated, storedValues, subclass } from "../fields.ts";
import { derived, flag, text } from "../props.ts";
import { objectType } from "../registry.ts";

const listed = (code: number, codes: number[]) =>
  derived("names", ({ tags }) => storedValues<string>(tags, code), { codes, repeated: true, derived: false });

objectType({
  dxf: "DICTIONARY",
  subclasses: [
    subclass("AcDbDictionary", {
      ownsHard: optional(280, 0),
      cloning: optional(281, 1),
      entries: repeated(3, 350, 360),
    }),
  ],
  props: { entries: listed(3, [3, 350, 360]) },
});

objectType({
  dxf: "GROUP",
  pointerList: { code: 340 },
  subclasses: [
    subclass("AcDbGroup", {
      description: always(300, ""),
      isUnnamed: always(70, 0),
      isSelectable: always(71, 1),
      members: repeated(340),
    }),
  ],
  props: { description: text(300, { kind: "other" }), selectable: flag(71, 1), members: listed(340, [340]) },
});

objectType({ dxf: "XRECORD", subclasses: [subclass("AcDbXrecord")] });

// This object stores the order in which a block's or space's entities are drawn; see structure/draw-order.ts.
objectType({
  dxf: "SORTENTSTABLE",
  pointerList: { code: 331, tagsAfter: 1 },
  objectName: "AcDbSortentsTable",
  madeFrom: "nothing",
  unlisted: true,
  isNotCopied: true,
  reportedAs: "drawOrder",
});

for (const [dxf, objectName] of Object.entries({ FIELDLIST: "AcDbFieldList", IDBUFFER: "AcDbIdBuffer" })) {
  objectType({
    dxf,
    objectName,
    madeFrom: "nothing",
    unlisted: true,
    pointerList: { code: 330, countCode: 90 },
    isBookkeeping: () => true,
  });
}
