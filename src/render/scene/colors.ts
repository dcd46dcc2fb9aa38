import { rgbOfIndex } from "../../drawing/objects/colors.ts";
import type { Tag } from "../../formats/tags.ts";
import { FOREGROUND } from "../display-list.ts";

/** Colour 7 is black or white, whichever shows. */
export const indexedColor = (index: number): number =>
  index === 7 || index < 1 || index > 255 ? FOREGROUND : rgbOfIndex(index);

const RAW_METHODS = { byLayer: 0xc0, rgb: 0xc2, index: 0xc3 };

/** Groups 62 and 420 for a colour stored in one number, whose top byte says of what kind. Any other kind is ByBlock. */
export function rawColorTags(raw: number): Tag[] {
  const method = raw >>> 24;
  if (method === RAW_METHODS.rgb) return [[420, raw & 0xffffff]];
  return [[62, method === RAW_METHODS.byLayer ? 256 : method === RAW_METHODS.index ? raw & 0xff : 0]];
}
