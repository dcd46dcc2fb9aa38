// Trials with more entities than the fixture has: more than ten, more than a hundred, and more than any count in the code.
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { extentsOf } from "../../../drawing/shapes/shape.ts";
import { translation } from "../../../geometry/matrix.ts";
import { subtract, type Vec3 } from "../../../geometry/vector.ts";
import { describeDatum } from "../../meaning/datum.ts";
import { linesOf, type Reply } from "../../meaning/reply.ts";
import { factOf, Item, isPoint } from "../../rules/facts.ts";
import { differenceOf, doubt, type Experiment, type Fault, plainFault, workOf } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { type Step, withoutRules } from "../scene.ts";
import { figuresInReply } from "./figures.ts";
import { numberingFault } from "./numbering.ts";

const COUNTS = [2, 12, 30, 101];
const COLUMNS = 4;
const LARGEST_TRIED = 2000;

/** Replaces the entities with `count` copies of the sources. The copies stand in a grid, and are made in a shuffled order. */
const multiplied =
  (sources: readonly Member[], count: number, profile: Profile): Step =>
  (scene) => {
    const { drawing } = scene;
    const spacing = scene.reach;
    const originals = sources.flatMap(({ handle }) => scene.entity(handle) ?? []);
    const others = scene.entities().filter(({ handle }) => !profile.picked.includes(handle));
    const positionOf = (record: DrawingRecord): Vec3 => {
      const position = factOf(new Item(drawing, record), "position");
      return isPoint(position) ? position : extentsOf(drawing, [record]).min;
    };
    for (let made = 0; made < count; made++) {
      const original = originals[made % originals.length];
      if (!original) break;
      const cell = (made * (count % 7 ? 7 : 1)) % count;
      const [from, [x, y]] = [positionOf(original), positionOf(originals[0] ?? original)];
      const shift = subtract(
        [x + ((cell % COLUMNS) * 4 - 3) * spacing, y + (Math.floor(cell / COLUMNS) - 1) * 6 * spacing, from[2]],
        from,
      );
      transformEntity(drawing, scene.copy(original), translation(shift));
    }
    for (const record of others) drawing.remove(record);
  };

const rowCount = ({ value, output, files }: Reply): number =>
  [output, ...files.values()].flatMap(linesOf).length + (Array.isArray(value) ? value.length : 0);

/** Lists the counts and numbers of a run. Each may turn out to be a sum over the entities. */
function amountsOf({ outcome }: Attempt): Map<string, { value: number; unit: number }> {
  const count = (value: number) => ({ value, unit: 0 });
  return new Map([
    ["edits", count(outcome.edits.length)],
    ["additions", count(outcome.added.length)],
    ["rows", count(rowCount(outcome.reply))],
    ...figuresInReply(outcome.reply),
  ]);
}

/** An amount that adds up over the fixture's entities must add up over any number of them. */
function sumFault(
  profile: Profile,
  lab: Lab,
  attempt: Attempt,
  sources: readonly Member[],
  count: number,
): Fault | undefined {
  const words = messages().trials.differences;
  const [none, whole, actual] = [amountsOf(lab.attempt(profile.bare)), amountsOf(profile.usual), amountsOf(attempt)];
  const alone = new Map(profile.sources.map((source) => [source, amountsOf(profile.lab.attempt(source.alone))]));
  for (const [path, { value, unit }] of whole) {
    // A report may have up to three lines, such as a heading, that come once however many entities there are.
    const bases = path === "rows" ? [0, 1, 2, 3] : [none.get(path)?.value ?? 0];
    const share = (source: Member, base: number): number => (alone.get(source)?.get(path)?.value ?? Number.NaN) - base;
    const total = (members: readonly Member[], base: number): number =>
      members.reduce((sum, member) => sum + share(member, base), base);
    const isCounted = unit === 1 && sources.every((source) => share(source, 0) === 1);
    const isNear = (a: number, b: number, terms: number): boolean =>
      Math.abs(a - b) <= (isCounted ? 0 : (unit * (terms + 1)) / 2) + 1e-9 * Math.abs(a);
    const base = bases.find(
      (each) =>
        isNear(total(profile.sources, each), value, profile.sources.length) &&
        sources.every((source) => share(source, each) > 0),
    );
    const got = actual.get(path)?.value;
    if (base === undefined || got === undefined) continue;
    const isCount = path === "edits" || path === "additions";
    // With one entity in the fixture, a number in the report could be a sum, a maximum, a mean or a constant.
    if (profile.sources.length < 2 && !isCount) continue;
    const expected = total(
      Array.from({ length: count }, (_, at) => sources[at % sources.length] as Member),
      base,
    );
    const isGrouped = path === "rows" && hasCounts(profile, attempt);
    if (isNear(expected, got, count) || isGrouped) continue;
    return doubt(
      attempt,
      isCount || path === "rows"
        ? words.fallsShort[path](got, expected)
        : words.doesNotAddUp(describeDatum(got), describeDatum(expected)),
    );
  }
  return undefined;
}

