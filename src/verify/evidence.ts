import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import type { Problem } from "../base/messages/problem.ts";
import type { TrialResult, Unnoticed } from "./result.ts";
import type { Task } from "./task/task.ts";
import type { TrialName } from "./trials/names.ts";

/** Collects what a verification learns from testing the task's checks and from running the trials. */
export class Evidence {
  readonly findings: Finding[] = [];
  /** The main things that were not verified about this routine. The report shows these first. */
  readonly gaps = new Set<string>();
  /** The minor things that were not verified. */
  readonly caveats = new Set<string>();
  readonly unnoticed: Unnoticed[] = [];
  /** The props of new entities for which the checks reject a wrong value. */
  readonly checkedProps = new Set<string>();
  readonly spoiled = { tried: 0, noticed: 0 };
  /** The results of the trials that test the task's checks, and not the routine. */
  readonly checkTrials = new Map<TrialName, TrialResult>();
  private readonly conditions: Task["conditions"];

  constructor({ conditions }: Task) {
    this.conditions = conditions;
  }

  /** Counts one result that was made wrong on purpose, and whether the checks rejected it. Returns `noticed`. */
  tally(noticed: boolean): boolean {
    this.spoiled.tried++;
    if (noticed) this.spoiled.noticed++;
    return noticed;
  }

  miss(description: string, essential: boolean): void {
    if (this.unnoticed.some((known) => known.description === description)) return;
    this.unnoticed.push({ description, essential });
    (essential ? this.gaps : this.caveats).add(messages().verify.unnoticed(description));
  }

  /** Records a reason why the checks prove too little, which makes the verdict `unverified` at best. */
  doubt([message, suggestion]: Problem, caseName = ""): void {
    this.findings.push({ kind: "weak-checks", severity: "error", message: inCase(caseName) + message, suggestion });
  }

  /** Runs a test of the task's checks, unless it is waived. `trial` returns what is wrong with them, if anything. */
  tryChecks(name: TrialName, caseName: string, trial: () => Problem | undefined): void {
    if (this.conditions[name] === "waive" || this.checkTrials.get(name)?.outcome === "doubtful") return;
    const problem = trial();
    this.checkTrials.set(name, { name, outcome: problem ? "doubtful" : "held", detail: problem?.[0] ?? "" });
    if (problem) this.doubt(problem, caseName);
  }
}

/** Returns the prefix that names a test case in a message. An unnamed case has none. */
export const inCase = (name: string): string => (name ? messages().verify.inCase(name) : "");
