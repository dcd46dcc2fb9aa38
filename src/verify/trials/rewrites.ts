// Runs the routine with one call replaced by another. If the fixture shows no difference, the checks say nothing about that call.
import { parseSource } from "../../lisp/syntax/reader.ts";
import { codeIn, type Node } from "../../lisp/syntax/tree.ts";
import { differenceOf, plainFault } from "./experiment.ts";
import type { Lab } from "./lab.ts";
import type { Profile } from "./profile.ts";

const MOST_CALLS = 6;

export interface Rewrite {
  /** Chooses the calls to replace, one at a time. */
  isChosen(call: Node): boolean;
  /** The function to call instead, as a name or a lambda form. */
  replacement: string;
}

/** Gives a lab for each rewritten routine that does the same on the fixture as the original, and the line that was rewritten. */
export function* unnoticedRewrites(
  { task, lab, usual }: Profile,
  { isChosen, replacement }: Rewrite,
): Iterable<{ rewritten: Lab; line: number }> {
  const { text, name } = task.main;
  const heads = codeIn(parseSource(text, name).forms).flatMap((call) => (isChosen(call) && call.items[0]) || []);
  for (const { start, end, line } of heads.slice(0, MOST_CALLS)) {
    const rewritten = lab.running(text.slice(0, start) + replacement + text.slice(end));
    if (!plainFault(rewritten.attempt()) && !differenceOf(usual, rewritten.attempt())) yield { rewritten, line };
  }
}
