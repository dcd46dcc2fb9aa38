import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { Drawing, isSpace, isTableName, MODEL_SPACE, PAPER_SPACE } from "../../drawing/drawing.ts";
import { MAX_RECORDS, requireMemory } from "../../drawing/records/limits.ts";
import { DrawingRecord } from "../../drawing/records/record.ts";
import { addBlock, BLOCK_END, blockBeginTags, blockRecordTags } from "../../drawing/structure/blocks.ts";
import { adoptEntries } from "../../drawing/structure/dictionaries.ts";
import { completeSkeleton, completeTables } from "../../drawing/structure/skeleton.ts";
import { AsciiCursor } from "../../formats/dxf/cursor.ts";
import { type Placement, scan } from "../../formats/dxf/scan.ts";
import { normalHandle } from "../../formats/group-codes.ts";
import { ownerHandle, stringTag, withTag } from "../../formats/tags.ts";
import { releaseOf } from "../../formats/versions.ts";
import { readHeader } from "./header.ts";
import { DxfSource } from "./source.ts";

/** The first handle that the reader gives to records that have none. It lies above those of AutoCAD's tables. */
const FIRST_CHOSEN_HANDLE = 0x100;

/** Opens a DXF from its bytes. Records are decoded on first use. `name` is used in error messages. */
export function readDxf(bytes: Buffer, name: string): Drawing {
  const drawing = new Drawing();
  const file = new DxfSource(bytes, name, drawing);
  let count = 0;
  const scanned = scan(file, (type) => {
    if (++count > MAX_RECORDS) {
      throw new CadproofError("limit", messages().storage.tooManyRecords(name, MAX_RECORDS));
    }
    requireMemory();
    return new DrawingRecord("", type, file);
  });
  const recordsOf = (section: string) => scanned.records.get(section) ?? [];
  drawing.origin = file;
  readHeader(drawing, file, scanned.variableStarts);
  drawing.classes = recordsOf("CLASSES").map((record) => file.storedTags(record));

  const tables = recordsOf("TABLES");
  const shared = [...tables.filter(({ type }) => type !== "ENDTAB"), ...recordsOf("OBJECTS")];
  assignHandles(drawing, file, shared, recordsOf("BLOCKS").concat(recordsOf("ENTITIES")));
  loadTables(drawing, file, tables);
  loadObjects(drawing, recordsOf("OBJECTS"));
  loadBlocks(drawing, file, recordsOf("BLOCKS"));
  loadEntities(drawing, recordsOf("ENTITIES"), scanned.placements);

  const layerNames = [...scanned.layerNames].map((layer) => file.codec.decode(layer));
  adoptEntries(drawing);
  completeSkeleton(drawing, layerNames);
  for (const record of drawing.journal.open()) file.implied.add(record);
  noteRepairs(drawing, file);
  return drawing;
}

/**
 * Gives every record a unique handle. Of two that share one, a table entry or object keeps it, since others point at those.
 * Entities with none get the lowest free ones in file order, so that they are the same at every opening.
 */
function assignHandles(drawing: Drawing, file: DxfSource, shared: DrawingRecord[], entities: DrawingRecord[]): void {
  const { store } = drawing;
  let highest = "0";
  /** A handle above all earlier ones cannot be in use, so it needs no lookup. Most handles rise through a file. */
  const tryToKeep = (record: DrawingRecord): boolean => {
    const { handle } = record;
    requireMemory();
    if (handle.length > highest.length || (handle.length === highest.length && handle > highest)) highest = handle;
    else if (!handle || store.byHandle.has(handle)) return false;
    store.byHandle.set(handle, record);
    return true;
  };
  const claim = (records: DrawingRecord[]) => {
    const without = records.filter((record) => !tryToKeep(record));
    for (const record of without) file.renumbered.set(record, record.handle ? "duplicate" : "missing");
    return without;
  };
  const choose = (record: DrawingRecord) => {
    do record.handle = store.newHandle();
    while (!tryToKeep(record));
  };
  const [sharedWithout, entitiesWithout] = [claim(shared), claim(entities)];
  store.handleSeed = BigInt(FIRST_CHOSEN_HANDLE);
  for (const record of entitiesWithout) if (file.renumbered.get(record) === "missing") choose(record);

  const declared = /^[\dA-F]{1,15}$/.exec(String(file.variables.get("HANDSEED")?.value))?.[0] ?? "0";
  store.handleSeed = BigInt(`0x${highest}`) + 1n;
  if (BigInt(`0x${declared}`) > store.handleSeed) store.handleSeed = BigInt(`0x${declared}`);
  for (const record of entitiesWithout) if (file.renumbered.get(record) === "duplicate") choose(record);
  for (const record of sharedWithout) choose(record);
}

