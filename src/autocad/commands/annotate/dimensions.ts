import { messages } from "../../../base/messages/messages.ts";
import { addDimension, type DimensionGeometry, radialAt } from "../../../drawing/dimensions/dimension.ts";
import { dimensionKind } from "../../../drawing/dimensions/measure.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { isDimension } from "../../../drawing/objects/index.ts";
import { addLeader, type LeaderSpec } from "../../../editing/leader.ts";
import { numberTag, pointTag } from "../../../formats/tags.ts";
import { closestParam } from "../../../geometry/closest.ts";
import { type Curve, line } from "../../../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint } from "../../../geometry/evaluate.ts";
import { facingUp } from "../../../geometry/segments.ts";
import { dot, ORIGIN, polar, subtract, toRadians, type Vec3, Z_AXIS } from "../../../geometry/vector.ts";
import { allToWorld, toUser, toWorld, ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { chordAngle } from "../prompts/arc-prompts.ts";
import { askDirection, askDistance, askKeyword, askPoint, askText, isPoint } from "../prompts/ask.ts";
import { askObject, type Pick, pickedPiece } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, guess, missingOption } from "../prompts/dialogue.ts";
import { draw, planeAngle } from "../prompts/place.ts";
import { annotateLike, paperFactor } from "./scales.ts";
import { askLines } from "./text.ts";

interface Wording {
  text?: string;
  textRotation?: number;
}

/** A dimension as the user's answers describe it, in the UCS. */
export interface Sketch extends Wording {
  geometry: DimensionGeometry;
}

type Linear = Extract<DimensionGeometry, { kind: "linear" }>;

/** Remembers the last dimension, which DIMCONTINUE and DIMBASELINE continue from. */
class LastDimension {
  linear: Linear | undefined;
}

const currentStyle = ({ drawing, variables }: Session): DrawingRecord | undefined =>
  drawing.tableEntry("DIMSTYLE", variables.text("DIMSTYLE"));

/** Returns the factor for the sizes in dimension variables: DIMSCALE, or the annotation scale if that is 0. */
const overallScale = (session: Session): number =>
  session.variables.number("DIMSCALE") || paperFactor(session, currentStyle(session));

export function drawDimension(session: Session, { geometry, text, textRotation }: Sketch): void {
  const inWorld = (value: unknown): unknown => {
    if (!isPoint(value)) return value;
    return typeof value[0] === "number" ? toWorld(session, value) : value.map(inWorld);
  };
  const world = Object.fromEntries(
    Object.entries(geometry).map(([key, value]) => [key, inWorld(value)]),
  ) as DimensionGeometry;
  const layer = session.drawing.tableEntry("LAYER", session.variables.text("DIMLAYER"))?.name;
  const turned = geometry.kind === "linear" ? { rotation: planeAngle(session, geometry.rotation) } : {};
  const record = addDimension(session.drawing, {
    ...world,
    ...turned,
    text,
    textRotation,
    layer,
    normal: ucsOf(session).z,
    horizontal: planeAngle(session, 0),
  });
  annotateLike(session, record, currentStyle(session));
  const last = session.state(LastDimension);
  if (geometry.kind === "linear") last.linear = geometry;
  if (geometry.kind === "aligned")
    last.linear = { ...geometry, kind: "linear", rotation: chordAngle(geometry.first, geometry.second) };
}

/** Asks for the dimension line's location, or one of the command's own `options`. Text options are stored in `wording`. */
function* askLocation(session: Session, wording: Wording, options = ""): Dialogue<Vec3 | string> {
  for (;;) {
    const answer: Vec3 | string = yield* askPoint(
      session,
      `Specify dimension line location or [Mtext/Text/Angle${options}]`,
    );
    if (answer === "Mtext" || answer === "Text") wording.text = (yield* askText("Enter dimension text")) || undefined;
    else if (answer === "Angle") wording.textRotation = yield* askDirection(session, "Specify angle of dimension text");
    else return answer;
  }
}

const askPlace = (session: Session, wording: Wording) => askLocation(session, wording) as Dialogue<Vec3>;

/** Returns the line, arc or circle that was picked. For a polyline, it is the picked segment. */
function pickedSegment(session: Session, pick: Pick): Curve | undefined {
  const curve = pickedPiece(session, pick);
  return curve?.kind === "line" || curve?.kind === "arc" ? curve : undefined;
}

