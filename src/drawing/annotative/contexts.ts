// Converts between an annotative entity's tags and those of its contexts, the objects that hold its form at each scale.

import { Unsupported } from "../../base/errors.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { parseTags } from "../../formats/tag-text.ts";
import {
  numberTag,
  pointTag,
  sameTags,
  stringTag,
  type Tag,
  type Tags,
  type TagValue,
  tagIndex,
  tagValue,
  tagValues,
  withGroup,
  withoutTags,
  withTag,
} from "../../formats/tags.ts";
import { R2007 } from "../../formats/versions.ts";
import { type Matrix, rotation, transformVector } from "../../geometry/matrix.ts";
import { add, lerp, ORIGIN, subtract, toRadians, vec3 } from "../../geometry/vector.ts";
import { overrideDimension, regenerateDimension, withNewBlock } from "../dimensions/dimension.ts";
import { DIMENSION_FLAGS, dimensionKind } from "../dimensions/measure.ts";
import { withOverrides } from "../dimensions/overrides.ts";
import type { Drawing } from "../drawing.ts";
import { paragraphTags, withParagraph } from "../objects/entities/multiline-attribute.ts";
import { InvalidData } from "../objects/errors.ts";
import { equalValues, storedValues } from "../objects/fields.ts";
import { readField, slotOf, writeField, writeRun } from "../objects/layout.ts";
import { tablesNamedBy } from "../objects/pointers.ts";
import { derived } from "../objects/props.ts";
import { subjectOf } from "../objects/registry.ts";
import type { Props, Subject, TypeSchema } from "../objects/types.ts";
import type { DrawingRecord } from "../records/record.ts";
import { splitEmbedded } from "../shapes/text-placement.ts";
import {
  addToDictionary,
  ensureDictionary,
  ensureExtensionDictionary,
  eraseObject,
} from "../structure/dictionaries.ts";
import { currentScale, flagAnnotative, isAnnotative } from "./making.ts";
import {
  contextDictionary,
  contextsOf,
  defaultContext,
  ensureScale,
  freeKey,
  type ScaleContext,
  scaleFactor,
} from "./scales.ts";

interface ContextKind {
  /** Maps each group code of the context to the entity's group code for the same value. */
  readonly codes?: Readonly<Record<number, number>>;
  /** The group codes whose values grow with the annotation scale, in the context and in the entity. */
  readonly sizes?: readonly number[];
  readonly entitySizes?: readonly number[];
}

const TEXT: ContextKind = { codes: { 70: 72, 50: 50, 10: 10, 11: 11 }, entitySizes: [40] };
const MTEXT: ContextKind = {
  codes: { 70: 71, 10: 11, 11: 10, 40: 41, 41: 46 },
  sizes: [40, 41, 42, 43, 44, 45],
  entitySizes: [40],
};
const dimension = (points: Record<number, number>): ContextKind => ({ codes: { 2: 2, 10: 11, ...points } });

/** The kinds of scale context, by the middle part of their DXF names. A kind with no `codes` is a multileader's context. */
export const CONTEXT_KINDS: Readonly<Record<string, ContextKind>> = {
  TEXT,
  MTEXT,
  MTEXTATTRIBUTE: TEXT,
  BLKREF: { codes: { 50: 50, 10: 10, 41: 41, 42: 42, 43: 43 }, sizes: [41, 42, 43] },
  LEADER: { codes: { 70: 76, 10: 10, 11: 211, 12: 212, 13: 213 } },
  MLEADER: { sizes: [40, 41, 43, 140, 145] },
  FCF: { codes: { 10: 10, 11: 11 } },
  ALDIM: dimension({ 11: 10 }),
  ANGDIM: dimension({ 11: 16 }),
  DMDIM: dimension({ 11: 15, 12: 10 }),
  ORDDIM: dimension({ 12: 14 }),
  RADIM: dimension({ 11: 15 }),
};

const kindOf = ({ type }: DrawingRecord): ContextKind | undefined =>
  CONTEXT_KINDS[type.replace(/^ACDB_|OBJECTCONTEXTDATA_CLASS$/g, "")];
