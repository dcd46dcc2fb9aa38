import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CadproofError } from "../base/errors.ts";
import { readBytes, writeAtomically } from "../base/files.ts";
import { homePath } from "../base/home.ts";
import { messages } from "../base/messages/messages.ts";

const MAX_UNDO_STEPS = 50;
/** Older undo steps are forgotten once they take this many bytes. The last step is always kept. */
const MAX_UNDO_BYTES = 500 * 1024 * 1024;
const MAX_LOG_ENTRIES = 1000;
const VERSION = 1;

export interface LogEntry {
  time: string;
  verb: string;
  [detail: string]: unknown;
}

/** One entry in a file's log of changes. */
export interface ChangeEntry {
  verb: string;
  /** An id that is shared by all the drawings that one call changed. */
  setId?: string | undefined;
  [detail: string]: unknown;
}

/** One undoable change. The states of the file before and after it are named by their hashes. */
export interface Step {
  verb: string;
  setId?: string | undefined;
  /** When the step was made, in milliseconds since 1970. */
  time?: number;
  before: string;
  after: string;
  /** For a drawing open in a CAD program, a digest of its content before the step, since no two snapshots have the same bytes. */
  from?: string;
  size: number;
}

interface Mark {
  name: string;
  state: string;
  /** Whether another program has changed the file since the mark. It becomes false if a rollback discards that. */
  overtaken?: boolean;
}

interface State {
  version: number;
  steps: Step[];
  /** The file's named marks, with the newest last. */
  marks: Mark[];
  /** The digest of the file as cadproof last saw it. Any other content was written by another program. */
  last?: string;
  log: LogEntry[];
}

export const hashOf = (data: Uint8Array | string): string =>
  createHash("sha256").update(data).digest("hex").slice(0, 32);

export const historyFolderOf = (realPath: string): string => homePath("drawings", hashOf(realPath));

/** The earlier states of one file, its marks and its log. They are kept whole, so an undo restores every byte. */
export class FileHistory {
  readonly state: State = { version: VERSION, steps: [], marks: [], log: [] };
  private readonly folder: string;

  constructor(realPath: string) {
    this.folder = historyFolderOf(realPath);
    const index = join(this.folder, "history.json");
    if (!existsSync(index)) return;
    try {
      this.state = JSON.parse(readFileSync(index, "utf8")) as State;
      if (this.state.version !== VERSION) throw new Error(messages().storage.otherVersion(this.state.version));
    } catch (error) {
      const message = messages().storage.unreadableHistory(index, messages().libraries.reason(error));
      throw new CadproofError("bad-history", message, messages().storage.startNewHistory);
    }
  }

  /** Stores a state of the file, and returns its hash, which names it. */
  keep(bytes: Uint8Array): string {
    const hash = hashOf(bytes);
    const path = join(this.folder, `${hash}.state`);
    if (!existsSync(path)) writeAtomically(path, bytes, 0o600);
    return hash;
  }

  bytesOf(hash: string): Buffer {
    return readBytes(join(this.folder, `${hash}.state`));
  }

  /** Notes the file's content before a change. If it is not what we last wrote, every mark is flagged as `overtaken`. */
  noteState(digest: string): void {
    const { state } = this;
    if (state.last !== digest) for (const mark of state.marks) mark.overtaken = true;
    state.last = digest;
  }

  /** Notes a rollback or undo. Going back to `mark` clears its `overtaken` flag; every other flag that was ever set is set again. */
  noteReturn(mark?: Mark): void {
    for (const each of this.state.marks) if (each.overtaken !== undefined) each.overtaken = each !== mark;
  }

  /** Adds a named mark for this content. It replaces a mark of the same name. */
  addMark(name: string | undefined, bytes: Uint8Array): Mark {
    const { marks } = this.state;
    let number = marks.length + 1;
    while (marks.some((mark) => mark.name === `mark${number}`)) number++;
    const mark = { name: name ?? `mark${number}`, state: this.keep(bytes) };
    this.state.marks = [...marks.filter((other) => other.name !== mark.name), mark];
    return mark;
  }

  /** Finds a mark by its name, or the newest if no name is given. */
  markNamed(name: string | undefined): Mark {
    const { marks } = this.state;
    const mark = marks.findLast((other) => name === undefined || other.name === name);
    if (mark) return mark;
    const known = marks.length
      ? messages().storage.itsMarks(marks.map((other) => other.name).join(", "))
      : messages().storage.setAMark;
    throw new CadproofError("no-mark", messages().storage.noMark(name), known);
  }

  addStep({ verb, setId }: ChangeEntry, states: Pick<Step, "before" | "after" | "from" | "size">): void {
    this.state.steps.push({ verb, setId, time: performance.timeOrigin + performance.now(), ...states });
  }

  /** Removes the last `count` steps and returns them, the newest first. */
  takeSteps(count: number): Step[] {
    const { steps } = this.state;
    if (steps.slice(-count).some(({ verb }) => verb === "rollback")) this.noteReturn();
    if (steps.length >= count) return steps.splice(-count).reverse();
    const message = steps.length ? messages().storage.onlySoManySteps(steps.length) : messages().storage.nothingToUndo;
    throw new CadproofError("nothing-to-undo", message, messages().storage.seeLog);
  }

  /** Adds to the log, stores the index, and deletes the saved states that no step or mark refers to. */
  commit(entry: Omit<LogEntry, "time">): void {
    const { state } = this;
    state.log = [...state.log, { time: new Date().toISOString(), ...entry } as LogEntry].slice(-MAX_LOG_ENTRIES);
    state.steps = state.steps.slice(-MAX_UNDO_STEPS);
    while (state.steps.length > 1 && state.steps.reduce((sum, step) => sum + step.size, 0) > MAX_UNDO_BYTES)
      state.steps.shift();
    writeAtomically(join(this.folder, "history.json"), JSON.stringify(state), 0o600);
    const needed = new Set([...state.steps.map((step) => step.before), ...state.marks.map((mark) => mark.state)]);
    for (const file of readdirSync(this.folder)) {
      if (file.endsWith(".state") && !needed.has(file.slice(0, -".state".length))) rmSync(join(this.folder, file));
    }
  }
}
