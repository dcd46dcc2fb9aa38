// What the paged containers of 2004 and 2007 share: reading a section from its pages, and cutting one into pages.
import { messages } from "../../../base/messages/messages.ts";
import { Damage } from "../damage.ts";
import { type Container, type Contents, type Paging, SECTIONS, type Section, type StoredPage } from "./types.ts";

export const alignUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;
/** Every page starts at a multiple of this. */
export const PAGE_ALIGNMENT = 0x20;

/** A function that finds a page and verifies its checksum. It throws `Damage` if that fails. */
export type PageReader = () => StoredPage & { inflateInto(target: Buffer): void };

/**
 * Reads a section from its pages. A damaged page leaves zeros, and the others are still read. Pages that hold only zeros are not
 * stored. A page that `known` has too is copied from there, which saves decompressing it.
 */
export function readSection(paging: Paging, size: number, readers: PageReader[], known?: Section): Section {
  const data = Buffer.alloc(size);
  const pages = new Map<number, StoredPage>();
  let damage: string | undefined;
  let covered = 0;
  for (const read of readers) {
    try {
      const { start, length, packed, inflateInto } = read();
      // Overlapping pages are refused, since they could make a small file take any amount of time to read.
      covered += length;
      if (start + length > size || covered > size) throw new Damage(messages().dwg.badMap);
      const same = known?.pages.get(start);
      if (known && same?.length === length && same.packed.equals(packed)) {
        known.data.copy(data, start, start, start + length);
      } else inflateInto(data.subarray(start, start + length));
      pages.set(start, { start, length, packed });
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      damage ??= error.message;
    }
  }
  return { ...paging, data, pages, damage };
}

/** The sections that readers find by an address at the start of the file. Each is one uncompressed page. */
const PLAIN_SECTIONS: readonly string[] = [
  SECTIONS.summary,
  SECTIONS.preview,
  SECTIONS.application,
  SECTIONS.applicationHistory,
  SECTIONS.dependencies,
  SECTIONS.macros,
];
const PLAIN_PAGE_UNIT = 0x80;
/** Extra room in an uncompressed page. Older releases of LibreDWG read one only if it has room for its own header. */
const SPARE_BYTES = 0x20;

/** Returns a section's page size and compression: those of the original file, or else the usual ones. */
export function pagingOf(name: string, { sections, original }: Contents, usualPageSize: number): Paging {
  const usual = { pageSize: usualPageSize, compressed: !PLAIN_SECTIONS.includes(name), encryption: 0 };
  const kept = original?.sections.get(name);
  const { pageSize, compressed, encryption } = kept ?? usual;
  if (compressed) return { pageSize, compressed, encryption };
  const size = sections.get(name)?.length ?? 0;
  const fits = kept && size <= pageSize && (size === kept.data.length || size + SPARE_BYTES <= pageSize);
  return { pageSize: fits ? pageSize : alignUp(size + SPARE_BYTES, PLAIN_PAGE_UNIT), compressed, encryption };
}

/** Cuts a section into pages at the same places as the original, so that unchanged pages can be kept as they are. */
export function cutIntoPages(
  data: Buffer,
  { pageSize, compressed }: Paging,
  original: Section | undefined,
  pack: (content: Buffer) => Buffer,
): StoredPage[] {
  const pages: StoredPage[] = [];
  for (let start = 0; start < data.length; ) {
    const old = compressed ? original?.pages.get(start) : undefined;
    const isInner = old && original && old.length > 0 && start + old.length < original.data.length;
    const content = data.subarray(start, start + (isInner ? old.length : pageSize));
    const isSame = old && original?.data.subarray(start, start + old.length).equals(content);
    pages.push(isSame ? old : { start, length: content.length, packed: pack(content) });
    start += content.length;
  }
  return pages;
}

/** Orders the sections for the section map: any new ones first, and then the rest as in the original file. */
export function listingOf({ sections, original }: Contents): string[] {
  const kept = original?.listed.filter((name) => sections.has(name)) ?? [];
  const added = [...sections.keys()].filter((name) => !kept.includes(name));
  // AutoCAD lists the uncompressed sections in the reverse of their order in the file, and then the others.
  const plain = added.filter((name) => PLAIN_SECTIONS.includes(name)).reverse();
  return [...plain, ...added.filter((name) => !PLAIN_SECTIONS.includes(name)), ...kept];
}

/** For each section that the file's opening bytes (the prologue) point at, the offset of that pointer. */
const ADDRESSES: Readonly<Record<string, number>> = {
  [SECTIONS.preview]: 0x0d,
  [SECTIONS.summary]: 0x20,
  [SECTIONS.macros]: 0x24,
  [SECTIONS.application]: 0x2c,
  [SECTIONS.applicationHistory]: 0x30,
};

export function withAddresses(prologue: Buffer, addresses: ReadonlyMap<string, number>): Buffer {
  const result = Buffer.from(prologue);
  for (const [name, position] of Object.entries(ADDRESSES)) result.writeUInt32LE(addresses.get(name) ?? 0, position);
  return result;
}

export interface ListedSection {
  readonly name: string;
  /** The file address of the section's first page. */
  readonly address: number;
  readonly section: Section;
}

export function containerOf(bytes: Buffer, listed: readonly ListedSection[]): Container {
  const stored = listed.toSorted((a, b) => a.address - b.address);
  return {
    version: bytes.toString("latin1", 0, 6),
    prologue: bytes.subarray(0, 0x80),
    sections: new Map(stored.map(({ name, section }) => [name, section])),
    listed: listed.map(({ name }) => name),
  };
}
