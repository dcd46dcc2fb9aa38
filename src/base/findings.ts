export type FindingKind =
  | "syntax"
  | "unknown-function"
  | "dialect"
  | "version"
  | "error"
  | "silent-failure"
  | "out-of-scope"
  | "state-leak"
  | "endless-loop"
  | "too-slow"
  | "limit"
  | "unsupported"
  | "weak-checks"
  | "host"
  | "special-casing"
  | "empty-selection"
  | "unsafe"
  | "fragile";

export interface SourceLocation {
  file: string;
  line: number;
}

/** A small drawing on which a routine goes wrong, with all that is needed to run it there again. */
export interface Counterexample {
  /** The name of the trial that found it, with which task.yaml waives it and `verify --trial` replays it. */
  trial: string;
  summary: string;
  /** The paths of the DXF file and its picture, once they have been written under `--out`. */
  drawing?: string;
  picture?: string;
  /** Descriptions of the drawing's first few entities. */
  entities: string[];
  run: string;
  /** Answers to the prompts, in the form of task.yaml. */
  inputs: (string | { select: string } | { pick: string } | { cancel: true })[];
  /** System variables to set first, which a DXF file does not store. */
  settings: Record<string, string | number | readonly number[]>;
  /** The handles of the entities that were selected beforehand. */
  selected?: string[];
  /** Whether the routine had already been run once on the drawing. */
  isSecondRun?: boolean;
  /** Whether picks and windows found only what the screen showed. */
  seesOnlyScreen?: boolean;
}

/** A problem that the linter or a run noticed. A warning never changes a verdict. */
export interface Finding extends Partial<SourceLocation> {
  kind: FindingKind;
  severity: "error" | "warning";
  message: string;
  suggestion: string;
  /** For an error or a silent failure, what the variables in scope held, printed briefly. */
  variables?: Record<string, string>;
  counterexample?: Counterexample;
}
