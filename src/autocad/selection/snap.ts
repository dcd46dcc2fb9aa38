import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import { blocksOf, can, isInsert, isText } from "../../drawing/objects/index.ts";
import { curvesOf, MAX_BLOCK_NESTING } from "../../drawing/shapes/shape.ts";
import { spatialIndex } from "../../drawing/shapes/spatial-index.ts";
import { isVisible } from "../../drawing/structure/layers.ts";
import { SNAPS_SUSPENDED } from "../../drawing/variables/system.ts";
import { numberTag } from "../../formats/tags.ts";
import { closestPoint, distanceToCurve } from "../../geometry/closest.ts";
import type { Curve } from "../../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint } from "../../geometry/evaluate.ts";
import { intersections } from "../../geometry/intersect.ts";
import { invert, transformPoint } from "../../geometry/matrix.ts";
import { curveLength, paramAtDistance } from "../../geometry/measure.ts";
import { centroid } from "../../geometry/moments.ts";
import { regionOf } from "../../geometry/region.ts";
import { angleOnArc, pointOnArc, segmentsOf } from "../../geometry/segments.ts";
import { planView, transformExactly } from "../../geometry/transform.ts";
import { distance, magnitude, samePoint, type Vec3, Z_AXIS } from "../../geometry/vector.ts";
import { pixelSize } from "../coordinates.ts";
import { placedAt } from "../entities/traits.ts";
import type { Session } from "../session.ts";
import { guessOffScreen, inUsersView } from "./find.ts";

/** The bit of each object snap mode in OSMODE. A mode can be named by its first three letters. */
// biome-ignore format: a table
export const SNAP_MODES = {
  none: 0, off: 0, quick: 0, endpoint: 1, midpoint: 2, center: 4, centre: 4, node: 8, quadrant: 16, intersection: 32,
  insertion: 64, perpendicular: 128, tangent: 256, nearest: 512, gcenter: 1024, apparent: 2048, extension: 4096, parallel: 8192,
};
const QUARTERS = [0, 0.5, 1, 1.5].map((share) => share * Math.PI);

/** Parses snap modes such as "_end,_mid" to OSMODE bits. "_non" gives 0, and other text gives undefined. */
export function snapModesOf(text: string): number | undefined {
  let bits = 0;
  for (const word of text.toLowerCase().split(",")) {
    const typed = word.trim().replace(/^_/, "");
    const mode = typed.length >= 3 && Object.entries(SNAP_MODES).find(([name]) => name.startsWith(typed));
    if (!mode) return undefined;
    bits |= mode[1];
  }
  return bits;
}

const isOn = (curve: Curve, point: Vec3): boolean => distanceToCurve(curve, point) < 1e-6;

function pointsFrom(curve: Curve, modes: number, from: Vec3): Vec3[] {
  const points = modes & SNAP_MODES.perpendicular ? [closestPoint(curve, from, true)] : [];
  if (curve.kind !== "arc") return points;
  const [toward, apart] = [angleOnArc(curve, from), distance(from, curve.center)];
  const spread = Math.acos(curve.radius / apart);
  if (modes & SNAP_MODES.perpendicular) points.push(pointOnArc(curve, toward + Math.PI));
  if (modes & SNAP_MODES.tangent && apart > curve.radius)
    points.push(pointOnArc(curve, toward + spread), pointOnArc(curve, toward - spread));
  return points.filter((point) => isOn(curve, point));
}

function pointsOfCurve(curve: Curve, modes: number): Vec3[] {
  const points: Vec3[] = [];
  const hasEnds = curve.kind !== "ray" && !isClosed(curve);
  if (modes & SNAP_MODES.endpoint && hasEnds) points.push(startPoint(curve), endPoint(curve));
  if (modes & SNAP_MODES.endpoint && curve.kind === "ray" && !curve.bothWays) points.push(curve.origin);
  if (modes & SNAP_MODES.midpoint && hasEnds)
    points.push(pointAt(curve, paramAtDistance(curve, curveLength(curve) / 2)));
  if (curve.kind !== "arc" && curve.kind !== "ellipse") return points;
  if (modes & SNAP_MODES.center) points.push(curve.center);
  if (modes & SNAP_MODES.quadrant)
    points.push(...QUARTERS.map((angle) => pointAt(curve, angle)).filter((point) => isOn(curve, point)));
  return points;
}

function pointsOfRecord(drawing: Drawing, record: DrawingRecord, modes: number): Vec3[] {
  const curve = modes & SNAP_MODES.gcenter && curveOf(drawing, record);
  if (curve && (curve.kind === "polyline" || curve.kind === "spline") && isClosed(curve)) {
    const [x, y] = centroid(regionOf([curve]));
    return [[x, y, startPoint(curve)[2]]];
  }
  if (!(modes & (record.type === "POINT" ? SNAP_MODES.node : SNAP_MODES.insertion))) return [];
  return [record, ...drawing.subEntities(record)]
    .map((each) => placedAt(drawing, each))
    .filter((point) => point !== undefined);
}

