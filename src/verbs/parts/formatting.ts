// Text is shown without its formatting codes, so whoever sets it anew may not know that it had any.

import { isDeepStrictEqual } from "node:util";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { textsOf } from "../../drawing/objects/index.ts";
import type { TextSlot } from "../../drawing/objects/types.ts";
import { parseSingleLine } from "../../text/codes.ts";
import { parseMText, plainFormat } from "../../text/mtext-parse.ts";

const MOST_EXAMPLES = 3;
const PLAIN: Readonly<Record<string, unknown>> = { ...plainFormat(1) };

/** The ways in which some part of the text is not plain, such as `underline` or `font`. */
function formattingOf({ content, format }: TextSlot): string[] {
  const formats =
    format === "text"
      ? parseSingleLine(content).map(({ text: _text, ...decorations }) => decorations)
      : parseMText(content).map((token) => token.format);
  return formats.flatMap((each) =>
    Object.entries(each).flatMap(([name, value]) => (isDeepStrictEqual(value, PLAIN[name]) ? [] : name)),
  );
}

/** Call it before an edit. Afterwards, its result gives the reply's warning if the edit dropped formatting. */
export function watchFormatting(drawing: Drawing, records: readonly DrawingRecord[]): () => { warning?: string } {
  const slots = () =>
    new Map(
      records
        .flatMap((record) => (record.erased ? [] : textsOf(drawing, record)))
        .map((slot) => [`${slot.record.handle} ${slot.name}`, slot]),
    );
  const before = slots();
  return () => {
    const after = slots();
    const lost = [...before].filter(([key, slot]) => {
      const now = after.get(key);
      if (!now || now.content === slot.content) return false;
      const kept = formattingOf(now);
      return formattingOf(slot).some((name) => !kept.includes(name));
    });
    const examples = lost.slice(0, MOST_EXAMPLES).map(([, slot]) => `${slot.record.handle}: ${slot.content}`);
    return lost.length ? { warning: messages().verbs.formattingLost(lost.length, examples.join("; ")) } : {};
  };
}
