// Trials of the same entities, stored in other ways. Each type's module lists its awkward forms.
import { messages } from "../../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../../drawing/drawing.ts";
import type { AwkwardForm, StoredWay } from "../../../drawing/objects/awkward/form.ts";
import { blocksOf, isInsert, SCHEMAS, schemaOf } from "../../../drawing/objects/index.ts";
import type { Comparison } from "../../meaning/difference.ts";
import type { Meaning } from "../../meaning/entity.ts";
import { linesOf } from "../../meaning/reply.ts";
import { subjectSelector } from "../../rules/schema.ts";
import { seededRandom } from "../../sample.ts";
import { type Experiment, type Fault, faultAgainst, plainFault } from "../experiment.ts";
import type { Lab } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { onEntity, type Scene, type Step } from "../scene.ts";

const MIXTURES = 6;
const MOST_MEMBERS = 30;

export const formsOf = (record: DrawingRecord): readonly AwkwardForm[] => schemaOf(record).awkward ?? [];

/** The entities of the blocks that an insert shows, to any depth. */
function membersOf(drawing: Drawing, insert: DrawingRecord, seen = new Set<DrawingRecord>()): DrawingRecord[] {
  const block = isInsert(insert) ? drawing.block(blocksOf(drawing, insert)[0]?.name ?? "") : undefined;
  if (!block || isSpace(block) || seen.has(block)) return [];
  return drawing.entities(block).flatMap((member) => [member, ...membersOf(drawing, member, seen.add(block))]);
}

export function store(scene: Scene, record: DrawingRecord, form: AwkwardForm, way: StoredWay): void {
  if (!record.erased && formsOf(record).includes(form))
    scene.replace(record, way.store(scene.drawing, record) ?? record);
}

/** Stores in this form every entity that can have it, or every second or third one. Some forms also apply to inserts inside blocks. */
const storeAll =
  (form: AwkwardForm, way: StoredWay, stride = 1): Step =>
  (scene) => {
    const records = scene.entities().filter((record) => formsOf(record).includes(form));
    const inner = form.reachesIntoBlocks
      ? records.flatMap((record) => membersOf(scene.drawing, record)).slice(0, MOST_MEMBERS)
      : [];
    for (const [at, record] of [...new Set([...inner, ...records])].entries())
      if (at % stride === 0) store(scene, record, form, way);
  };

/** Whether the routine draws several texts, or reports several lines, for one entity: one for each corner or side. */
function worksCornerByCorner({ sources, lab, bare }: Profile): boolean {
  const size = (step: Step): [texts: number, lines: number] => {
    const { added, reply } = lab.attempt(step).outcome;
    const lines =
      [reply.output, ...reply.files.values()].flatMap(linesOf).length +
      (Array.isArray(reply.value) ? reply.value.length : 0);
    return [added.filter(({ meaning }) => !meaning.shape).length, lines];
  };
  return sources.some(
    ({ alone, family }) =>
      family === "curve" && (size(alone)[0] > 1 || size(alone)[1] > size(bare)[1] + 1 || size(alone)[1] > 3),
  );
}

function comparisonFor(profile: Profile, forms: readonly AwkwardForm[], ways: readonly StoredWay[]): Comparison {
  const ignores = ways.flatMap((way) => way.ignores ?? []);
  // Numbers and bearings that run along an outline rightly follow its direction.
  const isLoose = forms.some(({ changesDirection }) => changesDirection) && worksCornerByCorner(profile);
  if (isLoose) return { ignores, reply: "none", countsOnly: (meaning: Meaning) => !meaning.shape };
  // A dynamic block has a copy of its definition, so a routine that edits definitions rightly counts more changes.
  const countsMore = profile.reachesIntoBlocks && forms.some(({ reachesIntoBlocks }) => reachesIntoBlocks);
  return countsMore ? { ignores, reply: "none" } : { ignores };
}

