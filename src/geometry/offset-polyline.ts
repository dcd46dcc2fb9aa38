import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import { curveBounds } from "./bounds.ts";
import { boxOf } from "./box.ts";
import { nearPairs } from "./box-pairs.ts";
import { distanceToCurve } from "./closest.ts";
import { circle, line, type Polyline, type Vertex } from "./curve.ts";
import { endParam, paramSpan, pointAtShare, shareAtParam, startParam, tangentAt } from "./evaluate.ts";
import { intersections, mutualCuts } from "./intersect.ts";
import { curveArea, curveLength } from "./measure.ts";
import { minimumBy } from "./numeric.ts";
import { splitCurve, subCurve } from "./portion.ts";
import { besideEdge, encloses } from "./region.ts";
import {
  bulgeSegment,
  polylineAlong,
  type Segment,
  segmentEnd,
  segmentLength,
  segmentStart,
  segmentsOf,
} from "./segments.ts";
import { cross, distance, dot, samePoint, TAU, toleranceAt, type Vec3 } from "./vector.ts";

// Offsets a polyline. Each segment is moved sideways, the gaps at outer corners are closed, and all are cut where they cross.
// Pieces that come too near the original are dropped, and the rest are joined into polylines.

/** A piece of the offset, with the vertex whose widths it takes. */
interface Stretch {
  segment: Segment;
  source: Vertex;
  /** The moved segment that this piece was cut from. */
  origin?: Segment;
}

/** The sharp tip that closes an outer corner. Other pieces may not pass through it. */
interface Mitre {
  outline: Polyline;
  sides: Segment[];
}

/**
 * An inner corner that turns by less than this many radians is trimmed at once. The later step, which drops pieces that are too
 * near the original, would keep its overlapping ends, since they are at almost the right distance.
 */
const SHALLOW_TURN = 0.1;

const rightOf = (segment: Segment, share: number, by: number): Vec3 => besideEdge(segment, share, -by);

function shifted(segment: Segment, by: number, tolerance: number): Segment | undefined {
  if (segment.kind === "line") return line(rightOf(segment, 0, by), rightOf(segment, 1, by));
  const radius = segment.radius + by * Math.sign(segment.normal[2]);
  return radius > tolerance ? { ...segment, radius } : undefined;
}

/** Returns how far past its end `before` must run, and `after` before its start, for the two to meet. */
function overshoots(before: Segment, after: Segment, corner: Vec3): [number, number] | undefined {
  const hits = intersections(before, after, { extendFirst: true, extendSecond: true });
  const ahead = hits.filter((hit) => hit.first >= endParam(before) && hit.second <= startParam(after));
  const hit = minimumBy(ahead, ({ point }) => distance(point, corner));
  return hit && [hit.first - endParam(before), startParam(after) - hit.second];
}

function rawOffset(sources: Stretch[], closed: boolean, by: number, round: boolean, tolerance: number) {
  const moved = sources.map(({ segment }) => shifted(segment, by, tolerance));
  const extension = sources.map(() => ({ before: 0, after: 0 }));
  const joins: (Segment | undefined)[] = [];
  const mitres: Mitre[] = [];
  for (let i = 0; i < sources.length - (closed ? 0 : 1); i++) {
    const j = (i + 1) % sources.length;
    const [a, b] = [itemAt(sources, i).segment, itemAt(sources, j).segment];
    const [from, to, corner] = [rightOf(a, 1, by), rightOf(b, 0, by), segmentEnd(a)];
    const [u, v] = [tangentAt(a, endParam(a)), tangentAt(b, startParam(b))];
    const turn = Math.atan2(cross(u, v)[2] * Math.sign(by), dot(u, v));
    const [before, after] = [moved[i], moved[j]];
    if (samePoint(from, to, tolerance)) continue;
    if (turn < 0 && turn > 1e-9 - Math.PI) {
      const hit =
        before &&
        after &&
        turn > -SHALLOW_TURN &&
        minimumBy(intersections(before, after), ({ point }) => distance(point, from));
      if (hit && shareAtParam(before, hit.first) > 0.5 && shareAtParam(after, hit.second) < 0.5) {
        itemAt(extension, i).after = hit.first - endParam(before);
        itemAt(extension, j).before = startParam(after) - hit.second;
      }
      continue;
    }
    const past = !round && before && after ? overshoots(before, after, corner) : undefined;
    if (!past || !before || !after) {
      joins[i] = bulgeSegment(from, to, Math.sign(by) * Math.tan(Math.abs(turn) / 4));
      continue;
    }
    [itemAt(extension, i).after, itemAt(extension, j).before] = past;
    const sides = [
      subCurve(before, endParam(before), endParam(before) + past[0]),
      subCurve(after, startParam(after) - past[1], startParam(after)),
    ] as Segment[];
    mitres.push({ sides, outline: polylineAlong([line(corner, from), ...sides, line(to, corner)], true) });
  }
  const stretches = sources.flatMap(({ source }, i) => {
    const segment = moved[i];
    const { before, after } = itemAt(extension, i);
    const fits = segment && (segment.kind === "line" || paramSpan(segment) + before + after < TAU);
    const extended = fits
      ? (subCurve(segment, startParam(segment) - before, endParam(segment) + after) as Segment)
      : segment;
    return [extended, joins[i]].flatMap((part) => (part ? [{ segment: part, source }] : []));
  });
  return { stretches, mitres };
}

