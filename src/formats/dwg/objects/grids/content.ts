// The columns, rows and cells of a table, from AutoCAD 2008 on (20.4.97). From 2010 on, the table itself holds them.
import { type Tags, withoutTags } from "../../../tags.ts";
import { VALUE_PIECES, value } from "../common/value.ts";
import { BL } from "../filer/bit-codes.ts";
import { joinPieces } from "../filer/chunks.ts";
import { fields, list } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { object } from "../layout.ts";
import { cellStyle, contentFormat } from "./cell-style.ts";

export const CONTENT_TYPES = { value: 1, field: 2, block: 4 };

export interface Row {
  readonly cells: readonly Tags[];
  /** The row's other tags: its custom data, its format, its named style (90) and its height (40). */
  readonly rest: Tags;
}

/** The tags of a TABLECONTENT, split into its sections. */
export interface Content {
  readonly head: Tags;
  readonly columns: readonly Tags[];
  readonly rows: readonly Row[];
  readonly fields: Tags;
  readonly format: Tags;
  /** The tags of the merged ranges, and of the table style. */
  readonly tail: Tags;
}

function customData(filer: Filer): void {
  fields(filer, "custom data BL 91, 301=CUSTOMDATA, 1=DATAMAP_BEGIN");
  list(filer, "items BL 90", () => {
    fields(filer, "name TV 300, 301=DATAMAP_VALUE");
    value(filer);
  });
  fields(filer, "309=DATAMAP_END");
}

function column(filer: Filer): void {
  fields(filer, "300=COLUMN, 1=LINKEDTABLEDATACOLUMN_BEGIN, name TV 300");
  customData(filer);
  fields(filer, "309=LINKEDTABLEDATACOLUMN_END, 1=FORMATTEDTABLEDATACOLUMN_BEGIN, 300=COLUMNTABLEFORMAT");
  cellStyle(filer);
  fields(filer, "309=FORMATTEDTABLEDATACOLUMN_END, 1=TABLECOLUMN_BEGIN, style BL 90, width BD 40, 309=TABLECOLUMN_END");
}

function cellContent(filer: Filer): void {
  const type = fields(filer, "302=CONTENT, 1=CELLCONTENT_BEGIN, content type BL 90");
  if (type === CONTENT_TYPES.value) {
    fields(filer, "300=VALUE");
    value(filer);
  } else if (type === CONTENT_TYPES.field || type === CONTENT_TYPES.block) fields(filer, "field or block H 340");
  list(filer, "attributes BL 91", "definition H 330, text TV 301, index BL 92");
  if (fields(filer, "309=CELLCONTENT_END, 1=FORMATTEDCELLCONTENT_BEGIN, has format BS 170")) contentFormat(filer);
  fields(filer, "309=FORMATTEDCELLCONTENT_END");
}

/** Reads or writes the cached position of a cell's contents, as a CAD program last computed it (20.4.98). */
function cellGeometry(filer: Filer, flagsCode: number, countCode: number): void {
  fields(filer, `flags BL ${flagsCode}, width with gap BD 40, height with gap BD 41, unknown H 330`);
  list(
    filer,
    `contents BL ${countCode}`,
    `to top left 3BD 10, to center 3BD 11, content width BD 43, content height BD 44, width BD 45, height BD 46,
     unknown BL 95`,
  );
}

function cell(filer: Filer): void {
  fields(filer, "300=CELL, 1=LINKEDTABLEDATACELL_BEGIN, state BL 90, tooltip TV 300");
  customData(filer);
  if (fields(filer, "is linked BL 92")) fields(filer, "data link H 340, rows BL 93, columns BL 94, unknown BL 96");
  list(filer, "contents BL 95", () => cellContent(filer));
  fields(filer, "309=LINKEDTABLEDATACELL_END, 1=FORMATTEDTABLEDATACELL_BEGIN, 300=CELLTABLEFORMAT");
  cellStyle(filer);
  if (fields(filer, "309=FORMATTEDTABLEDATACELL_END, 1=TABLECELL_BEGIN, style BL 90, has geometry BL 91")) {
    cellGeometry(filer, 91, 92);
  }
  fields(filer, "309=TABLECELL_END");
}

function restOfRow(filer: Filer): void {
  customData(filer);
  fields(filer, "309=LINKEDTABLEDATAROW_END, 1=FORMATTEDTABLEDATAROW_BEGIN, 300=ROWTABLEFORMAT");
  cellStyle(filer);
  fields(filer, "309=FORMATTEDTABLEDATAROW_END, 1=TABLEROW_BEGIN, style BL 90, height BD 40, 309=TABLEROW_END");
}

/** Reads a table's content and returns it, or writes it from `given` if there is one, and otherwise from the tags. */
export function tableContent(filer: Filer, given?: Content): Content {
  const piece = (part: (filer: Filer) => void, source?: Tags) => {
    const tags = filer.aside(() => part(filer), source);
    filer.showAll(tags);
    return tags;
  };
  const each = <Item>(code: number, items: readonly Item[] | undefined, item: (source?: Item) => Item): Item[] => {
    const read: Item[] = [];
    const count = filer.store(BL, items?.length ?? filer.takeNumber(code));
    filer.show(code, count);
    filer.repeat(count, (index) => read.push(item(items?.[index])));
    return read;
  };
  const head = piece(
    () => fields(filer, "AcDbLinkedData, name TV 1, description TV 300, AcDbLinkedTableData"),
    given?.head,
  );
  const columns = each(90, given?.columns, (source) => piece(column, source));
  const rows = each(91, given?.rows, (row): Row => {
    if (!row) fields(filer, "301=ROW, 1=LINKEDTABLEDATAROW_BEGIN");
    return { cells: each(90, row?.cells, (source) => piece(cell, source)), rest: piece(restOfRow, row?.rest) };
  });
  const owned = piece(() => list(filer, "fields BL 92", "field H 360"), given?.fields);
  if (!given) fields(filer, "AcDbFormattedTableData, 300=TABLEFORMAT");
  const format = piece(cellStyle, given?.format);
  const tail = piece(() => {
    list(filer, "merged ranges BL 90", "top BL 91, left BL 92, bottom BL 93, right BL 94");
    fields(filer, "AcDbTableContent, table style H 340");
  }, given?.tail);
  return { head, columns, rows, fields: owned, format, tail };
}

export const TABLE_CONTENTS = [
  object(
    "TABLECONTENT",
    { essentials: (tags) => withoutTags(joinPieces(tags, VALUE_PIECES), 90, 91, 93) },
    (filer) => void tableContent(filer),
  ),
  object("TABLEGEOMETRY", {}, (filer) => {
    fields(filer, "AcDbTableGeometry, rows BL 90, columns BL 91");
    list(filer, "cells BL 92", () => cellGeometry(filer, 93, 94));
  }),
];
