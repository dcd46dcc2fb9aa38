// Chooses the variants that a task's rules judge.
import { firstOf, groupBy } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { translation } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { changesNothing } from "../../meaning/outcome.ts";
import { sampleOf } from "../../sample.ts";
import type { Experiment } from "../experiment.ts";
import { hasRules, onlyJudged } from "../lab.ts";
import { type Member, type Profile, traitsOf } from "../profile.ts";
import { onEntity } from "../scene.ts";
import { mixtures, strewn } from "./generated.ts";
import { resize } from "./geometry.ts";
import { layerVariants } from "./layers.ts";
import { copyEntry } from "./props.ts";
import { IN_ONE_DRAWING, onCopy, type Part, sureFault, together } from "./together.ts";
import type { Variant } from "./variant.ts";
import { entryVariants, variantsOf } from "./variants.ts";

const [MOST_SOURCES, MOST_PARTNERS, MOST_OTHERS] = [3, 3, 3];
/** Only a sample of the variants is tried where each needs a run of its own, or where the routine leaves the entity alone. */
const [FEW, MOST_OF_PICKED] = [30, 60];

const sampled = (variants: readonly Variant[], most = FEW): Variant[] => sampleOf(variants, ({ trait }) => trait, most);

// biome-ignore format: a table
const NEAR_TIES: Vec3[] = [[0, 0, 0], [0.3, -7, 0], [7, 0.3, 0]];

/** Variants that add a copy beside the entity, at distances near the numbers in the routine and the rules. */
function twinsOf({ clues }: Profile, { type }: Member): Variant[] {
  const shifts = clues.numbers.slice(0, 3).flatMap((limit): Vec3[] => [
    [0.7 * limit, 0.7 * limit, 0],
    [-0.72 * limit, 0.72 * limit, 0],
    [3 * limit, -0.9 * limit, 0],
    [0, 0, 3 * limit],
  ]);
  return [...NEAR_TIES, ...shifts].map((shift) => ({
    trial: "many",
    trait: "twin",
    situation: messages().trials.situations.twinAt(type, shift.map((axis) => Number(axis.toPrecision(6))).join(",")),
    change: (record, scene) => transformEntity(scene.drawing, scene.copy(record), translation(shift)),
  }));
}

/** Makes the variant, and then a copy of it in the same place. */
const doubled = (variant: Variant): Variant => ({
  ...variant,
  change(record, scene) {
    variant.change(record, scene);
    scene.copy(scene.entity(scene.originOf(record.handle)) ?? record);
  },
});

/** Tries the variants of an entity that the user picks, with one run for each. The routine may refuse another type or name. */
function* ofPicked(profile: Profile, member: Member, variants: readonly Variant[]): Iterable<Experiment> {
  const tried = variants.filter(({ trait }) => trait !== "space");
  for (const { trial, trait, situation, change } of sampled(tried, MOST_OF_PICKED)) {
    const step = onEntity(member.handle, change);
    yield {
      trial,
      situation,
      judge(lab) {
        const attempt = lab.attempt(step);
        const mayRefuse = ["type", "layer", "name", "text", "shape"].includes(trait) && !attempt.trouble;
        return mayRefuse && changesNothing(attempt.outcome) ? undefined : sureFault(profile, attempt);
      },
    };
  }
}

/** Variants that put a larger outline round this one, drawn after it and before it. */
const enclosed = ({ type }: Member): Variant[] =>
  [true, false].map((isLater) => ({
    trial: "many",
    trait: "twin",
    situation: messages().trials.situations.enclosed(type),
    change(record, scene) {
      const copy = scene.copy(record);
      resize(isLater ? copy : record, scene, 1.3);
    },
  }));

/** Tries variants without moving the entity, since a copy far away would lose the entities that it is related to. */
function* inPlace(profile: Profile, member: Member, variants: readonly Variant[]): Iterable<Experiment> {
  // Few requests say whether an outline or a dimension at another Z is still related, so Z is varied only for symbols and points.
  const tried = variants.filter(
    ({ trait }) => trait !== "level" || member.family === "insert" || member.type === "point",
  );
  for (const { trial, situation, change } of [
    ...sampled(tried),
    ...(member.closed === "true" ? enclosed(member) : []),
  ]) {
    const step = onEntity(member.handle, change);
    yield { trial, situation, judge: (lab) => sureFault(profile, lab.attempt(onlyJudged, step)) };
  }
}

/** Each variant of a style is made on a copy under another name. */
const entryParts = (profile: Profile): Part[] =>
  entryVariants(profile).flatMap(({ handle, variants }) =>
    variants.map(({ situation, change }, at) => ({
      situation,
      step: onEntity(handle, (entry, scene) =>
        change(copyEntry(scene.drawing, entry, `${entry.name}-${at + 10}`), scene),
      ),
    })),
  );

export function* variantsByRules(profile: Profile): Iterable<Experiment> {
  if (!hasRules(profile.task)) return;
  const sources = profile.specimens(MOST_SOURCES);
  const partners = groupBy(profile.partners, traitsOf).map(firstOf).slice(0, MOST_PARTNERS);
  // An entity like a source that is left alone fails some condition of the routine, so its variants are the most telling.
  const isNear = (member: Member): boolean =>
    !member.isTaken && sources.some((source) => traitsOf(source) === traitsOf(member));
  const others = profile.members
    .filter((member) => !sources.includes(member) && !profile.partners.includes(member))
    .sort((a, b) => Number(isNear(b)) - Number(isNear(a)))
    .slice(0, MOST_OTHERS);
  const [copied, related] = [new Map<Member, Variant[]>(), new Map<Member, Variant[]>()];
  for (const member of [...sources, ...partners, ...others]) {
    const all = variantsOf(profile, member);
    if (profile.isRelational && !others.includes(member)) related.set(member, all);
    if (profile.picked.includes(member.handle)) yield* ofPicked(profile, member, all);
    else if (others.includes(member))
      copied.set(member, [...all.filter(({ trait }) => trait === "type" && isNear(member)), ...sampled(all)]);
    else {
      copied.set(member, [...(partners.includes(member) ? all.map(doubled) : all), ...twinsOf(profile, member)]);
      if (profile.isRelational) yield* inPlace(profile, member, all);
      // In a total, two faults may cancel each other, so each variant at a limit also gets a run of its own.
      else if (profile.onlyReports && member === sources[0])
        yield* inPlace(
          profile,
          member,
          all.filter(({ trial }) => trial === "limits"),
        );
    }
  }
  const all = [...copied].flatMap(([member, variants]) => variants.map((variant) => ({ member, ...variant })));
  for (const ofTrial of groupBy(all, ({ trial }) => trial))
    for (let at = 0; at < ofTrial.length; at += IN_ONE_DRAWING) {
      const parts = ofTrial
        .slice(at, at + IN_ONE_DRAWING)
        .map(({ member, situation, change }, cell) => ({ situation, step: onCopy(profile, member, cell, [change]) }));
      yield* together(profile, firstOf(ofTrial).trial, parts);
    }
  yield* together(profile, "layer-states", layerVariants(profile));
  yield* together(profile, "other-properties", entryParts(profile));
  yield* mixtures(profile, copied);
  yield* strewn(profile, related);
}
