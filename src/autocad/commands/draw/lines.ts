import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { currentAppearance } from "../../../drawing/objects/curve-records.ts";
import { VERTEX_FLAGS } from "../../../drawing/objects/entities/vertex.ts";
import { createEntity, ensureSequenceEnd, withField } from "../../../drawing/objects/index.ts";
import { POLYLINE_FLAGS } from "../../../drawing/shapes/curve.ts";
import { addMultiline, multilineStyle } from "../../../editing/multiline.ts";
import { numberTag, tagList } from "../../../formats/tags.ts";
import { closestPoint } from "../../../geometry/closest.ts";
import { line } from "../../../geometry/curve.ts";
import { tangentAt } from "../../../geometry/evaluate.ts";
import { transformVector } from "../../../geometry/matrix.ts";
import {
  add,
  addScaled,
  angleOf,
  normalize,
  ORIGIN,
  polar,
  samePoint,
  subtract,
  type Vec3,
} from "../../../geometry/vector.ts";
import { allToWorld, toWorld, ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askDirection, askDistance, askInteger, askName, askNumber, askPoint, isPoint } from "../prompts/ask.ts";
import { askObject, pickedPiece } from "../prompts/ask-objects.ts";
import { askMode, remembered } from "../prompts/ask-settings.ts";
import { askDeferred, settle, snapFrom } from "../prompts/deferred.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { draw, LastSegment, noteEnd, thickened } from "../prompts/place.ts";

/** Asks for the first point of a line or polyline. Enter takes the end of the last one drawn. */
export function* askStart(session: Session, text: string): Dialogue<Vec3> {
  const { end } = session.state(LastSegment);
  return end ? ((yield* askPoint(session, `${text} <continue>`)) ?? end.point) : yield* askPoint(session, text);
}

/** Asks for LINE's first point, and also its second if a tangent or perpendicular snap, or a preceding arc, needs that. */
function* askOpening(session: Session): Dialogue<Vec3[]> {
  const { end } = session.state(LastSegment);
  const first = yield* askDeferred(session, end ? "Specify first point <continue>" : "Specify first point");
  if (!first) {
    const { point, direction, ofArc } = end!;
    return ofArc
      ? [point, polar(point, direction, yield* askDistance(session, "Length of line", "any", point))]
      : [point];
  }
  if (!first.snap) return [first.point];
  const second = yield* askDeferred(session, "Specify next point", first.point);
  return settle([first.point, second.point], ([, to]) => {
    const from = snapFrom(session, first, to!);
    return [from, from && snapFrom(session, second, from)];
  });
}

function* drawLines(session: Session): Dialogue {
  const opening = yield* askOpening(session);
  const points = opening.splice(0, 1);
  const lines: DrawingRecord[] = [];
  for (;;) {
    const from = points.at(-1)!;
    const text = lines.length > 1 ? "Specify next point or [Close/Undo] <end>" : "Specify next point or [Undo] <end>";
    const answer = opening.pop() ?? (yield* askPoint(session, text, from));
    if (answer === undefined) return;
    if (answer === "Undo") {
      points.pop();
      if (lines.length) session.drawing.remove(lines.pop()!);
      else points.push(yield* askStart(session, "Specify first point"));
      session.variables.note("LASTPOINT", points.at(-1)!);
      continue;
    }
    const to = answer === "Close" ? points[0]! : answer;
    lines.push(draw(session, line(from, to)));
    noteEnd(session, to, angleOf(subtract(to, from)));
    if (answer === "Close") return;
    points.push(to);
  }
}

/** Draws a RAY or XLINE for each through point. `aim` gives its origin and direction. */
function* drawEndless(session: Session, bothWays: boolean, aim: (through: Vec3) => [Vec3, Vec3]): Dialogue {
  for (;;) {
    const through = yield* askPoint(session, "Specify through point <end>");
    if (!through) return;
    const [origin, direction] = aim(through);
    if (samePoint(direction, ORIGIN)) fail(session, (say) => say.throughPoint);
    else draw(session, { kind: "ray", origin, direction: normalize(direction), bothWays });
  }
}

