// Builds the editor's help for a function, a command or a system variable.
import { BUILTIN_NOTES } from "../../agent/funlib/builtin-notes.ts";
import { findCommand } from "../../autocad/commands/support.ts";
import { isRealVariable } from "../../autocad/variables/variables.ts";
import { currentLanguage, messages } from "../../base/messages/messages.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { type Builtin, MANY } from "../../lisp/builtins.ts";
import { whyLacking } from "../../lisp/catalogue.ts";
import { type Node, nameOf, parameterListOf, textOf } from "../../lisp/syntax/tree.ts";
import type { SourceFile } from "./source-file.ts";
import { COMMAND_USAGES, FUNCTION_USAGES } from "./usages.ts";
import type { Workspace } from "./workspace.ts";

export interface Usage {
  /** The start of the signature, before the parameters, such as `command "_.LINE"`. */
  head: string;
  parameters: string[];
  /** Notes in plain text, one paragraph each. */
  notes: string[];
}

function parseUsages(table: string): Map<string, string[]> {
  const rows = table.trim().split("\n");
  return new Map(
    rows.flatMap((row) => {
      const [names = "", parameters = ""] = row.split(": ");
      return names.split(" ").map((name) => [name, parameters.split(" ")] as const);
    }),
  );
}

const FUNCTIONS = parseUsages(FUNCTION_USAGES);
const COMMANDS = parseUsages(COMMAND_USAGES);
const DESCRIBED = new Map(
  [...BUILTIN_NOTES.matchAll(/^\(([^ )]+) ?(.*?)\) \| (.*) \| (.*)$/gm)].map(([, name, parameters, en, zh]) => [
    name,
    { parameters: parameters?.split(" ").filter(Boolean), en, zh },
  ]),
);

/** Makes up parameter names from the argument counts, for a built-in whose parameters are not listed. */
function countedParameters(name: string, { min, max }: Builtin): string[] {
  if (name.startsWith("vla-get-") && min <= 1) return ["object"];
  if (name.startsWith("vla-put-") && min <= 2) return ["object", "value"];
  const names = Array.from({ length: max === MANY ? min : max }, (_, index) => {
    const parameter = index === 0 && name.startsWith("vla-") ? "object" : `argument${index + 1}`;
    return index < min ? parameter : `[${parameter}]`;
  });
  return max === MANY ? [...names, "[argument...]"] : names;
}

/** Returns the comment lines just above a definition. */
function commentAbove({ source, start }: Node): string {
  const lines = source.text.slice(Math.max(0, start - 4000), start).split(/\r\n?|\n/);
  const above = lines.slice(0, -1);
  const comments = above.slice(above.findLastIndex((line) => !/^\s*;/.test(line)) + 1);
  return comments.map((line) => line.replace(/^\s*;+\s?|\s*;*\s*$/g, "")).join("\n");
}

export function functionUsage(workspace: Workspace, file: SourceFile, name: string): Usage | undefined {
  const [definition] = workspace.definitions(name, file);
  if (definition?.items[1]) {
    const listed = parameterListOf(definition)?.items ?? [];
    const slash = listed.findIndex((item) => nameOf(item) === "/");
    const parameters = (slash < 0 ? listed : listed.slice(0, slash)).map(textOf);
    return { head: textOf(definition.items[1]), parameters, notes: [commentAbove(definition)].filter(Boolean) };
  }
  const builtin = file.catalogue.builtin(name);
  if (!builtin) return undefined;
  const words = messages().editor;
  const described = DESCRIBED.get(name);
  const lacking = whyLacking(builtin, workspace.target);
  const notes = [
    described?.[currentLanguage()],
    lacking ? words.lackedByTarget(workspace.target.name, lacking) : builtin.since && words.since(builtin.since),
    !builtin.run && words.notInEngine,
  ];
  return {
    head: name,
    parameters: described?.parameters ?? FUNCTIONS.get(name) ?? countedParameters(name, builtin),
    notes: notes.filter((note) => typeof note === "string"),
  };
}

export function commandUsage(typed: string): Usage | undefined {
  const command = findCommand(typed);
  if (!command) return undefined;
  const words = messages().editor;
  return {
    head: `command "_.${command.name}"`,
    parameters: COMMANDS.get(command.name.replace("-", "")) ?? ["answer..."],
    notes: command.run ? [] : [words.notInEngine],
  };
}

export function variableSummary(anyCase: string): string | undefined {
  const name = anyCase.toUpperCase();
  const words = messages().editor;
  const spec = SYSTEM_VARIABLES.get(name);
  if (!spec) return isRealVariable(name) ? words.notInEngine : undefined;
  const type = words.valueTypes[spec.type];
  return spec.readOnly ? words.readOnlyVariable(type) : words.variable(type, JSON.stringify(spec.initial));
}

export const usageLabel = ({ head, parameters }: Usage): string => `(${[head, ...parameters].join(" ")})`;
