import {
  numberTag,
  pointTag,
  subclassTags,
  type Tags,
  tagIndex,
  tagValue,
  withoutTags,
  withTag,
} from "../../../formats/tags.ts";
import { type Matrix, ocsToWorld, transformVector } from "../../../geometry/matrix.ts";
import {
  add,
  addScaled,
  cross,
  dot,
  magnitude,
  negate,
  normalize,
  ORIGIN,
  polar,
  scale,
  subtract,
  toDegrees,
  toRadians,
  type Vec3,
  Z_AXIS,
} from "../../../geometry/vector.ts";
import type { TextLayout } from "../../../text/layout.ts";
import type { Run } from "../../../text/run.ts";
import { TagMapper, withValue } from "../../shapes/tag-mapper.ts";
import { DESCENT } from "../../shapes/text-placement.ts";
import { placeText } from "../capabilities.ts";
import type { Subject } from "../types.ts";

const BACKWARD = 2;
export const SPANNING_ALIGNMENTS = [3, 5];

/** Whether a mirror reverses a text's baseline, so that readable text must start from the other end. */
const swapsEnds = (before: Vec3, after: Vec3): boolean => dot(before, normalize(after)) < -1e-9;

/** Moves a text's points within its box, so that after mirroring it is readable and fills the mirrored box. */
function pointsForReadable(subject: Subject, tags: Tags, vertical: number, endToEnd: boolean): [Vec3, Vec3] {
  const [start, anchor] = [pointTag(tags, 10), pointTag(tags, 11)];
  const along = polar(ORIGIN, toRadians(numberTag(tags, 50)), 1);
  const horizontal = numberTag(tags, 72);
  if (!endToEnd) {
    const up = scale(cross(Z_AXIS, along), numberTag(tags, 40));
    const anchorHeight = horizontal === 4 ? 0.5 : ([0, -DESCENT, 0.5, 1][vertical] ?? 0);
    return [add(start, up), addScaled(anchor, up, 1 - 2 * anchorHeight)];
  }
  if (SPANNING_ALIGNMENTS.includes(horizontal)) return [anchor, start];
  const { extents, advance } = placeText(subject.drawing, { type: subject.record.type, tags }).layout as TextLayout &
    Run;
  const across = extents[0] + extents[2];
  const anchorShift = [across, 0, across - 2 * advance][horizontal] ?? 0;
  return [addScaled(start, along, across), addScaled(anchor, along, anchorShift)];
}

/** Transforms a TEXT, ATTRIB or ATTDEF. Unless `mirrorText` is set, mirrored text stays readable. */
export function transformedText(subject: Subject, { matrix, mirrorText }: TagMapper, verticalCode: number): Tags {
  const all = subject.tags;
  const split = tagIndex(all, 101);
  const tags = split < 0 ? all : all.slice(0, split);
  const mapper = new TagMapper(matrix, tags);
  const [rotation, vertical] = [numberTag(tags, 50), numberTag(tags, verticalCode)];
  const before = polar(ORIGIN, toRadians(rotation), 1);
  const baseline = mapper.heading(rotation);
  const slant = Math.tan(toRadians(numberTag(tags, 51)));
  const upright = mapper.ocsVector(addScaled(cross(Z_AXIS, before), before, slant));
  const rise = Math.abs(cross(normalize(baseline), upright)[2]);

  const { mirrored, uniform } = mapper.plane;
  const readable = mirrored && !mirrorText;
  const reversed = mirrored && (mirrorText || swapsEnds(before, baseline));
  const [start, anchor] = readable
    ? pointsForReadable(subject, tags, vertical, reversed)
    : [pointTag(tags, 10), pointTag(tags, 11)];
  const put = (current: Tags, code: number, value: number, absent: number) =>
    withValue(current, code, value, absent, "AcDbText");

  let result = withTag(mapper.mapPlanar(tags, {}, "AcDbText"), 10, mapper.ocsPoint(start));
  const isAligned = numberTag(tags, 72) !== 0 || vertical !== 0;
  if (isAligned) result = withTag(result, 11, mapper.ocsPoint(anchor), "AcDbText");
  result = put(result, 40, mapper.scaled(numberTag(tags, 40), rise), 0);
  result = put(result, 50, mapper.degrees(reversed ? negate(baseline) : baseline, rotation), 0);
  if (mirrored && mirrorText) result = put(result, 71, numberTag(subclassTags(tags, "AcDbText"), 71) ^ BACKWARD, 0);
  if (!uniform) {
    result = put(result, 41, (numberTag(tags, 41, 1) * magnitude(baseline)) / rise, 1);
    result = put(result, 51, toDegrees(Math.atan2(dot(upright, normalize(baseline)), rise)), 0);
  }
  return split < 0 ? result : [...result, ...transformedMText(all.slice(split), matrix, mirrorText)];
}

export function transformedMText(all: Tags, matrix: Matrix, mirrorText: boolean): Tags {
  // An embedded object after group 101 describes the columns. There, group 10 is the direction and group 11 the position.
  const split = all.findIndex(([code], i) => i > 0 && code === 101);
  const tags = split < 0 ? all : all.slice(0, split);
  const mapper = new TagMapper(matrix, tags);
  const fromAngle = ocsToWorld(polar(ORIGIN, toRadians(numberTag(tags, 50)), 1), mapper.normal);
  const before = normalize(pointTag(tags, 11, fromAngle));
  const baseline = transformVector(matrix, before);
  const rise = magnitude(cross(normalize(baseline), transformVector(matrix, cross(mapper.normal, before))));

  let result = mapper.mapPlanar(tags, { 10: "point" }, "AcDbMText");
  let direction = normalize(baseline);
  if (mapper.plane.mirrored && mirrorText) result = withTag(result, 210, negate(mapper.plane.normal), "AcDbMText");
  else if (mapper.plane.mirrored) {
    const index = numberTag(tags, 71, 1) - 1;
    const [row, column] = [Math.floor(index / 3), index % 3];
    const endToEnd = swapsEnds(before, baseline);
    if (endToEnd) direction = negate(direction);
    result = withTag(result, 71, 1 + (endToEnd ? row * 3 + 2 - column : (2 - row) * 3 + column), "AcDbMText");
  }
  const run = magnitude(baseline);
  const factors: Record<number, number> = { 40: rise, 43: rise, 46: rise, 41: run, 42: run };
  result = result.map((tag) => (tag[0] in factors ? [tag[0], mapper.scaled(tag[1] as number, factors[tag[0]]!)] : tag));
  if (magnitude(subtract(direction, before)) > 1e-13 || (tagValue(tags, 11) === undefined && mapper.plane.mirrored)) {
    result = withTag(withoutTags(result, 50), 11, direction, "AcDbMText");
  }
  if (split < 0) return result;
  const lengths = Object.fromEntries([40, 41, 42, 43, 44, 45, 46].map((code) => [code, "length"] as const));
  const columns = mapper.map(all.slice(split), { 11: "point", ...lengths });
  return [...result, ...withTag(columns, 10, direction)];
}
