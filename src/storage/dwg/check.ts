// Reads a new file again before it may replace the old one. Only the pages and objects that changed are decoded.
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { HEADER_VARIABLES } from "../../drawing/variables/header.ts";
import { isSummaryVariable } from "../../drawing/variables/summary.ts";
import { Damage } from "../../formats/dwg/damage.ts";
import { readDwgFile } from "../../formats/dwg/file.ts";
import { decodeObject, essentialTags, hasValidCrc } from "../../formats/dwg/objects/codec.ts";
import type { ObjectSection } from "../../formats/dwg/sections/objects.ts";
import { R2004 } from "../../formats/versions.ts";
import type { Losses } from "../losses.ts";
import { differingCodes, sameVariable } from "./compare.ts";
import type { Encoder } from "./encode.ts";
import { variablesToStore } from "./header.ts";
import type { SavedRecords } from "./saved-records.ts";
import { StoredObjects } from "./stored-objects.ts";
import { losesNoEntry, variablesOf } from "./variables.ts";

/** Reads the newly written file, and throws unless it has exactly these objects, each where its object map says. */
export function reopen(bytes: Buffer, laidOut: ObjectSection, { kept }: SavedRecords): StoredObjects {
  const file = readDwgFile(bytes, kept?.file.container);
  const base = (file.offsets[0] ?? 0) - (laidOut.offsets[0] ?? 0);
  const isWhole =
    [...file.container.sections.values()].every(({ damage }) => !damage) &&
    file.data.subarray(base, base + laidOut.data.length).equals(laidOut.data) &&
    file.handles.length === laidOut.handles.length &&
    file.handles.every(
      (handle, i) => handle === laidOut.handles[i] && file.offsets[i] === base + (laidOut.offsets[i] ?? 0),
    );
  if (!isWhole) throw new Damage(messages().dwg.objectsDiffer);
  return new StoredObjects(file);
}

/** Throws if a table, a block or an entity has other members than in the drawing, or has them in another order. */
function requireMembers(reopened: StoredObjects, saved: SavedRecords, parent: DrawingRecord): void {
  const lists = [saved.membersOf(parent).map(({ handle }) => handle), reopened.membersOf(parent.handle)];
  const [wanted, found] = parent.type === "TABLE" ? lists.map((list) => list.toSorted()) : lists;
  if (String(wanted) !== String(found)) throw new Damage(messages().dwg.membersDiffer(parent.type, parent.handle));
}

export function checkRecords(reopened: StoredObjects, saved: SavedRecords, encoder: Encoder, losses: Losses): void {
  const { dwg } = messages();
  const parents = new Set<DrawingRecord>();
  for (const [handle, bytes] of encoder.objects) {
    const record = saved.drawing.store.byHandle.get(handle);
    if (record?.members && saved.view.has(record)) parents.add(record);
    const isRelinked = record && (!bytes || record.start === 0 || saved.version < R2004);
    if (isRelinked && record.parent && saved.view.has(record.parent)) parents.add(record.parent);
    const stored = reopened.find(handle);
    if (!bytes || !record) continue;
    if (!stored || !hasValidCrc(stored.data, stored.offset, saved.version)) throw new Damage(dwg.objectsDiffer);
    const expected = encoder.expected.get(record);
    if (!expected) continue;
    const { type, tags } = record.members ? reopened.decode(handle, stored.offset) : decodeObject(stored);
    const isProxy = type.startsWith("ACAD_PROXY_");
    if (type !== record.type && !isProxy) throw new Damage(dwg.objectsDiffer);
    const codes = differingCodes(type, essentialTags(type, expected, saved), essentialTags(type, tags, saved));
    if (codes.length > 0) losses.add(record, dwg.valuesDiffer(codes));
  }
  for (const parent of parents) requireMembers(reopened, saved, parent);
}

export function checkVariables(reopened: StoredObjects, saved: SavedRecords, losses: Losses): void {
  const found = variablesOf(reopened);
  const lost = [...variablesToStore(saved)].filter(([name, value]) => {
    if (isSummaryVariable(name)) return name !== "LASTSAVEDBY" && (found.get(name) ?? "") !== value;
    const initial = HEADER_VARIABLES.get(name)?.initial;
    // A variable with no known default, or that the new file lacks, is a loss only when a DWG is saved in its own version.
    if (initial === undefined)
      return saved.kept !== undefined && found.has(name) && !sameVariable(value, found.get(name));
    if (!found.has(name)) return saved.kept !== undefined && !sameVariable(value, initial);
    // When converting from DXF or another version, a variable such as CLAYER may name a missing entry. Its reset is no loss.
    return !sameVariable(value, found.get(name)) && (saved.kept !== undefined || !losesNoEntry(name, value, reopened));
  });
  if (lost.length > 0) losses.note(messages().dwg.variablesLost(lost.map(([name]) => name)));
}
