// A second routine, written apart from the first, must do the same in every scene that the first was tried in.
import { messages } from "../../base/messages/messages.ts";
import { sampleOf } from "../sample.ts";
import { printedData } from "../spoil/answer.ts";
import { differenceOf, doubt, type Experiment, plainFault, wordingOf } from "./experiment.ts";
import { type Attempt, type Lab, onlyJudged } from "./lab.ts";
import type { Profile } from "./profile.ts";
import { fieldsFollowing } from "./session/settings.ts";

const MOST_SCENES = 80;

const withOutput = (attempt: Attempt, output: string): Attempt => ({
  ...attempt,
  outcome: { ...attempt.outcome, reply: { ...attempt.outcome.reply, output } },
});

/** A routine that finds nothing to do may or may not have made its layer first. */
function withoutUnusedEntries(attempt: Attempt): Attempt {
  const { edits, added, others } = attempt.outcome;
  if (edits.length + added.length > 0) return attempt;
  return { ...attempt, outcome: { ...attempt.outcome, others: others.filter(({ action }) => action !== "add") } };
}

/** Gives the data in the printed text, without the routine's own wording or any zero. "None found" and "0 found" then agree. */
const dataIn = ({ outcome }: Attempt, source: string): string =>
  printedData(outcome.reply.output, source)
    .flatMap(({ token }) => (Number(token) === 0 ? [] : token))
    .sort()
    .join(" ");

export function* disagreements(profile: Profile, source: string): Iterable<Experiment> {
  const words = messages().trials;
  const { lab, usual } = profile;
  const rival = lab.running(source);
  // Two right routines may word their messages, and place their labels, differently. The fixture shows whether these do.
  const comparisons = [
    {},
    { reply: "none" },
    { reply: "none", ignores: ["position", "textPosition", "alignment", "attachment", "style"] },
    { reply: "none", countsOnly: () => true },
  ] as const;
  const how = comparisons.find((each) => !differenceOf(usual, rival.attempt(), each));
  if (!how || plainFault(rival.attempt())) return;
  const loose = {
    ...how,
    ignores: ["position", "textPosition", "alignment", "attachment", "style"].filter(
      () => usual.outcome.added.length > 0,
    ),
  };
  const own = lab.workshop.source ?? lab.workshop.task.main.text;
  const { edits, added, others, reply, selected } = usual.outcome;
  const doesMore = edits.length + added.length + others.length + reply.files.size + selected.length > 0;
  // The fixture does not show every message, such as the one for an empty drawing. Where the printed text is the whole work,
  // its data must agree. Otherwise only the numbers of a message that both word alike must.
  const differInWording = (ours: Attempt, theirs: Attempt): boolean =>
    doesMore
      ? wordingOf(ours) !== wordingOf(theirs)
      : dataIn(usual, own) !== "" && dataIn(ours, own) === dataIn(theirs, source);
  for (const { steps } of sampleOf(
    lab.attemptsSoFar.filter(({ followsRules, steps }) => followsRules && !steps.includes(onlyJudged)),
    () => "",
    MOST_SCENES,
  )) {
    yield {
      trial: "second-routine",
      situation: words.situations.generated,
      judge(each) {
        const attemptOf = (of: Lab): Attempt =>
          edits.length + added.length > 0 ? withoutUnusedEntries(of.attempt(...steps)) : of.attempt(...steps);
        const [ours, theirs] = [attemptOf(each), attemptOf(each.running(source))];
        // One right routine may take the session's current colour or linetype scale, and another that of its source.
        const following = Object.keys(ours.replay.settings).flatMap((name) => fieldsFollowing(profile, name));
        const difference =
          !plainFault(ours) &&
          !plainFault(theirs) &&
          !ours.unanswered &&
          !theirs.unanswered &&
          differenceOf(differInWording(ours, theirs) ? withOutput(theirs, ours.outcome.reply.output) : theirs, ours, {
            ...loose,
            ignores: [...loose.ignores, ...following],
          });
        return difference
          ? doubt(ours, words.differences.disagrees(difference.sentence), difference.handle)
          : undefined;
      },
    };
  }
}
