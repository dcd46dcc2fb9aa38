// Opens a DWG as an index: a record for each object, in its table, block or entity. Tags are decoded on demand.
import { CadproofError } from "../../base/errors.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { Drawing, DrawingRecord, TABLE_NAMES } from "../../drawing/drawing.ts";
import { isKnownEntityType } from "../../drawing/objects/index.ts";
import { MAX_RECORDS, requireMemory } from "../../drawing/records/limits.ts";
import { completeSkeleton } from "../../drawing/structure/skeleton.ts";
import { handleValue, NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { MalformedData } from "../../formats/dwg/bits/malformed.ts";
import { PROLOGUE, SECTIONS } from "../../formats/dwg/container/types.ts";
import { clauseOf, Damage } from "../../formats/dwg/damage.ts";
import { readDwgFile } from "../../formats/dwg/file.ts";
import { canEncode, kindReader, peekObject } from "../../formats/dwg/objects/codec.ts";
import { R13, R2004, RELEASES } from "../../formats/versions.ts";
import { classTags } from "./classes.ts";
import { DwgSource } from "./source.ts";
import { StoredObjects, unlessMalformed } from "./stored-objects.ts";
import { readVariables } from "./variables.ts";

const ENCRYPTED = 0x03;
const SUB_ENTITY_TYPES = new Set(["VERTEX", "ATTRIB", "SEQEND"]);
/** The types that are only parts of a table or a block, or of the viewport table that files before 2004 have. */
const STRUCTURAL_TYPES = new Set<string>([...TABLE_NAMES, "TABLE", "VX_RECORD", "BLOCK", "ENDBLK"]);
const HANDLES_NAMED = 10;

/** Where the records of a type belong in the drawing. */
type Role = "structure" | "sub-entity" | "entity" | "entity without layout" | "object";

function roleOf(type: string, isEntity: boolean): Role {
  if (STRUCTURAL_TYPES.has(type)) return "structure";
  if (SUB_ENTITY_TYPES.has(type)) return "sub-entity";
  return !isEntity ? "object" : canEncode(type) ? "entity" : "entity without layout";
}

/** Opens a DWG from its bytes. `name` is used in error messages. */
export function readDwg(bytes: Buffer, name: string): Drawing {
  const version = bytes.toString("latin1", 0, 6);
  if (version < R13 || !RELEASES[version]) {
    throw new CadproofError("unsupported-version", ...messages().dwg.unsupportedVersion(name, version));
  }
  if (version >= R2004 && (bytes[PROLOGUE.security] ?? 0) & ENCRYPTED) {
    throw new CadproofError("damaged-drawing", ...messages().dwg.encrypted(name));
  }
  try {
    return new DwgReader(bytes).read(name);
  } catch (error) {
    if (!(error instanceof Damage || error instanceof MalformedData)) throw error;
    throw new CadproofError("damaged-drawing", ...messages().dwg.damaged(name, clauseOf(error)));
  }
}

class DwgReader {
  private readonly drawing = new Drawing();
  private readonly objects: StoredObjects;
  private readonly source: DwgSource;
  /** The records that are neither entities nor parts of a table. */
  private readonly nonGraphical: DrawingRecord[] = [];
  private readonly roles = new Map<string, Role>();
  /** The handles of the entities that have sub-entities. */
  private readonly complex = new Set<string>();

  /** How many entities of each type could not be decoded to tags, although a routine would expect to read them. */
  private readonly withoutLayout = new Map<string, number>();

  constructor(bytes: Buffer) {
    this.objects = new StoredObjects(readDwgFile(bytes));
    this.source = new DwgSource(bytes, this.objects, this.drawing);
  }

  read(name: string): Drawing {
    const { drawing, objects, source } = this;
    const { handles, classes } = objects.file;
    if (handles.length > MAX_RECORDS) {
      throw new CadproofError("limit", ...messages().dwg.tooManyObjects(name, handles.length, MAX_RECORDS));
    }
    drawing.origin = source;
    drawing.classes = classes.map((each) => classTags(each, objects.version));
    this.index();
    this.loadTables();
    this.loadObjects();
    this.settleUnlisted();
    readVariables(drawing, source);
    this.reportDamage();
    for (const [type, count] of this.withoutLayout) if (isKnownEntityType(type)) source.noteUnread(type, true, count);

    const declared = handleValue(String(objects.header.get("HANDSEED")));
    const following = handleValue(handles.at(-1) ?? NO_HANDLE) + 1n;
    drawing.store.handleSeed = declared > following ? declared : following;
    completeSkeleton(drawing);
    source.implied = new Set(drawing.journal.open());
    return drawing;
  }

  /** Makes a record for each object, without yet putting it in its table or block. */
  private index(): void {
    const { objects, source } = this;
    const { handles, offsets, data, version, container } = objects.file;
    // From 2004 on the pages have checksums, so each object's CRC is checked only if a page is damaged.
    const checksEach = version < R2004 || container.sections.get(SECTIONS.objects)?.damage !== undefined;
    const kindAt = kindReader(data, objects, checksEach);
    for (let index = 0; index < handles.length; index++) {
      requireMemory();
      const handle = handles[index] as string;
      const offset = offsets[index] as number;
      const kind = offset > 0 ? kindAt(offset, handle) : undefined;
      if (kind) this.add(new DrawingRecord(handle, kind.type, source), offset, kind.isEntity);
      else objects.damaged.add(handle);
    }
  }

  private add(record: DrawingRecord, offset: number, isEntity: boolean): void {
    const { handle, type } = record;
    record.start = offset;
    this.drawing.store.byHandle.set(handle, record);
    const role = entryOf(this.roles, type, () => roleOf(type, isEntity));
    if (role === "object") this.nonGraphical.push(record);
    else if (role === "sub-entity") this.complex.add(this.ownerOf(record));
  }

  private ownerOf({ start }: DrawingRecord): string {
    return unlessMalformed(() => peekObject(this.objects.at(start)).owner) ?? NO_HANDLE;
  }

  /** Returns the record of this handle, if it has this type and has not been put in a table or block yet. */
  private unplaced(handle: unknown, type: string): DrawingRecord | undefined {
    const record = this.drawing.store.byHandle.get(String(handle));
    return record?.type === type && record.state === "absent" ? record : undefined;
  }

  private required(handle: unknown, type: string): DrawingRecord {
    const record = this.unplaced(handle, type);
    if (record && this.objects.objectOf(record.handle)) return record;
    const cause = this.objects.file.container.sections.get(SECTIONS.objects)?.damage;
    throw new Damage(cause ?? messages().dwg.lacksObject(type, String(handle)));
  }

  private loadTables(): void {
    const { objects } = this;
    const { store } = this.drawing;
    for (const space of [objects.modelSpace, objects.paperSpace]) this.required(space, "BLOCK_RECORD");
    for (const name of TABLE_NAMES) {
      const table = this.required(objects.tableOf(name), "TABLE");
      store.load(table, undefined);
      const spaces = name === "BLOCK_RECORD" ? [objects.modelSpace, objects.paperSpace] : [];
      for (const handle of [...spaces, ...objects.membersOf(table.handle)]) {
        const entry = this.unplaced(handle, name);
        if (entry && name === "BLOCK_RECORD") this.loadBlock(entry, table);
        else if (entry) store.load(entry, table);
      }
    }
  }

  private loadBlock(block: DrawingRecord, table: DrawingRecord): void {
    const { store } = this.drawing;
    const structure = this.objects.objectOf(block.handle)?.structure;
    const isSpace = block.handle === this.objects.modelSpace || block.handle === this.objects.paperSpace;
    const find = (handle: unknown, type: string) =>
      isSpace ? this.required(handle, type) : this.unplaced(handle, type);
    const [begin, end] = [find(structure?.begin, "BLOCK"), find(structure?.end, "ENDBLK")];
    if (!begin || !end) {
      this.objects.damaged.add(block.handle);
      return;
    }
    store.load(block, table);
    for (const marker of [begin, end]) this.place(marker, block);
    for (const handle of this.objects.membersOf(block.handle)) this.loadEntity(store.byHandle.get(handle), block);
  }

  private place(record: DrawingRecord | undefined, parent: DrawingRecord): void {
    if (record) this.drawing.store.load(record, parent);
  }

  private loadEntity(entity: DrawingRecord | undefined, block: DrawingRecord): void {
    const role = entity?.state === "absent" && this.roles.get(entity.type);
    if (!entity || (role !== "entity" && role !== "entity without layout")) return;
    this.place(entity, block);
    if (role !== "entity") this.withoutLayout.set(entity.type, (this.withoutLayout.get(entity.type) ?? 0) + 1);
    if (this.complex.size === 0 || !this.complex.has(entity.handle)) return;
    const memberType = entity.type === "POLYLINE" ? "VERTEX" : "ATTRIB";
    for (const handle of this.objects.membersOf(entity.handle)) this.place(this.unplaced(handle, memberType), entity);
    this.place(this.unplaced(this.objects.objectOf(entity.handle)?.structure.end, "SEQEND"), entity);
  }

  private loadObjects(): void {
    const { store } = this.drawing;
    const root = this.required(this.objects.header.get("rootDictionary"), "DICTIONARY");
    store.load(root, undefined);
    for (const record of this.nonGraphical) if (record !== root) store.load(record, undefined);
  }

  /** Drops the records that no table or block lists, as AutoCAD does. A save still keeps their bits. */
  private settleUnlisted(): void {
    const { objects } = this;
    const { byHandle } = this.drawing.store;
    // A damaged entity breaks its block's chain, so those after it are found by the owner that they name.
    for (const entity of objects.damaged.size > 0 ? byHandle.values() : []) {
      if (entity.state !== "absent") continue;
      const owner = byHandle.get(this.ownerOf(entity));
      if (owner?.type === "BLOCK_RECORD" && !owner.erased) this.loadEntity(entity, owner);
    }
    for (const record of byHandle.values()) if (record.state === "absent") byHandle.delete(record.handle);
  }

  private reportDamage(): void {
    const { objects, source } = this;
    const handles = [...objects.damaged];
    if (handles.length > 0) {
      source.noteDamage(messages().dwg.damagedObjects(handles.slice(0, HANDLES_NAMED), handles.length));
      source.noteUnread(messages().dwg.damagedType, true, handles.length);
    }
    for (const [name, { damage }] of objects.file.container.sections) {
      if (damage && !(name === SECTIONS.objects && handles.length > 0))
        source.noteDamage(messages().dwg.damagedSection(name, damage));
    }
  }
}
