import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { addCurve } from "../../drawing/objects/curve-records.ts";
import { CannotEdit, isInsert, withField } from "../../drawing/objects/index.ts";
import { burstInsert } from "../../editing/burst.ts";
import { numberTag } from "../../formats/tags.ts";
import { bulgeSegment, polylineAlong } from "../../geometry/segments.ts";
import { expectList, expectPoint, expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { fromArray, toArray, type Value } from "../../lisp/values.ts";
import { cad, callBuiltin } from "../builtin.ts";
import { currentViewport, isViewport, toWorld, ucsOf } from "../coordinates.ts";
import { lockedReason } from "../entities/modify.ts";
import { Ename, enameOf, expectEname, expectPickset } from "../objects.ts";
import type { Session } from "../session.ts";

const DISPLAY_LOCKED = 16384;

/** Defines a dragging function. It only prompts for a value, since there is no screen to drag on. */
const dragging = (getter: string): Builtin =>
  cad(2, 5, (session, set, base, ...rest) => {
    expectPickset(set);
    return callBuiltin(session, getter, base, rest.find((each) => typeof each === "string") ?? null);
  });

/** Locks or unlocks a viewport. Returns it if its lock changed, so that the caller knows to change it back. */
function lockViewport({ drawing }: Session, ename: Value, locked: Value): Value {
  const viewport = drawing.record(expectEname(ename).handle);
  if (!viewport || !isViewport(viewport)) return null;
  const flags = numberTag(viewport.tags, 90);
  const wanted = locked === null ? flags & ~DISPLAY_LOCKED : flags | DISPLAY_LOCKED;
  if (wanted === flags) return null;
  drawing.update(viewport, withField(viewport, 90, wanted));
  return ename;
}

function makePolyline(session: Session, parts: Value): Value {
  const [given = null, ...others] = expectList(parts);
  if (others.some((part) => part !== null)) throw new Unsupported(messages().autocad.plineMakeOptions);
  const points = expectList(given).map((point) => toWorld(session, expectPoint(point)));
  const { z } = ucsOf(session);
  const segments = points.slice(1).map((end, index) => bulgeSegment(points[index]!, end, 0, z));
  if (segments.length > 0) addCurve(session.drawing, polylineAlong(segments, false, z));
  return null;
}

function tableNames(session: Session, table: Value): Value {
  if (typeof table !== "string") throw new Unsupported(messages().autocad.nameListFlags);
  const names: Value[] = [];
  const next = (rewind: Value): Value => callBuiltin(session, "tblnext", table, rewind);
  for (let entry = next(table); entry !== null; entry = next(null))
    names.push(callBuiltin(session, "acet-dxf", 2, entry));
  return fromArray(names);
}

/** Runs BURST on the objects that are already selected, or else asks for some. */
function burst(session: Session): Value {
  const { drawing } = session;
  const set = callBuiltin(session, "ssget");
  const records = set === null ? [] : [...expectPickset(set).handles].map((handle) => drawing.record(handle));
  for (const record of records) {
    if (!record || !isInsert(record)) continue;
    try {
      const locked = lockedReason(drawing, record);
      if (locked) throw new CannotEdit(...messages().autocad.notBurst(record.handle, locked));
      burstInsert(drawing, record);
    } catch (error) {
      if (!(error instanceof CannotEdit)) throw error;
      const { message, suggestion } = error;
      session.reportError("silent-failure", `BURST: ${message}`, suggestion);
    }
  }
  return null;
}

export const expressDrafting: BuiltinTable = {
  "c:burst": cad(0, 0, burst),
  "acet-ss-drag-move": dragging("getpoint"),
  "acet-ss-drag-rotate": dragging("getangle"),
  "acet-ss-drag-scale": dragging("getdist"),
  "acet-ss-entdel": cad(1, 1, (session, set) => {
    for (const handle of expectPickset(set).handles)
      if (session.drawing.record(handle)) callBuiltin(session, "entdel", new Ename(handle));
    return null;
  }),
  "acet-currentviewport-ename": cad(0, 0, (session) => enameOf(currentViewport(session))),
  "acet-viewport-lock-set": cad(2, 2, lockViewport),
  "acet-attsync": cad(1, 1, (session, block) =>
    callBuiltin(session, "command-s", "_.ATTSYNC", "_Name", expectString(block)),
  ),
  "acet-ucs-cmd": cad(1, 1, (session, answers) => {
    // Running object snaps are turned off, since the caller's points are exact.
    const exact = toArray(answers).flatMap((answer) => (toArray(answer).length ? ["_non", answer] : [answer]));
    return callBuiltin(session, "command-s", "_.UCS", ...exact);
  }),
  "acet-pline-make": cad(1, 1, makePolyline),
  "acet-table-name-list": cad(1, 1, tableNames),
};
