// Trials in a drawing that holds earlier work: the routine's own, or other entities on the layer that it draws on.
import { messages } from "../../../base/messages/messages.ts";
import { createEntity } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { layoutNamed } from "../../../drawing/structure/layouts.ts";
import { translation } from "../../../geometry/matrix.ts";
import { type Fields, isFields, sameDatum } from "../../meaning/datum.ts";
import { changesNothing, type Edit } from "../../meaning/outcome.ts";
import { doubt, type Experiment, faultOrDoubt, plainFault, survives } from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Profile } from "../profile.ts";
import { onEntity, rewritten, type Step, withoutRules } from "../scene.ts";
import { onLayer, SPARE_NAME, withLayers } from "../steps.ts";
import { resize } from "../variants/geometry.ts";

/** In a scene with these steps the routine must draw at least `count` entities. */
const stillDraws = (trial: TrialName, situation: string, steps: Step[], count: number, type: string): Experiment => ({
  trial,
  situation,
  judge(lab) {
    const attempt = lab.attempt(...steps);
    const { length } = attempt.outcome.added;
    const isShort = lab.absent.length === 0 && length < count && !attempt.unanswered;
    const sentence = messages().trials.differences.drawsCount(type, length, count);
    return faultOrDoubt(attempt, isShort, sentence);
  },
});

/** Other entities on the layer that the routine draws on must not be mistaken for its own work. */
function* bystanders({ usual, sources, isRuled }: Profile): Iterable<Experiment> {
  const { added } = usual.outcome;
  if (!added[0]) return;
  const { layer, space, type: drawn } = added[0].meaning;
  if (typeof layer !== "string") return;
  const count = isRuled || sources.some((source) => source.layer.toUpperCase() === layer) ? 0 : added.length;
  const others = [
    ["line", { start: [-900, -700, 0], end: [-800, -650, 0] }],
    ["text", { position: [-900, -600, 0], height: 2.5, text: "Note" }],
  ] as const;
  for (const [type, props] of others) {
    const step: Step = (scene) => {
      withLayers([layer])(scene);
      createEntity(scene.drawing, type, { ...props, layer }, layoutNamed(scene.drawing, String(space))?.block);
    };
    yield stillDraws("layer-exists", messages().trials.situations.onLayer(type, layer), [step], count, drawn);
  }
}

/** Puts the routine's own result in the drawing first, with one entity of it altered. That entity must no longer count as done. */
function* nearlyDone(profile: Profile): Iterable<Experiment> {
  const { lab, usual, reach } = profile;
  const [first] = usual.outcome.added;
  if (!first || usual.outcome.edits.length > 0) return;
  const { session, start } = lab.run([]).run;
  const changes = session.drawing.journal.changesSince(start).filter(({ action }) => action === "add");
  const done: Step = ({ drawing }) => drawing.journal.reapply(changes);
  const { handle, meaning } = first;
  const { situations } = messages().trials;
  const [moved, ...others] = [
    ["moved", onEntity(handle, (record, { drawing }) => transformEntity(drawing, record, translation([reach, 0, 0])))],
    ["resized", onEntity(handle, (record, scene) => resize(record, scene, 1.6))],
    ["reworded", rewritten(handle, (text) => `${text} 2`)],
    ["onOtherLayer", onLayer(handle, SPARE_NAME)],
  ] as const;
  // If the rules ask for nothing more once the result is there, they say what counts as done, and can judge these scenes.
  if (profile.isRuled && lab.run([done], { withoutRoutine: true }).run.passed) {
    yield survives("second-run", messages().trials.titles["second-run"], done);
    for (const [name, step] of [moved, ...others])
      yield survives("second-run", situations.earlierResult[name](meaning.type), done, step);
  } else if (profile.drawsOnSources && changesNothing(lab.attempt(done, withoutRules).outcome)) {
    const situation = situations.earlierResult.moved(meaning.type);
    yield stillDraws("second-run", situation, [done, moved[1], withoutRules], 1, meaning.type);
  }
}

