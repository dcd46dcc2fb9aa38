// The compression used by the DWG formats of 2004 and of 2010 on: section 4.7 of the specification.
import { messages } from "../../../base/messages/messages.ts";
import { Damage } from "../damage.ts";
import { findMatches } from "./matches.ts";

const END = 0x11;
const NEAR = { distance: 0x400, length: 14 };
const MIDDLE_DISTANCE = 0x4000;
/** The farthest match that we write. 0xBFFF is allowed, but readers follow the specification's wrong opcodes beyond this. */
const MAX_DISTANCE = 0x7fff;
const FIRST_LITERALS = 4;
/** From this length on, a native copy is faster than a loop. */
const LONG_COPY = 48;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Decompresses into `target` from its start, and returns the number of bytes produced. */
export function inflate2004(source: Uint8Array, target: Uint8Array): number {
  const [input, output] = [viewOf(source), viewOf(target)];
  let from = 0;
  let to = 0;
  let opcode = source[from++] as number;
  let literals = 0;
  while (from <= source.length) {
    if (literals === 0 && opcode < 0x10) {
      literals = opcode + 3;
      if (opcode === 0) {
        for (literals += 0x0f; source[from] === 0; from++) literals += 0xff;
        literals += source[from++] as number;
      }
      if (!(from + literals <= source.length)) break;
    } else if (literals > 0) from--;
    if (literals > 0) {
      if (to + literals > target.length) break;
      for (; literals >= 4; literals -= 4, from += 4, to += 4) output.setInt32(to, input.getInt32(from, true), true);
      for (; literals > 0; literals--) target[to++] = source[from++] as number;
      opcode = source[from++] as number;
    }
    if (opcode === END) return to;

    let length: number;
    let distance: number;
    if (opcode >= 0x40) {
      length = (opcode >> 4) - 1;
      distance = (((source[from++] as number) << 2) | ((opcode >> 2) & 3)) + 1;
      literals = opcode & 3;
    } else if (opcode >= 0x10) {
      const mask = opcode >= 0x20 ? 0x1f : 0x07;
      length = (opcode & mask) + 2;
      if (length === 2) {
        for (length += mask; source[from] === 0; from++) length += 0xff;
        length += source[from++] as number;
      }
      const first = source[from++] as number;
      distance = (first >> 2) | ((source[from++] as number) << 6);
      distance += opcode >= 0x20 ? 1 : MIDDLE_DISTANCE + ((opcode & 8) << 11);
      literals = first & 3;
    } else break;
    if (distance > to || !(to + length <= target.length)) break;
    if (length >= LONG_COPY && distance >= length) {
      target.copyWithin(to, to - distance, to - distance + length);
      to += length;
    } else {
      const end = to + length;
      for (; distance >= 4 && to + 4 <= end; to += 4) output.setInt32(to, output.getInt32(to - distance, true), true);
      for (; to < end; to++) target[to] = target[to - distance] as number;
    }
    opcode = source[from++] as number;
  }
  throw new Damage(messages().dwg.badCompression);
}

/** Compresses data, which must have at least four bytes. */
export function deflate2004(data: Buffer): Buffer {
  const out = Buffer.allocUnsafe(data.length + (data.length >> 3) + 16);
  let size = 0;
  /** A count that does not fit in its opcode is written after it, as zeros that each stand for 255, and a last byte. */
  const putCounted = (opcode: number, count: number, mask: number) => {
    out[size++] = count <= mask ? opcode | count : opcode;
    if (count <= mask) return;
    let rest = count - mask;
    for (; rest > 0xff; rest -= 0xff) out[size++] = 0;
    out[size++] = rest;
  };
  const putLiterals = (start: number, end: number) => {
    if (end - start > 3) putCounted(0, end - start - 3, 0x0f);
    for (let at = start; at < end; at++) out[size++] = data[at] as number;
  };

  const matches = findMatches(data, FIRST_LITERALS, MAX_DISTANCE, data.length);
  putLiterals(0, matches[0]?.position ?? data.length);
  for (const [index, { position, length, distance }] of matches.entries()) {
    const next = matches[index + 1]?.position ?? data.length;
    const literals = next - position - length;
    const few = literals <= 3 ? literals : 0;
    if (distance <= NEAR.distance && length <= NEAR.length) {
      out[size++] = ((length + 1) << 4) | (((distance - 1) & 3) << 2) | few;
      out[size++] = (distance - 1) >> 2;
    } else {
      const isMiddle = distance <= MIDDLE_DISTANCE;
      putCounted(isMiddle ? 0x20 : 0x10, length - 2, isMiddle ? 0x1f : 0x07);
      size = out.writeUInt16LE(((distance - (isMiddle ? 1 : MIDDLE_DISTANCE)) << 2) | few, size);
    }
    putLiterals(position + length, next);
  }
  return out.subarray(0, out.writeUIntLE(END, size, 3));
}
