// Reads and writes xdata and XRECORD data, which a DWG stores as tags in plain bytes (specification 28 and 20.4.104).
import { toRadians, type Vec3 } from "../../../../geometry/vector.ts";
import { isAngleCode, kindOfCode } from "../../../group-codes.ts";
import type { Tag, Tags, TagValue } from "../../../tags.ts";
import { unescapeText } from "../../../text-codec.ts";
import { CodePage, withoutClosingZero } from "../../bits/code-page.ts";
import { handleOf, handleValue } from "../../bits/handles.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { BitReader } from "../../bits/reader.ts";
import { BitWriter } from "../../bits/writer.ts";
import { fitting, validHandle } from "../filer/bit-codes.ts";
import { degreesOf } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { missingEntry, unfitValue } from "../filer/refusal.ts";
import type { XdataChunk } from "./frame.ts";

const [APPLICATION, BRACE, LAYER, HANDLE] = [1001, 1002, 1003, 1005];
const LONGEST_XDATA = 0x7fff;

type Holder = "xdata" | "xrecord";
/** A text as stored, with its code page. Before 2007, each text names its own. */
type Spelling = readonly [stored: string, codePage: number];

const isText = (code: number): boolean => kindOfCode(code) === "string" || code === 5 || code === 105;
const isByte = (code: number): boolean => code >= 280 && code <= 299;
const spellingOf = (filer: Filer, holder: Holder, text: string): string =>
  `${holder} ${filer.release >= 2007 ? "" : filer.context.codePage.number}=${text}`;

function readText(filer: Filer, data: BitReader, holder: Holder): string {
  let spelling: Spelling;
  let text: string;
  if (filer.release >= 2007) {
    spelling = [data.utf16(data.rawShort()), 0];
    text = unescapeText(withoutClosingZero(spelling[0]));
  } else {
    // Xdata has a byte for the length and two for the code page. An XRECORD has it the other way round.
    const [low, middle, page] = [data.rawChar(), data.rawChar(), data.rawChar()];
    spelling = [data.latin1(low + middle * 256), page];
    const { codePage } = filer.context;
    text = (page === codePage.number || page === 0 ? codePage : new CodePage(page)).decode(spelling[0]);
  }
  if (filer.remembers) filer.remember(spellingOf(filer, holder, text), spelling);
  return text;
}

function writeText(filer: Filer, data: BitWriter, holder: Holder, text: string): void {
  const { codePage } = filer.context;
  const unicode = filer.release >= 2007;
  const original = filer.recall<Spelling>(spellingOf(filer, holder, text));
  const [stored, page] = original ?? [unicode ? text : codePage.encode(text), codePage.number];
  if (!original && stored.length > (holder === "xdata" && !unicode ? 0xff : 0x7fff)) throw unfitValue(text);
  data.rawShort(stored.length);
  if (!unicode) data.rawChar(page);
  data.bytes(Buffer.from(stored, unicode ? "utf16le" : "latin1"));
}

function readValue(filer: Filer, data: BitReader, holder: Holder, code: number): TagValue {
  if (isText(code)) return readText(filer, data, holder);
  if (isByte(code)) return (data.rawChar() << 24) >> 24;
  switch (kindOfCode(code)) {
    case "binary":
      return data.bytes(data.rawChar()).toString("hex").toUpperCase();
    case "handle":
      return handleOf(data.rawLongLong());
    case "point":
      return [data.rawDouble(), data.rawDouble(), data.rawDouble()];
    case "real": {
      const stored = data.rawDouble();
      if (!isAngleCode(code)) return stored;
      filer.remember(`angle=${degreesOf(stored)}`, stored);
      return degreesOf(stored);
    }
    case "int64": {
      const exact = BigInt.asIntN(64, data.rawLongLong());
      filer.remember(`int64=${Number(exact)}`, exact);
      return Number(exact);
    }
    case "int32":
      return data.rawLong() | 0;
    default:
      return (data.rawShort() << 16) >> 16;
  }
}

