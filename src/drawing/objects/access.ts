// Reads and writes records through named properties (props).
import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { sameTags, stringTag, type Tags } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord, TableName } from "../drawing.ts";
import { buildTags, finished, propHolding } from "./complete.ts";
import { CheckedDraft } from "./draft.ts";
import { InvalidData } from "./errors.ts";
import { locate } from "./layout.ts";
import { requireFreeName, writeTags } from "./names.ts";
import { isKnownEntityType, schemaNamed, schemaOf, subjectOf } from "./registry.ts";
import type { Draft, Prop, PropInputs, PropValue, Subject, TypeSchema } from "./types.ts";
import { coerce } from "./values.ts";

export type NamedProp = readonly [name: string, prop: Prop];

/** Normalises a prop's name, so that case, `_` and `-` do not matter. */
export const propKey = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
const lookups = new WeakMap<TypeSchema, Map<string, NamedProp>>();

/** Finds a type's prop by its name, one of its aliases, or its ActiveX name, in that order. */
export function findProp(schema: TypeSchema, name: string): NamedProp | undefined {
  let lookup = lookups.get(schema);
  if (!lookup) {
    const entries = Object.entries(schema.props).reverse();
    const keyed = (names: (entry: NamedProp) => readonly string[]) =>
      entries.flatMap((entry) => names(entry).map((key) => [propKey(key), entry] as const));
    lookup = new Map([
      ...keyed(([, prop]) => (prop.activex ? [prop.activex] : [])),
      ...keyed(([, prop]) => prop.aliases ?? []),
      ...keyed(([own]) => [own]),
    ]);
    lookups.set(schema, lookup);
  }
  return lookup.get(propKey(name));
}

export function unknownProp(typeName: string, name: string, known: readonly string[]): CadproofError {
  return new CadproofError("unknown-property", ...messages().drawing.noProp(typeName, name, known.join(", ")));
}

const settableNames = (schema: TypeSchema): string[] =>
  Object.keys(schema.props).filter((name) => schema.props[name]?.set);

/** Reads one prop of a record. If `tags` are given, they are read in place of the record's own. */
export function getProp(drawing: Drawing, record: DrawingRecord, name: string, tags?: Tags): PropValue {
  const subject = subjectOf(drawing, record, tags);
  const prop = findProp(subject.schema, name)?.[1] ?? findEntryProp(subject.schema, name)?.[1];
  if (!prop) throw unknownProp(subject.schema.name, name, Object.keys(subject.schema.props));
  return prop.get(subject);
}

const ENTRY_NAME = /^(\w+)[.:](.+)$/s;

/** Makes a prop for one entry of a map, such as `dynamic.Width` or `cell.2.0`. Keys match in any case. */
export function findEntryProp(schema: TypeSchema, name: string): NamedProp | undefined {
  const [, head = "", key = ""] = ENTRY_NAME.exec(name) ?? [];
  const map = findProp(schema, head)?.[1];
  if (map?.type !== "map") return undefined;
  const get = (subject: Subject): PropValue =>
    Object.entries(map.get(subject) ?? {}).find(([own]) => own.toUpperCase() === key.toUpperCase())?.[1] ?? null;
  return [name, { type: "string", kind: map.kind, codes: [], derived: true, get }];
}

export function propsOf(drawing: Drawing, record: DrawingRecord): Record<string, PropValue> {
  const subject = subjectOf(drawing, record);
  const values = Object.entries(subject.schema.props).map(([name, prop]) => [name, prop.get(subject)] as const);
  return Object.fromEntries(values.filter(([, value]) => value !== null));
}

/** Returns the TAG in a prop name such as `attributes.TAG`, which names one attribute of an insert. */
export const attributeTagOf = (name: string): string | undefined => /^attr(?:ibutes?)?[.:](.+)$/i.exec(name)?.[1];

/** Sets props in the order that the type declares them, so that the order they were given in does not matter. */
function applyProps(draft: Draft, inputs: PropInputs): void {
  const { schema } = draft;
  const values = new Map<string, PropValue>();
  for (const [given, input] of Object.entries(inputs)) {
    if (input === undefined) continue;
    const [, head = "", key = ""] = ENTRY_NAME.exec(given) ?? [];
    const tag = findProp(schema, head)?.[1].type === "map" && key;
    const found = findProp(schema, tag ? head : given);
    if (!found) throw unknownProp(schema.name, given, settableNames(schema));
    const [name, prop] = found;
    if (!prop.set)
      throw new InvalidData(...messages().drawing.readOnlyProp(name, schema.name, settableNames(schema).join(", ")));
    const value = coerce(name, prop, tag ? { [tag]: input } : input);
    values.set(name, prop.type === "map" ? { ...(values.get(name) as object), ...(value as object) } : value);
  }
  for (const [name, prop] of Object.entries(schema.props)) {
    if (!values.has(name)) continue;
    draft.label = name;
    prop.set?.(draft, values.get(name) as never);
  }
}

