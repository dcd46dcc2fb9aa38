import { EventEmitter } from "node:events";
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { readStored, writeStored } from "../../../agent/store/json-files.ts";
import { CadproofError, type ErrorInfo, errorInfo } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import { homePath } from "../../../base/home.ts";
import { messages } from "../../../base/messages/messages.ts";
import { hashOf } from "../../../storage/file-history.ts";
import { ChangeLog, type StoredChanges } from "./change-log.ts";
import { ProjectFiles } from "./project-files.ts";
import type { Change, ProjectState, ProjectSummary } from "./types.ts";

export interface Source {
  path: string;
  /** The digest of the file when it was last opened or saved here. */
  digest: string;
  /** The id of the accepted change that the file holds. It is absent for the drawing as it was opened. */
  change?: string;
  xrefs: string[];
}

export interface StoredProject extends Omit<ProjectSummary, "id">, StoredChanges {
  /** The project's conversations before the current one. */
  earlierConversations?: string[];
  source?: Source;
}

/** The results of the project's last runs. They are stored apart from the record of changes, since they can be large. */
type Evidence = Pick<ProjectState, "routine" | "job" | "folderRun">;

interface Activity {
  kind: NonNullable<ProjectState["activity"]>;
  controller: AbortController;
  ended: Promise<unknown>;
}

export const projectRecordPath = (id: string): string => homePath("workbench", id, "project.json");

/** Upgrades a project from release 0.1, in which a change was pending if the agent's copy differed from the drawing. */
function recordEarlierChanges(stored: StoredProject & { pendingLosses?: string[] }, files: ProjectFiles): void {
  const about = { source: "routine", title: stored.title ?? stored.name } as const;
  stored.changes = stored.versions.slice(1).map((losses, index): Change => {
    return {
      ...about,
      id: `version-${index + 1}`,
      time: stored.updated,
      state: "accepted",
      losses,
      version: index + 1,
    };
  });
  const log = new ChangeLog(stored, files);
  if (readBytes(files.agentCopy).equals(readBytes(log.acceptedPath))) return;
  log.propose(files.agentCopy, { ...about, losses: stored.pendingLosses ?? [] }, log.basisFor({}));
}

/** A drawing that is open in the workbench. The server owns its state, and every page follows it. */
export class Project {
  readonly files: ProjectFiles;
  readonly changes: ChangeLog;
  readonly evidence: Evidence;
  /** Emits `state` at every change, and `removed` when the project is deleted. */
  readonly events = new EventEmitter().setMaxListeners(0);
  /** Counts the changes of state. It starts from the clock, so that it also grows across a restart of the server. */
  revision = Date.now();
  #activity: Activity | undefined;
  #fault: ErrorInfo | undefined;
  #sourceSeen = { stamp: "", digest: "" };

  constructor(
    readonly id: string,
    readonly stored: StoredProject,
  ) {
    this.files = new ProjectFiles(id, stored.name);
    this.changes = new ChangeLog(stored, this.files);
    const { routine, job, folderRun } = readStored<Evidence>(this.files.path("evidence.json")) ?? {};
    this.evidence = { routine, job, folderRun };
    // Runs that were under way when the last server ended are marked as stopped.
    for (const run of [routine, job, folderRun]) if (run?.state === "running") run.state = "stopped";
    if (stored.changes) return;
    recordEarlierChanges(stored, this.files);
    writeStored(projectRecordPath(id), stored);
  }

  get activity(): Activity["kind"] | undefined {
    return this.#activity?.kind;
  }

  get state(): ProjectState {
    const { name, updated, conversation, title, changes, source } = this.stored;
    const { accepted, pending, undoable, redoable, acceptedLosses } = this.changes;
    return {
      ...{ id: this.id, name, updated, conversation, title, revision: this.revision, activity: this.activity },
      ...{ accepted, changes, pending, undo: undoable?.id, redo: redoable?.id },
      losses: [...new Set([...acceptedLosses, ...(pending?.losses ?? [])])],
      source: source && {
        path: source.path,
        folder: dirname(source.path),
        unsaved: source.change !== undoable?.id,
        changedOnDisk: this.#digestOnDisk(source.path) !== source.digest,
      },
      fault: this.#fault,
      ...this.evidence,
    };
  }

  /** Tells every open page that the project's state has changed. */
  announce(): void {
    this.revision++;
    this.events.emit("state");
  }

  /** Writes the project to disk, and tells every open page. */
  save(): void {
    this.stored.updated = new Date().toISOString();
    writeStored(projectRecordPath(this.id), this.stored);
    writeStored(this.files.path("evidence.json"), this.evidence);
    this.changes.tidy();
    this.announce();
  }

  requireIdle(): void {
    if (this.#activity) throw new CadproofError("busy", ...messages().http.projectBusy);
  }

  /** Starts `work`, which goes on whether or not a page is open. Nothing else may change the project until it ends. */
  perform(kind: Activity["kind"], work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.requireIdle();
    const controller = new AbortController();
    const activity: Activity = { kind, controller, ended: Promise.resolve() };
    this.#activity = activity;
    this.#fault = undefined;
    const done = (async () => {
      try {
        const working = work(controller.signal);
        this.save();
        await working;
      } finally {
        controller.abort();
        this.#activity = undefined;
        this.save();
      }
    })();
    activity.ended = done.catch(() => this.announce());
    return done;
  }

  /** Starts work that no request waits for. If it fails, the open pages are told why. */
  performUnattended(kind: Activity["kind"], work: (signal: AbortSignal) => Promise<void>): void {
    this.perform(kind, work).catch((error) => {
      this.#fault = errorInfo(error);
      this.announce();
    });
  }

  /** Loads what another server with the same state folder has stored, so that its work is not overwritten. */
  refresh(stored: StoredProject): void {
    if (this.#activity || stored.updated <= this.stored.updated) return;
    Object.assign(this.stored, { conversation: undefined, title: undefined }, stored);
    this.announce();
  }

  async stop(): Promise<void> {
    this.#activity?.controller.abort();
    await this.#activity?.ended;
  }

  /** Returns a file's digest. The file is read again only when its size or time has changed. */
  #digestOnDisk(path: string): string {
    try {
      const { size, mtimeMs } = statSync(path);
      const stamp = `${size} ${mtimeMs}`;
      if (stamp !== this.#sourceSeen.stamp) this.#sourceSeen = { stamp, digest: hashOf(readBytes(path)) };
      return this.#sourceSeen.digest;
    } catch {
      return "";
    }
  }
}
