// Turns the journal's raw writes into changes as a drafter would count and name them.

import { entryOf } from "../../base/lists.ts";
import { ownerHandle, stringTag, type Tags } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, isSpace, isSubEntity } from "../drawing.ts";
import { findProp, propKey } from "../objects/access.ts";
import { isText } from "../objects/capabilities.ts";
import { equalValues } from "../objects/fields.ts";
import { NAMING_VARIABLES } from "../objects/names.ts";
import { initialValue, sysvarRecord } from "../objects/nongraphical/system-variable.ts";
import { schemaOf, subjectOf, typeNameOf } from "../objects/registry.ts";
import type { PropValue } from "../objects/types.ts";
import type { Change, Mark, RecordChange, VariableChange } from "../records/journal.ts";
import { isDimensionBlock, isXref } from "../structure/blocks.ts";
import { currentLayout, layoutNameOf } from "../structure/layouts.ts";
import { isBookkeepingVariable } from "../variables/system.ts";
import { type NamedChange, withoutFollowers } from "./followers.ts";
import { type PropChange, propChanges, wholeProps } from "./props.ts";

export type { NamedChange, PropChange };

const BOOKKEEPING_VARIABLES = new Set(["HANDSEED", "PEXTMIN", "PEXTMAX", "VERSIONGUID"]);

/** Whether `names` covers a changed property: by its name, an alias, its kind (such as `position`) or `dxf:<code>`. */
export function isListed(change: PropChange, names: readonly string[]): boolean {
  const own = [change.name, ...change.aliases].map(propKey);
  const schema = schemaOf(change.record);
  return (
    (change.codes.length > 0 && change.codes.every((code) => names.includes(`dxf:${code}`))) ||
    names.some((name) => {
      if (own.includes(propKey(name))) return true;
      if (change.detail) return false;
      const view = findProp(schema, name)?.[0];
      return view ? VIEWS[view] === change.name : name === change.kind && name !== "other";
    })
  );
}

/** Maps each prop that is only another view of a stored prop to that stored prop. */
const VIEWS: Readonly<Record<string, string>> = {
  diameter: "radius",
  colorIndex: "color",
  plainText: "text",
  off: "on",
  effectiveName: "name",
};

/** Returns the record that a change is reported under, such as an attribute's insert or an entity's block definition. */
function holderOf(drawing: Drawing, change: RecordChange): DrawingRecord {
  let { record } = change;
  const seen = new Set<DrawingRecord>();
  let owner = record.parent ? undefined : drawing.recordEvenIfErased(ownerIn(change));
  while (owner && !owner.parent && owner.type !== "TABLE" && !seen.has(owner)) {
    seen.add(owner);
    owner = drawing.ownerOf(owner);
  }
  if (owner?.parent) record = owner;
  const block = drawing.blockOf(record);
  if (!block) return record;
  if (!isSpace(block)) return block;
  if (record === block || record.type === "BLOCK" || record.type === "ENDBLK") {
    return drawing.recordEvenIfErased(stringTag(block.tags, 340, "0")) ?? block;
  }
  return record.parent === block ? record : record.parent!;
}

const ownerOfTags = (tags: Tags | undefined): string | undefined =>
  tags && ownerHandle(tags) !== "0" ? ownerHandle(tags) : undefined;
const ownerIn = ({ before, after }: RecordChange): string => ownerOfTags(after) ?? ownerOfTags(before) ?? "0";

/** Classifies a change. An object with no owner is not saved, so losing its owner removes it and gaining one adds it. */
function actionOf(drawing: Drawing, change: RecordChange): NamedChange["action"] | undefined {
  const { record, before, after } = change;
  if (record.parent || record.type === "TABLE" || record === drawing.rootDictionary) return change.action;
  // An object that had no owner when the file was opened is saved anyway, so its action needs no correction.
  if (record.openedTags && !ownerOfTags(record.openedTags)) return change.action;
  if (ownerOfTags(before)) return ownerOfTags(after) ? "modify" : "remove";
  return ownerOfTags(after) ? "add" : undefined;
}

function memberName(holder: DrawingRecord, member: DrawingRecord, own: string): string {
  const { reportedAs } = schemaOf(member);
  if (!member.parent) return reportedAs ?? "extensionDictionary";
  if (member.type === "BLOCK" || member.type === "BLOCK_RECORD") return own;
  if (holder.type === "BLOCK_RECORD") return "entities";
  return reportedAs ?? { position: "points", bulge: "bulges", startWidth: "width", endWidth: "width" }[own] ?? own;
}

/** The group codes of an attribute that change when its insert is moved, rotated or scaled. */
const CARRIED: Readonly<Record<string, readonly number[]>> = {
  position: [10, 11],
  rotation: [10, 11, 50],
  ...Object.fromEntries(["xScale", "yScale", "zScale"].map((name) => [name, [10, 11, 40, 41, 50, 51]])),
};

function memberChanges(
  drawing: Drawing,
  holder: DrawingRecord,
  part: RecordChange,
  own: readonly PropChange[],
): PropChange[] {
  const { record, before, after } = part;
  if (record.type === "SEQEND") return [];
  const member = isText(record) && isSubEntity(record) ? record.name : `${typeNameOf(record)} ${record.handle}`;
  if (!before || !after) {
    const name = memberName(holder, record, "position");
    const values = { before: before && member, after: after && member };
    return [{ name, ...values, kind: "other", codes: [], record, aliases: [], detail: member }];
  }
  return propChanges(drawing, record, before, after).flatMap((change): PropChange[] => {
    // Renaming a block to or from *Paper_Space only reflects a change of tab, which CTAB reports.
    if (change.name === "name" && (holder.type === "LAYOUT" || record.type === "BLOCK")) return [];
    const name = memberName(holder, record, change.name);
    if (own.some((other) => other.name === name && other.after === change.after)) return [];
    const carriers = own.filter((other) => change.codes.every((code) => CARRIED[other.name]?.includes(code)));
    const inherited = name === change.name ? change.aliases : [];
    const carried = carriers.flatMap((other) => [other.name, ...other.aliases]);
    const aliases = [...inherited, ...carried, ...(name === "points" ? ["position"] : [])];
    return [{ ...change, name, aliases, detail: `${member}.${change.name}` }];
  });
}

