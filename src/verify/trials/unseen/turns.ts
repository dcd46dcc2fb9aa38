// Trials that turn an entity, or the points that the user gives, into other quarters.
import { messages } from "../../../base/messages/messages.ts";
import { invert, type Matrix, rotation } from "../../../geometry/matrix.ts";
import { add, toRadians } from "../../../geometry/vector.ts";
import { describeDatum, numbersIn, unitOf } from "../../meaning/datum.ts";
import type { Comparison } from "../../meaning/difference.ts";
import { asDoubt, doubt, type Experiment, type Fault, faultMovedBack, faultOrDoubt } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import type { Step } from "../scene.ts";
import { type Habits, isUpsideDown } from "./habits.ts";
import { numbersOf } from "./ranking.ts";
import { writtenTexts } from "./texts.ts";

const SLIGHT_TURN = 7;
const TURNS = [90, 135, 180, 250, 325];

/** For each number of a result: 1 or -1 if it is an angle that grew or shrank with the slight turn, and otherwise 0. */
function bearingsIn(usual: Attempt, slightly: Attempt): number[] {
  const after = numbersOf(slightly);
  return numbersOf(usual).map(
    (number, at) => [1, -1].find((way) => Math.abs(Number(after[at]) - number - way * SLIGHT_TURN) < 1e-6) ?? 0,
  );
}

/** An angle that follows a slight turn must follow a large one too, and stay between 0 and 360. */
function bearingFault(ways: readonly number[], usual: Attempt, attempt: Attempt, degrees: number): Fault | undefined {
  const lettersIn = ({ outcome: { reply } }: Attempt, texts: unknown[]): string =>
    [reply.output, ...reply.files.values(), ...texts].join().replace(/\P{L}/gu, "");
  const [before, after] = [numbersOf(usual), numbersOf(attempt)];
  // A bearing such as N 30 E starts again in each quarter, as its letters show.
  if (
    before.length !== after.length ||
    lettersIn(usual, writtenTexts(usual)) !== lettersIn(attempt, writtenTexts(attempt))
  )
    return undefined;
  const wanted = before.map((number, at) => (number + Number(ways[at]) * degrees + 720) % 360);
  const at = ways.findIndex(
    (way, index) =>
      way !== 0 && Number(before[index]) >= 0 && Math.abs(Number(after[index]) - Number(wanted[index])) > 1.01,
  );
  const sentence = messages().trials.differences.wrongAngle(describeDatum(after[at]), describeDatum(wanted[at]));
  return at < 0 ? undefined : doubt(attempt, sentence);
}

/**
 * If turning a lone entity slightly only turns the result, then so should any turn. That finds arcs that cross 0°,
 * upright lines and angles in other quarters. Labels may keep to one side and stay readable, so only the numbers in them count.
 */
function* turned(profile: Profile, habits: Habits, source: Member | undefined): Iterable<Experiment> {
  const basis = source ? [source.alone] : [];
  const pivot = profile.lab.inspect((scene) => add(scene.box.min, [-scene.reach, -scene.reach, 0]), ...basis);
  const how: Comparison = {
    countsOnly: ({ shape, type }) => !shape || type === "mleader" || type === "leader",
    ignores: ["direction", "angle", "contents"],
    allowsNumber: (a, b, unit) => unit < 1 && Math.abs(a - b) <= 1.01 * unit,
  };
  const turn = (degrees: number): [Matrix, Step] => {
    const matrix = rotation(toRadians(degrees), pivot);
    return [matrix, (scene) => scene.transform(matrix)];
  };
  const faultOf = (lab: Lab, [matrix, step]: [Matrix, Step], reply: Comparison["reply"], leeway = how) =>
    faultMovedBack(lab.attempt(...basis), lab.attempt(...basis, step), invert(matrix), { ...leeway, reply });
  const slightly = turn(SLIGHT_TURN);
  // A reply that holds coordinates changes with any turn, and then only what is drawn is compared.
  const reply = profile.isRuled
    ? undefined
    : (["lines", "none"] as const).find((each) => !faultOf(profile.lab, slightly, each));
  const labelsOf = (lab: Lab, ...steps: Step[]): string =>
    lab
      .attempt(...basis, ...steps)
      .outcome.added.flatMap(({ meaning }) => numbersIn(String(meaning.text ?? "")))
      .sort()
      .join(" ");
  const keepsLabels = reply !== undefined && labelsOf(profile.lab) === labelsOf(profile.lab, slightly[1]);
  const labelFault = (lab: Lab, step: Step): Fault | undefined => {
    const [wanted, found] = [labelsOf(lab), labelsOf(lab, step)];
    const sentence = messages().trials.differences.drawsOtherwise("text", "text", found, wanted);
    const isOther = found
      .split(" ")
      .some((shown, at) => Math.abs(Number(shown) - Number(wanted.split(" ")[at])) > 1.01 * unitOf(shown));
    return keepsLabels && isOther ? doubt(lab.attempt(...basis, step), sentence) : undefined;
  };
  // A routine that lets its labels stand upside down has no reason to move them to the other side.
  const isRigid =
    profile.usual.outcome.added.some(({ meaning }) => isUpsideDown(meaning)) &&
    !faultOf(profile.lab, slightly, "none", {});
  const bearings = bearingsIn(profile.lab.attempt(...basis), profile.lab.attempt(...basis, slightly[1]));
  for (const degrees of TURNS) {
    const by = turn(degrees);
    yield {
      trial: "turned",
      situation: messages().trials.situations.turned(source?.type, degrees),
      judge(lab) {
        const attempt = lab.attempt(...basis, by[1]);
        const isTaken = source && (profile.picked.includes(source.handle) || profile.takes(attempt));
        // A request may choose lines by their direction, but hardly outlines.
        const isLeft = source?.closed === "true" && !isTaken && !profile.isRuled && lab.has(source.handle);
        return (
          faultOrDoubt(attempt, isLeft, messages().trials.differences.skips(source?.type ?? ""), source?.handle) ??
          (reply && asDoubt(faultOf(lab, by, reply))) ??
          (isRigid ? asDoubt(faultOf(lab, by, "none", {})) : undefined) ??
          labelFault(lab, by[1]) ??
          (lab === profile.lab && !profile.isRuled
            ? bearingFault(bearings, lab.attempt(...basis), attempt, degrees)
            : undefined) ??
          (isTaken ? habits.fault(lab, attempt, source) : undefined)
        );
      },
    };
  }
}

export function* otherTurns(profile: Profile, habits: Habits): Iterable<Experiment> {
  const turnable = profile.specimens(3, ({ type }) => type !== "point" && type !== "circle");
  for (const source of turnable) yield* turned(profile, habits, source);
  if (profile.sources.length === 0 && profile.fixture.given.filter(({ point }) => point).length > 1)
    yield* turned(profile, habits, undefined);
}
