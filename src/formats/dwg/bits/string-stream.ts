// From 2007 on, DWG objects, the header and the classes keep their texts in a separate stream, after their data.
import { BitReader } from "./reader.ts";
import type { BitWriter } from "./writer.ts";

/** Finds an object's string stream from the bit where its handles start. The data ends where the returned reader starts. */
export function stringStream(data: Uint8Array, handlesStart: number): BitReader {
  let end = handlesStart - 1;
  const strings = new BitReader(data, end);
  let size = 0;
  if (strings.bit()) {
    strings.position = end -= 16;
    size = strings.rawShort();
    if (size & 0x8000) {
      strings.position = end -= 16;
      size = (size & 0x7fff) + strings.rawShort() * 0x8000;
    }
  }
  strings.position = end - size;
  strings.end = end;
  return strings;
}

/** Appends the string stream to an object's data: the texts, their size, and the bit that says whether there are any. */
export function appendStringStream(data: BitWriter, strings: BitWriter): void {
  const size = strings.position;
  if (size > 0) {
    data.append(strings);
    if (size >= 0x8000) data.rawShort(size >>> 15);
    data.rawShort(size >= 0x8000 ? (size & 0x7fff) | 0x8000 : size);
  }
  data.bit(size > 0);
}