/** Whether the routine changes or reports the very thing that the form changes. It may then rightly tell the forms apart. */
function isAbout({ usual, task }: Profile, form: AwkwardForm): boolean {
  const { reply } = usual.outcome;
  const said = JSON.stringify([reply.value, reply.output, [...reply.files.values()]]).toUpperCase();
  const declared = [
    ...(task.mayChange ?? []).map(({ select }) => select),
    ...task.rules.flatMap((rule) => subjectSelector(rule) ?? []),
  ].flatMap((select) => [...select.matchAll(/\[\s*([\w:]+)/g)].map((match) => match[1] ?? ""));
  const isStorageOnly =
    usual.outcome.edits.length === 0 && usual.storedEdits.length > 0 && usual.outcome.added.length === 0;
  return (
    isStorageOnly ||
    [...usual.storedEdits, ...declared].some((name) => form.props.includes(name)) ||
    (form.typeNames ?? []).some((name) => said.includes(name))
  );
}

/** Some forms have several ways, because a right routine may read the entity in either. The routine must agree with one of them. */
function judgeForm(lab: Lab, profile: Profile, form: AwkwardForm, steps: Step[], basis: Step[]): Fault | undefined {
  let first: Fault | undefined;
  for (const [at, way] of form.ways.entries()) {
    const fault = faultAgainst(
      lab.attempt(...basis),
      lab.attempt(...basis, ...steps.slice(at, at + 1)),
      comparisonFor(profile, [form], [way]),
    );
    if (!fault || plainFault(fault.attempt)) return fault;
    first ??= fault;
  }
  return first;
}

/** Gives each entity a seeded mixture of the forms that the routine passed one at a time. */
function* mixtures(profile: Profile, held: ReadonlyMap<AwkwardForm, StoredWay>): Iterable<Experiment> {
  const random = seededRandom(profile.task.seed);
  for (let count = 0; held.size > 1 && count < MIXTURES; count++) {
    const choices = profile.members.flatMap(({ handle }) =>
      [...held].filter(() => random() < 0.5).map(([form, way]) => ({ handle, form, way })),
    );
    const steps = choices.map(({ handle, form, way }) =>
      onEntity(handle, (record, scene) => store(scene, record, form, way)),
    );
    const how = comparisonFor(
      profile,
      choices.map(({ form }) => form),
      choices.map(({ way }) => way),
    );
    yield {
      trial: "mixed",
      situation: messages().trials.titles.mixed,
      steps,
      judge: (lab, kept = steps) => faultAgainst(lab.attempt(), lab.attempt(...kept), how),
    };
  }
}

export function* storedForms(profile: Profile): Iterable<Experiment> {
  const present = profile.lab.inspect((scene) => scene.entities().flatMap(formsOf));
  const held = new Map<AwkwardForm, StoredWay>();
  for (const form of new Set([...SCHEMAS.flatMap(({ awkward = [] }) => awkward), ...present])) {
    const count = present.filter((each) => each === form).length;
    if (count === 0 || isAbout(profile, form)) continue;
    const basis = form.basis ? [storeAll(form, form.basis)] : [];
    for (const stride of [1, 2, 3].slice(0, profile.isRelational ? count : Math.min(2, count))) {
      const steps = form.ways.map((way) => storeAll(form, way, stride));
      yield {
        trial: form.name,
        situation: messages().trials.titles[form.name],
        judge: (lab) => judgeForm(lab, profile, form, steps, basis),
      };
      const holds = (way: StoredWay, at: number): boolean =>
        !faultAgainst(
          profile.usual,
          profile.lab.attempt(...steps.slice(at, at + 1)),
          comparisonFor(profile, [form], [way]),
        );
      const way =
        stride === 1 && !form.basis && profile.task.conditions[form.name] !== "waive" && form.ways.find(holds);
      if (way) held.set(form, way);
    }
  }
  yield* mixtures(profile, held);
}
