import type { Vec3 } from "../../../../geometry/vector.ts";
import { fittedSpline, SQUARE_ROOT_KNOTS, UNIFORM_KNOTS } from "../../../fitted-spline.ts";
import { numberTag, type Tag, type Tags, tagValue, withoutTags, withTag, xdataIndex } from "../../../tags.ts";
import { R2013 } from "../../../versions.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { B, BD, BD3, BL, DD, RD, Z_AXIS } from "../filer/bit-codes.ts";
import { counted, fields, times } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity } from "../layout.ts";
import type { ObjectContext } from "../types.ts";

const line = entity("LINE", { number: 19, standsAlone: true }, (filer) => {
  filer.order("AcDbLine 39 10 11 210");
  if (filer.release < 2000) fields(filer, "start 3BD 10, end 3BD 11");
  else {
    const [start, end] = [filer.takePoint(10), filer.takePoint(11)];
    const flat = filer.choice(B, "z is zero", (was) =>
      Object.is(start[2], 0) && Object.is(end[2], 0) ? (was ?? 1) : 0,
    );
    const startX = filer.store(RD, start[0]);
    const endX = filer.store(DD(startX), end[0]);
    const startY = filer.store(RD, start[1]);
    const endY = filer.store(DD(startY), end[1]);
    const startZ = flat ? 0 : filer.store(RD, start[2]);
    const endZ = flat ? 0 : filer.store(DD(startZ), end[2]);
    filer.show(10, [startX, startY, startZ]);
    filer.show(11, [endX, endY, endZ]);
  }
  fields(filer, "thickness BT 39?, extrusion BE 210?");
});

function circleData(filer: Filer): void {
  filer.order("AcDbCircle 39 10 40 210");
  fields(filer, "center 3BD 10, radius BD 40, thickness BT 39?, extrusion BE 210?");
}

const arc = entity("ARC", { number: 17, standsAlone: true }, (filer) => {
  circleData(filer);
  fields(filer, "AcDbArc, start angle ANGLE 50, end angle ANGLE 51");
});

const ellipse = entity(
  "ELLIPSE",
  { number: 35, standsAlone: true },
  `AcDbEllipse, center 3BD 10, major axis 3BD 11, extrusion 3BD 210=0/0/1, axis ratio BD 40=1, start BD 41,
   end BD 42=6.283185307179586`,
);

const [BY_CONTROL_POINTS, BY_FIT_POINTS] = [1, 2];
const [CLOSED, PERIODIC, RATIONAL, PLANAR] = [1, 2, 4, 8];
/** A spline's flag bits from 2013 on. A DXF has them, and the knot parameter, in the higher bits of group 70. */
const [FIT_METHOD, FRAME_SHOWN, FIT_CLOSED, USES_KNOT_PARAMETER] = [1, 2, 4, 8];
const SHOWN_FLAGS = [
  [FIT_METHOD, 1024],
  [FRAME_SHOWN, 512],
  [FIT_CLOSED, 2048],
] as const;
const [FIRST_KNOT_PARAMETER_FLAG, CUSTOM_KNOTS] = [32, 15];

/** Reads or writes how a spline is defined. Returns the bits of group 70, and whether fit points follow. */
function splineMethod(filer: Filer, given: number, hasFitPoints: boolean): [flags: number, byFit: boolean] {
  const wasFit = filer.recall<boolean>("by fit points");
  const scenario = filer.choice(BL, "scenario", (original) => {
    if (original !== undefined && wasFit === hasFitPoints && filer.recall("release") === filer.release) return original;
    return hasFitPoints && filer.release < 2013 ? BY_FIT_POINTS : BY_CONTROL_POINTS;
  });
  filer.remember("release", filer.release);
  if (scenario !== BY_FIT_POINTS && scenario !== BY_CONTROL_POINTS) throw impossibleValue(scenario);
  if (filer.release < 2013) {
    filer.remember("by fit points", scenario === BY_FIT_POINTS);
    return scenario === BY_FIT_POINTS ? [SHOWN_FLAGS[0][1] | FIRST_KNOT_PARAMETER_FLAG, true] : [0, false];
  }
  const flags = filer.choice(BL, "spline flags", (original) => {
    const shown = SHOWN_FLAGS.reduce((sum, [stored, bit]) => sum | (given & bit ? stored : 0), 0);
    const usual = hasFitPoints ? FIT_METHOD | USES_KNOT_PARAMETER : 0;
    const kept = wasFit === hasFitPoints && original !== undefined ? original & ~(FRAME_SHOWN | FIT_CLOSED) : usual;
    return kept | (shown & ~FIT_METHOD) | (hasFitPoints && given & CLOSED ? FIT_CLOSED : 0);
  });
  const parameter = filer.choice(BL, "knot parameter", (original) => {
    if (!hasFitPoints) return wasFit === false ? (original ?? CUSTOM_KNOTS) : CUSTOM_KNOTS;
    return [1, 2].find((kind) => given & (FIRST_KNOT_PARAMETER_FLAG << kind)) ?? 0;
  });
  const byFit = parameter !== CUSTOM_KNOTS && (flags & USES_KNOT_PARAMETER) !== 0;
  filer.remember("by fit points", byFit);
  const shown = SHOWN_FLAGS.reduce((sum, [stored, bit]) => sum | (flags & stored ? bit : 0), 0);
  return [shown | (byFit ? (FIRST_KNOT_PARAMETER_FLAG << parameter) | (flags & FIT_CLOSED ? CLOSED : 0) : 0), byFit];
}

