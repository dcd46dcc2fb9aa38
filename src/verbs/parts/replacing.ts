import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { can, isXref } from "../../drawing/objects/index.ts";
import type { DrawingRecord } from "../../drawing/records/record.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { type Replacement, replaceIn, textsInBlocks } from "../../editing/replace-text.ts";

export const REPLACING_PROPS = {
  find: {
    type: "string",
    help: "in any entity that holds text, in any case; on / in the whole drawing, blocks included",
  },
  replace: { type: "string", aliases: ["replaceWith"], help: "what find becomes; formatting is kept" },
  matchCase: { type: "boolean" },
  inBlocks: { type: "boolean", help: "find also in the definitions of the blocks that the inserts show" },
} as const;

/** Replaces text in records, and returns those whose text changed. */
export function replaceText(
  drawing: Drawing,
  given: readonly DrawingRecord[],
  options: Replacement & { inBlocks?: boolean },
): DrawingRecord[] {
  const other = given.find((record) => !can(record, "texts"));
  if (other) throw new CadproofError("wrong-type", ...messages().verbs.holdsNoText(other.type, other.handle));
  const records = [...new Set([...given, ...(options.inBlocks ? textsInBlocks(drawing, given) : [])])];
  const changed = records.filter((record) => replaceIn(drawing, record, options));
  if (changed.length) return changed;
  throw new CadproofError("no-match", ...messages().verbs.nothingReplaced(options.find, records.length));
}

/** Lists every entity with text, in the spaces and in the drawing's own blocks. */
export const allTextHolders = (drawing: Drawing): DrawingRecord[] =>
  drawing
    .tableEntries("BLOCK_RECORD")
    .filter((block) => !isDimensionBlock(block) && !isXref(drawing, block))
    .flatMap((block) => drawing.entities(block))
    .filter((entity) => can(entity, "texts"));
