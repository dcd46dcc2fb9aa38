import { CadproofError } from "../base/errors.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { getProp, xrefFile } from "../drawing/objects/index.ts";
import { BLOCK_FLAGS } from "../drawing/structure/blocks.ts";
import { numberTag } from "../formats/tags.ts";
import { openDrawing } from "../storage/open.ts";

/** The drawings that a drawing refers to, by the upper-case names of their blocks. */
export type Xrefs = ReadonlyMap<string, { drawing: Drawing; xrefs: Xrefs }>;

const MAX_DEPTH = 8;

/** Reads every loaded xref whose path `allowed` does not refuse. The picture's notes name the others. */
export async function readXrefs(drawing: Drawing, allowed: (path: string) => string): Promise<Xrefs> {
  const read = new Map<string, { drawing: Drawing; xrefs: Xrefs }>();
  const within = async (host: Drawing, chain: string[]): Promise<Xrefs> => {
    const found = new Map<string, { drawing: Drawing; xrefs: Xrefs }>();
    for (const block of host.tableEntries("BLOCK_RECORD")) {
      const isOverlay = numberTag(host.blockBegin(block).tags, 70) & BLOCK_FLAGS.overlay;
      if (getProp(host, block, "status") !== "loaded" || (isOverlay && host !== drawing)) continue;
      try {
        const file = allowed(xrefFile(host, block)!);
        if (chain.includes(file) || chain.length > MAX_DEPTH) continue;
        if (!read.has(file)) {
          const referred = await openDrawing(file);
          read.set(file, { drawing: referred, xrefs: await within(referred, [...chain, file]) });
        }
        found.set(block.name.toUpperCase(), read.get(file)!);
      } catch (error) {
        if (!(error instanceof CadproofError)) throw error;
      }
    }
    return found;
  };
  return within(drawing, [drawing.path ?? ""]);
}