function* askSegment(session: Session, text: string, ...kinds: string[]): Dialogue<Curve | undefined> {
  const objection = (record: DrawingRecord) => !pickedSegment(session, { record }) && messages().commands.notSegment;
  const segment = pickedSegment(session, yield* askObject(session, text, "read", objection));
  return segment && kinds.includes(segment.kind)
    ? segment
    : void fail(session, (say) => (kinds.includes("line") ? say.notLine : say.notRound));
}

/** Asks for the two points that a dimension measures. A picked circle is measured along the angle `across`. */
function* askOrigins(session: Session, across?: number): Dialogue<[Vec3, Vec3]> {
  const first = yield* askPoint(session, "Specify first extension line origin or <select object>");
  if (first) return [first, yield* askPoint(session, "Specify second extension line origin", first)];
  const segment = (yield* askSegment(session, "Select object to dimension", "line", "arc"))!;
  if (segment.kind !== "arc" || !isClosed(segment)) return [startPoint(segment), endPoint(segment)];
  if (across === undefined) throw missingOption(session, messages().commands.circleWithoutDirection);
  return [polar(segment.center, across, -segment.radius), polar(segment.center, across, segment.radius)];
}

/** Chooses a linear dimension's rotation: vertical if its line lies beside the points, horizontal if above or below. */
function naturalRotation(first: Vec3, second: Vec3, location: Vec3): number {
  const outside = (axis: 0 | 1): number => {
    const [low, high] = [Math.min(first[axis], second[axis]), Math.max(first[axis], second[axis])];
    return Math.max(low - location[axis], location[axis] - high, 0);
  };
  const isUpright = first[0] === second[0] || (first[1] !== second[1] && outside(0) > outside(1));
  return isUpright ? Math.PI / 2 : 0;
}

function* askLinear(session: Session, fixed?: number): Dialogue<Sketch> {
  const [first, second] = yield* askOrigins(session, fixed);
  const wording: Wording = {};
  for (let rotation = fixed; ; ) {
    const answer = yield* askLocation(session, wording, "/Horizontal/Vertical/Rotated");
    if (isPoint(answer)) {
      rotation ??= naturalRotation(first, second, answer);
      return { ...wording, geometry: { kind: "linear", first, second, location: answer, rotation } };
    }
    rotation = answer === "Rotated" ? yield* askRotation(session) : answer === "Vertical" ? Math.PI / 2 : 0;
  }
}

function* askRotation(session: Session): Dialogue<number> {
  return (yield* askDirection(session, "Specify angle of dimension line <0>")) ?? 0;
}

function* askAligned(session: Session): Dialogue<Sketch> {
  const [first, second] = yield* askOrigins(session);
  const wording: Wording = {};
  const location = yield* askPlace(session, wording);
  return { ...wording, geometry: { kind: "aligned", first, second, location } };
}

function* askRadial(session: Session, kind: "radius" | "diameter"): Dialogue<Sketch | undefined> {
  const arc = yield* askSegment(session, "Select arc or circle", "arc");
  if (arc?.kind !== "arc") return undefined;
  const wording: Wording = {};
  const location = yield* askPlace(session, wording);
  return { ...wording, geometry: radialAt(kind, arc.center, arc.radius, location) };
}

function* askArcLength(session: Session): Dialogue<Sketch | undefined> {
  const picked = yield* askSegment(session, "Select arc or polyline arc segment", "arc");
  if (picked?.kind !== "arc") return undefined;
  if (isClosed(picked)) return void fail(session, (say) => say.notArc);
  const arc = facingUp(picked, Z_AXIS);
  const wording: Wording = {};
  for (let ends = [startPoint(arc), endPoint(arc)], isPartial = false; ; isPartial = true) {
    const location = yield* askLocation(session, wording, "/Partial/Leader");
    const [first = ORIGIN, second = ORIGIN] = ends;
    if (isPoint(location))
      return { ...wording, geometry: { kind: "arc", center: arc.center, first, second, location, isPartial } };
    if (location === "Leader") throw missingOption(session, location);
    const typed = [
      yield* askPoint(session, "Specify first point for arc length dimension"),
      yield* askPoint(session, "Specify second point for arc length dimension"),
    ];
    ends = typed
      .map((point) => closestParam(arc, point))
      .sort((a, b) => a - b)
      .map((param) => pointAt(arc, param));
  }
}

