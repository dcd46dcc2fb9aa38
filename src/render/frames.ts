// Finds the sheets that an office keeps side by side in model space.
import { entryOf } from "../base/lists.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { numberTag } from "../formats/tags.ts";
import type { Vec2 } from "../geometry/vector.ts";
import { CLOSE, type Extents, type Item, LINE, MOVE, NO_EXTENTS, STEP_SIZES, unite } from "./display-list.ts";
import { type FrameHints, paperOfFrame } from "./paper.ts";
import { type RenderOptions, renderDrawing } from "./render.ts";

export interface Frame extends FrameHints {
  box: Extents;
  /** The handle of the entity that draws the frame's lower edge. */
  handle: string;
  /** Whether the frame has a second line just inside its edge. */
  hasBorder?: boolean;
  /** Whether the frame has a sheet's proportions, but is not a standard paper at a standard scale. */
  isOdd?: boolean;
}

const OUTLINES = new Set(["INSERT", "LWPOLYLINE", "POLYLINE", "LINE"]);
/** The least fraction of a sheet that lies inside its border. */
const BORDERED = 0.7;
/** The allowed range of a sheet's long side divided by its short side. */
const PROPORTIONS = { least: 1.2, most: 1.7 };
/** The smallest non-standard frame, as a fraction of the largest. A4 is a sixteenth of A0. */
const SMALLEST_ODD = 1 / 20;

export const sizeOf = (box: Extents): Vec2 => [box[2] - box[0], box[3] - box[1]];
const areaOf = (box: Extents): number => (box[2] - box[0]) * (box[3] - box[1]);

export function holds(outer: Extents, inner: Extents): boolean {
  const slack = (outer[2] - outer[0]) / 500;
  return (
    inner[0] >= outer[0] - slack &&
    inner[1] >= outer[1] - slack &&
    inner[2] <= outer[2] + slack &&
    inner[3] <= outer[3] + slack
  );
}

const fills = (outer: Extents, inner: Extents): boolean =>
  holds(outer, inner) && areaOf(inner) > BORDERED * areaOf(outer);
export const isBorderOf = (outer: Extents, inner: Extents): boolean =>
  fills(outer, inner) && areaOf(inner) < 0.99 * areaOf(outer);

/** Collects horizontal and vertical lines, and finds the rectangles that they form. */
class Rectangles {
  /** The horizontal lines, keyed by the x of their two ends and then by their y. */
  readonly #level = new Map<string, { left: number; right: number; handles: Map<number, string> }>();
  readonly #upright = new Map<string, Set<number>>();

  add(item: Item): void {
    if (!("path" in item)) return;
    const { path, handle } = item;
    const at = (i: number): Vec2 => [
      Math.round((path[i] ?? 0) * 100) / 100,
      Math.round((path[i + 1] ?? 0) * 100) / 100,
    ];
    let [start, last]: [Vec2, Vec2] = [at(1), at(1)];
    for (let i = 0; i < path.length; ) {
      const step = path[i] ?? CLOSE;
      i += 1 + (STEP_SIZES[step] ?? 0);
      const next = step === CLOSE ? start : at(i - 2);
      if (step === MOVE) start = next;
      else if (step === LINE || step === CLOSE) this.#addLine(last, next, handle);
      last = next;
    }
  }

