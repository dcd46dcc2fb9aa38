import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { UNIFORM_KNOTS } from "../../../formats/fitted-spline.ts";
import { numberTag, type Tag, type Tags, withoutTags, withTag } from "../../../formats/tags.ts";
import { isClosed, normalOf } from "../../../geometry/evaluate.ts";
import { samePoint, type Vec3 } from "../../../geometry/vector.ts";
import { pointTags, splineOf } from "../../shapes/curve.ts";
import type { Roles } from "../../shapes/tag-mapper.ts";
import { setProps } from "../access.ts";
import { REVERSED_OUTLINE } from "../awkward/curves.ts";
import { area, length, NORMAL } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { always, between, EXTRUSION, optional, repeated, storedValues, subclass } from "../fields.ts";
import { derived, flag, integer, point, points } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Draft, Prop, Subject } from "../types.ts";

const SPLINE_RATIONAL = 4;
const SPLINE_PLANAR = 8;

const BODY = subclass("AcDbSpline", {
  normal: EXTRUSION,
  flags: always(70, SPLINE_PLANAR),
  degree: always(71, 3, between(1, 25)),
  knotCount: always(72, 0),
  controlCount: always(73, 0),
  fitCount: always(74, 0),
  knotTolerance: always(42, 1e-10),
  controlTolerance: always(43, 1e-10),
  fitTolerance: optional(44, 0),
  startTangent: optional(12),
  endTangent: optional(13),
  knots: repeated(40),
  controlPoints: repeated(10, 41),
  fitPoints: repeated(11),
});

/** How each of a spline's groups transforms. The end tangents (12, 13) turn but keep their length. */
const SPLINE_ROLES: Roles = { 10: "point", 11: "point", 12: "direction", 13: "direction", 40: "length" };
const UNIFORM_ROLES: Roles = { ...SPLINE_ROLES, 12: "vector", 13: "vector" };

function weighted(control: readonly Vec3[], weights: readonly number[] = []): Tags {
  return control.flatMap((at, i): Tags => [[10, at], ...weights.slice(i, i + 1).map((weight): Tag => [41, weight])]);
}

/** Wraps a prop of a spline's fit data, so that setting it discards the control points, which are then recomputed. */
function refitting(prop: Prop): Prop {
  const set = (draft: Draft, value: never): void => {
    prop.set?.(draft, value);
    if (storedValues(draft.tags, 11).length) for (const code of [10, 40]) draft.putRun(code, []);
  };
  return { ...prop, set };
}

const curveOf = (tags: Tags) => splineOf(tags, numberTag(tags, 71, 3), (numberTag(tags, 70) & 1) !== 0);

function withCounts(tags: Tags): Tags {
  const count = (code: number): number => storedValues(tags, code).length;
  return withTag(withTag(withTag(tags, 72, count(40)), 73, count(10)), 74, count(11));
}

/** Computes a spline's knots and control points if they are missing. A DWG stores neither if it has fit points. */
function withControlPoints(tags: Tags): Tags {
  const control = pointTags(tags, 10);
  const spline = control.length < 2 || storedValues(tags, 40).length === 0 ? curveOf(tags) : undefined;
  if (!spline) return tags;
  const rest = withoutTags(withTag(tags, 71, spline.degree), 10, 40, 41);
  const weights = control.length === spline.controlPoints.length ? storedValues<number>(tags, 41) : [];
  const defining: Tags = [...spline.knots.map((knot): Tag => [40, knot]), ...weighted(spline.controlPoints, weights)];
  const at = rest.findIndex(([code]) => code === 11 || code >= 1000);
  return withCounts(rest.toSpliced(at < 0 ? rest.length : at, 0, ...defining));
}

/** Adds control points computed from the fit points, unless those all lie in one place and so give no curve. */
function expand(tags: Tags): Tags {
  const fit = pointTags(tags, 11);
  return fit.some((point) => !samePoint(point, firstOf(fit))) ? withControlPoints(tags) : tags;
}

