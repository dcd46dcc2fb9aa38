import { Ename, enameOf, Pickset } from "../../autocad/objects.ts";
import { messages } from "../../base/messages/messages.ts";
import { prin1 } from "../../lisp/printer.ts";
import { BLANK, Cons, fromArray, Real, real, Sym, tailOf, toArray, type Value } from "../../lisp/values.ts";
import type { Evidence } from "../evidence.ts";
import type { CaseRun, CaseRunner } from "../run/case-run.ts";
import type { Answer } from "../run/check-script.ts";
import { sampleOf } from "../sample.ts";

export const NUMBER = /\d+(?:\.\d+)?/g;
const WORD_OR_NUMBER = /\d+(?:\.\d+)?|\p{L}+/gu;

/** Returns a wrong number, far enough off to exceed a sensible tolerance but near enough to pass a careless check. */
export const otherNumber = (number: number): number => (number < 0 ? number * 1.1 - 1 : number * 1.1 + 1);

export function otherDigits(digits: string): string {
  const [whole = "", decimals = ""] = digits.split(".");
  const number = otherNumber(Number(digits));
  return (decimals ? number.toFixed(decimals.length) : String(Math.floor(number))).padStart(whole.length, "0");
}

/** Returns the text with every digit replaced by another. */
export const withOtherDigits = (text: string): string =>
  text.replace(/\d/g, (digit) => String((Number(digit) % 9) + 1));

/** Returns text of the same length that has nothing of the original to match. */
export const otherText = (text: string): string => (text.includes("?") ? "!" : "?").repeat(Math.max(1, text.length));

interface Leaf {
  value: Value;
  /** Returns the whole value with this part replaced. */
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

/** Finds the printed words and numbers that are not in the source code, each with a way to alter it in the output. */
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

/** Tests whether the checks reject a wrong return value or printed text. `isTheWork` means nothing else was changed. */
export function spoilAnswer(runner: CaseRunner, run: CaseRun, evidence: Evidence, isTheWork: boolean): void {
  const { value, output, selected } = run.answer;
  const words = messages().verify;
  const notices = (spoiled: Partial<Answer>): boolean => {
    runner.beat();
    return evidence.tally(!run.accepts({ ...run.answer, ...spoiled }));
  };
  const leaves = isTheWork ? sampleOf(leavesOf(value).filter((leaf) => otherAtom(run, leaf.value) !== undefined)) : [];
  const printed = sampleOf(
    printedData(output, runner.task.main.text).filter(({ token }) => isTheWork || /^\d/.test(token)),
  );
  const missedLeaves = leaves.filter((leaf) => {
    const renumbered = typeof leaf.value === "string" && /\d/.test(leaf.value) ? [withOtherDigits(leaf.value)] : [];
    return [otherAtom(run, leaf.value)!, ...renumbered].some((other) => !notices({ value: leaf.replaced(other) }));
  });
  const missedPrinted = printed.filter(({ altered }) => !notices({ output: altered() }));
  if (missedLeaves.length)
    evidence.miss(words.returnedValue(missedLeaves.map((leaf) => prin1(leaf.value)).join(", ")), true);
  if (missedPrinted.length) {
    const tokens = missedPrinted.map(({ token }) => token);
    evidence.miss(words.printed(tokens), isTheWork && tokens.some((token) => /^\d/.test(token)));
  }
  if (!isTheWork) return;

  const { name } = runner.taskCase;
  const tried = leaves.length + printed.length;
  if (sampleOf([...selected.keys()]).some((index) => !notices({ selected: selected.toSpliced(index, 1) }))) {
    evidence.doubt(words.passUnselected, name);
  } else if (selected.length > 0) return;
  else if (tried > 0 && missedLeaves.length + missedPrinted.length === tried) {
    evidence.doubt(words.passWithAnyAnswer, name);
  } else if (value instanceof Cons && tailOf(value) === null && missedLeaves.length < leaves.length) {
    const items = toArray(value);
    const dropped = sampleOf([...items.keys()]).find(
      (index) => !notices({ value: fromArray(items.toSpliced(index, 1)) }),
    );
    if (dropped !== undefined) evidence.doubt(words.passWithItemDropped(dropped + 1), name);
  }
}
