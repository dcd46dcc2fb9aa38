// Judges a drawing's changes against a goal: each statement must hold, and each change must be allowed and checked.
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../../drawing/drawing.ts";
import { COMMON_PROPS } from "../../drawing/objects/common.ts";
import { findProp, isDimension, pointersOf, schemaOf } from "../../drawing/objects/index.ts";
import { containerOf } from "../../verbs/core/targets.ts";
import { type Change, type ChangedProp, type DrawingPair, keyOf } from "./changes.ts";
import type { GeometryCheck, Goal } from "./goal.ts";
import { recordsAt } from "./inspect.ts";
import { type Statement, tryCheck, tryMeasurement, tryRules } from "./statements.ts";

export interface Judgement {
  statements: Statement[];
  /** Changes that the goal's `mayChange` list does not allow. */
  forbidden: Change[];
  /** Changes that are allowed, but that no statement of the goal checks. */
  unexamined: Change[];
}

type ScopeRule = Goal["mayChange"][number];

/** Makes a test of whether a changed record matches the selectors, in the drawing before, after or both (`sides`). */
function matcher(pair: DrawingPair, selectors: readonly string[], sides: readonly (keyof DrawingPair)[]) {
  const keys = sides.map((side) => {
    const other = pair[side === "before" ? "after" : "before"];
    // Selecting a block selects its entities too. The same holds for a layout, but only if it is added or removed.
    const membersOf = (record: DrawingRecord): DrawingRecord[] => {
      const block = containerOf(pair[side], record);
      return block && !(isSpace(block) && other.record(block.handle)) ? pair[side].entities(block) : [];
    };
    const records = selectors.flatMap((selector) => recordsAt(pair[side], selector));
    return { side, found: new Set([...records, ...records.flatMap(membersOf)].map(keyOf)) };
  });
  return (change: Change): boolean => keys.some(({ side, found }) => change[side] && found.has(keyOf(change[side])));
}

/** Lists the names by which `mayChange` can allow a property: its own, its aliases, and its kind, such as `position`. */
function namesOf(record: DrawingRecord, { name, aliases = [] }: ChangedProp): string[] {
  const [head = name] = name.split(".");
  const prop = findProp(schemaOf(record), head)?.[1];
  const isCarried = head === "attributes" && /\.(position|rotation|\w*Point)$/.test(name);
  return [head, ...aliases, prop?.kind ?? "", isCarried ? "position" : ""];
}

function isAllowedProp(record: DrawingRecord, prop: ChangedProp, { props }: ScopeRule): boolean {
  const names = namesOf(record, prop).map((name) => name.toLowerCase());
  const ownName = (listed: string): string => findProp(schemaOf(record), listed)?.[0] ?? listed;
  return (
    !props?.length ||
    props.some((listed) =>
      [listed, ownName(listed.split(".")[0] ?? "")].some((name) => names.includes(name.toLowerCase())),
    )
  );
}

/** Returns the part of each change that no `mayChange` rule allows. */
function outsideScope(pair: DrawingPair, changes: readonly Change[], scope: readonly ScopeRule[]): Change[] {
  const rules = scope.map((rule) => {
    const matches = matcher(pair, [rule.select], [rule.action === "add" ? "after" : "before"]);
    const edited = rule.action === "modify" ? recordsAt(pair.before, rule.select).map(keyOf) : [];
    return { rule, matches, edited: new Set(edited) };
  });
  return changes.flatMap((change) => {
    const { action, record } = change;
    const block = isMainEntity(record) ? (change.after ? pair.after : pair.before).blockOf(record) : undefined;
    if (block && !isSpace(block) && rules.some(({ edited }) => edited.has(block.handle))) return [];
    // A system variable may exist in only one of the two drawings that are compared.
    const either = { ...change, before: change.before ?? (action === "modify" ? record : undefined) };
    const own = rules.filter(({ rule, matches }) => rule.action === action && matches(either));
    const props = change.props.filter((prop) => !own.some(({ rule }) => isAllowedProp(record, prop, rule)));
    return own.length === 0 || props.length ? { ...change, props } : [];
  });
}

/** Whether a record is a block that the CAD program makes by itself: an anonymous block or an arrowhead. */
const isGenerated = (record: DrawingRecord): boolean =>
  record.type === "BLOCK_RECORD" && /^[*_]/.test(record.name) && !isSpace(record);

/**
 * Finds the changes that are only side effects of others: a new layer or style that a changed record uses, the block that draws a
 * dimension or a table, and a hatch or dimension that follows the entity that it is attached to.
 */
