import type { Vec2, Vec3 } from "../../../geometry/vector.ts";
import { BACKWARD, FORWARD, NEXT, NO_HANDLE, offsetHandle, PREVIOUS } from "./handles.ts";
import { endedEarly, impossibleValue } from "./malformed.ts";

const double = new Float64Array(1);
const doubleBytes = new Uint8Array(double.buffer);
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase());
/** Up to this length, a text is built more quickly by hand than through a buffer. */
const SHORT_TEXT = 12;
const PADDED_HEX = HEX.map((digits) => digits.padStart(2, "0"));

/** Reads DWG's packed value types (bit codes; specification, chapter 2). Reading past `end` throws `MalformedData`. */
export class BitReader {
  readonly data: Uint8Array;
  /** The read position. It and `end` count bits from the start of `data`. */
  position: number;
  end: number;
  /** The reference code of the handle that was read last. */
  handleCode = 0;

  constructor(data: Uint8Array, position = 0, end = data.length * 8) {
    this.data = data;
    this.position = position;
    this.end = Math.min(end, data.length * 8);
  }

  get remaining(): number {
    return this.end - this.position;
  }

  /** Skips this many bits, and returns the position where they start. */
  skip(bits: number): number {
    const start = this.position;
    if (start + bits > this.end || bits < 0 || start < 0) throw endedEarly();
    this.position = start + bits;
    return start;
  }

  private byteAt(position: number): number {
    const index = position >>> 3;
    const shift = position & 7;
    const first = this.data[index] as number;
    return shift === 0 ? first : ((first << shift) | ((this.data[index + 1] as number) >> (8 - shift))) & 0xff;
  }

  /** Reads one bit (bit code B). */
  bit(): number {
    const at = this.skip(1);
    return ((this.data[at >>> 3] as number) >> (7 - (at & 7))) & 1;
  }

  /** Reads two bits (bit code BB). */
  bitPair(): number {
    const at = this.skip(2);
    const byte = this.data[at >>> 3] as number;
    const shift = at & 7;
    return shift < 7 ? (byte >> (6 - shift)) & 3 : ((byte & 1) << 1) | ((this.data[(at >>> 3) + 1] as number) >> 7);
  }

  /** Reads up to 31 bits, the highest first. */
  bits(count: number): number {
    let value = 0;
    for (let index = 0; index < count; index++) value = (value << 1) | this.bit();
    return value;
  }

  /** Reads an unsigned byte (bit code RC). */
  rawChar(): number {
    return this.byteAt(this.skip(8));
  }

  /** Reads an unsigned 16-bit integer (bit code RS). */
  rawShort(): number {
    const at = this.skip(16);
    return this.byteAt(at) | (this.byteAt(at + 8) << 8);
  }

  /** Reads an unsigned 32-bit integer (bit code RL). */
  rawLong(): number {
    return this.rawShort() + this.rawShort() * 0x10000;
  }

  /** Reads an unsigned 64-bit integer (bit code RLL). */
  rawLongLong(): bigint {
    return BigInt(this.rawLong()) | (BigInt(this.rawLong()) << 32n);
  }

  /** Reads a plain 64-bit double (bit code RD). */
  rawDouble(): number {
    const at = this.skip(64);
    const { data } = this;
    const start = at >>> 3;
    const shift = 8 - (at & 7);
    let window = data[start] as number;
    for (let index = 0; index < 8; index++) {
      window = (window << 8) | (data[start + index + 1] ?? 0);
      doubleBytes[index] = window >> shift;
    }
    return double[0] as number;
  }

  /** Reads a packed, signed 16-bit integer (bit code BS). */
  bitShort(): number {
    const form = this.bitPair();
    if (form === 0) return (this.rawShort() << 16) >> 16;
    return form === 1 ? this.rawChar() : form === 2 ? 0 : 256;
  }

  /** Reads a packed, signed 32-bit integer (bit code BL). */
  bitLong(): number {
    const form = this.bitPair();
    if (form === 3) throw impossibleValue("BL");
    return form === 0 ? this.rawLong() | 0 : form === 1 ? this.rawChar() : 0;
  }

  /** Reads a packed 64-bit integer (bit code BLL). Its length always takes three bits, whatever the specification says. */
  bitLongLong(): bigint {
    const length = this.bits(3);
    let value = 0n;
    for (let index = 0; index < length; index++) value |= BigInt(this.rawChar()) << BigInt(index * 8);
    return value;
  }

