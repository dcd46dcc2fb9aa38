import { itemAt } from "../../base/lists.ts";
import { stringTag, type Tag, type Tags, type TagValue, tagIndex, xdataOf } from "../../formats/tags.ts";
import { contextsOf, defaultContext } from "../annotative/scales.ts";
import type { Drawing } from "../drawing.ts";

/** Each dimension variable's DIMSTYLE group code, and the value that a style has when it leaves the group out. */
const NUMBERS = {
  DIMSCALE: [40, 1],
  DIMASZ: [41, 0.18],
  DIMEXO: [42, 0.0625],
  DIMDLI: [43, 0.38],
  DIMEXE: [44, 0.18],
  DIMRND: [45, 0],
  DIMDLE: [46, 0],
  DIMTP: [47, 0],
  DIMTM: [48, 0],
  DIMFXL: [49, 1],
  DIMTFILL: [69, 0],
  DIMTFILLCLR: [70, 0],
  DIMTOL: [71, 0],
  DIMLIM: [72, 0],
  DIMTIH: [73, 1],
  DIMTOH: [74, 1],
  DIMSE1: [75, 0],
  DIMSE2: [76, 0],
  DIMTAD: [77, 0],
  DIMZIN: [78, 0],
  DIMAZIN: [79, 0],
  DIMARCSYM: [90, 0],
  DIMTXT: [140, 0.18],
  DIMCEN: [141, 0.09],
  DIMTSZ: [142, 0],
  DIMALTF: [143, 25.4],
  DIMLFAC: [144, 1],
  DIMTVP: [145, 0],
  DIMTFAC: [146, 1],
  DIMGAP: [147, 0.09],
  DIMALTRND: [148, 0],
  DIMALT: [170, 0],
  DIMALTD: [171, 2],
  DIMTOFL: [172, 0],
  DIMSAH: [173, 0],
  DIMTIX: [174, 0],
  DIMSOXD: [175, 0],
  DIMCLRD: [176, 0],
  DIMCLRE: [177, 0],
  DIMCLRT: [178, 0],
  DIMADEC: [179, 0],
  DIMDEC: [271, 4],
  DIMTDEC: [272, 4],
  DIMALTU: [273, 2],
  DIMALTTD: [274, 2],
  DIMAUNIT: [275, 0],
  DIMFRAC: [276, 0],
  DIMLUNIT: [277, 2],
  DIMDSEP: [278, 46],
  DIMTMOVE: [279, 0],
  DIMJUST: [280, 0],
  DIMSD1: [281, 0],
  DIMSD2: [282, 0],
  DIMTOLJ: [283, 1],
  DIMTZIN: [284, 0],
  DIMALTZ: [285, 0],
  DIMALTTZ: [286, 0],
  DIMUPT: [288, 0],
  DIMATFIT: [289, 3],
  DIMFXLON: [290, 0],
  DIMLWD: [371, -2],
  DIMLWE: [372, -2],
} as const;
const TEXTS = { DIMPOST: 3, DIMAPOST: 4 } as const;
/** The dimension variables that name a table entry, each with the DIMSTYLE group code that stores that entry's handle. */
const REFERENCES = {
  DIMTXSTY: 340,
  DIMLDRBLK: 341,
  DIMBLK: 342,
  DIMBLK1: 343,
  DIMBLK2: 344,
  DIMLTYPE: 345,
  DIMLTEX1: 346,
  DIMLTEX2: 347,
} as const;
/** The group codes in which a dimension style names its arrowhead blocks, in formats before 2000. */
const OLD_ARROW_CODES = { DIMBLK: 5, DIMBLK1: 6, DIMBLK2: 7 } as const;

export type DimensionVariables = Record<keyof typeof NUMBERS, number> &
  Record<keyof typeof TEXTS | keyof typeof REFERENCES, string>;
export type DimensionVariable = keyof DimensionVariables;

export const DIMENSION_CODES = {
  ...Object.fromEntries(Object.entries(NUMBERS).map(([name, [code]]) => [name, code])),
  ...TEXTS,
  ...REFERENCES,
} as Readonly<Record<DimensionVariable, number>>;

const NAMES_BY_CODE = new Map(Object.entries(DIMENSION_CODES).map(([name, code]) => [code, name]));
export const DEFAULT_DIMENSION_VARIABLES = {
  ...Object.fromEntries(Object.keys(DIMENSION_CODES).map((name) => [name, ""])),
  ...Object.fromEntries(Object.entries(NUMBERS).map(([name, [, value]]) => [name, value])),
  DIMTXSTY: "Standard",
} as DimensionVariables;

export const isReference = (name: string): boolean => name in REFERENCES;

function variablesIn(drawing: Drawing, tags: Tags): Partial<DimensionVariables> {
  const values: Record<string, TagValue> = {};
  for (const [code, value] of tags) {
    const name = NAMES_BY_CODE.get(code);
    if (name) values[name] = isReference(name) ? (drawing.record(String(value))?.name ?? "") : value;
  }
  return values;
}

/** Reads a dimension style's variables. A style that the drawing lacks gives the values of Standard. */
export function styleVariables(drawing: Drawing, name: string): DimensionVariables {
  const tags = (drawing.tableEntry("DIMSTYLE", name) ?? drawing.tableEntry("DIMSTYLE", "Standard"))?.tags ?? [];
  // The first group 70 is the entry's flags, not DIMTFILLCLR.
  const flagsAt = tagIndex(tags, 70);
  const oldArrows = Object.entries(OLD_ARROW_CODES).map(([arrow, code]) => [arrow, stringTag(tags, code)]);
  const own = tags.filter((_, index) => index !== flagsAt);
  return {
    ...DEFAULT_DIMENSION_VARIABLES,
    ...Object.fromEntries(oldArrows),
    ...variablesIn(drawing, own),
  };
}

/** Returns the range of an entity's ACAD xdata, between `{` and `}`, that holds its dimension style overrides. */
export function overrideRange(xdata: Tags): [start: number, end: number] | undefined {
  const marker = xdata.findIndex(([code, value]) => code === 1000 && value === "DSTYLE");
  const end = xdata.findIndex(([code, value], index) => index > marker && code === 1002 && value === "}");
  return marker < 0 || end < 0 ? undefined : [marker + 2, end];
}

/** Returns an entity's dimension style overrides, as DIMSTYLE tags. */
export function overrideTags(entity: Tags): Tag[] {
  const xdata = xdataOf(entity, "ACAD") ?? [];
  const pairs = xdata.slice(...(overrideRange(xdata) ?? [0, 0]));
  return pairs.flatMap(([, code], i): Tag[] =>
    i % 2 || !pairs[i + 1] ? [] : [[code as number, itemAt(pairs, i + 1)[1]]],
  );
}

/** Returns the dimension variables in effect for an entity: from its style, its overrides, and its annotation scale. */
export function dimensionVariables(drawing: Drawing, entity: Tags): DimensionVariables {
  const variables = { ...styleVariables(drawing, stringTag(entity, 3)), ...variablesIn(drawing, overrideTags(entity)) };
  const context = defaultContext(contextsOf(drawing, { tags: entity }));
  return context ? { ...variables, DIMSCALE: context.factor } : variables;
}