function sideEffects(
  pair: DrawingPair,
  changes: readonly Change[],
  suspects: ReadonlySet<DrawingRecord>,
): Set<DrawingRecord> {
  const targetsOf = (drawing: Drawing, record: DrawingRecord | undefined): string[] =>
    record
      ? pointersOf(drawing, record).flatMap(({ kind, target }) => (kind !== "owner" && target ? target.handle : []))
      : [];
  const sound = changes.filter(({ record }) => !suspects.has(record));
  const added = new Set(
    changes.flatMap(({ action, record }) => (action === "add" && !isMainEntity(record) ? record : [])),
  );
  const users = new Set(sound.flatMap(({ after }) => after ?? []));
  const used = new Set(sound.flatMap(({ before }) => targetsOf(pair.before, before)));
  // A new layer may use a new linetype in turn, and a dimension's block uses arrowheads and the layer Defpoints.
  for (const user of users) {
    for (const target of targetsOf(pair.after, user)) {
      if (used.has(target) && users.has(pair.after.record(target) ?? user)) continue;
      used.add(target);
      const record = pair.after.record(target);
      if (!record || !(added.has(record) || isGenerated(record))) continue;
      users.add(record);
      if (isGenerated(record)) for (const entity of pair.after.entities(record)) users.add(entity);
    }
  }
  const leaders = new Set(sound.flatMap(({ before }) => (before && isMainEntity(before) ? before.handle : [])));
  const isSideEffect = ({ action, record, before, after, props }: Change): boolean => {
    const block = isMainEntity(record) ? (after ? pair.after : pair.before).blockOf(record) : record;
    if (block && isGenerated(block) && (block.name.startsWith("*") || added.has(block))) return used.has(block.handle);
    // Adding Chinese text gives its text style a big font (a font for Asian characters), if the style has none.
    if (props.length === 1 && props[0]?.name === "bigFont" && !props[0].before) return used.has(record.handle);
    if (!isMainEntity(record)) return action === "add" && used.has(record.handle) && !containerOf(pair.after, record);
    if (action !== "modify" || props.some(({ name }) => name in COMMON_PROPS)) return false;
    const isLed = (follower: DrawingRecord | undefined): boolean =>
      follower !== undefined &&
      schemaOf(follower).follow !== undefined &&
      targetsOf(pair.before, follower).some((handle) => leaders.has(handle));
    if (!isDimension(record)) return isLed(before);
    // An associative dimension counts as a side effect only if just its position and its measurement changed.
    return (
      props.every((prop) => prop.name === "measurement" || namesOf(record, prop).includes("position")) &&
      props.some(({ name }) => name !== "textPosition") &&
      targetsOf(pair.before, before).some((handle) => isLed(pair.before.record(handle)))
    );
  };
  return new Set(
    changes.filter((change) => suspects.has(change.record) && isSideEffect(change)).map(({ record }) => record),
  );
}

/** Lists the selectors that a geometry check uses: its own, and those of the things it compares against. */
const selectorsOf = ({ selector, props = {} }: GeometryCheck): string[] => [
  selector,
  ...Object.entries(props).flatMap(([name, value]) => (/^(with|boundary|in)$/i.test(name) ? String(value) : [])),
];

const isPlacement = ({ action, record, props }: Change): boolean =>
  action === "add" || (action === "modify" && props.every((prop) => namesOf(record, prop).includes("position")));

export async function judge(pair: DrawingPair, changes: readonly Change[], goal: Goal): Promise<Judgement> {
  const rules = tryRules(pair, changes, goal.rules);
  const statements = await Promise.all([
    ...rules.statements,
    ...goal.expect.map((measurement) => tryMeasurement(pair.after, measurement)),
    ...goal.checks.map((check) => tryCheck(pair.after, check)),
  ]);
  const isMeasured = matcher(
    pair,
    goal.expect.map(({ selector }) => selector),
    ["before", "after"],
  );
  const isChecked = matcher(pair, goal.checks.flatMap(selectorsOf), ["after"]);
  // A rule about an attribute also covers the insert that holds it.
  const ruled = new Set(
    [...rules.covered].flatMap((handle) => {
      const parent = pair.before.record(handle)?.parent;
      return parent && isMainEntity(parent) ? [handle, parent.handle] : handle;
    }),
  );
  const isRuled = ({ record }: Change): boolean => ruled.has(record.handle);
  const forbidden = outsideScope(pair, changes, goal.mayChange);
  const outside = new Set(forbidden.map(({ record }) => record));
  // A geometry check covers only changes of position, and no other property.
  const unexamined = changes.filter(
    (change) =>
      !outside.has(change.record) &&
      !isRuled(change) &&
      !isMeasured(change) &&
      !(isChecked(change) && isPlacement(change)),
  );
  const excused = sideEffects(pair, changes, new Set([...outside, ...unexamined.map(({ record }) => record)]));
  const counts = ({ record }: Change): boolean => !excused.has(record);
  return { statements, forbidden: forbidden.filter(counts), unexamined: unexamined.filter(counts) };
}
