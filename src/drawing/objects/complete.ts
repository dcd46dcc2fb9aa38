// Turns the tags that a program supplies into the tags that are stored, with AutoCAD's checks and defaults.
import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { handleCodeOf } from "../../formats/group-codes.ts";
import { ownerIndex, sameTags, stringTag, type Tag, type Tags, xdataIndex } from "../../formats/tags.ts";
import { type Drawing, type DrawingRecord, isTableName } from "../drawing.ts";
import { defaultPlotStyle } from "../structure/table-entries.ts";
import { ENTITY } from "./common.ts";
import { InvalidData } from "./errors.ts";
import { bodyEnd, equalValues, markerIndex } from "./fields.ts";
import {
  checkedValue,
  locate,
  readField,
  readRun,
  requireKind,
  slotOf,
  withDefaults,
  writeField,
  writeRun,
} from "./layout.ts";
import { isKnownEntityType, schemaFor, schemaOf } from "./registry.ts";
import type { Field, TypeSchema } from "./types.ts";

interface Parts {
  /** The record's handle, its owner and its application groups (102), such as reactors. */
  head: Tags;
  /** The type's own tags, including the subclass markers. */
  body: Tags;
  embedded: Tags;
  xdata: Tags;
}

const LAYOUT_NAME = 410;

export function splitTags(type: string, tags: Tags): Parts {
  const [end, xdata] = [bodyEnd(tags), xdataIndex(tags)];
  const [head, body]: [Tag[], Tag[]] = [[], []];
  const owner = ownerIndex(tags);
  const handle = tags.findIndex((tag) => tag[0] === handleCodeOf(type));
  let inGroup = false;
  let inHead = true;
  for (let index = 0; index < end; index++) {
    const tag = tags[index]!;
    const code = tag[0];
    if (code === 100) inHead = false;
    if (code <= 0 || (code === LAYOUT_NAME && type !== "XRECORD")) continue;
    const isHead =
      inGroup || index === owner || (inHead && code === 102) || (index === handle && (inHead || type !== "XRECORD"));
    if (inHead && code === 102) inGroup = tag[1] !== "}";
    (isHead ? head : body).push(tag);
  }
  return { head, body, embedded: tags.slice(end, xdata), xdata: tags.slice(xdata) };
}

const isCommon = (schema: TypeSchema, code: number): boolean => slotOf(schema, code)?.subclass === ENTITY;

function runTag(tag: Tag): Tag {
  requireKind(tag);
  return tag;
}

function isUsable(drawing: Drawing | undefined, { refers }: Field, name: Tag[1]): boolean {
  if (!drawing || !refers || refers === "LAYER") return true;
  return isTableName(refers) && drawing.tableEntry(refers, String(name)) !== undefined;
}

function defaultOf(drawing: Drawing | undefined, field: Field): Tag[1] | undefined {
  const current = field.current ? drawing?.variables.get(field.current) : undefined;
  if (current !== undefined && isUsable(drawing, field, current) && (field.rule?.test(current) ?? true)) return current;
  if (field.default === undefined || isUsable(drawing, field, field.default)) return field.default;
  // The default, such as Standard, may be missing from the drawing. The table's first named entry is then used.
  return drawing?.tableEntries(field.refers as "STYLE").find((entry) => entry.name)?.name;
}

function lastTag(tags: Tags, code: number): Tag | undefined {
  for (let index = tags.length - 1; index >= 0; index--) if (tags[index]![0] === code) return tags[index];
}

/** Sorts tags into their proper order under their subclass markers, and checks them if `drawing` is given. */
function layOut(schema: TypeSchema, body: Tags, drawing?: Drawing): Tag[] {
  const source = schema.reused && markerIndex(body, "AcDbText") >= 0 ? withoutReused(schema, body) : body;
  const tags: Tag[] = [];
  for (const { marker, fields } of schema.subclasses) {
    if (schema.verbatim && marker !== ENTITY.marker) break;
    tags.push([100, marker]);
    for (const field of fields) {
      const { code, presence, run } = field;
      if (run) {
        for (const tag of body) if (run.includes(tag[0])) tags.push(drawing ? runTag(tag) : tag);
        continue;
      }
      const given = lastTag(source, code);
      const isOptional = presence === "optional";
      if (!given && isOptional && !field.current && !field.refers) continue;
      const value = given ? given[1] : defaultOf(drawing, field);
      if (value === undefined || (!given && isOptional && value === field.default)) continue;
      const checked = drawing && (given || field.refers) ? checkedValue(drawing, field, given ?? [code, value]) : value;
      const isDefault = equalValues(checked, field.default) || (code === 6 && /^bylayer$/i.test(String(checked)));
      if (!isOptional || !isDefault) tags.push(checked === given?.[1] ? given : [code, checked]);
    }
  }
  return schema.verbatim ? [...tags, ...verbatimPart(schema, body)] : tags;
}

