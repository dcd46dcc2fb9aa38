import { rmSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CadproofError, errorInfo, UsageError } from "../../base/errors.ts";
import { homePath } from "../../base/home.ts";
import { languageOf } from "../../base/language.ts";
import { inLanguage, messages } from "../../base/messages/messages.ts";
import type { Status } from "../events.ts";
import { DRAWING_FILE, snapshot } from "../gates/file-changes.ts";
import { notVerified } from "../gates/outcome.ts";
import { throwIfCancelled } from "../model/failures.ts";
import { type ConversationState, type Outcome, type Request, type Run, scratchTranscript } from "../run.ts";
import { digest, readStored, writeStored } from "../store/json-files.ts";
import { readablePath } from "../workspace.ts";
import { type Plan, type PlannedStep, REFERENCE } from "./plan.ts";

const WORST_FIRST: readonly Status[] = ["failed", "unverified", "verified", "answered"];

/** A workflow's saved progress: for each step, its state and, once it has succeeded, its outcome and file stamps. */
interface Progress {
  steps: { state: ConversationState; request?: string; outcome?: Outcome; stamps?: Record<string, string> }[];
}

type StepOutcome = Outcome & { skipped?: boolean; resumed?: boolean };

const stampsOf = (paths: string[]): Record<string, string> =>
  Object.fromEntries(paths.map((path) => [path, digest([...snapshot([path])])]));

function fieldOf(outcome: Outcome, path: string): string {
  const fenced = /```[^\n]*\n([\s\S]*?)```/.exec(outcome.answer)?.[1];
  let value: unknown = path ? { code: fenced, ...outcome.verification, ...outcome.data, ...outcome } : outcome.answer;
  for (const name of path.split(".").slice(1)) value = (value as Record<string, unknown> | undefined)?.[name];
  if (value === undefined) throw new CadproofError("bad-workflow", messages().agent.workflow.noField(path.slice(1)));
  return typeof value === "string" ? value : JSON.stringify(value);
}

function requestOf(run: Run, plan: Plan, step: PlannedStep, outcomes: Map<string, Outcome>): Request {
  const fill = (text: string): string =>
    text.replace(REFERENCE, (whole, name: string, path: string) => {
      const outcome = outcomes.get(name);
      return outcome ? fieldOf(outcome, path) : (plan.variables[name] ?? whole);
    });
  // A path from an earlier step's output was not typed by the user, so it is checked like a model's.
  const locate = (text: string): string =>
    [...text.matchAll(REFERENCE)].some(([, name = ""]) => outcomes.has(name))
      ? readablePath(run, fill(text))
      : resolve(run.folder, fill(text));
  const mentioned = Object.entries(plan.variables)
    .filter(([name, value]) => step.input.includes(`{${name}}`) && /^.{1,200}\.\w+$/.test(value))
    .map(([, value]) => resolve(run.folder, value))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const drawings = mentioned.filter((path) => DRAWING_FILE.test(path));
  const only = drawings.length === 1 ? drawings[0] : undefined;
  return {
    message: fill(step.input),
    drawing: step.drawing ? locate(step.drawing) : (only ?? run.request.drawing),
    files: step.files?.map(locate) ?? mentioned.filter((path) => path !== only),
    out: step.out && locate(step.out),
    images: run.request.images,
  };
}

function summarise(plan: Plan, outcomes: StepOutcome[]): Outcome {
  const status = WORST_FIRST.find((worst) => outcomes.some((outcome) => outcome.status === worst)) ?? "answered";
  const steps = outcomes.map((outcome, index) => ({ name: plan.steps[index]?.label, ...outcome }));
  const heading = (step: (typeof steps)[number]): string =>
    `${step.name}: ${messages().agent.statuses[step.skipped ? "skipped" : step.status]}`;
  const body = steps.map((step) => `## ${heading(step)}\n${step.answer}`).join("\n\n");
  const short = steps.filter((step) => step.status === "failed" || step.status === "unverified").map(heading);
  const files = [...new Set(outcomes.flatMap((outcome) => outcome.files ?? []))];
  const answer = short.length ? `${notVerified(short)}\n\n${body}` : body;
  return { status, answer, files, data: { workflow: plan.name, steps } };
}

