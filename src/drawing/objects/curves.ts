import { numberTag, pointTag, type Tags, withTag } from "../../formats/tags.ts";
import { endPoint, startPoint } from "../../geometry/evaluate.ts";
import { splineFromControlPoints, splineThrough } from "../../geometry/spline.ts";
import {
  add,
  angleOf,
  cross,
  dot,
  magnitude,
  normalize,
  normalizeAngle,
  scale,
  subtract,
  TAU,
  toDegrees,
  toRadians,
  type Vec3,
} from "../../geometry/vector.ts";
import { curveOf, normalTag, pointTags } from "../shapes/curve.ts";
import { area, EXTRUDED, entity, length, NORMAL } from "./common.ts";
import type { Draft } from "./draft.ts";
import {
  always,
  between,
  DIRECTION,
  EXTRUSION,
  InvalidData,
  optional,
  POSITIVE,
  repeated,
  required,
  rule,
  storedValues,
  subclass,
  THICKNESS,
} from "./fields.ts";
import {
  angle,
  derived,
  flag,
  integer,
  normalDegrees,
  number,
  numberOf,
  ocsPoint,
  point,
  pointOf,
  points,
  size,
} from "./props.ts";
import type { Prop, Props, Subject, TypeSchema } from "./types.ts";

const deltaOf = (subject: Subject): Vec3 => subtract(pointOf(subject, 11), pointOf(subject, 10));

const LINE = entity("LINE", [subclass("AcDbLine", THICKNESS, required(10), required(11), EXTRUSION)], {
  ...EXTRUDED,
  start: point(10, { activex: "StartPoint", aliases: ["startPoint", "from"] }),
  end: point(11, { activex: "EndPoint", aliases: ["endPoint", "to"] }),
  length: length("Length"),
  angle: derived("angle", (subject) => toDegrees(angleOf(deltaOf(subject))), { activex: "Angle" }),
  delta: derived("point", deltaOf, { activex: "Delta", quiet: true }),
});

const POINT = entity("POINT", [subclass("AcDbPoint", required(10), THICKNESS, EXTRUSION, always(50, 0))], {
  ...EXTRUDED,
  position: point(10, { activex: "Coordinates", aliases: ["point", "location"] }),
});

const ROUND = subclass("AcDbCircle", THICKNESS, required(10), required(40, POSITIVE), EXTRUSION);
const ROUND_PROPS: Props = {
  ...EXTRUDED,
  center: ocsPoint(10, { activex: "Center" }),
  radius: size(40, { activex: "Radius" }),
  diameter: derived("number", (subject) => 2 * numberOf(subject, 40), {
    activex: "Diameter",
    quiet: true,
    set: (draft, diameter: number) => draft.put(40, diameter / 2),
  }),
};

const CIRCLE = entity("CIRCLE", [ROUND], {
  ...ROUND_PROPS,
  length: length("Circumference", {
    aliases: ["circumference"],
    set: (draft, value: number) => draft.put(40, value / TAU),
  }),
  area: area({ set: (draft, value: number) => draft.put(40, Math.sqrt(Math.max(value, 0) / Math.PI)) }),
});

const ENDS: Props = {
  start: derived("point", ({ drawing, record }) => startPoint(curveOf(drawing, record)!), {
    activex: "StartPoint",
    quiet: true,
  }),
  end: derived("point", ({ drawing, record }) => endPoint(curveOf(drawing, record)!), {
    activex: "EndPoint",
    quiet: true,
  }),
};

const ARC = entity(
  "ARC",
  [ROUND, subclass("AcDbArc", required(50), required(51))],
  {
    ...ROUND_PROPS,
    startAngle: angle(50, { activex: "StartAngle" }),
    endAngle: angle(51, { activex: "EndAngle" }),
    totalAngle: derived("angle", (subject) => normalDegrees(numberOf(subject, 51) - numberOf(subject, 50)), {
      activex: "TotalAngle",
      quiet: true,
    }),
    ...ENDS,
    length: length("ArcLength"),
    area: area({ quiet: true }),
  },
  {
    finish: (tags, before = []) =>
      tags.map((tag) =>
        (tag[0] === 50 || tag[0] === 51) && tag[1] !== numberTag(before, tag[0])
          ? [tag[0], normalDegrees(tag[1] as number)]
          : tag,
      ),
  },
);

