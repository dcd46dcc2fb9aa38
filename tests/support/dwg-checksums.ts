// A real file is the oracle for a container: what we would compute for its contents must be what it stores.
import { crc16 } from "../../src/formats/dwg/bits/crc.ts";
import { contentChecksum } from "../../src/formats/dwg/container/checksums.ts";
import { checkCrcs, keyCrc } from "../../src/formats/dwg/container/file-header-2007.ts";
import { dataPageHeader } from "../../src/formats/dwg/container/paged-2004.ts";
import { nameHash, readMaps } from "../../src/formats/dwg/container/paged-2007.ts";
import { paddingOf } from "../../src/formats/dwg/container/random-2007.ts";
import { DATA_CODE, SYSTEM_CODE } from "../../src/formats/dwg/container/reed-solomon.ts";
import { SECTIONS } from "../../src/formats/dwg/container/types.ts";
import { type DwgFile, readDwgFile } from "../../src/formats/dwg/file.ts";
import { hasValidCrc } from "../../src/formats/dwg/objects/codec.ts";

type Check = readonly [what: string, holds: boolean];

function* checks2004(bytes: Buffer, { container }: DwgFile): Iterable<Check> {
  for (const [name, { pages }] of container.sections) {
    for (const page of pages.values()) {
      const address = page.packed.byteOffset - bytes.byteOffset - 32;
      const field = (index: number) => (bytes.readUInt32LE(address + index * 4) ^ 0x4164536b ^ address) >>> 0;
      const stored = bytes.subarray(address, address + 32);
      yield [`page header in ${name}`, dataPageHeader(address, field(1), field(3), page).equals(stored)];
    }
  }
}

function* checks2007(bytes: Buffer, { container }: DwgFile): Iterable<Check> {
  const interleavedAgrees = (code: typeof DATA_CODE, address: number, blocks: number) => {
    const stored = bytes.subarray(address, address + blocks * 255);
    return code.interleaved(code.data(stored, blocks, blocks * code.dataSize)).equals(stored);
  };
  const [normal, mirrored, first, second] = [0, 1, 2, 3].map((index) => bytes.readBigUInt64LE(0x458 + index * 8));
  const head = SYSTEM_CODE.data(bytes.subarray(0x80), 3, 16);
  yield ["check data", String(checkCrcs(first, second)) === String([normal, mirrored])];
  yield ["key", keyCrc(head.readBigUInt64LE(8)) === head.readBigUInt64LE(0)];
  yield ["parity of the file header", interleavedAgrees(SYSTEM_CODE, 0x80, 3)];
  const { header, described } = readMaps(bytes);
  for (const { name, hash, paging, pages } of described) {
    yield [`hash of ${name}`, nameHash(name) === hash];
    for (const { entry, address } of pages) {
      const [start, length, size, checksum] = [0, 3, 4, 5].map((index) => Number(entry.readBigUInt64LE(index * 8)));
      const content = container.sections.get(name).data.subarray(start, start + length);
      yield [`checksum in ${name}`, contentChecksum(0, content) === checksum];
      const data = bytes.subarray(address, address + Math.ceil(size / 8) * 8);
      const plain = paging.compressed ? undefined : DATA_CODE.appended(data, paddingOf(header.randomSeed));
      const agrees = plain?.equals(bytes.subarray(address, address + plain.length));
      yield [`parity in ${name}`, agrees ?? interleavedAgrees(DATA_CODE, address, DATA_CODE.blockCount(data.length))];
    }
  }
}

function* checksOfFlat(bytes: Buffer): Iterable<Check> {
  const start = bytes.lastIndexOf(Buffer.from("d47b21ce28939fbf53244009123caa01", "hex")) + 16;
  if (start < 16) return;
  const second = bytes.subarray(start, start + bytes.readUInt32LE(start));
  // Eight bytes of no meaning may follow the CRC.
  const endsAt = (end: number) => crc16(second, 0, end) === second.readUInt16LE(end);
  yield ["CRC of the second file header", endsAt(second.length - 2) || endsAt(second.length - 10)];
}

/** The checksums that we compute otherwise than the file has them. Reading it has checked those of its maps. */
export function unreproducedChecksums(bytes: Buffer): string[] {
  const file = readDwgFile(bytes);
  const { version, container, data, offsets } = file;
  const ofContainer = version < "AC1018" ? checksOfFlat : version === "AC1021" ? checks2007 : checks2004;
  const checks: Check[] = [
    ...ofContainer(bytes, file),
    ...[...container.sections].map(([name, { damage }]): Check => [`pages of ${name}`, !damage]),
    ["CRC of an object", offsets.every((offset) => hasValidCrc(data, offset, version))],
  ];
  for (const name of [SECTIONS.header, SECTIONS.classes]) {
    const section = container.sections.get(name).data;
    const end = section.indexOf(Buffer.from(section.subarray(0, 16).map((byte) => ~byte))) - 2;
    checks.push([`CRC of ${name}`, crc16(section, 16, end) === section.readUInt16LE(end)]);
  }
  return [...new Set(checks.filter(([, holds]) => !holds).map(([what]) => what))];
}
