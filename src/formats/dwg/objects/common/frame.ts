// The frame around each DWG object's data: its size, type, handle, stream positions and CRC (specification 20.1, 20.2).
import { crc16 } from "../../bits/crc.ts";
import { HARD_POINTER, NO_HANDLE } from "../../bits/handles.ts";
import { endedEarly, impossibleValue } from "../../bits/malformed.ts";
import { BitReader } from "../../bits/reader.ts";
import { appendStringStream, stringStream } from "../../bits/string-stream.ts";
import { BitWriter } from "../../bits/writer.ts";
import { releaseNumber, type Streams } from "../filer/filer.ts";

const CRC_BYTES = 2;

/** One application's xdata, as it is stored. */
export interface XdataChunk {
  readonly application: string;
  readonly data: BitReader;
}

/** The part of a DWG object that comes before the common data. */
export interface Preamble {
  readonly typeNumber: number;
  readonly handle: string;
  readonly xdata: readonly XdataChunk[];
  /** The entity's proxy graphics. They are undefined if it has none, and for objects that are not entities. */
  readonly graphics: Buffer | undefined;
}

const NO_XDATA: readonly XdataChunk[] = [];

/** A DWG object's bits, read only as far as its type and handle. */
export class Frame {
  typeNumber = 0;
  handle = NO_HANDLE;
  /** The offset just after the object's CRC. */
  end = 0;
  xdata = NO_XDATA;
  graphics: Buffer | undefined = undefined;
  readonly reader: BitReader;
  readonly release: number;
  private start = 0;
  private handlesStart = 0;

  /** Opens the object at `offset`. With no offset, nothing is read until `moveTo` is called. */
  constructor(data: Uint8Array, offset: number | undefined, version: string) {
    this.reader = new BitReader(data);
    this.release = releaseNumber(version);
    if (offset !== undefined) this.moveTo(offset);
  }

  moveTo(offset: number): void {
    const { reader, release } = this;
    const { length } = reader.data;
    reader.position = offset * 8;
    reader.end = length * 8;
    const size = reader.modularShort();
    const handleBits = release >= 2010 ? reader.modularChar() : 0;
    this.start = reader.position;
    this.end = (this.start >>> 3) + size + CRC_BYTES;
    if (this.end > length) throw endedEarly();
    reader.end = this.start + size * 8;
    this.typeNumber = release >= 2010 ? reader.objectType() : reader.bitShort() & 0xffff;
    if (release >= 2010) this.handlesStart = reader.end - handleBits;
    else if (release >= 2000) this.handlesStart = this.start + reader.rawLong();
    this.handle = reader.handle();
  }

  /** Reads on to the common data, and returns the handle stream. Xdata and graphics are skipped unless `wanted`. */
  skipPreamble(isEntity: boolean, wanted: boolean): BitReader {
    const { reader: data, release } = this;
    const chunks: XdataChunk[] = [];
    for (let size = data.bitShort() & 0xffff; size > 0; size = data.bitShort() & 0xffff) {
      const application = data.handle();
      const start = data.skip(size * 8);
      if (wanted) chunks.push({ application, data: new BitReader(data.data, start, data.position) });
    }
    if (chunks.length > 0) this.xdata = chunks;
    if (isEntity && data.bit()) {
      const size = release >= 2010 ? Number(data.bitLongLong()) : data.rawLong();
      if (wanted) this.graphics = data.bytes(size);
      else data.skip(size * 8);
    }
    if (release < 2000) this.handlesStart = this.start + data.rawLong();
    if (this.handlesStart < data.position || this.handlesStart > data.end) throw impossibleValue(this.handlesStart);
    return new BitReader(data.data, this.handlesStart, data.end);
  }

  open(isEntity: boolean, wanted: boolean): Streams<BitReader> {
    const { reader: data, release } = this;
    const handles = this.skipPreamble(isEntity, wanted);
    const strings = release >= 2007 ? stringStream(data.data, this.handlesStart) : data;
    data.end = release >= 2007 ? strings.position : this.handlesStart;
    if (data.end < data.position) throw endedEarly();
    return { data, strings, handles };
  }
}

export function hasValidCrc(data: Uint8Array, offset: number, version: string): boolean {
  return endsInCrc(data, offset, new Frame(data, offset, version).end);
}

export function endsInCrc(data: Uint8Array, offset: number, end: number): boolean {
  return crc16(data, offset, end - CRC_BYTES) === (data[end - 2] as number) + (data[end - 1] as number) * 256;
}

/** Joins the streams of the common data and of the object's own into a whole object. */
export function framed(release: number, isEntity: boolean, preamble: Preamble, parts: Streams<BitWriter>[]): Buffer {
  const body = new BitWriter();
  if (release >= 2010) body.objectType(preamble.typeNumber);
  else body.bitShort(preamble.typeNumber);
  let sizePosition = body.position;
  if (release >= 2000 && release < 2010) body.rawLong(0);
  body.handle(0, preamble.handle);
  for (const { application, data } of preamble.xdata) {
    body.bitShort(data.remaining / 8);
    body.handle(HARD_POINTER, application);
    body.copy(data);
  }
  body.bitShort(0);
  if (isEntity) body.bit(preamble.graphics !== undefined);
  if (preamble.graphics) {
    if (release >= 2010) body.bitLongLong(BigInt(preamble.graphics.length));
    else body.rawLong(preamble.graphics.length);
    body.bytes(preamble.graphics);
  }
  if (release < 2000) {
    sizePosition = body.position;
    body.rawLong(0);
  }
  for (const part of parts) body.append(part.data);
  if (release >= 2007) {
    const strings = new BitWriter();
    for (const part of parts) strings.append(part.strings);
    appendStringStream(body, strings);
  }
  const handlesStart = body.position;
  if (release < 2010) body.patchRawLong(sizePosition, handlesStart);
  for (const part of parts) body.append(part.handles);

  const bytes = body.toBytes();
  const whole = new BitWriter();
  whole.modularShort(bytes.length);
  if (release >= 2010) whole.modularChar(bytes.length * 8 - handlesStart);
  whole.bytes(bytes);
  whole.rawShort(crc16(whole.toBytes()));
  return whole.toBytes();
}
