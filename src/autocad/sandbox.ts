import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, posix, relative, resolve, sep } from "node:path";
import { CadproofError, orUndefined, Unsupported } from "../base/errors.ts";
import { writeAtomically } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";
import { holdsCredentials } from "../base/secrets.ts";
import type { FileStatus, LispFiles } from "../lisp/host.ts";
import { SUPPORT_FILES } from "./names/support-files.ts";

const MAX_WRITTEN_BYTES = 256 * 1024 * 1024;

export interface SandboxOptions {
  /** The folders that Lisp may read, with their subfolders. All are on the support path; the first is the working folder. */
  readFolders?: readonly string[];
  /** Folders that look empty to Lisp, and that it may write to. */
  emptyFolders?: readonly string[];
  /** Files or folders that can be neither read nor listed. */
  hiddenFiles?: readonly string[];
  /** Called when a write goes to a drive that the user's machine may not have. */
  onAssumedFolder?(path: string): void;
  onRefusal?(verb: "read" | "write", path: string): void;
}

export interface FileChange {
  action: "add" | "modify" | "remove";
  /** The file's path with `/`. It is relative inside a folder that Lisp may read, starts with `temp/` in the temporary one, and is absolute elsewhere. */
  path: string;
  temporary: boolean;
  bytes?: Uint8Array;
}

/** What Lisp has written at a path. A file is kept as a list of pieces, so that appending stays cheap. */
interface Written {
  path: string;
  content: Uint8Array[] | "folder" | "removed";
  size: number;
  modified: Date;
}

export type WrittenFiles = readonly Pick<Written, "path" | "content">[];

/** The root folder of the simulated paths, which exist only in memory. */
const IMAGINARY = join(parse(resolve(".")).root, "cadproof");
const DRIVES = join(IMAGINARY, "drives");
/** Folders that are simulated as existing and empty, since routines often write to C:\temp or D:\. */
const DRIVE_FOLDERS = ["C", "C/temp", "D"].map((folder) => join(DRIVES, folder));

const keyOf = (path: string): string => path.toLowerCase();

