// Stores text fields. A text with fields has a parent FIELD object, whose code is the text with a placeholder %<\_FldIdx n>% for
// each field. The parent owns one FIELD for each placeholder, which keeps that field's last value.

import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTags } from "../../formats/tag-text.ts";
import {
  numberTag,
  sameTags,
  stringTag,
  type Tag,
  type Tags,
  tagIndex,
  tagList,
  tagValues,
  xdataTags,
} from "../../formats/tags.ts";
import { R2004, R2007 } from "../../formats/versions.ts";
import { sum } from "../../geometry/numeric.ts";
import type { Drawing } from "../drawing.ts";
import { ownedBy } from "../objects/pointers.ts";
import type { DrawingRecord } from "../records/record.ts";
import { addToDictionary, dictionaryEntry, eraseObject, ownedObject } from "../structure/dictionaries.ts";
import { evaluateField, type FieldScope } from "./evaluate.ts";
import { type FieldValue, NO_VALUE } from "./format.ts";

const CHILD = /%<\\_FldIdx (\d+)>%/g;
const OBJECT = /%<\\_ObjIdx (\d+)>%/g;
/** The events on which a field is evaluated, as bits of FIELDEVAL and of the field's group 91. */
export const FIELD_EVENTS = { regen: 16, demand: 32 } as const;

export const hasFieldCode = (text: string): boolean => /%<\\\w.*>%/s.test(text);
export const fieldOfText = (drawing: Drawing, holder: { readonly tags: Tags }): DrawingRecord | undefined =>
  ownedObject(drawing, holder, "ACAD_FIELD", "TEXT");

/** Returns a FIELD's own tags, without those of its cached values. */
const headOf = ({ tags }: DrawingRecord): Tags =>
  tags.slice(
    tagIndex(tags, 100),
    tags.findIndex(([code]) => code === 93 || code === 7),
  );
const codeOf = (field: DrawingRecord): string =>
  headOf(field)
    .flatMap(([code, value]) => (code === 2 || code === 3 ? value : []))
    .join("");
const linked = (drawing: Drawing, field: DrawingRecord, code: 360 | 331) =>
  tagValues(headOf(field), code).map((handle) => drawing.record(String(handle)));
const valueStart = (tags: Tags): number =>
  tags.findLastIndex(([code, value]) => code === 7 && value === "ACFD_FIELD_VALUE");
const isContainer = (field: DrawingRecord): boolean => stringTag(headOf(field), 1) === "_text";

export function fieldsWithin(drawing: Drawing, field: DrawingRecord): DrawingRecord[] {
  const children = ownedBy(drawing, field).filter(({ type }) => type === field.type);
  return [field, ...children.flatMap((child) => fieldsWithin(drawing, child))];
}

/** Returns a field's code as a user writes it, with each object named by its ObjectID. */
export function fieldCode(drawing: Drawing, field: DrawingRecord): string {
  const [children, objects] = [linked(drawing, field, 360), linked(drawing, field, 331)];
  const code = codeOf(field)
    .replace(OBJECT, (_, index) => `%<\\_ObjId ${BigInt(`0x${objects[index]?.handle ?? 0}`)}>%`)
    .replace(CHILD, (_, index) =>
      children[index] && drawing.ownerOf(children[index]) === field ? fieldCode(drawing, children[index]) : "",
    );
  return isContainer(field) ? code : `%<${code}>%`;
}

/** Returns the text that a field had when it was last evaluated. */
export function storedText(drawing: Drawing, field: DrawingRecord): string {
  const { tags } = field;
  if (!isContainer(field))
    return tags
      .slice(tags.findLastIndex(([code]) => code === 301))
      .flatMap(([code, value]) => (code === 301 || code === 9 ? value : []))
      .join("");
  const children = linked(drawing, field, 360);
  return codeOf(field).replace(CHILD, (_, index) =>
    children[index] && !isContainer(children[index]) ? storedText(drawing, children[index]) : "",
  );
}

