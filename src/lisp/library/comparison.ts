import { expectNumber } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin, MANY } from "../builtins.ts";
import { CaughtError } from "../caught-error.ts";
import { LispError } from "../errors.ts";
import { prin1 } from "../printer.ts";
import {
  bool,
  Cons,
  eq,
  equal,
  exactSym,
  isList,
  isNumber,
  LispFunction,
  numberOf,
  Real,
  Sym,
  type Value,
} from "../values.ts";

/** Compares two values, giving a negative, zero or positive number. nil comes first, which is why `(< nil 0)` is T. */
function order(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (isNumber(a) && isNumber(b)) return numberOf(a) === numberOf(b) ? 0 : numberOf(a) - numberOf(b);
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : Number(a > b);
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  throw new LispError(`bad argument type for compare: ${prin1(a)} ${prin1(b)}`);
}

/** Defines a comparison, such as `<`, that is true if the relation holds between each argument and the next. */
function chain(holds: (a: Value, b: Value) => boolean): Builtin {
  const runAll = (_: unknown, args: Value[]): Value => bool(args.every((arg, at) => !at || holds(args[at - 1]!, arg)));
  return {
    min: 1,
    max: MANY,
    runAll,
    run: (runtime, ...args) => (args.length === 2 ? bool(holds(args[0]!, args[1]!)) : runAll(runtime, args)),
  };
}

function predicate(test: (value: Value) => boolean): Builtin {
  return builtin(1, 1, (_, value) => bool(test(value)));
}

function typeName(value: Exclude<Value, null>): string {
  if (typeof value === "number") return "INT";
  if (typeof value === "string") return "STR";
  if (value instanceof Real) return "REAL";
  if (value instanceof Sym) return "SYM";
  if (value instanceof Cons) return "LIST";
  if (value instanceof CaughtError) value.examine();
  return value instanceof LispFunction ? "SUBR" : value.typeName;
}

export const COMPARISON: BuiltinTable = {
  "=": chain(eq),
  "/=": chain((a, b) => !eq(a, b)),
  "<": chain((a, b) => order(a, b) < 0),
  ">": chain((a, b) => order(a, b) > 0),
  "<=": chain((a, b) => order(a, b) <= 0),
  ">=": chain((a, b) => order(a, b) >= 0),
  eq: builtin(2, 2, (_, a, b) => bool(eq(a, b))),
  equal: builtin(2, 3, (_, a, b, fuzz) => bool(equal(a, b, expectNumber(fuzz ?? 0)))),
  not: predicate((value) => value === null),
  null: predicate((value) => value === null),
  atom: predicate((value) => !(value instanceof Cons)),
  listp: predicate(isList),
  numberp: predicate(isNumber),
  "vl-consp": predicate((value) => value instanceof Cons),
  "vl-symbolp": predicate((value) => value instanceof Sym),
  type: builtin(1, 1, (_, value) => (value === null ? null : exactSym(typeName(value)))),
};
