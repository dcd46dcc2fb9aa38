// Commands that trim, break, lengthen, offset or explode the picked entities.

import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { editableCurve, requireCurve } from "../../../drawing/objects/curve-records.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import type { Mark } from "../../../drawing/records/journal.ts";
import { isVisible } from "../../../drawing/structure/layers.ts";
import { explodeEntity } from "../../../editing/explode.ts";
import { joinEntities } from "../../../editing/join.ts";
import { offsetToward } from "../../../editing/offset.ts";
import { eraseEntities } from "../../../editing/transform.ts";
import { breakEntity, extendEntity, lengthenEntity, reverseEntity, trimEntity } from "../../../editing/trim.ts";
import { distanceToCurve } from "../../../geometry/closest.ts";
import { type Curve, polyline } from "../../../geometry/curve.ts";
import { startPoint } from "../../../geometry/evaluate.ts";
import { intersections } from "../../../geometry/intersect.ts";
import { curveLength } from "../../../geometry/measure.ts";
import { segmentsOf } from "../../../geometry/segments.ts";
import { distance, dot, normalize, subtract, type Vec3 } from "../../../geometry/vector.ts";
import { toUser, toWorld } from "../../coordinates.ts";
import { onFence } from "../../selection/find.ts";
import { Selections } from "../../selection/state.ts";
import type { Session } from "../../session.ts";
import { revertSince } from "../manage/history.ts";
import { askDistance, askKeyword, askNumber, askPoint, askPoints, askTurn, confirm, isPoint } from "../prompts/ask.ts";
import { askObject, askObjects, askOrImplied, isPick, type Pick, usable } from "../prompts/ask-objects.ts";
import { askMode } from "../prompts/ask-settings.ts";
import {
  attempt,
  type Call,
  type CommandTable,
  type Dialogue,
  fail,
  guess,
  missingOption,
} from "../prompts/dialogue.ts";

/** Tracks a command's edits, so that its own Undo option can take them back. */
export class Edits {
  private readonly marks: Mark[] = [];

  constructor(private readonly session: Session) {}

  begin(): void {
    this.marks.push(this.session.drawing.journal.mark());
  }

  make<Result>(edit: () => Result): Result | undefined {
    this.begin();
    return attempt(this.session, edit);
  }

  undo(): void {
    const mark = this.marks.pop();
    if (mark) revertSince(this.session.drawing.journal, mark);
  }
}

export const visibleEntities = ({ drawing }: Session): DrawingRecord[] =>
  drawing.entities(drawing.currentSpace).filter((record) => isVisible(drawing, record));

/** Returns where an entity was picked. If only its name was given, its start is used and the guess is noted. */
function pickedPoint(session: Session, { record, point }: Pick): Vec3 {
  if (point) return point;
  guess(session, messages().commands.pickedAtStart);
  return startPoint(requireCurve(session.drawing, record, "edit"));
}

/** Asks for a fence line, and returns a pick at each place where it crosses an entity. */
function* askFencePicks(session: Session): Dialogue<Pick[]> {
  const points = yield* askPoints(session, "Specify fence point");
  const legs = segmentsOf(polyline(points.map((point) => toWorld(session, point))));
  return usable(session, legs.length ? onFence(session, points) : [], "edit").flatMap((record) => {
    const curve = editableCurve(session.drawing, record);
    return legs.flatMap((leg) => (curve ? intersections(leg, curve) : []).map(({ point }) => ({ record, point })));
  });
}

