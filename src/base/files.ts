import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from "node:path";
import stubbornFs from "stubborn-fs";
import { CadproofError } from "./errors.ts";
import { messages } from "./messages/messages.ts";

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new CadproofError("file-not-found", ...messages().base.noFile(path));
    if (code === "EISDIR") throw new CadproofError("unreadable-file", ...messages().base.isFolder(path));
    throw new CadproofError("unreadable-file", messages().base.cannotRead(path, message));
  }
}

const TEMPORARY_NAME = /^(.+)\.(\d+)-[\da-z]{1,6}\.tmp$/;
const HOUR_MS = 3_600_000;
const LARGE_FOLDER = 1000;
/** The temporary files of each large folder. They are cached, since listing it at every write would take quadratic time. */
const temporariesOfLargeFolders = new Map<string, string[]>();

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes temporary files that killed writers left. Those of other files get an hour, since their writer may be alive. */
function clearTemporaries(target: string): void {
  const folder = dirname(target);
  try {
    const names = temporariesOfLargeFolders.get(folder) ?? readdirSync(folder);
    const temporaries = names.filter((name) => TEMPORARY_NAME.test(name));
    if (names.length > LARGE_FOLDER) temporariesOfLargeFolders.set(folder, temporaries);
    for (const name of temporaries) {
      const [path, [, owner, pid]] = [join(folder, name), TEMPORARY_NAME.exec(name) ?? []];
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if ((owner === basename(target) || age > HOUR_MS) && !isRunning(Number(pid))) rmSync(path, { force: true });
    }
  } catch {
    // A leftover that cannot be removed must not stop the write.
  }
}

interface FileContent {
  path: string;
  data: string | Uint8Array;
  mode?: number;
}

/**
 * Makes a folder and those above it. Node's `recursive` option never returns where a folder that exists answers ENOENT
 * for a new one, as /proc, a deleted working folder and some network shares do.
 */
export function makeFolder(path: string, mode?: number): void {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  if (dirname(path) !== path) makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    // The error is ignored if another process has made the folder meanwhile.
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw writeFailure(path, error);
  }
}

/** Makes the folder, and names the temporary file that will replace `path`. */
function prepare(path: string): { target: string; temporary: string; oldMode: number | undefined } {
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  if (old?.isDirectory()) throw new Error(messages().base.itIsAFolder);
  if (old) accessSync(target, constants.W_OK);
  makeFolder(dirname(target));
  clearTemporaries(target);
  const temporary = `${target}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  return { target, temporary, oldMode: old?.mode };
}

/** Renames a file into place, retrying, since on Windows a virus scanner or indexer briefly holds a new file. */
const putInPlace = (temporary: string, target: string): void =>
  stubbornFs.retry.renameSync({ timeout: 2000 })(temporary, target);

const writeFailure = (path: string, error: unknown): CadproofError =>
  error instanceof CadproofError
    ? error
    : new CadproofError("write-failed", ...messages().base.cannotWrite(path, messages().libraries.reason(error)));

/**
 * Writes every file under a temporary name, and only then renames them into place, in order. Makes missing folders.
 * The atomic-write packages do not notice a short write, so they would rename a truncated drawing into place.
 */
function writeTogether(...files: FileContent[]): void {
  const prepared: { path: string; target: string; temporary: string }[] = [];
  let current = "";
  try {
    for (const { path, data, mode } of files) {
      current = path;
      const { target, temporary, oldMode } = prepare(path);
      prepared.push({ path, target, temporary });
      writeFileSync(temporary, data, { flush: true, mode: mode ?? oldMode });
    }
    for (const { path, target, temporary } of prepared) {
      current = path;
      putInPlace(temporary, target);
    }
  } catch (error) {
    for (const { temporary } of prepared) if (existsSync(temporary)) rmSync(temporary);
    throw writeFailure(current, error);
  }
}

/** Writes a file so that either the old or the new content survives, even if the process dies or the disk fills. */
export function writeAtomically(path: string, data: string | Uint8Array, mode?: number): void {
  writeTogether({ path, data, mode });
}

export type Producer = (write: (bytes: Uint8Array) => void) => Promise<void>;

/** Works like `writeAtomically`, for a file that is produced part by part. */
export async function streamAtomically(path: string, produce: Producer): Promise<void> {
  const writing = <Result>(step: () => Result): Result => {
    try {
      return step();
    } catch (error) {
      throw writeFailure(path, error);
    }
  };
  const { target, temporary, oldMode } = writing(() => prepare(path));
  const file = writing(() => openSync(temporary, "wx", oldMode));
  try {
    try {
      await produce((bytes) => writing(() => writeFileSync(file, bytes)));
      writing(() => fsyncSync(file));
    } finally {
      closeSync(file);
    }
    writing(() => putInPlace(temporary, target));
  } finally {
    rmSync(temporary, { force: true });
  }
}

function backupOf(path: string, data: Uint8Array): FileContent {
  const backup = `${path}.bak`;
  // The user did not name the backup file, so a link of that name is replaced and not followed.
  if (lstatSync(backup, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(backup);
  // The backup gets the permissions of the file, plus write permission so that the next backup can replace it.
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  return { path: backup, data, mode: mode && mode | constants.S_IWUSR };
}

/** Keeps `old` as `PATH.bak`, for a file that another program has just replaced. */
export function writeBackup(path: string, old: Uint8Array): void {
  writeTogether(backupOf(path, old));
}

/** Replaces a file and keeps `old` as `PATH.bak`. If the file cannot be replaced, the earlier backup stays too. */
export function replaceWithBackup(path: string, data: string | Uint8Array, old: Uint8Array): void {
  writeTogether({ path, data }, backupOf(path, old));
}

/** Returns where a path leads once links are followed, whether or not the file exists yet. */
export function realLocation(path: string, linksLeft = 40): string {
  const full = resolve(path);
  if (existsSync(full)) return realpathSync.native(full);
  if (dirname(full) === full) return full;
  const folder = realLocation(dirname(full), linksLeft);
  const inFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const dangling = inFolder && linksLeft > 0 && lstatSync(full, { throwIfNoEntry: false })?.isSymbolicLink();
  return dangling ? realLocation(resolve(folder, readlinkSync(full)), linksLeft - 1) : join(folder, basename(full));
}

/** Whether `path` is `folder` or lies under it, with links followed. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(realLocation(folder), realLocation(path));
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether a path is on a Windows share that holds no `allowed` folder. Only text is compared, since access signs the user in. */
export function isForeignShare(path: string, allowed: readonly string[]): boolean {
  const rootOf = (each: string): string => win32.parse(each).root.toLowerCase();
  return path.startsWith("\\\\") && !allowed.some((folder) => rootOf(folder) === rootOf(path));
}

/** Lists the files that a path saved in a drawing may mean: as in AutoCAD, that path, then the same name in `folder`. */
export function linkedFiles(folder: string, saved: string): string[] {
  const path = saved.replaceAll("\\", "/");
  return (path ? [path, basename(path)] : [])
    .map((each) => resolve(folder, each))
    .filter((file) => !isForeignShare(file, [resolve(folder)]) && existsSync(file));
}
