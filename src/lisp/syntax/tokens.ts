import { real, sym, type Value } from "../values.ts";

export type TokenKind = "open" | "close" | "quote" | "dot" | "string" | "word" | "comment" | "unclosed";

export interface Token {
  kind: TokenKind;
  start: number;
  end: number;
  line: number;
}

const PUNCTUATION: Readonly<Record<string, TokenKind>> = { "(": "open", ")": "close", "'": "quote", ".": "dot" };
const LINE_BREAK = /\r\n?|\n/g;
const REST_OF_LINE = /[^\r\n]*/y;
const STRING_STOP = /["\\]/g;
const WORD = /[^\0- ()'";]+/y;
const NUMBER = /^[+-]?\d+(\.\d*)?(e[+-]?\d+)?$/i;
const LARGEST_INTEGER = 2 ** 31 - 1;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Returns the end of the string literal that opens at `start`, or -1 if it is never closed. */
function endOfString(text: string, start: number): number {
  let position = endOfMatch(STRING_STOP, text, start + 1);
  while (position > 0 && text[position - 1] === "\\") position = endOfMatch(STRING_STOP, text, position + 1);
  return position || -1;
}

function scan(text: string, start: number): [TokenKind, number] {
  const character = text.charAt(start);
  const punctuation = PUNCTUATION[character];
  if (punctuation) return [punctuation, start + 1];
  if (character === '"') {
    const end = endOfString(text, start);
    return end < 0 ? ["unclosed", text.length] : ["string", end];
  }
  if (character !== ";") return ["word", endOfMatch(WORD, text, start)];
  if (text[start + 1] !== "|") return ["comment", endOfMatch(REST_OF_LINE, text, start)];
  const close = text.indexOf("|;", start + 2);
  return close < 0 ? ["unclosed", text.length] : ["comment", close + 2];
}

/** Yields the tokens of Lisp source, including comments. A Ctrl-Z between tokens ends the text, as it did under DOS. */
export function* tokensOf(text: string): Generator<Token> {
  let line = 1;
  let position = text.startsWith("\ufeff") ? 1 : 0;
  while (position < text.length && text[position] !== "\u001a") {
    if (text.charCodeAt(position) <= 32) {
      if (text[position] === "\n" || (text[position] === "\r" && text[position + 1] !== "\n")) line++;
      position++;
      continue;
    }
    const [kind, end] = scan(text, position);
    yield { kind, start: position, end, line };
    if (kind === "string" || kind === "comment") line += text.slice(position, end).match(LINE_BREAK)?.length ?? 0;
    position = end;
  }
}

/** Reads a word as a number, a symbol or nil. A dot in anything but a number ends it: `a.b` is A, and `-.5` is `-`. */
export function wordValue(word: string): Value {
  const parts = NUMBER.exec(word);
  if (!parts && word.includes(".")) return wordValue(word.slice(0, word.indexOf(".")));
  if (!parts) return word.toLowerCase() === "nil" ? null : sym(word);
  const number = Number(word);
  if (!parts[1] && !parts[2] && Math.abs(number) <= LARGEST_INTEGER) return number | 0;
  return real(Number.isFinite(number) ? number : 0);
}

const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", e: "\u001b", U: "UU" };

function unescaped(whole: string, code: string): string {
  if (/^[0-7]/.test(code)) return String.fromCharCode(Number.parseInt(code, 8) & 0xff);
  return code.length > 1 ? whole : (ESCAPED[code] ?? code);
}

/** Returns the text of a string literal. `\U+XXXX` stays as its seven characters, and a NUL ends the string. */
export function stringValue(literal: string): string {
  const text = literal.slice(1, -1).replaceAll("\r\n", "\n");
  return text.replace(/\\([0-7]{1,3}|U\+[\da-f]{4}|.)/gis, unescaped).replace(/\0.*/s, "");
}
