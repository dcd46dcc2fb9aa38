import { CadproofError } from "../../base/errors.ts";
import type { DrawingOrigin, DrawingRecord } from "../../drawing/drawing.ts";
import { MAX_DWG_BYTES, requireMemory } from "../../drawing/records/limits.ts";
import { TextCodec, unescapeText } from "../../formats/text-codec.ts";
import { R2004, R2007, RELEASES } from "../../formats/versions.ts";
import { splineThrough } from "../../geometry/spline.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { checkObject, checkPages } from "./damage.ts";
import { correctFlags, type HeaderValue, linkReferences, traceRead } from "./header.ts";
import { acad, hooks, type Loose, type Replacement, wrap, wrapDuring } from "./library.ts";
import { decodeXrecord, type RawFormat } from "./raw-tags.ts";

/** What the file says about one object, whether or not the library could read it. */
export interface StoredObject {
  readonly type: string;
  readonly isEntity: boolean;
  readonly offset: number;
  /** Every handle in its data. */
  readonly references: number[];
  /** Every text in its data, but for xdata. */
  readonly texts: string[];
}

/** A mode is 0 for ByLayer, 1 for ByBlock, 2 for the default, and 3 for the object with the handle beside it. */
export type Appearance = Record<"plotStyleMode" | "plotStyle" | "materialMode" | "material" | "shadows", number>;

const OLDEST_READABLE = "AC1012";
const LAST_ENTITY_TYPE_NUMBER = 0x2f;

export function rawFormat(version: string, codePage: string): RawFormat {
  return {
    unicode: version >= R2007,
    codec: new TextCodec(version, codePage),
    codePage: acad.CadUtils.getCodeIndex(acad.CadUtils.getCodePage(codePage)),
  };
}

let reading: DwgDocument | undefined;
let current: StoredObject | undefined;
const objectReader = acad.DwgObjectReader.prototype;

wrap(objectReader, "read", (reader, original) => {
  original();
  hooks.onHandleRead = undefined;
  // Objects that nothing readable points at, such as the parts of an add-on's entity.
  for (const [handle, offset] of reader._map) if (!reader._readedObjects.has(handle)) reader._getEntityType(offset);
  hooks.onHandleRead = undefined;
});

wrap(objectReader, "_getEntityType", (reader, original, offset) => {
  requireMemory();
  reader.handleAt ??= new Map([...reader._map].map(([handle, at]) => [at, handle]));
  const number = original(offset);
  checkObject(reader, offset);
  const custom = reader._classes.get(number);
  const type = custom?.dxfName ?? acad.ObjectType[number]?.replace("SOLID3D", "3DSOLID") ?? `type ${number}`;
  const isEntity =
    custom?.isAnEntity ??
    ((number <= LAST_ENTITY_TYPE_NUMBER && type !== "DICTIONARY") || /POLYLINE|HATCH|OLE2|PROXY_ENT/.test(type));
  current = { type, isEntity, offset, references: [], texts: [] };
  reading!.stored.set(reader.handleAt.get(offset), current);
  hooks.onHandleRead = (handle) => current!.references.push(handle);
  return number;
});

for (const { prototype } of [acad.DwgStreamReaderBase, acad.DwgStreamReaderAC21]) {
  wrap(prototype, "readVariableText", (_, original) => {
    // Names are looked up as they are read, so the escapes of characters outside the code page go at once.
    const text = unescapeText(original() ?? "");
    if (text) current?.texts.push(text);
    return text;
  });
}

// An entity whose own data cannot be read is still listed, with its common properties.
wrap(objectReader, "_readObject", (reader, original, number) => {
  const { type, isEntity, offset } = current!;
  const placed = [reader._builder.modelSpaceEntities, reader._builder.paperSpaceEntities];
  const counts = placed.map(({ length }) => length);
  try {
    const template = original(number);
    if (template || !isEntity) return template;
  } catch (error) {
    if (!isEntity) throw error;
  }
  for (const [index, entities] of placed.entries()) entities.length = counts[index];
  reader._getEntityType(offset);
  const unknown = reader._readUnknownEntity(null);
  unknown.cadObject._objectName = type;
  return unknown;
});

