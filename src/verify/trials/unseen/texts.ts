// Trials of attributes with similar tags, and of typed texts that are empty, in small letters or hold a space.

import { messages } from "../../../base/messages/messages.ts";
import { isInsert, setProps, shownText, textsOf } from "../../../drawing/objects/index.ts";
import { isNumeral } from "../../run/given.ts";
import { asDoubt, doubt, type Experiment, faultAgainst, makesNoDifference, plainFault } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { giving } from "../steps.ts";

export const contentsOf = (lab: Lab, { handle }: Member): string[] =>
  lab.inspectEntity(handle, (record, { drawing }) =>
    // Rewording would break the codes of formatted text.
    textsOf(drawing, record).map((slot) => (/[\\{]/.test(slot.content) ? "" : shownText(slot))),
  ) ?? [];

const withAttribute = (handle: string, like: string, tag: string): Step =>
  onEntity(handle, (record, { drawing }) => {
    const model = drawing.subEntities(record).find(({ name }) => name.toUpperCase() === like);
    if (model && isInsert(record))
      setProps(drawing, drawing.add(model.type, model.tags, record, model), { tag, text: "other" });
  });

/** A routine that ignores an unrelated attribute must ignore one whose tag only starts or ends like its own. */
function* similarTags(profile: Profile, source: Member): Iterable<Experiment> {
  const { lab } = profile;
  const tags =
    lab.inspectEntity(source.handle, (record, { drawing }) =>
      drawing.subEntities(record).map(({ name }) => name.toUpperCase()),
    ) ?? [];
  for (const like of tags.slice(0, 4)) {
    const unrelated = [source.alone, withAttribute(source.handle, like, "ZZQ"), withoutRules];
    if (faultAgainst(lab.attempt(source.alone), lab.attempt(...unrelated))) continue;
    for (const tag of [`${like}_DATE`, `OLD_${like}`].filter((each) => !tags.includes(each))) {
      const experiment = makesNoDifference(
        "other-names",
        messages().trials.situations.withTag(tag),
        [withAttribute(source.handle, like, tag), withoutRules],
        {},
        [source.alone],
      );
      yield { ...experiment, judge: (each) => asDoubt(experiment.judge(each)) };
    }
  }
}

/** Enter at a prompt for text gives "" and not nil. A routine that misses this may empty the texts that it writes. */
function* emptyAnswer({ fixture }: Profile): Iterable<Experiment> {
  const [first] = fixture.given;
  if (first?.kind !== "text" || first.input === "") return;
  const step = giving(0, { ...first, input: "" });
  const words = messages().trials;
  yield {
    trial: "enter",
    situation: words.situations.answering('""', 1),
    judge(lab) {
      const attempt = lab.attempt(step, withoutRules);
      const wiped = attempt.outcome.edits.find(({ changed }) =>
        Object.entries(changed).some(([name, value]) => name.endsWith("text") && value === ""),
      );
      return plainFault(attempt) ?? (wiped && doubt(attempt, words.differences.wipes(wiped.before.type), wiped.handle));
    },
  };
}

export const writtenTexts = ({ outcome: { edits, added } }: Attempt): unknown[] =>
  [...edits.map(({ changed }) => changed), ...added.map(({ meaning }) => meaning)].flatMap((fields) =>
    Object.entries(fields).flatMap(([name, value]) => (name.endsWith("text") ? [value] : [])),
  );

/** An answer that is copied into texts must be copied unchanged if it has small letters. If it is the whole text, it may hold a space. */
function* typedTexts({ fixture, usual }: Profile): Iterable<Experiment> {
  const words = messages().trials;
  for (const [at, given] of fixture.given.entries()) {
    const [typed, written] = [String(given.input), writtenTexts(usual).map(String)];
    // A typed number or letter may be the start of a series, and is then not copied into every text.
    if (
      given.kind !== "text" ||
      typed === "" ||
      isNumeral(typed) ||
      written.length === 0 ||
      !written.every((text) => text.includes(typed))
    )
      continue;
    for (const input of [`${typed}a`, ...(written.includes(typed) ? [`${typed} B`] : [])]) {
      const step = giving(at, { ...given, input });
      yield {
        trial: "other-inputs",
        situation: words.situations.answering(JSON.stringify(input), at + 1),
        judge(lab) {
          const attempt = lab.attempt(step);
          const [wrong] = writtenTexts(attempt).filter((text) => !String(text).includes(input));
          return (
            plainFault(attempt) ??
            (wrong === undefined ? undefined : doubt(attempt, words.differences.writesOtherwise(String(wrong))))
          );
        },
      };
    }
  }
}

export function* otherTexts(profile: Profile): Iterable<Experiment> {
  for (const source of profile.specimens(1, ({ family }) => family === "insert")) yield* similarTags(profile, source);
  yield* emptyAnswer(profile);
  yield* typedTexts(profile);
}
