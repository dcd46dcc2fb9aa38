import { entryOf } from "../base/lists.ts";
import type { Target } from "../base/target.ts";

/** A Lisp value. `null` is nil, and a JavaScript number is a 32-bit integer. */
export type Value = null | number | Real | string | Sym | Cons | LispFunction | LispObject;

// The classes below are made by the million, so their fields use `declare`, which avoids initializing each one twice.

export class Real {
  declare readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

export class Cons {
  declare readonly car: Value;
  /** The rest of the list. It is written only while a list is being built, since AutoLISP has no way to alter a cell. */
  declare cdr: Value;

  constructor(car: Value, cdr: Value) {
    this.car = car;
    this.cdr = cdr;
  }
}

/** A Lisp symbol, named in upper case. Its value is kept in each runtime, so all runtimes share the symbols. */
export class Sym {
  /** The name in lower case, as catalogues spell it. */
  readonly key: string;

  constructor(readonly name: string) {
    this.key = name.toLowerCase();
  }
}

export type Risk =
  | "deletesFile"
  | "renamesFile"
  | "writesRegistry"
  | "deletesFromRegistry"
  | "startsProgram"
  | "loadsNativeCode"
  | "runsOtherFile"
  | "writesDrawing"
  | "closesDrawing";

/** A built-in function, as both the runtime and the linter know it. `Caller` is the runtime's type. */
export interface BuiltinOf<Caller = object> {
  readonly min: number;
  readonly max: number;
  /**
   * The implementation. It gets between `min` and `max` arguments; one left out is `undefined`. A built-in without `run` exists
   * in AutoCAD but not here, and calling it raises `Unsupported`.
   */
  run?(runtime: Caller, ...args: Value[]): Value;
  /** A form of `run` that takes an array, for an `apply` over more arguments than a JavaScript call can take. */
  runAll?(runtime: Caller, args: Value[]): Value;
  /** A form of `run` for `command`, which sends each argument to AutoCAD before it evaluates the next. */
  runLazily?(runtime: Caller, args: (() => Value)[]): Value;
  /** Whether the built-in raises its own error for a wrong number of arguments. `min` and `max` then serve only the linter. */
  readonly countsArguments?: boolean;
  /** Whether its behaviour is a guess, backed by neither the reference nor a recorded run. Reports list those used. */
  readonly guessed?: boolean;
  /** The year of the first AutoCAD release that has the function. */
  readonly since?: number;
  readonly windowsOnly?: boolean;
  /** Returns any other reason why a target lacks the function, such as "AutoCAD LT has no COM servers". */
  lackedBy?(target: Target): string | undefined;
  /** What the function can do outside the drawing, as the key of a message. */
  readonly unsafe?: Risk;
  /**
   * Whether the same arguments and the same `LispHost.revision` always give the same result: it reads no clock, and keeps no
   * cursor or other state. A loop is proved endless early only if all that it calls is repeatable.
   */
  readonly repeatable?: boolean;
  /** Tells the linter of a feature that a call needs and the engine lacks. Arguments that are not literals are `undefined`. */
  unsupportedUse?(literals: (Value | undefined)[]): string | undefined;
}

export type Run = Required<BuiltinOf>["run"];

/** A built-in, or a function made by `defun` or `lambda`. */
export class LispFunction {
  declare readonly name: string;
  /** How many arguments a user's function takes, or -1 for a built-in. */
  declare readonly arity: number;
  declare readonly run: Run;
  declare readonly builtin: BuiltinOf | undefined;
  /** The list `(parameters . body)` of a user's function. */
  declare readonly definition: Cons | undefined;

  constructor(name: string, arity: number, run: Run, builtin: BuiltinOf | undefined, definition: Cons | undefined) {
    this.name = name;
    this.arity = arity;
    this.run = run;
    this.builtin = builtin;
    this.definition = definition;
  }
}

/** The base class of opaque Lisp values: entity names, selection sets, files, ActiveX objects and the like. */
export abstract class LispObject {
  /** The name of the symbol that `type` returns. */
  abstract readonly typeName: string;

  abstract print(): string;

  /** Whether `eq` and `=` match two of these objects that stand for the same thing, as `equal` always does. */
  get isEqWhenEqual(): boolean {
    return true;
  }

