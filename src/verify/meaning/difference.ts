// Finds the first difference between the outcomes of two runs, and describes it in one sentence.
import { messages } from "../../base/messages/messages.ts";
import {
  Bag,
  type Datum,
  describeDatum,
  differingFields,
  type Fields,
  type Leeway,
  sameDatum,
  unmatched,
} from "./datum.ts";
import type { Meaning } from "./entity.ts";
import type { Edit, OtherChange, Outcome } from "./outcome.ts";
import { linesOf, type Plain, type Reply, rowsOf } from "./reply.ts";

export interface Difference {
  sentence: string;
  /** The handle of the entity that differs, in the actual run. */
  handle?: string;
}

export interface Comparison extends Leeway {
  /** How replies are compared: by `lines` in any order (the default), by `words` in any order, or not at all. */
  reply?: "lines" | "words" | "none";
  /** Selects the new entities for which only the count is compared. */
  countsOnly?(meaning: Meaning): boolean;
}

/** Lists the changed fields that differ. Ignoring `position` also ignores `attributes.NO.position` and the like. */
function differingChanges(a: Fields, b: Fields, how: Comparison): string[] {
  return differingFields(a, b, how).filter((name) => !how.ignores?.includes(name.slice(name.lastIndexOf(".") + 1)));
}

function editDifference(expected: Outcome, actual: Outcome, how: Comparison): Difference | undefined {
  const words = messages().trials.differences;
  const byHandle = ({ edits }: Outcome): Map<string, Edit> => new Map(edits.map((edit) => [edit.handle, edit]));
  const [wanted, done] = [byHandle(expected), byHandle(actual)];
  for (const [handle, { before }] of new Map([...wanted, ...done])) {
    const [ours, theirs] = [wanted.get(handle), done.get(handle)];
    const [name] = differingChanges(ours?.changed ?? {}, theirs?.changed ?? {}, how);
    // Different edits count as equal if they leave the entity the same, as when it was already right in one run.
    if (!name || (ours?.after && theirs?.after && sameDatum(ours.after, theirs.after, how))) continue;
    const entity = `${before.type} ${handle}`;
    if (!ours) return { handle, sentence: theirs?.after ? words.alsoChanged(entity, name) : words.alsoErased(entity) };
    if (!theirs) return { handle, sentence: ours.after ? words.notChanged(entity, name) : words.notErased(entity) };
    const value = ({ changed }: Edit): string | undefined =>
      name in changed ? describeDatum(changed[name]) : undefined;
    const sentence = (name.endsWith("osition") ? words.movedOtherwise : words.changedOtherwise)(
      entity,
      name,
      value(theirs),
      value(ours),
    );
    return { handle, sentence };
  }
  return undefined;
}

function additionDifference(expected: Outcome, actual: Outcome, how: Comparison): Difference | undefined {
  const words = messages().trials.differences;
  const compared = (meaning: Meaning): Fields =>
    how.countsOnly?.(meaning) ? { type: meaning.type, layer: meaning.layer } : meaning;
  const [missing, spare] = unmatched(expected.added, actual.added, (a, b) =>
    sameDatum(compared(a.meaning), compared(b.meaning), how),
  );
  const { type } = (missing[0] ?? spare[0])?.meaning ?? {};
  if (!type) return undefined;
  const count = ({ added }: Outcome): number => added.filter(({ meaning }) => meaning.type === type).length;
  const wanted = missing[0]?.meaning ?? { type };
  const differences = (meaning: Meaning): string[] => differingFields(compared(wanted), compared(meaning), how);
  const [nearest] = spare
    .filter(({ meaning }) => meaning.type === type)
    .sort((a, b) => differences(a.meaning).length - differences(b.meaning).length);
  if (!nearest || count(expected) !== count(actual))
    return { handle: nearest?.handle, sentence: words.drawsCount(type, count(actual), count(expected)) };
  const [name = "type"] = differences(nearest.meaning);
  return {
    handle: nearest.handle,
    sentence: words.drawsOtherwise(type, name, describeDatum(nearest.meaning[name]), describeDatum(wanted[name])),
  };
}

