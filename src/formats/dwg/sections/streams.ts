// The framing that a DWG's header and classes sections share: sentinels, sizes, three streams and a CRC.
import { messages } from "../../../base/messages/messages.ts";
import { R2004, R2007, R2010, R2018 } from "../../versions.ts";
import type { CodePage } from "../bits/code-page.ts";
import { withoutClosingZero } from "../bits/code-page.ts";
import { crc16 } from "../bits/crc.ts";
import { BitReader } from "../bits/reader.ts";
import { appendStringStream, stringStream } from "../bits/string-stream.ts";
import { BitWriter } from "../bits/writer.ts";
import { Damage, requireRange } from "../damage.ts";

/** The properties of a file that the layout of its sections depends on. */
export interface Format {
  /** The file's format version, such as AC1032. */
  readonly version: string;
  readonly maintenance: number;
  readonly codePage: CodePage;
}

/** A section's streams of data, strings and handles. Before 2007 the three are one stream. */
export interface Streams<Stream> {
  readonly data: Stream;
  readonly strings: Stream;
  readonly handles: Stream;
}

type Sentinels = readonly [begin: Buffer, end: Buffer];
const SENTINEL_SIZE = 16;

const sizeLength = ({ version, maintenance }: Format): number =>
  version >= R2018 || (version >= R2010 && maintenance > 3) ? 8 : 4;

/** Opens the streams of the header or classes section. `name` is used in error messages. */
export function openStreams(section: Buffer, [begin]: Sentinels, format: Format, name: string): Streams<BitReader> {
  const start = SENTINEL_SIZE + sizeLength(format);
  if (!requireRange(section, 0, start).subarray(0, SENTINEL_SIZE).equals(begin)) {
    throw new Damage(messages().dwg.badSection(name));
  }
  const body = requireRange(section, start, section.readUInt32LE(SENTINEL_SIZE));
  // The CRC is checked only before 2004. Later files have page checksums, and not every program gets this CRC right.
  const end = start + body.length;
  if (format.version < R2004 && crc16(section, SENTINEL_SIZE, end) !== requireRange(section, end, 2).readUInt16LE()) {
    throw new Damage(messages().dwg.badSection(name));
  }
  const data = new BitReader(body);
  if (format.version < R2007) return { data, strings: data, handles: data };
  const handlesStart = data.rawLong();
  const strings = stringStream(body, handlesStart);
  data.end = strings.position;
  return { data, strings, handles: new BitReader(body, handlesStart) };
}

export function newStreams({ version }: Format): Streams<BitWriter> {
  const data = new BitWriter();
  if (version < R2007) return { data, strings: data, handles: data };
  data.rawLong(0);
  return { data, strings: new BitWriter(), handles: new BitWriter() };
}

export function closeStreams({ data, strings, handles }: Streams<BitWriter>, sentinels: Sentinels, format: Format) {
  if (format.version >= R2007) {
    appendStringStream(data, strings);
    data.patchRawLong(0, data.position);
    data.append(handles);
  }
  const body = data.toBytes();
  const checked = Buffer.concat([Buffer.alloc(sizeLength(format)), body, Buffer.alloc(2)]);
  checked.writeUInt32LE(body.length);
  checked.writeUInt16LE(crc16(checked, 0, checked.length - 2), checked.length - 2);
  return Buffer.concat([sentinels[0], checked, sentinels[1]]);
}

export function readText(strings: BitReader, { version, codePage }: Format): string {
  return version >= R2007 ? withoutClosingZero(strings.unicodeText()) : codePage.decode(strings.byteText());
}

/** Writes a text. As in AutoCAD, it ends with a zero only before 2007, and only if it is not empty. */
export function writeText(strings: BitWriter, text: string, { version, codePage }: Format): void {
  if (version >= R2007) strings.unicodeText(text);
  else strings.byteText(text && `${codePage.encode(text)}\0`);
}
