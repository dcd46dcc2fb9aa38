// Finds and writes a record's fields at their proper positions in its tags, and fills in their defaults.

import { messages } from "../../base/messages/messages.ts";
import { holdsText, kindOfCode } from "../../formats/group-codes.ts";
import type { Tag, Tags, TagValue } from "../../formats/tags.ts";
import { vec3 } from "../../geometry/vector.ts";
import { type Drawing, isTableName, type TableName } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { ensureLayer } from "../structure/table-entries.ts";
import { InvalidData } from "./errors.ts";
import { bodyEnd, equalValues, fieldIndex, isValidName, markerIndex } from "./fields.ts";
import type { Field, Subclass, TypeSchema } from "./types.ts";

interface Slot {
  readonly field: Field;
  readonly subclass: Subclass;
}

const slotTables = new WeakMap<TypeSchema, Map<number, Slot>>();

export function slotOf(schema: TypeSchema, code: number): Slot | undefined {
  let slots = slotTables.get(schema);
  if (!slots) {
    const entries = schema.subclasses.flatMap((subclass) =>
      subclass.fields.flatMap((field) => (field.run ?? [field.code]).map((own) => [own, { field, subclass }] as const)),
    );
    slots = new Map(entries);
    slotTables.set(schema, slots);
  }
  return slots.get(code);
}

/** Returns the range of tags in a subclass, or undefined if the record lacks its marker, as R12 records do. */
function rangeOf(schema: TypeSchema, tags: Tags, subclass: Subclass): [start: number, end: number] | undefined {
  const isRepeat = schema.subclasses.find(({ marker }) => marker === subclass.marker) !== subclass;
  const marker = isRepeat
    ? tags.findLastIndex(([code, value]) => code === 100 && value === subclass.marker)
    : markerIndex(tags, subclass.marker);
  if (marker < 0) return undefined;
  const next = fieldIndex(tags, 100, marker + 1);
  return [marker + 1, next < 0 ? bodyEnd(tags) : next];
}

/**
 * Returns the index of a field's tag, or -1. The whole record is searched, since some programs write a group under the wrong
 * subclass marker. Only a code that two subclasses both use is looked for in its own subclass.
 */
export function locate(schema: TypeSchema, tags: Tags, code: number): number {
  const range = schema.reused?.includes(code) && rangeOf(schema, tags, slotOf(schema, code)!.subclass);
  if (!range) return fieldIndex(tags, code);
  const index = fieldIndex(tags, code, range[0]);
  return index < range[1] ? index : -1;
}

export function readField(schema: TypeSchema, tags: Tags, code: number): TagValue | undefined {
  return tags[locate(schema, tags, code)]?.[1] ?? slotOf(schema, code)?.field.default;
}

function insertionPoint(schema: TypeSchema, tags: Tags, code: number): number {
  const slot = slotOf(schema, code);
  const range = slot && rangeOf(schema, tags, slot.subclass);
  if (!range) return bodyEnd(tags);
  const { fields } = slot.subclass;
  const earlier = fields.slice(0, fields.indexOf(slot.field)).flatMap((field) => field.run ?? field.code);
  let at = range[1];
  while (at > range[0] && !earlier.includes(tags[at - 1]![0])) at--;
  return at;
}

/** Returns the tags with one field set. Undefined removes the field, as does the default value of an optional one. */
export function writeField(schema: TypeSchema, tags: Tags, code: number, value: TagValue | undefined): Tags {
  const field = slotOf(schema, code)?.field;
  const index = locate(schema, tags, code);
  if (equalValues(tags[index]?.[1] ?? field?.default, value)) return tags;
  if (value === undefined || (field?.presence === "optional" && equalValues(value, field.default))) {
    return index < 0 ? tags : tags.toSpliced(index, 1);
  }
  return index < 0
    ? tags.toSpliced(insertionPoint(schema, tags, code), 0, [code, value])
    : tags.with(index, [code, value]);
}

export const readRun = (tags: Tags, codes: readonly number[]): Tags =>
  tags.slice(0, bodyEnd(tags)).filter(([code]) => codes.includes(code));

