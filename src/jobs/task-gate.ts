// A task is verified in full once, before any drawing is worked on. Each drawing then needs only the quick level.
import { basename } from "node:path";
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { VerifyResult } from "../verify/result.ts";
import { definesFunction } from "../verify/run/check-script.ts";
import { loadTask, type Task } from "../verify/task/task.ts";
import { verifyTask } from "../verify/verify.ts";
import { type Executor, failure, type Work } from "./job.ts";

const STOPS = new Set(["limit", "too-slow"]);

/** Verifies a task that has no drawing of its own on the first drawing that it changes successfully. */
async function verifyOnFirstChanged(task: Task, drawings: readonly string[]): Promise<VerifyResult | undefined> {
  let stopped: VerifyResult | undefined;
  for (const drawing of drawings) {
    const cases = task.cases.slice(0, 1).map((own) => ({ ...own, name: basename(drawing), drawing }));
    try {
      const result = await verifyTask({ ...task, cases });
      if (result.tried.drawings > 0 && result.changeGroups.length > 0) return result;
      // A full verification that stopped early is remembered, since the quick one on each drawing might still pass.
      if (result.cases.length === 0 && result.findings.some(({ kind }) => STOPS.has(kind))) stopped = result;
    } catch (error) {
      // The error is ignored here, since the drawing's own job will report it.
      if (!(error instanceof CadproofError)) throw error;
    }
  }
  return stopped;
}

/** Returns the task's verification if it forbids the work. A feature that the engine lacks does not, if a real host will run it. */
export async function objectionTo(work: Work, drawings: readonly string[]): Promise<VerifyResult | undefined> {
  const task = loadTask(work.path, work);
  const hasFixture = task.cases.some(({ drawing }) => drawing) || definesFunction(task.checks, "v:setup");
  const result = await (hasFixture ? verifyTask(task) : verifyOnFirstChanged(task, drawings));
  const errors = result?.findings.filter(({ severity }) => severity === "error") ?? [];
  const isForHost = work.host !== "embedded" && result?.verdict === "unverified" && errors[0]?.kind === "unsupported";
  return result?.ok || isForHost ? undefined : result;
}

/** Makes an executor that runs nothing, and gives each drawing the task's verdict, `failed` or `unverified`. */
export function refusingExecutor({ verdict, checks, findings }: VerifyResult): Executor {
  const errors = findings.filter(({ severity }) => severity === "error");
  const cause = checks.find(({ pass }) => !pass)?.label ?? errors[0]?.message ?? "";
  const status = verdict === "failed" ? verdict : "unverified";
  const outcome = { ...failure(messages().jobs.taskNotVerified(cause)), status, findings: errors } as const;
  return { capacity: 1, run: async () => outcome, close: async () => {} };
}
