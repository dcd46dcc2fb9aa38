import { CadproofError } from "../../base/errors.ts";
import type { Tags, TagValue } from "../../formats/tags.ts";
import { magnitude, ORIGIN, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";
import type { Field, Rule, Subclass } from "./types.ts";

/** Data that AutoCAD would refuse: `entmake` and `entmod` return nil for it. */
export class InvalidData extends CadproofError {
  constructor(message: string, suggestion = "") {
    super("invalid-value", message, suggestion);
  }
}

type Traits = Pick<Field, "rule" | "refers" | "current">;

export const required = (code: number, traits?: Traits): Field => ({ code, presence: "required", ...traits });

export function always(code: number, value: TagValue, traits?: Traits): Field {
  return { code, presence: "always", default: value, ...traits };
}

export function optional(code: number, value?: TagValue, traits?: Traits): Field {
  return { code, presence: "optional", default: value, ...traits };
}

export const repeated = (...run: number[]): Field => ({ code: run[0]!, presence: "repeated", run });
export const subclass = (marker: string, ...fields: Field[]): Subclass => ({ marker, fields });

export function rule<Value extends TagValue>(expected: string, test: (value: Value) => boolean): { rule: Rule } {
  return { rule: { expected, test: test as Rule["test"] } };
}

export const between = (low: number, high: number): Traits =>
  rule<number>(`from ${low} to ${high}`, (value) => value >= low && value <= high);

export const POSITIVE = rule<number>("greater than 0", (value) => value > 0);
export const NOT_NEGATIVE = rule<number>("0 or more", (value) => value >= 0);
export const NOT_ZERO = rule<number>("other than 0", (value) => value !== 0);
export const DIRECTION = rule<Vec3>("a direction, not 0,0,0", (value) => magnitude(vec3(value)) > 0);

export const LINEWEIGHTS = [
  0, 5, 9, 13, 15, 18, 20, 25, 30, 35, 40, 50, 53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211,
];
export const LINEWEIGHT = rule<number>(
  "a standard lineweight",
  (value) => [-3, -2, -1].includes(value) || LINEWEIGHTS.includes(value),
);

export const MAX_NAME_LENGTH = 255;

/** Whether a name may be given to a layer, a block or another symbol-table record. */
export function isValidName(name: string): boolean {
  return name.trim() !== "" && name.length <= MAX_NAME_LENGTH && !/[<>/\\":;?*|,=`\p{Cc}]/u.test(name);
}

export const NAME_RULE = 'a name without < > / \\ " : ; ? * | , = `';

export const THICKNESS = optional(39, 0);
export const EXTRUSION = always(210, Z_AXIS, DIRECTION);
export const pointField = (code: number): Field => always(code, ORIGIN);

/** Where a record's own groups end: at its embedded object or its extended data. */
export function bodyEnd(tags: Tags): number {
  const end = tags.findIndex((tag) => tag[0] === 101 || tag[0] >= 1000);
  return end < 0 ? tags.length : end;
}

/** The first tag with this code from `start` on, passing over application groups such as the reactors. */
export function fieldIndex(tags: Tags, code: number, start = 0): number {
  let inGroup = false;
  for (let index = start; index < tags.length; index++) {
    const tag = tags[index]!;
    const found = tag[0];
    if (found === 101 || found >= 1000) break;
    if (found === 102) inGroup = tag[1] !== "}" && (inGroup || String(tag[1]).startsWith("{"));
    else if (found === code && !inGroup) return index;
  }
  return -1;
}

export const markerIndex = (tags: Tags, marker: string): number =>
  tags.findIndex((tag) => tag[0] === 100 && tag[1] === marker);

/** Every value with this code among the record's own groups. */
export function storedValues<Value extends TagValue>(tags: Tags, code: number): Value[] {
  return tags.slice(0, bodyEnd(tags)).flatMap((tag) => (tag[0] === code ? [tag[1] as Value] : []));
}

/** A point with two coordinates equals the same point with a z of 0. */
export function equalValues(a: TagValue | undefined, b: TagValue | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a[0] === b[0] && a[1] === b[1] && (a[2] ?? 0) === (b[2] ?? 0);
}
