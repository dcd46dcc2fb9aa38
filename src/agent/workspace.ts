import { existsSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { globSync } from "tinyglobby";
import { CadproofError } from "../base/errors.ts";
import { isForeignShare, isInside, realLocation } from "../base/files.ts";
import { homePath } from "../base/home.ts";
import { type Catalogue, messages } from "../base/messages/messages.ts";
import { credentialPaths, holdsCredentials } from "../base/secrets.ts";
import { FOLDER_SETTINGS_FILES } from "../base/settings.ts";
import { outputFolder } from "./long-text.ts";
import type { Run } from "./run.ts";

type Refusal = keyof Catalogue["agent"]["errors"]["refusedPath"];

/** Files that give instructions to later runs, or to the user's CAD program at start-up. Writing one needs approval. */
export const INSTRUCTION_FILES: readonly string[] = ["AGENTS.md", "acad.lsp", "acaddoc.lsp", ".cadproof"];
/** Folders of installed tools and version history, which the model may not edit. */
export const TOOLING_FOLDERS: readonly string[] = [".git", "node_modules", ".venv", "venv"];

export const workspaceFolders = (run: Run): string[] => run.settings.allowedFolders ?? [run.folder];

/** Lists the paths that may hold secrets: the user's credentials, and settings files anywhere in `folders`. */
export function secretsIn(folders: readonly string[]): string[] {
  const patterns = [...FOLDER_SETTINGS_FILES, ".env.*"].map((name) => `**/${name}`);
  const ignore = ["**/node_modules", "**/.git", "**/.env.example"];
  const found = folders.flatMap((cwd) =>
    globSync(patterns, { cwd, ignore, absolute: true, dot: true, followSymbolicLinks: false }),
  );
  return [...credentialPaths(), ...found].filter((path) => existsSync(path));
}

/** Formats a path for the model and the user. Inside the workspace it is relative, with forward slashes. */
export function shownPath(run: Run, path: string): string {
  if (!isInside(run.folder, path)) return path;
  return relative(realLocation(run.folder), realLocation(path)).replaceAll(sep, "/") || ".";
}

/** Finds the Lisp files and drawings that a request names. In Chinese text no space comes before the name. */
export function filesNamedIn(text: string, folder: string): string[] {
  const found = text.matchAll(
    /["“]([^"“”\n]{1,200}\.(?:lsp|mnl|dxf|dwg))["”]|[^\s"'`“”，。、：；,]{1,200}?\.(?:lsp|mnl|dxf|dwg)\b/gi,
  );
  return [...found].flatMap(([word, quoted]) => {
    const starts = [...word.matchAll(/(?<=[^\w./\\:-])./gu)].map(({ index }) => word.slice(index));
    const paths = (quoted ? [quoted] : [word, ...starts])
      .map((name) => resolve(folder, name))
      .filter((path) => !isForeignShare(path, [folder]));
    return paths.find((path) => existsSync(path)) ?? paths.slice(0, 1);
  });
}

/** Returns the files attached to the request, or else the workspace files that its text names. */
export function subjectFiles(run: Run, extension: RegExp): string[] {
  const { files = [], message } = run.request;
  const named = filesNamedIn(message, run.folder).filter((path) => extension.test(path));
  const given = files.filter((path) => extension.test(path));
  return given.length ? given : [...new Set(named)].filter((path) => existsSync(path) && canRead(run, path));
}

function locate(run: Run, given: string): string {
  const path = resolve(run.folder, given);
  const { drawing, out, files = [] } = run.request;
  const own = [run.folder, ...workspaceFolders(run), ...files, drawing ?? "", out ?? "", homePath()];
  if (
    isForeignShare(
      path,
      own.flatMap((each) => [each, realLocation(each)]),
    )
  )
    throw refused(given, "outside");
  return realLocation(path);
}

/** Returns the first unused path among STEM.EXT, STEM-2.EXT, STEM-3.EXT and so on. */
export function freshPath(stem: string, extension = ""): string {
  let path = stem + extension;
  for (let number = 2; existsSync(path); number++) path = `${stem}-${number}${extension}`;
  return path;
}

/** Normalises a file name as Windows does, which ignores case, a trailing dot or space, and a `:stream` suffix. */
const plainName = (name: string): string => name.toLowerCase().replace(/:.*|[. ]+$/g, "");

/** Whether a name is an ordinary file on Windows: not a device, a hidden stream or an alias of another name. */
export const isPlainWindowsName = (name: string): boolean =>
  !/[:<>"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name);

const inWorkspace = (run: Run, path: string): boolean => workspaceFolders(run).some((root) => isInside(root, path));

const namedByUser = (run: Run, path: string): boolean =>
  [run.request.drawing, run.request.out, ...(run.request.files ?? [])].some((own) => own && realLocation(own) === path);

function whyUnreachable(run: Run, path: string): Refusal | undefined {
  if (holdsCredentials(path, workspaceFolders(run))) return "secret";
  return inWorkspace(run, path) || namedByUser(run, path) ? undefined : "outside";
}

export const canRead = (run: Run, path: string): boolean =>
  isInside(outputFolder(run), path) || !whyUnreachable(run, realLocation(path));

/** Resolves a path that the model gave, and throws unless the model may read there. */
export function readablePath(run: Run, given: string): string {
  const path = locate(run, given);
  if (canRead(run, path)) return path;
  throw refused(given, whyUnreachable(run, path) ?? "outside");
}

const refused = (given: string, why: Refusal): CadproofError =>
  new CadproofError("not-allowed", messages().agent.errors.refusedPath[why](given));

function isUnder(run: Run, path: string, names: readonly string[]): boolean {
  const parts = shownPath(run, path).split(/[\\/]/).map(plainName);
  return names.some((name) => parts.includes(plainName(name)));
}

/** Resolves a path that the model gave, and throws unless the model may write there. */
export function writablePath(run: Run, given: string, { approved = false } = {}): string {
  const path = locate(run, given);
  if (run.settings.readOnly) throw refused(given, "readOnly");
  const unreachable = whyUnreachable(run, path);
  if (unreachable) throw refused(given, unreachable);
  if (process.platform === "win32" && !isPlainWindowsName(basename(path))) throw refused(given, "badName");
  if (isUnder(run, path, TOOLING_FOLDERS)) throw refused(given, "tooling");
  if (!approved && isUnder(run, path, INSTRUCTION_FILES)) throw refused(given, "needsApproval");
  return path;
}

/** Works like `writablePath`, but asks the user before allowing one of the `INSTRUCTION_FILES`. */
export async function approvedPath(run: Run, given: string): Promise<string> {
  const path = writablePath(run, given, { approved: true });
  const words = messages().agent.approval;
  const approved =
    isUnder(run, path, INSTRUCTION_FILES) && (await run.approve(words.write(path), words.givesInstructions));
  return writablePath(run, given, { approved });
}
