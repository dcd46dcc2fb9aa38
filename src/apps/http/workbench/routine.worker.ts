// The worker that runs a routine on a copy of the drawing. At each prompt it pauses until the page answers.

import { parentPort, workerData } from "node:worker_threads";
import { CommandLine } from "../../../autocad/commands/command-line.ts";
import type { Expected } from "../../../autocad/input/expected.ts";
import type { Input } from "../../../autocad/input/queue.ts";
import { Screen } from "../../../autocad/selection/screen.ts";
import type { Session } from "../../../autocad/session.ts";
import { type ErrorInfo, errorInfo } from "../../../base/errors.ts";
import { writeAtomically } from "../../../base/files.ts";
import { handlesOf } from "../../../base/lists.ts";
import { namedChanges } from "../../../drawing/diff/changes.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import type { Mark } from "../../../drawing/records/journal.ts";
import { activateLayout, currentLayout } from "../../../drawing/structure/layouts.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../../hosts/embedded.ts";
import { type PauseLink, waitForResume } from "../../../hosts/pausing.ts";
import { sessionFor } from "../../../hosts/run-code.ts";
import { Coverage } from "../../../lisp/analysis/coverage.ts";
import { findingOf, LispError } from "../../../lisp/errors.ts";
import { renderDrawing, requireLayout } from "../../../render/render.ts";
import { openDrawing } from "../../../storage/open.ts";
import { encodeDrawing } from "../../../storage/save.ts";
import { changeCounts, changeGroups } from "../../../verify/run/change-groups.ts";
import { ListPacker, type PackedScene, packScene } from "./packed-scene.ts";
import { filesUnder, ROUTINE_FILE } from "./project-files.ts";
import { routineReport, withLint } from "./routine-report.ts";
import type { AnsweredPrompt, Gesture, RoutineEnd, RoutineProgress, WaitingPrompt } from "./types.ts";
import { describePrompt, inputFor } from "./waiting-prompt.ts";

export interface RoutineJob {
  code: string;
  /** What to run: a command's name, or a Lisp form. */
  call?: string;
  /** Answers to use before the user is asked. */
  inputs?: Input[];
  space?: string;
  target?: string;
  fontFolders: string[];
  drawing: string;
  /** The path that the drawing appears to have, as the routine sees it. */
  home: string;
  readFolder: string;
  outputFolder: string;
  saveAs: string;
}

export interface RoutineAnswer {
  gesture: Gesture;
  /** The layers that the user has turned on or off in the viewer, overriding the drawing. */
  layers?: Record<string, boolean>;
}

export type RoutineMessage =
  | { type: "prompt"; progress: RoutineProgress; drawn?: PackedScene }
  | { type: "end"; end: RoutineEnd; losses?: string[] }
  | { type: "report"; html: string }
  | { type: "error"; error: ErrorInfo };

const OUTPUT_SHOWN = 20_000;
/** The Lisp errors for Esc and `(exit)`. They are normal ways to end a routine, and a CAD keeps what was drawn. */
const INTERRUPTIONS = ["Function cancelled", "quit / exit abort"];

const post = (message: RoutineMessage): void => parentPort?.postMessage(message);

/** A run of a routine whose prompts are answered by the user at the page, and which pauses for each answer. */
class PausedRun {
  readonly session: Session;
  readonly start: Mark;
  /** The command or form that was run. */
  ran: string | undefined;
  loadingRanIt = false;
  readonly #job: RoutineJob;
  readonly #pause: PauseLink;
  readonly #given: Input[];
  /** Each click and Esc, by the index of its prompt. */
  readonly #gestures = new Map<number, Gesture>();
  #pauses = 0;
  #drawn = { revision: 0, count: 0 };

  constructor(drawing: Drawing, job: RoutineJob, pause: PauseLink) {
    this.#job = job;
    this.#pause = pause;
    this.#given = [...(job.inputs ?? [])];
    const options = { target: job.target, readFolders: [job.readFolder], scratchFolder: job.outputFolder };
    this.session = sessionFor(drawing, options, { moreInput: (text, expected) => this.#ask(text, expected) });
    this.start = drawing.journal.mark();
    this.#drawn.revision = drawing.revision;
  }

  get progress(): RoutineProgress {
    const prompts = this.session.prompts.map(({ prompt, answer, refusal }, index): AnsweredPrompt => {
      const typed = typeof answer === "string" ? answer : JSON.stringify(answer);
      return { prompt, answer: this.#gestures.get(index) ?? typed, refusal };
    });
    return { prompts, output: this.session.output.slice(-OUTPUT_SHOWN) };
  }

  evaluate(): void {
    const { session } = this;
    const coverage = new Coverage();
    const runtime = session.createRuntime(coverage);
    this.#restartClock();
    runtime.evalText(this.#job.code, ROUTINE_FILE);
    const form = this.#formToRun(coverage);
    if (form) runtime.evalText(form);
    // As in a CAD program, the user finishes a command that the routine has only started.
    const line = session.state(CommandLine);
    while (line.depth > 0 && session.findings.every(({ severity }) => severity !== "error")) line.pause();
  }

  /** Returns the Lisp form that starts the routine, or undefined if loading the code has already called the command. */
  #formToRun(coverage: Coverage): string | undefined {
    const { code, call } = this.#job;
    const functions = coverage
      .branches(code, ROUTINE_FILE)
      .filter(({ kind, name }) => kind === "function" && /^c:/i.test(name));
    const namesOf = (some: typeof functions): string[] => [
      ...new Set(some.map(({ name }) => name.slice(2).toUpperCase())),
    ];
    const called = namesOf(functions.filter(({ taken }) => taken));
    const named =
      call && (/^(?:c:)?([^\s()]+)$/i.exec(call) ?? /^\(\s*c:([^\s()]+)\s*\)$/i.exec(call))?.[1]?.toUpperCase();
    if (call && !named) {
      this.ran = call;
      return call;
    }
    this.ran = named || called[0] || this.#chooseAmong(namesOf(functions));
    this.loadingRanIt = called.includes(this.ran ?? "");
    return this.ran && !this.loadingRanIt ? `(c:${this.ran})` : undefined;
  }

  #chooseAmong(commands: string[]): string | undefined {
    if (commands.length < 2) return commands[0];
    for (;;) {
      const keywords = commands.map((answer) => ({ label: answer, answer }));
      const gesture = this.#wait({
        text: "",
        kind: "command",
        keywords,
      });
      if (typeof gesture === "object" && "cancel" in gesture) {
        this.session.wasCancelled = true;
        return undefined;
      }
      const chosen = commands.find((name) => name === String(gesture).trim().toUpperCase());
      if (chosen) return chosen;
    }
  }

