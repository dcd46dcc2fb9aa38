// All the variants of one entity or table entry of the fixture.
import { schemaOf } from "../../../drawing/objects/index.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, withoutRules } from "../scene.ts";
import { geometryVariants, resize } from "./geometry.ts";
import { placeVariants, typeVariants } from "./kinds.ts";
import { looks, mentionedProps } from "./props.ts";
import type { Model, Variant } from "./variant.ts";
import { wordingVariants } from "./wording.ts";
import { xdataVariants } from "./xdata.ts";

/** A picked entity has its run to itself, while other variants share one, so more may be drawn for it. */
const [MOST_DRAWN, MOST_DRAWN_FOR_PICKED] = [60, 200];
const MOST_GROWTH = 1000;

/** Limits how much a variant may grow. A routine that draws a mark every few metres would be slow on a very long road. */
function growthFor({ lab, picked }: Profile, { alone, handle, family }: Member): number {
  if (family !== "curve") return MOST_GROWTH;
  const tripled = onEntity(handle, (record, scene) => resize(record, scene, 3));
  const [drawn, more] = [lab.attempt(alone), lab.attempt(alone, tripled, withoutRules)].map(
    ({ outcome }) => outcome.added.length,
  ) as [number, number];
  const power = Math.log(more / Math.max(1, drawn)) / Math.log(3);
  const most = picked.includes(handle) ? MOST_DRAWN_FOR_PICKED : MOST_DRAWN;
  return power > 0.3 ? Math.max(2, (most / Math.max(1, drawn)) ** (1 / Math.max(1, power))) : MOST_GROWTH;
}

const MAKERS = [geometryVariants, wordingVariants, mentionedProps, looks, xdataVariants, typeVariants, placeVariants];

export function variantsOf(profile: Profile, member: Member): Variant[] {
  const mostGrowth = growthFor(profile, member);
  const isEdited = profile.edits(member);
  const { clues, task } = profile;
  const all = profile.lab.inspectEntity(member.handle, (record, { drawing }) => {
    const model: Model = { drawing, record, type: member.type, clues, mostGrowth, isEdited };
    return MAKERS.flatMap((maker) => [...maker(model)]);
  });
  return (all ?? []).filter(({ trial }) => task.conditions[trial] !== "waive");
}

/** The styles and linetypes that the routine changes, each with its variants. */
export function entryVariants({
  lab,
  usual,
  clues,
  task,
}: Profile): { handle: string; type: string; variants: Variant[] }[] {
  return lab.inspect(({ drawing }) =>
    (["STYLE", "DIMSTYLE", "LTYPE"] as const).flatMap((table) =>
      drawing
        .tableEntries(table)
        .filter(({ handle }) => usual.storedChanges.has(handle))
        .slice(0, 1)
        .map((record) => {
          const type = schemaOf(record).name;
          const variants = [
            ...mentionedProps({ drawing, record, type, clues, mostGrowth: MOST_GROWTH, isEdited: true }),
          ];
          return {
            handle: record.handle,
            type,
            variants: variants.filter(({ trial }) => task.conditions[trial] !== "waive"),
          };
        }),
    ),
  );
}
