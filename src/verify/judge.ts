// Verifies one task, from lint to verdict. It runs users' Lisp, so it must be called in the isolated worker thread.
import { describeInput } from "../autocad/input/queue.ts";
import type { Finding } from "../base/findings.ts";
import { inLanguage, messages } from "../base/messages/messages.ts";
import { Coverage } from "../lisp/analysis/coverage.ts";
import { prin1 } from "../lisp/printer.ts";
import { Evidence, inCase } from "./evidence.ts";
import { emptyResult, type Level, type VerifyResult, verdictOf } from "./result.ts";
import { type CaseRun, type CaseRunner, isCancel } from "./run/case-run.ts";
import { changeCounts, changeGroups } from "./run/change-groups.ts";
import { lintChecks, lintSource, onlyGivesDefaults, runnersOf, unusedRules } from "./run/runners.ts";
import { drawingRules, scopeFindings, stateLeaks, strandedAttributes } from "./run/scope.ts";
import { spoilAnswer } from "./spoil/answer.ts";
import { DrawingSpoiler } from "./spoil/drawing.ts";
import { tryMutants } from "./spoil/mutants.ts";
import { undefinedRun } from "./task/run-call.ts";
import { requiredTrials, type Task } from "./task/task.ts";
import { fixtureOf } from "./trials/fixture.ts";
import { type PassedCase, runTrials, type TrialOptions } from "./trials/trials.ts";

export interface JudgeOptions extends Omit<TrialOptions, "coverage"> {
  level: Level;
  beat?(): void;
}

const LONGEST_OUTPUT = 20_000;

const changedNothing = (run: CaseRun): boolean => run.changes.length + run.files.length === 0;

class Judge {
  private readonly result: VerifyResult;
  private readonly evidence: Evidence;
  private readonly words = messages().verify;
  private readonly coverage = new Coverage();
  private readonly guessed = new Set<string>();
  private readonly runs: CaseRun[] = [];
  private readonly passed: PassedCase[] = [];
  /** The cases in which the routine does nothing and the checks accept that. */
  private readonly idle: CaseRunner[] = [];

  constructor(
    private readonly task: Task,
    private readonly options: JudgeOptions,
  ) {
    this.result = emptyResult(task, options.level);
    this.evidence = new Evidence(task);
  }

  verify(runners: readonly CaseRunner[]): VerifyResult {
    const { task, result } = this;
    // The linter's guesses about leaked variables are dropped, since running the routine shows the real leaks.
    this.report([...lintSource(task, task.main).filter(({ kind }) => kind !== "state-leak"), ...lintChecks(task)]);
    const parses = !result.findings.some(({ kind, severity }) => kind === "syntax" && severity === "error");
    if (parses) this.report(task.cases.flatMap(({ run }) => undefinedRun(run, task.main) ?? []));
    for (const runner of parses ? runners : []) this.runCase(runner);
    if (!this.hasFailed && this.runs.length === result.cases.length) this.tryFurther();
    else this.evidence.caveats.add(this.words.stoppedEarly);
    return this.conclude();
  }

  private get hasFailed(): boolean {
    return verdictOf(this.result.checks, this.result.findings) === "failed";
  }

  /** The names of the trials to run. At level `quick`, these are only the ones that the task requires. */
  private get trials(): TrialOptions["only"] {
    const { level, only } = this.options;
    return only ?? (level === "quick" ? requiredTrials(this.task) : undefined);
  }

  /** Adds findings to the result. A problem that both the linter and a run find is reported once. */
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

  private runCase(runner: CaseRunner): void {
    const { task, result, evidence } = this;
    const { name } = runner.taskCase;
    const run = runner.run({ coverage: this.coverage });
    if (onlyGivesDefaults(runner, run)) return void evidence.caveats.add(this.words.baseCaseSkipped);
    result.checks = result.checks.concat(run.checks);
    this.report(
      [
        ...run.findings,
        ...(run.ended ? [...scopeFindings(task, run), ...stateLeaks(task, run), ...strandedAttributes(task, run)] : []),
      ],
      name,
    );
    result.changeGroups.push(...changeGroups(name, run.changes, run.files, run.observations.written));
    result.cases.push({
      name,
      run: run.call.run,
      value: prin1(run.answer.value).slice(0, LONGEST_OUTPUT),
      output: run.answer.output.slice(0, LONGEST_OUTPUT),
      prompts: run.prompts.map(({ prompt, answer }) => ({ prompt, answer: describeInput(answer) })),
      kinds: run.session.inputs.expected.map(({ kind }) => kind),
    });
    for (const guess of run.guessed) this.guessed.add(guess);
    if (!run.passed || this.hasFailed) return;
    if (run.session.inputs.remaining) evidence.caveats.add(this.words.unusedInputs(run.session.inputs.remaining));
    this.runs.push(run);
    if (this.trials?.length !== 0)
      this.passed.push({ runner, fixture: fixtureOf(run), milliseconds: run.milliseconds });
    this.testChecks(runner, run);
  }

