// What an entity looks like, as curves in WCS: the ground for bounds, selection by place, and measuring.
import { CadproofError } from "../../base/errors.ts";
import { numberTag, pointTag, stringTag, type Tags } from "../../formats/tags.ts";
import { curveBounds } from "../../geometry/bounds.ts";
import { type Box, unionOfBoxes } from "../../geometry/box.ts";
import { type Curve, line, polyline } from "../../geometry/curve.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { transformCurve, transformExactly } from "../../geometry/transform.ts";
import { add, addScaled, angleOf, ORIGIN, toDegrees, type Vec3, vec3 } from "../../geometry/vector.ts";
import { type Drawing, type DrawingRecord, isSpace } from "../drawing.ts";
import { hatchOutlines } from "../hatches/outlines.ts";
import { contentEntity, leaderPaths, readMultileader } from "../multileaders/read.ts";
import { curveOf, POLYLINE_FLAGS, pointTags, worldPoint } from "./curve.ts";
import { insertMatrices } from "./insert.ts";
import { textCorners } from "./text-placement.ts";

export { curveOf } from "./curve.ts";
export { insertMatrices, insertMatrix } from "./insert.ts";

export interface Shape {
  /** Every line that is drawn, and the outline of every fill. A point is a line of no length. */
  readonly curves: readonly Curve[];
  /** The areas that are covered, each as its loops: text, solids and hatches. */
  readonly fills: readonly (readonly Curve[])[];
}

/** Nested blocks multiply, so a small file could otherwise fill the memory. */
export const MAX_SHAPE_CURVES = 2_000_000;

export const MAX_BLOCK_NESTING = 200;

const NOTHING: Shape = { curves: [], fills: [] };
const outline = (...curves: Curve[]): Shape => ({ curves, fills: [] });
const filled = (...loops: Curve[]): Shape => ({ curves: loops, fills: [loops] });
const dots = (points: readonly Vec3[]): Shape => ({ curves: points.map((point) => line(point, point)), fills: [] });

function requireSmall(count: number): void {
  if (count > MAX_SHAPE_CURVES)
    throw new CadproofError("limit", `A block unfolds into more than ${MAX_SHAPE_CURVES} curves.`);
}

function merged(shapes: readonly Shape[]): Shape {
  requireSmall(shapes.reduce((count, shape) => count + shape.curves.length, 0));
  return { curves: shapes.flatMap((shape) => shape.curves), fills: shapes.flatMap((shape) => shape.fills) };
}

