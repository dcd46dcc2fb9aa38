import { type Builtin, type BuiltinTable, MANY } from "../../lisp/builtins.ts";
import { expressTraits } from "../express/functions.ts";
import { EXPRESS_FUNCTIONS, FUNCTIONS, METHODS, PROPERTIES, STARTUP_FUNCTIONS } from "./functions.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Lisp's special forms, which the compiler handles and which are not functions. */
const SPECIAL_FORMS = words("cond defun defun-q foreach function if lambda progn quote repeat setq while");

const ANY: Builtin = { min: 0, max: MANY };
const ON_WINDOWS: Builtin = { ...ANY, windowsOnly: true };

const TRAITS: Readonly<Record<string, Partial<Builtin>>> = {
  "acet-sys-command": { unsafe: "startsProgram" },
  "acet-sys-spawn": { unsafe: "startsProgram" },
  "acet-file-remove": { unsafe: "deletesFile" },
  "acet-file-rmdir": { unsafe: "deletesFile" },
  "acet-reg-put": { unsafe: "writesRegistry" },
  "acet-reg-del": { unsafe: "deletesFromRegistry" },
  "vl-vbarun": { unsafe: "runsOtherFile", windowsOnly: true },
  "vl-vbaload": { unsafe: "runsOtherFile", windowsOnly: true },
  showhtmlmodalwindow: { since: 2014, windowsOnly: true },
};

function entryFor(name: string): Builtin {
  const base = name.startsWith("acet-")
    ? { ...ANY, ...expressTraits }
    : /^vl(a|ax|r|isp)-/.test(name)
      ? ON_WINDOWS
      : ANY;
  return TRAITS[name] ? { ...base, ...TRAITS[name] } : base;
}

const NAMES = [
  ...words(FUNCTIONS).filter((name) => !SPECIAL_FORMS.includes(name)),
  ...words(STARTUP_FUNCTIONS),
  ...words(EXPRESS_FUNCTIONS).map((name) => `acet-${name}`),
  ...words(METHODS).map((name) => `vla-${name}`),
  ...words(PROPERTIES).flatMap((name) => [`vla-get-${name}`, `vla-put-${name}`]),
];

/** A placeholder with no `run` for every real function. The catalogue replaces those that the engine implements. */
export const missingFunctions: BuiltinTable = Object.fromEntries(NAMES.map((name) => [name, entryFor(name)]));