  #addLine([x1, y1]: Vec2, [x2, y2]: Vec2, handle: string): void {
    const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
    if (y1 === y2 && x1 !== x2)
      entryOf(this.#level, `${left} ${right}`, () => ({ left, right, handles: new Map() })).handles.set(y1, handle);
    else if (x1 === x2 && y1 !== y2)
      entryOf(this.#upright, `${x1} ${Math.min(y1, y2)}`, () => new Set()).add(Math.max(y1, y2));
  }

  all(): Frame[] {
    return [...this.#level.values()].flatMap(({ left, right, handles }) =>
      [...handles].flatMap(([bottom, handle]) =>
        [...(this.#upright.get(`${left} ${bottom}`) ?? [])]
          .filter((top) => handles.has(top) && this.#upright.get(`${right} ${bottom}`)?.has(top))
          .map((top): Frame => ({ box: [left, bottom, right, top], handle })),
      ),
    );
  }
}

function outermost(frames: readonly Frame[]): Frame[] {
  const kept: Frame[] = [];
  for (const frame of frames.toSorted((a, b) => areaOf(b.box) - areaOf(a.box)))
    if (!kept.some(({ box }) => holds(box, frame.box))) kept.push(frame);
  return kept;
}

/** Sorts frames into rows from the top or the bottom, each row from the left. */
function inReadingOrder(frames: readonly Frame[], order?: "down" | "up"): Frame[] {
  const rows: { bottom: number; frames: Frame[] }[] = [];
  for (const frame of frames.toSorted((a, b) => b.box[3] - a.box[3])) {
    const [row, [, bottom, , top]] = [rows.at(-1), frame.box];
    if (row && top - row.bottom > (top - bottom) / 2) row.frames.push(frame);
    else rows.push({ bottom, frames: [frame] });
  }
  return (order === "up" ? rows.reverse() : rows).flatMap((row) => row.frames.sort((a, b) => a.box[0] - b.box[0]));
}

/** Finds the large rectangles with a sheet's proportions that are not among `sheets`, if there are several. */
function oddFrames(all: readonly Frame[], sheets: readonly Frame[]): Frame[] {
  const shaped = all.filter(({ box }) => {
    const proportion = Math.max(...sizeOf(box)) / Math.min(...sizeOf(box));
    return proportion >= PROPORTIONS.least && proportion <= PROPORTIONS.most;
  });
  const largest = shaped.reduce((most, { box }) => Math.max(most, areaOf(box)), 0);
  const large = outermost(shaped.filter(({ box }) => areaOf(box) >= SMALLEST_ODD * largest));
  const odd = large.filter((frame) => !sheets.includes(frame));
  return odd.length > 1 ? odd.map((frame) => ({ ...frame, isOdd: true })) : [];
}

/** Finds the sheet frames that the `chosen` entities draw, or else all the rectangles that may be sheets. */
export function findFrames(
  drawing: Drawing,
  units: readonly number[],
  options: Pick<RenderOptions, "fontFolders" | "xrefs"> & { order?: "down" | "up" },
  chosen?: readonly DrawingRecord[],
): Frame[] {
  const rectangles = new Rectangles();
  const extents = new Map<string, Extents>();
  // The drawing is rendered as on screen, since a sheet's outer edge is often on a layer that does not plot.
  renderDrawing(drawing, {
    fontFolders: options.fontFolders,
    xrefs: options.xrefs,
    only: chosen ?? drawing.entities(drawing.modelSpace).filter(({ type }) => OUTLINES.has(type)),
    takeItem(item) {
      rectangles.add(item);
      if (chosen && "path" in item) extents.set(item.handle, unite(extents.get(item.handle) ?? NO_EXTENTS, item.box));
    },
  });
  const withScale = (frame: Frame): Frame => {
    const entity = drawing.record(frame.handle);
    return entity?.type === "INSERT" ? { ...frame, insertScale: Math.abs(numberTag(entity.tags, 41, 1)) } : frame;
  };
  const all = rectangles.all().map(withScale);
  const sheets = all.filter((frame) => paperOfFrame(sizeOf(frame.box), units, frame));
  if (chosen) {
    const others = [...extents].map(([handle, box]) => withScale({ handle, box })).concat(all);
    const odd = others.filter(({ box }) => areaOf(box) > 0 && !sheets.some((sheet) => fills(box, sheet.box)));
    return inReadingOrder(outermost([...sheets, ...odd]), options.order);
  }
  return [outermost(sheets), oddFrames(all, sheets)]
    .flatMap((kind) => inReadingOrder(kind, options.order))
    .map((frame) => ({
      ...frame,
      hasBorder: all.some(({ box }) => isBorderOf(frame.box, box)),
    }));
}
