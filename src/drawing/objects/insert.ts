import { numberTag, pointTag, stringTag, type Tag, type Tags, withTag, xdataOf } from "../../formats/tags.ts";
import { invert, type Matrix, multiply, ocs, transformPoint, transformVector } from "../../geometry/matrix.ts";
import { angleOf, cross, magnitude, ORIGIN, polar, toDegrees, toRadians } from "../../geometry/vector.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../drawing.ts";
import { normalTag } from "../shapes/curve.ts";
import { insertMatrix } from "../shapes/insert.ts";
import { entity, NORMAL } from "./common.ts";
import { Draft } from "./draft.ts";
import { always, between, EXTRUSION, InvalidData, NOT_ZERO, optional, required, subclass } from "./fields.ts";
import { readField, writeField } from "./layout.ts";
import { ensureSequenceEnd } from "./polylines.ts";
import { angle, derived, integer, name, numberOf, ocsPoint, size, stringOf } from "./props.ts";
import { ATTRIB } from "./texts.ts";
import type { Subject, TypeSchema } from "./types.ts";
import { coerce } from "./values.ts";

const CONSTANT = 2;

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
  const embedded = moved.findIndex(([code]) => code === 101);
  if (embedded < 0) return moved;
  return moved.map((tag, i): Tag => {
    if (i < embedded) return tag;
    if (tag[0] === 10) return [10, transformPoint(matrix, pointTag([tag], 10))];
    if (tag[0] === 11) return [11, transformVector(matrix, pointTag([tag], 11))];
    return tag[0] === 40 ? [40, (tag[1] as number) * rise] : tag;
  });
}

/** The ATTDEFs of a block that give each insert an attribute. */
export function attributeDefinitions(drawing: Drawing, block: DrawingRecord): DrawingRecord[] {
  return drawing.entities(block).filter(({ type, tags }) => type === "ATTDEF" && !(numberTag(tags, 70) & CONSTANT));
}

/** Gives a new insert an attribute for each definition in its block, with the default text. */
export function addAttributes(drawing: Drawing, insert: DrawingRecord): void {
  const definitions = attributeDefinitions(drawing, drawing.block(insert.name)!);
  if (!definitions.length) return;
  drawing.update(insert, writeField(INSERT, insert.tags, 66, 1));
  for (const { tags } of definitions) {
    const body = tags.slice(tags.findIndex(([code]) => code === 100 || code === 8));
    const prompt = body.findIndex(([code]) => code === 3);
    const own = body
      .filter(([code], i) => i !== prompt && code < 1000)
      .map((tag): Tag => (tag[1] === "AcDbAttributeDefinition" && tag[0] === 100 ? [100, "AcDbAttribute"] : tag));
    drawing.add("ATTRIB", placed(own, insertMatrix(drawing, insert), normalTag(insert.tags)), insert);
  }
  ensureSequenceEnd(drawing, insert);
}

/** Keeps an insert's attributes in place on it after its position, scale or rotation was set. */
export function carryAttributes(drawing: Drawing, insert: DrawingRecord, before: Tags): void {
  const [from, to] = [insertMatrix(drawing, { tags: withTag(before, 2, insert.name) }), insertMatrix(drawing, insert)];
  if (JSON.stringify(from) === JSON.stringify(to)) return;
  for (const attribute of drawing.subEntities(insert)) {
    drawing.update(attribute, placed(attribute.tags, multiply(to, invert(from)), normalTag(insert.tags)));
  }
}

function attributeTexts({ drawing, record }: Subject, prop: "text" | "plainText"): [tag: string, text: string][] {
  return drawing.subEntities(record).map((attribute) => {
    const subject = { drawing, record: attribute, schema: ATTRIB, tags: attribute.tags };
    return [attribute.name, ATTRIB.props[prop]!.get(subject) as string];
  });
}

function setAttributes(drawing: Drawing, insert: DrawingRecord, texts: Record<string, string>): void {
  const attributes = drawing.subEntities(insert);
  for (const [tag, text] of Object.entries(texts)) {
    const named = attributes.filter((attribute) => attribute.name.toUpperCase() === tag.toUpperCase());
    if (!named.length) {
      const tags = attributes.map((attribute) => attribute.name).join(", ");
      throw new InvalidData(
        `This insert of "${insert.name}" has no attribute ${tag}.`,
        tags ? `It has: ${tags}.` : "It has none.",
      );
    }
    for (const attribute of named) {
      const draft = new Draft(drawing, ATTRIB, attribute.tags, attribute);
      draft.label = tag;
      ATTRIB.props.text!.set!(draft, text as never);
      drawing.update(attribute, draft.tags);
    }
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
  seen: Set<DrawingRecord>,
): boolean {
  if (!block || seen.has(block)) return false;
  seen.add(block);
  return (
    block === wanted ||
    drawing
      .entities(block)
      .some((inner) => inner.type === "INSERT" && contains(drawing, drawing.block(inner.name), wanted, seen))
  );
}

/** Refuses an insert of a layout, or of a block that would then hold itself. */
export function requireInsertable(drawing: Drawing, blockName: string, owner: DrawingRecord | undefined): void {
  const block = drawing.block(blockName)!;
  if (isSpace(block)) throw new InvalidData(`${block.name} is a layout, and cannot be inserted.`);
  if (owner && !isSpace(owner) && contains(drawing, block, owner, new Set())) {
    throw new InvalidData(`Block "${owner.name}" would hold itself.`);
  }
}

const SCALES = [41, 42, 43];
const GRID_SIZE = between(0, 32767);

export const INSERT: TypeSchema = entity(
  "INSERT",
  [
    subclass(
      "AcDbBlockReference",
      optional(66, 0),
      required(2, { refers: "BLOCK_RECORD" }),
      required(10),
      ...SCALES.map((code) => always(code, 1, NOT_ZERO)),
      always(50, 0),
      always(70, 0, GRID_SIZE),
      always(71, 0, GRID_SIZE),
      always(44, 0),
      always(45, 0),
      EXTRUSION,
    ),
  ],
  {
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
        return factors.every((factor) => factor === factors[0]) ? factors[0]! : factors;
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
    attributes: derived("map", (subject) => Object.fromEntries(attributeTexts(subject, "text")), {
      kind: "text",
      derived: false,
      aliases: ["attribs"],
      set: (draft, texts: Record<string, string>) =>
        void draft.afterwards.push((insert) => setAttributes(draft.drawing, insert, texts)),
    }),
    text: derived(
      "string",
      (subject) =>
        attributeTexts(subject, "plainText")
          .map(([, text]) => text)
          .join("\n"),
      {
        quiet: true,
        search: (subject) => attributeTexts(subject, "plainText").map(([, text]) => text),
      },
    ),
    hasAttributes: derived("boolean", ({ drawing, record }) => drawing.subEntities(record).length > 0, {
      activex: "HasAttributes",
      quiet: true,
    }),
  },
);
