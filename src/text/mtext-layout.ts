import { defaultFonts, type Fonts } from "./fonts.ts";
import type { TextLayout } from "./layout.ts";
import { type Format, type Paragraph, parseMText, type Token } from "./mtext-parse.ts";
import { appendMarks, type Marks, type Run, STANDARD_STYLE, shapeRun, type TextStyle } from "./run.ts";

export interface MTextSpec {
  content: string;
  height: number;
  /** The width at which lines wrap. If it is 0 or absent, they do not. */
  width?: number;
  /** The attachment point, from 1 (top left) to 9 (bottom right). */
  attachment?: number;
  lineSpacing?: number;
  /** Whether line spacing is exact, so that taller characters do not push lines apart. */
  exactSpacing?: boolean;
  /** The columns' gutter and heights. A column with no height ends only at the code `\N`. */
  columns?: { gutter: number; heights: number[] };
  style?: TextStyle;
}

interface Piece extends Run {
  height: number;
  lineAlignment: number;
  isSpace: boolean;
  /** Whether a line may break before this piece. */
  startsWord: boolean;
}

interface Line {
  pieces: Piece[];
  paragraph: Paragraph;
  indent: number;
  height: number;
  wrapped: boolean;
  endsColumn: boolean;
}

/** The distance from one baseline to the next in text heights, at a spacing factor of 1. */
export const LINE_PITCH = 5 / 3;
const DEFAULT_TAB = 4;
/** Extra width allowed before wrapping, so that a slightly wider substitute font still fits the width that a CAD stored. */
const WRAP_SLACK = 1.03;
/** Matches one unit of line breaking: spaces, one CJK character with its closing punctuation, or a word. */
const WORD = / +|[\u2e80-\ud7ff\uff00-\uffef][，。、；：！？）》”]*|[^ \u2e80-\ud7ff\uff00-\uffef]+/g;

/** Lays out MTEXT around its insertion point. `extents` is the box of its lines. */
export function layoutMText(spec: MTextSpec, fonts: Fonts = defaultFonts()): TextLayout {
  const { attachment = 1, lineSpacing = 1, width = 0, columns } = spec;
  const lines = breakLines(spec, fonts);
  const across = ((attachment - 1) % 3) / 2;
  const frame = width || lines.reduce((widest, line) => Math.max(widest, line.indent + widthOf(line.pieces)), 0);
  const marks: Marks = { glyphs: [], rules: [] };
  let [left, right, depth, column] = [Infinity, -Infinity, 0, 0];
  let baseline: number | undefined;

  for (const line of lines) {
    const pitch = (spec.exactSpacing ? spec.height : line.height) * LINE_PITCH * lineSpacing;
    if (baseline !== undefined && baseline + pitch > (columns?.heights[column] || Infinity)) {
      baseline = undefined;
      column++;
    }
    baseline = baseline === undefined ? line.height : baseline + pitch;
    const { alignment } = line.paragraph;
    const spare = frame - line.indent - line.paragraph.right * spec.height - widthOf(line.pieces);
    const share = alignment ? { left: 0, justified: 0, center: 0.5, right: 1 }[alignment] : across;
    const spaces = line.pieces.filter((piece) => piece.isSpace).length;
    const stretch = alignment === "justified" && line.wrapped && spaces ? spare / spaces : 0;
    let x = column * (frame + (columns?.gutter ?? 0)) + line.indent + spare * share;
    left = Math.min(left, x);
    for (const piece of line.pieces) {
      appendMarks(marks, piece, x, ((line.height - piece.height) * piece.lineAlignment) / 2 - baseline);
      x += piece.advance + (piece.isSpace ? stretch : 0);
    }
    right = Math.max(right, x);
    depth = Math.max(depth, baseline);
    if (line.endsColumn && columns) {
      baseline = undefined;
      column++;
    }
  }

  const dx = -across * (frame + column * (frame + (columns?.gutter ?? 0)));
  const dy = (depth * Math.floor((attachment - 1) / 3)) / 2;
  const layout: TextLayout = { glyphs: [], rules: [], extents: [left + dx, dy - depth, right + dx, dy] };
  appendMarks(layout, marks, dx, dy);
  return layout;
}

