import { dirname, join, relative, resolve, sep } from "node:path";
import { currentCodePage } from "../base/code-page.ts";
import { errorInfo, UsageError } from "../base/errors.ts";
import { isInside, readBytes, realLocation } from "../base/files.ts";
import { filesAt } from "../base/find-files.ts";
import { currentLanguage, messages } from "../base/messages/messages.ts";
import { digest, type Executor, type FileOutcome, FORMAT_VERSION, failure, type Work } from "./job.ts";
import { RunRecord } from "./record.ts";
import { fingerprintOf } from "./work.ts";

/** The drawings that files, folders and patterns name: each once, however it is reached. Patterns pass over `skipped`. */
export function findDrawings(patterns: readonly string[], skipped?: string): string[] {
  const found = patterns.flatMap((pattern) => {
    const drawings = filesAt(pattern, /\.(dxf|dwg)$/i).filter(
      (file) => file === pattern || !(skipped && isInside(skipped, file)),
    );
    if (drawings.length > 0) return drawings;
    throw new UsageError("no-drawings", ...messages().jobs.noDrawings(pattern));
  });
  return [...new Set(found.map((file) => realLocation(file)))].sort();
}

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

export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]!);
  while (dirname(folder) !== folder && !paths.every((path) => path.startsWith(folder + sep))) folder = dirname(folder);
  return folder;
}

/** Does the work on every drawing. Killed and started again with the same arguments, it goes on where it was. */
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
    const job = {
      version: FORMAT_VERSION,
      runId: record.runId,
      work,
      fingerprint,
      drawing,
      expected,
      again,
      filesFolder,
      language: currentLanguage(),
      codePage: currentCodePage(),
    };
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
  return {
    ok: count("passed") === files.length,
    dryRun: !work.save,
    total: files.length,
    passed: count("passed"),
    failed: count("failed"),
    unverified: count("unverified"),
    saved: files.filter((file) => file.saved).length,
    resumed,
    files,
  };
}
