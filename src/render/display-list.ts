// The display list: a drawing's look as plain data. This file, and those in output/ that paint it, also run in the browser.
import type { Extents, Glyph } from "../text/glyph.ts";

export type { Extents };

/** A path as a flat list of steps, each followed by its x, y pairs: one for MOVE and LINE, three for CUBIC, none for CLOSE. */
export type Path = number[];
export const [MOVE, LINE, CUBIC, CLOSE] = [0, 1, 2, 3];
export const STEP_SIZES = [2, 2, 6, 0];

/** The special colours for the foreground and the background. All other colours are 0xRRGGBB. */
export const FOREGROUND = -1;
export const BACKGROUND = -2;

export interface Ink {
  color: number;
  /** The lineweight, in millimetres on paper. */
  weight: number;
  opacity?: number;
  /** The lengths of dash, gap, dash and so on, in drawing units. */
  dashes?: number[];
}

/** One drawn glyph: its index in the display list's table, then the a, b, c, d, e, f of its transform. */
export type GlyphUse = readonly [number, number, number, number, number, number, number];

/** A line of searchable text, and the transform from a unit square to its length and its em height. */
export type Words = readonly [text: string, ...Transform];

export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A decoded image file. */
export interface Raster {
  file: string;
  width: number;
  height: number;
  source: CanvasImageSource;
  /** Returns the image's red, green, blue and opacity bytes, in rows from the top. */
  pixels(): Uint8ClampedArray;
  dataUrl(): string;
}

export type Figure =
  /** A stroked or filled path. An image replaces a fill's colour; its transform starts from a unit square with y up. */
  | { kind: "stroke" | "fill"; path: Path; image?: { raster: Raster; transform: Transform } }
  | { kind: "text"; text: string; glyphs: GlyphUse[]; words?: Words[] }
  /** An endless line, given as a point and a direction. */
  | { kind: "ray" | "xline"; line: Extents };

export type Item = Figure & {
  /** The handle of the top-level entity that the item belongs to, however deep in blocks it lies. */
  handle: string;
  layer: string;
  ink: Ink;
  box: Extents;
  /** Indexes into the display list's clips. The item shows only inside all of them. */
  clips?: number[];
};

export interface DisplayList {
  items: Item[];
  glyphs: Glyph[];
  clips: Path[];
}

export const NO_EXTENTS: Extents = [Infinity, Infinity, -Infinity, -Infinity];

export const overlaps = (a: Extents, b: Extents): boolean =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

export function unite(a: Extents, b: Extents): Extents {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function intersect(a: Extents, b: Extents): Extents {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** Returns the extents of all items, or undefined if there are none. An endless line counts as its defining point. */
export function wholeExtents(items: readonly Item[]): Extents | undefined {
  let [minX, minY, maxX, maxY] = NO_EXTENTS;
  for (const { box } of items) {
    minX = Math.min(minX, box[0]);
    minY = Math.min(minY, box[1]);
    maxX = Math.max(maxX, box[2]);
    maxY = Math.max(maxY, box[3]);
  }
  return items.length ? [minX, minY, maxX, maxY] : undefined;
}

/** Beyond this coordinate, floating-point numbers are too coarse to draw with. */
const FARTHEST = 1e15;

const isDrawable = ({ box }: Item): boolean => Math.max(-box[0], -box[1], box[2], box[3]) < FARTHEST;
const sortedValues = (items: readonly Item[], measure: (item: Item) => number): Float64Array =>
  new Float64Array(items.map(measure)).sort();

/**
 * Finds the few items that lie so far off that a frame around them would show the others as a dot: small ones a thousand times as
 * far from the middle as the others, and any that reach a hundred thousand times as far.
 */
export function straysOf(all: readonly Item[]): Set<Item> {
  const items = all.filter(isDrawable);
  const [x = 0, y = 0] = ([0, 1] as const).map((axis) => {
    const sorted = sortedValues(items, ({ box }) => box[axis]);
    const [low = 0, high = 0] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
    return Math.abs(low) < Math.abs(high) ? low : high;
  });
  const reach = ({ box }: Item): number => Math.max(x - box[0], y - box[1], box[2] - x, box[3] - y);
  const reaches = sortedValues(items, reach);
  const inner =
    reaches.find((each, i) => each > 0 && 2 * (i + 1) >= reaches.length && (reaches[i + 1] ?? 0) > 1e3 * each) ??
    Infinity;
  if (inner === Infinity && items.length === all.length) return new Set();
  const isFar = (item: Item): boolean => {
    const isSmall = Math.max(item.box[2] - item.box[0], item.box[3] - item.box[1]) < reach(item) / 100;
    return reach(item) > (isSmall ? inner : 1e5 * inner) || !isDrawable(item);
  };
  return new Set(all.filter(isFar));
}

/** Returns the area that a picture frames by default: all the items except far-off strays. */
export const extentsOf = (items: readonly Item[], strays = straysOf(items)): Extents | undefined =>
  wholeExtents(strays.size ? items.filter((item) => !strays.has(item)) : items);

/** Returns a path's box. Control points count, so a curve's box can be slightly large. */
export function pathExtents(path: Path): Extents {
  let [minX, minY, maxX, maxY] = NO_EXTENTS;
  for (let i = 0; i < path.length; ) {
    const end = i + 1 + STEP_SIZES[path[i]!]!;
    for (i++; i < end; i += 2) {
      minX = Math.min(minX, path[i]!);
      maxX = Math.max(maxX, path[i]!);
      minY = Math.min(minY, path[i + 1]!);
      maxY = Math.max(maxY, path[i + 1]!);
    }
  }
  return [minX, minY, maxX, maxY];
}

export const NOTHING: DisplayList = { items: [], glyphs: [], clips: [] };

/** Renumbers an item's glyphs and clips, for when its display list is appended to `first`. */
export function following(first: DisplayList, item: Item): Item {
  const clips = item.clips?.map((index) => index + first.clips.length);
  if (item.kind !== "text") return { ...item, clips };
  return {
    ...item,
    clips,
    glyphs: item.glyphs.map(([index, ...placing]) => [index + first.glyphs.length, ...placing]),
  };
}
