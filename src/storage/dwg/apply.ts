import {
  type Drawing,
  type DrawingRecord,
  isGraphical,
  isMainEntity,
  isSpace,
  isSubEntity,
  type TableName,
} from "../../drawing/drawing.ts";
import type { SavedView } from "../../drawing/records/saved-view.ts";
import { groupTags, stringTag, type Tags, xdataIndex } from "../../formats/tags.ts";
import { normalTags } from "./compare.ts";
import { ENTITY_COMMON } from "./entities.ts";
import { acad, handleNumber, handleText, type Loose } from "./library.ts";
import { assignTags, type Resolver } from "./mapping.ts";
import { classOf, completeMapping, splitTags } from "./records.ts";
import { TABLES } from "./tables.ts";

const NOT_REWRITABLE = "the change to it, as this type is only kept as it is";
const TABLE_OF_PROPERTY = new Map(
  Object.entries(TABLES).map(([table, [property]]) => [property as string, table as TableName]),
);

/** Brings the library's objects into line with the drawing's records. */
export class Applier implements Resolver {
  /** The records that have to be encoded again. */
  readonly dirty = new Set<DrawingRecord>();
  /** Those of them that cannot be, with the reason. */
  readonly failures = new Map<DrawingRecord, string>();
  private readonly drawing: Drawing;
  private readonly view: SavedView;
  private readonly document: Loose;
  private readonly objects: Map<number, Loose>;
  private readonly created = new Set<DrawingRecord>();

  constructor(drawing: Drawing, view: SavedView, document: Loose, objects: Map<number, Loose>) {
    this.drawing = drawing;
    this.view = view;
    this.document = document;
    this.objects = objects;
  }

  byHandle(handle = 0): Loose {
    return this.isGone(handle) ? null : (this.objects.get(handle) ?? null);
  }

  byName(table: string, name: string): Loose {
    const entry = this.drawing.tableEntry(TABLE_OF_PROPERTY.get(table)!, name);
    return entry && this.objectOf(entry);
  }

  objectOf(record: DrawingRecord): Loose {
    return this.objects.get(handleNumber(record.handle));
  }

  isGone(handle: number): boolean {
    const record = this.drawing.store.byHandle.get(handleText(handle));
    return record !== undefined && !this.view.has(record);
  }

  apply(records: readonly DrawingRecord[]): void {
    for (const record of records) this.prepare(record);
    this.view.omitWithObjects([...this.failures.keys()].filter((record) => !this.objectOf(record)));
    const changed = records.filter((record) => this.view.has(record) && !this.failures.has(record));
    for (const record of changed) this.dirty.add(record);
    for (const record of [...changed, ...this.view.removed]) this.markDependents(record);
    // Names come first, because the other groups refer to table entries by name.
    for (const record of changed) {
      if (record.parent?.type === "TABLE" && record.name)
        this.guarded(record, (entry) => Object.assign(entry, { name: record.name }));
    }
    for (const record of this.dirty) this.link(record);
    for (const record of changed) this.guarded(record, (object) => this.assign(record, object));
    for (const record of changed) if (record.type === "INSERT") this.noteInsert(this.objectOf(record));
  }

  private guarded(record: DrawingRecord, work: (object: Loose) => void): void {
    try {
      work(this.objectOf(record));
    } catch (error) {
      this.failures.set(record, (error as Error).message);
    }
  }

  private prepare(record: DrawingRecord): void {
    const existing = this.objectOf(record);
    const className =
      record.type === "TABLE" ? TABLES[record.name as TableName]?.[1] : classOf(record.type, record.tags);
    if (existing) {
      if (existing.constructor.name !== className) this.failures.set(record, NOT_REWRITABLE);
      if ("onNameChanged" in existing) existing.onNameChanged = null;
    } else if (className && acad[className]) {
      const object = Object.assign(new acad[className](), {
        handle: handleNumber(record.handle),
        document: this.document,
      });
      this.objects.set(object.handle, object);
      this.created.add(record);
    } else this.failures.set(record, "this type cannot be written");
  }

