// Trials of numbers in texts. A routine may take 9 for more than 10, or words for 0, which small fixtures never show.
import { entryOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { textsOf } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { translation } from "../../../geometry/matrix.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { isNumeral } from "../../run/given.ts";
import { differenceOf, doubt, type Experiment, faultOrDoubt } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import { type Member, type Profile, traitsOf } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { saying } from "../steps.ts";
import { likeShown } from "./figures.ts";
import { contentsOf, writtenTexts } from "./texts.ts";

const RISING = ["0", "2", "9", "11", "80", "150", "9000"];

/** Every number in the reply and in the texts that were written, in order. */
export function numbersOf({ outcome: { reply, edits, added } }: Attempt): number[] {
  const texts = [
    ...edits.map(({ changed }) => Object.values(changed)),
    ...added.map(({ meaning }) => [
      meaning.text,
      meaning.attributes && Object.values(meaning.attributes).map((each) => each.text),
    ]),
  ];
  return numbersIn(
    [reply.value, reply.output, ...reply.files.values(), texts]
      .flat(4)
      .filter((each) => typeof each !== "object")
      .join(" "),
  ).map(Number);
}

/** Compares a run on two texts that say 6 and 7 with one on 9 and 10. Each number of the result must stay the same, or be 3 more. */
function pairOfNumbers({ handle, alone }: Member, slot: number, shown: string): Experiment {
  const words = messages().trials;
  const pairFrom = (first: number): Step =>
    onEntity(handle, (record, scene) => {
      const twin = scene.copy(record);
      transformEntity(scene.drawing, twin, translation([scene.reach, 0, 0]));
      for (const [more, each] of [record, twin].entries())
        saying(each.handle, slot, likeShown(first + more)(shown))(scene);
    });
  const [small, mid, large] = [pairFrom(6), pairFrom(7), pairFrom(9)];
  return {
    trial: "number-order",
    situation: words.titles["number-order"],
    judge(lab) {
      const attempt = lab.attempt(alone, large);
      const [base, next, actual] = [
        numbersOf(lab.attempt(alone, small)),
        numbersOf(lab.attempt(alone, mid)),
        numbersOf(attempt),
      ];
      // The run on 7 and 8 shows which numbers of the result follow the texts. On 9 and 10 those must move three times as far.
      const isLinear = base.length === next.length && base.length === actual.length;
      const strays = (value: number, at: number): boolean => {
        const step = Number(next[at]) - value;
        return (step === 0 || step === 1) && Math.abs(value + 3 * step - Number(actual[at])) > 0.11;
      };
      return faultOrDoubt(attempt, isLinear && base.some(strays), words.differences.ranksAsText);
    },
  };
}

/** Counts how often a result differs from the one before it. */
const changesAlong = (results: readonly string[]): number =>
  results.filter((each, at) => at > 0 && each !== results[at - 1]).length;

/** What the routine writes for a text's number must follow the size of that number, and not its spelling. */
function* comparedAsText(source: Member, at: number): Iterable<Experiment> {
  const words = messages().trials;
  const steps = new Map(RISING.map((text) => [text, saying(source.handle, at, text)]));
  const attemptOf = (lab: Lab, text: string): Attempt =>
    lab.attempt(source.alone, steps.get(text) ?? source.alone, withoutRules);
  yield {
    trial: "number-order",
    situation: words.titles["number-order"],
    judge(lab) {
      const resultOf = (text: string): string => writtenTexts(attemptOf(lab, text)).join();
      const isByText = changesAlong(RISING.toSorted().map(resultOf)) === 1 && changesAlong(RISING.map(resultOf)) > 1;
      return isByText ? doubt(attemptOf(lab, "11"), words.differences.ranksAsText, source.handle) : undefined;
    },
  };
}

/**
 * `atof` reads words as 0, and "3 phase" as 3. The first is a fault where the routine then changes the drawing. The second is one
 * where it overwrites the words, or where the fixture shows that it passes over other words.
 */
function* wordsAsNumbers(profile: Profile, source: Member, at: number, number: string): Iterable<Experiment> {
  const { lab, members, onlyReports } = profile;
  const words = messages().trials;
  const steps = new Map<string, Step>();
  const attemptOf = (of: Lab, text: string): Attempt =>
    of.attempt(
      entryOf(steps, text, () => saying(source.handle, at, text)),
      withoutRules,
    );
  const isReadAs = (of: Lab, text: string, other: string): boolean =>
    !differenceOf(attemptOf(of, text), attemptOf(of, other));
  const other = RISING.toReversed().find((each) => !isReadAs(lab, each, number));
  if (other === undefined) return;
  const passesOverWords = members.some(
    (member) =>
      !member.isTaken && traitsOf(member) === traitsOf(source) && !isNumeral(contentsOf(lab, member)[at] ?? ""),
  );
  const { scene } = lab.run([]);
  const record = scene.entity(source.handle);
  const overwrites = record !== undefined && textsOf(scene.drawing, record)[at]?.content !== number;
  const misread = (text: string, as: string): Experiment => ({
    trial: "other-values",
    situation: words.situations.saying(source.type, text),
    judge: (each) =>
      each === lab && isReadAs(lab, text, as) && profile.counts(source, attemptOf(lab, text))
        ? doubt(attemptOf(lab, text), words.differences.readsAs(as), source.handle)
        : undefined,
  });
  if (!onlyReports) yield misread("TBC", "0");
  if ((passesOverWords || overwrites) && isReadAs(lab, `${other} phase`, other))
    yield misread(`${number} phase`, number);
}

export function* numbersInTexts(profile: Profile): Iterable<Experiment> {
  const { lab, sources } = profile;
  for (const source of profile.specimens(1, (member) => contentsOf(lab, member).some(isNumeral)))
    for (const [at, content] of contentsOf(lab, source).entries()) {
      if (!isNumeral(content)) continue;
      if (!profile.picked.includes(source.handle)) yield pairOfNumbers(source, at, content);
      if (profile.isRuled) continue;
      if (writtenTexts(lab.attempt(source.alone)).length > 0) yield* comparedAsText(source, at);
      if (!sources.some((each) => /\p{L}/u.test(contentsOf(lab, each)[at] ?? "")))
        yield* wordsAsNumbers(profile, source, at, content);
    }
}
