import { firstOf, itemAt, lastOf } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { addCurve, replaceCurve, requireCurve } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { normalTag } from "../drawing/shapes/curve.ts";
import { stringTag } from "../formats/tags.ts";
import { closestParam } from "../geometry/closest.ts";
import type { Curve, Polyline, Vertex } from "../geometry/curve.ts";
import {
  endParam,
  isClosed,
  locate,
  pointAt,
  pointAtShare,
  shareAtParam,
  startParam,
  tangentAt,
} from "../geometry/evaluate.ts";
import { curveLength } from "../geometry/measure.ts";
import { reverseCurve, subCurve } from "../geometry/portion.ts";
import { bulgeOf, facingUp, type Segment, segmentsOf } from "../geometry/segments.ts";
import { isParallel, samePoint, TOLERANCE, type Vec3 } from "../geometry/vector.ts";
import { type Corner, type CornerStyle, type Cut, cornerOf } from "./corner.ts";
import { concatenatePolylines } from "./join.ts";

export type { CornerStyle };

export interface Picked {
  record: DrawingRecord;
  /** A point on the part of the curve that is kept. */
  pick: Vec3;
}

const tooLarge = (style: CornerStyle) =>
  cannotEdit(({ editing }) => ("radius" in style ? editing.radiusTooLarge : editing.distanceTooLarge));

/** Returns the picked segment of a polyline, or the whole of any other curve. */
function pickedPart(whole: Curve, pick: Vec3): { curve: Curve; pick: Vec3; index: number } {
  if (whole.kind !== "polyline") return { curve: whole, pick, index: 0 };
  const { segment, index } = locate(whole, closestParam(whole, pick));
  return { curve: segment, pick, index };
}

/** Returns the part of a curve that a cut keeps, or undefined if the cut leaves nothing. */
function remainder(curve: Curve, { param, keeps }: Cut): Curve | undefined {
  const [from, to] = keeps > 0 ? [param, endParam(curve)] : [startParam(curve), param];
  return to - from < -TOLERANCE ? undefined : subCurve(curve, from, Math.max(to, from + Number.EPSILON));
}

/** Drops the segments of a polyline that a fillet or chamfer has shrunk to nothing. */
function withoutRepeats(curve: Polyline): Polyline {
  const { vertices, closed } = curve;
  const repeats = (vertex: Vertex, i: number) =>
    (closed || i < vertices.length - 1) && samePoint(vertex.point, itemAt(vertices, (i + 1) % vertices.length).point);
  return { ...curve, vertices: vertices.filter((vertex, i) => !repeats(vertex, i)) };
}

/** A corner from the end of segment `from` to the start of segment `to`. Any segment between them is removed. */
interface PolylineCorner extends Corner {
  from: number;
  to: number;
}

function withCorners(curve: Polyline, corners: readonly PolylineCorner[]): Polyline {
  const segments = segmentsOf(curve);
  const [leaving, arriving] = [new Map(corners.map((c) => [c.from, c])), new Map(corners.map((c) => [c.to, c]))];
  const skipped = new Set(
    corners.flatMap(({ from, to }) => ((from + 1) % segments.length === to ? [] : [(from + 1) % segments.length])),
  );
  const vertices = segments.flatMap((segment, i): Vertex[] => {
    if (skipped.has(i)) return [];
    const [start, end] = [arriving.get(i)?.cuts[1].param, leaving.get(i)?.cuts[0].param];
    const source = itemAt(curve.vertices, i);
    const kept = subCurve(segment, start ?? startParam(segment), end ?? endParam(segment)) as Segment;
    const point = start === undefined ? source.point : pointAt(segment, start);
    const own = {
      ...source,
      point,
      bulge: bulgeOf(kept, curve.normal),
    };
    const link = leaving.get(i)?.link;
    return link ? [own, { ...source, point: pointAt(segment, end!), bulge: bulgeOf(link, curve.normal) }] : [own];
  });
  if (!curve.closed) vertices.push(lastOf(curve.vertices));
  return withoutRepeats({ ...curve, vertices });
}

/** Whether a corner fits: it takes only from the end of the first segment and the start of the second, and neither is too short. */
function fits({ cuts }: Corner, first: Curve, second: Curve): boolean {
  const leavesBoth = remainder(first, cuts[0]) !== undefined && remainder(second, cuts[1]) !== undefined;
  return cuts[0].keeps < 0 && cuts[1].keeps > 0 && leavesBoth;
}

const swapped = ({ cuts, link }: Corner): Corner => ({
  cuts: [cuts[1], cuts[0]],
  link: link && (reverseCurve(link) as Segment),
});

function cornerWithin(curve: Polyline, corner: Corner, a: number, b: number, style: CornerStyle): Polyline {
  const segments = segmentsOf(curve);
  const [from, to, ordered] = corner.cuts[0].keeps < 0 ? [a, b, corner] : [b, a, swapped(corner)];
  if (!fits(ordered, itemAt(segments, from), itemAt(segments, to))) throw tooLarge(style);
  // A corner between the two ends of an open polyline closes it.
  const closes = !curve.closed && from === segments.length - 1 && to === 0;
  const whole = closes ? { ...curve, closed: true } : curve;
  const steps = (to - from + endParam(whole)) % endParam(whole);
  if (steps > 2 || (!whole.closed && to < from)) throw cannotEdit(({ editing }) => editing.notAdjacent);
  return withCorners(whole, [{ ...ordered, from, to }]);
}

