// Since the 2008 release, a CAD program keeps a table's cells a second time, in a TABLECONTENT that the table owns.

import { itemAt } from "../../base/lists.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { type Tags, tagList } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import { checksumOf, valueTags } from "../fields/fields.ts";
import { ownedBy } from "../objects/pointers.ts";
import type { DrawingRecord } from "../records/record.ts";
import { eraseObject, ownedObject } from "../structure/dictionaries.ts";
import type { Grid, Place } from "./grid.ts";

const keptRecord = (drawing: Drawing, table: DrawingRecord) => ownedObject(drawing, table, "ACAD_XREC_ROUNDTRIP");

/** The cell's groups with another text. Undefined if it holds more than one plain value. */
function withCellText(drawing: Drawing, cell: Tags, text: string): Tags | undefined {
  const find = (value: string, from = 0): number => cell.findIndex((tag, i) => i >= from && tag[1] === value);
  const count = cell.findIndex(([code]) => code === 95);
  const [start, end] = [find("CELLCONTENT_BEGIN"), find("CELLCONTENT_END")];
  const contents = Number(cell[count]?.[1]);
  if (text.length > 250 || !(contents === 0 || (contents === 1 && cell[start + 1]?.[1] === 1))) return undefined;
  const value = tagList(
    [1, "CELLCONTENT_BEGIN"],
    [90, 1],
    [300, "VALUE"],
    ...valueTags(drawing, text, "", text),
    [91, 0],
  );
  const unformatted = parseTags("309=CELLCONTENT_END|1=FORMATTEDCELLCONTENT_BEGIN|170=0|309=FORMATTEDCELLCONTENT_END");
  const tags = contents
    ? cell.toSpliced(start, end - start, ...value)
    : cell.toSpliced(count, 1, [95, 1], [302, "CONTENT"], ...value, ...unformatted);
  const key = find("ACAD_ROUNDTRIP_2008_CELL_CHECKSUM");
  return key < 0
    ? tags
    : tags.with(
        tags.findIndex(([code], i) => i > key && code === 140),
        [140, checksumOf(text)],
      );
}

/**
 * Writes changed texts into that copy. After any other change it is erased, and the table's own groups are all there is:
 * a CAD program would otherwise go on showing the old cells.
 */
export function updateKeptCells(
  drawing: Drawing,
  table: DrawingRecord,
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
    const cell = tags && !code && !block ? withCellText(drawing, tags.slice(start, end), text) : undefined;
    tags = cell && tags?.toSpliced(start, end - start, ...cell);
  }
  if (content && tags) drawing.update(content, tags);
  else {
    for (const object of owned) drawing.remove(object);
    eraseObject(drawing, kept);
  }
}
