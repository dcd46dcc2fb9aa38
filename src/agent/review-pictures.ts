// The pictures that a reviewing model is shown of a change.
import { type Drawing, type DrawingRecord, isMainEntity, isSpace } from "../drawing/drawing.ts";
import { extentsOf } from "../drawing/shapes/shape.ts";
import { isVisible } from "../drawing/structure/layers.ts";
import { layoutNameOf } from "../drawing/structure/layouts.ts";
import { isEmptyBox } from "../geometry/box.ts";
import type { Image } from "./events.ts";
import { imageOf } from "./tools/tool.ts";

const PICTURE = { format: "png", width: 1200 } as const;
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

/** Finds the space that best shows the records, and those of them that it shows. A hidden entity is in no view. */
function shownOf(drawing: Drawing, records: DrawingRecord[]): { space: DrawingRecord; shown: DrawingRecord[] } {
  const entities = records.filter((record) => isMainEntity(record) && isVisible(drawing, record));
  const spaces = new Set(entities.map((entity) => drawing.blockOf(entity)).filter((block) => block && isSpace(block)));
  const space = spaces.has(drawing.modelSpace) ? drawing.modelSpace : ([...spaces][0] ?? drawing.modelSpace);
  return { space, shown: entities.filter((entity) => drawing.blockOf(entity) === space) };
}

/** Renders the drawing around the records that were added or changed. */
export async function picturesAround(
  drawing: Drawing,
  records: DrawingRecord[],
  fontFolders: string[],
): Promise<Image[]> {
  const { captureView } = await import("../render/capture.ts");
  const { space, shown } = shownOf(drawing, records);
  const options = { ...PICTURE, space: layoutNameOf(drawing, space), fontFolders };
  return windowsOf(drawing, space, shown).map((window) => imageOf(captureView(drawing, { ...options, window })));
}

/** Renders the drawing as it was before the change, in grey, with the erased records in red. There may be none to show. */
export async function pictureOfErased(
  before: Drawing,
  erased: DrawingRecord[],
  fontFolders: string[],
): Promise<Image[]> {
  const { space, shown } = shownOf(before, erased);
  if (shown.length === 0) return [];
  const { pictureOf } = await import("../render/capture.ts");
  const { markedList, STRONG } = await import("../render/difference.ts");
  const { renderDrawing } = await import("../render/render.ts");
  const { list } = renderDrawing(before, { space: layoutNameOf(before, space), fontFolders });
  const marks = new Map(shown.map(({ handle }) => [handle, { kind: "removed" } as const]));
  const window = windowAround(before, shown, 1 / 2);
  return [imageOf(pictureOf(markedList(list, marks, STRONG), { ...PICTURE, window }))];
}
