import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { createTableRecord } from "../objects/index.ts";

const MILLIMETRES_PER_INCH = 25.4;

/** The standard linetypes' dashes, in inches. Each also has a half-size form, NAME2, and a double-size one, NAMEX2. */
const FAMILIES: Readonly<Record<string, number[]>> = {
  BORDER: [0.5, -0.25, 0.5, -0.25, 0, -0.25],
  CENTER: [1.25, -0.25, 0.25, -0.25],
  DASHDOT: [0.5, -0.25, 0, -0.25],
  DASHED: [0.5, -0.25],
  DIVIDE: [0.5, -0.25, 0, -0.25, 0, -0.25],
  DOT: [0, -0.25],
  HIDDEN: [0.25, -0.125],
  PHANTOM: [1.25, -0.25, 0.25, -0.25, 0.25, -0.25],
};

/** The ISO linetypes, from ACAD_ISO02W100 on. Their dashes are in millimetres whatever the drawing's units. */
// biome-ignore format: a table
const ISO: readonly number[][] = [
  [12, -3], [12, -18], [24, -3, 0, -3], [24, -3, 0, -3, 0, -3], [24, -3, 0, -3, 0, -3, 0, -3], [0, -3], [24, -3, 6, -3],
  [24, -3, 6, -3, 6, -3], [12, -3, 0, -3], [12, -3, 12, -3, 0, -3], [12, -3, 0, -3, 0, -3], [12, -3, 12, -3, 0, -3, 0, -3],
  [12, -3, 0, -3, 0, -3, 0, -3], [12, -3, 12, -3, 0, -3, 0, -3, 0, -3],
];

const scaled = (dashes: number[], factor: number): number[] => dashes.map((dash) => Number((dash * factor).toFixed(6)));

const PATTERNS = new Map<string, number[]>([
  ...Object.entries(FAMILIES).flatMap(([name, dashes]): [string, number[]][] => [
    [name, dashes],
    [`${name}2`, name === "CENTER" ? [0.75, -0.125, 0.125, -0.125] : scaled(dashes, 0.5)],
    [`${name}X2`, scaled(dashes, 2)],
  ]),
  ...ISO.map((dashes, index): [string, number[]] => [`ACAD_ISO${String(index + 2).padStart(2, "0")}W100`, dashes]),
]);

export const STANDARD_LINETYPE_NAMES: readonly string[] = [...PATTERNS.keys()];

/** Matches the standard AutoCAD linetypes that we lack, because they contain shapes or text. */
const WITH_SHAPES_OR_TEXT = /^(FENCELINE[12]|TRACKS|BATTING|HOT_WATER_SUPPLY|GAS_LINE|ZIGZAG|JIS_\w+(\.\d)?)$/;

/** Adds a standard linetype, as in acad.lin or (`metric`) acadiso.lin. Returns undefined if there is none of that name. */
export function loadStandardLinetype(
  drawing: Drawing,
  anyCase: string,
  metric = drawing.variables.number("MEASUREMENT") === 1,
): DrawingRecord | undefined {
  const name = anyCase.toUpperCase();
  if (WITH_SHAPES_OR_TEXT.test(name)) throw new Unsupported(messages().drawing.loadingLinetype(name));
  const dashes = PATTERNS.get(name);
  if (!dashes) return undefined;
  const pattern = scaled(dashes, metric && !name.startsWith("ACAD_ISO") ? MILLIMETRES_PER_INCH : 1);
  const sample = dashes.map((dash) => (dash > 0 ? "__" : dash < 0 ? " " : ".")).join("");
  return createTableRecord(drawing, "linetype", { name, pattern, description: sample.repeat(3).trim() });
}
