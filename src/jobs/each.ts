import { join, relative, resolve } from "node:path";
import { currentCodePage } from "../base/code-page.ts";
import { errorInfo } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { commonFolder } from "../base/find-files.ts";
import { currentLanguage } from "../base/messages/messages.ts";
import { digest, type Executor, type FileOutcome, FORMAT_VERSION, failure, type Work } from "./job.ts";
import { RunRecord } from "./record.ts";
import { fingerprintOf } from "./work.ts";

export interface EachOptions {
  drawings: readonly string[];
  work: Work;
  executor: Executor;
  again?: boolean;
  /** The files that the code writes for each drawing go in a folder of their own under this one. */
  filesFolder?: string;
  onOutcome?(outcome: FileOutcome, done: number): void;
}

export interface EachResult {
  ok: boolean;
  dryRun: boolean;
  total: number;
  passed: number;
  failed: number;
  unverified: number;
  saved: number;
  /** How many drawings an interrupted run had already done. */
  resumed: number;
  files: FileOutcome[];
}

/** Does the work on every drawing. If it is killed and started again with the same arguments, it resumes. */
export async function runEach(options: EachOptions): Promise<EachResult> {
  const { drawings, work, executor, again = false } = options;
  const fingerprint = fingerprintOf(work);
  const root = commonFolder(drawings);
  const record = new RunRecord(digest(JSON.stringify([fingerprint, root, work, again])));
  const files: FileOutcome[] = [];
  let [next, done, resumed] = [0, 0, 0];

  async function outcomeOf(drawing: string): Promise<FileOutcome> {
    let expected: string;
    try {
      expected = digest(readBytes(drawing));
    } catch (error) {
      return { file: drawing, ...failure(errorInfo(error).message) };
    }
    const finished = record.finished(drawing, expected);
    if (finished) {
      resumed++;
      return finished;
    }
    const filesFolder =
      options.filesFolder && join(resolve(options.filesFolder), relative(root, drawing).replaceAll(":", ""));
    const run = {
      version: FORMAT_VERSION,
      runId: record.runId,
      language: currentLanguage(),
      codePage: currentCodePage(),
    };
    const job = { ...run, work, fingerprint, drawing, expected, again, filesFolder };
    const outcome = { file: drawing, ...(await executor.run(job)) };
    record.add({ expected, outcome });
    return outcome;
  }

  async function takeDrawings(): Promise<void> {
    for (let index = next++; index < drawings.length; index = next++) {
      const outcome = await outcomeOf(drawings[index]!);
      files[index] = outcome;
      done++;
      options.onOutcome?.(outcome, done);
    }
  }

  await Promise.all(Array.from({ length: executor.capacity }, takeDrawings));
  record.remove();
  const count = (status: FileOutcome["status"]): number => files.filter((file) => file.status === status).length;
  const counts = { passed: count("passed"), failed: count("failed"), unverified: count("unverified") };
  const [total, saved] = [files.length, files.filter((file) => file.saved).length];
  return { ok: counts.passed === total, dryRun: !work.save, total, ...counts, saved, resumed, files };
}
