import { dirname } from "node:path";
import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { type Layout, layoutNamed, layouts, MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { type FontSubstitution, Fonts } from "../text/fonts.ts";
import type { DisplayList, Item } from "./display-list.ts";
import type { Images } from "./images.ts";
import type { PlotStyle } from "./plot-style.ts";
import { drawOnly, drawSpace } from "./scene/entities.ts";
import { Scene } from "./scene/scene.ts";
import type { Xrefs } from "./xrefs.ts";

export interface RenderOptions {
  /** The name of the layout to draw. The default is Model. */
  space?: string;
  fontFolders?: readonly string[];
  /** Whether to leave out layers that do not plot. */
  plotting?: boolean;
  /** The xrefs' drawings, from `readXrefs`. Without them, xrefs are reported and not drawn. */
  xrefs?: Xrefs;
  /** The image files, from `readImages`. Without them, an image is drawn as its frame. */
  images?: Images;
  plotStyle?: PlotStyle;
  /** If given, only these entities of the space are drawn. */
  only?: Iterable<DrawingRecord>;
  /** Receives each drawn item in place of the display list, so that a large drawing's items need not all be kept. */
  takeItem?(item: Item): void;
}

/** How a picture differs from what a CAD would show. */
export interface RenderNotes {
  substitutions: FontSubstitution[];
  notDrawn: { what: string; count: number }[];
}

export interface Rendering extends RenderNotes {
  list: DisplayList;
}

/** The encoding of big fonts for each code page that is not Simplified Chinese, which is the default. */
const BIG_FONT_ENCODINGS: Record<string, string> = { ANSI_932: "shift_jis", ANSI_949: "cp949", ANSI_950: "big5" };

export function requireLayout(drawing: Drawing, name = MODEL_LAYOUT): Layout {
  const layout = layoutNamed(drawing, name);
  if (layout) return layout;
  const names = layouts(drawing).map((known) => known.name);
  throw new CadproofError("not-found", ...messages().render.noLayout(name, names.join(", ")));
}

export function renderDrawing(drawing: Drawing, options: RenderOptions = {}): Rendering {
  const fonts = new Fonts(
    options.fontFolders,
    BIG_FONT_ENCODINGS[drawing.variables.string("DWGCODEPAGE").toUpperCase()],
    drawing.path && dirname(drawing.path),
  );
  const { plotting = false, images, plotStyle: restyle, takeItem, xrefs } = options;
  const scene = new Scene(drawing, { fonts, plotting, images, restyle, takeItem }, xrefs);
  if (options.only) drawOnly(scene, options.only);
  else drawSpace(scene, requireLayout(drawing, options.space).block);
  // Unread entities that have a placeholder record were already counted while drawing, so they are left out here.
  const dropped = drawing.dropped.filter(
    ({ isEntity, type }) => isEntity && !scene.notDrawn.has(type) && !/^(BLOCK|ENDBLK)$/.test(type),
  );
  return {
    list: scene.list,
    substitutions: fonts.substitutions,
    notDrawn: [
      ...[...scene.notDrawn].map(([what, count]) => ({ what, count })),
      ...dropped.map(({ type, count }) => ({ what: messages().render.unread(type), count })),
    ],
  };
}

/** Makes the notes that say which far-off entities a picture's default frame leaves out. */
export function strayNotes(strays: ReadonlySet<Item>): RenderNotes["notDrawn"] {
  const handles = [...new Set([...strays].map(({ handle }) => handle))];
  return handles.length
    ? [{ what: messages().render.strays(handles.slice(0, 10).join(", ")), count: handles.length }]
    : [];
}