/** Compares the changes to layers, styles, blocks and variables. */
function otherDifference(expected: Outcome, actual: Outcome, how: Comparison): Difference | undefined {
  const words = messages().trials.differences.changesOther;
  const [missing, [done]] = unmatched(expected.others, actual.others, (a, b) => sameDatum(a, b, how));
  const labelOf = ({ type, name = "" }: OtherChange): string => `${type} ${name}`.trim();
  if (!done) return missing[0] && { sentence: words.not(missing[0].action, labelOf(missing[0])) };
  const wanted = missing.find((each) => labelOf(each) === labelOf(done) && each.action === done.action);
  if (!wanted) return { sentence: words.also(done.action, labelOf(done)) };
  const names = differingFields(wanted.values, done.values, how);
  const shown = ({ values }: OtherChange): string =>
    names.flatMap((name) => (name in values ? `${name} ${describeDatum(values[name])}` : [])).join(", ");
  return { sentence: words.otherwise(labelOf(done), shown(done), shown(wanted)) };
}

const wordsIn = (value: Plain): Datum[] =>
  Array.isArray(value)
    ? value.flatMap(wordsIn)
    : typeof value === "string"
      ? (value.match(/-?\d*\.?\d+|\p{L}+/gu) ?? [])
      : [value];

/** Prepares a returned value for comparison. A list's order is ignored, unless it is a list of numbers, such as a point. */
const valueDatum = (value: Plain): Datum =>
  Array.isArray(value) && !value.every((item) => typeof item === "number") ? new Bag(value) : value;

/** Compares two lists of lines, and reports the first line of each that the other lacks. */
function lineDifference(
  expected: Plain[],
  actual: Plain[],
  how: Comparison,
): [actual: string, expected: string] | undefined {
  const [missing, spare] = unmatched(expected, actual, (a, b) => sameDatum(a, b, how));
  if (missing.length + spare.length === 0) return undefined;
  if (how.reply === "words" && sameDatum(new Bag(wordsIn(expected)), new Bag(wordsIn(actual)), how)) return undefined;
  return [spare[0], missing[0]].map((line) => (line === undefined ? "" : describeDatum(line))) as [string, string];
}

export function replyDifference(expected: Reply, actual: Reply, how: Comparison = {}): Difference | undefined {
  const words = messages().trials.differences;
  if (how.reply === "none") return undefined;
  const datumOf = (value: Plain): Datum => (how.reply === "words" ? new Bag(wordsIn(value)) : valueDatum(value));
  if (!sameDatum(datumOf(expected.value), datumOf(actual.value), how))
    return { sentence: words.returns(describeDatum(actual.value), describeDatum(expected.value)) };
  for (const path of new Set([...expected.files.keys(), ...actual.files.keys()])) {
    const [wanted = "", written = ""] = [expected.files.get(path), actual.files.get(path)];
    const partsOf = /\.csv$/i.test(path) ? rowsOf : linesOf;
    const rows = lineDifference(partsOf(wanted), partsOf(written), how);
    if (rows) return { sentence: words.writes(path, ...rows) };
  }
  const lines = lineDifference(linesOf(expected.output), linesOf(actual.output), how);
  return lines && { sentence: words.prints(...lines) };
}

/** Returns the first difference between two outcomes, or undefined if a drafter would call them the same. */
export function differenceBetween(expected: Outcome, actual: Outcome, how: Comparison = {}): Difference | undefined {
  const words = messages().trials.differences;
  const difference =
    editDifference(expected, actual, how) ??
    additionDifference(expected, actual, how) ??
    otherDifference(expected, actual, how);
  if (difference) return difference;
  if (!sameDatum(new Bag(expected.selected), new Bag(actual.selected)))
    return { sentence: words.selects(actual.selected.length, expected.selected.length) };
  return replyDifference(expected.reply, actual.reply, how);
}
