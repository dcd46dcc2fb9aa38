import { type Argument, badType, expectInstance, expectList, expectSymbol } from "../../lisp/arguments.ts";
import { type Builtin, type BuiltinTable, MANY, withTraits } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { bool, Cons, cons, fromArray, type Sym, sym, type Value } from "../../lisp/values.ts";
import { cad, callBuiltin } from "../builtin.ts";
import { expectEname } from "../objects.ts";
import type { Session } from "../session.ts";
import { Reactor, Reactors } from "./reactors.ts";

const EDITOR_EVENTS: Readonly<Record<string, string>> = {
  Command: "unknownCommand commandWillStart commandEnded commandCancelled commandFailed",
  Lisp: "lispWillStart lispEnded lispCancelled",
  SysVar: "sysVarWillChange sysVarChanged",
  DWG: "beginClose databaseConstructed databaseToBeDestroyed beginDwgOpen endDwgOpen dwgFileOpened beginSave saveComplete",
  DXF: "beginDxfIn abortDxfIn dxfInComplete beginDxfOut abortDxfOut dxfOutComplete",
};

const EVENTS: Readonly<Record<string, string>> = {
  ...EDITOR_EVENTS,
  Editor: Object.values(EDITOR_EVENTS).join(" "),
  AcDb: "objectAppended objectUnAppended objectReAppended objectOpenedForModify objectModified objectErased objectUnErased",
  Object: `cancelled copied erased unerased goodbye openedForModify modified subObjModified modifyUndone modifiedXData
    unappended reappended objectClosed`,
  Miscellaneous: "pickfirstModified layoutSwitched",
  Mouse: "beginDoubleClick beginRightClick",
  Window: "docFrameMovedOrResized mainFrameMovedOrResized",
  Toolbar: "toolbarBitmapSizeWillChange toolbarBitmapSizeChanged",
  Linker: "rxAppLoaded rxAppUnLoaded",
  DocManager: `documentCreated documentToBeDestroyed documentLockModeWillChange documentLockModeChangeVetoed
    documentLockModeChanged documentBecameCurrent documentToBeActivated documentToBeDeactivated`,
};

const eventsOf = (kind: string): string[] => EVENTS[kind]!.toUpperCase().split(/\s+/);
const eventSymbol = (event: string): Sym => sym(`:vlr-${event}`);
const typeSymbol = (kind: string): Sym => sym(`:vlr-${kind}-reactor`);
const expectReactor = (value: Argument): Reactor => expectInstance(value, Reactor, "VLR-OBJECT");

function kindNamed(type: Value): string {
  const kind = Object.keys(EVENTS).find((each) => typeSymbol(each) === type);
  if (!kind) throw badType("reactor type:", type);
  return kind;
}

function setReaction(reactor: Reactor, event: Value, callback: Value): void {
  const name = expectSymbol(event).name.replace(/^:VLR-/, "");
  if (!eventsOf(reactor.kind).includes(name)) throw new LispError(`Invalid reaction name: ${prin1(event)}`);
  reactor.reactions.set(name, callback);
}

function handleOf(session: Session, object: Value): string {
  return expectEname(callBuiltin(session, "vlax-vla-object->ename", object)).handle;
}

function create(session: Session, kind: string, data: Value, reactions: Value, owners: Value = null): Reactor {
  const reactor = new Reactor(kind, session.runtime, data);
  for (const reaction of expectList(reactions)) {
    if (!(reaction instanceof Cons)) throw badType("consp", reaction);
    setReaction(reactor, reaction.car, reaction.cdr);
  }
  for (const owner of expectList(owners)) session.state(Reactors).addOwner(reactor, handleOf(session, owner), owner);
  session.state(Reactors).add(reactor);
  return reactor;
}

/** Lists the active reactors in one list for each type, headed by the type's name. */
function grouped(session: Session, types: Value[]): Value[] {
  const active = [...session.state(Reactors).active];
  return (types.length ? types.map(kindNamed) : Object.keys(EVENTS)).flatMap((kind) => {
    const reactors = active.filter((reactor) => reactor.kind === kind);
    return reactors.length ? [cons(typeSymbol(kind), fromArray(reactors))] : [];
  });
}

function on(count: number, run: (reactor: Reactor, session: Session, a: Value, b: Value) => Value): Builtin {
  return cad(count, count, (session, reactor, a, b) => run(expectReactor(reactor), session, a, b));
}