  /** Whether both stand for the same thing. */
  equals(other: LispObject): boolean {
    return this === other;
  }
}

const symbols = new Map<string, Sym>();

/** Returns the symbol with exactly this spelling, even if no source text would read as it. */
export function exactSym(name: string): Sym {
  return entryOf(symbols, name, () => new Sym(name));
}

/** Converts to upper case letter by letter, so that the length never changes: ß stays ß. */
export function upperCase(text: string): string {
  const upper = text.toUpperCase();
  if (upper.length === text.length) return upper;
  return text.replace(/./gs, (letter) => (letter.toUpperCase().length === 1 ? letter.toUpperCase() : letter));
}

/** The predefined symbols that AutoCAD prints in lower case. */
const LOWER_CASE_NAMES = new Set([":VLAX-TRUE", ":VLAX-FALSE", ":VLAX-NULL", "VARIANT", "SAFEARRAY"]);

export function sym(name: string): Sym {
  const upper = upperCase(name);
  return exactSym(LOWER_CASE_NAMES.has(upper) ? upper.toLowerCase() : upper);
}

export const T: Sym = sym("T");

/** What `(princ)` returns: the symbol that prints as nothing. */
export const BLANK: Sym = sym("");

/** The `quote` that AutoCAD wraps around values it has already evaluated. Unlike the usual one, it prints in lower case. */
export const INNER_QUOTE: Sym = exactSym("quote");

export function real(value: number): Real {
  return new Real(value);
}

export function bool(condition: unknown): Sym | null {
  return condition ? T : null;
}

export function cons(car: Value, cdr: Value): Cons {
  return new Cons(car, cdr);
}

export function fromArray(items: readonly Value[], tail: Value = null): Value {
  let result = tail;
  for (let index = items.length - 1; index >= 0; index--) result = new Cons(items[index] as Value, result);
  return result;
}

export function list(...items: Value[]): Value {
  return fromArray(items);
}

/** Makes a Lisp list of reals, such as a point. */
export function realList(numbers: readonly number[]): Value {
  let result: Value = null;
  for (let index = numbers.length - 1; index >= 0; index--) result = new Cons(new Real(numbers[index]!), result);
  return result;
}

/** Returns the elements of a list, without any dotted tail. An atom has none. */
export function toArray(value: Value): Value[] {
  const items: Value[] = [];
  for (let rest = value; rest instanceof Cons; rest = rest.cdr) items.push(rest.car);
  return items;
}

/** Returns what ends a list: nil, unless it is dotted. */
export function tailOf(value: Value): Value {
  let rest = value;
  while (rest instanceof Cons) rest = rest.cdr;
  return rest;
}

export function isList(value: Value | undefined): value is Cons | null {
  return value === null || value instanceof Cons;
}

export function isNumber(value: Value | undefined): value is number | Real {
  return typeof value === "number" || value instanceof Real;
}

export function numberOf(value: number | Real): number {
  return typeof value === "number" ? value : value.value;
}

/** Returns a Lisp integer or real as a JavaScript number, and undefined for anything else. */
export function magnitude(value: Value | undefined): number | undefined {
  return value instanceof Real ? value.value : typeof value === "number" ? value : undefined;
}

export function eq(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== "object" && typeof b !== "object") return false;
  if (a instanceof Real) return isNumber(b) && a.value === numberOf(b);
  if (b instanceof Real) return a === b.value;
  return a instanceof LispObject && b instanceof LispObject && a.isEqWhenEqual && a.equals(b);
}

const sameAtom = (a: Value, b: Value): boolean =>
  a instanceof LispObject ? b instanceof LispObject && a.equals(b) : eq(a, b);

export function equal(first: Value, second: Value, fuzz = 0): boolean {
  let a = first;
  let b = second;
  while (a instanceof Cons && b instanceof Cons) {
    if (a === b) return true;
    if (!equal(a.car, b.car, fuzz)) return false;
    a = a.cdr;
    b = b.cdr;
  }
  return sameAtom(a, b) || (fuzz > 0 && isNumber(a) && isNumber(b) && Math.abs(numberOf(a) - numberOf(b)) <= fuzz);
}

/** Compares as `equal` does, except that an integer never matches a real. */
export function identical(first: Value, second: Value): boolean {
  let a = first;
  let b = second;
  for (; a !== b && a instanceof Cons && b instanceof Cons; a = a.cdr, b = b.cdr) {
    if (!identical(a.car, b.car)) return false;
  }
  return typeof a === typeof b && sameAtom(a, b);
}
