import type { Vec3 } from "../geometry/vector.ts";
import { LispError } from "./errors.ts";
import { prin1 } from "./printer.ts";
import { Cons, isList, magnitude, Real, Sym, tailOf, toArray, type Value } from "./values.ts";

/** An argument of a built-in: `undefined` when an optional one was left out. */
export type Argument = Value | undefined;

/** Makes AutoCAD's "bad argument type" error. `test` is spelt as AutoCAD spells it: "stringp", "numberp:", "lentityp". */
export function badType(test: string, value: Argument): LispError {
  return new LispError(`bad argument type: ${test} ${prin1(value ?? null)}`);
}

export function badValue(rule: string, value: Argument): LispError {
  return new LispError(`bad argument value: ${rule} ${prin1(value ?? null)}`);
}

export function expectString(value: Argument): string {
  if (typeof value === "string") return value;
  throw badType("stringp", value);
}

export function expectInteger(value: Argument): number {
  if (typeof value === "number") return value;
  throw badType("fixnump:", value);
}

export function expectNonNegative(value: Argument): number {
  const integer = expectInteger(value);
  if (integer < 0) throw badValue("non-negative:", integer);
  return integer;
}

export function expectNumber(value: Argument): number {
  if (typeof value === "number") return value;
  if (value instanceof Real) return value.value;
  throw badType("numberp:", value);
}

export function expectSymbol(value: Argument): Sym {
  if (value instanceof Sym) return value;
  throw badType("symbolp", value);
}

/** Reads an argument that is a string, or a symbol that stands for its name. */
export function expectName(value: Argument): string {
  if (typeof value === "string") return value;
  if (value instanceof Sym) return value.name;
  throw badType("(or stringp symbolp):", value);
}

/** Checks that a value starts a list, without walking it. */
export function expectListStart(value: Argument): Cons | null {
  if (isList(value)) return value;
  throw badType("listp", value);
}

export function badList(tail: Value): LispError {
  return new LispError(`bad list: ${prin1(tail)}`);
}

/** Returns the elements of an argument that must be a proper list. */
export function expectList(value: Argument): Value[] {
  const start = expectListStart(value);
  const tail = tailOf(start);
  if (tail !== null) throw badList(tail);
  return toArray(start);
}

export type Coordinates = [x: number, y: number, z?: number] & number[];

/** Returns the two or three coordinates of a point, or undefined if the value is not one. */
export function coordinatesOf(value: Argument): Coordinates | undefined {
  if (!(value instanceof Cons && value.cdr instanceof Cons)) return undefined;
  const x = magnitude(value.car);
  const y = magnitude(value.cdr.car);
  const third = value.cdr.cdr;
  if (x === undefined || y === undefined) return undefined;
  if (third === null) return [x, y];
  const z = third instanceof Cons && third.cdr === null ? magnitude(third.car) : undefined;
  return z === undefined ? undefined : [x, y, z];
}

export function expectCoordinates(value: Argument): Coordinates {
  const coordinates = coordinatesOf(value);
  if (coordinates) return coordinates;
  throw badType("2D/3D point:", value);
}

/** Reads an argument that must be a point. A 2D point gets z = 0. */
export function expectPoint(value: Argument): Vec3 {
  const [x, y, z = 0] = expectCoordinates(value);
  return [x, y, z];
}

/** Reads an argument that must be an entity name, selection set or other object. `test` is as in `badType`. */
export function expectInstance<Instance>(
  value: Argument,
  type: abstract new (...args: never[]) => Instance,
  test: string,
): Instance {
  if (value instanceof type) return value;
  throw badType(test, value);
}
