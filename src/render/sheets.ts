// Decides which sheets a drawing holds.
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { isPaperViewport } from "../drawing/objects/entities/viewport.ts";
import { layouts, MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { overlaps } from "./display-list.ts";
import { findFrames, holds } from "./frames.ts";
import { frameUnits, type PlotOptions, placeSheet, renderForPlot, type Sheet } from "./plot.ts";
import { sheetNames } from "./sheet-names.ts";

export interface SheetOptions extends PlotOptions {
  /** The default is both. */
  from?: "layouts" | "model";
  /** The entities of model space that are frames. By default frames are found by their size. */
  frames?: readonly DrawingRecord[];
  /** The attributes that name a frame. */
  nameTags?: readonly string[];
}

export type NamedSheet = Sheet & { name: string };

function* framedSheets(drawing: Drawing, options: SheetOptions): Generator<NamedSheet> {
  const frames = findFrames(drawing, frameUnits(drawing, options), options, options.frames);
  if (frames.length === 0) return;
  const model = renderForPlot(drawing, { ...options, layout: MODEL_LAYOUT });
  const all = model.list.items;
  let sheets = frames.map((frame) => ({
    frame,
    items: all.filter((item) => "line" in item || overlaps(item.box, frame.box)),
  }));
  const outside = () => all.filter((item) => !sheets.some(({ frame }) => overlaps(item.box, frame.box)));
  if (!options.frames) {
    // A room or a table top can have a paper's proportions by chance.
    sheets = sheets.filter(({ frame, items }) => items.filter(({ box }) => holds(frame.box, box)).length > 1);
    if (outside().length > all.length / 2)
      sheets = sheets.filter(({ frame, items }) => frame.hasBorder && items.some(({ kind }) => kind === "text"));
  }
  const count = new Set(outside().map(({ handle }) => handle)).size;
  const notDrawn = [...model.notDrawn, ...(count ? [{ what: messages().render.outsideFrames, count }] : [])];
  const names = sheetNames(drawing, sheets, options.nameTags);
  for (const [i, { frame, items }] of sheets.entries()) {
    const part = { ...model, list: { ...model.list, items }, notDrawn: i === 0 ? notDrawn : [] };
    const sheet = placeSheet(drawing, part, { ...options, window: frame.box }, frame);
    yield { ...sheet, name: names[i] || `${MODEL_LAYOUT} ${i + 1}` };
  }
}

/** The frames of model space, then the layouts in use. A drawing with neither gives its whole model. */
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
    // A CAD program puts one viewport on a layout as soon as its tab is clicked.
    const isUnused = own.length === 0 || (hasFrames && own.length === 1 && own[0]?.type === "VIEWPORT");
    if (!isUnused) yield* whole(name);
  }
  if (count === 0 && options.from !== "layouts" && !options.frames) yield* whole(MODEL_LAYOUT);
}
