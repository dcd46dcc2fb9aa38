// Runs a batch of verbs that only write files, such as publish or export, on one drawing of `each`.
import { basename, join } from "node:path";
import { argumentsOf, nameOf } from "../verbs/batch.ts";
import type { SessionOptions } from "../verbs/core/session.ts";
import { type Reply, runVerb, VERBS, VerbSession } from "../verbs/index.ts";

/** A verb session that reads from the batch file's folder, and writes in the drawing's own folder of results. */
class FilesSession extends VerbSession {
  readonly written: string[] = [];
  private readonly results: string;

  constructor(options: SessionOptions, results: string) {
    super(options);
    this.results = results;
  }

  protected override outputPath(path: string, extensions: readonly string[]): string {
    const absolute = super.outputPath(join(this.results, basename(path)), extensions, true);
    this.written.push(absolute);
    return absolute;
  }
}

export const writesFiles = (item: unknown): boolean =>
  VERBS.some(({ name, effect }) => name === nameOf(item) && effect === "writes-files");

/** Runs a batch's verbs in order, and stops at the first that fails. */
export async function writeFiles(
  options: SessionOptions,
  items: readonly unknown[],
  drawing: string,
  results: string,
): Promise<Pick<Reply, "error"> & { files: string[] }> {
  const session = new FilesSession(options, results);
  for (const item of items) {
    const { error } = (await runVerb(session, nameOf(item), { ...argumentsOf(item), dwg: drawing })).reply;
    if (error) return { error, files: session.written };
  }
  return { files: session.written };
}
