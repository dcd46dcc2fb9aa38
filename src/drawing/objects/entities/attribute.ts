// The types ATTDEF, an attribute's definition in a block, and ATTRIB, its value in each insert.

import { parseTags } from "../../../formats/tag-text.ts";
import { numberTag, stringTag, subclassTags, type Tags } from "../../../formats/tags.ts";
import type { Fonts } from "../../../text/fonts.ts";
import type { Drawing } from "../../drawing.ts";
import { settleField } from "../../fields/texts.ts";
import type { Part } from "../../shapes/parts.ts";
import type { TagMapper } from "../../shapes/tag-mapper.ts";
import { mtextContent, placeLine, placeMText, splitEmbedded } from "../../shapes/text-placement.ts";
import { always, between, optional, required, rule, subclass } from "../fields.ts";
import { flag, name, text } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Draft, PlacedText, Props, Subject, TextSlot } from "../types.ts";
import { currentTextTags } from "./mtext.ts";
import {
  changeKeptParagraph,
  paragraphTags,
  updateKeptText,
  withContent,
  withParagraph,
  withParagraphInStep,
} from "./multiline-attribute.ts";
import { singleLine, singleLineProps, TEXT_BODY, TEXT_PROP } from "./text.ts";
import { transformedMText } from "./text-transform.ts";

export const ATTRIBUTE_FLAGS = { invisible: 1, constant: 2 } as const;
const ONE_LINE = singleLine(74);

const ONE_WORD = rule<string>("tag", (value) => /^\S+$/.test(value));

const FIELDS = {
  tag: required(2, ONE_WORD),
  flags: required(70),
  fieldLength: always(73, 0),
  vertical: always(74, 0, between(0, 3)),
  lockedPosition: optional(280),
};

function texts(subject: Subject): TextSlot[] {
  const paragraph = paragraphTags(subject.tags);
  const slots = ONE_LINE.texts(subject);
  return paragraph.length
    ? slots.map((slot) => ({ ...slot, content: mtextContent(paragraph), format: "mtext" }))
    : slots;
}

function setText(draft: Draft, value: string): void {
  draft.put(1, paragraphTags(draft.tags).length ? value.replace(/\r?\n/g, "\\P") : value);
  draft.tags = withParagraph(draft.tags, (mtext) => withContent(mtext, value));
}

function placeValue(drawing: Drawing, tags: Tags, fonts?: Fonts): PlacedText {
  const paragraph = paragraphTags(tags);
  return paragraph.length ? placeMText(drawing, paragraph, [], fonts) : ONE_LINE.placeText(drawing, tags, fonts);
}

const attribute = (own: Props) => ({
  ...ONE_LINE,
  reused: [11, 71, 72],
  props: {
    tag: name(2, { activex: "TagString", set: (draft, tag: string) => draft.put(2, tag.toUpperCase()) }),
    ...own,
    ...singleLineProps(74),
    text: { ...TEXT_PROP, get: (subject: Subject) => texts(subject)[0]?.content ?? "", set: setText },
    invisible: flag(70, ATTRIBUTE_FLAGS.invisible, { activex: "Invisible" }),
    constant: flag(70, ATTRIBUTE_FLAGS.constant, { activex: "Constant" }),
    verify: flag(70, 4, { activex: "Verify", quiet: true }),
    preset: flag(70, 8, { activex: "Preset", quiet: true }),
  },
  names: { 7: "STYLE" } as const,
  finish: withParagraphInStep,
  afterProps(subject: Subject, before?: Tags) {
    updateKeptText(subject, before);
    settleField(subject, before);
  },
  texts,
  placeText: placeValue,
  transform(subject: Subject, mapper: TagMapper): Tags {
    changeKeptParagraph(subject.drawing, subject.record, (mtext) =>
      transformedMText(mtext, mapper.matrix, mapper.mirrorText),
    );
    return ONE_LINE.transform(subject, mapper);
  },
  // A multi-line attribute is shown from its MTEXT, so the start point of its single-line text needs no update.
  redraw: (subject: Subject, before: Tags) =>
    paragraphTags(subject.tags).length ? undefined : ONE_LINE.redraw(subject, before),
});

export const ATTDEF = entityType({
  dxf: "ATTDEF",
  subclasses: [TEXT_BODY, subclass("AcDbAttributeDefinition", { prompt: required(3), ...FIELDS })],
  ...attribute({ prompt: text(3, { kind: "other", activex: "PromptString" }) }),
  seed: (drawing, inputs) => [...currentTextTags(drawing, inputs), ...parseTags("3=|1=|70=0")],
  isHiddenInBlock: (tags) => (numberTag(tags, 70) & 3) !== ATTRIBUTE_FLAGS.constant,
  // An attribute definition is drawn as its tag. A constant one is drawn as its value.
  placeText(drawing, tags, fonts) {
    if (numberTag(tags, 70) & ATTRIBUTE_FLAGS.constant) return placeValue(drawing, tags, fonts);
    const [own] = splitEmbedded(tags);
    return placeLine(drawing, subclassTags(own, TEXT_BODY.marker), stringTag(tags, 2), numberTag(tags, 74), fonts);
  },
});

export const ATTRIB = entityType({
  dxf: "ATTRIB",
  subclasses: [TEXT_BODY, subclass("AcDbAttribute", FIELDS)],
  ...attribute({}),
  madeFrom: "groups",
  reportedAs: "attributes",
});

/** Filters attributes to those that are visible, given ATTMODE and their own flags. */
export function shownAttributes<Attribute extends Part>(
  drawing: Drawing,
  attributes: readonly Attribute[],
): Attribute[] {
  const mode = drawing.variables.number("ATTMODE", 1);
  return attributes.filter(
    ({ tags }) => mode === 2 || (mode === 1 && !(numberTag(tags, 70) & ATTRIBUTE_FLAGS.invisible)),
  );
}
