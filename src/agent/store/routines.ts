import { join } from "node:path";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import type { Verdict } from "../../verify/result.ts";
import { namesIn, newId, readStored, writeStored } from "./json-files.ts";

export type TaskFiles = Record<"task.yaml" | "verify.lsp" | "main.lsp", string>;

/** The stored result of one request to write Lisp. Its folder can be verified as a task. */
export interface StoredRoutine {
  id: string;
  conversation: string;
  request: string;
  verdict: Verdict;
  /** A description of what the routine does, or of where the work got stuck. */
  account: string;
  /** The id of a library routine that this one would break. If it is set, this routine stays out of the library. */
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

/** Lists the stored routines, newest first. */
export function storedRoutines(): StoredRoutine[] {
  const ids = namesIn(homePath("routines")).reverse();
  return ids.flatMap((id) => readStored<StoredRoutine>(join(routineFolder(id), "run.json")) ?? []);
}
