import type { Glyph } from "../../text/glyph.ts";
import {
  BACKGROUND,
  type DisplayList,
  type Extents,
  FOREGROUND,
  type Ink,
  type Item,
  LINE,
  MOVE,
  overlaps,
  type Path,
  type Raster,
  STEP_SIZES,
  type Transform,
} from "../display-list.ts";

/** A picture of `width` by `height`, y down, whose middle shows `center`. `scale` is picture units per drawing unit. */
export interface View {
  width: number;
  height: number;
  center: readonly [x: number, y: number];
  scale: number;
}

export interface Look {
  background: number;
  monochrome?: boolean;
  /** The picture units for one millimetre of lineweight. With 0, every line is drawn thin. */
  perMillimetre: number;
  thinnest: number;
}

export interface Brush {
  color: string;
  opacity: number;
  width: number;
  dashes: number[];
}

/** A target to draw on, such as a canvas, an SVG or a PDF page. All coordinates are in picture units. */
export interface Surface {
  stroke(path: Path, brush: Brush): void;
  fill(path: Path, brush: Brush): void;
  text(text: string, glyphs: readonly (readonly [Glyph, Transform])[], brush: Brush): void;
  /** Draws an image. The transform starts from a unit square whose y = 0 is the lowest row. */
  image(raster: Raster, transform: Transform, brush: Brush): void;
  /** Makes a line of text searchable. It draws nothing. */
  words?(text: string, transform: Transform): void;
  /** Replaces the current clip paths. */
  clip(paths: readonly Path[]): void;
}

export const DARK = 0x1d232b;
export const WHITE = 0xffffff;
/** Strokes with the same brush are drawn as one path, of up to this many numbers. */
const BATCH_SIZE = 1500;

export const cssColor = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;

export function viewOf([left, bottom, right, top]: Extents, width: number, height: number, margin = 0): View {
  const scale = Math.min(width / (right - left), height / (top - bottom)) * (1 - 2 * margin);
  return { width, height, center: [(left + right) / 2, (bottom + top) / 2], scale: Number.isFinite(scale) ? scale : 1 };
}

export function windowOf({ width, height, center: [x, y], scale }: View): Extents {
  return [x - width / 2 / scale, y - height / 2 / scale, x + width / 2 / scale, y + height / 2 / scale];
}

export function colorOn(color: number, { background, monochrome }: Pick<Look, "background" | "monochrome">): string {
  if (color === BACKGROUND) return cssColor(background);
  const isLight = ((background >> 8) & 0xff) > 127;
  const hidden = color === (isLight ? WHITE : 0);
  return cssColor(monochrome || color === FOREGROUND || hidden ? (isLight ? 0 : WHITE) : color);
}

/** Returns the part of an endless line that a window could show. */
function visiblePart({ kind, line: [x, y, dx, dy] }: Item & { line: Extents }, window: Extents): Path {
  const nearest = ((window[0] + window[2]) / 2 - x) * dx + ((window[1] + window[3]) / 2 - y) * dy;
  const reach = Math.hypot(window[2] - window[0], window[3] - window[1]);
  const [from, to] = [nearest - reach, nearest + reach].map((at) => (kind === "ray" ? Math.max(0, at) : at)) as [
    number,
    number,
  ];
  return [MOVE, x + dx * from, y + dy * from, LINE, x + dx * to, y + dy * to];
}

export function paint(list: DisplayList, view: View, look: Look, surface: Surface): void {
  const { scale } = view;
  const window = windowOf(view);
  // The window's corner is subtracted before scaling, since a canvas has too little precision for survey coordinates.
  const toX = (x: number) => (x - window[0]) * scale;
  const toY = (y: number) => (window[3] - y) * scale;
  const project = (path: Path, into: Path = []): Path => {
    for (let i = 0; i < path.length; ) {
      const end = i + 1 + STEP_SIZES[path[i]!]!;
      into.push(path[i]!);
      for (i++; i < end; i += 2) into.push(toX(path[i]!), toY(path[i + 1]!));
    }
    return into;
  };
  const placed = (...[a, b, c, d, e, f]: Transform): Transform => [
    a * scale,
    -b * scale,
    c * scale,
    -d * scale,
    toX(e),
    toY(f),
  ];
  const brushOf = ({ color, weight, opacity = 1, dashes = [] }: Ink): Brush => {
    const period = (dashes.reduce((sum, length) => sum + length, 0) * scale * 2) / dashes.length;
    return {
      color: colorOn(color, look),
      opacity,
      width: Math.max(look.thinnest, weight * look.perMillimetre),
      dashes: period > 3 * look.thinnest ? dashes.map((length) => length * scale) : [],
    };
  };

  let [batch, batchInk, clips]: [Path, Ink | undefined, string] = [[], undefined, ""];
  const flush = () => {
    if (batch.length) surface.stroke(batch, brushOf(batchInk!));
    batch = [];
  };
  for (const item of list.items) {
    if (!("line" in item) && !overlaps(item.box, window)) continue;
    const { ink } = item;
    if ((item.clips?.join() ?? "") !== clips) {
      flush();
      clips = item.clips?.join() ?? "";
      surface.clip((item.clips ?? []).map((index) => project(list.clips[index]!)));
    }
    if (item.kind === "fill" && item.image) {
      flush();
      surface.image(item.image.raster, placed(...item.image.transform), brushOf(ink));
    } else if (item.kind === "fill") {
      flush();
      // A fill in the background's colour is a mask, so it is not turned black like other white ink.
      const masks = ink.color === look.background;
      surface.fill(project(item.path), brushOf(masks ? { ...ink, color: BACKGROUND } : ink));
    } else if (item.kind === "text") {
      flush();
      const glyphs = item.glyphs.map(([index, a, b, c, d, e, f]): [Glyph, Transform] => [
        list.glyphs[index]!,
        placed(a, b, c, d, e, f),
      ]);
      surface.text(item.text, glyphs, brushOf(ink));
      for (const [text, a, b, c, d, e, f] of item.words ?? []) {
        // A line of text that a viewport hides completely is not made searchable.
        if (
          overlaps(item.box, [
            Math.min(e, e + a + c),
            Math.min(f, f + b + d),
            Math.max(e, e + a + c),
            Math.max(f, f + b + d),
          ])
        )
          surface.words?.(text, placed(a, b, c, d, e, f));
      }
    } else {
      if (!batchInk || !sameInk(ink, batchInk) || batch.length > BATCH_SIZE) flush();
      batchInk = ink;
      project("line" in item ? visiblePart(item, window) : item.path, batch);
    }
  }
  flush();
  if (clips) surface.clip([]);
}

function sameInk(a: Ink, b: Ink): boolean {
  return (
    a.color === b.color && a.weight === b.weight && a.opacity === b.opacity && a.dashes?.join() === b.dashes?.join()
  );
}

/** The width of the pen that draws a glyph, in the glyph's own units. */
export function glyphPen(glyph: Glyph, [a, b, c, d]: Transform, brush: Brush): number {
  return glyph.filled ? glyph.embolden : brush.width / (Math.sqrt(Math.abs(a * d - b * c)) || 1);
}
