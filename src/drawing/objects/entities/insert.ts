import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, pointTag, stringTag, type Tag, type Tags, withTag, xdataOf } from "../../../formats/tags.ts";
import {
  invert,
  type Matrix,
  multiply,
  ocs,
  rotation,
  scaling,
  transformPoint,
  transformVector,
  translation,
} from "../../../geometry/matrix.ts";
import {
  angleOf,
  cross,
  dot,
  magnitude,
  negate,
  normalize,
  ORIGIN,
  polar,
  toDegrees,
  toRadians,
} from "../../../geometry/vector.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import { type Drawing, isSpace } from "../../drawing.ts";
import { fieldCode, fieldOfText } from "../../fields/fields.ts";
import { setFieldText } from "../../fields/texts.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag, worldPoint } from "../../shapes/curve.ts";
import { type BlockUse, type Figure, partFigures } from "../../shapes/figures.ts";
import type { Part } from "../../shapes/parts.ts";
import { type TagMapper, withValue } from "../../shapes/tag-mapper.ts";
import { isXref } from "../../structure/blocks.ts";
import { setProps } from "../access.ts";
import { ATTRIBUTE_ORDER, DYNAMIC_BLOCK, INSERT_FACING_DOWN } from "../awkward/inserts.ts";
import { allTexts } from "../capabilities.ts";
import { NORMAL } from "../common.ts";
import { ensureSequenceEnd } from "../curve-records.ts";
import { cannotExplode, InvalidData, UnevenScaling } from "../errors.ts";
import { always, between, EXTRUSION, NOT_ZERO, optional, required, subclass } from "../fields.ts";
import { readField, writeField } from "../layout.ts";
import { angle, derived, integer, name, numberOf, ocsPoint, size, stringOf } from "../props.ts";
import { entityType, subjectOf } from "../registry.ts";
import { transformEntity } from "../transform.ts";
import type { Subject, TextSlot, TypeSchema } from "../types.ts";
import { coerce } from "../values.ts";
import { ATTDEF, ATTRIB, ATTRIBUTE_FLAGS, shownAttributes } from "./attribute.ts";
import { changeKeptParagraph, withParagraph } from "./multiline-attribute.ts";
import { transformedMText } from "./text-transform.ts";

const GRID_SIZE = between(0, 32767);
const SCALES = [41, 42, 43];
const BODY = subclass("AcDbBlockReference", {
  hasAttributes: optional(66, 0),
  name: required(2, { refers: "BLOCK_RECORD" }),
  position: required(10),
  xScale: always(41, 1, NOT_ZERO),
  yScale: always(42, 1, NOT_ZERO),
  zScale: always(43, 1, NOT_ZERO),
  angle: always(50, 0),
  columns: always(70, 0, GRID_SIZE),
  rows: always(71, 0, GRID_SIZE),
  columnSpacing: always(44, 0),
  rowSpacing: always(45, 0),
  normal: EXTRUSION,
});

export const isInsert = ({ type }: Part): boolean => type === "INSERT";

/** From the coordinates of an insert's block to those of the space it is in. */
export function insertMatrix(drawing: Drawing, { tags }: { readonly tags: Tags }): Matrix {
  const { name, normal, position, angle, xScale, yScale, zScale } = BODY.read(tags);
  const block = drawing.block(name);
  const base = block ? pointTag(drawing.blockBegin(block).tags, 10) : ORIGIN;
  return multiply(
    ocs(normal),
    translation(position),
    rotation(toRadians(angle)),
    scaling([xScale, yScale, zScale]),
    translation(negate(base)),
  );
}

const blocks = ({ drawing, tags }: Subject): BlockUse[] => [
  { kind: "block", name: BODY.read(tags).name, matrix: insertMatrix(drawing, { tags }) },
];

