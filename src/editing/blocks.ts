import { type Drawing, type DrawingRecord, isSpace } from "../drawing/drawing.ts";
import { createEntity } from "../drawing/objects/access.ts";
import { requireInsertable } from "../drawing/objects/entities/insert-placement.ts";
import { cannotEdit } from "../drawing/objects/errors.ts";
import { isValidName } from "../drawing/objects/fields.ts";
import { blocksOf } from "../drawing/objects/index.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../drawing/structure/blocks.ts";
import { numberTag, withTag } from "../formats/tags.ts";
import { IDENTITY, invert, type Matrix, multiply, translation } from "../geometry/matrix.ts";
import { toDegrees, type Vec3, Z_AXIS } from "../geometry/vector.ts";
import { copyTransformed } from "./transform.ts";

export interface InsertOptions {
  /** The insertion point, in WCS. */
  position: Vec3;
  scale?: number | Vec3 | undefined;
  /** The rotation in radians, in the plane of `normal`. */
  rotation?: number | undefined;
  normal?: Vec3 | undefined;
  /** The attributes' texts, by tag. The other attributes get their defaults. */
  attributes?: Readonly<Record<string, string>> | undefined;
  space?: DrawingRecord | undefined;
}

/** Inserts a block on the current layer, with an attribute for each of its definitions. */
export function insertBlock(drawing: Drawing, name: string, options: InsertOptions): DrawingRecord {
  const { position, scale = 1, rotation = 0, normal = Z_AXIS, attributes, space } = options;
  const props = { name, normal, position, scale, rotation: toDegrees(rotation), ...(attributes && { attributes }) };
  return createEntity(drawing, "insert", props, space);
}

/** Updates a block's "has attributes" flag to match its contents. */
export function flagAttributes(drawing: Drawing, block: DrawingRecord): void {
  const begin = drawing.blockBegin(block);
  const others = numberTag(begin.tags, 70) & ~BLOCK_FLAGS.hasAttributes;
  const flags = drawing.entities(block).some(({ type }) => type === "ATTDEF")
    ? others | BLOCK_FLAGS.hasAttributes
    : others;
  if (flags !== numberTag(begin.tags, 70)) drawing.update(begin, withTag(begin.tags, 70, flags));
}

/**
 * Defines a block from copies of entities, or redefines the block of that name. `*U` makes an anonymous one.
 * As with the BLOCK command, `base` (in WCS) becomes the block's origin and the axes of `ucs` its axes.
 */
export function defineBlock(
  drawing: Drawing,
  name: string,
  base: Vec3,
  entities: readonly DrawingRecord[],
  ucs: Matrix = IDENTITY,
): DrawingRecord {
  const anonymous = /^\*U$/i.test(name);
  const existing = anonymous ? undefined : drawing.block(name);
  if (!anonymous && !isValidName(name)) throw cannotEdit((all) => all.drawing.invalidBlockName);
  if (existing && (isSpace(existing) || numberTag(drawing.blockBegin(existing).tags, 70) & BLOCK_FLAGS.xref)) {
    throw cannotEdit(({ editing }) => editing.notRedefined(existing.name));
  }
  for (const entity of existing ? entities : []) {
    for (const inner of blocksOf(drawing, entity)) requireInsertable(drawing, inner.name, existing);
  }
  const addAnonymous = () => addBlock(drawing, anonymousBlockName(drawing, "*U"), { flags: BLOCK_FLAGS.anonymous });
  const block = existing ?? (anonymous ? addAnonymous() : addBlock(drawing, name));
  const former = drawing.entities(block);
  copyTransformed(drawing, entities, invert(multiply(translation(base), { ...ucs, origin: [0, 0, 0] })), {
    space: block,
  });
  for (const entity of former) drawing.remove(entity);
  if (existing) drawing.update(drawing.blockBegin(block), withTag(drawing.blockBegin(block).tags, 10, [0, 0, 0]));
  flagAttributes(drawing, block);
  return block;
}
