import { setProps } from "../../../drawing/objects/index.ts";
import type { Polyline, Vertex } from "../../../geometry/curve.ts";
import { polar, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import type { Session } from "../../session.ts";
import { addHeavyPolyline } from "../edit/fitted.ts";
import {
  aboutCenter,
  askAboutCenter,
  type Bend,
  byAngle,
  byMiddle,
  byRadius,
  byTangent,
  leavingAngle,
} from "../prompts/arc-prompts.ts";
import { askDirection, askDistance, askPoint, askTurn, isPoint } from "../prompts/ask.ts";
import { type Dialogue, fail } from "../prompts/dialogue.ts";
import { curveInWorld, draw, LastSegment, noteEnd, thickened } from "../prompts/place.ts";
import { askStart } from "./lines.ts";

const LINE_PROMPT = "Specify next point or [Arc/Close/Halfwidth/Length/Undo/Width] <end>";
const ARC_PROMPT =
  "Specify endpoint of arc or [Angle/CEnter/CLose/Direction/Halfwidth/Line/Radius/Second/Undo/Width] <end>";

export function drawPolyline(session: Session, vertices: readonly Vertex[], closed: boolean): void {
  const curve: Polyline = { kind: "polyline", vertices, closed, normal: Z_AXIS };
  const record =
    session.variables.number("PLINETYPE") === 0
      ? thickened(session, addHeavyPolyline(session.drawing, curveInWorld(session, curve) as Polyline))
      : draw(session, curve);
  if (session.variables.number("PLINEGEN")) setProps(session.drawing, record, { linetypeGeneration: true });
}

type ArcOption = "Angle" | "CEnter" | "Direction" | "Radius" | "Second";

function* askArc(session: Session, option: ArcOption, start: Vec3, heading: number): Dialogue<Bend> {
  const askCenter = () => askPoint(session, "Specify center point of arc", start);
  const askEnd = () => askPoint(session, "Specify endpoint of arc", start);
  const askRadius = () => askDistance(session, "Specify radius of arc", "nonzero");
  const askIncluded = () => askTurn(session, "Specify included angle", start);
  function* askChord(radius: number, included: number): Dialogue<Bend> {
    const direction = (yield* askDirection(session, "Specify direction of chord for arc <current>", start)) ?? heading;
    return byAngle(polar(start, direction, Math.abs(2 * radius * Math.sin(included / 2))), included);
  }
  if (option === "CEnter") return yield* askAboutCenter(session, start, yield* askCenter());
  if (option === "Second")
    return byMiddle(start, yield* askPoint(session, "Specify second point on arc", start), yield* askEnd());
  if (option === "Direction") {
    const direction = yield* askDirection(session, "Specify the tangent direction for the start point of arc", start);
    return byTangent(start, yield* askEnd(), direction);
  }
  if (option === "Radius") {
    const radius = yield* askRadius();
    const end = yield* askPoint(session, "Specify endpoint of arc or [Angle]", start);
    if (isPoint(end)) return byRadius(start, end, radius);
    return yield* askChord(radius, yield* askIncluded());
  }
  const included = yield* askIncluded();
  const end = yield* askPoint(session, "Specify endpoint of arc or [CEnter/Radius]", start);
  if (isPoint(end)) return byAngle(end, included);
  if (end === "CEnter") return aboutCenter(start, yield* askCenter(), included);
  return yield* askChord(yield* askRadius(), included);
}

export function* plineCommand(session: Session): Dialogue {
  const { variables } = session;
  const first = yield* askStart(session, "Specify start point");
  const done: Vertex[] = [];
  let [at, inArcs, closed] = [first, false, false];
  let startWidth = variables.number("PLINEWID");
  let endWidth = startWidth;

  const heading = (): number => {
    const last = done.at(-1);
    return last
      ? leavingAngle(last.point, { end: at, bulge: last.bulge })
      : (session.state(LastSegment).end?.direction ?? 0);
  };
  const extend = ({ end, bulge }: Bend): void => {
    if (!Number.isFinite(bulge)) {
      fail(session, (say) => say.noArc);
      return;
    }
    done.push({ point: at, bulge: Math.abs(bulge) < 1e-14 ? 0 : bulge, startWidth, endWidth });
    at = [end[0], end[1], first[2]];
    startWidth = endWidth;
  };
  const extendTo = (end: Vec3): void => extend(inArcs ? byTangent(at, end, heading()) : { end, bulge: 0 });

  try {
    while (!closed) {
      variables.note("LASTPOINT", at);
      const prompt: typeof ARC_PROMPT | typeof LINE_PROMPT = inArcs ? ARC_PROMPT : LINE_PROMPT;
      const answer = yield* askPoint<typeof ARC_PROMPT | typeof LINE_PROMPT>(session, prompt, at);
      if (answer === undefined) break;
      if (isPoint(answer)) extendTo(answer);
      else if (answer === "Arc" || answer === "Line") inArcs = answer === "Arc";
      else if (answer === "Undo") at = done.pop()?.point ?? at;
      else if (answer === "Length")
        extendTo(polar(at, heading(), yield* askDistance(session, "Specify length of line", "any", at)));
      else if (answer === "Close" || answer === "CLose") {
        closed = done.length > 0;
        if (closed) extendTo(first);
        else fail(session, (say) => say.nothingToClose);
      } else if (answer === "Width" || answer === "Halfwidth") {
        const factor = answer === "Width" ? 1 : 2;
        const start = yield* askDistance(session, "Specify starting width <current>", "notNegative", at);
        startWidth = start === undefined ? startWidth : start * factor;
        const end = yield* askDistance(session, "Specify ending width <the same>", "notNegative", at);
        endWidth = end === undefined ? startWidth : end * factor;
        variables.store("PLINEWID", endWidth);
      } else extend(yield* askArc(session, answer, at, heading()));
    }
  } finally {
    if (done.length) {
      drawPolyline(session, closed ? done : [...done, { point: at, bulge: 0, startWidth: endWidth, endWidth }], closed);
      noteEnd(session, at, heading());
    }
  }
}
