// `fix`, and `/` between integers, cut off the fraction. If the fixture has only round numbers, the checks never saw that happen.
import { messages } from "../../../base/messages/messages.ts";
import { ancestorsOf, atomsIn, headOf, isDefinition, type Node, nameOf, textOf } from "../../../lisp/syntax/tree.ts";
import { differenceOf, doubt, type Experiment, plainFault } from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { type Rewrite, unnoticedRewrites } from "../rewrites.ts";
import { onEntity, type Step } from "../scene.ts";
import { resize } from "../variants/geometry.ts";
import type { Variant } from "../variants/variant.ts";
import { otherAnswers } from "./inputs.ts";
import { numbersOf } from "./ranking.ts";
import { majorArc, renumber, reshapeEntity } from "./shapes.ts";

const FACTORS = [1.137, 1.291, 0.835, 1.77];
const NUMBERS = [12.7, 33, 58];

const isReal = (node: Node): boolean => /^-?\d*\.\d+$/.test(textOf(node));

/** Divides without losing the fraction. A quotient that is whole stays an integer, so that it can still count or index. */
const EXACT_DIVISION: Rewrite = {
  isChosen: (call) => headOf(call) === "/" && call.items.length === 3 && !call.items.some(isReal),
  replacement: "(lambda (a b) (if (and (= (type a) (type b) 'INT) (/= 0 b) (/= 0 (rem a b))) (/ (float a) b) (/ a b)))",
};

/** Whether the code round this `fix` deals with the fraction itself: it adds a half or a one, or takes the remainder. */
function mindsFraction(call: Node): boolean {
  const atoms = atomsIn([...ancestorsOf(call)].find(isDefinition) ?? call).map(nameOf);
  const isShifted = atomsIn(call).some((atom) => /^-?0?\.[5-9]/.test(textOf(atom)));
  return isShifted || /^1?[-+]$/.test(headOf(call.parent)) || atoms.includes("rem");
}

const ROUNDING: Rewrite = {
  isChosen: (call) => headOf(call) === "fix" && !mindsFraction(call),
  replacement: "(lambda (a) (fix (+ a (if (minusp a) -0.5 0.5))))",
};

/** Sums up how much a run did and the signs of its numbers. A rewrite that changes these has done more than keep a fraction. */
const formOf = (attempt: Attempt): string =>
  [attempt.outcome.added.length, attempt.outcome.edits.length, numbersOf(attempt).map((number) => number < 0)].join();

/** Scenes with numbers that are not round: in the answers, in the sizes and angles of the sources, and in their texts. */
function* unroundScenes(profile: Profile): Iterable<{ situation: string; step: Step }> {
  const { situations, shapes } = messages().trials;
  yield* otherAnswers(profile);
  for (const { handle, type, family } of profile.specimens(2)) {
    const changed = (situation: string, change: Variant["change"]) => ({ situation, step: onEntity(handle, change) });
    for (const factor of family === "curve" ? FACTORS : [])
      yield changed(situations.resized(type, factor), (record, scene) => resize(record, scene, factor));
    if (type === "arc") yield changed(shapes.majorArc, (record, scene) => reshapeEntity(scene, record, majorArc));
    for (const number of family === "curve" ? [] : NUMBERS)
      yield changed(situations.numbered(type, number), (record, scene) =>
        renumber(scene, record, () => String(number)),
      );
  }
}

/** Rewrites each `fix` and `/` in turn to keep the fraction. If that changes nothing on the fixture, it must change nothing elsewhere. */
export function* droppedFractions(profile: Profile): Iterable<Experiment> {
  const words = messages().trials.differences;
  for (const { rewritten, line } of [EXACT_DIVISION, ROUNDING].flatMap((each) => [...unnoticedRewrites(profile, each)]))
    for (const { situation, step } of unroundScenes(profile))
      yield {
        trial: "fractions",
        situation,
        judge(lab) {
          const [attempt, exact] = [lab.attempt(step), rewritten.without(lab.absent).attempt(step)];
          const difference =
            !plainFault(exact) && formOf(exact) === formOf(attempt) && differenceOf(exact, attempt, { isExact: true });
          if (!difference) return undefined;
          return { ...doubt(attempt, words.dropsFraction(difference.sentence), difference.handle), line };
        },
      };
}
