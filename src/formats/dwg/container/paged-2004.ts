// The paged DWG container of 2004, and of 2010 on: chapter 4 of the specification.
import { crc32 } from "node:zlib";
import { messages } from "../../../base/messages/messages.ts";
import { Damage, requireInflatable, requireRange } from "../damage.ts";
import { nextRandom, pageChecksum } from "./checksums.ts";
import { deflate2004, inflate2004 } from "./compression-2004.ts";
import { longs } from "./numbers.ts";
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
import { type Container, type Contents, type Paging, SECTIONS, type StoredPage } from "./types.ts";

const FILE_HEADER = { address: 0x80, size: 0x6c, pageMapAddress: 0x54, sectionMapId: 0x5c, crc: 0x68 };
const FIRST_PAGE = 0x100;
const PAGE_SIZE = 0x7400;
const MAP_PAGE = { headerSize: 20, pageMap: 0x41630e3b, sectionMap: 0x4163003b };
const DATA_PAGE = { headerSize: 32, type: 0x4163043b, mask: 0x4164536b };
const SECTION_MAP = { headerSize: 20, sectionSize: 96, nameAt: 32, pageSize: 16 };
const COMPRESSED = 2;

/** The specification's "magic sequence" of bytes. It masks the file header, and fills the gaps between pages. */
const NOISE = Buffer.alloc(FIRST_PAGE);
for (let index = 0, state = 1; index < NOISE.length; index++) {
  state = nextRandom(state);
  NOISE[index] = state >>> 16;
}

const masked = (bytes: Buffer): Buffer => Buffer.from(bytes.map((byte, index) => byte ^ (NOISE[index] ?? 0)));

const headerCrc = (header: Buffer): number => crc32(Buffer.from(header).fill(0, FILE_HEADER.crc));

function mapPageHeader(type: number, size: number, packed: Buffer): Buffer {
  const fields = [type, size, packed.length, COMPRESSED];
  return longs(...fields, pageChecksum(pageChecksum(0, longs(...fields, 0)), packed));
}

/** Builds the header of a data page, as it is stored at this address. */
export function dataPageHeader(address: number, sectionId: number, slot: number, page: StoredPage): Buffer {
  const checksum = pageChecksum(0, page.packed);
  const fields = [DATA_PAGE.type, sectionId, page.packed.length, slot, page.start, 0];
  const all = [...fields, pageChecksum(checksum, longs(...fields, 0, checksum)), checksum];
  return longs(...all.map((field) => field ^ DATA_PAGE.mask ^ address));
}

function readMap(bytes: Buffer, address: number | undefined, type: number): Buffer {
  if (address === undefined) throw new Damage(messages().dwg.badMap);
  const header = requireRange(bytes, address, MAP_PAGE.headerSize);
  const size = header.readUInt32LE(4);
  const packed = requireRange(bytes, address + MAP_PAGE.headerSize, header.readUInt32LE(8));
  if (!mapPageHeader(type, size, packed).equals(header)) throw new Damage(messages().dwg.badPage(address));
  requireInflatable(size, bytes.length);
  const map = Buffer.alloc(size);
  inflate2004(packed, map);
  return map;
}

function pageAddresses(map: Buffer): Map<number, number> {
  const addresses = new Map<number, number>();
  for (let at = 0, address = FIRST_PAGE; at + 8 <= map.length; ) {
    const id = map.readInt32LE(at);
    if (id >= 0) addresses.set(id, address);
    address += map.readUInt32LE(at + 4);
    // A negative page number marks a gap, and is followed by four numbers that place it in a tree of gaps.
    at += id < 0 ? 24 : 8;
  }
  return addresses;
}

