import { Unsupported } from "../../base/errors.ts";
import { itemAt } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Tag, tagList } from "../../formats/tags.ts";
import { ORIGIN, polar, type Vec3 } from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { storedAngle } from "../shapes/curve.ts";
import { linePart, type Part, type PartPen, part } from "../shapes/parts.ts";
import { addBlock } from "../structure/blocks.ts";

/** The shape of an arrowhead of size 1 that points along +X with its tip at the origin. Points are x, y pairs. */
interface ArrowShape {
  solid?: number[];
  lines?: number[][];
  ring?: number;
  /** The radius of a filled dot. */
  dot?: number;
  /** The width of a thick tick. */
  bar?: number;
}

const TAIL = [-0.5, 0, -1, 0];
const SHAFT = [0, 0, -1, 0];
const BOX = [-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5, -0.5, -0.5];
const vee = (length: number, half: number): number[] => [-length, half, 0, 0, -length, -half];
const TRIANGLE = [...vee(1, 1 / 6), -1, 1 / 6];

const SHAPES: Readonly<Record<string, ArrowShape>> = {
  "": { solid: [...vee(1, 1 / 6), -1, -1 / 6] },
  NONE: {},
  OBLIQUE: { lines: [[-0.5, -0.5, 0.5, 0.5]] },
  ARCHTICK: { bar: 0.15 },
  CLOSED: { lines: [TRIANGLE, SHAFT] },
  CLOSEDBLANK: { lines: [TRIANGLE] },
  OPEN: { lines: [vee(1, 1 / 6), SHAFT] },
  OPEN30: { lines: [vee(1, 0.26794919), SHAFT] },
  OPEN90: { lines: [vee(0.5, 0.5), SHAFT] },
  DOT: { dot: 0.5, lines: [TAIL] },
  DOTSMALL: { dot: 0.3125 },
  DOTBLANK: { ring: 0.5, lines: [TAIL] },
  SMALL: { ring: 0.25 },
  ORIGIN: { ring: 0.5, lines: [SHAFT] },
  ORIGIN2: { ring: 0.5, lines: [TAIL] },
  BOXBLANK: { lines: [BOX, TAIL] },
  BOXFILLED: { solid: [-0.5, 0.5, 0.5, 0.5, -0.5, -0.5, 0.5, -0.5], lines: [TAIL] },
  DATUMBLANK: { lines: [[0, 0.57735, -1, 0, 0, -0.57735, 0, 0.57735]] },
  DATUMFILLED: { solid: [0, 0.57735, -1, 0, 0, -0.57735, 0, -0.57735] },
};

/** Normalises an arrowhead's name: `_ArchTick` equals `ARCHTICK`, and `.` is the default arrow. */
export const arrowKey = (name: string): string => name.toUpperCase().replace(/^_?CLOSEDFILLED$|^_|^\.$/, "");

export const isArrowName = (drawing: Drawing, name: string): boolean =>
  arrowKey(name) in SHAPES || isTick(name) || arrowBlock(drawing, name) !== undefined;

/** Whether an arrowhead is a tick or small dot. The dimension line runs up to these, but stops behind an arrow. */
export const isTick = (name: string): boolean =>
  /^(OBLIQUE|ARCHTICK|NONE|DOTSMALL|SMALL|INTEGRAL)$/.test(arrowKey(name));

function arrowBlock(drawing: Drawing, name: string): DrawingRecord | undefined {
  return arrowKey(name) ? (drawing.block(name) ?? drawing.block(`_${name}`)) : undefined;
}

function shapeParts(name: string, pen: PartPen, tip: Vec3, angle: number, size: number): Part[] {
  const shape = SHAPES[arrowKey(name)];
  if (!shape) throw new Unsupported(messages().drawing.arrowNotBlock(name));
  const { solid, lines = [], ring, dot, bar } = shape;
  const placed = (flat: number[]): Vec3[] =>
    flat.flatMap((x, i) =>
      i % 2 ? [] : [polar(polar(tip, angle, x * size), angle + Math.PI / 2, itemAt(flat, i + 1) * size)],
    );
  const wide = (flat: number[], width: number, bulge: number): Part => {
    const vertices = placed(flat).flatMap(([x, y]): Tag[] => tagList([10, [x, y]], [42, bulge]));
    return part("LWPOLYLINE", "AcDbPolyline", pen, [90, 2], [70, bulge], [43, width * size], [38, tip[2]], ...vertices);
  };
  const parts = lines
    .map(placed)
    .flatMap((points) => points.slice(1).map((end, i) => linePart(pen, itemAt(points, i), end)));
  if (solid) parts.push(part("SOLID", "AcDbTrace", pen, ...placed(solid).map((point, i): Tag => [10 + i, point])));
  if (ring) parts.push(part("CIRCLE", "AcDbCircle", pen, [10, tip], [40, ring * size]));
  if (dot) parts.push(wide([-dot / 2, 0, dot / 2, 0], dot, 1));
  if (bar) parts.push(wide([-0.5, -0.5, 0.5, 0.5], bar, 0));
  return parts;
}

/** Draws an arrowhead in the direction `angle`, from the drawing's block of that name, or else from our built-in shape. */
export function arrowParts(
  drawing: Drawing,
  name: string,
  pen: PartPen,
  tip: Vec3,
  angle: number,
  size: number,
): Part[] {
  if (size <= 0) return [];
  const block = arrowBlock(drawing, name);
  if (!block) return shapeParts(name, pen, tip, angle, size);
  const scales = [41, 42, 43].map((code): Tag => [code, size]);
  return [part("INSERT", "AcDbBlockReference", pen, [2, block.name], [10, tip], ...scales, [50, storedAngle(angle)])];
}

/** Finds an arrowhead's block, and creates it if the name is one of AutoCAD's built-in arrowheads. The default arrow has none. */
export function ensureArrowBlock(drawing: Drawing, name: string): DrawingRecord | undefined {
  const existing = arrowBlock(drawing, name);
  if (existing || !arrowKey(name)) return existing;
  const parts = shapeParts(name, {}, ORIGIN, 0, 1);
  const block = addBlock(drawing, `_${arrowKey(name)}`);
  for (const { type, tags } of parts) drawing.add(type, tags, block);
  return block;
}
