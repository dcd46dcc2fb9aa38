// The verification of one task, from lint to verdict. It runs users' Lisp, so it belongs in the contained worker.
import { basename } from "node:path";
import { catalogue } from "../autocad/catalogue.ts";
import { describeInput } from "../autocad/input/queue.ts";
import { UsageError } from "../base/errors.ts";
import type { Finding } from "../base/findings.ts";
import { parseTarget } from "../base/target.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { Coverage } from "../lisp/analysis/coverage.ts";
import { lintFiles } from "../lisp/lint/lint.ts";
import { prin1 } from "../lisp/printer.ts";
import { blankDrawing, openDrawing } from "../storage/open.ts";
import { Evidence, inCase } from "./evidence.ts";
import { emptyResult, type Level, type VerifyResult, verdictOf } from "./result.ts";
import { type CaseRun, CaseRunner, isCancel } from "./run/case-run.ts";
import { changeCounts, changeGroups } from "./run/change-groups.ts";
import { CHECK_FUNCTIONS } from "./run/check-script.ts";
import { checkScopeRules, drawingRules, scopeFindings, stateLeaks, strandedAttributes } from "./run/scope.ts";
import { spoilAnswer } from "./spoil/answer.ts";
import { DrawingSpoiler } from "./spoil/drawing.ts";
import { tryMutants } from "./spoil/mutants.ts";
import { faultOfRun, undefinedRun } from "./task/run-call.ts";
import type { Task, TaskSource } from "./task/task.ts";
import { tryConditions } from "./trials/conditions.ts";
import { type PassedCase, passedCase } from "./trials/passed-case.ts";
import { trySpecialCasing } from "./trials/special-casing.ts";

export interface JudgeOptions {
  level: Level;
  beat?(): void;
}

const LONGEST_OUTPUT = 20_000;

export function lintSource(task: Task, { name, text }: TaskSource, known: readonly string[] = []): Finding[] {
  return lintFiles([{ file: name, text }], { catalogue, target: parseTarget(task.target), known })[0]!.findings;
}

export const lintChecks = (task: Task): Finding[] =>
  lintSource(task, task.checks, Object.keys(CHECK_FUNCTIONS)).filter(({ severity }) => severity === "error");

/** Refuses a task that is wrongly written, and opens each of its drawings once. */
export async function runnersOf(task: Task, beat: () => void = () => {}): Promise<CaseRunner[]> {
  checkScopeRules(task);
  const drawings = new Map<string | undefined, Drawing>();
  for (const { run, drawing } of task.cases) {
    const fault = faultOfRun(run);
    if (fault) throw new UsageError("bad-task", `task.yaml: ${fault}`);
    if (!drawings.has(drawing)) drawings.set(drawing, drawing ? await openDrawing(drawing) : blankDrawing());
    beat();
  }
  return task.cases.map((taskCase) => new CaseRunner(task, taskCase, drawings.get(taskCase.drawing)!, beat));
}

/** Beside named cases, the task's own run may be there only to give them defaults. */
export function onlyGivesDefaults({ task, taskCase }: CaseRunner, play: CaseRun): boolean {
  if (taskCase.name !== "" || task.cases.length === 1) return false;
  return play.ranOutOfInputs ? !taskCase.inputs : play.passed && !play.checks.some(({ layer }) => layer === "after");
}

const changedNothing = (play: CaseRun): boolean => play.changes.length + play.files.length === 0;

class Judge {
  private readonly task: Task;
  private readonly options: JudgeOptions;
  private readonly result: VerifyResult;
  private readonly evidence: Evidence;
  private readonly coverage = new Coverage();
  private readonly guessed = new Set<string>();
  private readonly passed: PassedCase[] = [];
  /** Cases whose checks accept a run that does nothing, and in which the routine does nothing. */
  private readonly idle: CaseRunner[] = [];

  constructor(task: Task, options: JudgeOptions) {
    this.task = task;
    this.options = options;
    this.result = emptyResult(task, options.level);
    this.evidence = new Evidence(task.request);
  }

  verify(stages: readonly CaseRunner[]): VerifyResult {
    const { task, result } = this;
    // The run shows which variables really leak.
    this.report([...lintSource(task, task.main).filter(({ kind }) => kind !== "state-leak"), ...lintChecks(task)]);
    const parses = !result.findings.some(({ kind, severity }) => kind === "syntax" && severity === "error");
    if (parses) this.report(task.cases.flatMap(({ run }) => undefinedRun(run, task.main) ?? []));
    for (const stage of parses ? stages : []) this.playCase(stage);
    if (!this.hasFailed && this.passed.length === result.cases.length) this.tryFurther();
    else this.evidence.caveats.add(this.evidence.words.stoppedEarly);
    return this.conclude();
  }

  private get hasFailed(): boolean {
    return verdictOf(this.result.checks, this.result.findings) === "failed";
  }

  /** What lint and a run both find is told once. */
  private report(findings: readonly Finding[], caseName = ""): void {
    for (const finding of findings) {
      const twin = (known: Finding): boolean =>
        known.kind === finding.kind &&
        known.severity === finding.severity &&
        known.file === finding.file &&
        known.line === finding.line &&
        known.message.endsWith(finding.message);
      if (!this.result.findings.some(twin))
        this.result.findings.push({ ...finding, message: inCase(caseName) + finding.message });
    }
  }

