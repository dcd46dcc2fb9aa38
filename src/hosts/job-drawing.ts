import { acceptGuessedText } from "../base/decode.ts";
import { countChanges, namedChanges } from "../drawing/diff/changes.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { DrawingFile } from "../storage/drawing-file.ts";
import { blankDrawing, openDrawing } from "../storage/open.ts";
import type { CodeJob, DrawingJob } from "./embedded.ts";

export async function openJobDrawing({
  drawing,
  save,
  scratchFolder,
}: DrawingJob & Partial<CodeJob>): Promise<Drawing> {
  if (!save && !scratchFolder) acceptGuessedText();
  return drawing ? openDrawing(drawing) : blankDrawing();
}

/** Saves a job's drawing if the job asks for that and something changed. Returns the path if it was saved. */
export async function saveJobDrawing(drawing: Drawing, job: DrawingJob): Promise<string | undefined> {
  if (!job.save || !job.drawing || drawing.journal.changesSince(drawing.journal.opening).length === 0) return undefined;
  const entry = { verb: "lisp", changes: countChanges(namedChanges(drawing, drawing.journal.opening)) };
  await new DrawingFile(job.drawing).save(drawing, drawing.origin!.bytes, {
    entry,
    acceptLoss: job.acceptLoss,
  });
  return job.drawing;
}
