import { CadproofError, orUndefined } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSubEntity, isTableName } from "../../drawing/drawing.ts";
import { InvalidData } from "../../drawing/objects/index.ts";
import { stringTag, type Tag, tagList, tagValue } from "../../formats/tags.ts";
import { expectList, expectListStart, expectString } from "../../lisp/arguments.ts";
import { type BuiltinTable, withTraits } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { isValidTableName } from "../../lisp/library/strings.ts";
import { prin1 } from "../../lisp/printer.ts";
import { Cons, isList, type Value } from "../../lisp/values.ts";
import { wildcardMatcher } from "../../lisp/wildcard.ts";
import { cad } from "../builtin.ts";
import { type ApplicationData, applicationsIn, readDefinition, readXdata } from "../entities/groups.ts";
import { EntityMaker, type Made } from "../entities/make.ts";
import { lockedReason, modifyRecord } from "../entities/modify.ts";
import { noteOtherScale } from "../entities/other-scale.ts";
import { formerOwners } from "../entities/shown.ts";
import { entityList } from "../entities/view.ts";
import { MAX_XDATA_BYTES, namesExist, xdataSize } from "../entities/xdata.ts";
import { Ename, enameOf, expectEname } from "../objects.ts";
import { Reactors } from "../reactors/reactors.ts";
import { reportDropped } from "../selection/report.ts";
import type { Session } from "../session.ts";

/** Runs a write. If AutoCAD would refuse it, this returns nil and notes the failure for verification. */
function attempt(session: Session, what: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof InvalidData || (error instanceof CadproofError && error.code === "duplicate-name")))
      throw error;
    const cause = error.message.replace(/[.。]$/, "");
    return session.noteFailure(messages().autocad.returnedNil(what, cause), error.suggestion || undefined);
  }
}

function entget(session: Session, ename: Value, applications: Value = null): Value {
  const { drawing } = session;
  const record = drawing.record(expectEname(ename).handle);
  if (!record) return null;
  noteOtherScale(session, record);
  if (applications === null) return entityList(drawing, record);
  if (!isList(applications)) throw new LispError(`bad list (or tail): ${prin1(applications)}`);
  const patterns = expectList(applications).map((pattern) => {
    if (typeof pattern !== "string") throw new LispError(`not a string in the list: ${prin1(pattern)}`);
    return wildcardMatcher(pattern.toUpperCase());
  });
  return entityList(drawing, record, (name) => patterns.some((matches) => matches(name.toUpperCase())));
}

function entmod(session: Session, groups: Value): Value {
  const { drawing } = session;
  let named = expectListStart(groups) as Value;
  while (named instanceof Cons && !(named.car instanceof Cons && named.car.car === -1)) named = named.cdr;
  const ename = named instanceof Cons ? (named.car as Cons).cdr : null;
  const record = ename instanceof Ename ? drawing.record(ename.handle) : undefined;
  const definition = readDefinition(groups, record?.tags);
  if (!record) {
    const { listIsNil, entityErased, noEntityName } = messages().autocad;
    const cause = groups === null ? listIsNil : ename ? entityErased : noEntityName;
    return session.noteFailure(messages().autocad.returnedNil("entmod", cause));
  }
  return attempt(session, messages().autocad.callOn("entmod", `${record.type} ${record.handle}`), () => {
    modifyRecord(drawing, record, definition);
    if (record.type === "SEQEND") session.runtime.guessed.add(messages().autocad.guesses.seqend);
    noteOtherScale(session, record);
    session.state(Reactors).noteWrite(record);
    return groups;
  });
}

function entmake(session: Session, groups: Value, result: (made: Made) => Value): Value {
  const maker = session.state(EntityMaker);
  if (groups === null) {
    maker.cancelBlock();
    return null;
  }
  const definition = readDefinition(groups);
  const { type = "", tags } = definition;
  const existing = isTableName(type) ? session.drawing.tableEntry(type, stringTag(tags, 2)) : undefined;
  if (existing) {
    // Routines often make a layer just in case. An existing entry gives nil, with a warning only if its settings differ.
    const differs = ([code, value]: Tag): boolean =>
      [6, 40, 62].includes(code) && String(tagValue(existing.tags, code)).toUpperCase() !== String(value).toUpperCase();
    if (tags.some(differs)) session.warn("fragile", ...messages().autocad.entryExists(type, existing.name));
    return null;
  }
  return attempt(session, type ? messages().autocad.callOn("entmake", type) : "entmake", () =>
    result(maker.make(definition)),
  );
}

