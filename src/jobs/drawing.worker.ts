// The worker that runs jobs in the embedded engine. The thread stays alive for the next job.
import { messages } from "../base/messages/messages.ts";
import { namedChanges } from "../drawing/diff/changes.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { readDrawing } from "../storage/open.ts";
import { encodeDrawing, LossError } from "../storage/save.ts";
import type { Job, Outcome } from "./job.ts";
import { perform } from "./perform.ts";
import { type FinishedWork, runJob } from "./run-job.ts";

/** Encodes the changed drawing. A dry run does this too, so that it shows which drawings could not be saved. */
async function encode({ work, drawing: path }: Job, drawing: Drawing): Promise<Buffer> {
  const { bytes, losses } = await encodeDrawing(drawing, drawing.origin!.format);
  if (losses.length && !work.acceptLoss) throw new LossError(path, losses, messages().jobs.addAcceptLoss);
  return bytes;
}

async function performInEngine(job: Job, original: Buffer): Promise<FinishedWork> {
  const drawing = await readDrawing(original, job.drawing);
  drawing.path = job.drawing;
  const result = await perform(job, drawing);
  return { result, changes: namedChanges(drawing, drawing.journal.opening), encode: () => encode(job, drawing) };
}

export default (job: Job): Promise<Outcome> => runJob(job, performInEngine);
