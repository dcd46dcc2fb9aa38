import { on } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { newId } from "../../../agent/store/json-files.ts";
import { CadproofError, errorInfo } from "../../../base/errors.ts";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import type { Finding } from "../../../base/findings.ts";
import { messages } from "../../../base/messages/messages.ts";
import { startContained } from "../../../hosts/contained.ts";
import { openPauseChannel } from "../../../hosts/pausing.ts";
import type { Basis, Proposal } from "./change-log.ts";
import type { PackedScene } from "./packed-scene.ts";
import type { Project } from "./project.ts";
import { type AttachedFile, filesUnder } from "./project-files.ts";
import type { RoutineAnswer, RoutineJob, RoutineMessage } from "./routine.worker.ts";
import type { RoutineRun } from "./types.ts";
import { workerFailure } from "./viewing.ts";

export interface RoutineOrder
  extends Pick<RoutineJob, "code" | "call" | "inputs" | "space" | "target" | "fontFolders"> {
  files: readonly AttachedFile[];
  /** The details of the change, if the agent delivered this routine. */
  delivery?: Omit<Proposal, "losses">;
}

interface LiveRun {
  resume(answer: RoutineAnswer): void;
  /** What the run has drawn so far, as a packed scene. */
  drawn?: PackedScene;
}

/** The watchdog's limit for the worker to reach its next prompt or its end. It allows for opening and saving a large drawing. */
const STEP_SECONDS = 180;
/** A paused run holds its drawing in memory, so it is stopped if nobody answers for this long. */
export const PAUSE_SECONDS = 3600;
const POINTER_KINDS = ["point", "corner", "distance", "angle", "entity", "selection"];

const liveRuns = new WeakMap<RoutineRun, LiveRun>();

const reportsOnTheWay = new WeakMap<Project, Promise<void>>();

/** Stores the report that the worker sends after a run, unless another run has started or the project is deleted. */
async function keepReport(project: Project, run: RoutineRun, worker: Worker): Promise<void> {
  try {
    for await (const [message] of on(worker, "message", { close: ["exit"] })) {
      if (message.type !== "report") continue;
      const isWanted = project.evidence.routine === run && existsSync(project.files.folder);
      if (isWanted) writeAtomically(project.files.path("routine", "report.html"), message.html);
      await worker.terminate();
    }
  } catch {
    // `follow` reports a worker that fails during the run. If it fails later, only report.html is lost.
  }
}

export async function routineReportOf(project: Project): Promise<Buffer> {
  await reportsOnTheWay.get(project);
  const path = project.files.path("routine", "report.html");
  if (!existsSync(path)) throw new CadproofError("not-found", messages().http.noSuchFile("report.html"));
  return readBytes(path);
}

function findingFor(error: unknown): Finding {
  const { code, message, suggestion } = errorInfo(error);
  return { kind: code === "limit" || code === "too-slow" ? code : "error", severity: "error", message, suggestion };
}

/** Relays the worker's prompts to the pages until it ends. If it changed the drawing, returns what saving lost. */
async function follow(
  project: Project,
  run: RoutineRun,
  job: RoutineJob,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  const { link, resume, close } = openPauseChannel<RoutineAnswer>();
  const worker = startContained("routine", { job, pause: link }, [link.port]);
  const overdue = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const allow = (seconds: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => overdue.abort(), seconds * 1000);
  };
  const live: LiveRun = {
    resume(answer) {
      allow(STEP_SECONDS);
      resume(answer);
    },
  };
  liveRuns.set(run, live);
  allow(STEP_SECONDS);
  const report = keepReport(project, run, worker);
  let hasEnded = false;
  try {
    for await (const [received] of on(worker, "message", { signal: AbortSignal.any([signal, overdue.signal]) })) {
      const message = received as RoutineMessage;
      if (message.type === "error")
        throw new CadproofError(message.error.code, message.error.message, message.error.suggestion);
      if (message.type === "end") {
        Object.assign(run, message.end);
        hasEnded = true;
        reportsOnTheWay.set(project, report);
        return message.losses;
      }
      if (message.type !== "prompt") continue;
      live.drawn = message.drawn ?? live.drawn;
      Object.assign(run, message.progress, { state: "prompt" });
      allow(PAUSE_SECONDS);
      project.announce();
    }
  } finally {
    clearTimeout(timer);
    liveRuns.delete(run);
    close();
    if (hasEnded) setTimeout(() => worker.terminate(), STEP_SECONDS * 1000).unref();
    else await worker.terminate();
  }
}

/** Runs a routine on `basis`. What it changes becomes the pending change. Call it inside `project.perform`. */
export async function runRoutine(
  project: Project,
  order: RoutineOrder,
  basis: Basis,
  signal: AbortSignal,
): Promise<void> {
  const { files, delivery, ...given } = order;
  const folder = project.files.freshFolder("routine");
  const job: RoutineJob = {
    ...given,
    drawing: basis.path,
    home: project.stored.source?.path ?? project.files.agentCopy,
    readFolder: project.files.freshFolder("routine/files", files),
    outputFolder: join(folder, "outputs"),
    saveAs: join(folder, "result"),
  };
  const run: RoutineRun = {
    ...{
      id: newId(),
      state: "running",
      code: order.code,
      call: order.call,
      base: basis.name,
      request: delivery?.request,
    },
    ...{ files: filesUnder(job.readFolder), prompts: [], output: "", findings: [], outputs: [], changeGroups: [] },
    changes: { added: 0, modified: 0, removed: 0 },
  };
  project.evidence.routine = run;
  project.announce();
  try {
    const losses = await follow(project, run, job, signal);
    if (!losses) return;
    const isClean = run.state === "done" && run.findings.every(({ severity }) => severity !== "error");
    const about = delivery ?? { source: "routine", title: run.ran ?? messages().http.pastedCode };
    const verdict = isClean ? about.verdict : run.state === "done" ? "failed" : undefined;
    run.change = project.changes.propose(job.saveAs, { ...about, verdict, losses }, basis).id;
  } catch (error) {
    const wasStopped = signal.aborted || run.state === "prompt";
    if (!wasStopped) run.findings = [findingFor(workerFailure(error, STEP_SECONDS))];
    run.state = wasStopped ? "stopped" : "failed";
  } finally {
    run.prompt = undefined;
  }
}

/** Answers a routine's prompt. `number` must be that of the waiting prompt, since another tab may have answered first. */
export function answerRoutine(project: Project, id: string, number: number, answer: RoutineAnswer): void {
  const run = project.evidence.routine;
  const live = run && liveRuns.get(run);
  if (!live || run.id !== id || run.state !== "prompt" || run.prompt?.number !== number) {
    throw new CadproofError("stale", messages().http.stalePrompt);
  }
  const isClick = typeof answer.gesture === "object" && "click" in answer.gesture;
  if (isClick && !POINTER_KINDS.includes(run.prompt.kind))
    throw new CadproofError("bad-request", messages().http.needsTyping);
  run.state = "running";
  live.resume(answer);
  project.announce();
}

export const drawnSoFar = ({ evidence }: Project): PackedScene | undefined =>
  evidence.routine && liveRuns.get(evidence.routine)?.drawn;

/** Resolves once the project's routine waits at a prompt, or has ended. */
export async function routineAtRest(project: Project): Promise<void> {
  const rests = (): boolean => !project.activity || project.evidence.routine?.state === "prompt";
  if (rests()) return;
  for await (const _ of on(project.events, "state")) if (rests()) return;
}
