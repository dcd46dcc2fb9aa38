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
  /** The language of the code: a `.scr` script, or by default AutoLISP. */
  language?: "lisp" | "script";
  /** The file name that findings use for the code. */
  file?: string;
  /** AutoLISP to load before the code. */
  preload?: { file: string; text: string }[];
  /** A form to evaluate once the code is loaded. */
  run?: string;
  target?: string;
  /** The encoding of the files that the code loads. Without it, each file's encoding is detected. */
  encoding?: string;
  inputs?: Input[];
  timeout?: number;
  /** The folders that the code may read. The first is its working folder. */
  readFolders?: string[];
  /** The folder for the files that the code writes. Without it they are only listed. */
  scratchFolder?: string;
  /** Whether to include the result's `trace` even if nothing fails. */
  trace?: boolean;
}

export interface CodeResult {
  /** Whether the code ran to its end, and no finding is an error. */
  ok: boolean;
  /** The code's value as `prin1` prints it, or null if an error stopped the code. */
  value: string | null;
  output: string;
  findings: Finding[];
  changes: { added: number; modified: number; removed: number };
  /** The files that the code wrote or deleted. */
  files: string[];
  /** The guesses at AutoCAD's behaviour that the run relied on, if there were any. */
  guessed?: string[];
  error?: ErrorInfo & { file?: string; line?: number; stack?: StackFrame[]; variables?: Record<string, string> };
  /** Which line made, changed or erased what. It is there after a failure, or if the job asks for it. */
  trace?: TracedChanges[];
  /** The drawing's path, if it was saved. */
  saved?: string;
}

export interface DrawingJob {
  /** The path of the drawing to run on. Without one, the drawing is blank. */
  drawing?: string;
  /** Whether to write the drawing back, with a `.bak`, if the result is `ok`. */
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
