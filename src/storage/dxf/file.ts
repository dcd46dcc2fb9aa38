import { type DrawingOrigin, MODEL_SPACE, PAPER_SPACE, withIdentity } from "../../drawing/drawing.ts";
import type { DrawingRecord, RecordSource } from "../../drawing/records/record.ts";
import {
  AsciiCursor,
  BINARY_SENTINEL,
  BinaryCursor,
  BROKEN_LINE,
  COMMENT,
  type Cursor,
} from "../../formats/dxf/cursor.ts";
import { kindOfCode, normalHandle } from "../../formats/group-codes.ts";
import { groupTags, ownerHandle, stringTag, type Tag, type Tags, type TagValue } from "../../formats/tags.ts";
import { decodeCarets, TextCodec } from "../../formats/text-codec.ts";
import { R12 } from "../../formats/versions.ts";
import { withSubclasses } from "./subclasses.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** `head` is the SECTION record and `tail` the ENDSEC; the content lies between. */
export interface Section {
  readonly name: string;
  readonly head: Span;
  readonly tail: Span;
}

const OLD_SPACE_NAMES: Readonly<Record<string, string>> = { $MODEL_SPACE: MODEL_SPACE, $PAPER_SPACE: PAPER_SPACE };

export function isBinaryDxf(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, BINARY_SENTINEL.length) === BINARY_SENTINEL;
}

/** The bytes of a DXF file, with what the reader learnt of their layout. Saving copies from them. */
export class DxfFile implements DrawingOrigin, RecordSource {
  readonly format: "dxf" | "binary-dxf";
  readonly bytes: Buffer;
  readonly cursor: Cursor;
  codec = new TextCodec(R12, "");

  readonly sections: Section[] = [];
  /** Each header variable, from its name to its last group. */
  readonly variables = new Map<string, Span & { readonly value: TagValue }>();
  /** The ENDTAB of each table. */
  readonly tableEnds = new Map<DrawingRecord, Span>();
  /** Where the EOF record starts. */
  eof = 0;
  readonly types = new Set<string>();
  /** Records whose handle the reader chose: the file gives none, or gives one that another record has too. */
  readonly renumbered = new Map<DrawingRecord, "missing" | "duplicate">();
  /** Records that the reader added or completed, because every drawing has them. */
  readonly implied = new Set<DrawingRecord>();

  constructor(bytes: Buffer, name: string) {
    this.bytes = bytes;
    this.format = isBinaryDxf(bytes) ? "binary-dxf" : "dxf";
    this.cursor = this.format === "dxf" ? new AsciiCursor(bytes, name) : new BinaryCursor(bytes, name);
  }

  decode(record: DrawingRecord): Tags {
    const tags = this.storedTags(record);
    // Before 2000 an object names its owner only among its reactors.
    const owner = record.parent?.handle ?? ownerHandle(tags) ?? stringTag(groupTags(tags, "ACAD_REACTORS"), 330, "0");
    return withIdentity(record, withSubclasses(record.type, tags), owner);
  }

  /** A record's groups after its type, with nothing added. */
  storedTags(record: DrawingRecord): Tags {
    const tags = this.tagsIn(record).slice(1);
    if (record.type !== "BLOCK" && record.type !== "BLOCK_RECORD") return tags;
    return tags.map(([code, value]) => [code, (code <= 3 && OLD_SPACE_NAMES[String(value).toUpperCase()]) || value]);
  }

  tagsIn({ start, end }: Span): Tags {
    const { cursor } = this;
    const tags: Tag[] = [];
    cursor.position = start;
    while (cursor.position < end) {
      cursor.next();
      const { code } = cursor;
      if (cursor.groupStart >= end) break;
      if (code === BROKEN_LINE) {
        const [textCode, text] = tags.pop()!;
        tags.push([textCode, `${text}\n${this.text()}`]);
      } else if (code !== COMMENT && !this.completesPoint(tags)) tags.push([code, this.value()]);
    }
    return tags;
  }

  /** The text at the cursor. */
  text(): string {
    const text = this.codec.decode(this.cursor.latin1());
    return this.format === "dxf" ? decodeCarets(text) : text;
  }

  private value(): TagValue {
    const { cursor } = this;
    switch (kindOfCode(cursor.code)) {
      case "string":
        return this.text();
      case "handle":
        return normalHandle(cursor.latin1());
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

  /** Joins a y or z to its point. Some writers give x1, x2, y1, y2, so the point need not be the last tag. */
  private completesPoint(tags: Tag[]): boolean {
    const { code } = this.cursor;
    const axis = kindOfCode(code - 10) === "point" ? 1 : kindOfCode(code - 20) === "point" ? 2 : 0;
    if (axis === 0) return false;
    for (let index = tags.length - 1; index >= 0 && index >= tags.length - 8; index--) {
      const [pointCode, point] = tags[index]!;
      if (pointCode !== code - 10 * axis) continue;
      const [x, y, z] = point as readonly [number, number, number?];
      const value = this.cursor.number();
      tags[index] = [pointCode, axis === 2 ? [x, y, value] : z === undefined ? [x, value] : [x, value, z]];
      return true;
    }
    return false;
  }
}
