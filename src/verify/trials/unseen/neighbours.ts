// Trials for a routine that compares entities with each other, as one does that erases duplicates or numbers in rows.
import { messages } from "../../../base/messages/messages.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { translation } from "../../../geometry/matrix.ts";
import { negate, type Vec3 } from "../../../geometry/vector.ts";
import { seededRandom } from "../../sample.ts";
import {
  asDoubt,
  doubt,
  type Experiment,
  faultAgainst,
  faultMovedBack,
  faultOrDoubt,
  plainFault,
} from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { figuresInReply } from "./figures.ts";
import { numberingFault } from "./numbering.ts";

const SHIFTS = 12;
const NOISE = 1e-11;

const erasedIn = ({ outcome }: Attempt): string[] =>
  outcome.edits.flatMap(({ handle, after }) => (after ? [] : handle));

/** A routine that compares rounded coordinates, in place of distances, gives another result when everything moves a little. */
function* slightlyMoved({ task }: Profile): Iterable<Experiment> {
  const random = seededRandom(task.seed);
  // Multiples of a power of two add to round coordinates with no rounding error, so exact distances stay exact.
  const offset = (): number => Math.round(random() * 2 ** 24) / 2 ** 14;
  for (let count = 0; count < SHIFTS; count++) {
    const shift: Vec3 = [offset(), offset(), 0];
    const step: Step = (scene) => scene.transform(translation(shift));
    yield {
      trial: "other-origin",
      situation: messages().trials.situations.movedBy(`${shift[0].toFixed(4)},${shift[1].toFixed(4)}`),
      judge: (lab) =>
        asDoubt(faultMovedBack(lab.attempt(), lab.attempt(step), translation(negate(shift)), { reply: "none" })),
    };
  }
}

/** Moves each entity by another tiny amount, as arithmetic does in a real drawing. */
const noisy: Step = (scene) => {
  for (const [at, record] of scene.entities().entries())
    transformEntity(scene.drawing, record, translation([(at + 1) * NOISE, 0, 0]));
};

/** An entity that is erased as the duplicate of another is none once it lies high above it. */
function* aboveEachOther({ usual, partners, reach }: Profile): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const double = partners.find(({ handle }) => erasedIn(usual).includes(handle));
  if (!double || partners.some(({ type }) => type !== double.type)) return;
  const step = onEntity(double.handle, (record, { drawing }) =>
    transformEntity(drawing, record, translation([0, 0, reach])),
  );
  yield {
    trial: "raised",
    situation: situations.having(double.type, "Z", String(reach)),
    judge(lab) {
      const attempt = lab.attempt(step);
      const isErased = erasedIn(attempt).includes(double.handle);
      return isErased ? doubt(attempt, differences.alsoErased(double.type), double.handle) : plainFault(attempt);
    },
  };
}

const tripled: Step = (scene) => {
  for (const record of scene.entities()) scene.copy(scene.copy(record));
};

/** A printed number that is the count of erased entities in the fixture must be that count among triplets too. */
function* erasedCount({ usual }: Profile): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const countsIn = (attempt: Attempt): string[] =>
    figuresInReply(attempt.outcome.reply).flatMap(([path, { value }]) =>
      value === erasedIn(attempt).length ? path : [],
    );
  if (erasedIn(usual).length < 2 || countsIn(usual).length === 0) return;
  yield {
    trial: "many",
    situation: situations.tripled,
    judge(lab) {
      const attempt = lab.attempt(tripled, withoutRules);
      const { length } = erasedIn(attempt);
      const isMiscounted = length > 0 && countsIn(attempt).length === 0;
      return faultOrDoubt(attempt, isMiscounted, differences.miscounts(length));
    },
  };
}

export function* amongNeighbours(profile: Profile): Iterable<Experiment> {
  const { usual, partners, isRuled, fixture } = profile;
  const { added, edits } = usual.outcome;
  // Entities that count as one where they coincide must do so where they nearly do.
  const coincide =
    profile.sources.length > 1 &&
    added.length > 0 &&
    profile.lab.attempt(tripled, withoutRules).outcome.added.length === added.length;
  if (coincide)
    yield {
      trial: "other-origin",
      situation: messages().trials.situations.noisy,
      judge: (lab) => asDoubt(faultAgainst(lab.attempt(), lab.attempt(noisy, withoutRules))),
    };
  const keepsGeometry =
    (added.length === 0 || profile.drawsOnSources) &&
    edits.every(({ changed }) => !("position" in changed || "shape" in changed));
  if (!keepsGeometry || fixture.given.some(({ point }) => point)) return;
  const isErasing = partners.length > 0 && erasedIn(usual).length > 0;
  if (isErasing || numberingFault(profile, usual) !== null) yield* slightlyMoved(profile);
  if (!isErasing || isRuled) return;
  yield* aboveEachOther(profile);
  yield* erasedCount(profile);
}
