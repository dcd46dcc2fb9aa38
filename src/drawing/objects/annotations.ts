import { numberTag, type Tag, type Tags, withTag } from "../../formats/tags.ts";
import { cosSin, ORIGIN, toDegrees, toRadians, X_AXIS } from "../../geometry/vector.ts";
import { plainText } from "../../text/plain.ts";
import { measureDimension } from "../dimensions/measure.ts";
import { hatchArea } from "../hatches/outlines.ts";
import { entity, length, NORMAL } from "./common.ts";
import type { Draft } from "./draft.ts";
import {
  always,
  bodyEnd,
  EXTRUSION,
  InvalidData,
  optional,
  POSITIVE,
  pointField,
  repeated,
  required,
  storedValues,
  subclass,
} from "./fields.ts";
import {
  angle,
  choice,
  derived,
  flag,
  integer,
  name,
  normalDegrees,
  numberOf,
  ocsPoint,
  point,
  points,
  readOnly,
  size,
  stringOf,
  text,
} from "./props.ts";
import type { Prop, Props, Subclass, TypeSchema } from "./types.ts";

const DIMENSION = subclass(
  "AcDbDimension",
  optional(280),
  optional(2),
  required(10),
  pointField(11),
  pointField(12),
  required(70),
  always(1, ""),
  always(71, 5),
  always(72, 1),
  always(41, 1),
  optional(42),
  always(73, 0),
  always(74, 0),
  always(75, 0),
  always(52, 0),
  always(53, 0),
  always(54, 0),
  always(51, 0),
  EXTRUSION,
  always(3, "Standard", { refers: "DIMSTYLE", current: "DIMSTYLE" }),
);
const TEXT_MOVED = 128;

/** From the defining points: old files store no measurement, and some programs leave a stale one. */
function measurementOf(tags: Tags, isAngle: boolean): number | null {
  try {
    return isAngle ? toDegrees(measureDimension(tags)) : measureDimension(tags);
  } catch {
    // Parallel lines make no angle.
    return null;
  }
}

function dimension(kind: string, objectName: string, subclasses: Subclass[], props: Props): TypeSchema {
  const all: Props = {
    ...NORMAL,
    kind: derived("name", () => kind, { aliases: ["dimType"] }),
    measurement: derived("number", ({ tags }) => measurementOf(tags, kind === "angular"), {
      codes: [42],
      derived: false,
      kind: "size",
    }),
    ...props,
    text: text(1, {
      activex: "TextOverride",
      aliases: ["textOverride"],
      help: "replaces the measurement; <> stands for it",
      search: (subject) => [plainText(stringOf(subject, 1))],
    }),
    textPosition: ocsPoint(11, {
      activex: "TextPosition",
      quiet: true,
      set(draft, at: never) {
        ocsPoint(11).set!(draft, at);
        draft.putBits(70, TEXT_MOVED, true);
      },
    }),
    textMoved: flag(70, TEXT_MOVED, { aliases: ["textPosition"], quiet: true }),
    textRotation: angle(53, { activex: "TextRotation" }),
    style: name(3, { activex: "StyleName", aliases: ["dimStyle"] }),
  };
  return entity("DIMENSION", [DIMENSION, ...subclasses], all, { needsMarkers: true, objectName });
}

const extensionPoints = (...more: ReturnType<typeof always>[]): Subclass["fields"] => [
  required(13),
  required(14),
  ...more,
];
const ALIGNED = subclass(
  "AcDbAlignedDimension",
  ...extensionPoints(pointField(15), pointField(16), always(40, 0), always(50, 0)),
);
const LINEAR_PROPS: Props = {
  start: point(13, { activex: "ExtLine1Point" }),
  end: point(14, { activex: "ExtLine2Point" }),
  position: point(10, { help: "a point of the dimension line" }),
};
const radial = (marker: string): Subclass =>
  subclass(marker, pointField(13), pointField(14), required(15), pointField(16), always(40, 0), always(50, 0));
const angular = (marker: string): Subclass =>
  subclass(marker, ...extensionPoints(required(15), pointField(16), always(40, 0), always(50, 0)));

/** By the low bits of group 70. */
export const DIMENSIONS = [
  dimension("linear", "AcDbRotatedDimension", [ALIGNED, subclass("AcDbRotatedDimension")], {
    ...LINEAR_PROPS,
    rotation: angle(50, { activex: "Rotation" }),
  }),
  dimension("aligned", "AcDbAlignedDimension", [ALIGNED], LINEAR_PROPS),
  dimension("angular", "AcDb2LineAngularDimension", [angular("AcDb2LineAngularDimension")], {
    firstStart: point(13, { activex: "ExtLine1StartPoint" }),
    firstEnd: point(14, { activex: "ExtLine1EndPoint" }),
    secondStart: point(15, { activex: "ExtLine2StartPoint" }),
    secondEnd: point(10, { activex: "ExtLine2EndPoint" }),
    position: ocsPoint(16),
  }),
  dimension("diameter", "AcDbDiametricDimension", [radial("AcDbDiametricDimension")], {
    start: point(10),
    end: point(15),
    leaderLength: size(40, { activex: "LeaderLength" }),
  }),
  dimension("radius", "AcDbRadialDimension", [radial("AcDbRadialDimension")], {
    center: point(10),
    end: point(15),
    leaderLength: size(40, { activex: "LeaderLength" }),
  }),
  dimension("angular", "AcDb3PointAngularDimension", [angular("AcDb3PointAngularDimension")], {
    center: point(15, { activex: "AngleVertex" }),
    ...LINEAR_PROPS,
  }),
  dimension("ordinate", "AcDbOrdinateDimension", [subclass("AcDbOrdinateDimension", ...ALIGNED.fields)], {
    origin: point(10),
    start: point(13),
    end: point(14),
  }),
];