/** Returns the index where a scale context's own values start, just after the handle of its scale (group 340). */
const bodyStart = (tags: Tags): number => tagIndex(tags, 340) + 1;
const isBracket = ([code]: Tag): boolean => code === 300 || code === 301 || code === 100;

function sectionRange(entity: Tags): [start: number, end: number] {
  return [tagIndex(entity, 300) + 1, tagIndex(entity, 301)];
}

/** Returns an entity's values under the group codes that its scale context uses for them. */
function asContext({ codes }: ContextKind, schema: TypeSchema, entity: Tags): Tags {
  if (!codes) return entity.slice(...sectionRange(entity));
  return Object.entries(codes).flatMap(([own, code]) => {
    const isRun = slotOf(schema, code)?.field.run;
    const value = readField(schema, entity, code);
    return (isRun ? storedValues(entity, code) : value === undefined ? [] : [value]).map(
      (each): Tag => [Number(own), each],
    );
  });
}

/** Makes a function that returns the next unread value of a group code each time that it is called. */
function valueQueue(tags: Tags): (code: number) => TagValue | undefined {
  const queues = new Map<number, TagValue[]>();
  for (const [code, value] of tags) entryOf(queues, code, () => []).push(value);
  return (code) => queues.get(code)?.shift();
}

/** Changes a context's value as the default context's changed, `from` to `to`. Points keep their offset, and sizes their ratio. */
function carried([code, value]: Tag, from: TagValue, to: TagValue, matrix: Matrix): TagValue {
  if (typeof value === "object" && typeof from === "object" && typeof to === "object") {
    const point = add(vec3(to), transformVector(matrix, subtract(vec3(value), vec3(from))));
    return value.length === 2 ? [point[0], point[1]] : point;
  }
  const isSize = kindOfCode(code) === "real" && code !== 50 && value !== from && from !== 0;
  return isSize ? (Number(value) * Number(to)) / Number(from) : to;
}

/** Returns an annotative entity's tags as it appears at another of its scales. */
function tagsAtScale(entity: Subject, context: ScaleContext, ratio: number): Tags {
  const { drawing, schema, tags } = entity;
  const kind = kindOf(context.record);
  const [body, embedded] = splitEmbedded(context.record.tags.slice(bodyStart(context.record.tags)));
  if (!kind) return tags;
  if (!kind.codes) {
    const [start, end] = sectionRange(tags);
    return [...tags.slice(0, start), ...body.filter((tag) => !isBracket(tag)), ...tags.slice(end)];
  }
  const apply = ({ codes = {}, entitySizes = [] }: ContextKind, own: Tags, values: Tags): Tags => {
    const sized = entitySizes.reduce((all, code) => withTag(all, code, numberTag(all, code) * ratio), own);
    return Object.entries(codes).reduce((all, [from, code]) => {
      const given = tagValues(values, Number(from)).map(
        (value): Tag => [code, typeof value === "object" ? vec3(value) : value],
      );
      if (own === tags && slotOf(schema, code)?.field.run) return writeRun(schema, all, [code], given);
      if (!given[0]) return all;
      return own === tags ? writeField(schema, all, ...given[0]) : withTag(all, ...given[0]);
    }, sized);
  };
  let result = apply(kind, tags, body);
  if (embedded.length)
    result = withParagraph(result, (mtext) => apply(MTEXT, mtext, embedded.slice(bodyStart(embedded))));
  const isStyled = tablesNamedBy(schema)[3] === "DIMSTYLE";
  return isStyled
    ? withOverrides(drawing, withGroup(result, "ACAD_XDICTIONARY", []), { DIMSCALE: context.factor })
    : result;
}

/** Redraws the block that shows an annotative dimension at one of its scales. Each scale has its own block. */
function redrawAtScale(entity: Subject, context: ScaleContext): void {
  const { drawing } = entity;
  const drawn = withNewBlock(drawing, tagsAtScale(entity, context, 1));
  const [x, y] = pointTag(drawn, 11);
  drawing.update(context.record, withTag(withTag(context.record.tags, 2, stringTag(drawn, 2)), 10, [x, y]));
}

