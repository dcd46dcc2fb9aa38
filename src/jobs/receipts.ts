import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeAtomically } from "../base/files.ts";
import { digest, FORMAT_VERSION, type Job, type Outcome } from "./job.ts";

// A receipt says "a drawing of this name and content is the result of this work". It is written before the drawing
// is replaced, and beside it, so whoever gets the job next, on any machine, can tell from the drawing what happened.

export const RECEIPT_FOLDER = ".cadproof-receipts";

function receiptPath({ drawing, fingerprint }: Job, content: string): string {
  const name = digest(JSON.stringify([basename(drawing), fingerprint, content]));
  return join(dirname(drawing), RECEIPT_FOLDER, `${name}.json`);
}

export function writeReceipt(job: Job, content: string, outcome: Outcome): void {
  const receipt = { version: FORMAT_VERSION, drawing: basename(job.drawing), runId: job.runId, outcome };
  writeAtomically(receiptPath(job, content), JSON.stringify(receipt));
}

/** Returns the recorded outcome if the drawing's content is already the result of this job's work. */
export function earlierOutcome(job: Job, content: string): Outcome | undefined {
  const path = receiptPath(job, content);
  if (!existsSync(path)) return undefined;
  const { runId, outcome } = JSON.parse(readFileSync(path, "utf8")) as { runId: string; outcome: Outcome };
  if (runId === job.runId) return outcome;
  if (job.again) return undefined;
  return {
    ...outcome,
    saved: false,
    alreadyDone: true,
    changes: { added: 0, modified: 0, removed: 0 },
    changeSummary: [],
  };
}
