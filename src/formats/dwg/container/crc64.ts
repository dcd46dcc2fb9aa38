// The two 64-bit CRCs of a 2007 file: section 5.12 of the specification. Each works on two 32-bit halves, for speed.
import { inWordOrder } from "./checksums.ts";

const NORMAL_POLYNOMIAL = 0x42f0e1eba9ea3693n;
const MIRRORED_POLYNOMIAL = 0x95ac9329ac4bc9b5n;

export const to64 = (value: bigint): bigint => BigInt.asUintN(64, value);
const lowHalf = (value: bigint): number => Number(BigInt.asIntN(32, value));
const highHalf = (value: bigint): number => lowHalf(value >> 32n);
const joined = (high: number, low: number): bigint => (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);

/** Builds a CRC table on first use, since most files are not 2007. Each entry is its high half and then its low half. */
function lazyTable(start: (byte: bigint) => bigint, step: (crc: bigint) => bigint): () => Int32Array {
  let table: Int32Array | undefined;
  const entry = (_: unknown, byte: number) => {
    let crc = start(BigInt(byte));
    for (let bit = 0; bit < 8; bit++) crc = step(crc);
    return [highHalf(crc), lowHalf(crc)];
  };
  return () => {
    table ??= Int32Array.from(Array.from({ length: 256 }, entry).flat());
    return table;
  };
}

const normalTable = lazyTable(
  (byte) => byte << 56n,
  (crc) => to64(crc << 1n) ^ (crc >> 63n ? NORMAL_POLYNOMIAL : 0n),
);
const mirroredTable = lazyTable(
  (byte) => byte,
  (crc) => (crc >> 1n) ^ (crc & 1n ? MIRRORED_POLYNOMIAL : 0n),
);

export function normalCrc(seed: bigint, bytes: Uint8Array): bigint {
  const table = normalTable();
  let [high, low] = [highHalf(seed), lowHalf(seed)];
  for (const byte of inWordOrder(bytes)) {
    const entry = (byte ^ (high >>> 24)) * 2;
    high = ((high << 8) | (low >>> 24)) ^ (table[entry] as number);
    low = (low << 8) ^ (table[entry + 1] as number);
  }
  return joined(~high, ~low);
}

export function mirroredCrc(seed: bigint, bytes: Uint8Array): bigint {
  const table = mirroredTable();
  const ordered = inWordOrder(bytes);
  let high = highHalf(seed);
  let low = lowHalf(seed);
  for (let at = 0; at < ordered.length; at++) {
    const entry = ((low ^ (ordered[at] as number)) & 0xff) * 2;
    low = ((low >>> 8) | (high << 24)) ^ (table[entry + 1] as number);
    high = (high >>> 8) ^ (table[entry] as number);
  }
  return joined(high, low);
}

const stirred = (seed: bigint, length: number): bigint => to64((seed + BigInt(length)) * 0x343fdn + 0x269ec3n);

/** Computes the starting value of a page's CRC. The specification calls this UpdateSeed1. */
export function pageSeed(seed: bigint, length: number): bigint {
  const value = stirred(seed, length);
  return to64(~(value | (value * (0x343fdn << 32n) + (0x269ec3n << 32n))));
}

/** Computes the starting value of the file header's CRC. The specification calls this UpdateSeed2. */
export function headerSeed(seed: bigint, length: number): bigint {
  return to64(~(stirred(seed, length) * ((1n << 32n) + 0x343fdn) + BigInt(length) + 0x269ec3n));
}

export const pageCrc = (seed: bigint, bytes: Uint8Array): bigint => mirroredCrc(pageSeed(seed, bytes.length), bytes);
