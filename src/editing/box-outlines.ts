// The outlines of the area that many boxes cover, on a coarse grid.
import { entryOf } from "../base/lists.ts";
import type { Box } from "../geometry/box.ts";
import type { Vec3 } from "../geometry/vector.ts";

type Corner = readonly [number, number];

/** The sides of a cell, counter-clockwise: where each starts, and where the neighbour beyond it lies. */
const SIDES = [
  { from: [0, 0], to: [1, 0], beyond: [0, -1] },
  { from: [1, 0], to: [1, 1], beyond: [1, 0] },
  { from: [1, 1], to: [0, 1], beyond: [0, 1] },
  { from: [0, 1], to: [0, 0], beyond: [-1, 0] },
] as const;

const moved = ([x, y]: Corner, [dx, dy]: Corner): Corner => [x + dx, y + dy];

/** Each outline keeps at least half a cell from the boxes. It runs counter-clockwise, or clockwise round a hole. */
export function outlinesOf(boxes: readonly Box[], size: number): Vec3[][] {
  const cells = new Map<string, Corner>();
  const first = (low: number): number => Math.floor(low / size - 0.5);
  const last = (high: number): number => Math.floor(high / size + 0.5);
  for (const { min, max } of boxes)
    for (let x = first(min[0]); x <= last(max[0]); x++)
      for (let y = first(min[1]); y <= last(max[1]); y++) cells.set(String([x, y]), [x, y]);
  const exits = new Map<string, Corner[]>();
  for (const cell of cells.values())
    for (const { from, to, beyond } of SIDES)
      if (!cells.has(String(moved(cell, beyond))))
        entryOf(exits, String(moved(cell, from)), () => []).push(moved(cell, to));
  const outlines: Vec3[][] = [];
  for (const unused of exits.values()) {
    const outline: Vec3[] = [];
    for (let at = unused.pop(); at; at = exits.get(String(at))?.pop()) outline.push([at[0] * size, at[1] * size, 0]);
    if (outline.length > 0) outlines.push(outline);
  }
  return outlines;
}
