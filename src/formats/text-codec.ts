import { isAscii, isUtf8 } from "node:buffer";
import { decodeMultibyte, iconv } from "../base/decode.ts";
import { R2007 } from "./versions.ts";

const WESTERN = "cp1252";
const NAMED_CODE_PAGES: Readonly<Record<string, string>> = {
  GB2312: "cp936",
  GBK: "cp936",
  BIG5: "cp950",
  KSC5601: "cp949",
  ASCII: WESTERN,
};
const DOUBLE_BYTE = new Set(["cp932", "cp936", "cp949", "cp950"]);
const NON_ASCII = /[\x80-\uffff]/;

/** Returns the encoding that a `$DWGCODEPAGE` value, such as ANSI_936 or dos850, names. */
function encodingOfCodePage(codePage: string): string {
  const name = codePage.trim().toUpperCase();
  const number = /^(?:ANSI_|DOS)(\d+)$/.exec(name)?.[1];
  return NAMED_CODE_PAGES[name] ?? (number ? `cp${number}` : name || WESTERN);
}

/** Turns `\U+XXXX` and `\M+nXXXX` into the characters that they stand for. */
export function unescapeText(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\\\|\\U\+([\dA-F]{4})|\\M\+([1-5])([\dA-F]{4})/gi, (match, unit, page, bytes) => {
    if (unit) return String.fromCharCode(Number.parseInt(unit, 16));
    return decodeMultibyte(page, bytes) ?? match;
  });
}

export function escapeUnit(character: string): string {
  return `\\U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Whether a file's text is really UTF-8. Some programs declare a code page and then write UTF-8. */
function holdsUtf8(bytes: Buffer, declared: string): boolean {
  if (isAscii(bytes) || !isUtf8(bytes)) return false;
  if (!DOUBLE_BYTE.has(declared)) return true;
  // A few GBK characters, such as 墙 and 图, are also valid two-byte UTF-8. Real CJK text in UTF-8 takes three bytes.
  return bytes.some((byte) => byte >= 0xe0) || [..."°±Ø²"].some((symbol) => bytes.includes(symbol));
}

/** Encodes and decodes text as one DXF file stores it. Stored text is a string with one character for each byte. */
export class TextCodec {
  /** Whether the file declares a code page but holds UTF-8. */
  readonly misdeclared: boolean;
  private readonly utf8: boolean;
  private readonly declared: string;

  constructor(version: string, codePage: string, bytes?: Buffer) {
    this.declared = encodingOfCodePage(codePage);
    this.misdeclared = version < R2007 && bytes !== undefined && holdsUtf8(bytes, this.declared);
    this.utf8 = version >= R2007 || this.misdeclared;
  }

  private get codePage(): string {
    return iconv().encodingExists(this.declared) ? this.declared : WESTERN;
  }

  decode(stored: string): string {
    let text = stored;
    if (NON_ASCII.test(stored)) {
      const bytes = Buffer.from(stored, "latin1");
      text = this.utf8 && isUtf8(bytes) ? bytes.toString() : iconv().decode(bytes, this.codePage);
    }
    return unescapeText(text);
  }

  encode(text: string): string {
    if (!NON_ASCII.test(text)) return text;
    if (this.utf8) return Buffer.from(text).toString("latin1");
    return text.replace(/[\x80-\uffff]/g, (character) => {
      const bytes = iconv().encode(character, this.codePage);
      const fits = character !== "\ufffd" && iconv().decode(bytes, this.codePage) === character;
      return fits ? bytes.toString("latin1") : escapeUnit(character);
    });
  }
}

/** Decodes an ASCII DXF's caret escapes: a caret and a letter (`^J`) is a control character, and `^ ` is a caret. */
export function decodeCarets(text: string): string {
  if (!text.includes("^")) return text;
  return text.replace(/\^([ A-_])/g, (_, next) => (next === " " ? "^" : String.fromCharCode(next.charCodeAt(0) - 64)));
}

export function encodeCarets(text: string): string {
  return text.replace(/[^ -\uffff]|\^/g, (unit) =>
    unit === "^" ? "^ " : `^${String.fromCharCode(unit.charCodeAt(0) + 64)}`,
  );
}
