import type { FindingKind } from "../base/findings.ts";
import type { Verdict, VerifyResult } from "../verify/result.ts";
import type { Task } from "../verify/task/task.ts";
import type { EvalTask } from "./eval-tasks.ts";

export interface FaultScore {
  name: string;
  verdict: Verdict;
  /** Whether the verifier reported the fault as the kind of finding that faults.json names. */
  asExpected: boolean;
  /** Whether the faulty routine would pass if it and its checks were simply run, with nothing more. */
  passesPlainChecks: boolean;
}

export interface TaskScore {
  name: string;
  reference: Verdict;
  faults: FaultScore[];
}

export interface VerifierScore {
  ok: boolean;
  references: { total: number; verified: number };
  faults: { total: number; verified: number; asExpected: number; passPlainChecks: number };
  tasks: TaskScore[];
}

/** The kinds of finding that a plain run would show in any CAD program, with no help from the verifier. */
const PLAIN_TO_SEE: ReadonlySet<FindingKind> = new Set([
  "syntax",
  "unknown-function",
  "dialect",
  "version",
  "error",
  "endless-loop",
  "too-slow",
  "limit",
]);

function scoreFault(name: string, kind: string | undefined, { verdict, checks, findings }: VerifyResult): FaultScore {
  const errors = findings.filter(({ severity }) => severity === "error");
  const checkFailed = checks.some(({ pass }) => !pass);
  const isOfKind = kind === "check" ? checkFailed : errors.some((finding) => finding.kind === kind);
  const passesPlainChecks = !checkFailed && !errors.some((finding) => PLAIN_TO_SEE.has(finding.kind));
  return { name, verdict, asExpected: kind === undefined ? verdict !== "verified" : isOfKind, passesPlainChecks };
}

export async function scoreTask(
  { name, task, faults }: EvalTask,
  verify: (task: Task) => Promise<VerifyResult>,
): Promise<TaskScore> {
  const score: TaskScore = { name, reference: (await verify(task)).verdict, faults: [] };
  for (const fault of faults) score.faults.push(scoreFault(fault.name, fault.kind, await verify(fault.task)));
  return score;
}

export function totalScore(tasks: TaskScore[]): VerifierScore {
  const all = tasks.flatMap(({ faults }) => faults);
  const references = {
    total: tasks.length,
    verified: tasks.filter(({ reference }) => reference === "verified").length,
  };
  const faults = {
    total: all.length,
    verified: all.filter(({ verdict }) => verdict === "verified").length,
    asExpected: all.filter(({ asExpected }) => asExpected).length,
    passPlainChecks: all.filter(({ passesPlainChecks }) => passesPlainChecks).length,
  };
  return { ok: references.verified === references.total && faults.verified === 0, references, faults, tasks };
}