function* trimOrExtend(session: Session, edit: typeof trimEntity | typeof extendEntity): Dialogue {
  const { drawing, variables } = session;
  if (session.target.year >= 2021 && variables.number("TRIMEXTENDMODE") === 1)
    guess(session, messages().commands.standardMode);
  const chosen = yield* askOrImplied(session, "read", { mayBeEmpty: true, missing: "mOde" });
  const edges = chosen.length ? chosen : visibleEntities(session);
  const edits = new Edits(session);
  const editAt = (pick: Pick): DrawingRecord[] => {
    const options = { extendEdges: variables.number("EDGEMODE") === 1 };
    const live = edges.filter((edge) => !edge.erased);
    const made = edits.make(() => edit(drawing, pick.record, pickedPoint(session, pick), live, options));
    const pieces = [made ?? []].flat();
    if (edges.includes(pick.record)) edges.push(...pieces.filter((piece) => piece !== pick.record));
    return pieces;
  };
  for (;;) {
    const answer = yield* askObject(
      session,
      "Select object to trim or extend, or [Fence/Crossing/Project/Edge/eRase/Undo] <end>",
      "edit",
    );
    if (answer === undefined) return;
    if (isPick(answer)) editAt(answer);
    else if (answer === "Undo") edits.undo();
    else if (answer === "Edge")
      yield* askMode(session, "EDGEMODE", "Enter an implied edge extension mode [Extend/No] <current>", [
        "No",
        "Extend",
      ]);
    else if (answer === "Project") {
      const modes = ["None", "Ucs", "View"];
      yield* askMode(session, "PROJMODE", "Enter a projection option [None/Ucs/View] <current>", modes);
    } else if (answer === "eRase") {
      const records = yield* askObjects(session, "edit");
      edits.make(() => eraseEntities(drawing, records));
    } else if (answer === "Fence") {
      const remains = new Map<DrawingRecord, DrawingRecord[]>();
      for (const { record, point } of yield* askFencePicks(session)) {
        const pieces = remains.get(record) ?? [record];
        const crossed = pieces.find(
          (piece) => !piece.erased && distanceToCurve(editableCurve(drawing, piece)!, point!) < 1e-6,
        );
        if (crossed) remains.set(record, [...pieces, ...editAt({ record: crossed, point })]);
      }
    } else throw missingOption(session, answer);
  }
}

function* breakCommand(session: Session): Dialogue {
  const { record, point } = yield* askObject(session, "Select object", "edit");
  if (point) session.variables.note("LASTPOINT", toUser(session, point));
  let first = point ? toUser(session, point) : yield* askPoint(session, "Specify first break point or [First]");
  let second = isPoint(first) ? yield* askPoint(session, "Specify second break point or [First]") : first;
  if (!isPoint(first) || !isPoint(second)) {
    first = yield* askPoint(session, "Specify first break point");
    second = yield* askPoint(session, "Specify second break point");
  }
  breakEntity(session.drawing, record, toWorld(session, first), toWorld(session, second));
}

/** The settings that OFFSET keeps from one use to the next. */
class OffsetSettings {
  erases = false;
  onCurrentLayer = false;
}

function* askOffsetDistance(session: Session, settings: OffsetSettings): Dialogue<number | undefined> {
  for (;;) {
    const answer = yield* askDistance(session, "Specify offset distance or [Through/Erase/Layer] <last>");
    if (answer === "Erase") settings.erases = yield* confirm("Erase source object after offsetting?", settings.erases);
    else if (answer === "Layer")
      settings.onCurrentLayer =
        (yield* askKeyword("Enter layer option for offset objects [Current/Source] <Source>")) === "Current";
    else {
      if (answer !== undefined) session.variables.store("OFFSETDIST", answer === "Through" ? -1 : answer);
      const gap = session.variables.number("OFFSETDIST");
      return gap > 0 ? gap : undefined;
    }
  }
}

function* offset(session: Session): Dialogue {
  const { drawing } = session;
  const settings = session.state(OffsetSettings);
  const gap = yield* askOffsetDistance(session, settings);
  const edits = new Edits(session);
  const offsetTo = (source: DrawingRecord, point: Vec3): DrawingRecord | undefined => {
    const made = offsetToward(drawing, source, toWorld(session, point), gap);
    if (made.length === 0) return void fail(session, (say) => say.offsetTooLarge);
    if (settings.onCurrentLayer)
      for (const record of made) setProps(drawing, record, { layer: session.variables.text("CLAYER") });
    if (settings.erases) drawing.remove(source);
    return made[0];
  };
  const objection = (record: DrawingRecord) => !editableCurve(drawing, record) && "Cannot offset that object.";
  for (;;) {
    const pick = yield* askObject(session, "Select object to offset or [Exit/Undo] <Exit>", "edit", objection);
    if (pick === undefined || pick === "Exit") return;
    if (pick === "Undo") edits.undo();
    for (let source = isPick(pick) ? pick.record : undefined, multiple = false; source; ) {
      const side = yield* askPoint(session, "Specify point on side to offset or [Exit/Multiple/Undo] <Exit>");
      if (side === "Exit" || (side === undefined && !multiple)) return;
      if (side === "Undo") edits.undo();
      const from: DrawingRecord = source;
      const made: DrawingRecord | undefined = isPoint(side) ? edits.make(() => offsetTo(from, side)) : undefined;
      if (side === "Multiple") multiple = true;
      else source = multiple ? made : undefined;
    }
  }
}

