// The slow parts of the workbench, off the server's thread: reading drawings, drawing them, and running routines.
import type { Drawing } from "../../drawing/drawing.ts";
import { layoutNamed, layouts } from "../../drawing/structure/layouts.ts";
import { serveContained } from "../../hosts/contained.ts";
import { compareLists, NOTHING } from "../../render/comparison.ts";
import { type DisplayList, FOREGROUND } from "../../render/display-list.ts";
import { renderDrawing } from "../../render/render.ts";
import { layerColor } from "../../render/scene/scene.ts";
import { openDrawing } from "../../storage/open.ts";
import { type RoutineJob, tryRoutine } from "./routine.ts";
import type { SceneReply } from "./workbench-types.ts";

interface SceneJob {
  drawing: string;
  /** The drawing to compare it with. */
  before?: string;
  space?: string;
  fontFolders: string[];
}

export type WorkbenchJob = { check: string } | { scene: SceneJob } | { routine: RoutineJob };

/** The layers that the lists show, in the colours of the last drawing that has each. */
function layersIn(drawings: Drawing[], lists: DisplayList[]): SceneReply["layers"] {
  const used = new Set(lists.flatMap(({ items }) => items.map(({ layer }) => layer)));
  const records = drawings.flatMap((drawing) => drawing.tableEntries("LAYER"));
  const colors = new Map(records.map(({ name, tags }) => [name, layerColor(tags)]));
  return [...used].sort((a, b) => a.localeCompare(b)).map((name) => ({ name, color: colors.get(name) ?? FOREGROUND }));
}

async function sceneOf(job: SceneJob): Promise<SceneReply> {
  const drawing = await openDrawing(job.drawing);
  const space = layoutNamed(drawing, job.space ?? "")?.name;
  const options = { space, fontFolders: job.fontFolders };
  const { list, ...notes } = renderDrawing(drawing, options);
  const scene: SceneReply = {
    ...notes,
    spaces: layouts(drawing).map(({ name }) => name),
    layers: layersIn([drawing], [list]),
    after: list,
  };
  if (!job.before) return scene;
  const old = await openDrawing(job.before);
  const { before, changes, changed } = compareLists(
    space && !layoutNamed(old, space) ? NOTHING : renderDrawing(old, options).list,
    list,
  );
  return { ...scene, layers: layersIn([old, drawing], [before, list]), comparison: { before, changes, changed } };
}

await serveContained(async (job: WorkbenchJob) => {
  if ("check" in job) return (await openDrawing(job.check)).version;
  // As text, so that the server's thread has no large structure to copy or to write out.
  return "scene" in job ? JSON.stringify(await sceneOf(job.scene)) : tryRoutine(job.routine);
});
