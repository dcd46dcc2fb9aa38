import { rmSync } from "node:fs";
import { basename } from "node:path";
import { namesIn, newId, readStored } from "../../../agent/store/json-files.ts";
import { routineFolder, storedRoutines } from "../../../agent/store/routines.ts";
import { CadproofError } from "../../../base/errors.ts";
import { readBytes, realLocation, writeAtomically } from "../../../base/files.ts";
import { homePath } from "../../../base/home.ts";
import { messages } from "../../../base/messages/messages.ts";
import { hashOf, historyFolderOf } from "../../../storage/file-history.ts";
import { Project, projectRecordPath, type StoredProject } from "./project.ts";
import { filesUnder, ProjectFiles } from "./project-files.ts";
import type { ProjectSummary } from "./types.ts";

/** A function that reads a drawing and returns the paths of its xrefs. It throws if the file is not a drawing. */
type Check = (path: string) => Promise<string[]>;

/** The workbench's projects. Each has one instance, which all requests share. */
export class Projects {
  readonly #open = new Map<string, Project>();

  get(id: string): Project {
    const stored = /^[\w-]+$/.test(id) ? readStored<StoredProject>(projectRecordPath(id)) : undefined;
    if (!stored) throw new CadproofError("not-found", ...messages().http.noProject(id));
    const project = this.#open.get(id) ?? new Project(id, stored);
    project.refresh(stored);
    this.#open.set(id, project);
    return project;
  }

  /** Lists the projects, newest first. */
  list(): ProjectSummary[] {
    return this.#records().map(({ id, name, updated, conversation, title }) => ({
      id,
      name,
      updated,
      conversation,
      title,
    }));
  }

  count(activity: Project["activity"]): number {
    return [...this.#open.values()].filter((project) => project.activity === activity).length;
  }

  /** Creates a project from a drawing's bytes. Nothing is kept unless `check` passes. */
  async create(name: string, bytes: Uint8Array, check?: Check, sourcePath?: string): Promise<Project> {
    const id = newId();
    const files = new ProjectFiles(id, name);
    try {
      writeAtomically(files.version(0), bytes);
      const xrefs = (await check?.(files.version(0))) ?? [];
      const source = sourcePath ? { path: sourcePath, digest: hashOf(bytes), xrefs } : undefined;
      const project = new Project(id, { name, updated: "", versions: [[]], changes: [], source });
      project.save();
      this.#open.set(id, project);
      return project;
    } catch (error) {
      rmSync(files.folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** Opens a file as a project. An earlier project on it is resumed, unless the file has been changed elsewhere since. */
  async openFile(path: string, check: Check): Promise<Project> {
    const bytes = readBytes(path);
    const digest = hashOf(bytes);
    const earlier = this.#records().find(({ source }) => source?.path === path && source.digest === digest);
    return earlier ? this.get(earlier.id) : this.create(basename(path), bytes, check, path);
  }

  /** Deletes the project with its conversations, and every copy of its drawing that they kept. */
  async remove(project: Project): Promise<void> {
    await project.stop();
    const { conversation, earlierConversations = [] } = project.stored;
    const conversations = [...earlierConversations, ...(conversation ? [conversation] : [])];
    const routines = storedRoutines().filter((routine) => conversations.includes(routine.conversation));
    const inWorkspace = filesUnder(project.files.path("work")).map((name) => project.files.path("work", name));
    const folders = [
      ...conversations.map((id) => homePath("conversations", id)),
      ...routines.map(({ id }) => routineFolder(id)),
      ...inWorkspace.map((path) => historyFolderOf(realLocation(path))),
      project.files.folder,
    ];
    for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    this.#open.delete(project.id);
    project.events.emit("removed");
  }

  stopAll(): void {
    for (const project of this.#open.values()) void project.stop();
  }

  #records(): (StoredProject & { id: string })[] {
    const records = namesIn(homePath("workbench")).flatMap((id) => {
      const stored = readStored<StoredProject>(projectRecordPath(id));
      return stored ? [{ ...stored, id }] : [];
    });
    return records.sort((a, b) => b.updated.localeCompare(a.updated));
  }
}
