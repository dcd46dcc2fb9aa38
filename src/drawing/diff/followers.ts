// Folds writes that merely follow from another change into the change that caused them. Examples are the entities of a renamed
// layer, and the dictionary entry for a new object.

import { entryOf } from "../../base/lists.ts";
import { groupTags, ownerHandle, stringTag, type Tags } from "../../formats/tags.ts";
import type { Drawing } from "../drawing.ts";
import { textsOf } from "../objects/capabilities.ts";
import { NAMING_VARIABLES } from "../objects/names.ts";
import { tablesNamedBy } from "../objects/pointers.ts";
import { schemaOf } from "../objects/registry.ts";
import type { Change, RecordChange } from "../records/journal.ts";
import type { DrawingRecord } from "../records/record.ts";
import { bigFontText } from "../structure/big-fonts.ts";
import type { PropChange } from "./props.ts";

/** The table entries that AutoCAD adds by itself when a dimension or leader first needs them. */
const DIMENSION_SUPPORT: Readonly<Record<string, RegExp>> = {
  LAYER: /^defpoints$/i,
  BLOCK_RECORD:
    /^_(archtick|box(blank|filled)|closed(blank|filled)?|datum(blank|filled)|dot(blank|small)?|integral|none|oblique|open(30|90)?|origin2?|small)$/i,
};
const OWN_APPLICATIONS = /^(ACAD_|AcAecLayerStandard$|AcCmTransparency$)/i;

const STANDARD_SCALES = /^(1:(1|2|4|5|8|10|16|20|30|40|50|100)|(2|4|8|10|100):1|.*" = 1'-0")$/;

/** Whether a change adds a standard dictionary, style or scale. AutoCAD always has these; we make them on first use. */
function isStandardStyle({ record, label }: NamedChange, isNew: (handle: string) => boolean): boolean {
  if (record.type === "DICTIONARY")
    return / ACAD_((TABLE|MLEADER)STYLE|SCALELIST|COLOR|PLOTSETTINGS|GROUP)$/.test(label);
  if (record.type === "SCALE")
    return isNew(ownerHandle(record.tags) ?? "0") && STANDARD_SCALES.test(stringTag(record.tags, 300));
  return /^(TABLE|MLEADER)STYLE$/.test(record.type) && label.endsWith(" Standard");
}

/** Whether a change wrote text that needs this style's big font (its font for Asian characters). */
function needsBigFontOf(drawing: Drawing, { parts }: NamedChange, style: DrawingRecord): boolean {
  const slots = parts.flatMap((part) => (part.kind === "record" && part.after ? textsOf(drawing, part.record) : []));
  return slots.some((slot) => drawing.tableEntry("STYLE", slot.style) === style && bigFontText(slot));
}

const renameKey = (table: string | undefined, { before, after }: PropChange): string =>
  `${table}|${before}|${after}`.toUpperCase();

function referredTable({ record, codes }: PropChange): string | undefined {
  if (record.type !== "SYSVAR") return tablesNamedBy(schemaOf(record))[codes[0] ?? -1];
  return Object.keys(NAMING_VARIABLES).find((table) => NAMING_VARIABLES[table]?.includes(record.name));
}

const entriesOf = (tags: Tags): string[] =>
  tags.flatMap(([code, key], i) => (code === 3 ? `${tags[i + 1]?.[1]} ${key}` : []));
const reactorsOf = (tags: Tags): string[] => groupTags(tags, "ACAD_REACTORS").map(([, handle]) => `${handle} `);
const membersOf = (tags: Tags): string[] => tags.flatMap(([code, handle]) => (code === 340 ? `${handle} ` : []));
/** Readers for the properties that are lists of pointers to other records. Each item starts with a handle. */
const LISTS: Readonly<Record<string, (tags: Tags) => string[]>> = {
  entries: entriesOf,
  reactors: reactorsOf,
  members: membersOf,
};

