import type { Drawing, DrawingFormat } from "../../drawing/drawing.ts";
import type { ChangeEntry, LogEntry, Step } from "../../storage/file-history.ts";
import type { Reply } from "./reply.ts";

export type Work = (drawing: Drawing) => Reply | Promise<Reply>;

export interface ChangeOptions {
  entry: ChangeEntry;
  acceptLoss?: boolean;
  signal?: AbortSignal;
}

/** Where a drawing lives: a file, or a document in a running CAD program. Verbs only ever see a `Drawing`. */
export interface DrawingPlace {
  readonly name: string;
  /** Runs `work` on the drawing, which is read-only meanwhile. */
  read(work: Work): Promise<Reply>;
  /** Runs `work` and keeps its changes, unless it throws or returns `ok: false`. The reply gains `changes`. */
  change(work: Work, options: ChangeOptions): Promise<Reply>;
  /** `mark` and `rollback` each return the name of the mark. */
  mark(name: string | undefined): Promise<string>;
  rollback(name: string | undefined, force: boolean, setId?: string): Promise<string>;
  /** Undoes the last steps, and returns the names of their verbs. */
  undo(steps: number): Promise<string[]>;
  history(): Promise<{ log: LogEntry[]; marks: string[]; steps: Step[] }>;
  /** Returns what `status` adds about a real CAD program. Call it after a read. */
  facts?(): Reply;
  /** Saves a document that is open in a CAD program, which changing verbs do not do by themselves. */
  saveInPlace?(): Promise<Reply>;
  /** Returns the drawing as the real CAD program writes it in a format, or undefined if it cannot. */
  convert?(format: DrawingFormat): Promise<Buffer | undefined>;
}