  /** Reads a packed double (bit code BD). */
  bitDouble(): number {
    const form = this.bitPair();
    if (form === 3) throw impossibleValue("BD");
    return form === 0 ? this.rawDouble() : form === 1 ? 1 : 0;
  }

  /** Reads a double that is stored as only the bytes that differ from `usual` (bit code DD). */
  defaultDouble(usual: number): number {
    const form = this.bitPair();
    if (form === 0) return usual;
    if (form === 3) return this.rawDouble();
    double[0] = usual;
    if (form === 2) {
      doubleBytes[4] = this.rawChar();
      doubleBytes[5] = this.rawChar();
    }
    for (let index = 0; index < 4; index++) doubleBytes[index] = this.rawChar();
    return double[0] as number;
  }

  /** Reads a 2D point as two plain doubles (bit code 2RD). */
  rawPoint2(): Vec2 {
    return [this.rawDouble(), this.rawDouble()];
  }

  /** Reads a 3D point as three packed doubles (bit code 3BD). */
  bitPoint3(): Vec3 {
    return [this.bitDouble(), this.bitDouble(), this.bitDouble()];
  }

  /** Reads an unsigned integer of variable length in bytes (bit code MC). It is exact up to 53 bits. */
  modularChar(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.rawChar();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw impossibleValue("MC");
  }

  /** Reads an integer of variable length in 16-bit words (bit code MS). */
  modularShort(): number {
    const low = this.rawShort();
    if (low < 0x8000) return low;
    const high = this.rawShort();
    if (high >= 0x8000) throw impossibleValue("MS");
    return (low & 0x7fff) + high * 0x8000;
  }

  /** Reads an object's type number as stored from 2010 on (bit code OT). Older files use `bitShort`. */
  objectType(): number {
    const form = this.bitPair();
    return form === 0 ? this.rawChar() : form === 1 ? this.rawChar() + 0x1f0 : this.rawShort();
  }

  /** Reads a handle (bit code H). `base` is the current object's own handle, from which some pointers are counted. */
  handle(base = NO_HANDLE): string {
    const head = this.rawChar();
    const length = head & 15;
    if (length > 8) throw impossibleValue("H");
    let digits = "";
    for (let index = 0; index < length; index++) {
      const byte = this.rawChar();
      if (digits) digits += PADDED_HEX[byte];
      else if (byte) digits = HEX[byte] as string;
    }
    digits ||= NO_HANDLE;
    const code = head >> 4;
    this.handleCode = code;
    if (code < NEXT) return digits;
    if (code === NEXT || code === PREVIOUS) return offsetHandle(base, "1", code === NEXT ? 1 : -1);
    if (code === FORWARD || code === BACKWARD) return offsetHandle(base, digits, code === FORWARD ? 1 : -1);
    throw impossibleValue("H");
  }

  /** Reads a copy of the next `count` bytes. */
  bytes(count: number): Buffer {
    const at = this.skip(count * 8);
    const bytes = Buffer.allocUnsafe(count);
    if ((at & 7) === 0 && count > 64) bytes.set(this.data.subarray(at >>> 3, (at >>> 3) + count));
    else for (let index = 0; index < count; index++) bytes[index] = this.byteAt(at + index * 8);
    return bytes;
  }

  /** Reads `count` characters of one byte each. */
  latin1(count: number): string {
    if (count > SHORT_TEXT) return this.bytes(count).toString("latin1");
    let text = "";
    for (let index = 0; index < count; index++) text += String.fromCharCode(this.rawChar());
    return text;
  }

  /** Reads `count` characters of two bytes each. */
  utf16(count: number): string {
    if (count > SHORT_TEXT) return this.bytes(count * 2).toString("utf16le");
    let text = "";
    for (let index = 0; index < count; index++) text += String.fromCharCode(this.rawShort());
    return text;
  }

  /** Reads a text (bit code T) as one character for each byte, with any terminating zero. `CodePage` decodes it. */
  byteText(): string {
    return this.latin1(this.bitShort() & 0xffff);
  }

  /** Reads a UTF-16 text (bit code TU), with any terminating zero. */
  unicodeText(): string {
    return this.utf16(this.bitShort() & 0xffff);
  }
}
