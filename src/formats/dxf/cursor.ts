import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { HIGHEST_CODE, kindOfCode } from "../group-codes.ts";

export const BINARY_SENTINEL = "AutoCAD Binary DXF\r\n\x1a\0";
/** A made-up group code for a line of text that a faulty program broke off the value before it. */
export const BROKEN_LINE = -1000;
export const COMMENT = 999;

/** Character codes. They are an enum because the build inlines an enum's values, which makes the parsing loops faster. */
enum Byte {
  TAB = 9,
  LF = 10,
  CR = 13,
  SPACE = 32,
  MINUS = 45,
  DOT = 46,
  ZERO = 48,
  NINE = 57,
}
/** The most digits for which a decimal can be parsed exactly, as an integer divided by a power of ten. */
const EXACT_DIGITS = 15;
const RECENT_VALUES = 1024;
/** Values up to this length, such as most handles, are decoded faster by joining characters than by calling into Node. */
const SHORT_VALUE = 6;

/** Steps through the groups of a DXF file, without decoding a value until it is asked for. */
export abstract class Cursor {
  code = 0;
  groupStart = 0;
  valueStart = 0;
  valueEnd = 0;
  position = 0;
  private readonly recent: string[] = new Array(RECENT_VALUES).fill("");

  constructor(
    readonly bytes: Buffer,
    readonly name: string,
  ) {}

  /** Reads the group at `position`. The end of the bytes is an error, since a file ends with an EOF record. */
  abstract next(): void;
  abstract number(): number;
  abstract hex(): string;
  protected abstract where(): string;

  /** Returns the current group's value, with one character for each byte. */
  latin1(): string {
    const { bytes, valueStart, valueEnd } = this;
    if (valueEnd - valueStart > SHORT_VALUE) return bytes.toString("latin1", valueStart, valueEnd);
    let text = "";
    for (let at = valueStart; at < valueEnd; at++) text += String.fromCharCode(bytes[at]!);
    return text;
  }

  /** Works like `latin1`, but reuses the string of a value that was seen lately, such as a type or a layer. */
  repeated(): string {
    const { bytes, valueStart, valueEnd, recent } = this;
    let hash = 0;
    for (let at = valueStart; at < valueEnd; at++) hash = (hash * 31 + bytes[at]!) & (RECENT_VALUES - 1);
    const known = recent[hash]!;
    let same = known.length === valueEnd - valueStart;
    for (let at = 0; same && at < known.length; at++) same = known.charCodeAt(at) === bytes[valueStart + at];
    if (!same) recent[hash] = this.latin1();
    return recent[hash]!;
  }

  keyword(): string {
    return this.latin1().trim().toUpperCase();
  }

  damaged(problem: string): CadproofError {
    const message = messages().storage.damaged(this.name, this.where(), problem);
    return new CadproofError("damaged-drawing", message, messages().storage.getCompleteCopy);
  }

  protected truncated(): CadproofError {
    const message = messages().storage.truncated(this.name, this.bytes.length);
    return new CadproofError("truncated-drawing", message, messages().storage.getCompleteCopy);
  }
}

export class AsciiCursor extends Cursor {
  readonly newline: string;
  /** Where the first stray line break was skipped. */
  strayLineBreak: number | undefined;
  private readonly lineEnd: number;

  constructor(bytes: Buffer, name: string) {
    super(bytes, name);
    this.position = bytes.toString("latin1", 0, 3) === "\xef\xbb\xbf" ? 3 : 0;
    this.newline = /\r*\n|\r/.exec(bytes.toString("latin1", 0, 256))?.[0] ?? "\n";
    this.lineEnd = this.newline === "\r" ? Byte.CR : Byte.LF;
  }

  override next(): void {
    const { bytes, lineEnd } = this;
    let at = this.position;
    for (;;) {
      this.groupStart = at;
      let byte = bytes[at];
      while (byte === Byte.SPACE || byte === Byte.TAB) byte = bytes[++at];
      const sign = byte === Byte.MINUS ? -1 : 1;
      if (sign < 0) byte = bytes[++at];
      const digits = at;
      let code = 0;
      for (; byte! >= Byte.ZERO && byte! <= Byte.NINE; byte = bytes[++at]) code = code * 10 + byte! - Byte.ZERO;
      const hasCode = at > digits && code <= HIGHEST_CODE;
      const isBlank = at === digits && sign > 0;
      while (byte !== lineEnd && (byte === Byte.SPACE || byte === Byte.TAB || byte === Byte.CR)) byte = bytes[++at];
      if (byte === undefined) throw this.truncated();
      if (byte === lineEnd && hasCode) {
        this.code = sign * code;
        this.readLine(at + 1);
        return;
      }
      this.strayLineBreak ??= this.groupStart;
      if (byte !== lineEnd || !isBlank) break;
      at++;
    }
    const followsText = this.code === 1 || this.code === 3 || this.code === BROKEN_LINE;
    this.readLine(this.groupStart);
    if (!followsText)
      throw this.damaged(messages().storage.expectedGroupCode(JSON.stringify(this.latin1().slice(0, 40))));
    this.code = BROKEN_LINE;
  }

