// Trials of the same drawing with other names, with its entities in another order, or moved elsewhere.
import { messages } from "../../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { getProp, isInsert, isReserved, isXref, setProps, shownText, textsOf } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { layoutNamed, layouts, MODEL_LAYOUT, renameLayout } from "../../../drawing/structure/layouts.ts";
import { invert, translation } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { placesIn, sameDatum } from "../../meaning/datum.ts";
import type { Comparison } from "../../meaning/difference.ts";
import { argumentsOf } from "../../run/given.ts";
import { seededRandom } from "../../sample.ts";
import {
  asDoubt,
  doubt,
  type Experiment,
  faultAgainst,
  faultMovedBack,
  makesNoDifference,
  plainFault,
} from "../experiment.ts";
import type { Attempt } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { onEntity, type Scene, type Step, withoutRules } from "../scene.ts";

const MOST_RENAMED = 40;
/** A survey's eastings and northings, which overflow an integer once they are in thousandths. */
const SURVEY_ORIGIN: Vec3 = [540_000, 3_456_000, 0];
const HEIGHT = 2400;
/** A routine may report a coordinate in drawing units times one of these factors. */
const UNIT_FACTORS = [1, 1e-3, 1e-2, 1e3];

/** The layers, blocks and styles that the drawing's own entities use, or that a user made. */
export function namedEntries(drawing: Drawing): DrawingRecord[] {
  return (["LAYER", "BLOCK_RECORD", "STYLE"] as const).flatMap((table) =>
    drawing
      .tableEntries(table)
      .filter(
        (entry) =>
          !isReserved(entry) &&
          !/[*|]|^(defpoints|standard|annotative|)$/i.test(entry.name) &&
          !(table === "BLOCK_RECORD" && isXref(drawing, entry)),
      )
      .slice(-MOST_RENAMED),
  );
}

export const withoutTables: Step = ({ drawing }) => {
  for (const entry of namedEntries(drawing)) drawing.remove(entry);
};

const inOtherCase: Step = ({ drawing }) => {
  for (const entry of namedEntries(drawing)) {
    const { name } = entry;
    setProps(drawing, entry, {
      name: name === name.toUpperCase() ? name.charAt(0) + name.slice(1).toLowerCase() : name.toUpperCase(),
    });
  }
};

/** Renames an entry, and the answers in which the user types its name. */
const withSuffix =
  (names: readonly string[], suffix: string): Step =>
  (scene) => {
    const isChosen = (name: unknown): boolean => typeof name === "string" && names.includes(name.toUpperCase());
    for (const entry of namedEntries(scene.drawing))
      if (isChosen(entry.name)) setProps(scene.drawing, entry, { name: entry.name + suffix });
    scene.given = scene.given.map((each) => (isChosen(each.input) ? { ...each, input: each.input + suffix } : each));
  };

const withoutMark = (mark: string): Comparison => ({ normalText: (text) => text.replaceAll(mark, "_7") });

/** A name that the routine reads from the drawing or is given must be taken as it is, and not as a pattern. */
function* nameCharacters(profile: Profile): Iterable<Experiment> {
  const { lab, usual, members, fixture } = profile;
  const used = new Set(members.flatMap(({ layer, name }) => [layer, name]).map((name) => name.toUpperCase()));
  const typed = fixture.given.map(({ input }) => String(input).toUpperCase());
  const names = lab.inspect(({ drawing }) => namedEntries(drawing).map(({ name }) => name.toUpperCase()));
  const plain: Comparison = { normalText: (text) => text.replaceAll("_7", "") };
  // If renaming an entry changes the result, the code holds that name. Only the other names are varied.
  const isData = (name: string): boolean =>
    !faultAgainst(usual, lab.attempt(withSuffix([name], "_7"), withoutRules), plain);
  const data = names
    .filter((name) => used.has(name) || typed.includes(name))
    .slice(0, 8)
    .filter(isData);
  const harmless = withSuffix(data, "_7");
  for (const suffix of data.length ? ["#7", ".7", ...(data.some((name) => typed.includes(name)) ? [] : [" 7"])] : []) {
    const step = withSuffix(data, suffix);
    const situation = messages().trials.situations.nameLike(`${data[0]}${suffix}`);
    yield {
      trial: "name-characters",
      situation,
      judge: (each) =>
        faultAgainst(each.attempt(harmless, withoutRules), each.attempt(step, withoutRules), withoutMark(suffix)),
    };
  }
}

/** Appends the mark to every text that has letters, and to each typed answer that such a text holds. */
const withMarkedTexts =
  (mark: string): Step =>
  (scene) => {
    const slots = scene.entities().flatMap((record) => textsOf(scene.drawing, record));
    const sought = scene.given.flatMap(({ input, kind }) =>
      kind === "text" && typeof input === "string" && input && slots.some(({ content }) => content.includes(input))
        ? [input]
        : [],
    );
    for (const slot of slots.filter((each) => /\p{L}/u.test(shownText(each)))) {
      const marked = sought.reduce((content, word) => content.replaceAll(word, () => word + mark), slot.content);
      slot.write(marked === slot.content ? marked + mark : marked);
    }
    scene.given = scene.given.map((each) =>
      sought.includes(each.input as string) ? { ...each, input: each.input + mark } : each,
    );
  };

