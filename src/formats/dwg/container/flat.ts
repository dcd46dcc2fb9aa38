// The DWG container of R13, R14 and 2000, whose sections are stored uncompressed: specification chapters 3 and 26.
import { messages } from "../../../base/messages/messages.ts";
import { R13, R2000 } from "../../versions.ts";
import { crc16 } from "../bits/crc.ts";
import { BitWriter } from "../bits/writer.ts";
import { Damage, requireRange } from "../damage.ts";
import { EMPTY_PREVIEW, movedPreview, previewAt } from "./preview.ts";
import { sentinelPair } from "./sentinels.ts";
import { type Container, type Contents, PROLOGUE, SECTIONS, type Section } from "./types.ts";

/** The sections that the file header locates, in the order of their numbers there. */
const LOCATED = [
  SECTIONS.header,
  SECTIONS.classes,
  SECTIONS.objectMap,
  SECTIONS.freeSpace,
  SECTIONS.template,
  SECTIONS.auxiliaryHeader,
];
const PROLOGUE_SIZE = 0x15;
const LOCATOR_SIZE = 9;
const FILE_HEADER_END = Buffer.from("95a04e2899821ae55e41e05f9d3a4d00", "hex");
const [SECOND_BEGIN, SECOND_END] = sentinelPair("d47b21ce28939fbf53244009123caa01");
/** The offset, in the section of free space, of the field that holds the objects' address. */
const OBJECTS_ADDRESS_AT = 16;

type Locator = readonly [address: number, size: number];

const plain = (data: Buffer): Section => ({ data, pages: new Map(), pageSize: 0, compressed: false, encryption: 0 });
const locatorCount = (version: string): number => (version < R2000 ? LOCATED.length - 1 : LOCATED.length);
const fileHeaderSize = (count: number): number => PROLOGUE_SIZE + 4 + count * LOCATOR_SIZE + 2;

function readLocators(bytes: Buffer): Locator[] {
  const count = requireRange(bytes, PROLOGUE_SIZE, 4).readUInt32LE();
  if (count > 2 * LOCATED.length) throw new Damage(messages().dwg.badFileHeader);
  const header = requireRange(bytes, 0, fileHeaderSize(count));
  if (crc16(header, 0, header.length - 2) !== header.readUInt16LE(header.length - 2)) {
    throw new Damage(messages().dwg.badFileHeader);
  }
  return Array.from({ length: count }, (_, index) => {
    const at = PROLOGUE_SIZE + 4 + index * LOCATOR_SIZE;
    return [header.readUInt32LE(at + 1), header.readUInt32LE(at + 5)];
  });
}

export function readFlat(bytes: Buffer): Container {
  const sections = new Map<string, Section>([[SECTIONS.objects, plain(bytes)]]);
  for (const [index, [address, size]] of readLocators(bytes).entries()) {
    const name = LOCATED[index];
    if (name && size > 0) sections.set(name, plain(requireRange(bytes, address, size)));
  }
  const preview = previewAt(bytes, bytes.readUInt32LE(PROLOGUE.previewAddress));
  if (preview) sections.set(SECTIONS.preview, plain(preview));
  const prologue = bytes.subarray(0, PROLOGUE_SIZE);
  return { version: bytes.toString("latin1", 0, 6), prologue, sections, listed: [...sections.keys()] };
}

/** Builds the second file header, from which AutoCAD recovers a damaged file. */
function secondHeader(prologue: Buffer, address: number, locators: Locator[], handles: string[]): Buffer {
  const out = new BitWriter();
  out.rawLong(0);
  out.bitLong(address);
  out.bytes(prologue.subarray(0, PROLOGUE.previewAddress));
  out.bitShort(prologue.readInt16LE(PROLOGUE.applicationVersion));
  out.rawShort(prologue.readUInt16LE(PROLOGUE.codePage));
  out.bitShort(locators.length);
  for (const [index, locator] of locators.entries()) {
    out.rawChar(index);
    for (const value of locator) out.bitLong(value);
  }
  out.bitShort(handles.length);
  for (const [index, handle] of handles.entries()) {
    const bytes = Buffer.from(handle === "0" ? "" : handle.padStart(handle.length + (handle.length % 2), "0"), "hex");
    out.bytes(Buffer.from([bytes.length, index, ...bytes]));
  }
  const data = out.toBytes();
  // Room is added for the CRC and, from R14 on, for 8 unused bytes.
  const body = Buffer.concat([data], data.length + (prologue.toString("latin1", 0, 6) === R13 ? 2 : 10));
  body.writeUInt32LE(body.length);
  body.writeUInt16LE(crc16(body, 0, data.length), data.length);
  return Buffer.concat([SECOND_BEGIN, body, SECOND_END]);
}

export interface FlatContents extends Contents {
  /** Builds the object map. It holds file addresses, so it can be made only once the objects' address is known. */
  objectMap(objectsAddress: number): Buffer;
  /** The handle seed, and the handles of the tables and main dictionaries, which the second file header repeats. */
  readonly mainHandles: string[];
}

export function writeFlat({ prologue: given, sections, objectMap, mainHandles }: FlatContents): Buffer {
  const count = locatorCount(given.toString("latin1", 0, 6));
  const parts: Buffer[] = [];
  const places = new Map<string, Locator>();
  let address = fileHeaderSize(count) + FILE_HEADER_END.length;
  const add = (name: string, data = sections.get(name)) => {
    if (!data) return;
    places.set(name, [address, data.length]);
    parts.push(data);
    address += data.length;
  };
  if (count === LOCATED.length) add(SECTIONS.auxiliaryHeader);
  const prologue = Buffer.from(given.subarray(0, PROLOGUE_SIZE));
  prologue.writeUInt32LE(address, PROLOGUE.previewAddress);
  add(SECTIONS.preview, movedPreview(sections.get(SECTIONS.preview) ?? EMPTY_PREVIEW, address));
  add(SECTIONS.header);
  add(SECTIONS.classes);
  add(SECTIONS.template);
  const objectsAddress = address;
  add(SECTIONS.objects);
  add(SECTIONS.objectMap, objectMap(objectsAddress));
  const freeSpace = Buffer.from(sections.get(SECTIONS.freeSpace) ?? []);
  if (freeSpace.length >= OBJECTS_ADDRESS_AT + 4) {
    freeSpace.writeUInt32LE(objectsAddress, OBJECTS_ADDRESS_AT);
    add(SECTIONS.freeSpace, freeSpace);
  }

  const locators = LOCATED.slice(0, count).map((name): Locator => places.get(name) ?? [0, 0]);
  const header = new BitWriter();
  header.bytes(prologue);
  header.rawLong(count);
  for (const [index, locator] of locators.entries()) {
    header.rawChar(index);
    for (const value of locator) header.rawLong(value);
  }
  header.rawShort(crc16(header.toBytes()));
  const second = secondHeader(prologue, address, locators, mainHandles);
  return Buffer.concat([header.toBytes(), FILE_HEADER_END, ...parts, second]);
}
