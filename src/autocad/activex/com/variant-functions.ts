import { messages } from "../../../base/messages/messages.ts";
import { coordinatesOf, expectInstance, expectInteger, expectList, expectNumber } from "../../../lisp/arguments.ts";
import { type BuiltinTable, builtin, MANY } from "../../../lisp/builtins.ts";
import { LispError, LispFault } from "../../../lisp/errors.ts";
import { prin1 } from "../../../lisp/printer.ts";
import { Cons, fromArray, isNumber, numberOf, real, toArray, type Value } from "../../../lisp/values.ts";
import {
  type Bounds,
  coerce,
  doubles,
  noCoercion,
  requireCoerced,
  requireVariant,
  SafeArray,
  sizeOf,
  Variant,
  VB,
  variantOf,
} from "./variant.ts";

const MAX_SAFEARRAY_ELEMENTS = 10_000_000;

const expectVariant = (value: Value) => expectInstance(value, Variant, "variantp");
const expectArray = (value: Value) => expectInstance(value, SafeArray, "safearrayp");
const invalidIndex = () =>
  new LispError("ActiveX Server returned an error: Invalid index", messages().activex.emptyArray);

function typed(value: Value, type: number): Variant | undefined {
  const converted = coerce(value, type);
  if (converted === undefined) return undefined;
  return converted instanceof SafeArray || converted instanceof Variant
    ? variantOf(converted)
    : new Variant(type, converted);
}

function boundsOf(pair: Value): Bounds {
  if (!(pair instanceof Cons) || typeof pair.car !== "number" || typeof pair.cdr !== "number") {
    throw new LispError("Array specification (bounds) is not a dotted pair.");
  }
  if (pair.cdr < pair.car) throw new LispError("Upper bound in SAFEARRAYBOUND occurred to be less than lower.");
  return [pair.car, pair.cdr];
}

function makeArray(type: number, bounds: Bounds[]): SafeArray {
  const size = bounds.reduce((product, pair) => product * sizeOf(pair), 1);
  if (size > MAX_SAFEARRAY_ELEMENTS)
    throw new LispFault("limit", messages().activex.arrayTooLarge(MAX_SAFEARRAY_ELEMENTS));
  return new SafeArray(type, Array<Value>(size).fill(coerce(null, type) ?? null), bounds);
}

function fill(array: SafeArray, values: Value): SafeArray {
  const flat = (nested: Value, depth: number): Value[] => {
    if (depth === array.bounds.length) return [nested];
    const items = toArray(nested);
    if (items.length === sizeOf(array.bounds[depth]!)) return items.flatMap((item) => flat(item, depth + 1));
    throw new LispError(`vlax-safearray-fill failed.  Invalid initialization list. ${array.print()} ${prin1(values)}`);
  };
  for (const [i, value] of flat(values, 0).entries()) array.items[i] = requireCoerced(value, array.type);
  return array;
}

function positionOf(array: SafeArray, indexes: Value[], verb: string): number {
  if (indexes.length !== array.bounds.length)
    throw new LispError(`safearray-${verb}-element failed. Wrong count of indexes: ${indexes.length}`);
  return array.bounds.reduce((position, bounds, i) => {
    const index = expectInteger(indexes[i]);
    if (index < bounds[0] || index > bounds[1]) throw invalidIndex();
    return position * sizeOf(bounds) + index - bounds[0];
  }, 0);
}

function bound(array: Value, dimension: Value, side: 0 | 1): number {
  const bounds = expectArray(array).bounds[expectInteger(dimension) - 1];
  if (!bounds) throw invalidIndex();
  return bounds[side];
}

function point(args: Value[]): Variant {
  const given = args.length === 1 ? (args[0] ?? null) : fromArray(args);
  toArray(given).forEach(expectNumber);
  const [x, y = 0, z = 0] = coordinatesOf(given) ?? [];
  if (x === undefined) throw new LispError(`bad 3D point${given instanceof Cons ? " list" : ""}: ${prin1(given)}`);
  return doubles([x, y, z]);
}

function matrix(rows: Value): Variant {
  const cells = toArray(rows).map(toArray);
  if (cells.length !== 4 || !cells.every((row) => row.length === 4 && row.every(isNumber)))
    throw new LispError(`bad transform matrix list: ${prin1(rows)}`);
  const items = cells.flat().map((cell) => real(numberOf(cell as number)));
  const side: Bounds = [0, 3];
  return requireVariant(new SafeArray(VB.double, items, [side, side]));
}

const variantValue = builtin(1, 1, (_: unknown, variant: Value) => expectVariant(variant).value);

export const variantFunctions: BuiltinTable = {
  "vlax-make-variant": builtin(0, 2, (_, value = null, type = null) => {
    const variant = type === null ? variantOf(value) : typed(value, expectInteger(type));
    if (!variant) throw noCoercion(value);
    return variant;
  }),
  "vlax-variant-type": builtin(1, 1, (_, variant) => expectVariant(variant).type),
  "vlax-variant-value": variantValue,
  "variant-value": variantValue,
  "vlax-variant-change-type": builtin(
    2,
    2,
    (_, variant, type) => typed(expectVariant(variant), expectInteger(type)) ?? null,
  ),
  "vlax-3d-point": builtin(1, 3, (_, ...args) => point(args)),
  "vlax-tmatrix": builtin(1, 1, (_, rows) => matrix(rows)),
  "vlax-make-safearray": builtin(2, 17, (_, type, ...bounds) => makeArray(expectInteger(type), bounds.map(boundsOf))),
  "vlax-safearray-fill": builtin(2, 2, (_, array, values) => fill(expectArray(array), fromArray(expectList(values)))),
  "vlax-safearray->list": builtin(1, 1, (_, array) => {
    if (expectArray(array).items.length === 0) throw invalidIndex();
    return expectArray(array).toList();
  }),
  "safearray-value": builtin(1, 1, (_, array) => expectArray(array).toList()),
  "vlax-safearray-get-element": builtin(
    2,
    MANY,
    (_, array, ...indexes) => expectArray(array).items[positionOf(expectArray(array), indexes, "get")]!,
  ),
  "vlax-safearray-put-element": builtin(3, MANY, (_, given, ...rest) => {
    const array = expectArray(given);
    array.items[positionOf(array, rest.slice(0, -1), "put")] = requireCoerced(rest.at(-1) ?? null, array.type);
    return rest.at(-1) ?? null;
  }),
  "vlax-safearray-get-dim": builtin(1, 1, (_, array) => expectArray(array).bounds.length),
  "vlax-safearray-get-l-bound": builtin(2, 2, (_, array, dimension) => bound(array, dimension, 0)),
  "vlax-safearray-get-u-bound": builtin(2, 2, (_, array, dimension) => bound(array, dimension, 1)),
  "vlax-safearray-type": builtin(1, 1, (_, array) => expectArray(array).type),
};
