import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { handleCodeOf, normalHandle } from "../formats/group-codes.ts";
import type { StoredData } from "../formats/stored-data.ts";
import { ownerHandle, ownerIndex, type Tag, type Tags, tagIndex, tagList, withTag } from "../formats/tags.ts";
import { R12 } from "../formats/versions.ts";
import { Journal } from "./records/journal.ts";
import { DrawingRecord } from "./records/record.ts";
import { type ChangeListener, RecordStore } from "./records/store.ts";
import { Variables } from "./variables/variables.ts";

export { DrawingRecord } from "./records/record.ts";

/** The symbol tables, in the order in which a DXF file stores them. */
export const TABLE_NAMES = [
  "VPORT",
  "LTYPE",
  "LAYER",
  "STYLE",
  "VIEW",
  "UCS",
  "APPID",
  "DIMSTYLE",
  "BLOCK_RECORD",
] as const;
export type TableName = (typeof TABLE_NAMES)[number];

/** The tables of the named styles that entities use. */
export const STYLE_TABLES = ["LAYER", "LTYPE", "STYLE", "DIMSTYLE"] as const;

export const MODEL_SPACE = "*Model_Space";
/** The block of the current paper layout. The others are *Paper_Space0, *Paper_Space1 and so on. */
export const PAPER_SPACE = "*Paper_Space";

export type DrawingFormat = "dxf" | "binary-dxf" | "dwg";

/** Something in a DWG file that the reader could not turn into records. */
export interface Dropped {
  /** The DXF type's name, if it is known. */
  readonly type: string;
  readonly count: number;
  /** Whether it was an entity, and so could have been found by a selection. */
  readonly isEntity: boolean;
}

/** The file that a drawing was opened from. */
export interface DrawingOrigin {
  readonly format: DrawingFormat;
  readonly bytes: Buffer;
  /** Messages about what could not be read because the file is damaged. Saving the drawing loses those parts. */
  readonly damage?: readonly string[];
  /** Returns what a DWG stores apart from its records: the shapes of 3D solids and the previews of layouts. */
  storedData?(): StoredData;
}

export function isTableName(type: string): type is TableName {
  return (TABLE_NAMES as readonly string[]).includes(type);
}

/** Whether a record is an entity directly in a block or space, and not a sub-entity, BLOCK or ENDBLK. */
export function isMainEntity(record: DrawingRecord): boolean {
  return record.parent?.type === "BLOCK_RECORD" && record.type !== "BLOCK" && record.type !== "ENDBLK";
}

/** Whether a record is in a block or space: an entity, a sub-entity, a BLOCK or an ENDBLK. */
export function isGraphical({ parent }: DrawingRecord): boolean {
  return parent !== undefined && parent.type !== "TABLE";
}

/** Whether a record belongs to another entity, as a VERTEX, ATTRIB or SEQEND does. */
export function isSubEntity({ parent }: DrawingRecord): boolean {
  return parent?.parent?.type === "BLOCK_RECORD";
}

/** Whether a record is the BLOCK_RECORD of model space or of a paper layout. */
export function isSpace(block: DrawingRecord): boolean {
  return block.type === "BLOCK_RECORD" && /^\*(model|paper)_space/i.test(block.name);
}

/**
 * A drawing in memory, as a set of DXF records. Blocks and spaces are identified by their BLOCK_RECORD in every file version. Its
 * methods keep the structure sound; objects/ checks values, and structure/ handles blocks, layouts and dictionaries.
 */
export class Drawing {
  /** @internal The storage of the records. Writes go through the journal. */
  readonly store = new RecordStore();
  readonly journal = new Journal(this.store);
  readonly variables = new Variables(this.store, this.journal);
  /** The file that the drawing was opened from, or undefined for a new drawing. */
  path: string | undefined;
  origin: DrawingOrigin | undefined;
  /** The CLASS records of the file, which name the program behind each custom type. */
  classes: readonly Tags[] = [];
  /** What the DWG reader could not turn into records. It is empty for a DXF file. */
  dropped: readonly Dropped[] = [];
  /** Messages for the user about faults in the file that the reader worked around. */
  readonly warnings: string[] = [];
  /** The handles of what the user has selected. Only a drawing that is open in a running CAD program has them. */
  selection: ReadonlySet<string> | undefined;
  /** Called with each handle that is looked up. The verifier learns from it what a routine reads. */
  onLookup: ((handle: string) => void) | undefined;

  /** The drawing's format version (`$ACADVER`), such as AC1032. */
  get version(): string {
    return this.variables.string("ACADVER", R12);
  }

  /** A number that rises with every write and rollback, so that a cache can tell when it is stale. */
  get revision(): number {
    return this.store.revision;
  }

  /** Calls `listener` on every change. Returns a function that stops the listening. */
  onChange(listener: ChangeListener): () => void {
    this.store.listeners.add(listener);
    return () => this.store.listeners.delete(listener);
  }

