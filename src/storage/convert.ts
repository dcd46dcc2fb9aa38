// Converts a copy of a drawing, so that its records suit a DXF of another version.
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { Drawing, DrawingRecord, isGraphical } from "../drawing/drawing.ts";
import { requireMemory } from "../drawing/records/limits.ts";
import { SavedView } from "../drawing/records/saved-view.ts";
import { blankDrawing } from "../drawing/structure/skeleton.ts";
import { CodePage } from "../formats/dwg/bits/code-page.ts";
import { formatOf } from "../formats/dwg/file.ts";
import { canEncode, decodeObject, encodeObject } from "../formats/dwg/objects/codec.ts";
import { newPrologue } from "../formats/dwg/sections/minor.ts";
import { type Tags, withoutTags, xdataOf } from "../formats/tags.ts";
import { R12, R2004, releaseOf } from "../formats/versions.ts";
import { ClassList } from "./dwg/classes.ts";
import { reasonIn } from "./dwg/encode.ts";
import { SavedRecords } from "./dwg/saved-records.ts";
import { DwgSource } from "./dwg/source.ts";
import { proxyTypeOf } from "./dxf/proxies.ts";
import type { Conversion } from "./dxf/write.ts";
import { Losses } from "./losses.ts";
import { withShapeApart } from "./solids.ts";

/** The types whose groups are the same in every version, apart from a few that the DXF writer handles. */
const UNCHANGING = new Set(["TABLE", "BLOCK_RECORD", "BLOCK", "ENDBLK", "SEQEND"]);

export interface Converted extends Conversion {
  /** The converted copy. It has no origin, so each of its records is written afresh. */
  readonly drawing: Drawing;
}

/**
 * Returns a record's tags for another version, or undefined if that cannot hold it. The DWG layouts know which groups each
 * version has, so the record is encoded for the version and decoded again, without any file.
 */
function tagsInVersion(record: DrawingRecord, saved: SavedRecords, losses: Losses): Tags | undefined {
  const { dwg } = messages();
  const { drawing, version } = saved;
  const { type } = record;
  const tags = saved.storedData ? withShapeApart(saved.view.tagsOf(record)) : saved.view.tagsOf(record);
  const source = drawing.origin instanceof DwgSource ? drawing.origin : undefined;
  if (UNCHANGING.has(type) || source?.undecodable.has(record)) return tags;
  let reason = dwg.typeNotConverted(releaseOf(version));
  try {
    if (canEncode(type) || proxyTypeOf(tags)) {
      const onLoss = (lost: Tags) => losses.addGroups(record, releaseOf(version), lost);
      const object = { type, tags, structure: saved.structureOf(record) };
      const data = encodeObject(object, saved, { original: source?.storedOf(record), onLoss });
      return decodeObject({ data, offset: 0, context: saved }).tags;
    }
  } catch (error) {
    if (!(error instanceof CadproofError) || error.code === "limit") throw error;
    reason = reasonIn(error, record);
  }
  // A DXF record that cannot be converted is kept when going to a newer version, since CAD programs read older groups.
  if (!source && version > drawing.version) return tags;
  losses.add(record, reason);
  return undefined;
}

/** Leaves out what R12 lacks: extra layouts, and all objects. Those that every new drawing has are not reported as lost. */
function leaveOutForR12(drawing: Drawing, view: SavedView, losses: Losses): void {
  const { dwg } = messages();
  const keyOf = ({ type, name }: DrawingRecord): string => (type === "DICTIONARY" ? type : `${type} ${name}`);
  const usual = new Set(blankDrawing().objects().map(keyOf));
  for (const object of drawing.objects())
    if (view.has(object) && !usual.has(keyOf(object))) losses.add(object, dwg.notInR12);
  for (const space of drawing.spaces().slice(1)) {
    for (const [index, entity] of drawing.entities(space).entries()) {
      // R12 has one layout, and only viewports with MVIEW xdata. A layout's first viewport is the sheet itself, so no loss.
      const isViewport = entity.type === "VIEWPORT";
      if (space === drawing.paperSpace && !(isViewport && xdataOf(entity.tags, "ACAD")?.[0]?.[1] !== "MVIEW")) continue;
      if (index > 0 || !isViewport)
        losses.add(entity, space === drawing.paperSpace ? dwg.typeNotConverted("R12") : dwg.oneLayoutInR12);
      view.omit(entity);
    }
    if (space !== drawing.paperSpace) view.omit(space);
  }
}

export function convertedDrawing(source: Drawing, version: string): Converted {
  const view = new SavedView(source);
  const losses = new Losses();
  losses.note(...(source.origin?.damage ?? []));
  const stored = source.origin instanceof DwgSource ? source.origin.objects.file.classes : [];
  const format = formatOf(newPrologue(version, CodePage.named(source.variables.string("DWGCODEPAGE"))));
  const saved = new SavedRecords(source, view, format, new ClassList(source, stored, version));
  if (version === R12) leaveOutForR12(source, view, losses);

  const drawing = new Drawing();
  const { store } = drawing;
  const unfit: DrawingRecord[] = [];
  const copy = (original: DrawingRecord, parent?: DrawingRecord) => {
    if (!view.has(original)) return;
    requireMemory();
    const tags = version === R12 ? view.tagsOf(original) : tagsInVersion(original, saved, losses);
    const record = new DrawingRecord(original.handle, original.type);
    // A record with no parent is marked as read from a file, since a new one with no owner is not saved. The rest count as new.
    record[parent ? "written" : "opened"] = tags ?? original.tags;
    store.byHandle.set(record.handle, record);
    store.load(record, parent);
    if (!tags) unfit.push(record);
    for (const child of source.children(original)) copy(child, record);
  };
  for (const record of [...source.store.tables.live(), ...source.objects()]) copy(record);

  for (const [name, value] of source.store.variables) store.variables.set(name, value);
  store.variables.set("ACADVER", version);
  // The file's own extra variables are kept only when converting upward, since we do not know which version has them.
  if (version >= source.version)
    for (const [name, code] of source.variables.fileCodes) drawing.variables.fileCodes.set(name, code);
  store.handleSeed = source.store.handleSeed;
  drawing.classes = version < R2004 ? source.classes.map((tags) => withoutTags(tags, 91)) : source.classes;
  drawing.dropped = source.dropped;
  drawing.path = source.path;
  // Records that do not fit are erased, not just left out, so that the writer drops what they own and what lists them.
  for (const record of unfit) if (isGraphical(record) || !record.parent) drawing.remove(record);
  return { drawing, losses, storedData: saved.storedData };
}
