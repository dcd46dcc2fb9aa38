// Helpers for a table cell in its DXF form, which is the tags from one group 171 to the next.
import { type Tags, tagIndex, tagValues } from "../../../tags.ts";
import { IS_EMPTY, USUAL_VALUE_FLAGS, VALUE_TYPES } from "../common/value.ts";
import { EDGES } from "./cell-style.ts";

export const [TEXT_CELL, BLOCK_CELL] = [1, 2];

/** The group codes of the overrides for each edge of a cell. */
export const CELL_EDGES = [
  { edge: EDGES.top, color: 69, lineweight: 279, invisible: 289 },
  { edge: EDGES.right, color: 65, lineweight: 275, invisible: 285 },
  { edge: EDGES.bottom, color: 66, lineweight: 276, invisible: 286 },
  { edge: EDGES.left, color: 68, lineweight: 278, invisible: 288 },
];

/** Splits a cell's tags into its format and its typed value, which follows from 2007 on and reuses the same codes. */
export function partCell(cell: Tags): { format: Tags; value: Tags } {
  const start = tagIndex(cell, 301);
  return start < 0 ? { format: cell, value: [] } : { format: cell.slice(0, start), value: cell.slice(start + 1) };
}

export function cellText(cell: Tags): string {
  const pieces = (...codes: number[]) => codes.flatMap((code) => tagValues(cell, code)).join("");
  return pieces(303, 302) || pieces(2, 3, 1);
}

/** Returns the tags of a cell's typed value. They are made up for a cell that has only a text. */
export function valueTags(cell: Tags): Tags {
  const { value } = partCell(cell);
  if (value.length > 0) return value;
  const text = cellText(cell);
  const typed: Tags = text
    ? [
        [93, USUAL_VALUE_FLAGS],
        [90, VALUE_TYPES.string],
        [1, text],
      ]
    : [
        [93, USUAL_VALUE_FLAGS | IS_EMPTY],
        [90, VALUE_TYPES.unknown],
      ];
  return [...typed, [94, 0], [300, ""], [302, text], [304, "ACVALUE_END"]];
}
