import { itemAt, lastOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import { type Tag, type Tags, withTag } from "../../../formats/tags.ts";
import { polyline } from "../../../geometry/curve.ts";
import { splineThrough } from "../../../geometry/spline.ts";
import {
  add,
  addScaled,
  angleOf,
  distance,
  dot,
  isParallel,
  magnitude,
  normalize,
  ORIGIN,
  subtract,
  X_AXIS,
} from "../../../geometry/vector.ts";
import { ANNOTATIVE } from "../../annotative/contexts.ts";
import { arrowParts } from "../../dimensions/arrows.ts";
import type { Drawing } from "../../drawing.ts";
import { segmentCurves } from "../../shapes/curve.ts";
import { type Figure, partFigures } from "../../shapes/figures.ts";
import { linePart, type Part } from "../../shapes/parts.ts";
import { dimensionVariables } from "../../variables/dimension.ts";
import { textCorners } from "../capabilities.ts";
import { length, NORMAL } from "../common.ts";
import { withField } from "../complete.ts";
import { InvalidData } from "../errors.ts";
import { always, EXTRUSION, optional, repeated, subclass } from "../fields.ts";
import { writeRun } from "../layout.ts";
import { flag, name, points } from "../props.ts";
import { entityType, schemaOf, subjectOf } from "../registry.ts";
import type { Edits, Subject } from "../types.ts";

const BODY = subclass("AcDbLeader", {
  style: always(3, "Standard", { refers: "DIMSTYLE", current: "DIMSTYLE" }),
  hasArrow: always(71, 1),
  isSplined: always(72, 0),
  annotationKind: always(73, 3),
  hookSide: always(74, 1),
  hasHook: always(75, 0),
  textHeight: always(40, 0),
  textWidth: always(41, 0),
  count: always(76, 0),
  points: repeated(10),
  color: optional(77),
  annotation: optional(340),
  horizontal: always(211, X_AXIS),
  normal: EXTRUSION,
  blockOffset: always(212, ORIGIN),
  annotationOffset: always(213, ORIGIN),
});

/** Draws a leader's arrowhead, if the first segment is at least twice its size, and the line under its text if DIMTAD is on. */
function leaderEnds(drawing: Drawing, leader: Tags): Part[] {
  const { points, hasArrow, annotation = "0", horizontal: direction } = BODY.read(leader);
  const [tip, next] = points;
  if (!tip || !next) return [];
  const style = dimensionVariables(drawing, leader);
  const size = style.DIMASZ * (style.DIMSCALE || 1);
  const parts =
    hasArrow && distance(tip, next) >= 2 * size
      ? arrowParts(drawing, style.DIMLDRBLK, {}, tip, angleOf(subtract(tip, next)), size)
      : [];
  const text = drawing.record(annotation);
  if (style.DIMTAD && text?.type === "MTEXT") {
    const end = points.at(-1) ?? next;
    const reaches = textCorners(drawing, text).map((corner) => dot(subtract(corner, end), direction));
    const farthest = reaches.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    parts.push(linePart({}, end, addScaled(end, direction, farthest)));
  }
  return parts;
}

function figures({ drawing, tags }: Subject): Figure[] {
  const { points, isSplined } = BODY.read(tags);
  const pen = { color: dimensionVariables(drawing, tags).DIMCLRD % 256 };
  const curve = isSplined && points.length > 2 ? splineThrough(points, {}) : polyline(points);
  return points.length ? [{ kind: "curve", curve, pen }, ...partFigures(leaderEnds(drawing, tags))] : [];
}

const NO_ANNOTATION = 3;

const release = ({ drawing, record, tags }: Subject): void =>
  drawing.update(record, withField(record, 73, NO_ANNOTATION, withTag(tags, 340, "0")));

/** Moves the end of a leader, with its hook line, when its annotation moves. */
function follow(subject: Subject, edits: Edits): void {
  const { drawing, record, tags } = subject;
  const annotation = drawing.recordEvenIfErased(BODY.read(tags).annotation ?? "0");
  const before = annotation && edits.get(annotation);
  const anchor = annotation && schemaOf(annotation).anchor;
  if (annotation?.erased) release(subject);
  if (!before || !anchor || annotation.erased || edits.has(record)) return;
  const shift = subtract(anchor(subjectOf(drawing, annotation)), anchor(subjectOf(drawing, annotation, before)));
  const { points, hasHook } = BODY.read(tags);
  const kept = Math.max(1, points.length - (hasHook && hasLevelEnd(tags) ? 2 : 1));
  const run = points.map((point, i): Tag => [10, i < kept ? point : add(point, shift)]);
  if (magnitude(shift) > 0) drawing.update(record, writeRun(subject.schema, tags, [10], run));
}

function hasLevelEnd(tags: Tags): boolean {
  const { points, horizontal } = BODY.read(tags);
  return (
    points.length > 2 && isParallel(normalize(subtract(lastOf(points), itemAt(points, points.length - 2))), horizontal)
  );
}

entityType({
  dxf: "LEADER",
  subclasses: [BODY],
  needsMarkers: true,
  inWorld: true,
  isAnnotation: true,
  props: {
    ...NORMAL,
    points: points(10, { codes: [10, 76], activex: "Coordinates", help: "from the arrow's tip" }),
    arrow: flag(71, 1),
    splined: flag(72, 1),
    style: name(3, { activex: "StyleName", aliases: ["dimStyle"] }),
    length: length(),
    ...ANNOTATIVE,
  },
  finish(tags) {
    const count = BODY.read(tags).points.length;
    if (count < 2) throw new InvalidData(...messages().drawing.leaderPoints);
    return withTag(tags, 76, count);
  },
  curve({ tags }) {
    const { points, normal } = BODY.read(tags);
    return points.length ? polyline(points, false, [], normal) : undefined;
  },
  figures,
  follow,
  afterCopy(subject, copies) {
    const annotation = subject.drawing.record(BODY.read(subject.tags).annotation ?? "0");
    if (annotation ? !copies.has(annotation) : BODY.read(subject.tags).annotationKind !== NO_ANNOTATION)
      release(subject);
  },
  transform: ({ tags }, mapper) =>
    mapper.mapPlanar(tags, { 10: "point", 211: "direction", 212: "vector", 213: "vector", 40: "length", 41: "length" }),
  stretch: ({ tags }, stretcher) => stretcher.points(tags, [10]),
  explode: (subject) =>
    figures(subject).flatMap((figure) =>
      figure.kind === "curve" && figure.curve.kind === "polyline"
        ? segmentCurves(figure.curve).map((curve) => ({ ...figure, curve }))
        : figure,
    ),
});
