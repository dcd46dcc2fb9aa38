import { existsSync } from "node:fs";
import { CadproofError } from "../base/errors.ts";
import { readBytes, realLocation, replaceWithBackup, writeAtomically } from "../base/files.ts";
import { lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingFormat } from "../drawing/drawing.ts";
import type { Mark } from "../drawing/records/journal.ts";
import { type ChangeEntry, FileHistory, hashOf } from "./file-history.ts";
import { withFileLock } from "./file-lock.ts";
import { encodeDrawing, LossError } from "./save.ts";

export interface WriteOptions {
  entry: ChangeEntry;
  /** Whether the file that is replaced is kept as NAME.bak. The default is true. */
  backup?: boolean;
}

export interface SaveOptions extends WriteOptions {
  acceptLoss?: boolean;
  /** The journal mark where the unsaved edits start. It defaults to when the drawing was opened. */
  since?: Mark;
}

const withoutExtension = (path: string): string => path.replace(/\.[^./\\]*$/, "");

/** A drawing file that others may be using. Every write keeps the old content, and refuses to overwrite unseen changes. */
export class DrawingFile {
  readonly path: string;

  constructor(path: string) {
    this.path = realLocation(path);
  }

  history(): FileHistory {
    return new FileHistory(this.path);
  }

  /** Runs `work` under the file's lock. Hold the lock from reading the file until writing it. */
  locked<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return withFileLock(this.path, work, signal);
  }

  /**
   * Saves a drawing over the content `expected`. If the format would lose something, the file stays as it is and the
   * edits are written beside it as an AutoLISP patch.
   */
  async save(drawing: Drawing, expected: Buffer, options: SaveOptions): Promise<{ bytes: Buffer; losses: string[] }> {
    const format: DrawingFormat = drawing.origin?.format ?? "dxf";
    const writePatch = () => this.writePatch(drawing, options.since ?? drawing.journal.opening);
    const { bytes, losses } = await encodeDrawing(drawing, format).catch(async (error) => {
      throw error.code === "unsound-dwg" ? new CadproofError(error.code, error.message, await writePatch()) : error;
    });
    if (losses.length && !options.acceptLoss) {
      throw new LossError(this.path, losses, messages().storage.orAcceptLoss(await writePatch()));
    }
    this.replace(expected, bytes, options);
    return { bytes, losses };
  }

  /** Replaces the file's content, if it is still `expected`, which is undefined for a file that does not exist yet. */
  replace(expected: Buffer | undefined, bytes: Buffer, options: WriteOptions, history = this.history()): void {
    if (expected) {
      const before = history.keep(expected);
      history.noteState(before);
      history.addStep(options.entry, { before, after: hashOf(bytes), size: expected.length });
    } else Object.assign(history.state, { steps: [], marks: [] });
    this.write(history, expected, bytes, options);
  }

  mark(name: string | undefined): string {
    const history = this.history();
    const bytes = readBytes(this.path);
    history.noteState(hashOf(bytes));
    const mark = history.addMark(name, bytes);
    history.commit({ verb: "mark", name: mark.name });
    return mark.name;
  }

  /** Restores the file to a named mark, by default the newest. This is an undo step too, so `undo` takes it back. */
  rollback(name: string | undefined, force: boolean, backup: boolean, setId?: string): string {
    const history = this.history();
    const mark = history.markNamed(name);
    const current = readBytes(this.path);
    if (hashOf(current) === mark.state) return mark.name;
    history.noteState(hashOf(current));
    if (mark.overtaken && !force) throw changedOutside(messages().storage.forceToDiscard);
    history.noteReturn(mark);
    const entry = { verb: "rollback", name: mark.name, setId };
    this.replace(current, history.bytesOf(mark.state), { entry, backup }, history);
    return mark.name;
  }

  /** Undoes the last `count` steps. Returns the names of their verbs, the newest first. */
  undo(count: number, backup: boolean): string[] {
    const history = this.history();
    const undone = history.takeSteps(count);
    const current = readBytes(this.path);
    if (undone.some((step, i) => step.after !== (undone[i - 1]?.before ?? hashOf(current)))) {
      throw changedOutside(messages().storage.undoWouldDiscard);
    }
    const verbs = undone.map((step) => step.verb);
    history.noteState(hashOf(current));
    const earlier = history.bytesOf(lastOf(undone).before);
    this.write(history, current, earlier, { entry: { verb: "undo", undone: verbs }, backup });
    return verbs;
  }

  /** Restores earlier content and erases the steps since from the history, so that no `undo` brings them back. */
  takeBack(expected: Buffer, earlier: Buffer): void {
    const history = this.history();
    const { steps } = history.state;
    const hash = hashOf(earlier);
    const first = steps.findLastIndex(({ before }) => before === hash);
    const undone = first < 0 ? [] : history.takeSteps(steps.length - first).map(({ verb }) => verb);
    this.write(history, expected, earlier, { entry: { verb: "undo", undone }, backup: false });
  }

  /** Writes the edits as a Lisp patch, and returns a message that says where. An earlier patch is never replaced. */
  private async writePatch(drawing: Drawing, since: Mark): Promise<string> {
    const { lispPatch } = await import("./patch/patch.ts");
    const { text, inexpressible } = lispPatch(drawing, drawing.journal.changesSince(since));
    const nameOf = (number: number): string =>
      `${withoutExtension(this.path)}.patch${number > 1 ? `-${number}` : ""}.lsp`;
    let number = 1;
    while (existsSync(nameOf(number))) number++;
    writeAtomically(nameOf(number), text);
    const outcome = inexpressible.length
      ? messages().storage.patchLeavesOut(inexpressible.slice(0, 8).join("; "))
      : messages().storage.patchLosesNothing;
    return messages().storage.editsAreInPatch(nameOf(number), outcome);
  }

  private write(history: FileHistory, expected: Buffer | undefined, bytes: Buffer, options: WriteOptions): void {
    const { entry, backup = true } = options;
    if (expected) requireClosed(this.path);
    if (expected ? !readBytes(this.path).equals(expected) : existsSync(this.path)) {
      throw new CadproofError("changed-on-disk", ...messages().storage.changedMeanwhile(this.path));
    }
    if (expected && backup) replaceWithBackup(this.path, bytes, expected);
    else writeAtomically(this.path, bytes);
    history.state.last = hashOf(bytes);
    history.commit(entry);
  }
}

/** Throws if a CAD program has the drawing open, which it shows by a lock file beside it. */
export function requireClosed(path: string): void {
  const cadLock = [".dwl", ".dwl2"].map((extension) => withoutExtension(path) + extension).find(existsSync);
  if (!cadLock) return;
  throw new CadproofError("file-in-use", ...messages().storage.openInCad(path, cadLock));
}

function changedOutside(suggestion: string): CadproofError {
  return new CadproofError("changed-on-disk", messages().storage.changedSince, suggestion);
}
