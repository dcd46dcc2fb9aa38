// Draws tiny items (specks) by setting their pixels directly. When all of a large drawing is shown, most items are a few pixels
// wide. A canvas strokes those slowly, and they look no different this way.
import { type Item, LINE, STEP_SIZES } from "../../render/display-list.ts";
import { colorOn, DARK, type View, windowOf } from "../../render/output/paint.ts";

/** The size in pixels up to which an item counts as a speck. */
const LARGEST_SPECK = 4;
/** The heaviest lineweight of a speck, in millimetres. Heavier lines, such as marked changes, are stroked to stand out. */
const HEAVIEST_SPECK = 0.3;
/** With fewer specks than this, setting pixels is not worth a pass over the whole picture. */
const FEWEST_SPECKS = 1000;

let layer: { canvas: OffscreenCanvas; image: ImageData } | undefined;

export function isSpeck({ box, ink, clips, kind }: Item, scale: number): boolean {
  const size = Math.max(box[2] - box[0], box[3] - box[1]) * scale;
  return kind !== "ray" && kind !== "xline" && !clips && ink.weight <= HEAVIEST_SPECK && size <= LARGEST_SPECK;
}

/** Converts a colour to the four bytes of a pixel. */
function pixelOf(color: number): number {
  const rgb = Number.parseInt(colorOn(color, { background: DARK }).slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255).buffer)[0] ?? 0;
}

/** Sets the pixel at each end and middle of a speck's pieces. */
function plot(specks: readonly Item[], view: View, pixels: Uint32Array): void {
  const { width, height, scale } = view;
  const [left, , , top] = windowOf(view);
  const colors = new Map<number, number>();
  let pixel = 0;
  const set = (x: number, y: number): void => {
    const column = Math.floor((x - left) * scale);
    const row = Math.floor((top - y) * scale);
    if (column >= 0 && column < width && row >= 0 && row < height) pixels[row * width + column] = pixel;
  };
  for (const item of specks) {
    pixel = colors.get(item.ink.color) ?? pixelOf(item.ink.color);
    colors.set(item.ink.color, pixel);
    if (item.kind === "text") for (const glyph of item.glyphs) set(glyph[5], glyph[6]);
    const path = "path" in item ? item.path : [];
    for (let i = 0; i < path.length; i += 1 + STEP_SIZES[path[i]!]!) {
      const end = i + STEP_SIZES[path[i]!]!;
      if (end === i) continue;
      set(path[end - 1]!, path[end]!);
      if (path[i] === LINE) set((path[i - 2]! + path[i + 1]!) / 2, (path[i - 1]! + path[end]!) / 2);
    }
  }
}

function drawSpecks(context: CanvasRenderingContext2D, specks: Item[], view: View): void {
  const { width, height } = view;
  if (layer?.image.width !== width || layer.image.height !== height) {
    layer = { canvas: new OffscreenCanvas(width, height), image: new ImageData(width, height) };
  }
  plot(specks, view, new Uint32Array(layer.image.data.buffer).fill(0));
  layer.canvas.getContext("2d")?.putImageData(layer.image, 0, 0);
  context.globalAlpha = 1;
  context.drawImage(layer.canvas, 0, 0);
}

/** Draws tiny items as pixels if there are many, and passes all other items to `paint`. */
export function paintWithSpecks(
  context: CanvasRenderingContext2D,
  items: readonly Item[],
  view: View,
  paint: (items: Item[]) => void,
): void {
  let [start, specks, others]: [number, Item[], Item[]] = [0, [], []];
  items.forEach((item, index) => {
    const isSmall = isSpeck(item, view.scale);
    (isSmall ? specks : others).push(item);
    // Drawing order is kept around a large fill, since it may be there to hide what came before it.
    if (index < items.length - 1 && (isSmall || item.kind !== "fill")) return;
    const hasMany = specks.length >= FEWEST_SPECKS;
    if (hasMany) drawSpecks(context, specks, view);
    paint(hasMany ? others : items.slice(start, index + 1));
    [start, specks, others] = [index + 1, [], []];
  });
}
