import { badType, expectInteger, expectNumber } from "../arguments.ts";
import { add, divide, multiply, type Operation, remainder, subtract } from "../arithmetic.ts";
import { type Builtin, type BuiltinTable, builtin, variadic } from "../builtins.ts";
import { LispError } from "../errors.ts";
import { prin1 } from "../printer.ts";
import { bool, Real, real, type Value } from "../values.ts";

function operate(operation: Operation, a: Value, b: Value): Value {
  const result = operation(a, b);
  if (result !== undefined) return result;
  expectNumber(a);
  expectNumber(b);
  throw new LispError("divide by zero");
}

/** Defines an arithmetic function of any number of arguments. With none the result is 0, even for `*`. */
function folding(operation: Operation, alone = (value: Value): Value => value): Builtin {
  return variadic(0, (_, args) => {
    const [first = 0] = args;
    expectNumber(first);
    return args.length <= 1 ? alone(first) : args.reduce((total, arg) => operate(operation, total, arg));
  });
}

/** Defines `min` or `max`. The result is an integer if all the arguments are. */
function extreme(choose: (a: number, b: number) => number): Builtin {
  return variadic(0, (_, args) => {
    const best = args.length > 0 ? args.map(expectNumber).reduce((a, b) => choose(a, b)) : 0;
    return args.some((arg) => arg instanceof Real) ? real(best) : best;
  });
}

function unary(compute: (number: number, value: Value) => Value): Builtin {
  return builtin(1, 1, (_, value) => compute(expectNumber(value), value));
}

function realFunction(compute: (number: number) => number, isDefined = (_: number) => true): Builtin {
  return unary((number, value) => {
    if (!isDefined(number)) throw new LispError(`function undefined for argument: ${prin1(value)}`);
    return real(compute(number));
  });
}

function bitwise(combine: (a: number, b: number) => number): Builtin {
  return variadic(0, (_, args) => (args.length > 0 ? args.map(expectInteger).reduce(combine) : 0));
}

function expectBits(value: Value): number {
  if (typeof value !== "number") throw badType("INT", value);
  return value;
}

function integerPower(base: number, exponent: number): number {
  if (exponent < 0) return Math.trunc(base ** exponent) | 0;
  let result = 1;
  for (let square = base, bits = exponent; bits > 0; bits >>= 1, square = Math.imul(square, square)) {
    if (bits & 1) result = Math.imul(result, square);
  }
  return result;
}

function expt(base: Value, exponent: Value): Value {
  const [x, y] = [expectNumber(base), expectNumber(exponent)];
  if (x === 0 && y <= 0) throw new LispError("function undefined for 0 in negative power");
  if (typeof base === "number" && typeof exponent === "number") return integerPower(x, y);
  if (x < 0 && !Number.isInteger(y)) {
    throw new LispError("x**y is undefined when x is real < 0, and y is not a whole number");
  }
  return real(x ** y);
}

function gcd(first: Value, second: Value): number {
  let [a, b] = [expectInteger(first), expectInteger(second)];
  if (a <= 0 || b <= 0) throw new LispError(`improper argument: ${a <= 0 ? a : b}`);
  while (b > 0) [a, b] = [b, a % b];
  return a;
}

/** Implements `boole`. The four bits of its operator are the truth table. */
function boole(args: Value[]): number {
  const [operator = 0, ...operands] = args.map(expectInteger);
  if (operator < 0 || operator > 15) throw new LispError(`boole arg1 < 0 or > 15: ${operator}`);
  return operands.reduce((a, b) =>
    [a & b, a & ~b, ~a & b, ~a & ~b].reduce((result, bits, row) => (operator & (1 << row) ? result | bits : result), 0),
  );
}

export const NUMBERS: BuiltinTable = {
  "+": folding(add),
  "-": folding(subtract, (value) => operate(multiply, value, -1)),
  "*": folding(multiply),
  "/": folding(divide),
  rem: folding(remainder),
  "1+": unary((_, value) => operate(add, value, 1)),
  "1-": unary((_, value) => operate(subtract, value, 1)),
  max: extreme(Math.max),
  min: extreme(Math.min),
  abs: unary((number, value) => (value instanceof Real ? real(Math.abs(number)) : Math.abs(number) | 0)),
  fix: unary((number) => (Math.trunc(number) === (number | 0) ? number | 0 : real(Math.trunc(number)))),
  float: unary(real),
  sqrt: realFunction(Math.sqrt, (number) => number >= 0),
  log: realFunction(Math.log, (number) => number > 0),
  exp: realFunction(Math.exp),
  sin: realFunction(Math.sin),
  cos: realFunction(Math.cos),
  atan: builtin(1, 2, (_, y, x = 1) => real(Math.atan2(expectNumber(y), expectNumber(x)))),
  expt: builtin(2, 2, (_, base, exponent) => expt(base, exponent)),
  gcd: builtin(2, 2, (_, a, b) => gcd(a, b)),
  zerop: unary((number) => bool(number === 0)),
  minusp: unary((number) => bool(number < 0)),
  "vl-infp": unary((number) => bool(Math.abs(number) === Number.POSITIVE_INFINITY)),
  // `vl-nanp` always returns nil, as AutoCAD 2021 does even for a NaN.
  "vl-nanp": unary(() => null),
  logand: bitwise((a, b) => a & b),
  logior: bitwise((a, b) => a | b),
  boole: variadic(2, (_, args) => boole(args)),
  "~": builtin(1, 1, (_, value) => ~expectBits(value)),
  lsh: builtin(0, 2, (_, value = 0, count = 0) => {
    const [bits, shift] = [expectBits(value), expectBits(count)];
    return shift < 0 ? (bits >>> -shift) | 0 : bits << shift;
  }),
};
