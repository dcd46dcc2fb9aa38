import { parseSingleLine } from "./codes.ts";
import { defaultFonts, type Fonts } from "./fonts.ts";
import type { Extents } from "./glyph.ts";
import { plainFormat } from "./mtext-parse.ts";
import { appendMarks, inkExtents, type Marks, type Run, STANDARD_STYLE, shapeRun, type TextStyle } from "./run.ts";

export interface TextLayout extends Marks {
  extents: Extents;
}

/** Lays out single-line text with its baseline starting at the origin. `extents` is what `textbox` returns. */
export function layoutText(
  content: string,
  height: number,
  style: TextStyle = STANDARD_STYLE,
  fonts: Fonts = defaultFonts(),
): TextLayout & Run {
  const line: Run = { glyphs: [], rules: [], advance: 0 };
  for (const { text, underline, overline, strike } of parseSingleLine(content)) {
    const run = shapeRun(text, { ...plainFormat(height), underline, overline, strike }, style, fonts);
    appendMarks(line, run, line.advance, 0);
    line.advance += run.advance;
  }
  return { extents: inkExtents(line), ...line };
}
