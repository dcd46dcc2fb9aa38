// An object of a type with no layout keeps its raw bits and pointers, and gets the tags of a proxy (specification 20.4.90).
import { messages } from "../../../../base/messages/messages.ts";
import { type Tag, type Tags, withoutTags } from "../../../tags.ts";
import { HARD_OWNER, HARD_POINTER, SOFT_OWNER } from "../../bits/handles.ts";
import { BitReader } from "../../bits/reader.ts";
import { appendStringStream, stringStream } from "../../bits/string-stream.ts";
import { BitWriter } from "../../bits/writer.ts";
import { BL, HARD, HARD_OWNED, SOFT, SOFT_OWNED, TV } from "../filer/bit-codes.ts";
import { showBinary, takeBinary } from "../filer/chunks.ts";
import { fields } from "../filer/fields.ts";
import type { BitCode, Filer } from "../filer/filer.ts";
import { Refusal, unfitValue } from "../filer/refusal.ts";

export const [PROXY_ENTITY, PROXY_OBJECT] = [498, 499];
/** For each release, the number by which a proxy object names the format of its data. */
const FORMATS: Readonly<Record<number, number>> = {
  13: 19,
  14: 21,
  2000: 23,
  2004: 25,
  2007: 27,
  2010: 29,
  2013: 31,
  2018: 33,
};
const POINTERS: Readonly<Record<number, BitCode<string>>> = { 330: SOFT, 340: HARD, 350: SOFT_OWNED, 360: HARD_OWNED };
const GROUP_OF_REFERENCE: Readonly<Record<number, number>> = {
  [HARD_POINTER]: 340,
  [SOFT_OWNER]: 350,
  [HARD_OWNER]: 360,
};

const BIT_COUNT_CODES = [93, 96, 161, 162];

export interface Bits {
  readonly bytes: Buffer;
  readonly count: number;
}

const NO_BITS: Bits = { bytes: Buffer.alloc(0), count: 0 };

function remainingBits(stream: BitReader): Bits {
  const bits = new BitWriter();
  bits.copy(stream);
  return { bytes: bits.toBytes(), count: bits.position };
}

function writerOf({ bytes, count }: Bits): BitWriter {
  const writer = new BitWriter();
  writer.copy(new BitReader(bytes), count);
  return writer;
}

/** Makes a bit code that reads or writes all the remaining bits of a stream. */
export function restOf(stream: "data" | "strings" | "handles"): BitCode<Bits> {
  return {
    empty: NO_BITS,
    read: (filer) => remainingBits(filer[stream]),
    write: (filer, bits) => filer[stream].append(writerOf(bits)),
  };
}

/** Reads or writes the remaining pointers, each under the group code for its kind of reference. */
export const REMAINING_POINTERS: BitCode<Tags> = {
  empty: [],
  read(filer) {
    const { handles } = filer;
    const pointers: Tag[] = [];
    while (handles.remaining >= 8) {
      const code = new BitReader(handles.data, handles.position).bits(4);
      const group = GROUP_OF_REFERENCE[code] ?? 330;
      pointers.push([group, (POINTERS[group] as BitCode<string>).read(filer)]);
    }
    return pointers;
  },
  write(filer, pointers) {
    for (const [group, handle] of pointers) POINTERS[group - (group % 10)]?.write(filer, handle as string);
  },
};

export const isPointer = ([code]: Tag): boolean => code >= 330 && code < 370;

/** Returns the proxy format number of data read from a file of this release. */
export function formatOf(release: number): number {
  return FORMATS[release] ?? 0;
}

/** Returns a proxy's data format: the low half of group 95, or group 71 from 2018 on. */
export function dataFormat(tags: Tags): number | undefined {
  const tag = tags.find(([code]) => code === 95 || code === 71);
  return tag && (tag[1] as number) & 0xffff;
}

function bitsAsTags(filer: Filer, stream: "data" | "strings", countCode: number, code: number, given: Bits): void {
  const { bytes, count } = filer.store(restOf(stream), given);
  filer.show(countCode, count);
  showBinary(filer, bytes, code);
}

function takeBits(filer: Filer, countCodes: readonly [number, number], code: number): Bits {
  const bytes = takeBinary(filer, code);
  const count = (filer.take(countCodes[0]) ?? filer.take(countCodes[1]) ?? 0) as number;
  if (count > bytes.length * 8) throw unfitValue(count);
  return { bytes, count };
}

/** Whether a proxy's strings must be joined to its data or split from it. Only files from 2007 on keep them apart. */
function mustRegroup(format: number, areApart: boolean, release: number): boolean {
  return format >= formatOf(2007) && areApart !== release >= 2007;
}

