import { isReferenceCode } from "../../formats/group-codes.ts";
import { ownerHandle, ownerIndex, type Tag, type Tags, tagValues } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { pointersOf } from "../objects/pointers.ts";
import { schemaOf } from "../objects/registry.ts";
import { isDictionary } from "../structure/dictionaries.ts";

/**
 * A drawing as it should be saved. Erasing a record leaves the objects that it owned, and the references to it, in place, so that
 * it can be restored. This view leaves those out.
 */
export class SavedView {
  /** Records that are new or differ from the opened file, and are not erased. */
  readonly touched = new Set<DrawingRecord>();
  readonly removed: DrawingRecord[] = [];
  readonly changedVariables: string[] = [];
  private readonly omitted = new Set<DrawingRecord>();

  constructor(private readonly drawing: Drawing) {
    for (const change of drawing.journal.changesSince(drawing.journal.opening)) {
      if (change.kind === "variable") {
        if (change.after !== undefined && drawing.variables.headerCode(change.name))
          this.changedVariables.push(change.name);
      } else if (change.after) this.touched.add(change.record);
      else this.removed.push(change.record);
    }
    if (!this.isUnchanged) this.omitWithObjects([]);
    // Only records that a removed one points at are searched for pointers back, to avoid decoding the whole drawing.
    const gone = [...this.removed, ...this.omitted].filter(({ openedTags }) => openedTags);
    // If a group or a reactor was removed, all records are searched, since any of them may still list it.
    const near = gone.some((record) => schemaOf(record).follow || record.type === "GROUP")
      ? drawing.records()
      : gone.flatMap((record) => pointersOf(drawing, record, record.openedTags).flatMap(({ target }) => target ?? []));
    for (const record of new Set(near))
      if (record.parent && this.tagsOf(record) !== record.tags) this.touched.add(record);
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

  /** Returns a record's tags without references to records that are left out. If there are none, it is the same array. */
  tagsOf(record: DrawingRecord): Tags {
    const { tags } = record;
    if (!tags.some(([code, value]) => code >= 330 && isReferenceCode(code) && this.isGone(value))) return tags;
    // The DIMSTYLE table lists handles of its entries in groups 340, with their count in group 71.
    const list = record.type === "TABLE" ? { code: 340, countCode: 71, tagsAfter: 0 } : schemaOf(record).pointerList;
    const [owner, kept] = [ownerIndex(tags), [...tags] as (Tag | undefined)[]];
    const count = tags.findIndex(([code]) => code === list?.countCode);
    let group = -1;
    for (const [index, [code, value]] of tags.entries()) {
      if (
        code === 102 &&
        value === "}" &&
        group >= 0 &&
        index > group + 1 &&
        !kept.slice(group + 1, index).some(Boolean)
      ) {
        kept.fill(undefined, group, index + 1);
      }
      if (code === 102) group = String(value).startsWith("{") ? index : -1;
      if (code < 330 || !isReferenceCode(code) || index === owner || !this.isGone(value)) continue;
      if (group >= 0) kept[index] = undefined;
      else if (isDictionary(record) && tags[index - 1]?.[0] === 3) kept.fill(undefined, index - 1, index + 1);
      else if (code === list?.code) {
        kept.fill(undefined, index, index + 1 + (list.tagsAfter ?? 0));
        const counter = kept[count];
        if (counter) kept[count] = [counter[0], Number(counter[1]) - 1];
      } else kept[index] = [code, "0"];
    }
    return kept.filter((tag) => tag !== undefined);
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
      if (record.ownerHandle === "0") return ownerHandle(record.openedTags ?? []) !== "0";
      seen.add(record);
    }
    return false;
  }
}