const constructors = Object.keys(EVENTS).map((kind): [string, Builtin] => [
  `vlr-${kind.toLowerCase()}-reactor`,
  cad(1, 2, (session, data, reactions = null) => create(session, kind, data, reactions)),
]);

export const reactorFunctions: BuiltinTable = withTraits(
  { windowsOnly: true },
  {
    ...Object.fromEntries(constructors),
    // AutoCAD calls an object reactor in the middle of a change; the engine calls it just after.
    "vlr-object-reactor": cad(
      2,
      3,
      (session, owners, data, reactions = null) => create(session, "Object", data, reactions, owners),
      {
        guessed: true,
      },
    ),
    "vlr-add": on(1, (reactor, session) => {
      session.state(Reactors).add(reactor);
      return reactor;
    }),
    "vlr-remove": on(1, (reactor, session) => (session.state(Reactors).active.delete(reactor) ? reactor : null)),
    "vlr-added-p": on(1, (reactor, session) => bool(session.state(Reactors).active.has(reactor))),
    "vlr-reactors": cad(0, MANY, (session, ...types) => fromArray(grouped(session, types))),
    "vlr-remove-all": cad(0, 1, (session, type = null) => {
      const removed = grouped(session, type === null ? [] : [type]);
      const { active } = session.state(Reactors);
      for (const reactor of active) if (type === null || typeSymbol(reactor.kind) === type) active.delete(reactor);
      return fromArray(removed);
    }),
    "vlr-data": on(1, (reactor) => reactor.data),
    "vlr-data-set": on(2, (reactor, _session, data) => {
      reactor.data = data;
      return data;
    }),
    "vlr-type": on(1, (reactor) => typeSymbol(reactor.kind)),
    "vlr-types": cad(0, 0, () => fromArray(Object.keys(EVENTS).map(typeSymbol))),
    "vlr-reaction-names": cad(1, 1, (_session, type) =>
      fromArray(eventsOf(type instanceof Reactor ? type.kind : kindNamed(type)).map(eventSymbol)),
    ),
    "vlr-reactions": on(1, (reactor) =>
      fromArray([...reactor.reactions].map(([event, callback]) => cons(eventSymbol(event), callback))),
    ),
    "vlr-reaction-set": on(3, (reactor, _session, event, callback) => {
      setReaction(reactor, event, callback);
      return callback;
    }),
    "vlr-current-reaction-name": cad(0, 0, (session) => {
      const event = session.state(Reactors).currentEvent;
      return event ? eventSymbol(event) : null;
    }),
    "vlr-owners": on(1, (reactor) => fromArray([...reactor.owners.values()])),
    "vlr-owner-add": on(2, (reactor, session, owner) => {
      session.state(Reactors).addOwner(reactor, handleOf(session, owner), owner);
      return owner;
    }),
    "vlr-owner-remove": on(2, (reactor, session, owner) => {
      reactor.owners.delete(handleOf(session, owner));
      return owner;
    }),
    "vlr-notification": on(1, (reactor) => reactor.notification ?? sym("all-documents")),
    "vlr-set-notification": on(2, (reactor, _session, range) => {
      reactor.notification = expectSymbol(range);
      return reactor;
    }),
    // Persistent reactors are not supported, so no reactor is ever persistent.
    "vlr-pers-p": on(1, () => null),
    "vlr-pers-release": on(1, (reactor) => reactor),
    "vlr-pers-list": cad(0, 1, () => null),
    "vlr-document": on(1, (_reactor, session) =>
      callBuiltin(session, "vla-get-activedocument", callBuiltin(session, "vlax-get-acad-object")),
    ),
    "vlr-beep-reaction": cad(0, MANY, () => null),
  },
);

const OTHER_TYPES = ["DeepClone", "Insert", "Undo", "Wblock", "Xref"];

/** The symbols that name reactor events and types, each of which evaluates to itself. */
export const reactorConstants: Readonly<Record<string, Value>> = Object.fromEntries(
  [
    ...Object.keys(EVENTS).flatMap(eventsOf).map(eventSymbol),
    ...[...Object.keys(EVENTS), ...OTHER_TYPES].map(typeSymbol),
  ].map((symbol) => [symbol.name.toLowerCase(), symbol]),
);
