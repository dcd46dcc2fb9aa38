import { messages } from "../../../base/messages/messages.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { createTableRecord, getProp, isInsert, isText, setProps } from "../../../drawing/objects/index.ts";
import { normalTag } from "../../../drawing/shapes/curve.ts";
import { isClosed, pointAt, startPoint } from "../../../geometry/evaluate.ts";
import {
  IDENTITY,
  type Matrix,
  multiply,
  ocs,
  ocsToWorld,
  rotation,
  translation,
  ucs,
} from "../../../geometry/matrix.ts";
import {
  cross,
  distance,
  isParallel,
  magnitude,
  normalize,
  ORIGIN,
  polar,
  subtract,
  toRadians,
  type Vec3,
  X_AXIS,
  Y_AXIS,
  Z_AXIS,
} from "../../../geometry/vector.ts";
import { displayOf, toUser, toWorld, ucsOf } from "../../coordinates.ts";
import type { Session } from "../../session.ts";
import { askKeyword, askName, askPoint, askTurn, confirm, isPoint } from "../prompts/ask.ts";
import { askObject, type Pick } from "../prompts/ask-objects.ts";
import { findEntry, listEntries, removeListed } from "../prompts/ask-settings.ts";
import { type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";

const OPTIONS =
  "Specify origin of UCS or [Face/NAmed/OBject/Previous/View/World/X/Y/Z/ZAxis/New/Move/Origin/Entity/3point/Restore/Save/Del/orthoGraphic/Apply/?] <World>";
const REMEMBERED_SYSTEMS = 10;

class EarlierSystems {
  readonly systems: [Matrix, name: string][] = [];
}

function store(session: Session, matrix: Matrix, name: string): void {
  const { variables } = session;
  // These two variables hold UCS coordinates. They are converted, so that they mean the same places in the new UCS.
  const held = ["VIEWCTR", "LASTPOINT"].map(
    (variable) => [variable, toWorld(session, variables.point(variable))] as const,
  );
  variables.store("UCSORG", matrix.origin);
  variables.store("UCSXDIR", matrix.x);
  variables.store("UCSYDIR", matrix.y);
  variables.store("UCSNAME", name);
  for (const [variable, point] of held) variables.store(variable, toUser(session, point));
}

function setUcs(session: Session, matrix: Matrix, name = ""): void {
  if (magnitude(matrix.z) === 0) {
    fail(session, (say) => say.pointsInLine);
    return;
  }
  const { systems } = session.state(EarlierSystems);
  if (systems.push([ucsOf(session), session.variables.text("UCSNAME")]) > REMEMBERED_SYSTEMS) systems.shift();
  store(session, matrix, name);
}

function ucsOfObject(session: Session, { record, point }: Pick): Matrix {
  const { drawing } = session;
  const normal = normalTag(record.tags);
  const along = (origin: Vec3, x: Vec3): Matrix => ucs(origin, x, cross(normal, x));
  const curve = curveOf(drawing, record);
  if (curve?.kind === "line") {
    const fromEnd = point && distance(point, curve.end) < distance(point, curve.start);
    return fromEnd
      ? along(curve.end, subtract(curve.start, curve.end))
      : along(curve.start, subtract(curve.end, curve.start));
  }
  if (curve?.kind === "polyline") return along(startPoint(curve), subtract(pointAt(curve, 1), startPoint(curve)));
  if (curve?.kind === "arc" && isClosed(curve))
    return along(curve.center, subtract(point ?? startPoint(curve), curve.center));
  if (!isText(record) && !isInsert(record)) throw missingOption(session, messages().commands.objectOn(record.type));
  const direction = polar(ORIGIN, toRadians(getProp(drawing, record, "rotation") as number), 1);
  return along(getProp(drawing, record, "insertionPoint") as Vec3, ocsToWorld(direction, normal));
}

/** Asks for a new UCS's X axis and XY plane. Enter keeps as much as possible of the present axes. */
function* askAxes(session: Session, origin: Vec3): Dialogue<Matrix> {
  const onX = yield* askPoint(session, "Specify point on X-axis <accept>", origin);
  const x = onX ? subtract(onX, origin) : X_AXIS;
  const inPlane = yield* askPoint(session, "Specify point on the XY plane <accept>", origin);
  const usualY = isParallel(normalize(x), Z_AXIS) ? Y_AXIS : cross(Z_AXIS, x);
  return ucs(origin, x, inPlane ? subtract(inPlane, origin) : usualY);
}

function* namedUcs(session: Session, option: "Restore" | "Save" | "Del"): Dialogue {
  const { drawing } = session;
  const name = yield* askName("Enter name of UCS");
  const entry = findEntry(session, "UCS", name);
  if (option === "Del") removeListed(session, "UCS", name);
  else if (option === "Restore") {
    if (!entry) return fail(session, (say) => say.noUcs(name));
    const stored = (prop: string) => getProp(drawing, entry, prop) as Vec3;
    setUcs(session, ucs(stored("origin"), stored("xAxis"), stored("yAxis")), entry.name);
  } else {
    const { origin, x: xAxis, y: yAxis } = ucsOf(session);
    const asks = entry && session.variables.number("EXPERT") < 4;
    if (asks && !(yield* confirm(`UCS "${name}" already exists. Replace it?`, false))) return;
    if (entry) setProps(drawing, entry, { origin, xAxis, yAxis });
    else createTableRecord(drawing, "ucs", { name, origin, xAxis, yAxis });
    session.variables.store("UCSNAME", name);
  }
}

/** The X and Y axes of each orthographic UCS, such as Top or Front. */
// biome-ignore format: a table
const SIDES: Readonly<Record<"Top" | "Bottom" | "Front" | "BAck" | "Left" | "Right", [Vec3, Vec3]>> = {
  Top: [X_AXIS, Y_AXIS], Bottom: [[-1, 0, 0], Y_AXIS], Front: [X_AXIS, Z_AXIS],
  BAck: [[-1, 0, 0], Z_AXIS], Left: [[0, -1, 0], Z_AXIS], Right: [Y_AXIS, Z_AXIS],
};

export function* ucsCommand(session: Session): Dialogue {
  const current = ucsOf(session);
  const setRelative = (matrix: Matrix): void => setUcs(session, multiply(current, matrix));
  const askOrigin = function* (): Dialogue<Vec3> {
    return (yield* askPoint(session, "Specify new origin point <0,0,0>")) ?? ORIGIN;
  };
  let answer = yield* askPoint(session, OPTIONS);
  if (answer === "New") {
    answer =
      (yield* askPoint(session, "Specify origin of new UCS or [ZAxis/3point/OBject/Face/View/X/Y/Z] <0,0,0>")) ??
      ORIGIN;
    if (isPoint(answer)) return setRelative(translation(answer));
  }
  if (answer === "NAmed") answer = yield* askKeyword("Enter an option [Restore/Save/Del/?]");
  if (isPoint(answer)) {
    const origin = answer;
    const onX = yield* askPoint(session, "Specify point on X-axis or <accept>", origin);
    if (!onX) return setRelative(translation(origin));
    const inPlane = yield* askPoint(session, "Specify point on the XY plane or <accept>", origin);
    const x = subtract(onX, origin);
    return setRelative(ucs(origin, x, inPlane ? subtract(inPlane, origin) : cross(Z_AXIS, x)));
  }
  switch (answer) {
    case undefined:
    case "World":
      return setUcs(session, IDENTITY);
    case "Origin":
    case "Move":
      return setRelative(translation(yield* askOrigin()));
    case "3point":
      return setRelative(yield* askAxes(session, yield* askOrigin()));
    case "X":
    case "Y":
    case "Z": {
      const angle = (yield* askTurn(session, "Specify rotation angle about the axis <90>")) ?? Math.PI / 2;
      return setRelative(rotation(angle, ORIGIN, { X: X_AXIS, Y: Y_AXIS, Z: Z_AXIS }[answer]));
    }
    case "ZAxis": {
      const origin = toWorld(session, yield* askOrigin());
      const onZ = yield* askPoint(session, "Specify point on positive portion of Z-axis <current>");
      return setUcs(session, { ...ocs(onZ ? subtract(toWorld(session, onZ), origin) : current.z), origin });
    }
    case "OBject":
    case "Entity":
      return setUcs(session, ucsOfObject(session, yield* askObject(session, "Select object to align UCS", "read")));
    case "View":
      return setUcs(session, { ...displayOf(session), origin: current.origin });
    case "Previous": {
      const earlier = session.state(EarlierSystems).systems.pop();
      return earlier ? store(session, ...earlier) : fail(session, (say) => say.noPreviousUcs);
    }
    case "?":
      return yield* listEntries(session, "UCS");
    case "orthoGraphic": {
      const side = yield* askKeyword("Enter an option [Top/Bottom/Front/BAck/Left/Right] <Top>");
      return setUcs(session, ucs(ORIGIN, ...SIDES[side ?? "Top"]));
    }
    case "Restore":
    case "Save":
    case "Del":
      return yield* namedUcs(session, answer);
    default:
      throw missingOption(session, answer);
  }
}
