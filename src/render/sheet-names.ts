// Names the sheets in model space from their title blocks, and reads their sheet numbers.
import { groupedBy } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { shownAttributes } from "../drawing/objects/entities/attribute.ts";
import { attributeDefinitions, isInsert } from "../drawing/objects/entities/insert-placement.ts";
import { shownText, textsOf } from "../drawing/objects/index.ts";
import { numberTag } from "../formats/tags.ts";
import { type Extents, type Item, overlaps } from "./display-list.ts";
import { type Frame, holds } from "./frames.ts";

export interface FramedItems {
  frame: Frame;
  items: Item[];
}

/** One value of a title block. */
interface Entry {
  text: string;
  height: number;
  /** A key that is the same for this cell in every title block. */
  tag?: string | undefined;
  /** The box of a text that is in no block, from the frame's lower right corner, in units of the frame's short side. */
  place?: Extents;
  /** Whether the attribute still has the default text of its definition. */
  isDefault?: boolean;
}

/** The most texts that may share a sheet's largest height. With more, none of them is taken for its heading. */
const MOST_HEADINGS = 3;
const HEADING_FACTOR = 1.4;
/** Matches a text that can be a heading: it has at least four letters and at most 60 characters. */
const HEADING = /^(?=.{0,60}$)(?:\P{L}*\p{L}){4}/u;
const NUMBERED = /^(.*?)(\d+)(\D*)$/;

/** Returns the height of a text's first character. */
export function textHeightOf(item: Item): number {
  const [, , , c = 0, d = 0] = (item.kind === "text" && item.glyphs[0]) || [];
  return Math.hypot(c, d);
}

const inOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const textOf = (drawing: Drawing, record: DrawingRecord): string =>
  inOneLine(textsOf(drawing, record).map(shownText).join(" "));

function attributesOf(drawing: Drawing, insert: DrawingRecord, tags?: readonly string[]): Entry[] {
  const definitions = attributeDefinitions(drawing, drawing.block(insert.name));
  const all = drawing.subEntities(insert);
  const chosen = tags?.flatMap((tag) => all.filter(({ name }) => name.toUpperCase() === tag.toUpperCase()));
  return (chosen ?? shownAttributes(drawing, all)).flatMap((attribute) => {
    const text = textOf(drawing, attribute);
    const isDefault = definitions.some((each) => each.name === attribute.name && textOf(drawing, each) === text);
    return text ? { text, height: numberTag(attribute.tags, 40), tag: attribute.name.toUpperCase(), isDefault } : [];
  });
}

/** Lists a frame's texts that are in no block, largest first. Text in a block is a caption or part of a symbol. */
function looseTexts(drawing: Drawing, { box: [left, bottom, right, top] }: Frame, items: readonly Item[]): Entry[] {
  const side = Math.min(right - left, top - bottom);
  const placeOf = (box: Extents) => box.map((part, axis) => (part - (axis % 2 ? bottom : right)) / side);
  return items
    .flatMap((item) =>
      item.kind === "text" && drawing.record(item.handle)?.type !== "INSERT"
        ? { text: inOneLine(item.text), height: textHeightOf(item), place: placeOf(item.box) as unknown as Extents }
        : [],
    )
    .sort((a, b) => b.height - a.height);
}

/** Gives the same tag to texts that lie at the same position on different sheets. */
function withTags(blocks: readonly Entry[][]): Entry[][] {
  const cells = blocks[0]?.flatMap(({ place }) => (place ? [place] : [])) ?? [];
  const tagAt = (place: Extents) => cells.find((cell) => overlaps(cell, place))?.join();
  return blocks.map((block) => block.map((entry) => (entry.place ? { ...entry, tag: tagAt(entry.place) } : entry)));
}

