import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { DIMENSIONS } from "../../../formats/dwg/objects/entities/dimensions.ts";
import { multiply, rotation, translation } from "../../../geometry/matrix.ts";
import { toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { seededRandom } from "../../sample.ts";
import { type Experiment, plainFault } from "../experiment.ts";
import { hasRules } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { onEntity, type Scene, type Step, tryStep } from "../scene.ts";
import { formsOf, store } from "../stored/forms.ts";
import { layoutBlock, wrap } from "./places.ts";
import { RESHAPINGS, renumber, reshapeEntity } from "./shapes.ts";
import { scaledBy } from "./sizes.ts";
import { namesIn, STAND_INS, standInFor } from "./stand-ins.ts";

const DRAWINGS = 24;
const ENTITIES_EACH = 6;

type Random = () => number;
const oneOf = <Item>(items: readonly Item[], random: Random): Item | undefined =>
  items[Math.floor(random() * items.length)];

/** Each takes a new copy of an entity, and gives the record that then stands for it. */
const MUTATIONS: readonly ((scene: Scene, record: DrawingRecord, random: Random) => void)[] = [
  (scene, record, random) => reshapeEntity(scene, record, oneOf(RESHAPINGS, random)?.reshape ?? (() => undefined)),
  (scene, record, random) =>
    scene.replace(
      record,
      standInFor(
        scene.drawing,
        record,
        oneOf(
          namesIn(STAND_INS).filter(
            (kind) => kind !== "mesh" && (record.type === "DIMENSION" || !(kind in DIMENSIONS)),
          ),
          random,
        ) ?? "line",
      ),
    ),
  (scene, record, random) =>
    renumber(scene, record, (shown) => (random() * 120).toFixed(shown.split(".")[1]?.length ?? 0)),
  (scene, record, random) =>
    scene.replace(record, copyEntity(scene.drawing, record, layoutBlock(scene, random() < 0.5))),
  (scene, record) => void wrap(scene, record),
  (scene, record, random) => scaledBy(record.handle, Number((10 ** (2 * random() - 1)).toFixed(3)))(scene),
];

/** Adds a changed copy of one entity. The step has a seed of its own, so it does the same when others are left out. */
function grown(handle: string, seed: number, reach: number, waived: (name: string) => boolean): Step {
  return onEntity(handle, (original, scene) => {
    const random = seededRandom(seed);
    const { drawing } = scene;
    const copy = scene.copy(original);
    const place: Vec3 = [
      Math.round((random() - 0.5) * 400) * reach * 0.05 + random(),
      Math.round((random() - 0.5) * 400) * reach * 0.05 + random(),
      0,
    ];
    const now = (): DrawingRecord => scene.entity(copy.handle) ?? copy;
    transformEntity(
      drawing,
      copy,
      multiply(translation(place), rotation(toRadians(oneOf([0, 0, 90, 180, 33, 215], random) ?? 0))),
    );
    for (const [at, mutate] of MUTATIONS.entries())
      if (random() < 0.25 && !waived(MUTATION_TRIALS[at] ?? "")) mutate(scene, now(), random);
    for (const form of formsOf(now())) {
      const way = form.ways[0];
      if (way && random() < 0.3 && !waived(form.name) && !form.basis) store(scene, now(), form, way);
    }
  });
}
const MUTATION_TRIALS = ["bulges", "sibling-types", "other-values", "layouts", "nested-blocks", "other-values"];

export function* generatedScenes(profile: Profile): Iterable<Experiment> {
  const { task, members, sources, lab } = profile;
  if (!hasRules(task) || members.length === 0) return;
  const random = seededRandom(task.seed);
  const reach = lab.inspect((scene) => scene.reach);
  const waived = (name: string): boolean =>
    Object.entries(task.conditions).some(([trial, demand]) => trial === name && demand === "waive");
  for (let count = 0; count < DRAWINGS; count++) {
    const steps = Array.from({ length: ENTITIES_EACH }, () => {
      const member = oneOf(random() < 0.7 && sources.length ? sources : members, random);
      const step = grown(member?.handle ?? "0", Math.floor(random() * 2 ** 31), reach, waived);
      return (scene: Scene) => void tryStep(scene, step);
    });
    yield {
      trial: "generated",
      situation: messages().trials.situations.generated,
      steps,
      judge: (each, kept = steps) => plainFault(each.attempt(...kept)),
    };
  }
}
