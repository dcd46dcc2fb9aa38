import { pointTag, type Tags } from "../../formats/tags.ts";
import { ocsToWorld, worldToOcs } from "../../geometry/matrix.ts";
import { add, angleOf, ORIGIN, polar, subtract, toDegrees, toRadians, type Vec3 } from "../../geometry/vector.ts";
import { plainText } from "../../text/plain.ts";
import { normalTag } from "../shapes/curve.ts";
import { EXTRUDED, entity, NORMAL } from "./common.ts";
import type { Draft } from "./draft.ts";
import {
  always,
  between,
  bodyEnd,
  EXTRUSION,
  fieldIndex,
  InvalidData,
  NOT_NEGATIVE,
  optional,
  POSITIVE,
  pointField,
  repeated,
  required,
  rule,
  storedValues,
  subclass,
  THICKNESS,
} from "./fields.ts";
import { readField, writeField, writeRun } from "./layout.ts";
import {
  angle,
  choice,
  choiceNumber,
  derived,
  fieldOf,
  flag,
  name,
  number,
  numberOf,
  ocsPoint,
  point,
  pointOf,
  size,
  stringOf,
  text,
} from "./props.ts";
import type { Prop, Props, Subject, TypeSchema } from "./types.ts";

const ATTACHMENTS = ["Top", "Middle", "Bottom"].flatMap((row) =>
  ["Left", "Center", "Right"].map((column) => row + column),
);

/** Numbered as ActiveX numbers them. */
export const ALIGNMENTS: Readonly<Record<number, string>> = {
  ...["Left", "Center", "Right", "Aligned", "Middle", "Fit", ...ATTACHMENTS],
};

function alignmentProp(verticalCode: number): Prop {
  return choice(72, ALIGNMENTS, {
    codes: [72, verticalCode],
    activex: "Alignment",
    aliases: ["justify", "justification"],
    get(subject) {
      const [horizontal, vertical] = [numberOf(subject, 72), numberOf(subject, verticalCode)];
      return ALIGNMENTS[vertical && horizontal < 3 ? 6 + (3 - vertical) * 3 + horizontal : horizontal] ?? horizontal;
    },
    set(draft, chosen: string) {
      const index = choiceNumber(ALIGNMENTS, chosen);
      const wasLeft = !draft.number(72) && !draft.number(verticalCode);
      draft.put(72, index < 6 ? index : index % 3);
      draft.put(verticalCode, index < 6 ? 0 : 5 - Math.floor(index / 3));
      if (wasLeft && index) draft.put(11, pointTag(draft.tags, 10));
    },
  });
}

const isLeft = (read: (code: number) => number, verticalCode: number): boolean =>
  [0, 3, 5].includes(read(72)) && !read(verticalCode);

/** The point that the text hangs from: group 10 if it starts there, and otherwise group 11. Setting it moves the text. */
function positionProp(verticalCode: number): Prop {
  return derived(
    "point",
    (subject) =>
      ocsToWorld(
        pointOf(subject, isLeft((code) => numberOf(subject, code), verticalCode) ? 10 : 11),
        normalTag(subject.tags),
      ),
    {
      kind: "position",
      aliases: ["point", "insert", "location"],
      set(draft, value: Vec3) {
        const at = (code: number): Vec3 => (readField(draft.schema, draft.tags, code) as Vec3 | undefined) ?? ORIGIN;
        const anchor = isLeft((code) => draft.number(code), verticalCode) ? 10 : 11;
        const target = worldToOcs(value, normalTag(draft.tags));
        const other = 21 - anchor;
        if (draft.number(72) || draft.number(verticalCode))
          draft.put(other, add(at(other), subtract(target, at(anchor))));
        draft.put(anchor, target);
      },
    },
  );
}

const ONE_LINE = rule<string>("one line (use mtext for several)", (value) => !/[\r\n]/.test(value));
const STYLE = always(7, "Standard", { refers: "STYLE" });
const TEXT_FIELDS = [
  THICKNESS,
  required(10),
  required(40, POSITIVE),
  required(1, ONE_LINE),
  always(50, 0),
  always(41, 1, POSITIVE),
  always(51, 0),
  STYLE,
  always(71, 0),
  always(72, 0, between(0, 5)),
  pointField(11),
  EXTRUSION,
];

/** The MTEXT that a multi-line attribute carries after group 101. */
const embeddedTags = (tags: Tags): Tags => tags.slice(bodyEnd(tags)).filter(([code]) => code < 1000);

