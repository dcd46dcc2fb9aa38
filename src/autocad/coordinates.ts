import type { DrawingRecord } from "../drawing/drawing.ts";
import { numberTag } from "../formats/tags.ts";
import type { Box } from "../geometry/box.ts";
import {
  IDENTITY,
  invert,
  type Matrix,
  multiply,
  ocs,
  rotation,
  transformPoint,
  translation,
  ucs,
} from "../geometry/matrix.ts";
import { add, cross, magnitude, normalize, subtract, type Vec3 } from "../geometry/vector.ts";
import type { VariableContext } from "./variables/context.ts";

/** Returns the matrix from the current UCS to WCS. */
export function ucsOf({ variables }: VariableContext): Matrix {
  const [x, y] = [variables.point("UCSXDIR"), variables.point("UCSYDIR")];
  return magnitude(cross(x, y)) === 0 ? IDENTITY : ucs(variables.point("UCSORG"), x, y);
}

export const toWorld = (session: VariableContext, point: Vec3): Vec3 => transformPoint(ucsOf(session), point);
export const allToWorld = (session: VariableContext, points: readonly Vec3[]): Vec3[] =>
  points.map((point) => toWorld(session, point));

export const toUser = (session: VariableContext, point: Vec3): Vec3 => transformPoint(invert(ucsOf(session)), point);

/** Returns the matrix from the display coordinate system to WCS. */
export function displayOf({ variables }: VariableContext): Matrix {
  const direction = variables.point("VIEWDIR");
  const axes = magnitude(direction) === 0 ? IDENTITY : ocs(normalize(direction));
  return multiply(translation(variables.point("TARGET")), axes, rotation(-variables.number("VIEWTWIST")));
}

/** Returns the drawing units in one pixel of the simulated screen. PICKBOX and APERTURE are measured in pixels. */
export const pixelSize = ({ variables }: VariableContext): number =>
  variables.number("VIEWSIZE") / variables.point("SCREENSIZE")[1];

/** Returns the area that the simulated screen shows, in the UCS. */
export function viewBox(session: VariableContext): Box {
  const [width, height] = session.variables.point("SCREENSIZE");
  const half: Vec3 = [(width / 2) * pixelSize(session), (height / 2) * pixelSize(session), 0];
  const center = session.variables.point("VIEWCTR");
  return { min: subtract(center, half), max: add(center, half) };
}

export const isViewport = ({ type }: DrawingRecord): boolean => type === "VIEWPORT";

/** Returns the viewport that CVPORT names, when a layout is current. */
export function currentViewport({ drawing, variables }: VariableContext): DrawingRecord | undefined {
  if (variables.number("TILEMODE") === 1) return undefined;
  const number = variables.number("CVPORT");
  return drawing
    .entities(drawing.paperSpace)
    .find((record) => isViewport(record) && numberTag(record.tags, 69) === number);
}
