import { orUndefined } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { LINEWEIGHTS } from "../../formats/group-codes.ts";
import { type Vec3, vec3 } from "../../geometry/vector.ts";
import { InvalidData } from "./errors.ts";
import type { Prop, PropValue, ValueType } from "./types.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, 1: true, false: false, no: false, off: false, 0: false }),
);
const COLOR_NAMES = ["byblock", "red", "yellow", "green", "cyan", "blue", "magenta", "white", "gray"];
export const BY_LAYER = 256;

/** The lineweights that are not widths, by their stored number. */
export const INHERITED_LINEWEIGHTS: Readonly<Record<number, string>> = {
  [-1]: "ByLayer",
  [-2]: "ByBlock",
  [-3]: "Default",
};

/** Normalises typed input, turning the full-width digits and punctuation of a Chinese keyboard into ASCII. */
const plain = (input: unknown): string => String(input).normalize("NFKC").trim();
const isScalar = (input: unknown): boolean => ["string", "number", "boolean"].includes(typeof input);

function toNumber(input: unknown): number | undefined {
  const ratio = typeof input === "string" && /^([\d.]+)[:/]([\d.]+)$/.exec(plain(input));
  if (ratio) return toNumber(Number(ratio[1]) / Number(ratio[2]));
  const value = typeof input === "string" && DECIMAL.test(plain(input)) ? Number(plain(input)) : input;
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

function toList<Item>(
  input: unknown,
  separator: RegExp,
  read: (item: unknown) => Item | undefined,
): Item[] | undefined {
  const items = Array.isArray(input) ? input : isScalar(input) ? splitList(plain(input), separator) : undefined;
  const values = items?.map(read);
  return values?.includes(undefined) ? undefined : (values as Item[] | undefined);
}

function splitList(text: string, separator: RegExp): unknown[] | undefined {
  if (text.startsWith("[")) return parseJson(text) as unknown[] | undefined;
  return text === "" ? [] : text.replace(/;$/, "").split(separator);
}

const parseJson = (text: string): unknown => orUndefined(() => JSON.parse(text));

function toPoint(input: unknown): Vec3 | undefined {
  const { x, y, z = 0 } = Object(input);
  const numbers = toList(x === undefined ? input : [x, y, z], /,/, toNumber);
  return numbers && (numbers.length === 2 || numbers.length === 3) ? vec3(numbers) : undefined;
}

export const hexColor = (rgb: number): string => `#${(rgb & 0xffffff).toString(16).padStart(6, "0").toUpperCase()}`;

function toColor(input: unknown): number | string | undefined {
  if (typeof input === "number") return Number.isInteger(input) && input >= 0 && input <= BY_LAYER ? input : undefined;
  const text = plain(input).toLowerCase().replace("grey", "gray");
  if (/^#[0-9a-f]{6}$/.test(text)) return text.toUpperCase();
  if (text === "bylayer") return BY_LAYER;
  if (COLOR_NAMES.includes(text)) return COLOR_NAMES.indexOf(text);
  const numbers = toList(input, /,/, toNumber) ?? [];
  const within = (limit: number): boolean => numbers.every((n) => Number.isInteger(n) && n >= 0 && n <= limit);
  if (numbers.length === 3 && within(255)) return hexColor(numbers.reduce((rgb, part) => rgb * 256 + part));
  return numbers.length === 1 && within(BY_LAYER) ? numbers[0] : undefined;
}

function toChoice(input: unknown, choices: Readonly<Record<number, string>>): string | undefined {
  const wanted = plain(input)
    .toLowerCase()
    .replace(/(?<=[a-z])[-_ ]/g, "");
  // A choice may be given by its initials, as at the TEXT command's prompt, where mc is MiddleCenter.
  const initialsOf = (name: string): string => name.replace(/[a-z]/g, "");
  const isWanted = (name: string): boolean =>
    name.toLowerCase() === wanted || (/^[tmb][lcr]$/.test(wanted) && initialsOf(name).toLowerCase() === wanted);
  return Object.entries(choices).find(([stored, name]) => stored === wanted || isWanted(name))?.[1];
}

function toLineweight(input: unknown): number | string | undefined {
  const width = toNumber(input);
  if (width === undefined || width < 0) return toChoice(input, INHERITED_LINEWEIGHTS);
  return LINEWEIGHTS.map((weight) => weight / 100).find((standard) => Math.abs(standard - width) < 1e-9);
}

function toMap(input: unknown): Record<string, string> | undefined {
  if (typeof input === "string" && input.trim().startsWith("{")) return toMap(parseJson(input));
  if (typeof input === "string") {
    const pairs = input.split(/;(?=[^;=]+=)/).map((pair) => /^([^=]+)=(.*)$/s.exec(pair));
    return pairs.includes(null) ? undefined : Object.fromEntries(pairs.map((pair) => [pair![1]!.trim(), pair![2]!]));
  }
  if (!input || typeof input !== "object" || Array.isArray(input) || !Object.values(input).every(isScalar))
    return undefined;
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, String(value)]));
}