function figures(subject: Subject): Figure[] {
  const { drawing, record, tags } = subject;
  const cell = [...blocks(subject), ...partFigures(shownAttributes(drawing, drawing.subEntities(record)))];
  const [columns, rows] = [Math.max(1, BODY.read(tags).columns), Math.max(1, BODY.read(tags).rows)];
  if (columns * rows === 1) return cell;
  const { normal, angle, columnSpacing, rowSpacing } = BODY.read(tags);
  const axes = multiply(ocs(normal), rotation(toRadians(angle)));
  const shift = (i: number) =>
    transformVector(axes, [(i % columns) * columnSpacing, Math.floor(i / columns) * rowSpacing, 0]);
  return [{ kind: "array", figures: cell, count: columns * rows, shift }];
}

/** An attribute's tags after a transform. It stays readable in a mirrored insert. */
function placed(tags: Tags, matrix: Matrix, normal = normalTag(tags)): Tags {
  const local = multiply(invert(ocs(normal)), matrix, ocs(normalTag(tags)));
  const turn = toRadians(numberTag(tags, 50));
  const along = transformVector(local, polar(ORIGIN, turn, 1));
  const spread = cross(along, transformVector(local, polar(ORIGIN, turn + Math.PI / 2, 1)));
  const rise = magnitude(spread) / magnitude(along);
  const isAligned = readField(ATTRIB, tags, 72) || readField(ATTRIB, tags, 74);
  const values: Tag[] = [
    [210, normal],
    [10, transformPoint(local, pointTag(tags, 10))],
    [40, numberTag(tags, 40) * rise],
    [41, (numberTag(tags, 41, 1) * magnitude(along)) / rise],
    [50, toDegrees(angleOf(spread[2] < 0 && along[0] < 0 ? [-along[0], -along[1]] : along))],
  ];
  if (isAligned) values.push([11, transformPoint(local, pointTag(tags, 11))]);
  const moved = values.reduce((all, [code, value]) => writeField(ATTRIB, all, code, value), tags);
  return withParagraph(moved, (mtext) => transformedMText(mtext, matrix, false));
}

/** The ATTDEFs of a block that give each insert an attribute. */
export function attributeDefinitions(drawing: Drawing, block: DrawingRecord | undefined): DrawingRecord[] {
  const definitions = block ? drawing.entities(block).filter(({ type }) => type === ATTDEF.dxf) : [];
  return definitions.filter(({ tags }) => !(numberTag(tags, 70) & ATTRIBUTE_FLAGS.constant));
}

/** Gives a new insert an attribute for each definition in its block, with the default text. */
export function addAttributes(drawing: Drawing, insert: DrawingRecord): void {
  const definitions = attributeDefinitions(drawing, drawing.block(insert.name));
  if (!definitions.length) return;
  drawing.update(insert, writeField(INSERT, insert.tags, 66, 1));
  for (const { tags } of definitions) {
    const body = tags.slice(tags.findIndex(([code]) => code === 100 || code === 8));
    const prompt = body.findIndex(([code]) => code === 3);
    const own = body
      .filter(([code], i) => i !== prompt && code < 1000)
      .map((tag): Tag => (tag[1] === "AcDbAttributeDefinition" && tag[0] === 100 ? [100, "AcDbAttribute"] : tag))
      // Group 71 says 4 of a multi-line definition, and 2 of a multi-line attribute.
      .map((tag, i, all): Tag => (tag[0] === 71 && tag[1] === 4 && all[i - 1]?.[0] === 280 ? [71, 2] : tag));
    const attribute = drawing.add("ATTRIB", placed(own, insertMatrix(drawing, insert), normalTag(insert.tags)), insert);
    const field = fieldOfText(drawing, { tags });
    const self = `%<\\_ObjId ${BigInt(`0x${insert.handle}`)}>%`;
    if (field) setFieldText(drawing, attribute, fieldCode(drawing, field).replaceAll("?BlockRefId", self), field);
  }
  ensureSequenceEnd(drawing, insert);
}