  private markDependents(record: DrawingRecord): void {
    const { drawing } = this;
    const { parent, type } = record;
    const mark = (each: DrawingRecord | undefined) => {
      if (!each || !this.view.has(each) || this.failures.has(each)) return;
      if (each.type === "TABLE" || completeMapping(this.objectOf(each).constructor.name)) this.dirty.add(each);
      else this.failures.set(each, NOT_REWRITABLE);
    };
    // A DWG lists each holder's members, and keeps a block's base point and path in its block record.
    if (record.erased || this.created.has(record) || type === "BLOCK" || type === "BLOCK_RECORD") mark(parent);
    else if (parent?.type === "TABLE" && this.objectOf(record).name !== record.name) mark(parent);
    // A layout lists its viewports.
    if (type === "VIEWPORT" && (record.erased || this.created.has(record)))
      mark(drawing.record(stringTag(parent!.tags, 340, "0")));
    if (type !== "BLOCK_RECORD" || record.erased) return;
    mark(drawing.blockBegin(record));
    // An entity says whether it is on the current layout, and so does the ENDBLK.
    if (isSpace(record) && this.objectOf(record).name !== record.name)
      for (const member of drawing.children(record)) mark(member);
  }

  private link(record: DrawingRecord): void {
    const { drawing, document } = this;
    const object = this.objectOf(record);
    const owner = drawing.ownerOf(record);
    object.owner = (owner && this.objectOf(owner)) ?? document;
    const members = drawing.children(record).filter((member) => this.view.has(member));
    const objectsOf = (records: DrawingRecord[]) => records.map((member) => this.objectOf(member));
    if (record.type === "TABLE") {
      const keyOf = (entry: DrawingRecord) =>
        drawing.store.named(record, entry.name) === entry ? entry.name.toUpperCase() : entry.handle;
      object.entries = new Map(members.map((entry) => [keyOf(entry), this.objectOf(entry)]));
      document[TABLES[record.name as TableName][0]] = object;
    } else if (record.type === "BLOCK_RECORD") {
      const [begin, end, ...entities] = objectsOf(members);
      Object.assign(object, { blockEntity: begin, blockEnd: end });
      object.entities._entries = new Set(entities);
      // Entities that could not be read keep their places. The library counts a space's BLOCK and ENDBLK among them.
      const kept = object.ownedObjectHandles.filter(
        (handle: number) => !this.isGone(handle) && handle !== begin.handle && handle !== end.handle,
      );
      object.ownedObjectHandles = [...new Set([...kept, ...entities.map(({ handle }) => handle)])];
    } else if (isMainEntity(record) && (record.type === "INSERT" || record.type === "POLYLINE")) {
      const sequence = object.attributes ?? object.vertices;
      sequence.length = 0;
      if (object.faces) object.faces.length = 0;
      for (const member of objectsOf(members.filter(isSubEntity))) {
        if (member instanceof acad.Seqend) sequence.seqend = member;
        else (member instanceof acad.VertexFaceRecord ? object.faces : sequence).push(member);
      }
    }
  }

  private assign(record: DrawingRecord, object: Loose): void {
    const tags = this.view.tagsOf(record);
    const isNew = this.created.has(record);
    const hasNoRecord = (handle: number) => !this.drawing.store.byHandle.has(handleText(handle));
    const handlesIn = (group: Tags) =>
      group.map(([, handle]) => handleNumber(String(handle))).filter((handle) => this.byHandle(handle));
    object.reactorHandles = [
      ...(object.reactorHandles ?? []).filter(hasNoRecord),
      ...handlesIn(groupTags(tags, "ACAD_REACTORS")),
    ];
    object._xdictionary = this.byHandle(handlesIn(groupTags(tags, "ACAD_XDICTIONARY"))[0] ?? 0);
    object.assignedXdata = tags.slice(xdataIndex(tags));
    if (record.type === "TABLE") return;

    const unreadEntries = [...(object.keys ?? [])].filter(([, handle]) => hasNoRecord(handle));
    const { common, own } = splitTags(tags, isGraphical(record));
    if (isGraphical(record)) assignTags(ENTITY_COMMON, object, common, this, isNew);
    assignTags(completeMapping(object.constructor.name)!, object, normalTags(record.type, own), this, isNew);
    if (!(object instanceof acad.CadDictionary)) return;
    const known = [...(object.keys ?? [])].filter(([, handle]) => this.byHandle(handle));
    object.keys = new Map([...known, ...unreadEntries]);
    // Before 2000, an object need not name its owner.
    for (const [, handle] of known)
      if (this.byHandle(handle).owner === this.document) this.byHandle(handle).owner = object;
  }

  /** A block lists its inserts. */
  private noteInsert({ block, handle }: Loose): void {
    if (!block) return;
    block.newInserts ??= [];
    block.newInserts.push(handle);
    this.dirty.add(this.drawing.record(handleText(block.handle))!);
  }
}
