// Models a table entity (ACAD_TABLE) as a grid of rows, columns and cells.

import { itemAt } from "../../base/lists.ts";
import { rowOverride } from "../../formats/row-overrides.ts";
import { type Tags, type TagValue, tagValues } from "../../formats/tags.ts";
import { hasFieldCode } from "../fields/fields.ts";
import { cellName, cellPlace } from "../fields/formula.ts";

/** A table cell's format. Anything left out comes from the table's style. */
export interface CellFormat {
  /** The text's alignment, from 1 to 9, numbered like the attachment point of an MTEXT. */
  alignment?: number | undefined;
  textStyle?: string | undefined;
  textHeight?: number | undefined;
}

export interface Cell extends CellFormat {
  text: string;
  /** How many rows and columns the cell spans. They exceed 1 only in the top left cell of a merged range. */
  rowSpan: number;
  columnSpan: number;
  /** The cell's text with its field codes, if it has any. `field` is the handle of the FIELD that holds them. */
  code?: string | undefined;
  field?: string | undefined;
  /** The handle of the block that the cell shows in place of text. */
  block?: string | undefined;
  /** The cell's own type (title, header or data), if it differs from its row's. A file keeps only the resulting format. */
  rowType?: number | undefined;
  /** The tags that the cell was read from. They preserve what this model lacks, such as fills and borders. */
  stored?: Tags | undefined;
}

export const ROW_TYPES = { data: 1, title: 2, header: 4 } as const;

export interface Grid {
  heights: readonly number[];
  widths: readonly number[];
  cells: readonly (readonly Cell[])[];
  hasTitle: boolean;
  hasHeader: boolean;
  /** The horizontal and the vertical margin of the cells. */
  margins: readonly [number, number];
  /** The table's own overrides of its style, from group 93 on. */
  overrides: Tags;
}

export const EMPTY_CELL: Cell = {
  text: "",
  rowSpan: 1,
  columnSpan: 1,
  code: undefined,
  field: undefined,
  block: undefined,
};

/** Returns a copy of a cell with new text. Text that starts with = is a formula. */
export function withText(cell: Cell, text: string): Cell {
  const code = text.startsWith("=") ? `%<\\AcExpr (${text.slice(1)})>%` : hasFieldCode(text) ? text : undefined;
  return { ...cell, text: code ? cell.text : text.replace(/\r?\n/g, "\\P"), code, block: undefined };
}

export const formulaOf = ({ code = "" }: Cell): string | undefined =>
  /^%<\\AcExpr \((.*?)\)(?: \\f ".*")?>%$/s.exec(code)?.[1];

export function rowType({ hasTitle, hasHeader }: Grid, row: number): number {
  if (hasTitle && row === 0) return ROW_TYPES.title;
  return hasHeader && row === Number(hasTitle) ? ROW_TYPES.header : ROW_TYPES.data;
}

/** Reads a table style's format for one type of row. A style lists them in the order data, title, header. */
export function styleFormat(style: Tags, type: number): { alignment: number; textStyle: string; textHeight: number } {
  const of = (code: number) => tagValues(style, code)[Math.log2(type)];
  return {
    alignment: Number(of(170) ?? 1),
    textStyle: String(of(7) ?? "Standard"),
    textHeight: Number(of(140) ?? 0.18),
  };
}

export function formatOf(grid: Grid, style: Tags, row: number, column: number): ReturnType<typeof styleFormat> {
  const cell = itemAt(itemAt(grid.cells, row), column);
  const inherited = (code: number) => rowSetting(grid, style, rowType(grid, row), code);
  return {
    alignment: cell.alignment ?? Number(inherited(170) ?? 1),
    textStyle: cell.textStyle ?? String(inherited(7) ?? "Standard"),
    textHeight: cell.textHeight ?? Number(inherited(140) ?? 0.18),
  };
}

const OVERRIDE_ORDER: number[] = [ROW_TYPES.title, ROW_TYPES.header, ROW_TYPES.data];

