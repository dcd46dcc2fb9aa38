// From 2007 on, an object, the header and the classes keep their texts apart, between their data and their handles.
import { BitReader } from "./reader.ts";
import type { BitWriter } from "./writer.ts";

/** Finds the texts from the bit at which the handles start. The data ends at the position of the reader returned. */
export function stringStream(data: Uint8Array, handlesStart: number): BitReader {
  let end = handlesStart - 1;
  if (!new BitReader(data, end).bit()) return new BitReader(data, end, end);
  end -= 16;
  let size = new BitReader(data, end).rawShort();
  if (size & 0x8000) {
    end -= 16;
    size = (size & 0x7fff) + new BitReader(data, end).rawShort() * 0x8000;
  }
  return new BitReader(data, end - size, end);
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
