import {
  addScaled,
  distance,
  dot,
  samePoint,
  subtract,
  toRadians,
  type Vec3,
  X_AXIS,
} from "../../../../geometry/vector.ts";
import {
  numberTag,
  pointTag,
  sameTags,
  stringTag,
  type Tags,
  tagValue,
  tagValues,
  withoutTags,
  withTag,
  xdataOf,
} from "../../../tags.ts";
import { NO_HANDLE } from "../../bits/handles.ts";
import { BD3 } from "../filer/bit-codes.ts";
import { fields, values } from "../filer/fields.ts";
import { entity } from "../layout.ts";
import type { ObjectContext } from "../types.ts";

const [DIMSCALE, DIMASZ] = [40, 41];
const NO_ANNOTATION = 3;
/** The cosine of 15 degrees. A leader whose last segment is steeper than that gets a hookline, a short horizontal end. */
const LEAST_LEVEL = Math.cos(toRadians(15));

/** Returns a dimension variable's value for a leader: its own override, or else that of its style. */
function variable(tags: Tags, context: ObjectContext, code: number, usual: number): number {
  const overrides = xdataOf(tags, "ACAD") ?? [];
  const own = overrides.find((tag, i) => tag[0] === 1040 && sameTags(overrides.slice(i - 1, i), [[1070, code]]));
  const style = context.objectOf(context.handleOf("DIMSTYLE", stringTag(tags, 3, "Standard")) ?? NO_HANDLE);
  return Number(own?.[1] ?? numberTag(style?.tags ?? [], code, usual));
}

/** Adds the corner of a leader's hookline, which a DWG does not store. It lies an arrow's length from the end. */
function withHook(tags: Tags, context: ObjectContext): Tags {
  const last = tags.findLastIndex(([code]) => code === 10);
  if (numberTag(tags, 72) || numberTag(tags, 73, NO_ANNOTATION) === NO_ANNOTATION || tags[last - 1]?.[0] !== 10)
    return tags;
  const [before, end] = tagValues(tags, 10).slice(-2) as [Vec3, Vec3];
  const level = pointTag(tags, 211, X_AXIS);
  const length = variable(tags, context, DIMASZ, 0.18) * variable(tags, context, DIMSCALE, 1);
  if (length === 0 || Math.abs(dot(subtract(end, before), level)) >= LEAST_LEVEL * distance(end, before)) return tags;
  const corner = addScaled(end, level, numberTag(tags, 74, 1) ? length : -length);
  const count = tags.findIndex(([code]) => code === 76);
  return tags.toSpliced(last, 0, [10, corner]).toSpliced(count, 1, [75, 1], [76, numberTag(tags, 76) + 1]);
}

/** Removes the corner of a leader's hookline for writing, if reading will put it back in the same place. */
function withoutHook(tags: Tags, context: ObjectContext): Tags {
  const index = tags.findLastIndex(([code]) => code === 10) - 1;
  if (tags[index]?.[0] !== 10) return tags;
  const bare = withTag(withoutTags(tags.toSpliced(index, 1), 75), 76, tagValues(tags, 10).length - 1);
  const hooked = withHook(bare, context);
  return hooked !== bare && samePoint(tagValues(hooked, 10).at(-2) as Vec3, tags[index][1] as Vec3) ? bare : tags;
}

const leader = entity("LEADER", { number: 45, afterReading: withHook, beforeWriting: withoutHook }, (filer) => {
  filer.order("AcDbLeader 3 71 72 73 74 75 40 41 76 10 77 340 210 211 212 213");
  const given = filer.peek(10);
  fields(filer, "unknown B, annotation type BS 73?=3, path type BS 72?");
  const points = filer.aside(() => values(filer, "points BL 76", "point 3BD 10"));
  filer.showAll(points);
  // The origin of a leader's plane has no tag. It is the first point, or the original's origin if that point has not moved.
  const first = (given ?? tagValue(points, 10) ?? BD3.empty) as Vec3;
  filer.hidden(BD3, `plane origin for ${first}`, first);
  fields(
    filer,
    `extrusion 3BD 210?=0/0/1, x direction 3BD 211?=1/0/0, block offset 3BD 212?, 14+ annotation offset 3BD 213?,
     ..14 gap BD, ..2007 box height BD 40?~, ..2007 box width BD 41?~, hookline on x direction B 74?=1,
     has arrowhead B 71?=1, arrowhead type BS, ..14 arrow size BD, ..14 first unknown B, ..14 second unknown B,
     ..14 third unknown BS, ..14 color by block BS 77?~, fourth unknown B, fifth unknown B,
     annotation H 340?, style DIMSTYLE 3=Standard`,
  );
  // Group 75 (has a hookline) is not stored, since it follows from the last segment.
  filer.ignore(75);
});

const tolerance = entity("TOLERANCE", { number: 46 }, (filer) => {
  filer.order("AcDbFcf 3 10 1 210 11");
  fields(
    filer,
    `..14 unknown BS, ..14 height BD, ..14 gap BD, insertion point 3BD 10, x direction 3BD 11?=1/0/0,
     extrusion 3BD 210?=0/0/1, text TV 1, style DIMSTYLE 3=Standard`,
  );
});

export const LEADERS = [leader, tolerance];
