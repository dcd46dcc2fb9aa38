// Reduces an entity to curves in WCS, for computing bounds, picking by position, and measuring.

import { CadproofError } from "../../base/errors.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { numberTag } from "../../formats/tags.ts";
import { BoxCollector, curveBounds } from "../../geometry/bounds.ts";
import { type Box, unionOfBoxes } from "../../geometry/box.ts";
import { type Curve, line, polyline } from "../../geometry/curve.ts";
import { IDENTITY, type Matrix, translation } from "../../geometry/matrix.ts";
import { transformCurve, transformExactly } from "../../geometry/transform.ts";
import { ORIGIN, type Vec3 } from "../../geometry/vector.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../drawing.ts";
import { hatchOutlines } from "../hatches/outlines.ts";
import { blocksOf, can, curveOf, figuresOf, shownInBlock, textCorners } from "../objects/capabilities.ts";
import { subjectOf } from "../objects/registry.ts";
import type { Figure } from "./figures.ts";
import { recordOf } from "./parts.ts";

export { curveOf };

export interface Shape {
  /** Every line that is drawn, and the outline of every fill. A point is a line of no length. */
  readonly curves: readonly Curve[];
  /** The areas that are covered, each as its loops: text, solids and hatches. */
  readonly fills: readonly (readonly Curve[])[];
}

/** The most curves that one shape may have. Nested blocks multiply them, so a small file could otherwise fill the memory. */
const MAX_SHAPE_CURVES = 2_000_000;

export const MAX_BLOCK_NESTING = 200;

const NOTHING: Shape = { curves: [], fills: [] };
const outline = (...curves: Curve[]): Shape => ({ curves, fills: [] });
const filled = (...loops: Curve[]): Shape => ({ curves: loops, fills: [loops] });

function requireSmall(count: number): void {
  if (count > MAX_SHAPE_CURVES) throw new CadproofError("limit", ...messages().drawing.tooManyCurves(MAX_SHAPE_CURVES));
}

function merged(shapes: readonly Shape[]): Shape {
  if (shapes.length < 2) return shapes[0] ?? NOTHING;
  requireSmall(shapes.reduce((count, shape) => count + shape.curves.length, 0));
  return { curves: shapes.flatMap((shape) => shape.curves), fills: shapes.flatMap((shape) => shape.fills) };
}

function transformed({ curves, fills }: Shape, matrix = IDENTITY): Shape {
  if (matrix === IDENTITY) return { curves, fills };
  return {
    curves: curves.flatMap((curve) => transformExactly(curve, matrix)),
    fills: fills.map((loops) => loops.map((loop) => transformCurve(loop, matrix))),
  };
}

const blockShapes = new WeakMap<Drawing, Map<DrawingRecord, Shape>>();
let nesting = 0;

/** Whether a write to this record can change how other entities look. */
export function shapesOthers(drawing: Drawing, record: DrawingRecord): boolean {
  const block = drawing.blockOf(record);
  return record.type === "STYLE" || (block !== undefined && !isSpace(block));
}

/** Estimates how many curves a block expands to, so that a huge one can be refused before they are made. */
function curveCount(drawing: Drawing, block: DrawingRecord, counts: Map<DrawingRecord, number>, depth = 0): number {
  const known = blockShapes.get(drawing)?.get(block)?.curves.length ?? counts.get(block);
  if (known !== undefined || depth > MAX_BLOCK_NESTING) return known ?? 0;
  counts.set(block, 0);
  let count = 0;
  for (const entity of drawing.entities(block)) {
    const inner = can(entity, "blocks") && isVisible(entity) && drawing.block(blocksOf(drawing, entity)[0]?.name ?? "");
    count += (inner && curveCount(drawing, inner, counts, depth + 1)) || 1;
  }
  counts.set(block, count);
  return count;
}

function blockShape(drawing: Drawing, name: string): Shape {
  const block = drawing.block(name);
  if (!block) return NOTHING;
  const known = entryOf(blockShapes, drawing, () => {
    const shapes = new Map<DrawingRecord, Shape>();
    drawing.onChange((record) => shapes.size && shapesOthers(drawing, record) && shapes.clear());
    return shapes;
  });
  if (!known.has(block)) {
    if (nesting >= MAX_BLOCK_NESTING)
      throw new CadproofError("limit", ...messages().drawing.nestedTooDeep(MAX_BLOCK_NESTING, name));
    if (nesting === 0) requireSmall(curveCount(drawing, block, new Map()));
    // An empty shape is entered first, so that a damaged block that contains itself does not recurse for ever.
    known.set(block, NOTHING);
    nesting++;
    try {
      known.set(block, merged(shownInBlock(drawing.entities(block)).map((entity) => innerShape(drawing, entity))));
    } catch (error) {
      known.delete(block);
      throw error;
    } finally {
      nesting--;
    }
  }
  return known.get(block)!;
}