const again: Step = (scene) => {
  scene.isSecondRun = true;
  scene.followsRules = false;
};

/** Lists the on-or-off props that the run changed, in entities and in table entries. */
function switchesOf({ outcome }: Attempt): { owner: string; name: string; isOn: boolean }[] {
  const changes = [
    ...outcome.edits.flatMap(({ before, after, handle, changed }) =>
      after ? { owner: `${before.type} ${handle}`, changed } : [],
    ),
    ...outcome.others.flatMap(({ action, type, name, values }) =>
      action === "modify" ? { owner: `${type} ${name}`, changed: values } : [],
    ),
  ];
  return changes.flatMap(({ owner, changed }) =>
    Object.entries(changed).flatMap(([name, value]) =>
      typeof value === "boolean" || value === "TRUE" || value === "FALSE"
        ? { owner, name, isOn: value === true || value === "TRUE" }
        : [],
    ),
  );
}

/** Finds a text that is converted twice: the first run changed its number and its unit, and the second changes the number again. */
function convertedTwice(usual: Attempt, second: Attempt): Edit | undefined {
  const textsOf = (fields: Fields = {}): string =>
    [fields, ...(isFields(fields.attributes) ? Object.values(fields.attributes) : [])]
      .map((each) => (isFields(each) && each.text) || "")
      .join(" ");
  const changes = ({ before, after }: Edit, pattern: RegExp): boolean => {
    const [old, now] = [before, after].map((meaning) => textsOf(meaning).match(pattern)?.join());
    return old !== undefined && now !== undefined && old !== now;
  };
  const [numbers, letters] = [/(?<!\p{L})\d+/gu, /\p{L}+/gu];
  const isConversion = usual.outcome.edits.some((edit) => changes(edit, numbers) && changes(edit, letters));
  return second.outcome.edits.find((edit) => isConversion && changes(edit, numbers) && !changes(edit, letters));
}

/** Runs the routine twice. Most routines draw everything again, so that is only noted, unless the task requires this trial. */
function secondRun({ fixture, task }: Profile): Experiment {
  return {
    trial: "second-run",
    situation: messages().trials.titles["second-run"],
    judge(lab) {
      const [usual, attempt] = [lab.attempt(), lab.attempt(again)];
      // A routine may erase what it drew before, and draw it afresh.
      const erased = attempt.outcome.edits.flatMap(({ before, after }) => (after ? [] : [before]));
      const stacked = attempt.outcome.added.filter(
        ({ meaning }) =>
          usual.outcome.added.some((first) => sameDatum(first.meaning, meaning)) &&
          !erased.some((old) => sameDatum(old, meaning)),
      );
      const sentence = messages().trials.differences.drawsAgain(stacked.length);
      // If the routine were meant to toggle a prop, the fixture would show it switching both on and off.
      const [first, second] = [switchesOf(usual), switchesOf(attempt)];
      const undone = second.find(
        ({ name, isOn }) =>
          first.some((each) => each.name === name) && first.every((each) => each.name !== name || each.isOn !== isOn),
      );
      const converted = convertedTwice(usual, attempt);
      const degree = task.conditions["second-run"] === "require" ? "wrong" : "note";
      return (
        plainFault(attempt) ??
        (undone && doubt(attempt, messages().trials.differences.undoes(undone.owner, undone.name))) ??
        (converted && doubt(attempt, messages().trials.differences.convertsAgain, converted.handle)) ??
        (stacked[0] && (fixture.given.length === 0 || degree === "wrong")
          ? { attempt, sentence, degree, handle: stacked[0].handle }
          : undefined)
      );
    },
  };
}

export function* earlierWork(profile: Profile): Iterable<Experiment> {
  yield* bystanders(profile);
  yield secondRun(profile);
  yield* nearlyDone(profile);
}
