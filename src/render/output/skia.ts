import type * as Skia from "@napi-rs/canvas";
import { requireModule } from "../../base/package.ts";
import type { DisplayList, Raster } from "../display-list.ts";
import { canvasSurface } from "./canvas-surface.ts";
import { cssColor, type Look, paint, type View } from "./paint.ts";

function skia(): typeof Skia {
  // Text is drawn as outlines, so the machine's fonts need not be scanned.
  process.env.DISABLE_SYSTEM_FONTS_LOAD ??= "1";
  return requireModule("@napi-rs/canvas");
}

function canvasWith(list: DisplayList, view: View, look: Look): Skia.Canvas {
  const canvas = skia().createCanvas(view.width, view.height);
  const context = canvas.getContext("2d");
  context.fillStyle = cssColor(look.background);
  context.fillRect(0, 0, view.width, view.height);
  const surface = canvasSurface(
    context as unknown as CanvasRenderingContext2D,
    skia().Path2D as unknown as typeof Path2D,
  );
  paint(list, view, look, surface);
  return canvas;
}

export const toPng = (list: DisplayList, view: View, look: Look): Buffer =>
  canvasWith(list, view, look).encodeSync("png");

const JPEG_QUALITY = 80;

/** Renders a JPEG, which is a quarter of the size of a PNG, for reports with hundreds of pictures. */
export const toJpeg = (list: DisplayList, view: View, look: Look): Buffer =>
  canvasWith(list, view, look).encodeSync("jpeg", JPEG_QUALITY);

/** A larger image is scaled down to this many pixels. */
const MAX_PIXELS = 25e6;

/** How many rows of the scaled image are made at a time. */
const BAND = 256;

/** The pixels of an image that another library has decoded. */
export interface Pixels {
  width: number;
  height: number;
  /** Returns these rows of the image, as red, green, blue and opacity bytes. */
  rows(top: number, count: number): Uint8Array;
}

/** Draws an image onto a canvas, scaling it down band by band, since a scan of an A0 sheet is too large to hold whole. */
function canvasOf({ width, height, rows }: Pixels): Skia.Canvas {
  const step = Math.ceil(Math.sqrt((width * height) / MAX_PIXELS));
  const whole = skia().createCanvas(Math.ceil(width / step), Math.ceil(height / step));
  const target = whole.getContext("2d");
  for (let top = 0; top < height; top += BAND * step) {
    const count = Math.min(BAND * step, height - top);
    const band = skia().createCanvas(width, count);
    const data = new (skia().ImageData)(new Uint8ClampedArray(rows(top, count).buffer), width, count);
    band.getContext("2d").putImageData(data, 0, 0);
    target.drawImage(band, 0, top / step, whole.width, Math.ceil(count / step));
  }
  return whole;
}

export async function decodeRaster(file: string, content: Buffer | Pixels): Promise<Raster> {
  const image = "rows" in content ? canvasOf(content) : await skia().loadImage(content);
  const shrink = Math.min(1, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
  const [width, height] = [Math.ceil(image.width * shrink), Math.ceil(image.height * shrink)];
  const drawn = () => {
    const context = skia().createCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0, width, height);
    return context;
  };
  return {
    file,
    width,
    height,
    source: image as unknown as CanvasImageSource,
    pixels: () => drawn().getImageData(0, 0, width, height).data,
    dataUrl: () => drawn().canvas.toDataURL("image/png"),
  };
}
