// The commands that make and combine regions. They use the ActiveX code, and the regions cannot be saved.

import { editableCurve } from "../../../drawing/objects/curve-records.ts";
import type { DrawingRecord } from "../../../drawing/records/record.ts";
import { expectNumber } from "../../../lisp/arguments.ts";
import { contextOf } from "../../activex/classes.ts";
import { objectOf } from "../../activex/com/com.ts";
import { dispatch } from "../../activex/com/dispatch.ts";
import { addRegions } from "../../activex/entities/regions.ts";
import type { Session } from "../../session.ts";
import { askObjects } from "../prompts/ask-objects.ts";
import { attempt, type CommandTable, type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";

const OPERATIONS = { union: 0, intersection: 1, difference: 2 } as const;

const objectFor = (session: Session, record: DrawingRecord) => objectOf(contextOf(session), record);

export const regionMeasure = (session: Session, record: DrawingRecord, name: "Area" | "Perimeter"): number =>
  expectNumber(dispatch(session, objectFor(session, record), name, "get", []));

function* askRegions(session: Session): Dialogue<DrawingRecord[]> {
  const records = yield* askObjects(session, "edit");
  const solid = records.find(({ type }) => /^3DSOLID$|SURFACE$/.test(type));
  if (solid) throw missingOption(session, solid.type);
  return records.filter(({ type }) => type === "REGION");
}

function combine(session: Session, [first, ...others]: DrawingRecord[], operation: number): void {
  if (!first) return;
  for (const other of others)
    dispatch(session, objectFor(session, first), "Boolean", "call", [operation, objectFor(session, other)]);
}

const combining = (operation: number) =>
  function* (session: Session): Dialogue {
    const regions = yield* askRegions(session);
    if (regions.length < 2) fail(session, (say) => say.needsTwoRegions);
    else combine(session, regions, operation);
  };

export const REGION_COMMANDS: CommandTable = {
  *REGION(session: Session) {
    const { drawing } = session;
    const curves = (yield* askObjects(session, "edit")).filter((record) => editableCurve(drawing, record));
    const made = attempt(session, () => addRegions({ ...contextOf(session), record: drawing.currentSpace }, curves));
    if (made && session.variables.number("DELOBJ") > 0) for (const curve of curves) drawing.remove(curve);
  },
  UNION: combining(OPERATIONS.union),
  INTERSECT: combining(OPERATIONS.intersection),
  *SUBTRACT(session: Session) {
    const [kept, taken] = [yield* askRegions(session), yield* askRegions(session)];
    if (!kept.length || !taken.length) return fail(session, (say) => say.needsTwoRegions);
    combine(session, kept, OPERATIONS.union);
    combine(session, [...kept.slice(0, 1), ...taken], OPERATIONS.difference);
  },
};
