import { groupTags, ownerHandle, type Tags, tagValues, withGroup, withTag } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { isDictionary } from "../structure/dictionaries.ts";

/**
 * A drawing as a file should have it. Erasing a record leaves the objects that it owned, and the references to it, in
 * place, so that it can be restored. Here those are left out.
 */
export class SavedView {
  /** Records that are new or differ from the opened file, and are not erased. */
  readonly touched = new Set<DrawingRecord>();
  readonly removed: DrawingRecord[] = [];
  readonly changedVariables: string[] = [];
  private readonly drawing: Drawing;
  private readonly omitted = new Set<DrawingRecord>();

  constructor(drawing: Drawing) {
    this.drawing = drawing;
    for (const change of drawing.journal.changesSince(drawing.journal.opening)) {
      if (change.kind === "variable") {
        if (change.after !== undefined && drawing.variables.headerCode(change.name))
          this.changedVariables.push(change.name);
      } else if (change.after) this.touched.add(change.record);
      else this.removed.push(change.record);
    }
    if (!this.isUnchanged) this.omitWithObjects([]);
  }

  get isUnchanged(): boolean {
    return this.touched.size === 0 && this.removed.length === 0 && this.changedVariables.length === 0;
  }

  omit(record: DrawingRecord): void {
    this.omitted.add(record);
  }

  /** Leaves out records, with their sub-entities and the objects that they own. */
  omitWithObjects(records: readonly DrawingRecord[]): void {
    for (const record of records) for (const each of [record, ...this.drawing.children(record)]) this.omit(each);
    for (const object of this.drawing.objects()) if (this.isOrphan(object)) this.omit(object);
  }

  has(record: DrawingRecord): boolean {
    return !record.erased && !this.omitted.has(record);
  }

  /** Its tags without references to records that are left out. The same list if there are none. */
  tagsOf(record: DrawingRecord): Tags {
    let { tags } = record;
    const isGone = (index: number, codes: number[]) =>
      codes.includes(tags[index]?.[0] ?? 0) && this.isGone(tags[index]![1]);
    let kept = tags;
    if (record.type === "GROUP") kept = tags.filter((_, index) => !isGone(index, [340]));
    else if (record.type === "TABLE") {
      // The table of dimension styles lists some of them again, after their count.
      kept = tags.filter((_, index) => !isGone(index, [340]));
      if (kept.length < tags.length) kept = withTag(kept, 71, tagValues(kept, 340).length);
    } else if (isDictionary(record)) {
      const isGoneEntry = (index: number) => tags[index]?.[0] === 3 && isGone(index + 1, [350, 360]);
      kept = tags.filter((_, index) => !isGoneEntry(index) && !isGoneEntry(index - 1));
    }
    if (kept.length < tags.length) tags = kept;
    for (const name of ["ACAD_REACTORS", "ACAD_XDICTIONARY"]) {
      const members = groupTags(tags, name);
      const live = members.filter(([, handle]) => !this.isGone(handle));
      if (live.length < members.length) tags = withGroup(tags, name, live);
    }
    return tags;
  }

  private isGone(handle: unknown): boolean {
    const record = this.drawing.store.byHandle.get(handle as string);
    return record !== undefined && !this.has(record);
  }

  private isOrphan(object: DrawingRecord): boolean {
    const members = object.type === "GROUP" ? tagValues(object.tags, 340) : [];
    if (members.length > 0 && members.every((handle) => this.isGone(handle))) return true;
    const seen = new Set<DrawingRecord>();
    for (
      let record: DrawingRecord | undefined = object;
      record && !seen.has(record);
      record = this.drawing.ownerOf(record)
    ) {
      if (!this.has(record)) return true;
      if (record.parent || record.type === "TABLE") return false;
      if (ownerHandle(record.tags) === "0") return ownerHandle(record.openedTags ?? []) !== "0";
      seen.add(record);
    }
    return false;
  }
}
