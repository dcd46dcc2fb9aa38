// Handles tangent and perpendicular snaps, whose position is known only once the command has its other points.
import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { distance, type Vec3 } from "../../../geometry/vector.ts";
import { toUser, toWorld } from "../../coordinates.ts";
import { Refusal } from "../../input/initget.ts";
import { SNAP_MODES, snapModesOf, snapPoint } from "../../selection/snap.ts";
import type { Session } from "../../session.ts";
import { type Asked, ask, isPoint, placeOf, readPoint } from "./ask.ts";

/** A point in the UCS. If it has a `snap`, it is only where the object was picked, and the real point is found later. */
export interface Deferred {
  point: Vec3;
  snap?: "tan" | "per";
}

const ROUNDS = 200;

export function askDeferred<Text extends string>(session: Session, text: Text, base?: Vec3): Asked<Deferred, Text> {
  return ask<Deferred, Text>(text, "Invalid point.", { kind: "point" }, function* (reply) {
    const snap = (["tan", "per"] as const).find((mode) => snapModesOf(mode) === snapModesOf(reply.text ?? ""));
    const point = snap ? placeOf(session, yield { text: "to" }) : yield* readPoint(session, reply, base);
    if (!isPoint(point)) return point;
    const touches = !snap || snapPoint(session, toWorld(session, point), SNAP_MODES.nearest);
    return touches ? { point, snap } : new Refusal(`No ${snap.toUpperCase()} snap point found for specified point.`);
  });
}

/** Returns the tangent or perpendicular point on the picked object, as seen from `from`. */
export function snapFrom(session: Session, { point, snap }: Deferred, from: Vec3): Vec3 | undefined {
  if (!snap) return point;
  const mode = snap === "tan" ? SNAP_MODES.tangent : SNAP_MODES.perpendicular;
  const snapped = snapPoint(session, toWorld(session, point), mode, toWorld(session, from));
  return snapped && toUser(session, snapped);
}

/** Repeats `improve` until the points stop moving. */
export function settle(start: Vec3[], improve: (points: Vec3[]) => (Vec3 | undefined)[]): Vec3[] {
  const size = distance(start[0]!, start[1]!);
  for (let [round, points] = [0, start]; round < ROUNDS; round++) {
    const next = improve(points);
    if (!next.every(isPoint)) break;
    if (next.every((point, index) => distance(point, points[index]!) <= size * 1e-11)) return next;
    points = next;
  }
  throw new Unsupported(messages().commands.unsettledSnaps);
}
