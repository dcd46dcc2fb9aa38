import { toRadians } from "../../../../geometry/vector.ts";
import type { Tags } from "../../../tags.ts";
import { impossibleValue } from "../../bits/malformed.ts";
import { B, BD, BL } from "../filer/bit-codes.ts";
import { counted, degreesOf, fields, list, times, values } from "../filer/fields.ts";
import type { Filer } from "../filer/filer.ts";
import { entity } from "../layout.ts";

export const [POLYLINE_PATH, DERIVED_PATH] = [2, 4];
export const [LINE, ARC, ELLIPTICAL_ARC, SPLINE] = [1, 2, 3, 4];

function gradient(filer: Filer): Tags {
  if (filer.release < 2004) {
    filer.lacks(450, 0);
    filer.ignore(451, 452, 453, 460, 461, 462, 463, 63, 421, 470);
    return [];
  }
  // A DWG stores gradient fields even for a hatch with no gradient. A DXF omits them, so the original's are reused.
  const source = filer.peek(450) === undefined ? filer.recall<Tags>("gradient") : undefined;
  const tags = filer.aside(() => {
    fields(filer, "is gradient BL 450, reserved BL 451, angle BD 460, shift BD 461, one color BL 452, tint BD 462=1");
    list(filer, "colors BL 453", "position BD 463, color CMC 63", { start: 463 });
    fields(filer, "gradient name TV 470");
  }, source);
  if (tags[0]?.[1]) return tags;
  filer.remember("gradient", tags);
  return [];
}

function splineEdge(filer: Filer): void {
  fields(filer, "degree BL 94=3");
  const rational = fields(filer, "is rational B 73");
  fields(filer, "is periodic B 74");
  const knots = counted(filer, "knots BL 95", filer.count(40));
  const points = fields(filer, "control points BL 96");
  times(filer, knots, "knot BD 40");
  times(filer, points, rational ? "point 2RD 10, weight BD 42=1" : "point 2RD 10");
  if (filer.release < 2010) filer.ignore(97, 11, 12, 13, 42);
  else if (values(filer, "fit points BL 97", "fit point 2RD 11"))
    fields(filer, "start tangent 2RD 12, end tangent 2RD 13");
  else filer.ignore(12, 13);
}

/** Returns the angle that a direction has once y is scaled by `ratio`. Multiples of 90 degrees stay exactly as they are. */
function squashed(radians: number, ratio: number): number {
  const [sine, cosine] = [Math.sin(radians), Math.cos(radians)];
  const change = Math.atan2((ratio - 1) * sine * cosine, cosine * cosine + ratio * sine * sine);
  return Math.abs(sine * cosine) > 1e-15 && Number.isFinite(change) ? radians + change : radians;
}

/** Reads or writes a hatch's elliptical edge. A DWG stores the parameters of its ends, and a DXF their true angles. */
function ellipticalEdge(filer: Filer): void {
  const ratio = fields(filer, "center 2RD 10, major axis 2RD 11, ratio BD 40=1");
  const toParameter = (degrees: number) => squashed(toRadians(degrees), 1 / ratio);
  const toAngle = (parameter: number) => degreesOf(squashed(parameter, ratio));
  filer.show(50, filer.converted(BD, `parameter at ${ratio}`, filer.takeNumber(50), toParameter, toAngle));
  filer.show(51, filer.converted(BD, `parameter at ${ratio}`, filer.takeNumber(51, 360), toParameter, toAngle));
  fields(filer, "counterclockwise B 73=1");
}

function edge(filer: Filer): void {
  const type = fields(filer, "edge type RC 72");
  if (type === LINE) fields(filer, "start 2RD 10, end 2RD 11");
  else if (type === SPLINE) splineEdge(filer);
  else if (type === ELLIPTICAL_ARC) ellipticalEdge(filer);
  else if (type === ARC)
    fields(filer, "center 2RD 10, radius BD 40, start ANGLE 50, end ANGLE 51=360, counterclockwise B 73=1");
  else throw impossibleValue(type);
}

function polylinePath(filer: Filer): void {
  const hasBulges = filer.store(B, Number(filer.takeNumber(72) !== 0 || filer.count(42) > 0));
  filer.show(72, hasBulges);
  fields(filer, "is closed B 73=1");
  list(filer, "vertices BL 93", hasBulges ? "point 2RD 10, bulge BD 42" : "point 2RD 10", { start: 10 });
}

function path(filer: Filer): number {
  const flags = fields(filer, "path flags BL 92");
  // The last group 97 is taken, since it is the path's own and a spline edge before it has a 97 too.
  filer.takeLast(97);
  if (flags & POLYLINE_PATH) polylinePath(filer);
  else list(filer, "edges BL 93", () => edge(filer), { start: 72 });
  const sources = filer.store(BL, filer.count(330));
  filer.show(97, sources);
  times(filer, sources, "source H 330");
  return flags;
}

function patternLine(filer: Filer): void {
  fields(filer, "line angle ANGLE 53, base x BD 43, base y BD 44, offset x BD 45, offset y BD 46");
  values(filer, "dashes BS 79", "dash BD 49");
}

export const HATCH = entity("HATCH", { number: 78, numberedSince: 2000, standsAlone: true }, (filer) => {
  filer.subclass("AcDbHatch");
  const gradientTags = gradient(filer);
  // The seed points are taken first, so that they do not count as vertices of the last path.
  let seeds: Tags = [];
  filer.within({ start: 98, end: 1001 }, () => {
    seeds = filer.takeAll(10).map((point) => [10, point]);
    filer.ignore(98, 11, 12);
  });
  filer.show(10, [0, 0, filer.store(BD, filer.takePoint(10)[2])]);
  const solid = fields(filer, "extrusion 3BD 210=0/0/1, pattern name TV 2, is solid B 70");
  fields(filer, "is associative B 71");
  let allFlags = 0;
  const eachPath = () => {
    allFlags |= path(filer);
  };
  list(filer, "paths BL 91", eachPath, { start: 92 });
  fields(filer, "style BS 75, pattern type BS 76=1");
  if (solid) filer.ignore(52, 41, 77, 78, 53, 43, 44, 45, 46, 79, 49);
  else {
    fields(filer, "pattern angle ANGLE 52, pattern scale BD 41=1, is double B 77");
    list(filer, "pattern lines BS 78", () => patternLine(filer), { start: 53 });
  }
  if (allFlags & DERIVED_PATH) fields(filer, "pixel size BD 47");
  else filer.ignore(47);
  filer.showAll(filer.aside(() => values(filer, "seed points BL 98", "seed point 2RD 10"), seeds));
  filer.showAll(gradientTags);
});