function takeStreams(filer: Filer, format: number): [data: Bits, strings: Bits] {
  const wereApart = filer.peek(96) !== undefined || filer.peek(162) !== undefined;
  const [data, strings] = [takeBits(filer, [93, 161], 310), takeBits(filer, [96, 162], 311)];
  if (filer.reading || !mustRegroup(format, wereApart, filer.release)) return [data, strings];
  if (wereApart) {
    const joined = writerOf(data);
    appendStringStream(joined, writerOf(strings));
    return [{ bytes: joined.toBytes(), count: joined.position }, NO_BITS];
  }
  const stream = stringStream(data.bytes, data.count);
  return [{ bytes: data.bytes, count: stream.position }, remainingBits(stream)];
}

/** Reads or writes a proxy's data, strings and pointers. Its graphics, which come first in the tags, are already done. */
function contents(filer: Filer, format: number): void {
  const [data, strings] = takeStreams(filer, format);
  const large = filer.release >= 2010;
  if (filer.release >= 2007) bitsAsTags(filer, "strings", large ? 162 : 96, 311, strings);
  bitsAsTags(filer, "data", large ? 161 : 93, 310, data);
  filer.take(94);
  const rest = filer.takeRest();
  for (const tag of rest) if (!isPointer(tag) && tag[0] !== 100) filer.lose(tag);
  filer.showAll(filer.store(REMAINING_POINTERS, rest.filter(isPointer)));
  filer.show(94, 0);
}

function heading(filer: Filer, isEntity: boolean): void {
  filer.subclass(isEntity ? "AcDbProxyEntity" : "AcDbProxyObject");
  filer.take(90);
  filer.show(90, isEntity ? PROXY_ENTITY : PROXY_OBJECT);
}

/** Reads or writes an object of a class that we do not know, exactly as its own program stored it. */
export function unknownObject(filer: Filer, isEntity: boolean, classNumber: number, showGraphics: () => void): void {
  heading(filer, isEntity);
  filer.ignore(91, 95, 71, 97, 70);
  filer.show(91, classNumber);
  const [format, { maintenance }] = [formatOf(filer.release), filer.context];
  if (filer.release < 2018) filer.show(95, format | (maintenance << 16));
  else {
    filer.show(71, format);
    filer.show(97, maintenance);
  }
  filer.show(70, 0);
  showGraphics();
  contents(filer, format);
}

/** Reads or writes a proxy: an object that a CAD program saved without knowing its class, in its original format. */
export function proxy(filer: Filer, isEntity: boolean, showGraphics: () => void, classNumber?: number): void {
  heading(filer, isEntity);
  const given = filer.takeNumber(91);
  const number = filer.store(BL, classNumber ?? given);
  filer.show(91, number);
  if (filer.release >= 2004) filer.hidden(TV, "class name", `cn:${filer.context.classOf(number)?.cppName ?? ""}`);
  const both = filer.takeNumber(95, filer.takeNumber(71) | (filer.takeNumber(97) << 16));
  const format = both & 0xffff;
  if (filer.release >= 2018) {
    filer.show(71, filer.store(BL, format));
    filer.show(97, filer.store(BL, both >>> 16));
  } else if (filer.release >= 2000) filer.show(95, filer.store(BL, both));
  const hasBits = filer.reading || filer.peek(93) !== undefined || filer.peek(161) !== undefined;
  // A proxy that was made from a DXF may hold groups and no raw bits, and then it cannot be written to a DWG.
  if (fields(filer, "2000+ came from DXF B 70") && !hasBits) throw new Refusal(messages().dwgObjects.noLayout);
  showGraphics();
  contents(filer, format);
}

/** Returns a proxy's tags for comparison, without its padding bits, and without data that saving will join or split. */
export function proxyEssentials(tags: Tags, release: number): Tags {
  const areApart = tags.some(([code]) => code === 96 || code === 162);
  if (mustRegroup(dataFormat(tags) ?? 0, areApart, release)) return withoutTags(tags, ...BIT_COUNT_CODES, 310, 311);
  let bitsLeft = Number.POSITIVE_INFINITY;
  return tags.map(([code, value]): Tag => {
    if (code !== 310 && code !== 311) {
      bitsLeft = BIT_COUNT_CODES.includes(code) ? (value as number) : Number.POSITIVE_INFINITY;
      return [code, value];
    }
    const bytes = Buffer.from(value as string, "hex");
    const count = Math.min(bitsLeft, bytes.length * 8);
    bitsLeft -= count;
    return [code, writerOf({ bytes, count }).toBytes().toString("hex").toUpperCase()];
  });
}
