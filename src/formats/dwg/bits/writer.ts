import type { Vec2, Vec3 } from "../../../geometry/vector.ts";
import { BACKWARD, FORWARD, handleOf, handleValue, NEXT, NO_HANDLE, PREVIOUS, SOFT_POINTER } from "./handles.ts";
import type { BitReader } from "./reader.ts";

const doubles = new Float64Array(2);
const doubleBytes = new Uint8Array(doubles.buffer);

/** The first buffer's size. V8 makes a typed array this small quickly, as long as no view of it is taken. */
const FIRST_SIZE = 64;

const byteLength = (handle: string): number => (handle === NO_HANDLE ? 0 : (handle.length + 1) >> 1);

/** Writes the packed values that `BitReader` reads, each in its shortest form. */
export class BitWriter {
  private data: Uint8Array = new Uint8Array(FIRST_SIZE);
  /** How many bits have been written. */
  position = 0;

  /** Returns what has been written, padded with zeros to a whole byte. */
  toBytes(): Buffer {
    const bytes = Buffer.allocUnsafe((this.position + 7) >>> 3);
    if (this.data.length > FIRST_SIZE) bytes.set(this.data.subarray(0, bytes.length));
    else for (let index = 0; index < bytes.length; index++) bytes[index] = this.data[index] as number;
    return bytes;
  }

  private reserve(bits: number): void {
    const needed = ((this.position + bits) >>> 3) + 2;
    if (needed <= this.data.length) return;
    const larger = Buffer.allocUnsafe(Math.max(needed, this.data.length * 4)).fill(0);
    larger.set(this.data);
    this.data = larger;
  }

  /** Writes the low `count` bits of `value`, at most 8, at a position that holds only zeros so far. */
  private put(position: number, value: number, count: number): void {
    const index = position >>> 3;
    const shifted = (value & ((1 << count) - 1)) << (16 - count - (position & 7));
    this.data[index] = (this.data[index] as number) | (shifted >> 8);
    this.data[index + 1] = (this.data[index + 1] as number) | (shifted & 0xff);
  }

  /** Writes up to 8 bits, the highest first. */
  bits(value: number, count: number): void {
    this.reserve(count);
    this.put(this.position, value, count);
    this.position += count;
  }

