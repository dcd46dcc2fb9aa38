// Converts between a table's grid and its DXF tags. Each cell's tags start with group 171.

import { isDeepStrictEqual } from "node:util";
import { entryOf } from "../../base/lists.ts";
import {
  numberTag,
  splitAt,
  stringTag,
  subclassTags,
  type Tag,
  type Tags,
  tagIndex,
  tagList,
  tagValue,
  tagValues,
  withoutTags,
} from "../../formats/tags.ts";
import { type Cell, coveredCells, type Grid } from "./grid.ts";

const [TEXT_CELL, BLOCK_CELL] = [1, 2];
/** The group codes of a cell's colours and borders. */
const LOOK_CODES = [63, 64, 283, 275, 65, 285, 276, 66, 286, 278, 68, 288, 279, 69, 289];
/** The bits of a table's group 93 that flag overrides of the title, the header and both margins. */
const SETTING_BITS = 0x1b;

/** Returns a cell's format tags: those before its value, which reuses the same group codes. */
export function formatTags({ stored = [] }: Pick<Cell, "stored">): Tags {
  const valueStart = tagIndex(stored, 301);
  return valueStart < 0 ? stored : stored.slice(0, valueStart);
}

function readCell(stored: Tags): Cell {
  const pieces = (...codes: number[]) => codes.flatMap((code) => tagValues(stored, code)).join("");
  const format = formatTags({ stored });
  const handle = (code: number): string | undefined => stringTag(format, code).replace(/^0$/, "") || undefined;
  return {
    text: pieces(303, 302) || pieces(2, 3, 1),
    columnSpan: numberTag(stored, 175, 1),
    rowSpan: numberTag(stored, 176, 1),
    alignment: tagValue(format, 170) as number | undefined,
    textStyle: tagValue(format, 7) as string | undefined,
    textHeight: tagValue(format, 140) as number | undefined,
    field: handle(344),
    block: handle(340),
    stored,
  };
}

/** Reads a table's title, header and margin settings from its `overrides`, or else from its style. */
export function styleSettings(style: Tags, overrides: Tags = []): Pick<Grid, "hasTitle" | "hasHeader" | "margins"> {
  // The groups before the description (3) are skipped: a 280 there is the style's version, not the title flag.
  const inherited = style.slice(tagIndex(style, 3));
  const setting = (code: number) => numberTag(overrides, code, numberTag(inherited, code));
  return { hasTitle: !setting(280), hasHeader: !setting(281), margins: [setting(40), setting(41)] };
}

/** Reads a table's grid from its tags. Returns undefined if some cells are missing. */
export function readGrid(table: Tags, style: Tags): Grid | undefined {
  const tags = subclassTags(table, "AcDbTable");
  const cells = splitAt(tags, 171).map(readCell);
  const head = tags.slice(tagIndex(tags, 93), tagIndex(tags, 171));
  const [heights, widths] = [tagValues(head, 141), tagValues(head, 142)] as [number[], number[]];
  if (cells.length === 0 || cells.length !== heights.length * widths.length) return undefined;
  const rows = heights.map((_, row) => cells.slice(row * widths.length, (row + 1) * widths.length));
  return { heights, widths, cells: rows, ...styleSettings(style, head), overrides: withoutTags(head, 141, 142) };
}

const CHUNK = /.{1,250}/gsu;
const chunked = (text: string, more: number, last: number): Tag[] =>
  (text.match(CHUNK) ?? [""]).map((piece, i, all) => [i < all.length - 1 ? more : last, piece]);
const given = (code: number, value: Tag[1] | undefined): Tag[] => (value === undefined ? [] : [[code, value]]);

const CELL_PARTS = ["text", "rowSpan", "columnSpan", "alignment", "textStyle", "textHeight", "field", "block"] as const;