function* drawOffsetXlines(session: Session): Dialogue {
  const { variables } = session;
  const typed = yield* askDistance(session, "Specify offset distance or [Through] <last>");
  if (typed !== undefined) variables.store("OFFSETDIST", typed === "Through" ? -1 : typed);
  const gap = variables.number("OFFSETDIST");
  for (;;) {
    const pick = yield* askObject(session, "Select a line object <end>", "read");
    if (!pick) return;
    const curve = pickedPiece(session, pick);
    if (curve?.kind !== "line" && curve?.kind !== "ray") return fail(session, (say) => say.notLine);
    const side = yield* askPoint(session, "Specify side to offset");
    const foot = closestPoint(curve, side, true);
    const origin = gap > 0 ? addScaled(foot, normalize(subtract(side, foot)), gap) : side;
    draw(session, { kind: "ray", origin, direction: tangentAt(curve, 0), bothWays: true });
  }
}

function* drawXlines(session: Session): Dialogue {
  const answer = yield* askPoint(session, "Specify a point or [Hor/Ver/Ang/Bisect/Offset]");
  if (isPoint(answer)) return yield* drawEndless(session, true, (through) => [answer, subtract(through, answer)]);
  if (answer === "Offset") return yield* drawOffsetXlines(session);
  if (answer === "Bisect") {
    const vertex = yield* askPoint(session, "Specify angle vertex point");
    const side = normalize(subtract(yield* askPoint(session, "Specify angle start point", vertex), vertex));
    return yield* drawEndless(session, true, (end) => [vertex, add(side, normalize(subtract(end, vertex)))]);
  }
  const fixed = answer === "Hor" ? 0 : Math.PI / 2;
  const angle = answer === "Ang" ? yield* askDirection(session, "Enter angle of xline or [Reference] <0>") : fixed;
  if (angle === "Reference") throw missingOption(session, angle);
  yield* drawEndless(session, true, (through) => [through, polar(ORIGIN, angle ?? 0, 1)]);
}

/** Asks for points, with Close and Undo options. `make` gets them in WCS, even if the command is cancelled. */
function* askPath(session: Session, start: Vec3, make: (points: Vec3[], closed: boolean) => void): Dialogue {
  const points = [start];
  let closed = false;
  try {
    while (!closed) {
      const answer = yield* askPoint(session, "Specify endpoint of line or [Close/Undo] <end>", points.at(-1));
      if (answer === undefined) break;
      if (isPoint(answer)) points.push(answer);
      else if (answer === "Close") closed = true;
      else if (points.length > 1) points.pop();
    }
  } finally {
    if (points.length > 1) make(allToWorld(session, points), closed);
  }
}

function* askMultilineStart(session: Session): Dialogue<Vec3 | undefined> {
  for (;;) {
    const answer = yield* askPoint(session, "Specify start point or [Justification/Scale/STyle] <end>");
    if (isPoint(answer) || answer === undefined) return answer;
    if (answer === "Justification") {
      const lines = ["Top", "Zero", "Bottom"];
      yield* askMode(session, "CMLJUST", "Enter justification type [Top/Zero/Bottom] <current>", lines);
    } else if (answer === "Scale") remembered(session, "CMLSCALE", yield* askNumber("Enter mline scale <current>"));
    else {
      const name = yield* askName("Enter mline style name");
      if (name && !multilineStyle(session.drawing, name)) fail(session, (say) => say.noMultilineStyle(name));
      else if (name) session.setVar("CMLSTYLE", name);
    }
  }
}

function* drawMultiline(session: Session): Dialogue {
  const { drawing, variables } = session;
  const start = yield* askMultilineStart(session);
  if (!start) return;
  const style = multilineStyle(drawing, variables.text("CMLSTYLE"));
  if (!style) return fail(session, (say) => say.noMultilineStyle(variables.text("CMLSTYLE")));
  if (numberTag(style.tags, 70) & 1 || numberTag(style.tags, 51) !== 90 || numberTag(style.tags, 52) !== 90)
    throw missingOption(session, messages().commands.filledStyle);
  const settings = {
    style,
    normal: ucsOf(session).z,
    scale: variables.number("CMLSCALE"),
    justification: variables.number("CMLJUST"),
  };
  yield* askPath(session, start, (points, closed) => addMultiline(drawing, { points, closed, ...settings }));
}

/** A corner of a face. `hidden` makes the edge that starts at it invisible. */
interface Corner {
  point: Vec3 | undefined;
  hidden: boolean;
}

function* askCorner(session: Session, isFace: boolean, which: string, otherwise = ""): Dialogue<Corner> {
  for (let hidden = false; ; hidden = true) {
    const prompt: string = `Specify ${which} point${isFace ? " or [Invisible]" : ""}${otherwise}`;
    const answer: Vec3 | string | undefined = yield* askPoint(session, prompt);
    if (typeof answer !== "string") return { point: answer, hidden };
  }
}

