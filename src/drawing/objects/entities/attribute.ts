// ATTDEF, which is part of a block, and the ATTRIB that each insert gets for it.
// A multi-line one carries an MTEXT after group 101. That is what a CAD program shows, and group 1 may be empty.

import { parseTags } from "../../../formats/tag-text.ts";
import { numberTag, stringTag, type Tags } from "../../../formats/tags.ts";
import type { Fonts } from "../../../text/fonts.ts";
import type { Drawing } from "../../drawing.ts";
import type { Part } from "../../shapes/parts.ts";
import { mtextContent, placeLine, placeMText, splitEmbedded } from "../../shapes/text-placement.ts";
import { always, between, optional, required, rule, subclass } from "../fields.ts";
import { flag, name, text } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Draft, PlacedText, Props, Subject, TextSlot } from "../types.ts";
import { chunksOf, currentTextTags } from "./mtext.ts";
import { singleLine, singleLineProps, TEXT_BODY, TEXT_PROP } from "./text.ts";

export const ATTRIBUTE_FLAGS = { invisible: 1, constant: 2 } as const;
const ONE_LINE = singleLine(74);

const TAG = required(
  2,
  rule<string>("a tag without spaces", (value) => /^\S+$/.test(value)),
);

const FIELDS = {
  tag: TAG,
  flags: required(70),
  fieldLength: always(73, 0),
  vertical: always(74, 0, between(0, 3)),
  lockedPosition: optional(280),
};

/** The groups of its MTEXT. There are none for an attribute of one line. */
export const paragraphTags = (tags: Tags): Tags => splitEmbedded(tags)[1].filter(([code]) => code < 1000);

function texts(subject: Subject): TextSlot[] {
  const paragraph = paragraphTags(subject.tags);
  const slots = ONE_LINE.texts(subject);
  return paragraph.length
    ? slots.map((slot) => ({ ...slot, content: mtextContent(paragraph), format: "mtext" }))
    : slots;
}

function setText(draft: Draft, value: string): void {
  const start = draft.tags.findIndex(([code]) => code === 101);
  draft.put(1, start < 0 ? value : value.replace(/\r?\n/g, "\\P"));
  if (start < 0) return;
  draft.tags = draft.tags.flatMap((tag, i) =>
    i <= start || (tag[0] !== 1 && tag[0] !== 3) ? [tag] : tag[0] === 1 ? chunksOf(value) : [],
  );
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
  texts,
  placeText: placeValue,
});

export const ATTDEF = entityType({
  dxf: "ATTDEF",
  subclasses: [TEXT_BODY, subclass("AcDbAttributeDefinition", { prompt: required(3), ...FIELDS })],
  ...attribute({ prompt: text(3, { kind: "other", activex: "PromptString" }) }),
  seed: (drawing, inputs) => [...currentTextTags(drawing, inputs), ...parseTags("3=|1=|70=0")],
  isHiddenInBlock: (tags) => (numberTag(tags, 70) & 3) !== ATTRIBUTE_FLAGS.constant,
  // It shows its tag, unless it is constant.
  placeText(drawing, tags, fonts) {
    if (numberTag(tags, 70) & ATTRIBUTE_FLAGS.constant) return placeValue(drawing, tags, fonts);
    return placeLine(drawing, tags, stringTag(tags, 2), numberTag(tags, 74), fonts);
  },
});

export const ATTRIB = entityType({
  dxf: "ATTRIB",
  subclasses: [TEXT_BODY, subclass("AcDbAttribute", FIELDS)],
  ...attribute({}),
  madeFrom: "groups",
  reportedAs: "attributes",
});

/** Those that ATTMODE and their own flags let show. */
export function shownAttributes<Attribute extends Part>(
  drawing: Drawing,
  attributes: readonly Attribute[],
): Attribute[] {
  const mode = drawing.variables.number("ATTMODE", 1);
  return attributes.filter(
    ({ tags }) => mode === 2 || (mode === 1 && !(numberTag(tags, 70) & ATTRIBUTE_FLAGS.invisible)),
  );
}
