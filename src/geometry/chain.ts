import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import { boxOf } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import type { Curve } from "./curve.ts";
import { endPoint, isClosed, startPoint } from "./evaluate.ts";
import { minimumBy } from "./numeric.ts";
import { reverseCurve } from "./portion.ts";
import { distance, samePoint } from "./vector.ts";

export interface Chain {
  /** The chain's curves, each reversed if needed to start where the one before ends. */
  curves: Curve[];
  /** The curves' indexes in the list that was given. */
  indices: number[];
  closed: boolean;
}

/** Links finite curves end to end into chains. Each chain keeps the direction of its earliest curve. */
export function chainCurves(curves: readonly Curve[], tolerance: number): Chain[] {
  // End 2i is the start of curve i, and end 2i + 1 is its end.
  const ends = curves.flatMap((curve) => [startPoint(curve), endPoint(curve)]);
  const boxes = ends.map((end) => boxOf([end]));
  const touching = ends.map((): number[] => []);
  for (const [i, j] of nearPairs(boxes, boxes, tolerance)) {
    if (samePoint(itemAt(ends, i), itemAt(ends, j), tolerance) && !isClosed(itemAt(curves, j >> 1)))
      itemAt(touching, i).push(j);
  }
  const unused = new Set(curves.keys());
  const chains: Chain[] = [];
  for (const first of unused) {
    unused.delete(first);
    // Each link is the number of the end at which the chain enters a curve.
    const links = [2 * first];
    const closed = () =>
      isClosed(itemAt(curves, first)) ||
      ((links.length > 1 || itemAt(curves, first).kind === "polyline") &&
        samePoint(itemAt(ends, firstOf(links)), itemAt(ends, lastOf(links) ^ 1), tolerance));
    const take = (end: number): number | undefined => {
      const free = closed() ? [] : itemAt(touching, end).filter((other) => unused.has(other >> 1));
      const next = minimumBy(free, (other) => distance(itemAt(ends, end), itemAt(ends, other)));
      if (next !== undefined) unused.delete(next >> 1);
      return next;
    };
    for (let next = take(lastOf(links) ^ 1); next !== undefined; next = take(next ^ 1)) links.push(next);
    for (let next = take(firstOf(links)); next !== undefined; next = take(next ^ 1)) links.unshift(next ^ 1);
    chains.push({
      curves: links.map((link) => (link & 1 ? reverseCurve(itemAt(curves, link >> 1)) : itemAt(curves, link >> 1))),
      indices: links.map((link) => link >> 1),
      closed: closed(),
    });
  }
  return chains;
}
