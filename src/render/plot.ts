import { UsageError } from "../base/errors.ts";
import { firstOf, itemAt } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import type { Layout } from "../drawing/structure/layouts.ts";
import { numberTag, stringTag, subclassTags } from "../formats/tags.ts";
import type { Vec2 } from "../geometry/vector.ts";
import { checkedWindow } from "./capture.ts";
import { CLOSE, type DisplayList, type Extents, extentsOf, LINE, MOVE, straysOf } from "./display-list.ts";
import { sizeOf } from "./frames.ts";
import type { Images } from "./images.ts";
import { WHITE } from "./output/paint.ts";
import { type Page, PdfWriter } from "./output/pdf.ts";
import {
  type FrameHints,
  isPaper,
  MARGIN,
  modelUnit,
  PAPERS,
  paperOfFrame,
  parsePaper,
  parseScale,
  ratioOf,
  standardScale,
  tidy,
} from "./paper.ts";
import { GRAYSCALE, readPlotStyle } from "./plot-style.ts";
import { type Rendering, type RenderNotes, renderDrawing, requireLayout, strayNotes } from "./render.ts";
import { textHeightOf } from "./sheet-names.ts";
import type { Xrefs } from "./xrefs.ts";

export interface PlotOptions {
  /** The layout to plot. The default is Model. */
  layout?: string;
  /** The paper, as a name such as `A3`, or as `420x297` in millimetres. */
  paper?: string;
  orientation?: "landscape" | "portrait";
  /** The scale: `1:100`, `100` or `fit`. The default is the layout's own, or the largest standard one that fits. */
  scale?: string | number;
  /** The millimetres in one drawing unit at 1:1. The default follows the layout, or INSUNITS. */
  unit?: number;
  window?: Extents;
  monochrome?: boolean;
  lineweights?: boolean;
  fontFolders?: readonly string[];
  xrefs?: Xrefs;
  images?: Images;
  /** The path of a plot style table (a .ctb file). */
  plotStyle?: string;
  /** The name of a plot style table to use in place of the layout's own, or "" for none. */
  plotStyleName?: string;
  /** Finds the file of the plot style table that the layout names, if `plotStyle` is not given. */
  findPlotStyle?: (name: string) => string | undefined;
}

export interface Sheet extends RenderNotes {
  page: Page;
  /** The paper's size in millimetres. */
  paper: Vec2;
  scale: string;
  /** The millimetres in one drawing unit. */
  unit: number;
  /** Whether some of the drawing lies off the sheet. */
  cropped: boolean;
}

export interface Plot extends Omit<Sheet, "page"> {
  bytes: Buffer;
  mimeType: string;
}

type PlotRendering = Rendering & { layout: Layout; monochrome: boolean };

const POINTS_PER_MILLIMETRE = 72 / 25.4;
const THINNEST_LINE = 0.09;

interface PageSetup {
  paper?: Vec2 | undefined;
  unit: number;
  reduction: number;
  /** Where the paper's lower left corner lies, in millimetres from the layout's origin. */
  corner: Vec2;
}

function pageSetup({ record }: Layout): PageSetup {
  const tags = subclassTags(record.tags, "AcDbPlotSettings");
  const at = (code: number, fallback = 0) => numberTag(tags, code, fallback);
  const turns = at(73);
  const margin = (side: number) => at(40 + ((side + 4 - turns) % 4));
  const paper: Vec2 = turns % 2 ? [at(45), at(44)] : [at(44), at(45)];
  return {
    paper: isPaper(paper) ? paper : undefined,
    unit: at(72, 1) === 0 ? 25.4 : 1,
    reduction: at(143, 1) / at(142, 1) || 1,
    corner: [-margin(0) - at(46), -margin(1) - at(47)],
  };
}

/** Drops the paper from a page setup if the layout holds a larger standard sheet, as when the default paper was never changed. */
function usableSetup(setup: PageSetup, area: Extents): PageSetup {
  const sheet = paperOfFrame(sizeOf(area), [setup.unit], { insertScale: 1 });
  const isLarger =
    sheet?.reduction === setup.reduction && Math.max(...sheet.paper) > 1.05 * Math.max(...(setup.paper ?? [0]));
  return isLarger ? { ...setup, paper: undefined } : setup;
}

function clippedTo(list: DisplayList, [left, bottom, right, top]: Extents): DisplayList {
  const frame = [MOVE, left, bottom, LINE, right, bottom, LINE, right, top, LINE, left, top, CLOSE];
  const items = list.items.map((item) => ({ ...item, clips: [...(item.clips ?? []), list.clips.length] }));
  return { ...list, items, clips: [...list.clips, frame] };
}

/** Lists the units in which to try a frame's size, since many drawings in millimetres have a wrong INSUNITS. */
export const frameUnits = (drawing: Drawing, { unit }: PlotOptions): number[] =>
  unit ? [unit] : [...new Set([modelUnit(drawing), 1])];

/** Whether a plot style table is one that comes with AutoCAD, and so needs no file. */
export const isStandardTable = (name: string): boolean => /^(monochrome|grayscale|acad)\./i.test(name);