function* askAngular(session: Session): Dialogue<Sketch | undefined> {
  const wording: Wording = {};
  const pick = yield* askObject(session, "Select arc, circle, line, or <specify vertex>", "read");
  const segment = pick && pickedSegment(session, pick);
  if (pick && !segment) return void fail(session, (say) => say.notSegment);
  if (segment?.kind === "line") {
    const other = yield* askSegment(session, "Select second line", "line");
    if (other?.kind !== "line") return undefined;
    const location = yield* askPlace(session, wording);
    const lines = { firstLine: [segment.start, segment.end], secondLine: [other.start, other.end] } as const;
    return { ...wording, geometry: { kind: "angular", ...lines, location } };
  }
  if (segment && isClosed(segment)) throw missingOption(session, "circle");
  const vertex = segment?.kind === "arc" ? segment.center : yield* askPoint(session, "Specify angle vertex");
  const first = segment ? startPoint(segment) : yield* askPoint(session, "Specify first angle endpoint", vertex);
  const second = segment ? endPoint(segment) : yield* askPoint(session, "Specify second angle endpoint", vertex);
  const location = yield* askPlace(session, wording);
  return { ...wording, geometry: { kind: "angular3", vertex, first, second, location } };
}

function* askOrdinate(session: Session): Dialogue<Sketch> {
  const feature = yield* askPoint(session, "Specify feature location");
  const wording: Wording = {};
  for (let axis: "x" | "y" | undefined; ; ) {
    const answer = yield* askLocation(session, wording, "/Xdatum/Ydatum");
    if (!isPoint(answer)) axis = answer === "Xdatum" ? "x" : "y";
    else {
      const [across, up] = subtract(answer, feature);
      axis ??= Math.abs(up) > Math.abs(across) ? "x" : "y";
      return { ...wording, geometry: { kind: "ordinate", feature, leaderEnd: answer, axis, origin: ORIGIN } };
    }
  }
}

/** The prompts for each kind of dimension, under its subcommand's name in the old DIM command. */
export const SKETCHERS = {
  HORizontal: (session: Session) => askLinear(session, 0),
  VErtical: (session: Session) => askLinear(session, Math.PI / 2),
  *ROtated(session: Session) {
    return yield* askLinear(session, yield* askRotation(session));
  },
  ALigned: askAligned,
  ORdinate: askOrdinate,
  ANgular: askAngular,
};

const drawing = (sketcher: (session: Session) => Dialogue<Sketch | undefined>) =>
  function* (session: Session): Dialogue {
    const sketch = yield* sketcher(session);
    if (sketch) drawDimension(session, sketch);
  };

/** Reads the dimension picked for DIMCONTINUE or DIMBASELINE, ordered so that the extension line nearer the pick is shared. */
function pickedLinear(session: Session, { record, point }: Pick, fromBaseline: boolean): Linear {
  const { tags } = record;
  const kind = isDimension(record) ? dimensionKind(tags) : record.type;
  if (kind !== "linear" && kind !== "aligned") throw missingOption(session, messages().commands.selectOn(kind));
  const pointIn = (code: number): Vec3 => toUser(session, pointTag(tags, code));
  const [first, second, location] = [pointIn(13), pointIn(14), pointIn(10)];
  const rotation =
    kind === "aligned" ? chordAngle(first, second) : toRadians(numberTag(tags, 50)) - planeAngle(session, 0);
  const along = (end: Vec3): number =>
    Math.abs(dot(polar(ORIGIN, rotation, 1), subtract(end, toUser(session, point ?? ORIGIN))));
  const swapped = point !== undefined && along(first) < along(second) !== fromBaseline;
  return { kind: "linear", first: swapped ? second : first, second: swapped ? first : second, location, rotation };
}

function* continueDimensions(session: Session, fromBaseline: boolean): Dialogue {
  const { variables } = session;
  for (;;) {
    const last = session.state(LastDimension).linear;
    const second =
      last && (yield* askPoint(session, "Specify a second extension line origin or [Undo/Select] <Select>"));
    if (second === "Undo") throw missingOption(session, second);
    if (!last || !isPoint(second)) {
      const pick = yield* askObject(session, "Select dimension <end>", "read");
      if (!pick) return;
      session.state(LastDimension).linear = pickedLinear(session, pick, fromBaseline);
      continue;
    }
    const square = last.rotation + Math.PI / 2;
    const side = Math.sign(dot(polar(ORIGIN, square, 1), subtract(last.location, last.first))) || 1;
    const spacing = fromBaseline ? side * variables.number("DIMDLI") * overallScale(session) : 0;
    const [first, location] = [fromBaseline ? last.first : last.second, polar(last.location, square, spacing)];
    drawDimension(session, { geometry: { ...last, first, second, location } });
  }
}

