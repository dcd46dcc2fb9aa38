import type { AnswerKind } from "../autocad/input/expected.ts";
import type { Finding, FindingKind } from "../base/findings.ts";
import type { Language } from "../base/language.ts";
import type { Task } from "./task/task.ts";
import { TRIAL_NAMES, type TrialName } from "./trials/names.ts";

export type Verdict = "verified" | "failed" | "unverified";

/** How thoroughly to verify. `quick` skips the trials and the mutation tests of the code; both levels test the checks. */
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

/** A group of changes that share an action, an entity type and a set of changed properties. */
export interface ChangeGroup {
  case: string;
  action: "add" | "modify" | "remove";
  type: string;
  props: string[];
  count: number;
  /** The first few changes, each as a handle or name with its old and new values. */
  examples: string[];
  /** For additions, the stored values of each example. */
  values?: string[];
  /** The lines of code that made these changes, each as FILE:LINE. They are unknown for a real CAD program. */
  lines?: string[];
}

/** A value that was made wrong on purpose without any check failing. */
export interface Unnoticed {
  /** Names the value, such as "height of 12 new TEXT". */
  description: string;
  /** Whether the value is one that checks must cover: the position or size of a new entity, or the content of new text. */
  essential: boolean;
}

export interface TrialResult {
  name: TrialName;
  /** How the trial ended. `fragile` is a proven fault, `doubtful` a suspected one, and `noted` only a warning. */
  outcome: "held" | "fragile" | "doubtful" | "noted" | "waived" | "not-applicable" | "not-tried";
  detail: string;
}

export interface CaseSummary {
  name: string;
  run: string;
  /** The value that the task's `run` call returned, as `prin1` prints it. */
  value: string;
  output: string;
  prompts: { prompt: string; answer: string }[];
  /** For each input, the kind of answer that its prompt expected. */
  kinds?: AnswerKind[];
}

/** Something that a real CAD program and the engine did differently. */
export interface Difference {
  case: string;
  /** What differed: `value`, `output`, `changes`, or a check. */
  what: string;
  embedded: string;
  host: string;
}

export interface VerifyResult {
  ok: boolean;
  verdict: Verdict;
  host: string;
  /** Set only for a real CAD program: its name, and how its run differed from the embedded engine's. */
  program?: string;
  differences?: Difference[];
  target: string;
  level: Level;
  /** The language of the result's messages, which is that of the request. */
  language: Language;
  /** The encoding in which main.lsp was read. */
  encoding: string;
  checks: CheckResult[];
  findings: Finding[];
  changes: ChangeCounts;
  /** The main things that were not verified about this routine. They are also in `notVerified`. */
  gaps: string[];
  notVerified: string[];
  changeGroups: ChangeGroup[];
  cases: CaseSummary[];
  /** How many wrong results the checks were shown, and how many they rejected. */
  spoiled: { tried: number; noticed: number };
  unnoticed: Unnoticed[];
  conditions: TrialResult[];
  /** The trials that the task chose to skip. The verdict makes no claim about them. */
  waived: TrialName[];
  /** How many drawings the trials ran the routine on, and how many system variables they varied. */
  tried: { drawings: number; settings: number };
  /** Lines of main.lsp where a branch starts that no case ran. */
  uncoveredLines: number[];
  /** Functions of main.lsp that no case called. */
  uncalledFunctions: string[];
}

/** Returns a task's result as it is before anything has run. */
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

/** The kinds of finding that mean that the run proves too little, not that the routine is wrong. */
const DOUBTS: ReadonlySet<FindingKind> = new Set(["unsupported", "weak-checks", "host"]);

export function verdictOf(checks: readonly CheckResult[], findings: readonly Finding[]): Verdict {
  const errors = findings.filter((finding) => finding.severity === "error");
  if (checks.some((check) => !check.pass) || errors.some((finding) => !DOUBTS.has(finding.kind))) return "failed";
  return errors.length === 0 && checks.some((check) => check.layer === "after") ? "verified" : "unverified";
}
