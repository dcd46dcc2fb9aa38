import { CadproofError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { namedChanges } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { DrawingFile } from "../../storage/drawing-file.ts";
import type { LogEntry } from "../../storage/file-history.ts";
import { blankDrawing, readDrawing } from "../../storage/open.ts";
import type { DrawingPlace } from "../../verbs/core/place.ts";
import { type ChangeTracker, OPEN_DRAWING } from "../gates/change-tracker.ts";
import type { AgentVerbSession } from "../tools/verb-session.ts";
import { digestOfBytes, digestOfFile } from "../user-actions.ts";
import { type Change, changesBetween, type DrawingPair, type Edit, withEdits } from "./changes.ts";

export interface DrawingState {
  pair: DrawingPair;
  changes: Change[];
}

/** Tracks one drawing that the model is editing: its original state, its current state, and the differences. */
export class EditedDrawing {
  private readonly isOnHost: boolean;
  private readonly since = new Date().toISOString();
  private original?: Drawing;
  /** Maps the digest of each version of the file to the edits that produced it, so that an undo finds its edits again. */
  private readonly editsByContent = new Map<string, readonly Edit[]>();
  private latest?: DrawingState & { timesChanged: number };

  constructor(
    readonly path: string,
    private readonly session: AgentVerbSession,
    private readonly tracker: ChangeTracker,
  ) {
    this.isOnHost = (session.options.host ?? "embedded") !== "embedded";
  }

  /** Returns the drawing before the model's first unverified change, or undefined if no copy of that was kept. */
  async before(): Promise<Drawing | undefined> {
    const { path, tracker } = this;
    if (this.original) return this.original;
    if (!tracker.isUnverified(path) && !tracker.changed.has(path)) await this.startHere();
    const bytes = tracker.originals.of(path);
    if (bytes === "unknown") return undefined;
    if (bytes !== "new") this.editsByContent.set(digestOfBytes(bytes), []);
    this.original = await this.copyOfBefore();
    return this.original;
  }

  /** Returns a separate copy of the drawing that `before` returns, which the caller may change. */
  async copyOfBefore(): Promise<Drawing> {
    const bytes = this.tracker.originals.of(this.path);
    const drawing = typeof bytes === "string" ? blankDrawing() : await readDrawing(bytes, this.path);
    if (!this.isOnHost) drawing.path = this.path;
    return drawing;
  }

  /** Takes the drawing's present content as the one that later changes are measured from. */
  async startHere(): Promise<void> {
    this.tracker.originals.replace(this.path, await this.content());
    this.original = undefined;
  }

  /** Runs a verb that may change the drawing, and keeps the edits that the journal recorded for it. */
  async recording<Result>(change: () => Promise<Result>): Promise<Result> {
    const earlier = this.isOnHost ? undefined : this.editsByContent.get(digestOfFile(this.path));
    if (!earlier) return change();
    const drawing = await this.current();
    const start = drawing.journal.mark();
    const result = await change();
    const content = digestOfFile(this.path);
    // No edits are stored after an undo or a rollback, which replaces the file and leaves the journal empty.
    if (!this.editsByContent.has(content) && drawing.journal.changesSince(start).length)
      this.editsByContent.set(content, withEdits(earlier, namedChanges(drawing, start)));
    return result;
  }

  /** Returns the drawing's changes so far. They are computed once after each edit, and then cached. */
  async state(): Promise<DrawingState | undefined> {
    const timesChanged = this.tracker.timesChanged(this.path);
    const before = await this.before();
    if (!before) return undefined;
    if (this.latest?.timesChanged === timesChanged && this.latest.pair.before === before) return this.latest;
    const pair = { before, after: await this.current() };
    const edits = this.isOnHost ? undefined : this.editsByContent.get(digestOfFile(this.path));
    this.latest = { pair, changes: changesBetween(pair, edits), timesChanged };
    return this.latest;
  }

  /**
   * Restores the drawing to how this step found it, and returns the discarded content. Returns undefined if restoring would also
   * discard someone else's work, or if the drawing cannot be written.
   */
  async takeBack(): Promise<Buffer | undefined> {
    try {
      return (await this.session.host())?.isAttended ? await this.undoInProgram() : await this.restoreFile();
    } catch (error) {
      if (error instanceof CadproofError) return undefined;
      throw error;
    }
  }

  private restoreFile(): Promise<Buffer | undefined> {
    const file = new DrawingFile(this.path);
    return file.locked(async () => {
      const [attempt, found] = [readBytes(this.path), this.tracker.asFound(this.path)];
      if (found) file.takeBack(attempt, found);
      return found && attempt;
    });
  }

  private async undoInProgram(): Promise<Buffer | undefined> {
    const place = await this.place();
    const stepsOf = ({ verb, undone }: LogEntry): number =>
      Array.isArray(undone) ? -undone.length : Number(verb !== "mark");
    const own = (await place.history()).log.filter(({ time }) => time >= this.since);
    const steps = own.reduce((sum, entry) => sum + stepsOf(entry), 0);
    if (steps <= 0) return undefined;
    const attempt = await this.content();
    await place.undo(steps);
    return attempt;
  }

  private place(): Promise<DrawingPlace> {
    return this.session.place(this.path === OPEN_DRAWING ? undefined : this.path);
  }

  /** Returns the drawing's bytes. For a drawing open in a real CAD program, that program writes a snapshot. */
  private async content(): Promise<Buffer> {
    const place = this.isOnHost ? await this.place() : undefined;
    return (await place?.convert?.("dxf")) ?? readBytes(this.path);
  }

  /** Returns the drawing as it is now. The embedded engine already holds it open, so no file is read. */
  private async current(): Promise<Drawing> {
    if (this.isOnHost) return readDrawing(await this.content(), this.path);
    const { drawing } = await this.session.file(this.path).read((open) => ({ drawing: open }));
    return drawing as Drawing;
  }
}
