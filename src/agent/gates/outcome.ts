// Works out a step's status and answer from what was run. Nothing that the model said bears on the status.
import { groupedBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Outcome, Run } from "../run.ts";
import type { StepEnd } from "../step.ts";
import { shownPath } from "../workspace.ts";
import type { ChangeTracker } from "./change-tracker.ts";
import { kindOf } from "./file-changes.ts";
import { checkCommandOf, TEST_FILE } from "./project-check.ts";

/** What a gate adds to a step's outcome, beyond the change tracker's records. */
export interface GateReport {
  /** Reasons that make the step's status `failed`. */
  failures: string[];
  /** Reasons that make the step's status `unverified`. */
  doubts: string[];
  notes: string[];
}

/** Builds an answer that starts with cadproof's "not verified" notice, followed by the model's text. */
export function notVerified(reasons: readonly string[], modelText = ""): string {
  const words = messages().agent.gate;
  return [words.notVerified, ...reasons, ...(modelText ? ["", words.modelSaid, modelText] : [])].join("\n");
}

/** Matches words in the model's answer that a reader could take for cadproof's own verdict. */
const CLAIM =
  /(?<!not )\bverified\b|\b(checks?|tests?) (\w+ )?pass|已验证|(验证|检查|测试).{0,3}通过|通过.{0,4}(验证|检查|测试)/i;

function passedChecks(tracker: ChangeTracker): string[] {
  const filesByLines = groupedBy(tracker.passed.keys(), (path) => [...tracker.passed.get(path)!].join("\n  "));
  return [...filesByLines].map(([lines, paths]) => `${messages().agent.gate.passed(tracker.names(paths))}\n  ${lines}`);
}

/** Lists notes that help the user judge how much the passed checks prove. */
function evidenceNotes(run: Run, tracker: ChangeTracker, text: string): string[] {
  const words = messages().agent.gate;
  const tests = [...tracker.alteredFiles].filter((path) => TEST_FILE.test(shownPath(run, path)));
  const provedLisp = [...tracker.passed.keys()].some((path) => kindOf(path) === "lisp");
  const { halfDone = [] } = run.state;
  return [
    tests.length > 0 && words.testsEdited(tracker.names(tests)),
    tracker.outsideTools.size > 0 && words.outsideTools([...tracker.outsideTools.keys()].join(", ")),
    /\(defun\s/i.test(text) && !provedLisp && words.notRun,
    halfDone.length > 0 && words.halfDone(tracker.names(halfDone)),
  ].filter((note) => note !== false);
}

export function outcomeOf(run: Run, tracker: ChangeTracker, { text, halt }: StepEnd, report: GateReport): Outcome {
  const words = messages().agent.gate;
  const unverified = tracker.unverifiedFiles();
  const files = [...tracker.changed].filter((path) => !tracker.takenBack.has(path));
  const failures = [...tracker.failures(), ...report.failures];
  const reasons = [
    ...(unverified.length ? [words.unchecked(tracker.names(unverified))] : []),
    ...failures,
    ...report.doubts,
  ];
  if (unverified.some((path) => kindOf(path) === "code") && !checkCommandOf(run)) reasons.push(words.noCheck);
  const acted = [...tracker.outsideTools].flatMap(([name, acts]) => (acts ? name : []));
  if (acted.length) reasons.push(words.outsideTools(acted.join(", ")));
  if (halt && (halt !== "objection" || reasons.length === 0)) reasons.unshift(words.halts[halt]);
  if (reasons.length) {
    const answer = notVerified([...reasons, ...report.notes], text);
    return { status: failures.length ? "failed" : "unverified", answer, files };
  }
  const proved = tracker.passed.size > 0;
  const answer = [
    ...(!proved && CLAIM.test(text) ? [words.nothingProved] : []),
    text,
    ...passedChecks(tracker),
    ...(report.notes.length ? [report.notes.join("\n")] : []),
    ...evidenceNotes(run, tracker, text),
  ];
  return { status: proved ? "verified" : "answered", answer: answer.join("\n\n"), files };
}
