import type { Tags, TagValue } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { checkedValue, readField, slotOf, writeField, writeRun } from "./layout.ts";
import type { TypeSchema } from "./types.ts";

/** The tags of a record while properties are being set. Each value is checked as it goes in. */
export class Draft {
  readonly drawing: Drawing;
  readonly schema: TypeSchema;
  /** Undefined while the record is being made. */
  readonly record: DrawingRecord | undefined;
  tags: Tags;
  /** The property being set, for errors. */
  label = "";
  /** Each value that was put, even one that equals its default and so leaves no tag. */
  readonly chosen = new Map<number, TagValue>();
  /** Work on other records, done once this one is written. */
  readonly afterwards: ((record: DrawingRecord) => void)[] = [];

  constructor(drawing: Drawing, schema: TypeSchema, tags: Tags, record?: DrawingRecord) {
    this.drawing = drawing;
    this.schema = schema;
    this.tags = tags;
    this.record = record;
  }

  number(code: number): number {
    return Number(readField(this.schema, this.tags, code) ?? 0);
  }

  put(code: number, value: TagValue): void {
    const checked = checkedValue(this.drawing, slotOf(this.schema, code)?.field, [code, value], this.label);
    this.tags = writeField(this.schema, this.tags, code, checked);
    if (slotOf(this.schema, code)?.field.default !== undefined) this.chosen.set(code, checked);
  }

  putBits(code: number, mask: number, on: boolean): void {
    this.put(code, on ? this.number(code) | mask : this.number(code) & ~mask);
  }

  drop(...codes: number[]): void {
    for (const code of codes) this.tags = writeField(this.schema, this.tags, code, undefined);
  }

  /** Replaces the repeated field that `code` belongs to. */
  putRun(code: number, run: Tags): void {
    this.tags = writeRun(this.schema, this.tags, slotOf(this.schema, code)?.field.run ?? [code], run);
  }
}
