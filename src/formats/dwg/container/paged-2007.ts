// The paged DWG container of 2007: chapter 5 of the specification.
import { messages } from "../../../base/messages/messages.ts";
import { Damage, requireInflatable, requireRange } from "../damage.ts";
import { contentChecksum, inWordOrder, pageChecksum } from "./checksums.ts";
import { deflate2007, inflate2007 } from "./compression-2007.ts";
import { pageCrc } from "./crc64.ts";
import { FILE_HEADER_PAGE, type FileHeader, readFileHeader, writeFileHeader } from "./file-header-2007.ts";
import { longLongs } from "./numbers.ts";
import {
  alignUp,
  containerOf,
  cutIntoPages,
  listingOf,
  PAGE_ALIGNMENT,
  type PageReader,
  pagingOf,
  readSection,
  withAddresses,
} from "./pages.ts";
import { movedPreview } from "./preview.ts";
import { paddingOf, RANDOM_SEED } from "./random-2007.ts";
import { DATA_CODE, SYSTEM_CODE } from "./reed-solomon.ts";
import { type Container, type Contents, type Paging, SECTIONS } from "./types.ts";

const FIRST_PAGE = FILE_HEADER_PAGE.address + FILE_HEADER_PAGE.size;
const PAGE_SIZE = 0xf800;
const BLOCK = 255;
/** The sizes of the entries in the section map. */
const ENTRY = { section: 64, page: 56 };
/** The values of a section's "encoding" field. Its pages are either compressed and interleaved, or neither. */
const ENCODING = { plain: 1, interleaved: 4 };

const PADDING = paddingOf(RANDOM_SEED);

const padded = (bytes: Buffer): Buffer => Buffer.concat([bytes], alignUp(bytes.length, 8));
const numberAt = (bytes: Buffer, index: number): number => Number(bytes.readBigInt64LE(index * 8));

function unpack(packed: Buffer, target: Buffer): void {
  if (packed.length < target.length) inflate2007(packed, target);
  else packed.copy(target);
}

function readMap(bytes: Buffer, address: number | undefined, header: FileHeader, map: "pageMap" | "sectionMap") {
  if (address === undefined) throw new Damage(messages().dwg.badMap);
  const [size, packedSize] = [Number(header[`${map}Size`]), Number(header[`${map}PackedSize`])];
  const blocks = SYSTEM_CODE.blockCount(alignUp(packedSize, 8) * Math.max(1, Number(header[`${map}Copies`])));
  const packed = SYSTEM_CODE.data(requireRange(bytes, address, blocks * BLOCK), blocks, packedSize);
  if (pageCrc(header.crcSeed, packed) !== header[`${map}PackedCrc`]) throw new Damage(messages().dwg.badPage(address));
  requireInflatable(size, bytes.length);
  const data = Buffer.alloc(size);
  unpack(packed, data);
  return data;
}

function pageReader(bytes: Buffer, address: number | undefined, entry: Buffer, paging: Paging, seed: bigint) {
  return (): ReturnType<PageReader> => {
    const [start, length, size] = [numberAt(entry, 0), numberAt(entry, 3), numberAt(entry, 4)];
    if (address === undefined || start < 0 || length < size) throw new Damage(messages().dwg.badMap);
    const blocks = DATA_CODE.blockCount(alignUp(size, 8));
    const stored = requireRange(bytes, address, paging.compressed && size >= 0 ? blocks * BLOCK : size);
    const packed = paging.compressed ? DATA_CODE.data(stored, blocks, size) : stored;
    if (pageCrc(seed, packed) !== entry.readBigUInt64LE(48)) throw new Damage(messages().dwg.badPage(address));
    return { start, length, packed, inflateInto: (target) => unpack(packed, target) };
  };
}

