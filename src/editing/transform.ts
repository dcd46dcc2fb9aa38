import { Unsupported } from "../base/errors.ts";
import { regenerateDimension } from "../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { copyEntities } from "../drawing/objects/copy.ts";
import { CannotEdit, is3dPolyline, replaceCurve } from "../drawing/objects/curve-records.ts";
import { curveOf, isMesh } from "../drawing/shapes/curve.ts";
import { type Roles, TagMapper, withValue } from "../drawing/shapes/tag-mapper.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../drawing/structure/blocks.ts";
import { numberTag, pointTag, stringTag, type Tag, type Tags, withTag } from "../formats/tags.ts";
import { isWorldNormal, type Matrix, transformVector } from "../geometry/matrix.ts";
import { transformCurve } from "../geometry/transform.ts";
import {
  angleOf,
  dot,
  magnitude,
  negate,
  normalize,
  samePoint,
  toDegrees,
  type Vec2,
  type Vec3,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from "../geometry/vector.ts";
import { settleHatches, transformedHatch } from "./hatch.ts";
import { transformedMText, transformedText } from "./transform-text.ts";

export interface TransformOptions {
  /** Whether mirrored text reads backwards. The default is the drawing's MIRRTEXT. */
  mirrorText?: boolean | undefined;
}

/** The entity cannot take the shape that uneven scaling would give it. */
export class UnevenScaling extends CannotEdit {
  constructor(type: string) {
    super("Cannot scale nonuniformly", `A ${type} can only be moved, turned, mirrored or scaled evenly.`);
  }
}

const CORNERS = (role: "point" | "ocsPoint"): Roles => ({ 10: role, 11: role, 12: role, 13: role });
const RASTER: Roles = { 10: "point", 11: "vector", 12: "vector" };
const TANGENT: Roles = { 50: "angle" };
const ENDLESS: Roles = { 10: "point", 11: "direction" };

/** Types with no plane of their own. */
const SPATIAL_ROLES: Readonly<Record<string, Roles>> = {
  RAY: ENDLESS,
  XLINE: ENDLESS,
  "3DFACE": CORNERS("point"),
  IMAGE: RASTER,
  WIPEOUT: RASTER,
  MESH: { 10: "point" },
};

const PLANAR_ROLES: Readonly<Record<string, Roles>> = {
  LINE: { 10: "point", 11: "point" },
  POINT: { 10: "point" },
  SOLID: CORNERS("ocsPoint"),
  TRACE: CORNERS("ocsPoint"),
  SHAPE: { 10: "ocsPoint", 40: "length", 50: "angle" },
  TOLERANCE: ENDLESS,
  LEADER: { 10: "point", 211: "direction", 212: "vector", 213: "vector", 40: "length", 41: "length" },
  // Fit tangents keep their size, because fit points are spaced by their distance.
  SPLINE: { 10: "point", 11: "point", 12: "direction", 13: "direction", 40: "length" },
};

const isTranslation = ({ x, y, z }: Matrix): boolean =>
  samePoint(x, X_AXIS, 1e-13) && samePoint(y, Y_AXIS, 1e-13) && samePoint(z, Z_AXIS, 1e-13);

function transformedInsert(tags: Tags, mapper: TagMapper): Tags {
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

function transformedLight(tags: Tags, mapper: TagMapper): Tags {
  const elevation = numberTag(tags, 38);
  const place = ([x, y]: Vec2 | Vec3): Vec3 => mapper.ocsPoint([x, y, elevation]);
  const mapped = mapper
    .mapPlanar(tags, { 40: "length", 41: "length", 43: "length", 42: "bulge" })
    .map((tag): Tag => (tag[0] === 10 ? [10, place(tag[1] as Vec2).slice(0, 2) as unknown as Vec2] : tag));
  const height = place(pointTag(tags, 10))[2];
  if (height === 0 || tags.some(([code]) => code === 38)) return withValue(mapped, 38, height, 0);
  return mapped.toSpliced(
    mapped.findIndex(([code]) => code === 10),
    0,
    [38, height],
  );
}

function transformHeavy(drawing: Drawing, record: DrawingRecord, mapper: TagMapper): Tags {
  const spatial = is3dPolyline(record) || isMesh(record.tags);
  const elevation = pointTag(record.tags, 10)[2];
  const widths: Roles = { 40: "length", 41: "length" };
  for (const vertex of drawing.subEntities(record)) {
    const flags = numberTag(vertex.tags, 70);
    const isFace = (flags & 192) === 128;
    const [x, y] = pointTag(vertex.tags, 10);
    if (isFace) continue;
    if (spatial) drawing.update(vertex, mapper.map(vertex.tags, { 10: "point" }));
    else {
      const roles: Roles = { ...widths, 42: "bulge", ...(flags & 2 ? TANGENT : {}) };
      drawing.update(vertex, withTag(mapper.map(vertex.tags, roles), 10, mapper.ocsPoint([x, y, elevation])));
    }
  }
  if (spatial) return record.tags;
  return withTag(mapper.mapPlanar(record.tags, widths), 10, [0, 0, mapper.ocsPoint([0, 0, elevation])[2]]);
}

/** A dimension that only moves keeps its picture, in a block of its own. Otherwise it is drawn again. */
function transformDimension(drawing: Drawing, record: DrawingRecord, mapper: TagMapper): void {
  const { tags } = record;
  const roles: Roles = {
    10: "point",
    11: "ocsPoint",
    13: "point",
    14: "point",
    15: "point",
    16: "ocsPoint",
    17: "point",
  };
  const picture = drawing.block(stringTag(tags, 2));
  if (picture && isTranslation(mapper.matrix) && isWorldNormal(mapper.normal)) {
    const block = addBlock(drawing, anonymousBlockName(drawing, "*D"), { flags: BLOCK_FLAGS.anonymous });
    for (const part of copyEntities(drawing, drawing.entities(picture), block))
      transformEntity(drawing, part, mapper.matrix);
    drawing.update(record, withTag(mapper.map(tags, roles), 2, block.name));
    return;
  }
  if (record.type !== "DIMENSION") throw new Unsupported(`turning, mirroring or scaling a ${record.type}`);
  let mapped = mapper.mapPlanar(tags, { ...roles, 40: "length" }, "AcDbDimension");
  const kind = numberTag(tags, 70) & 7;
  if (kind === 0) {
    const rotation = numberTag(tags, 50);
    mapped = withValue(mapped, 50, mapper.degrees(mapper.heading(rotation), rotation), 0, "AcDbAlignedDimension");
  }
  // Group 51 is the dimension's horizontal, negated. An ordinate measures along it.
  if (kind === 6 && !mapper.plane.mirrored) {
    mapped = withValue(mapped, 51, 0 - toDegrees(angleOf(mapper.heading(-numberTag(tags, 51)))), 0, "AcDbDimension");
  }
  drawing.update(record, mapped);
  regenerateDimension(drawing, record);
}

const MULTILEADER_ROLES: Readonly<Record<string, Roles>> = {
  "CONTEXT_DATA{": {
    10: "point",
    11: "direction",
    12: "point",
    13: "direction",
    14: "direction",
    15: "point",
    110: "point",
    111: "direction",
    112: "direction",
    40: "length",
    41: "length",
    43: "length",
    44: "length",
    140: "length",
    145: "length",
  },
  "LEADER{": { 10: "point", 11: "direction", 12: "point", 13: "point", 40: "length" },
  "LEADER_LINE{": { 10: "point", 11: "point", 12: "point" },
};

function transformedMultileader(tags: Tags, mapper: TagMapper): Tags {
  const hasBlock = numberTag(tags, 296) === 1;
  if (mapper.plane.mirrored || (hasBlock && !isTranslation(mapper.matrix))) {
    throw new Unsupported("mirroring a MULTILEADER, or turning or scaling one that holds a block");
  }
  const sections: string[] = [];
  let blockMatrixIndex = 0;
  return tags.map((tag): Tag => {
    const [code, value] = tag;
    if (code >= 300 && code <= 305 && String(value) in MULTILEADER_ROLES) sections.push(String(value));
    else if ((code === 301 || code === 303 || code === 305) && value === "}") sections.pop();
    if (sections.length === 1 && code === 42) return [code, (value as number) + angleOf(mapper.heading(0))];
    if (sections.length === 1 && code === 47) {
      const index = blockMatrixIndex++;
      return [code, (value as number) + (index % 4 === 3 ? (mapper.matrix.origin[index >> 2] ?? 0) : 0)];
    }
    return mapper.map([tag], MULTILEADER_ROLES[sections.at(-1) ?? ""] ?? {})[0]!;
  });
}

/** The new tags of an entity that keeps its type. */
function transformedTags(drawing: Drawing, record: DrawingRecord, mapper: TagMapper, mirrorText: boolean): Tags {
  const { type, tags } = record;
  const { matrix, plane } = mapper;
  if (type in SPATIAL_ROLES) return mapper.map(tags, SPATIAL_ROLES[type]!);
  if (type in PLANAR_ROLES) return mapper.mapPlanar(tags, PLANAR_ROLES[type]!);
  switch (type) {
    case "LWPOLYLINE":
      return transformedLight(tags, mapper);
    case "POLYLINE":
      return transformHeavy(drawing, record, mapper);
    case "TEXT":
    case "ATTRIB":
    case "ATTDEF":
      return transformedText(drawing, type, tags, matrix, mirrorText);
    case "MTEXT":
      return transformedMText(tags, matrix, mirrorText);
    case "HATCH":
      return transformedHatch(drawing, tags, matrix);
    case "INSERT":
    case "PDFUNDERLAY":
    case "DWFUNDERLAY":
    case "DGNUNDERLAY": {
      const result = transformedInsert(tags, mapper);
      for (const attribute of drawing.subEntities(record)) transformEntity(drawing, attribute, matrix, { mirrorText });
      return result;
    }
  }
  if (!plane.uniform) throw new UnevenScaling(type);
  switch (type) {
    case "CIRCLE":
    case "ARC": {
      const swapped =
        plane.mirrored && type === "ARC"
          ? withTag(withTag(tags, 50, numberTag(tags, 51)), 51, numberTag(tags, 50))
          : tags;
      return mapper.mapPlanar(swapped, { 10: "ocsPoint", 40: "length", 50: "angle", 51: "angle" }, "AcDbCircle");
    }
    case "MLINE": {
      const mapped = mapper.mapPlanar(
        tags,
        { 10: "point", 11: "point", 12: "direction", 13: "direction", 40: "length", 41: "length", 42: "length" },
        "AcDbMline",
      );
      return plane.mirrored ? withTag(mapped, 210, negate(plane.normal)) : mapped;
    }
    case "VIEWPORT":
      if (samePoint(normalize(matrix.x), X_AXIS) && !plane.mirrored)
        return mapper.map(tags, { 10: "point", 40: "length", 41: "length", 45: "length" });
      break;
    case "MULTILEADER":
    case "MLEADER":
      return transformedMultileader(tags, mapper);
    case "ACAD_TABLE":
      if (!plane.mirrored && Math.abs(plane.factor - 1) < 1e-12) return mapper.map(tags, ENDLESS);
  }
  throw new Unsupported(`this transform of a ${type}`);
}

/**
 * Moves, turns, mirrors or scales an entity in place. Returns the entity: a new one only if uneven scaling has made an
 * ellipse of a circle or arc.
 */
export function transformEntity(
  drawing: Drawing,
  record: DrawingRecord,
  matrix: Matrix,
  options: TransformOptions = {},
): DrawingRecord {
  const mapper = new TagMapper(matrix, record.tags);
  if (!(mapper.plane.factor > 0) || ![matrix.x, matrix.y, matrix.z, matrix.origin].flat().every(Number.isFinite)) {
    throw new CannotEdit("Value must be positive and nonzero.", "A transform may not flatten an entity.");
  }
  const reshapes =
    !mapper.plane.uniform && /^(CIRCLE|ARC|LWPOLYLINE|POLYLINE)$/.test(record.type) && !is3dPolyline(record);
  const curve = record.type === "ELLIPSE" || reshapes ? curveOf(drawing, record) : undefined;
  let result = record;
  if (curve) result = replaceCurve(drawing, record, transformCurve(curve, matrix));
  else if (record.type.endsWith("DIMENSION")) transformDimension(drawing, record, mapper);
  else {
    const mirrorText = options.mirrorText ?? drawing.variables.number("MIRRTEXT") === 1;
    drawing.update(record, transformedTags(drawing, record, mapper, mirrorText));
  }
  const tags = mapper.mapXdata(result.tags);
  if (tags !== result.tags) drawing.update(result, tags);
  return result;
}

/** Transforms a selection, as MOVE, ROTATE, SCALE and MIRROR do: associative hatches follow their boundaries. */
export function transformEntities(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  matrix: Matrix,
  options?: TransformOptions,
): DrawingRecord[] {
  const results = records.map((record) => transformEntity(drawing, record, matrix, options));
  settleHatches(drawing, results);
  return results;
}

/** Transformed copies, in the same space or in another. */
export function copyTransformed(
  drawing: Drawing,
  records: readonly DrawingRecord[],
  matrix: Matrix,
  options: TransformOptions & { space?: DrawingRecord | undefined } = {},
): DrawingRecord[] {
  return copyEntities(drawing, records, options.space).map((copy) => transformEntity(drawing, copy, matrix, options));
}

export function eraseEntities(drawing: Drawing, records: readonly DrawingRecord[]): void {
  for (const record of records) drawing.remove(record);
  settleHatches(drawing, records);
}
