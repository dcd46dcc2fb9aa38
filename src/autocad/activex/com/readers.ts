import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { magnitude, normalize, type Vec3, vec3 } from "../../../geometry/vector.ts";
import { LispError } from "../../../lisp/errors.ts";
import { Cons, numberOf, type Real, Sym, toArray, type Value } from "../../../lisp/values.ts";
import { automationError, type Call, invalidInput, type Reader, VlaObject } from "./com.ts";
import { noCoercion, requireCoerced, SafeArray, TRUE, unwrap, VB, variantOf } from "./variant.ts";

export const typeMismatch = (suggestion = ""): LispError =>
  new LispError("ActiveX Server returned an error: Type mismatch", suggestion);

/** Reads a required argument. It refuses nil, which COM treats as an omitted argument. */
export const given: Reader<Value> = (value) => {
  if (value === undefined || value === null)
    throw new LispError("ActiveX Server returned an error: Parameter not optional", messages().activex.nilValue);
  return value;
};

const scalar =
  (type: number): Reader<Value> =>
  (value, call) =>
    requireCoerced(given(value, call), type);

export const double: Reader<number> = (value, call) => numberOf(scalar(VB.double)(value, call) as Real);
export const integer = scalar(VB.long) as Reader<number>;
export const text = scalar(VB.string) as Reader<string>;
export const boolean: Reader<boolean> = (value, call) => scalar(VB.boolean)(value, call) === TRUE;

export function optional<Result>(reader: Reader<Result>): Reader<Result | undefined> {
  const read: Reader<Result | undefined> = (value, call) =>
    value === undefined || unwrap(value) === null ? undefined : reader(value, call);
  return Object.assign(read, { optional: true });
}

export const object: Reader<VlaObject> = (value, call) => {
  const held = scalar(VB.object)(value, call);
  if (held instanceof VlaObject && !held.released) return held;
  throw typeMismatch();
};

/** Reads an argument as the elements of an array, or of a list for the functions that take lists. */
export const items: Reader<Value[]> = (value, call) => {
  const held = unwrap(given(value, call));
  if (held instanceof SafeArray) return held.items;
  if (held instanceof Cons && call.plain) return toArray(held);
  throw variantOf(held) ? typeMismatch(messages().activex.needsArray) : noCoercion(held);
};

export const arrayOf =
  <Result>(reader: Reader<Result>): Reader<Result[]> =>
  (value, call) =>
    items(value, call).map((item) => reader(item, call));

/** Reads an array of reals. A list of integers becomes an array of integers, which AutoCAD refuses. */
export const numbers: Reader<number[]> = (value, call) => {
  const elements = items(value, call);
  if (elements.length > 0 && elements.every((element) => typeof element === "number")) {
    throw call.plain
      ? new LispError("Exception occurred", messages().activex.needsReals)
      : automationError("Invalid argument type", messages().activex.needsDoubles);
  }
  return elements.map((element) => double(element, call));
};

export const wrongCount = (suggestion: string): LispError =>
  automationError("Incorrect number of elements in SafeArray", suggestion);

/** Makes a reader that splits a flat array of numbers into points of `size` coordinates. */
export const pointsOf =
  (size: 2 | 3, least: number, most = Infinity): Reader<Vec3[]> =>
  (value, call) => {
    const flat = numbers(value, call);
    const count = flat.length / size;
    if (!Number.isInteger(count) || count < least || count > most)
      throw wrongCount(messages().activex.coordinateCount(size, flat.length));
    return Array.from({ length: count }, (_, i) => vec3(flat.slice(i * size, (i + 1) * size)));
  };

export const point: Reader<Vec3> = (value, call) => firstOf(pointsOf(3, 1, 1)(value, call));
/** Reads a direction as a unit vector. A vector of length zero is refused. */
export const direction: Reader<Vec3> = (value, call) => {
  const vector = point(value, call);
  if (magnitude(vector) === 0) throw invalidInput(messages().activex.direction);
  return normalize(vector);
};

export const flatPoint: Reader<Vec3> = (value, call) => firstOf(pointsOf(2, 1, 1)(value, call));

/** Reads a collection index, which is a position from 0 or a name. */
export const index: Reader<number | string> = (value, call) => {
  const held = unwrap(given(value, call));
  return typeof held === "string" ? held : integer(held, call);
};

/** Reads an output argument, a quoted symbol, and returns a function that sets it. Under `vlax-invoke` nothing is set. */
export const output: Reader<(result: Value) => void> =
  (value, { session, plain }: Call) =>
  (result) => {
    if (value instanceof Sym && !plain) session.runtime.set(value, result);
  };