export const dimensionSchema = (tags: Tags): TypeSchema => DIMENSIONS[numberTag(tags, 70) & 7] ?? DIMENSIONS[0]!;

const LEADER = entity(
  "LEADER",
  [
    subclass(
      "AcDbLeader",
      always(3, "Standard", { refers: "DIMSTYLE", current: "DIMSTYLE" }),
      always(71, 1),
      always(72, 0),
      always(73, 3),
      always(74, 1),
      always(75, 0),
      always(40, 0),
      always(41, 0),
      always(76, 0),
      repeated(10),
      optional(77),
      optional(340),
      always(211, X_AXIS),
      EXTRUSION,
      always(212, ORIGIN),
      always(213, ORIGIN),
    ),
  ],
  {
    ...NORMAL,
    points: points(10, { codes: [10, 76], activex: "Coordinates", help: "from the arrow's tip" }),
    arrow: flag(71, 1),
    splined: flag(72, 1),
    style: name(3, { activex: "StyleName", aliases: ["dimStyle"] }),
    length: length(),
  },
  {
    needsMarkers: true,
    finish(tags) {
      const count = storedValues(tags, 10).length;
      if (count < 2) throw new InvalidData("A leader needs at least two points.");
      return withTag(tags, 76, count);
    },
  },
);

const PATTERN_CODES = [78, 53, 43, 44, 45, 46, 79, 49];

/** The pattern's lines are stored already scaled and turned. */
function repattern(draft: Draft, factor: number, degrees: number): void {
  if (draft.number(70) & 1) throw new InvalidData(`A solid hatch has no ${draft.label}.`);
  const [cos, sin] = cosSin(toRadians(degrees));
  const { tags } = draft;
  const start = tags.findIndex(([code]) => code === 78);
  const at = (index: number): number => factor * (tags[index]![1] as number);
  draft.tags = tags.map((tag, i): Tag => {
    if (start < 0 || i < start || i >= bodyEnd(tags)) return tag;
    const [code] = tag;
    if (code === 53) return [code, normalDegrees((tag[1] as number) + degrees)];
    if (code === 43 || code === 45) return [code, at(i) * cos - at(i + 1) * sin];
    if (code === 44 || code === 46) return [code, at(i - 1) * sin + at(i) * cos];
    return code === 49 ? [code, at(i)] : tag;
  });
}

/** A group of tags that is named in a diff, and has no value of its own. */
const part = (kind: Prop["kind"], codes: number[], aliases: string[]): Prop =>
  derived(
    "string",
    ({ tags }) =>
      tags
        .filter(([code]) => codes.includes(code))
        .map(([, value]) => String(value))
        .join(" "),
    { kind, codes, aliases, repeated: true, derived: false, quiet: true },
  );

const HATCH = entity(
  "HATCH",
  [
    subclass(
      "AcDbHatch",
      required(10),
      required(210),
      required(2),
      required(70),
      required(71),
      required(91),
      required(75),
      required(76),
      optional(52, 0),
      optional(41, 1, POSITIVE),
      optional(77, 0),
    ),
  ],
  {
    normal: readOnly(NORMAL.normal!),
    pattern: readOnly(name(2, { activex: "PatternName", aliases: ["patternName"] })),
    solid: readOnly(flag(70, 1, { aliases: ["pattern"] })),
    scale: size(41, {
      activex: "PatternScale",
      aliases: ["patternScale"],
      set(draft, scale: number) {
        repattern(draft, scale / draft.number(41), 0);
        draft.put(41, scale);
      },
    }),
    angle: angle(52, {
      activex: "PatternAngle",
      aliases: ["patternAngle"],
      set(draft, degrees: number) {
        repattern(draft, 1, degrees - draft.number(52));
        draft.put(52, normalDegrees(degrees));
      },
    }),
    associative: readOnly(flag(71, 1, { activex: "AssociativeHatch" })),
    islands: choice(75, { 0: "Normal", 1: "Outer", 2: "Ignore" }, { activex: "HatchStyle" }),
    loops: readOnly(integer(91, { activex: "NumberOfLoops", aliases: ["boundary"] })),
    boundary: part(
      "position",
      [10, 11, 12, 13, 40, 42, 50, 51, 72, 73, 74, 92, 93, 94, 95, 96, 97, 98],
      ["points", "position"],
    ),
    patternLines: part("other", PATTERN_CODES, [
      "pattern",
      "scale",
      "angle",
      "patternName",
      "patternScale",
      "patternAngle",
      "boundary",
      "position",
    ]),
    area: derived("number", ({ tags }) => hatchArea(tags), { activex: "Area" }),
  },
  {
    needsMarkers: true,
    verbatim: true,
    finish(tags, before = []) {
      const loops = storedValues(tags, 92).length;
      // ActiveX makes a hatch before its loops.
      if ((loops || numberTag(before, 91, 1) === 0) && loops === numberTag(tags, 91)) return tags;
      throw new InvalidData(`Group 91 of a hatch must count its boundary loops, of which there are ${loops}.`);
    },
  },
);

