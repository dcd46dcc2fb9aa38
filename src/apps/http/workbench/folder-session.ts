// A session that runs verbs on the user's own folder, which they may read but never write.
import { basename, join, relative, resolve, sep } from "node:path";
import { errorInfo, explained } from "../../../base/errors.ts";
import { isInside } from "../../../base/files.ts";
import { openDrawing } from "../../../storage/open.ts";
import { FilePlace } from "../../../verbs/core/file-place.ts";
import type { DrawingPlace, Work } from "../../../verbs/core/place.ts";
import type { Reply } from "../../../verbs/core/reply.ts";
import { type SessionOptions, VerbSession } from "../../../verbs/core/session.ts";
import { fontFoldersOf } from "../../../verbs/parts/pictures.ts";
import { keepResult } from "./kept-result.ts";
import type { FolderDrawing } from "./types.ts";

export interface FolderJob {
  /** The folder that holds the attached files, and receives those that the verb writes. */
  outputs: string;
  attached: string[];
  /** The folder where changed copies of drawings are kept. */
  results: string;
}

const PASSED = { status: "passed", message: "" } as const;

export class FolderSession extends VerbSession {
  /** For each drawing that the verb would change, the result of the dry run. */
  readonly tried: FolderDrawing[] = [];
  readonly #job: FolderJob;

  constructor(options: SessionOptions, job: FolderJob) {
    super({ ...options, readOnly: true });
    this.#job = job;
  }

  override allowedPath(path: string): string {
    return super.allowedPath(this.#job.attached.includes(path) ? join(this.#job.outputs, path) : path);
  }

  override async place(dwg: string | undefined): Promise<DrawingPlace> {
    const { name } = this.drawingFile(dwg);
    return Object.assign(new FilePlace(name, true), { change: (work: Work) => this.#tryOut(name, work) });
  }

  protected override outputPath(path: string, extensions: readonly string[]): string {
    const full = resolve(this.folder, path);
    const name = isInside(this.folder, full) ? relative(this.folder, full) : basename(full);
    return super.outputPath(join(this.#job.outputs, name), extensions, false);
  }

  async #tryOut(path: string, work: Work): Promise<Reply> {
    const name = relative(this.folder, path).replaceAll(sep, "/");
    try {
      const drawing = await openDrawing(path);
      const reply = await work(drawing);
      if (reply.ok === false) return reply;
      const { results } = this.#job;
      const keeping = {
        results,
        index: this.tried.length,
        fontFolders: fontFoldersOf(this),
        xrefFolders: this.options.allowedFolders,
      };
      this.tried.push({ name, ...(await keepResult(drawing, PASSED, keeping)) });
      return reply;
    } catch (error) {
      // A drawing of a set in which nothing matches counts as passed, not failed.
      const isLacking = errorInfo(error).code === "no-match";
      const outcome = isLacking ? PASSED : ({ status: "failed", message: explained(error) } as const);
      this.tried.push({ name, ...outcome, changeGroups: [] });
      throw error;
    }
  }
}
