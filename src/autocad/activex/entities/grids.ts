// Implements IAcadTable, the ActiveX interface of a table entity.

import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import {
  type Axis,
  anchorOf,
  type Cell,
  formatOf,
  formulaOf,
  type Grid,
  ROW_TYPES,
  rowType,
  spliceGrid,
  styleFormat,
  withMerge,
  withText,
} from "../../../drawing/grids/grid.ts";
import { edgesOf } from "../../../drawing/grids/picture.ts";
import {
  gridOf,
  redrawTable,
  requireCellCount,
  setGrid,
  setTableStyle,
  tableMatrix,
  tableStyleOf,
} from "../../../drawing/grids/table.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import { pointTag, withTag } from "../../../formats/tags.ts";
import { sum } from "../../../geometry/numeric.ts";
import { dot, subtract } from "../../../geometry/vector.ts";
import { real, type Value } from "../../../lisp/values.ts";
import type { Session } from "../../session.ts";
import { at } from "../com/collection.ts";
import {
  action,
  edit,
  guess,
  invalidInput,
  keyNotFound,
  type Members,
  method,
  property,
  type Reader,
} from "../com/com.ts";
import { boolean, direction, double, integer, output, point, text } from "../com/readers.ts";
import { comBool, doubles } from "../com/variant.ts";
import { type RecordSelf, readProp } from "../record.ts";

/** Tracks the tables whose redrawing is put off while `RegenerateTableSuppressed` is on. */
class SuppressedTables {
  /** For each such table, the grid that its block still shows. */
  private readonly shown = new Map<DrawingRecord, Grid>();
  private readonly drawing: Drawing;

  constructor(session: Session) {
    this.drawing = session.drawing;
    session.onFinish(() => {
      for (const table of this.shown.keys()) this.release(table);
    });
  }

  has(table: DrawingRecord): boolean {
    return this.shown.has(table);
  }

  hold(table: DrawingRecord): void {
    if (!this.has(table)) this.shown.set(table, gridOf(this.drawing, table));
  }

  catchUp(table: DrawingRecord): void {
    const { drawing } = this;
    if (!this.has(table) || drawing.record(table.handle) !== table) return;
    const [shown, grid] = [this.shown.get(table), gridOf(drawing, table)];
    if (shown !== grid) redrawTable(drawing, table, shown);
    this.shown.set(table, grid);
  }

  release(table: DrawingRecord): void {
    this.catchUp(table);
    this.shown.delete(table);
  }
}

const read = ({ drawing, record }: RecordSelf): Grid => gridOf(drawing, record);
const styleOf = ({ drawing, record }: RecordSelf) => tableStyleOf(drawing, record);

function change(self: RecordSelf, work: (grid: Grid) => Partial<Grid>): void {
  const { drawing, record, session } = self;
  const grid = read(self);
  setGrid(drawing, record, { ...grid, ...work(grid) });
  if (!session.state(SuppressedTables).has(record)) redrawTable(drawing, record, grid);
}

const cellAt = (self: RecordSelf, row: number, column: number): Cell => at(at(read(self).cells, row), column);

function changeCell(self: RecordSelf, row: number, column: number, changed: Partial<Cell>): void {
  const cell = { ...cellAt(self, row, column), ...changed };
  change(self, ({ cells }) => ({ cells: cells.with(row, at(cells, row).with(column, cell)) }));
}

const setText = (self: RecordSelf, row: number, column: number, content: string): void =>
  changeCell(self, row, column, withText(cellAt(self, row, column), content));

export const size: Reader<number> = (value, call) => {
  const given = double(value, call);
  if (given <= 0) throw invalidInput(messages().activex.size);
  return given;
};

export const alignment: Reader<number> = (value, call) => {
  const given = integer(value, call);
  if (given < 1 || given > 9) throw invalidInput(messages().activex.alignmentConstant);
  return given;
};

