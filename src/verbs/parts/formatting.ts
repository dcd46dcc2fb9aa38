// Keeps a text's formatting when it is set, since callers see text without its codes and may not know it had any.

import { isDeepStrictEqual } from "node:util";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { findProp } from "../../drawing/objects/access.ts";
import { type PropInputs, schemaOf, textsOf } from "../../drawing/objects/index.ts";
import type { TextSlot } from "../../drawing/objects/types.ts";
import { codeOf, hasFormatCodes, inFormatOf } from "../../editing/replace-text.ts";
import { parseSingleLine } from "../../text/codes.ts";
import { parseMText } from "../../text/mtext-parse.ts";
import type { Scope } from "../core/verb.ts";
import { applyProps } from "./setting.ts";

function looksAllAlike({ content, format }: TextSlot): boolean {
  const looks =
    format === "text"
      ? parseSingleLine(content).flatMap(({ text, ...decorations }) => (text ? decorations : []))
      : parseMText(content).flatMap((token) => (token.kind === "text" || token.kind === "stack" ? token.format : []));
  return looks.every((look) => isDeepStrictEqual(look, looks[0]));
}

/** Sets props so that plain new text keeps the old text's formatting. Dropping mixed formatting needs `force`. */
export function applyKeepingFormat(scope: Scope, records: readonly DrawingRecord[], props: PropInputs): void {
  const { drawing, force } = scope;
  // Props that move texts, such as adding a table's row, are set first, since formatting is remembered by each text's position.
  const movesTexts = (name: string) => records.some((record) => findProp(schemaOf(record), name)?.[1].movesTexts);
  const moving = Object.entries(props).filter(([name]) => movesTexts(name));
  if (moving.length) applyProps(drawing, records, Object.fromEntries(moving));
  const slots = () => records.flatMap((record) => (record.erased ? [] : textsOf(drawing, record)));
  const keyOf = ({ record, name }: TextSlot): string => `${record.handle} ${name}`;
  const formatted = new Map(slots().flatMap((slot) => (hasFormatCodes(slot) ? [[keyOf(slot), slot] as const] : [])));
  applyProps(drawing, records, Object.fromEntries(Object.entries(props).filter(([name]) => !movesTexts(name))));
  for (const slot of formatted.size ? slots() : []) {
    const old = formatted.get(keyOf(slot));
    if (!old || !slot.content || hasFormatCodes(slot) || codeOf(drawing, slot)) continue;
    if (looksAllAlike(old)) slot.write(inFormatOf(old, slot.content));
    else if (!force)
      throw new CadproofError("needs-force", ...messages().verbs.mixedFormatting(old.record.handle, old.content));
  }
}
