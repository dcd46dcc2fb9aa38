// An SHX font has no Chinese, Japanese or Korean characters. A CAD program shows them as ??? unless the text's style
// also names a big font.

import { stringTag } from "../../formats/tags.ts";
import { needsBigFont } from "../../text/font-names.ts";
import { parseMText } from "../../text/mtext-parse.ts";
import { plainText, textOf } from "../../text/plain.ts";
import type { Drawing } from "../drawing.ts";
import { isText, redraw, textsOf } from "../objects/capabilities.ts";
import { withField } from "../objects/complete.ts";
import { schemaOf, subjectOf } from "../objects/registry.ts";
import type { TextSlot } from "../objects/types.ts";
import type { Mark } from "../records/journal.ts";
import type { DrawingRecord } from "../records/record.ts";
import { textStyleOf } from "../shapes/text-placement.ts";

const BY_CODE_PAGE: Record<string, string> = {
  ANSI_932: "extfont2.shx",
  ANSI_949: "whgtxt.shx",
  ANSI_950: "chineset.shx",
};

/** Returns the characters of a text that need its style's big font, skipping runs that name their own font. */
export function bigFontText({ content, format }: TextSlot): string {
  if (!/[^\0-\x7f]|\\[UM]\+/i.test(content)) return "";
  const runs =
    format === "text"
      ? [plainText(content, format)]
      : parseMText(content).map((run) => (run.format.font ? "" : textOf(run)));
  return [...runs.join("")].filter(needsBigFont).join("");
}

/** Chooses, from the big fonts that come with AutoCAD, one that suits these characters. */
function bigFontFor(drawing: Drawing, characters: string): string {
  if (/\p{Script=Hangul}/u.test(characters)) return "whgtxt.shx";
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(characters)) return "extfont2.shx";
  return BY_CODE_PAGE[drawing.variables.string("DWGCODEPAGE").toUpperCase()] ?? "gbcbig.shx";
}

const styleOf = (drawing: Drawing, { style }: TextSlot): DrawingRecord | undefined =>
  drawing.tableEntry("STYLE", style) ?? drawing.tableEntry("STYLE", "Standard");

/** Maps each text style that is used for Chinese, Japanese or Korean text to a sample of those characters. */
export function bigFontUses(drawing: Drawing): Map<DrawingRecord | undefined, string> {
  const entities = drawing.tableEntries("BLOCK_RECORD").flatMap((block) => drawing.entities(block));
  // An attribute definition shows its tag, until it is part of an insert.
  const withTag = (slot: TextSlot): TextSlot[] =>
    slot.record.type === "ATTDEF" ? [slot, { ...slot, content: stringTag(slot.record.tags, 2) }] : [slot];
  const slots = entities.flatMap((entity) => textsOf(drawing, entity).flatMap(withTag)).filter(bigFontText);
  return new Map(slots.map((slot) => [styleOf(drawing, slot), bigFontText(slot)]));
}

/** Gives a text style a big font for these characters. Returns false if it needs none, or already has one. */
export function giveBigFont(drawing: Drawing, style: DrawingRecord, characters: string): boolean {
  const { isShx, bigFont } = textStyleOf(drawing, style.name).font;
  if (!isShx || bigFont) return false;
  drawing.update(style, withField(style, 4, bigFontFor(drawing, characters)));
  return true;
}

/** Gives a big font to each style that needs one for text written since `mark`. The style's Latin font is unchanged. */
export function provideBigFonts(drawing: Drawing, mark: Mark): void {
  const provided = new Set<DrawingRecord>();
  for (const change of drawing.journal.changesSince(mark)) {
    if (change.kind !== "record" || !change.after) continue;
    const { record, before } = change;
    const slots = textsOf(drawing, record).filter((slot) => slot.record === record && bigFontText(slot));
    const former = slots.length && before ? schemaOf(record).texts?.(subjectOf(drawing, record, before)) : undefined;
    const isNew = ({ content, style }: TextSlot) =>
      !former?.some((old) => old.content === content && old.style === style);
    for (const slot of slots.filter(isNew)) {
      const style = styleOf(drawing, slot);
      if (style && giveBigFont(drawing, style, bigFontText(slot))) provided.add(style);
      // The big font gives the characters other widths, so the text is laid out again.
      if (style && provided.has(style) && isText(record)) redraw(drawing, record);
    }
  }
}
