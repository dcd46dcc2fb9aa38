// Makes old-style polylines (POLYLINE), and the fitted and splined forms that PEDIT gives them.

import { firstOf, itemAt } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { appearanceOf, currentAppearance } from "../../../drawing/objects/curve-records.ts";
import { is3dPolyline } from "../../../drawing/objects/entities/polyline.ts";
import { FLAT_VERTEX } from "../../../drawing/objects/entities/vertex.ts";
import { constantWidth } from "../../../drawing/objects/entities/vertices.ts";
import { ensureSequenceEnd, setProps } from "../../../drawing/objects/index.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { numberTag, type Tags, withTag, xdataTags } from "../../../formats/tags.ts";
import type { Polyline, Vertex } from "../../../geometry/curve.ts";
import { pointAtShare } from "../../../geometry/evaluate.ts";
import { worldToOcs } from "../../../geometry/matrix.ts";
import { splineFromControlPoints } from "../../../geometry/spline.ts";
import {
  add,
  angleOf,
  distance,
  normalize,
  normalizeAngle,
  polar,
  subtract,
  type Vec3,
} from "../../../geometry/vector.ts";
import type { Session } from "../../session.ts";
import { guess, missingOption } from "../prompts/dialogue.ts";

const FITTED = { curve: 2, spline: 4 } as const;
const VERTEX = { addedByCurve: 1, addedBySpline: 8, frame: 16 } as const;

/** A vertex in the polyline's own plane (OCS). */
type Stored = Vertex & { flags?: number };

const inPlane = ({ vertices, normal }: Polyline): Stored[] =>
  vertices.map((vertex) => ({ ...vertex, point: worldToOcs(vertex.point, normal) }));

function writeVertices(drawing: Drawing, owner: DrawingRecord, vertices: readonly Stored[]): void {
  for (const old of drawing.subEntities(owner)) drawing.remove(old);
  for (const { point, bulge, startWidth = 0, endWidth = 0, flags = 0 } of vertices) {
    const body = FLAT_VERTEX.body.write({ point, bulge, startWidth, endWidth, flags });
    drawing.add("VERTEX", [...appearanceOf(owner.tags), [100, "AcDbVertex"], ...body], owner);
  }
  ensureSequenceEnd(drawing, owner);
}

/** Adds an old-style POLYLINE. With `like`, it takes that entity's appearance, flags and xdata. */
export function addHeavyPolyline(drawing: Drawing, curve: Polyline, like?: DrawingRecord): DrawingRecord {
  const vertices = inPlane(curve);
  const width = constantWidth(vertices.map((vertex) => ({ startWidth: 0, endWidth: 0, ...vertex }))) ?? 0;
  const tags: Tags = [
    ...(like ? appearanceOf(like.tags) : currentAppearance(drawing)),
    [100, "AcDb2dPolyline"],
    [66, 1],
    [10, [0, 0, firstOf(vertices).point[2]]],
    [39, numberTag(like?.tags ?? [], 39)],
    [70, numberTag(like?.tags ?? [], 70) | Number(curve.closed)],
    [40, width],
    [41, width],
    [210, curve.normal],
    ...xdataTags(like?.tags ?? []),
  ];
  const record = drawing.add("POLYLINE", tags, like?.parent);
  writeVertices(drawing, record, vertices);
  return record;
}

/** Returns the vertices that the user gave a polyline, without those that fitting added. */
function ownVertices(drawing: Drawing, record: DrawingRecord, curve: Polyline): Stored[] {
  if (record.type !== "POLYLINE") return inPlane(curve).map((vertex) => ({ ...vertex, bulge: 0 }));
  return drawing
    .subEntities(record)
    .map(({ tags }) => FLAT_VERTEX.body.read(tags))
    .filter(({ flags }) => !(flags & (VERTEX.addedByCurve | VERTEX.addedBySpline)))
    .map(({ point, startWidth, endWidth }) => ({ point, startWidth, endWidth, bulge: 0 }));
}

