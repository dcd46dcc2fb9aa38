import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import {
  add,
  angleOf,
  cosSin,
  cross,
  distance,
  dot,
  lerp,
  magnitude,
  negate,
  normalize,
  normalizeAngle,
  ORIGIN,
  polar,
  scale,
  subtract,
  toDegrees,
  toRadians,
  type Vec3,
  vec3,
} from "../../geometry/vector.ts";
import { coordinatesOf, expectString } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import { isNumber, numberOf, type Real, real, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";

type Amount = number | Real | Vec3;
/** The calculator's operations, keyed by name and the kinds of the arguments: n for a number, p for a point. */
// biome-ignore lint/suspicious/noExplicitAny: the key gives the types
type Overloads = Readonly<Record<string, (...args: any[]) => number | Vec3>>;

const direction = (from: Vec3, to: Vec3): number => angleOf(subtract(to, from));

const OPERATIONS: Overloads = {
  "+ nn": (a, b) => a + b,
  "- nn": (a, b) => a - b,
  "* nn": (a, b) => a * b,
  "/ nn": (a, b) => a / b,
  "^ nn": (a, b) => a ** b,
  "- n": (a) => 0 - a,
  "+ n": (a) => a,
  "+ pp": add,
  "- pp": subtract,
  "* pp": dot,
  "& pp": cross,
  "- p": negate,
  "* pn": scale,
  "* np": (factor, vector) => scale(vector, factor),
  "/ pn": (vector, divisor) => scale(vector, 1 / divisor),
  "sin n": (degrees) => cosSin(toRadians(degrees))[1],
  "cos n": (degrees) => cosSin(toRadians(degrees))[0],
  "tang n": (degrees) => Math.tan(toRadians(degrees)),
  "asin n": (value) => toDegrees(Math.asin(value)),
  "acos n": (value) => toDegrees(Math.acos(value)),
  "atan n": (value) => toDegrees(Math.atan(value)),
  "ln n": Math.log,
  "log n": Math.log10,
  "exp n": Math.exp,
  "exp10 n": (value) => 10 ** value,
  "sqr n": (value) => value * value,
  "sqrt n": Math.sqrt,
  "abs n": Math.abs,
  "abs p": magnitude,
  "round n": Math.round,
  "trunc n": Math.trunc,
  "r2d n": toDegrees,
  "d2r n": toRadians,
  "dist pp": distance,
  "vec pp": (from, to) => subtract(to, from),
  "vec1 pp": (from, to) => normalize(subtract(to, from)),
  "plt ppn": lerp,
  "pld ppn": (from, to, length) => lerp(from, to, length / distance(from, to)),
  "ang p": (vector) => toDegrees(angleOf(vector)),
  "ang pp": (from, to) => toDegrees(direction(from, to)),
  "ang ppp": (apex, a, b) => toDegrees(normalizeAngle(direction(apex, b) - direction(apex, a))),
  "rxof p": ([x]) => x,
  "ryof p": ([, y]) => y,
  "rzof p": ([, , z]) => z,
  "[ nn": (x, y) => [x, y, 0],
  "[ nnn": (x, y, z) => [x, y, z],
  "[< nn": (length, degrees) => polar(ORIGIN, toRadians(degrees), length),
};

/** The calculator's operators, from lowest precedence to highest. */
const OPERATORS = [["+", "-"], ["*", "/", "&"], ["^"]];
const isPoint = (amount: Amount): amount is Vec3 => Array.isArray(amount);

function operate(name: string, args: Amount[]): Amount | undefined {
  const kinds = args.map((each) => (isPoint(each) ? "p" : "n")).join("");
  const result = OPERATIONS[`${name} ${kinds}`]?.(...args.map((each) => (isPoint(each) ? each : numberOf(each))));
  if (result === undefined || ![result].flat().every(Number.isFinite)) return undefined;
  if (typeof result !== "number") return result;
  const isWhole = /^[-+*]$/.test(name) ? args.every(Number.isInteger) : name === "round" || name === "trunc";
  return isWhole && result === (result | 0) ? result : real(result);
}

/** Evaluates an expression of AutoCAD's geometric calculator (CAL), without its units, snap modes and prompts. */
function calculate({ runtime }: Session, expression: string): Value {
  const tokens: string[] = expression.toLowerCase().match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_]\w*|\S/g) ?? [];

  function known<Result>(result: Result | undefined): Result {
    if (result === undefined) throw new Unsupported(messages().autocad.calculation(expression));
    return result;
  }

  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() === token;

  function itemsUpTo(close: string, first = operation(0)): Amount[] {
    const items = [first];
    while (accept(",")) items.push(operation(0));
    return known(accept(close) ? items : undefined);
  }

  function operand(): Amount {
    const token = tokens.shift() ?? "";
    if (token === "-" || token === "+") return known(operate(token, [operation(OPERATORS.length - 1)]));
    if (/^\.?\d/.test(token)) return /^\d{1,9}$/.test(token) ? Number(token) : real(Number(token));
    if (token === "[") {
      const first = operation(0);
      return known(accept("<") ? operate("[<", [first, ...itemsUpTo("]")]) : operate("[", itemsUpTo("]", first)));
    }
    if (token === "(") {
      const [inner, surplus] = itemsUpTo(")");
      return known(surplus === undefined ? inner : undefined);
    }
    if (accept("(")) return known(operate(token, itemsUpTo(")")));
    const value = runtime.get(token);
    return isNumber(value) ? value : vec3(known(coordinatesOf(value)));
  }

  function operation(level: number): Amount {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let left = operation(level + 1);
    while (operators.includes(tokens[0] ?? "")) left = known(operate(tokens.shift()!, [left, operation(level + 1)]));
    return left;
  }

  const result = operation(0);
  return known(tokens.length > 0 ? undefined : isPoint(result) ? realList(result) : result);
}

const cal = cad(1, 1, (session, expression) => calculate(session, expectString(expression)), { guessed: true });

export const calculatorFunctions: BuiltinTable = { cal, "c:cal": cal };
