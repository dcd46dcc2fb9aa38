// The random numbers of a 2007 file, which all follow from a seed in its header: section 5.11 of the specification.
import { nextRandom } from "./checksums.ts";

/** The random seed of the files that we write. Any value would do. */
export const RANDOM_SEED = 0x2007_0000_cad0_f00dn;
const PADDING_SIZE = 0x200;
/** How many entries of the table of random numbers are generated. A file header uses no more. */
const TABLE_LENGTH = 0x100;

function randomTable(seed: bigint): Buffer {
  const table = Buffer.alloc(TABLE_LENGTH * 4);
  table.writeUInt32LE(nextRandom(Number(seed & 0xffffffffn)));
  for (let index = 1, value = nextRandom(Number(seed >> 32n)); index < TABLE_LENGTH; index++) {
    table.writeUInt32LE(value, index * 4);
    value = (Math.imul((value >>> 30) ^ value, 0x6c078965) + index + 1) >>> 0;
  }
  return table;
}

/** Returns the bytes that pad the last block of a page before its error-correction bytes are computed. */
export const paddingOf = (seed: bigint): Buffer => randomTable(seed).subarray(0, PADDING_SIZE);

/** Makes a function that returns, one by one, the 64-bit random numbers that follow the padding. */
export function randomNumbers(seed: bigint): () => bigint {
  const table = randomTable(seed);
  let position = PADDING_SIZE;
  return () => {
    position += 8;
    return table.readBigUInt64LE(position);
  };
}
