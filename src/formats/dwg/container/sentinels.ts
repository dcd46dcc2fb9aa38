/** Returns a sentinel, the 16 bytes that mark the start of a part of a DWG, and its inverse, which marks the end. */
export function sentinelPair(begin: string): [begin: Buffer, end: Buffer] {
  const bytes = Buffer.from(begin, "hex");
  return [bytes, Buffer.from(bytes.map((byte) => ~byte))];
}
