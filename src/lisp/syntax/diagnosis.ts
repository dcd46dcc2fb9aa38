import { messages } from "../../base/messages/messages.ts";
import { NESTING_LIMIT } from "../limits.ts";
import { type Token, tokensOf } from "./tokens.ts";

export interface SyntaxFault {
  /** The error message, in AutoCAD's words if it has any for this fault. */
  message: string;
  suggestion: string;
  line: number;
  /** Whether more text could complete the form, as at a REPL. */
  unfinished: boolean;
}

const PROTECTED_FORMATS = [
  [/^\s*FAS\d?-FILE/, "fas"],
  [/^VRTLIB-/, "vlx"],
  [/^AutoCAD PROTECTED LISP file/, "encrypted"],
  [/^[^;(]*\0/, "binary"],
] as const;

export function protectedFormatOf(text: string): string | undefined {
  const start = text.slice(0, 64);
  const format = PROTECTED_FORMATS.find(([signature]) => signature.test(start))?.[1];
  return format && messages().lisp[format];
}

/** Maps the punctuation that a Chinese keyboard or a word processor produces to the ASCII that Lisp needs. */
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
  "\u3000": " ",
  "\u00a0": " ",
};
const FOREIGN = new RegExp(`[${Object.keys(MEANT).join("")}]`);

/** Reports non-ASCII punctuation in a token. AutoCAD would read it as part of a name, and fail far from it. */
export function foreignPunctuationIn(text: string, token: Token): SyntaxFault | undefined {
  const character = token.kind === "word" && FOREIGN.exec(text.slice(token.start, token.end))?.[0];
  if (!character) return undefined;
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return {
    message: messages().lisp.foreignCharacter(character, code, token.line),
    suggestion: messages().lisp.replaceWith(MEANT[character] ?? " "),
    line: token.line,
    unfinished: false,
  };
}

const TAB_WIDTH = 8;

/** Returns the column of a position, with tabs expanded. */
function columnAt(text: string, position: number): number {
  let start = position;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  let column = 0;
  for (; start < position; start++) column += text[start] === "\t" ? TAB_WIDTH - (column % TAB_WIDTH) : 1;
  return column;
}

interface Opening {
  line: number;
  /** The indentation of the line that the bracket is on. */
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

/** Returns the start of the last line before `position` that opens a list in its first column. */
function lastFlushOpening(text: string, position: number): number {
  return text.lastIndexOf("\n(", position) + 1;
}

/** AutoCAD's message for each way in which Lisp source cannot be read. */
const READ_ERRORS = {
  string: "malformed string on input",
  list: "malformed list on input",
  parenthesis: "extra right paren on input",
  tail: "extra cdrs in dotted pair on input",
  dot: "misplaced dot on input",
  nesting: `lists are nested more than ${NESTING_LIMIT} deep`,
};

export type ReadError = keyof typeof READ_ERRORS;

export const readErrorText = (error: ReadError): string => READ_ERRORS[error];

/** Adds the likely line and a suggested fix to a syntax error. `token` is where the error came to light. */
export function explainFault(text: string, error: ReadError, token: Token): SyntaxFault {
  const say = messages().lisp;
  const fault = (suggestion: string, line = token.line, unfinished = false): SyntaxFault => ({
    message: READ_ERRORS[error],
    suggestion,
    line,
    unfinished,
  });
  if (token.kind === "dot") return fault(say.misplacedDot);
  if (error === "string") {
    const line = layoutClues(text, 0, token.start).longStrings[0] ?? token.line;
    return fault(say.unclosedString(line), line, true);
  }
  if (error === "list") {
    const { closedLate, stillOpen } = layoutClues(text, token.start, text.length);
    const line = closedLate[0] ?? token.line;
    return fault(say.missingParentheses(stillOpen, line), line, true);
  }
  if (error === "parenthesis") {
    const line = layoutClues(text, lastFlushOpening(text, token.start), token.start).closedEarly[0] ?? token.line;
    return fault(say.extraParenthesis(line), line);
  }
  return fault(error === "tail" ? say.extraTail : error === "nesting" ? say.nestedTooDeep(NESTING_LIMIT) : "");
}