function singleLineProps(verticalCode: number): Props {
  const plain = (subject: Subject): string => {
    const embedded = embeddedTags(subject.tags);
    return embedded.length ? plainText(joinChunks(embedded)) : plainText(stringOf(subject, 1), "text");
  };
  return {
    ...EXTRUDED,
    text: text(1, {
      activex: "TextString",
      aliases: ["textString", "value", "contents", "content"],
      search: (subject) => [plain(subject), stringOf(subject, 1)],
      set(draft, value: string) {
        const start = draft.tags.findIndex(([code]) => code === 101);
        draft.put(1, start < 0 ? value : value.replace(/\r?\n/g, "\\P"));
        if (start < 0) return;
        draft.tags = draft.tags.flatMap((tag, i) =>
          i <= start || (tag[0] !== 1 && tag[0] !== 3) ? [tag] : tag[0] === 1 ? chunksOf(value) : [],
        );
      },
    }),
    plainText: derived("string", plain, { quiet: true }),
    alignment: alignmentProp(verticalCode),
    position: positionProp(verticalCode),
    insertionPoint: ocsPoint(10, { activex: "InsertionPoint", aliases: ["position"], quiet: true }),
    alignmentPoint: ocsPoint(11, { activex: "TextAlignmentPoint", aliases: ["position"], quiet: true }),
    height: size(40, { activex: "Height", aliases: ["textHeight"] }),
    rotation: angle(50, { activex: "Rotation" }),
    widthFactor: size(41, { activex: "ScaleFactor" }),
    oblique: angle(51, { activex: "ObliqueAngle", aliases: ["obliqueAngle"] }),
    style: name(7, { activex: "StyleName", aliases: ["textStyle"] }),
    backward: flag(71, 2, { activex: "Backward" }),
    upsideDown: flag(71, 4, { activex: "UpsideDown" }),
  };
}

const TEXT = entity(
  "TEXT",
  [subclass("AcDbText", ...TEXT_FIELDS), subclass("AcDbText", always(73, 0, between(0, 3)))],
  singleLineProps(73),
);

const TAG = required(
  2,
  rule<string>("a tag without spaces", (value) => /^\S+$/.test(value)),
);

function attribute(dxf: string, marker: string, isDefinition: boolean): TypeSchema {
  const fields = [
    ...(isDefinition ? [required(3)] : []),
    TAG,
    required(70),
    always(73, 0),
    always(74, 0, between(0, 3)),
    optional(280),
  ];
  const props: Props = {
    tag: name(2, { activex: "TagString", set: (draft, tag: string) => draft.put(2, tag.toUpperCase()) }),
    ...(isDefinition && { prompt: text(3, { kind: "other", activex: "PromptString" }) }),
    ...singleLineProps(74),
    invisible: flag(70, 1, { activex: "Invisible" }),
    constant: flag(70, 2, { activex: "Constant" }),
    verify: flag(70, 4, { activex: "Verify", quiet: true }),
    preset: flag(70, 8, { activex: "Preset", quiet: true }),
  };
  return entity(dxf, [subclass("AcDbText", ...TEXT_FIELDS), subclass(marker, ...fields)], props, {
    reused: [11, 71, 72],
  });
}

const CHUNK_LENGTH = 250;

const joinChunks = (tags: Tags): string =>
  [3, 1]
    .flatMap((wanted) => tags.filter(([code]) => code === wanted))
    .map((tag) => tag[1])
    .join("");

/** MTEXT content is stored in pieces: any number in group 3, and the last in group 1. */
function chunksOf(content: string): Tags {
  const pieces = content.replace(/\r?\n/g, "\\P").match(new RegExp(`.{1,${CHUNK_LENGTH}}`, "gsu")) ?? [""];
  return pieces.map((piece, i) => [i === pieces.length - 1 ? 1 : 3, piece]);
}

const contentOf = (tags: Tags): string => joinChunks(tags.slice(0, bodyEnd(tags)));

function rotationOf(subject: Subject): number {
  if (fieldOf(subject, 11) === undefined) return numberOf(subject, 50);
  return toDegrees(angleOf(worldToOcs(pointOf(subject, 11), normalTag(subject.tags))));
}

function turned(tags: Tags, degrees: number): Tags {
  const direction = ocsToWorld(polar(ORIGIN, toRadians(degrees), 1), normalTag(tags));
  return writeField(MTEXT, writeField(MTEXT, tags, 50, undefined), 11, direction);
}