function pageReader(bytes: Buffer, address: number | undefined, start: number, size: number, paging: Paging) {
  return (): ReturnType<PageReader> => {
    if (address === undefined) throw new Damage(messages().dwg.badMap);
    const header = requireRange(bytes, address, DATA_PAGE.headerSize);
    const field = (index: number) => (header.readUInt32LE(index * 4) ^ DATA_PAGE.mask ^ address) >>> 0;
    if (field(0) !== DATA_PAGE.type) throw new Damage(messages().dwg.badPage(address));
    const packed = requireRange(bytes, address + DATA_PAGE.headerSize, field(2));
    if (pageChecksum(0, packed) !== field(7)) throw new Damage(messages().dwg.badPage(address));
    const inflateInto = (target: Buffer) => {
      if (!paging.compressed) packed.copy(target);
      else if (target.length === paging.pageSize) inflate2004(packed, target);
      else {
        // The last page is padded with zeros to the full page size, so it is decompressed into a larger buffer.
        const whole = Buffer.alloc(paging.pageSize);
        inflate2004(packed, whole);
        whole.copy(target);
      }
    };
    return { start, length: Math.max(0, Math.min(paging.pageSize, size - start)), packed, inflateInto };
  };
}

export function read2004(bytes: Buffer, known?: Container): Container {
  const header = masked(requireRange(bytes, FILE_HEADER.address, FILE_HEADER.size));
  if (headerCrc(header) !== header.readUInt32LE(FILE_HEADER.crc)) throw new Damage(messages().dwg.badFileHeader);
  const pageMapAddress = FIRST_PAGE + header.readUInt32LE(FILE_HEADER.pageMapAddress);
  const addresses = pageAddresses(readMap(bytes, pageMapAddress, MAP_PAGE.pageMap));
  const map = readMap(bytes, addresses.get(header.readUInt32LE(FILE_HEADER.sectionMapId)), MAP_PAGE.sectionMap);

  const described = [];
  let inflated = 0;
  let at = SECTION_MAP.headerSize;
  for (let count = requireRange(map, 0, at).readUInt32LE(0); count > 0; count--) {
    const entry = requireRange(map, at, SECTION_MAP.sectionSize);
    const pages = requireRange(map, at + entry.length, entry.readUInt32LE(8) * SECTION_MAP.pageSize);
    at += entry.length + pages.length;
    const [name = ""] = entry.toString("latin1", SECTION_MAP.nameAt).split("\0");
    const size = Number(entry.readBigUInt64LE(0));
    const paging = {
      pageSize: entry.readUInt32LE(12),
      compressed: entry.readUInt32LE(20) === COMPRESSED,
      encryption: entry.readUInt32LE(28),
    };
    if (!name) continue;
    if (paging.compressed && paging.pageSize < PAGE_ALIGNMENT) throw new Damage(messages().dwg.badMap);
    inflated += Math.max(size, paging.pageSize * Math.max(1, entry.readUInt32LE(8)));
    described.push({ name, size, paging, pages });
  }
  requireInflatable(inflated, bytes.length);

  const listed = described.map(({ name, size, paging, pages }) => {
    const readers: PageReader[] = [];
    for (let page = 0; page < pages.length; page += SECTION_MAP.pageSize) {
      const start = Number(pages.readBigUInt64LE(page + 8));
      if (start < size) readers.push(pageReader(bytes, addresses.get(pages.readUInt32LE(page)), start, size, paging));
    }
    const address = (pages.length > 0 && addresses.get(pages.readUInt32LE(0))) || bytes.length;
    return { name, address, section: readSection(paging, size, readers, known?.sections.get(name)) };
  });
  return containerOf(bytes, listed);
}

/** Collects the pages of a new file, and numbers them. */
class PageList {
  readonly parts: Buffer[] = [];
  readonly map: Buffer[] = [];
  address = FIRST_PAGE;
  lastId = 0;

  /** Adds a page that takes `slot` bytes of the file, and returns its number. */
  add(slot: number, ...parts: Buffer[]): number {
    const used = parts.reduce((sum, part) => sum + part.length, 0);
    this.parts.push(...parts, Buffer.alloc(slot - used, NOISE));
    this.map.push(longs(++this.lastId, slot));
    this.address += slot;
    return this.lastId;
  }

