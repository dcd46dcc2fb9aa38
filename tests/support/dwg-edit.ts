// The edit that every real DWG must take, and what may differ in the file afterwards.
import { type Drawing, type DrawingRecord, isMainEntity } from "../../src/drawing/drawing.ts";
import { createEntity, createTableRecord, setProps } from "../../src/drawing/objects/index.ts";
import { SavedView } from "../../src/drawing/records/saved-view.ts";
import { objectSize } from "../../src/formats/dwg/sections/objects.ts";
import { stringTag, tagValues, withTag } from "../../src/formats/tags.ts";
import type { DwgSource } from "../../src/storage/dwg/source.ts";
import type { StoredObjects } from "../../src/storage/dwg/stored-objects.ts";
import { shortHandle } from "./acad-ts-handles.ts";
import { differences, type Seen } from "./dwg-judges.ts";

export const NEW_LAYER_NAME = "RENAMED";

/** Adds a circle, colours one entity, erases another, and renames a layer that is in use, or else adds one. */
export function editDrawing(drawing: Drawing) {
  const entities = drawing.records().filter((record) => isMainEntity(record) && record.type !== "VIEWPORT");
  const [coloured, erased] = [entities[0], entities[Math.ceil(entities.length / 2)]];
  const layers = [
    ...entities.map(({ tags }) => stringTag(tags, 8)),
    ...drawing.tableEntries("LAYER").map(({ name }) => name),
  ];
  const layer = drawing.tableEntry("LAYER", layers.find((name) => !/^(0|Defpoints)$|^\*|\|/i.test(name)) ?? "");
  const circle = createEntity(drawing, "circle", { center: [1, 2, 0], radius: 3 }, drawing.modelSpace);
  if (coloured) setProps(drawing, coloured, { color: 93 });
  if (erased) drawing.remove(erased);
  const formerName = layer?.name;
  if (layer) setProps(drawing, layer, { name: NEW_LAYER_NAME });
  const renamed = layer ?? createTableRecord(drawing, "layer", { name: NEW_LAYER_NAME });
  return { circle, coloured, erased, renamed, formerName };
}

export type Edit = ReturnType<typeof editDrawing>;

/** A DWG points at the layer, so an entity's object stays as it is when the layer is renamed. */
function onlyFollowsRenaming({ tags, openedTags = [] }: DrawingRecord): boolean {
  const asBefore = withTag(tags, 8, stringTag(openedTags, 8));
  return stringTag(tags, 8) === NEW_LAYER_NAME && String(asBefore) === String(openedTags);
}

/** The handles of the records that an edit changed, and of those that hold them or point at what is gone. */
function affectedHandles(drawing: Drawing): Set<string> {
  const view = new SavedView(drawing);
  const gone = [...drawing.store.byHandle.values()].filter((record) => !view.has(record));
  const pruned = drawing.records().filter((record) => view.tagsOf(record) !== record.tags);
  const changed = [...[...view.touched].filter((record) => !onlyFollowsRenaming(record)), ...gone, ...pruned];
  const goneHandles = new Set(gone.map(({ handle }) => handle));
  const pointing = drawing
    .records()
    .filter(({ tags }) => tags.some(([code, value]) => code >= 320 && goneHandles.has(value as string)));
  const blocks = gone.flatMap(({ name }) => drawing.block(name) ?? []);
  // A layer index keeps the layer's former name, and the new date says that it is stale.
  const indexes = drawing.objects().filter(({ type }) => type === "LAYER_INDEX" || type === "SPATIAL_INDEX");
  const dates = indexes.length > 0 ? ["TDUPDATE", "TDUUPDATE"] : [];
  const holders = changed.flatMap((record) => record.parent ?? []);
  const handles = [...changed, ...pointing, ...blocks, ...holders, ...indexes].map(({ handle }) => handle);
  return new Set([...handles, ...[...view.changedVariables, "HANDSEED", ...dates].map((name) => `$${name}`)]);
}

/** The handles of the objects that both files have, with different bytes. */
export function rewrittenHandles(before: StoredObjects, after: StoredObjects): string[] {
  const bytesOf = (objects: StoredObjects, handle: string) => {
    const { data, offset } = objects.find(handle) ?? {};
    return data && offset && Buffer.from(data.subarray(offset, offset + objectSize(data, offset, objects.version)));
  };
  return before.file.handles.filter((handle) => {
    const [old, now] = [bytesOf(before, handle), bytesOf(after, handle)];
    return old && now && !old.equals(now);
  });
}

/** The objects that were written again although the edit gave no cause. Before 2004, neighbours link to each other. */
export function strayRewrites(drawing: Drawing, after: StoredObjects, { circle, erased }: Edit): string[] {
  const affected = affectedHandles(drawing);
  for (const entity of after.version < "AC1018" ? [circle, erased] : []) {
    let previous = entity?.previous;
    while (previous?.erased) previous = previous.previous;
    for (const neighbour of [previous, entity?.next]) affected.add(neighbour?.handle ?? "");
  }
  return rewrittenHandles((drawing.origin as DwgSource).objects, after).filter((handle) => !affected.has(handle));
}

/** What a judge sees that the edit gave no cause for, and the parts of the edit that it does not see. */
export function misjudged(before: Seen, after: Seen, drawing: Drawing, edit: Edit): string[] {
  const affected = affectedHandles(drawing);
  const differing = new Set(differences(before, after));
  const { circle, coloured, erased, renamed } = edit;
  const unseen = [circle, coloured, erased, renamed].filter(
    (record) => record && !differing.has(record.handle) && (record.start === 0 || before.has(record.handle)),
  );
  // A complaint may be gone, or be that a dynamic block's action points at the erased entity.
  const erasedNumber = ` handle ${shortHandle(erased?.handle ?? "0")} `;
  // An xrecord's pointer to it is now null. acad-ts remarks on every null pointer there, in AutoCAD's own files too.
  const wasInXrecord = (code: number) =>
    drawing
      .objects()
      .some(({ type, tags }) => type === "XRECORD" && tagValues(tags, code).includes(erased?.handle ?? ""));
  const isOfErased = (key: string) => {
    const [, code] = /^XRecord reference not found (\d+)\|0$/.exec(key) ?? [];
    return code ? wasInXrecord(Number(code)) : key.includes(erasedNumber);
  };
  const isHarmless = (key: string) => key.includes(" ") && (!after.has(key) || isOfErased(key));
  return [
    ...[...differing].filter((key) => !affected.has(key) && !isHarmless(key)),
    ...unseen.map((record) => `no change to ${record?.type} ${record?.handle}`),
  ];
}
