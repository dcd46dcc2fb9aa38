// Draws a table as lines, fills and texts, with its top left corner at the origin.

import { itemAt, lastOf } from "../../base/lists.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  type Tag,
  type Tags,
  type TagValue,
  tagList,
  tagValue,
  tagValues,
  withTag,
} from "../../formats/tags.ts";
import { neighbours, sum } from "../../geometry/numeric.ts";
import { addScaled, ORIGIN, polar, subtract, toRadians, type Vec3 } from "../../geometry/vector.ts";
import type { Extents } from "../../text/glyph.ts";
import type { Drawing } from "../drawing.ts";
import { shownInBlock } from "../objects/capabilities.ts";
import { corners } from "../shapes/figures.ts";
import { linePart, type Part, type PartPen, part } from "../shapes/parts.ts";
import { extentsOf } from "../shapes/shape.ts";
import { chunksOf } from "../shapes/text-placement.ts";
import { type Cell, coveredCells, formatOf, type Grid, type Place, ROW_TYPES, rowSetting, rowType } from "./grid.ts";
import { formatTags } from "./groups.ts";

/** Turns the sizes of rows or columns into the positions of their edges, starting at 0. */
export function edgesOf(sizes: readonly number[]): number[] {
  const edges = [0];
  for (const size of sizes) edges.push(edges.at(-1)! + size);
  return edges;
}

/** For each side of a cell: the codes of its colour, lineweight and invisibility, and which of a style's six borders it uses. */
const SIDES = {
  top: { codes: [69, 279, 289], outer: 0, inner: 1 },
  bottom: { codes: [66, 276, 286], outer: 2, inner: 1 },
  left: { codes: [68, 278, 288], outer: 3, inner: 4 },
  right: { codes: [65, 275, 285], outer: 5, inner: 4 },
} as const;
type Side = keyof typeof SIDES;

/** Whether a table's first row is at the bottom. */
const flowsUp = (grid: Grid, style: Tags): boolean => numberTag(grid.overrides, 70, numberTag(style, 70)) === 1;

export function textTags(grid: Grid, style: Tags, row: number, column: number): Tag[] {
  const { text, columnSpan } = itemAt(itemAt(grid.cells, row), column);
  const { alignment, textHeight, textStyle } = formatOf(grid, style, row, column);
  const width = Math.max(0, sum(grid.widths.slice(column, column + columnSpan)) - 2 * grid.margins[0]);
  return tagList([40, textHeight], [41, width], [71, alignment], [72, 5], ...chunksOf(text), [7, textStyle]);
}

/** Returns the colour, lineweight and invisibility of a border that a row inherits from the table or its style. */
function inheritedBorder({ overrides }: Grid, style: Tags, type: number, border: number): number[] {
  const styled = (code: number): number | undefined => tagValues(style, code)[Math.log2(type)] as number | undefined;
  const bit = [ROW_TYPES.title as number, ROW_TYPES.header, ROW_TYPES.data].indexOf(type) * 6 + border;
  const own = (flagsCode: number, code: number): number | undefined => {
    // Title, header and data rows store this override under one group code, in that order. Ours is found by counting back past
    // those of the later row types.
    const later = [6, 12].filter(
      (step) => numberTag(overrides, flagsCode) & (1 << (bit + step)) && bit + step < 18,
    ).length;
    return numberTag(overrides, flagsCode) & (1 << bit)
      ? (tagValues(overrides, code).at(-1 - later) as number)
      : undefined;
  };
  const colorCode = itemAt([64, 65, 66, 63, 68, 69], border);
  return [
    own(94, colorCode) ?? styled(64 + border) ?? 0,
    own(95, 274 + border) ?? styled(274 + border) ?? -2,
    own(96, 284 + border) ?? Number(styled(284 + border) === 0),
  ];
}

/** Draws the cells of one grid. */
export class TablePainter {
  readonly #drawing: Drawing;
  readonly #grid: Grid;
  readonly #style: Tags;
  readonly #xs: number[];
  readonly #ys: number[];
  readonly #covered: ReturnType<typeof coveredCells>;

  constructor(drawing: Drawing, grid: Grid, style: Tags) {
    this.#drawing = drawing;
    this.#grid = grid;
    this.#style = style;
    this.#xs = edgesOf(grid.widths);
    this.#ys = edgesOf(grid.heights).map((y) => (flowsUp(grid, style) ? y : 0 - y));
    this.#covered = coveredCells(grid);
  }

