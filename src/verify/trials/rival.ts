// A second routine, written apart from the first, must do the same in every scene that the first was tried in.
import { messages } from "../../base/messages/messages.ts";
import { sampleOf } from "../sample.ts";
import { differenceOf, doubt, type Experiment, plainFault } from "./experiment.ts";
import { Lab } from "./lab.ts";
import type { Profile } from "./profile.ts";

const MOST_SCENES = 80;

export function* disagreements(profile: Profile, source: string): Iterable<Experiment> {
  const words = messages().trials;
  const { lab, usual } = profile;
  const rivalOf = ({ workshop, absent }: Lab): Lab => new Lab({ ...workshop, source, coverage: undefined }, absent);
  const rival = rivalOf(lab);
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
  for (const { steps } of sampleOf(
    lab.attemptsSoFar.filter(({ followsRules }) => followsRules),
    () => "",
    MOST_SCENES,
  )) {
    yield {
      trial: "second-routine",
      situation: words.situations.generated,
      judge(each) {
        const [ours, theirs] = [each.attempt(...steps), rivalOf(each).attempt(...steps)];
        const difference =
          !plainFault(ours) &&
          !plainFault(theirs) &&
          !ours.unanswered &&
          !theirs.unanswered &&
          differenceOf(theirs, ours, loose);
        return difference
          ? doubt(ours, words.differences.disagrees(difference.sentence), difference.handle)
          : undefined;
      },
    };
  }
}
