import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import type { Input } from "../autocad/input/queue.ts";
import { readText } from "../base/decode.ts";
import type { Finding } from "../base/findings.ts";
import type { Language } from "../base/language.ts";
import type { CodeJob } from "../hosts/embedded.ts";
import type { ChangeCounts } from "../verify/result.ts";

/** The version of the format of queued jobs, receipts and run records. */
export const FORMAT_VERSION = 1;

/** What is done to each drawing. It is plain data, so that it can go to a thread or through a queue. */
export interface Work {
  kind: "routine" | "script" | "batch" | "task";
  /** The absolute path of the file, or of the task's folder. */
  path: string;
  /** A form to evaluate once the routine is loaded. */
  run?: string;
  inputs?: Input[];
  target?: string;
  encoding?: string;
  timeout?: number;
  host: string;
  save: boolean;
  acceptLoss?: boolean;
}

export interface Job {
  version: number;
  /** The id of the run. A resumed run keeps it. */
  runId: string;
  work: Work;
  /** The digest of the code and its inputs when the run began. */
  fingerprint: string;
  drawing: string;
  /** The digest of the drawing that the work is meant for. Any other content is left alone. */
  expected: string;
  /** The folder where the files that the code writes are kept. */
  filesFolder?: string;
  /** The font folders of the machine that does the job, since its thread has no environment to find them from. */
  fontFolders?: string[];
  /** Whether to work on a drawing even if it is what an earlier run of the same work saved. */
  again: boolean;
  /** The language and code page of the machine that made the job. A worker on another machine must use them too. */
  language?: Language;
  codePage?: string;
}

export interface Outcome {
  status: "passed" | "failed" | "unverified";
  saved: boolean;
  /** Whether the drawing already held the result, so that nothing was run. */
  alreadyDone?: boolean;
  changes: ChangeCounts;
  /** Summaries of the changes, such as "modify 12 TEXT (height)". */
  changeSummary: string[];
  /** Why the drawing did not pass. */
  message: string;
  findings: Finding[];
  output: string;
  seconds: number;
}

export interface FileOutcome extends Outcome {
  file: string;
}

/** Where jobs run: threads of this process, or a queue. */
export interface Executor {
  /** How many jobs may be submitted at once. */
  capacity: number;
  run(job: Job): Promise<Outcome>;
  close(): Promise<void>;
}

export const digest = (data: string | Uint8Array): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 24);

export function failure(message: string): Outcome {
  const changes = { added: 0, modified: 0, removed: 0 };
  return { status: "failed", saved: false, changes, changeSummary: [], message, findings: [], output: "", seconds: 0 };
}

/** The routine or script of the work, as code to run. */
export function codeJobOf(work: Work): CodeJob {
  const [code, file] = [readText(work.path, work.encoding).text, basename(work.path)];
  return {
    ...work,
    code,
    file,
    language: work.kind === "script" ? "script" : "lisp",
    readFolders: [dirname(work.path)],
  };
}
