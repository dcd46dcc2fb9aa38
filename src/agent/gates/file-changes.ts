import { lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CadproofError } from "../../base/errors.ts";
import { realLocation } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import { messages } from "../../base/messages/messages.ts";
import { TABLE_FILE } from "../../base/table.ts";
import { TOOLING_FOLDERS } from "../workspace.ts";

const MAX_WATCHED_FILES = 200_000;

export const LISP_FILE = /\.(lsp|mnl)$/i;
export const DRAWING_FILE = /\.(dxf|dwg)$/i;

export type Kind = "lisp" | "drawing" | "table" | "code" | "document";

/** Classifies a file by its name. An unknown kind counts as code, so that a change to it still needs a check. */
export function kindOf(path: string): Kind {
  if (LISP_FILE.test(path) || /\.dcl$|^task\.ya?ml$/i.test(basename(path))) return "lisp";
  if (DRAWING_FILE.test(path)) return "drawing";
  if (TABLE_FILE.test(path)) return "table";
  const prose = /\.(md|txt|rst|log|bak|png|jpe?g|gif|svg|pdf|pyc)$/i.test(path);
  return prose && !/^(CMakeLists|requirements.*)\.txt$/.test(basename(path)) ? "document" : "code";
}

/** Maps each file to its size, inode and change time (ctime), which unlike the modification time cannot be set back. */
export type Snapshot = Map<string, { changed: number; size: number; inode: number }>;

/** Whether a file is only a placeholder: while a command runs, the sandbox mounts empty read-only files on protected names. */
const isMountPoint = ({ size, mode }: Stats): boolean => size === 0 && (mode & 0o222) === 0;

export function snapshot(roots: readonly string[], skip = (name: string) => TOOLING_FOLDERS.includes(name)): Snapshot {
  const files: Snapshot = new Map();
  const state = realLocation(homePath());
  const paths = roots.map((root) => realLocation(root));
  for (const path of paths) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of path === state ? [] : readdirSync(path)) if (!skip(name)) paths.push(join(path, name));
    } else if (stats && !isMountPoint(stats))
      files.set(path, { changed: stats.ctimeMs, size: stats.size, inode: stats.ino });
    if (files.size > MAX_WATCHED_FILES) {
      throw new CadproofError("limit", ...messages().agent.errors.tooManyFiles(MAX_WATCHED_FILES));
    }
  }
  return files;
}

export function changedBetween(before: Snapshot, after: Snapshot): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => !isDeepStrictEqual(before.get(path), after.get(path)));
}

const turns = new Map<string, Promise<unknown>>();

/** Runs writers in one workspace one at a time, so that each change is charged to the step that made it. */
export function exclusively<Result>(folder: string, work: () => Promise<Result> | Result): Promise<Result> {
  const result = (turns.get(folder) ?? Promise.resolve()).then(work);
  const turn: Promise<unknown> = result.catch(() => {}).then(() => turns.get(folder) === turn && turns.delete(folder));
  turns.set(folder, turn);
  return result;
}
