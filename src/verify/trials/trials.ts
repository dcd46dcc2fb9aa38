// Looks hard for a drawing or a session in which a routine that passed its checks is wrong.

import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Coverage } from "../../lisp/analysis/coverage.ts";
import { type Evidence, inCase } from "../evidence.ts";
import type { TrialResult } from "../result.ts";
import type { CaseRunner } from "../run/case-run.ts";
import { requiredTrials, type Task } from "../task/task.ts";
import { findingOf, type Shrunk, shrink } from "./counterexample.ts";
import { type Experiment, plainFault } from "./experiment.ts";
import type { Fixture } from "./fixture.ts";
import { hardCoded, ignoredInputs } from "./hard-coded.ts";
import { labFor, type Workshop } from "./lab.ts";
import { isInGroup, TRIAL_NAMES, type TrialName } from "./names.ts";
import { Profile } from "./profile.ts";
import { disagreements } from "./rival.ts";
import { otherBlocks } from "./session/blocks.ts";
import { earlierWork } from "./session/earlier-work.ts";
import { otherLayerStates } from "./session/layer-states.ts";
import { otherSettings } from "./session/settings.ts";
import { otherSurroundings } from "./session/surroundings.ts";
import { otherViews } from "./session/view.ts";
import { otherFiles } from "./stored/files.ts";
import { storedForms } from "./stored/forms.ts";
import { wholeDrawing } from "./stored/whole-drawing.ts";
import { insideOutlines } from "./unseen/containment.ts";
import { droppedFractions } from "./unseen/fractions.ts";
import { Habits } from "./unseen/habits.ts";
import { otherInputs } from "./unseen/inputs.ts";
import { manyEntities } from "./unseen/many.ts";
import { amongNeighbours } from "./unseen/neighbours.ts";
import { otherPlaces } from "./unseen/places.ts";
import { otherProperties } from "./unseen/properties.ts";
import { numbersInTexts } from "./unseen/ranking.ts";
import { sameCurves } from "./unseen/same-curve.ts";
import { otherShapes } from "./unseen/shapes.ts";
import { otherSheets } from "./unseen/sheets.ts";
import { otherEntities } from "./unseen/siblings.ts";
import { similarNames } from "./unseen/similar-names.ts";
import { otherSizes } from "./unseen/sizes.ts";
import { otherTexts } from "./unseen/texts.ts";
import { otherTurns } from "./unseen/turns.ts";
import { variantAnswers } from "./variants/answers.ts";
import { variantsByFixture } from "./variants/by-fixture.ts";
import { variantsByRules } from "./variants/by-rules.ts";

/** More counterexamples than this would bury the first, and most of them share a cause. */
const MOST_COUNTEREXAMPLES = 6;
const MOST_CASES = 4;
const SHORTEST_TRIAL_SECONDS = 5;
const TRIAL_SLOWDOWN = 20;

/** A case that passed its checks. */
export interface PassedCase {
  runner: CaseRunner;
  fixture: Fixture;
  milliseconds: number;
}

export interface TrialOptions {
  /** The trials to run. The default is all. */
  only?: readonly TrialName[];
  /** A second routine for the same task, which must agree with the first. */
  rival?: string;
  coverage?: Coverage;
  /** Called with each counterexample while its lab can still make the drawing. */
  onCounterexample?(finding: Finding, shrunk: Shrunk): void;
}

/** To add a trial, name it in names.ts, give it words in the catalogue, and yield its experiments from one of these functions. */
function* experimentsOf(profile: Profile, rival: string | undefined): Iterable<Experiment> {
  yield* hardCoded(profile);
  yield* storedForms(profile);
  yield* wholeDrawing(profile);
  yield* otherFiles(profile);
  yield* otherSettings(profile);
  yield* otherViews(profile);
  yield* otherSurroundings(profile);
  yield* earlierWork(profile);
  yield* otherLayerStates(profile);
  yield* otherBlocks(profile);
  const habits = new Habits(profile);
  yield* otherEntities(profile, habits);
  yield* similarNames(profile);
  yield* otherShapes(profile, habits);
  yield* otherTurns(profile, habits);
  yield* sameCurves(profile);
  yield* insideOutlines(profile);
  yield* amongNeighbours(profile);
  yield* otherProperties(profile);
  yield* otherTexts(profile);
  yield* otherSizes(profile);
  yield* otherPlaces(profile);
  yield* otherSheets(profile);
  yield* manyEntities(profile);
  yield* numbersInTexts(profile);
  yield* otherInputs(profile);
  yield* variantAnswers(profile);
  yield* variantsByFixture(profile, habits);
  yield* variantsByRules(profile);
  yield* droppedFractions(profile);
  if (rival !== undefined) yield* disagreements(profile, rival);
}

class Trials {
  readonly results = new Map<TrialName, TrialResult>();
  readonly tally: Workshop["tally"] = { runs: 0, settings: new Set() };
  private readonly task: Task;
  private readonly evidence: Evidence;
  private readonly options: TrialOptions;
  private counterexamples = 0;

