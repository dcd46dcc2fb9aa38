import type { Input } from "../../autocad/input/queue.ts";
import { openSession } from "../../autocad/open-session.ts";
import { Selections } from "../../autocad/selection/state.ts";
import type { Session } from "../../autocad/session.ts";
import { CLOCKS, COMPUTED } from "../../autocad/variables/computed.ts";
import { CadproofError } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import { parseTarget } from "../../base/target.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { VariableValue } from "../../drawing/variables/system.ts";
import { findingOf, LispError, Quit } from "../../lisp/errors.ts";
import type { Observer } from "../../lisp/observer.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { headOf, isDefinition, type Node } from "../../lisp/syntax/tree.ts";
import type { Sym, Value } from "../../lisp/values.ts";
import { CANCELLED, CaseRun } from "../../verify/run/case-run.ts";
import type { FailureKind, Plan } from "./protocol.ts";
import { Stack } from "./stack.ts";

const EVALUATION_SECONDS = 5;

/** A point at which a run can stop. Runs are repeatable, so its sequence number, `tick`, identifies it. */
export interface Moment {
  tick: number;
  site: Node;
  /** The call depth: how many functions and file loads are running. */
  depth: number;
  /** The failure that has just happened. If there is none, a line is about to begin. */
  failure?: { kind: FailureKind; finding: Finding };
  /** The name of the function that starts at this line, if one does. */
  entering?: string;
}

export interface Listener {
  reach(moment: Moment): void;
  ask(prompt: string): Input | undefined;
  write(text: string): void;
  warn(finding: Finding): void;
}

/** Whether the debugger ever stops at a form. It skips function definitions and quoted data. */
export const isStep = (form: Node): boolean => form.items.length > 0 && !isDefinition(form) && headOf(form) !== "quote";

/** One execution of the code being debugged, from its start. */
export class Execution implements Observer {
  readonly session: Session;
  readonly runtime: Runtime;
  readonly stack = new Stack();
  tick = 0;
  /** Set while the debugger must not stop: during an expression that the user typed, or while a run is being aborted. */
  private aside: "typed" | "unseen" | undefined;
  private readonly plan: Plan;
  private readonly listener: Listener;

  /** `clock` holds the clock readings of earlier runs. They are replayed, since code seeds its random numbers with them. */
  constructor(plan: Plan, drawing: Drawing, clock: VariableValue[], listener: Listener) {
    this.plan = plan;
    this.listener = listener;
    drawing.journal.rollback(drawing.journal.opening);
    const session = openSession({
      drawing,
      target: parseTarget(plan.target),
      inputs: plan.inputs,
      readFolders: plan.readFolders,
      moreInput: (prompt) => (this.aside ? undefined : listener.ask(prompt)),
      onOutput: (text) => this.aside !== "unseen" && listener.write(text),
    });
    this.session = session;
    let readings = 0;
    for (const name of Object.keys(CLOCKS)) {
      const now = (): VariableValue => COMPUTED[name]?.(session) ?? 0;
      session.variables.provide(name, () => {
        if (this.aside) return now();
        if (readings === clock.length) clock.push(now());
        return clock[readings++] ?? 0;
      });
    }
    this.prepare();
    this.runtime = session.createRuntime();
    this.runtime.observer = this;
    session.onReport = (finding) => this.report(finding);
  }

  /** Runs the code, and returns its value or throws its error. */
  run(): Value {
    const { program, run, inputs, replay } = this.plan;
    const evaluate = (text: string, file: string): Value => {
      this.stack.top.home = parseSource(text, file);
      return this.runtime.evalText(text, file);
    };
    const loaded = evaluate(program.text, program.path);
    if (run && replay?.isSecondRun) {
      this.beside(0, true, () => evaluate(run, "<run>"));
      this.session.finish();
      this.session.inputs.add(...inputs);
    }
    const value = run ? evaluate(run, "<run>") : loaded;
    this.session.finish();
    return value;
  }

  /** Stops reporting to the debugger, for a run that is about to be aborted. */
  abandon(): void {
    this.aside = "unseen";
  }