/** Runs SOLID or 3DFACE. Each face after the first starts from the last two corners of the one before. */
function* drawFaces(session: Session, type: "solid" | "3dface"): Dialogue {
  const { drawing } = session;
  const isFace = type === "3dface";
  let corners = [yield* askCorner(session, isFace, "first"), yield* askCorner(session, isFace, "second")];
  for (;;) {
    const third = yield* askCorner(session, isFace, "third", " <exit>");
    if (!third.point) return;
    const fourth = yield* askCorner(session, isFace, "fourth", " <three sides>");
    fourth.point ??= third.point;
    const all = [...corners, third, fourth];
    const points = all.map(({ point }) => toWorld(session, point!));
    const record = createEntity(drawing, type, { normal: isFace ? undefined : ucsOf(session).z, points });
    const hiddenEdges = all.reduce((bits, { hidden }, index) => bits | (Number(hidden) << index), 0);
    if (hiddenEdges) drawing.update(record, withField(record, 70, hiddenEdges));
    thickened(session, record);
    corners = [third, fourth];
  }
}

/** Runs SPLINE. Lisp gets the prompts from before AutoCAD 2011, which end with the two tangents. */
function* drawSpline(session: Session, { modern }: { modern: boolean }): Dialogue {
  if (modern) throw missingOption(session, "initcommandversion");
  guess(session);
  const first = yield* askPoint(session, "Specify first point or [Object]");
  if (first === "Object") throw missingOption(session, first);
  const points = [first, yield* askPoint(session, "Specify next point", first)];
  let closed = false;
  while (!closed) {
    const answer = yield* askPoint(session, "Specify next point or [Close/Fit/Undo] <start tangent>", points.at(-1));
    if (answer === undefined) break;
    if (isPoint(answer)) points.push(answer);
    else if (answer === "Close") closed = true;
    else if (answer === "Undo") points.splice(Math.max(2, points.length - 1));
    else if (yield* askNumber("Specify fit tolerance <0>", "notNegative"))
      throw missingOption(session, messages().commands.fitTolerance);
  }
  const start = yield* askPoint(session, "Specify start tangent <none>", first);
  const end = closed ? undefined : yield* askPoint(session, "Specify end tangent <none>", points.at(-1));
  const inWorld = (from: Vec3, to: Vec3): Vec3 => normalize(transformVector(ucsOf(session), subtract(to, from)));
  createEntity(session.drawing, "spline", {
    fitPoints: points.map((point) => toWorld(session, point)),
    closed,
    startTangent: start && inWorld(start, first),
    endTangent: end && inWorld(points.at(-1)!, end),
  });
}

export const LINE_COMMANDS: CommandTable = {
  LINE: drawLines,
  XLINE: drawXlines,
  *RAY(session: Session) {
    const origin = yield* askPoint(session, "Specify start point");
    yield* drawEndless(session, false, (through) => [origin, subtract(through, origin)]);
  },
  *POINT(session: Session) {
    const position = toWorld(session, yield* askPoint(session, "Specify a point"));
    thickened(session, createEntity(session.drawing, "point", { position, normal: ucsOf(session).z }));
  },
  *"3DPOLY"(session: Session) {
    const start = yield* askPoint(session, "Specify start point of polyline");
    yield* askPath(session, start, (points, closed) => createEntity(session.drawing, "polyline3d", { points, closed }));
  },
  SOLID: (session: Session) => drawFaces(session, "solid"),
  *"3DMESH"(session: Session) {
    const rows = yield* askInteger("Enter size of mesh in M direction", 2, 256);
    const columns = yield* askInteger("Enter size of mesh in N direction", 2, 256);
    const points: Vec3[] = [];
    while (points.length < rows * columns)
      points.push(toWorld(session, yield* askPoint(session, "Specify location for vertex")));
    const { drawing } = session;
    const head = currentAppearance(drawing);
    const size = tagList([70, POLYLINE_FLAGS.mesh], [71, rows], [72, columns]);
    const body = tagList([100, "AcDbPolygonMesh"], [66, 1], [10, ORIGIN], ...size);
    const mesh = drawing.add("POLYLINE", [...head, ...body]);
    const markers = tagList([100, "AcDbVertex"], [100, "AcDbPolygonMeshVertex"]);
    for (const point of points)
      drawing.add("VERTEX", [...head, ...markers, [10, point], [70, VERTEX_FLAGS.mesh]], mesh);
    ensureSequenceEnd(drawing, mesh);
  },
  "3DFACE": (session: Session) => drawFaces(session, "3dface"),
  SPLINE: drawSpline,
  MLINE: drawMultiline,
};
