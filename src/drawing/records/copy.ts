import type { Tags } from "../../formats/tags.ts";
import { Drawing, DrawingRecord } from "../drawing.ts";

/** A function that chooses which members of a table, block or entity go into a copy of a drawing. */
export type MemberFilter = (parent: DrawingRecord, all: DrawingRecord[]) => DrawingRecord[];

/** Makes an independent copy of a drawing as it is now, with the same handles. Records are decoded only when used. */
export function copyDrawing(source: Drawing, members?: MemberFilter): Drawing {
  const copy = new Drawing();
  const { store } = copy;
  store.handleSeed = source.store.handleSeed;
  const add = (original: DrawingRecord, parent?: DrawingRecord): void => {
    const decode = (): Tags => original.openedTags ?? [];
    // Edited tags are captured now and not read lazily, since the source drawing may change again.
    const record = new DrawingRecord(original.handle, original.type, original.written ?? { decode });
    store.byHandle.set(record.handle, record);
    store.load(record, parent);
    const children = source.children(original);
    for (const child of members?.(original, children) ?? children) add(child, record);
  };
  for (const record of [...source.store.tables.live(), ...source.objects()]) add(record);
  for (const [name, value] of source.store.variables) store.variables.set(name, value);
  for (const [name, code] of source.variables.fileCodes) copy.variables.fileCodes.set(name, code);
  copy.path = source.path;
  copy.classes = source.classes;
  copy.dropped = source.dropped;
  copy.journal.open();
  return copy;
}
