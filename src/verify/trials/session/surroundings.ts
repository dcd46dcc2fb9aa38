// Trials with layers that are locked, frozen or there already, with an output file that exists, and with Esc, Enter or a wrong pick.

import { messages } from "../../../base/messages/messages.ts";
import { createEntity, getProp } from "../../../drawing/objects/index.ts";
import { add } from "../../../geometry/vector.ts";
import { isCancel } from "../../run/case-run.ts";
import type { Given } from "../../run/given.ts";
import { sampleOf } from "../../sample.ts";
import {
  doesNothingElse,
  type Experiment,
  faultAgainst,
  plainFault,
  refusesCleanly,
  survives,
  wordingOf,
} from "../experiment.ts";
import { type Attempt, inScope } from "../lab.ts";
import type { TrialName } from "../names.ts";
import type { Profile } from "../profile.ts";
import { type Scene, type Step, withoutRules, withRules } from "../scene.ts";
import { withLayers } from "../steps.ts";
import { onSpareLayer } from "./settings.ts";

/** The routine must do the same, or do less and say so. With `userSees`, the user selected the entities, so it need not say so. */
function sameOrRefused(trial: TrialName, situation: string, basis: Step[], step: Step, userSees = false): Experiment {
  return {
    trial,
    situation,
    judge(lab) {
      const [usual, attempt] = [lab.attempt(...basis), lab.attempt(...basis, step)];
      const fault = faultAgainst(usual, { ...attempt, outcome: { ...attempt.outcome, others: usual.outcome.others } });
      const unlocks = ({ outcome }: Attempt): boolean =>
        outcome.others.some(({ action, values }) => action === "modify" && values.locked === "FALSE");
      if (!fault && unlocks(attempt) && !unlocks(usual))
        return { attempt, degree: "wrong", sentence: messages().trials.differences.leavesUnlocked };
      const isSeen = userSees && !plainFault(attempt) && !attempt.silentFailure && doesNothingElse(usual, attempt);
      if (!fault || isSeen) return undefined;
      if (!refusesCleanly(usual, attempt)) return { ...fault, attempt };
      // Nobody sees what is hidden, so a smaller count alone does not tell the user that something was left out.
      const isUnexplained = trial === "frozen-layer" && !attempt.unanswered && wordingOf(attempt) === wordingOf(usual);
      return isUnexplained ? { ...fault, attempt, degree: "doubt" } : undefined;
    },
  };
}

function* layerStates(profile: Profile): Iterable<Experiment> {
  const { lab, usual, members, sources, pointsAtEntities } = profile;
  const { situations } = messages().trials;
  const namesOf = (layers: unknown[]): string[] => [
    ...new Set(layers.filter((layer) => typeof layer === "string").map((name) => name.toUpperCase())),
  ];
  const read = namesOf([
    ...sources.map(({ layer }) => layer),
    ...usual.outcome.edits.map(({ before }) => before.layer),
  ]);
  // A layer that gets a new name is not one that the routine draws on.
  const renamed = usual.outcome.others.flatMap(({ type, action, name }) =>
    type === "layer" && action === "modify" ? name : [],
  );
  const written = namesOf([
    ...usual.outcome.added.map(({ meaning }) => meaning.layer),
    ...usual.outcome.edits.map(({ changed }) => changed.layer),
  ]).filter((name) => !renamed.includes(name));
  const [current, missing, states] = lab.inspect(({ drawing, session }) => {
    const has = (name: string, state: string): boolean => {
      const layer = drawing.tableEntry("LAYER", name);
      return layer !== undefined && getProp(drawing, layer, state) === true;
    };
    const skipped = (state: string): boolean => members.some(({ isTaken, layer }) => !isTaken && has(layer, state));
    const absent = written.filter((name) => !drawing.tableEntry("LAYER", name));
    return [
      session.variables.text("CLAYER").toUpperCase(),
      absent,
      { locked: skipped("locked"), hidden: skipped("frozen") || skipped("off") },
    ] as const;
  });
  const basis = [withoutRules, ...(read.includes(current) ? [onSpareLayer] : [])];
  const targets = written.filter((name) => name !== current && !read.includes(name));
  const decided = (["locked", "frozen", "off"] as const).flatMap((state) => {
    const trial = state === "locked" ? "locked-layer" : "frozen-layer";
    return read.length && profile.rulesDecide(trial) && (state === "locked" || !pointsAtEntities)
      ? survives(trial, situations[state](read), ...basis, withLayers(read, { [state]: true }), withRules)
      : [];
  });
  yield* decided;
  const isOpen = (trial: TrialName): boolean => read.length > 0 && !profile.rulesDecide(trial);
  // If the fixture has a locked or hidden entity that is left alone, the checks already show what should happen to those.
  if (isOpen("locked-layer") && !states.locked)
    yield sameOrRefused(
      "locked-layer",
      situations.locked(read),
      basis,
      withLayers(read, { locked: true }),
      pointsAtEntities && usual.outcome.edits.length > 0,
    );
  for (const state of isOpen("frozen-layer") && !states.hidden && !pointsAtEntities ? (["frozen", "off"] as const) : [])
    yield sameOrRefused("frozen-layer", situations[state](read), basis, withLayers(read, { [state]: true }));
  if (missing.length)
    yield sameOrRefused("layer-exists", situations.layerExists(missing), [], withLayers(missing, { color: 30 }));
  if (missing.length && profile.task.mayChange) {
    const existing = [withLayers(missing, { color: 30 }), withoutRules, inScope];
    yield {
      trial: "layer-exists",
      situation: situations.layerExists(missing),
      judge(each) {
        const fault = plainFault(each.attempt(...existing));
        return fault?.attempt.outOfScope ? { ...fault, degree: "doubt" } : fault;
      },
    };
  }
  if (targets.length === 0) return;
  yield sameOrRefused(
    "locked-layer",
    situations.locked(targets),
    [withoutRules],
    withLayers(targets, { locked: true }),
  );
  yield sameOrRefused(
    "frozen-layer",
    situations.frozen(targets),
    [withoutRules],
    withLayers(targets, { frozen: true }),
  );
}

