import { Unsupported } from "../base/errors.ts";
import { firstOf, itemAt } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { editableCurve, replaceCurve, requireCurve } from "../drawing/objects/curve-records.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { type Chain, chainCurves } from "../geometry/chain.ts";
import { closestParam, closestPoint } from "../geometry/closest.ts";
import type { Curve, Polyline, Vertex } from "../geometry/curve.ts";
import {
  endParam,
  endPoint,
  isClosed,
  normalOf,
  paramSpan,
  pointAtShare,
  startParam,
  startPoint,
} from "../geometry/evaluate.ts";
import { toPolyline } from "../geometry/flatten.ts";
import { intersections } from "../geometry/intersect.ts";
import { minimumBy } from "../geometry/numeric.ts";
import { concatenateSplines, subCurve } from "../geometry/portion.ts";
import { toSpline } from "../geometry/spline-form.ts";
import { turnedOver } from "../geometry/transform.ts";
import { distance, dot, midpoint, normalizeAngle, samePoint, TAU, type Vec3, Z_AXIS } from "../geometry/vector.ts";

/** The largest gap between ends that still meet, when no fuzz distance is given. */
const JOIN_TOLERANCE = 1e-6;

/** Joins consecutive lines, arcs and polylines into one polyline, in the plane of `model` and with its width. */
export function concatenatePolylines(curves: readonly Curve[], model: Polyline, closed: boolean): Polyline {
  const { startWidth = 0, endWidth = 0 } = firstOf(model.vertices);
  const width = startWidth === endWidth ? { startWidth, endWidth } : {};
  const parts = curves.map((curve) => {
    const part = toPolyline(curve, 0);
    return (dot(part.normal, model.normal) < 0 ? (turnedOver(part) as Polyline) : part).vertices;
  });
  const vertices = parts.flatMap((part, i): Vertex[] =>
    i < parts.length - 1 || closed ? part.slice(0, -1) : [...part],
  );
  return { ...model, vertices: vertices.map((vertex) => ({ ...width, ...vertex })), closed };
}

/** Merges collinear lines, or arcs of one circle or ellipse, into one curve that also spans the gaps between them. */
function merged(curves: readonly Curve[]): Curve | undefined {
  const source = firstOf(curves);
  const liesOnSource = (curve: Curve) =>
    curve.kind === source.kind &&
    [0, 0.25, 0.5, 0.75, 1]
      .map((share) => pointAtShare(curve, share))
      .every((point) => samePoint(closestPoint(source, point, true), point, JOIN_TOLERANCE));
  if (!["line", "arc", "ellipse"].includes(source.kind) || !curves.every(liesOnSource)) return undefined;
  const paramOf = (point: Vec3) => closestParam(source, point, true);
  if (source.kind === "line") {
    const params = curves.flatMap((curve) => [paramOf(startPoint(curve)), paramOf(endPoint(curve))]);
    return subCurve(source, Math.min(...params), Math.max(...params));
  }
  const spans = curves.map((curve) => {
    const along = "normal" in curve && "normal" in source && dot(curve.normal, source.normal) > 0;
    return { start: paramOf(along ? startPoint(curve) : endPoint(curve)), sweep: paramSpan(curve) };
  });
  const reachFrom = (start: number) =>
    Math.max(...spans.map((span) => normalizeAngle(span.start - start + 1e-9) - 1e-9 + span.sweep));
  // The joined arc runs counter-clockwise from the first arc's start, or from an earlier arc that reaches it with no gap.
  const leadsIn = spans.filter(
    ({ start }) => normalizeAngle(startParam(source) - start) <= reachFrom(start) && touchAll(spans, start),
  );
  const start = minimumBy(leadsIn, (span) => reachFrom(span.start))?.start ?? startParam(source);
  return subCurve(source, start, start + Math.min(TAU, reachFrom(start)));
}

/** Whether the angular spans leave no gap, going round from `start`. */
function touchAll(spans: readonly { start: number; sweep: number }[], start: number): boolean {
  const ordered = spans
    .map((span) => ({ from: normalizeAngle(span.start - start + 1e-9), sweep: span.sweep }))
    .sort((a, b) => a.from - b.from);
  let reach = 0;
  return ordered.every(({ from, sweep }) => {
    const touches = from <= reach + 1e-8;
    reach = Math.max(reach, from + sweep);
    return touches;
  });
}

