import { expectInteger, expectList, expectListStart, expectSymbol } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin, variadic } from "../builtins.ts";
import { CaughtError } from "../caught-error.ts";
import { SPECIAL_NAMES } from "../compiler/shapes.ts";
import { LispError, QuietExit, Quit } from "../errors.ts";
import { isDefinitionList } from "../namespace.ts";
import { prin1 } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { BLANK, bool, Cons, fromArray, INNER_QUOTE, list, real, Sym, sym, T, type Value } from "../values.ts";
import { NO_DEFINITION, vlFunction } from "./mapping.ts";

/** Wraps a special form as a function for `apply` or `mapcar`, which pass its arguments already evaluated. */
function specialForm(name: string): Builtin {
  return variadic(0, (runtime, args) =>
    runtime.eval(new Cons(sym(name), fromArray(args.map((arg) => list(INNER_QUOTE, arg))))),
  );
}

/** Implements `vl-catch-all-apply`. A missing function is an error of this call itself, and so is not caught. */
function catchAllApply(runtime: Runtime, callee: Value, args: Value = null): Value {
  const target = vlFunction(runtime, callee);
  const result = runtime.catching(() => runtime.call(target, expectList(args)));
  return result instanceof LispError ? runtime.caught(result) : result;
}

function atomsFamily(runtime: Runtime, format: Value, names: Value = null): Value {
  const asText = expectInteger(format) !== 0;
  const shown = (symbol: Sym): Value => (runtime.get(symbol) === null ? null : asText ? symbol.name : symbol);
  if (names === null) {
    const all = new Set([...runtime.cells.keys(), ...Array.from(runtime.catalogue.names(), sym)]);
    return fromArray([...all].map(shown).filter((name) => name !== null));
  }
  return fromArray(
    expectList(names).map((name) => {
      if (typeof name !== "string") throw new LispError(`invalid argument supplied, must be a string. ${prin1(name)}`);
      return shown(sym(name));
    }),
  );
}

const abort: Builtin = builtin(0, 0, () => {
  throw new Quit();
});

const exitQuietly: Builtin = builtin(1, 1, () => {
  throw new QuietExit();
});

function changingErrorMode(change: (modes: Runtime["errorModes"]) => unknown): Builtin {
  return { min: 0, max: 0, since: 2012, repeatable: false, run: (runtime) => bool(change(runtime.errorModes)) };
}

/** Defines one of the functions that tune AutoCAD's memory, which here only return a fixed value. */
function housekeeping(count: number, value: Value): Builtin {
  return builtin(count, count, () => value);
}

export const CONTROL: BuiltinTable = {
  ...Object.fromEntries(SPECIAL_NAMES.filter((name) => name !== "vlax-for").map((name) => [name, specialForm(name)])),
  and: variadic(0, (_, args) => bool(!args.includes(null))),
  or: variadic(0, (_, args) => bool(args.some((arg) => arg !== null))),
  eval: builtin(1, 1, (runtime, form) => runtime.eval(form)),
  apply: builtin(2, 2, (runtime, callee, args) =>
    runtime.call(runtime.functionOf(callee, NO_DEFINITION), expectList(args)),
  ),
  set: builtin(2, 2, (runtime, name, value) => {
    runtime.set(expectSymbol(name), value);
    return value;
  }),
  boundp: builtin(1, 1, (runtime, name) => bool(name instanceof Sym && runtime.get(name) !== null)),
  "vl-symbol-name": builtin(1, 1, (_, name) => expectSymbol(name).name),
  "vl-symbol-value": builtin(1, 1, (runtime, name) => runtime.get(expectSymbol(name))),
  "atoms-family": builtin(1, 2, atomsFamily),
  "defun-q-list-ref": builtin(1, 1, (runtime, name) => {
    const value = runtime.get(expectSymbol(name));
    return isDefinitionList(value) ? value : null;
  }),
  "defun-q-list-set": builtin(2, 2, (runtime, name, definition) => {
    runtime.set(expectSymbol(name), expectListStart(definition));
    return name;
  }),
  exit: abort,
  quit: abort,
  "vl-exit-with-error": exitQuietly,
  "vl-exit-with-value": exitQuietly,
  "vl-catch-all-apply": builtin(1, 2, catchAllApply),
  "vl-catch-all-error-p": builtin(1, 1, (_, value) =>
    bool(value instanceof CaughtError && value.examine() !== undefined),
  ),
  "vl-catch-all-error-message": builtin(1, 1, (runtime, value) => {
    if (!(value instanceof CaughtError))
      throw new LispError(`argument is not a vl-catch-all-apply error: ${prin1(value)}`);
    runtime.errorsRead.set(value.error.message, value.error);
    return value.examine();
  }),
  "*push-error-using-command*": changingErrorMode((modes) => modes.push("command")),
  "*push-error-using-stack*": changingErrorMode((modes) => modes.push("stack")),
  "*pop-error-mode*": changingErrorMode((modes) => modes.pop()),
  "vl-load-com": {
    min: 0,
    max: 0,
    windowsOnly: true,
    run(runtime) {
      runtime.loadExtensions();
      return BLANK;
    },
  },
  gc: housekeeping(0, null),
  vmon: housekeeping(0, null),
  mem: housekeeping(0, null),
  alloc: { ...housekeeping(1, 1000), guessed: true },
  expand: { ...housekeeping(1, 1), guessed: true },
  ver: builtin(0, 0, (runtime) => `Visual LISP ${runtime.target.year} (en)`),
};

export const CONSTANTS: Readonly<Record<string, Value>> = { t: T, pi: real(Math.PI), pause: "\\" };
