// The pictures that a reviewing model is shown of a change.
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../drawing/drawing.ts";
import { extentsOf } from "../drawing/shapes/shape.ts";
import { isVisible } from "../drawing/structure/layers.ts";
import { layoutNameOf } from "../drawing/structure/layouts.ts";
import { isEmptyBox } from "../geometry/box.ts";
import type { Image } from "./events.ts";
import { imageOf } from "./tools/tool.ts";

const PICTURE_WIDTH = 1200;
const MOST_CLOSE_UPS = 3;

type Window = [left: number, bottom: number, right: number, top: number];

const sizeOf = (window: Window): number => Math.max(window[2] - window[0], window[3] - window[1]);

/** Returns a view window around the records, with a margin of `times` their size. */
function windowAround(drawing: Drawing, records: DrawingRecord[], times: number): Window | undefined {
  const box = extentsOf(drawing, records);
  const { min, max } = box;
  const margin = isEmptyBox(box) ? 0 : Math.max(max[0] - min[0], max[1] - min[1]) * times;
  return margin > 0 ? [min[0] - margin, min[1] - margin, max[0] + margin, max[1] + margin] : undefined;
}

/** Chooses views from wide to close: the whole space (undefined), all the changes, and close-ups of small ones. */
export function windowsOf(drawing: Drawing, space: DrawingRecord, changed: DrawingRecord[]): (Window | undefined)[] {
  const around = windowAround(drawing, changed, 1 / 2);
  if (!around) return [undefined];
  const whole = windowAround(drawing, drawing.entities(space), 1 / 20);
  const isPart = whole !== undefined && sizeOf(around) < sizeOf(whole) / 2;
  const step = Math.ceil(changed.length / MOST_CLOSE_UPS);
  const closeUps = changed
    .filter((_, index) => index % step === 0)
    .map((entity) => windowAround(drawing, [entity], 1))
    .filter((window) => window && sizeOf(window) < sizeOf(around) / 4);
  return [...(isPart ? [undefined] : []), around, ...closeUps];
}

/** Renders the drawing around the records that were added or changed. Hidden entities are skipped: a view would not show them. */
export async function picturesAround(
  drawing: Drawing,
  records: DrawingRecord[],
  fontFolders: string[],
): Promise<Image[]> {
  const { captureView } = await import("../render/capture.ts");
  const entities = records.filter((record) => isMainEntity(record) && isVisible(drawing, record));
  const spaces = new Set(entities.map((entity) => drawing.blockOf(entity)).filter((block) => block && isSpace(block)));
  const space = spaces.has(drawing.modelSpace) ? drawing.modelSpace : ([...spaces][0] ?? drawing.modelSpace);
  const changed = entities.filter((entity) => drawing.blockOf(entity) === space);
  const options = { format: "png", width: PICTURE_WIDTH, space: layoutNameOf(drawing, space), fontFolders } as const;
  return windowsOf(drawing, space, changed).map((window) => imageOf(captureView(drawing, { ...options, window })));
}