  private readLine(start: number): void {
    const { bytes, lineEnd } = this;
    let end = start;
    while (end < bytes.length && bytes[end] !== lineEnd) end++;
    this.position = Math.min(end + 1, bytes.length);
    // Trailing zero bytes are dropped, since some programs write the zero that ends a C string.
    while (end > start && (bytes[end - 1] === Byte.CR || bytes[end - 1] === 0)) end--;
    this.valueStart = start;
    this.valueEnd = end;
  }

  /** Parses a short plain decimal straight from the bytes. Returns NaN for any other value. */
  private shortDecimal(): number {
    const { bytes, valueEnd } = this;
    let at = this.valueStart;
    while (bytes[at] === Byte.SPACE) at++;
    const sign = bytes[at] === Byte.MINUS ? -1 : 1;
    if (sign < 0) at++;
    let whole = 0;
    let digits = 0;
    let divisor = 0;
    for (; at < valueEnd; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === Byte.DOT && divisor === 0) divisor = 1;
      else if (byte < Byte.ZERO || byte > Byte.NINE || ++digits > EXACT_DIGITS) return Number.NaN;
      else {
        whole = whole * 10 + (byte - Byte.ZERO);
        divisor *= 10;
      }
    }
    return digits === 0 ? Number.NaN : (sign * whole) / (divisor || 1);
  }

  override number(): number {
    const short = this.shortDecimal();
    if (!Number.isNaN(short)) return short;
    const text = this.latin1();
    const value = Number(text);
    if (Number.isFinite(value)) return value;
    // C libraries print "nan" or "inf" for an uninitialised number, and CAD programs read those as zero.
    if (/nan|inf|#ind/i.test(text)) return 0;
    throw this.damaged(messages().storage.expectedNumber(this.code, JSON.stringify(text.slice(0, 40))));
  }

  override hex(): string {
    return this.keyword();
  }

  lineAt(offset: number): number {
    let line = 1;
    for (let at = 0; at < offset; at++) if (this.bytes[at] === this.lineEnd) line++;
    return line;
  }

  protected override where(): string {
    return messages().storage.line(this.lineAt(this.valueStart));
  }
}

export const BINARY_SIZES = { point: 8, real: 8, int64: 8, int32: 4, int16: 2, bool: 1 } as const;
/** In a binary DXF with one-byte group codes, this value announces a two-byte code. */
export const WIDE_CODE_FOLLOWS = 255;

export class BinaryCursor extends Cursor {
  /** Whether group codes take two bytes, as they do after R12. */
  readonly wideCodes: boolean;

  constructor(bytes: Buffer, name: string) {
    super(bytes, name);
    this.position = BINARY_SENTINEL.length;
    this.wideCodes = bytes[this.position + 1] === 0 || bytes[this.position] !== 0;
  }

  override next(): void {
    const { bytes } = this;
    let at = this.position;
    this.groupStart = at;
    if (at + 3 > bytes.length) throw this.truncated();
    if (this.wideCodes || bytes[at] === WIDE_CODE_FOLLOWS) {
      if (!this.wideCodes) at++;
      this.code = bytes.readInt16LE(at);
      at += 2;
    } else this.code = bytes[at++]!;
    if (this.code < 0 || this.code > HIGHEST_CODE) throw this.damaged(messages().storage.notGroupCode(this.code));

    const kind = kindOfCode(this.code);
    const isText = kind === "string" || kind === "handle";
    if (isText) this.valueEnd = bytes.indexOf(0, at);
    else if (kind === "binary") this.valueEnd = (bytes[at++] ?? 0) + at;
    else this.valueEnd = at + BINARY_SIZES[kind];
    if (this.valueEnd < 0 || this.valueEnd > bytes.length) throw this.truncated();
    this.valueStart = at;
    this.position = this.valueEnd + (isText ? 1 : 0);
  }

  override number(): number {
    const { bytes, valueStart } = this;
    const kind = kindOfCode(this.code);
    if (kind === "int64") return Number(bytes.readBigInt64LE(valueStart));
    if (kind !== "real" && kind !== "point") return bytes.readIntLE(valueStart, this.valueEnd - valueStart);
    const value = bytes.readDoubleLE(valueStart);
    return Number.isFinite(value) ? value : 0;
  }

  override hex(): string {
    return this.bytes.toString("hex", this.valueStart, this.valueEnd).toUpperCase();
  }

  protected override where(): string {
    return messages().storage.byte(this.groupStart);
  }
}