/** Closes the gaps of a chain by lengthening or shortening the segments on each side, or else by meeting halfway. */
function bridged({ curves, closed }: Chain, fuzz: number): Curve[] {
  const parts = curves.map((curve) => toPolyline(curve, 0));
  for (let i = 0; i < parts.length - (closed ? 0 : 1); i++) {
    const j = (i + 1) % parts.length;
    const [end, start] = [endPoint(itemAt(parts, i)), startPoint(itemAt(parts, j))];
    if (samePoint(end, start, JOIN_TOLERANCE)) continue;
    const last = subCurve(itemAt(parts, i), endParam(itemAt(parts, i)) - 1, endParam(itemAt(parts, i)));
    const hits = intersections(last, subCurve(itemAt(parts, j), 0, 1), { extendFirst: true, extendSecond: true });
    const hit = minimumBy(hits, ({ point }) => distance(point, end));
    const meeting = hit && distance(hit.point, end) <= 2 * fuzz ? hit.point : midpoint(end, start);
    const moved = (part: Polyline, at: number): Polyline => ({
      ...part,
      vertices: part.vertices.with(at, { ...part.vertices.at(at)!, point: meeting }),
    });
    parts[i] = moved(itemAt(parts, i), -1);
    parts[j] = moved(itemAt(parts, j), 0);
  }
  return parts;
}

function chained(chain: Chain, source: Curve, fuzz: number): Curve {
  if (chain.curves.some(({ kind }) => kind === "spline" || kind === "ellipse")) {
    const splines = chain.curves.map(toSpline);
    if (splines.some(({ degree }) => degree !== 3)) throw new Unsupported(messages().editing.joiningSpline);
    return splines.reduce(concatenateSplines);
  }
  const plane = [source, ...chain.curves].find((curve) => curve.kind === "arc" || curve.kind === "polyline");
  const normal = plane && "normal" in plane && plane.normal[2] > -1 + 1e-9 ? plane.normal : Z_AXIS;
  const model = source.kind === "polyline" ? source : { ...toPolyline(source, 0), normal };
  const joined = concatenatePolylines(bridged(chain, fuzz), model, chain.closed);
  if (joined.vertices.some(({ bulge }) => bulge !== 0) && normalOf(joined) !== joined.normal) {
    throw cannotEdit(({ editing }) => editing.notCoplanar);
  }
  return joined;
}

export interface JoinOptions {
  /** The largest gap between ends that still meet. */
  fuzz?: number | undefined;
  /** Whether to always make polylines of lines and arcs, and leave out other curves, as PEDIT does. */
  asPolyline?: boolean | undefined;
  /** Whether to join only what connects to the first entity. */
  firstOnly?: boolean | undefined;
}

/**
 * Joins whatever meets end to end, and lines or arcs that continue each other. Each result takes the layer and colour of
 * its earliest entity. Returns the results; entities that join nothing stay as they are.
 */
export function joinEntities(
  drawing: Drawing,
  given: readonly DrawingRecord[],
  options: JoinOptions = {},
): DrawingRecord[] {
  const { fuzz = 0, asPolyline = false, firstOnly = false } = options;
  const kinds = asPolyline ? ["line", "arc", "polyline"] : ["line", "arc", "polyline", "ellipse", "spline"];
  const open = [...new Set(given)].flatMap((record) => {
    const curve = editableCurve(drawing, record);
    return curve && kinds.includes(curve.kind) && !isClosed(curve) ? [{ record, curve }] : [];
  });
  if (open.length === 0 || (firstOnly && firstOf(open).record !== given[0])) return [];
  const replace = (indices: readonly number[], curve: Curve): DrawingRecord => {
    const [first, ...others] = indices.toSorted((a, b) => a - b).map((i) => itemAt(open, i).record);
    for (const other of others) drawing.remove(other);
    return replaceCurve(drawing, first!, curve);
  };
  const curves = open.map(({ curve }) => curve);
  const whole = asPolyline || open.length < 2 ? undefined : merged(curves);
  if (whole) return [replace([...curves.keys()], whole)];
  const chains = chainCurves(curves, Math.max(fuzz, JOIN_TOLERANCE)).slice(0, firstOnly ? 1 : undefined);
  return chains
    .filter(({ indices }) => indices.length > 1)
    .map((chain) => {
      const members = chain.indices.toSorted((a, b) => a - b).map((i) => itemAt(curves, i));
      return replace(chain.indices, (!asPolyline && merged(members)) || chained(chain, firstOf(members), fuzz));
    });
}

/** Makes a polyline of a line or an arc. A polyline stays as it is. */
export function convertToPolyline(drawing: Drawing, record: DrawingRecord): DrawingRecord {
  const curve = requireCurve(drawing, record, "convert");
  if (curve.kind === "polyline") return record;
  if (curve.kind !== "line" && (curve.kind !== "arc" || isClosed(curve)))
    throw cannotEdit(({ editing }) => editing.notPolyline);
  return replaceCurve(drawing, record, toPolyline(curve, 0));
}