const pieces = (text: string, first: number, more: number): Tag[] =>
  (text.match(/.{1,250}/gsu) ?? [""]).map((piece, i) => [i ? more : first, piece]);

/** Encodes a value as fields and table cells store it. Formats before 2007 have only its type and its data. */
export function valueTags(drawing: Drawing, value: FieldValue | undefined, format = "", text = ""): Tags {
  const amount = typeof value === "object" && "angle" in value ? value.angle : value;
  let data: Tags = tagList([90, 4], [1, typeof value === "string" ? value : text]);
  if (value === undefined || Number.isNaN(amount))
    data = drawing.version < R2007 ? tagList([90, 0], [91, 0]) : [[90, 0]];
  else if (typeof amount === "number") data = tagList([90, 2], [140, amount]);
  if (drawing.version < R2007) return data;
  return [[93, data[0]?.[1] === 0 ? 3 : 4], ...data, [94, 0], [300, format], [302, text], [304, "ACVALUE_END"]];
}

const resultTags = (drawing: Drawing, value: FieldValue | undefined, format: string, text: string): Tags => [
  [7, "ACFD_FIELD_VALUE"],
  ...valueTags(drawing, value, format, text.slice(0, 250)),
  ...pieces(text, 301, 9),
  [98, text.length],
];

/** The checksum of a field's text. If it does not match, a CAD program assumes that the user typed over the field. */
export const checksumOf = (text: string): number => sum(text.split("").map((unit, i) => unit.charCodeAt(0) * (i + 1)));

function withChecksum(tags: Tags, text: string): Tags {
  const key = tags.findIndex(([, value]) => value === "ACFD_FIELDTEXT_CHECKSUM");
  const at = tags.findIndex(([code], i) => i > key && code === 140);
  return key < 0 || at < 0 ? tags : tags.with(at, [140, checksumOf(text)]);
}

export interface FieldReport {
  /** The number of fields that were evaluated. `unsupported` gives the reason for each that was not. */
  evaluated: number;
  readonly unsupported: { holder: DrawingRecord; reason: string }[];
}

/** Evaluates a field and those inside it. One that cannot be evaluated keeps its stored value. */
export function refreshField(
  scope: FieldScope,
  field: DrawingRecord,
  report: FieldReport,
  event: number = FIELD_EVENTS.demand,
): FieldValue | undefined {
  const { drawing, holder } = scope;
  const children = linked(drawing, field, 360).map((child) =>
    child && drawing.ownerOf(child) === field ? child : undefined,
  );
  const values = children.map((child) => child && refreshField(scope, child, report, event));
  if (isContainer(field)) {
    const tags = withChecksum(field.tags, storedText(drawing, field));
    if (!sameTags(tags, field.tags)) drawing.update(field, tags);
    return values[0];
  }
  if (!(numberTag(headOf(field), 91, 63) & event) && event !== FIELD_EVENTS.demand) return undefined;
  // A formula takes the unrounded value of a field inside it, unless that field has a format.
  const code = codeOf(field).replace(CHILD, (_, index) => {
    const child = children[index];
    const isRaw = typeof values[index] === "number" && child && !codeOf(child).includes("\\f");
    const text = child ? storedText(drawing, child) : "";
    return isRaw ? String(values[index]) : text === NO_VALUE ? "NaN" : text;
  });
  try {
    const { value, format, text } = evaluateField(scope, code, linked(drawing, field, 331));
    const { tags } = field;
    if (text !== storedText(drawing, field))
      drawing.update(field, [
        ...tags.slice(0, valueStart(tags)),
        ...resultTags(drawing, value, format, text),
        ...xdataTags(tags),
      ]);
    report.evaluated++;
    return value;
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    report.unsupported.push({ holder, reason: error.message });
    return undefined;
  }
}

