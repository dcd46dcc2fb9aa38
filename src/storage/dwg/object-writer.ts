import { type Tag, XDATA_START } from "../../formats/tags.ts";
import type { Applier } from "./apply.ts";
import type { Appearance } from "./document.ts";
import { acad, handleText, type Loose, type Replacement, withCodec, wrapDuring } from "./library.ts";
import { colorIndex, packColor } from "./mapping.ts";
import { encodeXdata, encodeXrecord, type RawFormat } from "./raw-tags.ts";
import { xdataTags } from "./records.ts";

const { SoftOwnership, HardOwnership, SoftPointer, HardPointer } = acad.DwgReferenceType;
const Base: new (...args: Loose[]) => Loose = acad.DwgObjectWriter;
const XREF_FLAGS = 4 | 8;
/** AutoCAD sets these in a dimension that has a block of its own. */
const OWN_BLOCK_BITS = 2 | 8;
const LINETYPE_MODES = new Map(["BYLAYER", "BYBLOCK", "CONTINUOUS"].map((name, mode) => [name, mode]));
const BY_HANDLE = 3;
/** Before 2018, a multiline style names its linetypes by number. */
const LINETYPE_NUMBERS: Readonly<Record<string, number>> = { BYLAYER: 32767, BYBLOCK: 32766 };

// The library swaps red and blue.
acad.DwgStreamWriterAC18.prototype.writeCmColor = function (this: Loose, color: Loose) {
  this.writeBitShort(0);
  this.writeBitLong(packColor(color ?? acad.Color.byLayer));
  this.writeByte(0);
};
acad.DwgStreamWriterAC18.prototype.writeEnColorBook = function (
  this: Loose,
  color: Loose,
  transparency: Loose,
  isBook: boolean,
) {
  const flags = (isBook ? 0xc000 : color.isTrueColor ? 0x8000 : 0) | (transparency.isByLayer ? 0 : 0x2000);
  this.writeBitShort(flags | colorIndex(color));
  if (color.isTrueColor && !isBook) this.writeBitLong(packColor(color));
  if (!transparency.isByLayer) this.writeBitLong(acad.Transparency.toAlphaValue(transparency));
};

/**
 * Encodes single objects of a 2004 or later file. The methods with the library's names replace ones that forget
 * references to objects which the library does not know, or that write wrong values.
 */
export class ObjectWriter extends Base {
  private readonly format: RawFormat;
  private readonly applier: Applier;

  constructor(document: Loose, format: RawFormat, applier: Applier) {
    super(new Uint8Array(0), document, document.header.codePage, true, true, true, true);
    this.format = format;
    this.applier = applier;
  }

  /** Its bytes in the objects section. Throws if it cannot be written. */
  encode(object: Loose): Buffer {
    let problem = "it was skipped";
    this.onNotification = (_: unknown, { message }: Loose) => {
      problem = message;
    };
    this._streamPos = 0;
    this._objects.length = 0;
    withCodec(this.format.codec, () => this.writeAny(object));
    if (this._streamPos === 0) throw new Error(problem);
    return Buffer.from(this._stream.subarray(0, this._streamPos));
  }

  private writeAny(object: Loose): void {
    if (object instanceof acad.Block) this._writeBlockBegin(object);
    else if (object instanceof acad.BlockEnd) this._writeBlockEnd(object);
    else if (object instanceof acad.Entity) this._writeEntity(object);
    else if (object instanceof acad.BlockRecordsTable) this._writeBlockControl();
    else if (object instanceof acad.LineTypesTable) this._writeLTypeControlObject();
    else if (object instanceof acad.Table) this._writeTable(object);
    else if (object instanceof acad.TableEntry) super._writeEntries([object]);
    else this._writeObject(object);
  }

  private references(type: number, ...targets: Loose[]): void {
    for (const target of targets) this._writer.handleReferenceTyped(type, target);
  }

  /** Runs a method of the library, with the value of some of its calls to `method` replaced. */
  private correcting(method: string, correct: (value: Loose, call: number) => Loose, write: () => void): void {
    let calls = 0;
    const replacement: Replacement = (_, original, ...args) =>
      original(...args.with(-1, correct(args.at(-1), calls++)));
    wrapDuring(this._writer, { [method]: replacement }, write);
  }

  /** The library writes nothing for the last references of a view: its background, visual style, sun and UCS. */
  private keepingLastReferences({ storedReferences = [] }: Loose, total: number, write: () => void): void {
    const kept = (value: Loose, call: number) => {
      const stored = call >= total - (this.r2007Plus ? 5 : 2) ? storedReferences.at(call - total) : undefined;
      return value || (stored && !this.applier.isGone(stored) ? stored : null);
    };
    this.correcting("handleReferenceTyped", kept, write);
  }