  addMap(type: number, map: Buffer, slot?: number): number {
    const packed = deflate2004(map);
    const parts = [mapPageHeader(type, map.length, packed), packed, longs(type, 0, 0, COMPRESSED, 0)];
    return this.add(slot ?? alignUp(2 * MAP_PAGE.headerSize + packed.length, PAGE_ALIGNMENT), ...parts);
  }
}

function sectionEntry(name: string, id: number, size: number, paging: Paging, pages: Buffer[]): Buffer {
  const { pageSize, compressed, encryption } = paging;
  const label = Buffer.alloc(SECTION_MAP.sectionSize - SECTION_MAP.nameAt);
  label.write(name, "latin1");
  const fields = longs(size, 0, pages.length, pageSize, 1, compressed ? COMPRESSED : 1, id, encryption);
  return Buffer.concat([fields, label, ...pages]);
}

export function write2004(contents: Contents): Buffer {
  const listing = listingOf(contents);
  const list = new PageList();
  const entries = new Map<string, Buffer>();
  const addresses = new Map<string, number>();
  for (const [name, given] of contents.sections) {
    addresses.set(name, list.address + DATA_PAGE.headerSize);
    const data = name === SECTIONS.preview ? movedPreview(given, list.address + DATA_PAGE.headerSize) : given;
    const paging = pagingOf(name, contents, PAGE_SIZE);
    const id = listing.length - listing.indexOf(name);
    const pack = (content: Buffer) => {
      const whole = Buffer.concat([content], paging.pageSize);
      return paging.compressed ? deflate2004(whole) : whole;
    };
    const pages = cutIntoPages(data, paging, contents.original?.sections.get(name), pack).map((page) => {
      const slot = alignUp(DATA_PAGE.headerSize + page.packed.length, PAGE_ALIGNMENT);
      const pageId = list.add(slot, dataPageHeader(list.address, id, slot, page), page.packed);
      return longs(pageId, page.packed.length, page.start, 0);
    });
    entries.set(name, sectionEntry(name, id, data.length, paging, pages));
  }

  const count = listing.length + 1;
  const sectionMap = Buffer.concat([
    longs(count, COMPRESSED, PAGE_SIZE, 0, count),
    sectionEntry("", 0, 0, { pageSize: PAGE_SIZE, compressed: true, encryption: 0 }, []),
    ...listing.flatMap((name) => entries.get(name) ?? []),
  ]);
  // AutoCAD skips two page numbers before the pages of the maps.
  list.lastId += 2;
  const sectionMapId = list.addMap(MAP_PAGE.sectionMap, sectionMap);
  // The page map lists its own size, which is not known yet, so room for the largest case is reserved.
  const pageMapAddress = list.address;
  const slot = alignUp(2 * MAP_PAGE.headerSize + 16 + 9 * (list.map.length + 1), PAGE_ALIGNMENT);
  const pageMapId = list.addMap(MAP_PAGE.pageMap, Buffer.concat([...list.map, longs(list.lastId + 1, slot)]), slot);

  const header = Buffer.concat([
    Buffer.from("AcFssFcAJMB\0", "latin1"),
    longs(0, FILE_HEADER.size, 4, 0, 0, 0, 1),
    longs(pageMapId, list.address - FIRST_PAGE, 0, list.address, 0, 0, list.map.length, 0x20, 0x80, 0x40),
    longs(pageMapId, pageMapAddress - FIRST_PAGE, 0, sectionMapId, pageMapId, 0, 0),
  ]);
  header.writeUInt32LE(headerCrc(header), FILE_HEADER.crc);
  const start = [withAddresses(contents.prologue, addresses), masked(header)];
  const filler = NOISE.subarray(FILE_HEADER.address + FILE_HEADER.size);
  return Buffer.concat([...start, filler, ...list.parts, masked(header)]);
}
