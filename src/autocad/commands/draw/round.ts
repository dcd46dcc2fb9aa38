import { messages } from "../../../base/messages/messages.ts";
import { closestPoint } from "../../../geometry/closest.ts";
import { type Curve, circle, ellipse } from "../../../geometry/curve.ts";
import { intersections } from "../../../geometry/intersect.ts";
import { minimumBy } from "../../../geometry/numeric.ts";
import { offsetCurve } from "../../../geometry/offset.ts";
import { arcThrough, bulgeSegment, facingUp } from "../../../geometry/segments.ts";
import { distance, midpoint, ORIGIN, polar, samePoint, TAU, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { toUser } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import {
  askAboutCenter,
  type Bend,
  byAngle,
  byMiddle,
  byRadius,
  byTangent,
  chordAngle,
  leavingAngle,
  towardPoint,
} from "../prompts/arc-prompts.ts";
import { askDirection, askDistance, askPoint, askTurn, isPoint } from "../prompts/ask.ts";
import { askObject } from "../prompts/ask-objects.ts";
import { askDeferred, type Deferred, settle, snapFrom } from "../prompts/deferred.ts";
import { type CommandTable, type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";
import { curveInUcs, draw, LastSegment, noteEnd } from "../prompts/place.ts";

function* askArcBetween(session: Session, start: Vec3): Dialogue<Bend> {
  const end = yield* askPoint(session, "Specify end point of arc", start);
  const answer = yield* askPoint(session, "Specify center point of arc or [Angle/Direction/Radius]");
  if (isPoint(answer)) return towardPoint(start, answer, end);
  if (answer === "Angle") return byAngle(end, yield* askTurn(session, "Specify included angle", start));
  if (answer === "Radius")
    return byRadius(start, end, yield* askDistance(session, "Specify radius of arc", "nonzero", end));
  const direction = yield* askDirection(session, "Specify tangent direction for the start point of arc", start);
  return byTangent(start, end, direction);
}

function* askArc(session: Session): Dialogue<[Vec3, Bend]> {
  const last = session.state(LastSegment).end;
  const askCenter = () => askPoint(session, "Specify center point of arc");
  const start = yield* askPoint(
    session,
    last ? "Specify start point of arc or [Center] <continue>" : "Specify start point of arc or [Center]",
  );
  if (!start)
    return [last!.point, byTangent(last!.point, yield* askPoint(session, "Specify end point of arc"), last!.direction)];
  if (start === "Center") {
    const center = yield* askCenter();
    const from = yield* askPoint(session, "Specify start point of arc", center);
    return [from, yield* askAboutCenter(session, from, center)];
  }
  const second = yield* askPoint(session, "Specify second point of arc or [Center/End]", start);
  if (second === "Center") return [start, yield* askAboutCenter(session, start, yield* askCenter())];
  if (second === "End") return [start, yield* askArcBetween(session, start)];
  return [start, byMiddle(start, second, yield* askPoint(session, "Specify end point of arc", second))];
}

function* drawArc(session: Session): Dialogue {
  const [start, bend] = yield* askArc(session);
  const end: Vec3 = [bend.end[0], bend.end[1], start[2]];
  const segment =
    Number.isFinite(bend.bulge) && !samePoint(start, end) ? bulgeSegment(start, end, bend.bulge) : undefined;
  if (segment?.kind !== "arc") return fail(session, (say) => say.noArc);
  draw(session, facingUp(segment));
  noteEnd(session, end, leavingAngle(start, bend), true);
}

function* askTangent(session: Session, which: string): Dialogue<{ curve: Curve; near: Vec3 }> {
  const { record, point } = yield* askObject(session, `Specify point on object for ${which} tangent of circle`, "read");
  const curve = curveInUcs(session, record);
  if (!point || !curve || !["line", "arc", "ray"].includes(curve.kind))
    throw missingOption(session, messages().commands.tangentOn(record.type));
  return { curve, near: toUser(session, point) };
}

/** Asks for two objects and a radius, and finds the circle that touches both nearest to where they were picked. */
function* askTangentCircle(session: Session): Dialogue<[Vec3, number] | undefined> {
  const tangents = [yield* askTangent(session, "first"), yield* askTangent(session, "second")] as const;
  const radius =
    (yield* askDistance(session, "Specify radius of circle <last>")) ?? session.variables.number("CIRCLERAD");
  const [firsts = [], seconds = []] = tangents.map(({ curve }) =>
    [radius, -radius].flatMap((by) => offsetCurve(curve, by)),
  );
  const endless = { extendFirst: true, extendSecond: true };
  const centers = firsts.flatMap((a) => seconds.flatMap((b) => intersections(a, b, endless).map(({ point }) => point)));
  const miss = (center: Vec3): number =>
    tangents.reduce((sum, { curve, near }) => sum + distance(closestPoint(curve, center, true), near), 0);
  const best = minimumBy(centers, miss);
  return best && [best, radius];
}

function* askCircleThrough(session: Session): Dialogue<[Vec3, number] | undefined> {
  const picks: Deferred[] = [];
  for (const which of ["first", "second", "third"] as const)
    picks.push(yield* askDeferred(session, `Specify ${which} point on circle`, picks.at(-1)?.point));
  if (picks.some(({ snap }) => snap === "per")) throw missingOption(session, messages().commands.perpendicularSnap);
  const through = ([a, b, c]: Vec3[]) => a && b && c && arcThrough(a, b, c);
  let points = picks.map(({ point }) => point);
  // A circle touches an object at the foot of the perpendicular from its centre.
  if (picks.some(({ snap }) => snap))
    points = settle(points, (estimate) => {
      const center = through(estimate)?.center;
      return picks.map(({ point, snap }) => center && snapFrom(session, { point, snap: snap && "per" }, center));
    });
  const arc = through(points);
  return arc && [arc.center, arc.radius];
}

function* askCircle(session: Session): Dialogue<[center: Vec3, radius: number] | undefined> {
  const center = yield* askPoint(session, "Specify center point for circle or [3P/2P/Ttr]");
  if (center === "Ttr") return yield* askTangentCircle(session);
  if (center === "3P") return yield* askCircleThrough(session);
  if (center === "2P") {
    const first = yield* askPoint(session, "Specify first point on circle");
    const second = yield* askPoint(session, "Specify second point on circle", first);
    return [midpoint(first, second), distance(first, second) / 2];
  }
  const last = session.variables.number("CIRCLERAD");
  const prompt = last ? "Specify radius of circle or [Diameter] <last>" : "Specify radius of circle or [Diameter]";
  const radius = yield* askDistance(session, prompt, "positive", center);
  if (radius !== "Diameter") return [center, radius ?? last];
  const diameter = yield* askDistance(session, "Specify diameter of circle <last>", "positive", center);
  return [center, diameter === undefined ? last : diameter / 2];
}

function* drawCircle(session: Session): Dialogue {
  const [center, radius] = (yield* askCircle(session)) ?? [];
  if (!center || !radius) return fail(session, (say) => say.noCircle);
  draw(session, circle(center, radius));
  session.variables.store("CIRCLERAD", radius);
}

/** Asks where an elliptical arc starts and ends, and returns its parameters. Typed angles count from the major axis. */
function* askEllipseRange(session: Session, ratio: number): Dialogue<[number, number]> {
  const parameter = (angle: number): number => Math.atan2(Math.sin(angle), ratio * Math.cos(angle));
  const start = yield* askTurn(session, "Specify start angle or [Parameter]");
  if (start === "Parameter")
    return [yield* askTurn(session, "Specify start parameter"), yield* askTurn(session, "Specify end parameter")];
  const end = yield* askTurn(session, "Specify end angle or [Parameter/Included]");
  if (end === "Parameter") return [parameter(start), yield* askTurn(session, "Specify end parameter")];
  const last = end === "Included" ? start + (yield* askTurn(session, "Specify included angle for arc")) : end;
  return [parameter(start), parameter(last)];
}

/** The direction of an isometric circle's long axis in the left, top and right planes. */
const ISOCIRCLE_AXES = [120, 0, 60].map(toRadians);

function* drawIsocircle(session: Session): Dialogue {
  const { variables } = session;
  if (!variables.number("SNAPSTYL")) return fail(session, (say) => say.needsIsometric);
  const center = yield* askPoint(session, "Specify center of isocircle");
  const answer = yield* askDistance(session, "Specify radius of isocircle or [Diameter]", "positive", center);
  const radius =
    answer === "Diameter"
      ? (yield* askDistance(session, "Specify diameter of isocircle", "positive", center)) / 2
      : answer;
  const axis = polar(ORIGIN, ISOCIRCLE_AXES[variables.number("SNAPISOPAIR")]!, radius * Math.sqrt(1.5));
  draw(session, ellipse(center, axis, Math.sqrt(1 / 3), 0, TAU));
}

function* drawEllipse(session: Session): Dialogue {
  if (session.variables.number("PELLIPSE")) throw missingOption(session, "PELLIPSE 1");
  const opening = yield* askPoint(session, "Specify axis endpoint of ellipse or [Arc/Center/Isocircle]");
  if (opening === "Isocircle") return yield* drawIsocircle(session);
  const first =
    opening === "Arc" ? yield* askPoint(session, "Specify axis endpoint of elliptical arc or [Center]") : opening;
  const from = isPoint(first) ? first : yield* askPoint(session, "Specify center of ellipse");
  const to = yield* askPoint(session, "Specify endpoint of axis", from);
  const center = isPoint(first) ? midpoint(from, to) : from;
  const half = distance(center, to);
  const answer = yield* askDistance(session, "Specify distance to other axis or [Rotation]", "positive", center);
  const other =
    answer === "Rotation"
      ? half * Math.abs(Math.cos(yield* askTurn(session, "Specify rotation around major axis")))
      : answer;
  if (half === 0) return fail(session, (say) => say.noAxis);
  const direction = chordAngle(center, isPoint(first) ? from : to) + (other > half ? Math.PI / 2 : 0);
  const ratio = Math.min(half, other) / Math.max(half, other);
  const [start, end] = opening === "Arc" ? yield* askEllipseRange(session, ratio) : [0, TAU];
  draw(session, ellipse(center, polar(ORIGIN, direction, Math.max(half, other)), ratio, start, end));
}

export const ROUND_COMMANDS: CommandTable = { ARC: drawArc, CIRCLE: drawCircle, ELLIPSE: drawEllipse };
