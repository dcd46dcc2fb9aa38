// Tracks the commands that Lisp code has added, undefined or redefined.

import { expectString } from "../../lisp/arguments.ts";
import type { BuiltinTable } from "../../lisp/builtins.ts";
import { bool, T, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import type { Session } from "../session.ts";
import { REAL_COMMANDS } from "./names.ts";
import { askName } from "./prompts/ask.ts";
import { type Command, type CommandTable, fail } from "./prompts/dialogue.ts";

export class CommandDefinitions {
  /** The commands added by `vlax-add-cmd`, by upper-case name. */
  readonly added = new Map<string, Value>();
  /** The commands removed by UNDEFINE. They still run if their name is typed with a dot before it. */
  readonly undefinedNames = new Set<string>();
}

/** Returns a typed command name without its prefixes, in upper case. */
export const bareName = (typed: string): string =>
  typed
    .trim()
    .toUpperCase()
    .replace(/^[_.'+-]*/, "");

const defining = (isDefined: boolean): Command =>
  function* (session: Session) {
    const name = bareName(yield* askName("Enter command name"));
    const { undefinedNames } = session.state(CommandDefinitions);
    if (!REAL_COMMANDS.has(name)) fail(session, (say) => say.unknownCommand(name));
    else if (isDefined) undefinedNames.delete(name);
    else undefinedNames.add(name);
  };

export const DEFINITION_COMMANDS: CommandTable = { UNDEFINE: defining(false), REDEFINE: defining(true) };

export const definitionFunctions: BuiltinTable = {
  "vlax-add-cmd": cad(2, 4, (session, name, callee, localName = null) => {
    for (const each of [name, localName ?? name])
      session.state(CommandDefinitions).added.set(expectString(each).toUpperCase(), callee);
    return name;
  }),
  "vlax-remove-cmd": cad(1, 1, (session, name) => {
    const { added } = session.state(CommandDefinitions);
    if (name !== T) return bool(added.delete(expectString(name).toUpperCase()));
    added.clear();
    return T;
  }),
};
