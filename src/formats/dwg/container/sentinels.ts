/** The 16 bytes that mark the start of a part of the file, and those that mark its end, which are their inverse. */
export function sentinelPair(begin: string): [begin: Buffer, end: Buffer] {
  const bytes = Buffer.from(begin, "hex");
  return [bytes, Buffer.from(bytes.map((byte) => ~byte))];
}