/** Whether the report puts equal entities in one row, with their count or their sum. */
function hasCounts({ usual }: Profile, { outcome }: Attempt): boolean {
  const values = (reply: Reply): number[] => figuresInReply(reply).map(([, { value }]) => value);
  const known = values(usual.outcome.reply);
  return (
    rowCount(outcome.reply) <= rowCount(usual.outcome.reply) &&
    values(outcome.reply).some((value) => !known.includes(value))
  );
}

/** A count too large to try is made small in the code. It is a cap if the routine then does all for 2 entities, but not for 12. */
function* largeCaps(profile: Profile, sources: readonly Member[]): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const { text } = profile.task.main;
  const [few, more] = [multiplied(sources, 2, profile), multiplied(sources, 12, profile)];
  for (const { value, start, end, line } of profile.clues.counts.filter((each) => Number(each.value) > LARGEST_TRIED))
    yield {
      trial: "many",
      situation: situations.many(Number(value) + 1),
      judge(lab) {
        const capped = lab.running(`${text.slice(0, start)}7${text.slice(end)}`);
        const [whole, cut] = [lab.attempt(more), capped.attempt(more, withoutRules)];
        const doesLess = profile.onlyReports ? differenceOf(whole, cut) : workOf(cut) < workOf(whole);
        const isCap = doesLess && !cut.trouble && !differenceOf(lab.attempt(few), capped.attempt(few, withoutRules));
        return isCap ? { ...doubt(whole, differences.stopsCounting(Number(value))), line } : undefined;
      },
    };
}

export function* manyEntities(profile: Profile): Iterable<Experiment> {
  const { fixture, usual, isRuled } = profile;
  const sources = profile.sources.filter(
    ({ handle, space }) => !profile.picked.includes(handle) && (space === "Model" || fixture.isAboutViewports),
  );
  // Sums are known only if every entity of the fixture was tried alone.
  const isKnown =
    profile.members.length === fixture.handles.length && !fixture.given.some(({ point, handles }) => point && !handles);
  const isNumbering = numberingFault(profile, usual) !== null;
  const counts = COUNTS.filter((each) => each <= 12 || isNumbering || isRuled);
  const cap = profile.clues.counts.map(({ value }) => Number(value)).find((each) => each <= LARGEST_TRIED) ?? 0;
  if (cap >= Math.max(...counts)) counts.push(cap + 1);
  if (sources.length > 0 && !profile.isRelational) yield* largeCaps(profile, sources);
  for (const count of sources.length ? counts : []) {
    const step = multiplied(sources, count, profile);
    yield {
      trial: "many",
      situation: messages().trials.situations.many(count),
      judge(lab) {
        const attempt = lab.attempt(step);
        const present = sources.filter(({ handle }) => lab.has(handle));
        if (isRuled || profile.isRelational || present.length === 0) return plainFault(attempt);
        return (
          plainFault(attempt) ??
          numberingFault(profile, attempt) ??
          (isKnown ? sumFault(profile, lab, attempt, present, count) : undefined)
        );
      },
    };
  }
}