// The library skips an entity's material, shadows and plot style. Of the pairs of bits, the last ones say how each is set.
wrap(objectReader, "_readEntityMode", (reader, original, template) => {
  const stream = reader._objectReader;
  const read: Record<string, number[]> = { read2Bits: [], readByte: [] };
  reader._objectReader = new Proxy(stream, {
    get:
      (_, method: string) =>
      (...args: Loose[]) => {
        const value = stream[method](...args);
        read[method]?.push(value);
        return value;
      },
  });
  try {
    original(template);
  } finally {
    reader._objectReader = stream;
  }
  const [, , ...modes] = read.read2Bits!;
  template.cadObject.appearance = {
    plotStyleMode: modes.pop() ?? 0,
    plotStyle: current!.references.at(-1)!,
    materialMode: modes.pop() ?? 0,
    material: template.materialHandle,
    shadows: reader.r2007Plus ? read.readByte![0]! : 0,
  } satisfies Appearance;
});

// The library keeps only "closed" of a multiline's flags. They follow its start point and its normal.
wrap(objectReader, "_readMLine", (reader, original) => {
  const stream = reader._objectReader;
  let [points, flags] = [0, 0];
  const countPoint: Replacement = (_, read) => ++points && read();
  const keepFlags: Replacement = (_, read) => {
    const value = read();
    if (points === 2) flags ||= value;
    return value;
  };
  const template = wrapDuring(stream, { read3BitDouble: countPoint, readBitShort: keepFlags }, original);
  template.cadObject.flags = flags;
  return template;
});

// A file need not give an anonymous block or a layout its number, and the library keeps one block of each name.
wrap(acad.DwgDocumentBuilder.prototype, "buildDocument", (builder, original) => {
  const blocks = builder.blockRecordTemplates.flatMap(({ cadObject: record, beginBlockHandle }: Loose) => {
    const begin = builder.tryGetCadObject(beginBlockHandle);
    return begin ? { record, begin } : [];
  });
  const taken = new Set<string>(blocks.map(({ begin }: Loose) => begin.name.toUpperCase()));
  const seen = new Set<string>();
  let number = 0;
  for (const { record, begin } of blocks) {
    const isSpace = [builder.headerHandles.model_space, builder.headerHandles.paper_space].includes(record.handle);
    if (isSpace || !(record.blockEntity.flags & 1 || begin.name.startsWith("*"))) continue;
    if (!/^\*.*\d$/.test(begin.name) || seen.has(begin.name.toUpperCase())) {
      const stem = begin.name.startsWith("*") ? begin.name.replace(/\d+$/, "") : "*U";
      while (taken.has(`${stem}${number}`.toUpperCase())) number++;
      begin.name = `${stem}${number++}`;
    }
    seen.add(begin.name.toUpperCase());
  }
  return original();
});

// The library's own reader reorders an XRECORD's handles, and fails on some of its codes.
objectReader._readXRecord = function (this: Loose) {
  const template = new acad.CadXRecordTemplate(new acad.XRecord());
  this._readCommonNonEntityData(template);
  const bytes = Buffer.from(this._objectReader.readBytes(this._objectReader.readBitLong()));
  template.cadObject.data = decodeXrecord(bytes, reading!.rawFormat);
  template.cadObject.cloningFlags = this.r2000Plus ? this._objectReader.readBitShort() : 1;
  while (this._handlesReader.positionInBits() < this._objectInitialPos + this._size * 8 - 7) this._handleReference();
  return template;
};

export const OBJECTS_SECTION = "AcDb:AcDbObjects";

/** A DWG file as the library reads it, with what the library sees and does not keep. */
export class DwgDocument implements DrawingOrigin {
  readonly format = "dwg";
  readonly bytes: Buffer;
  readonly version: string;
  readonly document: Loose;
  readonly stored = new Map<number, StoredObject>();
  /** Every object that was read, by handle. */
  readonly objects: Map<number, Loose>;
  readonly headerValues: HeaderValue[] = [];
  /** MEASUREMENT, which has a section of its own. */
  measurement: number | undefined;
  /** Records that the reader added or completed, because every drawing has them. */
  implied: readonly DrawingRecord[] = [];
  rawFormat = rawFormat(R2007, "ANSI_1252");
  private readonly reader: Loose;

