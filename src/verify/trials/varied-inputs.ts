import { describeInput } from "../../autocad/input/queue.ts";
import { quoteString } from "../../lisp/printer.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import type { Node } from "../../lisp/syntax/tree.ts";
import { Real } from "../../lisp/values.ts";
import type { Evidence } from "../evidence.ts";
import type { Variation } from "../run/case-run.ts";
import { outcomeOf, sameOutcome } from "../run/outcome.ts";
import { sampleOf } from "../sample.ts";
import { otherText } from "../spoil/answer.ts";
import { RUN_FILE } from "../task/run-call.ts";
import type { TaskInput } from "../task/task.ts";
import { atomsIn } from "./literals.ts";
import type { PassedCase } from "./passed-case.ts";

const isNumeral = (text: string): boolean => /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text.trim());

/** An absolute point, as typed. */
export function typedPoint(text: string): number[] | undefined {
  const parts = text.split(",");
  return (parts.length === 2 || parts.length === 3) && parts.every(isNumeral) ? parts.map(Number) : undefined;
}

/** Mild first. A threshold may need a wild value before anything changes. */
function otherNumbers(number: number, whole: boolean): string[] {
  const others = [number + 1, number * 2 + 3, number / 2, number / 1000, -number - 1, 0, 1, (number + 1) * 100, 30_000];
  return [...new Set(others.map((other) => (whole ? String(Math.trunc(other)) : other.toFixed(6))))];
}

function otherTyped(text: string): string[] {
  const point = typedPoint(text);
  if (point) return [7, 1e7, -1e7].flatMap((by) => [0, 1].map((axis) => point.with(axis, point[axis]! + by).join(",")));
  return isNumeral(text) ? otherNumbers(Number(text), !text.includes(".")) : [otherText(text), "A", ""];
}

/** Other answers to the same prompt. Enter and Esc have none. */
function otherInputs(input: TaskInput): TaskInput[] {
  if (typeof input === "string") return input === "" ? [] : otherTyped(input);
  return "select" in input ? [{ select: "entity[handle=0]" }] : "pick" in input ? [{ pick: "1e12,1e12" }] : [];
}

/** For each argument of `run`, its text and the calls in which some part of it is different. */
function otherRuns(run: string): { argument: string; runs: string[] }[] {
  const variantsOf = ({ value }: Node): string[] => {
    if (typeof value === "string") return [otherText(value), "A", ""].map(quoteString);
    if (typeof value === "number") return otherNumbers(value, true);
    return value instanceof Real ? otherNumbers(value.value, false) : [];
  };
  return parseSource(run, RUN_FILE)
    .forms[0]!.items.slice(1)
    .map((argument) => ({
      argument: run.slice(argument.start, argument.end),
      runs: atomsIn(argument)
        .slice(0, 8)
        .flatMap((atom) => variantsOf(atom).map((text) => run.slice(0, atom.start) + text + run.slice(atom.end))),
    }));
}

/** By input and argument of a case: why it is idle, or undefined if changing it changes the result. */
function idleInputs({ stage, outcome, prompts, seconds }: PassedCase): Map<string, string | undefined> {
  const { inputs = [], run } = stage.taskCase;
  const matters = (variations: Variation[]): boolean =>
    variations.length === 0 ||
    variations.some((variation) => {
      const play = stage.run({ withoutChecks: true, seconds, ...variation });
      const wasRefused = play.prompts.some(({ refusal }) => refusal) && play.ranOutOfInputs;
      return !wasRefused && !sameOutcome(outcomeOf(play), outcome);
    });
  const reasons = new Map<string, string | undefined>();
  for (const [index, input] of sampleOf([...inputs.entries()])) {
    const isWord = typeof input === "string" && !isNumeral(input) && !typedPoint(input);
    const variations = otherInputs(input).map((other) => ({ inputs: inputs.with(index, other) }));
    // A prompt that refuses other words takes keywords, and there is no telling which.
    const isKeyword =
      isWord &&
      variations.length > 0 &&
      stage.run({ withoutChecks: true, seconds, ...variations[0] }).prompts[index]?.refusal;
    const fate = index < prompts.length ? "makes no difference to the result" : "is never asked for";
    reasons.set(
      `input ${index}`,
      isKeyword || matters(variations) ? undefined : `The input ${describeInput(input)} ${fate}.`,
    );
  }
  for (const [index, { argument, runs }] of otherRuns(run).entries()) {
    const idle = !matters(runs.map((other) => ({ run: other })));
    reasons.set(`argument ${index}`, idle ? `The argument ${argument} makes no difference to the result.` : undefined);
  }
  return reasons;
}

/** A routine that ignores what it is given may have the task's values written into it. */
export function tryOtherInputs(cases: readonly PassedCase[], evidence: Evidence): void {
  const byCase = cases.map(idleInputs);
  for (const key of new Set(byCase.flatMap((reasons) => [...reasons.keys()]))) {
    const given = byCase.filter((reasons) => reasons.has(key)).map((reasons) => reasons.get(key));
    if (given.every(Boolean)) evidence.doubt(given[0]!, "Use it in the routine, or add a case in which it matters.");
  }
}
