import type * as Skia from "@napi-rs/canvas";
import { requireModule } from "../../base/package.ts";
import type { DisplayList } from "../display-list.ts";
import { canvasSurface } from "./canvas-surface.ts";
import { cssColor, type Look, paint, type View } from "./paint.ts";

function skia(): typeof Skia {
  // Text is drawn as outlines, so the machine's fonts need not be scanned.
  process.env.DISABLE_SYSTEM_FONTS_LOAD ??= "1";
  return requireModule("@napi-rs/canvas");
}

function draw(context: unknown, list: DisplayList, view: View, look: Look): void {
  paint(
    list,
    view,
    look,
    canvasSurface(context as CanvasRenderingContext2D, skia().Path2D as unknown as typeof Path2D),
  );
}

export function toPng(list: DisplayList, view: View, look: Look): Buffer {
  const canvas = skia().createCanvas(view.width, view.height);
  const context = canvas.getContext("2d");
  context.fillStyle = cssColor(look.background);
  context.fillRect(0, 0, view.width, view.height);
  draw(context, list, view, look);
  return canvas.encodeSync("png");
}
