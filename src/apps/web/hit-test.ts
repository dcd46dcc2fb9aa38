import { CLOSE, CUBIC, type Item, LINE, MOVE, overlaps, type Path, STEP_SIZES } from "../../render/display-list.ts";
import type { Point } from "../http/workbench/types.ts";

const gap = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function nearestOnSegment([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): Point {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const share = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) || 0));
  return [x1 + share * dx, y1 + share * dy];
}

function* segmentsOf(path: Path, steps = 12): Generator<[Point, Point]> {
  const shares = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
  let [start, at]: [Point, Point] = [
    [0, 0],
    [0, 0],
  ];
  for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
    const from = at;
    const cubic = (t: number, axis: 0 | 1) =>
      (1 - t) ** 3 * from[axis] +
      3 * (1 - t) * t * ((1 - t) * path[i + 1 + axis]! + t * path[i + 3 + axis]!) +
      t ** 3 * path[i + 5 + axis]!;
    const first: Point = path[i] === CLOSE ? start : [path[i + 1]!, path[i + 2]!];
    if (path[i] === MOVE) [start, at] = [first, first];
    for (const next of STEP_SIZES[path[i]!] === 6 ? shares.map((t): Point => [cubic(t, 0), cubic(t, 1)]) : [first]) {
      yield [at, next];
      at = next;
    }
  }
}

/** Returns a point's distance to a drawn item. Inside a text or fill it is `reach`, so that a line over it wins. */
function distanceTo(item: Item, point: Point, reach: number): number {
  const [x, y] = point;
  if ("line" in item) {
    const [ox, oy, dx, dy] = item.line;
    return item.kind === "ray" && (x - ox) * dx + (y - oy) * dy < 0
      ? Infinity
      : Math.abs((x - ox) * dy - (y - oy) * dx);
  }
  if (!overlaps(item.box, [x - reach, y - reach, x + reach, y + reach])) return Infinity;
  if (item.kind === "text") return reach;
  let [nearest, inside] = [Infinity, false];
  for (const [a, b] of segmentsOf(item.path)) {
    nearest = Math.min(nearest, gap(point, nearestOnSegment(point, a, b)));
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside;
  }
  return item.kind === "fill" && inside ? reach : nearest;
}

/** Returns the nearest drawn item within `reach`. Of equally near ones, it is the one on top. */
export function itemAt(items: readonly Item[], point: Point, reach: number): Item | undefined {
  let [found, nearest]: [Item | undefined, number] = [undefined, reach];
  for (const item of items) {
    const distance = distanceTo(item, point, reach);
    if (distance <= nearest) [found, nearest] = [item, distance];
  }
  return found;
}

/** Returns the centre of the path's cubic piece at index `at`, which starts at `from`, if that piece is a circular arc. */
function arcCenter(path: Path, at: number, from: Point): Point | undefined {
  // Points are measured from the piece's start, so that large survey coordinates keep their precision.
  const offset = (t: number, axis: 0 | 1): number =>
    3 * (1 - t) * t * ((1 - t) * (path[at + 1 + axis]! - from[axis]) + t * (path[at + 3 + axis]! - from[axis])) +
    t ** 3 * (path[at + 5 + axis]! - from[axis]);
  // The ends and the middle of a cubic piece that approximates an arc lie exactly on its circle.
  const [ax, ay, bx, by] = [offset(0.5, 0), offset(0.5, 1), offset(1, 0), offset(1, 1)];
  const [a, b, twiceArea] = [ax * ax + ay * ay, bx * bx + by * by, 2 * (ax * by - ay * bx)];
  const [x, y] = [(by * a - ay * b) / twiceArea, (ax * b - bx * a) / twiceArea];
  const error = Math.abs(Math.hypot(offset(0.25, 0) - x, offset(0.25, 1) - y) - Math.hypot(x, y));
  const isEven = Math.abs(Math.hypot(ax, ay) - Math.hypot(bx - ax, by - ay)) < 1e-6 * Math.sqrt(b);
  return isEven && error < 5e-4 * Math.hypot(x, y) ? [from[0] + x, from[1] + y] : undefined;
}

/** Lists a path's snap points (the ends of its pieces and the middles of straight ones), and the centres of its arcs. */
function snapPointsOf(path: Path): { points: Point[]; centers: Point[] } {
  const [points, centers]: [Point[], Point[]] = [[], []];
  let [start, at]: [Point, Point] = [
    [0, 0],
    [0, 0],
  ];
  for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
    const size = STEP_SIZES[path[i]!]!;
    const next: Point = size ? [path[i + size - 1]!, path[i + size]!] : start;
    if (path[i] === MOVE) start = next;
    if (path[i] !== CUBIC || path[i + 1 + size] !== CUBIC) points.push(next);
    if (path[i] === LINE || path[i] === CLOSE) points.push([(at[0] + next[0]) / 2, (at[1] + next[1]) / 2]);
    const center = path[i] === CUBIC ? arcCenter(path, i, at) : undefined;
    // The pieces of one arc share a centre, so it is listed only once.
    const last = centers.at(-1);
    if (center && !(last && gap(center, last) < 1e-6 * gap(center, at))) centers.push(center);
    at = next;
  }
  return { points, centers };
}

const centersByList = new WeakMap<readonly Item[], Point[]>();

/** Lists the centres of all arcs, cached for each list. A centre may lie far outside its arc's box, so boxes cannot find it. */
function centersIn(items: readonly Item[]): Point[] {
  const centers =
    centersByList.get(items) ??
    items.flatMap((item) => (item.kind === "stroke" && item.path.length > 9 ? snapPointsOf(item.path).centers : []));
  centersByList.set(items, centers);
  return centers;
}

const nearestOf = (points: readonly Point[], to: Point, reach: number): Point | undefined =>
  points.filter((point) => gap(point, to) <= reach).sort((a, b) => gap(a, to) - gap(b, to))[0];

/** Snaps to the nearest end, middle or centre within `reach`, or else to the centre of the arc under the pointer. */
export function snapAt(items: readonly Item[], point: Point, reach: number): Point | undefined {
  const around = [point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach] as const;
  const near = items.filter((item) => item.kind === "stroke" && overlaps(item.box, around));
  const points = near.flatMap((item) => ("path" in item ? snapPointsOf(item.path).points : []));
  const snapped = nearestOf(points.concat(centersIn(items)), point, reach);
  const under = snapped ? undefined : itemAt(near, point, reach / 2);
  if (!under || !("path" in under)) return snapped;
  const [center, second] = snapPointsOf(under.path).centers;
  if (!center || second) return undefined;
  const isOnArc = Math.abs(gap(center, point) - gap(center, [under.path[1]!, under.path[2]!])) < reach;
  return isOnArc ? center : undefined;
}
