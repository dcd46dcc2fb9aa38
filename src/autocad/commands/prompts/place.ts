// Converts the results of commands from the UCS, in which their prompts work, to world coordinates.
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { addCurve } from "../../../drawing/objects/curve-records.ts";
import { findProp, type PropInputs, schemaOf, setProps } from "../../../drawing/objects/index.ts";
import type { Curve } from "../../../geometry/curve.ts";
import { invert, type Matrix, multiply, transformVector, worldToOcs } from "../../../geometry/matrix.ts";
import { transformCurve } from "../../../geometry/transform.ts";
import { angleOf, ORIGIN, polar, toDegrees, type Vec3 } from "../../../geometry/vector.ts";
import { toWorld, ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";

/** Gives a new entity the current THICKNESS, if it can have one. */
export function thickened({ drawing, variables }: Session, record: DrawingRecord): DrawingRecord {
  const thickness = variables.number("THICKNESS");
  if (thickness && findProp(schemaOf(record), "thickness")) setProps(drawing, record, { thickness });
  return record;
}

export const curveInWorld = (session: Session, curve: Curve): Curve => transformCurve(curve, ucsOf(session));

export function curveInUcs(session: Session, record: DrawingRecord): Curve | undefined {
  const curve = curveOf(session.drawing, record);
  return curve && transformCurve(curve, invert(ucsOf(session)));
}

export function draw(session: Session, curve: Curve): DrawingRecord {
  return thickened(session, addCurve(session.drawing, curveInWorld(session, curve)));
}

/** Converts a direction in the UCS to the angle, in radians, that an entity in the UCS's plane stores. */
export function planeAngle(session: Session, direction: number): number {
  const ucs = ucsOf(session);
  return ucs.x[0] === 1 && ucs.y[1] === 1
    ? direction
    : angleOf(worldToOcs(transformVector(ucs, polar(ORIGIN, direction, 1)), ucs.z));
}

/** Converts radians to degrees, rounded so that a typed value comes back exactly. */
export const degrees = (radians: number): number => Number(toDegrees(radians).toPrecision(14));

/** Returns the props that put a text or an insert at a point of the UCS, along a direction. */
export function placement(session: Session, point: Vec3, direction: number): PropInputs {
  return { normal: ucsOf(session).z, position: toWorld(session, point), rotation: rotationProp(session, direction) };
}

/** Converts a direction in the UCS, if one was given, to an entity's `rotation` prop in degrees. */
export function rotationProp(session: Session, direction: number | undefined): number | undefined {
  return direction === undefined ? undefined : degrees(planeAngle(session, direction));
}

/** Converts a transform that is given in the UCS to the same transform in WCS. */
export function inWorld(session: Session, matrix: Matrix): Matrix {
  const ucs = ucsOf(session);
  return multiply(ucs, matrix, invert(ucs));
}

/** Remembers where the last line or arc ended, in the UCS. Enter at a first prompt continues from there. */
export class LastSegment {
  end: { point: Vec3; direction: number; ofArc: boolean } | undefined;
}

export function noteEnd(session: Session, point: Vec3, direction: number, ofArc = false): void {
  session.state(LastSegment).end = { point, direction, ofArc };
  session.variables.note("LASTPOINT", point);
  session.variables.note("LASTANGLE", direction);
}
