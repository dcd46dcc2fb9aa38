import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { isRealVariable } from "../variables/variables.ts";
import { variableCommand } from "./manage/settings.ts";
import { ALIASES, DASHED, REAL_COMMANDS } from "./names.ts";
import type { Command } from "./prompts/dialogue.ts";
import { COMMANDS } from "./table.ts";

export interface FoundCommand {
  /** The command's name as the variable CMDNAMES shows it. */
  name: string;
  /** The command's implementation. It is missing for a real command that the engine lacks. */
  run?: Command;
}

/** Finds the command for a typed name, with any of the prefixes `_ . ' -`. Returns undefined if AutoCAD has none. */
export function findCommand(typed: string): FoundCommand | undefined {
  const [, prefix = "", word = ""] = /^([_.'+-]*)(.*)$/s.exec(typed.trim().toUpperCase()) ?? [];
  const dash = prefix.includes("-") ? "-" : "";
  const dashedAlias = dash ? ALIASES.get(`-${word}`) : undefined;
  const bare = dashedAlias ?? (prefix.includes(".") ? undefined : ALIASES.get(word)) ?? word;
  const name = dashedAlias ?? dash + bare;
  const run = COMMANDS.get(name) ?? (DASHED.has(bare) ? COMMANDS.get(bare) : undefined);
  if (run) return { name, run };
  if (dash && COMMANDS.has(bare)) return undefined;
  if (REAL_COMMANDS.has(bare)) return { name };
  if (dash || !isRealVariable(bare)) return undefined;
  return { name, run: SYSTEM_VARIABLES.has(bare) ? variableCommand(bare) : undefined };
}