export const textStyle: Reader<string> = (value, call) => {
  const style = call.session.drawing.tableEntry("STYLE", text(value, call));
  if (!style) throw keyNotFound(messages().activex.noTextStyle(text(value, call)));
  return style.name;
};

/** Defines a table format's methods: `Get<name>` and `Set<name>` for a row type, and `GetCell<name>` and so on for a cell. */
function formatMembers<Type>(
  name: string,
  key: keyof ReturnType<typeof formatOf>,
  reader: Reader<Type>,
  toLisp: (value: never) => Value,
): Members<RecordSelf> {
  return {
    [`Get${name}`]: method([integer], (self: RecordSelf, type) => {
      if (!Object.values<number>(ROW_TYPES).includes(type)) throw invalidInput(messages().activex.rowConstant);
      const grid = read(self);
      const row = grid.heights.findIndex((_, r) => rowType(grid, r) === type);
      return toLisp((row < 0 ? styleFormat(styleOf(self), type) : formatOf(grid, styleOf(self), row, 0))[key] as never);
    }),
    [`Set${name}`]: edit([integer, reader], (self: RecordSelf, types, value) =>
      change(self, (grid) => ({
        cells: grid.cells.map((row, r) =>
          rowType(grid, r) & types ? row.map((cell) => ({ ...cell, [key]: value })) : row,
        ),
      })),
    ),
    [`GetCell${name}`]: method([integer, integer], (self: RecordSelf, row, column) => {
      cellAt(self, row, column);
      return toLisp(formatOf(read(self), styleOf(self), row, column)[key] as never);
    }),
    [`SetCell${name}`]: edit([integer, integer, reader], (self: RecordSelf, row, column, value) =>
      changeCell(self, row, column, { [key]: value }),
    ),
  };
}

function splice(self: RecordSelf, axis: Axis, index: number, removed: number, added: number, extent = 0): void {
  change(self, (grid) => {
    const count = grid[axis].length;
    if (index < 0 || removed < 0 || added < 0 || index + removed > count)
      throw invalidInput(messages().activex.tableHas(count));
    requireCellCount(count - removed + added, grid[axis === "heights" ? "widths" : "heights"].length);
    return spliceGrid(grid, axis, index, removed, added, extent);
  });
}

/** Defines a table's members for either its rows or its columns. */
function axisMembers(name: "Row" | "Column", measure: "Height" | "Width"): Members<RecordSelf> {
  const axis = name === "Row" ? "heights" : "widths";
  const sizes = (self: RecordSelf) => {
    if (axis === "heights") guess(self, messages().activex.rowGrowth);
    return read(self)[axis];
  };
  const resize = (self: RecordSelf, sized: (old: number, index: number) => number) =>
    change(self, (grid) => ({ [axis]: grid[axis].map(sized) }));
  return {
    [`${name}s`]: property(
      integer,
      (self: RecordSelf) => read(self)[axis].length,
      (self, count) => {
        const old = read(self)[axis];
        if (count < old.length) splice(self, axis, count, old.length - count, 0);
        else splice(self, axis, old.length, 0, count - old.length, old.at(-1));
      },
    ),
    [measure]: property(
      size,
      (self: RecordSelf) => real(sum(sizes(self))),
      (self, total) => {
        const factor = total / sum(sizes(self));
        resize(self, (old) => old * factor);
      },
    ),
    [`${name}${measure}`]: { put: action([size], (self: RecordSelf, all) => resize(self, () => all), { edits: true }) },
    [`Get${name}${measure}`]: method([integer], (self: RecordSelf, index) => real(at(sizes(self), index))),
    [`Set${name}${measure}`]: edit([integer, size], (self: RecordSelf, index, value) => {
      at(read(self)[axis], index);
      resize(self, (old, i) => (i === index ? value : old));
    }),
    [`Insert${name}s`]: edit([integer, size, integer], (self: RecordSelf, index, extent, count) =>
      splice(self, axis, index, 0, count, extent),
    ),
    [`Delete${name}s`]: edit([integer, integer], (self: RecordSelf, index, count) =>
      splice(self, axis, index, count, 0),
    ),
  };
}

