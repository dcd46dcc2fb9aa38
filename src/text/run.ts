import type { FontRequest, Fonts } from "./fonts.ts";
import type { Extents, Glyph } from "./glyph.ts";
import type { Format, TextColor } from "./mtext-parse.ts";

export interface TextStyle {
  font: FontRequest;
  widthFactor: number;
  /** The slant of the letters, in radians. */
  oblique: number;
}

export const STANDARD_STYLE: TextStyle = { font: { name: "" }, widthFactor: 1, oblique: 0 };

/** A positioned glyph. Its point (u, v) lands at (x + u·width + v·height·slant, y + v·height). */
export interface PlacedGlyph {
  glyph: Glyph;
  x: number;
  y: number;
  width: number;
  height: number;
  slant: number;
  /** The character that the glyph stands for, and how far it moves the pen. An SHX shape has neither. */
  character?: string;
  step?: number;
  color?: TextColor;
}

/** An underline, overline, strike or fraction bar. */
export interface Rule {
  line: Extents;
  color?: TextColor;
}

export interface Marks {
  glyphs: PlacedGlyph[];
  rules: Rule[];
}

/** A run of glyphs and rules that starts at the origin and moves the pen by `advance`. */
export interface Run extends Marks {
  advance: number;
}

const ITALIC_SLANT = 0.21;
const RULE_HEIGHTS = [
  ["underline", -0.2],
  ["overline", 1.2],
  ["strike", 0.5],
] as const;

export function shapeRun(text: string, format: Format, style: TextStyle, fonts: Fonts): Run {
  const font = format.font ?? style.font;
  const slant = Math.tan(format.oblique ?? style.oblique) + (font.italic ? ITALIC_SLANT : 0);
  const { color } = format;
  const run: Run = { glyphs: [], rules: [], advance: 0 };
  for (const character of fonts.spelled(font, text)) {
    const { glyph, scale, narrowing = 1, spelling = character } = fonts.glyph(font, character < " " ? " " : character);
    const height = format.height * scale;
    const width = height * narrowing * (format.widthFactor ?? style.widthFactor);
    const step = glyph.advance * width * format.tracking;
    if (glyph.ink)
      run.glyphs.push({ glyph, x: run.advance, y: 0, width, height, slant, color, character: spelling, step });
    run.advance += step;
  }
  for (const [decoration, level] of RULE_HEIGHTS) {
    const y = level * format.height;
    if (format[decoration]) run.rules.push({ line: [0, y, run.advance, y], color });
  }
  return run;
}

export function appendMarks(target: Marks, marks: Marks, dx: number, dy: number): void {
  for (const glyph of marks.glyphs) target.glyphs.push({ ...glyph, x: glyph.x + dx, y: glyph.y + dy });
  for (const { line, color } of marks.rules) {
    target.rules.push({ line: [line[0] + dx, line[1] + dy, line[2] + dx, line[3] + dy], color });
  }
}

/** Returns the box that the strokes of the characters cover. */
export function inkExtents({ glyphs }: Marks): Extents {
  if (!glyphs.length) return [0, 0, 0, 0];
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { glyph, x, y, width, height, slant } of glyphs) {
    const [left, bottom, right, top] = glyph.ink!;
    const leans = [bottom * height * slant, top * height * slant];
    minX = Math.min(minX, x + left * width + Math.min(...leans));
    maxX = Math.max(maxX, x + right * width + Math.max(...leans));
    minY = Math.min(minY, y + bottom * height);
    maxY = Math.max(maxY, y + top * height);
  }
  return [minX, minY, maxX, maxY];
}