function* textCharacters({ lab }: Profile): Iterable<Experiment> {
  if (!lab.inspect((scene) => scene.entities().some((record) => textsOf(scene.drawing, record).length > 0))) return;
  const harmless = withMarkedTexts("_7_");
  for (const mark of [',7"', "#7*"]) {
    const step = withMarkedTexts(mark);
    // The marks differ in width, and so does whatever is drawn round a text.
    const how: Comparison = {
      normalText: (text) => text.replaceAll(mark, "_7_"),
      ignores: ["position", "shape", "area", "width", "widthFactor"],
    };
    yield {
      trial: "text-characters",
      situation: messages().trials.situations.textWith(mark.replace("7", " ")),
      judge: (each) => faultAgainst(each.attempt(harmless), each.attempt(step), how),
    };
  }
}

/** Makes every entity again, in the order that `arrange` gives. Each then has a new handle. */
export const remade =
  (arrange: (records: DrawingRecord[]) => DrawingRecord[]): Step =>
  (scene) => {
    for (const record of arrange(scene.entities())) scene.replace(record, copyEntity(scene.drawing, record));
  };

function* entityOrder(profile: Profile): Iterable<Experiment> {
  const { fixture, task } = profile;
  if (fixture.handles.length < 2) return;
  const asItIs = remade((records) => records);
  const shuffled = (records: DrawingRecord[]): DrawingRecord[] => {
    const random = seededRandom(task.seed);
    return records
      .map((record) => ({ record, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ record }) => record);
  };
  for (const step of [
    remade((records) => records.toReversed()),
    remade((records) => [...records.slice(1), ...records.slice(0, 1)]),
    remade(shuffled),
  ]) {
    yield {
      trial: "entity-order",
      situation: messages().trials.titles["entity-order"],
      judge(lab) {
        const [usual, attempt] = [lab.attempt(asItIs), lab.attempt(step)];
        const fault = faultAgainst(usual, attempt, { reply: "words" });
        return fault && !plainFault(attempt) && isAnotherChoice(usual, attempt, profile) ? undefined : asDoubt(fault);
      },
    };
  }
}

/** Whether both runs erased equally many duplicates. Of several entities that lie on each other, any may be the one that is kept. */
function isAnotherChoice(usual: Attempt, attempt: Attempt, { sources }: Profile): boolean {
  const erased = ({ outcome }: Attempt): number => outcome.edits.filter(({ after }) => !after).length;
  return sources.length === 0 && erased(usual) > 0 && erased(usual) === erased(attempt);
}

/** Allows a number in the result to differ by the shift, as a coordinate would, give or take one in its last digit. */
function movingBy(shift: Vec3): Comparison["allowsNumber"] {
  const steps = shift.flatMap((axis) => UNIT_FACTORS.map((factor) => axis * factor));
  return (expected, actual, unit) =>
    steps.some((step) => Math.abs(step) > 4 * unit && Math.abs(actual - expected - step) <= 1.01 * unit);
}

function judgeMoved(profile: Profile, usual: Attempt, attempt: Attempt, shift: Vec3, how: Comparison) {
  const comparison = { ...how, allowsNumber: movingBy(shift), ignores: ["contents", ...(how.ignores ?? [])] };
  const fault = faultMovedBack(usual, attempt, invert(translation(shift)), comparison);
  // A table or a legend may be drawn at a fixed place, but what lay on the entities or at a given point must go with them.
  const mayStay = fault && usual.outcome.edits.length === 0 && !profile.drawsOnSources && !profile.isGivenPlace;
  return mayStay && !faultAgainst(usual, attempt, comparison) ? undefined : fault;
}

