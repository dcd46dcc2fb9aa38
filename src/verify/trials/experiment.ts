// An experiment is one instance of a trial: a situation, and a way to tell whether the routine is wrong in it.
import { messages } from "../../base/messages/messages.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import { type Comparison, type Difference, differenceBetween } from "../meaning/difference.ts";
import { changesNothing, transformedOutcome } from "../meaning/outcome.ts";
import type { Attempt, Lab } from "./lab.ts";
import type { TrialName } from "./names.ts";
import type { Step } from "./scene.ts";

export interface Fault extends Difference {
  attempt: Attempt;
  /** `wrong` is shown by the run itself. `doubt` rests on what the fixture suggests, and `note` changes no verdict. */
  degree: "wrong" | "doubt" | "note";
  /** The line of main.lsp to look at, where the trial knows it. */
  line?: number;
  /** Set when the run could not show either way. */
  isGap?: boolean;
}

export interface Experiment {
  trial: TrialName;
  /** Words that finish the sentence "With …" in a finding. */
  situation: string;
  /** The system variable that the experiment varies. The finding points at the line that read it. */
  variable?: string;
  /** The steps that make a generated scene. A counterexample keeps as few of them as it can. */
  steps?: Step[];
  /** While a counterexample is being shrunk, the lab lacks some of the fixture's entities, and only `kept` steps are taken. */
  judge(lab: Lab, kept?: Step[]): Fault | undefined;
}

/** Finds a fault that needs no comparison: the run crashed, left state behind, broke a rule or went beyond `mayChange`. */
export function plainFault(attempt: Attempt): Fault | undefined {
  const { gap, trouble, brokenRule, outOfScope } = attempt;
  const words = messages().trials.differences;
  if (gap !== undefined) return { attempt, degree: "note", isGap: true, sentence: gap };
  if (trouble)
    return {
      attempt,
      degree: "wrong",
      sentence: (trouble.kind === "state-leak" ? words.leaks : words.stops)(trouble.message),
    };
  if (brokenRule)
    return { attempt, degree: "wrong", sentence: words.breaks(brokenRule.sentence), handle: brokenRule.handle };
  return outOfScope && { attempt, degree: "wrong", sentence: words.strays(outOfScope.message) };
}

/** An experiment that fails only on a fault that `plainFault` finds. */
export function survives(trial: TrialName, situation: string, ...steps: Step[]): Experiment {
  return { trial, situation, judge: (lab) => plainFault(lab.attempt(...steps)) };
}

/** Extends a comparison so that a handle in printed or returned text may differ, since a scene can give entities new handles. */
function withHandlesAlike(actual: Attempt, expected: Attempt, how: Comparison): Comparison {
  const added = [...actual.outcome.added, ...expected.outcome.added].map(({ handle }) => handle);
  const alike = new Set([...actual.renamed, ...expected.renamed].flat().concat(added));
  const normalText = (text: string): string =>
    (how.normalText?.(text) ?? text).replace(/\b[\dA-F]+\b/g, (word) => (alike.has(word) ? "#" : word));
  return { ...how, normalText };
}

export function differenceOf(expected: Attempt, actual: Attempt, how: Comparison = {}): Difference | undefined {
  const difference = differenceBetween(expected.outcome, actual.outcome, how);
  return (
    difference &&
    differenceBetween(expected.outcome, actual.outcome, withHandlesAlike(actual, expected, how)) &&
    difference
  );
}

/** Finds a fault in an attempt that should have done what `usual` did. There is none if `usual` itself failed. */
export function faultAgainst(usual: Attempt, attempt: Attempt, how: Comparison = {}): Fault | undefined {
  if (usual.gap !== undefined || usual.trouble || usual.unanswered) return undefined;
  const plain = plainFault(attempt);
  if (plain) return plain;
  if (attempt.unanswered)
    return { attempt, degree: "wrong", sentence: messages().trials.differences.stops(attempt.unanswered.message) };
  const difference = differenceOf(usual, attempt, how);
  return difference && { ...difference, attempt, degree: "wrong" };
}

/** Works like `faultAgainst` for an attempt in a moved or turned drawing. `back` moves its result to where `usual` has it. */
export function faultMovedBack(usual: Attempt, attempt: Attempt, back: Matrix, how: Comparison): Fault | undefined {
  const fault = faultAgainst(usual, { ...attempt, outcome: transformedOutcome(attempt.outcome, back) }, how);
  return fault && { ...fault, attempt };
}

/** Counts the entities that a run changed, erased or drew. */
export const workOf = ({ outcome }: Attempt): number => outcome.edits.length + outcome.added.length;

/** An experiment in which `steps` must make no difference. Both runs start from `basis`. */
export function makesNoDifference(
  trial: TrialName,
  situation: string,
  steps: Step[],
  how: Comparison = {},
  basis: Step[] = [],
): Experiment {
  return {
    trial,
    situation,
    judge: (lab) => faultAgainst(lab.attempt(...basis), lab.attempt(...basis, ...steps), how),
  };
}

/** Gives the printed text without its numbers. */
export const wordingOf = ({ outcome }: Attempt): string => outcome.reply.output.replace(/[-\d.\s]/g, "");

/** Whether the routine did only a part of its usual work, and told the user something that it does not usually say. */
export function refusesCleanly(usual: Attempt, attempt: Attempt): boolean {
  const [ours, theirs] = [usual.outcome, attempt.outcome];
  const speaksUp = theirs.reply.output.trim() !== "" && theirs.reply.output !== ours.reply.output;
  const doesPart =
    theirs.edits.length <= ours.edits.length &&
    theirs.added.length <= ours.added.length &&
    doesNothingElse(usual, attempt);
  // A report with the same words and other numbers is a wrong report, and does not count as a refusal.
  const isReport = changesNothing(ours) && wordingOf(attempt) === wordingOf(usual);
  return !plainFault(attempt) && (attempt.unanswered !== undefined || (speaksUp && doesPart && !isReport));
}

/** Whether all that `attempt` drew is something that `usual` drew too. */
export function doesNothingElse({ outcome }: Attempt, attempt: Attempt): boolean {
  const bare = { edits: [], others: [], selected: [], reply: outcome.reply };
  return attempt.outcome.added.every((addition) =>
    outcome.added.some((usual) => !differenceBetween({ ...bare, added: [usual] }, { ...bare, added: [addition] })),
  );
}

export const asDoubt = (fault: Fault | undefined): Fault | undefined =>
  fault?.degree === "wrong" && !plainFault(fault.attempt) ? { ...fault, degree: "doubt" } : fault;

export const doubt = (attempt: Attempt, sentence: string, handle?: string): Fault => ({
  attempt,
  sentence,
  handle,
  degree: "doubt",
});

/** Gives the attempt's plain fault, or else a doubt with this sentence if there is cause for one. */
export const faultOrDoubt = (
  attempt: Attempt,
  hasCause: unknown,
  sentence: string,
  handle?: string,
): Fault | undefined => plainFault(attempt) ?? (hasCause ? doubt(attempt, sentence, handle) : undefined);
