import {
  type Argument,
  badValue,
  expectInteger,
  expectList,
  expectName,
  expectNonNegative,
  expectString,
} from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin } from "../builtins.ts";
import { decodeUnicodeEscapes, textOfUnits, unitsOf } from "../code-page.ts";
import { LispError } from "../errors.ts";
import { prin1 } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { fromArray, upperCase, type Value } from "../values.ts";
import { unitOf } from "./strings.ts";

function expectUnits(runtime: Runtime, value: Value): string {
  return unitsOf(runtime, expectName(value));
}

function expectPosition(value: Argument, last: number): number {
  const position = expectNonNegative(value ?? 0);
  if (position > last) throw badValue("string position out of range", position);
  return position;
}

/** Finds a pattern in a string. Searching for an empty pattern gives the end of the string. */
function find(pattern: string, units: string, start: Argument): number {
  const from = expectPosition(start, units.length);
  return pattern === "" ? units.length : units.indexOf(pattern, from);
}

const found = (index: number): Value => (index < 0 ? null : index);

function substitute(runtime: Runtime, replacement: Value, pattern: Value, text: Value, start?: Value): Value {
  const [added, removed] = [expectUnits(runtime, replacement), expectUnits(runtime, pattern)];
  const units = expectUnits(runtime, text);
  const index = find(removed, units, start);
  if (index < 0) return expectName(text);
  return textOfUnits(runtime, units.slice(0, index) + added + units.slice(index + removed.length));
}

function position(runtime: Runtime, code: Value, text: Value, start?: Value, fromEnd: Value = null): Value {
  const unit = String.fromCharCode(expectInteger(code));
  const units = expectUnits(runtime, text);
  const from = expectPosition(start, units.length);
  const index = fromEnd === null ? units.indexOf(unit, from) : units.lastIndexOf(unit);
  return index < from ? null : index;
}

function mismatch(runtime: Runtime, a: Value, b: Value, startA?: Value, startB?: Value, anyCase: Value = null): Value {
  const tail = (text: Value, start: Argument): string => {
    const units = unitsOf(runtime, anyCase === null ? expectName(text) : upperCase(expectName(text)));
    return units.slice(expectPosition(start, units.length));
  };
  const [first, second] = [tail(a, startA), tail(b, startB)];
  let count = 0;
  while (count < first.length && first[count] === second[count]) count++;
  return count;
}

function translate(runtime: Runtime, from: Value, to: Value, text: Value): Value {
  const [sources, targets, units] = [expectUnits(runtime, from), expectUnits(runtime, to), expectUnits(runtime, text)];
  return textOfUnits(
    runtime,
    units.replace(/./gs, (unit) => targets[sources.indexOf(unit)] ?? unit),
  );
}

function trimming(left: boolean, right: boolean): Builtin {
  return builtin(2, 2, (runtime, characters, text) => {
    const unwanted = expectUnits(runtime, characters);
    const units = expectUnits(runtime, text);
    let [start, end] = [0, units.length];
    while (left && start < end && unwanted.includes(units.charAt(start))) start++;
    while (right && start < end && unwanted.includes(units.charAt(end - 1))) end--;
    return end - start === units.length ? expectName(text) : textOfUnits(runtime, units.slice(start, end));
  });
}

function codesOf(runtime: Runtime, text: Value): Value {
  const plain = runtime.target.unicode ? decodeUnicodeEscapes(expectString(text)) : expectString(text);
  const units = unitsOf(runtime, plain).split("");
  return fromArray(units.map((unit) => unit.charCodeAt(0)));
}

function textOfCodes(runtime: Runtime, list: Value): Value {
  const units = expectList(list).map((code) => {
    if (typeof code !== "number") throw new LispError(`bad char code in list: ${prin1(code)}`);
    return unitOf(runtime, code);
  });
  return textOfUnits(runtime, units.join(""));
}

export const VL_STRINGS: BuiltinTable = {
  "vl-string-search": builtin(2, 3, (runtime, pattern, text, start) =>
    found(find(expectUnits(runtime, pattern), expectUnits(runtime, text), start)),
  ),
  "vl-string-subst": builtin(3, 4, substitute),
  "vl-string-position": builtin(2, 4, position),
  "vl-string-mismatch": builtin(2, 5, mismatch),
  "vl-string-translate": builtin(3, 3, translate),
  "vl-string-elt": builtin(2, 2, (runtime, text, index) => {
    const units = expectUnits(runtime, text);
    return units.charCodeAt(expectPosition(expectInteger(index), units.length - 1));
  }),
  "vl-string-trim": trimming(true, true),
  "vl-string-left-trim": trimming(true, false),
  "vl-string-right-trim": trimming(false, true),
  "vl-string->list": builtin(1, 1, codesOf),
  "vl-list->string": builtin(1, 1, textOfCodes),
};