/** Replaces each outermost %<…>% in a code with what `replace` returns for the text inside it. */
export function replaceOutermost(
  code: string,
  replace: (inner: string) => string,
  between = (text: string) => text,
): string {
  let [result, depth, start] = ["", 0, 0];
  for (const { 0: mark, index } of code.matchAll(/%<(?=\\)|>%/g)) {
    if (mark === "%<" && depth++ === 0) [result, start] = [result + between(code.slice(start, index)), index];
    else if (mark === ">%" && depth > 0 && --depth === 0)
      [result, start] = [result + replace(code.slice(start + 2, index)), index + 2];
  }
  return result + between(code.slice(start));
}

/** Adds fields to the drawing's field list (ACAD_FIELDLIST), where a CAD program looks for them. */
export function listFields(drawing: Drawing, fields: readonly DrawingRecord[]): void {
  const root = drawing.rootDictionary;
  const list =
    dictionaryEntry(drawing, root, "ACAD_FIELDLIST") ??
    addToDictionary(drawing, root, "ACAD_FIELDLIST", "FIELDLIST", parseTags("100=AcDbIdSet|90=0|100=AcDbFieldList"));
  const at = tagIndex(list.tags, 90);
  const tags = list.tags.with(at, [90, numberTag(list.tags, 90) + fields.length]);
  drawing.update(list, tags.toSpliced(at + 1, 0, ...fields.map(({ handle }): Tag => [330, handle])));
}

/** Creates the FIELD objects for a text with field codes. `stored` supplies a value for a code that we cannot evaluate. */
export function addField(
  drawing: Drawing,
  owner: DrawingRecord,
  text: string,
  stored: (code: string) => string | undefined = () => undefined,
): DrawingRecord {
  if (drawing.version < R2004) throw new Unsupported(messages().drawing.oldField);
  const make = (parent: DrawingRecord, given: string, evaluator: string): DrawingRecord => {
    const field = drawing.addObject("FIELD", [[100, "AcDbField"]], parent);
    const [children, objects]: [Tag[], Tag[]] = [[], []];
    const code = replaceOutermost(given, (inner) => {
      const id = /^\\_ObjId (\d+)$/.exec(inner)?.[1];
      if (id) return `%<\\_ObjIdx ${objects.push([331, drawing.record(BigInt(id).toString(16))?.handle ?? "0"]) - 1}>%`;
      return `%<\\_FldIdx ${children.push([360, make(field, inner, /\w+/.exec(inner)?.[0] ?? "").handle]) - 1}>%`;
    });
    const isText = evaluator === "_text";
    const kept: Tags = isText ? [[93, 1], [6, "ACFD_FIELDTEXT_CHECKSUM"], ...valueTags(drawing, 0)] : [[93, 0]];
    const events = /^\\AcVar Date\b/i.test(code) ? FIELD_EVENTS.demand : 63;
    drawing.update(field, [
      ...tagList([100, "AcDbField"], [1, evaluator], ...pieces(code, 2, 3)),
      ...tagList([90, children.length], ...children, [97, objects.length], ...objects),
      ...parseTags(`91=${events}|92=0|94=${isText ? 9 : 59}|95=2|96=0|300=`),
      ...kept,
      ...resultTags(drawing, undefined, "", isText ? "" : (stored(`%<${given}>%`) ?? NO_VALUE)),
    ]);
    return field;
  };
  const field = make(owner, text, "_text");
  listFields(drawing, fieldsWithin(drawing, field));
  return field;
}

/** Makes a function that looks up the stored text of a field nested in `field`, by its code. */
export function storedTexts(drawing: Drawing, field: DrawingRecord | undefined): (code: string) => string | undefined {
  const texts = new Map(
    (field ? fieldsWithin(drawing, field) : []).map((each) => [fieldCode(drawing, each), storedText(drawing, each)]),
  );
  return (code) => texts.get(code);
}

export function eraseField(drawing: Drawing, field: DrawingRecord): void {
  for (const inner of fieldsWithin(drawing, field).slice(1)) drawing.remove(inner);
  eraseObject(drawing, field);
}

/** Lists the handles of the records whose properties a field shows. */
export const fieldSources = (field: DrawingRecord): string[] => tagValues(headOf(field), 331) as string[];
