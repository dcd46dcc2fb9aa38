// The compression used by the DWG format of 2007: section 5.10 of the specification.
import { messages } from "../../../base/messages/messages.ts";
import { Damage } from "../damage.ts";
import { findMatches } from "./matches.ts";

/**
 * Literal bytes are stored out of order, in runs of 32 and a remainder. For each length of run, these are the sizes of
 * its pieces. The stored run has the pieces last to first, and the bytes of a piece in order.
 */
const PIECES = `,1,1 1,1 1 1,4,1 4,1 4 1,1 1 4 1,8,1 8,1 8 1,1 1 8 1,4 8,1 4 8,1 4 8 1,1 1 4 8 1,8 8,8 1 8,1 8 8 1,1 1 1 8 8,
4 8 8,1 4 8 8,1 1 4 8 8,1 1 1 4 8 8,8 8 8,8 1 8 8,1 8 1 8 8,1 1 8 1 8 8,4 8 8 8,1 4 8 8 8,1 1 4 8 8 8,1 4 8 8 8 1 1,8 8 8 8`;
const RUN = 32;

/** For each length of a run of literals, the position at which each of its bytes is stored. */
const PLACES = PIECES.split(",").map((pieces, length) => {
  let end = length;
  const places = (pieces.match(/\d/g) ?? []).map(Number).flatMap((size) => {
    end -= size;
    return Array.from({ length: size }, (_, index) => end + index);
  });
  return Uint8Array.from(places);
});

const SHORT_LITERALS = 7;
const MAX_DISTANCE = 0xffff;
const MAX_LENGTH = 0xffff;

/** Decompresses data, which must fill the whole of `target`. */
export function inflate2007(source: Uint8Array, target: Uint8Array): void {
  let from = 0;
  let to = 0;
  let literals = 0;
  let followsMatch = true;
  if ((source[0] as number) >> 4 === 2) {
    literals = (source[3] as number) & 7;
    from = 4;
  }
  while (from < source.length) {
    if (literals > 0) {
      if (from + literals > source.length || to + literals > target.length) break;
      while (literals > 0) {
        const places = PLACES[Math.min(literals, RUN)] as Uint8Array;
        for (let at = 0; at < places.length; at++) target[to++] = source[from + (places[at] as number)] as number;
        from += places.length;
        literals -= places.length;
      }
      followsMatch = false;
      continue;
    }
    if (to === target.length) break;
    let opcode = source[from++] as number;
    if (followsMatch && opcode < 0x10) {
      literals = opcode + 8;
      let more = opcode === 0x0f ? (source[from++] as number) : 0;
      literals += more;
      for (let full = 0xff; more === full; full = 0xffff) {
        more = (source[from++] as number) | ((source[from++] as number) << 8);
        literals += more;
      }
      continue;
    }
    if (followsMatch && opcode >= 0xf0) opcode &= 0x0f;

    let length = opcode & 0x0f;
    let distance = source[from++] as number;
    let last = distance;
    if (opcode >= 0x30) {
      distance = ((last & 0xf8) << 1) + length + 1;
      length = opcode >> 4;
    } else if (opcode >= 0x20) {
      distance |= (source[from++] as number) << 8;
      last = source[from++] as number;
      length &= 7;
      if (opcode & 8) {
        distance++;
        length += (last << 3) + 0x100;
        last = source[from++] as number;
        length += (last & 0xf8) << 8;
      } else length += last & 0xf8;
    } else {
      last = source[from++] as number;
      length += opcode >= 0x10 ? 3 : 0x13 + ((last >> 3) & 0x10);
      distance += ((last & (opcode >= 0x10 ? 0xf8 : 0x78)) << 5) + 1;
    }
    if (!(distance > 0 && distance <= to && to + length <= target.length)) break;
    for (const end = to + length; to < end; to++) target[to] = target[to - distance] as number;
    literals = last & SHORT_LITERALS;
    followsMatch = true;
  }
  if (to !== target.length) throw new Damage(messages().dwg.badCompression);
}

/** Compresses data. If that would not make it shorter, it returns the data itself, as the format then stores it. */
export function deflate2007(data: Buffer): Buffer {
  const matches = findMatches(data, SHORT_LITERALS + 1, MAX_DISTANCE, MAX_LENGTH);
  if (!matches[0]) return data;
  const out = Buffer.allocUnsafe(data.length + (data.length >> 2) + 16);
  let size = 0;
  const put = (...bytes: number[]) => {
    for (const byte of bytes) out[size++] = byte;
  };
  const putLiterals = (start: number, end: number) => {
    let rest = end - start - 8;
    if (rest >= 0) put(Math.min(rest, 0x0f));
    rest -= 0x0f;
    if (rest >= 0) put(Math.min(rest, 0xff));
    for (rest -= 0xff; rest >= 0; rest -= 0xffff) size = out.writeUInt16LE(Math.min(rest, 0xffff), size);
    for (let at = start; at < end; ) {
      const places = PLACES[Math.min(end - at, RUN)] as Uint8Array;
      for (const place of places) out[size + place] = data[at++] as number;
      size += places.length;
    }
  };

  putLiterals(0, matches[0].position);
  let followsMatch = false;
  for (const [index, { position, length, distance }] of matches.entries()) {
    const next = matches[index + 1]?.position ?? data.length;
    const literals = next - position - length;
    const few = literals <= SHORT_LITERALS ? literals : 0;
    const back = distance - 1;
    if (length <= 14 && back < 0x200) put((length << 4) | (back & 0x0f), ((back >> 1) & 0xf8) | few);
    else if (length <= 18 && back < 0x2000) put(0x10 | (length - 3), back, ((back >> 5) & 0xf8) | few);
    else if (length > 18 && length <= 50 && back < 0x1000) {
      const extra = length - 0x13;
      put((followsMatch ? 0xf0 : 0) | (extra & 0x0f), back, ((extra & 0x10) << 3) | ((back >> 5) & 0x78) | few);
    } else if (length < 0x100) put(0x20 | (length & 7), distance, distance >> 8, (length & 0xf8) | few);
    else put(0x28 | (length & 7), back, back >> 8, (length - 0x100) >> 3, (((length - 0x100) >> 8) & 0xf8) | few);
    putLiterals(position + length, next);
    followsMatch = literals === 0;
  }
  return size < data.length ? out.subarray(0, size) : data;
}
