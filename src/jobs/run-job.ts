// Runs one job, from reading the drawing's bytes to saving it.

import { basename } from "node:path";
import { nameEncoding, setCodePage } from "../base/code-page.ts";
import { explained } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { currentLanguage, inLanguage, messages } from "../base/messages/messages.ts";
import type { NamedChange } from "../drawing/diff/changes.ts";
import { DrawingFile, requireClosed } from "../storage/drawing-file.ts";
import type { ChangeGroup } from "../verify/result.ts";
import { changeCounts, changeGroups } from "../verify/run/change-groups.ts";
import { digest, failure, type Job, type Outcome } from "./job.ts";
import type { WorkResult } from "./perform.ts";
import { earlierOutcome, writeReceipt } from "./receipts.ts";
import { fingerprintOf } from "./work.ts";

export interface FinishedWork {
  result: WorkResult;
  changes: readonly NamedChange[];
  /** Encodes the changed drawing, in the format of the original. */
  encode(): Buffer | Promise<Buffer>;
}

/** A function that does the work on a drawing's bytes, in the engine or in a real CAD program. */
export type Performer = (job: Job, original: Buffer) => Promise<FinishedWork>;

/** Limits on what is kept of each drawing's run, so that a summary of thousands stays small. */
const LONGEST_OUTPUT = 2000;
const MOST_FINDINGS = 10;
const MOST_FILES = 3;

function describeGroup({ action, count, type, props, examples }: ChangeGroup): string {
  if (type === "SYSVAR" && count === examples.length) return `${action} ${examples.join(", ")}`;
  return `${action} ${count} ${type}${props.length ? ` (${props.join(", ")})` : ""}`;
}

const describeFiles = (files: string[]): string[] =>
  files.length > MOST_FILES ? [`write ${files.length} files`] : files.map((file) => `write ${basename(file)}`);

async function attempt(job: Job, performer: Performer): Promise<Outcome> {
  const started = performance.now();
  const original = readBytes(job.drawing);
  const content = digest(original);
  const earlier = earlierOutcome(job, content);
  if (earlier) return earlier;
  if (content !== job.expected) return failure(messages().jobs.drawingChanged);
  if (fingerprintOf(job.work) !== job.fingerprint) return failure(messages().jobs.workChanged(job.work.path));

  const { result: performed, changes, encode } = await performer(job, original);
  const { files = [], ...result } = performed;
  const groups = changeGroups("", changes, []);
  const isToSave = result.status === "passed" && groups.length > 0;
  if (isToSave) requireClosed(job.drawing);
  const bytes = isToSave ? await encode() : undefined;
  const outcome: Outcome = {
    ...result,
    saved: job.work.save && bytes !== undefined,
    changes: changeCounts(groups),
    changeSummary: [...groups.map(describeGroup), ...describeFiles(files)],
    findings: result.findings.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, MOST_FINDINGS),
    output: result.output.slice(0, LONGEST_OUTPUT),
    seconds: Math.round(performance.now() - started) / 1000,
  };
  if (!outcome.saved) return outcome;
  writeReceipt(job, digest(bytes!), outcome);
  try {
    new DrawingFile(job.drawing).replace(original, bytes!, { entry: { verb: "each", setId: job.runId } });
  } catch (error) {
    // A worker that was presumed dead may have finished this job and saved the drawing in the meantime.
    if (!earlierOutcome(job, digest(readBytes(job.drawing)))) throw error;
  }
  return outcome;
}

export async function runJob(job: Job, performer: Performer): Promise<Outcome> {
  try {
    if (job.codePage) setCodePage(job.codePage);
    nameEncoding(job.work.encoding);
    return await inLanguage(job.language ?? currentLanguage(), () => attempt(job, performer));
  } catch (error) {
    return failure(explained(error));
  }
}