function contains(folder: string, path: string): boolean {
  const rest = relative(keyOf(folder), keyOf(path));
  return rest !== ".." && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

const realPath = (path: string): string => orUndefined(() => realpathSync(path)) ?? resolve(path);

/** The files that Lisp sees: names ignore case as on Windows, and every write stays in memory. */
export class Sandbox implements LispFiles {
  readonly temporaryFolder: string = join(IMAGINARY, "temp");
  /** AutoCAD's simulated Support folder. It is last on the support path, and lies under ROAMABLEROOTPREFIX. */
  readonly supportFolder: string = join(this.temporaryFolder, "Support");
  readonly readFolders: readonly string[];
  readonly workingFolder: string;
  /** A callback that is given the path of each file that is read. */
  onRead: ((path: string) => void) | undefined;
  private readonly roots: readonly string[];
  private readonly written = new Map<string, Written>();
  private bytesWritten = 0;
  private writes = 0;

  constructor(private readonly options: SandboxOptions = {}) {
    this.readFolders = (options.readFolders ?? []).map((folder) => resolve(folder));
    this.workingFolder = this.readFolders[0] ?? join(IMAGINARY, "work");
    const empty = (options.emptyFolders ?? []).map((folder) => resolve(folder));
    this.roots = [
      this.temporaryFolder,
      this.workingFolder,
      ...this.readFolders,
      ...empty,
      DRIVES,
      ...DRIVE_FOLDERS,
      this.supportFolder,
    ];
  }

  get revision(): number {
    return this.writes;
  }

  find(path: string): string | undefined {
    if (path === "") return undefined;
    const candidates = [this.workingFolder, ...this.readFolders, this.supportFolder].map((folder) =>
      this.locate(path, folder),
    );
    const found = candidates.find((full) => full && this.statusAt(full));
    return found && (this.written.get(keyOf(found))?.path ?? this.onDisk(found) ?? found);
  }

  status(path: string): FileStatus | undefined {
    const full = this.locate(path);
    return full ? this.statusAt(full) : undefined;
  }

  read(path: string): Uint8Array | undefined {
    const full = this.locate(path);
    if (!full) return this.refuse("read", path);
    this.onRead?.(path);
    const content = this.written.get(keyOf(full))?.content;
    if (content) return Array.isArray(content) ? Buffer.concat(content) : undefined;
    if (this.isInstalled(full)) throw new Unsupported(messages().autocad.readingInstalled(basename(full)));
    const onDisk = this.onDisk(full);
    return onDisk ? orUndefined(() => readFileSync(onDisk)) : undefined;
  }

  /** Whether a full path names a file that comes with AutoCAD. It can be found, but its content is not here. */
  isInstalled(full: string): boolean {
    return keyOf(dirname(full)) === keyOf(this.supportFolder) && SUPPORT_FILES.has(keyOf(basename(full)));
  }

  write(path: string, bytes: Uint8Array, append: boolean): boolean {
    const full = this.locate(path);
    if (!full) return this.refuse("write", path) ?? false;
    this.requireNotInstalled(full);
    this.bytesWritten += bytes.length;
    if (this.bytesWritten > MAX_WRITTEN_BYTES) {
      throw new CadproofError("limit", messages().autocad.wroteTooMuch(MAX_WRITTEN_BYTES / 2 ** 20));
    }
    const entry = this.written.get(keyOf(full));
    if (append && entry && Array.isArray(entry.content)) {
      entry.content.push(bytes);
      entry.size += bytes.length;
      this.writes++;
      return true;
    }
    if (this.statusAt(full)?.isFolder || !this.statusAt(dirname(full))?.isFolder) return false;
    if (contains(DRIVES, full)) this.options.onAssumedFolder?.(path);
    const kept = append ? this.read(full) : undefined;
    return this.put(full, kept ? [kept, bytes] : [bytes]);
  }

  remove(path: string): boolean {
    const full = this.locate(path);
    if (!full) return this.refuse("write", path) ?? false;
    this.requireNotInstalled(full);
    const isRoot = this.roots.some((root) => keyOf(root) === keyOf(full));
    return !isRoot && this.statusAt(full) !== undefined && !this.list(full)?.length && this.put(full, "removed");
  }

  makeFolder(path: string): boolean {
    const full = this.locate(path);
    if (!full) return this.refuse("write", path) ?? false;
    return !this.statusAt(full) && this.statusAt(dirname(full))?.isFolder === true && this.put(full, "folder");
  }

  list(path: string): string[] | undefined {
    const full = this.locate(path);
    if (!full || !this.statusAt(full)?.isFolder) return undefined;
    const onDisk = this.onDisk(full);
    const names = [
      ...((onDisk && orUndefined(() => readdirSync(onDisk))) || []),
      ...[...this.written.values()].filter((e) => keyOf(dirname(e.path)) === keyOf(full)).map((e) => basename(e.path)),
    ];
    const unique = new Map(names.map((name) => [keyOf(name), name]));
    return [...unique.values()].filter((name) => this.statusAt(join(full, name))).sort();
  }

  /** Lists the net changes to files. A file that was written and deleted again does not count. */
  changes(): FileChange[] {
    return [...this.written.values()].flatMap(({ path: full, content }): FileChange[] => {
      const existed = this.onDisk(full) !== undefined;
      if (content === "folder" || (content === "removed" && !existed)) return [];
      const { path, temporary } = this.shown(full);
      if (content === "removed") return [{ action: "remove", path, temporary }];
      return [{ action: existed ? "modify" : "add", path, temporary, bytes: Buffer.concat(content) }];
    });
  }

  /** Lists the full paths of the written files that `changes` reports under this path. There may be several. */
  locationsOf(path: string): string[] {
    return [...this.written.values()].flatMap(({ path: full, content }) =>
      Array.isArray(content) && this.shown(full).path === path ? full : [],
    );
  }

  snapshot(): WrittenFiles {
    return [...this.written.values()].map(({ path, content }) => ({
      path,
      content: Array.isArray(content) ? [...content] : content,
    }));
  }

  /** Restores files that another sandbox had written. */
  restore(files: WrittenFiles): void {
    for (const { path, content } of files) this.put(path, Array.isArray(content) ? [...content] : content);
  }

  saveTo(folder: string): void {
    for (const { path, bytes } of this.changes()) if (bytes) writeAtomically(join(folder, path), bytes);
  }

  private shown(full: string): Pick<FileChange, "path" | "temporary"> {
    const root = this.roots.find((folder) => contains(folder, full))!;
    const temporary = root === this.temporaryFolder;
    return {
      path: (temporary ? "temp/" : "") + full.slice(root.length).split(sep).filter(Boolean).join("/"),
      temporary,
    };
  }

  private requireNotInstalled(full: string): void {
    if (this.isInstalled(full)) throw new Unsupported(messages().autocad.changingInstalled(basename(full)));
  }

  private put(path: string, content: Written["content"]): true {
    const size = Array.isArray(content) ? content.reduce((sum, piece) => sum + piece.length, 0) : 0;
    this.written.set(keyOf(path), { path, content, size, modified: new Date() });
    this.writes++;
    return true;
  }

  private refuse(verb: "read" | "write", path: string): undefined {
    if (path !== "") this.options.onRefusal?.(verb, path);
  }

  /** Resolves a path to an absolute one. Returns undefined if Lisp may not use it. */
  private locate(path: string, from = this.workingFolder): string | undefined {
    const portable = path.replaceAll("\\", "/");
    if (/[\0*?"<>|]/.test(path)) return undefined;
    const [, drive, rest = ""] = /^([a-z]):(.*)$/is.exec(portable) ?? [];
    const full = drive && !isAbsolute(portable) ? undefined : resolve(from, portable);
    if (full && this.roots.some((root) => contains(root, full))) return full;
    return drive ? join(DRIVES, drive.toUpperCase(), posix.join("/", rest)) : undefined;
  }

  private statusAt(full: string): FileStatus | undefined {
    const entry = this.written.get(keyOf(full));
    if (entry?.content === "removed") return undefined;
    if (entry) return { isFolder: entry.content === "folder", size: entry.size, modified: entry.modified };
    const onDisk = this.onDisk(full);
    const stats = onDisk ? orUndefined(() => statSync(onDisk)) : undefined;
    if (stats?.isFile() || stats?.isDirectory()) {
      return { isFolder: stats.isDirectory(), size: stats.isFile() ? stats.size : 0, modified: stats.mtime };
    }
    const isRoot = this.roots.some((root) => keyOf(root) === keyOf(full));
    return isRoot || this.isInstalled(full) ? { isFolder: isRoot, size: 0, modified: new Date() } : undefined;
  }

  /** Finds a path on disk in any case. Returns undefined if it is missing, hidden, or leads outside through a link. */
  private onDisk(full: string): string | undefined {
    const root = this.readFolders.find((folder) => contains(folder, full));
    if (!root) return undefined;
    let path = root;
    for (const part of full.slice(root.length).split(sep).filter(Boolean)) {
      const names = orUndefined(() => readdirSync(path)) ?? [];
      const name = names.includes(part) ? part : names.find((each) => keyOf(each) === keyOf(part));
      if (!name) return undefined;
      path = join(path, name);
    }
    const target = realPath(path);
    if (this.options.hiddenFiles?.some((hidden) => contains(realPath(hidden), target))) return undefined;
    if ([path, target].some((each) => holdsCredentials(each, this.readFolders))) return undefined;
    // `contains` ignores case, so it is not used here: a link could lead to a folder whose name differs only in case.
    const inside = this.readFolders.some((folder) => join(target, sep).startsWith(join(realPath(folder), sep)));
    return inside ? path : undefined;
  }
}