/** Reads the page map and the section map, which give each section's pages and their addresses. */
export function readMaps(bytes: Buffer) {
  const header = readFileHeader(requireRange(bytes, FILE_HEADER_PAGE.address, FILE_HEADER_PAGE.size));
  const pageMap = readMap(bytes, FIRST_PAGE + Number(header.pageMapOffset), header, "pageMap");
  const addresses = new Map<number, number>();
  for (let index = 0, address = FIRST_PAGE; (index + 2) * 8 <= pageMap.length; index += 2) {
    addresses.set(numberAt(pageMap, index + 1), address);
    address += numberAt(pageMap, index);
  }
  const map = readMap(bytes, addresses.get(Number(header.sectionMapId)), header, "sectionMap");
  const described = [];
  for (let at = 0; at < map.length; ) {
    const entry = requireRange(map, at, ENTRY.section);
    const label = requireRange(map, at + entry.length, numberAt(entry, 4));
    const list = requireRange(map, at + entry.length + label.length, numberAt(entry, 7) * ENTRY.page);
    at += entry.length + label.length + list.length;
    const [name = ""] = label.toString("utf16le").split("\0");
    const [size, pageSize, encryption] = [numberAt(entry, 0), numberAt(entry, 1), numberAt(entry, 2)];
    if (!name) continue;
    if (size < 0 || pageSize < 1) throw new Damage(messages().dwg.badMap);
    const paging = { pageSize, encryption, compressed: numberAt(entry, 6) === ENCODING.interleaved };
    const pages = Array.from({ length: list.length / ENTRY.page }, (_, index) => {
      const page = list.subarray(index * ENTRY.page, (index + 1) * ENTRY.page);
      return { entry: page, address: addresses.get(numberAt(page, 2)) };
    });
    described.push({ name, hash: numberAt(entry, 3), size, paging, pages });
  }
  return { header, described };
}

export function read2007(bytes: Buffer, known?: Container): Container {
  const { header, described } = readMaps(bytes);
  requireInflatable(
    described.reduce((sum, { size, paging }) => sum + Math.max(size, paging.pageSize), 0),
    bytes.length,
  );
  const listed = described.map(({ name, size, paging, pages }) => {
    const readers = pages.map(({ entry, address }) => pageReader(bytes, address, entry, paging, header.crcSeed));
    const section = readSection(paging, size, readers, known?.sections.get(name));
    return { name, address: pages[0]?.address ?? bytes.length, section };
  });
  return containerOf(bytes, listed);
}

/** Computes the hash of a section's name, which the specification only lists: its checksum, seeded with its length. */
export function nameHash(name: string): number {
  return pageChecksum(name.length + 1, inWordOrder(Buffer.from(`${name}\0`, "utf16le")));
}

/** Returns the space to reserve for a page map or section map: twice its uncompressed size. */
function mapSlot(size: number): number {
  return Math.max(0x400, alignUp(SYSTEM_CODE.blockCount(2 * alignUp(size, 8)) * BLOCK, PAGE_ALIGNMENT));
}

/** Builds the page that holds a map, repeating the map as often as it fits. */
function mapPage(map: Buffer) {
  const slot = mapSlot(map.length);
  const packed = deflate2007(map);
  const copy = padded(packed);
  const copies = Math.floor((Math.floor(slot / BLOCK) * SYSTEM_CODE.dataSize) / copy.length);
  return {
    stored: Buffer.concat([SYSTEM_CODE.interleaved(Buffer.alloc(copies * copy.length, copy), PADDING)], slot),
    size: BigInt(map.length),
    packedSize: BigInt(packed.length),
    copies: BigInt(copies),
    crc: pageCrc(0n, map),
    packedCrc: pageCrc(0n, packed),
  };
}

function storedPage(packed: Buffer, { compressed, pageSize }: Paging): Buffer {
  const stored = DATA_CODE[compressed ? "interleaved" : "appended"](padded(packed), PADDING);
  const room = compressed ? stored.length : pageSize + DATA_CODE.blockCount(pageSize) * (BLOCK - DATA_CODE.dataSize);
  return Buffer.concat([stored], alignUp(Math.max(room, stored.length), PAGE_ALIGNMENT));
}

function sectionEntry(name: string, size: number, paging: Paging, pages: Buffer[]): Buffer {
  const label = Buffer.from(name && `${name}\0`, "utf16le");
  const encoding = paging.compressed ? ENCODING.interleaved : ENCODING.plain;
  const hash = name ? nameHash(name) : 0;
  const fields = longLongs(size, paging.pageSize, paging.encryption, hash, label.length, 0, encoding, pages.length);
  return Buffer.concat([fields, label, ...pages]);
}

