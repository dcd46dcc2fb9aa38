// Reads and writes long texts and binary data, which a DXF cuts into several tags.
import type { Tag, Tags } from "../../../tags.ts";
import { COUNTED_BYTES, TV } from "./bit-codes.ts";
import type { Filer } from "./filer.ts";

const TEXT_CHUNK = 250;
const HEX_CHUNK = 254;

export function textChunks(text: string, size = TEXT_CHUNK): string[] {
  const chunks: string[] = [];
  let start = 0;
  while (text.length - start >= size) {
    // The cut never falls inside a surrogate pair.
    const end = start + size - ((text.charCodeAt(start + size - 1) & 0xfc00) === 0xd800 ? 1 : 0);
    chunks.push(text.slice(start, end));
    start = end;
  }
  return [...chunks, text.slice(start)];
}

/** Reads or writes a long text, whose last piece has the group code `last`, and whose earlier ones have `earlier`. */
export function longText(filer: Filer, last: number, earlier: number, size?: number): string {
  const text = filer.store(TV, filer.takeAll(earlier).join("") + filer.takeText(last));
  const chunks = textChunks(text, size);
  for (const [index, chunk] of chunks.entries()) filer.show(index < chunks.length - 1 ? earlier : last, chunk);
  return text;
}

/** Joins each text that is in pieces into one tag. `lastCodes` maps the earlier pieces' group code to the last one's. */
export function joinPieces(tags: Tags, lastCodes: Readonly<Record<number, number>>): Tags {
  const joined: Tag[] = [];
  let earlier = 0;
  for (const [index, [code, value]] of tags.entries()) {
    const continues = code === earlier || code === lastCodes[earlier];
    const text = continues ? `${joined.pop()?.[1]}${value}` : value;
    const next = tags[index + 1]?.[0];
    const isLast = continues && code !== earlier;
    earlier =
      !isLast && next !== undefined && code in lastCodes && (next === code || next === lastCodes[code]) ? code : 0;
    joined.push([code, text]);
  }
  return joined;
}

export function takeBinary(filer: Filer, code = 310): Buffer {
  return Buffer.from(filer.takeAll(code).join(""), "hex");
}

export function showBinary(filer: Filer, data: Buffer, code = 310): void {
  if (!filer.reading) return;
  const hex = data.toString("hex").toUpperCase();
  for (let start = 0; start < hex.length; start += HEX_CHUNK) filer.show(code, hex.slice(start, start + HEX_CHUNK));
}

/** Reads or writes counted bytes. Their tags are groups 310, after the count if `countCode` is given. */
export function binary(filer: Filer, countCode?: number): Buffer {
  if (countCode) filer.take(countCode);
  const data = filer.store(COUNTED_BYTES, takeBinary(filer));
  if (countCode) filer.show(countCode, data.length);
  showBinary(filer, data);
  return data;
}
