// Making and changing tables. A table is drawn from an anonymous block, which is kept in step with its cells.
import { CadproofError, Unsupported } from "../../base/errors.ts";
import { itemAt, lastOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import {
  pointTag,
  sameTags,
  stringTag,
  subclassTags,
  type Tag,
  type Tags,
  tagList,
  withTag,
  xdataIndex,
} from "../../formats/tags.ts";
import { type Matrix, multiply, rotation, translation } from "../../geometry/matrix.ts";
import { sum } from "../../geometry/numeric.ts";
import { angleOf, ORIGIN, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { placeText } from "../objects/capabilities.ts";
import { currentAppearance } from "../objects/curve-records.ts";
import { linePart, type Part, part } from "../shapes/parts.ts";
import { annotationStyle } from "../structure/annotation-styles.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../structure/blocks.ts";
import {
  type Cell,
  coveredCells,
  EMPTY_CELL,
  formatOf,
  type Grid,
  gridTags,
  type Place,
  readGrid,
  styleSettings,
} from "./grid.ts";

export const MAX_TABLE_CELLS = 100_000;
const [FIRST_WITH_TABLES, FIRST_WITH_VALUES] = ["AC1018", "AC1021"];

export const tableStyleOf = (drawing: Drawing, { tags }: DrawingRecord): Tags =>
  drawing.record(stringTag(tags, 342, "0"))?.tags ?? [];

/** From the table's top left corner to its space. */
export const tableMatrix = (tags: Tags): Matrix =>
  multiply(translation(pointTag(tags, 10)), rotation(angleOf(pointTag(tags, 11, X_AXIS))));

/** `own` if the groups say nothing that the grid does not, so that writing the grid back loses nothing. */
const known = new WeakMap<Tags, { grid: Grid; own: boolean }>();

const gridStart = (tags: Tags): number => tags.findIndex(([code]) => code === 90);

function parsed(drawing: Drawing, table: DrawingRecord): { grid: Grid; own: boolean } {
  const { tags } = table;
  if (!known.has(tags)) {
    const grid = readGrid(tags, tableStyleOf(drawing, table));
    if (!grid) throw new Unsupported(messages().drawing.readingCells);
    const stored = subclassTags(tags, "AcDbTable");
    known.set(tags, {
      grid,
      own: sameTags(stored.slice(gridStart(stored)), gridTags(grid, drawing.version >= FIRST_WITH_VALUES)),
    });
  }
  return known.get(tags)!;
}

export const gridOf = (drawing: Drawing, table: DrawingRecord): Grid => parsed(drawing, table).grid;

export const isChangeable = (drawing: Drawing, table: DrawingRecord): boolean => parsed(drawing, table).own;

export function requireCellCount(rows: number, columns: number): void {
  if (rows < 1 || columns < 1) throw new CadproofError("bad-value", ...messages().drawing.emptyTable);
  if (rows * columns > MAX_TABLE_CELLS)
    throw new CadproofError("limit", ...messages().drawing.tooManyCells(MAX_TABLE_CELLS));
}

/** The edges of rows or columns, from 0. */
export function edgesOf(sizes: readonly number[]): number[] {
  const edges = [0];
  for (const size of sizes) edges.push(lastOf(edges) + size);
  return edges;
}

function textTags(grid: Grid, style: Tags, row: number, column: number): Tag[] {
  const { text, columnSpan } = itemAt(itemAt(grid.cells, row), column);
  const { alignment, textHeight, textStyle } = formatOf(grid, style, row, column);
  const width = Math.max(0, sum(grid.widths.slice(column, column + columnSpan)) - 2 * grid.margins[0]);
  return tagList([40, textHeight], [41, width], [71, alignment], [72, 5], [1, text], [7, textStyle]);
}

/** Rows grow to hold their text. Only rows that differ from `former` are measured. */
function fitted(drawing: Drawing, grid: Grid, style: Tags, former?: Grid): Grid {
  const sameFrame = former?.widths === grid.widths && former.margins === grid.margins;
  const heights = grid.heights.map((height, r) => {
    if (sameFrame && former.cells[r] === grid.cells[r] && former.heights[r] === height) return height;
    const needs = itemAt(grid.cells, r).map(({ text, rowSpan }, c) => {
      const { textHeight } = formatOf(grid, style, r, c);
      const tags = textTags(grid, style, r, c);
      const lines = text && rowSpan === 1 ? placeText(drawing, { type: "MTEXT", tags }).layout.extents : [0, 0, 0, 0];
      // Whole lines are counted, so that the shapes of the letters make no difference.
      const extraLines = Math.max(
        0,
        Math.round((itemAt(lines, 3) - itemAt(lines, 1) - textHeight) / ((5 / 3) * textHeight)),
      );
      return ((4 + 5 * extraLines) / 3) * textHeight + 2 * grid.margins[1];
    });
    return needs.reduce((most, need) => Math.max(most, need), height);
  });
  return { ...grid, heights };
}

/** The lines below and to the right of a cell, and its text. */
function cellDrawer(grid: Grid, style: Tags): (row: number, column: number) => Part[] {
  const [xs, ys, covered] = [edgesOf(grid.widths), edgesOf(grid.heights), coveredCells(grid)];
  const corner = (row: number, column: number): Vec3 => [itemAt(xs, column), 0 - itemAt(ys, row), 0];
  return (r, c) => {
    if (covered[r]?.[c]) return [];
    const { text, rowSpan, columnSpan } = itemAt(itemAt(grid.cells, r), c);
    const [near, far] = [corner(r, c), corner(r + rowSpan, c + columnSpan)];
    const lines = [linePart({}, corner(r + rowSpan, c), far), linePart({}, corner(r, c + columnSpan), far)];
    if (!text) return lines;
    const place = formatOf(grid, style, r, c).alignment - 1;
    const [across, down] = grid.margins;
    const x = [near[0] + across, (near[0] + far[0]) / 2, far[0] - across][place % 3]!;
    const y = [near[1] - down, (near[1] + far[1]) / 2, far[1] + down][Math.floor(place / 3)]!;
    return [...lines, part("MTEXT", "AcDbMText", {}, [10, [x, y, 0]], ...textTags(grid, style, r, c))];
  };
}

function tableParts(grid: Grid, style: Tags): Part[] {
  const draw = cellDrawer(grid, style);
  return [
    linePart({}, ORIGIN, [sum(grid.widths), 0, 0]),
    linePart({}, ORIGIN, [0, -sum(grid.heights), 0]),
    ...grid.cells.flatMap((row, r) => row.flatMap((_, c) => draw(r, c))),
  ];
}

const shows = (entity: DrawingRecord, { type, tags }: Part): boolean =>
  entity.type === type && sameTags(entity.tags.slice(-tags.length), tags);

/** Redraws a table that differs from `former` in the text or format of one cell. */
export function redrawCell(drawing: Drawing, table: DrawingRecord, former: Grid, [row, column]: Place): void {
  const [grid, style, block] = [gridOf(drawing, table), tableStyleOf(drawing, table), drawing.block(table.name)!];
  const [old, text] = [former, grid].map((state) => cellDrawer(state, style)(row, column)[2]);
  const stale = old && drawing.entities(block).find((entity) => shows(entity, old));
  if (grid.heights[row] !== former.heights[row] || (old && !stale)) {
    redrawTable(drawing, table);
    return;
  }
  if (stale) drawing.remove(stale);
  if (text) drawing.add(text.type, text.tags, block);
}

/** Writes only the parts of the table's block that differ. */
export function redrawTable(drawing: Drawing, table: DrawingRecord): void {
  const block = drawing.block(table.name)!;
  const parts = tableParts(gridOf(drawing, table), tableStyleOf(drawing, table));
  for (const type of ["LINE", "MTEXT"]) {
    const existing = drawing.entities(block).filter((entity) => entity.type === type);
    const wanted = parts.filter((made) => made.type === type);
    for (const surplus of existing.slice(wanted.length)) drawing.remove(surplus);
    for (const [i, { tags }] of wanted.entries()) {
      const old = existing[i];
      if (!old) drawing.add(type, tags, block);
      else if (!shows(old, { type, tags })) drawing.update(old, tags);
    }
  }
}

export const addTableBlock = (drawing: Drawing): DrawingRecord =>
  addBlock(drawing, anonymousBlockName(drawing, "*T"), { flags: BLOCK_FLAGS.anonymous });

export const withTableBlock = (tags: Tags, block: DrawingRecord): Tags =>
  withTag(withTag(tags, 2, block.name), 343, block.handle);

/** Stores the grid. Call `redrawTable` after. */
export function setGrid(drawing: Drawing, table: DrawingRecord, grid: Grid): void {
  const former = parsed(drawing, table);
  // A CAD program keeps more of a table than these groups, and would go on showing that.
  if (!former.own) throw new Unsupported(messages().drawing.foreignTable);
  store(drawing, table, fitted(drawing, grid, tableStyleOf(drawing, table), former.grid));
}

function store(drawing: Drawing, table: DrawingRecord, grid: Grid): void {
  const { tags } = table;
  const start = gridStart(tags) < 0 ? xdataIndex(tags) : gridStart(tags);
  const groups = gridTags(grid, drawing.version >= FIRST_WITH_VALUES);
  drawing.update(table, tags.slice(0, start).concat(groups, tags.slice(xdataIndex(tags))));
  known.set(table.tags, { grid, own: true });
}

export interface TableSpec {
  /** Its top left corner, in WCS. */
  position: Vec3;
  rows: number;
  columns: number;
  rowHeight: number;
  columnWidth: number;
}

/** An empty table in the current style: a title across the top, a header, and rows of data. */
export function addTable(drawing: Drawing, spec: TableSpec, space?: DrawingRecord): DrawingRecord {
  const { position, rows, columns, rowHeight, columnWidth } = spec;
  if (drawing.version < FIRST_WITH_TABLES) throw new Unsupported(messages().drawing.oldTable);
  requireCellCount(rows, columns);
  if (rowHeight <= 0 || columnWidth <= 0) throw new CadproofError("bad-value", ...messages().drawing.cellSize);
  const [style, block] = [annotationStyle(drawing, "TABLESTYLE"), addTableBlock(drawing)];
  const tags: Tags = [
    ...currentAppearance(drawing),
    [100, "AcDbBlockReference"],
    [2, block.name],
    [10, position],
    [100, "AcDbTable"],
    [342, style.handle],
    [343, block.handle],
    [11, X_AXIS],
  ];
  const table = drawing.add("ACAD_TABLE", tags, space);
  const settings = styleSettings(style.tags);
  const cell = (r: number, c: number): Cell =>
    settings.hasTitle && r + c === 0 ? { ...EMPTY_CELL, columnSpan: columns } : EMPTY_CELL;
  const [heights, widths] = [Array<number>(rows).fill(rowHeight), Array<number>(columns).fill(columnWidth)];
  const cells = heights.map((_, r) => widths.map((_, c) => cell(r, c)));
  store(drawing, table, fitted(drawing, { ...settings, heights, widths, cells }, style.tags));
  redrawTable(drawing, table);
  return table;
}