/** `entget` shows both the direction (11) and the angle (50). Whichever was changed decides; a file keeps the direction. */
function finishMText(given: Tags, before: Tags = []): Tags {
  if (!storedValues(given, 1).length) throw new InvalidData("An MTEXT needs its text (group 1).");
  const isLong = storedValues<string>(given, 1).some((piece) => piece.length > CHUNK_LENGTH || /\n/.test(piece));
  const tags =
    isLong && contentOf(given) !== contentOf(before)
      ? writeRun(MTEXT, given, [3, 1], chunksOf(contentOf(given)))
      : given;
  const degrees = readField(MTEXT, tags, 50) as number | undefined;
  if (degrees === undefined) return tags;
  const former = readField(MTEXT, spellOutMText(before), 50) as number;
  const hasDirection = fieldIndex(tags, 11) >= 0;
  if (hasDirection && Math.abs(degrees - former) < 1e-9) return writeField(MTEXT, tags, 50, undefined);
  return Math.abs(degrees - former) < 1e-9 ? tags : turned(tags, degrees);
}

function spellOutMText(tags: Tags): Tags {
  const full = fieldIndex(tags, 11) < 0 ? turned(tags, Number(readField(MTEXT, tags, 50) ?? 0)) : tags;
  const direction = worldToOcs(readField(MTEXT, full, 11) as Vec3, normalTag(tags));
  return writeField(MTEXT, full, 50, toDegrees(angleOf(direction)));
}

const MTEXT: TypeSchema = entity(
  "MTEXT",
  [
    subclass(
      "AcDbMText",
      required(10),
      always(40, 2.5, { ...POSITIVE, current: "TEXTSIZE" }),
      always(41, 0, NOT_NEGATIVE),
      always(46, 0),
      always(71, 1, between(1, 9)),
      always(72, 1),
      repeated(3, 1),
      STYLE,
      EXTRUSION,
      optional(11),
      optional(42),
      optional(43),
      optional(50),
      always(73, 1, between(0, 2)),
      always(44, 1, between(0.25, 4)),
      optional(90, 0),
      optional(63),
      optional(421),
      optional(431),
      optional(45),
      optional(441),
    ),
  ],
  {
    ...NORMAL,
    text: text(1, {
      codes: [1, 3],
      repeated: true,
      activex: "TextString",
      aliases: ["textString", "contents", "content"],
      help: "a line feed or \\P starts a paragraph; MTEXT codes are kept",
      get: ({ tags }) => contentOf(tags),
      search: ({ tags }) => [plainText(contentOf(tags))],
      set: (draft, content: string) => draft.putRun(1, chunksOf(content)),
    }),
    plainText: derived("string", ({ tags }) => plainText(contentOf(tags)), { quiet: true }),
    position: point(10, { activex: "InsertionPoint", aliases: ["insertionPoint", "point", "insert", "location"] }),
    height: size(40, { activex: "Height", aliases: ["textHeight"] }),
    width: size(41, { activex: "Width", help: "lines wrap at this width; 0 for no wrapping" }),
    rotation: angle(11, {
      codes: [11, 50],
      activex: "Rotation",
      get: rotationOf,
      set(draft: Draft, degrees: number) {
        draft.tags = turned(draft.tags, degrees);
      },
    }),
    attachment: choice(71, Object.fromEntries(ATTACHMENTS.map((option, i) => [i + 1, option])), {
      activex: "AttachmentPoint",
      aliases: ["alignment", "justify"],
    }),
    style: name(7, { activex: "StyleName", aliases: ["textStyle"] }),
    drawingDirection: choice(72, { 1: "LeftToRight", 3: "TopToBottom", 5: "ByStyle" }, { quiet: true }),
    lineSpacing: number(44, { activex: "LineSpacingFactor" }),
    lineSpacingStyle: choice(73, { 1: "AtLeast", 2: "Exactly" }, { activex: "LineSpacingStyle", quiet: true }),
    backgroundFill: flag(90, 1, {
      activex: "BackgroundFill",
      set(draft, on: boolean) {
        draft.putBits(90, 3, on);
        if (on && !draft.number(45))
          for (const [code, value] of [
            [63, 256],
            [45, 1.5],
            [441, 0],
          ] as const)
            draft.put(code, value);
      },
    }),
  },
  { needsMarkers: true, finish: finishMText, expand: spellOutMText },
);

export const ATTRIB = attribute("ATTRIB", "AcDbAttribute", false);

export const TEXT_TYPES: readonly TypeSchema[] = [
  TEXT,
  MTEXT,
  attribute("ATTDEF", "AcDbAttributeDefinition", true),
  ATTRIB,
];
