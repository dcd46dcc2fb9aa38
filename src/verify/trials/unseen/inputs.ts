// Other answers of the same kind. Rules judge them; without rules, the routine must at least not stop.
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
import { droppedRemainders } from "./division.ts";

const MOST_VARIED = 8;

/** A whole number stays whole. */
function otherAnswer(given: Given, round: number): Given {
  const { input, kind, point, handles } = given;
  if (point && !handles)
    return { ...given, point: add(scale(point, 1 + 0.13 * round), [3.3 * round, -1.7 * round, 0]) };
  if (typeof input !== "string" || !isNumeral(input) || kind === "text" || kind === "keyword") return given;
  const number = Number(input);
  const isWhole = kind === "number" && Number.isInteger(number);
  return { ...given, input: String(isWhole ? number + round ** 3 : Number((number * (1 + 0.137 * round)).toFixed(3))) };
}

/** A number that cancels one in the drawing gives the zero that a fixture seldom has. */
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

function* otherAnswers(profile: Profile): Iterable<Experiment> {
  const { fixture, sources } = profile;
  const varied = [...fixture.given.slice(0, MOST_VARIED).entries()].flatMap(([at, given]) => {
    // A point among entities may have to stay where it is, such as inside an outline.
    const rounds = given.point && sources.length > 0 ? [] : [1, 2, 3];
    const others = [...rounds.map((round) => otherAnswer(given, round)), ...cancelling(profile, given)];
    return others
      .filter((other) => other !== given)
      .map((other) => {
        const shown = other.point?.slice(0, 2).map((axis) => Number(axis.toFixed(3))) ?? other.input;
        const step: Step = (scene) => {
          scene.given = scene.given.with(at, other);
        };
        return { situation: messages().trials.situations.answering(String(shown), at + 1), step, kind: given.kind };
      });
  });
  for (const { situation, step } of varied) yield survives("other-inputs", situation, step);
  yield* droppedRemainders(
    profile,
    varied.filter(({ kind }) => kind === "number"),
  );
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
    const step: Step = (scene) => {
      scene.given = scene.given.with(at - 1, { ...first, point: from }).with(at, { ...second, point: to });
    };
    yield makesNoDifference("other-inputs", messages().trials.situations.otherCorners, [step]);
  }
}

/** Lisp divides whole numbers as whole numbers, which the task's own arguments may hide. */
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
  yield* otherAnswers(profile);
  yield* otherCorners(profile);
  yield* wholeArguments(profile);
}
