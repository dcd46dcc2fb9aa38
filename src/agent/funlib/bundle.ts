import { basename } from "node:path";
import { refuseGuessedText } from "../../base/decode.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, type Node, nameOf, namesBoundBy } from "../../lisp/syntax/tree.ts";
import type { LibraryFunction } from "./library.ts";

function nodesOf(code: string): Node[] {
  const nodes = [...parseSource(code, "main.lsp").forms];
  for (const node of nodes) for (const item of node.items) nodes.push(item);
  return nodes;
}

/** Lists the functions that the code calls or refers to and does not define or bind itself. */
function functionsUsed(nodes: Node[]): string[] {
  const own = new Set(
    nodes.flatMap((node) => [...namesBoundBy(node), isDefinition(node) ? nameOf(node.items[1]) : ""]),
  );
  const named = nodes.flatMap(({ items }) => items.slice(0, /^(quote|function)$/.test(nameOf(items[0])) ? 2 : 1));
  return named.map(nameOf).filter((name) => !own.has(name));
}

/** Appends to a routine each library function that it needs, so that the verified code is complete when delivered. */
export function withLibraryFunctions(routine: string, library: readonly LibraryFunction[]): string {
  const nodes = nodesOf(routine);
  const available = new Map(library.map((entry) => [entry.name, entry]));
  for (const node of nodes) if (isDefinition(node)) available.delete(nameOf(node.items[1]));
  const needed = new Set(functionsUsed(nodes));
  let bundle = routine;
  for (const name of needed) {
    const { code, file = "", isGuessed } = available.get(name) ?? {};
    if (!code) continue;
    if (isGuessed && /\P{ASCII}/u.test(code)) refuseGuessedText(file);
    bundle += `\n;;; From ${basename(file).replace(/\s/g, " ")}\n${code.replaceAll("\r\n", "\n")}\n`;
    for (const further of functionsUsed(nodesOf(code))) needed.add(further);
  }
  return bundle;
}
