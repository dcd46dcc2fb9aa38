// The objects of a DWG file, without a drawing around them.
import { nearestIndex } from "../../src/drawing/objects/colors.ts";
import { SECTIONS } from "../../src/formats/dwg/container/types.ts";
import { readDwgFile, requireSection } from "../../src/formats/dwg/file.ts";
import { decodeObject, peekObject, storedName } from "../../src/formats/dwg/objects/codec.ts";
import { Frame } from "../../src/formats/dwg/objects/common/frame.ts";
import type { DecodedObject, ObjectContext, StoredObject } from "../../src/formats/dwg/objects/types.ts";
import { readHeader } from "../../src/formats/dwg/sections/header.ts";

const TABLES = ["BLOCK_RECORD", "LAYER", "STYLE", "LTYPE", "VIEW", "UCS", "VPORT", "APPID", "DIMSTYLE"];

export function openObjects(bytes: Buffer) {
  const file = readDwgFile(bytes);
  const header = readHeader(requireSection(file.container, SECTIONS.header), file);
  const offsets = new Map(file.handles.map((handle, index) => [handle, file.offsets[index]]));
  const [names, entries, decoded] = [new Map<string, string>(), new Map<string, string>(), new Map()];
  const viewports = new Map<string, number>();
  const context: ObjectContext = {
    version: file.version,
    maintenance: file.maintenance,
    codePage: file.codePage,
    modelSpace: header.get("modelSpace") as string,
    paperSpace: header.get("paperSpace") as string,
    rootDictionary: header.get("rootDictionary") as string,
    classOf: (number) => file.classes.find((known) => known.number === number),
    classNumber: (name) => file.classes.find((known) => known.dxfName === name)?.number,
    nameOf: (handle) => names.get(handle),
    handleOf: (table, name) => entries.get(`${table} ${name.toUpperCase()}`),
    tableOf: (table) => header.get(`table${table}`) as string,
    viewportNumber: (handle) => viewports.get(handle) ?? 0,
    nearestIndex,
    objectOf(handle): DecodedObject | undefined {
      if (!decoded.has(handle) && offsets.has(handle)) decoded.set(handle, decodeObject(stored(handle)));
      return decoded.get(handle);
    },
  };
  const stored = (handle: string): StoredObject => ({ data: file.data, offset: offsets.get(handle)!, context });
  const heads = file.handles.map((handle) => peekObject(stored(handle)));
  const blockNames = new Map(heads.filter((head) => head.type === "BLOCK").map((head) => [head.owner, head.handle]));
  const viewportCounts = new Map<string, number>();
  for (const { type, handle, owner } of heads) {
    if (type === "VIEWPORT")
      viewports.set(handle, viewportCounts.set(owner, (viewportCounts.get(owner) ?? 0) + 1).get(owner)!);
    if (!TABLES.includes(type)) continue;
    let name = storedName(stored(blockNames.get(handle) ?? handle));
    if (type === "BLOCK_RECORD" && entries.has(`${type} ${name.toUpperCase()}`)) name += Number.parseInt(handle, 16);
    names.set(handle, name);
    entries.set(`${type} ${name.toUpperCase()}`, handle);
  }
  return { file, context, heads, stored };
}

/** The first bit in which new bytes differ from a stored object, or -1. The padding, and so the CRC, do not count. */
export function firstDifference({ data, offset, context }: StoredObject, bytes: Buffer): number {
  const frame = new Frame(data, offset, context.version);
  const { handles } = frame.open(peekObject({ data, offset, context }).isEntity, false);
  const length = handles.end - (handles.remaining % 8) - offset * 8;
  for (let index = 0; index * 8 < length; index++) {
    const difference = data[offset + index]! ^ (bytes[index] ?? 0);
    const bit = index * 8 + Math.clz32(difference) - 24;
    if (difference && bit < length) return bit;
  }
  return -1;
}