function loadTables(drawing: Drawing, file: DxfSource, records: DrawingRecord[]): void {
  const tables = new Map<string, DrawingRecord>();
  const loose: DrawingRecord[] = [];
  let table: DrawingRecord | undefined;
  for (const record of records) {
    if (record.type === "TABLE") {
      const name = record.name.trim().toUpperCase();
      table = tables.get(name) ?? record;
      tables.set(name, table);
      if (table === record) drawing.store.load(record, undefined);
      else drawing.store.byHandle.delete(record.handle);
    } else if (record.type === "ENDTAB") {
      if (table) file.tableEnds.set(table, record);
      table = undefined;
    } else if (table && (record.type === table.name || !isTableName(table.name))) drawing.store.load(record, table);
    else loose.push(record);
  }
  completeTables(drawing);
  for (const record of loose) {
    const home = drawing.store.named(undefined, record.type);
    if (!home) throw misplaced(file, record, messages().storage.isInNoTable);
    drawing.store.load(record, home);
  }
}

function misplaced({ cursor }: DxfSource, record: DrawingRecord, problem: string): Error {
  cursor.position = record.start;
  cursor.next();
  return cursor.damaged(`${record.type.slice(0, 40)} ${problem}`);
}

function loadObjects(drawing: Drawing, records: DrawingRecord[]): void {
  if (records[0]?.type !== "DICTIONARY") drawing.addObject("DICTIONARY", [[100, "AcDbDictionary"]]);
  for (const record of records) drawing.store.load(record, undefined);
}

function loadBlocks(drawing: Drawing, file: DxfSource, records: DrawingRecord[]): void {
  let block: DrawingRecord | undefined;
  let hasEnd = false;
  for (const record of records) {
    if (record.type === "BLOCK") {
      const tags = file.storedTags(record);
      const name = stringTag(tags, 2);
      const candidates = [drawing.block(name), drawing.record(ownerHandle(tags) ?? "0")];
      block =
        candidates.find((candidate) => candidate?.type === "BLOCK_RECORD" && !candidate.members) ??
        drawing.add("BLOCK_RECORD", blockRecordTags(name));
      // If the block record of model or paper space has a damaged name, it is repaired, or a second one would be added.
      if (!drawing.block(name) && /^\*(model|paper)_space$/i.test(name))
        drawing.update(block, withTag(block.tags, 2, name));
      drawing.store.load(record, block);
      hasEnd = false;
    } else if (!block || hasEnd) throw misplaced(file, record, messages().storage.isOutsideBlocks);
    else if (record.type === "ENDBLK") {
      drawing.store.load(record, block, drawing.blockBegin(block).next);
      hasEnd = true;
    } else loadEntity(drawing, record, block);
  }
  for (const each of drawing.tableEntries("BLOCK_RECORD")) {
    const begin = each.members?.first ?? drawing.add("BLOCK", blockBeginTags(each.name), each);
    if (begin.next?.type !== "ENDBLK") drawing.add("ENDBLK", BLOCK_END, each, begin.next);
  }
  for (const name of [MODEL_SPACE, PAPER_SPACE]) if (!drawing.block(name)) addBlock(drawing, name);
}

const SUB_ENTITY_TYPES: Readonly<Record<string, string>> = { POLYLINE: "VERTEX", INSERT: "ATTRIB" };

/** Loads an entity. A sub-entity joins the entity before it, unless a SEQEND has closed that. Returns whether it joined. */
function loadEntity(
  drawing: Drawing,
  record: DrawingRecord,
  block: DrawingRecord,
  last = block.members?.last,
): boolean {
  const expected = last && last.members?.last?.type !== "SEQEND" && SUB_ENTITY_TYPES[last.type];
  const joins = Boolean(expected) && (record.type === expected || record.type === "SEQEND");
  drawing.store.load(record, joins ? last : block);
  return joins;
}

function loadEntities(drawing: Drawing, records: DrawingRecord[], placements: Map<DrawingRecord, Placement>): void {
  const { modelSpace, paperSpace } = drawing;
  let space = modelSpace;
  let last: DrawingRecord | undefined;
  for (const record of records) {
    const placement = placements.get(record);
    if (placement) {
      const owner = drawing.store.byHandle.get(normalHandle(placement.owner));
      space = owner?.state === "live" && isSpace(owner) ? owner : placement.onPaper ? paperSpace : modelSpace;
    }
    if (!loadEntity(drawing, record, space, last)) last = record;
  }
}

function noteRepairs({ warnings, version, variables }: Drawing, { cursor, codec, renumbered }: DxfSource): void {
  if (codec.misdeclared) {
    const declared = variables.string("DWGCODEPAGE", messages().storage.theFormat(releaseOf(version)));
    warnings.push(messages().storage.misdeclared(declared));
  }
  if (cursor instanceof AsciiCursor && cursor.strayLineBreak !== undefined) {
    warnings.push(messages().storage.strayLineBreak(cursor.lineAt(cursor.strayLineBreak)));
  }
  const duplicates = [...renumbered.values()].filter((reason) => reason === "duplicate").length;
  if (duplicates) warnings.push(messages().storage.renumbered(duplicates));
}
