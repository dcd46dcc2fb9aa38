import { UsageError } from "../base/errors.ts";
import { firstOf, itemAt } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { INSERTION_UNITS } from "../drawing/variables/units.ts";
import type { Vec2 } from "../geometry/vector.ts";

const INCH = 25.4;
const inches = (long: number, short: number): Vec2 => [long * INCH, short * INCH];

const ISO_PAPERS: Readonly<Record<string, Vec2>> = {
  A4: [297, 210],
  A3: [420, 297],
  A2: [594, 420],
  A1: [841, 594],
  A0: [1189, 841],
};
const INCH_PAPERS: Readonly<Record<string, Vec2>> = {
  LETTER: inches(11, 8.5),
  LEGAL: inches(14, 8.5),
  TABLOID: inches(17, 11),
  "ANSI-C": inches(22, 17),
  "ANSI-D": inches(34, 22),
  "ANSI-E": inches(44, 34),
  "ARCH-C": inches(24, 18),
  "ARCH-D": inches(36, 24),
  "ARCH-E1": inches(42, 30),
  "ARCH-E": inches(48, 36),
};
export const PAPERS = { ...ISO_PAPERS, ...INCH_PAPERS };
/** The lengthened sheets that Chinese offices use: A3 to A1 grow in quarters of the long side, and A0 in eighths. */
const LENGTHENED = Object.values(ISO_PAPERS)
  .slice(1)
  .flatMap(([long, short], size, all) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map(
      (step): Vec2 => [Math.round(long * (1 + step / (size === all.length - 1 ? 8 : 4))), short],
    ),
  );
const METRIC_SCALES = [0.1, 0.2, 0.5, 1, 2, 5].concat(
  [10, 100, 1000, 10_000].flatMap((decade) => [1, 1.5, 2, 2.5, 3, 4, 5].map((step) => step * decade)),
);
const INCH_SCALES = [1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 120, 128, 192, 240, 360, 384, 480, 600, 720, 1200];
/** How far a frame's side may differ from the paper's, as a fraction of it. */
const TOLERANCE = 0.003;
/** The usual height of text on paper, in millimetres. */
const USUAL_TEXT_HEIGHT = 3;

export const MARGIN = 5;
/** The longest side of a page in millimetres, since a PDF page cannot exceed 200 inches. */
const MAX_PAPER_SIDE = 5080;

export const isPaper = (size: readonly number[]): size is Vec2 =>
  size.length === 2 && size.every((side) => side > 4 * MARGIN && side <= MAX_PAPER_SIDE);

export function parsePaper(text: string): Vec2 {
  const size = PAPERS[text.toUpperCase()] ?? text.split(/[x×*,]/i).map(Number);
  if (isPaper(size)) return size;
  throw new UsageError("bad-value", ...messages().render.paper(text, Object.keys(PAPERS).join(", "), MAX_PAPER_SIDE));
}

/** Parses a scale such as 1:100, and returns the N of 1:N. */
export function parseScale(scale: string | number): number {
  const parts = String(scale)
    .split(/[:：/=]/)
    .map(Number);
  const reduction = parts.length === 2 ? itemAt(parts, 1) / firstOf(parts) : parts.length === 1 ? firstOf(parts) : 0;
  if (reduction > 0 && Number.isFinite(reduction)) return reduction;
  throw new UsageError("bad-value", ...messages().render.scale(String(scale)));
}

export const tidy = (value: number): number => Number(value.toPrecision(6));
export const ratioOf = (reduction: number): string =>
  reduction >= 1 ? `1:${tidy(reduction)}` : `${tidy(1 / reduction)}:1`;

export function standardScale(least: number): number {
  const decade = 10 ** Math.floor(Math.log10(least));
  return ((decade < 10 ? [1, 2, 5] : [1, 1.5, 2, 2.5, 5]).find((step) => step * decade >= least) ?? 10) * decade;
}

/** Returns the millimetres in one unit of model space. */
export function modelUnit({ variables }: Drawing): number {
  const isImperial = variables.number("INSUNITS") === 0 && variables.number("MEASUREMENT", 1) === 0;
  return INSERTION_UNITS[isImperial ? 1 : variables.number("INSUNITS")]?.millimetres ?? 1;
}

export interface PaperFit {
  paper: Vec2;
  reduction: number;
  unit: number;
}

/** Clues that tell apart frames of the same size, such as A4 at 1:100 and A2 at 1:50. */
export interface FrameHints {
  /** The scale of the frame's block. */
  insertScale?: number | undefined;
  /** The usual height of the text inside, in drawing units. */
  textHeight?: number | undefined;
}

/** Finds the standard paper and scale that a frame of this size stands for. The first of `units` is the likeliest. */
export function paperOfFrame(size: Vec2, units: readonly number[], hints: FrameHints = {}): PaperFit | undefined {
  const [long, short] = [Math.max(...size), Math.min(...size)];
  let best: (PaperFit & { doubt: number }) | undefined;
  const families = [
    [Object.values(ISO_PAPERS), METRIC_SCALES, 1, 0],
    [LENGTHENED, METRIC_SCALES, 1, 1],
    [Object.values(INCH_PAPERS), INCH_SCALES, INCH, 0],
  ] as const;
  for (const [papers, scales, blockUnit, rarity] of families) {
    for (const paper of papers) {
      if (Math.abs((long / short) * (paper[1] / paper[0]) - 1) > 2 * TOLERANCE) continue;
      for (const [rank, unit] of units.entries()) {
        const ofBlock = hints.insertScale && (hints.insertScale * unit) / blockUnit;
        for (const reduction of ofBlock ? [...scales, ofBlock] : scales) {
          const perUnit = unit / reduction;
          const error = Math.max(Math.abs((long * perUnit) / paper[0] - 1), Math.abs((short * perUnit) / paper[1] - 1));
          if (error > TOLERANCE) continue;
          const doubt =
            rarity +
            rank +
            error * 1000 +
            (scales.includes(reduction) ? 0 : 2) +
            (reduction === ofBlock ? 0 : 3) +
            (Number.isInteger(Math.log10(reduction)) ? 0 : 0.8) +
            (hints.textHeight ? Math.abs(Math.log((hints.textHeight * perUnit) / USUAL_TEXT_HEIGHT)) / 2 : 0);
          if (!best || doubt < best.doubt)
            best = { paper: size[0] >= size[1] ? paper : [paper[1], paper[0]], reduction, unit, doubt };
        }
      }
    }
  }
  return best;
}
