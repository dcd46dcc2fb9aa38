import { messages } from "../../../base/messages/messages.ts";
import { type DrawingRecord, isMainEntity } from "../../../drawing/drawing.ts";
import { isLocked, layerNameOf } from "../../../drawing/structure/layers.ts";
import { closestParam } from "../../../geometry/closest.ts";
import type { Curve } from "../../../geometry/curve.ts";
import { locate } from "../../../geometry/evaluate.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { toUser, toWorld } from "../../coordinates.ts";
import { Refusal } from "../../input/initget.ts";
import { matchKeyword } from "../../input/keywords.ts";
import { lastEntity, pickAt } from "../../selection/find.ts";
import { SelectionDialogue } from "../../selection/interactive.ts";
import { reportDropped, reportOpaque } from "../../selection/report.ts";
import { Selections } from "../../selection/state.ts";
import type { Session } from "../../session.ts";
import { type Asked, ask, isPoint, placeOf, readModifiedPoint } from "./ask.ts";
import { type Dialogue, fail, missingOption, type Reply } from "./dialogue.ts";
import { curveInUcs } from "./place.ts";

/** Why a command selects objects. `edit` leaves out those on locked layers, and `read` keeps them. */
export type Purpose = "edit" | "read";

/** Filters a selection to the records that a command may work on, and reports each kind that is left out. */
export function usable(session: Session, records: readonly DrawingRecord[], purpose: Purpose): DrawingRecord[] {
  const { drawing } = session;
  const space = drawing.currentSpace;
  const here = records.filter((record) => record.parent === space);
  // Vertices and attributes, which `entnext` puts in a set, are no error if their main entity is in it too.
  const chosen = new Set(here);
  const elsewhere = records.filter((record) => record.parent !== space && !chosen.has(record.parent ?? record));
  if (elsewhere.length) fail(session, (say) => say.notInSpace(elsewhere.length));
  const locked = purpose === "edit" ? here.filter((record) => isLocked(drawing, record)) : [];
  if (locked.length === 0) return here;
  const layers = [...new Set(locked.map(layerNameOf))].join(", ");
  fail(session, (say) => say.onLockedLayer(locked.length, layers), messages().commands.unlockFirst);
  return here.filter((record) => !isLocked(drawing, record));
}

/** Reads the point at which an object is picked. Running snaps do not move it, but a snap that is typed does. */
function* readPlace(session: Session, reply: Reply): Dialogue<Vec3 | Refusal | undefined> {
  return placeOf(session, reply) ?? (reply.text ? yield* readModifiedPoint(session, reply.text) : undefined);
}

export interface SelectionOptions {
  /** Whether the prompt ends at the first selection, with no Enter. */
  single?: boolean;
  /** Whether an empty selection is a valid answer with a meaning of its own. */
  mayBeEmpty?: boolean;
  /** The command's options that this prompt accepts in AutoCAD, and that the engine lacks. */
  missing?: string;
  /** An option of the command that this prompt accepts. The selection continues after the option's own prompts. */
  option?: [keyword: string, run: () => Dialogue];
}

/** Runs the "Select objects:" prompt, and returns what was selected and how. */
export function* runSelection(session: Session, options: SelectionOptions = {}): Dialogue<SelectionDialogue> {
  const selection = new SelectionDialogue(session, { single: options.single });
  for (let refusal: string | undefined; !selection.done; ) {
    const reply: Reply = yield { text: selection.prompt, optional: true, refusal, expected: selection.expected };
    const option = reply.text && options.missing && matchKeyword(reply.text, options.missing);
    if (option) throw missingOption(session, option);
    refusal = undefined;
    if (reply.text && options.option && matchKeyword(reply.text, options.option[0])) yield* options.option[1]();
    else if (reply.records) selection.feedRecords(reply.records);
    else if (reply.point) selection.feedPoint(reply.point);
    else {
      refusal = selection.feed(reply.text ?? "");
      const place = refusal ? yield* readPlace(session, reply) : undefined;
      if (!isPoint(place)) continue;
      selection.feedPoint(place);
      refusal = undefined;
    }
  }
  if (selection.searched) reportDropped(session);
  if (selection.byArea) reportOpaque(session);
  return selection;
}

export function acceptSelection(
  session: Session,
  records: DrawingRecord[],
  purpose: Purpose,
  mayBeEmpty = false,
): DrawingRecord[] {
  if (records.length) session.state(Selections).previous = records;
  else if (!mayBeEmpty) fail(session, (say) => say.nothingSelected);
  return usable(session, records, purpose);
}

export function* askObjects(
  session: Session,
  purpose: Purpose,
  options: SelectionOptions = {},
): Dialogue<DrawingRecord[]> {
  return acceptSelection(session, (yield* runSelection(session, options)).records, purpose, options.mayBeEmpty);
}

/** Works like `askObjects`, but uses objects that were selected before the command without prompting. */
export function* askOrImplied(
  session: Session,
  purpose: Purpose = "edit",
  options?: SelectionOptions,
): Dialogue<DrawingRecord[]> {
  const selections = session.state(Selections);
  const implied = session.variables.number("PICKFIRST") ? selections.implied.filter((record) => !record.erased) : [];
  selections.implied = [];
  return implied.length ? acceptSelection(session, implied, purpose) : yield* askObjects(session, purpose, options);
}

export interface Pick {
  record: DrawingRecord;
  /** The picked point in WCS. It is missing if the object was given by its entity name. */
  point?: Vec3;
}

/** Returns the picked curve in the UCS. For a polyline, it is the segment that was picked. */
export function pickedPiece(session: Session, { record, point }: Pick): Curve | undefined {
  const curve = curveInUcs(session, record);
  if (curve?.kind !== "polyline") return curve;
  return locate(curve, point ? closestParam(curve, toUser(session, point)) : 0).segment;
}

export const isPick = (value: unknown): value is Pick =>
  typeof value === "object" && value !== null && "record" in value;

function* readPick(session: Session, reply: Reply, purpose: Purpose): Dialogue<Pick | Refusal | undefined> {
  const { drawing } = session;
  const isLast = reply.text !== undefined && matchKeyword(reply.text, "Last") !== undefined;
  const place = isLast ? undefined : yield* readPlace(session, reply);
  if (place instanceof Refusal) return place;
  if (!isLast && !place && !reply.records) return undefined;
  const named = isLast ? lastEntity(session) : reply.records?.find((record) => !record.erased);
  const found = reply.records || isLast ? named : place && pickAt(session, place);
  const record = found && !isMainEntity(found) ? found.parent : found;
  if (!record) return new Refusal("*Invalid selection* Nothing was found there.");
  if (record.parent !== drawing.currentSpace) return new Refusal("The object is not in current space.");
  if (purpose === "edit" && isLocked(drawing, record)) return new Refusal("The object is on a locked layer.");
  return { record, point: place && toWorld(session, place) };
}

/** Asks for one object. `objection` returns the reason if the command cannot use it. */
export function askObject<Text extends string>(
  session: Session,
  text: Text,
  purpose: Purpose,
  objection?: (record: DrawingRecord) => string | false,
): Asked<Pick, Text> {
  return ask<Pick, Text>(text, "*Invalid selection* Expects a point or Last.", { kind: "entity" }, function* (reply) {
    const pick = yield* readPick(session, reply, purpose);
    const message = isPick(pick) && objection?.(pick.record);
    return message ? new Refusal(message) : pick;
  });
}
