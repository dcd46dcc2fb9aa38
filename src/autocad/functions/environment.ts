import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { expectName, expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { princ } from "../../lisp/printer.ts";
import { bool, fromArray, Sym, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";
import { releaseOf } from "../variables/computed.ts";
import { isRealVariable } from "../variables/variables.ts";

/** A map whose names ignore case, and keep the spelling that they were first given. */
class NamedValues<Item> {
  readonly entries = new Map<string, { name: string; item: Item }>();

  get(name: string): Item | undefined {
    return this.entries.get(name.toUpperCase())?.item;
  }

  set(name: string, item: Item): Item {
    this.entries.set(name.toUpperCase(), { name: this.entries.get(name.toUpperCase())?.name ?? name, item });
    return item;
  }

  delete(name: string): boolean {
    return this.entries.delete(name.toUpperCase());
  }

  names(): string[] {
    return [...this.entries.values()].map(({ name }) => name);
  }
}

class RegistryKey {
  readonly keys = new NamedValues<RegistryKey>();
  readonly values = new NamedValues<Value>();
}

/** The environment variables and registry of a simulated machine. The real machine's are never read or written. */
class Machine {
  /** The environment variables of Windows. A value set by `setenv` hides one of these. */
  readonly inherited = new NamedValues<string>();
  readonly environment = new NamedValues<string>();
  readonly configuration = new NamedValues<string>();
  private readonly registry = new RegistryKey();

  constructor(session: Session) {
    for (const name of ["TEMP", "TMP", "APPDATA", "LOCALAPPDATA", "USERPROFILE"])
      this.inherited.set(name, session.files.temporaryFolder);
    this.inherited.set("ACAD", session.variables.text("ACADPREFIX"));
    this.inherited.set("USERNAME", session.variables.text("LOGINNAME"));
    this.inherited.set("COMPUTERNAME", "CADPROOF");
    this.inherited.set("PROCESSOR_ARCHITECTURE", "AMD64");
  }

  key(path: readonly string[], create = false): RegistryKey | undefined {
    return path.reduce<RegistryKey | undefined>(
      (key, name) => key?.keys.get(name) ?? (create ? key?.keys.set(name, new RegistryKey()) : undefined),
      this.registry,
    );
  }
}

const pathOf = (key: Value): string[] => expectString(key).split("\\").filter(Boolean);
const valueName = (name: Value | undefined): string => expectString(name ?? "");

const ON_VARIABLE: Partial<Builtin> = {
  repeatable: true,
  unsupportedUse([name]) {
    const upper = name instanceof Sym ? name.name : typeof name === "string" ? name.toUpperCase() : "";
    return isRealVariable(upper) && !SYSTEM_VARIABLES.has(upper) ? messages().autocad.systemVariable(upper) : undefined;
  },
};

const productKey = (session: Session): string => `Software\\Autodesk\\AutoCAD\\R${releaseOf(session)}\\ACAD-0001:409`;
const ofProduct: Builtin = cad(0, 0, productKey, { guessed: true, windowsOnly: true });

/** Returns a registry value. A missing one under AutoCAD's own keys, which we lack, is unsupported and not nil. */
function unlessAutoCads(path: Value, found: Value): Value {
  if (found === null && /\\Autodesk\\AutoCAD\b/i.test(expectString(path)))
    throw new Unsupported(messages().autocad.registryKeys);
  return found;
}

const getenv = cad(1, 1, (session, name) => {
  const { environment, inherited } = session.state(Machine);
  return environment.get(expectString(name)) || (inherited.get(expectString(name)) ?? null);
});
const setenv = cad(2, 2, (session, name, value) =>
  session.state(Machine).environment.set(expectString(name), expectString(value)),
);

/** Returns the section of a setting's path, such as "APPDATA/TOOL", or undefined unless a name follows it. */
const sectionOf = (path: string): string | undefined => /^(.+)\/[^/]+$/s.exec(path.toUpperCase())?.[1];

/** Implements `getcfg`. A section that is not empty returns "" for itself, and for any name that it lacks. */
const getcfg = cad(1, 1, (session, given) => {
  const { configuration } = session.state(Machine);
  const path = expectString(given);
  const isNear = (name: string): boolean => [sectionOf(path), path.toUpperCase()].includes(sectionOf(name));
  return configuration.get(path) ?? (configuration.names().some(isNear) ? "" : null);
});
const setcfg = cad(2, 2, (session, given, value) => {
  const [path, text] = [expectString(given), expectString(value)];
  if (sectionOf(path)) return session.state(Machine).configuration.set(path, text);
  return session.noteFailure(messages().autocad.badConfigurationPath(path));
});

function getvar(session: Session, name: Value): Value {
  // Reading a clock counts as progress, so that a loop which waits on one is not reported as endless.
  if (/DATE|SECS|TICKS|TIMER/i.test(expectName(name))) session.runtime.effects++;
  return session.getVar(expectName(name));
}

function setvar(session: Session, name: Value, value: Value): Value {
  session.setVar(expectName(name), value);
  return value;
}

function writeRegistry(session: Session, key: Value, name?: Value, data: Value = ""): Value {
  const { values } = session.state(Machine).key(pathOf(key), true)!;
  return values.set(valueName(name), typeof data === "number" ? data : princ(data));
}

function deleteFromRegistry(session: Session, key: Value, name: Value = null): Value {
  const [machine, path] = [session.state(Machine), pathOf(key)];
  if (name !== null) return bool(machine.key(path)?.values.delete(expectString(name)));
  const hasNoSubkeys = machine.key(path)?.keys.names().length === 0;
  return bool(hasNoSubkeys && machine.key(path.slice(0, -1))?.keys.delete(path.at(-1) ?? ""));
}

export const environmentFunctions: BuiltinTable = {
  getvar: cad(1, 1, getvar, ON_VARIABLE),
  setvar: cad(2, 2, setvar, ON_VARIABLE),
  getenv,
  setenv,
  getcfg,
  setcfg,
  "vlax-product-key": ofProduct,
  "vlax-user-product-key": { ...ofProduct, since: 2013 },
  "vlax-machine-product-key": { ...ofProduct, since: 2013 },
  "vl-registry-read": cad(1, 2, (session, key, name) =>
    unlessAutoCads(key, session.state(Machine).key(pathOf(key))?.values.get(valueName(name)) ?? null),
  ),
  "vl-registry-write": cad(1, 3, writeRegistry, { unsafe: "writesRegistry" }),
  "vl-registry-delete": cad(1, 2, deleteFromRegistry, { unsafe: "deletesFromRegistry" }),
  "vl-registry-descendents": cad(1, 2, (session, path, ofValues = null) => {
    const key = session.state(Machine).key(pathOf(path));
    return unlessAutoCads(path, fromArray((ofValues === null ? key?.keys : key?.values)?.names() ?? []));
  }),
};