/** Runs a workflow's steps in dependency order. When run again after an interruption, it skips steps that succeeded. */
export async function runWorkflow(run: Run, plan: Plan, { restart = false } = {}): Promise<Outcome> {
  const path = homePath("workflows", `${digest([run.folder, run.request.drawing, plan])}.json`);
  const stored = restart ? undefined : readStored<Progress>(path);
  const { originalCheck, toolsAltered } = run.state;
  const progress: Progress = stored ?? {
    steps: plan.steps.map(() => ({ state: { unproved: {}, originalCheck, toolsAltered } })),
  };
  // A finished step's result is stale if its files were changed while the workflow was not running.
  const stale = new Set(
    progress.steps.filter(({ stamps = {} }) => !isDeepStrictEqual(stamps, stampsOf(Object.keys(stamps)))),
  );
  const saveState = (): void => {
    for (const kept of progress.steps) if (!stale.has(kept)) kept.stamps = stampsOf(Object.keys(kept.stamps ?? {}));
    writeStored(path, progress);
  };
  const byVariable = new Map<string, Outcome>();
  const writers = new Map<string, number>();
  let usageError: unknown;

  async function runOne(step: PlannedStep, index: number, needed: StepOutcome[]): Promise<StepOutcome> {
    if (needed.some(({ status }) => status === "failed")) {
      return { status: "failed", skipped: true, answer: messages().agent.workflow.needFailed };
    }
    const kept = progress.steps[index]!;
    const request = requestOf(run, plan, step, byVariable);
    const fresh = needed.some(({ resumed }) => !resumed);
    if (kept.outcome && kept.request === digest(request) && !fresh) {
      if (!stale.has(kept)) return { ...kept.outcome, resumed: true };
      // A step that changed a drawing is not run again, since it would draw everything twice.
      if (kept.outcome.files?.some((file) => DRAWING_FILE.test(file))) {
        const answer = notVerified([messages().agent.workflow.changedSince], kept.outcome.answer);
        return { ...kept.outcome, status: "unverified", answer, resumed: true };
      }
    }
    stale.delete(kept);
    const own = await inLanguage(languageOf(step.input), () =>
      run.consult(step.agent, {
        ...run,
        request,
        transcript: scratchTranscript(),
        answers: [...run.answers],
        earlier: "",
        state: kept.state,
        saveState,
        claim: (drawing) => writers.set(drawing, writers.get(drawing) ?? index).get(drawing) === index,
        // Streamed text is dropped, since that of parallel steps would be interleaved.
        emit: (event) => event.type !== "text" && run.emit(event),
      }),
    );
    // A review that found faults does not fail the workflow if a later step uses its output.
    const takenUp = own.foundFault && step.output_var && plan.steps.some(({ needs }) => needs.includes(index));
    const outcome: Outcome = takenUp ? { ...own, status: "answered" } : own;
    const paths = [request.drawing ?? [], request.files ?? [], outcome.files ?? []].flat();
    const succeeded = outcome.status === "verified" || outcome.status === "answered";
    Object.assign(kept, {
      request: digest(request),
      outcome: succeeded ? outcome : undefined,
      stamps: stampsOf(paths),
    });
    saveState();
    return outcome;
  }

  const running: Promise<StepOutcome>[] = [];
  for (const [index, step] of plan.steps.entries()) {
    const started = Promise.all(step.needs.flatMap((need) => running[need] ?? [])).then((needed) =>
      runOne(step, index, needed),
    );
    const settled = started.catch((error): StepOutcome => {
      if (error instanceof UsageError) usageError ??= error;
      return { status: "failed", answer: errorInfo(error).message };
    });
    running.push(settled);
    void settled.then((outcome) => {
      if (step.output_var) byVariable.set(step.output_var, outcome);
      for (const [drawing, writer] of writers) if (writer === index) writers.delete(drawing);
    });
  }
  const outcomes = await Promise.all(running);
  for (const { state } of progress.steps) {
    Object.assign(run.state.unproved, state.unproved);
    run.state.lastEdits = { ...run.state.lastEdits, ...state.lastEdits };
    run.state.originalCheck ??= state.originalCheck;
    run.state.toolsAltered ||= state.toolsAltered;
  }
  run.saveState();
  throwIfCancelled(run.signal);
  if (usageError) throw usageError;
  if (progress.steps.every(({ outcome }) => outcome)) rmSync(path, { force: true });
  return summarise(plan, outcomes);
}
