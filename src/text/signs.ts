// Signs that Chinese drawings use and the bundled fonts lack.
import { type Glyph, pathNumber } from "./glyph.ts";

const sign = (path: string, advance: number): Glyph => ({
  path,
  advance,
  filled: false,
  embolden: 0,
  ink: [0.1, 0, advance - 0.1, 1],
});

/** A glyph's path has no arcs, so this is short lines. Angles are in turns. */
function arc(x: number, y: number, radius: number, from = 0, to = 1): string {
  const points = Array.from({ length: 25 }, (_, i) => {
    const angle = 2 * Math.PI * (from + ((to - from) * i) / 24);
    return `${pathNumber(x + radius * Math.cos(angle))} ${pathNumber(y + radius * Math.sin(angle))}`;
  });
  return `M${points.join("L")}`;
}

const RING = arc(0.4, 0.5, 0.3);
const [ONE_BAR, TWO_BARS] = ["M.4 0L.4 1", "M.32 0L.32 1M.48 0L.48 1"];
const [FOOT, HEAD] = ["M.15 0L.65 0", "M.15 1L.65 1"];

/** The four grades of reinforcing bar, which structural fonts such as tssdeng keep at %%130 to %%133. */
export const REBAR_SIGNS: Readonly<Record<string, Glyph>> = {
  "\x82": sign(RING + ONE_BAR, 0.8),
  "\x83": sign(RING + ONE_BAR + FOOT, 0.8),
  "\x84": sign(RING + TWO_BARS + FOOT, 0.8),
  "\x85": sign(RING + TWO_BARS + FOOT + HEAD, 0.8),
};

/** Ⅰ to Ⅻ and ⅰ to ⅻ are written out in letters, unless the drawing's own font has them. */
export const ROMAN_NUMERAL = /[\u2160-\u216b\u2170-\u217b]/g;
