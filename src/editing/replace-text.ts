// Replaces words in what a text shows, and leaves its formatting and its fields alone.

import { itemAt } from "../base/lists.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { fieldCode, fieldOfText, replaceOutermost } from "../drawing/fields/fields.ts";
import { knownGrid } from "../drawing/grids/table.ts";
import { definitionOf } from "../drawing/objects/entities/insert-placement.ts";
import { blocksOf, can, isXref, setProps, textsOf } from "../drawing/objects/index.ts";
import type { TextSlot } from "../drawing/objects/types.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { isDimensionBlock } from "../drawing/structure/blocks.ts";
import { escapeMText, plainText } from "../text/plain.ts";

export interface Replacement {
  find: string;
  replace: string;
  matchCase?: boolean | undefined;
}

/** Splits text into pieces, each one formatting code or one character. A stacked fraction and `<>` stay whole. */
const PIECES: Record<TextSlot["format"], RegExp> = {
  text: /%%(?:\d{3}|[cdpouk%])|\\U\+[\da-f]{4}|\\M\+[1-5][\da-f]{4}|./gisu,
  mtext: /\\[ACcFfHpQSTW][^;]*;|\\U\+[\dA-Fa-f]{4}|\\M\+[1-5][\dA-Fa-f]{4}|\\.|%%(?:\d{3}|[cdpvCDP%])|\^[IJM ]|<>|./gsu,
};

export type Content = Pick<TextSlot, "content" | "format">;

/** Splits a text into pieces, each with what it shows. A formatting code shows nothing. */
export function piecesOf({ content, format }: Content): { pieces: string[]; shown: string[] } {
  const pieces: string[] = content.match(PIECES[format]) ?? [];
  const shown = pieces.map((piece) => (format === "mtext" && /^[{}]$/.test(piece) ? "" : plainText(piece, format)));
  return { pieces, shown };
}

export const hasFormatCodes = (text: Content): boolean =>
  /[\\{%]/.test(text.content) && piecesOf(text).shown.includes("");

/** Returns the old text's formatting codes, with `content` in place of all that it showed. */
export function inFormatOf(old: Content, content: string): string {
  const { pieces, shown } = piecesOf(old);
  const start = Math.max(0, shown.findIndex(Boolean));
  return pieces.map((piece, i) => (i === start ? content : "") + (shown[i] ? "" : piece)).join("");
}

function replaced(content: string, format: TextSlot["format"], pattern: RegExp, replacement: string): string {
  const { pieces, shown } = piecesOf({ content, format });
  const pieceAt = shown.flatMap((text, index) => Array<number>(text.length).fill(index));
  for (const { index: start, 0: found } of shown.join("").matchAll(pattern)) {
    const end = start + found.length;
    if (pieceAt[start - 1] === pieceAt[start] || pieceAt[end - 1] === pieceAt[end]) continue;
    for (const index of pieceAt.slice(start, end)) pieces[index] = "";
    pieces[itemAt(pieceAt, start)] = format === "mtext" ? escapeMText(replacement) : replacement;
  }
  return pieces.join("");
}

/** Returns the field code of a text that has fields, so that words are replaced between them and not in their values. */
export function codeOf(drawing: Drawing, { record, name }: TextSlot): string | undefined {
  const [, row, column] = name.split(".").map(Number);
  if (row !== undefined && column !== undefined) return knownGrid(drawing, record)?.cells[row]?.[column]?.code;
  const field = name === "text" && fieldOfText(drawing, record);
  return field ? fieldCode(drawing, field) : undefined;
}

/** Replaces words in a record's texts, by default all of them. Returns whether any changed. */
export function replaceIn(
  drawing: Drawing,
  record: DrawingRecord,
  { find, replace, matchCase }: Replacement,
  slots = textsOf(drawing, record),
): boolean {
  const pattern = new RegExp(find.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), matchCase ? "gu" : "giu");
  const edits = slots.flatMap((slot) => {
    const code = codeOf(drawing, slot);
    const change = (content: string): string => replaced(content, slot.format, pattern, replace);
    const text = code ? replaceOutermost(code, (inner) => `%<${inner}>%`, change) : change(slot.content);
    return text === (code ?? slot.content) ? [] : { slot, text };
  });
  // The cells of a table are written together, so that it is laid out once.
  if (edits.length > 1 && edits.every(({ slot }) => slot.record === record)) {
    setProps(drawing, record, Object.fromEntries(edits.map(({ slot, text }) => [slot.name, text])));
  } else for (const { slot, text } of edits) slot.write(text);
  return edits.length > 0;
}

/** Lists the entities with text in the blocks that these entities show, except in xrefs, dimensions and tables. */
export function textsInBlocks(drawing: Drawing, entities: readonly DrawingRecord[]): DrawingRecord[] {
  const blocks = new Set<DrawingRecord>();
  const enter = (entity: DrawingRecord): void => {
    for (const { name } of blocksOf(drawing, entity)) {
      // A changed dynamic block is shown from a copy of its definition, so the text is replaced in both.
      for (const block of [drawing.block(name), definitionOf(drawing, name)]) {
        if (block && !isDimensionBlock(block) && !isXref(drawing, block)) blocks.add(block);
      }
    }
  };
  entities.forEach(enter);
  for (const block of blocks) drawing.entities(block).forEach(enter);
  return [...blocks].flatMap((block) => drawing.entities(block)).filter((entity) => can(entity, "texts"));
}
