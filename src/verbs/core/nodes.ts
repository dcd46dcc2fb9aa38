// Formats records as the nodes that a verb's reply shows.
import { countsOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../../drawing/drawing.ts";
import { attributeTagOf, findProp, type NamedProp, unknownProp } from "../../drawing/objects/access.ts";
import { type PropValue, subjectOf } from "../../drawing/objects/index.ts";
import type { Subject, TypeSchema } from "../../drawing/objects/types.ts";
import { BY_LAYER, tidy } from "../../drawing/objects/values.ts";
import { extentsOf } from "../../drawing/shapes/shape.ts";
import { pointTag } from "../../formats/tags.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import { subtract } from "../../geometry/vector.ts";
import { pathOf, typeOf } from "./targets.ts";
import type { Scope } from "./verb.ts";

export interface Node {
  path: string;
  type: string;
  props: Record<string, unknown>;
}

export const DEFAULT_LIMIT = 50;
const BOUNDS = ["bounds", "bbox"];
const FROM_BASE = "bboxFromBase";
/** The most points and characters that a listing shows of one value. `get` and `fields` give it whole. */
const LISTED_POINTS = 24;
const LISTED_CHARACTERS = 300;
/** Above this many tags, a hatch's area takes too long to compute, and is left out of lists. */
const LISTED_HATCH_TAGS = 500;

const allWith = (value: string, names: string) => Object.fromEntries(names.split(" ").map((name) => [name, value]));

/** The prop values that a listing leaves out, because nearly every record has them. */
const USUAL: Readonly<Record<string, string>> = {
  ...allWith("BYLAYER", "linetype lineWeight transparency"),
  ...allWith("", "path description attributes"),
  ...allWith("1", "linetypeScale widthFactor lineSpacing"),
  ...allWith("0", "thickness elevation oblique textRotation columnSpacing rowSpacing columns rows width twist"),
  ...allWith("FALSE", "backward upsideDown linetypeGeneration backgroundFill overlay current"),
  space: "MODEL",
  normal: "0,0,1",
  alignment: "LEFT",
  drawingDirection: "LEFTTORIGHT",
  visible: "TRUE",
};

/** Rounds away the last digits of every number in a value, which are only the error of the arithmetic. */
export function rounded<Value>(value: Value): Value {
  if (typeof value === "number") return (Number.isFinite(value) ? tidy(value) : null) as Value;
  if (Array.isArray(value)) return value.map(rounded) as Value;
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, rounded(inner)])) as Value;
}

export function boundsOfAll(drawing: Drawing, entities: readonly DrawingRecord[]): unknown {
  const box = extentsOf(drawing, entities);
  return isEmptyBox(box) ? null : rounded([box.min, box.max]);
}

/** Returns the box that an insert of the block takes, measured from its insertion point. */
function boundsFromBase(drawing: Drawing, block: DrawingRecord): unknown {
  const box = extentsOf(drawing, drawing.entities(block));
  const base = pointTag(drawing.blockBegin(block).tags, 10);
  return isEmptyBox(box) ? null : rounded([box.min, box.max].map((corner) => subtract(corner, base)));
}

function shownValue(subject: Subject, [name, prop]: NamedProp): PropValue {
  const value = ((name === "text" && subject.schema.props.plainText) || prop).get(subject);
  if (prop.type === "color" && (value === BY_LAYER || value === 0)) return value ? "ByLayer" : "ByBlock";
  return rounded(value);
}

/** Finds a prop, or one part of it, as selectors name them: `attributes.REV`, `start.x`. */
function findField(schema: TypeSchema, name: string): [entry: NamedProp, part?: string] | undefined {
  const tag = attributeTagOf(name);
  const [, own = name, part] = tag ? ["", "attributes", tag] : (/^([^.]+)\.(.+)$/.exec(name) ?? []);
  const entry = findProp(schema, own);
  const hasPart = entry?.[1].type === "map" || (entry?.[1].type === "point" && /^[xyz]$/i.test(part ?? ""));
  return entry && (!part || hasPart) ? [entry, part] : undefined;
}

function partOf(value: PropValue, part: string): unknown {
  if (Array.isArray(value)) return value["xyz".indexOf(part.toLowerCase())] ?? 0;
  return Object.entries(value ?? {}).find(([key]) => key.toUpperCase() === part.toUpperCase())?.[1] ?? null;
}

export function isUsual(name: string, value: PropValue): boolean {
  if (name === "bulges") return (value as number[]).every((bulge) => bulge === 0);
  const text = typeof value === "object" && !Array.isArray(value) ? Object.keys(value!).join() : String(value);
  return USUAL[name] === text.toUpperCase();
}

function shortened(value: PropValue): unknown {
  if (typeof value === "string" && value.length > LISTED_CHARACTERS) return `${value.slice(0, LISTED_CHARACTERS)}…`;
  return Array.isArray(value) && value.length > LISTED_POINTS ? messages().verbs.manyValues(value.length) : value;
}