/** Applies an edit of an annotative entity to its context at every scale. */
export function updateContexts(entity: Subject, before: Tags | undefined, matrix?: Matrix): void {
  const { drawing, schema, record } = entity;
  const contexts = contextsOf(drawing, record);
  const main = defaultContext(contexts);
  const kind = main && kindOf(main.record);
  if (!kind) return;
  const turn = (tags = entity.tags): number => toRadians(Number(schema.props.rotation?.get({ ...entity, tags }) ?? 0));
  const linear = matrix ?? rotation(turn() - turn(before));
  const { tags: stored } = main.record;
  const [now, former] = [asContext(kind, schema, entity.tags), asContext(kind, schema, before ?? [])];
  const follow = (body: Tags, from: Tags, was: Tags, is: Tags): Tags => {
    const [nextFrom, nextWas, nextIs] = [valueQueue(from), valueQueue(was), valueQueue(is)];
    return body.map((tag): Tag => {
      const [old, previous, value] = [nextFrom(tag[0]), nextWas(tag[0]), nextIs(tag[0])];
      if (old === undefined || value === undefined || equalValues(old, value) || equalValues(previous, value))
        return tag;
      return [tag[0], carried(tag, old, value, linear)];
    });
  };
  const [mainBody, mainEmbedded] = splitEmbedded(stored.slice(bodyStart(stored)));
  const paragraph = (tags: Tags = []): Tags =>
    Object.entries(MTEXT.codes ?? {}).flatMap(([own, code]) =>
      tagValues(paragraphTags(tags), code).map((value): Tag => [Number(own), value]),
    );
  for (const context of contexts) {
    const { tags } = context.record;
    const [body, embedded] = splitEmbedded(tags.slice(bodyStart(tags)));
    const count = (all: Tags): string => [10, 304].map((code) => tagValues(all, code).length).join();
    // If a multileader gained or lost points or its text, its old contexts no longer fit, so they are rebuilt from the entity.
    const values =
      count(now) !== count(mainBody)
        ? restarted(kind, body, now, context.factor / main.factor)
        : follow(body, mainBody, former, now);
    const head = embedded.slice(0, bodyStart(embedded));
    const [own, ofMain] = [embedded.slice(head.length), mainEmbedded.slice(head.length)];
    const inner = follow(own, ofMain, paragraph(before), paragraph(entity.tags));
    const start = bodyStart(tags);
    const separator = tags.slice(start + body.length, start + body.length + 1);
    const all = [...tags.slice(0, start), ...values, ...separator, ...head, ...inner];
    if (sameTags(all, tags)) continue;
    drawing.update(context.record, all);
    if (context !== main && kind.codes?.[2] && record.type === "DIMENSION") redrawAtScale(entity, context);
  }
}

function resized({ codes, sizes = [] }: ContextKind, tags: Tags, ratio: number): Tags {
  const leaders = codes ? -1 : tagIndex(tags, 302);
  const elbow = pointTag(tags.slice(leaders), 10);
  return tags.map((tag, index): Tag => {
    const [code, value] = tag;
    if (sizes.includes(code)) return [code, Number(value) * ratio];
    if (ratio === 1 || index >= leaders || typeof value !== "object") return tag;
    // A multileader's landing is scaled about its elbow, and the text or block moves with it. Group 16 scales the block.
    if (code === 16) return [code, lerp(ORIGIN, vec3(value), ratio)];
    return [10, 12, 15].includes(code) ? [code, lerp(elbow, vec3(value), ratio)] : tag;
  });
}

function restarted(kind: ContextKind, body: Tags, own: Tags, ratio: number): Tags {
  const only = (...codes: number[]): Tags => body.filter(([code]) => codes.includes(code));
  if (!kind.codes) return [...only(100, 300), ...resized(kind, own, ratio), ...only(301)];
  const points = own.filter(([code]) => code === 10);
  return [[70, points.length], ...points, ...withoutTags(body, 70, 10)];
}

/** The kind of scale context that a new annotative entity gets, and that context's groups with their defaults. */
type FirstContext = readonly [kind: string, groups: string];

