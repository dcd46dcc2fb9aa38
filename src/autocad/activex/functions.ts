import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import { isLocked } from "../../drawing/structure/layers.ts";
import { expectName } from "../../lisp/arguments.ts";
import { type Builtin, type BuiltinTable, MANY, withTraits } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { bool, fromArray, T, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { enameOf, expectEname } from "../objects.ts";
import type { Session } from "../session.ts";
import { contextOf, everyMember } from "./classes.ts";
import { applicationOf, hostRecordOf, objectOf, VlaObject } from "./com/com.ts";
import { type Access, dispatch, expectObject, isRealMember, requiredCount } from "./com/dispatch.ts";
import { createServer, missingServer } from "./com/servers.ts";
import { plainValue } from "./com/variant.ts";
import { variantFunctions } from "./com/variant-functions.ts";
import { curveFunctions } from "./curve-functions.ts";
import { ldataFunctions } from "./ldata.ts";
import { propertyValueFunctions } from "./property-values.ts";
import { isEntity, type RecordSelf } from "./record.ts";

/** Finds the drawing of an object, which may not be the one that the code runs in. */
function placeOf(session: Session, value: Value): { drawing: Drawing; handle: string | undefined } {
  if (!(value instanceof VlaObject)) return { drawing: session.drawing, handle: expectEname(value).handle };
  const { drawing = session.drawing, record } = expectObject(value).self as Partial<RecordSelf>;
  return { drawing, handle: record?.handle };
}

function isErased(session: Session, value: Value): boolean {
  const { drawing, handle } = placeOf(session, value);
  return handle !== undefined && !drawing.record(handle);
}

const byName = (min: number, access: Access, plain: boolean): Builtin =>
  cad(min, MANY, (session, object, name, ...args) => dispatch(session, object, expectName(name), access, args, plain));

function hasMember(value: Value, name: Value, access: Access): Value {
  const object = expectObject(value);
  const answer = isRealMember(object, expectName(name), access);
  if (answer === undefined)
    throw new Unsupported(messages().activex.askingMember(object.com.interfaceName, expectName(name)));
  return bool(answer);
}

function itemsOf(value: Value, refusal: string): Value[] {
  const { com, self } = expectObject(value);
  if (!com.traits.items) throw new LispError(`${refusal} ${prin1(value)}`);
  com.traits.requireLive?.(self);
  return com.traits.items(self);
}

function dump(session: Session, value: Value, withMethods: Value = null): Value {
  const { com } = expectObject(value);
  const members = Object.entries(com.members).sort(([a], [b]) => a.localeCompare(b));
  session.write(`; ${com.interfaceName}\n; Property values:\n`);
  for (const [name, { get, put }] of members) {
    if (!get || get.readers.length > 0) continue;
    const shown = session.runtime.catching(() => prin1(plainValue(dispatch(session, value, name, "get", []))));
    session.write(`;   ${name}${put ? "" : " (RO)"} = ${typeof shown === "string" ? shown : "Exception occurred"}\n`);
  }
  if (withMethods !== null) session.write("; Methods supported:\n");
  for (const [name, { call }] of withMethods === null ? [] : members)
    if (call) session.write(`;   ${name} (${call.readers.length || ""})\n`);
  return T;
}

const serverUse = (name: Value | undefined) => (typeof name === "string" ? missingServer(name) : undefined);

const CREATE = cad(1, 1, (session, name) => createServer(contextOf(session), expectName(name)), {
  unsupportedUse: ([name]) => serverUse(name),
  lackedBy: ({ product }) => (product === "autocad-lt" ? messages().activex.ltHasNoServers : undefined),
});

const objectFunctions: BuiltinTable = {
  "vlax-get-acad-object": cad(0, 0, (session) => applicationOf(contextOf(session))),
  "vlax-ename->vla-object": cad(1, 1, (session, name) => {
    const record = session.drawing.record(expectEname(name).handle);
    return record ? objectOf(contextOf(session), record) : null;
  }),
  "vlax-vla-object->ename": cad(1, 1, (session, object) =>
    isErased(session, expectObject(object)) ? null : enameOf(hostRecordOf(expectObject(object))),
  ),
  "vlax-get-property": byName(2, "get", false),
  "vlax-put-property": byName(3, "put", false),
  "vlax-invoke-method": byName(2, "call", false),
  "vlax-get": byName(2, "get", true),
  "vlax-put": byName(3, "put", true),
  "vlax-invoke": byName(2, "call", true),
  "vlax-property-available-p": cad(2, 3, (_, object, name, writable = null) =>
    hasMember(object, name, writable === null ? "get" : "put"),
  ),
  "vlax-method-applicable-p": cad(2, 2, (_, object, name) => hasMember(object, name, "call")),
  "vlax-typeinfo-available-p": cad(1, 1, (_, object) => bool(expectObject(object))),
  "vlax-erased-p": cad(1, 1, (session, object) => bool(isErased(session, object))),
  "vlax-read-enabled-p": cad(1, 1, (session, object) => bool(!isErased(session, object))),
  "vlax-write-enabled-p": cad(1, 1, (session, object) => {
    const { drawing, handle = "0" } = placeOf(session, object);
    const record = drawing.record(handle);
    return bool(!isErased(session, object) && !(record && isEntity(record) && isLocked(drawing, record)));
  }),
  "vlax-release-object": cad(1, 1, (_, object) => {
    expectObject(object).released = true;
    return 0;
  }),
  "vlax-object-released-p": cad(1, 1, (_, object) =>
    bool(object instanceof VlaObject ? object.released : expectObject(object)),
  ),
  "vlax-for": cad(1, 1, (_, collection) => fromArray(itemsOf(collection, "bad argument type: VLA-object collection:"))),
  "vlax-map-collection": cad(2, 2, ({ runtime }, collection, callee) => {
    for (const item of itemsOf(collection, "not a collection:")) runtime.call(callee, [item]);
    return collection;
  }),
  "vlax-dump-object": cad(1, 2, dump),
  "vlax-create-object": CREATE,
  "vlax-get-or-create-object": CREATE,
};

/** Defines a `vla-` function for each ActiveX member name. It accepts as many arguments as any member of that name. */
function memberFunctions(): BuiltinTable {
  const table: Record<string, Builtin> = {};
  for (const [name, member] of everyMember()) {
    for (const access of ["call", "get", "put"] as const) {
      const readers = member[access]?.readers;
      if (!readers) continue;
      const key = `vla-${access === "call" ? "" : `${access}-`}${name.toLowerCase()}`;
      const min = Math.min(1 + requiredCount(readers), table[key]?.min ?? MANY);
      // Only Add methods get an argument limit, since others may take more on an object that the engine lacks.
      const max =
        access === "call" && !name.startsWith("Add") ? MANY : Math.max(1 + readers.length, table[key]?.max ?? 0);
      table[key] = cad(min, max, (session, object = null, ...args) => dispatch(session, object, name, access, args), {
        countsArguments: true,
      });
    }
  }
  table["vla-getinterfaceobject"] = {
    ...table["vla-getinterfaceobject"]!,
    unsupportedUse: ([, name]) => serverUse(name),
  };
  return table;
}

export const activexFunctions: BuiltinTable = {
  ...withTraits(
    { windowsOnly: true },
    { ...variantFunctions, ...objectFunctions, ...ldataFunctions, ...memberFunctions() },
  ),
  ...curveFunctions,
  ...propertyValueFunctions,
};