  _writeViewport(viewport: Loose): void {
    const total = viewport.frozenLayers.length + (this.r2007Plus ? 7 : 3);
    this.keepingLastReferences(viewport, total, () => super._writeViewport(viewport));
  }

  _writeVPort(vport: Loose): void {
    const common = 1 + (vport.reactorHandles?.length ?? 0) + (vport.xDictionary ? 1 : 0);
    this.keepingLastReferences(vport, common + (this.r2007Plus ? 6 : 3), () => super._writeVPort(vport));
  }

  _writeLayout(layout: Loose): void {
    let seen = 0;
    const limits = (point: Loose) => (point === layout.minLimits && seen++ ? layout.maxLimits : point);
    this.correcting("write2RawDouble", limits, () => super._writeLayout(layout));
  }

  _writeLeader(leader: Loose): void {
    const annotation = this.applier.byHandle(leader.associatedAnnotation?.handle);
    this.correcting(
      "handleReferenceTyped",
      (value, call) => (call ? value : annotation),
      () => super._writeLeader(leader),
    );
  }

  _writeMLine(mline: Loose): void {
    this.correcting(
      "writeBitShort",
      (value, call) => (call ? value : mline.flags),
      () => super._writeMLine(mline),
    );
  }

  _writeMLineStyle(style: Loose): void {
    const linetype = (value: number, call: number) =>
      LINETYPE_NUMBERS[style.elements[call - 1]?.lineType?.name.toUpperCase()] ?? value;
    this.correcting("writeBitShort", linetype, () => super._writeMLineStyle(style));
  }

  /** The library writes 3 for DIMATFIT, which follows DIMUPT. */
  _writeDimensionStyle(style: Loose): void {
    let isNext = false;
    const get = () => {
      isNext = true;
      return style.cursorUpdate;
    };
    const fit = (value: number) => {
      const corrected = isNext ? style.dimensionFit : value;
      isNext = false;
      return corrected;
    };
    const watched = Object.create(style, { cursorUpdate: { get } });
    this.correcting("writeBitShort", fit, () => super._writeDimensionStyle(watched));
  }

  _writeCommonDimensionData(dimension: Loose): void {
    const flags = (value: number, call: number) => (call === (this.r2010Plus ? 1 : 0) ? value | OWN_BLOCK_BITS : value);
    this.correcting("writeByte", flags, () => super._writeCommonDimensionData(dimension));
  }

  _writeEntityMode(entity: Loose): void {
    const { _writer: writer } = this;
    const {
      materialMode = 0,
      material,
      shadows = 0,
      plotStyleMode = 0,
      plotStyle,
    }: Partial<Appearance> = entity.appearance ?? {};
    const modeOrHandle = (mode: number, target: Loose) => {
      writer.write2Bits(mode);
      if (mode === BY_HANDLE) this.references(HardPointer, target);
    };
    const space = this._getEntMode(entity);
    writer.write2Bits(space);
    if (space === 0) this.references(SoftPointer, entity.owner);
    this._writeReactorsAndDictionaryHandle(entity);
    writer.writeEnColorBook(entity.color, entity.transparency, Boolean(entity.bookColor));
    if (entity.bookColor) this.references(HardPointer, entity.bookColor);
    writer.writeBitDouble(entity.lineTypeScale);
    this.references(HardPointer, entity.layer);
    modeOrHandle(LINETYPE_MODES.get(entity.lineType.name.toUpperCase()) ?? BY_HANDLE, entity.lineType);
    if (this.r2007Plus) {
      modeOrHandle(materialMode, material);
      writer.writeByte(shadows);
    }
    modeOrHandle(plotStyleMode, plotStyle);
    // No visual style of its own for the whole, the faces or the edges.
    if (this.r2010Plus) for (let style = 0; style < 3; style++) writer.writeBit(false);
    writer.writeBitShort(entity.isInvisible ? 1 : 0);
    writer.writeByte(acad.CadUtils.toIndex(entity.lineWeight));
  }

  _writeEntries(): void {}

  _writeChildEntities(): void {}

  _writeReactorsAndDictionaryHandle({ reactorHandles = [], xDictionary }: Loose): void {
    const reactors = reactorHandles.filter((handle: number) => !this.applier.isGone(handle));
    this._writer.writeBitLong(reactors.length);
    for (const reactor of reactors) this.references(SoftPointer, reactor);
    this._writer.writeBit(!xDictionary);
    if (xDictionary) this.references(HardOwnership, xDictionary);
    if (this.r2013Plus) this._writer.writeBit(false);
  }

