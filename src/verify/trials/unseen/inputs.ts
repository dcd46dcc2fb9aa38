// Trials with other answers to the prompts. Rules judge the result; without rules, the routine must at least not crash.
import { messages } from "../../../base/messages/messages.ts";
import { shownText, textsOf } from "../../../drawing/objects/index.ts";
import { add, scale, type Vec3 } from "../../../geometry/vector.ts";
import { parseSource } from "../../../lisp/syntax/reader.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { type Given, isNumeral } from "../../run/given.ts";
import { RUN_FILE } from "../../task/run-call.ts";
import { type Experiment, faultAgainst, makesNoDifference, survives } from "../experiment.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";
import { giving } from "../steps.ts";

const MOST_VARIED = 8;

/** Gives another point or number for an answer. A whole number stays whole. */
function otherAnswer(given: Given, round: number): Given {
  const { input, kind, point, handles } = given;
  if (point && !handles)
    return { ...given, point: add(scale(point, 1 + 0.13 * round), [3.3 * round, -1.7 * round, 0]) };
  if (typeof input !== "string" || !isNumeral(input) || kind === "text" || kind === "keyword") return given;
  const number = Number(input);
  const isWhole = kind === "number" && Number.isInteger(number);
  return { ...given, input: String(isWhole ? number + round ** 3 : Number((number * (1 + 0.137 * round)).toFixed(3))) };
}

/** A count of one leaves no gaps between things, so a routine may divide by zero. */
const smallestCount = (given: Given): Given[] =>
  given.kind === "number" && /^([2-9]|1\d)$/.test(String(given.input)) ? [{ ...given, input: "1" }] : [];

/** Gives the negatives of numbers in the drawing's texts. Added to those, they make a zero, which a fixture seldom has. */
function cancelling({ lab, isRuled }: Profile, given: Given): Given[] {
  if (!isRuled || given.kind !== "number") return [];
  const texts = lab.inspect((scene) =>
    scene.entities().flatMap((record) => textsOf(scene.drawing, record).map(shownText)),
  );
  const numbers = texts
    .flatMap(numbersIn)
    .filter((shown) => shown.includes(".") === String(given.input).includes(".") && Number(shown) !== 0);
  return numbers.slice(0, 3).map((shown) => ({ ...given, input: String(-Number(shown)) }));
}

export function* otherAnswers(profile: Profile): Iterable<{ situation: string; step: Step }> {
  const { fixture, sources } = profile;
  for (const [at, given] of fixture.given.slice(0, MOST_VARIED).entries()) {
    // A point among entities may have to stay where it is, such as inside an outline.
    const rounds = given.point && sources.length > 0 ? [] : [1, 2, 3];
    const others = [
      ...rounds.map((round) => otherAnswer(given, round)),
      ...smallestCount(given),
      ...cancelling(profile, given),
    ];
    for (const other of others.filter((each) => each !== given)) {
      const shown = other.point?.slice(0, 2).map((axis) => Number(axis.toFixed(3))) ?? other.input;
      yield { situation: messages().trials.situations.answering(String(shown), at + 1), step: giving(at, other) };
    }
  }
}

/** A rectangle is the same whichever pair of opposite corners the user gives. */
function* otherCorners({ fixture: { given } }: Profile): Iterable<Experiment> {
  const at = given.findIndex(({ kind, point }) => kind === "corner" && point);
  const [first, second] = [given[at - 1], given[at]];
  const [a, b] = [first?.point, second?.point];
  if (!first || !second || !a || !b) return;
  const pairs: [Vec3, Vec3][] = [
    [b, a],
    [
      [a[0], b[1], a[2]],
      [b[0], a[1], b[2]],
    ],
  ];
  for (const [from, to] of pairs) {
    const steps = [giving(at - 1, { ...first, point: from }), giving(at, { ...second, point: to })];
    yield makesNoDifference("other-inputs", messages().trials.situations.otherCorners, steps);
  }
}

/** Passes an integer argument and then the same value as a real. The results differ if the routine divides integers by mistake. */
function* wholeArguments({ fixture: { run } }: Profile): Iterable<Experiment> {
  const items = parseSource(run, RUN_FILE).forms[0]?.items.slice(1) ?? [];
  for (const { value, start, end } of items.slice(0, MOST_VARIED)) {
    if (typeof value !== "number") continue;
    const given =
      (text: string): Step =>
      (scene) => {
        scene.run = run.slice(0, start) + text + run.slice(end);
      };
    const [whole, real] = [given(String(value + 1)), given(`${value + 1}.0`)];
    yield {
      trial: "other-inputs",
      situation: messages().trials.situations.asReals,
      judge: (lab) => faultAgainst(lab.attempt(real), lab.attempt(whole), { allowsNumber: (a, b) => a === b }),
    };
  }
}

export function* otherInputs(profile: Profile): Iterable<Experiment> {
  for (const { situation, step } of otherAnswers(profile)) yield survives("other-inputs", situation, step);
  yield* otherCorners(profile);
  yield* wholeArguments(profile);
}
