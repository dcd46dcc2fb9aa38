import type { Drawing } from "../../../drawing/drawing.ts";
import type { Mark } from "../../../drawing/records/journal.ts";
import { sum } from "../../../geometry/numeric.ts";
import { framing, lookOf, pictureOf } from "../../../render/capture.ts";
import { type Comparison, compareSince } from "../../../render/comparison.ts";
import type { DisplayList, Extents } from "../../../render/display-list.ts";
import { windowOf } from "../../../render/output/paint.ts";
import { toSvg } from "../../../render/output/svg.ts";
import type { RenderNotes } from "../../../render/render.ts";

/** Three SVG pictures of the same view: before, after, and the difference. */
export interface ReportPictures extends Pick<RenderNotes, "notDrawn"> {
  before: string;
  after: string;
  difference: string;
  /** The box around the changes, in the pictures' own units. */
  changed?: Extents;
}

/** A drawing with more pieces than this is embedded as pixels, which keeps the page small and quick. */
export const MAX_VECTOR_PIECES = 40_000;
const [WIDTH, HEIGHT] = [1200, 720];
const PIXEL_DENSITY = 2.5;

function piecesOf({ items }: DisplayList): number {
  return sum(items.map((item) => ("glyphs" in item ? item.glyphs.length : "path" in item ? item.path.length / 10 : 1)));
}

function picturesOf({ before, after, difference, changed, notDrawn }: Comparison): ReportPictures | undefined {
  if (difference.items.length === 0) return undefined;
  const view = framing(difference, { width: WIDTH, height: HEIGHT });
  const asPixels = piecesOf(difference) > MAX_VECTOR_PIECES;
  const draw = (list: DisplayList, id: string): string => {
    if (!asPixels) return toSvg(list, view, lookOf({}), id);
    const dense = {
      ...view,
      width: WIDTH * PIXEL_DENSITY,
      height: HEIGHT * PIXEL_DENSITY,
      scale: view.scale * PIXEL_DENSITY,
    };
    const source = `data:image/png;base64,${pictureOf(list, {}, dense).bytes.toString("base64")}`;
    return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}"><image width="${WIDTH}" height="${HEIGHT}" href="${source}"/></svg>`;
  };
  const [left, , , top] = windowOf(view);
  const { scale } = view;
  return {
    before: draw(before, "b"),
    after: draw(after, "a"),
    difference: draw(difference, "d"),
    changed: changed && [
      (changed[0] - left) * scale,
      (top - changed[3]) * scale,
      (changed[2] - left) * scale,
      (top - changed[1]) * scale,
    ],
    notDrawn,
  };
}

/** Renders the changes made since the journal mark `start`. As a side effect, it rolls the drawing back to `start`. */
export const reportPictures = (drawing: Drawing, start: Mark, fontFolders?: string[]): ReportPictures | undefined =>
  picturesOf(compareSince(drawing, start, fontFolders));
