// Runs a routine over a folder. The dry run keeps each result, and saving writes exactly those bytes.
import { renameSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { newId } from "../../../agent/store/json-files.ts";
import { CadproofError, errorInfo, explained } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { runContained } from "../../../hosts/contained.ts";
import type { Work } from "../../../jobs/job.ts";
import { DrawingFile } from "../../../storage/drawing-file.ts";
import { hashOf } from "../../../storage/file-history.ts";
import { loadTask } from "../../../verify/task/task.ts";
import { verifyTask } from "../../../verify/verify.ts";
import { keepCounterexamples } from "./counterexamples.ts";
import type { DryRunJob } from "./dry-run.worker.ts";
import type { DryRunResult, Keeping } from "./kept-result.ts";
import type { Project } from "./project.ts";
import { filesUnder } from "./project-files.ts";
import type { FolderDrawing, FolderRun } from "./types.ts";

export interface FolderOrder extends Pick<Keeping, "fontFolders" | "xrefFolders"> {
  folder: string;
  /** The drawings' paths, relative to the folder. */
  drawings: string[];
  title: string;
  work: Work;
  /** Whether the task has no verdict yet, and so must be verified before any drawing is tried. */
  verifyFirst: boolean;
}

const DRAWING_SECONDS = 420;
/** The most drawings to process at once, however many cores there are, since each may take gigabytes. */
const MOST_AT_ONCE = 4;

export const folderFile = (project: Project, index: number, kind: "result" | "png"): string =>
  project.files.path("folder", `${index}.${kind}`);

/** Replaces the user's file, keeping a .bak. It refuses if the file's digest is no longer `expected`. */
export function saveOver(path: string, expected: string, bytes: Buffer): Promise<void> {
  const file = new DrawingFile(path);
  return file.locked(async () => {
    const current = readBytes(path);
    if (hashOf(current) !== expected)
      throw new CadproofError("changed-on-disk", ...messages().http.changedOnDisk(path));
    file.replace(current, bytes, { entry: { verb: "workbench" } });
  });
}

export async function runOverFolder(project: Project, order: FolderOrder, signal: AbortSignal): Promise<void> {
  const { folder, title, work, fontFolders, xrefFolders } = order;
  const drawings = order.drawings.map(
    (name): FolderDrawing => ({ name, status: "waiting", message: "", changeGroups: [] }),
  );
  const run: FolderRun = {
    id: newId(),
    folder,
    title,
    state: "running",
    checked: work.kind === "task",
    drawings,
    outputs: [],
  };
  project.evidence.folderRun = run;
  const results = project.files.freshFolder("folder");
  const outputs = join(results, "outputs");
  const queue = drawings.entries();
  const lane = async (): Promise<void> => {
    for (const [index, drawing] of queue) {
      const paths = { drawing: join(folder, drawing.name), filesFolder: join(outputs, drawing.name), results };
      const job: DryRunJob = { work, ...paths, index, fontFolders, xrefFolders };
      try {
        Object.assign(
          drawing,
          await runContained<DryRunResult>("dry-run", job, { timeoutSeconds: DRAWING_SECONDS, signal }),
        );
      } catch (error) {
        if (signal.aborted) return;
        Object.assign(drawing, { status: "failed", message: explained(error) });
      }
      project.announce();
    }
  };
  try {
    if (order.verifyFirst) run.verification = await verifyTask(loadTask(work.path), { signal });
    if (run.verification) keepCounterexamples(project.files, run.verification);
    if (run.verification && !run.verification.ok) run.drawings = [];
    else await Promise.all(Array.from({ length: Math.min(MOST_AT_ONCE, availableParallelism()) }, lane));
  } catch (error) {
    if (!signal.aborted) run.error = errorInfo(error);
  }
  run.outputs = filesUnder(outputs);
  run.state = signal.aborted ? "stopped" : "done";
}

/** Makes the results that a job has left in `results` the project's dry run, and returns its id. */
export function keepFolderRun(
  project: Project,
  results: string,
  about: Pick<FolderRun, "folder" | "title" | "drawings">,
): string {
  const id = newId();
  rmSync(project.files.path("folder"), { recursive: true, force: true });
  renameSync(results, project.files.path("folder"));
  project.evidence.folderRun = { ...about, id, state: "done", checked: false, outputs: [] };
  return id;
}

/** Saves the named results of a dry run. If one drawing cannot be saved, it says why, and the others are still saved. */
export async function saveFolderRun(
  project: Project,
  run: FolderRun,
  names: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const chosen = new Set(names);
  for (const [index, drawing] of run.drawings.entries()) {
    if (signal.aborted || !drawing.original || drawing.saved || !chosen.has(drawing.name)) continue;
    try {
      await saveOver(join(run.folder, drawing.name), drawing.original, readBytes(folderFile(project, index, "result")));
      Object.assign(drawing, { saved: true, message: "" });
    } catch (error) {
      drawing.message = explained(error);
    }
    project.announce();
  }
}
