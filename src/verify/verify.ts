import { CadproofError } from "../base/errors.ts";
import type { Finding } from "../base/findings.ts";
import { runContained } from "../hosts/contained.ts";
import type { Probe } from "./probe.ts";
import { emptyResult, type Level, type VerifyResult } from "./result.ts";
import type { Task } from "./task/task.ts";
import type { VerifyJob } from "./verify.worker.ts";

export type { Probe };

export interface VerifyOptions {
  level?: Level;
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

/** One play is the setup, `v:before`, up to two calls of the routine, and `v:after`. */
const STEPS_IN_A_PLAY = 4;

/** A worker that had to be stopped gives a finding in place of its result. */
async function inWorker<Output>(
  job: VerifyJob,
  options: VerifyOptions,
  stopped: (findings: Finding[]) => Output,
): Promise<Output> {
  try {
    return await runContained<Output>("verify", job, {
      ...options,
      timeoutSeconds: job.task.timeout * STEPS_IN_A_PLAY,
    });
  } catch (error) {
    const stop = error instanceof CadproofError && error.code;
    if (stop !== "limit" && stop !== "too-slow") throw error;
    const { message, suggestion } = error as CadproofError;
    return stopped([{ kind: stop, severity: "error", message, suggestion }]);
  }
}

/** Runs the routine and its checks, and tests the checks. Never alters the task's files or its drawings. */
export function verifyTask(task: Task, options: VerifyOptions = {}): Promise<VerifyResult> {
  const { level = "full" } = options;
  return inWorker({ task, level }, options, (findings) => ({ ...emptyResult(task, level), findings }));
}

/** Runs the checks with no routine. */
export function probeChecks(task: Task, options: VerifyOptions = {}): Promise<Probe> {
  return inWorker<Probe>({ task, probe: true }, options, (findings) => ({ ok: false, checks: [], findings }));
}
