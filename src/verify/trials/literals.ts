import { parseSource } from "../../lisp/syntax/reader.ts";
import { type Node, textOf } from "../../lisp/syntax/tree.ts";
import { isNumber } from "../../lisp/values.ts";
import { NUMBER } from "../spoil/answer.ts";
import type { Task, TaskSource } from "../task/task.ts";

/** From two to ten. */
const COUNT_WORDS = [
  /\b(two|both|pair)\b|[二两]/i,
  /\bthree\b|三/i,
  /\bfour\b|四/i,
  /\bfive\b|五/i,
  /\bsix\b|六/i,
  /\bseven\b|七/i,
  /\beight\b|八/i,
  /\bnine\b|九/i,
  /\bten\b|十/i,
];

/** Digits after this belong to a unit, a sheet size or a text code: m2, A3, %%132, \U+00B2, \H2.5x. Those of \n4 or R50 do not. */
const ENDS_IN_NOTATION = /((?<![A-Za-z\\])([cdkm]?m|M|ft|in|yd|A)|\^|%%|\\U\+[\dA-Fa-f]{0,3}|\\[ACHQTW]|\|[bicp])$/;

/** A number written in main.lsp, alone or inside a string. */
export interface Literal {
  digits: string;
  start: number;
  line: number;
  /** It stands where a group code does: first in a list, or after `cons` or `list`. */
  mayBeCode: boolean;
}

export const atomsIn = (node: Node): Node[] =>
  node.items.length ? [...node.items, ...(node.tail ? [node.tail] : [])].flatMap(atomsIn) : [node];
export const atomsOf = ({ text, name }: TaskSource): Node[] => parseSource(text, name).forms.flatMap(atomsIn);
export const numbersIn = (text: string): number[] => (text.match(NUMBER) ?? []).map(Number);

/** The numbers that a request states, in digits or in words. */
export const statedNumbers = (request: string): number[] => [
  ...numbersIn(request),
  ...COUNT_WORDS.flatMap((words, index) => (words.test(request) ? [index + 2] : [])),
];

/** A group code, or a mode of rtos. It is part of the language, and no value of the drawing. */
function isNotation(atom: Node): boolean {
  const items = atom.parent?.items ?? [];
  const place = items.indexOf(atom);
  const head = items[0] ? textOf(items[0]).toLowerCase() : "";
  if (typeof atom.value !== "number") return false;
  if (head === "rtos" || head === "angtos") return place > 1;
  return head === "assoc" && place === 1;
}

function mayBeCode(atom: Node): boolean {
  const [head, second] = atom.parent?.items ?? [];
  return typeof atom.value === "number" && (atom === head || (atom === second && /^(cons|list)$/i.test(textOf(head!))));
}

/** The numbers in the code that the request does not account for. */
export function unexplainedLiterals({ request, main }: Task): Literal[] {
  const stated = new Set(statedNumbers(request));
  return atomsOf(main)
    .filter((atom) => (isNumber(atom.value) && !isNotation(atom)) || typeof atom.value === "string")
    .flatMap((atom) => {
      // All code needs 0 and 1, but a message that says "1 erased" has counted.
      const isCounted = typeof atom.value === "string" && /(?<![\w.])1(?![\w.])/.test(atom.value);
      return [...textOf(atom).matchAll(NUMBER)]
        .filter(([digits]) => Number(digits) !== 0 && (Number(digits) !== 1 || isCounted))
        .filter(({ index }) => typeof atom.value !== "string" || !ENDS_IN_NOTATION.test(textOf(atom).slice(0, index)))
        .map((match) => ({
          digits: match[0],
          start: atom.start + match.index,
          line: atom.line,
          mayBeCode: mayBeCode(atom),
        }));
    })
    .filter(({ digits }) => !stated.has(Number(digits)));
}

export function withLiteral({ main }: Task, { digits, start }: Literal, other: string): string {
  return main.text.slice(0, start) + other + main.text.slice(start + digits.length);
}
