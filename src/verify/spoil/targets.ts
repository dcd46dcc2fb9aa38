// Chooses which changed values to make wrong on purpose, when testing a task's checks.
import { isListed, type NamedChange, type PropChange } from "../../drawing/diff/changes.ts";
import { type Drawing, type DrawingRecord, isTableName } from "../../drawing/drawing.ts";
import { findProp, type Prop, schemaOf, subjectOf } from "../../drawing/objects/index.ts";
import { slotOf } from "../../drawing/objects/layout.ts";
import { sameValue, tagValue } from "../../formats/tags.ts";

/** Properties of a new entity that the checks are tested on, even where they have their default values. */
const ALWAYS_SPOILED = new Set(["layer", "color", "rotation", "closed", "position", "height"]);
const USUALLY_TRUE = new Set(["on", "plot", "explodable"]);
/** At most this many of one insert's attributes, or one polyline's vertices, are made wrong. */
const MOST_MEMBERS = 6;

/** One value to make wrong. If it belongs to an attribute or a vertex, `name` is the parent entity's property. */
export interface SpoilTarget extends PropChange {
  /** The property of `record` that holds the value, if it can be set by name. */
  settable?: readonly [name: string, prop: Prop];
}

function modifiedValues(change: NamedChange): SpoilTarget[] {
  const values = change.props.map((value) => {
    const found = findProp(schemaOf(value.record), value.detail?.split(".").at(-1) ?? value.name);
    return { ...value, settable: found?.[1].set ? found : undefined };
  });
  const members = values.filter(({ detail }) => detail);
  return [
    ...values.filter(({ detail }) => !detail),
    ...members.slice(0, MOST_MEMBERS - 1),
    ...members.slice(MOST_MEMBERS - 1).slice(-1),
  ];
}

/** Whether the routine gave a property a value other than its default. */
function wasChosen({ name, record, after }: PropChange, prop: Prop): boolean {
  const [code] = prop.codes;
  if (after === "" || (USUALLY_TRUE.has(name) && after === true)) return false;
  if (code === undefined || prop.repeated) return /[^[\]{},0]/.test(JSON.stringify(after));
  const stored = tagValue(record.tags, code);
  if (prop.mask) return (Number(stored) & prop.mask) !== 0;
  return stored !== undefined && !sameValue(stored, slotOf(schemaOf(record), code)?.field.default);
}

export function newValues(drawing: Drawing, record: DrawingRecord, listed: readonly string[]): SpoilTarget[] {
  const subject = subjectOf(drawing, record);
  const isEntity = subject.schema.category === "entity";
  return Object.entries(subject.schema.props).flatMap(([name, prop]) => {
    const after = prop.set && !prop.quiet ? prop.get(subject) : null;
    if (after === null || (name === "name" && isTableName(record.type))) return [];
    const value = {
      name,
      before: undefined,
      after,
      kind: prop.kind,
      codes: prop.codes,
      record,
      aliases: prop.aliases ?? [],
    };
    const counts =
      (isEntity && ALWAYS_SPOILED.has(name)) || (!prop.derived && (isListed(value, listed) || wasChosen(value, prop)));
    return counts ? [{ ...value, settable: [name, prop] as const }] : [];
  });
}

/** Lists the values of a change to make wrong. `listed` holds the `props` that `mayChange` names for this change. */
export function spoilTargets(drawing: Drawing, change: NamedChange, listed: readonly string[]): SpoilTarget[] {
  return change.action === "modify"
    ? modifiedValues(change)
    : change.action === "add"
      ? newValues(drawing, change.record, listed)
      : [];
}