  constructor(task: Task, evidence: Evidence, options: TrialOptions) {
    this.task = task;
    this.evidence = evidence;
    this.options = options;
  }

  get isCutShort(): boolean {
    return this.counterexamples >= MOST_COUNTEREXAMPLES;
  }

  profileOf({ runner, fixture, milliseconds }: PassedCase): Profile {
    const seconds = Math.min(
      this.task.timeout,
      Math.max(SHORTEST_TRIAL_SECONDS, (milliseconds / 1000) * TRIAL_SLOWDOWN),
    );
    const lab = labFor(runner, fixture, { seconds, tally: this.tally, coverage: this.options.coverage });
    return new Profile(lab, (trial) => this.isTried(trial));
  }

  /** Whether the trial should still run: it is chosen, not waived, and has not found a fault yet. */
  private isTried(trial: TrialName): boolean {
    const outcome = this.results.get(trial)?.outcome;
    const isChosen = this.task.conditions[trial] !== "waive" && this.options.only?.includes(trial) !== false;
    return isChosen && outcome !== "fragile" && outcome !== "doubtful";
  }

  perform(profile: Profile, experiments: Iterable<Experiment>): void {
    for (const experiment of experiments) {
      if (this.isCutShort) return;
      if (this.isTried(experiment.trial)) this.judge(profile, experiment);
    }
  }

  private judge(profile: Profile, experiment: Experiment): void {
    const { evidence, results } = this;
    const { trial, situation } = experiment;
    const { lab, picked } = profile;
    const fault = experiment.judge(lab);
    if (!fault && !results.has(trial)) results.set(trial, { name: trial, outcome: "held", detail: "" });
    // A fault with no sentence comes from a scene that could not be made, and is not reported.
    if (!fault?.sentence) return;
    const prefix = inCase(lab.workshop.runner.taskCase.name);
    if (fault.isGap) {
      const message = prefix + messages().trials.notTried(situation, fault.sentence);
      const severity = this.task.conditions[trial] === "require" ? "error" : "warning";
      if (results.get(trial)?.outcome !== "not-tried")
        evidence.findings.push({ kind: "unsupported", severity, message, suggestion: "" });
      results.set(trial, { name: trial, outcome: "not-tried", detail: fault.sentence });
      return;
    }
    const shrunk = shrink(experiment, lab, fault, picked);
    const finding = findingOf(experiment, shrunk, prefix);
    results.set(trial, {
      name: trial,
      outcome: fault.degree === "doubt" ? "doubtful" : fault.degree === "note" ? "noted" : "fragile",
      detail: finding.counterexample?.summary ?? "",
    });
    evidence.findings.push(finding);
    if (fault.degree === "note") return;
    this.counterexamples++;
    this.options.onCounterexample?.(finding, shrunk);
  }
}

export interface TrialsReport {
  conditions: TrialResult[];
  tried: { drawings: number; settings: number };
}

export function runTrials(
  task: Task,
  cases: readonly PassedCase[],
  evidence: Evidence,
  options: TrialOptions,
): TrialsReport {
  const words = messages().trials;
  const trials = new Trials(task, evidence, options);
  const profiles = options.only?.length === 0 ? [] : cases.map((passed) => trials.profileOf(passed));
  for (const profile of profiles) {
    profile.findsNothing = profile.sources.length === 0 && profiles.some(({ sources }) => sources.length > 0);
    profile.checkedProps = evidence.checkedProps;
  }
  // Cases that differ only in their arguments would repeat the same trials.
  for (const profile of profiles.slice(0, MOST_CASES)) {
    const own: Experiment = {
      trial: "generated",
      situation: words.situations.sample,
      judge: (lab) => plainFault(lab.attempt()),
    };
    trials.perform(profile, plainFault(profile.usual) ? [own] : experimentsOf(profile, options.rival));
    if (profile.untaken.size > 0) evidence.gaps.add(words.open.leavesAlone([...profile.untaken]));
    for (const gap of profile.open) evidence.gaps.add(gap);
  }
  if (profiles[0]) trials.perform(profiles[0], ignoredInputs(profiles));
  const missed = requiredTrials(task).filter(
    (name) => options.only?.includes(name) !== false && !trials.results.has(name) && !isInGroup(name, "checks"),
  );
  if (missed.length > 0 && !trials.isCutShort) evidence.gaps.add(messages().verify.requiredNotTried(missed));
  const outcomeOf = (name: TrialName): TrialResult["outcome"] =>
    task.conditions[name] === "waive"
      ? "waived"
      : options.only?.includes(name) === false || trials.isCutShort
        ? "not-tried"
        : "not-applicable";
  return {
    conditions: TRIAL_NAMES.map(
      (name) =>
        trials.results.get(name) ?? evidence.checkTrials.get(name) ?? { name, outcome: outcomeOf(name), detail: "" },
    ),
    tried: { drawings: trials.tally.runs, settings: trials.tally.settings.size },
  };
}
