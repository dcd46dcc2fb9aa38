import type { Counterexample } from "../base/findings.ts";
import { serveContained } from "../hosts/contained.ts";
import { type JudgeOptions, judge } from "./judge.ts";
import { judgeChecks } from "./probe.ts";
import { type Exhibit, exhibitFor } from "./report/exhibit.ts";
import type { VerifyResult } from "./result.ts";
import type { Task } from "./task/task.ts";
import type { Shrunk } from "./trials/counterexample.ts";

type Options = Pick<JudgeOptions, "level" | "only" | "rival"> & { fontFolders?: readonly string[] };

export type VerifyJob = { task: Task } & ({ probe: true } | Options);

export interface Verification {
  result: VerifyResult;
  /** The drawing and picture of each counterexample in the result's findings. */
  exhibits: Map<Counterexample, Exhibit>;
}

const BEAT_MS = 500;

async function verify(task: Task, options: Options, beat: () => void): Promise<Verification> {
  const found = new Map<Counterexample, Shrunk>();
  const onCounterexample: JudgeOptions["onCounterexample"] = ({ counterexample }, shrunk) =>
    void (counterexample && found.set(counterexample, shrunk));
  const result = await judge(task, { ...options, beat, onCounterexample });
  const exhibits = new Map<Counterexample, Exhibit>();
  for (const [counterexample, shrunk] of found)
    exhibits.set(counterexample, await exhibitFor(shrunk, options.fontFolders));
  return { result, exhibits };
}

serveContained((job: VerifyJob, progress) => {
  let last = performance.now();
  const beat = (): void => {
    if (performance.now() - last < BEAT_MS) return;
    last = performance.now();
    progress("Verifying");
  };
  return "probe" in job ? judgeChecks(job.task, beat) : verify(job.task, job, beat);
});
