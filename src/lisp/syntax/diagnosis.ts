import { type Token, tokensOf } from "./tokens.ts";

export interface SyntaxFault {
  /** AutoCAD's text, where it has one. */
  message: string;
  suggestion: string;
  line: number;
  /** More text could complete it. */
  unfinished: boolean;
}

const PROTECTED_FORMATS: readonly [RegExp, string][] = [
  [/^\s*FAS\d?-FILE/, "a compiled file (FAS)"],
  [/^VRTLIB-/, "a compiled application (VLX)"],
  [/^AutoCAD PROTECTED LISP file/, "a protected (encrypted) file"],
  [/^[^;(]*\0/, "a binary file"],
];

export function protectedFormatOf(text: string): string | undefined {
  const start = text.slice(0, 64);
  return PROTECTED_FORMATS.find(([signature]) => signature.test(start))?.[1];
}

/** What a Chinese keyboard or a word processor puts in place of Lisp's punctuation. */
const MEANT: Readonly<Record<string, string>> = {
  "（": "(",
  "）": ")",
  "“": '"',
  "”": '"',
  "＂": '"',
  "‘": "'",
  "’": "'",
  "＇": "'",
  "；": ";",
  "\u3000": "a plain space",
  "\u00a0": "a plain space",
};
const FOREIGN = new RegExp(`[${Object.keys(MEANT).join("")}]`);

/** AutoCAD would read such a character as part of a name, and fail far from it. */
export function foreignPunctuationIn(text: string, token: Token): SyntaxFault | undefined {
  const character = token.kind === "word" && FOREIGN.exec(text.slice(token.start, token.end))?.[0];
  if (!character) return undefined;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return {
    message: `full-width or typographic character ${character} (U+${code}) on line ${token.line}`,
    suggestion: `Replace it with ${MEANT[character]}, typed with the input method switched to English.`,
    line: token.line,
    unfinished: false,
  };
}

const TAB_WIDTH = 8;

/** The column of a position, with tabs expanded. */
export function columnAt(text: string, position: number): number {
  let start = position;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  let column = 0;
  for (; start < position; start++) column += text[start] === "\t" ? TAB_WIDTH - (column % TAB_WIDTH) : 1;
  return column;
}

interface Opening {
  line: number;
  /** Of the line that it is on. */
  indent: number;
}

interface LayoutClues {
  /** Lines that open a list which, by the indentation, should have closed sooner. */
  closedLate: number[];
  /** Lines that close a list which, by the indentation, goes on. */
  closedEarly: number[];
  /** Lines on which a string starts and does not end. */
  longStrings: number[];
  stillOpen: number;
}

/** Compares the parentheses of the text from `from` to `to` with its indentation. */
function layoutClues(text: string, from: number, to: number): LayoutClues {
  const clues: LayoutClues = { closedLate: [], closedEarly: [], longStrings: [], stillOpen: 0 };
  const open: Opening[] = [];
  let line = 0;
  let indent = 0;
  let closed: Opening | undefined;
  for (const token of tokensOf(text)) {
    if (token.start < from || token.kind === "comment") continue;
    if (token.start > to) break;
    if (token.line > line) {
      indent = columnAt(text, token.start);
      const inner = open.at(-1);
      if (token.kind !== "close") {
        if (inner && indent <= inner.indent) clues.closedLate.push(inner.line);
        if (closed && indent > closed.indent && closed.line !== inner?.line) clues.closedEarly.push(line);
      } else if (inner && indent < inner.indent) clues.closedLate.push(inner.line);
      line = token.line;
      closed = undefined;
    }
    if (token.kind === "open") open.push({ line, indent });
    if (token.kind === "close") closed = open.pop();
    if (token.kind === "string" && text.slice(token.start, token.end).includes("\n")) clues.longStrings.push(line);
  }
  return { ...clues, stillOpen: open.length };
}

/** The start of the last line before `position` that opens a list in its first column. */
function lastFlushOpening(text: string, position: number): number {
  return text.lastIndexOf("\n(", position) + 1;
}

/** Adds the likely line and cure to one of AutoCAD's reading errors. `token` is where it came to light. */
export function explainFault(text: string, message: string, token: Token): SyntaxFault {
  const fault = (suggestion: string, line = token.line, unfinished = false): SyntaxFault => ({
    message,
    suggestion,
    line,
    unfinished,
  });
  if (token.kind === "dot")
    return fault("Write a zero before a decimal point: 0.5. A dot alone belongs in a pair: (a . b).");
  if (message.startsWith("malformed string")) {
    const line = layoutClues(text, 0, token.start).longStrings[0] ?? token.line;
    return fault(`The string that starts on line ${line} probably lacks its closing quote.`, line, true);
  }
  if (message.startsWith("malformed list")) {
    const { closedLate, stillOpen } = layoutClues(text, token.start, text.length);
    const line = closedLate[0] ?? token.line;
    const missing = stillOpen > 1 ? `${stillOpen} closing parentheses are` : "A closing parenthesis is";
    return fault(`${missing} missing, probably in the form that starts on line ${line}.`, line, true);
  }
  if (message.startsWith("extra right")) {
    const line = layoutClues(text, lastFlushOpening(text, token.start), token.start).closedEarly[0] ?? token.line;
    return fault(`There is one closing parenthesis too many, probably on line ${line}.`, line);
  }
  return fault(message.startsWith("extra cdrs") ? "Only one item may follow the dot of a dotted pair." : "");
}