/** Reads a frame's title block: its own attributes, or those of the block nearest its lower right, or the text there. */
function titleBlock(drawing: Drawing, { frame, items }: FramedItems, tags?: readonly string[]): Entry[] {
  const [left, bottom, right, top] = frame.box;
  const side = Math.min(right - left, top - bottom);
  const corner: Extents = [right - 0.7 * side, bottom, right, bottom + 0.25 * side];
  const distance = ({ box }: Item) => Math.hypot(right - box[2], box[1] - bottom);
  const near = items
    .filter((item) => item.kind === "text" && holds(tags ? frame.box : corner, item.box))
    .sort((a, b) => distance(a) - distance(b));
  for (const handle of new Set([frame.handle, ...near.map((item) => item.handle)])) {
    const entity = drawing.record(handle);
    const entries = entity && isInsert(entity) ? attributesOf(drawing, entity, tags) : [];
    if (entries.length > 0) return entries;
  }
  return tags ? [] : looseTexts(drawing, frame, near);
}

function headingOf(drawing: Drawing, { frame, items }: FramedItems): string | undefined {
  const inside = items.filter(({ box }) => holds(frame.box, box));
  const texts = looseTexts(drawing, frame, inside);
  const [most, usual] = [texts[0]?.height ?? 0, texts[texts.length >> 1]?.height ?? 0];
  const largest = texts.filter(({ height }) => height > 0.95 * most).map(({ text }) => text);
  if (largest.length > MOST_HEADINGS || most < HEADING_FACTOR * usual) return undefined;
  return largest.sort((a, b) => b.length - a.length).find((text) => HEADING.test(text));
}

/** Finds the title block's cell that numbers the sheets, such as J-01, J-02 and J-04, and each sheet's number. */
function numbering(blocks: readonly Entry[][]): { tag: string; numbers: number[] } | undefined {
  const candidates = (blocks[0] ?? []).flatMap(({ tag, text }) => {
    const parts = blocks.map((block) => NUMBERED.exec(block.find((entry) => entry.tag === tag)?.text ?? ""));
    const numbers = parts.map((part) => Number(part?.[2]));
    const span = Math.max(...numbers) - Math.min(...numbers);
    const isOneForm = new Set(parts.map((part) => `${part?.[1]}#${part?.[3]}`)).size === 1;
    const counts = isOneForm && new Set(numbers).size === blocks.length && span > 0 && span < 3 * blocks.length;
    return tag && counts ? { tag, numbers, span, length: text.length } : [];
  });
  return candidates.sort((a, b) => a.span - b.span || a.length - b.length)[0];
}

/**
 * Names each sheet by the values of `tags`, or else by the two values of its title block that the fewest other sheets share. If
 * those hold no word or are another sheet's too, the sheet's heading is added.
 */
export function namedSheets<Sheet extends FramedItems>(
  drawing: Drawing,
  sheets: readonly Sheet[],
  tags?: readonly string[],
): (Sheet & { name: string; number: number })[] {
  const blocks = withTags(sheets.map((sheet) => titleBlock(drawing, sheet, tags)));
  const distinct = blocks.map((block) => [...new Map(block.map((entry) => [entry.text, entry])).values()]);
  const uses = groupedBy(distinct.flat(), ({ text }) => text);
  const usesOf = ({ text }: Entry): number => uses.get(text)?.length ?? 0;
  const order = numbering(blocks);
  const cells = groupedBy(distinct.flat(), ({ tag }) => tag);
  // Names prefer the sheet's number, then values from a cell that several sheets have, and then any other text.
  const rankOf = ({ tag }: Entry): number => (tag && tag === order?.tag ? 0 : tag && cells.get(tag)?.[1] ? 1 : 2);
  const named = sheets.map((sheet, at) => {
    const entries = distinct[at] ?? [];
    const telling = entries
      .filter((entry) => (sheets.length > 1 ? usesOf(entry) < sheets.length : !entry.isDefault))
      .sort((a, b) => rankOf(a) - rankOf(b) || usesOf(a) - usesOf(b) || b.height - a.height)
      .slice(0, 2);
    const shown = tags ? entries : entries.filter((entry) => telling.includes(entry));
    const values = shown.map(({ text }) => text).join(" ");
    return { ...sheet, name: values, number: order?.numbers[at] ?? at };
  });
  const namesakes = groupedBy(named, ({ name }) => name);
  return named.map((sheet) =>
    /\p{L}/u.test(sheet.name) && namesakes.get(sheet.name)?.length === 1
      ? sheet
      : { ...sheet, name: `${sheet.name} ${headingOf(drawing, sheet) ?? ""}`.trim() },
  );
}
