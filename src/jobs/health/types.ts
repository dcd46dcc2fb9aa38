import type { Finding, FindingKind, SourceLocation } from "../../base/findings.ts";

/** A command's status. `runs` means that it reached its end once, not that its result was right. */
export type Status = "runs" | "fails" | "unknown";

/** A finding about a library. `needs` is something that a command takes from elsewhere; `not-tried` explains `unknown`. */
export interface HealthFinding extends Omit<Finding, "kind"> {
  kind: FindingKind | "missing-file" | "duplicate" | "needs" | "not-tried";
}

export interface Verdict {
  status: Status;
  /** The command's findings. For `fails` and `unknown`, the first one is the reason. */
  findings: HealthFinding[];
}

export interface CommandHealth extends Verdict, SourceLocation {
  /** The command's name as it is typed: in capitals, without `c:`. */
  name: string;
}

export interface HealthReport {
  /** Whether no command fails. */
  ok: boolean;
  target: string;
  counts: Record<Status, number>;
  /** The result for each command. Each `file` is relative to the folder, with `/`. */
  commands: CommandHealth[];
  /** The findings about the library as a whole: names defined twice, and faults outside any command. */
  findings: HealthFinding[];
}

/** The job that a health worker is given. `commands` are indexes into the library's list. */
export interface HealthJob {
  folder: string;
  paths: string[];
  target: string;
  commands: number[];
}
