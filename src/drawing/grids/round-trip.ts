// Maintains the second copy of a table's cells, which AutoCAD 2008 and later keep in a TABLECONTENT object.

import { Unsupported } from "../../base/errors.ts";
import { itemAt } from "../../base/lists.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { type Tags, tagIndex, tagList } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import { checksumOf, valueTags } from "../fields/fields.ts";
import { equalValues } from "../objects/fields.ts";
import { ownedBy } from "../objects/pointers.ts";
import type { DrawingRecord } from "../records/record.ts";
import { eraseObject, ownedObject } from "../structure/dictionaries.ts";
import { type Grid, type Place, ROW_TYPES, rowType } from "./grid.ts";

const keptRecord = (drawing: Drawing, table: DrawingRecord) => ownedObject(drawing, table, "ACAD_XREC_ROUNDTRIP");

type Extra = keyof Catalogue["drawing"]["tableExtras"];

/** The row type that each of a TABLECONTENT's built-in cell style numbers stands for. */
const STYLE_TYPES: readonly (number | undefined)[] = [undefined, ROW_TYPES.title, ROW_TYPES.header, ROW_TYPES.data];

/** Finds the first feature in these TABLECONTENT tags, such as a data link, that the ACAD_TABLE entity itself cannot store. */
function extraIn(tags: Tags, grid: Grid): Extra | undefined {
  const [across, down] = grid.margins;
  let [row, contents] = [-1, 0];
  for (const [i, [code, value]] of tags.entries()) {
    if (code !== 1 && code !== 309) continue;
    const after = (steps: number) => tags[i + steps]?.[1];
    if (value === "LINKEDTABLEDATAROW_BEGIN") row++;
    if (value === "LINKEDTABLEDATACELL_BEGIN" && (after(2) || after(3))) return "notes";
    if (value === "DATAMAP_END" && tags[i + 2]?.[0] === 340) return "link";
    if (value === "DATAMAP_END") contents = tags[i + 2]?.[0] === 95 ? Number(after(2)) : 0;
    if (contents > 1) return "contents";
    const hasMargins = value === "CELLMARGIN_BEGIN" && contents > 0;
    if (hasMargins && ![down, across, down, across].every((usual, side) => equalValues(after(side + 1), usual)))
      return "margins";
    const style = /^TABLE(CELL|ROW|COLUMN)_BEGIN$/.test(String(value)) ? Number(after(1)) : 0;
    if (style && (row < 0 || STYLE_TYPES[style] !== rowType(grid, row))) return "style";
  }
  return undefined;
}

const refusal = (extra: Extra): Unsupported =>
  new Unsupported(messages().drawing.tableWouldLose(messages().drawing.tableExtras[extra]));

/** Returns a TABLECONTENT cell's tags with new text, or undefined if the cell holds more than one plain value. */
function withCellText(drawing: Drawing, cell: Tags, text: string): Tags | undefined {
  const find = (value: string, from = 0): number => cell.findIndex((tag, i) => i >= from && tag[1] === value);
  const count = tagIndex(cell, 95);
  const [start, end] = [find("CELLCONTENT_BEGIN"), find("CELLCONTENT_END")];
  const contents = Number(cell[count]?.[1]);
  if (text.length > 250 || !(contents === 0 || (contents === 1 && cell[start + 1]?.[1] === 1))) return undefined;
  const shown = valueTags(drawing, text, "", text);
  const value = tagList([1, "CELLCONTENT_BEGIN"], [90, 1], [300, "VALUE"], ...shown, [91, 0]);
  const unformatted = parseTags("309=CELLCONTENT_END|1=FORMATTEDCELLCONTENT_BEGIN|170=0|309=FORMATTEDCELLCONTENT_END");
  const tags = contents
    ? cell.toSpliced(start, end - start, ...value)
    : cell.toSpliced(count, 1, [95, 1], [302, "CONTENT"], ...value, ...unformatted);
  const key = find("ACAD_ROUNDTRIP_2008_CELL_CHECKSUM");
  const checksum = tags.findIndex(([code], i) => i > key && code === 140);
  return key < 0 ? tags : tags.with(checksum, [140, checksumOf(text)]);
}

/**
 * Writes changed texts into the table's TABLECONTENT. After any other change that object is erased, or a CAD program would go on
 * showing the old cells. Such a change is refused if it would lose something that only the object holds.
 */
export function updateKeptCells(
  drawing: Drawing,
  table: DrawingRecord,
  former: Grid,
  grid: Grid,
  changed: readonly Place[] | undefined,
): void {
  const kept = keptRecord(drawing, table);
  if (!kept || changed?.length === 0) return;
  const owned = ownedBy(drawing, kept);
  const content = owned.find(({ type }) => type === "TABLECONTENT");
  const starts = content?.tags.flatMap(([, value], i) => (value === "LINKEDTABLEDATACELL_BEGIN" ? i : [])) ?? [];
  let tags = starts.length === grid.heights.length * grid.widths.length && changed ? content?.tags : undefined;
  for (const [row, column] of changed?.toReversed() ?? []) {
    const { text, code, block } = itemAt(itemAt(grid.cells, row), column);
    const [start = 0, end = tags?.length ?? 0] = starts.slice(row * grid.widths.length + column);
    if (tags && extraIn(tags.slice(start, end), former) === "link") throw refusal("link");
    const cell = tags && !code && !block ? withCellText(drawing, tags.slice(start, end), text) : undefined;
    tags = cell && tags?.toSpliced(start, end - start, ...cell);
  }
  if (content && tags) return void drawing.update(content, tags);
  const extra = extraIn(content?.tags ?? [], former);
  if (extra) throw refusal(extra);
  for (const object of owned) drawing.remove(object);
  eraseObject(drawing, kept);
}
