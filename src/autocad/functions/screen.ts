import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { expectInteger, expectList, expectPoint, expectString } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { princ } from "../../lisp/printer.ts";
import { fromArray, list, realList, T, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { findCommand } from "../commands/support.ts";
import { expectEname } from "../objects.ts";
import type { Session } from "../session.ts";
import { evaluateDiesel } from "./diesel.ts";

/** Defines a function that only affects the screen, and so does nothing here but check its arguments. */
function display(min: number, max: number, check?: (...args: Value[]) => unknown): Builtin {
  const run = (_runtime: unknown, ...args: Value[]): Value => {
    check?.(...args);
    return null;
  };
  return { min, max, repeatable: true, run };
}

/** The AutoCAD modules that are built into the engine, so that loading one does nothing. */
const BUILT_IN_MODULES = ["acapp", "acdim", "acetutil", "acwipeout", "battman", "geomcal", "geom3d", "vl"];
const moduleName = (path: string): string => path.toLowerCase().replace(/^.*[\\/]|\.(arx|crx)$/g, "");

function loadModule(_session: Session, name: Value): Value {
  if (BUILT_IN_MODULES.includes(moduleName(expectString(name)))) return name;
  throw new Unsupported(messages().autocad.loadingArx(princ(name)));
}

function menuCommand(session: Session, text: Value): Value {
  const [, diesel] = /^\s*M=(.*)$/is.exec(expectString(text)) ?? [];
  return diesel === undefined ? null : evaluateDiesel(session, diesel);
}

/** Implements `getcname`, which converts between a command's local name and its global one, with an underscore. */
function commandName(_session: Session, given: Value): Value {
  const [, prefix = "", name = ""] = /^([_.]*)(.*)$/s.exec(expectString(given).toUpperCase()) ?? [];
  if (findCommand(`.${name}`)?.name !== name) return null;
  return prefix.includes("_") ? name : `_${name}`;
}

export const screenFunctions: BuiltinTable = {
  redraw: display(0, 2, (ename?: Value) => ename === undefined || expectEname(ename)),
  graphscr: display(0, 0),
  textscr: display(0, 0),
  textpage: display(0, 0),
  grclear: display(0, 0),
  grtext: cad(0, 3, (_session, _box, text = null) => text, { repeatable: true }),
  grdraw: display(3, 4, (from, to, color) => [expectPoint(from), expectPoint(to), expectInteger(color)]),
  grvecs: display(1, 2, expectList),
  help: cad(0, 3, (_session, ...words) => words.map(expectString)[0] ?? "", { repeatable: true }),
  setfunhelp: cad(1, 4, (_session, name) => expectString(name)),
  menugroup: cad(1, 1, (_session, name) => (expectString(name).toUpperCase() === "ACAD" ? "ACAD" : null)),
  menucmd: cad(1, 1, menuCommand),
  "acad-push-dbmod": cad(0, 0, () => T, { guessed: true }),
  "acad-pop-dbmod": cad(0, 0, () => T, { guessed: true }),
  vports: cad(0, 0, ({ variables }) => list(list(variables.number("CVPORT"), realList([0, 0]), realList([1, 1]))), {
    guessed: true,
  }),
  arx: cad(0, 0, () => fromArray(BUILT_IN_MODULES.map((name) => `${name}.arx`)), { guessed: true }),
  arxload: cad(1, 2, loadModule, {
    unsafe: "loadsNativeCode",
    unsupportedUse: ([name]) =>
      typeof name === "string" && !BUILT_IN_MODULES.includes(moduleName(name)) ? `arxload "${name}"` : undefined,
  }),
  arxunload: cad(1, 2, loadModule),
  getcname: cad(1, 1, commandName),
};
