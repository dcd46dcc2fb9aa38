import type { AnswerKind } from "../autocad/input/expected.ts";
import type { Finding, FindingKind } from "../base/findings.ts";
import type { Language } from "../base/language.ts";
import type { Task } from "./task/task.ts";
import { TRIAL_NAMES, type TrialName } from "./trials/names.ts";

export type Verdict = "verified" | "failed" | "unverified";

/** `quick` leaves out the trials and code mutants. Both levels test the checks. */
export type Level = "quick" | "full";

export interface CheckResult {
  case: string;
  layer: "before" | "after";
  label: string;
  expected: string;
  actual: string;
  pass: boolean;
}

export interface ChangeCounts {
  added: number;
  modified: number;
  removed: number;
}

/** Changes of one action, type and set of properties. */
export interface ChangeGroup {
  case: string;
  action: "add" | "modify" | "remove";
  type: string;
  props: string[];
  count: number;
  /** The first few, each as a handle or name with its old and new values. */
  examples: string[];
  /** For additions, the stored values of each example. */
  values?: string[];
  /** The lines that first wrote to them, each as FILE:LINE. A real CAD program does not say. */
  lines?: string[];
}

/** A value that was spoiled while the checks went on passing. */
export interface Unnoticed {
  /** Such as "height of 12 new TEXT". */
  description: string;
  /** The position or size of something drawn, or the content of new text. */
  essential: boolean;
}

export interface TrialResult {
  name: TrialName;
  /** `fragile` is a fault that was shown, and `doubtful` one that the fixture only suggests. `noted` is a warning. */
  outcome: "held" | "fragile" | "doubtful" | "noted" | "waived" | "not-applicable" | "not-tried";
  detail: string;
}

export interface CaseSummary {
  name: string;
  run: string;
  /** The value of `run`, as `prin1` prints it. */
  value: string;
  output: string;
  prompts: { prompt: string; answer: string }[];
  /** What the prompt that took each input waited for. */
  kinds?: AnswerKind[];
}

/** Something that a real CAD program and the engine did differently. */
export interface Difference {
  case: string;
  /** `value`, `output`, `changes`, or a check. */
  what: string;
  embedded: string;
  host: string;
}

export interface VerifyResult {
  ok: boolean;
  verdict: Verdict;
  host: string;
  /** On a real host: what the program calls itself, and where its run was not the engine's. */
  program?: string;
  differences?: Difference[];
  target: string;
  level: Level;
  /** The language of its sentences, which is the request's. */
  language: Language;
  /** How main.lsp was decoded. */
  encoding: string;
  checks: CheckResult[];
  findings: Finding[];
  changes: ChangeCounts;
  /** The few things that are open about this routine. They are also in `notVerified`. */
  gaps: string[];
  notVerified: string[];
  changeGroups: ChangeGroup[];
  cases: CaseSummary[];
  /** How many wrong results the checks were shown, and how many they rejected. */
  spoiled: { tried: number; noticed: number };
  unnoticed: Unnoticed[];
  conditions: TrialResult[];
  /** The trials that the task waives, which narrow what the verdict claims. */
  waived: TrialName[];
  /** In how many scenes the trials ran the routine, and how many system variables they varied. */
  tried: { drawings: number; settings: number };
  /** Lines of main.lsp where a branch starts that no case ran. */
  uncoveredLines: number[];
  /** Functions of main.lsp that no case called. */
  uncalledFunctions: string[];
}

/** The result before anything has run. */
export function emptyResult(task: Task, level: Level): VerifyResult {
  return {
    ok: false,
    verdict: "failed",
    host: "embedded",
    target: task.target,
    level,
    language: task.language,
    encoding: task.main.encoding,
    checks: [],
    findings: [],
    changes: { added: 0, modified: 0, removed: 0 },
    notVerified: [],
    changeGroups: [],
    cases: [],
    spoiled: { tried: 0, noticed: 0 },
    unnoticed: [],
    conditions: [],
    waived: TRIAL_NAMES.filter((name) => task.conditions[name] === "waive"),
    tried: { drawings: 0, settings: 0 },
    gaps: [],
    uncoveredLines: [],
    uncalledFunctions: [],
  };
}

/** These say that the run proves too little, not that the routine is wrong. */
const DOUBTS: ReadonlySet<FindingKind> = new Set(["unsupported", "weak-checks", "host"]);

export function verdictOf(checks: readonly CheckResult[], findings: readonly Finding[]): Verdict {
  const errors = findings.filter((finding) => finding.severity === "error");
  if (checks.some((check) => !check.pass) || errors.some((finding) => !DOUBTS.has(finding.kind))) return "failed";
  return errors.length === 0 && checks.some((check) => check.layer === "after") ? "verified" : "unverified";
}