function splinePoints(filer: Filer, count: number, code: number, weighted: boolean): Vec3[] {
  const points: Vec3[] = [];
  filer.repeat(count, () => {
    const point = filer.store(BD3, filer.takePoint(code));
    points.push(point);
    filer.show(code, point);
    if (weighted) filer.show(41, filer.store(BD, filer.takeNumber(41, 1)));
  });
  return points;
}

/** Reads or writes a spline. One with fit points stores only those, and a CAD program computes its control points. */
function splineData(filer: Filer): void {
  filer.order("AcDbSpline 210 70 71 72 73 74 42 43 44 12 13 40 10 11");
  const given = filer.takeNumber(70);
  // Fit points cannot define every closed, periodic or rational spline, so those are stored by their control points.
  if (given & (CLOSED | PERIODIC | RATIONAL) && filer.count(10) > 0) filer.ignore(11);
  const [methodFlags, byFit] = splineMethod(filer, given, filer.count(11) > 0);
  let flags = methodFlags;
  let points: Vec3[];
  fields(filer, "degree BL 71=3");
  if (byFit) {
    fields(filer, "72=0, 73=0, fit tolerance BD 44=1e-10, start tangent 3BD 12?, end tangent 3BD 13?");
    points = splinePoints(filer, counted(filer, "fit points BL 74", filer.count(11)), 11, false);
    filer.ignore(72, 73, 42, 43, 40, 41, 10);
  } else {
    const weighted = filer.count(41) > 0;
    for (const bit of [RATIONAL, CLOSED, PERIODIC]) flags |= filer.store(B, given & bit) ? bit : 0;
    fields(filer, "74=0, knot tolerance BD 42=1e-10, control tolerance BD 43=1e-10");
    const knots = counted(filer, "knots BL 72", filer.count(40));
    const count = counted(filer, "control points BL 73", filer.count(10));
    const hasWeights = filer.store(B, Number(weighted));
    times(filer, knots, "knot BD 40");
    points = splinePoints(filer, count, 10, hasWeights === 1);
    filer.ignore(74, 44, 12, 13);
  }
  // A DWG does not store a spline's normal, so one is output only if the spline's plane is obvious.
  filer.ignore(210);
  const level = points.every((point) => point[2] === points[0]?.[2]);
  if (level) filer.show(210, Z_AXIS);
  filer.show(70, flags | (level ? PLANAR : 0));
}

/** Before 2013, fit points give only an open spline whose knots follow their distances. Any other needs its control points. */
function withStorableShape(tags: Tags, { version }: ObjectContext): Tags {
  const flags = numberTag(tags, 70);
  const isSpecial = version < R2013 && flags & (CLOSED | SQUARE_ROOT_KNOTS | UNIFORM_KNOTS);
  const spline = isSpecial && fittedSpline(tags, (flags & CLOSED) !== 0);
  if (!spline) return tags;
  const rest = withoutTags(tags, 11, 12, 13, 44, 72, 73, 74);
  if (tagValue(tags, 10)) return rest;
  const knots = spline.knots.map((knot): Tag => [40, knot]);
  const points = spline.controlPoints.map((point): Tag => [10, point]);
  return withTag(rest.toSpliced(xdataIndex(rest), 0, ...knots, ...points), 71, spline.degree);
}

const helix = entity("HELIX", {}, (filer) => {
  filer.within("AcDbSpline", () => splineData(filer));
  fields(
    filer,
    `AcDbHelix, major version BL 90=29, maintenance version BL 91=63, axis base 3BD 10, start point 3BD 11,
     axis vector 3BD 12, radius BD 40, turns BD 41, turn height BD 42, right handed B 290, constraint RC 280`,
  );
});

export const CURVES = [
  line,
  arc,
  entity("CIRCLE", { number: 18, standsAlone: true }, circleData),
  ellipse,
  entity("SPLINE", { number: 36, standsAlone: true, beforeWriting: withStorableShape }, splineData),
  helix,
  entity("RAY", { number: 40 }, "AcDbRay, point 3BD 10, vector 3BD 11"),
  entity("XLINE", { number: 41 }, "AcDbXline, point 3BD 10, vector 3BD 11"),
];
