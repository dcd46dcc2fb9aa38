import { serveContained } from "../hosts/contained.ts";
import { judge } from "./judge.ts";
import { judgeChecks } from "./probe.ts";
import type { Level } from "./result.ts";
import type { Task } from "./task/task.ts";

export type VerifyJob = { task: Task } & ({ probe: true } | { level: Level });

const BEAT_MS = 500;

await serveContained((job: VerifyJob, progress) => {
  let last = performance.now();
  const beat = (): void => {
    if (performance.now() - last < BEAT_MS) return;
    last = performance.now();
    progress("Verifying");
  };
  return "probe" in job ? judgeChecks(job.task, beat) : judge(job.task, { level: job.level, beat });
});
