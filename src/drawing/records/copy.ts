import { handleCodeOf, isReferenceCode } from "../../formats/group-codes.ts";
import type { Tags } from "../../formats/tags.ts";
import { Drawing, DrawingRecord } from "../drawing.ts";

export interface CopyOptions {
  /** Gives the members of a table, block or entity that the copy is to have, in their order. */
  members?(parent: DrawingRecord, all: DrawingRecord[]): DrawingRecord[];
  /** Gives every record a new handle, so that no old handle names anything in the copy. */
  renumber?: boolean;
}

const RENUMBERING_GAP = 0x1357n;

/** A separate drawing in memory, which opens as `source` is now. Records that nobody asks for are never decoded. */
export function copyDrawing(source: Drawing, { members, renumber }: CopyOptions = {}): Drawing {
  const copy = new Drawing();
  const { store } = copy;
  store.handleSeed = source.store.handleSeed + (renumber ? RENUMBERING_GAP : 0n);
  // Written tags are taken now, since the source may change again.
  const originals = new Map<DrawingRecord, Tags | DrawingRecord>();
  const handles = new Map<string, string>();
  const decoder = {
    decode(record: DrawingRecord): Tags {
      const original = originals.get(record) ?? [];
      const tags = original instanceof DrawingRecord ? (original.openedTags ?? []) : original;
      if (!renumber) return tags;
      const isHandle = (code: number): boolean => isReferenceCode(code) || code === handleCodeOf(record.type);
      return tags.map((tag) => (isHandle(tag[0]) ? [tag[0], handles.get(String(tag[1])) ?? tag[1]] : tag));
    },
  };
  const add = (original: DrawingRecord, parent?: DrawingRecord): void => {
    const record = new DrawingRecord(renumber ? store.newHandle() : original.handle, original.type, decoder);
    originals.set(record, original.written ?? original);
    if (renumber) handles.set(original.handle, record.handle);
    store.byHandle.set(record.handle, record);
    store.load(record, parent);
    const children = source.children(original);
    for (const child of members?.(original, children) ?? children) add(child, record);
  };
  for (const record of [...source.store.tables.live(), ...source.objects()]) add(record);

  for (const [name, value] of source.store.variables) {
    const isHandle = renumber && isReferenceCode(source.variables.headerCode(name) ?? 0);
    store.variables.set(name, (isHandle && handles.get(String(value))) || value);
  }
  for (const [name, code] of source.variables.fileCodes) copy.variables.fileCodes.set(name, code);
  copy.path = source.path;
  copy.classes = source.classes;
  copy.dropped = source.dropped;
  copy.journal.open();
  return copy;
}
