// The props of a table entity. Rows and columns count from 0.

import { itemAt, lastOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { plainText } from "../../text/plain.ts";
import { type Drawing, isSpace } from "../drawing.ts";
import { ATTACHMENTS } from "../objects/entities/mtext.ts";
import { InvalidData } from "../objects/errors.ts";
import { choiceNumber, derived, type Extras, indirect } from "../objects/props.ts";
import type { Prop, PropValue, Subject, ValueType } from "../objects/types.ts";
import { coerce } from "../objects/values.ts";
import type { DrawingRecord } from "../records/record.ts";
import {
  type Axis,
  anchorOf,
  type Cell,
  coveredCells,
  formulaOf,
  type Grid,
  type Place,
  spliceGrid,
  withMerge,
  withText,
} from "./grid.ts";
import { changeTable, knownGrid, requireCellCount } from "./table.ts";

function gridProp<Value>(
  type: ValueType,
  get: (grid: Grid, drawing: Drawing) => PropValue,
  change: (grid: Grid, value: Value, drawing: Drawing) => Grid,
  extras?: Extras,
): Prop {
  const read = ({ drawing, tags }: Subject): PropValue => {
    const grid = knownGrid(drawing, { tags });
    return grid ? get(grid, drawing) : null;
  };
  const write = (drawing: Drawing, table: DrawingRecord, value: Value): void =>
    changeTable(drawing, table, (grid) => change(grid, value, drawing));
  return indirect<Value>(type, read, write, extras);
}

const outside = (grid: Grid, given: string): InvalidData =>
  new InvalidData(...messages().drawing.noCell(given, grid.heights.length, grid.widths.length));

function placeIn(grid: Grid, key: string): Place {
  const [row = -1, column = -1] = /^\d+[.,]\d+$/.test(key) ? key.split(/[.,]/).map(Number) : [];
  if (!grid.cells[row]?.[column]) throw outside(grid, key);
  return [row, column];
}

/** Makes a prop that maps "ROW.COLUMN" to one value of each cell that has it. */
function cellMap(
  get: (cell: Cell, drawing: Drawing) => string | number | undefined,
  change: (cell: Cell, value: string, drawing: Drawing) => Cell,
  extras?: Extras,
): Prop {
  const read = (grid: Grid, drawing: Drawing): PropValue => {
    const entries = grid.cells.flatMap((row, r) => row.map((cell, c) => [`${r}.${c}`, get(cell, drawing)] as const));
    const given = entries.filter(([, value]) => value !== undefined);
    return given.length ? (Object.fromEntries(given) as PropValue) : null;
  };
  const write = (grid: Grid, values: Record<string, string>, drawing: Drawing): Grid => {
    const cells = [...grid.cells];
    for (const [key, value] of Object.entries(values)) {
      const [row, column] = placeIn(grid, key);
      const anchor = anchorOf(grid, row, column);
      if (String(anchor) !== String([row, column]))
        throw new InvalidData(...messages().drawing.mergedCell(key, anchor.join(".")));
      cells[row] = itemAt(cells, row).with(column, change(itemAt(itemAt(cells, row), column), value, drawing));
    }
    return { ...grid, cells };
  };
  return gridProp("map", read, write, extras);
}

function spliced(grid: Grid, axis: Axis, index: number, removed: number, added: number): Grid {
  const sizes = grid[axis];
  if (index < 0 || index + removed > sizes.length) throw outside(grid, String(index));
  requireCellCount(sizes.length - removed + added, grid[axis === "heights" ? "widths" : "heights"].length);
  return spliceGrid(grid, axis, index, removed, added, sizes[index] ?? lastOf(sizes));
}

function resized(grid: Grid, axis: Axis, count: number): Grid {
  const { length } = grid[axis];
  if (count > length) return spliced(grid, axis, length, 0, count - length);
  const kept = Math.max(0, count);
  return count === length ? grid : spliced(grid, axis, kept, length - kept, 0);
}

function sizesProp(axis: Axis, extras: Extras): Prop {
  const change = (grid: Grid, sizes: number[]): Grid => {
    if (sizes.some((size) => size <= 0) || ![1, grid[axis].length].includes(sizes.length))
      throw new InvalidData(...messages().drawing.cellSizes(grid[axis].length));
    return { ...grid, [axis]: grid[axis].map((_, i) => sizes[i] ?? sizes[0]) };
  };
  return gridProp("numbers", (grid) => grid[axis], change, {
    kind: "size",
    help: "one for all, or one for each",
    ...extras,
  });
}

function countProp(axis: Axis): Prop {
  const change = (grid: Grid, count: number): Grid => resized(grid, axis, count);
  return gridProp("integer", (grid) => grid[axis].length, change, { movesTexts: true });
}

function splicing(axis: Axis, removed: number, added: number, help: string): Prop {
  const change = (grid: Grid, index: number): Grid => spliced(grid, axis, index, removed, added);
  return gridProp("integer", () => null, change, { help, movesTexts: true });
}

function merging(merge: boolean): Prop {
  const change = (grid: Grid, range: string): Grid => {
    const [top, left] = placeIn(grid, range.replace(/:.*/, ""));
    const [bottom, right] = placeIn(grid, range.replace(/.*:/, ""));
    const first: Place = [Math.min(top, bottom), Math.min(left, right)];
    return withMerge(grid, first, [Math.max(top, bottom), Math.max(left, right)], merge);
  };
  return gridProp("string", () => null, change, { help: "a range, such as 1.0:1.2" });
}

function withRows(given: Grid, rows: string[][]): Grid {
  const sized = resized(resized(given, "heights", rows.length), "widths", Math.max(...rows.map((row) => row.length)));
  // A merged range is split if new text is given for one of the cells that it covers.
  const hidden = coveredCells(sized).flatMap(
    (row, r) => row?.filter((_, c) => rows[r]?.[c] && rows[r][c] !== plainText(sized.cells[r]?.[c]?.text ?? "")) ?? [],
  );
  const grid = hidden.reduce((all, anchor) => withMerge(all, anchor, anchor, false), sized);
  const written = (cell: Cell, text = ""): Cell => (text === plainText(cell.text) ? cell : withText(cell, text));
  return { ...grid, cells: grid.cells.map((row, r) => row.map((cell, c) => written(cell, rows[r]?.[c]))) };
}

function withBlock(cell: Cell, name: string, drawing: Drawing): Cell {
  const block = drawing.block(name);
  if (name && (!block || isSpace(block))) throw new InvalidData(...messages().drawing.noEntry("BLOCK_RECORD", name));
  return { ...withText(cell, ""), block: block?.handle };
}

const ALIGNMENT = { type: "choice", choices: Object.fromEntries(ATTACHMENTS.map((name, i) => [i + 1, name])) } as const;

function positive(name: string, given: string): number {
  const value = Number(coerce(name, { type: "number" }, given));
  if (value <= 0)
    throw new InvalidData(...messages().drawing.mustBe(name, messages().drawing.expected.positive, given));
  return value;
}

export const GRID_PROPS = {
  rows: countProp("heights"),
  columns: countProp("widths"),
  insertRow: splicing("heights", 0, 1, "before this row"),
  deleteRow: splicing("heights", 1, 0, "this row"),
  insertColumn: splicing("widths", 0, 1, "before this column"),
  deleteColumn: splicing("widths", 1, 0, "this column"),
  columnWidths: sizesProp("widths", { aliases: ["columnWidth"] }),
  unmerge: merging(false),
  cells: gridProp("rows", ({ cells }) => cells.map((row) => row.map(({ text }) => plainText(text))), withRows, {
    kind: "text",
  }),
  cell: cellMap(({ text }) => text, withText, {
    kind: "text",
    quiet: true,
    help: "cell.ROW.COLUMN=text, or a formula such as =Sum(B2:B9)",
  }),
  formulas: cellMap(formulaOf, (cell, formula) => withText(cell, formula.replace(/^=?/, "=")), {
    aliases: ["formula"],
  }),
  cellBlocks: cellMap(({ block = "0" }, drawing) => drawing.record(block)?.name, withBlock, {
    aliases: ["cellBlock"],
    help: "cellBlock.ROW.COLUMN=name",
  }),
  cellHeight: cellMap(
    ({ textHeight }) => textHeight,
    (cell, height) => ({ ...cell, textHeight: positive("cellHeight", height) }),
    { quiet: true },
  ),
  cellAlignment: cellMap(
    ({ alignment = 0 }) => ALIGNMENT.choices[alignment],
    (cell, name) => ({
      ...cell,
      alignment: choiceNumber(ALIGNMENT.choices, String(coerce("cellAlignment", ALIGNMENT, name))),
    }),
    { quiet: true },
  ),
  merge: merging(true),
  merged: derived("names", ({ drawing, tags }) => {
    const range = ({ rowSpan, columnSpan }: Cell, r: number, c: number) =>
      rowSpan * columnSpan > 1 ? `${r}.${c}:${r + rowSpan - 1}.${c + columnSpan - 1}` : [];
    return knownGrid(drawing, { tags })?.cells.flatMap((row, r) => row.flatMap((cell, c) => range(cell, r, c))) ?? null;
  }),
  rowHeights: sizesProp("heights", { aliases: ["rowHeight"] }),
};
