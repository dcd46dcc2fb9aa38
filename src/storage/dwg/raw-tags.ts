// The data of an XRECORD and of xdata, as a DWG stores it: plain bytes, not the bit codes of the rest of an object.
import { BINARY_SIZES } from "../../formats/dxf/cursor.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import type { Tag, Tags, TagValue } from "../../formats/tags.ts";
import type { TextCodec } from "../../formats/text-codec.ts";
import { handleText } from "./library.ts";

export interface RawFormat {
  /** From 2007 on. */
  readonly unicode: boolean;
  readonly codec: TextCodec;
  /** The file's number for its code page. */
  readonly codePage: number;
}

const isText = (code: number): boolean => kindOfCode(code) === "string" || code === 5 || code === 105;

function sizeOfNumber(code: number): number {
  const kind = kindOfCode(code);
  return code >= 280 && code <= 289 ? 1 : kind in BINARY_SIZES ? BINARY_SIZES[kind as "real"] : 8;
}

export function decodeXrecord(bytes: Buffer, { unicode, codec }: RawFormat): Tags {
  const tags: Tag[] = [];
  let at = 0;
  const take = (length: number) => {
    at += length;
    if (at > bytes.length) throw new RangeError("XRECORD data ends early");
    return bytes.subarray(at - length, at);
  };
  const value = (code: number): TagValue => {
    const kind = kindOfCode(code);
    if (isText(code)) {
      const length = take(2).readUInt16LE();
      return unicode ? take(length * 2).toString("utf16le") : codec.decode(take(length + 1).toString("latin1", 1));
    }
    if (kind === "binary") return take(take(1)[0]!).toString("hex").toUpperCase();
    if (kind === "handle") return handleText(take(8).readBigUInt64LE());
    if (kind === "point") return [take(8).readDoubleLE(), take(8).readDoubleLE(), take(8).readDoubleLE()];
    if (kind === "real") return take(8).readDoubleLE();
    const size = sizeOfNumber(code);
    return kind === "int64"
      ? Number(take(8).readBigInt64LE())
      : size === 1
        ? take(1)[0]!
        : take(size).readIntLE(0, size);
  };
  while (at < bytes.length) {
    const code = take(2).readInt16LE();
    tags.push([code, value(code)]);
  }
  return tags;
}

function integer(value: number | bigint, size: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt.asUintN(64, typeof value === "bigint" ? value : BigInt(Math.trunc(value))));
  return bytes.subarray(0, size);
}

function encodeValue([code, value]: Tag, { unicode, codec, codePage }: RawFormat): Buffer[] {
  const kind = kindOfCode(code);
  if (isText(code)) {
    const text = String(value);
    if (unicode) return [integer(text.length, 2), Buffer.from(text, "utf16le")];
    const bytes = Buffer.from(codec.encode(text), "latin1");
    return [integer(bytes.length, 2), integer(codePage, 1), bytes];
  }
  if (kind === "binary") return [integer(String(value).length / 2, 1), Buffer.from(String(value), "hex")];
  if (kind === "handle") return [integer(BigInt(`0x${value || 0}`), 8)];
  if (typeof value === "object") return [Buffer.from(Float64Array.of(value[0], value[1], value[2] ?? 0).buffer)];
  return [
    kind === "real" ? Buffer.from(Float64Array.of(Number(value)).buffer) : integer(Number(value), sizeOfNumber(code)),
  ];
}

export function encodeXrecord(tags: Tags, format: RawFormat): Buffer {
  return Buffer.concat(tags.flatMap((tag) => [integer(tag[0], 2), ...encodeValue(tag, format)]));
}

/** One application's data. A layer (1003) must already be a handle. */
export function encodeXdata(tags: Tags, format: RawFormat): Buffer {
  return Buffer.concat(
    tags.flatMap(([code, value]) => {
      const head = integer(code - 1000, 1);
      if (code === 1002) return [head, integer(value === "}" ? 1 : 0, 1)];
      if (code === 1003 || code === 1005) return [head, integer(BigInt(`0x${value || 0}`), 8).reverse()];
      return [head, ...encodeValue([code, value], format)];
    }),
  );
}