  constructor(bytes: Buffer, name: string) {
    this.bytes = bytes;
    this.version = bytes.toString("latin1", 0, 6);
    requireReadable(this.version, bytes.length, name);
    const reader = new acad.DwgReader(new Uint8Array(bytes).buffer);
    this.reader = reader;
    checkPages(reader);
    Object.assign(reader.configuration, { keepUnknownEntities: true, keepUnknownNonGraphicalObjects: true });
    wrap(reader, "readHeader", (_, original) => {
      const header = traceRead(this.headerValues, original);
      correctFlags(header, this.headerValues);
      const template = reader._getSectionStream("AcDb:Template");
      template?.readBytes(template.readShort());
      this.measurement = template?.readShort();
      header.measurementUnits = this.measurement ?? header.measurementUnits;
      this.rawFormat = rawFormat(this.version, header.codePage);
      return header;
    });
    try {
      reading = this;
      this.document = reader.read();
      this.objects = reader._builder.cadObjects;
      this.keepFromTemplates(reader._builder.templatesMap);
      linkReferences(this.document.header, (name) => this.objects.get(reader._builder.headerHandles[name]));
      if (!this.document.modelSpace || !this.document.rootDictionary) throw new Error("it has no model space");
      // The library skips sections that only a save copies; their damage should not wait until then.
      if (this.version >= R2004 && this.version !== R2007)
        for (const section of this.sectionNames()) if (section !== OBJECTS_SECTION) this.section(section);
    } catch (error) {
      if (error instanceof CadproofError) throw error;
      const message = `${name} is a truncated or damaged DWG, or one that cannot be read here (${(error as Error).message}).`;
      throw new CadproofError(
        "damaged-drawing",
        message,
        "Open it with RECOVER in a CAD program, or save it there as DXF.",
      );
    } finally {
      reading = undefined;
      current = undefined;
      hooks.onHandleRead = undefined;
    }
  }

  sectionNames(): string[] {
    return [...this.reader._fileHeader.descriptors.keys()].filter(Boolean);
  }

  /** A section of a 2004 or later file, decompressed. */
  section(name: string): { data: Uint8Array; compressed: boolean; pageSize: number } {
    const header = this.reader._fileHeader;
    const { compressedSize: size, isCompressed, decompressedSize } = header.descriptors.get(name);
    const data = new Uint8Array(size);
    data.set(this.reader._getSectionBuffer18(header, name).subarray(0, size));
    return { data, compressed: isCompressed, pageSize: decompressedSize };
  }

  private keepFromTemplates(templates: Map<number, Loose>): void {
    for (const template of templates.values()) {
      const { cadObject: object, plotStyleHandle, materialHandle, layerControlHandle: xrefHandle } = template;
      object.document ??= this.document;
      object.owner ??= this.objects.get(template.ownerHandle) ?? null;
      object.storedReferences = this.stored.get(object.handle)?.references;
      object.reactorHandles = [...template.reactorsHandles];
      if (object instanceof acad.CadDictionary) object.keys = template.entries;
      if (object instanceof acad.Layer) Object.assign(object, { plotStyleHandle, materialHandle, xrefHandle });
      if (object instanceof acad.DimensionStyle) {
        object.arrowBlock = this.objects.get(template.dimblk) ?? null;
        // Before 2000 this is DIMFIT, whose values above 3 also say how text moves.
        object.dimensionFit = Math.min(object.dimensionFit, 3);
      }
      if (object instanceof acad.MText) object.columnData.columnCount ||= object.columnData.heights.length;
      if (object instanceof acad.Spline) completeSpline(object);
    }
  }
}

const PLANAR_SPLINE = 8;

/** A DWG has a spline's fit points or its control points, where a DXF has both, and says whether it is flat. */
function completeSpline(spline: Loose): void {
  const vector = ({ x, y, z }: Loose): Vec3 => [x, y, z];
  if (spline.controlPoints.length === 0 && spline.fitPoints.length > 1) {
    const options = {
      startTangent: vector(spline.startTangent),
      endTangent: vector(spline.endTangent),
      closed: spline.isClosed,
    };
    const { knots, controlPoints } = splineThrough(spline.fitPoints.map(vector), options);
    Object.assign(spline, { knots: [...knots], controlPoints: controlPoints.map((point) => new acad.XYZ(...point)) });
  }
  if (spline.controlPoints.every(({ z }: Loose) => z === spline.controlPoints[0].z)) spline.flags |= PLANAR_SPLINE;
}

function requireReadable(version: string, size: number, name: string): void {
  if (size > MAX_DWG_BYTES) {
    throw new CadproofError(
      "limit",
      `${name} has ${size} bytes; the limit for a DWG is ${MAX_DWG_BYTES}.`,
      "Save it as DXF.",
    );
  }
  if (version >= OLDEST_READABLE && RELEASES[version]) return;
  const message = `${name} is a DWG of format ${version}; formats from R13 to 2018 can be read.`;
  throw new CadproofError("unsupported-version", message, "Save it as DXF, or as a 2018 DWG, in a CAD program.");
}
