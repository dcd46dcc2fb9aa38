// Computes where an insert puts its block and its attributes.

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
import { angleOf, cross, magnitude, negate, ORIGIN, polar, toDegrees, toRadians } from "../../../geometry/vector.ts";
import { type Drawing, isSpace } from "../../drawing.ts";
import { fieldCode, fieldOfText } from "../../fields/fields.ts";
import { setFieldText } from "../../fields/texts.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag } from "../../shapes/curve.ts";
import type { Part } from "../../shapes/parts.ts";
import { withField } from "../complete.ts";
import { ensureSequenceEnd } from "../curve-records.ts";
import { InvalidData } from "../errors.ts";
import { always, between, EXTRUSION, NOT_ZERO, optional, required, subclass } from "../fields.ts";
import { readField, writeField } from "../layout.ts";
import { ATTDEF, ATTRIB, ATTRIBUTE_FLAGS } from "./attribute.ts";
import { changeKeptParagraph, withParagraph } from "./multiline-attribute.ts";
import { transformedMText } from "./text-transform.ts";

const GRID_SIZE = between(0, 32767);
export const REFERENCE = subclass("AcDbBlockReference", {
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

/** Returns the matrix from the coordinates of an insert's block to those of the space that the insert is in. */
export function insertMatrix(drawing: Drawing, { tags }: { readonly tags: Tags }): Matrix {
  const { name, normal, position, angle, xScale, yScale, zScale } = REFERENCE.read(tags);
  const block = drawing.block(name);
  const base = block ? pointTag(drawing.blockBegin(block).tags, 10) : ORIGIN;
  const placement = [ocs(normal), translation(position), rotation(toRadians(angle))];
  return multiply(...placement, scaling([xScale, yScale, zScale]), translation(negate(base)));
}

/** Returns an attribute's tags after a transform. The text stays readable in a mirrored insert. */
export function placed(tags: Tags, matrix: Matrix, normal = normalTag(tags)): Tags {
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

/** Lists the ATTDEFs of a block that give each insert an attribute. */
export function attributeDefinitions(drawing: Drawing, block: DrawingRecord | undefined): DrawingRecord[] {
  const definitions = block ? drawing.entities(block).filter(({ type }) => type === ATTDEF.dxf) : [];
  return definitions.filter(({ tags }) => !(numberTag(tags, 70) & ATTRIBUTE_FLAGS.constant));
}

/** Gives a new insert an attribute for each definition in its block, with the default text. */
export function addAttributes(drawing: Drawing, insert: DrawingRecord): void {
  const definitions = attributeDefinitions(drawing, drawing.block(insert.name));
  if (!definitions.length) return;
  drawing.update(insert, withField(insert, 66, 1));
  for (const { tags } of definitions) {
    const body = tags.slice(tags.findIndex(([code]) => code === 100 || code === 8));
    const prompt = body.findIndex(([code]) => code === 3);
    const own = body
      .filter(([code], i) => i !== prompt && code < 1000)
      .map((tag): Tag => (tag[1] === "AcDbAttributeDefinition" && tag[0] === 100 ? [100, "AcDbAttribute"] : tag))
      // Group 71 is 4 in a multi-line definition, but must be 2 in a multi-line attribute.
      .map((tag, i, all): Tag => (tag[0] === 71 && tag[1] === 4 && all[i - 1]?.[0] === 280 ? [71, 2] : tag));
    const attribute = drawing.add("ATTRIB", placed(own, insertMatrix(drawing, insert), normalTag(insert.tags)), insert);
    const field = fieldOfText(drawing, { tags });
    const self = `%<\\_ObjId ${BigInt(`0x${insert.handle}`)}>%`;
    if (field) setFieldText(drawing, attribute, fieldCode(drawing, field).replaceAll("?BlockRefId", self), field);
  }
  ensureSequenceEnd(drawing, insert);
}

/** Moves an insert's attributes along with it, after its position, scale or rotation was set. */
export function carryAttributes(drawing: Drawing, insert: DrawingRecord, before: Tags): void {
  const [from, to] = [insertMatrix(drawing, { tags: withTag(before, 2, insert.name) }), insertMatrix(drawing, insert)];
  if (JSON.stringify(from) === JSON.stringify(to)) return;
  const matrix = multiply(to, invert(from));
  for (const attribute of drawing.subEntities(insert)) {
    changeKeptParagraph(drawing, attribute, (mtext) => transformedMText(mtext, matrix, false));
    drawing.update(attribute, placed(attribute.tags, matrix, normalTag(insert.tags)));
  }
}

/** Finds a block's definition. For the anonymous copy of an edited dynamic block, it returns the original. */
export function definitionOf(drawing: Drawing, blockName: string): DrawingRecord | undefined {
  const block = drawing.block(blockName);
  const link = xdataOf(block?.tags ?? [], "AcDbBlockRepBTag");
  return (link && drawing.record(stringTag(link, 1005, "0"))) || block;
}

/** Returns the name that a user knows a block by, even if it is a dynamic block stored under an anonymous name. */
export function effectiveName(drawing: Drawing, blockName: string): string {
  const definition = definitionOf(drawing, blockName);
  if (!definition?.name.startsWith("*")) return definition?.name ?? blockName;
  const aside =
    xdataOf(definition.tags, "AcDbDynamicBlockTrueName2") ?? xdataOf(definition.tags, "AcDbDynamicBlockTrueName");
  return stringTag(aside ?? [], 1000) || definition.name;
}

/** Finds a block by its stored name, or by the name that a user knows it by. */
export function blockKnownAs(drawing: Drawing, name: string): DrawingRecord | undefined {
  const isKnownSo = (block: DrawingRecord): boolean =>
    definitionOf(drawing, block.name) === block &&
    effectiveName(drawing, block.name).toUpperCase() === name.toUpperCase();
  return drawing.block(name) ?? drawing.tableEntries("BLOCK_RECORD").find(isKnownSo);
}

function contains(drawing: Drawing, blockName: string, wanted: DrawingRecord, seen = new Set()): boolean {
  const block = drawing.block(blockName);
  if (!block || seen.has(block)) return false;
  seen.add(block);
  const inserts = drawing.entities(block).filter(isInsert);
  return block === wanted || inserts.some(({ name }) => contains(drawing, name, wanted, seen));
}

/** Throws on an attempt to insert a layout, or a block that would then contain itself. */
export function requireInsertable(drawing: Drawing, blockName: string, owner: DrawingRecord | undefined): void {
  const block = drawing.block(blockName);
  if (block && isSpace(block)) throw new InvalidData(...messages().drawing.layoutInserted(block.name));
  if (owner && !isSpace(owner) && contains(drawing, blockName, owner)) {
    throw new InvalidData(...messages().drawing.blockInItself(owner.name));
  }
}
