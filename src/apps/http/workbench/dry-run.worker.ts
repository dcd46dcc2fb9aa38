// The worker that dry-runs a routine on one drawing of a folder. It never writes to that folder.
import { serveContained } from "../../../hosts/contained.ts";
import { FORMAT_VERSION, type Work } from "../../../jobs/job.ts";
import { perform } from "../../../jobs/perform.ts";
import { openDrawing } from "../../../storage/open.ts";
import { type DryRunResult, type Keeping, keepResult } from "./kept-result.ts";

export interface DryRunJob extends Keeping {
  work: Work;
  drawing: string;
  /** The folder where the files that the routine writes are kept. */
  filesFolder: string;
}

serveContained(async (job: DryRunJob): Promise<DryRunResult> => {
  const drawing = await openDrawing(job.drawing);
  const order = { ...job, version: FORMAT_VERSION, runId: "", fingerprint: "", expected: "", again: true };
  return keepResult(drawing, await perform(order, drawing), job);
});
