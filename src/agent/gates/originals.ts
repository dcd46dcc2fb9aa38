import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { writeAtomically } from "../../base/files.ts";
import { homePath } from "../../base/home.ts";
import type { Run } from "../run.ts";
import { newId } from "../store/json-files.ts";
import { kindOf } from "./file-changes.ts";

/** Keeps drawings and Lisp files as they were before the model changed them, so that the changes can be found later. */
export class Originals {
  private readonly contents = new Map<string, Buffer | "new" | "unknown">();
  /** Paths of the originals saved on disk, for files that are still unverified when the step ends. */
  private readonly copies = new Map<string, string>();

  constructor(private readonly run: Run) {
    for (const [path, { created, original }] of Object.entries(run.state.unproved)) {
      const kept = original !== undefined && existsSync(original);
      if (kept) this.copies.set(path, original);
      this.contents.set(path, kept ? readFileSync(original) : created ? "new" : "unknown");
    }
  }

  of(path: string): Buffer | "new" | "unknown" {
    return this.contents.get(path) ?? "unknown";
  }

  /** Sets a file's original to other bytes, such as a CAD program's snapshot or a new drawing's first content. */
  replace(path: string, bytes: Buffer): void {
    const copy = this.copies.get(path);
    if (copy) rmSync(copy, { force: true });
    this.copies.delete(path);
    this.contents.set(path, bytes);
    const file = this.run.state.unproved[path];
    if (file) file.original = this.afterChange(path, true);
  }

  beforeWrite(path: string): void {
    if (this.contents.has(path) || !/lisp|drawing/.test(kindOf(path))) return;
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) this.contents.set(path, readFileSync(path));
  }

  /** Notes that a file has changed. Returns the path of a saved copy of its original, if the original is known. */
  afterChange(path: string, existed: boolean): string | undefined {
    if (!this.contents.has(path)) this.contents.set(path, existed ? "unknown" : "new");
    const bytes = this.of(path);
    if (typeof bytes !== "string" && !this.copies.has(path)) {
      const copy = homePath("conversations", this.run.conversation, "originals", newId());
      writeAtomically(copy, bytes, 0o600);
      this.copies.set(path, copy);
    }
    return this.copies.get(path);
  }

  isRestored(path: string): boolean {
    const bytes = this.of(path);
    return (
      typeof bytes !== "string" &&
      statSync(path, { throwIfNoEntry: false })?.size === bytes.length &&
      bytes.equals(readFileSync(path))
    );
  }

  close(): void {
    for (const [path, copy] of this.copies) if (!this.run.state.unproved[path]) rmSync(copy, { force: true });
  }
}
