import type { Change, Journal, Mark } from "../../../drawing/records/journal.ts";
import type { Session } from "../../session.ts";

interface Step {
  mark: Mark;
  /** Whether the step was made by UNDO Mark. */
  flagged?: boolean;
  /** Whether a Lisp program and not a command began the step. Such a step counts only once something has changed. */
  isImplied?: boolean;
}

/** The history behind U and UNDO. An undo is itself written to the journal, so earlier journal marks stay valid. */
export class UndoHistory {
  private readonly journal: Journal;
  private readonly steps: Step[] = [];
  /** The step at which the open undo group starts. Until it ends, its commands can still be undone one by one. */
  private groupStart: number | undefined;
  private undone: { changes: Change[]; steps: Step[] } | undefined;

  constructor(session: Session) {
    const { drawing, variables } = session;
    this.journal = drawing.journal;
    // What a Lisp program writes before its first command is an undo step too.
    let program: unknown;
    session.events.listen((event) => {
      if (event !== "lispWillStart" || (program === session.runtime && this.steps.length > 0)) return;
      program = session.runtime;
      this.steps.push({ mark: this.journal.mark(), isImplied: true });
    });
    variables.provide("UNDOCTL", () => 53 | (this.inGroup ? 8 : 0));
    variables.provide("UNDOMARKS", () => this.steps.filter((step) => step.flagged).length);
  }

  get inGroup(): boolean {
    return this.groupStart !== undefined;
  }

  get hasMark(): boolean {
    return this.steps.some((step) => step.flagged);
  }

  /** Starts an undo step. Changes that Lisp makes between two commands are undone with the earlier command. */
  startCommand(): void {
    this.undone = undefined;
    this.steps.push({ mark: this.journal.mark() });
  }

  begin(): void {
    this.end();
    this.groupStart = this.steps.push({ mark: this.journal.mark() }) - 1;
  }

  end(): void {
    if (this.groupStart !== undefined) this.steps.splice(this.groupStart + 1);
    this.groupStart = undefined;
  }

  mark(): void {
    this.steps.push({ mark: this.journal.mark(), flagged: true });
  }

  /** Undoes `count` steps. Returns whether there was anything to undo. */
  undo(count: number): boolean {
    const end = this.journal.mark().position;
    const counted = [...this.steps.entries()].filter(
      ([index, { isImplied, mark }]) => !isImplied || (this.steps[index + 1]?.mark.position ?? end) > mark.position,
    );
    return this.revertFrom(counted.at(-count)?.[0] ?? 0);
  }

  back(): boolean {
    const lastMark = this.steps.findLastIndex((step) => step.flagged);
    return this.revertFrom(Math.max(0, lastMark));
  }

  redo(): boolean {
    const { undone } = this;
    this.undone = undefined;
    if (!undone) return false;
    this.journal.reapply(undone.changes);
    this.steps.push(...undone.steps);
    return true;
  }

  private revertFrom(index: number): boolean {
    const steps = this.steps.splice(index).filter((step) => this.journal.isValid(step.mark));
    if (index <= (this.groupStart ?? -1)) this.groupStart = undefined;
    if (!steps[0]) return false;
    this.undone = { changes: revertSince(this.journal, steps[0].mark), steps };
    return true;
  }
}

/** Reverts the changes since a mark. Unlike a rollback it frees no handles, so Lisp's entity names stay unique. */
export function revertSince(journal: Journal, mark: Mark): Change[] {
  const changes = journal.changesSince(mark);
  for (const change of changes.toReversed()) journal.revert(change);
  return changes;
}