/** Lists an entity's curves that can be snapped to, also inside blocks near the point. Text, points and hatches have none. */
function snapCurves(drawing: Drawing, record: DrawingRecord, point: Vec3, reach: number, depth = 0): readonly Curve[] {
  if (isText(record) || record.type === "POINT" || record.type === "HATCH" || depth > MAX_BLOCK_NESTING) return [];
  const isGrid = isInsert(record) && numberTag(record.tags, 70, 1) * numberTag(record.tags, 71, 1) > 1;
  if (!can(record, "blocks") || isGrid) return curvesOf(drawing, record);
  return blocksOf(drawing, record).flatMap(({ name, matrix }) => {
    const block = drawing.block(name);
    const [inner, innerReach] = [
      transformPoint(invert(matrix), point),
      reach / Math.min(magnitude(matrix.x), magnitude(matrix.y)),
    ];
    return (block ? spatialIndex(drawing, block).nearest(inner, innerReach) : [])
      .flatMap((part) => snapCurves(drawing, part, inner, innerReach, depth + 1))
      .flatMap((curve) => transformExactly(curve, matrix));
  });
}

/** Lists the lines, arcs and other single curves that pass through the snap aperture, in plan view. */
function curvesNear(drawing: Drawing, records: DrawingRecord[], point: Vec3, reach: number): Curve[] {
  const isNear = (curve: Curve): boolean => {
    const [x, y] = closestPoint(curve, [point[0], point[1], startPoint(curve)[2]]);
    return Math.hypot(x - point[0], y - point[1]) <= reach;
  };
  return records
    .flatMap((record) => snapCurves(drawing, record, point, reach))
    .flatMap((curve): readonly Curve[] => (curve.kind === "polyline" ? segmentsOf(curve) : [curve]))
    .filter(isNear);
}

/** Returns where two curves cross in plan view, at the height of the first. */
function apparentCrossings(session: Session, first: Curve, second: Curve): Vec3[] {
  return intersections(planView(first), planView(second)).flatMap(({ point }) => {
    const [lifted] = intersections(first, { kind: "ray", origin: point, direction: Z_AXIS, bothWays: true });
    if (lifted && !isOn(second, lifted.point)) session.runtime.guessed.add(messages().autocad.guesses.apparent);
    return lifted ? [lifted.point] : [];
  });
}

/**
 * Returns where object snap puts a point, or undefined if it finds nothing. As in AutoCAD, the aperture only has to touch the
 * entity: the snap point may be far away. Points are in WCS; `from` serves perpendicular and tangent.
 */
export function snapPoint(
  session: Session,
  point: Vec3,
  modes: number,
  from?: Vec3,
  isRunning = false,
): Vec3 | undefined {
  const { drawing } = session;
  const reach = session.variables.number("APERTURE") * pixelSize(session);
  const near = spatialIndex(drawing, drawing.currentSpace)
    .nearest(point, reach)
    .filter((record) => isVisible(drawing, record));
  guessOffScreen(session, near);
  // Outside the view we assume the worst case for the code: a running snap acts, and an explicit one finds nothing.
  const records = isRunning ? near : inUsersView(session, near);
  const meetings = (a: Curve, b: Curve): Vec3[] =>
    modes & SNAP_MODES.apparent ? apparentCrossings(session, a, b) : intersections(a, b).map((each) => each.point);
  const curves = curvesNear(drawing, records, point, reach);
  const crossings = modes & (SNAP_MODES.intersection | SNAP_MODES.apparent) ? curves : [];
  const exact = [
    ...records.flatMap((record) => pointsOfRecord(drawing, record, modes)),
    ...curves.flatMap((curve) => [...pointsOfCurve(curve, modes), ...(from ? pointsFrom(curve, modes, from) : [])]),
    ...crossings
      .flatMap((curve, index) => crossings.slice(index + 1).flatMap((other) => meetings(curve, other)))
      .filter(([x, y]) => Math.hypot(x - point[0], y - point[1]) <= reach * Math.SQRT2),
  ];
  const inAperture = exact.filter((each) => distance(each, point) <= reach);
  const nearest =
    modes & SNAP_MODES.nearest && inAperture.length === 0 ? curves.map((curve) => closestPoint(curve, point)) : [];
  return [...exact, ...nearest].sort((a, b) => distance(a, point) - distance(b, point))[0];
}

/** Applies the running object snaps (OSMODE) to a point in WCS. */
export function runningSnap(session: Session, point: Vec3, from?: Vec3): Vec3 {
  session.onSnappable?.(point);
  const modes = session.variables.number("OSMODE");
  if (modes === 0 || modes & SNAPS_SUSPENDED) return point;
  const snapped = snapPoint(session, point, modes, from, true) ?? point;
  return samePoint(snapped, point) ? point : snapped;
}