/** Reads a setting for title, header or data rows from the table's overrides, or else its style. `code` is the override's. */
export function rowSetting({ overrides }: Grid, style: Tags, type: number, code: number): TagValue | undefined {
  const own = rowOverride(overrides, code, OVERRIDE_ORDER.indexOf(type));
  if (own !== undefined) return own;
  const value = tagValues(style, code === 64 ? 62 : code)[Math.log2(type)];
  return code === 283 ? Number(!value) : value;
}

export type Axis = "heights" | "widths";
export type Place = readonly [row: number, column: number];

/** Maps each cell that is merged into another, by row and column, to the position of that other cell. */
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

/** Returns the position of the cell shown at a row and column: that cell, or the one that it is merged into. */
export const anchorOf = (grid: Grid, row: number, column: number): Place =>
  coveredCells(grid)[row]?.[column] ?? [row, column];

/** Removes `removed` rows at `index` and inserts `added` rows, formatted like their neighbour. Merged ranges adjust. */
function spliceRows(grid: Grid, index: number, removed: number, added: number, height = 0): Grid {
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

const turned = (cell: Cell): Cell => ({ ...cell, rowSpan: cell.columnSpan, columnSpan: cell.rowSpan });
const transposed = (grid: Grid): Grid => ({
  ...grid,
  heights: grid.widths,
  widths: grid.heights,
  cells: grid.widths.map((_, c) => grid.cells.map((row) => turned(itemAt(row, c)))),
});

/** Adjusts the cell references in formulas after rows or columns are inserted or removed, as a spreadsheet does. */
function withShiftedFormulas(grid: Grid, axis: 0 | 1, index: number, removed: number, added: number): Grid {
  const shifted = (name: string, end: "first" | "last" | "only"): string => {
    const place = cellPlace(name) ?? [0, 0];
    const at = place[axis];
    if (at < index) return name;
    if (at < index + removed && end === "only") return "(0/0)";
    place[axis] = at >= index + removed ? at + added - removed : end === "first" ? index : index - 1;
    return cellName(...place);
  };
  const reference = /(?<![\w.])(\$?[A-Z]+\$?\d+)(?::(\$?[A-Z]+\$?\d+))?(?![\w(])/gi;
  const moved = (cell: Cell): Cell => {
    const formula = formulaOf(cell);
    if (!formula || formula.includes("%<")) return cell;
    const changed = formula.replace(reference, (_, from, to) =>
      to ? `${shifted(from, "first")}:${shifted(to, "last")}` : shifted(from, "only"),
    );
    return { ...cell, code: cell.code?.replace(formula, () => changed) };
  };
  return { ...grid, cells: grid.cells.map((row) => row.map(moved)) };
}

/** Removes `removed` rows or columns at `index`, and inserts `added` new ones of the given size there. */
export function spliceGrid(grid: Grid, axis: Axis, index: number, removed: number, added: number, size = 0): Grid {
  const shifted = withShiftedFormulas(grid, axis === "heights" ? 0 : 1, index, removed, added);
  if (axis === "widths") return transposed(spliceRows(transposed(shifted), index, removed, added, size));
  const keeps = (row: number): boolean => row < index || row >= index + removed;
  const headings = { hasTitle: grid.hasTitle && keeps(0), hasHeader: grid.hasHeader && keeps(Number(grid.hasTitle)) };
  return { ...spliceRows(shifted, index, removed, added, size), ...headings };
}

/** Unmerges every merged range that the given range touches. With `merge`, it then merges the given range. */
export function withMerge(grid: Grid, [top, left]: Place, [bottom, right]: Place, merge: boolean): Grid {
  const spanned = (cell: Cell, r: number, c: number): Cell => {
    if (merge && r === top && c === left) return { ...cell, rowSpan: bottom - top + 1, columnSpan: right - left + 1 };
    const touches = r <= bottom && r + cell.rowSpan > top && c <= right && c + cell.columnSpan > left;
    return touches ? { ...cell, rowSpan: 1, columnSpan: 1 } : cell;
  };
  return { ...grid, cells: grid.cells.map((row, r) => row.map((cell, c) => spanned(cell, r, c))) };
}
