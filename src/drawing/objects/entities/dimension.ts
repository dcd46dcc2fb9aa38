import { CadproofError, orUndefined, Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { DBX } from "../../../formats/dxf/classes.ts";
import { numberTag, type Tags, withTag } from "../../../formats/tags.ts";
import { isWorldNormal, multiply, ocs, translation, worldToOcs } from "../../../geometry/matrix.ts";
import { angleOf, ORIGIN, samePoint, toDegrees, type Vec3 } from "../../../geometry/vector.ts";
import { plainText } from "../../../text/plain.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import { drawDimension, regenerateDimension } from "../../dimensions/dimension.ts";
import { DIMENSION_FLAGS, dimensionKind, measureDimension } from "../../dimensions/measure.ts";
import { normalTag, pointTags, shapeDiffers } from "../../shapes/curve.ts";
import { type BlockUse, type Figure, partFigures } from "../../shapes/figures.ts";
import type { Part } from "../../shapes/parts.ts";
import { type Roles, type TagMapper, withValue } from "../../shapes/tag-mapper.ts";
import { addBlock, anonymousBlockName, BLOCK_FLAGS } from "../../structure/blocks.ts";
import { dimensionVariables } from "../../variables/dimension.ts";
import { NORMAL } from "../common.ts";
import { copyEntities } from "../copy.ts";
import { always, EXTRUSION, optional, pointField, required, subclass } from "../fields.ts";
import { readField } from "../layout.ts";
import { angle, derived, flag, name, ocsPoint, point, readOnly, size, text } from "../props.ts";
import { entityType } from "../registry.ts";
import { transformEntity } from "../transform.ts";
import type { Field, Props, Subclass, Subject, TextSlot } from "../types.ts";

const BODY = subclass("AcDbDimension", {
  version: optional(280),
  block: optional(2),
  definitionPoint: required(10),
  textPosition: pointField(11),
  blockShift: pointField(12),
  flags: required(70),
  text: always(1, ""),
  attachment: always(71, 5),
  spacingStyle: always(72, 1),
  spacing: always(41, 1),
  measurement: optional(42),
  unused: always(73, 0),
  flipFirstArrow: always(74, 0),
  flipSecondArrow: always(75, 0),
  oblique: always(52, 0),
  textRotation: always(53, 0),
  blockRotation: always(54, 0),
  horizontal: always(51, 0),
  normal: EXTRUSION,
  style: always(3, "Standard", { refers: "DIMSTYLE", current: "DIMSTYLE" }),
});

const TEXT_MOVED = DIMENSION_FLAGS.textMoved;
const POINTS: Roles = {
  10: "point",
  11: "ocsPoint",
  13: "point",
  14: "point",
  15: "point",
  16: "ocsPoint",
  17: "point",
};

export const isDimension = ({ type }: Part): boolean => type.endsWith("DIMENSION");

/** Measures a dimension from its points, since old files store no measurement and some programs leave a stale one. */
function measurementOf(tags: Tags, isAngle: boolean): number | null {
  // Measuring fails for parallel lines, which make no angle.
  return orUndefined(() => (isAngle ? toDegrees(measureDimension(tags)) : measureDimension(tags))) ?? null;
}

function blocks({ tags }: Subject): BlockUse[] {
  const { block = "", normal, blockShift } = BODY.read(tags);
  const matrix = samePoint(blockShift, ORIGIN) ? ocs(normal) : multiply(ocs(normal), translation(blockShift));
  return [{ kind: "block", name: block, matrix }];
}

/** Draws a dimension from the block that a CAD program stored for it, or from its style if it has none. */
function figures(subject: Subject): Figure[] {
  const { drawing, record, tags } = subject;
  const block = drawing.block(record.name);
  if (block && drawing.firstEntity(block)) return blocks(subject);
  try {
    const parts = drawDimension(drawing, tags).parts.filter(({ type }) => type !== "POINT");
    return partFigures(parts, ocs(normalTag(tags)));
  } catch (error) {
    if (!(error instanceof CadproofError)) throw error;
    const hidden = [10, 13, 14, 15].flatMap((code) => pointTags(tags, code)).map((at) => [at]);
    return [
      { kind: "wires", paths: [], hidden },
      { kind: "note", what: `${record.type} (${error.message})` },
    ];
  }
}

/** Transforms a dimension. If it only moves, it keeps a copy of its block; otherwise it is drawn again. */
function transform({ drawing, record, tags }: Subject, mapper: TagMapper): Tags {
  const picture = drawing.block(record.name);
  if (picture && mapper.isTranslation && isWorldNormal(mapper.normal)) {
    const block = addBlock(drawing, anonymousBlockName(drawing, "*D"), { flags: BLOCK_FLAGS.anonymous });
    for (const part of copyEntities(drawing, drawing.entities(picture), block))
      transformEntity(drawing, part, mapper.matrix);
    return withTag(mapper.map(tags, POINTS), 2, block.name);
  }
  if (record.type !== "DIMENSION") throw new Unsupported(messages().drawing.turning(record.type));
  let mapped = mapper.mapPlanar(tags, { ...POINTS, 40: "length" }, BODY.marker);
  if (dimensionKind(tags) === "linear") {
    const along = numberTag(tags, 50);
    mapped = withValue(mapped, 50, mapper.degrees(mapper.heading(along), along), 0, ALIGNED.marker);
  }
  // An ordinate dimension measures along its own horizontal axis, so that axis turns too. Group 51 holds its negated angle.
  if (dimensionKind(tags) === "ordinate" && !mapper.plane.mirrored) {
    mapped = withValue(mapped, 51, 0 - toDegrees(angleOf(mapper.heading(-BODY.read(tags).horizontal))), 0, BODY.marker);
  }
  drawing.update(record, mapped);
  regenerateDimension(drawing, record);
  return record.tags;
}

/** Lists the text of an entity that takes its text style from a dimension style. */
export function dimensionTexts({ drawing, record, tags, schema }: Subject): TextSlot[] {
  const content = String(readField(schema, tags, 1) ?? "");
  return [{ record, name: "text", content, format: "mtext", style: dimensionVariables(drawing, tags).DIMTXSTY }];
}

const AS_STORED = { verbatim: true, madeFrom: "nothing", unlisted: true } as const;

const PICTURED = {
  names: { 2: "BLOCK_RECORD", 3: "DIMSTYLE" },
  isAnnotation: true,
  blocks,
  explode: blocks,
  transform,
} as const;

/** Registers one kind of dimension. `number` is its code in group 70; an arc length has its own DXF type instead. */
function dimensionType(number: number | undefined, kind: string, subclasses: Subclass[], props: Props): void {
  entityType({
    ...(number === undefined
      ? {
          dxf: "ARC_DIMENSION",
          dxfClass: ["AcDbArcDimension", DBX, 1025, 1],
          objectName: "AcDbArcDimension",
          ...AS_STORED,
        }
      : { dxf: "DIMENSION", matches: (tags: Tags) => (numberTag(tags, 70) & 7) === number, madeFrom: "groups" }),
    subclasses: [BODY, ...subclasses],
    needsMarkers: true,
    props: {
      ...NORMAL,
      kind: derived("name", () => kind, { aliases: ["dimType"] }),
      measurement: derived("number", ({ tags }) => measurementOf(tags, kind === "angular"), {
        codes: [42],
        derived: false,
        kind: "size",
      }),
      ...props,
      text: text(1, {
        activex: "TextOverride",
        aliases: ["textOverride"],
        help: "replaces the measurement; <> stands for it",
        search: ({ tags }) => [plainText(BODY.read(tags).text)],
      }),
      textPosition: ocsPoint(11, {
        activex: "TextPosition",
        quiet: true,
        set(draft, at: Vec3) {
          draft.put(11, worldToOcs(at, normalTag(draft.tags)));
          draft.putBits(70, TEXT_MOVED, true);
        },
      }),
      textMoved: flag(70, TEXT_MOVED, { aliases: ["textPosition"], quiet: true }),
      textRotation: angle(53, { activex: "TextRotation" }),
      style: name(3, { activex: "StyleName", aliases: ["dimStyle"] }),
      ...ANNOTATIVE,
    },
    bookkeepingFlags: DIMENSION_FLAGS.ownBlock,
    isBookkeeping: (code) => code === 2 || code === 280,
    ...PICTURED,
    figures,
    texts: dimensionTexts,
    stretch: ({ tags }, stretcher) => stretcher.points(tags, [10, 13, 14, 15], [11, 16]),
    redraw({ drawing, record, tags }, before) {
      if (shapeDiffers(tags, before)) regenerateDimension(drawing, record);
    },
  });
}

/** Declares a dimension's point fields. Every kind has the same ones, but only those in `needed` are required. */
function definingPoints(marker: string, ...needed: number[]): Subclass {
  const at = (code: number): Field => (needed.includes(code) ? required(code) : pointField(code));
  return subclass(marker, {
    first: at(13),
    second: at(14),
    third: at(15),
    arcPoint: at(16),
    leaderLength: always(40, 0),
    rotation: always(50, 0),
  });
}

const ALIGNED = definingPoints("AcDbAlignedDimension", 13, 14);
const LINEAR_PROPS: Props = {
  start: point(13, { activex: "ExtLine1Point" }),
  end: point(14, { activex: "ExtLine2Point" }),
  position: point(10, { help: "a point of the dimension line" }),
};
const RADIAL_PROPS: Props = { end: point(15), leaderLength: size(40, { activex: "LeaderLength" }) };

dimensionType(0, "linear", [ALIGNED, subclass("AcDbRotatedDimension")], {
  ...LINEAR_PROPS,
  rotation: angle(50, { activex: "Rotation" }),
});
dimensionType(1, "aligned", [ALIGNED], LINEAR_PROPS);
dimensionType(2, "angular", [definingPoints("AcDb2LineAngularDimension", 13, 14, 15)], {
  firstStart: point(13, { activex: "ExtLine1StartPoint" }),
  firstEnd: point(14, { activex: "ExtLine1EndPoint" }),
  secondStart: point(15, { activex: "ExtLine2StartPoint" }),
  secondEnd: point(10, { activex: "ExtLine2EndPoint" }),
  position: ocsPoint(16),
});
dimensionType(3, "diameter", [definingPoints("AcDbDiametricDimension", 15)], { start: point(10), ...RADIAL_PROPS });
dimensionType(4, "radius", [definingPoints("AcDbRadialDimension", 15)], { center: point(10), ...RADIAL_PROPS });
dimensionType(5, "angular", [definingPoints("AcDb3PointAngularDimension", 13, 14, 15)], {
  center: point(15, { activex: "AngleVertex" }),
  ...LINEAR_PROPS,
});
dimensionType(6, "ordinate", [definingPoints("AcDbOrdinateDimension", 13, 14)], {
  origin: point(10),
  start: point(13),
  end: point(14),
});
const ARC = subclass("AcDbArcDimension", { first: required(13), second: required(14), third: required(15) });
dimensionType(undefined, "arc", [ARC], {
  center: readOnly(point(15, { activex: "CenterPoint" })),
  start: readOnly(point(13, { activex: "ExtLine1Point" })),
  end: readOnly(point(14, { activex: "ExtLine2Point" })),
  position: point(10, { activex: "ArcPoint" }),
});

// A jogged radius dimension is shown from its stored block. The engine cannot redraw it.
entityType({ dxf: "LARGE_RADIAL_DIMENSION", objectName: "AcDbRadialDimensionLarge", ...PICTURED, ...AS_STORED });