  private playCase(stage: CaseRunner): void {
    const { task, result, evidence } = this;
    const { name, run } = stage.taskCase;
    const play = stage.run({ coverage: this.coverage });
    if (onlyGivesDefaults(stage, play)) return void evidence.caveats.add(evidence.words.baseCaseSkipped);
    result.checks = result.checks.concat(play.checks);
    this.report(
      [
        ...play.findings,
        ...(play.ended ? [...scopeFindings(task, play), ...stateLeaks(task, play), ...strandedAttributes(play)] : []),
      ],
      name,
    );
    result.changeGroups.push(...changeGroups(name, play.changes, play.files));
    result.cases.push({
      name,
      run,
      value: prin1(play.answer.value).slice(0, LONGEST_OUTPUT),
      output: play.answer.output.slice(0, LONGEST_OUTPUT),
      prompts: play.prompts.map(({ prompt, answer }) => ({ prompt, answer: describeInput(answer) })),
    });
    for (const guess of play.guessed) this.guessed.add(guess);
    if (!play.passed || this.hasFailed) return;
    if (play.session.inputs.remaining) evidence.caveats.add(evidence.words.unusedInputs(play.session.inputs.remaining));
    this.passed.push(passedCase(stage, play));
    this.testChecks(stage, play);
  }

  private testChecks(stage: CaseRunner, play: CaseRun): void {
    const { evidence } = this;
    const prefix = inCase(stage.taskCase.name);
    const spoiler = new DrawingSpoiler(stage, play, evidence);
    if (!play.checks.some(({ layer }) => layer === "after")) {
      if (changedNothing(play) && stage.taskCase.inputs?.some(isCancel)) return void this.idle.push(stage);
      evidence.caveats.add(evidence.words.noChecks);
      evidence.doubt(
        `${prefix}There are no checks of the result.`,
        "Define (v:after) in verify.lsp, and call vcheck in it.",
      );
    } else if (spoiler.rejectsNothingDone()) {
      spoiler.spoilChanges();
      spoilAnswer(stage, play, evidence, changedNothing(play) && drawingRules(this.task).length === 0);
    } else if (changedNothing(play)) this.idle.push(stage);
    else this.doubtNothingDone(stage);
    // Checks that fail whatever they are shown would seem to notice everything.
    if (!play.accepts(play.answer)) {
      evidence.doubt(
        `${prefix}The checks fail when they are run again on the same result, so they cannot be tested.`,
        "Make v:after read only the drawing, the result, and variables that v:before set.",
      );
    }
  }

  private doubtNothingDone({ taskCase }: CaseRunner): void {
    const suggestion = "Check something that is false until the routine has done its work.";
    this.evidence.doubt(`${inCase(taskCase.name)}The checks pass when nothing is done.`, suggestion);
  }

  private tryFurther(): void {
    const { task, result, evidence, passed } = this;
    const full = this.options.level === "full";
    const working = passed.filter(({ stage }) => !this.idle.includes(stage));
    const drawing = passed.find(({ outcome }) => outcome.changes.length > 0);
    // A case with nothing to do is a fair test only beside one with something to do.
    if (working.length === 0) this.doubtNothingDone(passed[0]!.stage);
    else if (!drawing && drawingRules(task).length > 0) {
      const message = "mayChange lists changes, but the routine changed nothing in any case.";
      evidence.doubt(message, "Give it something to change in v:setup or the drawing, or write mayChange: [].");
    }
    result.conditions = tryConditions(drawing ?? working[0] ?? passed[0]!, evidence, full);
    if (!full) return void evidence.caveats.add(evidence.words.quickLevel);
    trySpecialCasing(working, evidence);
    if (!drawing) tryMutants(passed, evidence);
  }

  private conclude(): VerifyResult {
    const { task, result, evidence } = this;
    const { words } = evidence;
    if (task.unmeasurable) evidence.doubt(`A person must judge this: ${task.unmeasurable}`, "");
    const findings = [...result.findings, ...evidence.findings];
    const branches = result.cases.length ? this.coverage.branches(task.main.text, task.main.name) : [];
    const missedLines = (isSkip: boolean): number[] => [
      ...new Set(branches.filter(({ taken, kind }) => !taken && (kind === "skip") === isSkip).map(({ line }) => line)),
    ];
    const [uncoveredLines, neverFalse] = [missedLines(false), missedLines(true)];
    // A function's own branch comes before those of the lambdas in it.
    const uncalled = branches.filter(
      (branch) => !branch.taken && branch === branches.find(({ name }) => name === branch.name),
    );
    const drawings = [...new Set(task.cases.flatMap(({ drawing }) => (drawing ? [basename(drawing)] : [])))];
    const notVerified = [
      task.unmeasurable && words.unmeasurable(task.unmeasurable),
      ...findings.filter(({ kind }) => kind === "unsupported").map(({ message }) => words.unsupported(message)),
      !task.mayChange && words.noScope,
      ...evidence.caveats,
      uncoveredLines.length > 0 && words.uncovered(task.main.name, uncoveredLines),
      neverFalse.length > 0 && words.neverFalse(task.main.name, neverFalse),
      this.guessed.size > 0 && words.guessed([...this.guessed].sort()),
      words.onlyFixtures(drawings),
      words.embeddedHost(task.target),
      words.otherReleases(task.target),
    ].filter((line): line is string => Boolean(line));
    const verdict = verdictOf(result.checks, findings);
    const { spoiled, unnoticed } = evidence;
    const changes = changeCounts(result.changeGroups);
    return {
      ...result,
      ok: verdict === "verified",
      verdict,
      findings,
      changes,
      notVerified: [...new Set(notVerified)],
      spoiled,
      unnoticed,
      uncoveredLines,
      uncalledFunctions: [...new Set(uncalled.map(({ name }) => name.toLowerCase()))],
    };
  }
}

export async function judge(task: Task, options: JudgeOptions): Promise<VerifyResult> {
  return new Judge(task, options).verify(await runnersOf(task, options.beat));
}
