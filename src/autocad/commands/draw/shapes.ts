// The commands that draw closed polylines, such as rectangles and polygons.

import { messages } from "../../../base/messages/messages.ts";
import type { Vertex } from "../../../geometry/curve.ts";
import { rotation, transformPoint } from "../../../geometry/matrix.ts";
import { addScaled, distance, midpoint, normalize, polar, subtract, TAU, type Vec3 } from "../../../geometry/vector.ts";
import type { Session } from "../../session.ts";
import { chordAngle } from "../prompts/arc-prompts.ts";
import {
  askDirection,
  askDistance,
  askInteger,
  askKeyword,
  askNumber,
  askPoint,
  askPointOrNumber,
  isPoint,
} from "../prompts/ask.ts";
import { remembered } from "../prompts/ask-settings.ts";
import { type CommandTable, type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";
import { drawPolyline, plineCommand } from "./pline.ts";

const vertex = (point: Vec3, bulge = 0, width = 0): Vertex => ({ point, bulge, startWidth: width, endWidth: width });

/** The settings that RECTANG keeps from one use to the next. */
class RectangleSettings {
  /** The distances from each corner at which its chamfer or fillet starts and ends. */
  cuts: [number, number] = [0, 0];
  rounded = false;
  width = 0;
  rotation = 0;
  size: [number, number] = [10, 10];
}

function cutCorners(corners: Vec3[], { cuts, rounded, width }: RectangleSettings, turn: number): Vertex[] {
  const shortest = Math.min(distance(corners[0]!, corners[1]!), distance(corners[1]!, corners[2]!));
  const total = cuts[0] + cuts[1];
  if (total === 0 || total > shortest) return corners.map((corner) => vertex(corner, 0, width));
  return corners.flatMap((corner, index) => {
    const next = corners[(index + 1) % 4]!;
    const along = normalize(subtract(next, corner));
    const bulge = rounded ? turn * Math.tan(Math.PI / 8) : 0;
    return [
      vertex(addScaled(corner, along, cuts[1]), 0, width),
      vertex(addScaled(next, along, -cuts[0]), bulge, width),
    ];
  });
}

function* askFirstCorner(session: Session, settings: RectangleSettings): Dialogue<Vec3> {
  const askSize = (what: string) => askDistance(session, `Specify ${what} for rectangles <current>`, "notNegative");
  for (;;) {
    const answer = yield* askPoint(session, "Specify first corner point or [Chamfer/Elevation/Fillet/Thickness/Width]");
    if (isPoint(answer)) return answer;
    if (answer === "Width") settings.width = (yield* askSize("line width")) ?? settings.width;
    else if (answer === "Fillet" || answer === "Chamfer") {
      settings.rounded = answer === "Fillet";
      const first = (yield* askSize(settings.rounded ? "fillet radius" : "first chamfer distance")) ?? settings.cuts[0];
      settings.cuts = [first, settings.rounded ? first : ((yield* askSize("second chamfer distance")) ?? first)];
    } else if (yield* askSize(answer)) throw missingOption(session, answer);
  }
}

/** Asks for a rectangle's size. Returns its signed length and width along its own axes. */
function* askRectangleSize(session: Session, settings: RectangleSettings, first: Vec3): Dialogue<[number, number]> {
  for (let sized = false; ; ) {
    const answer = yield* askPoint(session, "Specify other corner point or [Area/Dimensions/Rotation]", first);
    if (isPoint(answer)) {
      const [x, y] = subtract(transformPoint(rotation(-settings.rotation, first), answer), first);
      return sized ? [settings.size[0] * (x < 0 ? -1 : 1), settings.size[1] * (y < 0 ? -1 : 1)] : [x, y];
    }
    if (answer === "Rotation")
      settings.rotation =
        (yield* askDirection(session, "Specify rotation angle <current>", first)) ?? settings.rotation;
    else if (answer === "Dimensions") {
      const length = (yield* askDistance(session, "Specify length for rectangles <last>")) ?? settings.size[0];
      const width = (yield* askDistance(session, "Specify width for rectangles <last>")) ?? settings.size[1];
      settings.size = [length, width];
      sized = true;
    } else {
      if (settings.cuts[0] || settings.cuts[1]) throw missingOption(session, messages().commands.areaWithCorners);
      const area = (yield* askNumber("Enter area of rectangle in current units <100>", "positive")) ?? 100;
      const known = yield* askKeyword("Calculate rectangle dimensions based on [Length/Width] <Length>");
      const side = (yield* askDistance(session, "Enter rectangle side <10>")) ?? 10;
      return known === "Width" ? [area / side, side] : [side, area / side];
    }
  }
}

function* drawRectangle(session: Session): Dialogue {
  const settings = session.state(RectangleSettings);
  const first = yield* askFirstCorner(session, settings);
  const [length, width] = yield* askRectangleSize(session, settings, first);
  const [x, y, z] = first;
  const upright: Vec3[] = [first, [x + length, y, z], [x + length, y + width, z], [x, y + width, z]];
  const corners = settings.rotation
    ? upright.map((corner) => transformPoint(rotation(settings.rotation, first), corner))
    : upright;
  drawPolyline(session, cutCorners(corners, settings, Math.sign(length * width)), true);
}

/** Asks for a regular polygon. Returns its centre and its first vertex. */
function* askPolygon(session: Session, sides: number): Dialogue<[Vec3, Vec3]> {
  const half = Math.PI / sides;
  const center = yield* askPoint(session, "Specify center of polygon or [Edge]");
  if (center === "Edge") {
    const first = yield* askPoint(session, "Specify first endpoint of edge");
    const second = yield* askPoint(session, "Specify second endpoint of edge", first);
    const apothem = distance(first, second) / 2 / Math.tan(half);
    return [polar(midpoint(first, second), chordAngle(first, second) + Math.PI / 2, apothem), first];
  }
  const outside = (yield* askKeyword("Enter an option [Inscribed/Circumscribed] <I>")) === "Circumscribed";
  const answer = yield* askPointOrNumber(session, "Specify radius of circle", center);
  const radius = (isPoint(answer) ? distance(center, answer) : answer) / (outside ? Math.cos(half) : 1);
  // If the radius is typed, the polygon's bottom edge is horizontal.
  const direction = isPoint(answer) ? chordAngle(center, answer) + (outside ? half : 0) : half - Math.PI / 2;
  return [center, polar(center, direction, Math.max(radius, 0))];
}

function* drawPolygon(session: Session): Dialogue {
  const sides = remembered(session, "POLYSIDES", yield* askInteger("Enter number of sides <last>", 3, 1024));
  const [center, first] = yield* askPolygon(session, sides);
  if (distance(center, first) === 0) return fail(session, (say) => say.mustBePositive);
  const corner = (index: number): Vec3 => transformPoint(rotation((TAU * index) / sides, center), first);
  const vertices = Array.from({ length: sides }, (_, index) => vertex(corner(index)));
  drawPolyline(session, vertices, true);
}

function* drawDonuts(session: Session): Dialogue {
  const { variables } = session;
  const inside =
    (yield* askDistance(session, "Specify inside diameter of donut <last>", "notNegative")) ??
    variables.number("DONUTID");
  const outside =
    (yield* askDistance(session, "Specify outside diameter of donut <last>")) ?? variables.number("DONUTOD");
  variables.store("DONUTID", Math.min(inside, outside));
  variables.store("DONUTOD", Math.max(inside, outside));
  for (;;) {
    const center = yield* askPoint(session, "Specify center of donut or <exit>");
    if (!center) return;
    const end = (side: number) =>
      vertex(polar(center, side, (inside + outside) / 4), 1, Math.abs(outside - inside) / 2);
    drawPolyline(session, [end(Math.PI), end(0)], true);
  }
}

export const POLYLINE_COMMANDS: CommandTable = {
  PLINE: plineCommand,
  RECTANG: drawRectangle,
  RECTANGLE: drawRectangle,
  POLYGON: drawPolygon,
  DONUT: drawDonuts,
  DOUGHNUT: drawDonuts,
};
