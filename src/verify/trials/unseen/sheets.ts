// Trials for a routine that works on layouts or on what they hold. They add layouts, and put the tabs in another order.

import { messages } from "../../../base/messages/messages.ts";
import type { Drawing } from "../../../drawing/drawing.ts";
import { copyEntities } from "../../../drawing/objects/copy.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import { addLayout, type Layout, layoutNamed, layouts, renameLayout } from "../../../drawing/structure/layouts.ts";
import { doubt, type Experiment, plainFault, survives, workOf } from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";
import type { Step } from "../scene.ts";

/** The name of a sheet that starts as the name of the Model tab does. */
const LIKE_MODEL = "Model views";
const NAMES = ["Roof", LIKE_MODEL, "S-10", "S-9", "Details 2", "Cover", "Site", "East", "West", "Basement"];

const sheetsOf = (drawing: Drawing): Layout[] => layouts(drawing).slice(1);

/** Each new sheet holds what the current one does. */
const moreSheets: Step = ({ drawing }) => {
  const contents = drawing.entities(drawing.paperSpace);
  for (const name of NAMES)
    if (!layoutNamed(drawing, name)) copyEntities(drawing, contents, addLayout(drawing, name).block);
};

const unlikeModel: Step = ({ drawing }) => {
  const sheet = layoutNamed(drawing, LIKE_MODEL);
  if (sheet) renameLayout(drawing, sheet, "Main views");
};

const tabsReversed: Step = ({ drawing }) => {
  for (const [at, { record }] of sheetsOf(drawing).toReversed().entries())
    setProps(drawing, record, { tabOrder: at + 1 });
};

const named =
  (names: readonly string[]): Step =>
  ({ drawing }) => {
    for (const sheet of sheetsOf(drawing)) renameLayout(drawing, sheet, `Trial-${sheet.record.handle}`);
    for (const [at, sheet] of sheetsOf(drawing).entries()) renameLayout(drawing, sheet, names[at] ?? sheet.name);
  };

export function* otherSheets({ lab, usual, sources, pointsAtEntities }: Profile): Iterable<Experiment> {
  const { situations } = messages().trials;
  const sheets = lab.inspect(({ drawing }) => sheetsOf(drawing));
  const isOnLayouts = sheets.some(
    ({ record }) => usual.observations.read.has(record.handle) || usual.observations.written.has(record.handle),
  );
  if (pointsAtEntities || !(sources.length === 0 ? isOnLayouts : sources.some(({ space }) => space !== "Model")))
    return;
  yield survives("layouts", situations.manyLayouts(sheets.length + NAMES.length), moreSheets);
  yield survives("layouts", situations.tabsDragged, moreSheets, tabsReversed);
  const workIn = (attempt: Attempt): number => workOf(attempt) + attempt.outcome.others.length;
  yield {
    trial: "layouts",
    situation: situations.layoutNamed(LIKE_MODEL),
    judge(each) {
      const attempt = each.attempt(moreSheets);
      const isLeft = workIn(attempt) < workIn(each.attempt(moreSheets, unlikeModel));
      return isLeft ? doubt(attempt, messages().trials.differences.skips("layout")) : undefined;
    },
  };
  if (sources.length > 0 || sheets.length < 2) return;
  // The tabs show the same names in the same order as before, but each name now belongs to another layout.
  const dragged = [tabsReversed, named(sheets.map(({ name }) => name))];
  const namesAfter = (...steps: Step[]): string[] =>
    sheetsOf(lab.run(steps).run.session.drawing).map(({ name }) => name);
  const results = namesAfter();
  yield {
    trial: "layouts",
    situation: situations.tabsDragged,
    judge(each) {
      const attempt = each.attempt(...dragged);
      const [wanted, found] = [results, namesAfter(...dragged)].map((names) => names.join(", ")) as [string, string];
      const sentence = messages().trials.differences.changedOtherwise("layout", "name", found, wanted);
      return plainFault(attempt) ?? (wanted === found ? undefined : doubt(attempt, sentence));
    },
  };
  // A name that the routine gives to one layout may already belong to another.
  yield survives("layouts", situations.layoutNamed(results.at(-1) ?? ""), named(results.toReversed()));
}
