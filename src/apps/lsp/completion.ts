import { type CompletionItem, CompletionItemKind, type CompletionList, type Position } from "vscode-languageserver";
import { activexConstants } from "../../autocad/activex/com/constants.ts";
import { catalogue } from "../../autocad/catalogue.ts";
import { REAL_COMMANDS } from "../../autocad/commands/names.ts";
import { VARIABLE_NAMES } from "../../autocad/names/variables.ts";
import { SYSTEM_VARIABLES } from "../../drawing/variables/system.ts";
import { whyLacking } from "../../lisp/catalogue.ts";
import { CORE_CONSTANTS } from "../../lisp/core.ts";
import { ancestorsOf, headOf, namesBoundBy, parameterListOf, textOf } from "../../lisp/syntax/tree.ts";
import { memberKindAt, namesCommand, namesVariable } from "./context.ts";
import { commandUsage, functionUsage, usageLabel, variableSummary } from "./reference.ts";
import type { Cursor, SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** The most completion items to send. Beyond this, the editor is told to ask again as more is typed. */
const MOST_ITEMS = 500;

/** A group of completion names of one kind. Earlier groups are offered first. */
interface Group {
  names: Iterable<string>;
  kind: CompletionItemKind;
  describe?(name: string): Pick<CompletionItem, "detail" | "documentation">;
}

function described(usage: ReturnType<typeof commandUsage>): Pick<CompletionItem, "detail" | "documentation"> {
  return usage ? { detail: usageLabel(usage), documentation: usage.notes.join("\n") || undefined } : {};
}

function builtinsOf({ target }: Workspace, file: SourceFile): string[] {
  const known = file.catalogue;
  return [...known.names()].filter((name) => {
    const builtin = known.builtin(name);
    return builtin && !whyLacking(builtin, target);
  });
}

function members(kind: "property" | "method"): Group {
  const pattern = kind === "property" ? /^vla-get-(.*)/ : /^vla-(?!get-|put-)(.*)/;
  const names = [...catalogue.names()].flatMap((name) => pattern.exec(name)?.[1] ?? []);
  return { names, kind: kind === "property" ? CompletionItemKind.Property : CompletionItemKind.Method };
}

function groupsAt(workspace: Workspace, file: SourceFile, cursor: Cursor): Group[] {
  const { list, atom, index } = cursor;
  const member = memberKindAt(cursor);
  if (member) return [members(member)];
  if (namesVariable(cursor)) {
    const names = [...SYSTEM_VARIABLES.keys(), ...VARIABLE_NAMES.trim().split(/\s+/)];
    return [{ names, kind: CompletionItemKind.Variable, describe: (name) => ({ detail: variableSummary(name) }) }];
  }
  if (typeof atom?.value === "string") {
    const describe = (name: string) => described(commandUsage(name));
    return namesCommand(cursor) ? [{ names: REAL_COMMANDS, kind: CompletionItemKind.Keyword, describe }] : [];
  }
  const { definitions, globals } = workspace.program;
  const describe = (name: string) => described(functionUsage(workspace, file, name));
  const spelt = [...definitions.values()].flatMap(([definition]) => definition?.items.slice(1, 2).map(textOf) ?? []);
  const functions = [spelt, builtinsOf(workspace, file)].map((names) => ({
    names,
    kind: CompletionItemKind.Function,
    describe,
  }));
  const locals = (list ? [list, ...ancestorsOf(list)] : []).flatMap(
    (outer) => parameterListOf(outer)?.items.map(textOf) ?? namesBoundBy(outer),
  );
  // In a form with a syntax error, the word being typed may itself look like a new variable, so it is not offered.
  const assigned = [...file.symbols].filter(
    ([name, places]) => workspace.program.variables.has(name) && places.some((place) => place !== atom),
  );
  const variables = [
    { names: locals.filter((name) => name !== "/"), kind: CompletionItemKind.Variable },
    { names: [...assigned.map(([name]) => name), ...globals.keys()], kind: CompletionItemKind.Variable },
    { names: Object.keys({ ...CORE_CONSTANTS, ...activexConstants }), kind: CompletionItemKind.Constant },
  ];
  const wantsFunction = index === 0 || /^(quote|function)$/.test(headOf(list));
  return wantsFunction ? [...functions, ...variables] : [...variables, ...functions];
}

export function completion(workspace: Workspace, file: SourceFile, position: Position): CompletionList {
  const cursor = file.cursor(position);
  const { atom, offset } = cursor;
  const written = atom ? file.source.text.slice(atom.start, offset) : "";
  if (cursor.inComment) return { isIncomplete: false, items: [] };
  // Completion leaves a string's opening quote in place, and a command's prefixes, such as `_.`.
  const typed = written.replace(/^"[_.'-]*|^'/, "").toLowerCase();
  const range = file.range({ start: offset - typed.length, end: offset });
  const groups = groupsAt(workspace, file, cursor);
  const found = new Map<string, [name: string, group: Group]>();
  for (const matches of [(key: string) => key.startsWith(typed), (key: string) => key.includes(typed)]) {
    for (const group of groups) {
      for (const name of [...group.names].sort((a, b) => a.length - b.length)) {
        const key = name.toLowerCase();
        if (key && matches(key) && !found.has(key)) found.set(key, [name, group]);
      }
    }
  }
  const items = [...found.values()].slice(0, groups.length > 1 ? MOST_ITEMS : undefined).map(([name, group], rank) => ({
    label: name,
    kind: group.kind,
    sortText: String(rank).padStart(5, "0"),
    textEdit: { range, newText: name },
    ...group.describe?.(name),
  }));
  return { isIncomplete: items.length < found.size, items };
}
