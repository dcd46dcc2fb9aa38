// The section that holds the shapes of solids and the previews of layouts from 2013 on: chapter 24 of the specification.
import { ATTRIBUTE_SCHEMAS, DATA_KINDS, ID_PROPERTY, type StoredData } from "../../stored-data.ts";
import { handleOf, handleValue } from "../bits/handles.ts";
import { longLongs, longs } from "../container/numbers.ts";
import { alignUp } from "../container/pages.ts";
import { Damage, requireRange } from "../damage.ts";
import { compareHandles } from "./object-map.ts";

const HEADER = { size: 0x80, segmentIndexAddress: 24, schemaIndex: 36, dataIndex: 40 };
const SEGMENT = { headerSize: 48, namesAt: 32, recordsAt: 36, alignment: 0x80 };
/** The numbers of the segments in a section that we write. The pages of large records follow. */
const [SEGMENT_INDEX, DATA_INDEX, DATA, SCHEMA_INDEX, SCHEMA_DATA, SEARCH] = [1, 2, 3, 4, 5, 6];
const [ENTRY_SIZE, RECORD_HEADER_SIZE] = [12, 20];
/** A record of more than `from` bytes is a blob. It is stored in pages of its own, and has `mark` in place of its size. */
const BLOB = { from: 0x40000, mark: 0xbb106bb1, pageSize: 0xfffb0, headerSize: 32 };

const longAt = (bytes: Buffer, position: number): number => requireRange(bytes, position, 4).readUInt32LE();

function recordAt(data: Buffer, start: number, segmentOf: (index: number) => Buffer): Buffer {
  const size = longAt(data, start);
  if (size !== BLOB.mark) return requireRange(data, start + 4, size);
  const list = requireRange(data, start + 4 + BLOB.headerSize, longAt(data, start + 12) * 8);
  const numbers = new Set(Array.from({ length: list.length / 8 }, (_, page) => longAt(list, page * 8)));
  const pages = [...numbers].map(segmentOf);
  const contentAt = SEGMENT.headerSize + BLOB.headerSize;
  return Buffer.concat(pages.map((page) => requireRange(page, contentAt, longAt(page, contentAt - 8))));
}

/** Reads the data store section. What cannot be read is left out, and `hasMore` is then set. */
export function readDataStore(section: Buffer): StoredData {
  const data = { thumbnails: new Map<string, Buffer>(), shapes: new Map<string, Buffer>(), hasMore: false };
  const segmentOf = (index: number): Buffer => {
    const entry = longAt(section, HEADER.segmentIndexAddress) + SEGMENT.headerSize + index * ENTRY_SIZE;
    return requireRange(section, longAt(section, entry), longAt(section, entry + 8));
  };
  try {
    const [schemas, index] = [HEADER.schemaIndex, HEADER.dataIndex].map((at) => segmentOf(longAt(section, at))) as [
      Buffer,
      Buffer,
    ];
    const names = schemas.toString("latin1", longAt(schemas, SEGMENT.namesAt) * 16 + 4).split("\0");
    const entries = requireRange(index, SEGMENT.headerSize + 8, longAt(index, SEGMENT.headerSize) * ENTRY_SIZE);
    let room = section.length;
    for (let at = 0; at < entries.length && !data.hasMore; at += ENTRY_SIZE) {
      if (longAt(entries, at) === 0) continue;
      const segment = segmentOf(longAt(entries, at));
      const header = requireRange(segment, SEGMENT.headerSize + longAt(entries, at + 4), RECORD_HEADER_SIZE);
      const bytes = recordAt(segment, longAt(segment, SEGMENT.recordsAt) * 16 + longAt(header, 16), segmentOf);
      const kind = DATA_KINDS.find(({ schema }) => schema === names[longAt(entries, at + 8)]);
      room -= bytes.length;
      if (kind && room >= 0) data[kind.key].set(handleOf(header.readBigUInt64LE(8)), bytes);
      else data.hasMore = true;
    }
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    data.hasMore = true;
  }
  return data;
}

const shorts = (value: number): Buffer => Buffer.from([value, value >> 8]);
const padded = (bytes: Buffer, unit: number, filler: string): Buffer =>
  Buffer.concat([bytes, Buffer.alloc(alignUp(bytes.length, unit) - bytes.length, filler)]);
const nameList = (names: string[]): Buffer =>
  Buffer.concat([longs(names.length), Buffer.from(names.map((name) => `${name}\0`).join(""), "latin1")]);

/** Builds a segment. `second` is a part that its header points at: a schema segment's names, or a data segment's records. */
function segment(name: string, index: number, first: Buffer, second?: Buffer): Buffer {
  const isData = name === "_data_";
  const body = second ? [padded(first, 16, isData ? "b" : "s"), second] : [first];
  const size = SEGMENT.headerSize + body.reduce((sum, part) => sum + part.length, 0);
  const secondAt = second ? (size - second.length) / 16 : 0;
  const fields = [index, Number(name === "blob01"), alignUp(size, SEGMENT.alignment), 0, 1, 0];
  const header = [shorts(0xd5ac), Buffer.from(name), longs(...fields, isData ? 0 : secondAt, isData ? secondAt : 0)];
  return padded(Buffer.concat([...header, Buffer.alloc(8, "U"), ...body]), SEGMENT.alignment, "p");
}