const dimensionContext = (kind: string, subclass: string, more = ""): FirstContext => [
  kind,
  `100=AcDbDimensionObjectContextData|2=|293=0|10=0,0|294=1|140=0|298=0|291=0|70=0|292=0|71=0|280=0|295=0|296=0|297=0
  100=AcDb${subclass}DimensionObjectContextData|11=0,0,0${more}`,
];

/** The first scale context for each entity type, and each kind of dimension, that can be made annotative. */
const FIRST_CONTEXTS: Readonly<Record<string, FirstContext>> = {
  TEXT: ["TEXT", "70=0|50=0|10=0,0|11=0,0"],
  MTEXT: ["MTEXT", "70=1|10=1,0,0|11=0,0,0|40=0|41=0|42=0|43=0|71=0"],
  INSERT: ["BLKREF", "50=0|10=0,0,0|41=1|42=1|43=1"],
  MULTILEADER: ["MLEADER", "300=CONTEXT_DATA{|301=}"],
  linear: dimensionContext("ALDIM", "Aligned"),
  aligned: dimensionContext("ALDIM", "Aligned"),
  angular: dimensionContext("ANGDIM", "Angular"),
  diameter: dimensionContext("DMDIM", "Diametric", "|12=0,0,0"),
  radius: dimensionContext("RADIM", "Radial"),
};

const firstContextOf = ({ type, tags }: DrawingRecord): FirstContext | undefined =>
  FIRST_CONTEXTS[type === "DIMENSION" ? dimensionKind(tags) : type];

/** Whether an entity can be made annotative. An insert with attributes cannot, since each would need its own contexts. */
export const canBeMadeAnnotative = (drawing: Drawing, entity: DrawingRecord): boolean =>
  drawing.version >= R2007 && firstContextOf(entity) !== undefined && drawing.subEntities(entity).length === 0;

function firstBody({ schema, tags }: Subject, [name, groups]: FirstContext): Tags {
  const kind = CONTEXT_KINDS[name] ?? {};
  const own = asContext(kind, schema, tags);
  if (!kind.codes) return restarted(kind, parseTags(groups), own, 1);
  const body = parseTags(groups).map(([code, initial]): Tag => {
    const value = tagValue(own, code) ?? initial;
    const isFlat = typeof value === "object" && typeof initial === "object" && initial.length === 2;
    return [code, isFlat ? [value[0], value[1]] : value];
  });
  return kind.codes[2] && numberTag(tags, 70) & DIMENSION_FLAGS.textMoved ? withTag(body, 294, 0) : body;
}

/** Makes an entity annotative, with its present form as its form at `scale`. A dimension is resized to the scale. */
function makeAnnotative(drawing: Drawing, entity: DrawingRecord, scale: string): void {
  const first = firstContextOf(entity) ?? ["", ""];
  const head = parseTags(
    `100=AcDbObjectContextData|70=4|290=1|100=AcDbAnnotScaleObjectContextData|340=${ensureScale(drawing, scale).handle}`,
  );
  const manager = ensureDictionary(drawing, "AcDbContextDataManager", ensureExtensionDictionary(drawing, entity));
  const dictionary = ensureDictionary(drawing, "ACDB_ANNOTATIONSCALES", manager);
  const context = addToDictionary(drawing, dictionary, "*A1", `ACDB_${first[0]}OBJECTCONTEXTDATA_CLASS`, head);
  if (entity.type === "DIMENSION") regenerateDimension(drawing, entity);
  drawing.update(context, [...context.tags, ...firstBody(subjectOf(drawing, entity), first)]);
  // A multileader stores the annotative flag in its last group 293. Other types store it in extended data.
  const annotativeFlag = entity.tags.findLastIndex(([code]) => code === 293);
  if (entity.type === "MULTILEADER") drawing.update(entity, entity.tags.with(annotativeFlag, [293, 1]));
  else flagAnnotative(drawing, entity);
}

/**
 * Gives a new entity of an annotative style or block the current annotation scale. Returns false if it cannot be made annotative;
 * a dimension then still gets its size from the scale.
 */
