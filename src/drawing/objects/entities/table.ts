// The type ACAD_TABLE. A table is drawn from an anonymous block; see ../../grids for its cells.

import { DBX } from "../../../formats/dxf/classes.ts";
import { pointTag, type Tags, withTag } from "../../../formats/tags.ts";
import { sum } from "../../../geometry/numeric.ts";
import {
  addScaled,
  angleOf,
  cross,
  dot,
  negate,
  ORIGIN,
  polar,
  toDegrees,
  toRadians,
  type Vec3,
  X_AXIS,
  Z_AXIS,
} from "../../../geometry/vector.ts";
import { formatOf, type Grid, ROW_TYPES, styleFormat } from "../../grids/grid.ts";
import { GRID_PROPS } from "../../grids/props.ts";
import {
  addTable,
  addTableBlock,
  changeTable,
  gridOf,
  knownGrid,
  setTableStyle,
  tableMatrix,
  tableStyleOf,
  withTableBlock,
} from "../../grids/table.ts";
import type { BlockUse } from "../../shapes/figures.ts";
import { annotationStyle, styleNameIn } from "../../structure/annotation-styles.ts";
import { missingProps } from "../access.ts";
import { allTexts } from "../capabilities.ts";
import { copyEntities } from "../copy.ts";
import { UnevenScaling } from "../errors.ts";
import { required, subclass } from "../fields.ts";
import { angle, indirect, point } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Subject, TextSlot } from "../types.ts";

const REFERENCE = subclass("AcDbBlockReference", { block: required(2), position: required(10) });

const blocks = ({ tags }: Subject): BlockUse[] => [
  { kind: "block", name: REFERENCE.read(tags).block, matrix: tableMatrix(tags) },
];

function texts({ drawing, record, tags }: Subject): TextSlot[] {
  const style = tableStyleOf(drawing, record);
  const grid = knownGrid(drawing, { tags });
  if (!grid) return [];
  const slot = (row: number, column: number, content: string): TextSlot => {
    const { textStyle } = formatOf(grid, style, row, column);
    return { record, name: `cell.${row}.${column}`, content, format: "mtext", style: textStyle };
  };
  return grid.cells.flatMap((row, r) => row.flatMap(({ text }, c) => (text ? [slot(r, c, text)] : [])));
}

const CELL_CODES = [
  1, 2, 90, 91, 92, 93, 94, 141, 145, 171, 172, 173, 174, 175, 176, 177, 178, 300, 301, 302, 303, 304, 344,
];

function scaledGrid(grid: Grid, style: Tags, factor: number): Grid {
  const times = (size: number): number => size * factor;
  const cells = grid.cells.map((row, r) =>
    row.map((cell, c) => ({ ...cell, textHeight: times(formatOf(grid, style, r, c).textHeight) })),
  );
  return {
    ...grid,
    cells,
    heights: grid.heights.map(times),
    widths: grid.widths.map(times),
    margins: [times(grid.margins[0]), times(grid.margins[1])],
  };
}

entityType({
  dxf: "ACAD_TABLE",
  dxfClass: ["AcDbTable", DBX, 1025, 1],
  name: "table",
  subclasses: [REFERENCE, subclass("AcDbTable")],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  names: { 2: "BLOCK_RECORD", 7: "STYLE" },
  props: {
    text: allTexts({ quiet: true }),
    position: point(10, { help: "its top left corner", aliases: ["insertionPoint"] }),
    rotation: angle(11, {
      get: ({ tags }) => toDegrees(angleOf(pointTag(tags, 11, X_AXIS))),
      set: (draft, degrees: number) => draft.put(11, polar(ORIGIN, toRadians(degrees), 1)),
    }),
    style: indirect("name", ({ drawing, tags }) => styleNameIn(drawing, tags, 342), setTableStyle, {
      codes: [342],
      derived: false,
    }),
    ...GRID_PROPS,
    cells: { ...GRID_PROPS.cells, codes: CELL_CODES, repeated: true, derived: false, aliases: ["text", "cell"] },
  },
  make(drawing, input, space) {
    const [position, cells] = [input("position") as Vec3 | undefined, input("cells") as string[][] | undefined];
    const [rows, columns] = [Number(input("rows") ?? cells?.length), Number(input("columns") ?? cells?.[0]?.length)];
    if (!position || Number.isNaN(rows + columns)) throw missingProps("table", position ? "cells" : "position");
    const style = annotationStyle(drawing, "TABLESTYLE", input("style") as string | undefined);
    const { textHeight } = styleFormat(style.tags, ROW_TYPES.data);
    const size = { position, rows, columns, rowHeight: textHeight, columnWidth: 14 * textHeight, style };
    return addTable(drawing, size, space);
  },
  updateFields({ drawing, record }, refresh) {
    const cells = knownGrid(drawing, record)?.cells.flat() ?? [];
    if (cells.some(({ code }) => code)) changeTable(drawing, record, (grid) => grid, refresh);
  },
  isBookkeeping: (code) => code === 160 || code === 310,
  blocks,
  texts,
  transform({ drawing, record, tags }, mapper) {
    const { uniform, mirrored, factor } = mapper.plane;
    if (!uniform) throw new UnevenScaling("ACAD_TABLE");
    if (Math.abs(factor - 1) > 1e-12)
      changeTable(drawing, record, (grid) => scaledGrid(grid, tableStyleOf(drawing, record), factor));
    const moved = mapper.map(record.tags, { 10: "point", 11: "direction" });
    if (!mirrored) return moved;
    // A mirrored table stays readable, and is moved to fill the mirror image of its box.
    const { widths, heights } = gridOf(drawing, record);
    const [along, corner] = [pointTag(moved, 11), REFERENCE.read(moved).position];
    if (dot(along, pointTag(tags, 11)) < 0)
      return withTag(withTag(moved, 11, negate(along)), 10, addScaled(corner, along, sum(widths)));
    return withTag(moved, 10, addScaled(corner, cross(Z_AXIS, along), sum(heights)));
  },
  anchor: ({ tags }) => REFERENCE.read(tags).position,
  explode: blocks,
  // A copied table gets its own anonymous block, since a table redraws its block in place.
  afterCopy({ drawing, record, tags }, copies) {
    const picture = drawing.block(record.name);
    if (!picture || copies.has(picture)) return;
    const block = addTableBlock(drawing);
    copyEntities(drawing, drawing.entities(picture), block);
    drawing.update(record, withTableBlock(tags, block));
  },
});
