import type { AskedPrompt } from "../../autocad/input/queue.ts";
import type { Counterexample, Finding } from "../../base/findings.ts";
import { type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import type { Curve } from "../../geometry/curve.ts";
import { type Outcome, outcomeOf } from "../meaning/outcome.ts";
import { NO_REPLY } from "../meaning/reply.ts";
import { type CaseRun, CaseRunner, type Variation } from "../run/case-run.ts";
import { definesFunction } from "../run/check-script.ts";
import type { Observations } from "../run/observations.ts";
import { scopeFindings, stateLeaks, strandedAttributes } from "../run/scope.ts";
import type { Task } from "../task/task.ts";
import type { Fixture } from "./fixture.ts";
import { Scene, type Step, tryStep } from "./scene.ts";

/** One run in one scene. */
export interface Attempt {
  steps: readonly Step[];
  /** What the run did. Entities are named by the handles that they have in the fixture. */
  outcome: Outcome;
  /** The stored props that the routine changed in entities, whether or not that changed their meaning. */
  storedEdits: string[];
  /** The names of the stored props that the routine changed, by the handle of the entity or the table entry. */
  storedChanges: Map<string, Set<string>>;
  /** Maps each handle that a step made to the handle of the fixture's entity that it replaces. */
  renamed: ReadonlyMap<string, string>;
  /** A crash, a loop that never ends, or state left behind. */
  trouble: Finding | undefined;
  /** A write or a command that failed without telling the user. */
  silentFailure: Finding | undefined;
  /** A change outside `mayChange`. It is looked for only in a scene that has the `inScope` step. */
  outOfScope: Finding | undefined;
  brokenRule: { sentence: string; handle?: string } | undefined;
  /** The prompt that came when the answers had run out. */
  unanswered: Finding | undefined;
  /** Why the run says nothing either way: the engine lacks something, or the scene could not be made. */
  gap: string | undefined;
  followsRules: boolean;
  /** The curves that the routine drew. */
  newCurves: Curve[];
  /** The curves that the routine changed, as they now are, by the handles that they have in the fixture. */
  editedCurves: Map<string, Curve>;
  /** What the engine did without knowing that a real CAD does the same. */
  guessed: ReadonlySet<string>;
  /** The first prompt that refused its answer. */
  refusal: AskedPrompt | undefined;
  /** The text of each prompt that the routine gave. */
  prompts: string[];
  observations: Observations;
  replay: Pick<Counterexample, "run" | "inputs" | "settings" | "selected" | "isSecondRun" | "seesOnlyScreen">;
}

/** What all labs over one fixture share. */
export interface Workshop {
  task: Task;
  fixture: Fixture;
  runner: CaseRunner;
  seconds: number;
  /** Counts the runs, and notes the variables that were varied. */
  tally: { runs: number; settings: Set<string> };
  /** Lisp text to run in place of main.lsp. */
  source?: string;
  /** The lines of main.lsp that ran. */
  coverage: Variation["coverage"];
}

const TROUBLES = ["error", "state-leak", "endless-loop", "unknown-function", "version"];

/** Marks a scene in which the changes are compared with `mayChange`. */
export const inScope: Step = () => {};
/** Marks a scene that only the rules judge. Its outcome is left empty, since working it out takes time. */
export const onlyJudged: Step = () => {};

function brokenRuleOf(run: CaseRun): Attempt["brokenRule"] {
  const broken = run.ruleResults.find(({ failure }) => failure);
  const check = run.checks.find(({ pass }) => !pass);
  if (broken) return { sentence: `${check?.label}: ${broken.failure}`, handle: broken.handle };
  return check && { sentence: `${check.label}: ${check.actual} ≠ ${check.expected}` };
}

function underFixtureHandles(outcome: Outcome, scene: Scene): Outcome {
  const edits = outcome.edits.map((edit) => ({ ...edit, handle: scene.originOf(edit.handle) }));
  return { ...outcome, edits, selected: outcome.selected.map((handle) => scene.originOf(handle)) };
}

export class Lab {
  readonly workshop: Workshop;
  /** The entities of the fixture that this lab leaves out of every scene. */
  readonly absent: readonly string[];
  readonly attemptsSoFar: Attempt[] = [];

  constructor(workshop: Workshop, absent: readonly string[] = []) {
    this.workshop = workshop;
    this.absent = absent;
  }

  /** Whether the scenes of this lab have that entity of the fixture. Shrinking a counterexample leaves some out. */
  has(handle: string): boolean {
    return !this.absent.includes(handle);
  }

  without(handles: readonly string[]): Lab {
    return new Lab(this.workshop, [...this.absent, ...handles]);
  }

  /** A lab that runs other Lisp text in place of main.lsp. */
  running(source: string): Lab {
    return new Lab({ ...this.workshop, coverage: undefined, source }, this.absent);
  }

  /** Runs the routine in the scene that the steps make, or with no steps on the fixture itself. The result is cached by its steps. */
  attempt(...steps: Step[]): Attempt {
    const isSame = (known: Attempt): boolean =>
      known.steps.length === steps.length && known.steps.every((step, at) => step === steps[at]);
    const attempt = this.attemptsSoFar.find(isSame) ?? this.perform(steps);
    if (!this.attemptsSoFar.includes(attempt)) this.attemptsSoFar.push(attempt);
    return attempt;
  }

  /** Arranges the scene and runs the routine. The result stays in the fixture's drawing until the next run. */
  run(steps: readonly Step[], variation: Variation = {}): { run: CaseRun; scene: Scene } {
    const { runner, fixture, seconds, coverage, source } = this.workshop;
    let scene: Scene | undefined;
    const arranged: Variation = {
      withoutSetup: true,
      checks: "rules",
      seconds,
      coverage,
      source,
      ...variation,
      prepare: (session) => {
        const made = new Scene(session, fixture);
        scene = made;
        for (const record of this.absent.flatMap((handle) => made.entity(handle) ?? [])) made.drawing.remove(record);
        for (const step of steps) made.isImpossible ||= !tryStep(made, step);
        if (!made.followsRules) arranged.checks = "none";
        arranged.rehearsed = made.isSecondRun;
        return made.finish();
      },
    };
    const run = runner.run(arranged);
    return { run, scene: scene ?? new Scene(run.session, fixture) };
  }

  /** Looks at a scene without running the routine. */
  inspect<Result>(look: (scene: Scene) => Result, ...steps: Step[]): Result {
    return look(this.run(steps, { withoutRoutine: true, checks: "none" }).scene);
  }

  /** Looks at one entity of the fixture in a scene. Undefined if the scene lacks it. */
  inspectEntity<Result>(
    handle: string,
    look: (record: DrawingRecord, scene: Scene) => Result,
    ...steps: Step[]
  ): Result | undefined {
    return this.inspect(
      (scene) => {
        const record = scene.entity(handle);
        return record && look(record, scene);
      },
      ...steps,
    );
  }

  private perform(steps: readonly Step[]): Attempt {
    const { task, tally, fixture } = this.workshop;
    const { run, scene } = this.run(steps);
    const { drawing, variables } = run.session;
    const errors = run.errors.filter((finding) => !run.gaveUp || finding !== run.stoppedBy);
    const unanswered = run.ranOutOfInputs ? run.stoppedBy : undefined;
    const isJudged = run.ended && !unanswered;
    const { start, changes, answer } = run;
    const settings = [...scene.settings.keys()];
    tally.runs++;
    for (const name of settings) tally.settings.add(name);
    const leak = isJudged ? stateLeaks(task, run)[0] : undefined;
    const attempt: Attempt = {
      steps,
      outcome: underFixtureHandles(
        steps.includes(onlyJudged)
          ? { edits: [], added: [], others: [], reply: NO_REPLY, selected: [] }
          : outcomeOf({ drawing, start, changes, reply: run.replyWith(answer), selected: answer.selected }),
        scene,
      ),
      storedEdits: changes.flatMap(({ action, record, props }) =>
        action === "modify" && isMainEntity(record) ? props.map(({ name }) => name) : [],
      ),
      storedChanges: new Map(
        changes.flatMap(({ action, record, props }) =>
          action === "modify" ? [[scene.originOf(record.handle), new Set(props.map(({ name }) => name))] as const] : [],
        ),
      ),
      renamed: scene.renamed,
      trouble: unanswered
        ? undefined
        : (errors.find(({ kind, file }) => TROUBLES.includes(kind) && file !== task.checks.name) ??
          leak ??
          (fixture.showsErrors ? undefined : run.printedError)),
      silentFailure: errors.find(({ kind }) => kind === "silent-failure"),
      outOfScope:
        isJudged && steps.includes(inScope)
          ? [...scopeFindings(task, run), ...strandedAttributes(task, run)][0]
          : undefined,
      brokenRule: isJudged ? brokenRuleOf(run) : undefined,
      unanswered,
      gap: scene.isImpossible
        ? ""
        : errors.find(({ kind }) => kind === "unsupported" || kind === "too-slow" || kind === "limit")?.message,
      followsRules: scene.followsRules,
      newCurves: changes.flatMap(
        ({ action, record }) => (action === "add" && isMainEntity(record) && curveOf(drawing, record)) || [],
      ),
      editedCurves: new Map(
        changes.flatMap(({ action, record }) => {
          const curve = action === "modify" && isMainEntity(record) && curveOf(drawing, record);
          return curve ? [[scene.originOf(record.handle), curve] as const] : [];
        }),
      ),
      guessed: run.guessed,
      refusal: run.prompts.find(({ refusal }) => refusal),
      prompts: run.prompts.map(({ prompt }) => prompt),
      observations: run.observations,
      replay: {
        run: run.call.run,
        inputs: [...run.call.inputs],
        settings: {},
        ...(run.startingSelection.length > 0 && { selected: run.startingSelection.map(({ handle }) => handle) }),
        ...(scene.isSecondRun && { isSecondRun: true }),
        ...(run.session.seesOnlyScreen && { seesOnlyScreen: true }),
      },
    };
    drawing.journal.rollback(start);
    for (const name of settings) attempt.replay.settings[name] = variables.stored(name);
    return attempt;
  }
}

export const hasRules = (task: Task): boolean => task.rules.length > 0 || definesFunction(task.checks, "v:rules");

/** A lab over the fixture of a case. `seconds` is the limit for one run there. */
export function labFor(
  of: CaseRunner,
  fixture: Fixture,
  shared: Pick<Workshop, "seconds" | "tally" | "coverage">,
): Lab {
  return new Lab({
    ...shared,
    task: of.task,
    fixture,
    runner: new CaseRunner(of.task, of.taskCase, fixture.drawing, of.beat),
  });
}