  /** Draws the table: fills first, then contents, then borders. */
  parts(): Part[] {
    const places = this.#grid.cells
      .flatMap((row, r) => row.map((_, c): Place => [r, c]))
      .filter(([r, c]) => !this.#covered[r]?.[c]);
    const contents = places.flatMap((place) => this.content(place) ?? []);
    return [...places.flatMap((place) => this.#fill(place)), ...contents, ...this.#borders()];
  }

  /** Returns the box of a cell, including the cells that are merged into it. */
  box([r, c]: Place): Extents {
    const { rowSpan, columnSpan } = this.#cell(r, c);
    const [near, far] = [itemAt(this.#ys, r), this.#ys[r + rowSpan] ?? lastOf(this.#ys)];
    const right = this.#xs[c + columnSpan] ?? lastOf(this.#xs);
    return [itemAt(this.#xs, c), Math.min(near, far), right, Math.max(near, far)];
  }

  content([r, c]: Place): Part | undefined {
    const cell = this.#cell(r, c);
    const block = this.#drawing.record(cell.block ?? "0");
    if (this.#covered[r]?.[c] || !(block || cell.text)) return undefined;
    const place = formatOf(this.#grid, this.#style, r, c).alignment - 1;
    const [[left, bottom, right, top], [across, down]] = [this.box([r, c]), this.#grid.margins];
    const [shareX, shareY] = [(place % 3) / 2, 1 - Math.floor(place / 3) / 2];
    const room: Vec3 = [right - left - 2 * across, top - bottom - 2 * down, 0];
    const at: Vec3 = [left + across + shareX * room[0], bottom + down + shareY * room[1], 0];
    const [turn, pen] = [numberTag(formatTags(cell), 145), { color: Number(this.#setting(r, c, 64) ?? 0) }];
    if (block) {
      const { min, max } = extentsOf(this.#drawing, shownInBlock(this.#drawing.entities(block)));
      const size = subtract(max, min);
      const fitted = Math.min(room[0] / size[0], room[1] / size[1]);
      const isStored = cell.block === stringTag(formatTags(cell), 340) && !numberTag(formatTags(cell), 174);
      const factor = isStored || !(fitted > 0 && fitted < Infinity) ? numberTag(formatTags(cell), 144, 1) : fitted;
      const anchor: Vec3 = size[0] >= 0 ? [min[0] + shareX * size[0], min[1] + shareY * size[1], 0] : ORIGIN;
      const position = addScaled(at, subtract(pointTag(this.#drawing.blockBegin(block).tags, 10), anchor), factor);
      const scales = tagList([41, factor], [42, factor], [43, factor]);
      return part("INSERT", "AcDbBlockReference", pen, [2, block.name], [10, position], ...scales);
    }
    const text = textTags(this.#grid, this.#style, r, c);
    if (!turn) return part("MTEXT", "AcDbMText", pen, [10, at], ...text);
    const middle: Vec3 = [(left + right) / 2, (bottom + top) / 2, 0];
    return part("MTEXT", "AcDbMText", pen, [10, middle], ...withTag(withTag(text, 71, 5), 41, 0), [
      11,
      polar(ORIGIN, toRadians(turn), 1),
    ]);
  }

  #cell(row: number, column: number): Cell {
    return itemAt(itemAt(this.#grid.cells, row), column);
  }

  #setting(row: number, column: number, code: number): TagValue | undefined {
    return (
      tagValue(formatTags(this.#cell(row, column)), code) ??
      rowSetting(this.#grid, this.#style, rowType(this.#grid, row), code)
    );
  }

  #fill([r, c]: Place): Part[] {
    if (this.#setting(r, c, 283) !== 0) return [];
    const [a, b, far, d] = corners(this.box([r, c])) as [Vec3, Vec3, Vec3, Vec3];
    return [
      part("SOLID", "AcDbTrace", { color: Number(this.#setting(r, c, 63) ?? 7) }, [10, a], [11, b], [12, d], [13, far]),
    ];
  }

  /** Returns the pen for one side of a cell, which its neighbour may also set, or undefined if no line shows there. */
  #pen(r: number, c: number, side: Side, [row, column]: Place, opposite: Side): PartPen | undefined {
    const neighbour = this.#grid.cells[row]?.[column];
    const anchor = (at: Place): string => String(this.#covered[at[0]]?.[at[1]] ?? at);
    if (neighbour && anchor([r, c]) === anchor([row, column])) return undefined;
    const type = rowType(this.#grid, r);
    const isOuter = !neighbour || rowType(this.#grid, row) !== type;
    const inherited = inheritedBorder(this.#grid, this.#style, type, SIDES[side][isOuter ? "outer" : "inner"]);
    const [own, beside] = [formatTags(this.#cell(r, c)), formatTags(neighbour ?? {})];
    const [color, lineWeight, invisible] = inherited.map((value, i) =>
      numberTag(own, itemAt(SIDES[side].codes, i), numberTag(beside, itemAt(SIDES[opposite].codes, i), value)),
    );
    return invisible ? undefined : { color, lineWeight };
  }

  /** Draws the borders, joining neighbouring sides that have the same pen into one line. */
  #borders(): Part[] {
    const { heights, widths } = this.#grid;
    const runs = (count: number, pen: (i: number) => PartPen | undefined, at: (i: number) => Vec3): Part[] => {
      const pens = Array.from({ length: count }, (_, i) => pen(i));
      const starts = [...pens.keys()].filter((i) => i === 0 || JSON.stringify(pens[i]) !== JSON.stringify(pens[i - 1]));
      return neighbours([...starts, count]).flatMap(([from, to]) =>
        pens[from] ? linePart(pens[from], at(from), at(to)) : [],
      );
    };
    const across = this.#ys.flatMap((y, r) =>
      runs(
        widths.length,
        (c) => (r ? this.#pen(r - 1, c, "bottom", [r, c], "top") : this.#pen(0, c, "top", [-1, c], "bottom")),
        (c) => [itemAt(this.#xs, c), y, 0],
      ),
    );
    const down = this.#xs.flatMap((x, c) =>
      runs(
        heights.length,
        (r) => (c ? this.#pen(r, c - 1, "right", [r, c], "left") : this.#pen(r, 0, "left", [r, -1], "right")),
        (r) => [x, itemAt(this.#ys, r), 0],
      ),
    );
    return [...across, ...down];
  }
}
