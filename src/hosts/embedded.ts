import { existsSync } from "node:fs";
import type { Input } from "../autocad/input/queue.ts";
import type { TracedChanges } from "../autocad/write-trace.ts";
import { CadproofError, type ErrorInfo, errorInfo } from "../base/errors.ts";
import { realLocation } from "../base/files.ts";
import type { Finding } from "../base/findings.ts";
import type { StackFrame } from "../lisp/errors.ts";
import { withFileLock } from "../storage/file-lock.ts";
import { type ContainedOptions, runContained } from "./contained.ts";

export const DEFAULT_TIMEOUT_SECONDS = 30;

export interface CodeJob {
  code: string;
  /** A `.scr` script, or by default AutoLISP. */
  language?: "lisp" | "script";
  /** What findings call the code. */
  file?: string;
  /** AutoLISP to load before the code. */
  preload?: { file: string; text: string }[];
  /** A form to evaluate once the code is loaded. */
  run?: string;
  target?: string;
  /** Of the files that the code loads. Without it, each is detected. */
  encoding?: string;
  inputs?: Input[];
  timeout?: number;
  /** The folders that the code may read. The first is its working folder. */
  readFolders?: string[];
  /** Where the files that the code writes are put. Without it they are only listed. */
  scratchFolder?: string;
  /** Asks for the result's `trace` even if nothing fails. */
  trace?: boolean;
}

export interface CodeResult {
  /** The code ran to its end, and no finding is an error. */
  ok: boolean;
  /** As `prin1` prints it; null if an error stopped the code. */
  value: string | null;
  output: string;
  findings: Finding[];
  changes: { added: number; modified: number; removed: number };
  /** The files that the code wrote or deleted. */
  files: string[];
  /** What the run relied on that is a guess at AutoCAD's behaviour. It is there only if there was any. */
  guessed?: string[];
  error?: ErrorInfo & { file?: string; line?: number; stack?: StackFrame[]; variables?: Record<string, string> };
  /** Which line made, changed or erased what. It is there after a failure, or if the job asks for it. */
  trace?: TracedChanges[];
  /** The drawing's path, if it was saved. */
  saved?: string;
}

export interface DrawingJob {
  /** Without one the drawing is blank. */
  drawing?: string;
  /** Writes the drawing back, with a `.bak`, if the result is `ok`. */
  save?: boolean;
  acceptLoss?: boolean;
}

/** Runs users' code in the engine, in a contained worker. */
export async function runEmbedded(
  job: CodeJob & DrawingJob,
  options: Partial<ContainedOptions> = {},
): Promise<CodeResult> {
  const timeoutSeconds = 2 * (job.timeout ?? DEFAULT_TIMEOUT_SECONDS);
  const run = (): Promise<CodeResult> => runContained("code", job, { ...options, timeoutSeconds });
  try {
    return await (job.save && job.drawing && existsSync(job.drawing)
      ? withFileLock(realLocation(job.drawing), run, options.signal)
      : run());
  } catch (error) {
    if (!(error instanceof CadproofError) || (error.code !== "limit" && error.code !== "too-slow")) throw error;
    const findings: Finding[] = [
      { kind: error.code, severity: "error", message: error.message, suggestion: error.suggestion },
    ];
    const changes = { added: 0, modified: 0, removed: 0 };
    return { ok: false, value: null, output: "", findings, changes, files: [], error: errorInfo(error) };
  }
}