  /** Runs `job` with the variables as one stack frame sees them. Unless it `lasts`, its changes are undone. */
  beside<Result>(frame: number, lasts: boolean, job: () => Result): Result {
    const { runtime, aside } = this;
    const { journal } = this.session.drawing;
    this.aside = lasts ? "typed" : "unseen";
    runtime.deadline = performance.now() + EVALUATION_SECONDS * 1000;
    return this.stack.within(frame, () => {
      const [variables, mark] = lasts ? [] : [runtime.snapshot(), journal.mark()];
      try {
        const result = runtime.catching(job);
        if (result instanceof LispError) throw result;
        return result;
      } finally {
        if (variables) runtime.restore(variables);
        if (mark) journal.rollback(mark);
        runtime.deadline = Number.POSITIVE_INFINITY;
        this.aside = aside;
      }
    });
  }

  evaluate(text: string, frame: number, lasts: boolean): Value {
    return this.beside(frame, lasts, () => this.runtime.evalText(text, "<console>"));
  }

  step(form: Node): void {
    if (this.aside || !isStep(form)) return;
    const frame = this.stack.top;
    const { last } = frame;
    frame.last = form;
    frame.site = form;
    // A line begins when the run comes to it from another line, or goes back in it for another turn of a loop.
    if (last?.source === form.source && last.line === form.line && last.start < form.start) return;
    this.listener.reach({ ...this.momentAt(form), entering: last ? undefined : frame.name });
  }

  bind(symbols: readonly Sym[], owner: Node, name?: string): void {
    const cells = symbols.map((symbol) => this.runtime.cell(symbol));
    const { top } = this.stack;
    this.stack.bind(cells, owner, this.aside ? (top.site ?? owner) : this.runtime.site, name);
  }

  unbind(): void {
    this.stack.unbind();
  }

  fail(error: Error): void {
    // `exit` and Esc are normal ways to end, so the debugger does not stop for them.
    if (!(error instanceof CadproofError) || error instanceof Quit || error.message === CANCELLED) return;
    const isCaught = error instanceof LispError && this.runtime.catchDepth > 0;
    this.stopFor(isCaught ? "caught" : "error", findingOf(error));
  }

  momentAt(site: Node): Moment {
    const { frames, top } = this.stack;
    return { tick: ++this.tick, site, depth: 2 * frames.length + (site.source === top.home ? 0 : 1) };
  }

  private report(finding: Finding): void {
    if (this.aside === "unseen") return;
    this.listener.warn(finding);
    if (finding.kind === "silent-failure") this.stopFor("silent", finding);
  }

  private stopFor(kind: FailureKind, finding: Finding): void {
    if (this.aside) return;
    const { site } = this.runtime;
    // The finding may name another line than the running one, as a syntax error does, or a failure found as the run ends.
    const isHere = site.line === finding.line && site.source.file === finding.file;
    const source = this.runtime.sources.get(finding.file ?? "") ?? site.source;
    const place = isHere ? site : { ...site, source, line: finding.line ?? site.line, start: -1 };
    this.listener.reach({ ...this.momentAt(place), failure: { kind, finding } });
  }

  /** Sets up the session as the task's fixture, or the counterexample, had it. */
  private prepare(): void {
    const { session } = this;
    const { fixture, replay = {} } = this.plan;
    const selections = session.state(Selections);
    if (fixture) {
      const made = new CaseRun(fixture.task, fixture.taskCase, session.drawing, {
        checks: "none",
        withoutRoutine: true,
      });
      if (made.stoppedBy) this.listener.warn(made.stoppedBy);
      if (made.startingFiles) session.files.restore(made.startingFiles);
      selections.implied = made.startingSelection;
    }
    for (const [name, value] of Object.entries(replay.settings ?? {}))
      session.drawing.variables.set(name.toUpperCase(), value as VariableValue);
    if (replay.selected) selections.implied = replay.selected.flatMap((handle) => session.drawing.record(handle) ?? []);
    session.seesOnlyScreen = replay.seesOnlyScreen ?? false;
  }
}
