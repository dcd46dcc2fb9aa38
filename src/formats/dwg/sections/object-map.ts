// The object map, which gives each object's offset (specification chapter 23). For speed it avoids the bit reader.
import { messages } from "../../../base/messages/messages.ts";
import { crc16 } from "../bits/crc.ts";
import { handleOf, handleValue, NO_HANDLE } from "../bits/handles.ts";
import { Damage, requireRange } from "../damage.ts";

/** The objects' handles and offsets, as two lists of the same length in the order of the handles. */
export interface ObjectMap {
  readonly handles: readonly string[];
  /** Where each object starts in the section of objects. */
  readonly offsets: readonly number[];
}

/** AutoCAD ends a chunk of the object map once it has more bytes than this. */
const CHUNK_SIZE = 2031;
const MAX_CHUNK_SIZE = 2050;
/** Handles of up to this many hex digits are exact as numbers. */
const EXACT_DIGITS = 12;
const EXACT_LIMIT = 16 ** EXACT_DIGITS;
const DIGITS = Array.from({ length: 4096 }, (_, value) => handleOf(value));
const PADDED_DIGITS = DIGITS.map((digits) => digits.padStart(3, "0"));

/** Formats a number in upper-case hex. This is several times faster than `toString(16).toUpperCase()`. */
function hexOf(value: number): string {
  if (value < 4096) return DIGITS[value] as string;
  return hexOf(Math.floor(value / 4096)) + PADDED_DIGITS[value % 4096];
}

export function readObjectMap(data: Buffer): ObjectMap {
  const handles: string[] = [];
  const offsets: number[] = [];
  let isInOrder = true;
  for (let start = 0; start < data.length; ) {
    const size = requireRange(data, start, 2).readUInt16BE();
    if (size <= 2) break;
    const chunk = requireRange(data, start, size + 2);
    if (size > MAX_CHUNK_SIZE || crc16(chunk, 0, size) !== chunk.readUInt16BE(size)) {
      throw new Damage(messages().dwg.badObjectMap);
    }
    const first = handles.length;
    const rises = readChunk(chunk.subarray(2, size), handles, offsets);
    isInOrder &&= rises && compareHandles(handles[first - 1] ?? NO_HANDLE, handles[first] as string) < 0;
    start += chunk.length;
  }
  return isInOrder ? { handles, offsets } : sorted({ handles, offsets });
}

/** Sorts the object map, since some programs list handles out of order, or twice. The first entry counts. */
function sorted({ handles, offsets }: ObjectMap): ObjectMap {
  const places = new Map(handles.map((handle, index) => [handle, offsets[index] as number] as const).reverse());
  places.delete(NO_HANDLE);
  const inOrder = [...places.keys()].sort(compareHandles);
  return { handles: inOrder, offsets: inOrder.map((handle) => places.get(handle) as number) };
}

/**
 * Reads one chunk of the object map. Each entry is the step from the last handle and the step from the last offset, seven bits to
 * a byte. Returns whether the handles are certain to be in rising order.
 */
function readChunk(chunk: Buffer, handles: string[], offsets: number[]): boolean {
  let rises = true;
  let handle = 0;
  let largeHandle: bigint | undefined;
  let offset = 0;
  for (let at = 0; at < chunk.length; ) {
    const first = at;
    const former = handle;
    let byte = 0x80;
    for (let scale = 1; byte >= 0x80; scale *= 0x80) {
      byte = chunk[at++] ?? 0;
      handle += (byte & 0x7f) * scale;
    }
    if (!(handle < EXACT_LIMIT)) {
      const step = chunk.subarray(first, at).reduceRight((sum, each) => (sum << 7n) | BigInt(each & 0x7f), 0n);
      largeHandle = BigInt.asUintN(64, (largeHandle ?? BigInt(former)) + step);
    }
    let step = 0;
    let scale = 1;
    for (byte = chunk[at++] ?? 0; byte >= 0x80; byte = chunk[at++] ?? 0, scale *= 0x80) step += (byte & 0x7f) * scale;
    step += (byte & 0x3f) * scale;
    offset += byte & 0x40 ? -step : step;
    handles.push(largeHandle === undefined ? hexOf(handle) : handleOf(largeHandle));
    offsets.push(offset);
    rises &&= handle > former && largeHandle === undefined;
  }
  return rises;
}

export const compareHandles = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);

/** Writes the object map. `base` is added to every offset. */
export function writeObjectMap({ handles, offsets }: ObjectMap, base = 0): Buffer {
  const out = Buffer.allocUnsafe(handles.length * 16 + 8);
  let [start, size] = [0, 2];
  let [last, lastValue, lastOffset] = ["0", 0, 0];
  const endChunk = () => {
    out.writeUInt16BE(size - start, start);
    start = out.writeUInt16BE(crc16(out, start, size), size);
    size = start + 2;
    [last, lastValue, lastOffset] = ["0", 0, 0];
  };
  const put = (value: number, lastByteLimit: number, sign: number) => {
    let rest = value;
    for (; rest >= lastByteLimit; rest = Math.floor(rest / 0x80)) out[size++] = (rest % 0x80) | 0x80;
    out[size++] = rest | sign;
  };
  for (let index = 0; index < handles.length; index++) {
    const handle = handles[index] as string;
    const value = Number.parseInt(handle, 16);
    if (handle.length <= EXACT_DIGITS) put(value - lastValue, 0x80, 0);
    else {
      let step = handleValue(handle) - handleValue(last);
      for (; step >= 0x80n; step >>= 7n) out[size++] = Number(step & 0x7fn) | 0x80;
      out[size++] = Number(step);
    }
    const offset = base + (offsets[index] as number);
    put(Math.abs(offset - lastOffset), 0x40, offset < lastOffset ? 0x40 : 0);
    last = handle;
    lastValue = value;
    lastOffset = offset;
    if (size - start > CHUNK_SIZE) endChunk();
  }
  if (size > start + 2) endChunk();
  endChunk();
  return out.subarray(0, start);
}
