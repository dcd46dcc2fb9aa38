import { rgbOfIndex } from "../../drawing/objects/colors.ts";
import { FOREGROUND } from "../display-list.ts";

/** Converts an index colour for drawing. Colour 7 is black or white, whichever shows against the background. */
export const indexedColor = (index: number): number =>
  index === 7 || index < 1 || index > 255 ? FOREGROUND : rgbOfIndex(index);
