import { type Catalogue, messages } from "../../base/messages/messages.ts";
import { holdsText, kindOfCode, LINEWEIGHTS } from "../../formats/group-codes.ts";
import { type Tag, type Tags, type TagValue, tagValue } from "../../formats/tags.ts";
import { magnitude, ORIGIN, type Vec3, vec3, Z_AXIS } from "../../geometry/vector.ts";
import { normalTag, pointTags } from "../shapes/curve.ts";
import type { Field, Rule, Subclass } from "./types.ts";

type Traits = Pick<Field, "rule" | "refers" | "current">;

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type PointCode = `1${Digit}` | `${11 | 21}${Digit}`;
type TextCode = `${Digit}` | `${30 | 31 | 33 | 34 | 35 | 36 | 39 | 43}${Digit}`;
/** The type of value that a group code holds. */
type ValueOf<Code extends number> = `${Code}` extends PointCode ? Vec3 : `${Code}` extends TextCode ? string : number;

function field<Value>(code: number, presence: Field["presence"], value?: TagValue, traits?: Traits): Field<Value> {
  const isPoint = kindOfCode(code) === "point";
  const absent = value ?? (presence === "optional" ? undefined : isPoint ? ORIGIN : holdsText(code) ? "" : 0);
  const read = (tags: Tags): Value => {
    const found = tagValue(tags, code) ?? absent;
    return (typeof found === "object" && found.length === 2 ? vec3(found) : found) as Value;
  };
  return { code, presence, default: value, read, ...traits };
}

export const required = <Code extends number>(code: Code, traits?: Traits): Field<ValueOf<Code>> =>
  field(code, "required", undefined, traits);

export const always = <Code extends number>(code: Code, value: TagValue, traits?: Traits): Field<ValueOf<Code>> =>
  field(code, "always", value, traits);

export function optional<Code extends number>(code: Code, value: TagValue, traits?: Traits): Field<ValueOf<Code>>;
export function optional<Code extends number>(
  code: Code,
  value?: TagValue,
  traits?: Traits,
): Field<ValueOf<Code> | undefined>;
export function optional(code: number, value?: TagValue, traits?: Traits): Field {
  return field(code, "optional", value, traits);
}

/** Declares a sequence of groups that repeats, such as vertices. Reading it gives the values of its first code. */
export function repeated<Code extends number>(code: Code, ...others: number[]): Field<ValueOf<Code>[]> {
  const read = (tags: Tags) => (kindOfCode(code) === "point" ? pointTags(tags, code) : storedValues(tags, code));
  return { code, presence: "repeated", run: [code, ...others], read: read as () => ValueOf<Code>[] };
}

/** Declares groups that are kept in their place in the record, but that nothing here reads. */
export const kept = (...codes: number[]): object =>
  Object.fromEntries(codes.map((code) => [`group${code}`, optional(code)]));

type Values<Fields> = { readonly [Name in keyof Fields]: Fields[Name] extends Field<infer Value> ? Value : never };

/** A DXF subclass (the groups under one marker) whose fields have names and types. */
export interface TypedSubclass<Fields> extends Subclass {
  /** Reads the fields from a record's tags. Each value is looked up only when it is used. */
  read(tags: Tags): Values<Fields>;
  /** Encodes the marker and the given values, in the order of the fields. A repeated field is given as its tags. */
  write(values: { [Name in keyof Fields]?: TagValue | Tags | undefined }): Tags;
}

export function subclass<Fields extends object>(marker: string, named = {} as Fields): TypedSubclass<Fields> {
  const entries = Object.entries(named) as [string & keyof Fields, Field][];
  class Reader {
    readonly #tags: Tags;
    constructor(tags: Tags) {
      this.#tags = tags;
    }
    static {
      for (const [name, { read }] of entries) {
        Object.defineProperty(Reader.prototype, name, {
          get(this: Reader) {
            return read(this.#tags);
          },
        });
      }
    }
  }
  return {
    marker,
    fields: entries.map(([, each]) => each),
    read: (tags) => new Reader(tags) as unknown as Values<Fields>,
    write(values) {
      const tags: Tag[] = [[100, marker]];
      for (const [name, { code, run }] of entries) {
        const value = values[name];
        if (run) for (const tag of (value ?? []) as Tags) tags.push(tag);
        else if (value !== undefined) tags.push([code, value as TagValue]);
      }
      return tags;
    },
  };
}

export function rule<Value extends TagValue>(
  words: keyof Catalogue["drawing"]["expected"] | Rule["expected"],
  test: (value: Value) => boolean,
): { rule: Rule } {
  const expected = typeof words === "string" ? () => messages().drawing.expected[words] : words;
  return { rule: { expected, test: test as Rule["test"] } };
}

export const between = (low: number, high: number): Traits =>
  rule<number>(
    () => messages().drawing.between(low, high),
    (value) => value >= low && value <= high,
  );

export const POSITIVE = rule<number>("positive", (value) => value > 0);
export const NOT_NEGATIVE = rule<number>("notNegative", (value) => value >= 0);
export const NOT_ZERO = rule<number>("notZero", (value) => value !== 0);
export const DIRECTION = rule<Vec3>("direction", (value) => magnitude(vec3(value)) > 0);

export const LINEWEIGHT = rule<number>(
  "lineweight",
  (value) => [-3, -2, -1].includes(value) || LINEWEIGHTS.includes(value),
);

export const MAX_NAME_LENGTH = 255;

/** Whether a name may be given to a layer, a block or another symbol-table record. */
export function isValidName(name: string): boolean {
  return name.trim() !== "" && name.length <= MAX_NAME_LENGTH && !/[<>/\\":;?*|,=`\p{Cc}]/u.test(name);
}

export const THICKNESS = optional(39, 0);
export const EXTRUSION = { ...always(210, Z_AXIS, DIRECTION), read: normalTag };
export const pointField = (code: number): Field<Vec3> => always(code as 10, ORIGIN);

/** Returns the index where a record's own groups end: at its embedded object or its extended data. */
export function bodyEnd(tags: Tags): number {
  const end = tags.findIndex((tag) => tag[0] === 101 || tag[0] >= 1000);
  return end < 0 ? tags.length : end;
}

/** Returns the index of the first tag with this code from `start` on, skipping application groups such as reactors. */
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

/** Lists every value with this code among the record's own groups. */
export function storedValues<Value extends TagValue>(tags: Tags, code: number): Value[] {
  return tags.slice(0, bodyEnd(tags)).flatMap((tag) => (tag[0] === code ? [tag[1] as Value] : []));
}

/** Compares two tag values. A point with two coordinates equals the same point with a z of 0. */
export function equalValues(a: TagValue | undefined, b: TagValue | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  return a[0] === b[0] && a[1] === b[1] && (a[2] ?? 0) === (b[2] ?? 0);
}