const majorRadius = (tags: Tags): number => magnitude(pointTag(tags, 11));
const keepTurn = (radians: number, turned: number): number => (radians >= TAU - 1e-12 && turned < 1e-12 ? TAU : turned);

/** The true angle of an ellipse's end, which differs from its parameter. */
function ellipseAngle(code: number, activex: string): Prop {
  const stretch = (radians: number, y: number, x: number): number =>
    keepTurn(radians, normalizeAngle(Math.atan2(y * Math.sin(radians), x * Math.cos(radians))));
  return derived("angle", (subject) => toDegrees(stretch(numberOf(subject, code), numberOf(subject, 40), 1)), {
    activex,
    set: (draft, degrees: number) => draft.put(code, stretch(toRadians(degrees), 1, draft.number(40))),
  });
}

const RATIO = rule<number>("above 0 and at most 1", (ratio) => ratio >= 1e-6 && ratio <= 1 + 1e-12);

const ELLIPSE = entity(
  "ELLIPSE",
  [
    subclass(
      "AcDbEllipse",
      required(10),
      required(11, DIRECTION),
      EXTRUSION,
      required(40, RATIO),
      always(41, 0),
      always(42, TAU),
    ),
  ],
  {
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
  {
    needsMarkers: true,
    finish(tags) {
      if (Math.abs(dot(normalize(pointTag(tags, 11)), normalTag(tags))) < 1e-6) return tags;
      throw new InvalidData("The major axis of an ellipse must be square to its normal.");
    },
  },
);

function infiniteLine(dxf: string, marker: string): TypeSchema {
  const props: Props = {
    start: point(10, { activex: "BasePoint", aliases: ["basePoint", "point", "position"] }),
    direction: point(11, { kind: "angle", activex: "DirectionVector" }),
    through: derived("point", (subject) => add(pointOf(subject, 10), pointOf(subject, 11)), {
      activex: "SecondPoint",
      aliases: ["secondPoint"],
      quiet: true,
      set: (draft, through: Vec3) => draft.put(11, subtract(through, pointTag(draft.tags, 10))),
    }),
  };
  const finish = (tags: Tags): Tags =>
    Math.abs(magnitude(pointTag(tags, 11)) - 1) < 1e-12 ? tags : withTag(tags, 11, normalize(pointTag(tags, 11)));
  return entity(dxf, [subclass(marker, required(10), required(11, DIRECTION))], props, { needsMarkers: true, finish });
}

const SPLINE_RATIONAL = 4;
const SPLINE_PLANAR = 8;

const weighted = (control: readonly Vec3[], weights: readonly number[]): Tags =>
  control.flatMap(
    (at, i): Tags =>
      i in weights
        ? [
            [10, at],
            [41, weights[i]!],
          ]
        : [[10, at]],
  );

/** Control points follow from fit points, so changing what defines the fit discards them. */
function refitting(prop: Prop): Prop {
  const set = (draft: Draft, value: never): void => {
    prop.set!(draft, value);
    if (storedValues(draft.tags, 11).length) for (const code of [10, 40]) draft.putRun(code, []);
  };
  return { ...prop, set };
}

function finishSpline(given: Tags): Tags {
  const [fit, control] = [pointTags(given, 11), pointTags(given, 10)];
  if (fit.length < 2 && control.length < 2)
    throw new InvalidData("A spline needs at least two fit points or control points.");
  let tags = given;
  const knotCount = storedValues(tags, 40).length;
  if (control.length < 2 || knotCount === 0) {
    const closed = (numberTag(tags, 70) & 1) !== 0;
    const spline =
      control.length < 2
        ? splineThrough(fit, { startTangent: pointTag(tags, 12), endTangent: pointTag(tags, 13), closed })
        : splineFromControlPoints(control, numberTag(tags, 71, 3), closed);
    const rest = withTag(tags, 71, spline.degree).filter(([code]) => ![10, 40, 41].includes(code));
    const weights = control.length === spline.controlPoints.length ? storedValues<number>(tags, 41) : [];
    const defining: Tags = [
      ...spline.knots.map((knot) => [40, knot] as const),
      ...weighted(spline.controlPoints, weights),
    ];
    const at = rest.findIndex(([code]) => code === 11 || code >= 1000);
    tags = rest.toSpliced(at < 0 ? rest.length : at, 0, ...defining);
  } else if (knotCount !== control.length + numberTag(tags, 71, 3) + 1) {
    throw new InvalidData("A spline needs as many knots as its control points and its degree, plus one.");
  }
  for (const [count, code] of [
    [72, 40],
    [73, 10],
    [74, 11],
  ] as const)
    tags = withTag(tags, count, storedValues(tags, code).length);
  return tags;
}

const numbers = (code: number, activex: string): Prop =>
  derived("numbers", ({ tags }) => storedValues<number>(tags, code), {
    codes: [code],
    repeated: true,
    derived: false,
    quiet: true,
    activex,
  });

const SPLINE = entity(
  "SPLINE",
  [
    subclass(
      "AcDbSpline",
      EXTRUSION,
      always(70, SPLINE_PLANAR),
      always(71, 3, between(1, 25)),
      always(72, 0),
      always(73, 0),
      always(74, 0),
      always(42, 1e-10),
      always(43, 1e-10),
      optional(44, 0),
      optional(12),
      optional(13),
      repeated(40),
      repeated(10, 41),
      repeated(11),
    ),
  ],
  {
    ...NORMAL,
    degree: integer(71, { activex: "Degree" }),
    fitPoints: refitting(points(11, { codes: [11, 74], activex: "FitPoints", aliases: ["points"] })),
    controlPoints: points(10, {
      codes: [10, 73],
      activex: "ControlPoints",
      aliases: ["points"],
      set(draft, values: Vec3[]) {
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
        if (knots.some((knot, i) => knot < (knots[i - 1] ?? knot))) throw new InvalidData("knots must not fall.");
        draft.putRun(
          40,
          knots.map((knot) => [40, knot]),
        );
      },
    },
    weights: {
      ...numbers(41, "Weights"),
      set(draft, weights: number[]) {
        const control = pointTags(draft.tags, 10);
        if ((weights.length > 0 && weights.length !== control.length) || weights.some((weight) => weight <= 0)) {
          throw new InvalidData("weights must be one number above 0 for each control point.");
        }
        draft.putRun(10, weighted(control, weights));
        draft.putBits(70, SPLINE_RATIONAL, weights.length > 0);
      },
    },
    length: length(),
    area: area({ quiet: true }),
  },
  { needsMarkers: true, finish: finishSpline },
);

function corners(dxf: string, marker: string, corner: typeof point, flat: boolean): TypeSchema {
  const codes = [10, 11, 12, 13];
  const props = codes.map((code) => corner(code));
  const pointsProp = derived("points", (subject) => props.map((prop) => prop.get(subject) as Vec3), {
    kind: "position",
    codes,
    derived: false,
    activex: "Coordinates",
    set(draft, values: Vec3[]) {
      if (values.length < 3 || values.length > 4) throw new InvalidData("points must be 3 or 4 corners.");
      for (const [i, prop] of props.entries()) prop.set!(draft, (values[i] ?? values[2]) as never);
    },
  });
  const fields = [
    required(10),
    required(11),
    required(12),
    optional(13),
    ...(flat ? [THICKNESS, EXTRUSION] : [always(70, 0)]),
  ];
  const finish = (tags: Tags): Tags =>
    storedValues(tags, 13).length
      ? tags
      : tags.toSpliced(tags.findIndex(([code]) => code === 12) + 1, 0, [13, pointTag(tags, 12)]);
  return entity(
    dxf,
    [subclass(marker, ...fields)],
    { ...(flat && EXTRUDED), points: pointsProp },
    { finish, objectName: dxf === "SOLID" ? "AcDbSolid" : marker },
  );
}

export const CURVE_TYPES: readonly TypeSchema[] = [
  LINE,
  POINT,
  CIRCLE,
  ARC,
  ELLIPSE,
  SPLINE,
  infiniteLine("RAY", "AcDbRay"),
  infiniteLine("XLINE", "AcDbXline"),
  corners("SOLID", "AcDbTrace", ocsPoint, true),
  corners("TRACE", "AcDbTrace", ocsPoint, true),
  corners("3DFACE", "AcDbFace", point, false),
];