export function write2007(contents: Contents): Buffer {
  const cut = (name: string, data: Buffer) => {
    const paging = pagingOf(name, contents, PAGE_SIZE);
    const pack = paging.compressed ? deflate2007 : (content: Buffer) => content;
    return { name, data, paging, pages: cutIntoPages(data, paging, contents.original?.sections.get(name), pack) };
  };
  // LibreDWG misreads a page that compression did not shorten, so zeros are appended where the section allows them.
  const cutToCompress = (name: string, data: Buffer) => {
    const section = cut(name, data);
    const { length = 0, packed } = section.pages.at(-1) ?? {};
    const needsZeros = packed?.length === length && (name === SECTIONS.objects || name === SECTIONS.objectMap);
    return needsZeros ? cut(name, Buffer.concat([data], data.length + (length >> 4) + 64)) : section;
  };
  const sections = [...contents.sections].map(([name, data]) => cutToCompress(name, data));
  // Each map is stored twice. The page maps come first, and list themselves.
  const pageCount = sections.reduce((sum, { pages }) => sum + pages.length, 4);
  const pageMapSlot = mapSlot(pageCount * 16);

  const stored: Buffer[] = [];
  const FIRST_ID = 3;
  let address = FIRST_PAGE + 2 * pageMapSlot;
  const add = (page: Buffer): number => {
    address += page.length;
    return FIRST_ID + stored.push(page) - 1;
  };
  const addresses = new Map<string, number>();
  const entries = new Map<string, Buffer>();
  for (const section of sections) {
    const isPreview = section.name === SECTIONS.preview;
    const { name, data, paging, pages } = isPreview ? cut(section.name, movedPreview(section.data, address)) : section;
    addresses.set(name, address);
    const pageEntries = pages.map(({ start, length, packed }) => {
      const checksum = contentChecksum(0, data.subarray(start, start + length));
      const room = start + length < data.length ? length : Math.max(length, paging.pageSize);
      const id = add(storedPage(packed, paging));
      return longLongs(start, room, id, length, packed.length, checksum, pageCrc(0n, packed));
    });
    entries.set(name, sectionEntry(name, data.length, paging, pageEntries));
  }

  const unnamed = sectionEntry("", 0, { pageSize: PAGE_SIZE, compressed: true, encryption: 0 }, []);
  const sectionMap = mapPage(
    Buffer.concat([...listingOf(contents).flatMap((name) => entries.get(name) ?? []), unnamed]),
  );
  const [sectionMapId, secondSectionMapId] = [add(sectionMap.stored), add(sectionMap.stored)];
  const [pageMapId, secondPageMapId] = [secondSectionMapId + 3, secondSectionMapId + 4];
  const pageMap = mapPage(
    Buffer.concat([
      longLongs(pageMapSlot, pageMapId, pageMapSlot, secondPageMapId),
      ...stored.map((page, index) => longLongs(page.length, FIRST_ID + index)),
    ]),
  );
  const header = writeFileHeader({
    fileSize: BigInt(address + FILE_HEADER_PAGE.size),
    secondHeaderOffset: BigInt(address - FIRST_PAGE),
    pageCount: BigInt(pageCount),
    highestPageId: BigInt(secondPageMapId),
    pageMapId: BigInt(pageMapId),
    pageMapOffset: 0n,
    secondPageMapId: BigInt(secondPageMapId),
    secondPageMapOffset: BigInt(pageMapSlot),
    pageMapSize: pageMap.size,
    pageMapPackedSize: pageMap.packedSize,
    pageMapCopies: pageMap.copies,
    pageMapCrc: pageMap.crc,
    pageMapPackedCrc: pageMap.packedCrc,
    sectionCount: BigInt(sections.length + 1),
    sectionMapId: BigInt(sectionMapId),
    secondSectionMapId: BigInt(secondSectionMapId),
    sectionMapSize: sectionMap.size,
    sectionMapPackedSize: sectionMap.packedSize,
    sectionMapCopies: sectionMap.copies,
    sectionMapCrc: sectionMap.crc,
    sectionMapPackedCrc: sectionMap.packedCrc,
  });
  const prologue = withAddresses(contents.prologue, addresses);
  return Buffer.concat([prologue, header, pageMap.stored, pageMap.stored, ...stored, header]);
}
