import { kindOfCode, normalHandle } from "../group-codes.ts";
import type { Tag, Tags, TagValue } from "../tags.ts";
import { decodeCarets, TextCodec } from "../text-codec.ts";
import { R12 } from "../versions.ts";
import { AsciiCursor, BINARY_SENTINEL, BinaryCursor, BROKEN_LINE, COMMENT, type Cursor } from "./cursor.ts";
import { cutIntoPieces, piecesIn } from "./pieces.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A section of a DXF file. `head` is its SECTION record and `tail` its ENDSEC; the content lies between. */
export interface Section {
  readonly name: string;
  readonly head: Span;
  readonly tail: Span;
}

/** Matches the characters that may need decoding. Text without any is used as it is. */
const ENCODED = /[\\^\x80-\xff]/;

export function isBinaryDxf(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, BINARY_SENTINEL.length) === BINARY_SENTINEL;
}

/** The bytes of a DXF file, and where the reader found each part. Saving copies unchanged parts from them. */
export class DxfFile {
  readonly format: "dxf" | "binary-dxf";
  readonly bytes: Buffer;
  readonly cursor: Cursor;
  codec = new TextCodec(R12, "");

  readonly sections: Section[] = [];
  /** Each header variable's value and its span in the file, from its name to its last group. */
  readonly variables = new Map<string, Span & { readonly value: TagValue }>();
  /** Where the EOF record starts. */
  eof = 0;
  readonly types = new Set<string>();

  constructor(bytes: Buffer, name: string) {
    this.bytes = bytes;
    this.format = isBinaryDxf(bytes) ? "binary-dxf" : "dxf";
    this.cursor = this.format === "dxf" ? new AsciiCursor(bytes, name) : new BinaryCursor(bytes, name);
  }

  tagsIn({ start, end }: Span): Tags {
    const { cursor } = this;
    const tags: Tag[] = [];
    /** The undecoded pieces of a long text (groups 3, then 1) are kept by tag index, so that they can be decoded as one. */
    const stored: string[] = [];
    cursor.position = start;
    while (cursor.position < end) {
      cursor.next();
      const { code } = cursor;
      if (cursor.groupStart >= end) break;
      if (code === 3 || (code === 1 && stored.length > 0)) stored[tags.length] = cursor.latin1();
      if (code === BROKEN_LINE) {
        stored.length = 0;
        const [textCode, text] = tags.pop()!;
        tags.push([textCode, `${text}\n${this.text()}`]);
      } else if (code !== COMMENT && !this.completesPoint(tags)) tags.push([code, this.value()]);
    }
    return stored.length > 1 ? this.withWholeCharacters(tags, stored) : tags;
  }

  /** Decodes a long text's pieces as one, since programs cut it by bytes, even inside a character or an escape. */
  private withWholeCharacters(tags: Tags, stored: readonly string[]): Tags {
    const [start, end] = piecesIn(String(tags[0]?.[1]), tags) ?? [0, 0];
    const pieces = stored.slice(start, end).filter((piece) => piece !== undefined);
    if (pieces.length < Math.max(2, end - start)) return tags;
    const text = this.text(pieces.join(""));
    // Pieces that cannot be decoded stay as they are, so that a save can write their original bytes.
    if (text === pieces.join("") || text.includes("\ufffd")) return tags;
    return tags.toSpliced(start, end - start, ...cutIntoPieces(text, ({ length }) => length));
  }

  /** Decodes a stored text, by default the one at the cursor. */
  text(stored = this.cursor.latin1()): string {
    if (!ENCODED.test(stored)) return stored;
    const text = this.codec.decode(stored);
    return this.format === "dxf" ? decodeCarets(text) : text;
  }

  private value(): TagValue {
    const { cursor } = this;
    switch (kindOfCode(cursor.code)) {
      case "string":
        // Names such as a layer's repeat often, so they are cached. Free text, in groups 1 to 3, is not.
        return this.text(cursor.code > 3 ? cursor.repeated() : cursor.latin1());
      case "handle":
        return normalHandle(cursor.code === 330 ? cursor.repeated() : cursor.latin1());
      case "binary":
        return cursor.hex();
      case "point":
        return [cursor.number(), 0];
      case "real":
        return cursor.number();
      default:
        return Math.trunc(cursor.number());
    }
  }

  /** Adds a y or z to its point, which need not be the last tag, since some programs write x1, x2, y1, y2. */
  private completesPoint(tags: Tag[]): boolean {
    const { code } = this.cursor;
    if (code < 20) return false;
    const axis = kindOfCode(code - 10) === "point" ? 1 : kindOfCode(code - 20) === "point" ? 2 : 0;
    if (axis === 0) return false;
    for (let index = tags.length - 1; index >= 0 && index >= tags.length - 8; index--) {
      const tag = tags[index];
      if (tag?.[0] !== code - 10 * axis) continue;
      (tag[1] as unknown as number[])[axis] = this.cursor.number();
      return true;
    }
    return false;
  }
}
