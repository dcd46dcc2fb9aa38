import { CadproofError, Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import {
  numberTag,
  pointTag,
  stringTag,
  subclassTags,
  type Tag,
  type Tags,
  tagList,
  withoutTags,
  withTag,
} from "../../formats/tags.ts";
import { R2000 } from "../../formats/versions.ts";
import { isWorldNormal, ocsToWorld, worldToOcs } from "../../geometry/matrix.ts";
import {
  addScaled,
  angleOf,
  normalize,
  ORIGIN,
  samePoint,
  subtract,
  type Vec3,
  Z_AXIS,
} from "../../geometry/vector.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { currentAppearance } from "../objects/curve-records.ts";
import { storedAngle } from "../shapes/curve.ts";
import { type Part, part } from "../shapes/parts.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../structure/blocks.ts";
import { ensureLayer } from "../structure/table-entries.ts";
import {
  DIMENSION_FLAGS,
  DIMENSION_KINDS,
  dimensionKind,
  isArcLength,
  measureDimension,
  planePoint,
} from "./measure.ts";
import { currentOverrides, type Overrides, withOverrides } from "./overrides.ts";
import { drawOrdinate, drawRadial } from "./pointing.ts";
import { Sketch } from "./sketch.ts";
import { drawAngular, drawLinear } from "./spanning.ts";

export { measureDimension };

/** The points that define a dimension, in WCS. Angles are radians, and `location` lies on the dimension line. */
export type DimensionGeometry =
  | { kind: "linear"; first: Vec3; second: Vec3; location: Vec3; rotation: number }
  | { kind: "aligned"; first: Vec3; second: Vec3; location: Vec3 }
  | { kind: "angular"; firstLine: readonly [Vec3, Vec3]; secondLine: readonly [Vec3, Vec3]; location: Vec3 }
  | { kind: "angular3"; vertex: Vec3; first: Vec3; second: Vec3; location: Vec3 }
  | { kind: "arc"; center: Vec3; first: Vec3; second: Vec3; location: Vec3; isPartial?: boolean }
  | { kind: "radius" | "diameter"; center: Vec3; chordPoint: Vec3; leaderLength?: number }
  | { kind: "ordinate"; feature: Vec3; leaderEnd: Vec3; axis: "x" | "y"; origin?: Vec3 };

export interface AnnotationOptions {
  /** The dimension style. It defaults to the current one, overridden by any dimension variables that differ from it. */
  style?: string;
  overrides?: Overrides;
  layer?: string;
  normal?: Vec3;
}

export type DimensionSpec = DimensionGeometry &
  AnnotationOptions & {
    /** Text to show in place of the measurement. `<>` in it stands for the measurement. */
    text?: string;
    textPosition?: Vec3;
    textRotation?: number;
    /** The direction of the UCS's X axis. */
    horizontal?: number;
  };

const DEFINING_CODES = {
  linear: [13, 14, 10],
  aligned: [13, 14, 10],
  angular: [13, 14, 15, 10],
  angular3: [13, 14, 15],
  radius: [10, 15],
  diameter: [10, 15],
  ordinate: [13, 14],
};

function geometryTags(spec: DimensionGeometry, normal: Vec3): [definitionPoint: Vec3, subclass: string, ...Tag[]] {
  switch (spec.kind) {
    case "linear":
    case "aligned": {
      const rotated: Tag[] =
        spec.kind === "linear" ? tagList([50, storedAngle(spec.rotation)], [100, "AcDbRotatedDimension"]) : [];
      return [spec.location, "AcDbAlignedDimension", [13, spec.first], [14, spec.second], ...rotated];
    }
    case "angular": {
      const [[a, b], [c, d]] = [spec.firstLine, spec.secondLine];
      return [d, "AcDb2LineAngularDimension", [13, a], [14, b], [15, c], [16, worldToOcs(spec.location, normal)]];
    }
    case "angular3":
      return [spec.location, "AcDb3PointAngularDimension", [13, spec.first], [14, spec.second], [15, spec.vertex]];
    case "arc": {
      const toward = (end: Vec3): number => angleOf(worldToOcs(subtract(end, spec.center), normal));
      const points = tagList([13, spec.first], [14, spec.second], [15, spec.center]);
      const span = tagList([70, spec.isPartial ? 1 : 0], [40, toward(spec.first)], [41, toward(spec.second)]);
      return [spec.location, "AcDbArcDimension", ...points, ...span, [71, 0], [16, ORIGIN], [17, ORIGIN]];
    }
    case "radius":
      return [spec.center, "AcDbRadialDimension", [15, spec.chordPoint], [40, spec.leaderLength ?? 0]];
    case "diameter": {
      const far = subtract(spec.center, subtract(spec.chordPoint, spec.center));
      return [far, "AcDbDiametricDimension", [15, spec.chordPoint], [40, spec.leaderLength ?? 0]];
    }
    case "ordinate":
      return [spec.origin ?? ORIGIN, "AcDbOrdinateDimension", [13, spec.feature], [14, spec.leaderEnd]];
  }
}

/** Builds the tags of a new entity that uses a dimension style, with the current layer, colour, linetype and lineweight. */
export function styledTags(drawing: Drawing, options: AnnotationOptions, own: (style: string) => Tags): Tags {
  const { variables } = drawing;
  const name = options.style ?? variables.string("DIMSTYLE", "Standard");
  const style =
    drawing.tableEntry("DIMSTYLE", name) ?? (options.style ? undefined : drawing.tableEntries("DIMSTYLE")[0]);
  if (!style) throw new CadproofError("not-found", ...messages().drawing.noEntry("DIMSTYLE", name));
  const tags = withoutTags(currentAppearance(drawing, options.layer), 48);
  const overrides = { ...(options.style ? {} : currentOverrides(drawing)), ...options.overrides };
  return withOverrides(drawing, [...tags, ...own(style.name)], overrides);
}

export function addDimension(drawing: Drawing, spec: DimensionSpec, space?: DrawingRecord): DrawingRecord {
  const normal = spec.normal ?? Z_AXIS;
  const [definitionPoint, subclass, ...defining] = geometryTags(spec, normal);
  const flags =
    DIMENSION_KINDS.indexOf(spec.kind === "arc" ? "angular3" : spec.kind) |
    DIMENSION_FLAGS.ownBlock |
    (spec.kind === "ordinate" && spec.axis === "x" ? DIMENSION_FLAGS.ordinateX : 0) |
    (spec.textPosition ? DIMENSION_FLAGS.textMoved : 0);
  const optional: Tag[] = [];
  if (spec.textRotation) optional.push([53, storedAngle(spec.textRotation)]);
  if (spec.horizontal) optional.push([51, storedAngle(-spec.horizontal)]);
  if (!isWorldNormal(normal)) optional.push([210, normal]);
  const tags = styledTags(drawing, spec, (style) => [
    [100, "AcDbDimension"],
    [2, ""],
    [10, definitionPoint],
    [11, worldToOcs(spec.textPosition ?? ORIGIN, normal)],
    [70, flags],
    [1, spec.text ?? ""],
    [71, 5],
    [42, 0],
    ...optional,
    [3, style],
    [100, subclass],
    ...defining,
  ]);
  return drawing.add(spec.kind === "arc" ? "ARC_DIMENSION" : "DIMENSION", withNewBlock(drawing, tags), space);
}

/** Returns the geometry of a radius or diameter dimension whose text is placed at `location`. */
export function radialAt(kind: "radius" | "diameter", center: Vec3, radius: number, location: Vec3): DimensionGeometry {
  const outward = subtract(location, center);
  const reach = Math.hypot(...outward);
  const chordPoint = addScaled(center, reach ? normalize(outward) : [1, 0, 0], radius);
  return { kind, center, chordPoint, leaderLength: Math.max(0, reach - radius) };
}

/** Computes a dimension's parts in its own plane, and its tags with the computed groups filled in. It writes nothing. */
export function drawDimension(drawing: Drawing, dimension: Tags): { parts: Part[]; tags: Tags } {
  const sketch = new Sketch(drawing, dimension);
  const kind = dimensionKind(dimension);
  let tags = dimension;
  if (kind === "linear" || kind === "aligned") {
    tags = withTag(tags, 10, ocsToWorld(drawLinear(sketch), pointTag(tags, 210, Z_AXIS)));
  } else if (kind === "ordinate") drawOrdinate(sketch);
  else if (kind === "radius" || kind === "diameter") drawRadial(sketch);
  else drawAngular(sketch);
  tags = withTag(withTag(tags, 11, sketch.textCenter, "AcDbDimension"), 42, measureDimension(tags), "AcDbDimension");
  const points = DEFINING_CODES[kind].map((code) =>
    part("POINT", "AcDbPoint", { layer: DEFINITION_LAYER }, [10, planePoint(tags, code)]),
  );
  return { parts: [...sketch.parts, ...points], tags };
}

const DEFINITION_LAYER = "Defpoints";

/** Draws a dimension into a new block and returns its tags. The old block is left, since a copy may share it. */
export function withNewBlock(drawing: Drawing, dimension: Tags): Tags {
  const { parts, tags } = drawDimension(drawing, dimension);
  if (!drawing.tableEntry("LAYER", DEFINITION_LAYER)) {
    const layer = ensureLayer(drawing, DEFINITION_LAYER);
    const beforeWeight = layer.tags.findIndex(([code]) => code === 370);
    if (drawing.version >= R2000) drawing.update(layer, layer.tags.toSpliced(beforeWeight, 0, [290, 0]));
  }
  const block = addBlock(drawing, anonymousBlockName(drawing, "*D"), { flags: BLOCK_FLAGS.anonymous });
  for (const { type, tags } of parts) drawing.add(type, tags, block);
  const flagged = withTag(tags, 70, numberTag(tags, 70) | DIMENSION_FLAGS.ownBlock, "AcDbDimension");
  const at = flagged.findIndex(([code, value]) => code === 100 && value === "AcDbDimension") + 1;
  return flagged.some(([code]) => code === 2)
    ? withTag(flagged, 2, block.name)
    : flagged.toSpliced(at, 0, [2, block.name]);
}

/** Whether we can redraw a dimension. A jogged radius, or an arc length with a leader, is shown only from its block. */
const canRedraw = ({ type, tags }: DrawingRecord): boolean =>
  type === "DIMENSION" || (isArcLength(tags) && !numberTag(subclassTags(tags, "AcDbArcDimension"), 71));

/** Redraws a dimension from its points, style and overrides. Call it after any change to them. */
export function regenerateDimension(drawing: Drawing, dimension: DrawingRecord): void {
  if (!canRedraw(dimension)) throw new Unsupported(messages().drawing.redrawing(dimension.type));
  // A recomputed point that differs only by rounding keeps its old value.
  const settled = withNewBlock(drawing, withoutTags(dimension.tags, 12)).map((tag) => {
    const old = tag[0] === 10 || tag[0] === 11 ? dimension.tags.find(([code]) => code === tag[0]) : undefined;
    return old && samePoint(old[1] as Vec3, tag[1] as Vec3) ? old : tag;
  });
  drawing.update(dimension, settled);
}

/** Adds dimension style overrides to a DIMENSION or LEADER, or clears them with `null`. A dimension is then redrawn. */
export function overrideDimension(drawing: Drawing, record: DrawingRecord, overrides: Overrides | null): void {
  drawing.update(record, withOverrides(drawing, record.tags, overrides));
  if (record.type.endsWith("DIMENSION")) regenerateDimension(drawing, record);
}

/** Redraws every dimension of a style that has changed. */
export function regenerateStyle(drawing: Drawing, style: string): void {
  for (const record of drawing.records()) {
    if (!canRedraw(record) || stringTag(record.tags, 3).toUpperCase() !== style.toUpperCase()) continue;
    regenerateDimension(drawing, record);
  }
}
