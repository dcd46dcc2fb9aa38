import { UsageError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { type DisplayList, type Extents, extentsOf, straysOf } from "./display-list.ts";
import { DARK, type Look, type View, viewOf, WHITE, windowOf } from "./output/paint.ts";
import { toJpeg, toPng } from "./output/skia.ts";
import { toSvg } from "./output/svg.ts";
import { type RenderNotes, type RenderOptions, renderDrawing, strayNotes } from "./render.ts";

export interface PictureOptions {
  format?: "png" | "jpeg" | "svg";
  /** The area to show, in drawing units. The default is all that is drawn. */
  window?: Extents;
  /** The picture's size in pixels. A side that is left out follows the shape of the window. */
  width?: number;
  height?: number;
  /** The background colour: `dark` (the default), `white`, `black` or `#rrggbb`. */
  background?: string;
  monochrome?: boolean;
  lineweights?: boolean;
}

export interface Picture {
  bytes: Buffer;
  mimeType: string;
  width: number;
  height: number;
  /** The area that the picture covers. */
  window: Extents;
}

export const MAX_PICTURE_SIDE = 8192;
const DEFAULT_SIDE = 1600;
const MARGIN = 0.03;
const PIXELS_PER_MILLIMETRE = 96 / 25.4;
const BACKGROUNDS: Record<string, number> = { dark: DARK, white: WHITE, light: WHITE, black: 0 };
const EMPTY_SHEET: Extents = [0, 0, 420, 297];

export function lookOf({ background, monochrome, lineweights = true }: PictureOptions): Look {
  const name = background?.toLowerCase() ?? (monochrome ? "white" : "dark");
  const color = /^#[0-9a-f]{6}$/.test(name) ? Number.parseInt(name.slice(1), 16) : BACKGROUNDS[name];
  if (typeof color !== "number") {
    throw new UsageError("bad-value", ...messages().render.background(name));
  }
  return { background: color, monochrome, perMillimetre: lineweights ? PIXELS_PER_MILLIMETRE : 0, thinnest: 1 };
}

/** Validates a window, whose corners may come in any order, and returns it normalised. */
export function checkedWindow([x1, y1, x2, y2]: Extents): Extents {
  if (!(Math.abs((x2 - x1) * (y2 - y1)) > 0 && Number.isFinite(x2 - x1 + y2 - y1))) {
    throw new UsageError("bad-value", ...messages().render.emptyWindow);
  }
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

export function framing(list: DisplayList, options: PictureOptions): View {
  for (const side of [options.width, options.height]) {
    if (side === undefined || (side >= 1 && side <= MAX_PICTURE_SIDE)) continue;
    throw new UsageError("bad-value", ...messages().render.pictureSide(MAX_PICTURE_SIDE, side));
  }
  const window = options.window ? checkedWindow(options.window) : (extentsOf(list.items) ?? EMPTY_SHEET);
  const shape = Math.min(4, Math.max(1 / 4, (window[2] - window[0]) / (window[3] - window[1]) || 1));
  const width = options.width ?? (options.height ? options.height * shape : DEFAULT_SIDE * Math.min(1, shape));
  const whole = (side: number) => Math.min(MAX_PICTURE_SIDE, Math.max(1, Math.round(side)));
  return viewOf(window, whole(width), whole(options.height ?? width / shape), options.window ? 0 : MARGIN);
}

export function pictureOf(list: DisplayList, options: PictureOptions = {}, view = framing(list, options)): Picture {
  const look = lookOf(options);
  const image =
    options.format === "svg"
      ? { bytes: Buffer.from(toSvg(list, view, look)), mimeType: "image/svg+xml" }
      : options.format === "jpeg"
        ? { bytes: toJpeg(list, view, look), mimeType: "image/jpeg" }
        : { bytes: toPng(list, view, look), mimeType: "image/png" };
  return { ...image, width: view.width, height: view.height, window: windowOf(view) };
}

export function captureView(drawing: Drawing, options: PictureOptions & RenderOptions = {}): Picture & RenderNotes {
  const { list, ...notes } = renderDrawing(drawing, options);
  if (!options.window) notes.notDrawn.push(...strayNotes(straysOf(list.items)));
  return { ...pictureOf(list, options), ...notes };
}
