// Decides where a run stops. It steps backward by running again from the start, with the same answers, clock and typed code, so
// the drawing, files, selection sets and dialogs all go back too. A tick numbers each possible stop.
import { isAbsolute } from "node:path";
import type { Input } from "../../autocad/input/queue.ts";
import { CadproofError, errorInfo, orUndefined } from "../../base/errors.ts";
import type { Finding } from "../../base/findings.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { VariableValue } from "../../drawing/variables/system.ts";
import { findingOf } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import type { Value } from "../../lisp/values.ts";
import type { Breakpoints } from "./breakpoints.ts";
import { Execution, type Listener, type Moment } from "./execution.ts";
import { Inspector } from "./inspector.ts";
import type { Pictures } from "./pictures.ts";
import { type Client, type Plan, THREAD } from "./protocol.ts";

type Goal =
  /** Run on to a breakpoint, or to the next line whose call depth is at most `depth`. */
  | { kind: "forward"; depth: number; reason: string }
  /** Replay up to the tick `until`, noting the last two places to step back to: lines within `depth`, or else breakpoints. */
  | { kind: "search"; until: number; depth?: number; first?: number; found: number[] }
  /** Replay up to the tick `to`, and stop. The picture shown there marks what has changed since the tick `from`. */
  | { kind: "return"; to: number; from?: number; reason: string };

/** Thrown to abort the running code. It is not an Error, so neither the engine nor Lisp catches it as one. */
class Rewind {}

/** What the editor's requests can use while the run is stopped or waiting at a prompt. */
export interface Halt {
  moment: Moment;
  inspector: Inspector;
  /** Whether the editor has been told that the run is stopped. At a prompt it is only waiting. */
  isStopped: boolean;
  /** Answers the waiting prompt and lets the run go on. It is set only at a prompt. */
  answer?(input: Input): void;
}

export interface DebuggerParts {
  plan: Plan;
  drawing: Drawing;
  client: Client;
  breakpoints: Breakpoints;
  pictures?: Pictures;
  /** Waits for one request of the editor, and answers it. */
  serve(): void;
}

export class Debugger implements Listener {
  halt: Halt | undefined;
  private execution: Execution;
  private goal: Goal;
  private fault: Plan["fault"];
  private readonly clock: VariableValue[] = [];
  /** The answers and code that the user has typed, each with its tick, so that a replay can repeat them. */
  private answers: { tick: number; input: Input }[] = [];
  private typed: { tick: number; frame: number; code: string }[] = [];

  constructor(private readonly parts: DebuggerParts) {
    const { plan, drawing } = parts;
    this.fault = plan.fault;
    this.goal = { kind: "forward", depth: plan.stopOnEntry ? Number.POSITIVE_INFINITY : 0, reason: "entry" };
    this.execution = new Execution(plan, drawing, this.clock, this);
  }

  get faultMessage(): string | undefined {
    return this.parts.plan.fault?.message;
  }

  /** Runs the code to its end, restarting it whenever the user steps backward. */
  run(): void {
    const { plan, drawing, client, breakpoints, pictures } = this.parts;
    for (; ; this.execution = new Execution(plan, drawing, this.clock, this)) {
      breakpoints.resetCounts();
      if (this.goal.kind !== "search") pictures?.startFrom(this.execution.session);
      let failed = false;
      try {
        const value = this.execution.run();
        this.say(`\n${prin1(value)}`, "console");
        failed = this.execution.session.findings.some(({ severity }) => severity === "error");
      } catch (error) {
        if (error instanceof Rewind) continue;
        this.warn(findingOf(error));
        failed = true;
      }
      this.showDrawing();
      client.send({ event: "exited", body: { exitCode: failed ? 1 : 0 } });
      return;
    }
  }

  /** Continues the run to the next line no deeper than `depth`, or with no `depth` to the next breakpoint. */
  goOn(depth = 0): void {
    this.goal = { kind: "forward", depth, reason: "step" };
    if (this.halt) this.halt.isStopped = false;
  }

  /** Steps back to the last line no deeper than `depth`, or with no `depth` to the last breakpoint. */
  goBack(from: Moment, depth?: number): void {
    this.goal = { kind: "search", until: from.tick, depth, found: [] };
  }

  pause(): void {
    if (this.halt) this.announce(this.halt, { reason: "pause" });
    else this.goal = { kind: "forward", depth: Number.POSITIVE_INFINITY, reason: "pause" };
  }

  /** Evaluates code that the user typed. If it `lasts`, its effects stay, and it is repeated whenever the run is replayed. */
  evaluate(code: string, frame: number, lasts: boolean): Value {
    if (lasts) this.typed.push({ tick: this.execution.tick, frame, code });
    const { drawing } = this.parts;
    const { revision } = drawing;
    const value = this.execution.evaluate(code, frame, lasts);
    if (lasts && drawing.revision !== revision) this.showDrawing();
    return value;
  }