const READERS: Record<ValueType, (input: unknown, choices: Record<number, string>) => PropValue | undefined> = {
  number: toNumber,
  integer: (input) => (Number.isInteger(toNumber(input)) ? toNumber(input) : undefined),
  angle: toNumber,
  boolean: (input) => TRUTH.get(plain(input).toLowerCase()),
  string: (input) => (isScalar(input) ? String(input) : undefined),
  name: (input) => (isScalar(input) ? String(input) : undefined),
  choice: toChoice,
  color: toColor,
  lineweight: toLineweight,
  point: toPoint,
  points: (input) => toList(input, /;/, toPoint),
  numbers: (input) => toList(input, /[,;]/, toNumber),
  names: (input) =>
    (typeof input === "string" ? input.split(/[,;，；]/) : Array.isArray(input) ? input : [input])
      .map((name) => String(name).trim())
      .filter(Boolean),
  map: toMap,
  rows(input) {
    const parsed = (text: string) =>
      text.trim().startsWith("[") ? parseJson(text) : text.split(";").map((row) => row.split(","));
    const rows = typeof input === "string" ? parsed(input) : input;
    const isRow = (row: unknown): row is unknown[] =>
      Array.isArray(row) && row.every((cell) => cell === null || isScalar(cell));
    return Array.isArray(rows) && rows.every(isRow)
      ? rows.map((row) => row.map((cell) => String(cell ?? "")))
      : undefined;
  },
};

type Typed = Pick<Prop, "type" | "choices">;

export const formOf = ({ type, choices }: Typed): string =>
  choices
    ? Object.values(choices).join(" | ")
    : messages().drawing.forms[type].replace(/(?<=[(（])…/, LINEWEIGHTS.map((weight) => weight / 100).join(" "));

/** Converts a value from JSON or a command line to a prop's type. */
export function coerce(name: string, typed: Typed, input: unknown): PropValue {
  const value = input === null || input === undefined ? undefined : READERS[typed.type](input, typed.choices ?? {});
  if (value !== undefined) return value;
  const shown = (JSON.stringify(input) ?? "nothing").slice(0, 80);
  throw new InvalidData(...messages().drawing.badValue(name, shown, formOf(typed)));
}

/** Formats a value as a user would type it. Numbers are rounded to hide floating-point error. */
export function formatValue(value: PropValue | undefined): string {
  if (typeof value === "number") return String(tidy(value));
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.map(formatValue).join(Array.isArray(value[0]) ? ";" : ",");
  return Object.entries(value)
    .map(([key, text]) => `${key}=${text}`)
    .join(";");
}

export const tidy = (value: number): number => Number(Number(value.toPrecision(14)).toFixed(9)) + 0;