/** Keeps an insert's attributes in place on it after its position, scale or rotation was set. */
export function carryAttributes(drawing: Drawing, insert: DrawingRecord, before: Tags): void {
  const [from, to] = [insertMatrix(drawing, { tags: withTag(before, 2, insert.name) }), insertMatrix(drawing, insert)];
  if (JSON.stringify(from) === JSON.stringify(to)) return;
  const matrix = multiply(to, invert(from));
  for (const attribute of drawing.subEntities(insert)) {
    changeKeptParagraph(drawing, attribute, (mtext) => transformedMText(mtext, matrix, false));
    drawing.update(attribute, placed(attribute.tags, matrix, normalTag(insert.tags)));
  }
}

const texts = ({ drawing, record }: Subject): TextSlot[] =>
  drawing.subEntities(record).flatMap((attribute) => ATTRIB.texts?.(subjectOf(drawing, attribute)) ?? []);

function setAttributes(drawing: Drawing, insert: DrawingRecord, texts: Record<string, string>): void {
  const attributes = drawing.subEntities(insert);
  for (const [tag, text] of Object.entries(texts)) {
    const named = attributes.filter((attribute) => attribute.name.toUpperCase() === tag.toUpperCase());
    if (!named.length) {
      const tags = attributes.map((attribute) => attribute.name).join(", ");
      throw new InvalidData(...messages().drawing.noAttribute(insert.name, tag, tags));
    }
    for (const attribute of named) setProps(drawing, attribute, { text });
  }
}

/** The name that a user knows a block by: a changed dynamic block is inserted as an anonymous copy. */
export function effectiveName(drawing: Drawing, blockName: string): string {
  const link = xdataOf(drawing.block(blockName)?.tags ?? [], "AcDbBlockRepBTag");
  return (link && drawing.record(stringTag(link, 1005, "0"))?.name) || blockName;
}

function contains(
  drawing: Drawing,
  block: DrawingRecord | undefined,
  wanted: DrawingRecord,
  seen = new Set(),
): boolean {
  if (!block || seen.has(block)) return false;
  seen.add(block);
  const inserts = drawing.entities(block).filter(isInsert);
  return block === wanted || inserts.some(({ name }) => contains(drawing, drawing.block(name), wanted, seen));
}

/** Refuses an insert of a layout, or of a block that would then hold itself. */
export function requireInsertable(drawing: Drawing, blockName: string, owner: DrawingRecord | undefined): void {
  const block = drawing.block(blockName);
  if (block && isSpace(block)) throw new InvalidData(...messages().drawing.layoutInserted(block.name));
  if (owner && !isSpace(owner) && contains(drawing, block, owner)) {
    throw new InvalidData(...messages().drawing.blockInItself(owner.name));
  }
}

/** Also for an underlay, which is placed by the same groups. */
export function transformedInsert(tags: Tags, mapper: TagMapper): Tags {
  const rotation = numberTag(tags, 50);
  const [x, y] = [mapper.heading(rotation), mapper.heading(rotation + 90)];
  if (Math.abs(dot(normalize(x), normalize(y))) > 1e-9) throw new UnevenScaling("turned INSERT");
  const sign = mapper.plane.mirrored ? -1 : 1;
  const depth = magnitude(transformVector(mapper.matrix, mapper.normal));
  let result = mapper.mapPlanar(tags, { 10: "ocsPoint" });
  const resized = [
    [41, 1, sign, magnitude(x)],
    [42, 1, 1, magnitude(y)],
    [43, 1, 1, depth],
    [44, 0, sign, magnitude(x)],
    [45, 0, 1, magnitude(y)],
  ] as const;
  for (const [code, absent, flip, factor] of resized) {
    result = withValue(result, code, flip * mapper.scaled(numberTag(tags, code, absent), factor) + 0, absent);
  }
  return withValue(result, 50, mapper.degrees(sign < 0 ? negate(x) : x, rotation), 0);
}

