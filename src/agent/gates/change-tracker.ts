import { existsSync } from "node:fs";
import { readBytes, realLocation } from "../../base/files.ts";
import type { Run, UnverifiedFile } from "../run.ts";
import { digestOfBytes, digestOfFile } from "../user-actions.ts";
import { shownPath, workspaceFolders } from "../workspace.ts";
import { changedBetween, exclusively, type Kind, kindOf, type Snapshot, snapshot } from "./file-changes.ts";
import { Originals } from "./originals.ts";
import { alteredInCheck, checkCommandOf, checkDefinition } from "./project-check.ts";

/** Tells the model how to verify each kind of file. Drawings are absent, since cadproof verifies them itself. */
const HOW_TO_VERIFY: Readonly<Partial<Record<Kind, string>>> = {
  lisp: "call verify on its task folder, and get `verified`",
  table: "read it back with read_table",
  code: "call run_check, and get exit code 0",
};
/** A placeholder path for the drawing that is open in a real CAD program. */
export const OPEN_DRAWING = "(the open drawing).dwg";
export const PROJECT_CHECK = "project check";
const MOST_FILES_NAMED = 12;

export const stillThere = (path: string): boolean => path === OPEN_DRAWING || existsSync(path);

/**
 * Records which files a step changes, and which checks pass or fail on them. A changed file is unverified until a check
 * of its kind passes, and again after each further change. Only tools write here, from what they ran.
 */
export class ChangeTracker {
  readonly changed = new Set<string>();
  /** Files that existed before this step and were changed by it. */
  readonly alteredFiles = new Set<string>();
  /** Failed checks that belong to no single file, such as the project's test command. */
  readonly generalFailures = new Map<string, string>();
  /** For each file, the checks that have passed since its last change. */
  readonly passed = new Map<string, Set<string>>();
  /** The MCP tools called that are not marked read-only, each with whether its server says outright that it changes things. */
  readonly outsideTools = new Map<string, boolean>();
  /** Drawings that this step changed and then restored. */
  readonly takenBack = new Set<string>();
  readonly originals: Originals;
  /** For each drawing that this step may write: its first content, and its file stamp after the step's last write. */
  private readonly found = new Map<string, { bytes?: Buffer; stamp: Snapshot }>();
  private readonly changeCounts = new Map<string, number>();
  /** Files that earlier requests left unverified. They block a `verified` status, but the model need not fix them. */
  private readonly inherited: string[];

  constructor(private readonly run: Run) {
    const { state } = run;
    this.originals = new Originals(run);
    state.originalCheck ??= checkDefinition(run);
    if (state.commandStarted) {
      const files = [...snapshot(workspaceFolders(run))];
      for (const [path, { changed }] of files) if (changed >= state.commandStarted) this.noteChange(path, true);
      this.changed.clear();
      this.alteredFiles.clear();
      state.commandStarted = undefined;
    }
    this.inherited = Object.keys(state.unproved).filter(stillThere);
  }

  noteChange(path: string, existed: boolean): void {
    this.changeCounts.set(path, this.timesChanged(path) + 1);
    if (existed && !this.changed.has(path)) this.alteredFiles.add(path);
    this.changed.add(path);
    this.passed.delete(path);
    // The change is recorded before the write, so that after a crash it is not mistaken for the user's own edit.
    delete this.run.state.lastEdits?.[path];
    if (kindOf(path) !== "document") this.markUnverified(path, existed);
  }

  timesChanged(path: string): number {
    return this.changeCounts.get(path) ?? 0;
  }

  private get namedByUser(): string[] {
    const { drawing, files = [] } = this.run.request;
    return [...(drawing ? [drawing] : []), ...files].map((path) => realLocation(path));
  }

  /** Runs `write`, which may change the file at `path`, and records the change. */
  writing<Result>(path: string, write: () => Promise<Result> | Result): Promise<Result> {
    return this.watching(write, [path]);
  }

  /** Runs `work`, and records its changes to files under `roots` and to any path that it first passes to `watch`. */
  watching<Result>(
    work: (watch: (path: string) => void) => Promise<Result> | Result,
    roots: readonly string[] = [...workspaceFolders(this.run), ...this.namedByUser],
  ): Promise<Result> {
    const { state, folder, saveState } = this.run;
    return exclusively(folder, async () => {
      const watched = new Set(roots);
      for (const path of this.found.keys()) this.noticeOthersWork(path);
      const before = snapshot(roots);
      for (const root of roots) this.beforeWrite(root);
      const watch = (path: string): void => {
        if (!watched.has(path)) for (const [file, stamp] of snapshot([path])) before.set(file, stamp);
        watched.add(path);
        this.beforeWrite(path);
      };
      // File times come from a coarser clock than Date.now(), so the start time is set a little early.
      state.commandStarted = Date.now() - 20;
      saveState();
      try {
        return await work(watch);
      } finally {
        const after = snapshot([...watched]);
        for (const path of changedBetween(before, after)) {
          this.noteChange(path, before.has(path));
          if (after.has(path) ? this.originals.isRestored(path) : state.unproved[path]?.created)
            this.noteRestored(path);
        }
        for (const [path, file] of this.found) if (after.has(path)) file.stamp = snapshot([path]);
        state.commandStarted = undefined;
        saveState();
      }
    });
  }