/** Defines the method that merges a range of cells, or with `merge` false, the one that unmerges it. */
const merging = (merge: boolean) =>
  edit([integer, integer, integer, integer], (self: RecordSelf, top, bottom, left, right) => {
    cellAt(self, top, left);
    cellAt(self, bottom, right);
    if (bottom < top || right < left) throw invalidInput(messages().activex.cellRange);
    change(self, (grid) => withMerge(grid, [top, left], [bottom, right], merge));
  });

const margin = (side: 0 | 1) =>
  property(
    double,
    (self: RecordSelf) => real(read(self).margins[side]),
    (self, value) => {
      if (value < 0) throw invalidInput(messages().activex.margin);
      change(self, ({ margins }) => ({ margins: margins.with(side, value) as [number, number] }));
    },
  );

const suppression = (heading: "hasTitle" | "hasHeader") =>
  property(
    boolean,
    (self: RecordSelf) => comBool(!read(self)[heading]),
    (self, suppressed) => {
      if (read(self)[heading] !== suppressed) return;
      guess(self, messages().activex.rowSuppression);
      change(self, () => ({ [heading]: !suppressed }));
    },
  );

/** Reads the index of one of a cell's contents. Only 0 is supported, since our cells have a single content. */
const firstContent: Reader<void> = (value, call) => {
  if (integer(value, call) !== 0) throw new Unsupported(messages().activex.cellContents);
};

const CELL_STYLES: Readonly<Record<string, number>> = {
  _TITLE: ROW_TYPES.title,
  _HEADER: ROW_TYPES.header,
  _DATA: ROW_TYPES.data,
};

const blockMembers = (suffix: string): Members<RecordSelf> => ({
  [`GetBlockTableRecordId${suffix}`]: method([integer, integer], (self: RecordSelf, row, column) =>
    Number.parseInt(cellAt(self, row, column).block ?? "0", 16),
  ),
  [`SetBlockTableRecordId${suffix}`]: edit([integer, integer, double, boolean], (self: RecordSelf, row, column, id) => {
    cellAt(self, row, column);
    setProps(self.drawing, self.record, {
      [`cellBlock.${row}.${column}`]: self.drawing.record(id.toString(16))?.name || String(id),
    });
  }),
});

