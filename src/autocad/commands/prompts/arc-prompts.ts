// The prompts for an arc that ARC and PLINE share. Each gives the arc as an end point and a bulge, in the UCS.
import { arcThrough, bulgeOf } from "../../../geometry/segments.ts";
import { angleOf, distance, normalizeAngle, polar, subtract, TAU, type Vec3 } from "../../../geometry/vector.ts";
import type { Session } from "../../session.ts";
import { askDistance, askPoint, askTurn, isPoint } from "./ask.ts";
import type { Dialogue } from "./dialogue.ts";

export interface Bend {
  end: Vec3;
  /** The arc's bulge. It is not finite if the answers describe no arc. */
  bulge: number;
}

export const byAngle = (end: Vec3, included: number): Bend => ({
  end,
  bulge: Math.abs(included) < TAU ? Math.tan(included / 4) : Number.NaN,
});

export const chordAngle = (start: Vec3, end: Vec3): number => angleOf(subtract(end, start));

export function byTangent(start: Vec3, end: Vec3, direction: number): Bend {
  return byAngle(end, 2 * (normalizeAngle(chordAngle(start, end) - direction + Math.PI) - Math.PI));
}

/** Returns the angle of an arc with this chord and radius. If just one of them is negative, it is the longer arc. */
function sweepOf(chord: number, radius: number): number {
  const sine = Math.abs(chord / (2 * radius));
  const shorter = 2 * Math.asin(sine < 1 + 1e-9 ? Math.min(sine, 1) : Number.NaN);
  return chord * radius < 0 ? TAU - shorter : shorter;
}

export const byRadius = (start: Vec3, end: Vec3, radius: number): Bend =>
  byAngle(end, sweepOf(distance(start, end), radius));

export function byMiddle(start: Vec3, middle: Vec3, end: Vec3): Bend {
  const arc = arcThrough(start, [middle[0], middle[1], start[2]], [end[0], end[1], start[2]]);
  return { end, bulge: arc ? bulgeOf(arc) : Number.NaN };
}

export function aboutCenter(start: Vec3, center: Vec3, included: number): Bend {
  const level: Vec3 = [center[0], center[1], start[2]];
  return byAngle(polar(level, chordAngle(center, start) + included, distance(level, start)), included);
}

/** Returns the arc that runs counter-clockwise from `start` to the ray from the centre through `toward`. */
export function towardPoint(start: Vec3, center: Vec3, toward: Vec3): Bend {
  return aboutCenter(start, center, normalizeAngle(chordAngle(center, toward) - chordAngle(center, start)));
}

export function* askAboutCenter(session: Session, start: Vec3, center: Vec3): Dialogue<Bend> {
  const answer = yield* askPoint(session, "Specify end point of arc or [Angle/Length]", center);
  if (isPoint(answer)) return towardPoint(start, center, answer);
  if (answer === "Angle") return aboutCenter(start, center, yield* askTurn(session, "Specify included angle", center));
  const chord = yield* askDistance(session, "Specify length of chord", "nonzero", start);
  return aboutCenter(start, center, sweepOf(chord, distance(start, center)));
}

/** Returns the direction of an arc or line at its end. */
export const leavingAngle = (start: Vec3, { end, bulge }: Bend): number =>
  normalizeAngle(chordAngle(start, end) + 2 * Math.atan(bulge));