  #ask(text: string, expected: Expected): Input {
    const given = this.#given.shift();
    if (given !== undefined) return given;
    const gesture = this.#wait(describePrompt(this.session, text, expected));
    if (typeof gesture !== "string") this.#gestures.set(this.session.prompts.length, gesture);
    return inputFor(this.session, gesture, expected);
  }

  #wait(described: Omit<WaitingPrompt, "number" | "space" | "drawn">): Gesture {
    const space = currentLayout(this.session.drawing).name;
    const drawn = this.#drawChanges(space);
    const prompt = { ...described, number: ++this.#pauses, space, drawn: this.#drawn.count };
    post({ type: "prompt", progress: { ...this.progress, prompt }, drawn });
    const { gesture, layers = {} } = waitForResume<RoutineAnswer>(this.#pause);
    this.session.state(Screen).layers = new Map(
      Object.entries(layers).map(([name, shown]) => [name.toUpperCase(), shown]),
    );
    this.#restartClock();
    return gesture;
  }

  /** Renders only the entities that the run has changed, for the page to overlay. Returns undefined if nothing is new. */
  #drawChanges(space: string): PackedScene | undefined {
    const { drawing } = this.session;
    if (drawing.revision === this.#drawn.revision) return undefined;
    const changed = new Set<DrawingRecord>();
    for (const change of drawing.journal.changesSince(this.start)) {
      let record = change.kind === "record" ? change.record : undefined;
      while (record && record.parent !== drawing.currentSpace) record = record.parent;
      if (record) changed.add(record);
    }
    const { list } = renderDrawing(drawing, { space, fontFolders: this.#job.fontFolders, only: changed });
    this.#drawn = { revision: drawing.revision, count: this.#drawn.count + 1 };
    return packScene(handlesOf([...changed]), [ListPacker.of(list)]);
  }

  /** Restarts the run's time limit, since time spent waiting for the user does not count. */
  #restartClock(): void {
    this.session.runtime.deadline = performance.now() + DEFAULT_TIMEOUT_SECONDS * 1000;
  }
}

async function runRoutine(job: RoutineJob, pause: PauseLink): Promise<void> {
  const drawing = await openDrawing(job.drawing);
  drawing.path = job.home;
  const savedLayout = currentLayout(drawing);
  const layout = job.space === undefined ? savedLayout : requireLayout(drawing, job.space);
  if (layout.block !== savedLayout.block) activateLayout(drawing, layout);
  const run = new PausedRun(drawing, job, pause);
  const { session, start } = run;
  let ending: RoutineEnd["state"] | undefined;
  try {
    run.evaluate();
  } catch (error) {
    ending = error instanceof LispError && INTERRUPTIONS.includes(error.message) ? "cancelled" : "failed";
    if (ending === "failed") session.findings.push(findingOf(error));
  }
  const failed = ending === "failed";
  if (!failed) session.finish();
  const changed = failed ? [] : namedChanges(drawing, start);
  const files = failed ? [] : session.fileChanges().filter(({ temporary }) => !temporary);
  const groups = changeGroups("", changed, files);
  const end: RoutineEnd = {
    ...run.progress,
    state: ending ?? (session.wasCancelled ? "cancelled" : "done"),
    ran: run.ran,
    loadingRanIt: run.loadingRanIt,
    findings: withLint(session, job.code, session.findings),
    changes: changeCounts(groups),
    changeGroups: groups,
    outputs: filesUnder(job.outputFolder).filter((name) => !name.startsWith("temp/")),
  };
  // If the user only viewed another layout, the saved file should still open on its original one.
  const onlyViewed = layout.block !== savedLayout.block && drawing.currentSpace === layout.block;
  if (onlyViewed && !savedLayout.block.erased) activateLayout(drawing, savedLayout);
  const written = changed.length ? await encodeDrawing(drawing, drawing.origin?.format ?? "dxf") : undefined;
  if (written) writeAtomically(job.saveAs, written.bytes);
  post({ type: "end", end, losses: written?.losses });
  // The report is sent after the result, since its pictures take seconds on a large drawing.
  post({ type: "report", html: routineReport(session, start, job.code, end, job.fontFolders) });
}

const { job, pause } = workerData as { job: RoutineJob; pause: PauseLink };
await runRoutine(job, pause).catch((error) => post({ type: "error", error: errorInfo(error) }));
