import { isReferenceCode } from "../../formats/group-codes.ts";
import { sameTags, sameValue, stringTag, type Tags } from "../../formats/tags.ts";
import { R2000 } from "../../formats/versions.ts";
import { type Drawing, type DrawingRecord, isTableName } from "../drawing.ts";
import { dictionaryEntries, dictionaryEntry, isDictionary } from "../structure/dictionaries.ts";

/** Edits `target` until it matches `model`. Table entries are paired by name, and other records by handle. */
export function copyDifferences(target: Drawing, model: Drawing): void {
  const twins = new Map<DrawingRecord, DrawingRecord>([[model.rootDictionary, target.rootDictionary]]);
  // Objects are paired by dictionary key, since those that our reader adds to an old file get arbitrary handles.
  const pairByKey = (dictionary: DrawingRecord, twin: DrawingRecord): void => {
    for (const [key, object] of dictionaryEntries(model, dictionary)) {
      const other = dictionaryEntry(target, twin, key);
      if (other?.type !== object.type || twins.has(object)) continue;
      twins.set(object, other);
      if (isDictionary(object)) pairByKey(object, other);
    }
  };
  if (target.version < R2000) pairByKey(model.rootDictionary, target.rootDictionary);
  const findTwin = (record: DrawingRecord, parent: DrawingRecord | undefined): DrawingRecord | undefined => {
    const { type, name } = record;
    if (type === "TABLE") return target.store.named(undefined, name);
    if (type === "BLOCK" || type === "ENDBLK") return target.children(parent!).find((child) => child.type === type);
    const byHandle = target.record(record.handle);
    const sameKind = byHandle?.type === type && byHandle.parent === parent ? byHandle : undefined;
    // Names alone cannot pair table entries: text styles for shape files have none, and several VPORT entries may share one.
    if (!isTableName(type) || sameKind?.name === name) return sameKind;
    if (!name)
      return target
        .tableEntries(type)
        .find((entry) => !entry.name && stringTag(entry.tags, 3) === stringTag(record.tags, 3));
    return target.tableEntry(type, name) ?? (sameKind && !model.tableEntry(type, sameKind.name) ? sameKind : undefined);
  };
  const pair = (record: DrawingRecord, parent?: DrawingRecord): void => {
    const twin =
      twins.get(record) ??
      findTwin(record, parent) ??
      (parent ? target.add(record.type, record.tags, parent) : target.addObject(record.type, record.tags));
    twins.set(record, twin);
    for (const child of model.children(record)) pair(child, twin);
  };
  for (const record of [...model.store.tables.live(), ...model.objects()]) pair(record);

  const kept = new Set(twins.values());
  for (const record of target.records()) if (!kept.has(record)) target.remove(record);
  const handles = new Map([...twins].map(([record, twin]) => [record.handle, twin.handle]));
  for (const [record, twin] of twins) {
    const tags: Tags = record.tags.map((tag) =>
      isReferenceCode(tag[0]) ? [tag[0], handles.get(tag[1] as string) ?? tag[1]] : tag,
    );
    if (!sameTags(tags, twin.tags)) target.update(twin, tags);
  }
  for (const name of model.variables.names()) {
    const value = model.variables.get(name);
    const isKnown = target.variables.get(name) !== undefined;
    if (isKnown && !sameValue(value, target.variables.get(name))) target.variables.set(name, value);
  }
}
