// The worker that reads and draws drawings for the viewer. It keeps the last few open, and runs no user's code.
import { parentPort } from "node:worker_threads";
import { CadproofError, type ErrorInfo, errorInfo } from "../../../base/errors.ts";
import { readBytes } from "../../../base/files.ts";
import type { Language } from "../../../base/language.ts";
import { inLanguage, messages } from "../../../base/messages/messages.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { createEntity } from "../../../drawing/objects/index.ts";
import { blankDrawing, readDrawing } from "../../../storage/open.ts";
import { nodeOf } from "../../../verbs/core/nodes.ts";
import type { PackedScene } from "./packed-scene.ts";
import { sceneOf, type ViewOptions, xrefsOf } from "./scene.ts";

export interface DrawingCopy {
  path: string;
  /** The drawing's name in messages. */
  name: string;
  /** The path of the user's own file, relative to which its xrefs are found. */
  home?: string;
}

export type ViewingJob =
  | { check: DrawingCopy; xrefFolders?: string[] }
  | { scene: DrawingCopy; before?: DrawingCopy; view: ViewOptions }
  | { entity: DrawingCopy; handle: string };

export type ViewingReply = { output: unknown } | { error: ErrorInfo };

/** How many drawings stay in memory: enough for those before and after a change, and for the next change. */
const DRAWINGS_KEPT = 3;

let kept: { bytes: Buffer; drawing: Drawing }[] = [];

/** Opens a drawing, cached by its content, since accepting a change gives the same content another path. */
async function open({ path, name, home }: DrawingCopy): Promise<Drawing> {
  const bytes = readBytes(path);
  const found = kept.find((other) => other.bytes.equals(bytes)) ?? { bytes, drawing: await readDrawing(bytes, name) };
  kept = [found, ...kept.filter((other) => other !== found)].slice(0, DRAWINGS_KEPT);
  found.drawing.path = home ?? path;
  return found.drawing;
}

async function perform(job: ViewingJob): Promise<unknown> {
  if ("check" in job) return (await xrefsOf(await open(job.check), job.xrefFolders))[1];
  if ("scene" in job) return sceneOf(await open(job.scene), job.before && (await open(job.before)), job.view);
  const drawing = await open(job.entity);
  const record = drawing.record(job.handle);
  if (!record) throw new CadproofError("not-found", messages().http.noEntity(job.handle));
  return nodeOf(drawing, record, "list");
}

const buffersOf = (scene: PackedScene): ArrayBuffer[] => scene.map(({ buffer }) => buffer);

/** Loads the fonts while the user is still choosing a drawing. */
function warmUp(): Promise<unknown> {
  const drawing = blankDrawing();
  createEntity(drawing, "text", { text: "Aa 0123456789", position: [0, 0, 0], height: 1 });
  return sceneOf(drawing, undefined, { fontFolders: [] });
}

await warmUp();
parentPort?.on("message", ({ job, language }: { job: ViewingJob; language: Language }) =>
  inLanguage(language, () => perform(job)).then(
    (output) => parentPort?.postMessage({ output }, "scene" in job ? buffersOf(output as PackedScene) : []),
    (error) => parentPort?.postMessage({ error: errorInfo(error) }),
  ),
);
