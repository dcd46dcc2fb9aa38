import { itemAt } from "../base/lists.ts";

/** Five-point Gauss-Legendre quadrature, as [node, weight]. */
const GAUSS = [
  [0, 128 / 225],
  [0.5384693101056831, 0.47862867049936647],
  [-0.5384693101056831, 0.47862867049936647],
  [0.906179845938664, 0.23692688505618908],
  [-0.906179845938664, 0.23692688505618908],
] as const;

const MAX_HALVINGS = 12;

function gauss(f: (t: number) => number, from: number, to: number): number {
  const half = (to - from) / 2;
  return half * GAUSS.reduce((total, [node, weight]) => total + weight * f(from + half * (1 + node)), 0);
}

/** Integrates a smooth function, to within about `tolerance`. */
export function integrate(f: (t: number) => number, from: number, to: number, tolerance: number): number {
  const refine = (low: number, high: number, whole: number, depth: number): number => {
    const middle = (low + high) / 2;
    const [left, right] = [gauss(f, low, middle), gauss(f, middle, high)];
    if (depth === MAX_HALVINGS || !(Math.abs(left + right - whole) > tolerance)) return left + right;
    return refine(low, middle, left, depth + 1) + refine(middle, high, right, depth + 1);
  };
  return refine(from, to, gauss(f, from, to), 0);
}

/** Finds by bisection where a condition stops holding, between a value at which it holds and one at which it fails. */
export function bisect(holds: (t: number) => boolean, holding: number, failing: number): number {
  let [good, bad] = [holding, failing];
  for (let step = 0; step < 54; step++) {
    const middle = (good + bad) / 2;
    if (holds(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** Returns `count + 1` evenly spaced values, with both ends exact. */
export function evenSteps(from: number, to: number, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => (i === count ? to : from + ((to - from) * i) / count));
}

export function neighbours<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, i) => [itemAt(items, i), item]);
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Returns the first item with the lowest score. */
export function minimumBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const value = score(item);
    if (best === undefined || value < lowest) [best, lowest] = [item, value];
  }
  return best;
}