  record(handle: string): DrawingRecord | undefined {
    const record = this.recordEvenIfErased(handle);
    return record?.erased ? undefined : record;
  }

  recordEvenIfErased(handle: string): DrawingRecord | undefined {
    this.onLookup?.(handle);
    return this.store.byHandle.get(handle) ?? this.store.byHandle.get(normalHandle(handle));
  }

  /** Lists every record that is not erased, of every kind. */
  records(): DrawingRecord[] {
    return this.store.byHandle.values().filter((record) => !record.erased);
  }

  /** Returns a record's owner: its parent, or for an object the record that its group 330 names. */
  ownerOf(record: DrawingRecord): DrawingRecord | undefined {
    return record.parent ?? this.recordEvenIfErased(record.ownerHandle ?? "0");
  }

  /**
   * Adds a record, and gives it its handle and owner (groups 5 and 330; any 0 or 5 in `tags` is dropped).
   * `owner` is a BLOCK_RECORD for an entity, a POLYLINE or INSERT for a sub-entity, a table for its entry. An entity with
   * no owner goes in the current space, and a table entry in its table. Objects are made by `addObject`.
   * It goes last (but before a SEQEND), or just before `before`.
   */
  add(type: string, tags: Tags, owner?: DrawingRecord, before?: DrawingRecord): DrawingRecord {
    const parent = owner ?? (isTableName(type) ? this.table(type) : this.currentSpace);
    if (!holds(parent, type)) return this.addObject(type, tags, parent);
    if (parent.erased) throw new CadproofError("erased", ...messages().drawing.erased(parent.type, parent.handle));
    if (before && before.parent !== parent) throw new Error("`before` must have the same parent.");
    const last = parent.members?.last;
    const inPaperSpace =
      parent.type !== "TABLE" && parent !== this.modelSpace && /^\*paper_space/i.test(this.blockOf(parent)?.name ?? "");
    const placed = inPaperSpace ? withPaperSpaceFlag(tags) : tags;
    return this.create(type, placed, parent, parent, before ?? (last?.type === "SEQEND" ? last : undefined));
  }

  /** Adds a record of the OBJECTS section. It is saved only once it has an owner; see `setDictionaryEntry`. */
  addObject(type: string, tags: Tags, owner?: DrawingRecord): DrawingRecord {
    return this.create(type, tags, undefined, owner);
  }

  /** Replaces all of a record's tags. Its handle stays, and so does its owner unless it is an object. */
  update(record: DrawingRecord, tags: Tags): void {
    this.requireOwn(record);
    const owner = record.parent?.handle ?? ownerHandle(tags) ?? ownerHandle(record.tags) ?? "0";
    this.journal.write(record, withIdentity(record, tags, owner), record.state);
  }

  /** Erases a record, with its sub-entities or block contents. It keeps its place, for `restore`. */
  remove(record: DrawingRecord): void {
    this.requireOwn(record);
    if (!record.erased) this.journal.writeState(record, "erased");
  }

  restore(record: DrawingRecord): void {
    this.requireOwn(record);
    if (record.erased) this.journal.writeState(record, record.parent?.erased ? "erased-with-parent" : "live");
  }

  /** Returns the TABLE record that heads a symbol table. */
  table(table: TableName): DrawingRecord {
    return this.store.named(undefined, table)!;
  }

  tableEntries(table: TableName): DrawingRecord[] {
    return this.children(this.table(table));
  }

  /** Finds an entry of a symbol table by its name, ignoring case. */
  tableEntry(table: TableName, name: string): DrawingRecord | undefined {
    return this.store.named(this.table(table), name);
  }

  /** Finds a block's BLOCK_RECORD by name. */
  block(name: string): DrawingRecord | undefined {
    return this.tableEntry("BLOCK_RECORD", name);
  }

  /** Returns a block's BLOCK record, which has the base point (10), the flags (70) and an xref's path (1). */
  blockBegin(block: DrawingRecord): DrawingRecord {
    return block.members!.first!;
  }

  blockEnd(block: DrawingRecord): DrawingRecord {
    return this.blockBegin(block).next!;
  }

  /** Returns the BLOCK_RECORD of the block or space that an entity or sub-entity is in. */
  blockOf(record: DrawingRecord): DrawingRecord | undefined {
    let block: DrawingRecord | undefined = record;
    while (block && block.type !== "BLOCK_RECORD") block = block.parent;
    return block;
  }

  get modelSpace(): DrawingRecord {
    return this.block(MODEL_SPACE)!;
  }

  get paperSpace(): DrawingRecord {
    return this.block(PAPER_SPACE)!;
  }

  /** The space where new entities go: paper space if a layout is current and no viewport is entered, else model space. */
  get currentSpace(): DrawingRecord {
    const onPaper = this.variables.number("TILEMODE", 1) === 0 && this.variables.number("CVPORT", 1) === 1;
    return onPaper ? this.paperSpace : this.modelSpace;
  }

