import { Unsupported } from "../base/errors.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { tableMatrix } from "../drawing/grids/table.ts";
import { loopTolerance } from "../drawing/hatches/loops.ts";
import { hatchLoops } from "../drawing/hatches/outlines.ts";
import { patternSegments } from "../drawing/hatches/pattern-fill.ts";
import { readPatternLines } from "../drawing/hatches/patterns.ts";
import { copyEntity } from "../drawing/objects/copy.ts";
import { addCurve, CannotEdit } from "../drawing/objects/curve-records.ts";
import { curveOf, isMesh, normalTag } from "../drawing/shapes/curve.ts";
import { insertMatrix } from "../drawing/shapes/insert.ts";
import { BLOCK_FLAGS } from "../drawing/structure/blocks.ts";
import { numberTag, pointTag, stringTag, withTag } from "../formats/tags.ts";
import { chainCurves } from "../geometry/chain.ts";
import { type Curve, line } from "../geometry/curve.ts";
import { flatten } from "../geometry/flatten.ts";
import { type Matrix, multiply, ocs, ocsToWorld, worldToOcs } from "../geometry/matrix.ts";
import { facingUp, segmentLength, segmentsOf } from "../geometry/segments.ts";
import { transformCurve, transformPlane } from "../geometry/transform.ts";
import { multilineParts } from "./multiline.ts";
import { transformEntity, UnevenScaling } from "./transform.ts";

/** The most lines that one exploded hatch may give. */
export const MAX_HATCH_LINES = 100_000;

const refusal = ({ type, handle }: DrawingRecord, why: string) =>
  new CannotEdit("1 was not able to be exploded.", `${type} ${handle} ${why}.`);

function segmentsAsCurves(curve: Curve): Curve[] {
  if (curve.kind !== "polyline") return [curve];
  const segments = segmentsOf(curve).filter((segment) => segmentLength(segment) > 0);
  return segments.map((segment) => (segment.kind === "arc" ? facingUp(segment, curve.normal) : segment));
}

/** Copies a block's entities into a space. What cannot take uneven scaling falls into its own parts. */
function placeContents(drawing: Drawing, block: DrawingRecord, matrix: Matrix, space: DrawingRecord): DrawingRecord[] {
  // The hidden entities of a block are the other visibility states of a dynamic block.
  const shown = drawing.entities(block).filter(({ tags }) => numberTag(tags, 60) === 0);
  return shown.flatMap((entity) => {
    const curve = entity.type.endsWith("POLYLINE") ? curveOf(drawing, entity) : undefined;
    if (
      curve?.kind === "polyline" &&
      curve.vertices.some(({ bulge }) => bulge) &&
      !transformPlane(matrix, curve.normal).uniform
    ) {
      return segmentsAsCurves(curve).map((part) =>
        addCurve(drawing, transformCurve(part, matrix), { like: entity, space }),
      );
    }
    const copy = copyEntity(drawing, entity, space);
    try {
      return [transformEntity(drawing, copy, matrix, { mirrorText: true })];
    } catch (error) {
      if (!(error instanceof UnevenScaling) || entity.type !== "INSERT") throw error;
      drawing.remove(copy);
      return placeContents(
        drawing,
        drawing.block(entity.name)!,
        multiply(matrix, insertMatrix(drawing, entity)),
        space,
      );
    }
  });
}

function insertParts(drawing: Drawing, insert: DrawingRecord): DrawingRecord[] {
  const block = drawing.block(insert.name);
  if (!block) throw refusal(insert, "has no block definition");
  if (numberTag(drawing.blockBegin(block).tags, 70) & BLOCK_FLAGS.xref)
    throw refusal(insert, "is an external reference");
  if (numberTag(insert.tags, 70) > 1 || numberTag(insert.tags, 71) > 1) throw refusal(insert, "is a MINSERT");
  if (numberTag(block.tags, 280, 1) === 0) throw refusal(insert, "is of a block that does not allow exploding");
  return placeContents(drawing, block, insertMatrix(drawing, insert), insert.parent!);
}

/** The parts of a dimension or a table. */
function pictureParts(drawing: Drawing, owner: DrawingRecord, matrix: Matrix): DrawingRecord[] {
  const block = drawing.block(stringTag(owner.tags, 2));
  if (!block) throw refusal(owner, "has no picture");
  const parts = placeContents(drawing, block, matrix, owner.parent!);
  for (const part of parts) {
    if (stringTag(part.tags, 8) === "0") drawing.update(part, withTag(part.tags, 8, stringTag(owner.tags, 8)));
  }
  return parts;
}

function hatchParts(drawing: Drawing, hatch: DrawingRecord): DrawingRecord[] {
  if (numberTag(hatch.tags, 70) === 1) throw refusal(hatch, "is a solid fill");
  const [normal, elevation] = [normalTag(hatch.tags), pointTag(hatch.tags, 10)[2]];
  const rings = hatchLoops(hatch.tags).map(({ curves }) => {
    const tolerance = loopTolerance(curves);
    const ordered = chainCurves(curves, tolerance).flatMap((chain) => chain.curves);
    return ordered.flatMap((curve) => flatten(curve, tolerance)).map((point) => worldToOcs(point, normal));
  });
  const strokes = patternSegments(rings, readPatternLines(hatch.tags), MAX_HATCH_LINES);
  if (!strokes) throw refusal(hatch, `would give more than ${MAX_HATCH_LINES} lines`);
  const place = ([x, y]: readonly [number, number]) => ocsToWorld([x, y, elevation], normal);
  return strokes.map(([start, end]) => addCurve(drawing, line(place(start), place(end)), { like: hatch }));
}

const SIMPLE_TYPES =
  /^(LINE|ARC|CIRCLE|ELLIPSE|SPLINE|POINT|RAY|XLINE|TEXT|ATTDEF|SOLID|TRACE|3DFACE|SHAPE|IMAGE|WIPEOUT|VIEWPORT|TOLERANCE)$/;

/** Adds the parts of an entity beside it and leaves the entity, as ActiveX does. A block's attributes become definitions again. */
export function addParts(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  const { type, tags } = record;
  if (type === "INSERT") return drawing.journal.atomically(() => insertParts(drawing, record));
  if (type === "MLINE") return multilineParts(drawing, record);
  if (type === "HATCH") return hatchParts(drawing, record);
  if (type === "ACAD_TABLE") return pictureParts(drawing, record, tableMatrix(tags));
  if (type.endsWith("DIMENSION")) return pictureParts(drawing, record, ocs(normalTag(tags)));
  if (type === "LWPOLYLINE" || (type === "POLYLINE" && !isMesh(tags))) {
    const curve = curveOf(drawing, record);
    return (curve ? segmentsAsCurves(curve) : []).map((part) => addCurve(drawing, part, { like: record }));
  }
  if (SIMPLE_TYPES.test(type)) throw refusal(record, "has no parts");
  throw new Unsupported(`exploding a ${type}`);
}

/** Replaces an entity with its parts. */
export function explodeEntity(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  const parts = addParts(drawing, record);
  drawing.remove(record);
  return parts;
}