function finishSpline(given: Tags, before?: Tags): Tags {
  const [fit, control] = [pointTags(given, 11), pointTags(given, 10)];
  if (fit.length < 2 && control.length < 2) throw new InvalidData(...messages().drawing.splinePoints);
  const shown = before ? expand(before) : given;
  const isKept = (code: number) => String(storedValues(given, code)) === String(storedValues(shown, code));
  if (fit.length >= 2 && isKept(10) && ![11, 12, 13].every(isKept)) return withControlPoints(withoutTags(given, 10));
  const knotCount = storedValues(given, 40).length;
  if (control.length >= 2 && knotCount > 0 && knotCount !== control.length + numberTag(given, 71, 3) + 1) {
    throw new InvalidData(...messages().drawing.knotCount);
  }
  return withCounts(withControlPoints(given));
}

function numbers(code: number, activex: string): Prop {
  const get = ({ tags }: Subject): number[] => storedValues(expand(tags), code);
  return derived("numbers", get, { codes: [code], repeated: true, derived: false, quiet: true, activex });
}

entityType({
  dxf: "SPLINE",
  awkward: [REVERSED_OUTLINE],
  subclasses: [BODY],
  needsMarkers: true,
  inWorld: true,
  props: {
    ...NORMAL,
    degree: integer(71, { activex: "Degree" }),
    fitPoints: refitting(points(11, { codes: [11, 74], activex: "FitPoints", aliases: ["points"] })),
    controlPoints: points(10, {
      codes: [10, 73],
      activex: "ControlPoints",
      aliases: ["points"],
      get: ({ tags }) => pointTags(expand(tags), 10),
      set(draft, values: Vec3[]) {
        draft.tags = expand(draft.tags);
        if (values.length !== storedValues(draft.tags, 10).length) for (const code of [10, 40]) draft.putRun(code, []);
        const weights = storedValues<number>(draft.tags, 41);
        draft.putRun(10, weighted(values, weights));
        draft.putRun(11, []);
      },
    }),
    startTangent: refitting(point(12, { kind: "other", activex: "StartTangent" })),
    endTangent: refitting(point(13, { kind: "other", activex: "EndTangent" })),
    closed: refitting(flag(70, 1, { activex: "Closed" })),
    knots: {
      ...numbers(40, "Knots"),
      codes: [40, 72],
      aliases: ["points"],
      set(draft, knots: number[]) {
        if (knots.some((knot, i) => knot < (knots[i - 1] ?? knot)))
          throw new InvalidData(...messages().drawing.fallingKnots);
        const run: Tags = knots.map((knot) => [40, knot]);
        draft.putRun(40, run);
      },
    },
    weights: {
      ...numbers(41, "Weights"),
      set(draft, weights: number[]) {
        const control = pointTags(draft.tags, 10);
        if ((weights.length > 0 && weights.length !== control.length) || weights.some((weight) => weight <= 0)) {
          throw new InvalidData(...messages().drawing.weights);
        }
        draft.putRun(10, weighted(control, weights));
        draft.putBits(70, SPLINE_RATIONAL, weights.length > 0);
      },
    },
    length: length(),
    area: area({ quiet: true }),
  },
  finish: finishSpline,
  expand,
  curve: ({ tags }) => curveOf(tags),
  fromCurve(curve) {
    if (curve.kind !== "spline") return undefined;
    const normal = normalOf(curve);
    const body = BODY.write({
      normal,
      flags: (isClosed(curve) ? 1 : 0) | (curve.weights ? SPLINE_RATIONAL : 0) | (normal ? SPLINE_PLANAR : 0),
      degree: curve.degree,
      knotCount: curve.knots.length,
      controlCount: curve.controlPoints.length,
      fitCount: 0,
      knotTolerance: 1e-10,
      controlTolerance: 1e-10,
      knots: curve.knots.map((knot): Tag => [40, knot]),
      controlPoints: weighted(curve.controlPoints, curve.weights),
    });
    return { body };
  },
  transform: ({ tags }, mapper) =>
    mapper.mapPlanar(tags, numberTag(tags, 70) & UNIFORM_KNOTS ? UNIFORM_ROLES : SPLINE_ROLES),
  stretch({ drawing, record, tags }, stretcher) {
    if (!BODY.read(tags).fitPoints.length) return stretcher.points(tags, [10]);
    const moved = stretcher.points(tags, [11]);
    if (moved !== tags) setProps(drawing, record, { fitPoints: BODY.read(moved).fitPoints });
    return record.tags;
  },
});
