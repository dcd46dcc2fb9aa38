import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { boundsOf } from "../../../drawing/shapes/shape.ts";
import { arrayPolar, arrayRectangular } from "../../../editing/array.ts";
import { stretchEntities } from "../../../editing/stretch.ts";
import { copyTransformed, eraseEntities, transformEntities } from "../../../editing/transform.ts";
import { startPoint } from "../../../geometry/evaluate.ts";
import {
  type Matrix,
  mirroring,
  multiply,
  rotation,
  scaling,
  transformVector,
  translation,
} from "../../../geometry/matrix.ts";
import { distance, ORIGIN, polar, subtract, TAU, toRadians, type Vec3, vec3 } from "../../../geometry/vector.ts";
import { toWorld, ucsOf } from "../../coordinates.ts";
import { placedAt } from "../../entities/traits.ts";
import type { Session } from "../../session.ts";
import { chordAngle } from "../prompts/arc-prompts.ts";
import {
  askDirection,
  askDisplacement,
  askDistance,
  askInteger,
  askKeyword,
  askPoint,
  askPointOrNumber,
  askTurn,
  confirm,
  isPoint,
} from "../prompts/ask.ts";
import { acceptSelection, askOrImplied, runSelection } from "../prompts/ask-objects.ts";
import {
  type Call,
  type Command,
  type CommandTable,
  type Dialogue,
  fail,
  guess,
  missingOption,
} from "../prompts/dialogue.ts";
import { inWorld } from "../prompts/place.ts";

const BASE_PROMPT = "Specify base point or [Displacement] <Displacement>";

/** Defines a command that first asks for objects, and ends there if none is selected. */
export const onSelection = (edit: (session: Session, records: DrawingRecord[], call: Call) => Dialogue): Command =>
  function* (session: Session, call: Call) {
    const records = yield* askOrImplied(session);
    if (records.length) yield* edit(session, records, call);
  };

/** Transforms the records, or copies of them, by a matrix that is given in the UCS. */
function apply(session: Session, records: DrawingRecord[], matrix: Matrix, copy = false): DrawingRecord[] {
  return (copy ? copyTransformed : transformEntities)(session.drawing, records, inWorld(session, matrix));
}

const vectorInWorld = (session: Session, vector: Vec3): Vec3 => transformVector(ucsOf(session), vector);

/** Runs COPY. When Lisp calls it, it makes one copy, unless the Multiple option is given. */
function* copy(session: Session, records: DrawingRecord[], { modern }: Call): Dialogue {
  let multiple = modern && session.variables.number("COPYMODE") === 0;
  let base: Vec3 | "Displacement" | "Multiple" | "mOde" | undefined = "Multiple";
  do {
    base = yield* askPoint(session, "Specify base point or [Displacement/mOde/Multiple] <Displacement>");
    if (base === "mOde")
      multiple = (yield* askKeyword("Enter a copy mode option [Single/Multiple] <Multiple>")) !== "Single";
    multiple ||= base === "Multiple";
  } while (base === "Multiple" || base === "mOde");
  const copies = [apply(session, records, translation(yield* askDisplacement(session, base)), true)];
  while (multiple && isPoint(base)) {
    const next = yield* askPoint(session, "Specify second point or [Array/Exit/Undo] <Exit>", base);
    if (next === "Array") throw missingOption(session, next);
    if (next === "Undo") eraseEntities(session.drawing, copies.pop() ?? []);
    else if (isPoint(next)) copies.push(apply(session, records, translation(subtract(next, base)), true));
    else return;
  }
}

function* rotate(session: Session, records: DrawingRecord[]): Dialogue {
  const base = yield* askPoint(session, "Specify base point");
  for (let copies = false; ; copies = true) {
    let angle = yield* askDirection(session, "Specify rotation angle or [Copy/Reference] <0>", base);
    if (angle === "Copy") continue;
    if (angle === "Reference") {
      const from = (yield* askDirection(session, "Specify the reference angle <0>")) ?? 0;
      const to = yield* askDirection(session, "Specify the new angle or [Points] <0>", base);
      angle = (to === "Points" ? yield* askDirection(session, "Specify first point") : (to ?? 0)) - from;
    }
    apply(session, records, rotation(angle ?? 0, base), copies);
    return;
  }
}

