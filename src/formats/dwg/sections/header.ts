// Reads and writes the section of header variables. Values are as the file has them: handles, radians and flag words.

import { R13, R2004, R2007, R2018, RELEASES } from "../../versions.ts";
import { HARD_OWNER, HARD_POINTER, NO_HANDLE } from "../bits/handles.ts";
import type { BitReader } from "../bits/reader.ts";
import type { BitWriter } from "../bits/writer.ts";
import { sentinelPair } from "../container/sentinels.ts";
import { SECTIONS } from "../container/types.ts";
import { METHOD } from "../objects/filer/colors.ts";
import { HEADER_LAYOUT } from "./header-layout.ts";
import { closeStreams, type Format, newStreams, openStreams, readText, type Streams, writeText } from "./streams.ts";

/** A colour in the header. From 2004 on, the top byte of `value` says how to read it, and the index is not used. */
export interface StoredColor {
  readonly index: number;
  readonly value: number;
  readonly name?: string | undefined;
  readonly book?: string | undefined;
}

export type HeaderValue = number | string | readonly number[] | StoredColor;
export type HeaderValues = ReadonlyMap<string, HeaderValue>;

interface Code<Value> {
  read(from: Streams<BitReader>, format: Format): Value;
  write(to: Streams<BitWriter>, value: Value, format: Format): void;
  /** Parses a header variable's default value: the text after `=` in HEADER_LAYOUT. */
  usual(text: string): Value;
}

const SENTINELS = sentinelPair("cf7b1f23fdde38a95f7c68b84e6d335f");
const SPECIAL_COLORS = new Map([
  [256, METHOD.byLayer],
  [0, METHOD.byBlock],
  [257, METHOD.none],
]);
/** The plot style type for which the header also stores a plot style's handle. */
const NAMED_PLOT_STYLE = 3;

export function indexedColor(index: number): StoredColor {
  const method = SPECIAL_COLORS.get(index);
  return { index, value: method ? method << 24 : (METHOD.index << 24) | index };
}

/** Returns a stored colour's number. For a true colour it is what `nearestIndex` returns. */
export function colorIndex({ value }: StoredColor, nearestIndex: (rgb: number) => number): number {
  const method = value >>> 24;
  if (method === METHOD.rgb) return nearestIndex(value & 0xffffff);
  return [...SPECIAL_COLORS].find(([, special]) => special === method)?.[0] ?? value & 0xff;
}

const scalar = (name: "bit" | "rawChar" | "bitShort" | "bitLong" | "bitDouble"): Code<number> => ({
  read: ({ data }) => data[name](),
  write: ({ data }, value) => data[name](value),
  usual: Number,
});

const several = (count: number, name: "bitLong" | "bitDouble" | "rawDouble"): Code<readonly number[]> => ({
  read: ({ data }) => Array.from({ length: count }, () => data[name]()),
  write({ data }, values) {
    for (let index = 0; index < count; index++) data[name](values[index] ?? 0);
  },
  usual: (text) => Array.from({ length: count }, (_, index) => Number(text.split(",")[index] ?? 0)),
});

const handle = (code: number, stream: "data" | "handles"): Code<string> => ({
  read: (from) => from[stream].handle(),
  write: (to, value) => to[stream].handle(code, value),
  usual: () => NO_HANDLE,
});

const color: Code<StoredColor> = {
  read({ data, strings }, format) {
    const index = data.bitShort();
    if (format.version < R2004) return indexedColor(index);
    const [value, names] = [data.bitLong(), data.rawChar()];
    const name = names & 1 ? readText(strings, format) : undefined;
    return { index, value, name, book: names & 2 ? readText(strings, format) : undefined };
  },
  write({ data, strings }, { index, value, name, book }, format) {
    data.bitShort(format.version < R2004 ? index : 0);
    if (format.version < R2004) return;
    data.bitLong(value);
    data.rawChar((name === undefined ? 0 : 1) | (book === undefined ? 0 : 2));
    for (const text of [name, book]) if (text !== undefined) writeText(strings, text, format);
  },
  usual: (text) => indexedColor(Number(text)),
};

const CODES = {
  B: scalar("bit"),
  RC: scalar("rawChar"),
  BS: scalar("bitShort"),
  BL: scalar("bitLong"),
  BD: scalar("bitDouble"),
  BLL: {
    read: ({ data }) => Number(data.bitLongLong()),
    write: ({ data }, value) => data.bitLongLong(BigInt(value)),
    usual: Number,
  } as Code<number>,
  T: {
    read: ({ strings }, format) => readText(strings, format),
    write: ({ strings }, value, format) => writeText(strings, value, format),
    usual: String,
  } as Code<string>,
  TAIL: {
    read: ({ handles }) => handles.bitShort(),
    write: ({ handles }, value) => handles.bitShort(value),
    usual: Number,
  } as Code<number>,
  P2: several(2, "rawDouble"),
  P3: several(3, "bitDouble"),
  DATE: several(2, "bitLong"),
  CMC: color,
  SEED: handle(0, "data"),
  H3: handle(HARD_OWNER, "handles"),
  H5: handle(HARD_POINTER, "handles"),
};

export interface HeaderField {
  readonly name: string;
  readonly code: keyof typeof CODES;
  readonly usual: HeaderValue;
}

const versionOf = (release: string | undefined): string | undefined =>
  Object.keys(RELEASES).find((version) => RELEASES[version] === release);

const parsedFields = new Map<string, HeaderField[]>();

/** Lists the header fields that a version stores, in order. */
export function headerFields(version: string): readonly HeaderField[] {
  const fields = parsedFields.get(version) ?? parseLayout(version);
  parsedFields.set(version, fields);
  return fields;
}

function parseLayout(version: string): HeaderField[] {
  return HEADER_LAYOUT.trim()
    .split("\n")
    .flatMap((line) => {
      const [range = "", ...fields] = line.split(" ");
      const [first, last] = range.split("-");
      if (version < (versionOf(first) ?? R13) || version > (versionOf(last) ?? R2018)) return [];
      let code: keyof typeof CODES = "B";
      return fields.map((field) => {
        const [, newCode, name = "", usual = ""] = /^(?:(\w+):)?(\w+)=?(.*)$/.exec(field) ?? [];
        if (newCode) code = newCode as keyof typeof CODES;
        return { name, code, usual: CODES[code].usual(usual) };
      });
    });
}

const isAbsent = (name: string, values: HeaderValues): boolean =>
  name === "CEPSNID" && values.get("CEPSNTYPE") !== NAMED_PLOT_STYLE;

export function readHeader(section: Buffer, format: Format): HeaderValues {
  const streams = openStreams(section, SENTINELS, format, SECTIONS.header);
  const values = new Map<string, HeaderValue>();
  for (const { name, code } of headerFields(format.version)) {
    // Reading stops early if the last four numbers are missing, since not every program writes them.
    if (name === "trailing1" && streams.handles.remaining < 8) break;
    if (!isAbsent(name, values)) values.set(name, CODES[code].read(streams, format));
  }
  return values;
}

/** Writes the header section. A field that `values` lacks gets its default value. */
export function writeHeader(values: HeaderValues, format: Format): Buffer {
  const streams = newStreams(format);
  for (const { name, code, usual } of headerFields(format.version)) {
    if (!isAbsent(name, values)) (CODES[code] as Code<HeaderValue>).write(streams, values.get(name) ?? usual, format);
  }
  // One unused bit is added, since AutoCAD's own files have it.
  if (format.version >= R2007) streams.handles.bit(0);
  return closeStreams(streams, SENTINELS, format);
}
