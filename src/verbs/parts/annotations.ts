// Adds dimensions, leaders and hatches, which are made from geometry and not from their stored properties.

import { CadproofError } from "../../base/errors.ts";
import { requireShallow } from "../../base/json-depth.ts";
import { messages } from "../../base/messages/messages.ts";
import { annotateByStyle } from "../../drawing/annotative/contexts.ts";
import { addDimension, type DimensionGeometry, radialAt } from "../../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { PATTERN_NAMES, type PatternLine, patternLineTags } from "../../drawing/hatches/patterns.ts";
import { coerce, InvalidData } from "../../drawing/objects/index.ts";
import { curveOf } from "../../drawing/shapes/shape.ts";
import { boundaryAt } from "../../editing/boundary.ts";
import { hatchCurves, hatchEntities } from "../../editing/hatch.ts";
import { withTag } from "../../formats/tags.ts";
import { type Curve, polyline } from "../../geometry/curve.ts";
import { endPoint, pointAtShare, startPoint } from "../../geometry/evaluate.ts";
import { distance, midpoint, polar, toRadians, type Vec3 } from "../../geometry/vector.ts";
import { missingProp, type Values } from "../core/props.ts";
import type { Scope } from "../core/verb.ts";

export const DIMENSION_PROPS = {
  kind: {
    type: "string",
    choices: ["linear", "aligned", "angular", "radius", "diameter", "ordinate"],
    aliases: ["dimType", "type"],
    help: "default linear",
  },
  start: { type: "point", aliases: ["first", "from", "p1"], help: "the first measured point" },
  end: {
    type: "point",
    aliases: ["second", "to", "p2"],
    help: "the second; for radius and diameter, a point on the curve",
  },
  position: { type: "point", aliases: ["location", "at", "dimLine"], help: "a point of the dimension line or arc" },
  center: { type: "point", aliases: ["vertex", "origin"], help: "of an angle, radius or diameter" },
  radius: { type: "number" },
  of: {
    type: "entities",
    aliases: ["entity"],
    help: "in place of points: a line, arc or circle, or two lines for an angle",
  },
  points: { type: "points", help: "for the angle between two lines: their four ends" },
  rotation: { type: "angle", help: "of a linear one; by default 0 or 90, as position suggests" },
  axis: { type: "string", choices: ["x", "y"], help: "of an ordinate" },
  style: { type: "string", aliases: ["dimStyle"] },
} as const;

/** Chooses a rotation as DIMLINEAR does: vertical if the line is beside the points, and horizontal if above or below. */
function linearRotation(first: Vec3, second: Vec3, at: Vec3): number {
  const beyond = (axis: 0 | 1): number =>
    Math.max(Math.min(first[axis], second[axis]) - at[axis], at[axis] - Math.max(first[axis], second[axis]));
  if (first[1] === second[1]) return 0;
  return first[0] === second[0] || beyond(0) > beyond(1) ? Math.PI / 2 : 0;
}

function dimensionGeometry({ drawing }: Scope, values: Values<typeof DIMENSION_PROPS>): DimensionGeometry {
  const curves = values.of?.map((record) => curveOf(drawing, record)) ?? [];
  const [curve] = curves;
  const arc = curve?.kind === "arc" ? curve : undefined;
  const { kind = arc ? "radius" : "linear", position: location, center = arc?.center } = values;
  const { start: first = curve && startPoint(curve), end: second = curve && endPoint(curve) } = values;
  const needs = (names: string): never => {
    throw missingProp("dimension", messages().verbs.whenKindIs(names, kind));
  };
  if (kind === "radius" || kind === "diameter") {
    const middle = center ?? (values.start && values.end && midpoint(values.start, values.end));
    const radius = values.radius ?? arc?.radius ?? (middle && values.end && distance(middle, values.end));
    if (!middle || !radius || radius < 0) return needs(messages().verbs.radialProps);
    if (values.end && !location) return { kind, center: middle, chordPoint: values.end };
    const usual = arc && !values.center ? pointAtShare(arc, 0.125) : polar(middle, Math.PI / 4, radius);
    return radialAt(kind, middle, radius, location ?? usual);
  }
  if (kind === "ordinate") {
    return first && second
      ? { kind, feature: first, leaderEnd: second, axis: values.axis === "y" ? "y" : "x", origin: center }
      : needs(messages().verbs.ordinateProps);
  }
  if (kind === "angular") {
    const [a, b, c, d] =
      values.points ?? curves.flatMap((side) => (side?.kind === "line" ? [side.start, side.end] : []));
    if (a && b && c && d && location) return { kind, firstLine: [a, b], secondLine: [c, d], location };
    return center && first && second && location
      ? { kind: "angular3", vertex: center, first, second, location }
      : needs(messages().verbs.angularProps);
  }
  if (!first || !second || !location) return needs(messages().verbs.linearProps);
  if (kind === "aligned") return { kind, first, second, location };
  const rotation = values.rotation === undefined ? linearRotation(first, second, location) : toRadians(values.rotation);
  return {
    kind: "linear",
    first,
    second,
    location,
    rotation,
  };
}

