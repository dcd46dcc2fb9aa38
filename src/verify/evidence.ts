import type { Finding } from "../base/findings.ts";
import { messages } from "../base/messages/messages.ts";
import type { Problem } from "../base/messages/problem.ts";
import type { TrialResult, Unnoticed } from "./result.ts";
import type { Task } from "./task/task.ts";
import type { TrialName } from "./trials/names.ts";

/** What the tests of the checks, and the trials, have found out. */
export class Evidence {
  readonly findings: Finding[] = [];
  /** What is open about this routine. The report shows these first. */
  readonly gaps = new Set<string>();
  /** The finer points of what was not verified. */
  readonly caveats = new Set<string>();
  readonly unnoticed: Unnoticed[] = [];
  /** The props of new entities for which the checks reject a wrong value. */
  readonly checkedProps = new Set<string>();
  readonly spoiled = { tried: 0, noticed: 0 };
  /** The trials that test the checks, and not the routine. */
  readonly checkTrials = new Map<TrialName, TrialResult>();
  private readonly conditions: Task["conditions"];

  constructor({ conditions }: Task) {
    this.conditions = conditions;
  }

  /** Counts one spoiled result, and passes on whether the checks rejected it. */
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

  /** A reason why the run proves too little. */
  doubt([message, suggestion]: Problem, caseName = ""): void {
    this.findings.push({ kind: "weak-checks", severity: "error", message: inCase(caseName) + message, suggestion });
  }

  /** Runs a trial of the checks unless it is waived. `trial` gives what is wrong with them, if anything. */
  tryChecks(name: TrialName, caseName: string, trial: () => Problem | undefined): void {
    if (this.conditions[name] === "waive" || this.checkTrials.get(name)?.outcome === "doubtful") return;
    const problem = trial();
    this.checkTrials.set(name, { name, outcome: problem ? "doubtful" : "held", detail: problem?.[0] ?? "" });
    if (problem) this.doubt(problem, caseName);
  }
}

/** The start of a message about one case. */
export const inCase = (name: string): string => (name ? messages().verify.inCase(name) : "");
