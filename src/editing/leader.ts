import { CadproofError } from "../base/errors.ts";
import { lastOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { type AnnotationOptions, styledTags } from "../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { setReactor } from "../drawing/objects/pointers.ts";
import { dimensionVariables } from "../drawing/variables/dimension.ts";
import { numberTag, type Tag, type Tags, tagIndex } from "../formats/tags.ts";
import { angleOf, subtract, type Vec3, X_AXIS, Z_AXIS } from "../geometry/vector.ts";

export interface LeaderSpec extends AnnotationOptions {
  /** The leader's points in WCS, starting at the arrow's tip. */
  points: readonly Vec3[];
  /** An existing MTEXT, TOLERANCE or INSERT to attach at the leader's end. */
  annotation?: DrawingRecord;
  /** MTEXT content, to make the annotation from. */
  text?: string;
  arrow?: boolean;
  spline?: boolean;
}

const ANNOTATION_TYPES = ["MTEXT", "TOLERANCE", "INSERT"];
const NO_ANNOTATION = 3;
/** A leader whose last segment is steeper than this gets a short horizontal hook line before its text. */
const HOOK_ANGLE = Math.PI / 12;

function addText(drawing: Drawing, spec: LeaderSpec, content: string, space?: DrawingRecord) {
  const styled = styledTags(drawing, spec, (style) => [[3, style]]);
  const style = dimensionVariables(drawing, styled);
  const scale = style.DIMSCALE || 1;
  const [before, last] = spec.points.slice(-2) as [Vec3, Vec3];
  const side = last[0] < before[0] ? -1 : 1;
  const hooked = Math.abs(Math.sin(angleOf(subtract(last, before)))) > Math.sin(HOOK_ANGLE);
  const end: Vec3 = [last[0] + (hooked ? side * style.DIMASZ * scale : 0), last[1], last[2]];
  const gap = Math.abs(style.DIMGAP) * scale;
  const tags: Tags = [
    ...styled.slice(0, tagIndex(styled, 3)),
    [100, "AcDbMText"],
    [10, [end[0] + side * gap, end[1] + (style.DIMTAD ? gap : 0), end[2]]],
    [40, numberTag(drawing.tableEntry("STYLE", style.DIMTXSTY)?.tags ?? [], 40) || style.DIMTXT * scale],
    [41, 0],
    [71, (style.DIMTAD ? 7 : 4) + (side < 0 ? 2 : 0)],
    [72, 5],
    [1, content],
    [7, style.DIMTXSTY || "Standard"],
  ];
  return { text: drawing.add("MTEXT", tags, space), points: hooked ? [...spec.points, end] : spec.points };
}

/** Adds a LEADER and returns it. Any text made for it comes next in the space, as after the LEADER command. */
export function addLeader(drawing: Drawing, spec: LeaderSpec, space?: DrawingRecord): DrawingRecord {
  if (spec.points.length < 2) throw new CadproofError("bad-value", ...messages().drawing.leaderPoints);
  const made = spec.text ? addText(drawing, spec, spec.text, space) : undefined;
  const annotation = made?.text ?? spec.annotation;
  const points = made?.points ?? spec.points;
  const annotationType = annotation ? ANNOTATION_TYPES.indexOf(annotation.type) : NO_ANNOTATION;
  if (annotationType < 0)
    throw new CadproofError("bad-value", ...messages().editing.leaderAnnotation(String(annotation?.type)));
  const tags = styledTags(drawing, spec, (style) => [
    [100, "AcDbLeader"],
    [3, style],
    [71, spec.arrow === false ? 0 : 1],
    [72, spec.spline ? 1 : 0],
    [73, annotationType],
    [74, lastOf(points)[0] < points.at(-2)![0] ? 1 : 0],
    [75, points.length > spec.points.length ? 1 : 0],
    [76, points.length],
    ...points.map((point): Tag => [10, point]),
    [340, annotation?.handle ?? "0"],
    [210, spec.normal ?? Z_AXIS],
    [211, X_AXIS],
  ]);
  const leader = drawing.add("LEADER", tags, space, made?.text);
  if (annotation) setReactor(drawing, annotation, leader);
  return leader;
}