export function makeDimension(
  scope: Scope,
  values: Values<typeof DIMENSION_PROPS>,
  space: DrawingRecord,
): DrawingRecord {
  const record = addDimension(scope.drawing, { ...dimensionGeometry(scope, values), style: values.style }, space);
  annotateByStyle(scope.drawing, record);
  return record;
}

export const HATCH_PROPS = {
  pattern: { type: "string", aliases: ["patternName"], help: `default SOLID; ${PATTERN_NAMES.slice(1).join(" ")}` },
  boundary: { type: "entities", aliases: ["boundaries"], help: "closed curves; inner ones become islands" },
  points: { type: "points", help: "an outline, in place of boundary" },
  bulges: { type: "numbers" },
  loops: { type: "any", help: 'several outlines: [{"points":"…","bulges":"…"},…]' },
  inside: { type: "point", aliases: ["point", "seed"], help: "a point in an area that entities enclose" },
  scale: { type: "number", aliases: ["patternScale"] },
  angle: { type: "angle", aliases: ["patternAngle"] },
  lines: { type: "any", help: "a pattern of your own, as dump writes it" },
  associative: { type: "boolean", help: "follows its boundary; default true" },
} as const;

function outlineOf(loop: unknown): Curve {
  const { points, bulges = [] } = typeof loop === "object" && !Array.isArray(loop) ? Object(loop) : { points: loop };
  const corners = coerce("points", { type: "points" }, points) as Vec3[];
  const outline = polyline(corners, true, coerce("bulges", { type: "numbers" }, bulges) as number[]);
  if (outline.vertices.length > (outline.vertices.some(({ bulge }) => bulge) ? 1 : 2)) return outline;
  throw new InvalidData(messages().verbs.hatchNeedsThreePoints);
}

function listOf(name: "loops" | "lines", given: unknown): unknown[] {
  try {
    const loops = typeof given === "string" ? requireShallow(JSON.parse(given)) : given;
    if (loops.length > 0) return [...loops];
  } catch {}
  throw new InvalidData(messages().verbs.mustBeList(name), HATCH_PROPS[name].help);
}

/** Gives a hatch a custom pattern, whose lines are given already scaled and rotated, as a hatch stores them. */
function ownPattern(drawing: Drawing, hatch: DrawingRecord, name: string, given: unknown): void {
  const pairOf = (point: unknown) =>
    (coerce("lines", { type: "point" }, point) as Vec3).slice(0, 2) as [number, number];
  const lines = listOf("lines", given).map((line): PatternLine => {
    const { angle, base, offset, dashes = [] } = Object(line);
    const [from, step] = [pairOf(base), pairOf(offset)];
    return {
      angle: coerce("lines", { type: "number" }, angle) as number,
      base: from,
      offset: step,
      dashes: coerce("lines", { type: "numbers" }, dashes) as number[],
    };
  });
  const tags = withTag(hatch.tags, 2, name);
  const [start, end] = [78, 98].map((wanted) => tags.findIndex(([code]) => code === wanted));
  drawing.update(hatch, [...tags.slice(0, start), ...patternLineTags(lines), ...tags.slice(end)]);
}

export function makeHatch(scope: Scope, values: Values<typeof HATCH_PROPS>, space: DrawingRecord): DrawingRecord {
  if (!values.lines) return standardHatch(scope, values, space);
  const hatch = standardHatch(scope, { ...values, pattern: "ANSI31" }, space);
  ownPattern(scope.drawing, hatch, values.pattern ?? "CUSTOM", values.lines);
  return hatch;
}

function standardHatch({ drawing }: Scope, values: Values<typeof HATCH_PROPS>, space: DrawingRecord): DrawingRecord {
  const { pattern = "SOLID", scale, angle = 0, boundary, points, bulges, inside, loops } = values;
  if (scale !== undefined && scale <= 0) throw new InvalidData(messages().verbs.scaleAboveZero);
  const options = { pattern, scale, angle: toRadians(angle), space };
  const associative = (values.associative ?? true) && boundary?.every(({ parent }) => parent === space);
  if (boundary) return hatchEntities(drawing, boundary, { ...options, associative });
  if (points || loops)
    return hatchCurves(drawing, (points ? [{ points, bulges }] : listOf("loops", loops)).map(outlineOf), options);
  if (!inside) throw missingProp("hatch", messages().verbs.hatchProps);
  const outlines = boundaryAt(drawing, inside, drawing.entities(space));
  if (outlines.length) return hatchCurves(drawing, outlines, options);
  throw new CadproofError("cannot-edit", ...messages().verbs.nothingEncloses);
}