/** Sets a record's props, either all or none. Values may be typed, or written as on a command line (`"0,0"`). */
export function setProps(drawing: Drawing, record: DrawingRecord, inputs: PropInputs): void {
  drawing.journal.atomically(() => {
    const before = record.tags;
    const draft = new CheckedDraft(drawing, schemaOf(record), before, record);
    applyProps(draft, inputs);
    if (!sameTags(draft.tags, before)) {
      draft.schema.check?.(drawing, draft.tags, record.parent, before);
      writeTags(drawing, record, finished(draft.schema, draft.tags, before));
      draft.schema.afterProps?.(subjectOf(drawing, record), before);
    }
    for (const step of draft.afterwards) step(record);
  });
}

function requireGiven({ schema, tags }: Draft): void {
  const missing = schema.subclasses.flatMap(({ fields }) =>
    fields.filter(({ code, presence }) => presence === "required" && locate(schema, tags, code) < 0),
  );
  const names = missing.map(({ code }) => propHolding(schema, code) ?? messages().drawing.group(code));
  const shown = [...new Set(names.map((name) => (name === "insertionPoint" ? "position" : name)))].join(", ");
  if (shown) throw missingProps(schema.name, shown);
}

function create(drawing: Drawing, schema: TypeSchema, inputs: PropInputs, owner?: DrawingRecord): DrawingRecord {
  return drawing.journal.atomically(() => {
    const draft = new CheckedDraft(drawing, schema, schema.seed?.(drawing, inputs) ?? []);
    applyProps(draft, inputs);
    requireGiven(draft);
    // `chosen` adds the values that were set but left no tag, since they equal the type's default. Without them, the drawing's
    // current settings, such as CECOLOR, would fill those groups.
    const tags = buildTags(drawing, schema.dxf, [...draft.chosen, ...draft.tags]);
    if (schema.category === "table") requireFreeName(drawing, schema.dxf as TableName, stringTag(tags, 2));
    schema.check?.(drawing, tags, owner);
    const record = drawing.add(schema.dxf, tags, owner);
    schema.afterProps?.(subjectOf(drawing, record));
    for (const step of draft.afterwards) step(record);
    return record;
  });
}

function makeRecord(drawing: Drawing, schema: TypeSchema, inputs: PropInputs, space?: DrawingRecord): DrawingRecord {
  const input = (name: string): PropValue | undefined => {
    const [given, value] = Object.entries(inputs).find(([each]) => findProp(schema, each)?.[0] === name) ?? [];
    return given && value !== undefined ? coerce(given, schema.props[name] ?? { type: "string" }, value) : undefined;
  };
  return drawing.journal.atomically(() => {
    const record = schema.make?.(drawing, input, space);
    if (!record) throw new Error(`A ${schema.name} has no maker.`);
    setProps(drawing, record, inputs);
    return record;
  });
}

export const missingProps = (type: string, names: string): CadproofError =>
  new CadproofError("missing-property", ...messages().drawing.needsProps(type, names));

/** Adds an entity to `space` (a layout's or a block's BLOCK_RECORD), or to the current space. */
export function createEntity(
  drawing: Drawing,
  typeName: string,
  inputs: PropInputs,
  space?: DrawingRecord,
): DrawingRecord {
  const schema = schemaNamed(typeName);
  if (schema?.make) return makeRecord(drawing, schema, inputs, space);
  if (schema ? schema.madeFrom : isKnownEntityType(typeName.toUpperCase()))
    throw new Unsupported(messages().drawing.makingFromProps(typeName));
  if (schema?.category !== "entity")
    throw new CadproofError("unknown-type", ...messages().drawing.noEntityType(typeName));
  return create(drawing, schema, inputs, space);
}

/** Adds a layer, linetype, textstyle, dimstyle, appid, ucs or view. Blocks are made by `addBlock`. */
export function createTableRecord(drawing: Drawing, typeName: string, inputs: PropInputs): DrawingRecord {
  const schema = schemaNamed(typeName);
  if (schema?.make) return makeRecord(drawing, schema, inputs);
  if (schema?.category !== "table" || schema.madeFrom)
    throw new CadproofError("unknown-type", ...messages().drawing.noTableType(typeName));
  return create(drawing, schema, inputs);
}