  _writeExtendedData({ owner }: Loose): void {
    const applications: Tag[][] = [];
    for (const [code, value] of xdataTags(owner)) {
      if (code === XDATA_START) applications.push([]);
      applications
        .at(-1)!
        .push([code, code === 1003 ? handleText(this.applier.byName("layers", String(value))?.handle ?? 0) : value]);
    }
    for (const [name, ...data] of applications) {
      const application = this.applier.byName("appIds", String(name![1]));
      const bytes = encodeXdata(data, this.format);
      if (!application || bytes.length === 0) continue;
      this._writer.writeBitShort(bytes.length);
      this._writer.main.handleReferenceTyped(HardPointer, application.handle);
      this._writer.writeBytesOffset(bytes, 0, bytes.length);
    }
    this._writer.writeBitShort(0);
  }

  _writeXRecord({ data = [], cloningFlags }: Loose): void {
    const bytes = encodeXrecord(data, this.format);
    this._writer.writeBitLong(bytes.length);
    this._writer.writeBytesOffset(bytes, 0, bytes.length);
    this._writer.writeBitShort(cloningFlags);
    // The handles in the data are repeated where a program that does not know the data can see them.
    for (const [code, handle] of data as Tag[]) {
      const type = [SoftPointer, HardPointer, SoftOwnership, HardOwnership][Math.floor(code / 10) - 33];
      if (type !== undefined) this.references(type, Number.parseInt(String(handle), 16) || 0);
    }
  }

  _writeDictionary({ keys, clonningFlags, hardOwnerFlag }: Loose): void {
    this._writer.writeBitLong(keys.size);
    this._writer.writeBitShort(clonningFlags);
    this._writer.writeByte(hardOwnerFlag ? 1 : 0);
    for (const [key, handle] of keys) {
      this._writer.writeVariableText(key);
      this.references(hardOwnerFlag ? HardOwnership : SoftOwnership, handle);
    }
  }

  _writeLayer(layer: Loose): void {
    const { flags, isOn, plotFlag, lineWeight } = layer;
    this._writeCommonNonEntityData(layer);
    this._writer.writeVariableText(layer.name);
    this._writeXrefDependantBit(layer);
    const states = [flags & 1, !isOn, flags & 2, flags & 4, plotFlag].reduce(
      (bits, state, bit) => bits | (state ? 1 << bit : 0),
      0,
    );
    this._writer.writeBitShort(states | (acad.CadUtils.toIndex(lineWeight) << 5));
    this._writer.writeCmColor(layer.color);
    this.references(HardPointer, layer.xrefHandle, layer.plotStyleHandle);
    if (this.r2007Plus) this.references(HardPointer, layer.materialHandle);
    this.references(HardPointer, layer.lineType);
    if (this.r2013Plus) this.references(HardPointer, 0);
    this._registerObject(layer);
  }

  _writeBlockHeader(block: Loose): void {
    const { _writer: writer, applier } = this;
    const { flags, basePoint, xRefPath, comments, isUnloaded } = block.blockEntity;
    const owned: number[] = flags & XREF_FLAGS ? [] : block.ownedObjectHandles;
    const insertsIt = (handle: number) =>
      !applier.isGone(handle) && (applier.byHandle(handle)?.block ?? block) === block;
    const inserts = [...new Set<number>([...block.insertHandles, ...(block.newInserts ?? [])])].filter(insertsIt);
    const preview = block.preview ?? new Uint8Array(0);
    this._writeCommonNonEntityData(block);
    // The numbers of anonymous blocks and layouts are given when a file is opened.
    writer.writeVariableText(block.name.startsWith("*") ? block.name.replace(/\d+$/, "") : block.name);
    this._writeXrefDependantBit(block);
    for (const bit of [flags & 1, block.hasAttributes, flags & 4, flags & 8, isUnloaded]) writer.writeBit(Boolean(bit));
    if (!(flags & XREF_FLAGS)) writer.writeBitLong(owned.length);
    writer.write3BitDouble(basePoint);
    writer.writeVariableText(xRefPath);
    for (const _ of inserts) writer.writeByte(1);
    writer.writeByte(0);
    writer.writeVariableText(comments);
    writer.writeBitLong(preview.length);
    writer.writeBytesOffset(preview, 0, preview.length);
    if (this.r2007Plus) {
      writer.writeBitShort(block.units);
      writer.writeBit(block.isExplodable);
      writer.writeByte(block.canScale ? 1 : 0);
    }
    this.references(HardPointer, 0);
    for (const handle of [block.blockEntity, ...owned, block.blockEnd]) this.references(HardOwnership, handle);
    for (const handle of inserts) this.references(SoftPointer, handle);
    this.references(HardPointer, block.layout);
    this._registerObject(block);
  }
}
