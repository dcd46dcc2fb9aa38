// Replaces words in what a text shows, and leaves its formatting alone.

import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { can, textsOf } from "../../drawing/objects/index.ts";
import { escapeMText, plainText } from "../../text/plain.ts";

export const REPLACING_PROPS = {
  find: { type: "string", help: "in any entity that holds text, in any case" },
  replace: { type: "string", aliases: ["replaceWith"], help: "what find becomes; formatting is kept" },
  matchCase: { type: "boolean" },
} as const;

type Kind = "text" | "mtext";

/** One code, or one character. A stack and a dimension's `<>` stay whole. */
const PIECES: Record<Kind, RegExp> = {
  text: /%%(?:\d{3}|[cdpouk%])|./gisu,
  mtext: /\\[ACcFfHpQSTW][^;]*;|\\.|%%(?:\d{3}|[cdpCDP%])|\^[IJM ]|<>|./gsu,
};

function replaced(content: string, kind: Kind, pattern: RegExp, replacement: string): string {
  const pieces: string[] = content.match(PIECES[kind]) ?? [];
  const shown = pieces.map((piece) => (kind === "mtext" && /^[{}]$/.test(piece) ? "" : plainText(piece, kind)));
  const pieceAt = shown.flatMap((text, index) => Array<number>(text.length).fill(index));
  for (const { index: start, 0: found } of shown.join("").matchAll(pattern)) {
    const end = start + found.length;
    if (pieceAt[start - 1] === pieceAt[start] || pieceAt[end - 1] === pieceAt[end]) continue;
    for (const index of pieceAt.slice(start, end)) pieces[index] = "";
    pieces[pieceAt[start]!] = kind === "mtext" ? escapeMText(replacement) : replacement;
  }
  return pieces.join("");
}

/** Gives the records whose text changed. */
export function replaceText(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  { find, replace, matchCase }: { find: string; replace: string; matchCase?: boolean },
): DrawingRecord[] {
  const pattern = new RegExp(find.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), matchCase ? "gu" : "giu");
  const replaceIn = (record: DrawingRecord): boolean => {
    if (!can(record, "texts")) {
      throw new CadproofError("wrong-type", ...messages().verbs.holdsNoText(record.type, record.handle));
    }
    const edits = textsOf(drawing, record)
      .map((slot) => ({ slot, text: replaced(slot.content, slot.format, pattern, replace) }))
      .filter(({ slot, text }) => text !== slot.content);
    for (const { slot, text } of edits) slot.write(text);
    return edits.length > 0;
  };
  const changed = records.filter(replaceIn);
  if (changed.length) return changed;
  throw new CadproofError("no-match", ...messages().verbs.nothingReplaced(find, records.length));
}
