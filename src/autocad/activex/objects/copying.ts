import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { type Drawing, isSpace } from "../../../drawing/drawing.ts";
import { copyEntities, importNamed } from "../../../drawing/objects/copy.ts";
import { requireInsertable } from "../../../drawing/objects/entities/insert-placement.ts";
import { isInsert } from "../../../drawing/objects/index.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { flagAttributes } from "../../../editing/blocks.ts";
import type { Value } from "../../../lisp/values.ts";
import { carry, copying } from "../../commands/manage/drawing-files.ts";
import { automationError, type Context } from "../com/com.ts";
import { isEntity, objectArray, type RecordSelf } from "../record.ts";

function copyNamed({ drawing }: Context, records: DrawingRecord[], target: Drawing): DrawingRecord[] {
  const copies = copying(() => importNamed(target, drawing, records));
  if (copies.length < records.length) throw new Unsupported(messages().activex.copyingObjects);
  return copies;
}

function copyInto(drawing: Drawing, records: DrawingRecord[], target: Drawing, block?: DrawingRecord): DrawingRecord[] {
  if (block && block.type !== "BLOCK_RECORD") throw automationError("Invalid owner object");
  if (block && target !== drawing) return carry(drawing, records, target, block);
  for (const { name } of records.filter(isInsert)) requireInsertable(drawing, name, block);
  return copyEntities(drawing, records, block);
}

/** Implements the ActiveX method CopyObjects. The new owner may belong to another drawing. */
export function copyObjects(self: Context, records: DrawingRecord[], owner: RecordSelf | undefined): Value {
  const { drawing: target } = owner ?? self;
  const owners = new Set(records.map((record) => record.parent ?? self.drawing.ownerOf(record)));
  if (owners.size > 1) throw automationError("Invalid owner object");
  const copies = target.journal.atomically(() => {
    if (!records.every(isEntity)) {
      if (target === self.drawing) throw new Unsupported(messages().activex.copyingObjects);
      return copyNamed(self, records, target);
    }
    if (records.some(({ parent }) => parent?.type !== "BLOCK_RECORD")) throw automationError("Invalid owner object");
    const made = copyInto(self.drawing, records, target, owner?.record);
    if (owner && !isSpace(owner.record)) flagAttributes(target, owner.record);
    return made;
  });
  return objectArray(owner ?? self, copies);
}