  private testChecks(runner: CaseRunner, run: CaseRun): void {
    const { evidence, words } = this;
    const { name, inputs } = runner.taskCase;
    const spoiler = new DrawingSpoiler(runner, run, evidence);
    if (!run.checks.some(({ layer }) => layer === "after")) {
      if (changedNothing(run) && (inputs?.some(isCancel) || this.task.rules.length > 0))
        return void this.idle.push(runner);
      evidence.doubt(words.noChecks, name);
    } else if (spoiler.rejectsNothingDone()) {
      spoiler.spoilChanges();
      spoilAnswer(runner, run, evidence, changedNothing(run) && drawingRules(this.task).length === 0);
    } else if (changedNothing(run)) this.idle.push(runner);
    else evidence.doubt(words.passWithNothingDone, name);
    // The checks must pass again on the same result. If they always failed, they would seem to catch every wrong one.
    if (!run.accepts(run.answer)) evidence.doubt(words.unrepeatable, name);
  }

  private tryFurther(): void {
    const { task, result, evidence, words, runs, coverage } = this;
    const working = this.passed.filter(({ runner }) => !this.idle.includes(runner));
    const changesSomething = runs.some((run) => !changedNothing(run));
    // If the routine does nothing in every case and the checks accept that, they have proved nothing.
    if (this.idle.length === runs.length) evidence.doubt(words.passWithNothingDone, this.idle[0]?.taskCase.name);
    else if (!changesSomething && drawingRules(task).length > 0) evidence.doubt(words.nothingChanged);
    evidence.findings.push(...unusedRules(task, runs));
    Object.assign(result, runTrials(task, working, evidence, { ...this.options, only: this.trials, coverage }));
    if (this.options.level === "quick") evidence.gaps.add(words.quickLevel);
    else if (this.options.only) evidence.doubt(words.onlySomeTrials(this.options.only));
    else if (!changesSomething && !evidence.findings.some(({ severity }) => severity === "error"))
      tryMutants(working, evidence);
  }

  private conclude(): VerifyResult {
    const { task, result, evidence, words } = this;
    if (task.unmeasurable) evidence.doubt(words.unmeasurable(task.unmeasurable));
    const findings = [...result.findings, ...evidence.findings];
    const branches = result.cases.length ? this.coverage.branches(task.main.text, task.main.name) : [];
    const uncoveredLines = [
      ...new Set(branches.filter(({ taken, kind }) => !taken && kind !== "skip").map(({ line }) => line)),
    ];
    // A function was never called if its first branch, which is its own body, was never taken.
    const uncalled = branches.filter(
      (branch) => !branch.taken && branch === branches.find(({ name }) => name === branch.name),
    );
    const gaps = [
      ...(task.unmeasurable ? words.unmeasurable(task.unmeasurable).slice(0, 1) : []),
      ...findings.filter(({ kind }) => kind === "unsupported").map(({ message }) => words.unsupported(message)),
      ...(task.mayChange ? [] : [words.noScope]),
      ...evidence.gaps,
    ];
    const notVerified = [
      ...result.waived.map((name) => words.waived(name, messages().trials.titles[name])),
      ...gaps,
      ...evidence.caveats,
      ...(uncoveredLines.length ? [words.uncovered(task.main.name, uncoveredLines)] : []),
      ...(this.guessed.size ? [words.guessed([...this.guessed].sort())] : []),
      words.embeddedHost(task.target),
    ];
    const verdict = verdictOf(result.checks, findings);
    return {
      ...result,
      ok: verdict === "verified",
      verdict,
      findings,
      changes: changeCounts(result.changeGroups),
      gaps: [...new Set(gaps)],
      notVerified: [...new Set(notVerified)],
      spoiled: evidence.spoiled,
      unnoticed: evidence.unnoticed,
      uncoveredLines,
      uncalledFunctions: [...new Set(uncalled.map(({ name }) => name.toLowerCase()))],
    };
  }
}

export function judge(task: Task, options: JudgeOptions): Promise<VerifyResult> {
  return inLanguage(task.language, async () => new Judge(task, options).verify(await runnersOf(task, options.beat)));
}
