// Variants of what the user types: the answers that rules accept, decimals, negative numbers and other words.

import { messages } from "../../../base/messages/messages.ts";
import { headOf } from "../../../lisp/syntax/tree.ts";
import { numbersIn } from "../../meaning/datum.ts";
import { changesNothing } from "../../meaning/outcome.ts";
import { isNumeral, typedPoint } from "../../run/given.ts";
import { differenceOf, doubt, type Experiment, faultOrDoubt, plainFault, workOf } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { type Rewrite, unnoticedRewrites } from "../rewrites.ts";
import { type Step, withoutRules } from "../scene.ts";
import { giving } from "../steps.ts";
import { writtenTexts } from "../unseen/texts.ts";
import { rounded } from "./variant.ts";

const answering =
  (at: number, input: string): Step =>
  (scene) => {
    const kind = scene.given[at]?.kind;
    giving(at, { input, kind, point: kind === "text" ? undefined : typedPoint(input) })(scene);
  };

const situationOf = (at: number, input: string): string =>
  messages().trials.situations.answering(JSON.stringify(input), at + 1);

function* acceptedAnswers({ task, fixture }: Profile): Iterable<Experiment> {
  for (const { answer = 0, accepts = [] } of task.rules)
    for (const input of answer <= fixture.given.length ? accepts : []) {
      const step = answering(answer - 1, input);
      yield {
        trial: "other-inputs",
        situation: situationOf(answer - 1, input),
        judge(lab) {
          const attempt = lab.attempt(step);
          const why = attempt.refusal?.answer === input ? attempt.refusal.refusal : undefined;
          const sentence = why && messages().trials.differences.refuses(JSON.stringify(input), why);
          return sentence ? { attempt, degree: "wrong", sentence } : plainFault(attempt);
        },
      };
    }
}

/** Replaces each `getint` with `getreal`. If a decimal then gives a valid result of its own, the prompt is needlessly strict. */
function* wholeNumberPrompts(profile: Profile): Iterable<Experiment> {
  const { lab, usual, fixture } = profile;
  const rewrite: Rewrite = { isChosen: (call) => headOf(call) === "getint", replacement: "getreal" };
  for (const { rewritten: relaxed, line } of unnoticedRewrites(profile, rewrite)) {
    for (const [at, { input, kind }] of fixture.given.entries()) {
      if (kind !== "number" || !isNumeral(String(input))) continue;
      const [half, next] = [0.5, 1].map((more) => answering(at, String(Number(input) + more))) as [Step, Step];
      const [between, above] = [relaxed.attempt(half, withoutRules), relaxed.attempt(next, withoutRules)];
      const isCount = above.outcome.added.length !== usual.outcome.added.length;
      const isWhole = [usual, above].filter((each) => !differenceOf(each, between)).length === 1;
      if (plainFault(between) || between.refusal || isCount || isWhole || !lab.attempt(half, withoutRules).refusal)
        continue;
      yield {
        trial: "other-inputs",
        situation: situationOf(at, String(Number(input) + 0.5)),
        judge: (each) => ({
          ...doubt(each.attempt(half, withoutRules), messages().trials.differences.needsNoWhole),
          line,
        }),
      };
    }
  }
}

/** A typed size must not lose its decimals, and a typed distance to move must not lose its sign. */
function* typedNumbers({ fixture, usual, lab }: Profile): Iterable<Experiment> {
  const words = messages().trials.differences;
  const isMoving = usual.outcome.edits.some(({ changed }) => "position" in changed || "shape" in changed);
  for (const [at, { input, kind }] of fixture.given.entries()) {
    if ((kind !== "number" && kind !== "distance") || !Number.isInteger(Number(input)) || input === "") continue;
    const [decimal, next, negative] = [Number(input) + 0.35, Number(input) + 1, -Number(input)].map(String) as [
      string,
      string,
      string,
    ];
    const steps = new Map([decimal, next, negative].map((other) => [other, answering(at, other)]));
    const attemptOf = (of: Lab, other: string): Attempt => of.attempt(steps.get(other) ?? withoutRules);
    const isUnheard = (of: Lab, other: string): boolean =>
      !attemptOf(of, other).refusal && !differenceOf(of.attempt(), attemptOf(of, other));
    const unheard = (other: string, sentence: string): Experiment => ({
      trial: "other-inputs",
      situation: situationOf(at, other),
      judge: (each) =>
        isUnheard(each, other) && !isUnheard(each, next) ? doubt(attemptOf(each, other), sentence) : undefined,
    });
    // If a larger number changes how many entities are drawn or changed, it is a count or a limit, and decimals need not matter.
    if (workOf(usual) === 0 || workOf(attemptOf(lab, next)) !== workOf(usual)) continue;
    if (!writtenTexts(usual).length) yield unheard(decimal, words.dropsDecimals);
    if (isMoving) yield unheard(negative, words.unusedInput);
  }
}

