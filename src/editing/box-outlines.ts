// Finds simple outlines around the area that many boxes cover, on a coarse grid.
import { firstOf, groupBy } from "../base/lists.ts";
import type { Box } from "../geometry/box.ts";
import type { Vec3 } from "../geometry/vector.ts";

/** A run of grid cells in one row: its first column, and the one after its last. */
type Span = [left: number, right: number];

/** A connected area of grid cells, as one span for each row, from the row `bottom` up. */
interface Patch {
  bottom: number;
  spans: Span[];
}

interface Part<Item> {
  patch: Patch;
  members: Item[];
}

/** The grid has this many cells along its longer side. */
const CELLS = 32;
const NEARLY_FULL = 0.7;

const widened = (a: Span, b: Span = a): Span => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
const reach = (spans: Span[]): Span => spans.reduce((a, b) => widened(a, b));

/** Fills a patch's holes and bays, so that each row and column of it is one unbroken run. An L shape stays an L. */
function filled({ bottom, spans }: Patch): Patch {
  const rows = spans.map((_, row): Span => {
    const [below, above] = [reach(spans.slice(0, row + 1)), reach(spans.slice(row))];
    return [Math.max(below[0], above[0]), Math.min(below[1], above[1])];
  });
  return { bottom, spans: rows };
}

/** Returns a patch's bounding rectangle if the patch nearly fills it, and otherwise the patch. */
function squared({ bottom, spans }: Patch): Patch {
  const whole = reach(spans);
  const area = spans.reduce((sum, [left, right]) => sum + right - left, 0);
  return { bottom, spans: area >= NEARLY_FULL * spans.length * (whole[1] - whole[0]) ? spans.map(() => whole) : spans };
}

/** Whether two patches share a cell or a piece of an edge. */
const touches = (a: Patch, b: Patch): boolean =>
  a.spans.some(([left, right], row) =>
    [-1, 0, 1].some((step) => {
      const other = b.spans[a.bottom + row + step - b.bottom];
      return other && Math.min(right, other[1]) - Math.max(left, other[0]) >= Math.abs(step);
    }),
  );

function joined(patches: readonly Patch[]): Patch {
  const rows = new Map<number, Span>();
  for (const { bottom, spans } of patches)
    for (const [row, span] of spans.entries()) rows.set(bottom + row, widened(span, rows.get(bottom + row)));
  const sorted = [...rows].sort((a, b) => a[0] - b[0]);
  return filled({ bottom: Math.min(...rows.keys()), spans: sorted.map(([, span]) => span) });
}

/** Joins the parts that touch, until none do. */
function keptApart<Item>(parts: readonly Part<Item>[]): Part<Item>[] {
  const apart = new Set<Part<Item>>();
  const waiting = [...parts];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { patch } = next;
    const met = [...apart].filter((other) => touches(patch, other.patch));
    for (const other of met) apart.delete(other);
    const all = [next, ...met];
    if (met.length === 0) apart.add(next);
    else waiting.push({ patch: joined(all.map((each) => each.patch)), members: all.flatMap((each) => each.members) });
  }
  return [...apart];
}

/** Lists a patch's corners counter-clockwise, in grid cells. */
function cornersOf({ bottom, spans }: Patch): [number, number][] {
  const side = (end: 0 | 1): [number, number][] =>
    spans.flatMap((span, row) =>
      [0, 1].flatMap((up): [number, number][] =>
        spans[row + 2 * up - 1]?.[end] === span[end] ? [] : [[span[end], bottom + row + up]],
      ),
    );
  return [...side(1), ...side(0).reverse()];
}

/** Groups items, whose boxes lie in `area`, inside outlines that have no holes and do not cross. */
export function outlinesOf<Item extends { box: Box }>(
  items: readonly Item[],
  area: Box,
): { corners: Vec3[]; members: Item[] }[] {
  const [width, height] = [area.max[0] - area.min[0], area.max[1] - area.min[1]];
  const cellOf = (side: number): number => side / Math.ceil((CELLS * side) / Math.max(width, height));
  const cell = [cellOf(width), cellOf(height)] as const;
  const spanOf = ({ min, max }: Box, axis: 0 | 1): Span => [
    Math.floor((min[axis] - area.min[axis]) / cell[axis]),
    Math.ceil((max[axis] - area.min[axis]) / cell[axis] - 1e-9),
  ];
  const seeds = groupBy(items, ({ box }) => `${spanOf(box, 0)} ${spanOf(box, 1)}`).map((alike) => {
    const { box } = firstOf(alike);
    const [bottom, top] = spanOf(box, 1);
    return { patch: { bottom, spans: Array.from({ length: top - bottom }, () => spanOf(box, 0)) }, members: [alike] };
  });
  const parts = keptApart(seeds).map(({ patch, members }) => ({ patch: squared(patch), members }));
  return keptApart(parts).map(({ patch, members }) => ({
    corners: cornersOf(patch).map(([x, y]): Vec3 => [area.min[0] + x * cell[0], area.min[1] + y * cell[1], 0]),
    members: members.flat(),
  }));
}
