import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { redraw } from "../../drawing/objects/capabilities.ts";
import { completeTags, expandedTags, InvalidData, writeTags } from "../../drawing/objects/index.ts";
import { isReserved } from "../../drawing/objects/names.ts";
import { isLocked, layerNameOf } from "../../drawing/structure/layers.ts";
import { LINEWEIGHTS } from "../../formats/group-codes.ts";
import {
  sameTags,
  stringTag,
  type Tag,
  type Tags,
  tagIndex,
  withGroup,
  withoutTags,
  withTag,
  xdataIndex,
} from "../../formats/tags.ts";
import { notifying } from "../reactors/reactors.ts";
import type { Definition } from "./groups.ts";
import { objectTags } from "./objects.ts";
import { storableTags } from "./shown.ts";
import { withApplications } from "./xdata.ts";

const ownTags = (tags: Tags): Tags => tags.slice(0, xdataIndex(tags));
const fromFirstMarker = (tags: Tags): Tags => tags.slice(Math.max(0, tagIndex(tags, 100)));

/** Returns the reason why an entity may not be changed or erased, if there is one. */
export function lockedReason(drawing: Drawing, record: DrawingRecord): string | undefined {
  if (notifying.has(record)) return messages().autocad.openForReactor;
  const isEntity = record.parent !== undefined && record.parent.type !== "TABLE";
  return isEntity && isLocked(drawing, record) ? messages().autocad.layerIsLocked(layerNameOf(record)) : undefined;
}

function modifiedObject(record: DrawingRecord, given: Tags): Tags {
  const own = ownTags(record.tags);
  const data = fromFirstMarker(given);
  if (record.type === "XRECORD" && data[0]?.[0] === 100) {
    // For an XRECORD, AutoCAD appends the list's data to what the record holds. Only the cloning flag (280) is replaced.
    const [flag, ...rest] = objectTags("XRECORD", given)?.slice(1) ?? [];
    return [...(flag && data[1]?.[0] === 280 ? withTag(own, ...flag) : own), ...rest];
  }
  if (data[0]?.[0] !== 100) {
    const changed = withoutTags(given, 5, 102, 330, 360).filter((tag) => !own.some((had) => sameTags([had], [tag])));
    return changed.reduce((tags, [code, value]) => withTag(tags, code, value), own);
  }
  if (sameTags(data, fromFirstMarker(ownTags(expandedTags(record))))) return own;
  return [...own.slice(0, own.length - fromFirstMarker(own).length), ...data];
}

/** Throws where AutoCAD refuses `entmod` of a table entry: for a partial list, or a protected name or linetype. */
function checkTableEntry(record: DrawingRecord, given: Tags): void {
  const { type, name } = record;
  if (!given.some(([code]) => code === 100)) throw new InvalidData(messages().autocad.needsWholeList(type));
  const keepsName = type === "APPID" || (type.endsWith("STYLE") && /^standard$/i.test(name));
  if (keepsName && given.some(([code, value]) => code === 2 && value !== name))
    throw new InvalidData(messages().autocad.cannotRename(name));
  const isNew = (tag: Tags[number]): boolean => !expandedTags(record).some((had) => sameTags([had], [tag]));
  const isFixed = (type === "LTYPE" && isReserved(record)) || (type === "VPORT" && /^\*active$/i.test(name));
  const becomesShape = type === "STYLE" && given.some((tag) => tag[0] === 70 && Number(tag[1]) & 1 && isNew(tag));
  if (becomesShape || (isFixed && given.some(isNew))) throw new InvalidData(messages().autocad.cannotChange(name));
}

/** Whether AutoCAD ignores this group in an `entmod` of the table entry. The call succeeds, and the old value stays. */
const isPassedOver = ({ type }: DrawingRecord, [code, value]: Tag): boolean =>
  type === "APPID"
    ? code === 70
    : type === "LAYER" && code === 370 && value !== -3 && !LINEWEIGHTS.some((weight) => weight === value);

function modifiedTags(drawing: Drawing, record: DrawingRecord, groups: Tags): Tags {
  const given = groups.filter((tag) => !isPassedOver(record, tag));
  if (given.length === 0) return ownTags(record.tags);
  if (!record.parent) return modifiedObject(record, given);
  if (record.parent.type === "TABLE") checkTableEntry(record, given);
  if (record.type === "BLOCK") {
    const block = record.parent;
    const name = stringTag(given, 2, record.name);
    if (name !== record.name) writeTags(drawing, block, withTag(block.tags, 2, name));
    return given.reduce(
      (tags, [code, value]) => ([4, 10].includes(code) ? withTag(tags, code, value) : tags),
      record.tags,
    );
  }
  if (record.type === "SEQEND" || record.type === "ENDBLK")
    return withTag(record.tags, 8, stringTag(given, 8, layerNameOf(record)));
  const whole = ownTags(
    completeTags(drawing, [[0, record.type], ...withoutTags(withGroup(given, "BLKREFS", []), 67, 410)], record),
  );
  // Setting an index colour removes the true colour, unless the list has that too.
  const has = (wanted: number): boolean => given.some(([code]) => code === wanted);
  return has(62) && !has(420) && !has(430) ? withoutTags(whole, 420, 430) : whole;
}

/** Implements `entmod`. Throws `InvalidData` where AutoCAD returns nil. */
export function modifyRecord(drawing: Drawing, record: DrawingRecord, { type, tags, xdata }: Definition): void {
  if (type !== undefined && type !== record.type) throw new InvalidData(messages().autocad.typeIsFixed(type));
  if (record.type === "VIEWPORT") throw new InvalidData(messages().autocad.viewportIsFixed);
  if (record.type === "SEQEND" && record.parent?.type === "POLYLINE")
    throw new InvalidData(messages().autocad.seqendIsFixed);
  const locked = lockedReason(drawing, record);
  if (locked) throw new InvalidData(locked);
  const extended = withApplications(drawing, record.tags.slice(xdataIndex(record.tags)), xdata);
  const whole = ownTags(modifiedTags(drawing, record, storableTags(record.type, tags, record.tags))).concat(extended);
  if (sameTags(whole, record.tags)) return;
  const before = record.tags;
  writeTags(drawing, record, whole);
  redraw(drawing, record, before);
}
