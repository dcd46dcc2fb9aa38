// A table (ACAD_TABLE) as rows, columns and cells, and its groups.

import { entryOf, itemAt } from "../../base/lists.ts";
import { numberTag, subclassTags, type Tag, type Tags, tagList, tagValue, tagValues } from "../../formats/tags.ts";

/** What a cell leaves out comes from the table's style. */
export interface CellFormat {
  /** 1 to 9, as the attachment of an MTEXT. */
  alignment?: number | undefined;
  textStyle?: string | undefined;
  textHeight?: number | undefined;
}

export interface Cell extends CellFormat {
  text: string;
  /** More than 1 in the top left cell of a merged range. */
  rowSpan: number;
  columnSpan: number;
}

export const ROW_TYPES = { data: 1, title: 2, header: 4 } as const;

export interface Grid {
  heights: readonly number[];
  widths: readonly number[];
  cells: readonly (readonly Cell[])[];
  hasTitle: boolean;
  hasHeader: boolean;
  /** Across and down. */
  margins: readonly [number, number];
}

export const EMPTY_CELL: Cell = { text: "", rowSpan: 1, columnSpan: 1 };

export function rowType({ hasTitle, hasHeader }: Grid, row: number): number {
  if (hasTitle && row === 0) return ROW_TYPES.title;
  return hasHeader && row === Number(hasTitle) ? ROW_TYPES.header : ROW_TYPES.data;
}

/** A style lists its formats for data, the title and the header. */
export function styleFormat(style: Tags, type: number): { alignment: number; textStyle: string; textHeight: number } {
  const of = (code: number) => tagValues(style, code)[Math.log2(type)];
  return {
    alignment: Number(of(170) ?? 1),
    textStyle: String(of(7) ?? "Standard"),
    textHeight: Number(of(140) ?? 0.18),
  };
}

export function formatOf(grid: Grid, style: Tags, row: number, column: number): ReturnType<typeof styleFormat> {
  const [cell, inherited] = [itemAt(itemAt(grid.cells, row), column), styleFormat(style, rowType(grid, row))];
  return {
    alignment: cell.alignment ?? inherited.alignment,
    textStyle: cell.textStyle ?? inherited.textStyle,
    textHeight: cell.textHeight ?? inherited.textHeight,
  };
}

export type Place = readonly [row: number, column: number];

/** By row and column, the cells that are merged into another, each with the place of that one. */
export function coveredCells({ cells }: Grid): (Place[] | undefined)[] {
  const covered: Place[][] = [];
  for (let top = 0; top < cells.length; top++) {
    for (let left = 0; left < itemAt(cells, top).length; left++) {
      const { rowSpan, columnSpan } = itemAt(itemAt(cells, top), left);
      for (let i = 1; i < rowSpan * columnSpan; i++) {
        const row = top + Math.floor(i / columnSpan);
        covered[row] ??= [];
        covered[row][left + (i % columnSpan)] = [top, left];
      }
    }
  }
  return covered;
}

/** The cell that shows at a place: itself, unless it is merged into another. */
export const anchorOf = (grid: Grid, row: number, column: number): Place =>
  coveredCells(grid)[row]?.[column] ?? [row, column];

function readCell(tags: Tags): Cell {
  const pieces = (...codes: number[]) => codes.flatMap((code) => tagValues(tags, code)).join("");
  // The value's own groups reuse the codes of the format.
  const valueStart = tags.findIndex(([code]) => code === 301);
  const format = valueStart < 0 ? tags : tags.slice(0, valueStart);
  return {
    text: pieces(303, 302) || pieces(2, 3, 1),
    columnSpan: numberTag(tags, 175, 1),
    rowSpan: numberTag(tags, 176, 1),
    alignment: tagValue(format, 170) as number | undefined,
    textStyle: tagValue(format, 7) as string | undefined,
    textHeight: tagValue(format, 140) as number | undefined,
  };
}

/** What a table takes from its style, unless it has `overrides`. */
export function styleSettings(style: Tags, overrides: Tags = []): Pick<Grid, "hasTitle" | "hasHeader" | "margins"> {
  // A group 280 before the description (3) is the style's version.
  const inherited = style.slice(style.findIndex(([code]) => code === 3));
  const setting = (code: number) => numberTag(overrides, code, numberTag(inherited, code));
  return { hasTitle: !setting(280), hasHeader: !setting(281), margins: [setting(40), setting(41)] };
}

