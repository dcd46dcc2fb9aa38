// The worker that runs one verb, on a copy of the drawing in a folder of its own, or on the user's folder.
import { serveContained } from "../../../hosts/contained.ts";
import { type Reply, runVerb, type SessionOptions, VerbSession } from "../../../verbs/index.ts";
import { type FolderJob, FolderSession } from "./folder-session.ts";
import type { FolderDrawing } from "./types.ts";

export interface VerbJob {
  verb: string;
  args: Record<string, unknown>;
  options: SessionOptions;
  /** A temporary folder for the verb's undo history, which is of no use once the job has ended. */
  home: string;
  onFolder?: FolderJob;
}

export interface VerbJobResult {
  reply: Reply;
  tried: FolderDrawing[];
}

serveContained(async ({ verb, args, options, home, onFolder }: VerbJob, onProgress): Promise<VerbJobResult> => {
  process.env.CADPROOF_HOME = home;
  const folderSession = onFolder && new FolderSession(options, onFolder);
  const { reply } = await runVerb(folderSession ?? new VerbSession(options), verb, args, { onProgress });
  return { reply, tried: folderSession?.tried ?? [] };
});