function* existingFiles(profile: Profile): Iterable<Experiment> {
  const { files } = profile.usual.outcome.reply;
  const fresh = profile.lab.inspect(({ session }) => [...files.keys()].filter((path) => !session.files.status(path)));
  const step: Step = ({ session }) => {
    for (const path of fresh) session.files.write(path, Buffer.from("left,from,an\r\nearlier,run,1\r\n"), false);
  };
  if (fresh.length)
    yield sameOrRefused("file-exists", messages().trials.situations.fileExists(fresh), [withoutRules], step);
}

/** Replaces one answer, and drops the later ones unless `goesOn`. The routine may rightly refuse the answer and ask again. */
const answering =
  (at: number, other: (scene: Scene) => Partial<Given>, goesOn = false): Step =>
  (scene) => {
    const changed = { input: "", kind: scene.given[at]?.kind, ...other(scene) };
    scene.given = goesOn ? scene.given.with(at, changed) : [...scene.given.slice(0, at), changed];
    scene.followsRules = false;
  };

function* otherAnswers({ fixture, usual }: Profile): Iterable<Experiment> {
  const { situations } = messages().trials;
  for (const [at, { input, kind }] of sampleOf([...fixture.given.entries()], () => "", 10)) {
    if (!kind || isCancel(input)) continue;
    const prompt = usual.prompts[at] || String(at + 1);
    yield survives(
      "escape",
      situations.escape(prompt),
      answering(at, () => ({ input: { cancel: true } })),
    );
    if (input !== "" && kind !== "dialog")
      yield survives(
        "enter",
        situations.enter(prompt),
        answering(at, () => ({ input: "" }), true),
      );
    if (kind !== "entity") continue;
    yield survives(
      "wrong-pick",
      situations.missedPick(prompt),
      answering(at, (scene) => ({ point: add(scene.box.max, [scene.reach, scene.reach, 0]) }), true),
    );
    for (const [type, props] of [
      ["point", {}],
      ["text", { text: "Note", height: 1 }],
      ["arc", { radius: 30, startAngle: 0, endAngle: 120 }],
    ] as const) {
      const other = answering(
        at,
        (scene) => ({
          handles: [
            createEntity(scene.drawing, type, { ...props, [type === "arc" ? "center" : "position"]: scene.box.min })
              .handle,
          ],
        }),
        true,
      );
      yield survives("wrong-pick", situations.otherPick(type, prompt), other);
    }
  }
}

export function* otherSurroundings(profile: Profile): Iterable<Experiment> {
  yield* layerStates(profile);
  yield* existingFiles(profile);
  yield* otherAnswers(profile);
}