  bit(value: number | boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  bitPair(value: number): void {
    this.bits(value, 2);
  }

  rawChar(value: number): void {
    this.bits(value, 8);
  }

  rawShort(value: number): void {
    this.bits(value, 8);
    this.bits(value >> 8, 8);
  }

  rawLong(value: number): void {
    this.rawShort(value);
    this.rawShort(value >>> 16);
  }

  /** Fills in a 32-bit integer that was written as zero, such as a size that was not known yet. */
  patchRawLong(position: number, value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.put(position + shift, value >>> shift, 8);
  }

  rawLongLong(value: bigint): void {
    this.rawLong(Number(BigInt.asUintN(32, value)));
    this.rawLong(Number(BigInt.asUintN(32, value >> 32n)));
  }

  rawDouble(value: number): void {
    doubles[0] = value;
    this.doubleBytes(0, 8);
  }

  private doubleBytes(from: number, to: number): void {
    for (let index = from; index < to; index++) this.bits(doubleBytes[index] as number, 8);
  }

  bitShort(value: number): void {
    const form = value === 0 ? 2 : value === 256 ? 3 : value > 0 && value < 256 ? 1 : 0;
    this.bitPair(form);
    if (form === 0) this.rawShort(value);
    else if (form === 1) this.rawChar(value);
  }

  bitLong(value: number): void {
    const form = value === 0 ? 2 : value > 0 && value < 256 ? 1 : 0;
    this.bitPair(form);
    if (form === 0) this.rawLong(value);
    else if (form === 1) this.rawChar(value);
  }

  bitLongLong(value: bigint): void {
    const length = byteLength(handleOf(value));
    this.bits(length, 3);
    for (let index = 0; index < length; index++) this.rawChar(Number((value >> BigInt(index * 8)) & 0xffn));
  }

  bitDouble(value: number): void {
    const form = Object.is(value, 0) ? 2 : value === 1 ? 1 : 0;
    this.bitPair(form);
    if (form === 0) this.rawDouble(value);
  }

  defaultDouble(value: number, usual: number): void {
    doubles[0] = value;
    doubles[1] = usual;
    let differing = 8;
    while (differing > 0 && doubleBytes[differing - 1] === doubleBytes[differing + 7]) differing--;
    const form = differing === 0 ? 0 : differing <= 4 ? 1 : differing <= 6 ? 2 : 3;
    this.bitPair(form);
    if (form === 2) this.doubleBytes(4, 6);
    if (form > 0) this.doubleBytes(0, form === 3 ? 8 : 4);
  }

  rawPoint2(point: Vec2 | Vec3): void {
    this.rawDouble(point[0]);
    this.rawDouble(point[1]);
  }

  bitPoint3(point: Vec2 | Vec3): void {
    this.bitDouble(point[0]);
    this.bitDouble(point[1]);
    this.bitDouble(point[2] ?? 0);
  }

  modularChar(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.rawChar((rest % 0x80) | 0x80);
    this.rawChar(rest);
  }

  modularShort(value: number): void {
    if (value >= 0x8000) this.rawShort((value & 0x7fff) | 0x8000);
    this.rawShort(value >= 0x8000 ? value >>> 15 : value);
  }

  objectType(type: number): void {
    const form = type < 0x100 ? 0 : type >= 0x1f0 && type < 0x2f0 ? 1 : 2;
    this.bitPair(form);
    if (form === 2) this.rawShort(type);
    else this.rawChar(form === 1 ? type - 0x1f0 : type);
  }

  /** Writes a full handle (bit code H). `code` is its kind of reference, or 0 for an object's own handle. */
  handle(code: number, handle: string): void {
    const length = byteLength(handle);
    this.rawChar((code << 4) | length);
    for (let end = handle.length - 2 * (length - 1); length > 0 && end <= handle.length; end += 2) {
      this.rawChar(Number.parseInt(handle.slice(Math.max(0, end - 2), end), 16));
    }
  }

  /** Writes a soft pointer as a distance from `base`, if that gives a smaller number or `always` is set. */
  relativeHandle(handle: string, base: string, always = false): void {
    const difference = handleValue(handle) - handleValue(base);
    const distance = handleOf(difference < 0n ? -difference : difference);
    if (handle === NO_HANDLE) this.handle(SOFT_POINTER, handle);
    else if (distance === "1") this.handle(difference > 0n ? NEXT : PREVIOUS, NO_HANDLE);
    else if (!always && handleValue(distance) >= handleValue(handle)) this.handle(SOFT_POINTER, handle);
    else this.handle(difference > 0n ? FORWARD : BACKWARD, distance);
  }

  bytes(bytes: Uint8Array): void {
    this.reserve(bytes.length * 8);
    if ((this.position & 7) === 0) this.data.set(bytes, this.position >>> 3);
    else
      for (let index = 0; index < bytes.length; index++) this.put(this.position + index * 8, bytes[index] as number, 8);
    this.position += bytes.length * 8;
  }

  /** Copies bits from a reader, by default all that it has left. */
  copy(source: BitReader, count = source.remaining): void {
    this.bytes(source.bytes(count >>> 3));
    this.bits(source.bits(count & 7), count & 7);
  }

  /** Appends all that another writer has written. */
  append(other: BitWriter): void {
    this.reserve(other.position + 8);
    for (let bit = 0; bit < other.position; bit += 8) this.put(this.position + bit, other.data[bit >>> 3] as number, 8);
    this.position += other.position;
  }

  /** Writes a text (bit code T) from a string with one character for each byte. */
  byteText(stored: string): void {
    this.bitShort(stored.length);
    this.bytes(Buffer.from(stored, "latin1"));
  }

  unicodeText(text: string): void {
    this.bitShort(text.length);
    this.bytes(Buffer.from(text, "utf16le"));
  }
}
