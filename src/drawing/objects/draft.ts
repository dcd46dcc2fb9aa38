import type { Tags, TagValue } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { checkedValue, readField, slotOf, writeField, writeRun } from "./layout.ts";
import type { Draft, TypeSchema } from "./types.ts";

export class CheckedDraft implements Draft {
  readonly drawing: Drawing;
  readonly schema: TypeSchema;
  readonly record: DrawingRecord | undefined;
  tags: Tags;
  label = "";
  readonly chosen = new Map<number, TagValue>();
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
    const checked = checkedValue(this.drawing, slotOf(this.schema, code)?.field, [code, value], () => this.label);
    this.tags = writeField(this.schema, this.tags, code, checked);
    if (slotOf(this.schema, code)?.field.default !== undefined) this.chosen.set(code, checked);
  }

  putBits(code: number, mask: number, on: boolean): void {
    this.put(code, on ? this.number(code) | mask : this.number(code) & ~mask);
  }

  drop(...codes: number[]): void {
    for (const code of codes) this.tags = writeField(this.schema, this.tags, code, undefined);
  }

  putRun(code: number, run: Tags): void {
    this.tags = writeRun(this.schema, this.tags, slotOf(this.schema, code)?.field.run ?? [code], run);
  }
}
