// Builds what the viewer shows of a drawing. It is slow on a large one, so it should run in a worker.
import { CadproofError } from "../../../base/errors.ts";
import { isInside, realLocation } from "../../../base/files.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { getProp, setProps } from "../../../drawing/objects/index.ts";
import { layoutNamed, layouts, MODEL_LAYOUT } from "../../../drawing/structure/layouts.ts";
import { compareLists } from "../../../render/comparison.ts";
import { FOREGROUND, NOTHING } from "../../../render/display-list.ts";
import { type Rendering, type RenderNotes, type RenderOptions, renderDrawing } from "../../../render/render.ts";
import { layerColor } from "../../../render/scene/scene.ts";
import { readXrefs, type Xrefs } from "../../../render/xrefs.ts";
import { ListPacker, type PackedScene, packScene } from "./packed-scene.ts";
import type { SceneInfo, SceneLayer } from "./types.ts";

export interface ViewOptions {
  space?: string;
  /** Layers to draw although they are off or frozen. */
  show?: readonly string[];
  fontFolders: string[];
  /** The folders that xrefs may be read from. If this is omitted, any folder is allowed. */
  xrefFolders?: string[];
}

/** Loads the drawing's xrefs, and returns them with the paths of their files. */
export async function xrefsOf(drawing: Drawing, folders: string[] | undefined): Promise<[Xrefs, string[]]> {
  if (folders?.length === 0) return [new Map(), []];
  const paths = new Set<string>();
  const xrefs = await readXrefs(drawing, (given) => {
    const path = realLocation(given);
    if (folders?.every((folder) => !isInside(folder, path))) throw new CadproofError("not-allowed", path);
    paths.add(path);
    return path;
  });
  return [xrefs, [...paths]];
}

function renderShowing(drawing: Drawing, show: readonly string[], options: RenderOptions): Rendering {
  const start = drawing.journal.mark();
  try {
    for (const layer of show.flatMap((name) => drawing.tableEntry("LAYER", name) ?? [])) {
      setProps(drawing, layer, { on: true, frozen: false });
    }
    return renderDrawing(drawing, options);
  } finally {
    drawing.journal.rollback(start);
  }
}

/** Lists the layers that are drawn or turned off. Each is described as in the last drawing that has it. */
function layersIn(drawings: Drawing[], packers: ListPacker[]): SceneLayer[] {
  const used = new Set(packers.flatMap(({ list }) => [...list.styles, ...list.others]).map(({ layer }) => layer));
  const layers = new Map([...used].map((name) => [name, { name, color: FOREGROUND, off: false }]));
  for (const drawing of drawings) {
    for (const record of drawing.tableEntries("LAYER")) {
      const { name } = record;
      const off = !getProp(drawing, record, "on") || getProp(drawing, record, "frozen") === true;
      if (off || layers.has(name)) layers.set(name, { name, color: layerColor(record.tags), off });
    }
  }
  return [...layers.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** Builds a packed scene: a `SceneInfo`, the drawing's display list, and then the old drawing's if there is one. */
export async function sceneOf(drawing: Drawing, old: Drawing | undefined, view: ViewOptions): Promise<PackedScene> {
  const { fontFolders, show = [] } = view;
  const space = layoutNamed(drawing, view.space ?? "")?.name ?? MODEL_LAYOUT;
  const render = async (subject: Drawing, takeItem?: RenderOptions["takeItem"]): Promise<Rendering> => {
    const [xrefs] = await xrefsOf(subject, view.xrefFolders);
    return renderShowing(subject, show, { space, fontFolders, xrefs, takeItem });
  };
  const packed = (notes: RenderNotes, packers: ListPacker[], comparison?: SceneInfo["comparison"]) => {
    const layers = layersIn(old ? [old, drawing] : [drawing], packers);
    const info: SceneInfo = { ...notes, space, spaces: layouts(drawing).map(({ name }) => name), layers, comparison };
    return packScene(info, packers);
  };
  if (!old) {
    const packer = new ListPacker();
    const { list, ...notes } = await render(drawing, (item) => {
      // Each entity's tags are freed once it is drawn. Otherwise garbage collection takes a third of the time.
      const previous = packer.list.handles.at(-1);
      if (previous && previous !== item.handle) drawing.record(previous)?.forgetDecoded();
      packer.add(item);
    });
    Object.assign(packer.list, { glyphs: list.glyphs, clips: list.clips });
    return packed(notes, [packer]);
  }
  const { list, ...notes } = await render(drawing);
  const { before, changes, changed } = compareLists(layoutNamed(old, space) ? (await render(old)).list : NOTHING, list);
  return packed(notes, [list, before].map(ListPacker.of), { changes, changed });
}
