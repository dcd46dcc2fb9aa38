// The values that describe a run's result for comparison, and the rules for when two of them are equal.
import { type Matrix, transformPoint, transformVector } from "../../geometry/matrix.ts";
import { distance, magnitude, toDegrees, type Vec3 } from "../../geometry/vector.ts";

/** A point in world coordinates, or a vector if `isDirection` is set. Both are transformed when the drawing is. */
export class Place {
  constructor(
    readonly xyz: Vec3,
    readonly isDirection = false,
  ) {}
}

/** A collection that is compared without regard to the order of its items. */
export class Bag {
  constructor(readonly items: readonly Datum[]) {}
}

export type Datum = null | boolean | number | string | Place | Bag | readonly Datum[] | Fields;
export type Fields = { readonly [name: string]: Datum | undefined };

/** The tolerances within which two results still count as the same. */
export interface Leeway {
  /** Whether a difference of one in the last decimal of a text counts. Otherwise it is put down to rounding. */
  isExact?: boolean;
  /** The names of fields that are not compared, at any depth. */
  ignores?: readonly string[];
  /** Whether points may differ in Z. */
  inPlan?: boolean;
  /** Tests whether two different numbers may count as equal. `unit` is the size of the last decimal place shown. */
  allowsNumber?(expected: number, actual: number, unit: number): boolean;
  /** Normalises each text before two texts are compared. */
  normalText?(text: string): string;
}

const NUMBERS = /(-?\d*\.?\d+)/;

/** Returns the size of the last decimal place that a number shows: 0.01 for "12.50". */
export const unitOf = (shown: string): number => 10 ** -(shown.split(".")[1]?.length ?? 0);

export const numbersIn = (text: string): string[] => text.split(NUMBERS).filter((_, at) => at % 2 === 1);

/** Compares two texts. A number's last decimal may differ by 1, since the order of arithmetic can change rounding. */
function sameText(a: string, b: string, leeway: Leeway): boolean {
  const [left, right] = [a, b].map((text) => leeway.normalText?.(text) ?? text) as [string, string];
  if (left === right) return true;
  const [ours, theirs] = [left.split(NUMBERS), right.split(NUMBERS)];
  const samePart = (part: string, at: number): boolean => {
    const other = theirs[at] ?? "";
    if (part === other || at % 2 === 0) return part === other;
    const unit = Math.max(unitOf(part), unitOf(other));
    const isTipped =
      !leeway.isExact &&
      unit < 1 &&
      part.length === other.length &&
      Math.abs(Number(part) - Number(other)) < 1.5 * unit;
    return isTipped || Boolean(leeway.allowsNumber?.(Number(part), Number(other), unit));
  };
  return ours.length === theirs.length && ours.every(samePart);
}

function samePlace(a: Vec3, b: Vec3, { inPlan }: Leeway): boolean {
  return distance(a, inPlan ? [b[0], b[1], a[2]] : b) <= 1e-5 + 1e-8 * magnitude(a);
}

/** Returns the items of `ours` that have no match in `theirs`, and the other way round. */
export function unmatched<Item>(
  ours: readonly Item[],
  theirs: readonly Item[],
  same: (a: Item, b: Item) => boolean,
): [Item[], Item[]] {
  const spare = theirs.toReversed();
  const missing = ours.filter((item) => {
    // The ends are tried first, since most lists are in the same order or the opposite one.
    const at = spare.length > 2 && same(item, spare[0] as Item) ? 0 : spare.findLastIndex((other) => same(item, other));
    if (at >= 0) spare.splice(at, 1);
    return at < 0;
  });
  return [missing, spare.reverse()];
}

export const isFields = (datum: Datum | undefined): datum is Fields =>
  typeof datum === "object" && datum !== null && datum.constructor === Object;

/** Lists the names of the fields in which two descriptions differ. */
export function differingFields(a: Fields, b: Fields, leeway: Leeway = {}): string[] {
  return Object.keys({ ...a, ...b }).filter(
    (name) => !leeway.ignores?.includes(name) && !sameDatum(a[name], b[name], leeway),
  );
}

export function sameDatum(a: Datum | undefined = null, b: Datum | undefined = null, leeway: Leeway = {}): boolean {
  const same = (x: Datum | undefined, y: Datum | undefined): boolean => sameDatum(x, y, leeway);
  if (a === b) return true;
  if (typeof a === "string" && typeof b === "string") return sameText(a, b, leeway);
  if (typeof a === "number" && typeof b === "number")
    return Math.abs(a - b) <= 1e-6 + 1e-7 * Math.abs(a) || Boolean(leeway.allowsNumber?.(a, b, 1e-6));
  if (a instanceof Place && b instanceof Place) return samePlace(a.xyz, b.xyz, leeway);
  if (a instanceof Bag && b instanceof Bag)
    return a.items.length === b.items.length && unmatched(a.items, b.items, same)[0].length === 0;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (!isFields(a) || !isFields(b)) return false;
  for (const name in { ...a, ...b }) if (!leeway.ignores?.includes(name) && !same(a[name], b[name])) return false;
  return true;
}

export function transformed<Kind extends Datum | undefined>(datum: Kind, matrix: Matrix): Kind;
export function transformed(datum: Datum | undefined, matrix: Matrix): Datum | undefined {
  if (datum instanceof Place)
    return new Place((datum.isDirection ? transformVector : transformPoint)(matrix, datum.xyz), datum.isDirection);
  if (datum instanceof Bag) return new Bag(transformed(datum.items, matrix));
  if (Array.isArray(datum)) return datum.map((item) => transformed(item, matrix));
  if (!isFields(datum)) return datum;
  // A block's contents are not transformed, since they are in the block's own coordinates.
  return Object.fromEntries(
    Object.entries(datum).map(([name, value]) => [name, name === "contents" ? value : transformed(value, matrix)]),
  );
}

/** Lists every point in a value, at any depth. */
export function placesIn(datum: Datum | undefined): Vec3[] {
  if (datum instanceof Place) return datum.isDirection ? [] : [datum.xyz];
  const inner =
    datum instanceof Bag ? datum.items : Array.isArray(datum) ? datum : isFields(datum) ? Object.values(datum) : [];
  return inner.flatMap(placesIn);
}

const LONGEST_DESCRIPTION = 90;

export function describeDatum(datum: Datum | undefined): string {
  const whole = (of: Datum | undefined): string => {
    if (typeof of === "number") return String(Number(of.toFixed(4)));
    if (of instanceof Place && of.isDirection && !of.xyz[2])
      return `${whole((toDegrees(Math.atan2(of.xyz[1], of.xyz[0])) + 360) % 360)}°`;
    if (of instanceof Place) return (of.xyz[2] ? of.xyz : of.xyz.slice(0, 2)).map(whole).join(",");
    if (of instanceof Bag) return whole(of.items);
    if (Array.isArray(of)) return `(${of.slice(0, 12).map(whole).join(" ")})`;
    if (isFields(of))
      return Object.entries(of)
        .map(([name, value]) => `${name} ${whole(value)}`)
        .join(", ");
    return of === null || of === undefined ? "nil" : JSON.stringify(of);
  };
  const text = whole(datum);
  return text.length > LONGEST_DESCRIPTION ? `${text.slice(0, LONGEST_DESCRIPTION)}…` : text;
}