export const gridMembers = (): Members<RecordSelf> => ({
  ...axisMembers("Row", "Height"),
  ...axisMembers("Column", "Width"),
  ...formatMembers("TextHeight", "textHeight", size, real),
  ...formatMembers("TextStyle", "textStyle", textStyle, String),
  ...formatMembers("Alignment", "alignment", alignment, Number),
  GetText: method([integer, integer], (self, row, column) => cellAt(self, row, column).text),
  SetText: edit([integer, integer, text], setText),
  GetTextString: method([integer, integer, firstContent], (self, row, column) => cellAt(self, row, column).text),
  SetTextString: edit([integer, integer, firstContent, text], (self, row, column, _, content) =>
    setText(self, row, column, content),
  ),
  DeleteCellContent: edit([integer, integer], (self, row, column) => setText(self, row, column, "")),
  IsEmpty: method([integer, integer], (self, row, column) => {
    const cell = cellAt(self, row, column);
    return comBool(!(cell.text || cell.code || cell.block));
  }),
  GetFormula: method(
    [integer, integer, integer],
    (self, row, column) => formulaOf(cellAt(self, row, column))?.replace(/^/, "=") ?? "",
  ),
  SetFormula: edit([integer, integer, integer, text], (self, row, column, _, formula) =>
    setText(self, row, column, formula.replace(/^=?/, "=")),
  ),
  GetCellType: method([integer, integer], (self, row, column) => (cellAt(self, row, column).block ? 2 : 1)),
  SetCellType: edit([integer, integer, integer], (self, row, column, type) => {
    // Making it a block cell only clears the text. The block appears when the code sets the cell's block record.
    if (at([1, 2], type - 1) === 2 || cellAt(self, row, column).block) setText(self, row, column, "");
  }),
  ...blockMembers(""),
  ...blockMembers("32"),
  GetCellStyle: method([integer, integer], (self, row, column) => {
    const type = cellAt(self, row, Math.max(column, 0)).rowType ?? (column < 0 ? rowType(read(self), row) : 0);
    return Object.keys(CELL_STYLES).find((name) => CELL_STYLES[name] === type) ?? "";
  }),
  SetCellStyle: edit([integer, integer, text], (self, row, column, name) => {
    const type = CELL_STYLES[name.toUpperCase().replace(/^_?/, "_")];
    if (!type) throw new Unsupported(messages().activex.ownCellStyle);
    cellAt(self, Math.max(row, 0), Math.max(column, 0));
    const styled = (cell: Cell, r: number, c: number): Cell =>
      (row < 0 || r === row) && (column < 0 || c === column)
        ? { ...cell, ...styleFormat(styleOf(self), type), rowType: type }
        : cell;
    change(self, ({ cells }) => ({ cells: cells.map((line, r) => line.map((cell, c) => styled(cell, r, c))) }));
  }),
  GetRowType: method([integer], (self, row) => cellAt(self, row, 0).rowType ?? rowType(read(self), row)),
  MergeCells: merging(true),
  UnmergeCells: merging(false),
  IsMergedCell: method([integer, integer, output, output, output, output], (self, row, column, ...set) => {
    cellAt(self, row, column);
    const [top, left] = anchorOf(read(self), row, column);
    const { rowSpan, columnSpan } = cellAt(self, top, left);
    for (const [i, value] of [top, top + rowSpan - 1, left, left + columnSpan - 1].entries()) set[i]?.(value);
    return comBool(rowSpan * columnSpan > 1);
  }),
  HitTest: method([point, point, output, output], (self, target, _, setRow, setColumn) => {
    const [grid, { origin, x, y }] = [read(self), tableMatrix(self.record.tags)];
    const within = (sizes: readonly number[], reach: number) => edgesOf(sizes).findLastIndex((edge) => edge <= reach);
    const reach = subtract(target, origin);
    const [row, column] = [within(grid.heights, -dot(reach, y)), within(grid.widths, dot(reach, x))];
    const hit = grid.cells[row]?.[column] && anchorOf(grid, row, column);
    setRow(hit?.[0] ?? -1);
    setColumn(hit?.[1] ?? -1);
    return comBool(hit !== undefined);
  }),
  HorzCellMargin: margin(0),
  VertCellMargin: margin(1),
  TitleSuppressed: suppression("hasTitle"),
  HeaderSuppressed: suppression("hasHeader"),
  InsertionPoint: property(
    point,
    ({ record }) => doubles(pointTag(record.tags, 10)),
    ({ drawing, record }, position) => drawing.update(record, withTag(record.tags, 10, position)),
  ),
  Direction: property(
    direction,
    ({ record }) => doubles(pointTag(record.tags, 11)),
    ({ drawing, record }, along) => drawing.update(record, withTag(record.tags, 11, along)),
  ),
  StyleName: property(
    text,
    (self) => readProp<string | null>(self, "style") ?? "",
    (self, name) => setTableStyle(self.drawing, self.record, name),
  ),
  RegenerateTableSuppressed: property(
    boolean,
    ({ session, record }) => comBool(session.state(SuppressedTables).has(record)),
    ({ session, record }, suppressed) => session.state(SuppressedTables)[suppressed ? "hold" : "release"](record),
  ),
  GenerateLayout: method([], ({ session, record }) => session.state(SuppressedTables).catchUp(record)),
  RecomputeTableBlock: method([boolean], ({ session, record }) => session.state(SuppressedTables).catchUp(record)),
});
