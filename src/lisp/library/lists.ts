import { badList, badType, expectList, expectListStart, expectNonNegative } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin, variadic } from "../builtins.ts";
import { LispError } from "../errors.ts";
import { prin1 } from "../printer.ts";
import { Cons, equal, fromArray, identical, LispFunction, tailOf, toArray, type Value } from "../values.ts";

/** Builds a list from front to back. */
export class ListBuilder {
  declare private readonly head: Cons;
  declare private last: Cons;

  constructor() {
    this.head = new Cons(null, null);
    this.last = this.head;
  }

  add(item: Value): void {
    const cell = new Cons(item, null);
    this.last.cdr = cell;
    this.last = cell;
  }

  finish(tail: Value = null): Value {
    this.last.cdr = tail;
    return this.head.cdr;
  }
}

/** Returns the rest of a list after its first cell, and raises an error for a dotted tail. */
export function restOf(cell: Cons): Cons | null {
  const rest = cell.cdr;
  if (rest instanceof Cons || rest === null) return rest;
  throw badList(rest);
}

/** Checks that a value is a list cell or nil, for the functions that report a dotted tail as a bad argument type. */
function expectCell(value: Value): Cons | null {
  if (value instanceof Cons || value === null) return value;
  throw badType("consp", value);
}

function accessor(path: string): Builtin {
  const takesFirst = [...path].reverse().map((letter) => letter === "a");
  const step = (value: Value, first: boolean): Value => {
    const cell = expectCell(value);
    return cell && (first ? cell.car : cell.cdr);
  };
  return builtin(1, 1, (_, list) => takesFirst.reduce(step, list));
}

function pathsUpTo(length: number): string[] {
  return length === 0 ? [] : ["a", "d", ...pathsUpTo(length - 1).flatMap((path) => [`a${path}`, `d${path}`])];
}

/** Compares as `equal` does, with a shortcut for integers and for pairs that start with different integers. */
function matches(key: Value, item: Value): boolean {
  if (typeof key === "number" && typeof item === "number") return key === item;
  const areCoded = key instanceof Cons && item instanceof Cons && typeof key.car === "number";
  return areCoded && typeof item.car === "number" && key.car !== item.car ? false : equal(key, item);
}

function assoc(key: Value, list: Value): Value {
  for (let rest = expectListStart(list); rest; rest = restOf(rest)) {
    const pair = rest.car;
    if (pair instanceof Cons) {
      if (matches(key, pair.car)) return pair;
    } else if (pair !== null) throw new LispError(`bad association list: ${prin1(rest)}`);
  }
  return null;
}

function member(item: Value, list: Value): Value {
  let rest = expectListStart(list);
  while (rest && !matches(item, rest.car)) rest = expectCell(rest.cdr);
  return rest;
}

function nth(index: Value, list: Value): Value {
  let left = expectNonNegative(index);
  if (!(list instanceof Cons)) throw badType("consp", list);
  let rest: Cons | null = list;
  for (; rest && left > 0; left--) rest = restOf(rest);
  return rest ? rest.car : null;
}

/** Reads a list to append to. A function, such as an S::STARTUP made by `defun`, gets AutoCAD's advice to use `defun-q`. */
function expectAppendable(value: Value): Cons | null {
  if (!(value instanceof LispFunction)) return expectListStart(value);
  throw new LispError(
    `Invalid attempt to access a compiled function definition.  You may want to define it using defun-q: ${prin1(value)}`,
  );
}

/** Implements `append`. The last list is shared, not copied. */
function append(lists: Value[]): Value {
  const result = new ListBuilder();
  for (const list of lists.slice(0, -1)) {
    for (let rest = expectAppendable(list); rest; rest = restOf(rest)) result.add(rest.car);
  }
  return result.finish(expectAppendable(lists.at(-1) ?? null));
}

function subst(replacement: Value, old: Value, list: Value): Value {
  const result = new ListBuilder();
  for (let rest = expectCell(list); rest; rest = expectCell(rest.cdr)) {
    result.add(matches(old, rest.car) ? replacement : rest.car);
  }
  return result.finish();
}

function reverse(list: Value): Value {
  let result: Value = null;
  for (let rest = expectListStart(list); rest; rest = restOf(rest)) result = new Cons(rest.car, result);
  return result;
}

function length(list: Value): number {
  let count = 0;
  for (let rest = expectListStart(list); rest; rest = restOf(rest)) count++;
  return count;
}

function last(list: Value): Value {
  let item: Value = null;
  for (let rest = expectListStart(list); rest; rest = restOf(rest)) item = rest.car;
  return item;
}

function position(item: Value, list: Value): Value {
  for (let rest = expectListStart(list), index = 0; rest; rest = restOf(rest), index++) {
    if (identical(item, rest.car)) return index;
  }
  return null;
}

export const LISTS: BuiltinTable = {
  ...Object.fromEntries(pathsUpTo(4).map((path) => [`c${path}r`, accessor(path)])),
  cons: builtin(2, 2, (_, first, rest) => new Cons(first, rest)),
  list: variadic(0, (_, items) => fromArray(items)),
  append: variadic(0, (_, lists) => append(lists)),
  assoc: builtin(2, 2, (_, key, list) => assoc(key, list)),
  member: builtin(2, 2, (_, item, list) => member(item, list)),
  nth: builtin(2, 2, (_, index, list) => nth(index, list)),
  subst: builtin(3, 3, (_, replacement, old, list) => subst(replacement, old, list)),
  reverse: builtin(1, 1, (_, list) => reverse(list)),
  length: builtin(1, 1, (_, list) => length(list)),
  last: builtin(1, 1, (_, list) => last(list)),
  "vl-list*": variadic(1, (_, items) => fromArray(items.slice(0, -1), items.at(-1))),
  "vl-list-length": builtin(1, 1, (_, list) => (tailOf(expectListStart(list)) === null ? toArray(list).length : null)),
  "vl-position": builtin(2, 2, (_, item, list) => position(item, list)),
  "vl-remove": builtin(2, 2, (_, unwanted, list) =>
    fromArray(expectList(list).filter((item) => !identical(unwanted, item))),
  ),
};
