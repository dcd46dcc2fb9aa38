import { Unsupported } from "../../base/errors.ts";
import { Drawing, DrawingRecord, type Dropped, TABLE_NAMES, withIdentity } from "../../drawing/drawing.ts";
import { completeSkeleton, tableTags } from "../../drawing/structure/skeleton.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { type Tags, withGroup } from "../../formats/tags.ts";
import { R2004 } from "../../formats/versions.ts";
import { DwgDocument } from "./document.ts";
import { readVariable } from "./header.ts";
import { acad, handleNumber, handleText, type Loose } from "./library.ts";
import { OBJECT_MAPPINGS } from "./objects.ts";
import { completeMapping, recordTags, subEntitiesOf } from "./records.ts";
import { readSummary } from "./summary.ts";
import { TABLES } from "./tables.ts";

/** Parts of the file's own structure, which no DXF has either. */
const STRUCTURAL_TYPE = /_CONTROL_OBJ$|^VP_ENT_HDR|^SEQEND$|^INVALID$|^UNDEFINED$/;

export function readDwg(bytes: Buffer, name: string): Drawing {
  const file = new DwgDocument(bytes, name);
  // The library keeps handles as numbers, in which larger ones fall together.
  if (![file.document.header.handleSeed, ...file.stored.keys()].every(Number.isSafeInteger))
    throw new Unsupported(`${name}, a DWG whose handles have more than 53 bits`, "Save it as DXF in a CAD program.");
  return drawingOf(file);
}

export function drawingOf(file: DwgDocument): Drawing {
  const { document, version } = file;
  const drawing = new Drawing();
  const { store } = drawing;
  drawing.origin = file;
  store.variables.set("ACADVER", version).set("DWGCODEPAGE", document.header.codePage.toUpperCase());
  for (const variable of HEADER_VARIABLES.keys()) {
    const value = readVariable(document.header, variable);
    if (value !== undefined) store.variables.set(variable, value);
  }
  for (const [variable, value] of readSummary(document)) store.variables.set(variable, value);
  drawing.classes = [...document.classes].map((each) => classTags(each, version));

  const objects = new Map<DrawingRecord, Loose>();
  const exists = (handle: number) => handle !== undefined && store.byHandle.has(handleText(handle));
  const source = {
    decode(record: DrawingRecord): Tags {
      const object = objects.get(record);
      if (record.type !== "TABLE") return recordTags(object, exists);
      const extension = object.xDictionary?.handle;
      const tags = withIdentity(record, tableTags(object.objectName), "0");
      return withGroup(tags, "ACAD_XDICTIONARY", exists(extension) ? [[360, handleText(extension)]] : []);
    },
  };
  const load = (object: Loose, parent?: DrawingRecord, type = object.objectName): DrawingRecord => {
    const record = new DrawingRecord(
      handleText(object.handle),
      file.stored.get(object.handle)?.type === "TRACE" ? "TRACE" : type,
      source,
    );
    objects.set(record, object);
    store.byHandle.set(record.handle, record);
    store.load(record, parent);
    const members =
      object instanceof acad.BlockRecord
        ? [object.blockEntity, object.blockEnd, ...object.entities]
        : subEntitiesOf(object);
    for (const member of members) if (!exists(member.handle)) load(member, record);
    return record;
  };
  for (const table of TABLE_NAMES) {
    const entries = document[TABLES[table][0]];
    const record = load(entries, undefined, "TABLE");
    for (const entry of entries) load(entry, record);
  }
  const loadOwned = (dictionary: Loose) => {
    load(dictionary);
    const entries = [...(dictionary.keys?.values() ?? [])].map((handle) => file.objects.get(handle));
    for (const entry of entries)
      if (entry && OBJECT_MAPPINGS[entry.constructor.name] && !exists(entry.handle)) loadOwned(entry);
  };
  loadOwned(document.rootDictionary);
  for (const object of objects.values()) {
    for (const owned of [object.xDictionary, object.definitionReactor])
      if (owned && !exists(owned.handle)) loadOwned(owned);
  }

  let highest = document.header.handleSeed - 1;
  for (const handle of file.stored.keys()) highest = Math.max(highest, handle);
  store.handleSeed = BigInt(highest + 1);
  drawing.dropped = droppedFrom(file, drawing);
  completeSkeleton(drawing);
  file.implied = drawing.journal.open();
  return drawing;
}

/** An entity that is listed with its common properties, but whose own data was not read. */
export function isPartial(file: DwgDocument, record: DrawingRecord): boolean {
  const object = file.objects.get(handleNumber(record.handle));
  return object instanceof acad.Entity && !completeMapping(object.constructor.name);
}

function droppedFrom(file: DwgDocument, drawing: Drawing): Dropped[] {
  const dropped = new Map<string, Dropped>();
  for (const [handle, stored] of file.stored) {
    const record = drawing.store.byHandle.get(handleText(handle));
    if (record ? !isPartial(file, record) : STRUCTURAL_TYPE.test(stored.type)) continue;
    const type = record?.type ?? stored.type;
    const isEntity = stored.isEntity && type !== "BLOCK" && type !== "ENDBLK";
    dropped.set(type, { type, isEntity, count: (dropped.get(type)?.count ?? 0) + 1 });
  }
  return [...dropped.values()].sort((a, b) => Number(b.isEntity) - Number(a.isEntity));
}

function classTags(each: Loose, version: string): Tags {
  const instances: Tags = version >= R2004 ? [[91, 0]] : [];
  const flags: Tags = [
    [280, Number(each.wasZombie)],
    [281, Number(each.isAnEntity)],
  ];
  return [
    [1, each.dxfName],
    [2, each.cppClassName],
    [3, each.applicationName],
    [90, each.proxyFlags],
    ...instances,
    ...flags,
  ];
}