function entdel(session: Session, ename: Value): Value {
  const { drawing } = session;
  const say = messages().autocad;
  const { handle } = expectEname(ename);
  const record = drawing.recordEvenIfErased(handle);
  if (!record) return session.noteFailure(say.returnedNil("entdel", say.noHandle(handle)));
  const refusal = whyUndeletable(drawing, record);
  if (refusal) return session.noteFailure(say.returnedNil(say.callOn("entdel", `${record.type} ${handle}`), refusal));
  // An object that no dictionary ever held is not in the drawing, so there is nothing to erase.
  if (!drawing.ownerOf(record) && !formerOwners.has(record)) return ename;
  if (record.erased) drawing.restore(record);
  else drawing.remove(record);
  return ename;
}

function whyUndeletable(drawing: Drawing, record: DrawingRecord): string | undefined {
  if (!record.parent)
    return record.type === "TABLE" || record === drawing.rootDictionary ? messages().autocad.drawingNeedsIt : undefined;
  if (!isMainEntity(record)) return messages().autocad.notMainEntity;
  if (!drawing.spaces().includes(record.parent)) return messages().autocad.insideBlock;
  return lockedReason(drawing, record);
}

function entnext(session: Session, ename: Value = null): Value {
  const { drawing } = session;
  if (ename === null) {
    reportDropped(session);
    return enameOf(drawing.firstEntity(drawing.modelSpace) ?? drawing.firstEntity(drawing.paperSpace));
  }
  const record = drawing.recordEvenIfErased(expectEname(ename).handle);
  if (!record?.parent || record.parent.type === "TABLE" || record.type === "ENDBLK") return null;
  if (record.type === "BLOCK" || record.type === "BLOCK_RECORD") reportDropped(session);
  if (record.type === "BLOCK") return enameOf(drawing.firstEntity(record.parent));
  if (!isSubEntity(record)) return enameOf(drawing.children(record)[0] ?? drawing.nextSibling(record));
  return enameOf(drawing.nextSibling(record) ?? drawing.nextSibling(record.parent));
}

function regapp({ drawing }: Session, given: Value): Value {
  const name = expectString(given);
  if (!isValidTableName(name) || drawing.tableEntry("APPID", name)) return null;
  drawing.add("APPID", tagList([100, "AcDbSymbolTableRecord"], [100, "AcDbRegAppTableRecord"], [2, name], [70, 0]));
  return name;
}

function xdataList(given: Value): ApplicationData[] {
  const whole = given instanceof Cons && (given.car === -3 ? given : new Cons(-3, given));
  const data = whole && orUndefined(() => readXdata(whole), LispError);
  if (data) return data;
  throw new LispError(`bad xdata list: ${prin1(given)}`);
}

function xdsize({ drawing }: Session, given: Value): Value {
  const applications = xdataList(given);
  return applications.every((entry) => namesExist(drawing, entry)) ? xdataSize(applications) : null;
}

const nameOfMade = (made: Made): Value => (typeof made === "string" ? made : new Ename(made?.handle ?? "0"));

export const entityFunctions: BuiltinTable = {
  entmake: cad(0, 1, (session, groups = null) =>
    entmake(session, groups, (made) => (typeof made === "string" ? made : groups)),
  ),
  entmakex: cad(0, 1, (session, groups = null) => entmake(session, groups, nameOfMade)),
  ...withTraits(
    { repeatable: true },
    {
      entget: cad(1, 2, entget),
      entmod: cad(1, 1, entmod),
      entdel: cad(1, 1, entdel),
      entnext: cad(0, 1, entnext),
      entlast: cad(0, 0, ({ drawing }) => enameOf(drawing.lastEntity(drawing.currentSpace))),
      entupd: cad(1, 1, ({ drawing }, ename) =>
        enameOf([drawing.record(expectEname(ename).handle)].find((record) => record?.parent)),
      ),
      handent: cad(1, 1, ({ drawing }, handle) => enameOf(drawing.recordEvenIfErased(expectString(handle)))),
      regapp: cad(1, 1, regapp),
      xdroom: cad(1, 1, ({ drawing }, ename) => {
        const record = drawing.record(expectEname(ename).handle);
        return record ? MAX_XDATA_BYTES - xdataSize(applicationsIn(record.tags)) : null;
      }),
      xdsize: cad(1, 1, xdsize),
    },
  ),
};
