// A cell as a DXF shows it: the tags from one group 171 to the next.
import { type Tags, tagValues } from "../../../tags.ts";
import { IS_EMPTY, USUAL_VALUE_FLAGS, VALUE_TYPES } from "../common/value.ts";
import { EDGES } from "./cell-style.ts";

export const [TEXT_CELL, BLOCK_CELL] = [1, 2];

/** The groups of each edge's overrides. */
export const CELL_EDGES = [
  { edge: EDGES.top, color: 69, lineweight: 279, invisible: 289 },
  { edge: EDGES.right, color: 65, lineweight: 275, invisible: 285 },
  { edge: EDGES.bottom, color: 66, lineweight: 276, invisible: 286 },
  { edge: EDGES.left, color: 68, lineweight: 278, invisible: 288 },
];

/** From 2007 on, a typed value follows the format, and reuses its codes. */
export function partCell(cell: Tags): { format: Tags; value: Tags } {
  const start = cell.findIndex(([code]) => code === 301);
  return start < 0 ? { format: cell, value: [] } : { format: cell.slice(0, start), value: cell.slice(start + 1) };
}

export function cellText(cell: Tags): string {
  const pieces = (...codes: number[]) => codes.flatMap((code) => tagValues(cell, code)).join("");
  return pieces(303, 302) || pieces(2, 3, 1);
}

/** The cell's value. One is made for a cell that has only a text. */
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
