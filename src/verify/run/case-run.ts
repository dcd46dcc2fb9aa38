// Runs one case of a task from start to end: sets up the drawing, runs the routine, and applies the checks and rules.
import { catalogue } from "../../autocad/catalogue.ts";
import type { AskedPrompt } from "../../autocad/input/queue.ts";
import { openSession } from "../../autocad/open-session.ts";
import type { FileChange, WrittenFiles } from "../../autocad/sandbox.ts";
import { Selections } from "../../autocad/selection/state.ts";
import type { Session } from "../../autocad/session.ts";
import { CadproofError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTarget } from "../../base/target.ts";
import { type NamedChange, namedChanges } from "../../drawing/diff/changes.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { type Mark, ReadOnlyError } from "../../drawing/records/journal.ts";
import type { Coverage } from "../../lisp/analysis/coverage.ts";
import { codePageOf } from "../../lisp/code-page.ts";
import { findingOf, type LispError, Quit } from "../../lisp/errors.ts";
import { Runtime } from "../../lisp/runtime.ts";
import { plainOf, type Reply, writtenTexts } from "../meaning/reply.ts";
import type { CheckResult } from "../result.ts";
import type { Fact } from "../rules/facts.ts";
import { asItWas, drawingAt, type RuleResult, RuleSet } from "../rules/judge.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { TaskInput } from "../task/spec.ts";
import type { Task, TaskCase } from "../task/task.ts";
import { type Answer, CheckScript, NO_ANSWER, picksetsIn, ruleChecks } from "./check-script.ts";
import { type Given, givenIn, ruleVariables } from "./given.ts";
import { watchLeftovers } from "./leftovers.ts";
import { Observations } from "./observations.ts";

/** How the routine is called, and what the user answers. */
export interface Call {
  run: string;
  inputs: readonly TaskInput[];
}

/** Options that make one run differ from the case as it is written. */
export interface Variation {
  /** Changes the drawing and the session just before the routine runs. It may return a different call to make. */
  prepare?(session: Session): Call | undefined;
  /** Undoes what `prepare` did to the session, before the checks run. */
  restore?(session: Session): void;
  withoutSetup?: boolean;
  /** Which checks to run (default `all`). `rules` skips `v:before` and `v:after`, which fit only the task's own drawing. */
  checks?: "all" | "rules" | "none";
  withoutRoutine?: boolean;
  /** Lisp source to run in place of main.lsp. */
  source?: string;
  /** Whether to run the routine once beforehand, so that its second run is the one observed. */
  rehearsed?: boolean;
  seconds?: number;
  coverage?: Coverage;
}

export const CANCELLED = "Function cancelled";

/** Kinds of error that stop the routine part way, so that the drawing's state cannot be judged. */
const CUT_SHORT: ReadonlySet<string> = new Set(["unsupported", "endless-loop", "too-slow", "limit", "syntax"]);

/** Whether an error is the code's own fault. Esc and `exit` are not, nor is the CAD program's refusal, as of a locked layer. */
const isFault = (error: LispError): boolean =>
  !(error instanceof Quit) && error.message !== CANCELLED && !error.message.startsWith("Automation Error");

const sameFile = (a: FileChange, b: FileChange): boolean =>
  a.path === b.path && a.action === b.action && Buffer.compare(a.bytes ?? Buffer.of(), b.bytes ?? Buffer.of()) === 0;

export const isCancel = (input: TaskInput): boolean => typeof input === "object" && "cancel" in input;

/** One run of one case. Its changes stay in the drawing until the next run. */
export class CaseRun {
  readonly session: Session;
  readonly checks: CheckResult[] = [];
  readonly findings: Finding[] = [];
  readonly guessed = new Set<string>();
  readonly observations = new Observations();
  call: Call;
  answer: Answer = NO_ANSWER;
  changes: NamedChange[] = [];
  files: FileChange[] = [];
  ruleResults: RuleResult[] = [];
  /** The state of the drawing (a journal mark), the files and the selection when the routine started. */
  start: Mark;
  startingFiles: WrittenFiles | undefined;
  startingSelection: readonly DrawingRecord[] = [];
  /** The error that stopped the routine, or stopped verify.lsp before the routine ran. */
  stoppedBy: Finding | undefined;
  /** Whether the routine ran far enough for its changes to be judged. */
  ended = false;
  ranOutOfInputs = false;
  /** Whether the routine called `exit` or `quit`. */
  gaveUp = false;
  /** An error that the routine caught and only printed. To the user that is the same as a crash. */
  printedError: Finding | undefined;
  milliseconds = 0;

