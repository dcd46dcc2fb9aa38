import { createCanvas, loadImage } from "@napi-rs/canvas";
import { ensureLayer } from "../../src/drawing/structure/table-entries.ts";
import { parseTags } from "../../src/formats/tag-text.ts";
import { withTag } from "../../src/formats/tags.ts";
import { blankDrawing } from "../../src/storage/open.ts";

export function drawingOf(...entities) {
  const drawing = blankDrawing();
  for (const text of entities) put(drawing, text);
  return drawing;
}

export function put(drawing, text, owner) {
  const [type, tags] = text.split(/ (.*)/s);
  return drawing.add(type, parseTags(tags), owner);
}

export function setLayer(drawing, name, code, value) {
  const layer = ensureLayer(drawing, name);
  drawing.update(layer, withTag(layer.tags, code, value));
  return layer;
}

/** The colour at a point of the drawing. */
export async function colorsOf({ bytes, width, height, window: [left, bottom, right, top] }) {
  const context = createCanvas(width, height).getContext("2d");
  context.drawImage(await loadImage(bytes), 0, 0);
  return (x, y) => {
    const pixel = context.getImageData(
      ((x - left) / (right - left)) * width,
      ((top - y) / (top - bottom)) * height,
      1,
      1,
    );
    return Buffer.from(pixel.data.subarray(0, 3)).toString("hex");
  };
}

export const square = (x, y, size, extra = "") =>
  `SOLID 10=${x},${y},0|11=${x + size},${y},0|12=${x},${y + size},0|13=${x + size},${y + size},0${extra}`;