/** Builds the schema segments, which are always the same and are laid out as AutoCAD lays them out. */
function schemaSegments(): Buffer[] {
  const attributeCount = ATTRIBUTE_SCHEMAS.length;
  const uses = DATA_KINDS.flatMap(() => ATTRIBUTE_SCHEMAS.map(({ type }) => longs(8, Number(type === 1))));
  const kinds = DATA_KINDS.map((_, index) => {
    const use = (DATA_KINDS.length - 1 - index) * attributeCount;
    const key = [longs(0, 0, 10), shorts(2), longLongs(use + 2, use + 3)];
    return Buffer.concat([shorts(2), longLongs(use, use + 1), shorts(2), ...key, longs(0, 1 + index, 15), shorts(0)]);
  });
  const attributes = ATTRIBUTE_SCHEMAS.map(({ type }, index) => {
    const name = 1 + DATA_KINDS.length + index;
    const property =
      type === 1 ? [longs(0, name, type), shorts(0)] : [longs(8, name, type, 1), shorts(1), Buffer.alloc(1)];
    return Buffer.concat([shorts(0), shorts(1), ...property]);
  });
  const all = [...DATA_KINDS, ...ATTRIBUTE_SCHEMAS];
  let offset = uses.length * 8;
  const places = [...kinds, ...attributes].map(({ length }, index) => {
    offset += length;
    return longs(index, SCHEMA_DATA, offset - length);
  });
  const usePlaces = uses.map((_, index) => longs(SCHEMA_DATA, index * 8, DATA_KINDS.length + (index % attributeCount)));
  const index = Buffer.concat([longs(all.length, 0), ...places, longs(0x0af10c, 0, uses.length, 0), ...usePlaces]);
  const properties = nameList([ID_PROPERTY, ...all.map(({ property }) => property)]);
  return [
    segment("schidx", SCHEMA_INDEX, index, nameList(all.map(({ schema }) => schema))),
    segment("schdat", SCHEMA_DATA, Buffer.concat([...uses, ...kinds, ...attributes]), properties),
  ];
}

/** Adds the pages of a large record to `blobs`, and returns the reference that takes its place among the records. */
function blobReference(bytes: Buffer, blobs: Buffer[]): Buffer {
  const count = Math.ceil(bytes.length / BLOB.pageSize);
  const pages = Array.from({ length: count }, (_, page) => {
    const content = bytes.subarray(page * BLOB.pageSize, (page + 1) * BLOB.pageSize);
    const header = [longLongs(bytes.length, page * BLOB.pageSize), longs(page, count), longLongs(content.length)];
    const number = SEARCH + 1 + blobs.length;
    blobs.push(segment("blob01", number, Buffer.concat([...header, content])));
    return longs(number, content.length);
  });
  const sizes = [BLOB.headerSize + count * 8, BLOB.pageSize, bytes.length - (count - 1) * BLOB.pageSize];
  return Buffer.concat([longs(BLOB.mark), longLongs(bytes.length), longs(count, ...sizes, 0, 0), ...pages]);
}

export function writeDataStore(data: StoredData): Buffer {
  const [entries, headers, records, blobs]: [Buffer[], Buffer[], Buffer[], Buffer[]] = [[], [], [], []];
  let offset = 0;
  // Every record is listed in the search segment, since AutoCAD ignores one that is not.
  const searches = DATA_KINDS.map(({ key }, schema) => {
    const listed = [...data[key]]
      .sort(([a], [b]) => compareHandles(a, b))
      .map(([handle, bytes]) => {
        const index = entries.push(longs(DATA, headers.length * RECORD_HEADER_SIZE, schema)) - 1;
        const record =
          bytes.length > BLOB.from ? blobReference(bytes, blobs) : Buffer.concat([longs(bytes.length), bytes]);
        headers.push(Buffer.concat([longs(RECORD_HEADER_SIZE, 1), longLongs(handleValue(handle)), longs(offset)]));
        records.push(record);
        offset += record.length;
        return { index: longLongs(index), key: longLongs(handleValue(handle), 1, index) };
      });
    const [indexes, keys] = [listed.map(({ index }) => index), listed.map(({ key }) => key)];
    return Buffer.concat([longs(schema, listed.length, 0), ...indexes, longs(1, 0, listed.length), ...keys]);
  });
  const segments = [
    segment("datidx", DATA_INDEX, Buffer.concat([longs(entries.length, 0), ...entries])),
    segment("_data_", DATA, Buffer.concat(headers), Buffer.concat(records)),
    ...schemaSegments(),
    segment("search", SEARCH, Buffer.concat([longs(searches.length), ...searches])),
    ...blobs,
  ];
  // The index starts with an empty entry, and then lists itself.
  const count = segments.length + 2;
  const indexSize = alignUp(SEGMENT.headerSize + count * ENTRY_SIZE, SEGMENT.alignment);
  let end = HEADER.size;
  const places = [indexSize, ...segments.map(({ length }) => length)].map((size) => {
    end += size;
    return longs(end - size, 0, size);
  });
  const fields = longs(HEADER.size, 2, 2, 0, 1, HEADER.size, 0, count, SCHEMA_INDEX, DATA_INDEX, SEARCH, 0, end);
  const header = Buffer.concat([Buffer.from("jard"), fields], HEADER.size);
  return Buffer.concat([
    header,
    segment("segidx", SEGMENT_INDEX, Buffer.concat([longs(0, 0, 0), ...places])),
    ...segments,
  ]);
}