export function renderForPlot(drawing: Drawing, options: PlotOptions): PlotRendering {
  const layout = requireLayout(drawing, options.layout);
  const named = options.plotStyleName ?? stringTag(subclassTags(layout.record.tags, "AcDbPlotSettings"), 7);
  const file = options.plotStyle ?? (/\.ctb$/i.test(named) ? options.findPlotStyle?.(named) : undefined);
  const table = file ? "" : named;
  const standard = /^grayscale\./i.test(table) ? GRAYSCALE : undefined;
  const { list, ...notes } = renderDrawing(drawing, {
    space: layout.name,
    fontFolders: options.fontFolders,
    plotting: true,
    xrefs: options.xrefs,
    images: options.images,
    plotStyle: file ? readPlotStyle(file) : standard,
  });
  const monochrome = options.monochrome ?? /^monochrome\./i.test(table);
  if (table && !isStandardTable(table))
    notes.notDrawn.push({ what: messages().render.unappliedStyles(table), count: 1 });
  return { list, ...notes, layout, monochrome };
}

/** Chooses the paper and the scale. With `frame`, the window is taken as a sheet's edge even if it has no standard size. */
export function placeSheet(
  drawing: Drawing,
  rendering: PlotRendering,
  options: PlotOptions,
  frame?: FrameHints,
): Sheet {
  const { list, layout, monochrome, ...notes } = rendering;
  const window = options.window && checkedWindow(options.window);
  const strays = straysOf(window ? [] : list.items);
  notes.notDrawn.push(...strayNotes(strays));
  const area = window ?? extentsOf(list.items, strays);
  if (!area) throw new UsageError("empty", ...messages().render.nothingToPlot(layout.name));
  const setup = layout.block === drawing.modelSpace ? undefined : usableSetup(pageSetup(layout), area);
  const heights = list.items
    .map(textHeightOf)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const hints = { insertScale: frame?.insertScale, textHeight: heights[heights.length >> 1] };
  const units = setup ? [options.unit ?? setup.unit, 1] : frameUnits(drawing, options);
  const framed = setup?.paper ? undefined : paperOfFrame(sizeOf(area), units, hints);
  const unit = options.unit ?? framed?.unit ?? setup?.unit ?? modelUnit(drawing);
  const size: Vec2 = [(area[2] - area[0]) * unit, (area[3] - area[1]) * unit];
  const needed = ([width, height]: Vec2, margin: number) =>
    Math.max(size[0] / (width - 2 * margin), size[1] / (height - 2 * margin)) || 1;
  const fits = (sheet: Vec2, reduction: number) => needed(sheet, 0) <= reduction * 1.001;
  const turned = (sheet: Vec2): Vec2 => {
    const wide = options.orientation ? options.orientation === "landscape" : size[0] >= size[1];
    return wide ? [Math.max(...sheet), Math.min(...sheet)] : [Math.min(...sheet), Math.max(...sheet)];
  };

  const wantsFit = /^fit$/i.test(String(options.scale));
  const asked = options.scale === undefined || wantsFit ? undefined : parseScale(options.scale);
  const large = ["A3", "A2", "A1", "A0"].map(parsePaper).map(turned);
  let paper =
    setup?.paper ??
    (asked || !framed ? undefined : framed.paper) ??
    (asked ? (large.find((sheet) => fits(sheet, asked)) ?? itemAt(large, 3)) : firstOf(large));
  if (options.paper) paper = parsePaper(options.paper);
  if (options.orientation || (options.paper && options.paper.toUpperCase() in PAPERS)) paper = turned(paper);

  const asLaidOut = setup?.paper === paper && !window && options.scale === undefined && fits(paper, setup.reduction);
  const own = setup && !wantsFit && fits(paper, setup.reduction) ? setup.reduction : undefined;
  const drawnFor =
    framed && !wantsFit && Math.abs(needed(paper, 0) / framed.reduction - 1) < 0.005 ? framed.reduction : undefined;
  const fitted = wantsFit || frame ? needed(paper, MARGIN) : standardScale(needed(paper, MARGIN));
  const reduction = asked ?? own ?? drawnFor ?? fitted;
  if (setup && options.scale === undefined && own === undefined && !drawnFor)
    notes.notDrawn.push({ what: messages().render.layoutRescaled(ratioOf(setup.reduction)), count: 1 });
  const perUnit = unit / reduction;
  const center = ([0, 1] as const).map((axis) => {
    const middle = (area[axis] + area[axis + 2]!) / 2;
    if (!asLaidOut) return middle;
    const onSheet = (setup.corner[axis] + paper[axis] / 2) / perUnit;
    const overhang = (Math.abs(middle - onSheet) * perUnit + size[axis] / reduction / 2) * 2 > paper[axis];
    // If the drawing would run off the paper where the layout puts it, as a full-size frame at 0,0 does, it is centred.
    return overhang ? middle : onSheet;
  }) as unknown as Vec2;

  const points = POINTS_PER_MILLIMETRE;
  const view = { width: paper[0] * points, height: paper[1] * points, center, scale: perUnit * points };
  const look = {
    background: WHITE,
    monochrome,
    perMillimetre: options.lineweights === false ? 0 : points,
    thinnest: THINNEST_LINE * points,
  };

  return {
    page: { list: window && reduction !== drawnFor ? clippedTo(list, window) : list, view, look },
    paper: [tidy(paper[0]), tidy(paper[1])],
    scale: ratioOf(reduction),
    unit,
    cropped: (!fits(paper, reduction) && reduction !== drawnFor) || strays.size > 0,
    ...notes,
  };
}

export function plotDrawing(drawing: Drawing, options: PlotOptions = {}): Plot {
  const rendering = renderForPlot(drawing, options);
  const { page, ...sheet } = placeSheet(drawing, rendering, options);
  const parts: Buffer[] = [];
  const pdf = new PdfWriter((bytes) => parts.push(bytes));
  pdf.addPage(page);
  pdf.end(rendering.layout.name);
  return { bytes: Buffer.concat(parts), mimeType: "application/pdf", ...sheet };
}
