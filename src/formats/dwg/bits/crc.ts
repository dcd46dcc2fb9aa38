const TABLE = Uint16Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? (value >>> 1) ^ 0xa001 : value >>> 1;
  return value;
});

/** Computes the 16-bit CRC that the DWG specification calls the "8-bit CRC". Most uses start it at 0xC0C1. */
export function crc16(bytes: Uint8Array, start = 0, end = bytes.length, seed = 0xc0c1): number {
  let crc = seed;
  for (let index = start; index < end; index++) {
    crc = (crc >>> 8) ^ (TABLE[(crc ^ (bytes[index] as number)) & 0xff] as number);
  }
  return crc;
}
