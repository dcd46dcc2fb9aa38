import { dirname } from "node:path";
import { Sandbox } from "../../autocad/sandbox.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import type { Node } from "../../lisp/syntax/tree.ts";
import { type Library, plainName, stemOf } from "./library.ts";

/** A sandbox that finds a file anywhere in the library, since the folders that the code names exist only in the office. */
export class LibraryFiles extends Sandbox {
  readonly missing = new Map<string, Node>();
  /** The office's folders that the code wrote to. They are taken to exist. */
  readonly assumedFolders = new Set<string>();
  bytesRead = 0;
  runtime: Runtime | undefined;
  private readonly found = new Set<string>();
  private last: { site: Node; path: string } | undefined;

  constructor(
    private readonly library: Library,
    private readonly from: string,
  ) {
    super({ readFolders: [dirname(from), library.folder] });
  }

  override find(path: string): string | undefined {
    const found = super.find(path) ?? super.find(this.library.fileNamed(path, this.from) ?? "");
    const site = this.runtime?.site;
    if (!site || !stemOf(path)) return found;
    // Retries count as one missing file, since code may try a name with several extensions and in several folders.
    const isRetry = this.last?.site === site && stemOf(this.last.path) === stemOf(path);
    if (!isRetry) this.last = { site, path };
    const name = plainName(this.last?.path ?? path);
    if (found) this.found.add(name);
    else if (!isRetry && !this.found.has(name)) this.missing.set(path, site);
    for (const other of found ? this.missing.keys() : []) if (plainName(other) === name) this.missing.delete(other);
    return found;
  }

  override read(path: string): Uint8Array | undefined {
    const bytes = super.read(this.status(path) ? path : (this.find(path) ?? path));
    this.bytesRead += bytes?.length ?? 0;
    return bytes;
  }

  override write(path: string, bytes: Uint8Array, append: boolean): boolean {
    const folders = /^[a-z]:/i.test(path) ? path.split(/[\\/]+/).slice(0, -1) : [];
    const made = folders
      .map((_, index) => folders.slice(0, index + 1).join("/"))
      .filter((each) => this.makeFolder(each));
    for (const folder of made.slice(-1)) this.assumedFolders.add(folder);
    return super.write(path, bytes, append);
  }
}