const withoutReused = (schema: TypeSchema, body: Tags): Tags =>
  body.filter(([code], index) => !schema.reused!.includes(code) || locate(schema, body, code) === index);

function verbatimPart(schema: TypeSchema, body: Tags): Tags {
  const own = body.filter(([code, value]) => (code === 100 ? value !== ENTITY.marker : !isCommon(schema, code)));
  if (own.some(([code]) => code === 100)) return own;
  return [
    ...schema.subclasses.filter((subclass) => subclass !== ENTITY).map(({ marker }): Tag => [100, marker]),
    ...own,
  ];
}

function requireFields(schema: TypeSchema, body: Tags, describe: (code: number) => string): void {
  for (const { fields } of schema.subclasses) {
    const missing = fields.find(
      ({ code, presence }) => presence === "required" && !body.some((tag) => tag[0] === code),
    );
    if (missing) throw new InvalidData(...messages().drawing.needsGroup(schema.dxf, describe(missing.code)));
  }
}

/** Names a group code for an error message, with the property that it holds. */
const describeCode = (schema: TypeSchema, code: number): string =>
  messages().drawing.group(code, propHolding(schema, code));

export const propHolding = (schema: TypeSchema, code: number): string | undefined =>
  Object.entries(schema.props).find(([, prop]) => prop.codes.includes(code))?.[0];

function schemaToMake(type: string, tags: Tags): TypeSchema {
  const schema = schemaFor(type, tags);
  if (schema ? schema.madeFrom === "nothing" : isKnownEntityType(type))
    throw new Unsupported(messages().drawing.makingFromGroups(type));
  if (!schema || type === "SYSVAR") throw new InvalidData(...messages().drawing.noDxfType(type));
  return schema;
}

/** Builds a new record's tags from groups in any order. Missing groups take the drawing's current settings. */
export function buildTags(drawing: Drawing, type: string, given: Tags): Tags {
  const schema = schemaToMake(type.toUpperCase(), given);
  const { body, embedded, xdata } = splitTags(schema.dxf, given);
  requireFields(schema, body, (code) => describeCode(schema, code));
  if (schema.verbatim) for (const tag of body) requireKind(tag);
  let tags: Tags = layOut(schema, body, drawing);
  if (schema.dxf === "LAYER" && !stringTag(tags, 390)) tags = writeField(schema, tags, 390, defaultPlotStyle(drawing));
  schema.check?.(drawing, tags, undefined);
  return (schema.finish?.(tags) ?? tags).concat(embedded, xdata);
}

function requireMarkers(schema: TypeSchema, given: Tags): void {
  const wanted = schema.subclasses.map(({ marker }) => marker).filter((marker) => marker !== "AcDbRotatedDimension");
  if (wanted.every((marker) => markerIndex(given, marker) >= 0)) return;
  throw new InvalidData(
    ...messages().drawing.needsMarkers(schema.dxf, wanted.map((marker) => `(100 . "${marker}")`).join(" ")),
  );
}

/** Group codes that `entget` returns but that a new record must not copy, such as proxy graphics and owners. */
const IGNORED_CODES = [100, 92, 160, 310, 102, 330, 360];

/** Completes a list as `entmake` does, or as `entmod` does with `existing`. Throws `InvalidData` where they return nil. */
export function completeTags(drawing: Drawing, given: Tags, existing?: DrawingRecord): Tags {
  if (existing) return amendedTags(drawing, existing, given);
  const schema = schemaToMake(stringTag(given, 0).toUpperCase(), given);
  if (schema.needsMarkers) requireMarkers(schema, given);
  if (schema.needsMarkers && !schema.verbatim) {
    const stray = splitTags(schema.dxf, given).body.find(
      ([code]) => !slotOf(schema, code) && !IGNORED_CODES.includes(code),
    );
    if (stray && !schema.ignoresStrayGroups) throw new InvalidData(...messages().drawing.noGroup(schema.dxf, stray[0]));
  }
  return buildTags(drawing, schema.dxf, given);
}

function positionsOf(tags: Tags, code: number, head: Tags): number[] {
  const positions: number[] = [];
  for (let index = 0, end = bodyEnd(tags); index < end; index++) {
    if (tags[index]![0] === code && !head.includes(tags[index]!)) positions.push(index);
  }
  return positions;
}

