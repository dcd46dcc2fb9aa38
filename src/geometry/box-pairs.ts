import Flatbush from "flatbush";
import { type Box, boxesOverlap } from "./box.ts";

/** Below this many pairs, trying each is quicker than building an index. */
const INDEX_FROM_PAIRS = 2000;

/** Yields the index pairs of the boxes from two lists that come within `margin` of each other, in plan view. */
export function* nearPairs(first: readonly Box[], second: readonly Box[], margin = 0): Generator<[number, number]> {
  if (first.length * second.length < INDEX_FROM_PAIRS || first.length < 8) {
    for (const [i, a] of first.entries()) {
      for (const [j, b] of second.entries()) if (boxesOverlap(a, b, margin)) yield [i, j];
    }
    return;
  }
  const index = new Flatbush(second.length);
  const finite = (value: number) => Math.max(-1e99, Math.min(1e99, value));
  for (const { min, max } of second) index.add(finite(min[0]), finite(min[1]), finite(max[0]), finite(max[1]));
  index.finish();
  for (const [i, { min, max }] of first.entries()) {
    const found = index.search(min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin);
    for (const j of found.sort((a, b) => a - b)) yield [i, j];
  }
}