export function withoutFollowers(drawing: Drawing, changes: readonly NamedChange[]): NamedChange[] {
  const byHandle = new Map(changes.map((change) => [change.record.handle, change]));
  const renames = new Map<string, NamedChange>();
  for (const change of changes) {
    const name =
      change.action === "modify" &&
      change.record.parent?.type === "TABLE" &&
      change.props.find((prop) => prop.name === "name");
    if (name) renames.set(renameKey(change.record.type, name), change);
  }

  /** Finds the other changes that fully explain a change to a property. An independent change has none. */
  function causesOf(change: NamedChange, prop: PropChange): NamedChange[] {
    const rename = renames.size ? renames.get(renameKey(referredTable(prop), prop)) : undefined;
    if (rename) return [rename];
    if (prop.name === "bigFont" && !prop.before)
      return changes.filter((other) => needsBigFontOf(drawing, other, prop.record)).slice(0, 1);
    const part = change.parts.find(
      (other): other is RecordChange => other.kind === "record" && other.record === prop.record,
    );
    if (!Object.hasOwn(LISTS, prop.name) || !part?.before || !part.after) return [];
    const [before, after] = [new Set(LISTS[prop.name]!(part.before)), new Set(LISTS[prop.name]!(part.after))];
    const differing = [...before, ...after].filter((item) => before.has(item) !== after.has(item));
    const causes = differing.map((item) => byHandle.get(item.slice(0, item.indexOf(" "))));
    const explains = (cause: NamedChange | undefined): cause is NamedChange => {
      if (prop.name === "members") return cause?.action === "remove";
      return (
        cause !== undefined &&
        (cause.action !== "modify" || cause.type === (prop.name === "entries" ? "layout" : "group"))
      );
    };
    return causes.every(explains) ? [...new Set(causes)] : [];
  }

  const isNew = (handle: string): boolean => byHandle.get(handle)?.action === "add";
  const hasDimensions = changes.some(({ type }) => ["dimension", "leader", "mleader", "dimstyle"].includes(type));
  const adopted = new Map<NamedChange, NamedChange[]>();
  const kept = new Map<NamedChange, readonly PropChange[] | undefined>();
  for (const change of changes) {
    const { action, record } = change;
    if (action !== "modify") {
      const isSupport =
        record.type === "APPID"
          ? OWN_APPLICATIONS.test(record.name)
          : hasDimensions && DIMENSION_SUPPORT[record.type]?.test(record.name);
      if (action === "remove" || !(isSupport || isStandardStyle(change, isNew))) kept.set(change, undefined);
      continue;
    }
    const causes = change.props.map((prop) => causesOf(change, prop));
    const own = change.props.filter((_, i) => !causes[i]!.length);
    const [cause, second] = new Set(causes.flat());
    if (own.length) kept.set(change, cause ? own : undefined);
    // A change with one cause is merged into it. One with several is merged into none, since undoing one must not undo it.
    else if (cause && !second) entryOf(adopted, cause, () => []).push(change);
  }
  return [...kept].map(([change, props]) => {
    const followers = adopted.get(change) ?? [];
    if (!props && !followers.length) return change;
    return { ...change, props: props ?? change.props, parts: [change, ...followers].flatMap(({ parts }) => parts) };
  });
}

export interface NamedChange {
  readonly action: "add" | "modify" | "remove";
  /** The type's name as selectors write it, such as `line`, `layer`, `block` or `sysvar`. */
  readonly type: string;
  /** The changed record. For a system variable it is the stand-in that `sysvarRecord` makes. */
  readonly record: DrawingRecord;
  /** A short name for the record, such as `line 2A3` or `layer WALL`. */
  readonly label: string;
  /** The modified properties, or every stored value of a record that was added or removed. */
  readonly props: readonly PropChange[];
  /** The journal entries that make up this change. Reverting them all undoes it. */
  readonly parts: readonly Change[];
}