/** Returns the tags with all the groups of a repeated field replaced by `run`. */
export function writeRun(schema: TypeSchema, tags: Tags, codes: readonly number[], run: Tags): Tags {
  const end = bodyEnd(tags);
  const inRun = ([code]: Tag, index: number): boolean => index < end && codes.includes(code);
  const rest = tags.filter((tag, index) => !inRun(tag, index));
  const first = tags.findIndex(inRun);
  const at = first < 0 ? insertionPoint(schema, rest, codes[0]!) : first;
  return [...rest.slice(0, at), ...run, ...rest.slice(at)];
}

/** Returns the tags with a default value added for each missing field that AutoCAD always shows. */
export function withDefaults(schema: TypeSchema, tags: Tags): Tags {
  let full = tags;
  for (const { fields } of schema.subclasses) {
    for (const { code, presence, default: value } of fields) {
      if (presence !== "always" || locate(schema, full, code) >= 0) continue;
      full = full.toSpliced(insertionPoint(schema, full, code), 0, [code, value!]);
    }
  }
  return full;
}

const isFiniteNumber = (value: unknown): boolean => typeof value === "number" && Number.isFinite(value);
const INTEGER_RANGES: Record<string, [number, number]> = { int16: [-32768, 65535], bool: [0, 255] };

function wrongValue([code, value]: Tag, expected: string, label?: () => string): InvalidData {
  const name = (label?.() ?? messages().drawing.group(code)).replace(/^group/, "Group");
  return new InvalidData(...messages().drawing.mustBe(name, expected, JSON.stringify(value)));
}

/** Refuses a value that its group code cannot hold. */
export function requireKind(tag: Tag, label?: () => string): void {
  const value = tag[1];
  const kind = kindOfCode(tag[0]);
  let expected: "text" | "point" | "number" | "whole" | undefined;
  if (holdsText(tag[0])) expected = typeof value === "string" ? undefined : "text";
  else if (kind === "point") expected = Array.isArray(value) && value.every(isFiniteNumber) ? undefined : "point";
  else if (!isFiniteNumber(value)) expected = "number";
  else if (kind !== "real" && !Number.isInteger(value)) expected = "whole";
  if (expected) throw wrongValue(tag, messages().drawing.expected[expected], label);
  const range = INTEGER_RANGES[kind];
  if (range && (Number(value) < range[0] || Number(value) > range[1]))
    throw wrongValue(tag, messages().drawing.between(...range), label);
}

const NAMES_SHOWN = 12;

function resolveName(drawing: Drawing, table: string, name: string): string {
  if (!isTableName(table)) return name;
  const entry = drawing.tableEntry(table, name);
  if (entry) return entry.name;
  if (table === "LAYER") {
    if (isValidName(name)) return ensureLayer(drawing, name).name;
    throw new InvalidData(...messages().drawing.layerName(name));
  }
  const known = drawing
    .tableEntries(table)
    .map((other) => other.name)
    .filter((other) => /^[^*]/.test(other));
  const shown = known.slice(0, NAMES_SHOWN).join(", ") + (known.length > NAMES_SHOWN ? ", …" : "");
  throw new InvalidData(...messages().drawing.noEntry(table, name, shown));
}

/** Validates a field's value and returns it as stored, or throws `InvalidData`. A missing layer is created, as in AutoCAD. */
export function checkedValue(
  drawing: Drawing,
  field: (Partial<Omit<Field, "refers">> & { refers?: string }) | undefined,
  tag: Tag,
  label?: () => string,
): TagValue {
  requireKind(tag, label);
  const value = tag[1];
  if (field?.rule && !field.rule.test(value)) throw wrongValue(tag, field.rule.expected(), label);
  if (field?.refers) return resolveName(drawing, field.refers, value as string);
  if (typeof value !== "object") return value;
  return Array.isArray(field?.default) && field.default.length === 2 ? [value[0], value[1]] : vec3(value);
}

export function requireEntry(drawing: Drawing, table: TableName, name: string): DrawingRecord {
  const entry = drawing.tableEntry(table, resolveName(drawing, table, name));
  if (!entry) throw new Error(`${name} was resolved, and is not in ${table}.`);
  return entry;
}