  private beforeWrite(path: string): void {
    this.originals.beforeWrite(path);
    if (kindOf(path) === "drawing" && !this.found.has(path) && !this.changed.has(path) && existsSync(path))
      this.found.set(path, { bytes: readBytes(path), stamp: snapshot([path]) });
  }

  private noticeOthersWork(path: string): void {
    const file = this.found.get(path);
    if (!file || changedBetween(file.stamp, snapshot([path])).length === 0) return;
    if (this.changed.has(path)) file.bytes = undefined;
    else this.found.delete(path);
  }

  /** Returns a drawing file's bytes from the start of this step, or undefined if someone else has written to it since. */
  asFound(path: string): Buffer | undefined {
    this.noticeOthersWork(path);
    return this.found.get(path)?.bytes;
  }

  /** Records that this step's edits to a drawing were undone. It stays unverified if earlier requests left it so. */
  noteTakenBack(path: string): void {
    this.takenBack.add(path);
    if (!this.inherited.includes(path)) this.noteRestored(path);
  }

  /** Records that a file is back to its original content, so that there is nothing to verify. */
  noteRestored(path: string): void {
    delete this.run.state.unproved[path];
  }

  isUnverified(path: string): boolean {
    return path in this.run.state.unproved;
  }

  markUnverified(path: string, existed = this.originals.of(path) !== "new"): UnverifiedFile {
    const { unproved } = this.run.state;
    const original = this.originals.afterChange(path, existed);
    unproved[path] ??= { created: !existed, failures: {} };
    return Object.assign(unproved[path], { original });
  }

  /** Records that a check passed. The file becomes verified unless another of its checks is still failing. */
  pass(path: string, check: string, shown = check): void {
    const file = this.run.state.unproved[path];
    if ((file || this.changed.has(path)) && !this.originals.isRestored(path))
      this.passed.set(path, (this.passed.get(path) ?? new Set<string>()).add(shown));
    if (!file) return;
    delete file.failures[check];
    if (Object.keys(file.failures).length === 0) delete this.run.state.unproved[path];
    this.run.saveState();
  }

  /** Records a failed check. It is ignored for a file that the model never changed and that is not already unverified. */
  fail(path: string, check: string, errors: string): void {
    if (!this.changed.has(path) && !this.isUnverified(path)) return;
    this.markUnverified(path).failures[check] = errors;
    this.run.saveState();
  }

  unverifiedFiles(): string[] {
    return [...new Set([...this.inherited, ...this.changed])].filter((path) => this.isUnverified(path));
  }

  /** Lists the errors of the checks that are still failing. */
  failures(paths = this.unverifiedFiles()): string[] {
    const ofFiles = paths.flatMap((path) => Object.values(this.run.state.unproved[path]?.failures ?? {}));
    return [...new Set([...this.generalFailures.values(), ...ofFiles])];
  }

  names(paths: readonly string[]): string {
    const shown = paths.slice(0, MOST_FILES_NAMED).map((path) => shownPath(this.run, path));
    return shown.join(", ") + (paths.length > shown.length ? ` (+${paths.length - shown.length})` : "");
  }

  /** Tells the model which files it has yet to verify, and how. */
  status(paths = this.unverifiedFiles()): string {
    const lines = Object.entries(HOW_TO_VERIFY).flatMap(([kind, how]) => {
      const ofKind = paths.filter((path) => kindOf(path) === kind);
      return ofKind.length ? `Changed and not checked since: ${this.names(ofKind)}. To settle that, ${how}.` : [];
    });
    return lines.join("\n");
  }

  /** Returns why the model may not stop yet because of unverified files. Drawings have their own gate. */
  objection(): string | undefined {
    const canVerify = (path: string): boolean =>
      kindOf(path) === "code" ? checkCommandOf(this.run) !== undefined : kindOf(path) !== "drawing" && stillThere(path);
    const open = this.unverifiedFiles().filter((path) => this.changed.has(path) && canVerify(path));
    if (open.length === 0 && this.generalFailures.size === 0) return undefined;
    const failures = this.failures(open).map((errors) => `This check failed, and has not passed since:\n${errors}`);
    return ["The work is not verified.", ...failures, this.status(open)].join("\n").trim();
  }

  /** Ends the step. It stores what the next request needs in order to tell the user's own edits from the model's. */
  close(): void {
    const { state } = this.run;
    const isCheckUnaltered = state.originalCheck && alteredInCheck(this.run, state.originalCheck).length === 0;
    if (isCheckUnaltered && !this.generalFailures.has(PROJECT_CHECK)) state.originalCheck = undefined;
    for (const path of [...this.changed].filter((each) => kindOf(each) === "drawing")) {
      const original = this.originals.of(path);
      const before = typeof original === "string" ? "" : digestOfBytes(original);
      state.lastEdits = { ...state.lastEdits, [path]: { before, after: digestOfFile(path) } };
    }
    this.run.saveState();
    this.originals.close();
  }
}
