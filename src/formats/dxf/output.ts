import { isAscii } from "node:buffer";
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { holdsText, kindOfCode } from "../group-codes.ts";
import type { Tags, TagValue } from "../tags.ts";
import { encodeCarets, type TextCodec } from "../text-codec.ts";
import { AsciiCursor, BINARY_SENTINEL, BINARY_SIZES, BinaryCursor, WIDE_CODE_FOLLOWS } from "./cursor.ts";
import type { DxfFile, Span } from "./file.ts";

const FLUSH_LENGTH = 1 << 16;
const BINARY_CHUNK_DIGITS = 254;

/** Collects a DXF file from new groups and from spans of the file that the drawing was read from. */
export class Output {
  private readonly newline: string;
  private readonly wideCodes: boolean;
  private readonly copies: boolean;
  private readonly chunks: Buffer[] = [];
  private readonly scratch = Buffer.alloc(8);
  /** At most one of these holds anything: new bytes (one character each), or a span still to be copied. */
  private pending = "";
  private span = { start: 0, end: 0 };

  constructor(
    private readonly codec: TextCodec,
    private readonly binary: boolean,
    isR12: boolean,
    private readonly source: DxfFile | undefined,
  ) {
    const cursor = source?.cursor;
    this.newline = cursor instanceof AsciiCursor ? cursor.newline : "\r\n";
    this.wideCodes = cursor instanceof BinaryCursor ? cursor.wideCodes : !isR12;
    this.copies = cursor instanceof (binary ? BinaryCursor : AsciiCursor);
    if (source && this.copies) this.copy({ start: 0, end: source.sections[0]?.head.start ?? source.eof });
    else if (binary) this.pending = BINARY_SENTINEL;
  }

  /** Copies a span of the source file's groups, unchanged. */
  copy({ start, end }: Span): void {
    if (!this.copies) this.tags(this.source!.tagsIn({ start, end }));
    else if (start === this.span.end && !this.pending) this.span.end = end;
    else {
      this.flush();
      this.span = { start, end };
    }
  }

  /** Writes a record. `former` is its span in the source, from which unchanged text keeps its bytes, even if undecodable. */
  record(type: string, tags: Tags, former?: Span): void {
    this.group(0, type);
    this.tags(tags, former && this.storedTexts(former));
  }

  tags(tags: Tags, stored?: ReadonlyMap<TagValue, string>): void {
    for (const [code, value] of tags) {
      if (typeof value === "object") for (const [axis, number] of value.entries()) this.group(code + 10 * axis, number);
      else if (kindOfCode(code) !== "binary") this.group(code, value, stored?.get(value));
      else {
        const hex = String(value);
        for (let at = 0; at === 0 || at < hex.length; at += BINARY_CHUNK_DIGITS) {
          this.group(code, hex.slice(at, at + BINARY_CHUNK_DIGITS));
        }
      }
    }
  }

  /** Returns the number of bytes that a text takes in the file, with its escapes. */
  lengthOf(text: string): number {
    return this.codec.encode(this.binary ? text : encodeCarets(text)).length;
  }

  end(): Buffer {
    if (this.source && this.copies) this.copy({ start: this.source.eof, end: this.source.bytes.length });
    else this.group(0, "EOF");
    this.flush();
    return Buffer.concat(this.chunks);
  }

  private storedTexts({ start, end }: Span): Map<TagValue, string> | undefined {
    const { source } = this;
    if (!source || !this.copies || isAscii(source.bytes.subarray(start, end))) return undefined;
    const texts = new Map<TagValue, string>();
    const { cursor } = source;
    for (cursor.position = start; cursor.position < end; ) {
      cursor.next();
      if (kindOfCode(cursor.code) === "string") texts.set(source.text(), cursor.latin1());
    }
    return texts;
  }

  private group(code: number, value: string | number, stored?: string): void {
    if (holdsText(code) ? typeof value !== "string" : !Number.isFinite(value)) {
      throw new CadproofError("bad-value", ...messages().storage.badGroupValue(code, value));
    }
    if (this.span.end > this.span.start || this.pending.length > FLUSH_LENGTH) this.flush();
    if (this.binary) this.pending += this.binaryCode(code) + this.binaryValue(code, value, stored);
    else {
      const text =
        typeof value === "string" ? (stored ?? this.codec.encode(encodeCarets(value))) : numeral(code, value);
      this.pending += String(code).padStart(3) + this.newline + text + this.newline;
    }
  }

  private binaryCode(code: number): string {
    if (this.wideCodes) return String.fromCharCode(code & 255, code >> 8);
    return code < WIDE_CODE_FOLLOWS ? String.fromCharCode(code) : String.fromCharCode(255, code & 255, code >> 8);
  }

  private binaryValue(code: number, value: string | number, stored: string | undefined): string {
    const kind = kindOfCode(code);
    if (kind === "string" || kind === "handle") {
      return `${stored ?? this.codec.encode(String(value).replaceAll("\0", ""))}\0`;
    }
    if (kind === "binary") {
      const bytes = Buffer.from(String(value), "hex");
      return String.fromCharCode(bytes.length) + bytes.toString("latin1");
    }
    if (kind === "real" || kind === "point") this.scratch.writeDoubleLE(value as number);
    else this.scratch.writeBigInt64LE(BigInt.asIntN(64, BigInt(Math.trunc(value as number))));
    return this.scratch.toString("latin1", 0, BINARY_SIZES[kind]);
  }

  private flush(): void {
    if (this.span.end > this.span.start) this.chunks.push(this.source!.bytes.subarray(this.span.start, this.span.end));
    if (this.pending) this.chunks.push(Buffer.from(this.pending, "latin1"));
    this.pending = "";
    this.span = { start: 0, end: 0 };
  }
}

function numeral(code: number, value: number): string {
  const kind = kindOfCode(code);
  if (kind !== "real" && kind !== "point") return String(Math.trunc(value)).padStart(kind === "int32" ? 9 : 6);
  const text = String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
