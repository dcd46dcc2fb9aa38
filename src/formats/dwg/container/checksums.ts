// The 32-bit checksums of pages: sections 4.2 and 5.4.1 of the specification.

const ADLER_MODULUS = 0xfff1;
/** The sums are reduced after this many bytes, which keeps them within a small integer. */
const ADLER_CHUNK = 2048;

/** The checksum of the pages of 2004 and of 2010 on: Adler-32 from any seed. */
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

/** The bytes in the order in which 2007's checksums take them: the 16-bit words of each 8 bytes, last word first. */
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

/** The step of the random number generator that the format uses for its seeds and masks. */
export const nextRandom = (state: number): number => (Math.imul(state, 0x343fd) + 0x269ec3) >>> 0;

/** The checksum of the inflated content of a 2007 page. */
export function contentChecksum(seed: number, content: Uint8Array): number {
  return pageChecksum(nextRandom(seed + content.length), inWordOrder(content));
}