function* scaleCommand(session: Session, records: DrawingRecord[]): Dialogue {
  const base = yield* askPoint(session, "Specify base point");
  for (let copies = false; ; copies = true) {
    let factor = yield* askDistance(session, "Specify scale factor or [Copy/Reference]", "positive", base);
    if (factor === "Copy") continue;
    if (factor === "Reference") {
      const from = (yield* askDistance(session, "Specify reference length <1>")) ?? 1;
      const to = yield* askDistance(session, "Specify new length or [Points] <1>", "positive", base);
      factor = (to === "Points" ? yield* askDistance(session, "Specify first point") : (to ?? 1)) / from;
    }
    apply(session, records, scaling(factor, base), copies);
    return;
  }
}

function* mirror(session: Session, records: DrawingRecord[]): Dialogue {
  const first = yield* askPoint(session, "Specify first point of mirror line");
  const matrix = mirroring(first, yield* askPoint(session, "Specify second point of mirror line", first));
  apply(session, records, matrix, !(yield* confirm("Erase source objects?", false)));
}

function* align(session: Session, records: DrawingRecord[]): Dialogue {
  const from = yield* askPoint(session, "Specify first source point");
  const to = yield* askPoint(session, "Specify first destination point", from);
  const steps = [translation(subtract(to, from))];
  const fromNext = yield* askPoint(session, "Specify second source point <move only>");
  if (fromNext) {
    const toNext = yield* askPoint(session, "Specify second destination point", fromNext);
    const third = yield* askPoint(session, "Specify third source point or <continue>");
    if (third || from[2] !== fromNext[2] || to[2] !== toNext[2]) throw missingOption(session, "3D");
    steps.unshift(rotation(chordAngle(to, toNext) - chordAngle(from, fromNext), to));
    if (yield* confirm("Scale objects based on alignment points?", false))
      steps.unshift(scaling(distance(to, toNext) / distance(from, fromNext), to));
  }
  apply(session, records, multiply(...steps));
}

function* rectangularArray(session: Session, records: DrawingRecord[]): Dialogue {
  const rows = (yield* askInteger("Enter the number of rows (---) <1>", 1)) ?? 1;
  const columns = (yield* askInteger("Enter the number of columns (|||) <1>", 1)) ?? 1;
  if (rows * columns === 1) return fail(session, (say) => say.oneElement);
  let [across, up] = [0, 0];
  const first =
    rows > 1 ? yield* askPointOrNumber(session, "Enter the distance between rows or specify unit cell (---)") : 0;
  if (isPoint(first)) [across, up] = subtract(yield* askPoint(session, "Specify opposite corner", first), first);
  else {
    up = first;
    if (columns > 1) across = yield* askDistance(session, "Specify the distance between columns (|||)", "nonzero");
  }
  const step = (turn: number, length: number): Vec3 =>
    vectorInWorld(session, polar(ORIGIN, session.variables.number("SNAPANG") + turn, length));
  arrayRectangular(session.drawing, records, [
    { count: rows, step: step(Math.PI / 2, up) },
    { count: columns, step: step(0, across) },
  ]);
}

/** Returns the point of the last object that travels round the centre, in a polar array that does not rotate its items. */
function referencePoint({ drawing }: Session, records: DrawingRecord[]): Vec3 {
  const record = records.at(-1);
  if (!record) return ORIGIN;
  const curve = curveOf(drawing, record);
  if (curve) return "center" in curve ? curve.center : startPoint(curve);
  return placedAt(drawing, record) ?? boundsOf(drawing, record).min;
}