  /** Lists model space, then the block of each paper layout. */
  spaces(): DrawingRecord[] {
    const model = this.modelSpace;
    return [model, ...this.tableEntries("BLOCK_RECORD").filter((block) => block !== model && isSpace(block))];
  }

  /** Lists the main entities of a block or space in order, or those of every space if none is given. */
  entities(block?: DrawingRecord): DrawingRecord[] {
    if (!block) return this.spaces().flatMap((space) => this.entities(space));
    const entities: DrawingRecord[] = [];
    for (let record = block.members?.firstLive; record; record = record.nextLive) {
      if (isMainEntity(record)) entities.push(record);
    }
    return entities;
  }

  firstEntity(block: DrawingRecord): DrawingRecord | undefined {
    return this.nextSibling(this.blockEnd(block));
  }

  lastEntity(block: DrawingRecord): DrawingRecord | undefined {
    const record = block.members?.lastLive;
    return record && isMainEntity(record) ? record : undefined;
  }

  /** Returns the next record with the same parent. `record` itself may be erased. */
  nextSibling(record: DrawingRecord): DrawingRecord | undefined {
    if (record.erased) this.store.listOf(record).findLiveNeighbours(record);
    return record.nextLive;
  }

  /** Lists all that a record holds: a table's entries, or an entity's sub-entities with their SEQEND. */
  children(record: DrawingRecord): DrawingRecord[] {
    return record.members?.live() ?? [];
  }

  /** Lists a POLYLINE's vertices or an INSERT's attributes, without the SEQEND. */
  subEntities(entity: DrawingRecord): DrawingRecord[] {
    return this.children(entity).filter((child) => child.type !== "SEQEND");
  }

  /** Lists the records of the OBJECTS section. */
  objects(): DrawingRecord[] {
    return this.store.objects.live();
  }

  /** The named object dictionary, which is the root of the drawing's tree of objects. */
  get rootDictionary(): DrawingRecord {
    return this.store.objects.first!;
  }

  private create(
    type: string,
    tags: Tags,
    parent: DrawingRecord | undefined,
    owner: DrawingRecord | undefined,
    before?: DrawingRecord,
  ): DrawingRecord {
    this.journal.requireWritable();
    const record = new DrawingRecord(this.store.newHandle(), type);
    record.parent = parent;
    record.next = before;
    this.journal.write(record, withIdentity(record, tags, owner?.handle ?? "0"), "live");
    return record;
  }

  private requireOwn(record: DrawingRecord): void {
    if (this.store.byHandle.get(record.handle) === record) return;
    throw new CadproofError("erased", ...messages().drawing.notInDrawing(record.type, record.handle));
  }
}

const OBJECT_TYPES_OWNED_BY_ANY_RECORD = new Set(["DICTIONARY", "XRECORD", "IMAGEDEF_REACTOR"]);

function holds(parent: DrawingRecord, type: string): boolean {
  if (OBJECT_TYPES_OWNED_BY_ANY_RECORD.has(type)) return false;
  return parent.type === "BLOCK_RECORD" || parent.type === "TABLE" || isMainEntity(parent);
}

function withPaperSpaceFlag(tags: Tags): Tags {
  const at = tagIndex(tags, 100) + 1;
  return tags.some((tag) => tag[0] === 67) ? withTag(tags, 67, 1, "AcDbEntity") : tags.toSpliced(at, 0, [67, 1]);
}

/** Returns the tags with the record's handle and owner put in their places, and the type (group 0) removed. */
export function withIdentity({ type, handle }: DrawingRecord, tags: Tags, owner: string): Tags {
  const handleCode = handleCodeOf(type);
  const at = type === "TABLE" ? 1 : 0;
  if (at === 0 && tags[0]?.[0] === 100 && tags.every((tag) => tag[0] > 0 && tag[0] !== handleCode))
    return tagList([handleCode, handle], [330, owner]).concat(tags);
  const ownerAt = ownerIndex(tags);
  if (tags[at]?.[0] === handleCode && tags[at][1] === handle && tags[ownerAt]?.[1] === owner) return tags;

  // Only the first handle tag is the record's own. An XRECORD's data may use the same code.
  const handleAt = tags.findIndex((tag) => tag[0] === handleCode);
  const rest: Tag[] = tags.filter((tag, index) => index !== handleAt && index !== ownerAt && tag[0] > 0);
  let afterGroups = at;
  while (rest[afterGroups]?.[0] === 102) {
    const close = rest.findIndex((tag, index) => index > afterGroups && tag[0] === 102);
    afterGroups = close < 0 ? rest.length : close + 1;
  }
  rest.splice(afterGroups, 0, [330, owner]);
  rest.splice(at, 0, [handleCode, handle]);
  return rest;
}