/**
 * Fillets or chamfers two curves, or two segments of one polyline. Returns the arc or line that was added, if any. If either
 * curve is a polyline, the other curve and the corner become part of it.
 */
export function cornerEntities(
  drawing: Drawing,
  first: Picked,
  second: Picked,
  style: CornerStyle,
  trim = true,
): DrawingRecord | undefined {
  const verb = "radius" in style ? "fillet" : "chamfer";
  const records = [first.record, second.record];
  const wholes = records.map((record) => requireCurve(drawing, record, verb));
  const parts = [pickedPart(firstOf(wholes), first.pick), pickedPart(itemAt(wholes, 1), second.pick)] as const;
  const same = first.record === second.record;
  if (same && parts[0].index === parts[1].index) throw cannotEdit(({ editing }) => editing.withItself(verb));
  const corner = cornerOf(parts[0], parts[1], style);
  const addLink = () => {
    const like = stringTag(first.record.tags, 8) === stringTag(second.record.tags, 8) ? first.record : undefined;
    const link = corner.link?.kind === "arc" ? facingUp(corner.link, normalTag(first.record.tags)) : corner.link;
    return link && addCurve(drawing, link, { like, space: first.record.parent });
  };
  if (!trim) return addLink();
  if (same) {
    const rounded = cornerWithin(wholes[0] as Polyline, corner, parts[0].index, parts[1].index, style);
    replaceCurve(drawing, first.record, rounded);
    return undefined;
  }

  const host = wholes.findIndex(({ kind }) => kind === "polyline");
  if (host >= 0 && wholes.some((whole) => isClosed(whole) || !["line", "arc", "polyline"].includes(whole.kind))) {
    throw cannotEdit(({ editing }) => editing.unlikeCurves(verb));
  }
  const remainders = wholes.map((whole, i) => {
    const [{ param, keeps }, { curve, index }] = [itemAt(corner.cuts, i), itemAt(parts, i)];
    if (isClosed(whole)) return whole;
    if (!remainder(curve, { param, keeps })) throw tooLarge(style);
    if (whole.kind !== "polyline") return remainder(whole, { param, keeps })!;
    const upToSegment = keeps > 0 ? subCurve(whole, index, endParam(whole)) : subCurve(whole, 0, index + 1);
    return remainder(upToSegment, { param: (keeps > 0 ? 0 : index) + shareAtParam(curve, param), keeps })!;
  });
  if (host < 0) {
    const link = addLink();
    for (const [i, curve] of remainders.entries()) {
      if (curveLength(curve) < TOLERANCE) drawing.remove(itemAt(records, i));
      else if (curve !== wholes[i]) replaceCurve(drawing, itemAt(records, i), curve);
    }
    return link;
  }
  const [before, after] = remainders.map((curve, i) =>
    itemAt(corner.cuts, i).keeps === (i ? 1 : -1) ? curve : reverseCurve(curve),
  );
  const pieces = [before!, ...(corner.link ? [corner.link] : []), after!];
  const joined = concatenatePolylines(pieces, wholes[host] as Polyline, false);
  const keepsDirection = itemAt(corner.cuts, host).keeps === (host ? 1 : -1);
  const directed = keepsDirection ? joined : (reverseCurve(joined) as Polyline);
  replaceCurve(drawing, itemAt(records, host), withoutRepeats(directed));
  drawing.remove(itemAt(records, 1 - host));
  return undefined;
}

/** Fillets or chamfers every corner between straight segments of a polyline. Arcs that round a corner are replaced. */
export function cornerPolyline(
  drawing: Drawing,
  record: DrawingRecord,
  style: CornerStyle,
): { done: number; tooShort: number } {
  const given = requireCurve(drawing, record, "radius" in style ? "fillet" : "chamfer");
  if (given.kind !== "polyline") throw cannotEdit(({ editing }) => editing.notFlatPolyline);
  const curve = withoutRepeats(given);
  const segments = segmentsOf(curve);
  const at = (i: number) => (curve.closed ? i % segments.length : i);
  const corners: PolylineCorner[] = [];
  let tooShort = 0;
  for (const [from, segment] of segments.entries()) {
    const to = at(segments[at(from + 1)]?.kind === "arc" ? from + 2 : from + 1);
    const next = segments[to];
    if (segment.kind !== "line" || next?.kind !== "line" || isParallel(tangentAt(segment, 0), tangentAt(next, 0)))
      continue;
    const atMiddle = (curve: Curve) => ({ curve, pick: pointAtShare(curve, 0.5) });
    const corner = cornerOf(atMiddle(segment), atMiddle(next), style);
    const [earlier, later] = [
      corners.at(-1)?.to === from ? corners.at(-1) : undefined,
      corners[0]?.from === to ? corners[0] : undefined,
    ];
    const clear =
      (earlier?.cuts[1].param ?? 0) <= corner.cuts[0].param + TOLERANCE &&
      corner.cuts[1].param <= (later?.cuts[0].param ?? Infinity) + TOLERANCE;
    if (fits(corner, segment, next) && clear) corners.push({ ...corner, from, to });
    else tooShort++;
  }
  if (corners.length > 0) replaceCurve(drawing, record, withCorners(curve, corners));
  return { done: corners.length, tooShort };
}
