// Seeded drawings that mix the variants.
import { groupBy } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { extentsOf } from "../../../drawing/shapes/shape.ts";
import { translation } from "../../../geometry/matrix.ts";
import { distance, midpoint, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { factOf, Item, isPoint } from "../../rules/facts.ts";
import { sampleOf, seededRandom } from "../../sample.ts";
import type { Experiment } from "../experiment.ts";
import { onlyJudged } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step } from "../scene.ts";
import { formsOf, store } from "../stored/forms.ts";
import { wrap } from "../unseen/places.ts";
import { onCopy, sureFault, together } from "./together.ts";
import type { Variant } from "./variant.ts";

const [MIXED_DRAWINGS, MIXED_ENTITIES] = [10, 10];
const [MOST_SHAPES, STREWN] = [12, 24];

type Variants = ReadonlyMap<Member, readonly Variant[]>;

/** Makes drawings in which each entity has two variants and some of its awkward forms. */
export function* mixtures(profile: Profile, variants: Variants): Iterable<Experiment> {
  const { task } = profile;
  const random = seededRandom(task.seed);
  const oneOf = <Item>(items: readonly Item[]): Item[] => items.slice(Math.floor(random() * items.length)).slice(0, 1);
  const stored =
    (seed: number): Variant["change"] =>
    (record, scene) => {
      const chance = seededRandom(seed);
      for (const form of formsOf(record)) {
        const [way, now] = [form.ways[0], scene.entity(scene.originOf(record.handle)) ?? record];
        if (way && chance() < 0.3 && !form.basis && task.conditions[form.name] !== "waive")
          store(scene, now, form, way);
      }
      if (chance() < 0.1 && task.conditions["nested-blocks"] !== "waive")
        wrap(scene, scene.entity(scene.originOf(record.handle)) ?? record);
    };
  for (let count = 0; count < MIXED_DRAWINGS && variants.size > 0; count++) {
    const parts = Array.from({ length: MIXED_ENTITIES }, (_, cell) =>
      oneOf([...variants]).map(([member, own]) => {
        const traits = groupBy(own, ({ trait }) => trait).map(oneOf);
        const chosen = [...oneOf(traits), ...oneOf(traits)]
          .flat()
          .sort((a, b) => Number(a.trait === "type") - Number(b.trait === "type"));
        const changes = [...chosen.map(({ change }) => change), stored(Math.floor(random() * 2 ** 31))];
        return { situation: messages().trials.situations.generated, step: onCopy(profile, member, cell, changes) };
      }),
    );
    yield* together(profile, "generated", parts.flat());
  }
}

/**
 * For a routine that relates entities to each other. Copies of one are strewn over the whole fixture, and then round each
 * other curve in another shape. Some symbols stand higher than the rest.
 */
export function* strewn(profile: Profile, related: Variants): Iterable<Experiment> {
  const random = seededRandom(profile.task.seed);
  const situation = messages().trials.situations.generated;
  const members = [...related.keys()];
  const loose = members.filter(
    ({ family, type, isTaken, handle }) =>
      !profile.picked.includes(handle) &&
      (family !== "text" || isTaken) &&
      (family !== "curve" || type === "circle" || isTaken),
  );
  const shapes = [...related].flatMap(([{ handle }, variants]) =>
    // A routine may refuse a picked outline that is not closed.
    variants.flatMap(({ trial, trait, change }) =>
      trait === "shape" && !(trial === "closed-flag" && profile.picked.includes(handle))
        ? { handle, steps: [onEntity(handle, change)] }
        : [],
    ),
  );
  for (const member of loose) {
    const others = sampleOf(
      shapes.filter(({ handle }) => handle !== member.handle),
      () => "",
      MOST_SHAPES,
    );
    for (const shape of [{ handle: "", steps: [] }, ...others]) {
      const { min, max } = profile.lab.inspect(
        (scene) => {
          const record = scene.entity(shape.handle);
          return record ? extentsOf(scene.drawing, [record]) : scene.box;
        },
        ...shape.steps,
      );
      const steps = Array.from({ length: STREWN }, (): Step => {
        const along = (axis: 0 | 1): number => min[axis] + (1.2 * random() - 0.1) * (max[axis] - min[axis]);
        const isRaised = member.family === "insert" && !shape.handle && random() < 0.3;
        const [x, y, rise] = [along(0), along(1), isRaised ? distance(min, max) / 2 : 0];
        return onEntity(member.handle, (record, scene) => {
          const position = factOf(new Item(scene.drawing, record), "position");
          const box = extentsOf(scene.drawing, [record]);
          const from: Vec3 = isPoint(position) ? position : midpoint(box.min, box.max);
          transformEntity(scene.drawing, scene.copy(record), translation(subtract([x, y, from[2] + rise], from)));
        });
      });
      yield {
        trial: "generated",
        situation,
        steps,
        judge: (lab, kept = steps) => sureFault(profile, lab.attempt(onlyJudged, ...shape.steps, ...kept)),
      };
    }
  }
}
