import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import { inCase } from "./evidence.ts";
import type { CheckResult } from "./result.ts";
import type { CaseRun } from "./run/case-run.ts";
import { lintChecks, onlyGivesDefaults, runnersOf, unusedRules } from "./run/runners.ts";
import type { Task } from "./task/task.ts";

/** The result of running a task's checks before any routine exists. */
export interface Probe {
  /** Whether the checks load, pass `v:before`, and then fail in some case. If no case has inputs, each rule must also match. */
  ok: boolean;
  checks: CheckResult[];
  findings: Finding[];
}

export async function judgeChecks(task: Task, beat: () => void): Promise<Probe> {
  const findings = lintChecks(task);
  const runners = await runnersOf(task, beat);
  const runs: CaseRun[] = [];
  for (const runner of findings.length ? [] : runners) {
    const run = runner.run({ withoutRoutine: true });
    if (onlyGivesDefaults(runner, run)) continue;
    // With no routine, an ordinary Lisp error in `v:after` (such as on nil) counts as a failed check, not as a fault.
    const faults = run.errors.filter(({ kind }) => run.stoppedBy || kind !== "error");
    findings.push(...faults.map((fault) => ({ ...fault, message: inCase(runner.taskCase.name) + fault.message })));
    runs.push(run);
  }
  const checks = runs.flatMap((run) => run.checks);
  // With no routine no prompt is answered, so a rule that selects by an answer may match nothing without being wrong.
  if (findings.length === 0 && task.cases.every(({ inputs }) => !inputs?.length))
    findings.push(...unusedRules(task, runs));
  if (findings.length === 0 && runs.every(({ passed }) => passed)) {
    const [message, suggestion] = messages().verify.passWithNothingDone;
    findings.push({ kind: "weak-checks", severity: "error", message, suggestion });
  }
  return {
    ok: findings.length === 0 && !checks.some(({ layer, pass }) => layer === "before" && !pass),
    checks,
    findings,
  };
}
