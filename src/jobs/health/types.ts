import type { Finding, FindingKind, SourceLocation } from "../../base/findings.ts";

/** `runs` says that a command reached its end once, and nothing about whether its result was right. */
export type Status = "runs" | "fails" | "unknown";

/** `needs` is something that a command takes from elsewhere, and `not-tried` is why its status is `unknown`. */
export interface HealthFinding extends Omit<Finding, "kind"> {
  kind: FindingKind | "missing-file" | "duplicate" | "needs" | "not-tried";
}

export interface Verdict {
  status: Status;
  /** For `fails` and `unknown`, the first one is the reason. */
  findings: HealthFinding[];
}

export interface CommandHealth extends Verdict, SourceLocation {
  /** As it is typed: in capitals, without `c:`. */
  name: string;
}

export interface HealthReport {
  /** No command fails. */
  ok: boolean;
  target: string;
  counts: Record<Status, number>;
  /** Each `file` is relative to the folder, with `/`. */
  commands: CommandHealth[];
  /** What belongs to the library as a whole: names defined twice, and faults outside any command. */
  findings: HealthFinding[];
}

/** What a worker is given. `commands` are indexes into the library's list. */
export interface HealthJob {
  folder: string;
  paths: string[];
  target: string;
  commands: number[];
}
