import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { princ } from "../../lisp/printer.ts";
import { Cons, isNumber, numberOf, toArray, type Value } from "../../lisp/values.ts";
import type { Session } from "../session.ts";
import { DAY_MS, JULIAN_DAY_OF_1970 } from "../variables/computed.ts";

const number = (text = ""): number => Number.parseFloat(text) || 0;
const shown = (value: number | boolean): string => String(Number(Number(value).toFixed(8)));

function formatTime(julian: number, picture: string): string {
  const time = new Date(Math.round((julian - JULIAN_DAY_OF_1970) * DAY_MS));
  const named = (options: Intl.DateTimeFormatOptions): string =>
    time.toLocaleString("en-US", { ...options, timeZone: "UTC" });
  const two = (value: number): string => String(value).padStart(2, "0");
  const afternoon = time.getUTCHours() >= 12;
  const hour = /am?\/p/i.test(picture) ? time.getUTCHours() % 12 || 12 : time.getUTCHours();
  // Longer phrases come before those that they start with.
  const phrases: Record<string, string | number> = {
    DDDD: named({ weekday: "long" }),
    DDD: named({ weekday: "short" }),
    DD: two(time.getUTCDate()),
    D: time.getUTCDate(),
    MONTH: named({ month: "long" }),
    MON: named({ month: "short" }),
    MO: two(time.getUTCMonth() + 1),
    MSEC: String(time.getUTCMilliseconds()).padStart(3, "0"),
    MM: two(time.getUTCMinutes()),
    M: time.getUTCMonth() + 1,
    YYYY: time.getUTCFullYear(),
    YY: two(time.getUTCFullYear() % 100),
    HH: two(hour),
    H: hour,
    SS: two(time.getUTCSeconds()),
    "AM/PM": afternoon ? "PM" : "AM",
    "A/P": afternoon ? "P" : "A",
  };
  return picture.replace(new RegExp(Object.keys(phrases).join("|"), "gi"), (phrase) => {
    const text = String(phrases[phrase.toUpperCase()]);
    return /^a/.test(phrase) ? text.toLowerCase() : text;
  });
}

function variableText(value: Value): string {
  if (value instanceof Cons) return toArray(value).map(variableText).join(",");
  return isNumber(value) ? shown(numberOf(value)) : value === null ? "" : princ(value);
}

const fold = (step: (a: number, b: number) => number) => (args: string[]) =>
  shown(args.map((each) => number(each)).reduce(step));
const compare = (test: (a: number, b: number) => boolean) => (args: string[]) =>
  shown(test(number(args[0]), number(args[1])));

const FUNCTIONS: Readonly<Record<string, (args: string[], session: Session) => string>> = {
  "+": fold((a, b) => a + b),
  "-": fold((a, b) => a - b),
  "*": fold((a, b) => a * b),
  "/": fold((a, b) => a / b),
  and: fold((a, b) => a & b),
  or: fold((a, b) => a | b),
  xor: fold((a, b) => a ^ b),
  "=": compare((a, b) => a === b),
  "!=": compare((a, b) => a !== b),
  "<": compare((a, b) => a < b),
  ">": compare((a, b) => a > b),
  "<=": compare((a, b) => a <= b),
  ">=": compare((a, b) => a >= b),
  eq: ([a, b]) => shown(a === b),
  if: ([test, yes = "", no = ""]) => (number(test) ? yes : no),
  fix: ([value]) => shown(Math.trunc(number(value))),
  strlen: ([text = ""]) => shown(text.length),
  upper: ([text = ""]) => text.toUpperCase(),
  substr: ([text = "", start, length]) => text.slice(number(start) - 1).slice(0, length ? number(length) : undefined),
  nth: ([index, ...items]) => items[number(index)] ?? "",
  index: ([index, items = ""]) => items.split(",")[number(index)] ?? "",
  getvar: ([name = ""], session) => variableText(session.getVar(name.trim())),
  edtime: ([time, picture = ""], session) => formatTime(number(time) || session.variables.number("DATE"), picture),
};

/** Evaluates DIESEL, the string language that `(menucmd "M=…")` uses, mostly to format dates. */
export function evaluateDiesel(session: Session, source: string): string {
  const calls: string[][] = [[""]];
  for (const [token] of source.matchAll(/"(?:[^"]|"")*"|\$\(|[\s\S]/g)) {
    const inCall = calls.length > 1;
    let text = token.length > 1 && token !== "$(" ? token.slice(1, -1).replaceAll('""', '"') : token;
    if (token === "$(") calls.push([""]);
    else if (inCall && token === ",") calls.at(-1)?.push("");
    else {
      if (inCall && token === ")") {
        const [name = "", ...args] = calls.pop() ?? [];
        const key = name.trim().toLowerCase();
        if (!Object.hasOwn(FUNCTIONS, key)) throw new Unsupported(messages().autocad.diesel(name));
        text = args.length ? FUNCTIONS[key]!(args, session) : `$(${name},??)`;
      }
      const open = calls.at(-1)!;
      open[open.length - 1] += text;
    }
  }
  return calls.length > 1 ? "$?" : (calls[0]?.[0] ?? "");
}