function* elsewhere(profile: Profile): Iterable<Experiment> {
  const { lab, usual, fixture, sources, reach } = profile;
  const { situations } = messages().trials;
  // A list among the arguments may be a point, which would have to move too.
  if (
    argumentsOf(fixture.run).some(Array.isArray) ||
    (fixture.handles.length === 0 && !fixture.given.some(({ point }) => point))
  )
    return;
  const box = lab.inspect((scene) => scene.box);
  const belowZero = (axis: 0 | 1): number => -reach * (axis + Math.ceil(Math.max(0, box.max[axis]) / reach) + 1) * 6;
  const places: [string, Vec3][] = [
    [situations.belowZero, [belowZero(0), belowZero(1), 0]],
    [situations.farAway, SURVEY_ORIGIN],
  ];
  for (const [situation, shift] of places) {
    const step: Step = (scene) => scene.transform(translation(shift));
    yield {
      trial: "other-origin",
      situation,
      judge: (each) => judgeMoved(profile, each.attempt(), each.attempt(step), shift, {}),
    };
  }
  const isLevelled = usual.outcome.edits.some(
    ({ before, after }) => !sameDatum(before, after) && sameDatum(before, after, { inPlan: true }),
  );
  if (isLevelled) return;
  // If the fixture or its result already uses Z, or a rule gives it, heights are covered there, and only the plan is compared here.
  const levels = [box.min, box.max, ...usual.outcome.added.flatMap(({ meaning }) => placesIn(meaning))];
  const isPinned = profile.task.rules.some(({ adds }) =>
    adds?.some((spec) => /\.z\b|elevation/.test(Object.keys(spec).join())),
  );
  const keepsHeight = !isPinned && sources.length > 0 && levels.every(([, , z]) => z === 0) && profile.drawsOnSources;
  const how = { inPlan: !keepsHeight && !profile.isGivenPlace && usual.outcome.added.length > 0 };
  for (const height of [HEIGHT, -HEIGHT - Math.ceil(box.max[2])]) {
    const raise: Step = (scene) => scene.transform(translation([0, 0, height]));
    yield {
      trial: "raised",
      situation: situations.raised(height),
      judge: (each) => asDoubt(judgeMoved(profile, each.attempt(), each.attempt(raise), [0, 0, height], how)),
    };
  }
}

/** Two inserts side by side, and one MINSERT of two columns, show the same. A report must count them alike. */
function* blockArrays(profile: Profile): Iterable<Experiment> {
  const isPlain = (record: DrawingRecord, { drawing }: Scene): boolean =>
    isInsert(record) && drawing.subEntities(record).length === 0 && getProp(drawing, record, "rotation") === 0;
  const { usual, lab, reach } = profile;
  if (
    !profile.onlyReports ||
    usual.outcome.reply.files.size > 0 ||
    profile.pointsAtEntities ||
    profile.fixture.given.some(({ point }) => point)
  )
    return;
  for (const { handle } of profile.specimens(2, ({ family }) => family === "insert")) {
    const asTwo = onEntity(
      handle,
      (record, scene) =>
        void (isPlain(record, scene) && transformEntity(scene.drawing, scene.copy(record), translation([reach, 0, 0]))),
    );
    const asArray = onEntity(
      handle,
      (record, scene) =>
        void (isPlain(record, scene) && setProps(scene.drawing, record, { columns: 2, rows: 1, columnSpacing: reach })),
    );
    const sizeOf = (attempt: Attempt): number => JSON.stringify(attempt.outcome.reply).replace(/[\d.]/g, "").length;
    // A report that grows with each insert is a list and no count, and may show a MINSERT once.
    if (sizeOf(lab.attempt(asTwo)) !== sizeOf(usual)) continue;
    yield {
      trial: "block-array",
      situation: messages().trials.titles["block-array"],
      judge: (each) => asDoubt(faultAgainst(each.attempt(asTwo), each.attempt(asArray))),
    };
  }
}

/** Renames the layouts, as offices name them after their sheets. A layout that the code or the user names is left as it is. */
function* renamedLayouts({ lab, members, task, fixture }: Profile): Iterable<Experiment> {
  const said = JSON.stringify([task.main.text, fixture.run, fixture.given, task.mayChange, task.rules]).toUpperCase();
  const names = lab
    .inspect(({ drawing }) => layouts(drawing).map(({ name }) => name))
    .filter((name) => name !== MODEL_LAYOUT && !said.includes(name.toUpperCase()));
  if (!members.some(({ isTaken, space }) => isTaken && names.includes(space))) return;
  const sheet = (at: number): string => `A-${String.fromCharCode(65 + (at % 26)).repeat(1 + at / 26)} plan`;
  const step: Step = ({ drawing }) => {
    for (const [at, layout] of names.flatMap((name) => layoutNamed(drawing, name) ?? []).entries())
      renameLayout(drawing, layout, sheet(at));
  };
  yield {
    trial: "other-names",
    situation: messages().trials.situations.layoutNamed(sheet(0)),
    judge(each) {
      const [usual, attempt] = [each.attempt(), each.attempt(step, withoutRules)];
      const missed = usual.outcome.edits.find(
        ({ handle }) => !attempt.outcome.edits.some((edit) => edit.handle === handle),
      );
      return (
        plainFault(attempt) ??
        (missed && doubt(attempt, messages().trials.differences.skips(missed.before.type), missed.handle))
      );
    },
  };
}

export function* wholeDrawing(profile: Profile): Iterable<Experiment> {
  const { lab } = profile;
  if (lab.inspect(({ drawing }) => namedEntries(drawing).length > 0)) {
    yield makesNoDifference("name-case", messages().trials.titles["name-case"], [inOtherCase], {
      normalText: (text) => text.toUpperCase(),
    });
    yield* nameCharacters(profile);
  }
  yield* renamedLayouts(profile);
  yield* textCharacters(profile);
  yield* entityOrder(profile);
  yield* elsewhere(profile);
  yield* blockArrays(profile);
}
