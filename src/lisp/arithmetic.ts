import { magnitude, Real, type Value } from "./values.ts";

/**
 * An arithmetic operation. Two integers give an integer that wraps at 32 bits; a real makes the result real. The result is
 * `undefined` for anything that is not a number, and for a zero divisor.
 */
export type Operation = (a: Value | undefined, b: Value) => number | Real | undefined;

// The operations are written out one by one, since V8 runs them several times slower if one factory makes them all.

export const add: Operation = (a, b) => {
  if (a instanceof Real && b instanceof Real) return new Real(a.value + b.value);
  return typeof a === "number" && typeof b === "number" ? (a + b) | 0 : mixed(a, b, (x, y) => x + y);
};

export const subtract: Operation = (a, b) => {
  if (a instanceof Real && b instanceof Real) return new Real(a.value - b.value);
  return typeof a === "number" && typeof b === "number" ? (a - b) | 0 : mixed(a, b, (x, y) => x - y);
};

export const multiply: Operation = (a, b) => {
  if (a instanceof Real && b instanceof Real) return new Real(a.value * b.value);
  return typeof a === "number" && typeof b === "number" ? Math.imul(a, b) : mixed(a, b, (x, y) => x * y);
};

export const divide: Operation = (a, b) => {
  if (!isDivisor(b)) return undefined;
  if (a instanceof Real && b instanceof Real) return new Real(a.value / b.value);
  return typeof a === "number" && typeof b === "number" ? (a / b) | 0 : mixed(a, b, (x, y) => x / y);
};

export const remainder: Operation = (a, b) => {
  if (!isDivisor(b)) return undefined;
  return typeof a === "number" && typeof b === "number" ? (a % b) | 0 : mixed(a, b, (x, y) => x % y);
};

function isDivisor(value: Value): boolean {
  return value instanceof Real ? value.value !== 0 : value !== 0;
}

function mixed(a: Value | undefined, b: Value, operate: (x: number, y: number) => number): Real | undefined {
  const x = magnitude(a);
  const y = magnitude(b);
  return x === undefined || y === undefined ? undefined : new Real(operate(x, y));
}
