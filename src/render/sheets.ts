// Decides which sheets a drawing holds.
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { isPaperViewport } from "../drawing/objects/entities/viewport.ts";
import { layouts, MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { type Extents, type Item, overlaps } from "./display-list.ts";
import { findFrames, holds, isBorderOf } from "./frames.ts";
import { frameUnits, type PlotOptions, placeSheet, renderForPlot, type Sheet } from "./plot.ts";
import { type FramedItems, namedSheets } from "./sheet-names.ts";

export interface SheetOptions extends PlotOptions {
  /** Where to look for sheets. The default is both layouts and model space. */
  from?: "layouts" | "model";
  /** The entities of model space that are frames. By default frames are found by their size. */
  frames?: readonly DrawingRecord[];
  /** Which way the rows of frames are read. By default numbered sheets follow their numbers, and others go down. */
  order?: "down" | "up";
  /** The tags of the attributes that name a frame. */
  nameTags?: readonly string[];
}

export type NamedSheet = Sheet & { name: string; frame?: Extents };

/** Frames of no standard size count as sheets only if they hold this fraction of the model. */
const HELD_BY_ODD_FRAMES = 0.95;

const outsideOf = (all: readonly Item[], sheets: readonly FramedItems[]): Item[] =>
  all.filter((item) => !sheets.some(({ frame }) => overlaps(item.box, frame.box)));

/** Keeps the frames whose content suggests a sheet, since a room or a table top can have a paper's proportions by chance. */
function likelySheets(all: readonly Item[], found: readonly FramedItems[]): FramedItems[] {
  const isBordered = ({ frame, items }: FramedItems): boolean =>
    (frame.hasBorder || items.some((item) => "path" in item && isBorderOf(frame.box, item.box))) &&
    items.some(({ kind }) => kind === "text");
  const used = found.filter(({ frame, items }) => items.filter(({ box }) => holds(frame.box, box)).length > 1);
  const standard = used.filter(({ frame }) => !frame.isOdd);
  const sheets = outsideOf(all, standard).length > all.length / 2 ? standard.filter(isBordered) : standard;
  if (sheets.length > 0) return sheets;
  const odd = used.filter((sheet) => sheet.frame.isOdd && isBordered(sheet));
  return odd.length > 1 && outsideOf(all, odd).length <= (1 - HELD_BY_ODD_FRAMES) * all.length ? odd : [];
}

function* framedSheets(drawing: Drawing, options: SheetOptions): Generator<NamedSheet> {
  const frames = findFrames(drawing, frameUnits(drawing, options), options, options.frames);
  if (frames.length === 0) return;
  const model = renderForPlot(drawing, { ...options, layout: MODEL_LAYOUT });
  const all = model.list.items;
  const found = frames.map((frame) => ({
    frame,
    items: all.filter((item) => "line" in item || overlaps(item.box, frame.box)),
  }));
  const sheets = options.frames ? found : likelySheets(all, found);
  const count = new Set(outsideOf(all, sheets).map(({ handle }) => handle)).size;
  const notDrawn = [...model.notDrawn, ...(count ? [{ what: messages().render.outsideFrames, count }] : [])];
  const named = namedSheets(drawing, sheets, options.nameTags);
  if (!options.order) named.sort((a, b) => a.number - b.number);
  for (const [i, { frame, items, name }] of named.entries()) {
    const part = { ...model, list: { ...model.list, items }, notDrawn: i === 0 ? notDrawn : [] };
    const sheet = placeSheet(drawing, part, { ...options, window: frame.box }, frame);
    yield { ...sheet, name: name || `${MODEL_LAYOUT} ${i + 1}`, frame: frame.box };
  }
}

/** Yields a drawing's sheets: the frames of model space, then the layouts in use, or with neither its whole model. */
export function* sheetsOf(drawing: Drawing, options: SheetOptions): Generator<NamedSheet> {
  let count = 0;
  function* whole(layout: string): Generator<NamedSheet> {
    const rendering = renderForPlot(drawing, { ...options, layout });
    if (rendering.list.items.length === 0) return;
    count++;
    yield { ...placeSheet(drawing, rendering, options), name: layout };
  }
  for (const sheet of options.from === "layouts" ? [] : framedSheets(drawing, options)) {
    count++;
    yield sheet;
  }
  const hasFrames = count > 0;
  for (const { name, block } of options.from === "model" ? [] : layouts(drawing)) {
    if (block === drawing.modelSpace) continue;
    const own = drawing.entities(block).filter((each) => each.type !== "VIEWPORT" || !isPaperViewport(drawing, each));
    // A layout with a single viewport may be unused: a CAD program adds one as soon as the tab is clicked.
    const isUnused = own.length === 0 || (hasFrames && own.length === 1 && own[0]?.type === "VIEWPORT");
    if (!isUnused) yield* whole(name);
  }
  if (count === 0 && options.from !== "layouts" && !options.frames) yield* whole(MODEL_LAYOUT);
}
