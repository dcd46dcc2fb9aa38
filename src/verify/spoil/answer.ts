import { Ename, enameOf, Pickset } from "../../autocad/objects.ts";
import { prin1 } from "../../lisp/printer.ts";
import { BLANK, Cons, fromArray, Real, real, Sym, tailOf, toArray, type Value } from "../../lisp/values.ts";
import { type Evidence, inCase } from "../evidence.ts";
import type { CaseRun, CaseRunner } from "../run/case-run.ts";
import type { Answer } from "../run/check-script.ts";
import { sampleOf } from "../sample.ts";

export const NUMBER = /\d+(?:\.\d+)?/g;
const WORD_OR_NUMBER = /\d+(?:\.\d+)?|\p{L}+/gu;

/** Far enough to beat a sensible tolerance, near enough to pass a careless range. */
export const otherNumber = (number: number): number => (number < 0 ? number * 1.1 - 1 : number * 1.1 + 1);

export function otherDigits(digits: string): string {
  const [whole = "", decimals = ""] = digits.split(".");
  const number = otherNumber(Number(digits));
  return (decimals ? number.toFixed(decimals.length) : String(Math.floor(number))).padStart(whole.length, "0");
}

/** The same pattern of text, with every digit wrong. */
export const withOtherDigits = (text: string): string =>
  text.replace(/\d/g, (digit) => String((Number(digit) % 9) + 1));

/** Text with no part of the original left to match. */
export const otherText = (text: string): string => (text.includes("?") ? "!" : "?").repeat(Math.max(1, text.length));

interface Leaf {
  value: Value;
  /** The whole value, with this part replaced. */
  replaced(by: Value): Value;
}

function leavesOf(value: Value, rebuild: (by: Value) => Value = (by) => by): Leaf[] {
  if (!(value instanceof Cons)) return [{ value, replaced: rebuild }];
  const items = toArray(value);
  const tail = tailOf(value);
  return [
    ...items.flatMap((item, index) => leavesOf(item, (by) => rebuild(fromArray(items.with(index, by), tail)))),
    ...leavesOf(tail, (by) => rebuild(fromArray(items, by))),
  ];
}

function otherAtom({ session }: CaseRun, value: Value): Value | undefined {
  if (value instanceof Pickset && value.handles.length > 0)
    return session.newPickset(value.handles.slice(1).map((handle) => ({ handle })));
  if (value instanceof Ename) return enameOf(session.drawing.entities().find(({ handle }) => handle !== value.handle));
  if (typeof value === "number") return Math.trunc(otherNumber(value)) | 0;
  if (value instanceof Real) return real(otherNumber(value.value));
  if (typeof value === "string") return otherText(value);
  return value instanceof Sym && value !== BLANK ? null : undefined;
}

/** The printed words and numbers that are not the code's own wording, each with the output that has it altered. */
export function printedData(output: string, source: string): { token: string; altered(): string }[] {
  const isNumber = (token: string): boolean => /^\d/.test(token);
  const code = source.toLowerCase();
  return [...output.matchAll(WORD_OR_NUMBER)]
    .filter(([token]) => isNumber(token) || !code.includes(token.toLowerCase()))
    .map(({ 0: token, index }) => ({
      token,
      altered: () =>
        output.slice(0, index) +
        (isNumber(token) ? otherDigits(token) : otherText(token)) +
        output.slice(index + token.length),
    }));
}

/** Shows the checks wrong values and wrong printed text. Where nothing else changed, these are the whole work. */
export function spoilAnswer(stage: CaseRunner, play: CaseRun, evidence: Evidence, isTheWork: boolean): void {
  const { value, output, selected } = play.answer;
  const { words } = evidence;
  const notices = (spoiled: Partial<Answer>): boolean => {
    stage.beat();
    return evidence.tally(!play.accepts({ ...play.answer, ...spoiled }));
  };
  const leaves = isTheWork ? sampleOf(leavesOf(value).filter((leaf) => otherAtom(play, leaf.value) !== undefined)) : [];
  const printed = sampleOf(
    printedData(output, stage.task.main.text).filter(({ token }) => isTheWork || /^\d/.test(token)),
  );
  const missedLeaves = leaves.filter((leaf) => {
    const renumbered = typeof leaf.value === "string" && /\d/.test(leaf.value) ? [withOtherDigits(leaf.value)] : [];
    return [otherAtom(play, leaf.value)!, ...renumbered].some((other) => !notices({ value: leaf.replaced(other) }));
  });
  const missedPrinted = printed.filter(({ altered }) => !notices({ output: altered() }));
  if (missedLeaves.length)
    evidence.miss(words.returnedValue(missedLeaves.map((leaf) => prin1(leaf.value)).join(", ")), true);
  if (missedPrinted.length) {
    const tokens = missedPrinted.map(({ token }) => token);
    evidence.miss(words.printed(tokens), isTheWork && tokens.some((token) => /^\d/.test(token)));
  }
  if (!isTheWork) return;

  const prefix = inCase(stage.taskCase.name);
  const tried = leaves.length + printed.length;
  if (sampleOf([...selected.keys()]).some((index) => !notices({ selected: selected.toSpliced(index, 1) }))) {
    evidence.doubt(`${prefix}The checks pass with one entity left unselected.`, "Check all of (cadr (ssgetfirst)).");
  } else if (selected.length > 0) return;
  else if (tried > 0 && missedLeaves.length + missedPrinted.length === tried) {
    const suggestion = "Compare (v:result) or (v:output) with the exact values that are expected.";
    evidence.doubt(`${prefix}The checks pass whatever values the routine returns or prints.`, suggestion);
  } else if (value instanceof Cons && tailOf(value) === null && missedLeaves.length < leaves.length) {
    const items = toArray(value);
    const dropped = sampleOf([...items.keys()]).find(
      (index) => !notices({ value: fromArray(items.toSpliced(index, 1)) }),
    );
    if (dropped === undefined) return;
    const message = `${prefix}The checks pass with item ${dropped + 1} left out of the returned list.`;
    evidence.doubt(message, "Compare the whole of (v:result).");
  }
}
