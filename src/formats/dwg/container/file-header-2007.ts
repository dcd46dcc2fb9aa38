// The header page that says where a 2007 DWG's page map and section map are: section 5.2 of the specification.
import { messages } from "../../../base/messages/messages.ts";
import { Damage } from "../damage.ts";
import { deflate2007, inflate2007 } from "./compression-2007.ts";
import { headerSeed, mirroredCrc, normalCrc, pageSeed, to64 } from "./crc64.ts";
import { longLongs } from "./numbers.ts";
import { alignUp } from "./pages.ts";
import { paddingOf, RANDOM_SEED, randomNumbers } from "./random-2007.ts";
import { SYSTEM_CODE } from "./reed-solomon.ts";

/** The file header's fields in the order in which they are stored. Each takes 64 bits. */
const FIELDS = [
  "headerSize",
  "fileSize",
  "pageMapPackedCrc",
  "pageMapCopies",
  "pageMapCrcSeed",
  "secondPageMapOffset",
  "secondPageMapId",
  "pageMapOffset",
  "pageMapId",
  "secondHeaderOffset",
  "pageMapPackedSize",
  "pageMapSize",
  "pageCount",
  "highestPageId",
  "unknown20",
  "unknown40",
  "pageMapCrc",
  "pageSize",
  "unknown4",
  "unknown1",
  "sectionCount",
  "sectionMapCrc",
  "sectionMapPackedSize",
  "secondSectionMapId",
  "sectionMapId",
  "sectionMapSize",
  "sectionMapPackedCrc",
  "sectionMapCopies",
  "sectionMapCrcSeed",
  "streamVersion",
  "crcSeed",
  "crcSeedEncoded",
  "randomSeed",
  "crc",
] as const;

export type FileHeader = Record<(typeof FIELDS)[number], bigint>;

export const FILE_HEADER_PAGE = { address: 0x80, size: 0x400 };
const BLOCKS = 3;
const PACKED_AT = 32;
const CONSTANTS = {
  headerSize: 0x70n,
  unknown20: 0x20n,
  unknown40: 0x40n,
  pageSize: 0xf800n,
  unknown4: 4n,
  unknown1: 1n,
  streamVersion: 0x60100n,
  crcSeed: 0n,
  randomSeed: RANDOM_SEED,
  crc: 0n,
};
type Seeds = "pageMapCrcSeed" | "sectionMapCrcSeed" | "crcSeedEncoded";

const crcOf = (bytes: Buffer): bigint => normalCrc(headerSeed(0n, bytes.length), bytes);
const fieldBytes = (header: FileHeader): Buffer => longLongs(...FIELDS.map((field) => header[field]));

export function readFileHeader(page: Buffer): FileHeader {
  const data = SYSTEM_CODE.data(page, BLOCKS, BLOCKS * SYSTEM_CODE.dataSize);
  // The size is negative if the fields are not compressed.
  const size = data.readInt32LE(PACKED_AT - 8);
  const packed = data.subarray(PACKED_AT, PACKED_AT + Math.abs(size));
  if (crcOf(packed) !== data.readBigUInt64LE(16)) throw new Damage(messages().dwg.badFileHeader);
  const bytes = Buffer.alloc(FIELDS.length * 8);
  if (size < 0) packed.copy(bytes);
  else inflate2007(packed, bytes);
  const header = Object.fromEntries(FIELDS.map((field, i) => [field, bytes.readBigUInt64LE(i * 8)])) as FileHeader;
  if (crcOf(fieldBytes({ ...header, crc: 0n })) !== header.crc) throw new Damage(messages().dwg.badFileHeader);
  return header;
}

function rotated(value: bigint, control: bigint): bigint {
  const shift = control & 0x1fn;
  return to64((value << shift) | (value >> (64n - shift)));
}

/** Computes the two CRCs at the end of the header page, from the two random numbers that follow them. */
export function checkCrcs(first: bigint, second: bigint): [normal: bigint, mirrored: bigint] {
  /** Builds eight numbers, each a value rotated by the number before it. Where a value is missing, that number is used. */
  const chain = (values: (bigint | undefined)[]) => {
    let last = second;
    const next = (value: bigint | undefined) => {
      last = rotated(value ?? last, last);
      return last;
    };
    return longLongs(...Array.from({ length: 8 }, (_, index) => next(values[index])));
  };
  const normal = normalCrc(to64(~second), chain([first, undefined, second, undefined, first]));
  return [normal, mirroredCrc(to64(~first), chain([first, normal, second, normal, first, normal, second]))];
}

/** Computes the CRC that opens the header page, from the random key that follows it. */
export function keyCrc(key: bigint): bigint {
  return normalCrc(pageSeed(0n, 16), longLongs(key, rotated(key, key)));
}

export function writeFileHeader(given: Omit<FileHeader, keyof typeof CONSTANTS | Seeds>): Buffer {
  const random = randomNumbers(RANDOM_SEED);
  // The format hides a seed in ten bits of a random number. Our seed is zero, so those bits are cleared.
  const hiddenSeed = () => random() & 0xf7df7df7_df7df7dfn;
  const [sectionMapCrcSeed, pageMapCrcSeed, first, second] = [hiddenSeed(), hiddenSeed(), random(), random()];
  const checks = longLongs(...checkCrcs(first, second), first, second, hiddenSeed());
  const header = { ...given, ...CONSTANTS, sectionMapCrcSeed, pageMapCrcSeed, crcSeedEncoded: hiddenSeed() };
  const bytes = fieldBytes({ ...header, crc: crcOf(fieldBytes(header)) });
  const packed = deflate2007(bytes);
  const key = random();
  const size = packed === bytes ? BigInt.asUintN(32, BigInt(-bytes.length)) : packed.length;
  const parts = [longLongs(keyCrc(key), key, crcOf(packed), size), packed];
  const copy = Buffer.concat(parts, PACKED_AT + alignUp(packed.length, 8));
  const room = BLOCKS * SYSTEM_CODE.dataSize;
  const padding = paddingOf(RANDOM_SEED);
  const stored = SYSTEM_CODE.interleaved(
    Buffer.concat([Buffer.alloc(room - (room % copy.length), copy), padding], room),
  );
  return Buffer.concat([Buffer.concat([stored, padding], FILE_HEADER_PAGE.size - checks.length), checks]);
}
