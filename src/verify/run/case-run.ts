import { catalogue } from "../../autocad/catalogue.ts";
import type { AskedPrompt } from "../../autocad/input/queue.ts";
import { openSession } from "../../autocad/open-session.ts";
import type { FileChange } from "../../autocad/sandbox.ts";
import { Selections } from "../../autocad/selection/state.ts";
import type { Session } from "../../autocad/session.ts";
import { CadproofError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { parseTarget } from "../../base/target.ts";
import { type NamedChange, namedChanges } from "../../drawing/diff/changes.ts";
import { type Drawing, isMainEntity } from "../../drawing/drawing.ts";
import { type Mark, ReadOnlyError } from "../../drawing/records/journal.ts";
import type { Coverage } from "../../lisp/analysis/coverage.ts";
import { findingOf } from "../../lisp/errors.ts";
import { Runtime } from "../../lisp/runtime.ts";
import type { CheckResult } from "../result.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { Task, TaskCase, TaskInput } from "../task/task.ts";
import { type Answer, CheckScript, NO_ANSWER, picksetsIn } from "./check-script.ts";
import { watchLeftovers } from "./leftovers.ts";

/** How one play differs from the case as it is written. */
export interface Variation {
  /** Changes the drawing after `v:setup`. */
  prepare?(session: Session): void;
  withoutSetup?: boolean;
  /** Calls neither `v:before` nor `v:after`. */
  withoutChecks?: boolean;
  withoutRoutine?: boolean;
  /** In place of main.lsp's text. */
  source?: string;
  run?: string;
  inputs?: TaskInput[];
  cancelAt?: number;
  /** Calls the routine once before the call that is looked at. */
  rehearsed?: boolean;
  seconds?: number;
  coverage?: Coverage;
}

export const CANCELLED = "Function cancelled";

/** After these the drawing is half way through the work, and says nothing about the routine. */
const CUT_SHORT: ReadonlySet<string> = new Set(["unsupported", "endless-loop", "too-slow", "limit", "syntax"]);

const sameFile = (a: FileChange, b: FileChange): boolean =>
  a.path === b.path && a.action === b.action && Buffer.compare(a.bytes ?? Buffer.of(), b.bytes ?? Buffer.of()) === 0;

/** One case played from start to end. Its result stays in the drawing until the stage plays again. */
export class CaseRun {
  readonly session: Session;
  readonly checks: CheckResult[] = [];
  readonly findings: Finding[] = [];
  readonly guessed = new Set<string>();
  answer: Answer = NO_ANSWER;
  changes: NamedChange[] = [];
  files: FileChange[] = [];
  /** The drawing when the routine started. */
  start: Mark;
  /** The error that ended the routine, or the script before it. */
  stoppedBy: Finding | undefined;
  /** Whether the routine ran far enough for its changes to be judged. */
  ended = false;
  /** Whether the script got through `v:setup` and `v:before` with no error. */
  began = false;
  ranOutOfInputs = false;
  milliseconds = 0;

  private readonly task: Task;
  private readonly variation: Variation;
  private readonly script: CheckScript;
  private readonly hidden: string[] = [];
  /** `v:after` is called many times, and each call must start as the first did. */
  private readonly rewinds: (() => void)[] = [];

  constructor(task: Task, taskCase: TaskCase, drawing: Drawing, variation: Variation) {
    this.task = task;
    this.variation = variation;
    this.session = openSession({
      drawing,
      target: parseTarget(task.target),
      cancelAt: variation.cancelAt,
      readFolders: task.folder ? [task.folder] : [],
      hiddenFiles: this.hidden,
    });
    this.script = new CheckScript(this.session.createRuntime(), task.checks, taskCase.name);
    this.start = drawing.journal.mark();
    const startedAt = performance.now();
    this.stoppedBy = this.prepare();
    this.began = !this.stoppedBy;
    if (this.began) this.perform(variation.run ?? taskCase.run, variation.inputs ?? taskCase.inputs ?? []);
    if (this.ended && !variation.withoutChecks) this.keep(this.checkAfter(this.answer));
    const unseen = this.session.findings.filter(({ kind }) => kind === "unsupported");
    this.findings.push(...unseen.filter((finding) => !this.findings.includes(finding)));
    for (const name of this.script.runtime.guessed) this.guessed.add(name);
    this.milliseconds = performance.now() - startedAt;
  }

  get prompts(): readonly AskedPrompt[] {
    return this.session.prompts;
  }

  get errors(): Finding[] {
    return this.findings.filter((finding) => finding.severity === "error");
  }

  get passed(): boolean {
    return this.errors.length === 0 && this.checks.every((check) => check.pass);
  }

  /** Whether `v:after` passes on the drawing as it is now. An error in the checks counts as noticing. */
  accepts(answer: Answer): boolean {
    const error = this.checkAfter(answer);
    return this.script.takeResults().every((check) => check.pass) && !error;
  }

  private prepare(): Finding | undefined {
    const { session, script, variation } = this;
    const failure = this.inScript(() => {
      script.load();
      if (!variation.withoutSetup) script.setUp();
      session.finish();
    });
    // A fixture that was not made as written is no fault of the routine, but may explain a failed check.
    const unmade = session.findings.filter(({ kind }) => kind === "silent-failure");
    this.findings.push(...unmade.map((finding): Finding => ({ ...finding, severity: "warning" })));
    if (this.keep(failure)) return failure;
    variation.prepare?.(session);
    return this.keep(variation.withoutChecks ? undefined : this.readOnly(() => script.before()));
  }

  private perform(run: string, inputs: readonly TaskInput[]): void {
    const { session, task, variation } = this;
    const { journal } = session.drawing;
    const filesBefore = session.fileChanges();
    const earlierFindings = session.findings.length;
    this.rewinds.push(this.script.checkpoint());
    this.start = journal.mark();
    if (!variation.withoutRoutine) {
      const runtime = new Runtime({ host: session, catalogue, target: session.target, coverage: variation.coverage });
      this.stoppedBy = this.attempt(runtime, task.hiddenFiles, () => this.callRoutine(runtime, run, inputs));
      for (const name of runtime.guessed) this.guessed.add(name);
    }
    this.ended = !CUT_SHORT.has(this.stoppedBy?.kind ?? "");
    if (this.ended) session.finish();
    const wasMeant = this.stoppedBy?.message === CANCELLED && this.prompts.some(({ answer }) => isCancel(answer));
    this.findings.push(
      ...session.findings.slice(earlierFindings),
      ...(this.stoppedBy && !wasMeant ? [this.stoppedBy] : []),
    );
    this.changes = namedChanges(session.drawing, this.start);
    this.files = session
      .fileChanges()
      .filter((file) => !file.temporary && !filesBefore.some((old) => sameFile(old, file)));
  }

  private callRoutine(runtime: Runtime, run: string, inputs: readonly TaskInput[]): void {
    const { session, task, variation } = this;
    runtime.evalText(variation.source ?? task.main.text, task.main.name);
    if (namedChanges(session.drawing, this.start).some(({ record }) => isMainEntity(record))) {
      const message = `Loading ${task.main.name} changes the drawing's entities, before anything is called.`;
      this.findings.push({
        kind: "out-of-scope",
        severity: "error",
        message,
        suggestion: "Do the work inside the function.",
      });
    }
    if (variation.rehearsed) {
      session.inputs.add(...inputs);
      runtime.evalText(run, RUN_FILE);
      session.finish();
      this.start = session.drawing.journal.mark();
    }
    const printed = session.output.length;
    const selections = session.state(Selections);
    const preselected = selections.implied;
    const leftovers = watchLeftovers(session, runtime);
    session.inputs.add(...inputs);
    let value = NO_ANSWER.value;
    try {
      value = runtime.evalText(run, RUN_FILE);
    } catch (error) {
      // Esc is an ordinary way to end, and must leave things as tidy.
      if (error instanceof Error && error.message === CANCELLED) this.findings.push(...leftovers());
      throw error;
    } finally {
      const selected = selections.implied === preselected ? [] : selections.implied;
      this.answer = { value, output: session.output.slice(printed), selected };
      this.rewinds.push(...picksetsIn(value).map((set) => set.checkpoint()));
    }
    this.findings.push(...leftovers());
  }

  private checkAfter(answer: Answer): Finding | undefined {
    for (const rewind of this.rewinds) rewind();
    this.session.state(Selections).implied = answer.selected;
    return this.readOnly(() => this.script.after(answer));
  }

  private keep(failure: Finding | undefined): Finding | undefined {
    for (const check of this.script.takeResults()) this.checks.push(check);
    if (failure) this.findings.push(failure);
    return failure;
  }

  private readOnly(job: () => void): Finding | undefined {
    const { journal } = this.session.drawing;
    const filesBefore = this.session.files.revision;
    journal.readOnly = true;
    const failure = this.inScript(() => {
      job();
      if (this.session.files.revision !== filesBefore) throw new ReadOnlyError();
    });
    journal.readOnly = false;
    if (failure?.message !== new ReadOnlyError().message) return failure;
    return { ...failure, message: "v:before and v:after cannot write.", suggestion: "Make the fixture in v:setup." };
  }

  /** The script cannot load the routine, which could then redefine the checks. */
  private inScript(job: () => void): Finding | undefined {
    const { path } = this.task.main;
    return this.attempt(this.script.runtime, path ? [path] : [], job);
  }

  private attempt(runtime: Runtime, hiddenFiles: readonly string[], job: () => void): Finding | undefined {
    this.hidden.splice(0, this.hidden.length, ...hiddenFiles);
    this.session.runtime = runtime;
    runtime.deadline = performance.now() + (this.variation.seconds ?? this.task.timeout) * 1000;
    try {
      job();
      return undefined;
    } catch (error) {
      this.ranOutOfInputs ||= error instanceof CadproofError && error.code === "out-of-inputs";
      return findingOf(error);
    }
  }
}

export const isCancel = (input: TaskInput): boolean => typeof input === "object" && "cancel" in input;

/** A case and its drawing. Every play starts from the drawing as it was opened. */
export class CaseRunner {
  readonly task: Task;
  readonly taskCase: TaskCase;
  readonly drawing: Drawing;
  /** Called between steps, so that the watchdog knows that the worker is alive. */
  readonly beat: () => void;

  constructor(task: Task, taskCase: TaskCase, drawing: Drawing, beat: () => void) {
    this.task = task;
    this.taskCase = taskCase;
    this.drawing = drawing;
    this.beat = beat;
  }

  run(variation: Variation = {}): CaseRun {
    this.beat();
    this.drawing.journal.rollback(this.drawing.journal.opening);
    return new CaseRun(this.task, this.taskCase, this.drawing, variation);
  }

  /** The same case on another drawing. */
  over(drawing: Drawing): CaseRunner {
    return new CaseRunner(this.task, this.taskCase, drawing, this.beat);
  }
}
