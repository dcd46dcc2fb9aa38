// Finds where a name is written, and which of those places mean the same variable or function.
import { allNodes } from "../lint/program.ts";
import type { ParsedSource } from "../syntax/reader.ts";
import { tokensOf, wordValue } from "../syntax/tokens.ts";
import {
  ancestorsOf,
  headOf,
  isDefinition,
  type Node,
  nameOf,
  namesBoundBy,
  targetsOf,
  textOf,
} from "../syntax/tree.ts";

/** For each function that takes a string of Lisp code, which argument that is. */
const CODE_ARGUMENT: Readonly<Record<string, number>> = { action_tile: 2, new_dialog: 3 };
/** Matches the functions whose second argument names a member of an ActiveX object. */
const TAKES_MEMBER =
  /^vlax-(get|put|invoke|(get|put)-property|invoke-method|property-available-p|method-applicable-p)$/;
/** Matches the functions that reach a variable through its quoted name, as ActiveX methods do to return results. */
const TAKES_VARIABLE = /^(set|eval|boundp|vl-symbol-value|vl-propagate|vl-doc-(ref|set)|vlax-invoke.*|vla-.*)$/;

/** Lists the words in a string of code that a dialog will run, with their positions in the file. */
function wordsInString(string: Node): Node[] {
  // Each escape is replaced by text of the same length, so that positions stay right.
  const code = textOf(string)
    .slice(1, -1)
    .replace(/\\(.)/gs, (_, escaped) => (escaped === '"' ? ' "' : "  "));
  return [...tokensOf(code)]
    .filter(({ kind }) => kind === "word")
    .map(({ start, end, line }) => ({
      source: string.source,
      start: string.start + 1 + start,
      end: string.start + 1 + end,
      line: string.line + line - 1,
      value: wordValue(code.slice(start, end)),
      parent: string,
      items: [],
    }));
}

function isCodeString(node: Node): boolean {
  if (typeof node.value !== "string") return false;
  const argument = headOf(node.parent) === "strcat" && node.parent ? node.parent : node;
  return argument.parent?.items[CODE_ARGUMENT[headOf(argument.parent)] ?? -1] === argument;
}

/** Collects every symbol in the forms, by its lower-case name. */
export function symbolsIn(forms: readonly Node[]): Map<string, Node[]> {
  const symbols = new Map<string, Node[]>();
  const note = (node: Node): void => {
    const name = nameOf(node);
    if (name && !symbols.get(name)?.push(node)) symbols.set(name, [node]);
  };
  for (const node of allNodes(forms)) {
    if (isCodeString(node)) wordsInString(node).forEach(note);
    else if (node.source.text[node.start] !== "'") note(node);
    if (node.tail) for (const inTail of allNodes([node.tail])) note(inTail);
  }
  return symbols;
}

const definitionAround = (node: Node): Node | undefined => [node, ...ancestorsOf(node)].find(isDefinition);

/** Finds the enclosing function or loop that binds a symbol. */
export function binderOf(symbol: Node): Node | undefined {
  const name = nameOf(symbol);
  let inner = symbol;
  for (const outer of ancestorsOf(symbol)) {
    // A function's name, and the list that a loop goes through, lie outside what those forms bind.
    const outside = isDefinition(outer) ? outer.items[1] : headOf(outer) === "lambda" ? undefined : outer.items[2];
    if (inner !== outside && namesBoundBy(outer).includes(name)) return outer;
    inner = outer;
  }
  return undefined;
}

/** Whether a symbol refers to a variable or function. A quoted one is often plain data that only shares the spelling. */
function isReference(symbol: Node, isFunction: boolean): boolean {
  const around = [...ancestorsOf(symbol)];
  const quote = around.find((outer) => headOf(outer) === "quote" || headOf(outer) === "lambda");
  if (headOf(quote) !== "quote") return true;
  const call = quote?.parent;
  if (TAKES_MEMBER.test(headOf(call)) && call?.items[2] === quote) return false;
  if (isFunction || TAKES_VARIABLE.test(headOf(call))) return true;
  if (symbol.parent === quote && !/^(list|cons)$/.test(headOf(call))) return false;
  return [...allNodes(around.slice(-1))].some((node) => /^(set|eval)$/.test(nameOf(node)));
}

export interface IndexedSource {
  readonly source: ParsedSource;
  readonly symbols: ReadonlyMap<string, readonly Node[]>;
}

/** Returns the definitions that hold these forms, and all that call them, directly or not. */
function withCallers(forms: readonly Node[], files: readonly IndexedSource[]): Set<Node> {
  const reached = new Set(forms.flatMap((form) => definitionAround(form) ?? []));
  const followed = new Set<string>();
  for (const definition of reached) {
    const name = nameOf(definition.items[1]);
    if (followed.has(name)) continue;
    followed.add(name);
    for (const mention of files.flatMap(({ symbols }) => symbols.get(name) ?? [])) {
      const caller = mention.parent?.items[1] === mention && isDefinition(mention.parent) ? undefined : mention;
      const around = caller && definitionAround(caller);
      if (around) reached.add(around);
    }
  }
  return reached;
}

export const isDefinedName = (symbol: Node): boolean =>
  isDefinition(symbol.parent) && symbol.parent?.items[1] === symbol;

/**
 * Lists the places that mean the same as `symbol`. Scope is dynamic: a local is shared with every function that its owner calls
 * and that does not bind the name itself. A file that defines a function uses its own, not one elsewhere.
 */
export function occurrencesOf(symbol: Node, allFiles: readonly IndexedSource[]): Node[] {
  const name = nameOf(symbol);
  const definers = allFiles.filter(({ symbols }) => symbols.get(name)?.some(isDefinedName));
  const own = definers.find(({ source }) => source === symbol.source);
  const files = own ? allFiles.filter((file) => file === own || !definers.includes(file)) : allFiles;
  const all = files.flatMap(({ symbols }) => symbols.get(name) ?? []);
  const binders = new Map(
    all.filter((node) => isReference(node, definers.length > 0)).map((node) => [node, binderOf(node)]),
  );
  if (!binders.has(symbol)) return [];
  const free = [...binders.keys()].filter((node) => !binders.get(node));
  if (free.length === binders.size) return free;
  const sharers = withCallers(free, files);
  const isShared = (binder: Node | undefined): boolean => {
    const definition = binder && definitionAround(binder);
    return !definition || sharers.has(definition);
  };
  const binder = binders.get(symbol);
  const isAlone = binder !== undefined && (free.length === 0 || !isShared(binder));
  return [...binders].filter(([, other]) => (isAlone ? other === binder : isShared(other))).map(([node]) => node);
}

/** Whether a symbol stands where a `setq` gives it a value. */
export const isAssigned = (place: Node): boolean =>
  place.parent !== undefined && headOf(place.parent) === "setq" && targetsOf(place.parent).includes(place);

export const isTopLevel = (node: Node): boolean => ![...ancestorsOf(node)].some(isDefinition);
export const topFormOf = (node: Node): Node => [...ancestorsOf(node)].at(-1) ?? node;
