import { CadproofError } from "../../base/errors.ts";
import { readBytes } from "../../base/files.ts";
import { messages } from "../../base/messages/messages.ts";
import { countChanges, namedChanges } from "../../drawing/diff/changes.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { ReadOnlyError } from "../../drawing/records/journal.ts";
import { R2000 } from "../../formats/versions.ts";
import { DrawingFile } from "../../storage/drawing-file.ts";
import { openDrawing } from "../../storage/open.ts";
import type { ChangeOptions, DrawingPlace, Work } from "./place.ts";
import type { Reply } from "./reply.ts";

export function stopIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CadproofError("cancelled", ...messages().verbs.cancelled);
}

/** A drawing file. Each change is saved at once, and the copy in memory is used only while the file still matches it. */
export class FilePlace implements DrawingPlace {
  readonly file: DrawingFile;
  protected readonly readOnly: boolean;
  private open: { drawing: Drawing; bytes: Buffer } | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  /** Whether the .bak has been written. It holds the file as it was before this session's first write. */
  protected backedUp = false;

  constructor(path: string, readOnly: boolean) {
    this.file = new DrawingFile(path);
    this.readOnly = readOnly;
  }

  get name(): string {
    return this.file.path;
  }

  /** Frees the drawing's memory. The next call reads the file again. */
  release(): void {
    this.open = undefined;
  }

  read(work: Work): Promise<Reply> {
    return this.inTurn(async () => {
      const { drawing } = await this.current();
      drawing.journal.readOnly = true;
      return work(drawing);
    });
  }

  change(work: Work, { entry, acceptLoss, signal }: ChangeOptions): Promise<Reply> {
    if (this.readOnly) return this.read(work);
    return this.exclusively(async () => {
      const { drawing, bytes } = await this.current();
      drawing.journal.readOnly = false;
      const start = drawing.journal.mark();
      let kept = false;
      try {
        const reply = await work(drawing);
        if (reply.ok === false) return reply;
        const changes = countChanges(namedChanges(drawing, start));
        if (!drawing.journal.changesSince(start).length) return { ...reply, changes };
        stopIfCancelled(signal);
        const options = { entry: { ...entry, changes }, acceptLoss, since: start, backup: !this.backedUp };
        const saved = await this.file.save(drawing, bytes, options);
        kept = this.backedUp = true;
        // A DWG or an old DXF may hold less after a save than the drawing in memory, so it is read again next time.
        const isExact = drawing.origin?.format !== "dwg" && drawing.version >= R2000 && !saved.losses.length;
        this.open = isExact ? { drawing, bytes: saved.bytes } : undefined;
        return { ...reply, changes, ...(saved.losses.length > 0 && { lost: saved.losses }) };
      } finally {
        if (!kept) drawing.journal.rollback(start);
      }
    }, signal);
  }

  /** Runs `work`, which writes to the file itself, while nothing else can. */
  exclusively<Result>(work: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (this.readOnly) throw new ReadOnlyError();
    return this.inTurn(() => this.file.locked(async () => work(), signal));
  }

  mark(name: string | undefined): Promise<string> {
    return this.exclusively(async () => {
      await this.current();
      return this.file.mark(name);
    });
  }

  rollback(name: string | undefined, force: boolean, setId?: string): Promise<string> {
    return this.exclusively(() => this.file.rollback(name, force, !this.backedUp, setId));
  }

  undo(steps: number): Promise<string[]> {
    return this.exclusively(() => this.file.undo(steps, !this.backedUp));
  }

  async history(): ReturnType<DrawingPlace["history"]> {
    const { log, marks, steps } = this.file.history().state;
    return { log, marks: marks.map((mark) => mark.name), steps };
  }

  protected async current(): Promise<{ drawing: Drawing; bytes: Buffer }> {
    if (this.open && readBytes(this.name).equals(this.open.bytes)) return this.open;
    const drawing = await openDrawing(this.name);
    this.open = { drawing, bytes: drawing.origin!.bytes };
    return this.open;
  }

  /** Runs calls one at a time, since they share the open drawing. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }
}
