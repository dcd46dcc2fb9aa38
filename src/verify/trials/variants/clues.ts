// Collects the numbers and words that the routine and the rules compare with. Faults often show at or just beside such a value.
import { isKnownEntityType, type Prop } from "../../../drawing/objects/index.ts";
import { parseSource } from "../../../lisp/syntax/reader.ts";
import { atomsIn, functionAround, headOf, type Node, nameOf } from "../../../lisp/syntax/tree.ts";
import { isNumber, numberOf } from "../../../lisp/values.ts";
import { subjectSelector } from "../../rules/schema.ts";
import { argumentsOf, isNumeral } from "../../run/given.ts";
import type { Task } from "../../task/task.ts";
import type { Fixture } from "../fixture.ts";

const [MOST_NUMBERS, MOST_WORDS] = [5, 8];
/** A smaller number is taken for a rounding tolerance, and a larger one for infinity. Neither is a limit worth trying. */
const [SMALLEST, LARGEST] = [1e-4, 1e7];
const COMPARES_NUMBERS = /^([<>]=?|\/?=|equal|rem|min|max)$/;
const HOLDS_COUNT = /^([<>]=?|\/?=|min|setq|repeat)$/;
const COMPUTES = /^([-+*/]|setq)$/;
const COMPARES_TEXT = /^(\/?=|eq|equal|member|wcmatch|ascii|cons|vl-string-.*)$/;
const FIXTURE_HOOKS = /^v:(setup|before|after)$/i;
/** The values of these groups are types, operators and spaces, which other trials vary. */
const STRUCTURE_CODES = [-4, 0, 66, 67, 70, 100, 410];

export interface Clues {
  /** Positive numbers, with the likeliest limits first. */
  numbers: number[];
  /** The integers that the routine compares with or keeps in a variable, largest first. Any of them may cap a count. */
  counts: Node[];
  /** Texts and parts of names. A wildcard pattern gives a text that it matches. */
  words: string[];
  /** Whether the routine or a rule may read this property. */
  mentions(name: string, prop?: Pick<Prop, "codes" | "activex">): boolean;
}

const numberIn = (node: Node | undefined): number => (node && isNumber(node.value) ? numberOf(node.value) : Number.NaN);

/** The group code that an atom is the value of, in `(8 . "WALL")` or `(cons 8 "WALL")`. */
function codeOf(atom: Node): number {
  const { parent } = atom;
  if (parent?.tail === atom) return numberIn(parent.items[0]);
  return headOf(parent) === "cons" && parent?.items[2] === atom ? numberIn(parent.items[1]) : Number.NaN;
}

const WILDCARDS: Readonly<Record<string, string>> = { "*": "X2", "#": "7", "@": "Q", "?": "Q" };

const instancesOf = (pattern: string): string[] =>
  pattern
    .split(/(?<!`),/)
    .flatMap((each) => [each.replace(/(?<!`)\*/g, ""), each])
    .map((each) =>
      each.replace(/`(.)|\[~?(.)[^\]]*\]|^~|[*#@?]/g, (sign, plain, first) => plain ?? first ?? WILDCARDS[sign] ?? ""),
    );

export function cluesOf(task: Task, { given, run }: Fixture): Clues {
  const ofRules = parseSource(task.checks.text, task.checks.name)
    .forms.filter((form) => task.checks.text.includes("v:rules") && !FIXTURE_HOOKS.test(functionAround(form)))
    .flatMap(atomsIn);
  const atoms = [...ofRules, ...parseSource(task.main.text, task.main.name).forms.flatMap(atomsIn)];
  // An error handler compares its message with words such as CANCEL, which say nothing about the drawing.
  const values = atoms.filter(
    (atom) => !STRUCTURE_CODES.includes(codeOf(atom)) && !/^\*error\*$/i.test(functionAround(atom)),
  );
  const numbersUnder = (heads: RegExp): number[] =>
    values.filter(({ parent }) => heads.test(headOf(parent))).map(numberIn);
  const numbersOf = (text: string): number[] => (text.match(/(?<![\w.:])\d+\.?\d*(e-?\d+)?/g) ?? []).map(Number);
  const conditions = [
    ...task.rules.flatMap((rule) => [rule.where, subjectSelector(rule), rule.within]),
    ...(task.mayChange ?? []).map(({ select }) => select),
  ].join(" ");
  const rules = JSON.stringify(task.rules);
  const answers = [...given.map(({ input }) => input), ...argumentsOf(run)]
    .filter((each) => typeof each !== "object")
    .map(String);
  const numbers = [
    ...numbersOf(conditions),
    ...answers.filter(isNumeral).map(Number),
    ...numbersUnder(COMPARES_NUMBERS),
    ...values.filter((atom) => codeOf(atom) >= 38).map(numberIn),
    ...numbersOf(rules),
    ...numbersUnder(COMPUTES),
  ].map((each) => Math.abs(Number(each.toPrecision(6))));
  const words = [
    ...answers.filter((each) => !/^[-+\d., ]*$/.test(each)),
    ...[...conditions.matchAll(/(["'])(.*?)\1/g)].map(([, , word = ""]) => word),
    ...values.flatMap((atom) =>
      typeof atom.value === "string" && (COMPARES_TEXT.test(headOf(atom.parent)) || codeOf(atom) > 0)
        ? instancesOf(atom.value)
        : [],
    ),
  ];
  const codes = new Set(atoms.map(numberIn));
  const said = [rules, conditions, ...atoms.map((atom) => (typeof atom.value === "string" ? atom.value : nameOf(atom)))]
    .join(" ")
    .toLowerCase();
  // Code is full of ones and twos, which are seldom a limit.
  const isSlight = (number: number): number => Number(number === 1 || number === 2);
  const counts = values.filter(
    (atom) => typeof atom.value === "number" && HOLDS_COUNT.test(headOf(atom.parent)) && !ofRules.includes(atom),
  );
  return {
    counts: counts.sort((a, b) => numberIn(b) - numberIn(a)),
    numbers: [...new Set(numbers.filter((each) => each >= SMALLEST && each <= LARGEST))]
      .sort((a, b) => isSlight(a) - isSlight(b))
      .slice(0, MOST_NUMBERS),
    words: [...new Set(words.filter((word) => /^[^\\{}\n]+$/.test(word) && !isKnownEntityType(word)))].slice(
      0,
      MOST_WORDS,
    ),
    mentions: (name, prop) =>
      [name, prop?.activex ?? name].some((each) => said.includes(each.toLowerCase())) ||
      (prop?.codes ?? []).some((code) => codes.has(code)),
  };
}
