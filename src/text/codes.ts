import { decodeMultibyte } from "../base/decode.ts";

const SYMBOLS: Record<string, string> = { c: "Ø", d: "°", p: "±", "%": "%" };
const CHARACTER_CODE = /%%([cdp%])|%%(\d{3})|\\U\+([0-9a-f]{4})|\\M\+([1-5])([0-9a-f]{4})/gi;

/** Replaces the codes that stand for one character: `%%c`, `%%176`, `\U+4E2D`, `\M+5D6D0`. */
export function decodeCharacters(text: string): string {
  return text.replace(CHARACTER_CODE, (code, symbol, decimal, unicode, page, bytes) => {
    if (symbol) return SYMBOLS[symbol.toLowerCase()]!;
    if (decimal) return String.fromCharCode(Number(decimal));
    if (unicode) return String.fromCharCode(Number.parseInt(unicode, 16));
    return decodeMultibyte(page, bytes) ?? code;
  });
}

export interface Decorations {
  underline: boolean;
  overline: boolean;
  strike: boolean;
}

export const UNDECORATED: Decorations = { underline: false, overline: false, strike: false };
export const DECORATION_LETTERS: Record<string, keyof Decorations> = { u: "underline", o: "overline", k: "strike" };

/** Splits single-line text at the codes for underline (`%%u`), overline (`%%o`) and strikethrough (`%%k`). */
export function parseSingleLine(text: string): ({ text: string } & Decorations)[] {
  const runs = [{ text: "", ...UNDECORATED }];
  text.split(/(%%[%uok])/i).forEach((part, index) => {
    const last = runs.at(-1)!;
    const toggled = index % 2 ? DECORATION_LETTERS[part[2]!.toLowerCase()] : undefined;
    if (toggled) runs.push({ ...last, text: "", [toggled]: !last[toggled] });
    else last.text += decodeCharacters(part);
  });
  return runs.filter((run) => run.text);
}
