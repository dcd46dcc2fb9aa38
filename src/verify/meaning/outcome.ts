// Describes what a run did in one standard form, so that the results of any two runs can be compared.
import { entryOf } from "../../base/lists.ts";
import type { NamedChange } from "../../drawing/diff/changes.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSpace, isTableName } from "../../drawing/drawing.ts";
import { blocksOf, formatValue, isInsert } from "../../drawing/objects/index.ts";
import type { Mark } from "../../drawing/records/journal.ts";
import { isDimensionBlock } from "../../drawing/structure/blocks.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { subtract } from "../../geometry/vector.ts";
import { asItWas } from "../rules/judge.ts";
import { supportingChanges } from "../run/change-groups.ts";
import { Bag, type Datum, differingFields, type Fields, isFields, Place, sameDatum, transformed } from "./datum.ts";
import { contentOf, type Meaning, meaningOf } from "./entity.ts";
import type { Reply } from "./reply.ts";

/** An entity that was there before the run, and that the run changed or erased. */
export interface Edit {
  handle: string;
  before: Meaning;
  /** The entity after the run, or undefined if it was erased. */
  after: Meaning | undefined;
  /** The new value of each changed field, such as `attributes.NO.text`. For a position it is the displacement. */
  changed: Fields;
}

/** A change to a record that is no entity. Only a table entry or a variable has a name. */
export type OtherChange = { action: NamedChange["action"]; type: string; name?: string; values: Fields };

export interface Outcome {
  edits: Edit[];
  added: { handle: string; meaning: Meaning }[];
  /** Changes to layers, styles, blocks, dictionaries and the variables that the task allows. */
  others: OtherChange[];
  reply: Reply;
  /** The handles of the entities that the routine left selected. */
  selected: string[];
}

function changedFields(before: Fields, after: Fields, prefix = ""): [string, Datum][] {
  return differingFields(before, after).flatMap((name): [string, Datum][] => {
    const [old, now = null] = [before[name], after[name]];
    if (isFields(old) && isFields(now)) return changedFields(old, now, `${prefix}${name}.`);
    const isMove = old instanceof Place && now instanceof Place && !now.isDirection;
    return [[prefix + name, isMove ? new Place(subtract(now.xyz, old.xyz), true) : now]];
  });
}

const mainEntityOf = (record: DrawingRecord): DrawingRecord | undefined =>
  [record, record.parent].find((each) => each && isMainEntity(each));

/** Makes a function that lists the changes to entities in a block and its nested blocks. `members` has each block's own. */
function contentsOf(
  drawing: Drawing,
  members: ReadonlyMap<DrawingRecord, Datum[]>,
): (block: DrawingRecord | undefined) => Datum[] {
  const known = new Map<DrawingRecord, Datum[]>();
  const contents = (block: DrawingRecord | undefined): Datum[] => {
    if (!block || known.has(block)) return (block && known.get(block)) ?? [];
    known.set(block, []);
    const inner = drawing
      .entities(block)
      .filter(isInsert)
      .flatMap((insert) => contents(drawing.block(insert.name)));
    known.set(block, [...(members.get(block) ?? []), ...inner]);
    return contents(block);
  };
  return contents;
}

function otherChange({ action, type, record, props, parts }: NamedChange): OtherChange[] {
  const named = isTableName(record.type) || record.type === "SYSVAR";
  if (!named) {
    const content = new Bag(parts.map((part) => (part.kind === "record" ? contentOf(part.after ?? []) : "")));
    return [{ action, type, values: { content } }];
  }
  const values = props.filter(
    ({ name, detail }) => action !== "remove" && !detail && name !== "entities" && name !== "handle",
  );
  const isPicture = record.name.startsWith("*") || (action === "modify" && values.length === 0);
  const shown = Object.fromEntries(values.map(({ name, after = null }) => [name, formatValue(after).toUpperCase()]));
  return isPicture ? [] : [{ action, type, name: record.name.toUpperCase(), values: shown }];
}

export interface RunResult {
  drawing: Drawing;
  start: Mark;
  changes: readonly NamedChange[];
  reply: Reply;
  selected: readonly DrawingRecord[];
}

export function outcomeOf({ drawing, start, changes, reply, selected }: RunResult): Outcome {
  const written = drawing.journal
    .changesSince(start)
    .flatMap((change) => (change.kind === "record" && mainEntityOf(change.record)) || []);
  const touched = [...new Set(written)].filter(({ parent }) => parent && !isDimensionBlock(parent));
  const meaningsNow = (): (Meaning | undefined)[] =>
    touched.map((record) => (record.erased ? undefined : meaningOf(drawing, record)));
  const [afters, befores] = [meaningsNow(), touched.length ? asItWas(drawing, start, meaningsNow) : []];
  const states = new Map<DrawingRecord, { before?: Meaning; after?: Meaning }>();
  const members = new Map<DrawingRecord, Datum[]>();
  for (const [at, record] of touched.entries()) {
    const [before, after, block] = [befores[at], afters[at], record.parent];
    if (!block || sameDatum(before, after)) continue;
    if (isSpace(block)) states.set(record, { before, after });
    else entryOf(members, block, () => []).push(after ?? { erased: before });
  }
  // A change inside a block counts for each insert that shows it, whatever name the block is stored under.
  const contents = contentsOf(drawing, members);
  for (const insert of members.size ? drawing.entities().filter(isInsert) : []) {
    const shown = contents(drawing.block(blocksOf(drawing, insert)[0]?.name ?? ""));
    if (shown.length === 0) continue;
    const after = meaningOf(drawing, insert);
    states.set(insert, {
      before: states.has(insert) ? states.get(insert)?.before : after,
      after: { ...after, contents: new Bag(shown) },
    });
  }
  const supporting = supportingChanges(changes);
  return {
    edits: [...states].flatMap(([{ handle }, { before, after }]) => {
      if (!before) return [];
      const changed = after ? Object.fromEntries(changedFields(before, after)) : { erased: true };
      return { handle, before, after, changed };
    }),
    added: [...states].flatMap(([{ handle }, { before, after }]) =>
      after && !before && after.type !== "viewport" ? [{ handle, meaning: after }] : [],
    ),
    others: changes.filter((change) => !isMainEntity(change.record) && !supporting.has(change)).flatMap(otherChange),
    reply,
    selected: selected.map(({ handle }) => handle),
  };
}

/** Returns the outcome as it would be if the whole drawing were moved or rotated by `matrix`. */
export function transformedOutcome(outcome: Outcome, matrix: Matrix): Outcome {
  const edits = outcome.edits.map(({ handle, before, after, changed }) => ({
    handle,
    before: transformed(before, matrix),
    after: transformed(after, matrix),
    changed: transformed(changed, matrix),
  }));
  return {
    ...outcome,
    edits,
    added: outcome.added.map(({ handle, meaning }) => ({ handle, meaning: transformed(meaning, matrix) })),
  };
}

export const changesNothing = ({ edits, added, others }: Outcome): boolean =>
  edits.length + added.length + others.length === 0;