/** A function that returns what to add to a curve's length, given that length and, for an arc, its radius. */
type Lengthening = (length: number, radius: number) => number;

function* askLengthening(session: Session, option: "DElta" | "Percent" | "Total"): Dialogue<Lengthening> {
  if (option === "Percent") {
    const percent = (yield* askNumber("Enter percentage length <100>", "positive")) ?? 100;
    return (length) => length * (percent / 100 - 1);
  }
  const answer = yield* askDistance(session, "Enter length or [Angle]", option === "Total" ? "positive" : "any");
  const amount = answer === "Angle" ? yield* askTurn(session, "Enter angle") : answer;
  return (length, radius) => amount * (answer === "Angle" ? radius : 1) - (option === "Total" ? length : 0);
}

/** Asks for a line's new end point, and returns the length to add so that its picked end comes level with that point. */
function* askNewEnd(session: Session, curve: Curve, pick: Vec3): Dialogue<number> {
  if (curve.kind !== "line") throw missingOption(session, messages().commands.dynamicOn(curve.kind));
  const [tip, root] = [curve.start, curve.end].sort((a, b) => distance(a, pick) - distance(b, pick)) as [Vec3, Vec3];
  const to = toWorld(session, yield* askPoint(session, "Specify new end point"));
  return dot(subtract(to, tip), normalize(subtract(tip, root)));
}

function* lengthen(session: Session): Dialogue {
  const { drawing } = session;
  const askOption = () =>
    askObject(session, "Select an object to measure or [DElta/Percent/Total/DYnamic] <end>", "read");
  let option = yield* askOption();
  for (; isPick(option); option = yield* askOption()) {
    session.variables.note("PERIMETER", curveLength(requireCurve(drawing, option.record, "measure")));
  }
  if (option === undefined) return;
  const lengthening = option === "DYnamic" ? undefined : yield* askLengthening(session, option);
  for (const edits = new Edits(session); ; ) {
    const pick = yield* askObject(session, "Select an object to change or [Undo] <end>", "edit");
    if (pick === undefined) return;
    if (pick === "Undo") edits.undo();
    else {
      const curve = requireCurve(drawing, pick.record, "lengthen");
      const change = lengthening
        ? lengthening(curveLength(curve), curve.kind === "arc" ? curve.radius : Number.NaN)
        : yield* askNewEnd(session, curve, pickedPoint(session, pick));
      if (Number.isNaN(change)) fail(session, (say) => say.noIncludedAngle);
      else edits.make(() => lengthenEntity(drawing, pick.record, pickedPoint(session, pick), change));
    }
  }
}

/** Runs EXPLODE. When Lisp calls it, it takes one object and ends, unless QAFLAGS is 1. */
function* explode(session: Session, { modern, fromScript }: Call): Dialogue {
  const single = !modern && !fromScript && !(session.variables.number("QAFLAGS") & 1);
  const records = yield* askOrImplied(session, "edit", { single });
  if (single && records.length > 1) fail(session, (say) => say.onlyFirstExploded(records.length));
  session.state(Selections).previous = (single ? records.slice(0, 1) : records).flatMap(
    (record) => attempt(session, () => explodeEntity(session.drawing, record)) ?? [],
  );
}

/** Runs JOIN. Lisp gets its older prompts: a source object, then the others. */
function* join(session: Session, { modern }: Call): Dialogue {
  guess(session);
  const sources = yield* askOrImplied(session, "edit", { single: !modern });
  if (sources.length === 0) return;
  const others = modern && sources.length > 1 ? [] : yield* askObjects(session, "edit", { mayBeEmpty: true });
  const joined = joinEntities(session.drawing, [...sources, ...others], { firstOnly: !modern && sources.length === 1 });
  if (joined.length === 0) fail(session, (say) => say.noneJoined);
}

export const RESHAPE_COMMANDS: CommandTable = {
  TRIM: (session: Session) => trimOrExtend(session, trimEntity),
  EXTEND: (session: Session) => trimOrExtend(session, extendEntity),
  BREAK: breakCommand,
  *BREAKATPOINT(session: Session) {
    const { record } = yield* askObject(session, "Select object", "edit");
    breakEntity(session.drawing, record, toWorld(session, yield* askPoint(session, "Specify break point")));
  },
  OFFSET: offset,
  LENGTHEN: lengthen,
  EXPLODE: explode,
  JOIN: join,
  *REVERSE(session: Session) {
    for (const record of yield* askOrImplied(session)) attempt(session, () => reverseEntity(session.drawing, record));
  },
};
