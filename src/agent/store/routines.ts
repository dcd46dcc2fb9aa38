import { join } from "node:path";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import type { Verdict } from "../../verify/result.ts";
import { namesIn, newId, readStored, writeStored } from "./json-files.ts";

export type TaskFiles = Record<"task.yaml" | "verify.lsp" | "main.lsp", string>;

/** How one request to the Lisp engineer ended. Its folder is a task folder. */
export interface StoredRoutine {
  id: string;
  conversation: string;
  request: string;
  verdict: Verdict;
  /** What the routine does, or where it stuck. */
  account: string;
  /** The id of a library routine whose task fails with this one's functions in place. It keeps this one out of the library. */
  breaks?: string;
}

export const routineFolder = (id: string): string => homePath("routines", id);

export function writeTaskFiles(folder: string, files: Partial<TaskFiles>): void {
  for (const [name, text] of Object.entries(files)) writeAtomically(join(folder, name), text);
}

export function storeRoutine(files: TaskFiles, about: Omit<StoredRoutine, "id">): void {
  const id = newId();
  writeTaskFiles(routineFolder(id), files);
  writeStored(join(routineFolder(id), "run.json"), { id, ...about });
}

/** Newest first. */
export function storedRoutines(): StoredRoutine[] {
  const ids = namesIn(homePath("routines")).reverse();
  return ids.flatMap((id) => readStored<StoredRoutine>(join(routineFolder(id), "run.json")) ?? []);
}
