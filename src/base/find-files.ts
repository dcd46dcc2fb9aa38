import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type * as Glob from "tinyglobby";
import { CadproofError, UsageError } from "./errors.ts";
import { isInside, realLocation } from "./files.ts";
import { messages } from "./messages/messages.ts";
import { requireModule } from "./package.ts";

/** Returns the part of a glob pattern that is an existing folder, so that a name such as "Plans [old]" is taken literally. */
export function folderOfPattern(pattern: string): string {
  let folder = resolve(pattern);
  while (dirname(folder) !== folder && (/[*?]/.test(folder) || !existsSync(folder))) folder = dirname(folder);
  return folder;
}

/** Expands a file, folder or glob pattern to the files whose names match `kind`. Windows' shells do not expand patterns. */
export function filesAt(pattern: string, kind: RegExp): string[] {
  if (existsSync(pattern) && !statSync(pattern).isDirectory()) return [pattern];
  const cwd = folderOfPattern(pattern);
  const rest = relative(cwd, pattern).replaceAll(sep, "/");
  const { globSync }: typeof Glob = requireModule("tinyglobby");
  const found = globSync(rest || "**", { cwd, absolute: true, caseSensitiveMatch: false, expandDirectories: false });
  return found.filter((file) => kind.test(file)).sort();
}

/** Whether a path stands for several files, as a folder or a glob pattern does. */
export const isSetOfFiles = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? /[*?]/.test(path);

/** Lists the AutoLISP files that paths name, starting from `folder`. Those found by searching are relative to it. */
export function lispFilesAt(paths: readonly string[], folder = "."): string[] {
  return paths.flatMap((path) => {
    const full = resolve(folder, path);
    const found = filesAt(full, /\.(lsp|mnl)$/i);
    if (found.length > 0) return found[0] === full ? path : found.map((file) => relative(folder, file));
    throw new CadproofError("file-not-found", ...messages().base.noLispFile(path));
  });
}

/** Lists the drawings that files, folders and patterns name, each only once. Searches leave out the folder `skipped`. */
export function findDrawings(patterns: readonly string[], skipped?: string): string[] {
  const found = patterns.flatMap((pattern) => {
    const drawings = filesAt(pattern, /\.(dxf|dwg)$/i).filter(
      (file) => file === pattern || !(skipped && isInside(skipped, file)),
    );
    if (drawings.length > 0) return drawings;
    throw new UsageError("no-drawings", ...messages().jobs.noDrawings(pattern));
  });
  return [...new Set(found.map((file) => realLocation(file)))].sort();
}

export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]!);
  while (dirname(folder) !== folder && !paths.every((path) => path.startsWith(folder + sep))) folder = dirname(folder);
  return folder;
}