const INSERT: TypeSchema = entityType({
  dxf: "INSERT",
  awkward: [INSERT_FACING_DOWN, DYNAMIC_BLOCK, ATTRIBUTE_ORDER],
  subclasses: [BODY],
  props: {
    ...NORMAL,
    name: name(2, {
      activex: "Name",
      aliases: ["block", "blockName"],
      search: (subject) => [stringOf(subject, 2), effectiveName(subject.drawing, stringOf(subject, 2))],
    }),
    effectiveName: derived("name", (subject) => effectiveName(subject.drawing, stringOf(subject, 2)), {
      activex: "EffectiveName",
      quiet: true,
    }),
    position: ocsPoint(10, { activex: "InsertionPoint", aliases: ["insertionPoint", "point", "insert", "location"] }),
    scale: derived(
      "numbers",
      (subject) => {
        const factors = SCALES.map((code) => numberOf(subject, code));
        return factors.every((factor) => factor === factors[0]) ? firstOf(factors) : factors;
      },
      {
        help: "one factor, or x,y or x,y,z",
        set(draft, factors: number[]) {
          if (factors.length !== 1) coerce("scale", { type: "point" }, factors);
          for (const [axis, code] of SCALES.entries()) draft.put(code, factors[factors.length === 1 ? 0 : axis] ?? 1);
        },
      },
    ),
    xScale: size(41, { activex: "XScaleFactor", aliases: ["scale"], quiet: true }),
    yScale: size(42, { activex: "YScaleFactor", aliases: ["scale"], quiet: true }),
    zScale: size(43, { activex: "ZScaleFactor", aliases: ["scale"], quiet: true }),
    rotation: angle(50, { activex: "Rotation" }),
    columns: integer(70, { activex: "Columns" }),
    rows: integer(71, { activex: "Rows" }),
    columnSpacing: size(44, { activex: "ColumnSpacing" }),
    rowSpacing: size(45, { activex: "RowSpacing" }),
    attributes: derived(
      "map",
      (subject) => Object.fromEntries(texts(subject).map(({ record, content }) => [record.name, content])),
      {
        kind: "text",
        derived: false,
        aliases: ["attribs", "attribute", "attr"],
        set: (draft, texts: Record<string, string>) =>
          void draft.afterwards.push((insert) => setAttributes(draft.drawing, insert, texts)),
      },
    ),
    text: allTexts({ quiet: true }),
    ...ANNOTATIVE,
    hasAttributes: derived("boolean", ({ drawing, record }) => drawing.subEntities(record).length > 0, {
      activex: "HasAttributes",
      quiet: true,
    }),
  },
  check(drawing, tags, owner, before) {
    const { name } = BODY.read(tags);
    if (!before || name !== BODY.read(before).name) requireInsertable(drawing, name, owner);
  },
  afterProps: ({ drawing, record }, before) =>
    before ? carryAttributes(drawing, record, before) : addAttributes(drawing, record),
  isBookkeeping: (code) => code === 66,
  blocks,
  figures,
  texts,
  transform({ drawing, record, tags }, mapper) {
    const result = transformedInsert(tags, mapper);
    for (const attribute of drawing.subEntities(record)) transformEntity(drawing, attribute, mapper.matrix, mapper);
    return result;
  },
  anchor: ({ tags }) => worldPoint(tags, 10),
  explode(subject) {
    const { drawing, record, tags } = subject;
    const { name, rows, columns } = BODY.read(tags);
    const block = drawing.block(name);
    if (block && isXref(drawing, block)) throw cannotExplode(record, "xref");
    if (rows > 1 || columns > 1) throw cannotExplode(record, "array");
    if (numberTag(block?.tags ?? [], 280, 1) === 0) throw cannotExplode(record, "forbidden");
    return blocks(subject);
  },
});