/** An answer that is added to the numbers in existing texts is a correction, which may as well be negative. */
function* negativeCorrections({ fixture, usual, lab }: Profile): Iterable<Experiment> {
  const words = messages().trials.differences;
  const numbersWritten = (attempt: Attempt): number[] => numbersIn(writtenTexts(attempt).join(" ")).map(Number);
  const isRewriting = usual.outcome.added.length === 0 && usual.outcome.edits.length > 0;
  for (const [at, { input, kind }] of isRewriting ? fixture.given.entries() : []) {
    if (kind !== "number" || !String(input).includes(".")) continue;
    const [before, after] = [
      numbersWritten(usual),
      numbersWritten(lab.attempt(answering(at, String(Number(input) + 1)))),
    ];
    const isAdded =
      new Set(before).size > 1 && before.some((number, index) => Math.abs(Number(after[index]) - number - 1) < 1e-9);
    const negative = String(-Number(input));
    const step = answering(at, negative);
    if (isAdded)
      yield {
        trial: "other-inputs",
        situation: situationOf(at, negative),
        judge(each) {
          const attempt = each.attempt(step);
          if (each === lab && !differenceOf(usual, attempt)) return doubt(attempt, words.unusedInput);
          const isIgnored = each === lab && changesNothing(attempt.outcome);
          return faultOrDoubt(attempt, isIgnored, words.fallsShort.edits(0, usual.outcome.edits.length));
        },
      };
  }
}

/** Tries other numbers and words as answers, for the rules to judge. A routine may refuse them, or do nothing. */
function* nearbyAnswers({ fixture, clues, onlyReports }: Profile): Iterable<Experiment> {
  for (const [at, { input, kind, point }] of fixture.given.entries()) {
    if (typeof input !== "string" || input === "" || point) continue;
    const now = Number(input);
    // A whole number may be a count, so it stays whole.
    const numbers = [now / 2, now * 2, now * 1.5 + 1, 1, ...clues.numbers].filter(
      (each) =>
        each >= now / 4 && each <= now * 12 && (kind !== "number" || Number.isInteger(each) || !Number.isInteger(now)),
    );
    const others =
      kind === "text"
        ? [input.toLowerCase(), `${input}#`, `${input}.`]
        : kind === "angle"
          ? ["0", "90", "135", "270"]
          : isNumeral(input)
            ? numbers.map(rounded).map(String)
            : [];
    for (const other of new Set(others.filter((each) => each !== input && !(kind === "text" && isNumeral(input))))) {
      const step = answering(at, other);
      yield {
        trial: "other-inputs",
        situation: situationOf(at, other),
        judge(lab) {
          const attempt = lab.attempt(step);
          const isRefused = attempt.refusal || (!onlyReports && !attempt.trouble && changesNothing(attempt.outcome));
          return isRefused ? undefined : plainFault(attempt);
        },
      };
    }
  }
}

export function* variantAnswers(profile: Profile): Iterable<Experiment> {
  yield* acceptedAnswers(profile);
  if (!profile.task.rules.some(({ accepts }) => accepts)) yield* wholeNumberPrompts(profile);
  if (!profile.isRuled) yield* negativeCorrections(profile);
  yield* profile.isRuled ? nearbyAnswers(profile) : typedNumbers(profile);
}
