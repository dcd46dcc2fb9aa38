import type { FindingKind } from "../../findings.ts";
import { counted } from "./grammar.ts";

const VERDICTS = { verified: "Verified", failed: "Failed", unverified: "Unverified" };

export const report = {
  verdicts: VERDICTS,
  title: (verdict: keyof typeof VERDICTS) => VERDICTS[verdict],
  verdictMeanings: {
    verified: "The routine passed its checks, and no trial found a drawing or a setting on which it is wrong.",
    failed: "The routine did not pass. No code is delivered.",
    unverified: "The routine is NOT proved to work. Try it on a copy of your drawing first.",
  },
  passedQuickly: "The routine passed its checks on the task's own drawing. The trials were not run.",
  unverifiedLabel: "UNVERIFIED: cadproof could not prove that this code works. Read REPORT.md before you use it.",
  waiverLabel: (title: string, name: string) => `NOT TRIED, since the task waives it: ${title} (${name}).`,
  waivers: (names: readonly string[]) => `Waived, and so not tried: ${names.join("; ")}.`,
  effort: (passed: number, checks: number, rejected: number, drawings: number, settings: number) =>
    `${passed} of ${counted(checks, "check")} passed${rejected ? `, and rejected ${counted(rejected, "wrong result")}` : ""}.${drawings ? ` Tried on ${counted(drawings, "drawing")}, ${counted(settings, "setting")}.` : ""}`,
  ranOn: (program: string | undefined, target: string) =>
    program ? `It also ran in ${program}.` : `It ran in cadproof's own engine as ${target}, not in a CAD program.`,
  finding: (kind: FindingKind, place: string, message: string, suggestion: string) =>
    `${kind}${place && ` at ${place}`}: ${message}${suggestion && !/[.?!。]$/.test(message) ? "." : ""} ${suggestion}`,
  severities: { error: "error", warning: "warning" },
  failedCheck: (label: string, expected: string, actual: string) =>
    `FAIL ${label}: expected ${expected}, got ${actual}`,
  purpose: "What it does",
  findings: "Findings",
  counterexamples: "Where it goes wrong",
  atLine: (line: number) => `Look at line ${line}.`,
  savedAs: (path: string) => `The drawing: ${path}`,
  replay: (command: string) => `To see it again: ${command}`,
  replayWith: (trial: string) => `To see it again, add: --trial ${trial}`,
  gaps: "Look at these yourself",
  usage: "How to load and call it",
  load: (file: string) => `In your CAD program, run APPLOAD and choose ${file}.`,
  typeCommand: (name: string) => `Type ${name} at the command line.`,
  call: (form: string) => `Call it as ${form}.`,
  asks: "It asks:",
  encodedAs: (encoding: string) =>
    `The file is saved as ${encoding}, for the target release. Keep that encoding if you edit it.`,
  escaped: (characters: string) =>
    `The file's code page lacks ${characters}, so each is written as a \\U+ escape, which was not run.`,
  checks: "Checks",
  checkColumns: ["Case", "When", "Check", "Expected", "Actual", "Result"],
  layers: { before: "before", after: "after" },
  pass: "pass",
  fail: "FAIL",
  changedChecks: "Checks changed after they were frozen",
  changes: "Changes",
  changeTotals: ({ added, modified, removed }: Record<"added" | "modified" | "removed", number>) =>
    `${added} added, ${modified} modified, ${removed} removed.`,
  changeColumns: ["Case", "Change", "Type", "Count", "Properties", "Examples"],
  actions: { add: "added", modify: "modified", remove: "removed" },
  trials: "Trials",
  trialColumns: ["Trial", "Outcome", "Name", "Detail"],
  outcomes: {
    held: "held",
    fragile: "WRONG",
    doubtful: "IN DOUBT",
    noted: "warning",
    waived: "waived",
    "not-applicable": "does not apply",
    "not-tried": "not tried",
  },
  warnings: "Warnings",
  analysis: "Failure analysis",
  notVerified: "Not verified",
  notVerifiedHeading: "Not verified:",
  routineAt: (path: string) => `Routine: ${path}`,
  reportAt: (path: string) => `Report: ${path}`,
  pictures: {
    drawing: "Drawing",
    before: "Before",
    after: "After",
    difference: "Difference",
    added: "Added",
    removed: "Removed",
    modified: "Changed",
    former: "Was here",
    fit: "Show all",
    zoomToChanges: "Zoom to changes",
    hint: "Drag to pan. Scroll to zoom.",
    notDrawn: "Not drawn in full:",
    code: "Code",
    neverRan: "A branch that starts here never ran.",
  },
};
