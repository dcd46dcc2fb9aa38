import { CadproofError } from "../base/errors.ts";
import type { Finding, FindingKind, SourceLocation } from "../base/findings.ts";

export interface StackFrame extends SourceLocation {
  /** The name of the function that was running that line. It is empty at the top level of a file. */
  name: string;
}

/** Where an error happened. The runtime notes it for any error that leaves Lisp code, `Unsupported` included. */
export interface ErrorTrace extends SourceLocation {
  /** The call stack, innermost first. */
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
  /** The error's location, if it is not the call now running, as for a syntax error. */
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

/** The error for `vl-exit-with-error` or `vl-exit-with-value` outside a VLX. It is like `exit`, but skips `*error*`. */
export class QuietExit extends Quit {}

export type FaultKind = "endless-loop" | "too-slow" | "limit" | "version";

/** An error that ends the run, such as an endless loop. Neither `vl-catch-all-apply` nor `*error*` sees it. */
export class LispFault extends CadproofError {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string, suggestion = "") {
    super(kind, message, suggestion);
    this.kind = kind;
  }
}

/** Makes the finding for an error that ended a run. An error that is no fault of the Lisp code is thrown again. */
export function findingOf(error: unknown): Finding {
  if (!(error instanceof CadproofError)) throw error;
  const known = error instanceof LispError || error instanceof LispFault;
  const kind = known ? error.kind : error.code === "unsupported" || error.code === "limit" ? error.code : "error";
  const trace = traceOf(error);
  const where = trace && { file: trace.file, line: trace.line };
  const state = trace && Object.keys(trace.variables).length > 0 && { variables: trace.variables };
  return { kind, severity: "error", message: error.message, suggestion: error.suggestion, ...where, ...state };
}