function cellTags(cell: Cell, covered: boolean, hasValues: boolean): Tags {
  const { text, alignment, textStyle, textHeight, block, stored = [] } = cell;
  const [old, was] = [formatTags(cell), readCell(stored)];
  if (stored.length && numberTag(old, 173) === Number(covered) && CELL_PARTS.every((part) => cell[part] === was[part]))
    return stored;
  const flagsCode = hasValues ? 91 : 177;
  const flags =
    (numberTag(old, flagsCode) & ~0x31) | (alignment ? 1 : 0) | (textStyle ? 0x10 : 0) | (textHeight ? 0x20 : 0);
  // If the cell shows another block than before, that block is scaled to fit the cell.
  const kept = block === was.block;
  const fitsBlock = kept ? numberTag(old, 174) : Number(block !== undefined);
  const head = tagList([171, block ? BLOCK_CELL : TEXT_CELL], [172, numberTag(old, 172)], [173, Number(covered)]);
  head.push([174, fitsBlock], [175, cell.columnSpan], [176, cell.rowSpan]);
  head.push([flagsCode, flags], [178, numberTag(old, 178)], [145, numberTag(old, 145)], ...given(344, cell.field));
  const placement = kept ? old.filter(([code]) => [144, 179, 331, 300].includes(code)) : tagList([144, 1]);
  if (block) head.push([340, block], ...placement);
  const look = old.filter(([code]) => LOOK_CODES.includes(code));
  const isColor = ([code]: Tag): boolean => code === 63 || code === 64 || code === 283;
  const format = [
    ...given(170, alignment),
    ...look.filter(isColor),
    ...given(7, textStyle),
    ...given(140, textHeight),
    ...look.filter((tag) => !isColor(tag)),
  ];
  if (!hasValues) return [...head, ...(block ? [] : chunked(text, 2, 1)), ...format];
  if (text === was.text && old.length < stored.length)
    return [...head, ...format, ...tagList([92, numberTag(old, 92)]), ...stored.slice(old.length)];
  const value: Tags = text ? [[93, 6], [90, 4], ...chunked(text, 2, 1)] : tagList([93, 7], [90, 0]);
  const shown: Tags = [[94, 0], [300, ""], ...chunked(text, 303, 302)];
  return [...head, ...format, [92, 0], [301, "CELL_VALUE"], ...value, ...shown, [304, "ACVALUE_END"]];
}

function overrideTags({ overrides, hasTitle, hasHeader, margins }: Grid, style: Tags): Tags {
  if (overrides.length && isDeepStrictEqual({ hasTitle, hasHeader, margins }, styleSettings(style, overrides)))
    return overrides;
  const flags = [93, 94, 95, 96].map(
    (code): Tag => [code, numberTag(overrides, code) | (code === 93 ? SETTING_BITS : 0)],
  );
  const settings = tagList(
    [280, Number(!hasTitle)],
    [281, Number(!hasHeader)],
    ...given(70, tagValue(overrides, 70)),
    [40, margins[0]],
    [41, margins[1]],
  );
  return [...flags, ...settings, ...withoutTags(overrides, 93, 94, 95, 96, 280, 281, 70, 40, 41)];
}

/** Tables are often filled one cell at a time, so the groups of unchanged rows are cached. */
const rowTags = new WeakMap<readonly Cell[], Tags>();

/** Encodes a grid as a table's tags, from group 91 on. Since the 2007 format, each cell holds a typed value. */
export function gridTags(grid: Grid, style: Tags, hasValues: boolean): Tags {
  const covered = coveredCells(grid);
  const rows = grid.cells.map((row, r) => {
    const write = () => row.flatMap((cell, c) => cellTags(cell, covered[r]?.[c] !== undefined, hasValues));
    return covered[r] ? write() : entryOf(rowTags, row, write);
  });
  const sizes = [...grid.heights.map((height): Tag => [141, height]), ...grid.widths.map((width): Tag => [142, width])];
  return tagList([91, grid.heights.length], [92, grid.widths.length]).concat(overrideTags(grid, style), sizes, ...rows);
}