function writeValue(filer: Filer, data: BitWriter, holder: Holder, [code, value]: Tag): void {
  const kind = kindOfCode(code);
  if (isText(code)) writeText(filer, data, holder, String(value));
  else if (isByte(code)) data.rawChar(fitting(value as number, 8));
  else if (kind === "binary") {
    const bytes = Buffer.from(value as string, "hex");
    data.rawChar(fitting(bytes.length, 8));
    data.bytes(bytes);
  } else if (kind === "handle") data.rawLongLong(handleValue(validHandle(value as string)));
  else if (kind === "point") for (const axis of [0, 1, 2]) data.rawDouble((value as Vec3)[axis] ?? 0);
  else if (isAngleCode(code)) data.rawDouble(filer.recall<number>(`angle=${value}`) ?? toRadians(value as number));
  else if (kind === "real") data.rawDouble(value as number);
  else if (kind === "int64") data.rawLongLong(filer.recall<bigint>(`int64=${value}`) ?? BigInt(value as number));
  else if (kind === "int32") data.rawLong(fitting(value as number, 32));
  else data.rawShort(fitting(value as number, 16));
}

export function readXrecordData(filer: Filer, bytes: Buffer): Tag[] {
  const data = new BitReader(bytes);
  const tags: Tag[] = [];
  while (data.remaining > 0) {
    const code = (data.rawShort() << 16) >> 16;
    tags.push([code, readValue(filer, data, "xrecord", code)]);
  }
  return tags;
}

export function writeXrecordData(filer: Filer, tags: Tags): Buffer {
  const data = new BitWriter();
  for (const tag of tags) {
    data.rawShort(tag[0]);
    writeValue(filer, data, "xrecord", tag);
  }
  return data.toBytes();
}

function readXdataValue(filer: Filer, data: BitReader, code: number): TagValue {
  if (code === BRACE) return data.rawChar() ? "}" : "{";
  if (code === APPLICATION || code > 1071) throw impossibleValue(code);
  if (code !== LAYER && code !== HANDLE) return readValue(filer, data, "xdata", code);
  // Unlike those of an XRECORD, these handles have their highest byte first.
  const handle = handleOf(data.bytes(8).readBigUInt64BE());
  if (code === HANDLE) return handle;
  const name = filer.context.nameOf(handle) ?? "";
  filer.remember(`xdata layer=${name}`, handle);
  return name;
}

/** Outputs xdata as tags. Xdata of an application that the file does not name has no tags, and is kept as it is. */
export function showXdata(filer: Filer, chunks: readonly XdataChunk[]): void {
  for (const chunk of chunks) {
    const name = filer.context.nameOf(chunk.application);
    if (name === undefined) {
      filer.remember(`unnamed xdata ${filer.context.version}`, chunk);
      continue;
    }
    if (filer.remembers) filer.remember(`application=${name}`, chunk.application);
    filer.show(APPLICATION, name);
    const { data } = chunk;
    while (data.remaining > 0) {
      const code = 1000 + data.rawChar();
      filer.show(code, readXdataValue(filer, data, code));
    }
  }
}

function entryHandle(filer: Filer, table: string, key: string, name: string): string {
  const handle = filer.recall<string>(`${key}=${name}`) ?? filer.context.handleOf(table, name);
  if (handle === undefined) throw missingEntry(table, name);
  return handle;
}

export function writeXdata(filer: Filer, tags: Tags): XdataChunk[] {
  const parts: { application: string; data: BitWriter }[] = [];
  for (const tag of tags) {
    const [code, value] = tag;
    const data = parts.at(-1)?.data;
    if (code === APPLICATION) {
      parts.push({ application: entryHandle(filer, "APPID", "application", value as string), data: new BitWriter() });
    } else if (!data || code < 1000) filer.lose(tag);
    else {
      data.rawChar(code - 1000);
      if (code === BRACE) data.rawChar(value === "}" ? 1 : 0);
      else if (code === LAYER || code === HANDLE) {
        const handle = code === LAYER ? entryHandle(filer, "LAYER", "xdata layer", value as string) : (value as string);
        data.bytes(Buffer.from(validHandle(handle).padStart(16, "0"), "hex"));
      } else writeValue(filer, data, "xdata", tag);
      if (data.position > LONGEST_XDATA * 8) throw unfitValue(`xdata: ${data.position / 8} bytes`);
    }
  }
  // A size of zero would end the list, so an application without data is not stored.
  const chunks = parts.flatMap(({ application, data }) =>
    data.position ? [{ application, data: new BitReader(data.toBytes()) }] : [],
  );
  const unnamed = () => filer.recall<XdataChunk>(`unnamed xdata ${filer.context.version}`);
  for (let chunk = unnamed(); chunk; chunk = unnamed()) chunks.push(chunk);
  return chunks;
}
