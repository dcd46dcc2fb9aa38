// From 2007 on, an object, the header and the classes keep their texts apart, between their data and their handles.
import { BitReader } from "./reader.ts";
import type { BitWriter } from "./writer.ts";

/** Finds the texts from the bit at which the handles start. The data ends at the position of the reader returned. */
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

/** Ends the data with the texts, their size and the bit that says whether there are any. */
export function appendStringStream(data: BitWriter, strings: BitWriter): void {
  const size = strings.position;
  if (size > 0) {
    data.append(strings);
    if (size >= 0x8000) data.rawShort(size >>> 15);
    data.rawShort(size >= 0x8000 ? (size & 0x7fff) | 0x8000 : size);
  }
  data.bit(size > 0);
}