  reach(moment: Moment): void {
    const { client, plan, serve } = this.parts;
    const isReplaying = this.goal.kind !== "forward";
    while (!isReplaying && client.hasRequest()) serve();
    if (plan.noDebug) return;
    const isLine = !moment.failure && isAbsolute(moment.site.source.file);
    const hit = isLine ? this.breakpointAt(moment) : undefined;
    if (isReplaying) {
      this.replay(moment, isLine, hit !== undefined);
      return;
    }
    const stop = this.reasonToStop(moment, isLine, hit);
    if (stop) this.wait(moment, stop);
  }

  ask(prompt: string): Input | undefined {
    const moment = this.execution.momentAt(this.execution.runtime.site);
    if (this.goal.kind !== "forward") this.replay(moment, false, false);
    const known = this.answers.find(({ tick }) => tick === moment.tick);
    if (known) return known.input;
    const refusal = this.execution.session.prompts.at(-1)?.refusal;
    this.say(`\n${refusal ? `${refusal}\n` : ""}${prompt}`, "stdout");
    this.wait(moment);
    return this.answers.at(-1)?.input;
  }

  write(output: string, category = "stdout", place = {}): void {
    if (this.goal.kind === "forward") this.parts.client.send({ event: "output", body: { category, output, ...place } });
  }

  warn({ severity, message, suggestion, file, line }: Finding): void {
    const place = file && isAbsolute(file) ? { source: { path: file }, line } : {};
    this.say(`\n; ${severity}: ${message} ${suggestion}`.trimEnd(), "stderr", place);
  }

  private breakpointAt(moment: Moment): number | undefined {
    return this.parts.breakpoints.hit(moment, {
      evaluate: (code) => this.execution.evaluate(code, this.execution.stack.frames.length - 1, false),
      log: (text) => this.say(text, "console"),
    });
  }

  private reasonToStop({ failure, site, depth }: Moment, isLine: boolean, hit?: number): object | undefined {
    const { fault, goal } = this;
    const isFault = fault?.line === site.line && fault.file === site.source.file && fault.isRaised === !!failure;
    if (isFault && failure?.kind !== "caught") {
      this.fault = undefined;
      return { reason: "exception", text: fault.message, description: fault.message };
    }
    if (failure && this.parts.breakpoints.failures.has(failure.kind))
      return { reason: "exception", text: failure.finding.message, description: failure.finding.message };
    if (hit !== undefined) return { reason: "breakpoint", hitBreakpointIds: [hit] };
    return isLine && goal.kind === "forward" && depth <= goal.depth ? { reason: goal.reason } : undefined;
  }

  private replay(moment: Moment, isLine: boolean, isHit: boolean): void {
    const { goal, execution } = this;
    const { tick } = moment;
    if (goal.kind === "search" && tick >= goal.until) {
      const to = goal.found.at(-1) ?? goal.first ?? tick;
      const reason = goal.depth !== undefined ? "step" : goal.found.length > 0 ? "breakpoint" : "entry";
      this.goal = { kind: "return", to, from: goal.found.at(-2), reason };
      this.answers = this.answers.filter((answer) => answer.tick < to);
      this.typed = this.typed.filter((entry) => entry.tick <= to);
      this.rewind();
    }
    if (goal.kind === "search" && isLine) {
      goal.first ??= tick;
      if (goal.depth === undefined ? isHit : moment.depth <= goal.depth) goal.found = [...goal.found.slice(-1), tick];
    }
    for (const { code, frame } of this.typed.filter((entry) => entry.tick === tick)) {
      orUndefined(() => execution.evaluate(code, frame, true), CadproofError);
    }
    if (goal.kind !== "return") return;
    if (tick === goal.from) this.parts.pictures?.startFrom(execution.session);
    if (tick < goal.to) return;
    this.goOn();
    this.wait(moment, { reason: goal.reason });
  }

  /** Handles the editor's requests until the run may go on. Without `stop`, the run is waiting at a prompt. */
  private wait(moment: Moment, stop?: object): void {
    const halt: Halt = { moment, inspector: new Inspector(this.execution, moment), isStopped: false };
    this.halt = halt;
    if (stop) this.announce(halt, stop);
    else {
      this.showDrawing();
      halt.answer = (input) => {
        this.answers.push({ tick: moment.tick, input });
        if (halt.isStopped) this.parts.client.send({ event: "continued", body: { threadId: THREAD } });
        Object.assign(halt, { answer: undefined, isStopped: false });
      };
    }
    while ((halt.isStopped || halt.answer) && this.goal.kind === "forward") this.parts.serve();
    this.halt = undefined;
    if (this.goal.kind !== "forward") this.rewind();
  }

  private announce(halt: Halt, stop: object): void {
    halt.isStopped = true;
    this.showDrawing();
    this.parts.client.send({ event: "stopped", body: { threadId: THREAD, allThreadsStopped: true, ...stop } });
  }

  private rewind(): never {
    this.execution.abandon();
    throw new Rewind();
  }

  private showDrawing(): void {
    const { session } = this.execution;
    try {
      const body = this.parts.pictures?.take(session);
      if (body) this.parts.client.send({ event: "drawing", body });
    } catch (error) {
      this.say(errorInfo(error).message, "console");
    }
  }

  /** Writes a line to the debug console, unless the run is being replayed and has already written it. */
  private say(text: string, category: string, place = {}): void {
    this.write(`${text}\n`, category, place);
  }
}
