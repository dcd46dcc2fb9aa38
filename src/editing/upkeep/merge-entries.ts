// Moves all that uses one layer or style to another, also inside blocks.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { isReserved, pointersOf } from "../../drawing/objects/index.ts";
import { variablesNaming } from "../../drawing/objects/names.ts";
import type { Tag } from "../../formats/tags.ts";

/** Merges table entries. `merges` maps each entry that is removed to the one that takes its place. */
export function mergeEntries(drawing: Drawing, merges: ReadonlyMap<DrawingRecord, DrawingRecord>): void {
  for (const record of merges.size > 0 ? drawing.records() : []) {
    if (record.type === "TABLE" || merges.has(record)) continue;
    const moved = pointersOf(drawing, record).filter(
      ({ kind, target }) => target && merges.has(target) && kind !== "owner",
    );
    const isInBlock = drawing.blockOf(record)?.name.match(/^\*(model|paper)_space/i) === null;
    const tags: (Tag | undefined)[] = [...record.tags];
    for (const { index, kind, target } of moved) {
      const [code = 0] = record.tags[index] ?? [];
      const heir = target && merges.get(target);
      // Layer 0 inside a block means "the layer of the insert", so those entities are not moved.
      if (!heir || (target.name === "0" && (isInBlock || /^(BLOCK|ENDBLK)$/.test(record.type)))) continue;
      // A viewport's freeze is not moved to the new layer, since that would hide the layer's other entities too.
      const isFrozenThere = record.type === "VIEWPORT" && kind !== "name" && target.type === "LAYER";
      tags[index] = isFrozenThere ? undefined : [code, kind === "name" ? heir.name : heir.handle];
    }
    const kept = tags.filter((tag) => tag !== undefined);
    if (tags.some((tag, at) => tag !== record.tags[at])) drawing.update(record, kept);
  }
  for (const [old, heir] of merges) {
    if (isReserved(old)) continue;
    for (const variable of variablesNaming(drawing, old.type, old.name)) drawing.variables.set(variable, heir.name);
    drawing.remove(old);
  }
}
