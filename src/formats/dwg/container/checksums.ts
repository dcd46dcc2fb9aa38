// The 32-bit checksums of a DWG's pages: sections 4.2 and 5.4.1 of the DWG specification.

const ADLER_MODULUS = 0xfff1;
/** The sums are reduced after this many bytes, which keeps them within a small integer. */
const ADLER_CHUNK = 2048;

/** Computes a page's checksum, for the formats of 2004 and of 2010 on. It is Adler-32 with a given seed. */
export function pageChecksum(seed: number, bytes: Uint8Array): number {
  let low = seed & 0xffff;
  let high = seed >>> 16;
  for (let at = 0; at < bytes.length; ) {
    for (const end = Math.min(at + ADLER_CHUNK, bytes.length); at < end; at++) {
      low += bytes[at] as number;
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return ((high << 16) | low) >>> 0;
}

/** Reorders bytes as the 2007 format's checksums take them: the 16-bit words of each 8 bytes, last word first. */
export function inWordOrder(bytes: Uint8Array): Uint8Array {
  const ordered = new Uint8Array(bytes);
  const whole = bytes.length & ~7;
  for (let at = 0; at < whole; at += 2) {
    ordered[at] = bytes[at ^ 6] as number;
    ordered[at + 1] = bytes[(at ^ 6) + 1] as number;
  }
  if (bytes.length - whole >= 4) for (let at = 0; at < 4; at++) ordered[whole + at] = bytes[whole + (at ^ 2)] as number;
  return ordered;
}

/** Advances the random number generator that the DWG format uses for its seeds and masks. */
export const nextRandom = (state: number): number => (Math.imul(state, 0x343fd) + 0x269ec3) >>> 0;

/** Computes the checksum of the decompressed content of a page in the 2007 format. */
export function contentChecksum(seed: number, content: Uint8Array): number {
  return pageChecksum(nextRandom(seed + content.length), inWordOrder(content));
}