const isVisible = ({ tags }: DrawingRecord): boolean => numberTag(tags, 60) === 0;

function innerShape(drawing: Drawing, entity: DrawingRecord): Shape {
  const measured = entity.forMeasuring();
  return isVisible(measured) ? shapeOf(drawing, measured) : NOTHING;
}

function figureShape(drawing: Drawing, record: DrawingRecord, figure: Figure): Shape {
  switch (figure.kind) {
    case "curve":
      return outline(figure.curve);
    case "wires":
      return { curves: [...figure.paths, ...(figure.hidden ?? [])].map(pathCurve), fills: [] };
    case "solid":
      return filled(polyline(figure.ring, true));
    case "mask":
      return outline(polyline(figure.ring, true));
    case "point":
    case "symbol":
      return outline(line(figure.at, figure.at));
    case "text":
      return filled(polyline(textCorners(drawing, record), true));
    case "hatch":
      return filled(...hatchOutlines(record.tags));
    case "block":
      return transformed(blockShape(drawing, figure.name), figure.matrix);
    case "part":
      return transformed(shapeOf(drawing, recordOf(figure.part)), figure.matrix);
    case "array": {
      const cell = merged(figure.figures.map((inner) => figureShape(drawing, record, inner)));
      requireSmall((cell.curves.length || 1) * figure.count);
      return merged(Array.from({ length: figure.count }, (_, i) => transformed(cell, translation(figure.shift(i)))));
    }
    case "note":
      return NOTHING;
  }
}

function pathCurve(points: Vec3[]): Curve {
  const [first = ORIGIN, last = first] = [points[0], points.at(-1)];
  if (points.length < 3) return line(first, last);
  return first === last ? polyline(points.slice(0, -1), true) : polyline(points);
}

/** Returns an entity's shape. 3D solids, regions and proxies have no curves; an insert of an empty block is a point. */
export function shapeOf(drawing: Drawing, record: DrawingRecord): Shape {
  const subject = subjectOf(drawing, record);
  const curve = subject.schema.curve?.(subject);
  if (curve) return outline(curve);
  const shape = merged(figuresOf(drawing, record)?.map((figure) => figureShape(drawing, record, figure)) ?? []);
  const anchor = shape.curves.length ? undefined : subject.schema.anchor?.(subject);
  return anchor ? outline(line(anchor, anchor)) : shape;
}

export const curvesOf = (drawing: Drawing, record: DrawingRecord): readonly Curve[] => shapeOf(drawing, record).curves;

/** Returns an entity's tight bounding box. It is empty if the entity has no curves, and infinite for a ray. */
export const boundsOf = (drawing: Drawing, record: DrawingRecord): Box =>
  unionOfBoxes(curvesOf(drawing, record).map(curveBounds));

/** Grows `box` by a block's entities under `matrix`, without caching their shapes. Returns how many curves there are. */
function addContents(box: BoxCollector, drawing: Drawing, block: DrawingRecord, matrix: Matrix): number {
  let count = 0;
  for (const entity of shownInBlock(drawing.entities(block))) {
    const corners = entity.storedCorners();
    if (corners) {
      for (const corner of corners) box.addPoint(corner, matrix);
      count += Math.sign(corners.length);
      continue;
    }
    const { curves } = innerShape(drawing, entity);
    count += curves.length;
    requireSmall(count);
    for (const curve of curves) box.add(curve, matrix);
    entity.forgetDecoded();
  }
  return count;
}

/** Returns the box around entities, leaving out rays and construction lines. */
export function extentsOf(drawing: Drawing, entities: readonly DrawingRecord[]): Box {
  const box = new BoxCollector();
  const measured = new Set<DrawingRecord>();
  /** A block's shape is cached only at its second insert, since a large block is often a whole drawing inserted once. */
  const addFirstInsert = (entity: DrawingRecord): boolean => {
    const [figure, ...others] = (can(entity, "blocks") && figuresOf(drawing, entity)) || [];
    const block = figure?.kind === "block" && others.length === 0 ? drawing.block(figure.name) : undefined;
    if (figure?.kind !== "block" || !block || measured.has(block)) return false;
    measured.add(block);
    return addContents(box, drawing, block, figure.matrix) > 0;
  };
  for (const entity of entities.filter((each) => !addFirstInsert(each))) {
    for (const curve of curvesOf(drawing, entity)) box.add(curve, IDENTITY);
  }
  return { min: box.min, max: box.max };
}
