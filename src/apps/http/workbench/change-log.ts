import { existsSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { namesIn, newId } from "../../../agent/store/json-files.ts";
import { CadproofError } from "../../../base/errors.ts";
import { readBytes, writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { Verdict } from "../../../verify/result.ts";
import type { ProjectFiles } from "./project-files.ts";
import type { Change, PendingChoice } from "./types.ts";

export interface StoredChanges {
  /** For each accepted version of the drawing, from the upload to the current one, what saving it lost. */
  versions: string[][];
  changes: Change[];
}

/** The drawing that new work starts from. */
export interface Basis {
  path: string;
  /** Which drawing it is: `accepted`, or the id of the pending change. */
  name: string;
  /** The pending change that this drawing includes, if any. */
  includes?: Change;
}

export type Proposal = Pick<Change, "source" | "title" | "verdict" | "losses" | "request">;

const WEAKEST_FIRST: readonly (Verdict | undefined)[] = ["failed", "unverified", undefined, "verified"];

const stale = (): CadproofError => new CadproofError("stale", ...messages().http.staleChange);

/**
 * The accepted versions of a drawing, and the one change that may be pending. Files are written before the record that
 * names them is stored, and deleted only by `tidy` after it, so a kill at any point loses nothing.
 */
export class ChangeLog {
  readonly #stored: StoredChanges;
  readonly #files: ProjectFiles;

  constructor(stored: StoredChanges, files: ProjectFiles) {
    this.#stored = stored;
    this.#files = files;
  }

  get accepted(): number {
    return this.#stored.versions.length - 1;
  }

  get acceptedPath(): string {
    return this.#files.version(this.accepted);
  }

  get pending(): Change | undefined {
    return this.#stored.changes.find(({ state }) => state === "pending");
  }

  get undoable(): Change | undefined {
    return this.#stored.changes.find(({ state, version }) => state === "accepted" && version === this.accepted);
  }

  get redoable(): Change | undefined {
    return this.#stored.changes.find(({ state, version }) => state === "undone" && version === this.accepted + 1);
  }

  get acceptedLosses(): string[] {
    return [...new Set(this.#stored.versions.flat())];
  }

  /** Returns the path of a drawing, given `accepted` or the id of the pending change. */
  pathOf(name: string): string {
    return name === "accepted" ? this.acceptedPath : this.#files.change(this.#named(this.pending, name).id);
  }

  basisFor({ replaces, continues }: PendingChoice): Basis {
    const named = continues ?? replaces;
    if (this.pending && !named) throw new CadproofError("change-pending", ...messages().http.changePending);
    const pending = named ? this.#named(this.pending, named) : undefined;
    if (!pending || !continues) return { path: this.acceptedPath, name: "accepted" };
    return { path: this.#files.change(pending.id), name: pending.id, includes: pending };
  }

  /** Makes the drawing at `path` the pending change. */
  propose(path: string, proposal: Proposal, { includes }: Basis): Change {
    const change: Change = { ...proposal, id: newId(), time: new Date().toISOString(), state: "pending" };
    writeAtomically(this.#files.change(change.id), readBytes(path));
    const earlier = this.pending;
    if (earlier && includes) {
      change.title = `${earlier.title} + ${change.title}`;
      change.losses = [...new Set([...earlier.losses, ...change.losses])];
      change.verdict = WEAKEST_FIRST.find(
        (verdict) => verdict === "verified" || [earlier, change].some((part) => part.verdict === verdict),
      );
      Object.assign(earlier, { state: "included", includedIn: change.id });
    } else if (earlier) earlier.state = "replaced";
    change.replaced = earlier?.id;
    this.#stored.changes.push(change);
    return change;
  }

  accept(id: string): void {
    const change = this.#named(this.pending, id);
    writeAtomically(this.#files.version(this.accepted + 1), readBytes(this.#files.change(id)));
    for (const other of this.#stored.changes) if (other.state === "undone") other.version = undefined;
    this.#stored.versions.push(change.losses);
    Object.assign(change, { state: "accepted", version: this.accepted });
  }

  rollBack(id: string): void {
    this.#named(this.pending, id).state = "rolled-back";
  }

  /** Drops the pending change, and makes the one before it pending again. */
  stepBack(id: string): void {
    const change = this.#named(this.pending, id);
    const earlier = this.#stored.changes.find((other) => other.id === change.replaced);
    if (!earlier || !existsSync(this.#files.change(earlier.id))) throw stale();
    change.state = "rolled-back";
    Object.assign(earlier, { state: "pending", includedIn: undefined, replaced: undefined });
  }

  undo(id: string): void {
    this.basisFor({});
    this.#named(this.undoable, id).state = "undone";
    this.#stored.versions.pop();
  }

  redo(id: string): void {
    this.basisFor({});
    const change = this.#named(this.redoable, id);
    change.state = "accepted";
    this.#stored.versions.push(change.losses);
  }

  /** Deletes the drawings of changes that cannot be pending again. */
  tidy(): void {
    const kept = [this.pending?.id, this.pending?.replaced];
    for (const id of namesIn(this.#files.path("changes")).filter((name) => !kept.includes(name))) {
      rmSync(dirname(this.#files.change(id)), { recursive: true, force: true });
    }
  }

  #named(change: Change | undefined, id: string): Change {
    if (change?.id !== id) throw stale();
    return change;
  }
}