/** Formats a record for a reply. `detail` is `list` for a short form, `full`, or the names of the props to show. */
export function nodeOf(drawing: Drawing, record: DrawingRecord, detail: "list" | "full" | readonly string[]): Node {
  const path = pathOf(drawing, record);
  if (isSpace(record)) return { path, type: "space", props: { entities: drawing.entities(record).length } };
  const subject = subjectOf(drawing, record);
  const { schema } = subject;
  const props: Record<string, unknown> = schema.category === "entity" ? { handle: record.handle } : {};
  if (typeof detail === "string") {
    const isCostly = detail === "list" && record.type === "HATCH" && record.tags.length > LISTED_HATCH_TAGS;
    const isShown = ([name, prop]: NamedProp): boolean => !prop.quiet && !(isCostly && name === "area");
    for (const entry of Object.entries(schema.props).filter(isShown)) {
      const value = shownValue(subject, entry);
      if (value !== null && (detail === "full" || !isUsual(entry[0], value)))
        props[entry[0]] = detail === "full" ? value : shortened(value);
    }
    const raw = schema.props.plainText && schema.props.text!.get(subject);
    if (raw && raw !== props.text && detail === "full") props.contents = raw;
    const effective = schema.props.effectiveName?.get(subject);
    if (effective && effective !== props.name) props.effectiveName = effective;
  }
  for (const name of detail === "full" ? BOUNDS : detail === "list" ? [] : detail) {
    const [entry, part] = findField(schema, name) ?? [];
    if (BOUNDS.includes(name) && schema.category === "entity") props[name] = boundsOfAll(drawing, [record]);
    else if (entry && part) props[name] = partOf(shownValue(subject, entry), part);
    else if (entry) props[name] = name === "contents" ? entry[1].get(subject) : shownValue(subject, entry);
  }
  if (record.type === "BLOCK_RECORD" && (typeof detail === "string" || detail.includes(FROM_BASE)))
    props[FROM_BASE] = boundsFromBase(drawing, record);
  return { path, type: typeOf(drawing, record), props };
}

/** Refuses a field that none of the records has. */
export function requireFields(drawing: Drawing, records: readonly DrawingRecord[], fields: readonly string[]): void {
  const schemas = [...new Set(records.map((record) => subjectOf(drawing, record).schema))];
  // Every node has a type and a path, whether or not they are asked for.
  const unknown = fields.find(
    (name) =>
      ![...BOUNDS, FROM_BASE, "type", "path"].includes(name) && !schemas.some((schema) => findField(schema, name)),
  );
  if (unknown && schemas[0]) throw unknownProp(schemas[0].name, unknown, Object.keys(schemas[0].props));
}

export interface Paging {
  limit?: number;
  offset?: number;
}

export function pageOf<Item>(
  items: readonly Item[],
  { limit = DEFAULT_LIMIT, offset = 0 }: Paging,
): { page: Item[]; truncated: boolean; nextOffset?: number } {
  const truncated = offset + limit < items.length;
  return { page: items.slice(offset, offset + limit), truncated, ...(truncated && { nextOffset: offset + limit }) };
}

export function listOf(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  paging: Paging,
  fields?: readonly string[],
): Record<string, unknown> {
  const { page, ...more } = pageOf(records, paging);
  if (fields) requireFields(drawing, records, fields);
  return { matched: records.length, ...more, nodes: page.map((record) => nodeOf(drawing, record, fields ?? "list")) };
}

/** Lists a DWG's entities that could not be read. No selector saw them, so a reply about "all" must name them. */
export function unreadOf(...drawings: Drawing[]): { notRead?: Drawing["dropped"] } {
  const notRead = drawings.flatMap(({ dropped }) => dropped.filter(({ isEntity }) => isEntity));
  return notRead.length ? { notRead } : {};
}

/** Counts each name, and lists the most frequent first. */
export function tally(names: Iterable<string>): Record<string, number> {
  const counts = countsOf(names);
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}

/** Builds the reply for what a verb made or changed: the record if there is one, or else a count and the first paths. */
export function madeReply({ drawing, result: records, isBrief }: Scope): Record<string, unknown> {
  const { page, truncated } = pageOf(records, {});
  const [only] = records;
  const paths = () => page.map((record) => pathOf(drawing, record));
  if (!only || records.length > 1) return { count: records.length, paths: paths(), ...(truncated && { truncated }) };
  if (isBrief) return { path: pathOf(drawing, only), handle: only.handle, type: typeOf(drawing, only) };
  const { path, ...node } = nodeOf(drawing, only, "list");
  return { count: 1, path, ...(only.type !== "SYSVAR" && { handle: only.handle }), ...node };
}