  private readonly caseName: string;
  private readonly script: CheckScript;
  private readonly hidden: string[] = [];
  /** Functions that restore verify.lsp's state, since `v:after` is called many times and must start the same each time. */
  private readonly rewinds: (() => void)[] = [];
  private filesBefore: FileChange[] = [];
  private hasRun = false;
  private known: { before?: Drawing; given?: Given[]; variables?: Record<string, Fact>; rules?: RuleSet } = {};

  constructor(
    private readonly task: Task,
    taskCase: TaskCase,
    drawing: Drawing,
    private readonly variation: Variation,
  ) {
    this.caseName = taskCase.name;
    this.call = { run: taskCase.run, inputs: taskCase.inputs ?? [] };
    const readFolders = task.folder ? [task.folder] : [];
    this.session = openSession({ drawing, target: parseTarget(task.target), readFolders, hiddenFiles: this.hidden });
    this.script = new CheckScript(this.session.createRuntime(), task.checks, taskCase.name, {
      after: drawing,
      before: () => (this.hasRun ? this.before : drawing),
      variables: () => (this.hasRun ? this.variables : {}),
      reply: () => this.replyWith(this.script.answer),
    });
    this.start = drawing.journal.mark();
    const startedAt = performance.now();
    this.stoppedBy = this.prepare();
    if (!this.stoppedBy) this.perform();
    variation.restore?.(this.session);
    if (this.ended && variation.checks !== "none") this.checks.push(...this.checkAfter(this.answer, this.findings));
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

  /** The answers given to the routine's prompts, with the points and entities that they stood for. */
  get given(): Given[] {
    const { session, start, call } = this;
    const kinds = session.inputs.expected.map(({ kind }) => kind);
    this.known.given ??= call.inputs.length
      ? asItWas(session.drawing, start, () => givenIn(session, call.inputs, kinds))
      : [];
    return this.known.given;
  }

  /** Collects the routine's output. Its files are read afresh, so that a file made wrong on purpose is seen. */
  replyWith({ value, output }: Answer): Reply {
    return {
      value: plainOf(value),
      output,
      files: writtenTexts(this.writtenFiles(), codePageOf(this.session.runtime)),
    };
  }

  /** Whether the checks and rules pass on the drawing as it is now. An error in the checks counts as a failure. */
  accepts(answer: Answer): boolean {
    const errors: Finding[] = [];
    return this.checkAfter(answer, errors).every((check) => check.pass) && errors.length === 0;
  }

  private get before(): Drawing {
    this.known.before ??= drawingAt(this.session.drawing, this.start);
    return this.known.before;
  }

  private get variables(): Record<string, Fact> {
    this.known.variables ??= ruleVariables(this.given, this.call.run, this.before);
    return this.known.variables;
  }

  private prepare(): Finding | undefined {
    const { session, script, variation } = this;
    const { checks = "all", withoutSetup } = variation;
    const needsScript = !withoutSetup || checks === "all" || (checks === "rules" && script.hasRules);
    const failure = this.inScript(() => {
      if (needsScript) script.load();
      if (!withoutSetup) script.call("v:setup");
      session.finish();
    });
    // A silent failure in `v:setup` is not the routine's fault, but is kept since it may explain a failed check.
    const unmade = session.findings.filter(({ kind }) => kind === "silent-failure");
    this.findings.push(...unmade.map((finding): Finding => ({ ...finding, severity: "warning" })));
    const stop = failure ?? (checks === "all" ? this.readOnly(() => script.call("v:before")) : undefined);
    this.checks.push(...script.takeResults());
    if (stop) this.findings.push(stop);
    else this.call = variation.prepare?.(session) ?? this.call;
    return stop;
  }

  private perform(): void {
    const { session, task, variation } = this;
    const earlierFindings = session.findings.length;
    this.filesBefore = session.fileChanges();
    this.startingFiles = session.files.snapshot();
    this.startingSelection = session.state(Selections).implied;
    this.rewinds.push(this.script.checkpoint());
    this.start = session.drawing.journal.mark();
    if (!variation.withoutRoutine) {
      const runtime = new Runtime({ host: session, catalogue, target: session.target, coverage: variation.coverage });
      runtime.awaitsExtensions = session.target.product.startsWith("autocad");
      this.stoppedBy = this.attempt(runtime, task.hiddenFiles, () => this.callRoutine(runtime));
      for (const name of runtime.guessed) this.guessed.add(name);
      const printed = [...runtime.errorsRead.values()].find(
        (error) => isFault(error) && this.answer.output.includes(error.message),
      );
      this.printedError = printed && findingOf(printed);
    }
    this.hasRun = true;
    this.ended = !CUT_SHORT.has(this.stoppedBy?.kind ?? "");
    if (this.ended) session.finish();
    const wasMeant = this.stoppedBy?.message === CANCELLED && this.prompts.some(({ answer }) => isCancel(answer));
    this.findings.push(
      ...session.findings.slice(earlierFindings),
      ...(this.stoppedBy && !wasMeant ? [this.stoppedBy] : []),
    );
    this.changes = namedChanges(session.drawing, this.start);
    this.files = this.writtenFiles().filter((file) => !this.filesBefore.some((old) => sameFile(old, file)));
  }

  private writtenFiles(): FileChange[] {
    return this.session.fileChanges().filter((file) => !file.temporary);
  }

  private callRoutine(runtime: Runtime): void {
    const { session, task, variation } = this;
    const { run, inputs } = this.call;
    runtime.evalText(variation.source ?? task.main.text, task.main.name);
    if (namedChanges(session.drawing, this.start).some(({ record }) => isMainEntity(record))) {
      const [message, suggestion] = messages().verify.changesOnLoading(task.main.name);
      this.findings.push({ kind: "out-of-scope", severity: "error", message, suggestion });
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
      value = this.observations.during(session, () => runtime.evalText(run, RUN_FILE));
    } catch (error) {
      // A routine that is cancelled with Esc must clean up too, so what it leaves behind is reported.
      if (error instanceof Error && error.message === CANCELLED) this.findings.push(...leftovers());
      throw error;
    } finally {
      const selected = selections.implied === preselected ? [] : selections.implied;
      this.answer = { value, output: session.output.slice(printed), selected };
      this.rewinds.push(...picksetsIn(value).map((set) => set.checkpoint()));
    }
    this.findings.push(...leftovers());
  }

  /** Runs the checks that follow the routine. Errors in verify.lsp are added to `errors`. */
  private checkAfter(answer: Answer, errors: Finding[]): CheckResult[] {
    const { session, script, task, variation } = this;
    for (const rewind of this.rewinds) rewind();
    session.state(Selections).implied = answer.selected;
    script.answer = answer;
    const failure = this.readOnly(() => {
      if (variation.checks !== "rules") script.call("v:after");
      script.call("v:rules");
    });
    if (failure) errors.push(failure);
    if (task.rules.length === 0) return script.takeResults();
    this.known.rules ??= new RuleSet(task.rules, this.before, this.variables);
    const changes = session.drawing.journal.changesSince(this.start).filter((change) => change.kind === "record");
    this.ruleResults = this.known.rules.judge(session.drawing, changes, this.replyWith(answer)).results;
    return [...script.takeResults(), ...ruleChecks(this.ruleResults, this.caseName)];
  }

  private readOnly(job: () => void): Finding | undefined {
    const { journal } = this.session.drawing;
    const filesBefore = this.session.files.revision;
    let wrote = false;
    journal.readOnly = true;
    const failure = this.inScript(() => {
      try {
        job();
        if (this.session.files.revision !== filesBefore) throw new ReadOnlyError();
      } catch (error) {
        wrote = error instanceof ReadOnlyError;
        throw error;
      }
    });
    journal.readOnly = false;
    const [message, suggestion] = messages().verify.checksCannotWrite;
    return failure && wrote ? { ...failure, message, suggestion } : failure;
  }

  /** Runs code of verify.lsp. It may not load the routine, which could then redefine the checks. */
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
      const code = error instanceof CadproofError ? error.code : "";
      this.gaveUp ||= error instanceof Quit;
      this.ranOutOfInputs ||= code === "out-of-inputs";
      // A file whose encoding is uncertain is reported as unsupported, since that is not the routine's fault.
      return code === "unsure-encoding" ? { ...findingOf(error), kind: "unsupported" } : findingOf(error);
    }
  }
}

/** Runs one case as often as needed. Every run starts from the drawing as it was opened. */
export class CaseRunner {
  /** Called between steps, so that the watchdog knows that the worker is alive. */
  readonly beat: () => void;

  constructor(
    readonly task: Task,
    readonly taskCase: TaskCase,
    readonly drawing: Drawing,
    beat: () => void = () => {},
  ) {
    this.beat = beat;
  }

  run(variation: Variation = {}): CaseRun {
    this.beat();
    this.drawing.journal.rollback(this.drawing.journal.opening);
    return new CaseRun(this.task, this.taskCase, this.drawing, variation);
  }
}
