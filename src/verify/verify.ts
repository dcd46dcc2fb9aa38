import { CadproofError } from "../base/errors.ts";
import type { Counterexample, Finding } from "../base/findings.ts";
import { inLanguage } from "../base/messages/messages.ts";
import { runContained } from "../hosts/contained.ts";
import type { Probe } from "./probe.ts";
import type { Exhibit } from "./report/exhibit.ts";
import { emptyResult, type Level, type VerifyResult } from "./result.ts";
import type { Task } from "./task/task.ts";
import type { TrialName } from "./trials/names.ts";
import type { Verification, VerifyJob } from "./verify.worker.ts";

export type { Probe };

export interface VerifyOptions {
  level?: Level;
  /** Runs only these trials, to replay a counterexample. The verdict is then `unverified` at best. */
  only?: readonly TrialName[];
  /** The text of a second routine for the same task. Where the two disagree, the verdict is `unverified`. */
  rival?: string;
  /** The folders to find fonts in. If they are given, each counterexample gets a picture. */
  fontFolders?: readonly string[];
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

/** The most steps in one run: the setup, `v:before`, up to two calls of the routine, and `v:after`. */
const STEPS_IN_A_RUN = 4;

/** The drawing and picture of each counterexample. They are kept apart from the result, being too large to print. */
const exhibits = new WeakMap<Counterexample, Exhibit>();

/** Returns the drawing and the picture of a counterexample that `verifyTask` found. */
export const exhibitOf = (counterexample: Counterexample): Exhibit | undefined => exhibits.get(counterexample);

/** Runs a job in the worker thread. If the worker has to be stopped, `stopped` builds the output from a finding. */
async function inWorker<Output>(
  job: VerifyJob,
  options: VerifyOptions,
  stopped: (findings: Finding[]) => Output,
): Promise<Output> {
  const timeoutSeconds = job.task.timeout * STEPS_IN_A_RUN;
  try {
    return await inLanguage(job.task.language, () =>
      runContained<Output>("verify", job, { ...options, timeoutSeconds }),
    );
  } catch (error) {
    if (!(error instanceof CadproofError) || (error.code !== "limit" && error.code !== "too-slow")) throw error;
    return stopped([{ kind: error.code, severity: "error", message: error.message, suggestion: error.suggestion }]);
  }
}

/** Runs the routine and its checks, tests the checks, and runs the trials. Never alters the task's files or its drawings. */
export async function verifyTask(task: Task, options: VerifyOptions = {}): Promise<VerifyResult> {
  const { level = "full", only, rival, fontFolders } = options;
  const stopped = (findings: Finding[]): Verification => ({
    result: { ...emptyResult(task, level), findings },
    exhibits: new Map(),
  });
  const verification = await inWorker({ task, level, only, rival, fontFolders }, options, stopped);
  for (const [counterexample, exhibit] of verification.exhibits) exhibits.set(counterexample, exhibit);
  return verification.result;
}

/** Runs a task's checks with no routine, to confirm that they fail when no work is done. */
export function probeChecks(task: Task, options: VerifyOptions = {}): Promise<Probe> {
  return inWorker<Probe>({ task, probe: true }, options, (findings) => ({ ok: false, checks: [], findings }));
}
