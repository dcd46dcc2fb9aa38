import { firstOf, itemAt } from "../../base/lists.ts";
import { cosSin, type Vec2 } from "../../geometry/vector.ts";
import type { PatternLine } from "./patterns.ts";

/** One stroke of a hatch pattern. A dot has both ends in one place. */
export type Segment = readonly [start: Vec2, end: Vec2];

type Ring = readonly (readonly number[])[];

/** Clips a hatch pattern to the rings, by the even-odd rule. Returns undefined if there are more than `limit` strokes. */
export function patternSegments(
  rings: readonly Ring[],
  lines: readonly PatternLine[],
  limit: number,
): Segment[] | undefined {
  const segments: Segment[] = [];
  for (const { angle, base, offset, dashes } of lines) {
    const [cos, sin] = cosSin(angle);
    const local = (x: number, y: number): Vec2 => [x * cos + y * sin, y * cos - x * sin];
    const [shift, spacing] = local(...offset);
    if (Math.abs(spacing) < 1e-12) continue;
    const inRows = (point: readonly number[]): Vec2 => {
      const [along, across] = local(firstOf(point) - base[0], itemAt(point, 1) - base[1]);
      return [along, across / spacing];
    };
    const turned = rings.map((ring) => ring.map(inRows));
    const rows = crossings(turned, limit);
    if (!rows) return undefined;
    const period = dashes.reduce((sum, dash) => sum + Math.abs(dash), 0);

    for (const [row, places] of rows) {
      const across = row * spacing;
      const at = (along: number): Vec2 => [base[0] + along * cos - across * sin, base[1] + along * sin + across * cos];
      places.sort((a, b) => a - b);
      for (let i = 0; i + 1 < places.length; i += 2) {
        const [from, to] = [itemAt(places, i), itemAt(places, i + 1)];
        if (period > 0) {
          if (segments.length + (to - from) / period > limit) return undefined;
          for (const [start, end] of dashSpans(from, to, row * shift, dashes, period))
            segments.push([at(start), at(end)]);
        } else if (to > from) segments.push([at(from), at(to)]);
      }
    }
    if (segments.length > limit) return undefined;
  }
  return segments;
}

/** Maps each whole value of y to the x values at which the rings cross that horizontal line. */
function crossings(rings: Vec2[][], limit: number): Map<number, number[]> | undefined {
  const rows = new Map<number, number[]>();
  let count = 0;
  for (const ring of rings) {
    for (const [index, [x1, y1]] of ring.entries()) {
      const [x2, y2] = itemAt(ring, (index + 1) % ring.length);
      const [first, end] = [Math.ceil(Math.min(y1, y2)), Math.ceil(Math.max(y1, y2))];
      count += end - first;
      if (!(count <= 2 * limit) || !Number.isSafeInteger(end)) return undefined;
      for (let row = first; row < end; row++) {
        if (!rows.has(row)) rows.set(row, []);
        rows.get(row)!.push(x1 + ((x2 - x1) * (row - y1)) / (y2 - y1));
      }
    }
  }
  return rows;
}

function* dashSpans(from: number, to: number, phase: number, dashes: number[], period: number): Generator<Vec2> {
  let at = phase + Math.floor((from - phase) / period) * period;
  for (let repeats = Math.ceil((to - at) / period); repeats > 0; repeats--) {
    for (const dash of dashes) {
      if (dash >= 0 && at + dash >= from && at <= to) yield [Math.max(at, from), Math.min(at + dash, to)];
      at += Math.abs(dash);
    }
  }
}
