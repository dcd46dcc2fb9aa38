import { UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { addScaled, dot, ORIGIN, polar, subtract, type Vec3 } from "../../geometry/vector.ts";
import { toUser, toWorld } from "../coordinates.ts";
import { runningSnap, snapModesOf, snapPoint } from "../selection/snap.ts";
import type { Session } from "../session.ts";
import type { Answer } from "./queue.ts";
import { parsePoint } from "./typed.ts";

/** Returns the point that a `{pick}` input clicks, in the UCS. */
export function clickedPoint(session: Session, { pick }: { pick: string }): Vec3 {
  const point = parsePoint(session, pick);
  if (!point) throw new UsageError("bad-input", ...messages().autocad.pickIsNoPoint(pick));
  return point;
}

/** Returns the point that a click or typed coordinates give, before any object snap. */
export function rawPoint(session: Session, answer: Answer, base?: Vec3): Vec3 | undefined {
  if (typeof answer === "string") return parsePoint(session, answer, base);
  return "pick" in answer ? clickedPoint(session, answer) : undefined;
}

/** Applies ortho mode: returns the nearest point that lies from `base` along an axis (turned by SNAPANG), in the UCS. */
export function orthoPoint({ variables }: Session, point: Vec3, base: Vec3): Vec3 {
  if (variables.number("ORTHOMODE") === 0) return point;
  const along = polar(ORIGIN, variables.number("SNAPANG"), 1);
  const across: Vec3 = [-along[1], along[0], 0];
  const reach = (axis: Vec3): number => dot(subtract(point, base), axis);
  const axis = Math.abs(reach(along)) >= Math.abs(reach(across)) ? along : across;
  const [x, y] = addScaled(base, axis, reach(axis));
  return [x, y, point[2]];
}

/** Returns a click's point after grid snap and ortho mode are applied. */
function constrainedClick(session: Session, click: Vec3, base?: Vec3): Vec3 {
  const { variables } = session;
  const onGrid = (axis: 0 | 1): number => {
    const step = variables.number("SNAPMODE") * variables.point("SNAPUNIT")[axis];
    const origin = variables.point("SNAPBASE")[axis];
    return step > 0 ? origin + Math.round((click[axis] - origin) / step) * step : click[axis];
  };
  const point: Vec3 = [onGrid(0), onGrid(1), click[2]];
  return base ? orthoPoint(session, point, base) : point;
}

/** Reads the user's answer as a point in the UCS. After a typed snap mode, the next input gives the place to snap at. */
export function answeredPoint(session: Session, answer: Answer, base?: Vec3): Vec3 | undefined {
  const from = base && toWorld(session, base);
  const modes = typeof answer === "string" ? snapModesOf(answer) : undefined;
  if (modes !== undefined) {
    const near = rawPoint(session, session.ask("of", { kind: "point", base }), base);
    const snapped = near && modes !== 0 && snapPoint(session, toWorld(session, near), modes, from);
    return modes === 0 ? near : snapped ? toUser(session, snapped) : undefined;
  }
  const point = rawPoint(session, answer, base);
  if (!point || (typeof answer === "string" && session.variables.number("OSNAPCOORD") !== 0)) return point;
  const world = toWorld(session, point);
  const snapped = runningSnap(session, world, from);
  if (snapped !== world) return toUser(session, snapped);
  return typeof answer === "string" ? point : constrainedClick(session, point, base);
}
