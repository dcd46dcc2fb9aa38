// Encodes whole numbers as a DWG stores them, with the lowest byte first.

/** Encodes numbers as 32 bits each. */
export function longs(...values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value >>> 0, index * 4);
  return bytes;
}

/** Encodes numbers as 64 bits each. */
export function longLongs(...values: (bigint | number)[]): Buffer {
  const bytes = Buffer.alloc(values.length * 8);
  for (const [index, value] of values.entries()) bytes.writeBigUInt64LE(BigInt(value), index * 8);
  return bytes;
}
