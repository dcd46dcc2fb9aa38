// The styles that are stored in dictionaries, not symbol tables. Entities that use one are updated when it changes.

import { CadproofError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { stringTag, tagValues } from "../../../formats/tags.ts";
import { type Drawing, isMainEntity } from "../../drawing.ts";
import { restyleTable } from "../../grids/table.ts";
import { restyleMultileader } from "../../multileaders/write.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { type AnnotationStyleType, addAnnotationStyle } from "../../structure/annotation-styles.ts";
import {
  dictionaryEntry,
  ensureDictionary,
  eraseObject,
  ownedObject,
  removeDictionaryEntry,
  setDictionaryEntry,
} from "../../structure/dictionaries.ts";
import { missingProps } from "../access.ts";
import { keyOf } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { isValidName, NOT_NEGATIVE, optional, POSITIVE, subclass } from "../fields.ts";
import { checkedValue, requireEntry } from "../layout.ts";
import { usersOf } from "../pointers.ts";
import { derived, flag, indirect, size } from "../props.ts";
import { objectType } from "../registry.ts";
import type { Prop, Props } from "../types.ts";

objectType({
  dxf: "MLINESTYLE",
  objectName: "AcDbMlineStyle",
  madeFrom: "nothing",
  unlisted: true,
  names: { 6: "LTYPE" },
});

function annotationStyleType(
  dxf: AnnotationStyleType,
  marker: string,
  fields: object,
  props: Props,
  restyle: (drawing: Drawing, user: DrawingRecord) => void,
): void {
  const rename = (drawing: Drawing, style: DrawingRecord, name: string): void => {
    const [styles, former] = [ensureDictionary(drawing, `ACAD_${dxf}`), keyOf(drawing, style)];
    if (name === former) return;
    const other = dictionaryEntry(drawing, styles, name);
    if (other && other !== style)
      throw new CadproofError("duplicate-name", ...messages().drawing.entryExists(dxf, name));
    if (!isValidName(name) || /^standard$/i.test(former))
      throw new InvalidData(...messages().drawing.notRenamed(former));
    removeDictionaryEntry(drawing, styles, former);
    setDictionaryEntry(drawing, styles, name, style);
  };
  objectType({
    dxf,
    subclasses: [subclass(marker, fields)],
    madeFrom: "nothing",
    names: { 7: "STYLE" },
    props: {
      name: indirect("name", ({ drawing, record }) => keyOf(drawing, record), rename, { aliases: ["key"] }),
      ...props,
    },
    make(drawing, input) {
      if (!input("name")) throw missingProps(dxf.toLowerCase(), "name");
      return addAnnotationStyle(drawing, dxf, String(input("name")));
    },
    afterProps({ drawing, record }) {
      // A CAD program stores a second copy of a table style's formats, and would use that stale copy if it stayed.
      const kept = ownedObject(drawing, record, "ACAD_ROUNDTRIP_2008_TABLESTYLE_CELLSTYLEMAP");
      if (kept) eraseObject(drawing, kept);
      for (const user of usersOf(drawing, record).filter(isMainEntity)) restyle(drawing, user);
    },
  });
}

/** Makes a prop for the text height of one row type. A table style stores it for data, title and header in turn. */
function rowHeight(row: number): Prop {
  return derived("number", ({ tags }) => Number(tagValues(tags, 140)[row]), {
    kind: "size",
    set(draft, height: number) {
      const checked = checkedValue(draft.drawing, POSITIVE, [140, height], () => draft.label);
      let seen = 0;
      draft.tags = draft.tags.map((tag) => (tag[0] === 140 && seen++ === row ? [140, checked] : tag));
    },
  });
}

annotationStyleType(
  "TABLESTYLE",
  "AcDbTableStyle",
  { across: optional(40, undefined, NOT_NEGATIVE), down: optional(41, undefined, NOT_NEGATIVE) },
  {
    textHeight: rowHeight(0),
    titleHeight: rowHeight(1),
    headerHeight: rowHeight(2),
    horizontalMargin: size(40),
    verticalMargin: size(41),
  },
  restyleTable,
);

annotationStyleType(
  "MLEADERSTYLE",
  "AcDbMLeaderStyle",
  {
    textHeight: optional(45, undefined, POSITIVE),
    arrowSize: optional(44, undefined, NOT_NEGATIVE),
    scale: optional(142, undefined, NOT_NEGATIVE),
  },
  {
    textHeight: size(45),
    textStyle: derived("name", ({ drawing, tags }) => drawing.record(stringTag(tags, 342, "0"))?.name ?? null, {
      codes: [342],
      derived: false,
      set: (draft, name: string) => draft.put(342, requireEntry(draft.drawing, "STYLE", name).handle),
    }),
    arrowSize: size(44),
    landing: size(43),
    gap: size(42),
    frame: flag(292, 1),
    scale: size(142),
  },
  restyleMultileader,
);
