import { messages } from "../../../base/messages/messages.ts";
import { parseTags } from "../../../formats/tag-text.ts";
import { numberTag, type Tag, type Tags } from "../../../formats/tags.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import { angleOf, ORIGIN, polar, toDegrees, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { plainText } from "../../../text/plain.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import type { Drawing } from "../../drawing.ts";
import { FIELD_PROP, settleField } from "../../fields/texts.ts";
import { normalTag } from "../../shapes/curve.ts";
import { CHUNK_LENGTH, chunksOf, mtextContent, placeMText, splitEmbedded } from "../../shapes/text-placement.ts";
import { LONG_TEXT, TEXT_CODES, TEXT_HEIGHT_CODE } from "../awkward/texts.ts";
import { NORMAL } from "../common.ts";
import { InvalidData, unsupportedExplode } from "../errors.ts";
import {
  always,
  between,
  bodyEnd,
  EXTRUSION,
  fieldIndex,
  kept,
  NOT_NEGATIVE,
  optional,
  POSITIVE,
  repeated,
  required,
  storedValues,
  subclass,
} from "../fields.ts";
import { readField, writeField, writeRun } from "../layout.ts";
import { angle, choice, derived, fieldOf, flag, name, number, numberOf, point, pointOf, size, text } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Draft, PropInputs, Subject, TypeSchema } from "../types.ts";
import { transformedMText } from "./text-transform.ts";

export const ATTACHMENTS = ["Top", "Middle", "Bottom"].flatMap((row) =>
  ["Left", "Center", "Right"].map((column) => row + column),
);

export const STYLE_FIELD = always(7, "Standard", { refers: "STYLE" });

/** Returns the tags for the style and height that the TEXT command would use. */
export function currentTextTags(drawing: Drawing, inputs: PropInputs): Tags {
  const style = drawing.tableEntry("STYLE", String(inputs.style ?? drawing.variables.string("TEXTSTYLE")));
  const height: Tag = [40, numberTag(style?.tags ?? [], 40) || drawing.variables.number("TEXTSIZE") || 2.5];
  return style ? [height, [7, style.name]] : [height];
}

const BODY = subclass("AcDbMText", {
  position: required(10),
  height: always(40, 2.5, { ...POSITIVE, current: "TEXTSIZE" }),
  width: always(41, 0, NOT_NEGATIVE),
  columnHeight: always(46, 0),
  attachment: always(71, 1, between(1, 9)),
  flow: always(72, 1),
  chunks: repeated(3, 1),
  style: STYLE_FIELD,
  normal: EXTRUSION,
  direction: optional(11),
  actualWidth: optional(42),
  actualHeight: optional(43),
  rotation: optional(50),
  spacingStyle: always(73, 1, between(0, 2)),
  spacing: always(44, 1, between(0.25, 4)),
  mask: optional(90, 0),
  ...kept(63, 421, 431, 45, 441),
});

const contentOf = (tags: Tags): string => mtextContent(tags.slice(0, bodyEnd(tags)));

function rotationOf(subject: Subject): number {
  if (fieldOf(subject, 11) === undefined) return numberOf(subject, 50);
  return toDegrees(angleOf(worldToOcs(pointOf(subject, 11), normalTag(subject.tags))));
}

function turned(tags: Tags, degrees: number): Tags {
  const direction = ocsToWorld(polar(ORIGIN, toRadians(degrees), 1), normalTag(tags));
  return writeField(MTEXT, writeField(MTEXT, tags, 50, undefined), 11, direction);
}

/** Completes an MTEXT's tags. If its angle (50) was changed, that sets its direction (11), which is all a file keeps. */
function finishMText(given: Tags, before: Tags = []): Tags {
  if (!storedValues(given, 1).length) throw new InvalidData(...messages().drawing.mtextContent);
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

const MTEXT: TypeSchema = entityType({
  dxf: "MTEXT",
  awkward: [TEXT_CODES, TEXT_HEIGHT_CODE, LONG_TEXT],
  subclasses: [BODY],
  needsMarkers: true,
  ignoresStrayGroups: true,
  inWorld: true,
  isAnnotation: true,
  props: {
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
    ...FIELD_PROP,
    ...ANNOTATIVE,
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
        if (on && !draft.number(45)) for (const tag of parseTags("63=256|45=1.5|441=0")) draft.put(...tag);
      },
    }),
  },
  seed: currentTextTags,
  afterProps: settleField,
  finish: finishMText,
  expand: spellOutMText,
  isBookkeeping: (code, before, after) =>
    code === 1 || code === 3 ? contentOf(before.tags) === contentOf(after.tags) : code === 42 || code === 43,
  figures: () => [{ kind: "text" }],
  texts: ({ record, tags }) => [
    { record, name: "text", content: contentOf(tags), format: "mtext", style: BODY.read(tags).style },
  ],
  placeText: (drawing, tags, fonts) => placeMText(drawing, ...splitEmbedded(tags), fonts),
  transform: ({ tags }, { matrix, mirrorText }) => transformedMText(tags, matrix, mirrorText),
  anchor: ({ tags }) => BODY.read(tags).position,
  explode: unsupportedExplode,
});
