// Judges variants for a task without rules. A trait that makes no difference in the fixture should make none in a variant.
import { firstOf, groupBy } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { differenceBetween } from "../../meaning/difference.ts";
import type { Outcome } from "../../meaning/outcome.ts";
import { sampleOf } from "../../sample.ts";
import { doesNothingElse, doubt, type Experiment, type Fault, plainFault } from "../experiment.ts";
import { type Attempt, inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step } from "../scene.ts";
import { remade } from "../stored/whole-drawing.ts";
import type { Habits } from "../unseen/habits.ts";
import { isCriterion, isOverTaken, LOOKS, lossFault, mayBeDone, resetFault } from "./evidence.ts";
import { layerVariants } from "./layers.ts";
import { onCopy, together } from "./together.ts";
import type { Variant } from "./variant.ts";
import { entryVariants, variantsOf } from "./variants.ts";

const MOST_SOURCES = 3;
const [MOST_VARIANTS, MOST_IN_COMPANY] = [24, 4];
const OF_GEOMETRY = ["size", "shape", "direction"];

/**
 * Finds a value that is carried over from one entity to the next. If a copy beside an entity does not change
 * what the routine does for it, then a different entity beside it must not either, in either order.
 */
function* inCompany(profile: Profile, source: Member, variants: readonly Variant[]): Iterable<Experiment> {
  const twin = onCopy(profile, source, 0, []);
  const orders = [remade((records) => records), remade((records) => records.toReversed())];
  const faultOf = (lab: Lab, ...steps: Step[]): Fault | undefined => {
    const alone = lab.attempt(source.alone, ...steps);
    const own = ({ outcome }: Attempt): Outcome => ({
      ...alone.outcome,
      edits: outcome.edits.filter(({ handle }) => handle === source.handle),
    });
    for (const order of plainFault(alone) ? [] : orders) {
      const attempt = lab.attempt(source.alone, twin, ...steps, order);
      const difference = differenceBetween(own(alone), own(attempt));
      const sentence =
        difference?.sentence ??
        (doesNothingElse(attempt, alone) ? undefined : messages().trials.differences.drawsOtherwiseBeside);
      if (sentence && !plainFault(attempt)) return doubt(attempt, sentence, source.handle);
    }
    return undefined;
  };
  if (profile.onlyReports || profile.isRelational || faultOf(profile.lab)) return;
  for (const { situation, change } of groupBy(variants, ({ trait }) => trait)
    .map(firstOf)
    .slice(0, MOST_IN_COMPANY)) {
    const step = onEntity(source.handle, change);
    yield {
      trial: "many",
      situation: messages().trials.situations.besideAnother(situation),
      judge: (lab) => faultOf(lab, step),
    };
  }
}

function* ofEntity(profile: Profile, habits: Habits, source: Member): Iterable<Experiment> {
  const words = messages().trials.differences;
  const isPicked = profile.picked.includes(source.handle);
  const variants = variantsOf(profile, source).filter(
    ({ expected, trait }) => expected && !(profile.isRelational && OF_GEOMETRY.includes(trait)),
  );
  const steps = new Map(variants.map((variant) => [variant, onEntity(source.handle, variant.change)]));
  const attemptOf = (lab: Lab, variant: Variant): Attempt =>
    lab.attempt(source.alone, steps.get(variant) ?? source.alone);
  const sample = sampleOf(variants, ({ trait, expected }) => `${trait} ${expected}`, MOST_VARIANTS);
  for (const variant of new Set([
    ...sample,
    ...variants.filter(({ trait, expected }) => trait === "xdata" || (trait === "text" && expected === "either")),
  ])) {
    const { trial, trait, situation, expected } = variant;
    yield {
      trial,
      situation,
      judge(lab) {
        const attempt = attemptOf(lab, variant);
        const plain = plainFault(attempt);
        if (plain || !lab.has(source.handle)) return plain;
        if (!isPicked && isOverTaken(variants, variant, (each) => profile.takes(attemptOf(lab, each))))
          return doubt(attempt, words.takesSimilar, source.handle);
        if (isPicked || profile.takes(attempt))
          return (
            resetFault(profile, attempt, source.handle, variant, source.type) ??
            lossFault(lab, attempt, source) ??
            (expected === "taken" ? habits.fault(lab, attempt, source) : undefined)
          );
        const isSameWork = trait === "direction" || trait === "xdata" || trial === "other-names";
        const isMeant =
          expected !== "taken" ||
          (profile.onlyReports && trait === "size") ||
          (!isSameWork && (isCriterion(profile, source, trait) || mayBeDone(profile, lab, source, attempt.steps)));
        return isMeant ? undefined : doubt(attempt, words.skips(source.type), source.handle);
      },
    };
  }
  if (!isPicked)
    yield* inCompany(
      profile,
      source,
      variants.filter(({ expected, trait }) => expected === "taken" && !LOOKS.includes(trait)),
    );
}

/** Judges variants of a style that the routine changes. A prop that the routine sets must be set whatever it held before. */
function* ofEntries(profile: Profile): Iterable<Experiment> {
  const words = messages().trials.differences;
  for (const { handle, type, variants } of entryVariants(profile)) {
    const usual = profile.usual.storedChanges.get(handle);
    const steps = new Map(variants.map((variant) => [variant, [onEntity(handle, variant.change), inScope]]));
    const attemptOf = (lab: Lab, variant: Variant): Attempt => lab.attempt(...(steps.get(variant) ?? []));
    for (const variant of sampleOf(
      variants.filter(({ expected }) => expected),
      ({ trait, expected }) => `${trait} ${expected}`,
      MOST_VARIANTS,
    )) {
      const { trial, trait, situation, expected } = variant;
      yield {
        trial,
        situation,
        judge(lab) {
          const attempt = attemptOf(lab, variant);
          const changes = attempt.storedChanges.get(handle);
          const isName = trial === "other-names";
          const isLeft =
            isName &&
            (changes ? expected === "either" && usual?.has(trait) && !changes.has(trait) : expected === "taken");
          if (isOverTaken(variants, variant, (each) => attemptOf(lab, each).storedChanges.has(handle)))
            return doubt(attempt, words.takesSimilar);
          return (
            plainFault(attempt) ??
            (isLeft
              ? doubt(attempt, words.notChanged(type, trait))
              : resetFault(profile, attempt, handle, variant, type))
          );
        },
      };
    }
  }
}

export function* variantsByFixture(profile: Profile, habits: Habits): Iterable<Experiment> {
  if (profile.isRuled) return;
  for (const source of profile.specimens(MOST_SOURCES)) yield* ofEntity(profile, habits, source);
  yield* ofEntries(profile);
  // Whatever other layers there are, `mayChange` must hold.
  if (profile.usual.outcome.others.some(({ type, action }) => type === "layer" && action !== "add"))
    yield* together(profile, "layer-states", layerVariants(profile));
}