function* polarArray(session: Session, records: DrawingRecord[]): Dialogue {
  const answer = yield* askPoint(session, "Specify center point of array or [Base]");
  const base =
    answer === "Base" ? toWorld(session, yield* askPoint(session, "Specify the base point of objects")) : undefined;
  const center = toWorld(session, isPoint(answer) ? answer : yield* askPoint(session, "Specify center point of array"));
  let count = yield* askInteger("Enter the number of items in the array <by angle>", 2);
  let fill = (yield* askTurn(session, "Specify the angle to fill (+=ccw, -=cw) <360>")) ?? TAU;
  if (!count || !fill) {
    const between = yield* askTurn(session, "Angle between items");
    if (!between || !(count || fill)) return fail(session, (say) => say.needsTwoOfThree);
    const steps = count ? count - 1 : Math.floor(Math.abs(fill / between) + 1e-9);
    fill = count ? between * steps : Math.abs(between) * steps * Math.sign(fill);
    count = Math.abs(fill) > TAU - 1e-9 && !count ? steps : steps + 1;
  }
  const turns = yield* confirm("Rotate arrayed objects?", true);
  const uprightAt = turns ? undefined : (base ?? referencePoint(session, records));
  arrayPolar(session.drawing, records, { center, count, fill, axis: ucsOf(session).z, uprightAt });
}

/** Runs ARRAY's Circular option, the forerunner of Polar, which old code still uses. */
function* circularArray(session: Session, records: DrawingRecord[]): Dialogue {
  guess(session, messages().commands.circularOption);
  const center = toWorld(session, yield* askPoint(session, "Specify center point of array"));
  const between = yield* askTurn(session, "Angle between items (+=ccw, -=cw)");
  const amount = yield* askInteger("Number of items or -(degrees to fill)", -360);
  const fits = Math.floor(toRadians(-amount || 360) / Math.abs(between) + 1e-9);
  const count = amount > 0 ? amount : fits + Number(amount < 0 && amount > -360);
  if (!between || count < 2) return fail(session, (say) => say.oneElement);
  const turns = yield* confirm("Rotate objects as they are copied?", false);
  const uprightAt = turns ? undefined : referencePoint(session, records);
  const fill = between * (count - 1);
  arrayPolar(session.drawing, records, { center, count, fill, axis: ucsOf(session).z, uprightAt });
}

function* array(session: Session, records: DrawingRecord[], { modern }: Call): Dialogue {
  if (modern) throw missingOption(session, messages().commands.associativeArray);
  const type = yield* askKeyword("Enter the type of array [Rectangular/Polar/Circular] <R>");
  if (type === "Circular") return yield* circularArray(session, records);
  yield* (type === "Polar" ? polarArray : rectangularArray)(session, records);
}

function* stretch(session: Session): Dialogue {
  const selection = yield* runSelection(session);
  const records = acceptSelection(session, selection.records, "edit");
  if (records.length === 0) return;
  const by = yield* askDisplacement(session, yield* askPoint(session, BASE_PROMPT));
  const windowOf = (record: DrawingRecord) =>
    selection.chosen.get(record)?.kind === "crossing" ? selection.chosen.get(record) : undefined;
  for (const window of new Set(records.map(windowOf))) {
    const members = records.filter((record) => windowOf(record) === window);
    if (window) stretchEntities(session.drawing, members, window.points.map(vec3), vectorInWorld(session, by));
    else {
      guess(session, messages().commands.movedWhole);
      apply(session, members, translation(by));
    }
  }
}

/** Remembers the last erased entities, which OOPS brings back. */
export class LastErased {
  records: DrawingRecord[] = [];
}

export function erase(session: Session, records: DrawingRecord[]): void {
  eraseEntities(session.drawing, records);
  if (records.length) session.state(LastErased).records = [...records];
}

export const TRANSFORM_COMMANDS: CommandTable = {
  *ERASE(session: Session) {
    erase(session, yield* askOrImplied(session));
  },
  OOPS(session: Session) {
    for (const record of session.state(LastErased).records.splice(0)) session.drawing.restore(record);
  },
  MOVE: onSelection(function* (session, records) {
    apply(session, records, translation(yield* askDisplacement(session, yield* askPoint(session, BASE_PROMPT))));
  }),
  COPY: onSelection(copy),
  ROTATE: onSelection(rotate),
  SCALE: onSelection(scaleCommand),
  MIRROR: onSelection(mirror),
  ALIGN: onSelection(align),
  ARRAY: onSelection(array),
  STRETCH: stretch,
};
