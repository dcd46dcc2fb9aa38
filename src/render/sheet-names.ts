import type { Drawing } from "../drawing/drawing.ts";
import { getProp } from "../drawing/objects/index.ts";
import type { Extents, Item } from "./display-list.ts";
import { type Frame, holds } from "./frames.ts";

export interface FramedItems {
  frame: Frame;
  items: Item[];
}

/** The height of a text's first character. */
export function textHeightOf(item: Item): number {
  const [, , , c = 0, d = 0] = (item.kind === "text" && item.glyphs[0]) || [];
  return Math.hypot(c, d);
}

/** The frame's own attributes, or else those of the block nearest its lower right corner, or else the text there. */
function titleBlock(drawing: Drawing, { frame, items }: FramedItems, tags?: readonly string[]): string[] {
  const [left, bottom, right, top] = frame.box;
  const side = Math.min(right - left, top - bottom);
  const corner: Extents = [right - 0.7 * side, bottom, right, bottom + 0.25 * side];
  const distance = ({ box }: Item) => Math.hypot(right - box[2], box[1] - bottom);
  const texts = items.filter((item) => item.kind === "text" && holds(frame.box, item.box));
  const near = texts.filter(({ box }) => tags || holds(corner, box)).sort((a, b) => distance(a) - distance(b));
  for (const handle of new Set([frame.handle, ...near.map((item) => item.handle)])) {
    const entity = drawing.record(handle);
    if (entity?.type !== "INSERT") continue;
    const attributes = Object.entries((getProp(drawing, entity, "attributes") ?? {}) as Record<string, string>);
    const values = tags
      ? tags.map((tag) => attributes.find(([own]) => own.toUpperCase() === tag.toUpperCase())?.[1] ?? "")
      : attributes.map(([, value]) => value);
    if (values.some(Boolean)) return values.filter(Boolean);
  }
  if (tags) return [];
  // Text that a block brings along is the title block's captions.
  return near
    .filter(({ handle }) => drawing.record(handle)?.type !== "INSERT")
    .sort((a, b) => textHeightOf(b) - textHeightOf(a))
    .flatMap((item) => (item.kind === "text" ? item.text : []));
}

/** The values of `tags`, or else the two values of each title block that the fewest other sheets share. */
export function sheetNames(drawing: Drawing, sheets: readonly FramedItems[], tags?: readonly string[]): string[] {
  const blocks = sheets.map((sheet) => [...new Set(titleBlock(drawing, sheet, tags))]);
  const uses = new Map<string, number>();
  for (const value of blocks.flat()) uses.set(value, (uses.get(value) ?? 0) + 1);
  const usesOf = (value: string) => uses.get(value) ?? 0;
  return blocks.map((values) => {
    const telling = values.filter((value) => sheets.length === 1 || usesOf(value) < sheets.length);
    const rarest = telling.toSorted((a, b) => usesOf(a) - usesOf(b)).slice(0, 2);
    const shown = tags ? values : values.filter((value) => rarest.includes(value));
    return shown.join(" ").replace(/\s+/g, " ").trim();
  });
}
