import { problem } from "../problem.ts";
import { counted } from "./grammar.ts";

type Score = { verified: number; total: number };

export const cli = {
  mcpEndpoint: "The endpoint is /mcp.",
  mcpSessionEnded: "The session has ended. Start a new one.",
  addHelp: "Add --help to see the usage.",
  mustBeSeconds: (most: number) => `It must be a number of seconds, up to ${most}.`,
  mustBeWorkers: (most: number) => `It must be a whole number from 1 to ${most}.`,
  readOnlySetting: (option: string) => `The settings make files read-only, so ${option} is refused.`,
  error: (message: string) => `Error: ${message}`,
  saveNeedsDwg: problem("--save needs --dwg.", "Make a new drawing with: cadproof create FILE"),
  keptIn: "kept in",
  undoneWithoutSave: "undone again; add --save to keep them",
  undone: "undone again",
  savedTo: "saved to",
  notSaved: "not saved",
  changeCounts: (added: number, modified: number, removed: number, fate: string) =>
    `; ${added} added, ${modified} modified, ${removed} removed; ${fate}`,
  filesNotKept: (files: string) => `; wrote ${files}; add --out to keep them`,
  badProp: (text: string) =>
    problem(`--prop ${text} has no name and value.`, "Write --prop name=value, in quotes if it has a ; or a space."),
  confirmUnsafe: (risks: string) => `${risks}\nA real CAD program has no sandbox. Run this code there?`,
  giveOneKindOfWork: "Give one of --task, --file, --script and --input.",
  runNeedsFile: "--run and --answer go with --file.",
  doneEarlier: "done by an earlier run; --again repeats it",
  noChanges: "no changes",
  eachCounts: (passed: number, total: number, failed: number, unverified: number) =>
    `${passed} of ${total} passed, ${failed} failed${unverified ? `, ${unverified} unverified` : ""}.`,
  dryRun: "Dry run: nothing was saved. Add --save to write the drawings that pass.",
  savedCount: (count: number) => `${count} saved.`,
  eachTitle: (work: string, drawings: unknown) => `${work} on ${drawings}`,
  notFinished: "The run has not finished.",
  summaryFiles: (html: string, csv: string) => `Summary: ${html}, ${csv}`,
  resumedAfter: (count: number) => `Resumed after ${count}.`,
  readAs: (file: string, encoding: string) => `${file} was read as ${encoding}.`,
  mustBePort: "It must be a number from 0 to 65535.",
  mustBeOneOf: (names: string) => `It must be one of: ${names}.`,
  configIsForStdio: "--config is for stdio. With --http, give the client the server's address.",
  addEntryTo: (files: string) => `Add this entry to: ${files}`,
  cannotListen: (port: number, reason: string) =>
    problem(`Cannot listen on port ${port}: ${reason}`, "Choose another with --port."),
  mcpServerAt: (address: string, port: number) => `MCP server at http://${address}:${port}/mcp`,
  wouldChangeBytes: (file: string, encoding: string) =>
    `${file} has bytes that are not ${encoding}, and writing it would change them.`,
  nameEncoding: "Name its encoding with --encoding.",
  lintTally: (errors: number, warnings: number, target: string) =>
    `Errors: ${errors}. Warnings: ${warnings}. Target: ${target}.`,
  replSaved: (path: string) => `; saved to ${path}`,
  replHasNoJson: problem("The REPL has no JSON form.", "Give the code, or --file."),
  replIsEmbedded: problem("The REPL runs only in the embedded engine.", "Give the code, or --file."),
  giveOneScript: "Give one script: a .scr file, --file, or its text.",
  conformanceTally: (count: number, report: string) => `${counted(count, "difference")}. Report: ${report}`,
  /** Translates an error of the command-line parser, which words its own errors in English. */
  parserError: (english: string) => english,
  sharedSessionNeedsDwg: problem(
    "Several drawings are in use, and this protocol cannot tell whose is whose.",
    "Give dwg.",
  ),
  watching: "Watching for changes. Press Ctrl+C to stop.",
  demoFirstTry: (request: string, printed: string) =>
    `The request: ${request}\n\n1. The first try runs with no error and prints ${printed}. Is it done?`,
  demoRepaired: "2. The repaired routine, against the same checks:",
  referenceIs: (task: string, verdict: string) => `${task}: the reference is ${verdict}`,
  faultVerified: (task: string, fault: string) => `${task}: "${fault}" is verified`,
  verifierScore: (references: Score, faults: Score & { passPlainChecks: number; asExpected: number }) =>
    `References verified: ${references.verified} of ${references.total}
Faults called verified: ${faults.verified} of ${faults.total}
Faults that the checks alone let through: ${faults.passPlainChecks}
Faults reported as the expected kind: ${faults.asExpected}`,
  share: (count: number, total: number, percent: number) => `${count} of ${total} (${percent}%)`,
  modelTask: (task: string, claimed: string, delivered: unknown) =>
    `${task}: claimed ${claimed}; by the hidden checks, ${delivered}`,
  modelScore: (firstTry: string, repaired: string, falseDeliveries: number, tokens: number) =>
    `Right at the first try: ${firstTry}\nRight after repair: ${repaired}\nFalse deliveries: ${falseDeliveries}\nTokens: ${tokens}`,
};
