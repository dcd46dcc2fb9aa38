import { expectList, expectString, expectSymbol } from "../../lisp/arguments.ts";
import { type Builtin, type BuiltinTable, MANY } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { princ } from "../../lisp/printer.ts";
import { bool, fromArray, LispFunction, list, type Sym, sym, T, type Value } from "../../lisp/values.ts";
import { cad, callBuiltin } from "../builtin.ts";
import type { Session } from "../session.ts";

/** The blackboard: the Lisp variables that all open documents share. */
class Blackboard {
  readonly values = new Map<Value, Value>();
}

/** The names of the functions that were passed to `vl-doc-export`. */
class Exports {
  readonly names = new Set<string>();
}

/** Reads an argument as a symbol. A string stands for the symbol of that name. */
const symbolOf = (name: Value): Sym => (typeof name === "string" ? sym(name) : expectSymbol(name));

/** Raises AutoCAD's error for an unknown compiled application (VLX), since the engine never loads one. */
function missingApplication(_session: Session, name: Value): never {
  throw new LispError(`LISP Application is not found ${princ(name)}`);
}

/** Defines each command as a stub that loads the file and then runs the real one. */
function autoload(session: Session, file: Value, commands: Value): Value {
  for (const command of expectList(commands)) {
    const name = `C:${expectString(command).toUpperCase()}`;
    const stub: LispFunction = new LispFunction(name, 0, run, undefined, undefined);
    function run(): Value {
      callBuiltin(session, "load", file);
      const loaded = session.runtime.get(name);
      if (loaded === stub) throw new LispError(`no function definition: ${name}`);
      return session.runtime.call(loaded, []);
    }
    session.runtime.set(name, stub);
  }
  return null;
}

/** Implements `vl-bt`. It prints only the line that is running, not the whole call stack. */
function backtrace(session: Session): Value {
  const { file, line } = session.runtime.location();
  session.write(`\nBacktrace:\n[0] (VL-BT) ${file}:${line}\n`);
  return T;
}

const withoutEffect = (min: number, max: number, value: Value = null): Builtin => cad(min, max, () => value);

export const documentFunctions: BuiltinTable = {
  alert: cad(1, 1, (session, message) => {
    session.write(`\n${expectString(message)}\n`);
    return null;
  }),
  autoload: cad(2, 2, autoload),
  "vl-load-all": cad(1, 1, (session, file) => {
    callBuiltin(session, "load", file);
    return null;
  }),
  "vl-bb-ref": cad(1, 1, (session, name) => session.state(Blackboard).values.get(symbolOf(name)) ?? null),
  "vl-bb-set": cad(2, 2, (session, name, value) => {
    session.state(Blackboard).values.set(symbolOf(name), value);
    return value;
  }),
  "vl-doc-ref": cad(1, 1, ({ runtime }, name) => runtime.get(symbolOf(name))),
  "vl-doc-set": cad(2, 2, ({ runtime }, name, value) => {
    runtime.set(symbolOf(name), value);
    return value;
  }),
  "vl-propagate": cad(1, 1, ({ runtime }, name) => runtime.get(expectSymbol(name))),
  "vl-doc-export": cad(1, 1, (session, name) => bool(session.state(Exports).names.add(symbolOf(name).name))),
  "vl-doc-import": cad(1, MANY, missingApplication),
  "vl-arx-import": withoutEffect(0, 1),
  "vl-acad-defun": withoutEffect(1, 1, T),
  "vl-acad-undefun": withoutEffect(1, 1, T),
  "vl-list-loaded-vlx": withoutEffect(0, 0),
  "vl-list-exported-functions": cad(0, 1, (session, application = null) =>
    application === null ? fromArray([...session.state(Exports).names]) : null,
  ),
  "vl-vlx-loaded-p": withoutEffect(1, 1),
  "vl-unload-vlx": cad(1, 1, missingApplication),
  "vl-get-resource": withoutEffect(1, 1),
  "vl-load-reactors": { ...withoutEffect(0, 0), windowsOnly: true },
  "vl-bt-on": withoutEffect(0, 0),
  "vl-bt-off": withoutEffect(0, 0),
  "_vl-times": cad(0, 0, () => list(Math.round(performance.now()), 0, 0, 0), { guessed: true }),
  "vl-bt": cad(0, 0, backtrace, { guessed: true }),
};
