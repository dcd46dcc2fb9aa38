import { itemAt } from "../../base/lists.ts";

const NAMED = [0, 0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0xffffff, 0x808080, 0xc0c0c0];
const GREYS = [0x333333, 0x5b5b5b, 0x848484, 0xadadad, 0xd6d6d6, 0xffffff];
const BRIGHTNESS = [255, 204, 153, 127, 76];

/** Converts an AutoCAD Color Index to 0xRRGGBB. Indexes 10 to 249 are 24 hues, each in 5 shades, full and pale. */
export function rgbOfIndex(index: number): number {
  if (index < 10 || index >= 250) return NAMED[index] ?? GREYS[index - 250] ?? 0xffffff;
  const sextant = (Math.floor(index / 10) - 1) / 4;
  const brightness = itemAt(BRIGHTNESS, (index % 10) >> 1);
  const saturation = index % 2 ? 0.5 : 1;
  const channel = (offset: number): number => {
    const turn = (offset + sextant) % 6;
    return Math.floor(brightness * (1 - saturation * Math.max(0, Math.min(turn, 4 - turn, 1))));
  };
  return (channel(5) << 16) | (channel(3) << 8) | channel(1);
}

/** Returns the AutoCAD Color Index, from 1 to 255, that is closest to an RGB colour. */
export function nearestIndex(rgb: number): number {
  const gaps = Array.from({ length: 255 }, (_, i) =>
    Math.hypot(...[16, 8, 0].map((shift) => ((rgbOfIndex(i + 1) >> shift) & 255) - ((rgb >> shift) & 255))),
  );
  return gaps.indexOf(Math.min(...gaps)) + 1;
}