function widthOf(pieces: Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.advance, 0);
}

function breakLines(spec: MTextSpec, fonts: Fonts): Line[] {
  const lines: Line[] = [];
  const shape = (text: string, format: Format) => shapeRun(text, format, spec.style ?? STANDARD_STYLE, fonts);
  let pieces: Piece[] = [];
  let paragraph: Paragraph = { indent: 0, left: 0, right: 0, tabs: [] };
  let [emptyHeight, isFirst] = [spec.height, true];
  const indent = () => Math.max(0, paragraph.left + (isFirst ? paragraph.indent : 0)) * spec.height;
  const endLine = (carried: Piece[], endsColumn = false) => {
    const wrapped = carried.length > 0;
    while (wrapped && pieces.at(-1)?.isSpace) pieces.pop();
    const height = pieces.reduce((tallest, piece) => Math.max(tallest, piece.height), 0) || emptyHeight;
    lines.push({ pieces, paragraph, indent: indent(), height, wrapped, endsColumn });
    pieces = carried;
    isFirst = !wrapped;
  };
  const add = (run: Run, format: Format, text: string, height = format.height) => {
    const startsWord = text >= "\u2e80" || (pieces.at(-1)?.isSpace ?? false) || afterWide;
    afterWide = text >= "\u2e80";
    pieces.push({ ...run, height, lineAlignment: format.lineAlignment, isSpace: text[0] === " ", startsWord });
    if (!spec.width || text[0] === " ") return;
    if (indent() + widthOf(pieces) <= spec.width * WRAP_SLACK - paragraph.right * spec.height) return;
    const start = pieces.findLastIndex((piece) => piece.startsWord);
    if (start > 0) endLine(pieces.splice(start));
  };
  let afterWide = false;

  for (const token of parseMText(spec.content, spec.height)) {
    const { format } = token;
    paragraph = token.paragraph;
    emptyHeight = format.height;
    if (token.kind === "text") for (const word of token.text.match(WORD)!) add(shape(word, format), format, word);
    else if (token.kind === "stack") add(stack(token, shape), format, "/", format.height * STACK_HEIGHT);
    else if (token.kind === "tab") {
      const at = (indent() + widthOf(pieces)) / spec.height;
      const stops = [paragraph.left, ...paragraph.tabs].filter((stop) => stop > at + 1e-9);
      const stop = stops.length ? Math.min(...stops) : (Math.floor(at / DEFAULT_TAB + 1e-9) + 1) * DEFAULT_TAB;
      add({ glyphs: [], rules: [], advance: (stop - at) * spec.height }, format, " ");
    } else endLine([], token.kind === "column");
  }
  endLine([]);
  return lines;
}

const STACK_HEIGHT = 2.4;

function stack(token: Token & { kind: "stack" }, shape: (text: string, format: Format) => Run): Run {
  const { format, divider } = token;
  const { height, color } = format;
  const [upper, lower] = [shape(token.upper, format), shape(token.lower, format)];
  const run: Run = { glyphs: [], rules: [], advance: Math.max(upper.advance, lower.advance) };
  if (divider === "#") {
    run.advance = upper.advance + lower.advance + height * 0.4;
    run.rules.push({ line: [upper.advance - height * 0.4, 0, upper.advance + height * 0.8, height * 2], color });
    appendMarks(run, upper, 0, height);
    appendMarks(run, lower, run.advance - lower.advance, 0);
    return run;
  }
  const centring = divider === "/" ? 0.5 : 0;
  if (centring) run.rules.push({ line: [0, height * 1.2, run.advance, height * 1.2], color });
  appendMarks(run, upper, (run.advance - upper.advance) * centring, height * (STACK_HEIGHT - 1));
  appendMarks(run, lower, (run.advance - lower.advance) * centring, 0);
  return run;
}
