import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { curvesOf } from "../../drawing/shapes/shape.ts";
import { isLocked } from "../../drawing/structure/layers.ts";
import { polyline } from "../../geometry/curve.ts";
import { intersections } from "../../geometry/intersect.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { type Vec3, vec3 } from "../../geometry/vector.ts";
import { type Argument, badType, coordinatesOf, expectInteger, expectNumber } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { fromArray, list, Real, realList, toArray, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { toWorld, viewBox } from "../coordinates.ts";
import { Ename, expectEname, expectPickset, type Pickset, type SelectionMethod } from "../objects.ts";
import { applyFilter, type Clause, compileFilter } from "../selection/filter.ts";
import { allSelectable, inKnownView, lastEntity, pickAt } from "../selection/find.ts";
import { reachesOffScreen, SelectionDialogue, type Shape, selectByShape } from "../selection/interactive.ts";
import { reportDropped, reportEmptySelection, reportOpaque } from "../selection/report.ts";
import { Selections } from "../selection/state.ts";
import type { Session } from "../session.ts";
import { NULL_RESPONSE } from "./picking.ts";

const MODE = /^([A-Z]*)((?::[$ADELNPRSUV]|\.)*)$/;
const SHAPES: Readonly<Record<string, Shape>> = {
  W: "Window",
  C: "Crossing",
  WP: "WPolygon",
  CP: "CPolygon",
  F: "Fence",
};

/** The entities that a selection mode of `ssget` found, before the filter is applied. */
interface Found {
  candidates: DrawingRecord[];
  /** The entities that the user ended up selecting, if the filter was applied as they were picked. */
  chosen?: DrawingRecord[];
  methodOf?(record: DrawingRecord): SelectionMethod | undefined;
  /** The explanation to report if there are no candidates. */
  whyNone: string;
  searched?: boolean;
  byArea?: boolean;
}

function pointArgument(value: Argument): Vec3 {
  const coordinates = coordinatesOf(value);
  if (!coordinates) throw new LispError("bad point argument");
  return vec3(coordinates);
}

function byShape(session: Session, shape: Shape, points: Vec3[]): Found {
  const { min, max } = viewBox(session);
  if (points.some(([x, y]) => x < min[0] || x > max[0] || y < min[1] || y > max[1]))
    session.warn("fragile", ...messages().autocad.offScreen);
  const [found, method] = selectByShape(session, shape, points);
  const candidates = reachesOffScreen(shape) ? found : inKnownView(session, found);
  return {
    candidates,
    methodOf: () => method,
    whyNone: messages().autocad.nothingInArea,
    searched: true,
    byArea: true,
  };
}

const live = (records: readonly DrawingRecord[]): DrawingRecord[] => records.filter((record) => !record.erased);

function takeImplied(session: Session): DrawingRecord[] {
  const selections = session.state(Selections);
  return session.variables.number("PICKFIRST") === 1 ? live(selections.implied) : [];
}

function askUser(session: Session, flags: string, clauses: readonly Clause[]): Found {
  const accepts = (record: DrawingRecord): boolean => clauses.every((clause) => clause.matches(record));
  const dialogue = new SelectionDialogue(session, { accepts, single: flags.includes(":S") });
  dialogue.feedRecords(takeImplied(session).filter(accepts));
  dialogue.done = dialogue.chosen.size > 0;
  session.state(Selections).implied = [];
  while (!dialogue.done) {
    const answer = session.ask(dialogue.prompt, dialogue.expected);
    const refusal = dialogue.feed(answer);
    if (refusal) session.inputs.refuseLast(refusal);
    // ERRNO is set when the user only presses Enter, since routines that select in a loop test it to stop.
    if (answer === "" && dialogue.done && dialogue.offered.size === 0) session.variables.note("ERRNO", NULL_RESPONSE);
    if (!dialogue.done && !session.inputs.isLive && typeof answer === "object" && "select" in answer) {
      // A {select} input completes the selection, so an Enter that follows it is optional.
      session.inputs.skipEnter();
      break;
    }
  }
  const chosen = flags.includes(":S") && flags.includes(".") ? dialogue.records.slice(0, 1) : dialogue.records;
  const methodOf = (record: DrawingRecord) => dialogue.chosen.get(record);
  const { offered, searched, byArea } = dialogue;
  return { candidates: [...offered], chosen, methodOf, whyNone: messages().autocad.nothingPicked, searched, byArea };
}

function find(session: Session, method: string, args: Value[]): Found | undefined {
  const shape = SHAPES[method];
  if (shape) {
    const corners = method === "W" || method === "C" ? [args.shift(), args.shift()] : toArray(args.shift() ?? null);
    if (corners.length === 0) throw new LispError("bad point list");
    return byShape(session, shape, corners.map(pointArgument));
  }
  const whyNone = messages().autocad.noEntities;
  if (method === "X") return { candidates: session.drawing.entities().reverse(), whyNone, searched: true };
  if (method === "A" || method === "ALL") return { candidates: allSelectable(session), whyNone, searched: true };
  if (method === "L") return { candidates: [lastEntity(session) ?? []].flat(), whyNone };
  if (method === "P")
    return { candidates: live(session.state(Selections).previous), whyNone: messages().autocad.noPreviousSelection };
  if (method === "I") return { candidates: takeImplied(session), whyNone: messages().autocad.nothingPreselected };
  if (method !== "") throw new LispError("bad ssget mode string");
  if (!coordinatesOf(args[0])) return undefined;
  const point = pointArgument(args.shift());
  const methodOf = (): SelectionMethod => ({ kind: "pick", points: [toWorld(session, point)] });
  const candidates = inKnownView(session, [pickAt(session, point) ?? []].flat());
  return { candidates, methodOf, whyNone: messages().autocad.nothingAtPoint };
}

function ssget(session: Session, ...args: Value[]): Value {
  const { drawing } = session;
  const typed = typeof args[0] === "string" ? String(args.shift()) : "";
  const mode = typed.toUpperCase().replace(/[_+\s]|-(?::?[A-Z]|\.)/g, "");
  const [, method, flags = ""] = MODE.exec(mode) ?? [];
  if (method === undefined) throw new LispError("bad ssget mode string");
  if (/:[NUV]/.test(flags)) throw new Unsupported(messages().autocad.nestedSelection);
  const found = find(session, method, args);
  const filters = args.filter((argument) => argument !== null);
  if (filters.length > 1) throw new LispError("too many arguments");
  const clauses = compileFilter(drawing, filters[0] ?? null);
  if (flags.includes(":L")) {
    const isUnlocked = (each: DrawingRecord): boolean => !isLocked(drawing, each);
    clauses.push({ text: messages().autocad.unlockedOnly, matches: isUnlocked, matchesType: () => undefined });
  }
  const { candidates, chosen, methodOf, whyNone, searched, byArea } = found ?? askUser(session, flags, clauses);
  if (searched) reportDropped(session, clauses);
  if (byArea) reportOpaque(session, clauses);
  const records = chosen ?? applyFilter(candidates, clauses);
  if (records.length === 0) return reportEmptySelection(session, candidates, clauses, whyNone);

  session.state(Selections).previous = records;
  const set = session.newPickset(records);
  for (const record of methodOf ? records : []) {
    const how = methodOf?.(record);
    if (how) set.methods.set(record.handle, how);
  }
  return set;
}

/** Lists the entities of a selection set that are not erased. */
export function recordsOf({ drawing }: Session, set: Pickset): DrawingRecord[] {
  return set.handles.flatMap((handle) => drawing.record(handle) ?? []);
}

/** Returns the points where a selection fence crosses an entity. */
function fenceCrossings({ drawing }: Session, handle: string, fence: SelectionMethod): Vec3[] {
  const record = drawing.record(handle);
  const corners = fence.points.map((point) => vec3(point));
  const legs = segmentsOf(polyline(corners));
  const curves = record ? curvesOf(drawing, record) : [];
  return legs.flatMap((leg) => curves.flatMap((curve) => intersections(leg, curve))).map(({ point }) => point);
}

function describeSelection(session: Session, set: Pickset, given: Value): Value {
  const index = Math.trunc(expectNumber(given ?? -1));
  const handles = index < 0 ? set.handles : set.handles.slice(index, index + 1);
  const polygons: SelectionMethod[] = [];
  const described = (points: SelectionMethod["points"]): Value[] => points.map((point) => list(0, realList(point)));
  const entries = handles.map((handle) => {
    const method = set.methods.get(handle);
    const ename = new Ename(handle);
    if (!method) return list(0, ename, 0);
    if (method.kind === "pick") return list(1, ename, 0, ...described(method.points));
    if (method.kind === "fence") return list(4, ename, 0, ...described(fenceCrossings(session, handle, method)));
    if (!polygons.includes(method)) polygons.push(method);
    return list(method.kind === "window" ? 2 : 3, ename, 0, -1 - polygons.indexOf(method));
  });
  return fromArray([...entries, ...polygons.map((method, at) => list(-1 - at, ...described(method.points)))]);
}

function memberAt(_session: Session, set: Value, index: Value): Value {
  const { members } = expectPickset(set);
  if (index === null) throw badType("numberp:", index);
  const handle = members.at(index instanceof Real ? Math.trunc(index.value) : expectInteger(index));
  return handle === undefined ? null : new Ename(handle);
}

function ifMember(_session: Session, ename: Value, set: Value): Value {
  const { handle } = expectEname(ename);
  return expectPickset(set).members.has(handle) ? ename : null;
}

export const selectionFunctions: BuiltinTable = {
  ssget: cad(0, 4, ssget, {
    repeatable: true,
    unsupportedUse: ([mode]) =>
      typeof mode === "string" && /(?<!-):[NUV]/i.test(mode) ? `ssget "${mode}"` : undefined,
  }),
  sslength: cad(1, 1, (_session, set) => expectPickset(set).members.size, { repeatable: true }),
  ssname: cad(2, 2, memberAt, { repeatable: true }),
  ssadd: cad(0, 2, (session, ename?: Value, given?: Value) => {
    if (ename === undefined) return session.newPickset();
    const record = session.drawing.record(expectEname(ename).handle);
    const set = given === undefined ? session.newPickset() : expectPickset(given);
    if (!record?.parent || record.parent.type === "TABLE" || /^(SEQEND|ENDBLK)$/.test(record.type)) return null;
    set.members.add(record.handle);
    return set;
  }),
  ssdel: cad(2, 2, (_session, ename, set) => {
    const { handle } = expectEname(ename);
    return expectPickset(set).members.delete(handle) ? set : null;
  }),
  ssmemb: cad(2, 2, ifMember, { repeatable: true }),
  ssnamex: cad(1, 2, (session, set, index = null) => describeSelection(session, expectPickset(set), index)),
  ssgetfirst: cad(0, 0, (session) => {
    const implied = live(session.state(Selections).implied);
    return list(null, implied.length ? session.newPickset(implied) : null);
  }),
  sssetfirst: cad(0, 2, (session, ...sets) => {
    const [gripped = null, picked = null] = sets;
    if (gripped !== null) expectPickset(gripped);
    session.state(Selections).implied = picked === null ? [] : recordsOf(session, expectPickset(picked));
    session.events.emit("pickfirstModified");
    return fromArray(sets);
  }),
};
