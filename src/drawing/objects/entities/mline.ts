// The type MLINE, a set of parallel lines. Each vertex stores every line's offset, and where that line starts and stops.

import { numberTag, pointTag, splitAt, stringTag, type Tags, tagValues, withTag } from "../../../formats/tags.ts";
import { type Curve, line, type Polyline, polyline } from "../../../geometry/curve.ts";
import { curveLength } from "../../../geometry/measure.ts";
import { neighbours } from "../../../geometry/numeric.ts";
import { bulgeSegment } from "../../../geometry/segments.ts";
import {
  addScaled,
  cross,
  dot,
  midpoint,
  negate,
  ORIGIN,
  samePoint,
  subtract,
  type Vec3,
} from "../../../geometry/vector.ts";
import { pointTags } from "../../shapes/curve.ts";
import type { Figure } from "../../shapes/figures.ts";
import type { Roles } from "../../shapes/tag-mapper.ts";
import { UnevenScaling } from "../errors.ts";
import { always, EXTRUSION, required, subclass } from "../fields.ts";
import { choice, derived, flag, name, points, readOnly, size } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Subject } from "../types.ts";

const STYLE = { fill: 1, joints: 2 };
/** The MLINE style's flag bits for the caps at the start of a multiline. Those for the end are these times sixteen. */
const CAP = { line: 16, innerArcs: 32, outerArc: 64 };
const FLAGS = { closed: 2, noStartCap: 4, noEndCap: 8 };

const BODY = subclass("AcDbMline", {
  styleName: required(2),
  style: required(340),
  scale: always(40, 1),
  justification: always(70, 0),
  flags: always(71, 1),
  normal: EXTRUSION,
});

const pathOf = (tags: Tags): Polyline => polyline(pointTags(tags, 11), (BODY.read(tags).flags & FLAGS.closed) > 0);

/** Reads each parallel line at one vertex: its position, and the distances from there at which it starts and stops. */
function crossSection(vertex: Tags) {
  const lines = splitAt(vertex, 74).map((element) => {
    const [offset = 0, ...cuts] = tagValues(element, 41) as number[];
    return { at: addScaled(pointTag(vertex, 11), pointTag(vertex, 13), offset), cuts };
  });
  const [first = ORIGIN, last = first] = [lines[0]?.at, lines.at(-1)?.at];
  return { lines, first, last, direction: pointTag(vertex, 12) };
}
type CrossSection = ReturnType<typeof crossSection>;

function capFigures(end: CrossSection, neighbour: CrossSection, kinds: number, normal: Vec3): Figure[] {
  const outward = subtract(midpoint(end.first, end.last), midpoint(neighbour.first, neighbour.last));
  const curves: Curve[] = kinds & CAP.line ? [line(end.first, end.last)] : [];
  for (const [i, { at }] of end.lines.slice(0, end.lines.length >> 1).entries()) {
    const opposite = end.lines.at(-1 - i)?.at ?? at;
    const bulge = dot(cross(subtract(opposite, at), outward), normal) < 0 ? 1 : -1;
    if (kinds & (i ? CAP.innerArcs : CAP.outerArc)) curves.push(bulgeSegment(at, opposite, bulge, normal));
  }
  return curves.map((curve) => ({ kind: "curve", curve }));
}

/** Draws a multiline: its fills, then its lines segment by segment, then its caps. */
function figures({ drawing, tags }: Subject): Figure[] {
  const { flags, normal, style: handle } = BODY.read(tags);
  const style = drawing.record(handle)?.tags ?? [];
  const look = numberTag(style, 70);
  const pens = splitAt(style, 49).map((element) => ({
    color: numberTag(element, 62) % 256,
    linetype: stringTag(element, 6).replace(/^by(layer|block)$/i, ""),
  }));
  const sections = splitAt(tags, 11)
    .map(crossSection)
    .filter(({ lines }) => lines.length);
  const closed = flags & FLAGS.closed;
  const segments = neighbours(closed ? [...sections, ...sections.slice(0, 1)] : sections);
  const [fills, strokes]: [Figure[], Figure[]] = [[], []];
  for (const [index, [from, to]] of segments.entries()) {
    const ring = [from.first, from.last, to.last, to.first];
    if (look & STYLE.fill) fills.push({ kind: "solid", ring, pen: { color: numberTag(style, 62) % 256 } });
    if (look & STYLE.joints && (closed || index)) strokes.push({ kind: "curve", curve: line(from.first, from.last) });
    for (const [element, { at, cuts }] of from.lines.entries()) {
      const stops = [...cuts.map((cut) => addScaled(at, from.direction, cut)), to.lines[element]?.at ?? at];
      for (const [start, end] of neighbours(stops).filter((_, i) => i % 2 === 0)) {
        if (!samePoint(start, end) && dot(subtract(end, start), from.direction) > 0)
          strokes.push({ kind: "curve", curve: line(start, end), pen: pens[element] });
      }
    }
  }
  const [first, last] = closed ? [] : [segments[0], segments.at(-1)];
  if (first && !(flags & FLAGS.noStartCap)) strokes.push(...capFigures(first[0], first[1], look, normal));
  if (last && !(flags & FLAGS.noEndCap)) strokes.push(...capFigures(last[1], last[0], look >> 4, normal));
  return [...fills, ...strokes];
}

entityType({
  dxf: "MLINE",
  subclasses: [BODY],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  props: {
    points: readOnly(points(11, { codes: [10, 11, 12, 13, 41, 72, 74, 75] })),
    closed: readOnly(flag(71, FLAGS.closed)),
    style: readOnly(name(2)),
    spacing: readOnly(size(40, { help: "the factor of its style's offsets" })),
    justification: readOnly(choice(70, { 0: "Top", 1: "Zero", 2: "Bottom" })),
    length: derived("number", ({ tags }) => curveLength(pathOf(tags))),
  },
  figures,
  transform({ tags }, mapper) {
    if (!mapper.plane.uniform) throw new UnevenScaling("MLINE");
    const roles: Roles = {
      10: "point",
      11: "point",
      12: "direction",
      13: "direction",
      40: "length",
      41: "length",
      42: "length",
    };
    const mapped = mapper.mapPlanar(tags, roles, BODY.marker);
    return mapper.plane.mirrored ? withTag(mapped, 210, negate(mapper.plane.normal)) : mapped;
  },
  explode: figures,
});
