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
  /** With font folders, each counterexample gets a picture. */
  fontFolders?: readonly string[];
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

/** One run is the setup, `v:before`, up to two calls of the routine, and `v:after`. */
const STEPS_IN_A_RUN = 4;

/** These are too large for a result that is printed, so they are kept beside it. */
const exhibits = new WeakMap<Counterexample, Exhibit>();

/** The drawing of a counterexample that `verifyTask` found, and its picture. */
export const exhibitOf = (counterexample: Counterexample): Exhibit | undefined => exhibits.get(counterexample);

/** A worker that had to be stopped gives a finding in place of its result. */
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

/** Runs the checks with no routine. */
export function probeChecks(task: Task, options: VerifyOptions = {}): Promise<Probe> {
  return inWorker<Probe>({ task, probe: true }, options, (findings) => ({ ok: false, checks: [], findings }));
}
