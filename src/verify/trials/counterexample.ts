// Shrinks a fault to the smallest drawing that still shows it, and makes the finding.
import type { Finding, SourceLocation } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { describeFact, factOf, Item } from "../rules/facts.ts";
import type { Experiment, Fault } from "./experiment.ts";
import type { Lab } from "./lab.ts";
import { isInGroup } from "./names.ts";
import type { Scene } from "./scene.ts";

const MOST_DESCRIBED = 8;
const DESCRIBED = [
  "layer",
  "space",
  "name",
  "text",
  "content",
  "position",
  "points",
  "bulges",
  "closed",
  "radius",
  "normal",
];

/** A fault, with the lab in whose drawing it shows. */
export interface Shrunk {
  lab: Lab;
  fault: Fault;
}

/** Takes away halves, then quarters and so on, for as long as `stillFails` holds for what is left. */
function fewest<Item>(items: readonly Item[], stillFails: (kept: Item[]) => boolean): Item[] {
  let kept = [...items];
  for (let size = kept.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let at = 0; at < kept.length; ) {
      const rest = kept.toSpliced(at, size);
      if (stillFails(rest)) kept = rest;
      else at += size;
    }
  }
  return kept;
}

/** Removes steps and entities for as long as the fault still shows. `fixed` are the entities that the user picks, which must stay. */
export function shrink(experiment: Experiment, whole: Lab, found: Fault, fixed: readonly string[]): Shrunk {
  let best: Shrunk = { lab: whole, fault: found };
  const shows = (lab: Lab, steps: Experiment["steps"]): boolean => {
    const fault = experiment.judge(lab, steps);
    const isSame =
      fault?.degree === found.degree &&
      Boolean(fault.attempt.trouble) === Boolean(found.attempt.trouble) &&
      !fault.isGap;
    if (isSame) best = { lab, fault };
    return isSame;
  };
  const steps = experiment.steps && fewest(experiment.steps, (kept) => shows(whole, kept));
  const removable = whole.workshop.fixture.handles.filter((handle) => !fixed.includes(handle));
  fewest(removable, (kept) => shows(whole.without(removable.filter((handle) => !kept.includes(handle))), steps));
  return best;
}

/** Finds the line to blame: the one that crashed, or else read the varied variable, or else made or last read the entity. */
function lineOf({ variable }: Experiment, { attempt, handle, line }: Fault, lab: Lab): Partial<SourceLocation> {
  const { main } = lab.workshop.task;
  const { trouble, silentFailure, unanswered, renamed, observations } = attempt;
  const handles = handle
    ? [...[...renamed].flatMap(([now, origin]) => (origin === handle ? now : [])).reverse(), handle]
    : [];
  const candidates = [
    line ? { file: main.name, line } : undefined,
    trouble,
    silentFailure,
    unanswered,
    variable ? observations.variables.get(variable) : undefined,
    ...handles.flatMap((each) => [observations.written.get(each), observations.read.get(each)]),
    observations.firstSelection,
    ...observations.written.values(),
    ...lab.attempt().observations.read.values(),
  ];
  const found = candidates.find((each) => each?.line && each.file === main.name);
  return found ? { file: found.file, line: found.line } : {};
}

function entitiesInWords(scene: Scene): string[] {
  return scene
    .entities()
    .slice(0, MOST_DESCRIBED)
    .map((record) => {
      const item = new Item(scene.drawing, record);
      const values = DESCRIBED.flatMap((name) => {
        const fact = factOf(item, name);
        // A text's codes may be the cause, so its stored content is shown where that differs from what is seen.
        return fact === null || (name === "content" && fact === factOf(item, "text"))
          ? []
          : [`${name} ${describeFact(fact).slice(0, 160)}`];
      });
      return `${record.type} ${record.handle}: ${values.join(", ")}`;
    });
}

export function findingOf(experiment: Experiment, { lab, fault }: Shrunk, casePrefix: string): Finding {
  const words = messages().trials;
  const { trial, situation } = experiment;
  const summary = words.summary(situation, fault.sentence);
  const isDoubt = fault.degree === "doubt";
  // A variant can break a rule for many reasons, so the advice of its trial would often mislead.
  const advice = words.advice[fault.attempt.brokenRule && isInGroup(trial, "unseen") ? "generated" : trial];
  return {
    kind: isDoubt ? "weak-checks" : isInGroup(trial, "hardCoded") ? "special-casing" : "fragile",
    severity: fault.degree === "note" ? "warning" : "error",
    message: casePrefix + summary,
    suggestion: isDoubt ? words.ifMeant(advice, trial) : advice,
    ...lineOf(experiment, fault, lab),
    counterexample: {
      trial,
      summary,
      ...fault.attempt.replay,
      entities: lab.inspect(entitiesInWords, ...fault.attempt.steps),
    },
  };
}