/** Links pieces end to end into chains. Where there is a choice, the next in drawing order wins. */
function stitch(pieces: Stretch[], closed: boolean, tolerance: number): Stretch[][] {
  const followers = pieces.map((): number[] => []);
  const [ends, starts] = [segmentEnd, segmentStart].map((at) => pieces.map(({ segment }) => boxOf([at(segment)])));
  for (const [i, j] of nearPairs(ends!, starts!, tolerance)) if (i !== j) itemAt(followers, i).push(j);
  const followed = new Set(followers.flat());
  const onLoop = (i: number) => followed.has(i) && itemAt(followers, i).length > 0;
  const looped = pieces.filter((_, i) => closed && onLoop(i));
  if (closed && looped.length < pieces.length) return stitch(looped, closed, tolerance);
  const unused = new Set(pieces.keys());
  const chains: Stretch[][] = [];
  for (const first of [...[...unused].filter((i) => !followed.has(i)), ...unused]) {
    const chain: Stretch[] = [];
    for (let i: number | undefined = first; i !== undefined && unused.delete(i); ) {
      const current: number = i;
      chain.push(itemAt(pieces, current));
      const choices: number[] = itemAt(followers, current).filter((j) => unused.has(j) || j === first);
      i = minimumBy(choices, (j) => (j - current + pieces.length) % pieces.length);
    }
    if (chain.length > 0) chains.push(chain);
  }
  return chains;
}

/**
 * Offsets a polyline of the XY plane to the right of its direction. Outer corners are sharp, or arcs with `round`.
 * A shape may split into several, or vanish.
 */
export function offsetPlanarPolyline(curve: Polyline, by: number, round: boolean): Polyline[] {
  const tolerance = Math.max(10 * toleranceAt(firstOf(curve.vertices).point), 1e-9 * curveLength(curve));
  const sources = segmentsOf(curve)
    .map((segment, i) => ({ segment, source: itemAt(curve.vertices, i) }))
    .filter(({ segment }) => segmentLength(segment) > tolerance);
  if (sources.length === 0) return [];
  const { stretches, mitres } = rawOffset(sources, curve.closed, by, round, tolerance);
  const originals = sources.map(({ segment }) => segment);

  // Pieces are also cut by a circle around each open end, and by the offset on the curve's other side.
  const caps = curve.closed ? [] : [segmentStart(firstOf(originals)), segmentEnd(lastOf(originals))];
  const farSide = rawOffset(sources, curve.closed, -by, true, tolerance).stretches;
  const cutters = [...caps.map((end) => circle(end, Math.abs(by))), ...farSide.map(({ segment }) => segment)];
  const segments = stretches.map(({ segment }) => segment);
  const cuts = mutualCuts(segments, tolerance, cutters);
  const pieces = stretches.flatMap(({ segment }, index) =>
    (splitCurve(segment, itemAt(cuts, index)) as Segment[])
      .filter((piece) => segmentLength(piece) > tolerance)
      .map((piece) => ({ piece, index, probes: [0.5, 0.02, 0.98].map((share) => pointAtShare(piece, share)) })),
  );

  const boxes = pieces.map(({ probes }) => boxOf(probes));
  const dropped = new Set<number>();
  for (const [i, j] of nearPairs(boxes, originals.map(curveBounds), Math.abs(by))) {
    if (dropped.has(i)) continue;
    const [{ probes }, original] = [itemAt(pieces, i), itemAt(originals, j)];
    if (probes.some((probe) => distanceToCurve(original, probe) < Math.abs(by) - tolerance)) dropped.add(i);
  }
  for (const [i, j] of nearPairs(
    boxes,
    mitres.map(({ outline }) => curveBounds(outline)),
  )) {
    const [middle, { outline, sides }] = [itemAt(pieces, i).probes[0]!, itemAt(mitres, j)];
    if (encloses(outline, middle) && sides.every((side) => distanceToCurve(side, middle) > tolerance)) dropped.add(i);
  }

  // Where two pieces lie on top of each other, only one is kept.
  for (const [i, j] of nearPairs(boxes, boxes, tolerance)) {
    const same = (probe: Vec3, k: number) => samePoint(probe, itemAt(pieces, j).probes[k]!, 10 * tolerance);
    if (j < i && !dropped.has(j) && itemAt(pieces, i).probes.every(same)) dropped.add(i);
  }

  const kept: Stretch[] = [];
  for (const [i, { piece, index }] of pieces.entries()) {
    if (dropped.has(i)) continue;
    kept.push({ segment: piece, source: itemAt(stretches, index).source, origin: itemAt(stretches, index).segment });
  }
  return stitch(kept, curve.closed, 10 * tolerance).flatMap((chain) => assemble(chain, curve.closed, 10 * tolerance));
}

/** Joins neighbouring pieces that were cut from the same segment back into one. */
function rejoin(chain: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const stretch of chain) {
    const last = joined.at(-1);
    if (!last || last.origin !== stretch.origin) joined.push(stretch);
    else {
      const end = endParam(last.segment) + paramSpan(stretch.segment);
      const segment = subCurve(last.segment, startParam(last.segment), end);
      joined[joined.length - 1] = { ...last, segment: segment as Segment };
    }
  }
  return joined;
}

function assemble(pieces: Stretch[], closed: boolean, tolerance: number): Polyline[] {
  const chain = rejoin(pieces);
  const segments = chain.map(({ segment }) => segment);
  const meets = samePoint(segmentStart(firstOf(segments)), segmentEnd(lastOf(segments)), tolerance);
  const result = polylineAlong(segments, meets);
  if (meets ? curveArea(result) <= tolerance * curveLength(result) : closed) return [];
  const vertices = result.vertices.map((vertex, i) => ({ ...(chain[i] ?? lastOf(chain)).source, ...vertex }));
  return [{ ...result, vertices }];
}