const VIEWPORT_OFF = 0x20000;

const VIEWPORT = entity(
  "VIEWPORT",
  [
    subclass(
      "AcDbViewport",
      required(10),
      required(40, POSITIVE),
      required(41, POSITIVE),
      always(68, 1),
      always(69, 2),
      always(12, [0, 0]),
      always(13, [0, 0]),
      always(14, [10, 10]),
      always(15, [10, 10]),
      always(16, [0, 0, 1]),
      pointField(17),
      always(42, 50),
      always(43, 0),
      always(44, 0),
      always(45, 1, POSITIVE),
      always(50, 0),
      always(51, 0),
      always(72, 1000),
      repeated(331),
      always(90, 0x8060),
      optional(340),
      always(1, ""),
      always(281, 0),
      always(71, 1),
      always(74, 0),
      pointField(110),
      always(111, X_AXIS),
      always(112, [0, 1, 0]),
      always(79, 0),
      always(146, 0),
    ),
  ],
  {
    center: point(10, { activex: "Center", help: "on the paper" }),
    width: size(40, { activex: "Width" }),
    height: size(41, { activex: "Height" }),
    viewCenter: point(12, { help: "the point of the model at its centre" }),
    viewHeight: size(45, { aliases: ["scale"] }),
    scale: derived("number", (subject) => numberOf(subject, 41) / numberOf(subject, 45), {
      activex: "CustomScale",
      help: "paper units per model unit, such as 0.01 or 1:100",
      set: (draft, scale: number) => draft.put(45, draft.number(41) / scale),
    }),
    twist: angle(51, { activex: "TwistAngle" }),
    target: point(17, { activex: "Target", quiet: true }),
    direction: point(16, { kind: "other", activex: "Direction", quiet: true }),
    on: flag(90, VIEWPORT_OFF, { activex: "ViewportOn" }, true),
    locked: flag(90, 0x4000, { activex: "DisplayLocked" }),
    id: readOnly(integer(69, { help: "1 is the layout's own view of the paper" })),
    frozenLayers: derived(
      "names",
      ({ drawing, tags }) => storedValues<string>(tags, 331).flatMap((handle) => drawing.record(handle)?.name ?? []),
      {
        codes: [331],
        repeated: true,
        derived: false,
        set(draft, names: string[]) {
          const handles = names.map((layer): Tag => {
            const entry = draft.drawing.tableEntry("LAYER", layer);
            if (!entry) throw new InvalidData(`The drawing has no layer named "${layer}".`);
            return [331, entry.handle];
          });
          draft.putRun(331, handles);
        },
      },
    ),
  },
);

/** A type whose text can be searched, though only its common properties can be set. */
function searchable(dxf: string, objectName: string, typeName: string, texts: (tags: Tags) => string[]): TypeSchema {
  const search = ({ tags }: { tags: Tags }): string[] => texts(tags).map((content) => plainText(content));
  const props = { text: derived("string", (subject) => search(subject).join("\n"), { search }) };
  return entity(dxf, [], props, { objectName, name: typeName, verbatim: true });
}

const leaderTexts = (tags: Tags): string[] => [
  ...storedValues<string>(tags, 304).filter((value) => value !== "LEADER_LINE{"),
  ...storedValues<string>(tags, 302).filter((value) => value !== "LEADER{"),
];

const WIPEOUT = entity(
  "WIPEOUT",
  [subclass("AcDbWipeout", ...[10, 11, 12, 14].map((code) => required(code)))],
  {},
  {
    needsMarkers: true,
    verbatim: true,
    // Its size in pixels and its outline have no z.
    finish: (tags) =>
      tags.map((tag): Tag => {
        const [code, value] = tag;
        return (code === 13 || code === 14) && typeof value === "object" ? [code, [value[0], value[1]]] : tag;
      }),
  },
);

export const ANNOTATION_TYPES: readonly TypeSchema[] = [
  DIMENSIONS[0]!,
  LEADER,
  HATCH,
  VIEWPORT,
  WIPEOUT,
  searchable("MULTILEADER", "AcDbMLeader", "mleader", leaderTexts),
  searchable("ACAD_TABLE", "AcDbTable", "table", (tags) =>
    [...new Set([1, 302].flatMap((code) => storedValues<string>(tags, code)))].filter(Boolean),
  ),
];
