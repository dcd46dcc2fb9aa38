import { firstOf, lastOf } from "../../base/lists.ts";
import { numberTag, splitAt, stringTag, type Tags } from "../../formats/tags.ts";
import { sum } from "../../geometry/numeric.ts";

/** Text or a shape within a linetype. Lengths are in the linetype's units. */
export interface Ornament {
  /** How far into the pattern the ornament stands. */
  along: number;
  /** The ornament's text, or its shape's number. */
  content: string | number;
  /** The handle of the ornament's text style or shape file. */
  style: string;
  size: number;
  offset: readonly [x: number, y: number];
  /** The ornament's rotation, in radians. */
  angle: number;
  turning: "relative" | "absolute" | "upright";
}

export interface Linetype {
  /** The pattern's lengths, alternating dash and gap. */
  dashes: number[];
  period: number;
  ornaments: Ornament[];
}

const ELEMENT = { absolute: 1, text: 2, shape: 4, upright: 8 };
/** Beyond this many repeats the pattern is not fitted to the line's ends, since nobody could see the difference. */
const MOST_FITTED_REPEATS = 24;

/** Reads a linetype, or undefined for a continuous one. Neighbouring gaps or dashes merge, and a leading gap gets a dot. */
export function readLinetype(tags: Tags): Linetype | undefined {
  const [dashes, ornaments]: [number[], Ornament[]] = [[], []];
  for (const element of splitAt(tags, 49)) {
    const [length, flags] = [numberTag(element, 49), numberTag(element, 74)];
    if (dashes.length === 0 && length < 0) dashes.push(0);
    if (dashes.length % 2 === (length < 0 ? 1 : 0)) dashes.push(Math.abs(length));
    else dashes[dashes.length - 1] = lastOf(dashes) + Math.abs(length);
    if (!(flags & (ELEMENT.text | ELEMENT.shape))) continue;
    ornaments.push({
      along: sum(dashes),
      content: flags & ELEMENT.text ? stringTag(element, 9) : numberTag(element, 75),
      style: stringTag(element, 340, "0"),
      size: numberTag(element, 46, 1),
      offset: [numberTag(element, 44), numberTag(element, 45)],
      angle: (numberTag(element, 50) * Math.PI) / 180,
      turning: flags & ELEMENT.absolute ? "absolute" : flags & ELEMENT.upright ? "upright" : "relative",
    });
  }
  const period = sum(dashes);
  if (!(period > 0) || (dashes.length < 2 && ornaments.length === 0)) return undefined;
  return { dashes: dashes.length % 2 ? [...dashes, 0] : dashes, period, ornaments };
}

/** How a linetype's pattern is fitted to one line, in drawing units. */
export interface Fit {
  repeats: number;
  /** The offset from the line's start at which the pattern begins, so that both end dashes are equal. It can be negative. */
  start: number;
  /** What the pattern's lengths are multiplied by. */
  scale: number;
}

/**
 * Fits a pattern to a line as a CAD does: an open line starts and ends on equal dashes, and a closed one stretches the pattern to
 * meet itself. Returns undefined for a line too short for a whole pattern, which is continuous.
 */
export function fitPattern(
  { dashes, period }: Linetype,
  scale: number,
  length: number,
  closed: boolean,
): Fit | undefined {
  const room = length / (period * scale) + 1e-9;
  if (!(room >= 1 && room < Infinity)) return undefined;
  if (closed) return { repeats: Math.round(room), start: 0, scale: length / Math.round(room) / period };
  const repeats = Math.floor(room);
  return { repeats, start: (length - (repeats * period + firstOf(dashes)) * scale) / 2, scale };
}

/** Lists the alternating dash and gap lengths for the whole line. */
export function wholeDashes({ dashes }: Linetype, { repeats, start, scale }: Fit): number[] {
  const once = dashes.map((length) => length * scale);
  const end = Math.max(0, firstOf(once) + start);
  return [...Array<number[]>(repeats).fill(once).flat().with(0, end), end, 0];
}

/** Returns the dash and gap lengths for a pen to repeat along the line. */
export function penDashes(linetype: Linetype, fit: Fit): number[] {
  const runsOn = Math.abs(fit.start) < 1e-9 || fit.repeats > MOST_FITTED_REPEATS;
  return runsOn ? linetype.dashes.map((length) => length * fit.scale) : wholeDashes(linetype, fit);
}
