import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { numberTag, type Tags } from "../../../formats/tags.ts";
import { multiply, ocs, rotation, transformVector } from "../../../geometry/matrix.ts";
import { dot, magnitude, negate, normalize, toRadians } from "../../../geometry/vector.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import type { Drawing } from "../../drawing.ts";
import { DYNAMIC_PROPS, parameterValue } from "../../dynamic/inserts.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { worldPoint } from "../../shapes/curve.ts";
import { type BlockUse, type Figure, partFigures } from "../../shapes/figures.ts";
import { type TagMapper, withValue } from "../../shapes/tag-mapper.ts";
import { isXref } from "../../structure/blocks.ts";
import { setProps } from "../access.ts";
import { ATTRIBUTE_ORDER, DYNAMIC_BLOCK, INSERT_FACING_DOWN } from "../awkward/inserts.ts";
import { allTexts } from "../capabilities.ts";
import { NORMAL } from "../common.ts";
import { cannotExplode, InvalidData, UnevenScaling } from "../errors.ts";
import { angle, derived, integer, name, numberOf, ocsPoint, size, stringOf } from "../props.ts";
import { entityType, subjectOf } from "../registry.ts";
import { transformEntity } from "../transform.ts";
import type { Subject, TextSlot } from "../types.ts";
import { coerce } from "../values.ts";
import { ATTRIB, shownAttributes } from "./attribute.ts";
import {
  addAttributes,
  blockKnownAs,
  carryAttributes,
  effectiveName,
  insertMatrix,
  REFERENCE,
  requireInsertable,
} from "./insert-placement.ts";

const SCALES = [41, 42, 43];
const blocks = ({ drawing, tags }: Subject): BlockUse[] => [
  { kind: "block", name: REFERENCE.read(tags).name, matrix: insertMatrix(drawing, { tags }) },
];

function figures(subject: Subject): Figure[] {
  const { drawing, record, tags } = subject;
  const cell = [...blocks(subject), ...partFigures(shownAttributes(drawing, drawing.subEntities(record)))];
  const [columns, rows] = [Math.max(1, REFERENCE.read(tags).columns), Math.max(1, REFERENCE.read(tags).rows)];
  if (columns * rows === 1) return cell;
  const { normal, angle, columnSpacing, rowSpacing } = REFERENCE.read(tags);
  const axes = multiply(ocs(normal), rotation(toRadians(angle)));
  const shift = (i: number) =>
    transformVector(axes, [(i % columns) * columnSpacing, Math.floor(i / columns) * rowSpacing, 0]);
  return [{ kind: "array", figures: cell, count: columns * rows, shift }];
}

const texts = ({ drawing, record }: Subject): TextSlot[] =>
  drawing.subEntities(record).flatMap((attribute) => ATTRIB.texts?.(subjectOf(drawing, attribute)) ?? []);

function scaleOf(subject: Subject): number | number[] {
  const factors = SCALES.map((code) => numberOf(subject, code));
  return factors.every((factor) => factor === factors[0]) ? firstOf(factors) : factors;
}

const attributesOf = (subject: Subject): Record<string, string> =>
  Object.fromEntries(texts(subject).map(({ record, content }) => [record.name, content]));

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

/** Transforms an insert's tags. It also serves underlays, which are placed by the same groups. */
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

entityType({
  dxf: "INSERT",
  awkward: [INSERT_FACING_DOWN, DYNAMIC_BLOCK, ATTRIBUTE_ORDER],
  subclasses: [REFERENCE],
  props: {
    ...NORMAL,
    name: name(2, {
      activex: "Name",
      aliases: ["block", "blockName"],
      set: (draft, name: string) => draft.put(2, blockKnownAs(draft.drawing, name)?.name ?? name),
      search: (subject) => [stringOf(subject, 2), effectiveName(subject.drawing, stringOf(subject, 2))],
    }),
    effectiveName: derived("name", (subject) => effectiveName(subject.drawing, stringOf(subject, 2)), {
      activex: "EffectiveName",
      quiet: true,
    }),
    position: ocsPoint(10, { activex: "InsertionPoint", aliases: ["insertionPoint", "point", "insert", "location"] }),
    scale: derived("numbers", scaleOf, {
      help: "one factor, or x,y or x,y,z",
      set(draft, factors: number[]) {
        if (factors.length !== 1) coerce("scale", { type: "point" }, factors);
        for (const [axis, code] of SCALES.entries()) draft.put(code, factors[factors.length === 1 ? 0 : axis] ?? 1);
      },
    }),
    xScale: size(41, { activex: "XScaleFactor", aliases: ["scale"], quiet: true }),
    yScale: size(42, { activex: "YScaleFactor", aliases: ["scale"], quiet: true }),
    zScale: size(43, { activex: "ZScaleFactor", aliases: ["scale"], quiet: true }),
    rotation: angle(50, { activex: "Rotation" }),
    columns: integer(70, { activex: "Columns" }),
    rows: integer(71, { activex: "Rows" }),
    columnSpacing: size(44, { activex: "ColumnSpacing" }),
    rowSpacing: size(45, { activex: "RowSpacing" }),
    ...DYNAMIC_PROPS,
    attributes: derived("map", attributesOf, {
      kind: "text",
      derived: false,
      aliases: ["attribs", "attribute", "attr"],
      set: (draft, texts: Record<string, string>) =>
        void draft.afterwards.push((insert) => setAttributes(draft.drawing, insert, texts)),
    }),
    text: allTexts({ quiet: true }),
    ...ANNOTATIVE,
    hasAttributes: derived("boolean", ({ drawing, record }) => drawing.subEntities(record).length > 0, {
      activex: "HasAttributes",
      quiet: true,
    }),
  },
  check(drawing, tags, owner, before) {
    const { name } = REFERENCE.read(tags);
    if (!before || name !== REFERENCE.read(before).name) requireInsertable(drawing, name, owner);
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
  parameterValue,
  explode(subject) {
    const { drawing, record, tags } = subject;
    const { name, rows, columns } = REFERENCE.read(tags);
    const block = drawing.block(name);
    if (block && isXref(drawing, block)) throw cannotExplode(record, "xref");
    if (rows > 1 || columns > 1) throw cannotExplode(record, "array");
    if (numberTag(block?.tags ?? [], 280, 1) === 0) throw cannotExplode(record, "forbidden");
    return blocks(subject);
  },
});
