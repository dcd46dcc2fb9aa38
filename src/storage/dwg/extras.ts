// Adds the objects that a DWG needs and that the drawing has no records for.
import { type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { NO_HANDLE } from "../../formats/dwg/bits/handles.ts";
import { parseTags } from "../../formats/tag-text.ts";
import { stringTag, type Tags, withTag } from "../../formats/tags.ts";
import { R2004 } from "../../formats/versions.ts";
import type { SavedRecords } from "./saved-records.ts";

const [VIEWPORT_CODE, NEXT_CODE] = [340, 341];

/** Adds the SEQEND after vertices or attributes where it is missing, which a DXF allows and a DWG does not. */
export function addSequenceEnds(saved: SavedRecords, records: Iterable<DrawingRecord>, newHandle: () => string): void {
  for (const entity of records) {
    const needsEnd = entity.type === "POLYLINE" || (entity.type === "INSERT" && saved.membersOf(entity).length > 0);
    if (!needsEnd || !isMainEntity(entity) || !saved.view.has(entity) || saved.sequenceEndOf(entity)) continue;
    const handle = newHandle();
    const tags: Tags = [
      ...parseTags(`5=${handle}|330=${entity.handle}|100=AcDbEntity`),
      [8, stringTag(entity.tags, 8, "0")],
    ];
    saved.extras.set(handle, { type: "SEQEND", tags, structure: { previous: NO_HANDLE, next: NO_HANDLE } });
    saved.extraEnds.set(entity, handle);
  }
}

/**
 * Updates the table that, before 2004, has a chain of entries for the viewports of the current layout. Returns the handles of the
 * entries that are removed along with their viewports.
 */
export function updateViewportTable(saved: SavedRecords, newHandle: () => string): string[] {
  const { kept, drawing, extras } = saved;
  if (saved.version >= R2004) return [];
  const storedTable = kept?.find(kept.tableOf("VX") ?? NO_HANDLE) && kept.tableOf("VX");
  const stored = (kept?.membersOf(storedTable ?? NO_HANDLE) ?? []).flatMap((handle) => {
    const tags = kept?.objectOf(handle)?.tags;
    return tags ? [{ handle, tags }] : [];
  });
  const gone = stored.filter(({ tags }) => {
    const viewport = drawing.store.byHandle.get(stringTag(tags, VIEWPORT_CODE));
    return viewport !== undefined && !saved.view.has(viewport);
  });
  const isNew = ({ type, start }: DrawingRecord) => type === "VIEWPORT" && !(kept && start > 0);
  const viewports = saved.membersOf(drawing.paperSpace).filter(isNew);
  if (kept && gone.length + viewports.length === 0) return [];

  const table = storedTable ?? newHandle();
  const entries = stored.filter((entry) => !gone.includes(entry));
  const addEntry = (name: string, viewport: string): string => {
    const handle = newHandle();
    const head = `5=${handle}|330=${table}|100=AcDbSymbolTableRecord|100=AcDbVXTableRecord`;
    entries.push({ handle, tags: parseTags(`${head}|2=${name}|70=1|${VIEWPORT_CODE}=${viewport}`) });
    return handle;
  };
  const chainOf = () => entries.filter(({ tags }) => stringTag(tags, VIEWPORT_CODE, NO_HANDLE) !== NO_HANDLE);
  // As in AutoCAD, the table's first entry has no viewport, and the entry of a layout's main viewport is named "1".
  if (entries.length === 0 && viewports.length > 0) addEntry("", NO_HANDLE);
  for (const viewport of viewports) {
    saved.viewportRecords.set(viewport, addEntry(chainOf().length === 0 ? "1" : "", viewport.handle));
  }
  const chain = chainOf();
  for (const entry of entries) {
    const next = chain.includes(entry) ? chain[chain.indexOf(entry) + 1]?.handle : undefined;
    extras.set(entry.handle, {
      type: "VX_RECORD",
      tags: withTag(entry.tags, NEXT_CODE, next ?? NO_HANDLE),
      structure: {},
    });
  }
  const members = entries.map(({ handle }) => handle);
  extras.set(table, { type: "TABLE", tags: parseTags(`2=VX|5=${table}|330=0`), structure: { members } });
  saved.firstViewportRecord = chain[0]?.handle ?? NO_HANDLE;
  return gone.map(({ handle }) => handle);
}
