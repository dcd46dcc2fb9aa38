import { currentCodePage } from "../../base/code-page.ts";
import { iconv } from "../../base/decode.ts";
import type { Target } from "../../base/target.ts";
import { escapeUnit } from "../../formats/text-codec.ts";

export interface EncodedSource {
  bytes: Uint8Array;
  encoding: string;
  /** Characters that the encoding lacks, written as \U+XXXX. */
  escaped: string[];
}

/** Windows code pages to try after the user's own. The first that can encode the most wins, so small ones come first. */
const CODE_PAGES = ["cp1252", "cp1251", "cp1250", "cp1254", "cp1253", "gbk", "shift_jis", "cp949", "cp1258", "cp874"];

/** Matches Japanese kana. GBK can encode them too, but Japanese Windows does not read GBK. */
const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;

function lackedBy(encoding: string, characters: readonly string[]): string[] {
  // GBK's four-byte extension is not part of Windows code page 936.
  return characters.filter((character) => {
    const bytes = iconv().encode(character, encoding);
    return bytes.length > 2 || iconv().decode(bytes, encoding) !== character;
  });
}

/** Encodes Lisp source so that the target CAD can load it. Before 2021, AutoLISP reads only the system's code page. */
export function encodeForTarget(text: string, target: Target): EncodedSource {
  const characters = [...new Set(text.match(/[^\0-\x7f]/gu))];
  if (characters.length === 0) return { bytes: Buffer.from(text), encoding: "ASCII", escaped: [] };
  if (target.unicode) return { bytes: Buffer.from(`\ufeff${text}`), encoding: "UTF-8 with BOM", escaped: [] };
  const own = currentCodePage()?.replace("cp936", "gbk");
  const { encoding, escaped } = [...(own ? [own] : []), ...(KANA.test(text) ? ["shift_jis"] : []), ...CODE_PAGES]
    .map((name) => ({ encoding: name, escaped: lackedBy(name, characters) }))
    .reduce((best, next) => (next.escaped.length < best.escaped.length ? next : best));
  const writable = text.replace(/[^\0-\x7f]/gu, (each) =>
    escaped.includes(each) ? each.split("").map(escapeUnit).join("") : each,
  );
  return { bytes: iconv().encode(writable, encoding), encoding: encoding.toUpperCase(), escaped };
}
