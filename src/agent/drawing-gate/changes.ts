// Finds what differs between a drawing before and after. If verbs made every change, their journal is read, which is cheap. If a
// script or a CAD program changed the drawing, the two versions are compared in full.

import type { NamedChange } from "../../drawing/diff/changes.ts";
import { Comparison, type Difference } from "../../drawing/diff/drawings.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isTableName } from "../../drawing/drawing.ts";
import { formatValue, type PropValue } from "../../drawing/objects/index.ts";
import { solidShapes } from "../../storage/solids.ts";

export interface ChangedProp {
  name: string;
  /** Names the attribute or vertex that holds the changed value. */
  detail?: string;
  /** Other names by which a goal's `mayChange` list may refer to this property. */
  aliases?: readonly string[];
  before: PropValue | undefined;
  after: PropValue | undefined;
}

export interface Change {
  action: Difference["action"];
  /** The changed record as it is in the old drawing (`before`) and in the new one (`after`). */
  before?: DrawingRecord;
  after?: DrawingRecord;
  /** The same record as `after`, or as `before` if it was removed. */
  record: DrawingRecord;
  props: ChangedProp[];
}

export interface DrawingPair {
  before: Drawing;
  after: Drawing;
}

/** A change read from the journal. It keeps no entity object, since the drawing may be reopened before it is used. */
export interface Edit {
  key: string;
  action: Change["action"];
  /** The record of a changed system variable. It is kept here because a variable has no handle to look it up by. */
  variable?: DrawingRecord;
  props: ChangedProp[];
}

export const isVariable = (record: DrawingRecord): boolean => record.type === "SYSVAR";
export const keyOf = (record: DrawingRecord): string => (isVariable(record) ? `$${record.name}` : record.handle);
const shown = (value: PropValue | undefined): string => formatValue(value ?? null);

/** Merges the changes of one more verb call into the earlier edits, leaving only the net changes. */
export function withEdits(earlier: readonly Edit[], changes: readonly NamedChange[]): Edit[] {
  const edits = new Map(earlier.map((edit) => [edit.key, edit]));
  for (const change of changes) {
    const { action, record } = change;
    const key = keyOf(record);
    const old = edits.get(key);
    if (old?.action === "add") {
      if (action === "remove") edits.delete(key);
      continue;
    }
    const props = new Map(old?.props.map((prop) => [`${prop.name} ${prop.detail}`, prop]));
    for (const { name, detail, aliases, before, after } of action === "modify" ? change.props : []) {
      const first = props.get(`${name} ${detail}`) ?? { before };
      props.set(`${name} ${detail}`, { name, detail, aliases, before: first.before, after });
      if (old && shown(first.before) === shown(after)) props.delete(`${name} ${detail}`);
    }
    if (action === "modify" && props.size === 0) edits.delete(key);
    else
      edits.set(key, {
        key,
        action,
        variable: isVariable(record) ? record : undefined,
        props: action === "modify" ? [...props.values()] : [],
      });
  }
  return [...edits.values()];
}

function changeOf(difference: Omit<Change, "record">): Change[] {
  const record = difference.after ?? difference.before;
  return record ? [{ ...difference, record }] : [];
}

/** Turns journal edits into changes. Returns undefined if a save has given the records new handles. */
function fromEdits({ before, after }: DrawingPair, edits: readonly Edit[]): Change[] | undefined {
  const changes = edits.flatMap(({ key, action, variable, props }) => {
    const [old, current] = [variable ?? before.record(key), variable ?? after.record(key)];
    const fits = Boolean(old) === (action !== "add") && Boolean(current) === (action !== "remove");
    return fits ? changeOf({ action, before: old, after: current, props }) : [];
  });
  return changes.length === edits.length ? changes : undefined;
}

/** Turns a full comparison into changes. A renamed layer or style, which it shows as removed and added, becomes one change. */
function fromComparison(pair: DrawingPair, comparison: Comparison): Change[] {
  const all = comparison.differences().flatMap(changeOf);
  const added = new Set(all.filter(({ action }) => action === "add").map(({ record }) => record));
  const renames = all.flatMap(({ action, record }) => {
    const after = action === "remove" && isTableName(record.type) ? pair.after.record(record.handle) : undefined;
    if (after?.type !== record.type || !added.has(after)) return [];
    return changeOf({ action: "modify", before: record, after, props: comparison.propsOf(record, after) });
  });
  const renamed = new Set(renames.flatMap(({ before, after }) => [before, after]));
  const names = new Set(renames.map(({ before, after }) => `${before?.name}|${after?.name}`.toUpperCase()));
  const others = all.flatMap((change) => {
    const props = change.props.filter(({ before, after }) => !names.has(`${before}|${after}`.toUpperCase()));
    return renamed.has(change.record) || (change.action === "modify" && !props.length) ? [] : { ...change, props };
  });
  return [...renames, ...others];
}

/** Splits an edit of a block definition into changes to the block's own properties and to each of its entities. */
function blockChanges(pair: DrawingPair, comparison: Comparison, change: Change): Change[] {
  const { before, after, props } = change;
  const own = props.filter(({ name }) => name !== "entities");
  if (!before || !after || isMainEntity(after) || own.length === props.length) return [change];
  const byHandle = (records: DrawingRecord[]) => new Map(records.map((record) => [record.handle, record]));
  const [had, has] = [byHandle(pair.before.entities(before)), byHandle(pair.after.entities(after))];
  const members = [...new Set([...had.keys(), ...has.keys()])].flatMap((handle) => {
    const [old, current] = [had.get(handle), has.get(handle)];
    if (!old || !current) return changeOf({ action: old ? "remove" : "add", before: old, after: current, props: [] });
    const differing = comparison.propsOf(old, current);
    return differing.length ? changeOf({ action: "modify", before: old, after: current, props: differing }) : [];
  });
  return members.length ? [...(own.length ? [{ ...change, props: own }] : []), ...members] : [change];
}

/** Lists the changes between two versions of a drawing. Pass the journal's `edits` only if verbs made every change. */
export function changesBetween(pair: DrawingPair, edits: readonly Edit[] | undefined): Change[] {
  const comparison = new Comparison(pair.before, pair.after, solidShapes());
  const changes = (edits && fromEdits(pair, edits)) ?? fromComparison(pair, comparison);
  return changes.flatMap((change) => blockChanges(pair, comparison, change));
}
