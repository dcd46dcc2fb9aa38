import { CadproofError } from "../base/errors.ts";
import type { Finding, FindingKind, SourceLocation } from "../base/findings.ts";

export interface StackFrame extends SourceLocation {
  /** The function that was running that line; empty at the top level of a file. */
  name: string;
}

/** Where an error happened. The runtime notes it for any error that leaves Lisp code, `Unsupported` included. */
export interface ErrorTrace extends SourceLocation {
  /** Innermost first. */
  stack: StackFrame[];
  /** What the variables in scope held, printed briefly. */
  variables: Record<string, string>;
  /** Whether the program's `*error*` function ran. */
  handled: boolean;
}

const traces = new WeakMap<object, ErrorTrace>();

export function traceOf(error: unknown): ErrorTrace | undefined {
  return error instanceof Error ? traces.get(error) : undefined;
}

export function setTrace(error: Error, trace: ErrorTrace): void {
  traces.set(error, trace);
}

/** An error that AutoCAD would raise, with AutoCAD's text. Lisp can catch this class and no other. */
export class LispError extends CadproofError {
  /** Set when the fault is not at the call now running, as for a syntax error. */
  location?: SourceLocation;
  readonly kind: FindingKind;

  constructor(message: string, suggestion = "", kind: FindingKind = "error") {
    super("lisp-error", message, suggestion);
    this.kind = kind;
  }
}

/** The error that `exit` and `quit` raise. */
export class Quit extends LispError {
  constructor() {
    super("quit / exit abort");
  }
}

/** `vl-exit-with-error` or `vl-exit-with-value` outside a VLX: like `exit`, with no message and no call of `*error*`. */
export class QuietExit extends Quit {}

export type FaultKind = "endless-loop" | "too-slow" | "limit" | "version";

/** Ends the run. Neither `vl-catch-all-apply` nor `*error*` sees it. */
export class LispFault extends CadproofError {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string, suggestion = "") {
    super(kind, message, suggestion);
    this.kind = kind;
  }
}

/** The finding for an error that ended a run. Anything that is no fault of the Lisp code is thrown again. */
export function findingOf(error: unknown): Finding {
  if (!(error instanceof CadproofError)) throw error;
  const known = error instanceof LispError || error instanceof LispFault;
  const kind = known ? error.kind : error.code === "unsupported" || error.code === "limit" ? error.code : "error";
  const trace = traceOf(error);
  const where = trace && { file: trace.file, line: trace.line };
  const state = trace && Object.keys(trace.variables).length > 0 && { variables: trace.variables };
  return { kind, severity: "error", message: error.message, suggestion: error.suggestion, ...where, ...state };
}
