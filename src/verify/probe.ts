import type { Finding } from "../base/findings.ts";
import { inCase } from "./evidence.ts";
import { lintChecks, onlyGivesDefaults, runnersOf } from "./judge.ts";
import type { CheckResult } from "./result.ts";
import type { Task } from "./task/task.ts";

/** How the checks behave before any routine exists. */
export interface Probe {
  /** They load, pass `v:before`, and fail `v:after` in at least one case. */
  ok: boolean;
  checks: CheckResult[];
  findings: Finding[];
}

export async function judgeChecks(task: Task, beat: () => void): Promise<Probe> {
  const findings = lintChecks(task);
  const stages = await runnersOf(task, beat);
  let checks: CheckResult[] = [];
  let rejects = false;
  for (const stage of findings.length ? [] : stages) {
    const play = stage.run({ withoutRoutine: true });
    if (onlyGivesDefaults(stage, play)) continue;
    // With nothing drawn, `v:after` may well trip over a nil. That is a rejection, but a misspelt name is not.
    const faults = play.errors.filter(({ kind }) => play.stoppedBy || kind !== "error");
    findings.push(...faults.map((fault) => ({ ...fault, message: inCase(stage.taskCase.name) + fault.message })));
    rejects ||= !play.passed;
    checks = checks.concat(play.checks);
  }
  const unready = checks.some(({ layer, pass }) => layer === "before" && !pass);
  if (!rejects && findings.length === 0) {
    const suggestion = "In v:after, check something that is false until the routine has done its work.";
    findings.push({
      kind: "weak-checks",
      severity: "error",
      message: "The checks pass when nothing is done.",
      suggestion,
    });
  }
  return { ok: findings.length === 0 && !unready, checks, findings };
}
