import { currentCodePage, WESTERN } from "../base/code-page.ts";
import { iconv } from "../base/decode.ts";
import { entryOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { Runtime } from "./runtime.ts";
import type { SourceText } from "./syntax/tree.ts";

const NOT_ASCII = /[^\0-\x7f]/;
/** Half of a double-byte character is stored as this private-use code point plus its byte. */
const LONE_BYTE = 0xf700;

const SCRIPTS: readonly [RegExp, string][] = [
  [/[\u3041-\u30fa]/, "cp932"],
  [/\p{Script=Hangul}/u, "cp949"],
  [/\p{Script=Han}/u, "cp936"],
  [/\p{Script=Cyrillic}/u, "cp1251"],
];
const implied = new WeakMap<SourceText, string>();

function impliedBy(source: SourceText): string {
  const isFile = /\.lsp$/i.test(source.file);
  return entryOf(implied, source, () => SCRIPTS.find(([script]) => isFile && script.test(source.text))?.[1] || WESTERN);
}

/** Returns the simulated machine's code page: the user's own, or SYSCODEPAGE, or one that suits the loaded files' text. */
export function codePageOf(runtime: Runtime): string {
  const own = currentCodePage() ?? WESTERN;
  if (own !== WESTERN) return own;
  const named = `cp${/\d+$/.exec(String(runtime.host.getVar("SYSCODEPAGE")))?.[0]}`;
  if (named !== WESTERN && iconv().encodingExists(named)) return named;
  return [...runtime.sources.values()].map(impliedBy).find((page) => page !== WESTERN) ?? WESTERN;
}

export function decodeUnicodeEscapes(text: string): string {
  return text.replace(/\\U\+([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

/** Converts a string as AutoCAD does on receiving it from Lisp: `\U+XXXX` is that character, and U+0000 ends it. */
export function receivedText(text: string): string {
  return text.includes("\\") ? decodeUnicodeEscapes(text).replace(/\0.*/s, "") : text;
}

/** Encodes text in a code page, as a string with one character for each byte. What the page lacks becomes `\U+XXXX`. */
export function toBytes(text: string, page: string): string {
  return text.replace(/[^\0-\x7f]/g, (character) => {
    const code = character.charCodeAt(0);
    if (code >> 8 === LONE_BYTE >> 8) return String.fromCharCode(code - LONE_BYTE);
    const bytes = iconv().encode(character, page);
    if (iconv().decode(bytes, page) === character) return bytes.toString("latin1");
    return `\\U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  });
}

function fromBytes(runtime: Runtime, bytes: string): string {
  const page = codePageOf(runtime);
  let text = "";
  for (let index = 0; index < bytes.length; ) {
    const candidates = [1, 2].map((length) => bytes.slice(index, index + length));
    const whole = candidates.find(
      (part) => toBytes(decode(part, page), page) === part && decode(part, page) !== "\ufffd",
    );
    if (!whole) runtime.splitCharacters = true;
    text += whole ? decode(whole, page) : String.fromCharCode(LONE_BYTE + bytes.charCodeAt(index));
    index += whole?.length ?? 1;
  }
  return text;
}

function decode(bytes: string, page: string): string {
  return NOT_ASCII.test(bytes) ? iconv().decode(Buffer.from(bytes, "latin1"), page) : bytes;
}

/** Converts a string to the units that the target CAD counts: UTF-16 from 2021, and code page bytes before that. */
export function unitsOf(runtime: Runtime, text: string): string {
  if (runtime.target.unicode || !NOT_ASCII.test(text)) return text;
  const page = codePageOf(runtime);
  runtime.guessed.add(messages().lisp.countedInBytes(page));
  return toBytes(text, page);
}

/** Converts a string of the target's units back to text. It is the reverse of `unitsOf`. */
export function textOfUnits(runtime: Runtime, units: string): string {
  return runtime.target.unicode || !NOT_ASCII.test(units) ? units : fromBytes(runtime, units);
}
