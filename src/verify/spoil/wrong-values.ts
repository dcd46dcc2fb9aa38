// Makes up wrong values for a property of a changed record, to test whether the checks reject them.

import { type Drawing, type DrawingRecord, isTableName } from "../../drawing/drawing.ts";
import type { Prop, PropValue } from "../../drawing/objects/index.ts";
import { createTableRecord, schemaOf } from "../../drawing/objects/index.ts";
import { slotOf } from "../../drawing/objects/layout.ts";
import { addBlock } from "../../drawing/structure/blocks.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { sameValue, type Tag, type Tags, type TagValue } from "../../formats/tags.ts";
import { add, scale, type Vec3, vec3 } from "../../geometry/vector.ts";
import { sampleOf } from "../sample.ts";
import { NUMBER, otherDigits, otherText } from "./answer.ts";

const SPARE = "CADPROOF-SPOILED";
const SPARE_TYPES: Readonly<Record<string, string>> = {
  LAYER: "layer",
  LTYPE: "linetype",
  STYLE: "textstyle",
  DIMSTYLE: "dimstyle",
};
const TURN_DEGREES = 17;
/** Group codes that give structure and hold no data: subclass markers, brackets and xdata application names. */
const STRUCTURE_CODES = new Set([100, 102, 1001, 1002]);
const GROWTH = 1.25;
const SLIGHT_GROWTH = 1.02;

export interface Spoiling {
  drawing: Drawing;
  record: DrawingRecord;
  prop: Prop;
  value: PropValue;
  /** The property's value before the run, or undefined for a new record. */
  before?: PropValue;
  /** How far to move a point. */
  shift: number;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Returns the text with only its last number, or its end, altered. */
function nearlyText(text: string): string {
  const last = [...text.matchAll(NUMBER)].at(-1);
  const renumbered = last && text.slice(0, last.index) + otherDigits(last[0]) + text.slice(last.index + last[0].length);
  return renumbered ?? `${text}?`;
}

/** Picks an existing layer, block, linetype or style name that is neither the property's old value nor its new one. */
function spareName({ drawing, record, prop }: Spoiling): string | undefined {
  const table = slotOf(schemaOf(record), prop.codes[0] ?? -1)?.field.refers;
  if (table === "BLOCK_RECORD") return (drawing.block(SPARE) ?? addBlock(drawing, SPARE)).name;
  if (!table || !isTableName(table) || !SPARE_TYPES[table]) return undefined;
  return (drawing.tableEntry(table, SPARE) ?? createTableRecord(drawing, SPARE_TYPES[table], { name: SPARE })).name;
}

/** Returns the list with one item altered: the first that the routine changed. */
function withOneAltered<Item>({ value, before }: Spoiling, alter: (item: Item) => Item): unknown[] {
  const items = value as Item[];
  const changed = items.findIndex((item, index) => !same(item, (before as Item[] | undefined)?.[index]));
  const index = changed < 0 ? items.length - 1 : changed;
  return items.length ? [items.with(index, alter(items[index]!))] : [];
}

/** How wrong a value is: clearly (`plain`), in one coordinate (`partial`), or only a little (`slight`). */
export type Degree = "plain" | "partial" | "slight";
export type WrongValues = Partial<Record<Degree, unknown[]>>;

/** Makes wrong points. The `plain` one is wrong only on axes that the routine changed, such as Z for flattening. */
function wrongPoints(
  shift: number,
  points: readonly Vec3[],
  before: readonly Vec3[],
  replace: (move: (point: Vec3) => Vec3) => unknown[],
): WrongValues {
  const changed = (axis: number): boolean =>
    points.length === before.length ? points.some((point, index) => point[axis] !== before[index]![axis]) : axis < 2;
  const by = (direction: readonly number[]): unknown[] => replace((point) => add(point, scale(vec3(direction), shift)));
  return {
    plain: by([1, 0.5, 1].map((share, axis) => (changed(axis) ? share : 0))),
    partial: [...by([-1, 0]), ...by([0, -1])],
  };
}

/** Makes wrong values for a property. It avoids the value from before the run, since that is tried separately. */
export function wrongValues(spoiling: Spoiling): WrongValues {
  const { prop, value, before, shift } = spoiling;
  const firstNew = (...options: unknown[]): unknown[] => {
    const others = options.filter((option) => !same(option, value));
    return [others.find((option) => !same(option, before)) ?? others[0]];
  };
  const scaled = (number: number, factor: number): number => (number === 0 ? factor - 1 : number * factor);
  const number = value as number;
  const spare = typeof value === "string" && spareName(spoiling);
  if (spare) return { plain: [spare] };
  switch (prop.type) {
    case "point":
      return wrongPoints(shift, [value as Vec3], before ? [before as Vec3] : [], (move) => [move(value as Vec3)]);
    case "points":
      return wrongPoints(shift, value as Vec3[], (before ?? []) as Vec3[], (move) => withOneAltered(spoiling, move));
    case "numbers":
      return { plain: withOneAltered(spoiling, (item: number) => scaled(item, GROWTH)) };
    case "number":
      return {
        plain: [GROWTH, 1 / GROWTH].flatMap((factor) => firstNew(scaled(number, factor), scaled(number, factor ** 2))),
        slight: [scaled(number, SLIGHT_GROWTH)],
      };
    case "integer":
      return { plain: firstNew(number + 1, number + 2) };
    case "angle":
      return { plain: [number + TURN_DEGREES] };
    case "boolean":
      return { plain: [!value] };
    case "color":
      return { plain: firstNew(213, 214, 215) };
    case "lineweight":
      return { plain: firstNew(2.11, 2, 1.58) };
    case "choice":
      return { plain: firstNew(...Object.values(prop.choices ?? {})) };
    case "string":
      return { plain: [otherText(String(value))], slight: [nearlyText(String(value))] };
    case "map": {
      const entries = Object.entries(value as Record<string, string>);
      return {
        plain: [Object.fromEntries(entries.map(([key, text]) => [key, otherText(text)]))],
        slight: entries.flatMap(([key, text]) =>
          [otherText(text), nearlyText(text)].map((wrong) => ({ [key]: wrong })),
        ),
      };
    }
    default:
      return { plain: [`${value}-SPOILED`, before].filter((other) => other !== undefined) };
  }
}

/** Makes copies of the tags, each with one new number or text altered, for data with no property, such as xdata. */
export function withOneWrongTag(tags: Tags, before: Tags): Tags[] {
  const wrong = tags.map(([code, value]): Tag => {
    const isOld = before.some((old) => old[0] === code && sameValue(old[1], value));
    if (isOld || STRUCTURE_CODES.has(code) || kindOfCode(code) === "handle") return [code, value];
    if (typeof value === "object") return [code, [value[0] + 1, ...value.slice(1)] as unknown as Vec3];
    return [code, typeof value === "number" ? value + 1 : otherText(value)];
  });
  const altered = [...tags.keys()].filter((index) => wrong[index]![1] !== tags[index]![1]);
  return sampleOf(altered).map((index) => tags.with(index, wrong[index]!));
}

/** Makes wrong values near the right one for a system variable. An on/off variable has only one. */
export function wrongSettings(value: TagValue, before: unknown): TagValue[] {
  if (typeof value === "string") return [otherText(value)];
  if (typeof value === "object") return [[value[0] + 1, ...value.slice(1)] as unknown as Vec3];
  return [value + 1].filter((other) => other !== before && !(value === 1 && before === 0));
}
