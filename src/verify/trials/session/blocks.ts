// Trials for a routine that inserts a block of the drawing. The block is missing, has an attribute, or has another base point.

import { messages } from "../../../base/messages/messages.ts";
import { createEntity, getProp, isInsert, setProps } from "../../../drawing/objects/index.ts";
import { add, ORIGIN, type Vec3 } from "../../../geometry/vector.ts";
import { isFields } from "../../meaning/datum.ts";
import { type Experiment, faultOrDoubt, plainFault, survives } from "../experiment.ts";
import type { Profile } from "../profile.ts";
import { type Step, withoutRules } from "../scene.ts";

const MOST_BLOCKS = 2;
const REMARK = "REMARK";

const without =
  (name: string): Step =>
  (scene) => {
    const block = scene.drawing.block(name);
    for (const record of scene.entities())
      if (isInsert(record) && record.name.toUpperCase() === name) scene.drawing.remove(record);
    if (block) setProps(scene.drawing, block, { name: `Trial-${block.handle}` });
  };

const withAttribute =
  (name: string): Step =>
  ({ drawing }) => {
    const block = drawing.block(name);
    if (block)
      createEntity(
        drawing,
        "attdef",
        { tag: REMARK, text: "Note", position: ORIGIN, height: 1, preset: true, layer: "0" },
        block,
      );
  };

const withOtherBase =
  (name: string): Step =>
  ({ drawing }) => {
    const block = drawing.block(name);
    if (block) setProps(drawing, block, { base: add(getProp(drawing, block, "base") as Vec3, [3, 7, 0]) });
  };

export function* otherBlocks(profile: Profile): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const inserted = new Set(
    profile.usual.outcome.added.flatMap(({ meaning }) => (meaning.type === "insert" ? String(meaning.name) : [])),
  );
  const given = profile.lab.inspect(({ drawing }) => [...inserted].filter((name) => drawing.block(name)));
  for (const name of given.slice(0, MOST_BLOCKS)) {
    const missing = [without(name), ...(profile.rulesDecide("missing-blocks") ? [] : [withoutRules])];
    yield {
      trial: "missing-blocks",
      situation: situations.noBlock(name),
      judge(lab) {
        const attempt = lab.attempt(...missing);
        const erased = attempt.outcome.added.length === 0 && attempt.outcome.edits.find(({ after }) => !after);
        return (
          plainFault(attempt) ??
          (erased ? { attempt, degree: "wrong", sentence: differences.erasesAnyway, handle: erased.handle } : undefined)
        );
      },
    };
    const step = withAttribute(name);
    yield {
      trial: "other-properties",
      situation: situations.blockWithAttribute(name),
      judge(lab) {
        const attempt = lab.attempt(step);
        const bare = attempt.outcome.added.find(
          ({ meaning }) => meaning.name === name && !(isFields(meaning.attributes) && REMARK in meaning.attributes),
        );
        return faultOrDoubt(attempt, bare && !profile.isRuled, differences.lacksAttribute, bare?.handle);
      },
    };
    if (profile.isRuled) yield survives("other-properties", situations.blockBase(name), withOtherBase(name));
  }
}