function transformed({ curves, fills }: Shape, matrix: Matrix): Shape {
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

/** About how many curves a block unfolds into. Counting is quick, where making them all before a refusal is not. */
function curveCount(drawing: Drawing, block: DrawingRecord, counts: Map<DrawingRecord, number>, depth = 0): number {
  const known = blockShapes.get(drawing)?.get(block)?.curves.length ?? counts.get(block);
  if (known !== undefined || depth > MAX_BLOCK_NESTING) return known ?? 0;
  counts.set(block, 0);
  let count = 0;
  for (const entity of drawing.entities(block).filter(isDrawnInBlock)) {
    const inner = entity.type === "INSERT" && drawing.block(entity.name);
    count += (inner && curveCount(drawing, inner, counts, depth + 1)) || 1;
  }
  counts.set(block, count);
  return count;
}

function blockShape(drawing: Drawing, name: string): Shape {
  const block = drawing.block(name);
  if (!block) return NOTHING;
  let known = blockShapes.get(drawing);
  if (!known) {
    const shapes = new Map<DrawingRecord, Shape>();
    drawing.onChange((record) => shapes.size && shapesOthers(drawing, record) && shapes.clear());
    blockShapes.set(drawing, shapes);
    known = shapes;
  }
  if (!known.has(block)) {
    if (nesting >= MAX_BLOCK_NESTING)
      throw new CadproofError("limit", `Blocks are nested more than ${MAX_BLOCK_NESTING} deep, at ${name}.`);
    if (nesting === 0) requireSmall(curveCount(drawing, block, new Map()));
    // A damaged file may have a block that holds itself.
    known.set(block, NOTHING);
    nesting++;
    try {
      known.set(
        block,
        merged(
          drawing
            .entities(block)
            .filter(isDrawnInBlock)
            .map((entity) => shapeOf(drawing, entity)),
        ),
      );
    } catch (error) {
      known.delete(block);
      throw error;
    } finally {
      nesting--;
    }
  }
  return known.get(block)!;
}

function isDrawnInBlock({ type, tags }: DrawingRecord): boolean {
  const flags = numberTag(tags, 70);
  if (type === "POINT") return stringTag(tags, 8).toUpperCase() !== "DEFPOINTS";
  if (type === "ATTDEF" || type === "ATTRIB") return !(flags & 1) && (type === "ATTRIB" || (flags & 2) !== 0);
  return numberTag(tags, 60) === 0;
}

function insertShape(drawing: Drawing, insert: DrawingRecord): Shape {
  const content = blockShape(drawing, insert.name);
  const { tags } = insert;
  const isTable = insert.type === "ACAD_TABLE";
  if (!isTable) requireSmall((content.curves.length || 1) * numberTag(tags, 70, 1) * numberTag(tags, 71, 1));
  const matrices = insertMatrices(
    drawing,
    isTable
      ? {
          tags: [
            [10, pointTag(tags, 10)],
            [50, toDegrees(angleOf(pointTag(tags, 11)))],
          ],
        }
      : insert,
  );
  const attributes = drawing
    .subEntities(insert)
    .filter(isDrawnInBlock)
    .map((attribute) => shapeOf(drawing, attribute));
  const shape = merged([...matrices.map((matrix) => transformed(content, matrix)), ...attributes]);
  return shape.curves.length ? shape : dots([worldPoint(tags, 10)]);
}

function multileaderShape(drawing: Drawing, tags: Tags): Shape {
  const multileader = readMultileader(tags);
  const { lines, landings } = leaderPaths(multileader);
  const content = contentEntity(drawing, multileader.content);
  const shapes = [outline(...[...lines, ...landings].map((points) => polyline(points)))];
  if (content?.type === "MTEXT") shapes.push(filled(polyline(textCorners(drawing, content), true)));
  else if (content)
    shapes.push(transformed(blockShape(drawing, stringTag(content.tags, 2)), insertMatrices(drawing, content)[0]!));
  return merged(shapes);
}

/** The parallel lines of an MLINE. At each vertex, a line lies along the mitre (13) by the first 41 after its 74. */
export function multilineElements(tags: Tags): Vec3[][] {
  const elements: Vec3[][] = [];
  let [vertex, mitre, element] = [ORIGIN, ORIGIN, 0];
  for (const [i, [code, value]] of tags.entries()) {
    if (code === 11) [vertex, element] = [vec3(value as Vec3), 0];
    else if (code === 13) mitre = vec3(value as Vec3);
    else if (code === 74) {
      elements[element] ??= [];
      elements[element++]!.push(addScaled(vertex, mitre, tags[i + 1]?.[0] === 41 ? Number(tags[i + 1]![1]) : 0));
    }
  }
  return elements;
}

function meshShape(drawing: Drawing, mesh: DrawingRecord): Shape {
  const vertices = drawing.subEntities(mesh).map(({ tags }) => tags);
  const points = vertices.filter((tags) => numberTag(tags, 70) & 64).map((tags) => pointTag(tags, 10));
  if (numberTag(mesh.tags, 70) & POLYLINE_FLAGS.polyface) {
    const faces = vertices.filter((tags) => !(numberTag(tags, 70) & 64));
    const corners = faces.map((tags) =>
      [71, 72, 73, 74].flatMap((code) =>
        [points[Math.abs(numberTag(tags, code)) - 1]].filter((point) => point !== undefined),
      ),
    );
    return { curves: corners.filter((face) => face.length).map((face) => polyline(face, true)), fills: [] };
  }
  const across = Math.max(1, numberTag(mesh.tags, 72));
  const edges = points.flatMap((point, i) =>
    [(i + 1) % across ? points[i + 1] : undefined, points[i + across]].flatMap((next) =>
      next ? [line(point, next)] : [],
    ),
  );
  return { curves: edges, fills: [] };
}

function frame(corner: Vec3, across: Vec3, up: Vec3): Curve {
  return polyline([corner, add(corner, across), add(add(corner, across), up), add(corner, up)], true);
}

/** Two points stand for the rectangle between them. */
export function boundaryOf(points: Vec3[]): Vec3[] {
  const [a, b] = points as [Vec3, Vec3];
  return points.length === 2 ? [a, [b[0], a[1], 0], b, [a[0], b[1], 0]] : points;
}

/** The outline of an IMAGE or WIPEOUT, as it is clipped. Pixels count from the middle of the top left one. */
export function imageFrame({ type, tags }: { type: string; tags: Tags }): Vec3[] {
  const [width, height] = pointTag(tags, 13, [1, 1, 0]);
  const clip = pointTags(tags, 14);
  const clipped = clip.length > 1 && (type === "WIPEOUT" || numberTag(tags, 280) > 0);
  return boundaryOf(
    clipped
      ? clip
      : [
          [-0.5, -0.5, 0],
          [width - 0.5, height - 0.5, 0],
        ],
  ).map(([x, y]) =>
    addScaled(addScaled(pointTag(tags, 10), pointTag(tags, 11), x + 0.5), pointTag(tags, 12), height - y - 0.5),
  );
}

function viewportFrame(tags: Tags): Curve {
  const [width, height] = [numberTag(tags, 40), numberTag(tags, 41)];
  return frame(addScaled(pointTag(tags, 10), [width, height, 0], -0.5), [width, 0, 0], [0, height, 0]);
}

/** Types whose geometry is not read (3D solids, regions, proxies) have no curves. */
export function shapeOf(drawing: Drawing, record: DrawingRecord): Shape {
  const curve = curveOf(drawing, record);
  if (curve) return outline(curve);
  const { tags } = record;
  switch (record.type) {
    case "TEXT":
    case "MTEXT":
    case "ATTRIB":
    case "ATTDEF":
      return filled(polyline(textCorners(drawing, record), true));
    case "INSERT":
    case "ACAD_TABLE":
      return insertShape(drawing, record);
    case "DIMENSION":
    case "ARC_DIMENSION":
    case "LARGE_RADIAL_DIMENSION": {
      const drawn = blockShape(drawing, record.name);
      return drawn.curves.length ? drawn : dots([10, 13, 14, 15].flatMap((code) => pointTags(tags, code)));
    }
    case "HATCH":
      return filled(...hatchOutlines(tags));
    case "SOLID":
    case "TRACE":
      return filled(
        polyline(
          [10, 11, pointTags(tags, 13).length ? 13 : 12, 12].map((code) => worldPoint(tags, code)),
          true,
        ),
      );
    case "3DFACE":
      return outline(
        polyline(
          [10, 11, 12, 13].flatMap((code) => pointTags(tags, code)),
          true,
        ),
      );
    case "POLYLINE":
      return meshShape(drawing, record);
    case "VIEWPORT":
      return outline(viewportFrame(tags));
    case "IMAGE":
    case "WIPEOUT":
      return outline(polyline(imageFrame(record), true));
    case "MLINE":
      return outline(...multilineElements(tags).map((points) => polyline(points, (numberTag(tags, 71) & 2) !== 0)));
    case "MULTILEADER":
      return multileaderShape(drawing, tags);
    case "POINT":
    case "VERTEX":
    case "MESH":
    case "SHAPE":
    case "TOLERANCE":
      return dots(pointTags(tags, 10));
    default:
      return NOTHING;
  }
}

export const curvesOf = (drawing: Drawing, record: DrawingRecord): readonly Curve[] => shapeOf(drawing, record).curves;

/** The tight box. It is empty for an entity without curves, and has infinite sides for a ray. */
export const boundsOf = (drawing: Drawing, record: DrawingRecord): Box =>
  unionOfBoxes(curvesOf(drawing, record).map(curveBounds));

/** The box around entities, leaving out rays and construction lines. */
export function extentsOf(drawing: Drawing, entities: readonly DrawingRecord[]): Box {
  return unionOfBoxes(
    entities
      .map((entity) => boundsOf(drawing, entity))
      .filter(({ min, max }) => [...min, ...max].every(Number.isFinite)),
  );
}
