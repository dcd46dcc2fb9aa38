import { messages } from "../../../base/messages/messages.ts";
import { LispError } from "../../../lisp/errors.ts";
import { prin1, princ } from "../../../lisp/printer.ts";
import {
  equal,
  exactSym,
  fromArray,
  isNumber,
  LispObject,
  numberOf,
  Real,
  real,
  T,
  type Value,
} from "../../../lisp/values.ts";

/** The numbers of COM's variant types. For an array, `array` is added to the type of its elements. */
export const VB = {
  empty: 0,
  null: 1,
  integer: 2,
  long: 3,
  single: 4,
  double: 5,
  string: 8,
  object: 9,
  boolean: 11,
  variant: 12,
  byte: 17,
  array: 8192,
} as const;

export const TRUE = exactSym(":vlax-true");
export const FALSE = exactSym(":vlax-false");
export const NULL = exactSym(":vlax-null");
export const comBool = (condition: boolean): Value => (condition ? TRUE : FALSE);

export class Variant extends LispObject {
  readonly typeName = "variant";

  constructor(
    readonly type: number,
    readonly value: Value,
  ) {
    super();
  }

  print(): string {
    const shown = this.value instanceof SafeArray ? "..." : (coerce(this.value, VB.string) ?? princ(this.value));
    return `#<variant ${this.type} ${shown}>`;
  }

  override equals(other: LispObject): boolean {
    return other instanceof Variant && other.type === this.type && equal(other.value, this.value);
  }
}

export type Bounds = readonly [lower: number, upper: number];

export class SafeArray extends LispObject {
  readonly typeName = "safearray";

  constructor(
    readonly type: number,
    /** The array's elements in one flat list, with the last dimension varying fastest. */
    readonly items: Value[],
    readonly bounds: readonly Bounds[] = [[0, items.length - 1]],
  ) {
    super();
  }

  print(): string {
    return "#<safearray...>";
  }

  override equals(other: LispObject): boolean {
    return other instanceof SafeArray && other.type === this.type && equal(other.toList(), this.toList());
  }

  copy(): SafeArray {
    return new SafeArray(this.type, [...this.items], this.bounds);
  }

  /** Converts the array to nested Lisp lists, one level for each dimension. */
  toList(convert: (item: Value) => Value = (item) => item): Value {
    let next = 0;
    const nest = (depth: number): Value => {
      const bounds = this.bounds[depth];
      return bounds
        ? fromArray(Array.from({ length: sizeOf(bounds) }, () => nest(depth + 1)))
        : convert(this.items[next++]!);
    };
    return nest(0);
  }
}

export const sizeOf = ([lower, upper]: Bounds): number => upper - lower + 1;

export function noCoercion(value: Value): LispError {
  return new LispError(
    `lisp value has no coercion to VARIANT with this type:  ${prin1(value)}`,
    messages().activex.convertArguments,
  );
}

export const unwrap = (value: Value): Value => (value instanceof Variant ? value.value : value);

function truthOf(value: Value): boolean | undefined {
  if (value === TRUE || value === T) return true;
  return value === FALSE ? false : undefined;
}

function numberFrom(value: Value): number | undefined {
  if (isNumber(value)) return numberOf(value);
  if (value === null) return 0;
  if (typeof value === "string")
    return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value) ? Number(value) : undefined;
  const truth = truthOf(value);
  return truth === undefined ? undefined : truth ? -1 : 0;
}

/** Formats a number as Visual Basic does. */
function numberText(value: number, digits: number): string {
  const [mantissa, power] = value
    .toExponential(digits - 1)
    .split("e")
    .map(Number) as [number, number];
  if (power >= -4 && power < digits) return String(Number(value.toPrecision(digits)));
  return `${mantissa}E${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}

const INTEGER_RANGES: Readonly<Record<number, Bounds>> = {
  [VB.integer]: [-32768, 32767],
  [VB.long]: [-(2 ** 31), 2 ** 31 - 1],
  [VB.byte]: [0, 255],
};
const roundToEven = (value: number): number =>
  (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)) + 0;
const isComObject = (value: Value): boolean => value instanceof LispObject && value.typeName === "VLA-OBJECT";

/** Converts a value to a variant type as COM would. Returns undefined if COM would refuse. */
export function coerce(given: Value, type: number): Value | undefined {
  if (type === VB.variant) return variantOf(given);
  const value = unwrap(given);
  if (value instanceof SafeArray) return type === VB.array + value.type || type === VB.array ? value : undefined;
  if (type === VB.empty || type === VB.null) return null;
  if (type === VB.object) return value === null || isComObject(value) ? value : undefined;
  if (type === VB.string && (typeof value === "string" || value === null)) return value ?? "";
  if (type === VB.boolean && typeof value === "string" && /^(true|false)$/i.test(value))
    return comBool(value.length === 4);
  const number = numberFrom(value);
  if (number === undefined) return undefined;
  if (type === VB.string) return numberText(number, 15);
  if (type === VB.boolean) return comBool(number !== 0);
  if (type === VB.double || type === VB.single) return real(type === VB.single ? Math.fround(number) : number);
  const [range, rounded] = [INTEGER_RANGES[type], roundToEven(number)];
  return range && rounded >= range[0] && rounded <= range[1] ? rounded : undefined;
}

/** Wraps a value in a variant of its own type. Returns undefined if COM has no such type. */
export function variantOf(value: Value): Variant | undefined {
  if (value instanceof Variant) return value;
  if (value instanceof SafeArray) return new Variant(VB.array + value.type, value.copy());
  if (value === null) return new Variant(VB.empty, null);
  if (value === NULL) return new Variant(VB.null, null);
  if (typeof value === "number") return new Variant(VB.long, value);
  if (typeof value === "string") return new Variant(VB.string, value);
  if (value instanceof Real) return new Variant(VB.double, value);
  if (isComObject(value)) return new Variant(VB.object, value);
  const truth = truthOf(value);
  return truth === undefined ? undefined : new Variant(VB.boolean, comBool(truth));
}

export function requireCoerced(value: Value, type: number): Value {
  const result = coerce(value, type);
  if (result === undefined) throw noCoercion(value);
  return result;
}

export const arrayVariant = (type: number, items: Value[]): Variant =>
  new Variant(VB.array + type, new SafeArray(type, items));
export const doubles = (numbers: readonly number[]): Variant => arrayVariant(VB.double, numbers.map(real));

/** Converts a result as `vlax-get` and `vlax-invoke` do: arrays become lists, and a Boolean becomes -1 or 0. */
export function plainValue(given: Value): Value {
  const value = unwrap(given);
  if (value instanceof SafeArray) return value.toList(plainValue);
  return value === TRUE ? -1 : value === FALSE ? 0 : value;
}

export function requireVariant(value: Value): Variant {
  const variant = variantOf(value);
  if (!variant) throw noCoercion(value);
  return variant;
}
