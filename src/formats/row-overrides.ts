// A table can override its style for its title, its header and its data. Group 93 says which overrides it has.
import { numberTag, type Tags, type TagValue, tagValues } from "./tags.ts";

/** For each group that a table can override by row type, the first of its three bits in group 93. */
export const FIRST_ROW_BITS: ReadonlyMap<number, number> = new Map([
  [64, 0x20],
  [283, 0x100],
  [63, 0x800],
  [170, 0x4000],
  [7, 0x20000],
  [140, 0x100000],
]);

/** The kinds of table row, in the order of their override bits. */
export const [TITLE, HEADER, DATA] = [0, 1, 2];

/** Lists the kinds of row that override a group, in the order in which a DXF gives their values. */
export function overridingRows(flags: number, code: number): number[] {
  const order = code === 140 ? [DATA, TITLE, HEADER] : [TITLE, HEADER, DATA];
  return order.filter((row) => flags & ((FIRST_ROW_BITS.get(code) ?? 0) << row));
}

/** Returns a table's override of a group for one kind of row. `head` is the table's tags before its cells. */
export function rowOverride(head: Tags, code: number, row: number): TagValue | undefined {
  return tagValues(head, code)[overridingRows(numberTag(head, 93), code).indexOf(row)];
}