/** Merges an `entmod` list into a record's tags. Groups that it leaves out or repeats unchanged stay as stored. */
function amendedTags(drawing: Drawing, record: DrawingRecord, given: Tags): Tags {
  const type = stringTag(given, 0, record.type).toUpperCase();
  if (type !== record.type) throw new InvalidData(...messages().drawing.typeChanged(record.type, type));
  const schema = schemaOf(record);
  const { body, embedded, xdata } = splitTags(type, given);
  const shown = expandedTags(record);
  let tags = shown;
  const { head } = splitTags(type, shown);
  const replacesRest = schema.verbatim && body.some(([code, value]) => code === 100 && value !== ENTITY.marker);
  const done = new Set<number>([100, 67]);
  for (const { 0: code } of body) {
    if (done.has(code) || (replacesRest && !isCommon(schema, code))) continue;
    const field = slotOf(schema, code)?.field;
    for (const own of field?.run ?? [code]) done.add(own);
    if (field?.run) {
      tags = writeRun(schema, tags, field.run, readRun(body, field.run).map(runTag));
      continue;
    }
    const values = body.filter((tag) => tag[0] === code);
    const positions = positionsOf(tags, code, head);
    if (
      positions.length === values.length &&
      (values.length > 1 || !field || positions[0] !== locate(schema, tags, code))
    ) {
      for (const [i, position] of positions.entries()) tags = tags.with(position, runTag(values[i]!));
    } else if (field && !equalValues(tags[locate(schema, tags, code)]?.[1], values.at(-1)![1])) {
      const value = checkedValue(drawing, field, values.at(-1)!, () => describeCode(schema, code));
      tags = writeField(schema, tags, code, value);
    } else if (!field && (schema.needsMarkers || schema.verbatim) && !IGNORED_CODES.includes(code)) {
      throw new InvalidData(...messages().drawing.noGroup(type, code));
    }
  }
  if (replacesRest) {
    const start = tags.findIndex(([code, value]) => code === 100 && value !== ENTITY.marker);
    const from = body.findIndex(([code, value]) => code === 100 && value !== ENTITY.marker);
    const rest = body
      .slice(from)
      .filter(([code]) => !isCommon(schema, code) || (!schema.needsMarkers && countOf(shown.slice(start), code) > 0));
    tags = [...tags.slice(0, start < 0 ? bodyEnd(tags) : start), ...rest.map(runTag), ...tags.slice(bodyEnd(tags))];
  }
  if (embedded.length) tags = [...tags.slice(0, bodyEnd(tags)), ...embedded, ...tags.slice(xdataIndex(tags))];
  const unchanged = sameTags(tags, shown);
  if (!unchanged) schema.check?.(drawing, tags, record.parent, record.tags);
  const stored = unchanged
    ? record.tags
    : withoutAddedDefaults(schema, finished(schema, tags, record.tags, shown), record.tags);
  return xdata.length ? [...stored.slice(0, xdataIndex(stored)), ...xdata] : stored;
}

/** Applies the type's `finish`, unless an edit changed only common groups such as the layer. */
export function finished(schema: TypeSchema, tags: Tags, stored: Tags, shown = stored): Tags {
  if (!schema.finish) return tags;
  const own = (all: Tags): Tags => all.filter(([code]) => !isCommon(schema, code));
  if (schema.category !== "entity" || !sameTags(own(tags), own(shown))) return schema.finish(tags, stored);
  return ENTITY.fields.reduce((all, { code }) => writeField(schema, all, code, readField(schema, tags, code)), stored);
}

const countOf = (tags: Tags, code: number): number => tags.filter((tag) => tag[0] === code).length;

/** Removes the default values that `entget` added, so that the file changes only where the program changed the list. */
function withoutAddedDefaults(schema: TypeSchema, tags: Tags, stored: Tags): Tags {
  return tags.filter(([code, value], index) => {
    const field = slotOf(schema, code)?.field;
    if (field?.presence !== "always" || !equalValues(value, field.default)) return true;
    return locate(schema, stored, code) >= 0 || locate(schema, tags, code) !== index;
  });
}

/** Returns a record's tags as `entget` shows them, with the subclass markers and defaults that a file may omit. */
export function expandedTags(record: DrawingRecord, tags = record.tags): Tags {
  const schema = schemaOf(record, tags);
  let full = tags;
  if (!tags.some((tag) => tag[0] === 100) && schema.category !== "object") {
    const { head, body, embedded, xdata } = splitTags(record.type, tags);
    const strays = schema.verbatim ? [] : body.filter(([code]) => !slotOf(schema, code));
    full = [...head, ...layOut(schema, body), ...strays, ...embedded, ...xdata];
  } else if (!schema.verbatim) full = withDefaults(schema, tags);
  return schema.expand?.(full) ?? full;
}

/** Returns a record's tags with one group set in its proper place, or removed if `value` is undefined. */
export function withField(record: DrawingRecord, code: number, value: Tag[1] | undefined, tags = record.tags): Tags {
  return writeField(schemaOf(record, tags), tags, code, value);
}
