import {
  type DocumentSymbol,
  type Location,
  type Position,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver";
import { binderOf, isAssigned, isDefinedName, isTopLevel, occurrencesOf } from "../../lisp/analysis/occurrences.ts";
import {
  evaluatedParts,
  headOf,
  isDefinition,
  type Node,
  nameOf,
  parameterListOf,
  targetsOf,
  textOf,
} from "../../lisp/syntax/tree.ts";
import type { SourceFile } from "./source-file.ts";
import { pathOf, type Workspace } from "./workspace.ts";

const MOST_SYMBOLS = 1000;

function isDeclaration(symbol: Node): boolean {
  const binder = binderOf(symbol);
  if (!binder) return isDefinedName(symbol);
  const parameters = parameterListOf(binder);
  return parameters ? symbol.parent === parameters : binder.items[1] === symbol;
}

/** Finds where a name is defined: its function, the list that declares it, or failing those its assignments. */
function declarationsOf(workspace: Workspace, symbol: Node): Node[] {
  const places = occurrencesOf(symbol, workspace.files);
  const binder = binderOf(symbol);
  const visible = binder ? places.filter((place) => binderOf(place) === binder) : places;
  const atTopLevel = (place: Node): boolean => isAssigned(place) && isTopLevel(place);
  const tests = [isDefinedName, isDeclaration, atTopLevel, isAssigned];
  return tests.map((test) => visible.filter(test)).find((found) => found.length > 0) ?? [];
}

/** Lists the files of the workspace that `(load "name")` may mean. */
function loadedFiles(workspace: Workspace, name: string): Location[] {
  const stemOf = (path: string): string => path.toLowerCase().replace(/^.*[\\/]|\.lsp$/g, "");
  return workspace.files
    .filter(({ uri }) => stemOf(pathOf(uri) ?? uri) === stemOf(name))
    .map((file) => ({ uri: file.uri, range: file.range({ start: 0, end: 0 }) }));
}

export function definition(workspace: Workspace, file: SourceFile, position: Position): Location[] {
  const { list, atom, index } = file.cursor(position);
  if (/^(auto)?load$/.test(headOf(list)) && index === 1 && typeof atom?.value === "string")
    return loadedFiles(workspace, atom.value);
  const symbol = file.symbolAt(position);
  return symbol ? declarationsOf(workspace, symbol).map((node) => workspace.fileOf(node).location(node)) : [];
}

export function references(workspace: Workspace, symbol: Node | undefined, withDeclarations: boolean): Location[] {
  return (symbol ? occurrencesOf(symbol, workspace.files) : [])
    .filter((node) => withDeclarations || !isDeclaration(node))
    .map((node) => workspace.fileOf(node).location(node));
}

function outline(file: SourceFile, forms: readonly Node[], isTopLevel: boolean): DocumentSymbol[] {
  const entry = (form: Node, name: Node, kind: SymbolKind): DocumentSymbol => ({
    name: textOf(name),
    kind,
    range: file.range(form),
    selectionRange: file.range(name),
  });
  return forms.flatMap((form): DocumentSymbol[] => {
    const [, name, parameters] = form.items;
    if (isDefinition(form) && name && nameOf(name)) {
      const detail = parameters && textOf(parameters).replace(/\s+/g, " ");
      return [
        { ...entry(form, name, SymbolKind.Function), detail, children: outline(file, form.items.slice(3), false) },
      ];
    }
    const globals = isTopLevel && headOf(form) === "setq" ? targetsOf(form).filter(nameOf) : [];
    return [
      ...globals.map((target) => entry(target, target, SymbolKind.Variable)),
      ...outline(file, evaluatedParts(form), isTopLevel && headOf(form) !== "lambda"),
    ];
  });
}

export function documentSymbols(file: SourceFile): DocumentSymbol[] {
  return outline(file, file.source.forms, true);
}

/** Lists the functions whose names contain the letters of `query` in order. */
export function workspaceSymbols(workspace: Workspace, query: string): SymbolInformation[] {
  const letters = [...query.toLowerCase()];
  const matches = (name: string): boolean =>
    [...name].reduce((found, letter) => (letter === letters[found] ? found + 1 : found), 0) === letters.length;
  const locationOf = (name: Node): Location => workspace.fileOf(name).location(name);
  return [...workspace.program.definitions]
    .filter(([name]) => name !== "" && matches(name))
    .sort(([a], [b]) => a.length - b.length)
    .flatMap(([, definitions]) => [...definitions].flatMap(({ items }) => items[1] ?? []))
    .slice(0, MOST_SYMBOLS)
    .map((name) => ({ name: textOf(name), kind: SymbolKind.Function, location: locationOf(name) }));
}
