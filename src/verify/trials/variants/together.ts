// Rules can judge any drawing, so one run tries dozens of variants at once, each on a copy of its entity.
import { messages } from "../../../base/messages/messages.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { translation } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { type Experiment, type Fault, plainFault } from "../experiment.ts";
import { type Attempt, inScope, onlyJudged } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, tryStep } from "../scene.ts";
import type { Variant } from "./variant.ts";

export const IN_ONE_DRAWING = 40;

/** One addition to the fixture, such as a variant on a copy of an entity. */
export interface Part {
  situation: string;
  step: Step;
}

/** Makes a copy of the entity far from all others, and applies the changes to the copy. */
export function onCopy(
  { reach }: Profile,
  { handle }: Member,
  cell: number,
  changes: readonly Variant["change"][],
): Step {
  const place: Vec3 = [
    (2 * (cell % IN_ONE_DRAWING) + 2) * reach + cell,
    (((cell * 7) % 41) - 20) * 2 * reach + cell,
    0,
  ];
  return onEntity(handle, (original, scene) => {
    const copy = scene.copy(original);
    transformEntity(scene.drawing, copy, translation(place));
    for (const change of changes) change(scene.entity(copy.handle) ?? copy, scene);
  });
}

/** Gives the attempt's fault, unless a rule may be broken only because the engine had to guess, as at the box of a wide polyline. */
export const sureFault = ({ usual }: Profile, attempt: Attempt): Fault | undefined =>
  attempt.brokenRule && [...attempt.guessed].some((guess) => !usual.guessed.has(guess))
    ? undefined
    : plainFault(attempt);

/** Tries all the parts in one drawing. Only if that fails is each tried alone, so that the finding can name the part. */
export function* together(profile: Profile, trial: TrialName, parts: readonly Part[]): Iterable<Experiment> {
  const basis = [onlyJudged, ...(profile.pointsAtEntities ? [] : [inScope])];
  // A part that cannot be made is left out.
  const steps = parts.map(
    ({ step }): Step =>
      (scene) =>
        void tryStep(scene, step),
  );
  if (parts.length === 0 || !profile.isTried(trial)) return;
  if (plainFault(profile.lab.attempt(...basis, ...steps)))
    for (const { situation, step } of parts)
      yield { trial, situation, judge: (lab) => sureFault(profile, lab.attempt(...basis, step)) };
  yield {
    trial,
    situation: messages().trials.situations.generated,
    steps,
    judge: (lab, kept = steps) => sureFault(profile, lab.attempt(...basis, ...kept)),
  };
}
