import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { makeFolder, writeAtomically } from "../../../base/files.ts";
import { homePath } from "../../../base/home.ts";

/** What findings call the code in the editor. */
export const ROUTINE_FILE = "main.lsp";

export interface AttachedFile {
  name: string;
  bytes: Uint8Array;
}

/** Where one project keeps its files. */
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

  /** Version 0 is the drawing as it was opened. */
  version(number: number): string {
    return this.path("versions", String(number), this.#name);
  }

  change(id: string): string {
    return this.path("changes", id, this.#name);
  }

  /** The agent's copy of the drawing, in its workspace. */
  get agentCopy(): string {
    return this.path("work", this.#name);
  }

  /** Makes one of the project's folders anew, holding only `files`. */
  freshFolder(name: string, files: readonly AttachedFile[] = []): string {
    const folder = this.path(name);
    rmSync(folder, { recursive: true, force: true });
    makeFolder(folder);
    for (const file of files) writeAtomically(join(folder, file.name), file.bytes);
    return folder;
  }
}

/** The files under a folder, as relative paths with `/`. */
export function filesUnder(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}

/** An xref that is not at its saved path is looked for beside the drawing, so copies there serve a copy of the drawing. */
export function copyXrefsBeside(drawing: string, xrefs: readonly string[]): void {
  for (const xref of xrefs.filter((path) => existsSync(path) && basename(path) !== basename(drawing))) {
    copyFileSync(xref, join(drawing, "..", basename(xref)));
  }
}
