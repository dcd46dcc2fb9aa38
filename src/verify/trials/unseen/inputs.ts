// Other answers of the same kind. Rules judge them; without rules, the routine must at least not stop.
import { messages } from "../../../base/messages/messages.ts";
import { add, scale, type Vec3 } from "../../../geometry/vector.ts";
import { parseSource } from "../../../lisp/syntax/reader.ts";
import { type Given, isNumeral } from "../../run/given.ts";
import { RUN_FILE } from "../../task/run-call.ts";
import { type Experiment, faultAgainst, makesNoDifference, survives } from "../experiment.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";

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

function* otherAnswers({ fixture, sources }: Profile): Iterable<Experiment> {
  for (const [at, given] of fixture.given.slice(0, MOST_VARIED).entries()) {
    // A point among entities may have to stay where it is, such as inside an outline.
    for (const round of given.point && sources.length > 0 ? [] : [1, 2, 3]) {
      const other = otherAnswer(given, round);
      const step: Step = (scene) => {
        scene.given = scene.given.with(at, other);
      };
      const shown = other.point?.slice(0, 2).map((axis) => Number(axis.toFixed(3))) ?? other.input;
      if (other !== given)
        yield survives("other-inputs", messages().trials.situations.answering(String(shown), at + 1), step);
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
