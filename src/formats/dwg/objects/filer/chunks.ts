// A DXF cuts long texts and binary data into several tags.
import { COUNTED_BYTES, TV } from "./bit-codes.ts";
import type { Filer } from "./filer.ts";

const TEXT_CHUNK = 250;
const HEX_CHUNK = 254;

export function textChunks(text: string, size = TEXT_CHUNK): string[] {
  const chunks: string[] = [];
  let start = 0;
  while (text.length - start >= size) {
    // A surrogate pair stays together.
    const end = start + size - ((text.charCodeAt(start + size - 1) & 0xfc00) === 0xd800 ? 1 : 0);
    chunks.push(text.slice(start, end));
    start = end;
  }
  return [...chunks, text.slice(start)];
}

/** A text whose last piece has the group `last`, and whose earlier ones have `earlier`. */
export function longText(filer: Filer, last: number, earlier: number, size?: number): string {
  const text = filer.store(TV, filer.takeAll(earlier).join("") + filer.takeText(last));
  const chunks = textChunks(text, size);
  for (const [index, chunk] of chunks.entries()) filer.show(index < chunks.length - 1 ? earlier : last, chunk);
  return text;
}

/** A text whose first piece has the group `first`, and whose later ones have `later`. */
export function continuedText(filer: Filer, first: number, later: number): string {
  const text = filer.store(TV, filer.takeText(first) + filer.takeAll(later).join(""));
  for (const [index, chunk] of textChunks(text).entries()) filer.show(index ? later : first, chunk);
  return text;
}

export function takeBinary(filer: Filer, code = 310): Buffer {
  return Buffer.from(filer.takeAll(code).join(""), "hex");
}

export function showBinary(filer: Filer, data: Buffer, code = 310): void {
  if (!filer.reading) return;
  const hex = data.toString("hex").toUpperCase();
  for (let start = 0; start < hex.length; start += HEX_CHUNK) filer.show(code, hex.slice(start, start + HEX_CHUNK));
}

/** Counted bytes, shown as 310 after their count, if that has a group. */
export function binary(filer: Filer, countCode?: number): Buffer {
  if (countCode) filer.take(countCode);
  const data = filer.store(COUNTED_BYTES, takeBinary(filer));
  if (countCode) filer.show(countCode, data.length);
  showBinary(filer, data);
  return data;
}
