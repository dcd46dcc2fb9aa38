import { badValue, expectInteger, expectList, expectNonNegative, expectString } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin, variadic } from "../builtins.ts";
import { textOfUnits, unitsOf } from "../code-page.ts";
import { prin1, princ } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { readFirst } from "../syntax/reader.ts";
import { bool, fromArray, real, upperCase, type Value } from "../values.ts";
import { wcmatch } from "../wildcard.ts";

const LARGEST_INTEGER = 2 ** 31 - 1;
const LONGEST_TABLE_NAME = 255;

function ofText(compute: (text: string, runtime: Runtime) => Value): Builtin {
  return builtin(1, 1, (runtime, text) => compute(expectString(text), runtime));
}

/** Returns the character with this code, or "" for 0 and for a code that the target's strings cannot hold. */
export function unitOf(runtime: Runtime, code: number): string {
  const unit = runtime.target.unicode ? code : code & 0xff;
  return unit > 0 && unit <= 0xffff ? String.fromCharCode(unit) : "";
}

function strcat(runtime: Runtime, parts: Value[]): string {
  let text = "";
  for (const part of parts) text += expectString(part);
  return runtime.splitCharacters ? textOfUnits(runtime, unitsOf(runtime, text)) : text;
}

function substr(runtime: Runtime, text: Value, start: Value, length: Value = null): string {
  const units = unitsOf(runtime, expectString(text));
  const from = expectInteger(start) - 1;
  if (from < 0) throw badValue("positive", start);
  return textOfUnits(runtime, units.slice(from, length === null ? undefined : from + expectNonNegative(length)));
}

function atoi(text: string): number {
  return Math.max(-LARGEST_INTEGER, Math.min(LARGEST_INTEGER, Number.parseInt(text, 10))) | 0;
}

function atof(text: string): Value {
  const number = Number.parseFloat(text);
  return real(Number.isFinite(number) ? number : 0);
}

/** Whether a layer, block or other table entry may have this name. A bar separates the name of an xref. */
export function isValidTableName(name: string, allowBar = false): boolean {
  const checked = allowBar ? name.replace(/(?<=.)\|(?=.)/g, "_") : name;
  return name !== "" && name.length <= LONGEST_TABLE_NAME && !/^ | $|[<>/\\":;?*|,=`\p{Cc}]/u.test(checked);
}

function snvalid(runtime: Runtime, given: Value, flag?: Value): Value {
  const name = expectString(given);
  const fitsRelease14 = /^[\w$|-]{1,31}$/.test(name);
  const isValid = isValidTableName(name, expectInteger(flag ?? 0) !== 0);
  return bool(isValid && (fitsRelease14 || runtime.host.getVar("EXTNAMES") !== 0));
}

/** Implements `acad_strlsort`, which ignores case. Strings that differ only in case come out in reverse order. */
function sortStrings(items: Value[]): Value {
  if (!items.every((item) => typeof item === "string")) return null;
  const keyed = items.map((text) => ({ text, key: text.toLowerCase() })).reverse();
  return fromArray(keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ text }) => text));
}

export const STRINGS: BuiltinTable = {
  strcat: variadic(0, strcat),
  strlen: variadic(0, (runtime, texts) =>
    texts.reduce((total: number, text) => total + unitsOf(runtime, expectString(text)).length, 0),
  ),
  substr: builtin(2, 3, substr),
  strcase: builtin(1, 2, (_, text, lower = null) =>
    lower === null ? upperCase(expectString(text)) : expectString(text).toLowerCase(),
  ),
  xstrcase: ofText(upperCase),
  ascii: ofText((text, runtime) => unitsOf(runtime, text.slice(0, 1)).charCodeAt(0) || 0),
  chr: builtin(1, 1, (runtime, code) => textOfUnits(runtime, unitOf(runtime, expectInteger(code)))),
  itoa: builtin(1, 1, (_, integer) => `${expectInteger(integer)}`),
  atoi: ofText(atoi),
  atof: ofText(atof),
  read: builtin(0, 1, (_, text = "") => readFirst(expectString(text))),
  wcmatch: builtin(2, 2, (_, text, pattern) => bool(wcmatch(expectString(text), expectString(pattern)))),
  snvalid: builtin(1, 2, snvalid),
  acad_strlsort: builtin(1, 1, (_, list) => sortStrings(expectList(list))),
  "vl-prin1-to-string": builtin(1, 1, (_, value) => prin1(value)),
  "vl-princ-to-string": builtin(1, 1, (_, value) => princ(value)),
};