export function drawLeader(session: Session, points: Vec3[], options: Omit<LeaderSpec, "points">): void {
  addLeader(session.drawing, { points: allToWorld(session, points), normal: ucsOf(session).z, ...options });
}

function* leader(session: Session): Dialogue {
  const points = [yield* askPoint(session, "Specify leader start point")];
  points.push(yield* askPoint(session, "Specify next point", points[0]));
  const format = { arrow: true, spline: false };
  for (;;) {
    const answer = yield* askPoint(
      session,
      "Specify next point or [Annotation/Format/Undo] <Annotation>",
      points.at(-1),
    );
    if (answer === undefined || answer === "Annotation") break;
    if (isPoint(answer)) points.push(answer);
    else if (answer === "Undo") points.splice(Math.max(2, points.length - 1));
    else {
      const option = yield* askKeyword("Enter leader format option [Spline/STraight/Arrow/None] <Exit>");
      if (option === "Spline" || option === "STraight") format.spline = option === "Spline";
      else if (option) format.arrow = option === "Arrow";
    }
  }
  const lines = yield* askLines("Enter line of annotation text");
  if (lines.length === 0) {
    const option = yield* askKeyword("Enter an annotation option [Tolerance/Copy/Block/None/Mtext] <Mtext>");
    if (option !== "None") throw missingOption(session, option ?? "Mtext");
  }
  drawLeader(session, points, { ...format, text: lines.join("\\P") || undefined });
}

/** Runs QLEADER with its default settings: up to three points, a width, then lines of text. */
function* quickLeader(session: Session): Dialogue {
  guess(session, messages().commands.installedSettings);
  const first = yield* askPoint(session, "Specify first leader point, or [Settings] <Settings>");
  if (!isPoint(first)) throw missingOption(session, "Settings");
  const second = yield* askPoint(session, "Specify next point", first);
  const third = yield* askPoint(session, "Specify next point <end>", second);
  if (yield* askDistance(session, "Specify text width <0>", "notNegative"))
    throw missingOption(session, messages().commands.textWidth);
  const lines = yield* askLines("Enter line of annotation text");
  if (lines.length === 0) throw missingOption(session, "Mtext");
  drawLeader(session, third ? [first, second, third] : [first, second], { text: lines.join("\\P") });
}

/** Draws a centre mark as DIMCEN directs: a cross, and if DIMCEN is negative, also lines out past the circle. */
export function* centerMark(session: Session): Dialogue {
  const { variables } = session;
  const arc = yield* askSegment(session, "Select arc or circle", "arc");
  if (arc?.kind !== "arc") return;
  const size = Math.abs(variables.number("DIMCEN")) * overallScale(session);
  if (size === 0) return fail(session, (say) => say.noCenterMark);
  const stroke = (direction: number, from: number, to: number) =>
    draw(session, line(polar(arc.center, direction, from), polar(arc.center, direction, to)));
  for (const direction of [0, Math.PI / 2]) stroke(direction, -size, size);
  if (variables.number("DIMCEN") < 0 && arc.radius > size)
    for (const quarter of [0, 1, 2, 3]) stroke((quarter * Math.PI) / 2, 2 * size, arc.radius + size);
}

export const DIMENSION_COMMANDS: CommandTable = {
  DIMLINEAR: drawing(askLinear),
  DIMHORIZONTAL: drawing(SKETCHERS.HORizontal),
  DIMVERTICAL: drawing(SKETCHERS.VErtical),
  DIMROTATED: drawing(SKETCHERS.ROtated),
  DIMALIGNED: drawing(askAligned),
  DIMANGULAR: drawing(askAngular),
  DIMARC: drawing(askArcLength),
  DIMORDINATE: drawing(askOrdinate),
  DIMRADIUS: drawing((session) => askRadial(session, "radius")),
  DIMDIAMETER: drawing((session) => askRadial(session, "diameter")),
  DIMCONTINUE: (session: Session) => continueDimensions(session, false),
  DIMBASELINE: (session: Session) => continueDimensions(session, true),
  DIMCENTER: centerMark,
  LEADER: leader,
  QLEADER: quickLeader,
};
