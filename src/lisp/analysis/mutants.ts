import { messages } from "../../base/messages/messages.ts";
import { parseSource } from "../syntax/reader.ts";
import { codeIn, functionAround, headOf, type Node, textOf } from "../syntax/tree.ts";
import { isNumber, numberOf } from "../values.ts";

/** A copy of the source with one small deliberate mistake. Checks that still pass have not tested that spot. */
export interface Mutant {
  line: number;
  description: string;
  text: string;
}

const OPPOSITES: readonly [string, string][] = [
  ["+", "-"],
  ["*", "/"],
  ["1+", "1-"],
  ["<", ">="],
  [">", "<="],
  ["=", "/="],
  ["and", "or"],
  ["min", "max"],
  ["sin", "cos"],
  ["car", "cadr"],
  ["vl-some", "vl-every"],
  ["vl-remove-if", "vl-remove-if-not"],
  ["vl-string-left-trim", "vl-string-right-trim"],
];
const SWAPS = new Map([...OPPOSITES, ...OPPOSITES.map(([a, b]): [string, string] => [b, a])]);
/** Functions whose call a mutant can skip, by putting `progn` in their place so that the argument is returned unchanged. */
const OPTIONAL_STEPS = new Set(["abs", "reverse", "strcase", "fix", "sqrt", "not", "null"]);
const TAKES_FUNCTION = /^(apply|mapcar|vl-sort.*)$/;

type Edit = [node: Node, replacement: string, description?: string];

function swapOf(name: Node | undefined): Edit[] {
  const swap = name && SWAPS.get(textOf(name).toLowerCase());
  return swap ? [[name, swap]] : [];
}

function editsOf(node: Node): Edit[] {
  const { value, items } = node;
  if (isNumber(value)) {
    const next = String(numberOf(value) + 1);
    return [[node, typeof value === "number" || /[.e]/.test(next) ? next : `${next}.0`]];
  }
  const head = headOf(node);
  const [name, first] = items;
  if (!name || !first) return [];
  if (head === "if") return [[first, `(not ${textOf(first)})`, messages().lisp.testReversed]];
  if (OPTIONAL_STEPS.has(head) && items.length === 2) return [[name, "progn", messages().lisp.leftOut(head)]];
  if (head === "quote" || head === "function") return TAKES_FUNCTION.test(headOf(node.parent)) ? swapOf(first) : [];
  return swapOf(name);
}

/** Makes one mutant for each operator, number and test in a source's functions. Line numbers stay the same. */
export function mutantsOf(source: string): Mutant[] {
  return codeIn(parseSource(source, "").forms)
    .filter((node) => !["", "*ERROR*"].includes(functionAround(node)))
    .flatMap(editsOf)
    .map(([node, replacement, description = messages().lisp.changedTo(textOf(node), replacement)]) => ({
      line: node.line,
      description,
      text: source.slice(0, node.start) + replacement + source.slice(node.end),
    }));
}
