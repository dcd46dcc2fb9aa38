// Creates and edits tables. A table is drawn from an anonymous block, which is kept in step with its cells.
import { CadproofError, Unsupported } from "../../base/errors.ts";
import { itemAt } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { pointTag, stringTag, type Tags, tagIndex, withTag, xdataTags } from "../../formats/tags.ts";
import { type Matrix, multiply, rotation, translation } from "../../geometry/matrix.ts";
import { sum } from "../../geometry/numeric.ts";
import { angleOf, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import type { Extents } from "../../text/glyph.ts";
import { plainText } from "../../text/plain.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { type FieldScope, numberIn } from "../fields/evaluate.ts";
import {
  addField,
  type FieldReport,
  fieldCode,
  fieldsWithin,
  refreshField,
  storedText,
  storedTexts,
} from "../fields/fields.ts";
import { NO_VALUE } from "../fields/format.ts";
import type { CellReader } from "../fields/formula.ts";
import { setProps } from "../objects/access.ts";
import { can, isText, placeText } from "../objects/capabilities.ts";
import { currentAppearance } from "../objects/curve-records.ts";
import { withoutStoredPicture } from "../objects/dependants.ts";
import { extentsOf } from "../shapes/shape.ts";
import { mtextContent } from "../shapes/text-placement.ts";
import { annotationStyle } from "../structure/annotation-styles.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../structure/blocks.ts";
import { type Cell, EMPTY_CELL, formatOf, formulaOf, type Grid, type Place } from "./grid.ts";
import { gridTags, readGrid, styleSettings } from "./groups.ts";
import { TablePainter, textTags } from "./picture.ts";
import { updateKeptCells } from "./round-trip.ts";

const MAX_TABLE_CELLS = 100_000;
const [FIRST_WITH_TABLES, FIRST_WITH_VALUES] = ["AC1018", "AC1021"];

export const tableStyleOf = (drawing: Drawing, { tags }: { readonly tags: Tags }): Tags =>
  drawing.record(stringTag(tags, 342, "0"))?.tags ?? [];

/** Returns the matrix from a table's own coordinates, with the origin at its top left corner, to those of its space. */
export const tableMatrix = (tags: Tags): Matrix =>
  multiply(translation(pointTag(tags, 10)), rotation(angleOf(pointTag(tags, 11, X_AXIS))));

const grids = new WeakMap<Tags, Grid>();

/** Reads a table's grid. Returns undefined if some cells are missing. */
export function knownGrid(drawing: Drawing, { tags }: { readonly tags: Tags }): Grid | undefined {
  const known = grids.get(tags);
  if (known) return known;
  const grid = readGrid(tags, tableStyleOf(drawing, { tags }));
  for (const cell of grid?.cells.flat() ?? []) {
    const field = drawing.record(cell.field ?? "0");
    if (field) Object.assign(cell, { code: fieldCode(drawing, field), text: cell.text || storedText(drawing, field) });
  }
  if (grid) grids.set(tags, grid);
  return grid;
}

export function gridOf(drawing: Drawing, table: DrawingRecord): Grid {
  const grid = knownGrid(drawing, table);
  if (!grid) throw new Unsupported(messages().drawing.readingCells);
  return grid;
}

export function requireCellCount(rows: number, columns: number): void {
  if (rows < 1 || columns < 1) throw new CadproofError("bad-value", ...messages().drawing.emptyTable);
  if (rows * columns > MAX_TABLE_CELLS)
    throw new CadproofError("limit", ...messages().drawing.tooManyCells(MAX_TABLE_CELLS));
}

/** Makes rows tall enough to hold their text. Only rows that differ from `former` are measured. */
function fitted(drawing: Drawing, grid: Grid, style: Tags, former?: Grid): Grid {
  const sameFrame = former?.widths === grid.widths && former.margins === grid.margins;
  const heights = grid.heights.map((height, r) => {
    if (sameFrame && former.cells[r] === grid.cells[r] && former.heights[r] === height) return height;
    const needs = itemAt(grid.cells, r).map(({ text, rowSpan }, c) => {
      // An unchanged cell keeps the height that a CAD program gave it, since we may lack its fonts.
      const before = former?.cells[r]?.[c];
      const hasSameSize = former?.widths[c] === grid.widths[c] && former?.heights[r] === height;
      if (before?.stored && before === grid.cells[r]?.[c] && hasSameSize) return height;
      const { textHeight } = formatOf(grid, style, r, c);
      const tags = textTags(grid, style, r, c);
      const [, bottom, , top] =
        text && rowSpan === 1 ? placeText(drawing, { type: "MTEXT", tags }).layout.extents : [0, 0, 0, 0];
      // The height is counted in whole lines, so that it does not depend on which letters the text has.
      const extraLines = Math.max(0, Math.round((top - bottom - textHeight) / ((5 / 3) * textHeight)));
      return ((4 + 5 * extraLines) / 3) * textHeight + 2 * grid.margins[1];
    });
    return needs.reduce((most, need) => Math.max(most, need), height);
  });
  return { ...grid, heights };
}

/** Lists the cells whose content differs between two grids. Returns undefined if anything else differs too. */
function changedCells(former: Grid, grid: Grid): Place[] | undefined {
  const frame = ({ heights, widths, margins, hasTitle, hasHeader }: Grid): string =>
    String([heights, ";", widths, margins, hasTitle, hasHeader]);
  const format = (cell?: Cell): string =>
    String([cell?.rowSpan, cell?.columnSpan, cell?.alignment, cell?.textStyle, cell?.textHeight]);
  if (frame(former) !== frame(grid)) return undefined;
  const places: Place[] = [];
  for (const [r, row] of grid.cells.entries()) {
    for (const [c, cell] of row === former.cells[r] ? [] : row.entries()) {
      const old = former.cells[r]?.[c];
      if (format(old) !== format(cell)) return undefined;
      if (old?.text !== cell.text || old.block !== cell.block || old.code !== cell.code) places.push([r, c]);
    }
  }
  return places;
}

/** Redraws a table's block. If the old grid `shown` differs only in cell contents, only those are redrawn. */
export function redrawTable(drawing: Drawing, table: DrawingRecord, shown?: Grid): void {
  const [grid, block] = [gridOf(drawing, table), drawing.block(table.name) ?? addTableBlock(drawing)];
  if (block.name !== table.name) drawing.update(table, withTableBlock(table.tags, block));
  const painter = new TablePainter(drawing, grid, tableStyleOf(drawing, table));
  const changed = shown && changedCells(shown, grid);
  const entities = drawing.entities(block);
  const isWithin = ([left, bottom, right, top]: Extents, [x, y]: Vec3): boolean =>
    x > left && x < right && y > bottom && y < top;
  for (const place of changed ?? []) {
    const [box, content] = [painter.box(place), painter.content(place)];
    const [old, ...others] = entities.filter((entity) => isText(entity) && isWithin(box, pointTag(entity.tags, 10)));
    const before = shown?.cells[place[0]]?.[place[1]];
    if (before?.block || others.length || Boolean(old) !== Boolean(before?.text))
      return void redrawTable(drawing, table);
    if (old && content?.type === old.type) setProps(drawing, old, { text: mtextContent(content.tags) });
    else {
      if (old) drawing.remove(old);
      if (content) drawing.add(content.type, content.tags, block);
    }
  }
  if (changed) return;
  for (const entity of entities) drawing.remove(entity);
  for (const { type, tags } of painter.parts()) drawing.add(type, tags, block);
}

export const addTableBlock = (drawing: Drawing): DrawingRecord =>
  addBlock(drawing, anonymousBlockName(drawing, "*T"), { flags: BLOCK_FLAGS.anonymous });

export const withTableBlock = (tags: Tags, block: DrawingRecord): Tags =>
  withTag(withTag(tags, 2, block.name), 343, block.handle);

/** A function that evaluates one field of a cell. */
type Refresh = (scope: FieldScope, field: DrawingRecord) => unknown;

/** Gives each cell with field codes its FIELD and its value. A formula is evaluated after the cells that it reads. */
function withFields(drawing: Drawing, table: DrawingRecord, grid: Grid, former: Grid, refresh?: Refresh): Grid {
  const fieldsOf = ({ cells }: Grid): Cell[] =>
    cells.flatMap((row) => (row.some(({ code, field }) => code || field) ? row : []));
  if (!fieldsOf(grid).length && !fieldsOf(former).length) return grid;
  const settled = new Map<string, Cell>();
  const settle = (r: number, c: number, cell: Cell): Cell => {
    const known = settled.get(`${r} ${c}`);
    if (known || !cell.code) return known ?? (cell.field ? { ...cell, field: undefined } : cell);
    settled.set(`${r} ${c}`, { ...cell, text: NO_VALUE });
    const old = drawing.record(cell.field ?? "0");
    const field =
      old && fieldCode(drawing, old) === cell.code
        ? old
        : addField(drawing, table, cell.code, storedTexts(drawing, old));
    const read: CellReader = (row, column) => {
      const other = grid.cells[row]?.[column];
      const { text = "" } = other ? settle(row, column, other) : {};
      return text === NO_VALUE ? Number.NaN : numberIn(plainText(text));
    };
    const [scope, report] = [{ drawing, holder: table, cell: read }, { evaluated: 0, unsupported: [] } as FieldReport];
    if (refresh) refresh(scope, field);
    else if (field !== old || formulaOf(cell)) refreshField(scope, field, report);
    if (field !== old && formulaOf(cell) && report.unsupported.length)
      throw new Unsupported(messages().drawing.formula(formulaOf(cell) ?? ""));
    const text = storedText(drawing, field);
    const result = text === cell.text && field === old ? cell : { ...cell, text, field: field.handle };
    settled.set(`${r} ${c}`, result);
    return result;
  };
  const cells = grid.cells.map((row, r) =>
    row.some(({ code, field }) => code || field) ? row.map((cell, c) => settle(r, c, cell)) : row,
  );
  const used = new Set(cells.flat().map(({ field }) => field));
  for (const { field: handle = "0" } of fieldsOf(former)) {
    const field = used.has(handle) ? undefined : drawing.record(handle);
    for (const unused of field ? fieldsWithin(drawing, field) : []) drawing.remove(unused);
  }
  return { ...grid, cells };
}

/** Stores a grid in a table's tags. Call `redrawTable` afterwards. */
export function setGrid(drawing: Drawing, table: DrawingRecord, given: Grid, refresh?: Refresh): void {
  const former = gridOf(drawing, table);
  const evaluated = withFields(drawing, table, given, former, refresh);
  const grid = fitted(drawing, evaluated, tableStyleOf(drawing, table), former);
  const changed = changedCells(former, grid);
  if (changed?.length === 0 && grid.cells.every((row, r) => row.every((cell, c) => cell === former.cells[r]?.[c])))
    return;
  if (table.openedTags && isBroken(drawing, table, former)) throw new Unsupported(messages().drawing.brokenTable);
  updateKeptCells(drawing, table, former, grid, changed);
  store(drawing, table, grid);
}

/** Whether a long table is shown broken into several parts side by side. Its own tags do not record that. */
function isBroken(drawing: Drawing, table: DrawingRecord, { widths }: Grid): boolean {
  const block = drawing.block(table.name);
  const lines =
    block && table.tags === table.openedTags ? drawing.entities(block).filter((entity) => can(entity, "curve")) : [];
  const { min, max } = extentsOf(drawing, lines);
  return max[0] - min[0] > 1.5 * sum(widths);
}

export function changeTable(
  drawing: Drawing,
  table: DrawingRecord,
  change: (grid: Grid) => Grid,
  refresh?: Refresh,
): void {
  const former = gridOf(drawing, table);
  setGrid(drawing, table, change(former), refresh);
  redrawTable(drawing, table, former);
}

function store(drawing: Drawing, table: DrawingRecord, grid: Grid): void {
  const tags = withoutStoredPicture(table.tags);
  const start = tagIndex(tags, 90) + 1;
  const groups = gridTags(grid, tableStyleOf(drawing, table), drawing.version >= FIRST_WITH_VALUES);
  drawing.update(table, tags.slice(0, start).concat(groups, xdataTags(tags)));
  grids.set(table.tags, grid);
}

export interface TableSpec {
  /** The table's top left corner, in WCS. */
  position: Vec3;
  rows: number;
  columns: number;
  rowHeight: number;
  columnWidth: number;
  /** The table style. It defaults to the current one. */
  style?: DrawingRecord;
}

/** Adds an empty table with a title across the top, a header row, and rows of data. */
export function addTable(drawing: Drawing, spec: TableSpec, space?: DrawingRecord): DrawingRecord {
  const { position, rows, columns, rowHeight, columnWidth } = spec;
  if (drawing.version < FIRST_WITH_TABLES) throw new Unsupported(messages().drawing.oldTable);
  requireCellCount(rows, columns);
  if (rowHeight <= 0 || columnWidth <= 0) throw new CadproofError("bad-value", ...messages().drawing.cellSize);
  const [style, block] = [spec.style ?? annotationStyle(drawing, "TABLESTYLE"), addTableBlock(drawing)];
  const tags: Tags = [
    ...currentAppearance(drawing),
    [100, "AcDbBlockReference"],
    [2, block.name],
    [10, position],
    [100, "AcDbTable"],
    [342, style.handle],
    [343, block.handle],
    [11, X_AXIS],
    [90, 22],
  ];
  const table = drawing.add("ACAD_TABLE", tags, space);
  const settings = styleSettings(style.tags);
  const cell = (r: number, c: number): Cell =>
    settings.hasTitle && r + c === 0 ? { ...EMPTY_CELL, columnSpan: columns } : EMPTY_CELL;
  const [heights, widths] = [Array<number>(rows).fill(rowHeight), Array<number>(columns).fill(columnWidth)];
  const cells = heights.map((_, r) => widths.map((_, c) => cell(r, c)));
  store(drawing, table, fitted(drawing, { ...settings, heights, widths, cells, overrides: [] }, style.tags));
  redrawTable(drawing, table);
  return table;
}

export function setTableStyle(drawing: Drawing, table: DrawingRecord, name: string): void {
  const style = annotationStyle(drawing, "TABLESTYLE", name);
  if (style.handle === stringTag(table.tags, 342)) return;
  drawing.update(table, withTag(table.tags, 342, style.handle));
  restyleTable(drawing, table);
}

/** Lays a table out again, after its style was changed or replaced. */
export function restyleTable(drawing: Drawing, table: DrawingRecord): void {
  const style = tableStyleOf(drawing, table);
  const former = gridOf(drawing, table);
  const grid = fitted(drawing, { ...former, margins: styleSettings(style).margins }, style);
  updateKeptCells(drawing, table, former, grid, undefined);
  store(drawing, table, grid);
  redrawTable(drawing, table);
}