function named(
  drawing: Drawing,
  record: DrawingRecord,
  action: NamedChange["action"],
  parts: Change[],
  read: () => PropChange[],
): NamedChange {
  const type = isXref(drawing, record) ? "xref" : typeNameOf(record);
  const subject = subjectOf(drawing, record);
  const name = subject.schema.category === "entity" ? undefined : subject.schema.props.name?.get(subject);
  let props: PropChange[] | undefined;
  return {
    action,
    type,
    record,
    label: `${type} ${name || record.handle}`,
    get props() {
      props ??= read();
      return props;
    },
    parts,
  };
}

function recordChange(drawing: Drawing, holder: DrawingRecord, parts: RecordChange[]): NamedChange | undefined {
  const main = parts.find((part) => part.record === holder);
  const action = main ? actionOf(drawing, main) : "modify";
  if (!action || (!main && holder.erased)) return undefined;
  const members = parts.filter((part) => part !== main);
  if (action !== "modify") {
    const side = action === "add" ? "after" : "before";
    return named(drawing, holder, action, parts, () => [
      ...wholeProps(drawing, holder, main?.[side] ?? [], side),
      ...members
        .filter(
          ({ record, [side]: tags }) =>
            tags && record.parent === holder && holder.type !== "BLOCK_RECORD" && record.type !== "SEQEND",
        )
        .flatMap((part) => wholeProps(drawing, part.record, part[side] ?? [], side))
        .filter(({ name }) => name === "text" || name === "position")
        .map((change) => ({ ...change, name: memberName(holder, change.record, change.name), detail: change.name })),
    ]);
  }
  const own = main?.before && main.after ? propChanges(drawing, holder, main.before, main.after) : [];
  const props = [...own, ...members.flatMap((part) => memberChanges(drawing, holder, part, own))];
  return props.length ? named(drawing, holder, action, parts, () => props) : undefined;
}

function variableChange(
  drawing: Drawing,
  name: string,
  before: PropValue,
  after: PropValue,
  parts: Change[],
): NamedChange {
  const record = sysvarRecord(name);
  return named(drawing, record, "modify", parts, () => [
    { name: "value", before, after, kind: "other", codes: [], record, aliases: [] },
  ]);
}

function variableChanges(drawing: Drawing, change: VariableChange): NamedChange[] {
  const { name } = change;
  if (isBookkeepingVariable(name) || BOOKKEEPING_VARIABLES.has(name)) return [];
  const [before, after] = [change.before ?? initialValue(name), change.after ?? initialValue(name)];
  const isSameName =
    Object.values(NAMING_VARIABLES).flat().includes(name) &&
    String(before).toUpperCase() === String(after).toUpperCase();
  return equalValues(before, after) || isSameName
    ? []
    : [variableChange(drawing, name, before ?? null, after ?? null, [change])];
}

/** Reports a switch between paper layouts as a change of CTAB. In the drawing it only renames the layouts' blocks. */
function tabChange(drawing: Drawing, changes: readonly Change[]): NamedChange[] {
  const setsTileMode = changes.some((change) => change.kind === "variable" && change.name === "TILEMODE");
  if (drawing.variables.number("TILEMODE", 1) || setsTileMode) return [];
  const renames = changes.filter(
    (change): change is RecordChange =>
      change.kind === "record" &&
      change.action === "modify" &&
      /^\*paper_space/i.test(change.record.name) &&
      stringTag(change.before ?? [], 2) !== change.record.name &&
      change.record.type.startsWith("BLOCK"),
  );
  const former = renames.find(
    ({ record, before }) => record.type === "BLOCK_RECORD" && /^\*paper_space$/i.test(stringTag(before ?? [], 2)),
  );
  if (!former) return [];
  const before = layoutNameOf(drawing, former.record) ?? null;
  return [variableChange(drawing, "CTAB", before, currentLayout(drawing).name, renames)];
}

/** Lists the net changes since a journal mark, in the order first written, leaving out AutoCAD's own bookkeeping. */
export function namedChanges(drawing: Drawing, mark: Mark): NamedChange[] {
  const changes = drawing.journal.changesSince(mark);
  const groups = new Map<DrawingRecord | VariableChange, RecordChange[]>();
  for (const change of changes) {
    if (change.kind === "variable") groups.set(change, []);
    else {
      const holder = holderOf(drawing, change);
      if (!isDimensionBlock(holder)) entryOf(groups, holder, () => []).push(change);
    }
  }
  const all = [...groups].flatMap(([key, parts]) =>
    "kind" in key ? variableChanges(drawing, key) : (recordChange(drawing, key, parts) ?? []),
  );
  return withoutFollowers(drawing, [...all, ...tabChange(drawing, changes)]);
}

export function countChanges(changes: readonly Pick<NamedChange, "action">[]): {
  added: number;
  modified: number;
  removed: number;
} {
  const count = (action: string): number => changes.filter((change) => change.action === action).length;
  return { added: count("add"), modified: count("modify"), removed: count("remove") };
}
