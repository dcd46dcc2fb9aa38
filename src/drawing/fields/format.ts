// Formats a field's value as text, following the format that comes after \f in its code.

import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { formatAngle, formatLength } from "../../lisp/units/format.ts";
import type { Drawing } from "../drawing.ts";

/** The value of a text field. An angle is in radians, and a date holds the local time in its UTC parts. */
export type FieldValue = string | number | Vec3 | Date | { angle: number };

export const NO_VALUE = "####";
const OPTION = /%([a-z]{2})(-?\d*)(?:\[([^\]]*)\])?/g;
const KNOWN_OPTIONS = ["tc", "lu", "au", "pr", "ps", "ct", "zs", "th", "ds", "pt", "ls", "fn", "qf"];
const SQUARE_INCHES_PER_FOOT = 144;

function formatDate(date: Date, format: string): string {
  const name = (options: Intl.DateTimeFormatOptions): string =>
    date.toLocaleDateString("en-US", { ...options, timeZone: "UTC" });
  const hours = date.getUTCHours();
  const numbers: Record<string, number> = {
    d: date.getUTCDate(),
    M: date.getUTCMonth() + 1,
    H: hours,
    h: hours % 12 || 12,
    m: date.getUTCMinutes(),
    s: date.getUTCSeconds(),
  };
  return format.replace(/'([^']*)'|d{1,4}|M{1,4}|y{1,4}|([Hhmst])\2?/g, (token, quoted?: string) => {
    if (quoted !== undefined) return quoted;
    const length = token.length === 3 ? "short" : "long";
    if (token[0] === "y") return String(date.getUTCFullYear()).slice(token.length > 2 ? 0 : 2);
    if (token[0] === "t") return (hours < 12 ? "AM" : "PM").slice(0, token.length);
    if (token.length > 2) return name(token[0] === "d" ? { weekday: length } : { month: length });
    return String(numbers[token.charAt(0)]).padStart(token.length, "0");
  });
}

function inCase(text: string, mode: number | undefined): string {
  if (mode === 1 || mode === 2) return mode === 1 ? text.toUpperCase() : text.toLowerCase();
  return mode ? text.replace(mode === 3 ? /^./u : /(?<=^|\s)\S/gu, (letter) => letter.toUpperCase()) : text;
}

export const formatOption = (format: string, name: string): number | undefined =>
  [...format.matchAll(OPTION)].filter(([, own]) => own === name).map(([, , number]) => Number(number))[0];

/** Formats a field's value. Throws `Unsupported` if the format has an option that we do not know. */
export function formatField(drawing: Drawing, value: FieldValue, format: string): string {
  const given = [...format.matchAll(OPTION)];
  const options = new Map(
    given.map(([, name = "", number, argument = ""]) => [name, { number: Number(number), argument }]),
  );
  const of = (name: string): number | undefined => options.get(name)?.number;
  const isKnown =
    [...options.keys()].every((name) => KNOWN_OPTIONS.includes(name)) &&
    [undefined, 0, 1, 3, 8].includes(of("ct")) &&
    (of("qf") ?? 0) < 2;
  if (!isKnown || (value instanceof Date ? /%|^$/.test(format) : format.replace(OPTION, "") !== "")) {
    throw new Unsupported(messages().drawing.fieldFormat(format));
  }
  if (value instanceof Date) return formatDate(value, format);
  if (typeof value === "string") return inCase(value, of("tc"));
  const { variables } = drawing;
  const zeros = of("zs") ?? 0;
  const separated = (text: string): string => {
    const [thousands, point] = [of("th"), of("ds")].map((code) => code && String.fromCharCode(code));
    return text.replace(/(?<![.\d])\d+|\./g, (part) =>
      part === "." ? point || "." : part.replace(/\B(?=(\d{3})+$)/g, thousands || ""),
    );
  };
  const length = (given: number): string => {
    const factor = of("ct") === 8 ? Number(options.get("ct")?.argument) : 1;
    const amount = of("ct") === 1 ? 1 / given : given * factor;
    if (!Number.isFinite(amount)) return NO_VALUE;
    const units = of("lu");
    if (units === undefined && of("pr") === undefined)
      return separated(Number.isInteger(amount) ? String(amount) : amount.toFixed(6));
    const mode = units === 6 ? variables.number("LUNITS", 2) : (units ?? 2);
    const precision = of("pr") ?? variables.number("LUPREC", 4);
    // An area in feet and inches is shown in square feet.
    const isArea = of("ct") === 3 || (of("qf") === 1 && (mode === 3 || mode === 4));
    if (isArea)
      return `${separated(formatLength(amount / SQUARE_INCHES_PER_FOOT, { mode: 2, precision, zeros }))} SQ. FT.`;
    return separated(formatLength(amount, { mode, precision, zeros: of("zs") ?? (mode > 2 ? 1 : 0) }));
  };
  let text: string;
  if (typeof value === "number") text = length(value);
  else if ("angle" in value) {
    const mode = (of("au") ?? 5) === 5 ? variables.number("AUNITS") : (of("au") ?? 0);
    text = separated(formatAngle(value.angle, { mode, precision: of("pr") ?? variables.number("AUPREC"), zeros }));
  } else {
    const shown = value.filter((_, axis) => (of("pt") ?? 7) & (1 << axis));
    text = shown.map(length).join(`${String.fromCharCode(of("ls") ?? 44)} `);
  }
  const [prefix = "", suffix = ""] = (options.get("ps")?.argument ?? "")
    .split(/(?<!\\),/)
    .map((part) => part.replaceAll("\\,", ","));
  return text === NO_VALUE ? text : prefix + text + suffix;
}
