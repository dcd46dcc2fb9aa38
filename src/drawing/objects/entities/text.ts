// The type TEXT, and what attributes share with it. Vertical alignment is group 73 in a TEXT, and 74 in an attribute.

import {
  numberTag,
  pointTag,
  sameTags,
  sameValue,
  stringTag,
  type Tags,
  withTag,
  xdataIndex,
} from "../../../formats/tags.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import { add, ORIGIN, subtract, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import type { Drawing } from "../../drawing.ts";
import { FIELD_PROP, settleField } from "../../fields/texts.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag, shapeDiffers, worldPoint } from "../../shapes/curve.ts";
import { placeLine } from "../../shapes/text-placement.ts";
import { JUSTIFIED_TEXTS, SIGN_CASE, TEXT_FACING_DOWN } from "../awkward/texts.ts";
import { allTexts, placeText, shownText } from "../capabilities.ts";
import { EXTRUDED } from "../common.ts";
import { always, between, EXTRUSION, POSITIVE, pointField, required, rule, subclass, THICKNESS } from "../fields.ts";
import { readField } from "../layout.ts";
import { angle, choice, choiceNumber, derived, flag, name, numberOf, ocsPoint, pointOf, size, text } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Definition, Prop, Props, Subject } from "../types.ts";
import { ATTACHMENTS, currentTextTags, STYLE_FIELD } from "./mtext.ts";
import { SPANNING_ALIGNMENTS, transformedText } from "./text-transform.ts";

/** The names of the text alignments, by their ActiveX numbers. */
export const ALIGNMENTS: Readonly<Record<number, string>> = {
  ...["Left", "Center", "Right", "Aligned", "Middle", "Fit", ...ATTACHMENTS],
};

const ONE_LINE = rule<string>("oneLine", (value) => !/[\r\n]/.test(value));

export const TEXT_BODY = subclass("AcDbText", {
  thickness: THICKNESS,
  start: required(10),
  height: required(40, POSITIVE),
  content: required(1, ONE_LINE),
  rotation: always(50, 0),
  widthFactor: always(41, 1, POSITIVE),
  oblique: always(51, 0),
  style: STYLE_FIELD,
  mirroring: always(71, 0),
  horizontal: always(72, 0, between(0, 5)),
  alignmentPoint: pointField(11),
  normal: EXTRUSION,
});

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

/** Makes the `position` prop of a text: group 10 if it is left-aligned, and otherwise group 11. Setting it moves the text. */
function positionProp(verticalCode: number): Prop {
  const get = (subject: Subject): Vec3 => {
    const anchor = isLeft((code) => numberOf(subject, code), verticalCode) ? 10 : 11;
    return ocsToWorld(pointOf(subject, anchor), normalTag(subject.tags));
  };
  return derived("point", get, {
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
  });
}

export const TEXT_PROP = text(1, {
  activex: "TextString",
  aliases: ["textString", "value", "contents", "content"],
  search: (subject) => subject.schema.texts?.(subject).flatMap((slot) => [shownText(slot), slot.content]) ?? [],
});

export function singleLineProps(verticalCode: number): Props {
  return {
    ...EXTRUDED,
    text: TEXT_PROP,
    plainText: allTexts({ quiet: true }),
    ...FIELD_PROP,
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
    ...ANNOTATIVE,
  };
}

/** Recomputes a text's dependent point. Group 10 places left-aligned text; group 11 places most other text. */
function alignedText(drawing: Drawing, { type, tags }: DrawingRecord, before: Tags, verticalCode: number): Tags {
  const horizontal = numberTag(tags, 72);
  if (SPANNING_ALIGNMENTS.includes(horizontal)) return tags;
  if (horizontal === 0 && numberTag(tags, verticalCode) === 0) {
    return sameValue(pointTag(tags, 11), pointTag(before, 11)) ? tags : withTag(tags, 11, ORIGIN);
  }
  const moved = shapeDiffers(tags.slice(0, xdataIndex(tags)), before.slice(0, xdataIndex(before)), 10);
  if (!moved) return withTag(tags, 10, pointTag(before, 10));
  const anchored = withTag(tags, 11, pointTag(tags, 11), "AcDbText");
  const start = placeText(drawing, { type, tags: anchored }).matrix.origin;
  return withTag(anchored, 10, worldToOcs(start, pointTag(tags, 210, Z_AXIS)));
}

export const singleLine = (verticalCode: number) =>
  ({
    isAnnotation: true,
    seed: currentTextTags,
    afterProps: settleField,
    figures: () => [{ kind: "text" }],
    texts({ record, tags }) {
      const { content, style } = TEXT_BODY.read(tags);
      return [{ record, name: "text", content, format: "text", style }];
    },
    placeText: (drawing, tags, fonts) =>
      placeLine(drawing, tags, stringTag(tags, 1), numberTag(tags, verticalCode), fonts),
    transform: (subject, mapper) => transformedText(subject, mapper, verticalCode),
    anchor: ({ tags }) => worldPoint(tags, numberTag(tags, 72) || numberTag(tags, verticalCode) ? 11 : 10),
    // Moves the start of centred or right-aligned text to where its other groups put it.
    redraw({ drawing, record, tags }, before) {
      const aligned = alignedText(drawing, record, before, verticalCode);
      if (!sameTags(aligned, tags)) drawing.update(record, aligned);
    },
  }) satisfies Partial<Definition>;

entityType({
  dxf: "TEXT",
  awkward: [TEXT_FACING_DOWN, ...JUSTIFIED_TEXTS, SIGN_CASE],
  subclasses: [TEXT_BODY, subclass("AcDbText", { vertical: always(73, 0, between(0, 3)) })],
  props: singleLineProps(73),
  ...singleLine(73),
});
