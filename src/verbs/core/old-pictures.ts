// A dimension gets a new anonymous block (its picture) each time it is drawn. A CAD program purges the old ones when it opens the
// file. Here they would pile up, so this file removes them.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { can, isDimension } from "../../drawing/objects/index.ts";
import type { Mark } from "../../drawing/records/journal.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import { stringTag } from "../../formats/tags.ts";

/** Returns those of the blocks that no dimension or table is drawn from any more. */
export function oldPictures(drawing: Drawing, blocks: readonly DrawingRecord[]): Set<DrawingRecord> {
  const pictures = new Set(blocks.filter(isDimensionBlock));
  for (const { tags } of pictures.size ? drawing.records().filter((record) => can(record, "blocks")) : []) {
    pictures.delete(drawing.block(stringTag(tags, 2))!);
  }
  return pictures;
}

/** Removes the blocks of dimensions and tables that the changes since `mark` left unused. */
export function removeOldPictures(drawing: Drawing, mark: Mark): void {
  const blocks = drawing.journal.changesSince(mark).flatMap((change) => {
    if (change.kind !== "record") return [];
    if (change.action === "add") return change.record;
    return (isDimension(change.record) && drawing.block(stringTag(change.before!, 2))) || [];
  });
  for (const block of oldPictures(drawing, blocks)) drawing.remove(block);
}