/** Undefined if the cells are not all there, as in a table read from a DWG. Each cell's groups start with 171. */
export function readGrid(table: Tags, style: Tags): Grid | undefined {
  const tags = subclassTags(table, "AcDbTable");
  const starts = tags.flatMap(([code], i) => (code === 171 ? [i] : []));
  const head = tags.slice(
    tags.findIndex(([code]) => code === 93),
    starts[0],
  );
  const [heights, widths] = [tagValues(head, 141), tagValues(head, 142)] as [number[], number[]];
  if (starts.length === 0 || starts.length !== heights.length * widths.length) return undefined;
  const cells = starts.map((start, i) => readCell(tags.slice(start, starts[i + 1])));
  return {
    heights,
    widths,
    cells: heights.map((_, row) => cells.slice(row * widths.length, (row + 1) * widths.length)),
    ...styleSettings(style, head),
  };
}

const CHUNK = /.{1,250}/gsu;
const chunked = (text: string, more: number, last: number): Tag[] =>
  (text.match(CHUNK) ?? [""]).map((piece, i, all) => [i < all.length - 1 ? more : last, piece]);
const given = (code: number, value: Tag[1] | undefined): Tag[] => (value === undefined ? [] : [[code, value]]);

function cellTags(cell: Cell, covered: boolean, hasValues: boolean): Tags {
  const { text, alignment, textStyle, textHeight } = cell;
  const overrides = (alignment ? 1 : 0) | (textStyle ? 0x10 : 0) | (textHeight ? 0x20 : 0);
  const head: Tags = [
    [171, 1],
    [172, 0],
    [173, Number(covered)],
    [174, 0],
    [175, cell.columnSpan],
    [176, cell.rowSpan],
    [hasValues ? 91 : 177, overrides],
    [178, 0],
    [145, 0],
  ];
  const format = [...given(170, alignment), ...given(7, textStyle), ...given(140, textHeight)];
  if (!hasValues) return [...head, ...chunked(text, 2, 1), ...format];
  const value: Tags = text ? [[93, 6], [90, 4], ...chunked(text, 2, 1)] : tagList([93, 7], [90, 0]);
  return [
    ...head,
    ...format,
    [92, 0],
    [301, "CELL_VALUE"],
    ...value,
    [94, 0],
    [300, ""],
    ...chunked(text, 303, 302),
    [304, "ACVALUE_END"],
  ];
}

/** A table is filled cell by cell, so the rows that stay the same keep their groups. */
const rowTags = new WeakMap<readonly Cell[], Tags>();

/** The groups of a table from 90 on. Since the 2007 format, a cell holds a typed value. */
export function gridTags(grid: Grid, hasValues: boolean): Tags {
  const covered = coveredCells(grid);
  const rows = grid.cells.map((row, r) => {
    const write = () => row.flatMap((cell, c) => cellTags(cell, covered[r]?.[c] !== undefined, hasValues));
    return covered[r] ? write() : entryOf(rowTags, row, write);
  });
  const head: Tags = [
    [90, 22],
    [91, grid.heights.length],
    [92, grid.widths.length],
    // The overrides that follow: no title, no header, and both margins.
    [93, 0x1b],
    [94, 0],
    [95, 0],
    [96, 0],
    [280, Number(!grid.hasTitle)],
    [281, Number(!grid.hasHeader)],
    [40, grid.margins[0]],
    [41, grid.margins[1]],
    ...grid.heights.map((height): Tag => [141, height]),
    ...grid.widths.map((width): Tag => [142, width]),
  ];
  return head.concat(...rows);
}

/** Takes `removed` rows away at `index` and adds `added` there, formatted like their neighbour. Merged ranges grow or shrink. */
export function spliceRows(grid: Grid, index: number, removed: number, added: number, height = 0): Grid {
  const pattern = itemAt(grid.cells, Math.min(index, grid.cells.length - 1));
  const fresh = pattern.map((cell) => ({ ...cell, ...EMPTY_CELL }));
  const resized = (cell: Cell, r: number): Cell => {
    const below = r < index ? r + cell.rowSpan - index : 0;
    return below > 0 ? { ...cell, rowSpan: cell.rowSpan + added - Math.min(removed, below) } : cell;
  };
  const cells = grid.cells.map((row, r) => row.map((cell) => resized(cell, r)));
  return {
    ...grid,
    heights: grid.heights.toSpliced(index, removed, ...Array<number>(added).fill(height)),
    cells: cells.toSpliced(index, removed, ...Array<Cell[]>(added).fill(fresh)),
  };
}

export const transposed = (grid: Grid): Grid => ({
  ...grid,
  heights: grid.widths,
  widths: grid.heights,
  cells: grid.widths.map((_, c) =>
    grid.cells.map((row) => ({
      ...itemAt(row, c),
      rowSpan: itemAt(row, c).columnSpan,
      columnSpan: itemAt(row, c).rowSpan,
    })),
  ),
});
