import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { makeFolder, writeAtomically } from "../../../base/files.ts";
import { homePath } from "../../../base/home.ts";

/** The file name that findings use for the code in the workbench's editor. */
export const ROUTINE_FILE = "main.lsp";

export interface AttachedFile {
  name: string;
  bytes: Uint8Array;
}

/** The paths of one workbench project's files. */
export class ProjectFiles {
  readonly folder: string;
  readonly #name: string;

  constructor(id: string, name: string) {
    this.folder = homePath("workbench", id);
    this.#name = name;
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Returns the path of an accepted version of the drawing. Version 0 is the drawing as it was opened. */
  version(number: number): string {
    return this.path("versions", String(number), this.#name);
  }

  change(id: string): string {
    return this.path("changes", id, this.#name);
  }

  /** The path of the agent's copy of the drawing, in its workspace. */
  get agentCopy(): string {
    return this.path("work", this.#name);
  }

  /** Recreates one of the project's folders, so that it holds only `files`. */
  freshFolder(name: string, files: readonly AttachedFile[] = []): string {
    const folder = this.path(name);
    rmSync(folder, { recursive: true, force: true });
    makeFolder(folder);
    for (const file of files) writeAtomically(join(folder, file.name), file.bytes);
    return folder;
  }
}

/** Lists the files under a folder, as relative paths with `/`. */
export function filesUnder(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}

/** Copies xref files next to a copy of the drawing, where they are looked for when their saved paths fail. */
export function copyXrefsBeside(drawing: string, xrefs: readonly string[]): void {
  for (const xref of xrefs.filter((path) => existsSync(path) && basename(path) !== basename(drawing))) {
    copyFileSync(xref, join(drawing, "..", basename(xref)));
  }
}