export function annotateNew(drawing: Drawing, entity: DrawingRecord): boolean {
  const { name, factor } = currentScale(drawing, entity.parent);
  const isPossible = canBeMadeAnnotative(drawing, entity);
  const unscaled = entity.type.endsWith("DIMENSION") ? drawing.block(stringTag(entity.tags, 2)) : undefined;
  if (isPossible) makeAnnotative(drawing, entity, name);
  else if (unscaled) overrideDimension(drawing, entity, { DIMSCALE: factor });
  if (unscaled) drawing.remove(unscaled);
  return isPossible;
}

/** Gives a new dimension the current annotation scale if its style is annotative, and returns whether the style is. */
export function annotateByStyle(drawing: Drawing, dimension: DrawingRecord): boolean {
  const style = drawing.tableEntry("DIMSTYLE", stringTag(dimension.tags, 3));
  if (!style || !isAnnotative(style)) return false;
  annotateNew(drawing, dimension);
  return true;
}

function setScales(drawing: Drawing, entity: DrawingRecord, names: readonly string[]): void {
  if (names[0] && contextsOf(drawing, entity).length === 0 && canBeMadeAnnotative(drawing, entity))
    makeAnnotative(drawing, entity, names[0]);
  const [dictionary, contexts] = [contextDictionary(drawing, entity), contextsOf(drawing, entity)];
  const main = defaultContext(contexts);
  const kind = main && kindOf(main.record);
  if (!dictionary || !kind) throw new Unsupported(messages().drawing.makingAnnotative);
  const scales = new Set(names.map((name) => ensureScale(drawing, name)));
  const scaleOf = ({ record }: ScaleContext) => drawing.record(stringTag(record.tags, 340));
  if (![...scales].some((scale) => scale === scaleOf(main)))
    throw new InvalidData(...messages().drawing.ownScale(main.scale));
  for (const context of contexts) {
    const scale = scaleOf(context);
    if (!scale || !scales.delete(scale)) eraseObject(drawing, context.record);
  }
  for (const scale of scales) {
    const { tags, type } = main.record;
    const factor = scaleFactor(scale.tags);
    const mainHead = tags.slice(tagIndex(tags, 100), bodyStart(tags));
    const head = withTag(withTag(mainHead, 290, 0), 340, scale.handle);
    const body = resized(kind, tags.slice(bodyStart(tags)), factor / main.factor).map(
      (tag): Tag => (tag[0] === 340 && kind.codes ? [340, scale.handle] : tag),
    );
    const record = addToDictionary(drawing, dictionary, freeKey(drawing, dictionary, "*A"), type, [...head, ...body]);
    if (kind.codes?.[2]) redrawAtScale(subjectOf(drawing, entity), { record, factor, scale: "", isDefault: false });
  }
}

export const ANNOTATIVE: Props = {
  annotationScales: derived(
    "names",
    ({ drawing, tags }) =>
      contextDictionary(drawing, { tags }) ? contextsOf(drawing, { tags }).map(({ scale }) => scale) : null,
    {
      help: "the scales that it shows at; one that is not annotative yet has its present size at the first",
      set: ({ drawing, afterwards }, names: string[]) =>
        void afterwards.push((record) => setScales(drawing, record, names)),
    },
  ),
};

/** Returns an entity as it appears at an annotation scale, or undefined if it is annotative and lacks that scale. */
export function entityAtScale(drawing: Drawing, entity: DrawingRecord, scale: string): DrawingRecord | undefined {
  const contexts = contextsOf(drawing, entity);
  // The ending _XREF is ignored, since a drawing adds it to the names of the scales that come from its xrefs.
  const plain = (name: string): string => name.replace(/(_XREF)+$/i, "").toUpperCase();
  const [main, wanted] = [defaultContext(contexts), contexts.find((context) => plain(context.scale) === plain(scale))];
  if (!main || wanted === main) return entity;
  if (!wanted) return undefined;
  const tags = tagsAtScale(subjectOf(drawing, entity), wanted, wanted.factor / main.factor);
  // The result inherits from the record, so that it keeps the sub-entities and differs only in its tags.
  return Object.create(entity, { tags: { value: tags } });
}
