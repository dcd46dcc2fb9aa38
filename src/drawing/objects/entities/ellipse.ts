import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, type Tags } from "../../../formats/tags.ts";
import { type Ellipse, ellipse } from "../../../geometry/curve.ts";
import { isClosed } from "../../../geometry/evaluate.ts";
import { transformCurve } from "../../../geometry/transform.ts";
import {
  cross,
  dot,
  magnitude,
  normalize,
  normalizeAngle,
  scale,
  TAU,
  toDegrees,
  toRadians,
} from "../../../geometry/vector.ts";
import { normalTag } from "../../shapes/curve.ts";
import { CURVE_FACING_DOWN } from "../awkward/curves.ts";
import { area, ENDS, length, NORMAL } from "../common.ts";
import { InvalidData } from "../errors.ts";
import { always, DIRECTION, EXTRUSION, required, rule, subclass } from "../fields.ts";
import { derived, number, numberOf, point, size } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Prop, Subject } from "../types.ts";

const RATIO = rule<number>("ratio", (ratio) => ratio >= 1e-6 && ratio <= 1 + 1e-12);

const BODY = subclass("AcDbEllipse", {
  center: required(10),
  majorAxis: required(11, DIRECTION),
  normal: EXTRUSION,
  ratio: required(40, RATIO),
  start: always(41, 0),
  end: always(42, TAU),
});

function ellipseOf({ tags }: Subject): Ellipse {
  const { center, majorAxis, ratio, start, end, normal } = BODY.read(tags);
  return ellipse(center, majorAxis, ratio || 1, start, end, normal);
}

const majorRadius = (tags: Tags): number => magnitude(pointTag(tags, 11));
const keepTurn = (radians: number, turned: number): number => (radians >= TAU - 1e-12 && turned < 1e-12 ? TAU : turned);

/** Makes a prop for the true angle of an ellipse's end, which differs from the parameter that is stored. */
function ellipseAngle(code: number, activex: string): Prop {
  const stretch = (radians: number, y: number, x: number): number =>
    keepTurn(radians, normalizeAngle(Math.atan2(y * Math.sin(radians), x * Math.cos(radians))));
  return derived("angle", (subject) => toDegrees(stretch(numberOf(subject, code), numberOf(subject, 40), 1)), {
    activex,
    set: (draft, degrees: number) => draft.put(code, stretch(toRadians(degrees), 1, draft.number(40))),
  });
}

entityType({
  dxf: "ELLIPSE",
  awkward: [CURVE_FACING_DOWN],
  subclasses: [BODY],
  needsMarkers: true,
  inWorld: true,
  props: {
    ...NORMAL,
    center: point(10, { activex: "Center" }),
    majorAxis: point(11, { kind: "size", activex: "MajorAxis", help: "from the centre to the end of the long axis" }),
    ratio: size(40, { activex: "RadiusRatio", aliases: ["radiusRatio"], help: "short axis over long axis" }),
    majorRadius: derived("number", ({ tags }) => majorRadius(tags), {
      activex: "MajorRadius",
      quiet: true,
      set(draft, radius: number) {
        const minor = majorRadius(draft.tags) * draft.number(40);
        draft.put(11, scale(normalize(pointTag(draft.tags, 11, [1, 0, 0])), radius));
        if (minor) draft.put(40, minor / radius);
      },
    }),
    minorRadius: derived("number", ({ tags }) => majorRadius(tags) * numberTag(tags, 40), {
      activex: "MinorRadius",
      quiet: true,
      set: (draft, radius: number) => draft.put(40, radius / majorRadius(draft.tags)),
    }),
    minorAxis: derived("point", ({ tags }) => scale(cross(normalTag(tags), pointTag(tags, 11)), numberTag(tags, 40)), {
      activex: "MinorAxis",
      quiet: true,
    }),
    startParameter: number(41, { kind: "angle", activex: "StartParameter", aliases: ["startAngle"], quiet: true }),
    endParameter: number(42, { kind: "angle", activex: "EndParameter", aliases: ["endAngle"], quiet: true }),
    startAngle: ellipseAngle(41, "StartAngle"),
    endAngle: ellipseAngle(42, "EndAngle"),
    ...ENDS,
    length: length(),
    area: area(),
  },
  checkEntmake(tags) {
    if ([41, 42].some((code) => Math.abs(numberTag(tags, code) - Math.PI) > Math.PI + 1e-4))
      throw new InvalidData(messages().autocad.ellipseParameters);
  },
  finish(tags) {
    if (Math.abs(dot(normalize(pointTag(tags, 11)), normalTag(tags))) < 1e-6) return tags;
    throw new InvalidData(...messages().drawing.slantedAxis);
  },
  curve: ellipseOf,
  fromCurve(curve) {
    if (curve.kind !== "ellipse") return undefined;
    const [start, end] = isClosed(curve) ? [0, TAU] : [curve.startParam, normalizeAngle(curve.endParam) || TAU];
    return { body: BODY.write({ ...curve, start, end }) };
  },
  transform: (subject, { matrix }) => transformCurve(ellipseOf(subject), matrix),
});