const signed = (angle: number): number => normalizeAngle(angle + Math.PI) - Math.PI;

/** Fits two arcs to each segment, as PEDIT Fit does. At each vertex their tangent bisects the segments' directions. */
function curveFitted(vertices: Stored[], closed: boolean): Stored[] {
  const count = closed ? vertices.length : vertices.length - 1;
  const pointOf = (i: number): Vec3 => itemAt(vertices, (i + vertices.length) % vertices.length).point;
  const chord = (i: number): Vec3 => normalize(subtract(pointOf(i + 1), pointOf(i)));
  const slant = (vertex: number, segment: number): number | undefined =>
    closed || (vertex > 0 && vertex < count)
      ? signed(angleOf(add(chord(vertex - 1), chord(vertex))) - angleOf(chord(segment)))
      : undefined;
  return vertices.flatMap((vertex, i): Stored[] => {
    if (i === count) return [vertex];
    const [start, end] = [slant(i, i) ?? -(slant(i + 1, i) ?? 0), slant(i + 1, i) ?? -(slant(i, i) ?? 0)];
    const aside = (start - end) / 4;
    const reach = distance(vertex.point, pointOf(i + 1)) / 2 / Math.cos(aside);
    const joint = polar(vertex.point, angleOf(chord(i)) + aside, reach);
    return [
      { ...vertex, bulge: Math.tan((aside - start) / 2) },
      { ...vertex, point: joint, bulge: Math.tan((end + aside) / 2), flags: VERTEX.addedByCurve },
    ];
  });
}

function splineFitted({ variables }: Session, frame: Stored[], closed: boolean): Stored[] {
  const points = frame.map(({ point }) => point);
  const spline = splineFromControlPoints(points, variables.number("SPLINETYPE") === 5 ? 2 : 3, closed);
  const steps = Math.abs(variables.number("SPLINESEGS")) * (closed ? frame.length : frame.length - spline.degree);
  const fitted = Array.from({ length: closed ? steps : steps + 1 }, (_, i) => ({
    ...firstOf(frame),
    point: pointAtShare(spline, i / steps),
    flags: VERTEX.addedBySpline,
  }));
  return frame.map((vertex): Stored => ({ ...vertex, flags: VERTEX.frame })).toSpliced(1, 0, ...fitted);
}

/** Fits, splines or decurves a polyline. Returns the entity, which is new if an LWPOLYLINE could not hold the result. */
export function refit(session: Session, record: DrawingRecord, form: "Fit" | "Spline" | "Decurve"): DrawingRecord {
  const { drawing } = session;
  const curve = curveOf(drawing, record);
  if (curve?.kind !== "polyline" || is3dPolyline(record)) throw missingOption(session, `3D ${form}`);
  const own = ownVertices(drawing, record, curve);
  const isHeavy = record.type === "POLYLINE";
  if (form === "Decurve" && !isHeavy) {
    setProps(drawing, record, { bulges: own.map(() => 0) });
    return record;
  }
  if (form !== "Decurve") guess(session, messages().commands.fittedVertices);
  const heavy = isHeavy ? record : addHeavyPolyline(drawing, curve, record);
  if (!isHeavy) drawing.remove(record);
  const [bit, vertices] =
    form === "Fit"
      ? [FITTED.curve, curveFitted(own, curve.closed)]
      : form === "Spline"
        ? [FITTED.spline, splineFitted(session, own, curve.closed)]
        : [0, own];
  const flagged = withTag(heavy.tags, 70, (numberTag(heavy.tags, 70) & ~(FITTED.curve | FITTED.spline)) | bit);
  const smoothing = form === "Spline" ? session.variables.number("SPLINETYPE") : 0;
  drawing.update(heavy, withTag(flagged, 75, smoothing, "AcDb2dPolyline"));
  writeVertices(drawing, heavy, vertices);
  return heavy;
}
