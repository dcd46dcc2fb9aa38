// Signs that Chinese drawings use and the bundled fonts lack.
import { type Glyph, pathNumber } from "./glyph.ts";

const sign = (path: string, advance: number): Glyph => ({
  path,
  advance,
  filled: false,
  embolden: 0,
  ink: [0.1, 0, advance - 0.1, 1],
});

/** Returns path data for an arc, as short lines, since a glyph's path has no arcs. Angles are in turns. */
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

/** The symbols for the four grades of reinforcing bar, which fonts such as tssdeng keep at %%130 to %%133. */
export const REBAR_SIGNS: Readonly<Record<string, Glyph>> = {
  "\x82": sign(RING + ONE_BAR, 0.8),
  "\x83": sign(RING + ONE_BAR + FOOT, 0.8),
  "\x84": sign(RING + TWO_BARS + FOOT, 0.8),
  "\x85": sign(RING + TWO_BARS + FOOT + HEAD, 0.8),
};

/** Matches the Roman numerals Ⅰ to Ⅻ and ⅰ to ⅻ, which are spelt in letters unless the drawing's own font has them. */
export const ROMAN_NUMERAL = /[\u2160-\u216b\u2170-\u217b]/g;

const CIRCLE = arc(0.6, 0.5, 0.5);
const SMALL_CIRCLE = arc(0.6, 0.5, 0.32);
const arrow = (x: number): string => `M${x} 0L${x + 0.5} 1L${x + 0.2} .75M${x + 0.5} 1L${x + 0.5} .6`;

/** The symbols of geometric tolerancing, by their letters in the gdt font, each with its Unicode character. */
export const GDT_SIGNS: ReadonlyMap<string, { glyph: Glyph; spelling: string }> = new Map(
  Object.entries({
    a: "∠M1.1 0L.1 0L1 .8",
    b: "⊥M.1 0L1.1 0M.6 0L.6 1",
    c: "⏥M.1 .15L.8 .15L1.1 .85L.4 .85Z",
    d: `⌓${arc(0.6, 0.25, 0.5, 0, 0.5)}Z`,
    e: `○${CIRCLE}`,
    f: "∥M.1 0L.65 1M.55 0L1.1 1",
    g: `⌭${SMALL_CIRCLE}M.05 .1L.45 1M.75 0L1.15 .9`,
    h: `↗${arrow(0.375)}`,
    i: "⌯M.1 .5L1.1 .5M.35 .8L.85 .8M.35 .2L.85 .2",
    j: `⌖${SMALL_CIRCLE}M.1 .5L1.1 .5M.6 0L.6 1`,
    k: `⌒${arc(0.6, 0.25, 0.5, 0, 0.5)}`,
    l: `Ⓛ${CIRCLE}M.45 .78L.45 .25L.8 .25`,
    m: `Ⓜ${CIRCLE}M.35 .25L.35 .75L.6 .35L.85 .75L.85 .25`,
    n: `Ø${SMALL_CIRCLE}M.25 0L.95 1`,
    o: "□M.2 .1L1 .1L1 .9L.2 .9Z",
    p: `Ⓟ${CIRCLE}M.45 .2L.45 .78L.72 .78L.8 .7L.8 .56L.72 .48L.45 .48`,
    q: "℄M.75 .7L.3 .7L.3 .3L.75 .3M.52 1L.52 0L1 0",
    r: `◎${CIRCLE}${SMALL_CIRCLE}`,
    s: `Ⓢ${CIRCLE}${arc(0.6, 0.65, 0.15, 0, 0.75)}${arc(0.6, 0.35, 0.15, 0.25, -0.5)}`,
    t: `⌰${arrow(0.125)}${arrow(0.625)}M.125 0L.625 0`,
    u: "⏤M.1 .5L1.1 .5",
    v: "⌴M.1 .8L.1 0L1.1 0L1.1 .8",
    w: "⌵M.1 .7L.6 0L1.1 .7",
    x: "↧M.25 1L.95 1M.6 1L.6 0M.35 .35L.6 0L.85 .35",
    y: "⌲M.1 .85L1.1 .5L.1 .15ZM.05 .5L1.15 .5",
    z: "⌳M.1 .8L.1 .2L1.1 .2Z",
  }).map(([letter, entry]) => [letter, { spelling: entry.charAt(0), glyph: sign(entry.slice(1), 1.2) }]),
);
