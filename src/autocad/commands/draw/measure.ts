import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { hatchLoops } from "../../../drawing/hatches/outlines.ts";
import { editableCurve } from "../../../drawing/objects/curve-records.ts";
import { createEntity, getProp, withField } from "../../../drawing/objects/index.ts";
import { MAX_ARRAY_ITEMS } from "../../../editing/array.ts";
import { insertBlock } from "../../../editing/blocks.ts";
import { type Curve, polyline } from "../../../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint, tangentAt } from "../../../geometry/evaluate.ts";
import { curveArea, curveLength, paramAtDistance } from "../../../geometry/measure.ts";
import { sum } from "../../../geometry/numeric.ts";
import { angleOf, distance } from "../../../geometry/vector.ts";
import { Selections } from "../../selection/state.ts";
import type { Session } from "../../session.ts";
import { findBlock } from "../manage/drawing-files.ts";
import { askDistance, askInteger, askParsed, askPoint, askPoints, confirm, isPoint } from "../prompts/ask.ts";
import { askObject } from "../prompts/ask-objects.ts";
import { type CommandTable, type Dialogue, fail, say } from "../prompts/dialogue.ts";
import { regionMeasure } from "./regions.ts";

function finiteCurve({ drawing }: Session, record: DrawingRecord): Curve | undefined {
  const curve = editableCurve(drawing, record);
  return curve?.kind === "ray" ? undefined : curve;
}

const shown = ({ variables }: Session, value: number): string => value.toFixed(variables.number("LUPREC"));

/** Runs DIVIDE or MEASURE. The marks that they make become the Previous selection. */
function* markStations(session: Session, divides: boolean): Dialogue {
  const { drawing } = session;
  const objection = (record: DrawingRecord) => !finiteCurve(session, record) && "Cannot measure that object.";
  const pick = yield* askObject(session, "Select object", "read", objection);
  const curve = finiteCurve(session, pick.record)!;
  const askAmount = () =>
    divides
      ? askInteger("Enter the number of segments or [Block]", 2)
      : askDistance(session, "Specify length of segment or [Block]");
  let block: DrawingRecord | undefined;
  let aligns = false;
  let amount = yield* askAmount();
  for (; amount === "Block"; amount = yield* askAmount()) {
    block = yield* askParsed("Enter name of block to insert", "Invalid block name.", (name) =>
      findBlock(session, name),
    );
    aligns = yield* confirm("Align block with object?", true);
  }

  const length = curveLength(curve);
  const step = divides ? length / amount : amount;
  const count = divides ? amount - Number(!isClosed(curve)) : Math.floor(length / step + 1e-9);
  if (count === 0) return fail(session, (say) => say.tooShort);
  if (count > MAX_ARRAY_ITEMS) return fail(session, (say) => say.tooManyObjects(MAX_ARRAY_ITEMS));
  const { point } = pick;
  const fromEnd =
    !divides && point && !isClosed(curve) && distance(point, endPoint(curve)) < distance(point, startPoint(curve));
  session.state(Selections).previous = Array.from({ length: count }, (_, index) => {
    const along = Math.min((index + 1) * step, length);
    const param = paramAtDistance(curve, fromEnd ? length - along : along);
    const position = pointAt(curve, param);
    if (!block) return createEntity(drawing, "point", { position });
    const record = insertBlock(drawing, block.name, {
      position,
      rotation: aligns ? angleOf(tangentAt(curve, param)) : 0,
    });
    // DIVIDE and MEASURE insert blocks without their variable attributes.
    for (const child of drawing.children(record)) drawing.remove(child);
    drawing.update(record, withField(record, 66, undefined));
    return record;
  });
}

function* area(session: Session): Dialogue {
  const { drawing, variables } = session;
  const hasArea = (record: DrawingRecord) => record.type !== "LINE" && finiteCurve(session, record);
  const objection = (record: DrawingRecord) =>
    !hasArea(record) && !/^(REGION|HATCH)$/.test(record.type) && "Selected object does not have an area.";
  for (let sign = 0, total = 0; ; ) {
    const answer = yield* askPoint(session, "Specify first corner point or [Object/Entity/Add/Subtract/eXit] <Object>");
    if (answer === "eXit" || (answer === undefined && sign)) return;
    if (answer === "Add" || answer === "Subtract") {
      sign = answer === "Add" ? 1 : -1;
      continue;
    }
    const count = (size: number, perimeter: number): void => {
      total += (sign || 1) * size;
      variables.note("AREA", total);
      variables.note("PERIMETER", perimeter);
      say(session, `Area = ${shown(session, total)}, Perimeter = ${shown(session, perimeter)}`);
    };
    if (isPoint(answer)) {
      const outline = polyline([answer, ...(yield* askPoints(session, "Specify next point"))], true);
      count(curveArea(outline), curveLength(outline));
    } else {
      do {
        const record = (yield* askObject(session, "Select objects <end>", "read", objection))?.record;
        if (!record) break;
        const curve = finiteCurve(session, record);
        if (curve) count(curveArea(curve), curveLength(curve));
        else if (record.type === "REGION")
          count(regionMeasure(session, record, "Area"), regionMeasure(session, record, "Perimeter"));
        else {
          const edges = hatchLoops(record.tags).flatMap(({ curves }) => curves);
          count(getProp(drawing, record, "area") as number, sum(edges.map(curveLength)));
        }
      } while (sign);
    }
    if (!sign) return;
  }
}

export const MEASURE_COMMANDS: CommandTable = {
  DIVIDE: (session: Session) => markStations(session, true),
  MEASURE: (session: Session) => markStations(session, false),
  AREA: area,
  *DIST(session: Session) {
    const first = yield* askPoint(session, "Specify first point");
    const length = distance(first, yield* askPoint(session, "Specify second point", first));
    session.variables.note("DISTANCE", length);
    say(session, `Distance = ${shown(session, length)}`);
  },
  *ID(session: Session) {
    const point = yield* askPoint(session, "Specify point");
    say(session, point.map((value, axis) => `${"XYZ"[axis]} = ${shown(session, value)}`).join("     "));
  },
};
