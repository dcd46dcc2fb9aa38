import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { type PropInputs, schemaOf, setProps } from "../../../drawing/objects/index.ts";
import { convertToPolyline, joinEntities } from "../../../editing/join.ts";
import { reverseEntity } from "../../../editing/trim.ts";
import type { Session } from "../../session.ts";
import { askDistance, askKeyword, confirm } from "../prompts/ask.ts";
import { askObject, askObjects } from "../prompts/ask-objects.ts";
import { type Dialogue, fail, missingOption } from "../prompts/dialogue.ts";
import { refit } from "./fitted.ts";
import { editVertices } from "./pedit-vertices.ts";
import { Edits } from "./reshape.ts";

const isPolyline = (record: DrawingRecord): boolean => schemaOf(record).name === "polyline";
const isConvertible = ({ type }: DrawingRecord): boolean => type === "LINE" || type === "ARC";

/** Converts lines and arcs to polylines for PEDIT. It asks first if there is something to convert and PEDITACCEPT is 0. */
function* asPolylines(session: Session, records: DrawingRecord[]): Dialogue<DrawingRecord[]> {
  if (records.some(({ type }) => type === "SPLINE")) throw missingOption(session, messages().commands.splineConversion);
  const converts =
    records.some(isConvertible) &&
    (session.variables.number("PEDITACCEPT") === 1 ||
      (yield* confirm("Object selected is not a polyline. Do you want to turn it into one?", true)));
  return records
    .map((record) => (converts && isConvertible(record) ? convertToPolyline(session.drawing, record) : record))
    .filter(isPolyline);
}

function* askFuzz(session: Session): Dialogue<number> {
  for (;;) {
    const fuzz = yield* askDistance(session, "Enter fuzz distance or [Jointype] <0>", "notNegative");
    if (fuzz !== "Jointype") return fuzz ?? 0;
    const type = yield* askKeyword("Enter join type [Extend/Add/Both] <Extend>");
    if (type === "Add" || type === "Both") throw missingOption(session, `Jointype ${type}`);
  }
}

export function* pedit(session: Session): Dialogue {
  const { drawing } = session;
  const objection = (record: DrawingRecord) =>
    !isPolyline(record) && !isConvertible(record) && record.type !== "SPLINE" && "Object selected is not a polyline.";
  const first = yield* askObject(session, "Select polyline or [Multiple] <end>", "edit", objection);
  if (first === undefined) return;
  const multiple = first === "Multiple";
  const selected = multiple ? yield* askObjects(session, "edit") : [first.record];
  const known = new Set(yield* asPolylines(session, selected));
  if (known.size === 0) return selected.length ? fail(session, (say) => say.noPolylines) : undefined;

  const edits = new Edits(session);
  const polylines = (): DrawingRecord[] => [...known].filter((record) => !record.erased);
  const editAll = (edit: (record: DrawingRecord) => DrawingRecord[]): void => {
    for (const record of edits.make(() => polylines().flatMap(edit)) ?? []) known.add(record);
  };
  const setAll = (props: (record: DrawingRecord) => PropInputs): void =>
    editAll((record) => {
      setProps(drawing, record, props(record));
      return [];
    });

  for (;;) {
    const option = yield* askKeyword(
      "Enter an option [Close/Open/Join/Width/Edit/Fit/Spline/Decurve/Ltype/Reverse/Undo/eXit] <end>",
    );
    if (option === undefined || option === "eXit") return;
    if (option === "Close" || option === "Open") setAll(() => ({ closed: option === "Close" }));
    else if (option === "Undo") edits.undo();
    else if (option === "Edit" && !multiple) {
      edits.begin();
      yield* editVertices(session, polylines()[0]!);
    } else if (option === "Reverse") editAll((record) => [reverseEntity(drawing, record)]);
    else if (option === "Width") {
      const width = yield* askDistance(session, "Specify new width for all segments", "notNegative");
      setAll(() => ({ width }));
    } else if (option === "Ltype") {
      const mode = yield* askKeyword("Enter polyline linetype generation option [ON/OFf] <current>");
      if (mode) setAll(() => ({ linetypeGeneration: mode === "ON" }));
    } else if (option === "Join") {
      const options = { asPolyline: true, firstOnly: !multiple, fuzz: multiple ? yield* askFuzz(session) : 0 };
      const others = multiple ? [] : yield* askObjects(session, "edit");
      const joined = edits.make(() => joinEntities(drawing, [...polylines(), ...others], options)) ?? [];
      for (const record of joined) known.add(record);
      if (joined.length === 0) session.warn("empty-selection", messages().commands.nothingJoined);
    } else if (option === "Fit" || option === "Spline" || option === "Decurve") {
      editAll((record) => [refit(session, record, option)]);
    } else throw missingOption(session, option);
  }
}
