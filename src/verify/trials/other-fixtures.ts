// Varies the fixture in ways that no right routine minds. The checks know only the fixture, so these trials judge by
// which entities are touched.
import type { Session } from "../../autocad/session.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { copyEntities } from "../../drawing/objects/copy.ts";
import { createTableRecord, setProps } from "../../drawing/objects/index.ts";
import { scrambledCopy } from "../../drawing/records/scramble.ts";
import { matches } from "../../drawing/selectors/index.ts";
import { boundsOf } from "../../drawing/shapes/shape.ts";
import { transformEntity } from "../../editing/transform.ts";
import { stringTag, type Tag } from "../../formats/tags.ts";
import { translation } from "../../geometry/matrix.ts";
import { textOf } from "../../lisp/syntax/tree.ts";
import { type Evidence, inCase } from "../evidence.ts";
import type { CaseRun, Variation } from "../run/case-run.ts";
import { isEntityChange, type Outcome, outcomeOf, sameChanges } from "../run/outcome.ts";
import { drawingRules, scopeFindings, selectorOf } from "../run/scope.ts";
import { sampleOf } from "../sample.ts";
import { otherDigits } from "../spoil/answer.ts";
import { atomsOf, statedNumbers, unexplainedLiterals, withLiteral } from "./literals.ts";
import { typesWantedWhole } from "./named-types.ts";
import { FIXTURE_ONLY, MOST_COPIED, type PassedCase, playEmpty, workedOn } from "./passed-case.ts";
import { isFaceDown, turnFaceUp } from "./upright.ts";

const ORDER_SEEDS = [1, 2, 3, 4];
const NUDGE = 0.37;
const FAR_AWAY = translation([1e6, 1e6, 0]);
/** Layer, linetype and colour. */
const LOOK_CODES = new Set([8, 6, 62]);
const DECOY_LAYER = "CADPROOF-DECOY";
/** Coordinates, sizes and angles. */
const MEASURE_CODES = new Set([10, 11, 40, 50]);
/** Text, block names and layers. */
export const NAME_CODES = [1, 2, 8];
const ABOUT_ORDER = /\b(first|last|order|newest|oldest|recent)|第一|最后|最新|顺序/i;
const ABOUT_ALL = /\b(all|every|each)\b|所有|全部|每|凡/i;
/** Such a request may rightly treat two equal entities differently. */
const ABOUT_RANK = /\w{3}est\b|\b(top|most|least|max|min|duplicat|overlap|identical)|最|重复|重叠|重合/i;

/** What is wrong, and what to do about it. */
type Trouble = [message: string, suggestion: string];
type Trial = (passed: PassedCase) => Trouble | undefined;

const BY_PROPERTIES = "Find entities by the properties that the request names.";

const playWith = ({ stage, seconds }: PassedCase, variation: Variation): CaseRun =>
  stage.run({ withoutChecks: true, seconds: seconds * 4, ...variation });

const recordsOf = (drawing: Drawing, handles: readonly string[]): DrawingRecord[] =>
  handles.flatMap((handle) => drawing.record(handle) ?? []);

/** The words and numbers of an answer, so that a list in another order is the same answer. */
const wordsOf = ({ answer }: Outcome): string => (answer.match(/\p{L}+|\d+(\.\d+)?/gu) ?? []).sort().join(" ");

/** The order in which `v:setup` made the entities must not alter a report, or which entities get one and the same change. */
const otherOrder: Trial = ({ stage, outcome, seconds, workedOn, isUniform }) => {
  const { task } = stage;
  const isReport = outcome.changes.length === 0;
  const isEdit = workedOn.length > 0 && !ABOUT_RANK.test(task.request);
  if (ABOUT_ORDER.test(task.request) || !(isReport || isEdit)) return undefined;
  stage.run(FIXTURE_ONLY);
  if (stage.drawing.entities().length > MOST_COPIED) return undefined;
  const agrees = (seed: number, reorder: boolean): boolean => {
    const copy = stage.over(scrambledCopy(stage.drawing, seed, { reorder }));
    const play = copy.run({ withoutSetup: true, withoutChecks: true, seconds });
    if (isReport) return wordsOf(outcomeOf(play)) === wordsOf(outcome);
    const mustMatch = isUniform && ABOUT_ALL.test(task.request);
    return scopeFindings(task, play).length === 0 && (!mustMatch || sameChanges(outcomeOf(play), outcome));
  };
  // An answer or a rule that holds handles differs in any copy.
  if (ORDER_SEEDS.every((seed) => agrees(seed, true)) || !agrees(ORDER_SEEDS[0]!, false)) return undefined;
  return [
    `${isReport ? "Its answer changes" : "It changes other entities"} when the same ones are stored in another order.`,
    `${BY_PROPERTIES} If order matters, say so in the request.`,
  ];
};

/** One modified entity may be where the result goes, as a total does. Then its change depends on the others. */
function standsAlone(passed: PassedCase): boolean {
  if (passed.outcome.changes.every((line) => line.startsWith("remove"))) return true;
  const prepare = ({ drawing }: Session): void => {
    for (const other of drawing.entities()) if (!passed.workedOn.includes(other.handle)) drawing.remove(other);
  };
  const isWanted = ({ record }: CaseRun["changes"][number]): boolean =>
    typesWantedWhole(passed.stage.task.request).includes(record.type);
  const play = playWith(passed, { prepare });
  return play.changes.some(isWanted) && sameChanges(outcomeOf(play), passed.outcome);
}

/** A routine that draws something for every such entity cannot ignore a second set of them, far from the first. */
const farTwins: Trial = (passed) => {
  const { stage, outcome } = passed;
  const types = typesWantedWhole(stage.task.request);
  if (passed.points.length === 0 || passed.prompts.length > 0 || ABOUT_RANK.test(stage.task.request)) return undefined;
  if (types.length === 0 || ABOUT_ORDER.test(stage.task.request)) return undefined;
  const withFarSet = (keepsNear: boolean): CaseRun =>
    playWith(passed, {
      prepare({ drawing }) {
        const near = drawing
          .entities()
          .slice(-MOST_COPIED)
          .filter(({ type }) => types.includes(type));
        for (const copy of copyEntities(drawing, near)) transformEntity(drawing, copy, FAR_AWAY);
        for (const record of keepsNear ? [] : near) drawing.remove(record);
      },
    });
  const far = outcomeOf(withFarSet(false));
  if (far.entities !== outcome.entities || sameChanges(far, outcome)) return undefined;
  const both = outcomeOf(withFarSet(true));
  if (!sameChanges(both, outcome) && !sameChanges(both, far)) return undefined;
  return [
    `With a second set of ${types.join(" and ")} beside the first, it works on only one set.`,
    "Loop over the whole selection.",
  ];
};

/** Where both the request and `mayChange` keep the work to a type, one of another type must be left alone. */
const otherType: Trial = (passed) => {
  const { task } = passed.stage;
  const types = typesWantedWhole(task.request);
  if (types.length === 0 || passed.workedOn.length === 0 || passed.prompts.length > 0) return undefined;
  const rules = drawingRules(task).filter(({ action }) => action !== "add");
  let planted: DrawingRecord | undefined;
  const prepare = ({ drawing }: Session): void => {
    const model = recordsOf(drawing, passed.workedOn).find(({ type }) => types.includes(type));
    if (!model || rules.length === 0) return;
    const look = model.tags.filter(([code]) => LOOK_CODES.has(code));
    const tags: Tag[] = [[100, "AcDbEntity"], ...look, [100, "AcDbPoint"], [10, [0, 0, 0]]];
    const point = drawing.add("POINT", tags, model.parent);
    if (!rules.some((rule) => matches(drawing, point, selectorOf(rule)))) planted = point;
  };
  if (!workedOn(playWith(passed, { prepare })).some((handle) => handle === planted?.handle)) return undefined;
  return [
    `It also changes a POINT on the same layer, though the request is about ${types.join(" and ")}; the fixture has none.`,
    "Filter on the type, and put another type in the fixture.",
  ];
};

/** A routine that is to change every such entity changes more of them when there are more. */
const twins: Trial = (passed) => {
  const { request } = passed.stage.task;
  const count = passed.workedOn.length;
  const isGiven = statedNumbers(request).includes(count) || passed.prompts.length > 0;
  if (count === 0 || count > MOST_COPIED || isGiven) return undefined;
  if (!ABOUT_ALL.test(request) || ABOUT_RANK.test(request) || ABOUT_ORDER.test(request)) return undefined;
  if (count === 1 && !standsAlone(passed)) return undefined;
  const prepare = ({ drawing }: Session): void => void copyEntities(drawing, recordsOf(drawing, passed.workedOn));
  const play = playWith(passed, { prepare });
  if (!play.passed || workedOn(play).length !== count) return undefined;
  return [`It changes ${count} entities, and still ${count} when each has a twin.`, "Loop over the whole selection."];
};

/** Where both the request and `mayChange` keep the work to a layer, the same entities on another must be left alone. */
const decoys: Trial = (passed) => {
  const { task } = passed.stage;
  const rules = drawingRules(task).filter(({ action }) => action !== "add");
  const named = new Set(task.request.toUpperCase().match(/[\w$-]+/g));
  const isNamed = (layer: string): boolean =>
    named.has(layer.toUpperCase()) || (/\P{ASCII}/u.test(layer) && task.request.includes(layer));
  const layers = rules
    .flatMap((rule) => selectorOf(rule).terms.flatMap(({ clauses }) => clauses))
    .filter(({ name, operator, value }) => name.toLowerCase() === "layer" && operator === "=" && isNamed(value));
  const saysLayer = /layer|层/i.test(task.request);
  if (!saysLayer || layers.length === 0 || passed.workedOn.length === 0 || passed.prompts.length > 0) return undefined;
  const planted = new Set<string>();
  const prepare = ({ drawing }: Session): void => {
    createTableRecord(drawing, "layer", { name: DECOY_LAYER });
    for (const decoy of copyEntities(drawing, recordsOf(drawing, sampleOf(passed.workedOn)))) {
      setProps(drawing, decoy, { layer: DECOY_LAYER });
      if (!rules.some((rule) => matches(drawing, decoy, selectorOf(rule)))) planted.add(decoy.handle);
    }
  };
  if (!workedOn(playWith(passed, { prepare })).some((handle) => planted.has(handle))) return undefined;
  return [
    `It also changes the same entities on another layer than ${layers[0]!.value}; the fixture has none there.`,
    "Filter on the layer, and put such an entity in the fixture.",
  ];
};

/** Several numbers in the code, each of which is the measure of some entities and is what selects them. */
const listedMeasures: Trial = (passed) => {
  const { stage } = passed;
  const count = passed.workedOn.length;
  const literals = unexplainedLiterals(stage.task);
  if (count < 2 || literals.length < 2) return undefined;
  stage.run(FIXTURE_ONLY);
  const tags = recordsOf(stage.drawing, passed.workedOn).flatMap((record) => record.tags);
  const measures = new Set(tags.flatMap(([code, value]) => (MEASURE_CODES.has(code) ? value : [])));
  // A request may give a diameter where the code needs a radius.
  const isStated = (number: number): boolean => statedNumbers(stage.task.request).includes(number * 2);
  const suspects = literals.filter(({ digits }) => measures.has(Number(digits)) && !isStated(Number(digits)));
  if (suspects.length < 2) return undefined;
  const losesSome = (variation: Variation): boolean => {
    const play = playWith(passed, variation);
    return play.passed && workedOn(play).length > 0 && workedOn(play).length < count;
  };
  // A colour or a group code may equal a measure by chance, so the measure itself must matter too.
  const nudging =
    (number: number) =>
    ({ drawing }: Session): void => {
      const nudge = (value: unknown): unknown => (value === number ? number + NUDGE : value);
      const nudged = ([code, value]: Tag): Tag =>
        MEASURE_CODES.has(code)
          ? ([code, Array.isArray(value) ? value.map(nudge) : nudge(value)] as Tag)
          : [code, value];
      for (const record of recordsOf(drawing, passed.workedOn)) drawing.update(record, record.tags.map(nudged));
    };
  const selecting = sampleOf(suspects).filter(
    (literal) =>
      losesSome({ source: withLiteral(stage.task, literal, otherDigits(literal.digits)) }) &&
      losesSome({ prepare: nudging(Number(literal.digits)) }),
  );
  if (selecting.length < 2) return undefined;
  return [
    `It finds entities by the fixture's own values ${selecting.map(({ digits }) => digits).join(", ")}.`,
    `${BY_PROPERTIES} If these are constants, state them in the request.`,
  ];
};

/** A report that has the fixture's names written in it, and says the same of any one entity as of them all. */
const listedNames: Trial = (passed) => {
  const { stage, outcome } = passed;
  if (outcome.changes.length > 0) return undefined;
  stage.run(FIXTURE_ONLY);
  const entities = stage.drawing.entities();
  const names = new Set(entities.flatMap(({ tags }) => NAME_CODES.map((code) => stringTag(tags, code))));
  const strings = atomsOf(stage.task.main).flatMap(({ value }) => (typeof value === "string" ? [value] : []));
  const inCode = strings.join("\n");
  const isGiven = (name: string): boolean => stage.task.request.toUpperCase().includes(name.toUpperCase());
  const written = [...names].filter(
    (name) => name.length > 1 && inCode.includes(name) && outcome.answer.includes(name) && !isGiven(name),
  );
  if (written.length < 2 || entities.length > MOST_COPIED) return undefined;
  const usual = [outcome.answer, outcomeOf(playEmpty(passed)).answer];
  const answersWithOnly = ({ handle }: DrawingRecord): string => {
    const prepare = ({ drawing }: Session): void => {
      for (const other of drawing.entities()) if (other.handle !== handle) drawing.remove(other);
    };
    return outcomeOf(playWith(passed, { prepare })).answer;
  };
  if (!sampleOf(entities).every((entity) => usual.includes(answersWithOnly(entity)))) return undefined;
  return [
    `The names ${written.join(", ")} are written in the code, and are reported whichever entities there are.`,
    "Read them from the drawing.",
  ];
};

/** A routine and checks that both take group 10 for the place of a mirrored entity agree, and are both wrong. */
const faceUp: Trial = (passed) => {
  const { stage } = passed;
  const knowsPlanes = atomsOf(stage.task.main).some((atom) => /^(trans|210)$/i.test(textOf(atom)));
  if (passed.points.length === 0 || knowsPlanes) return undefined;
  stage.run(FIXTURE_ONLY);
  const handles = stage.drawing.entities().flatMap((record) => (isFaceDown(record) ? [record.handle] : []));
  if (handles.length === 0) return undefined;
  const places = (play: CaseRun): string =>
    play.changes
      .filter((change) => change.action === "add" && isEntityChange(change))
      .map(({ record }) => boundsOf(stage.drawing, record))
      .map((box) => box && [...box.min, ...box.max].map((axis) => Math.round(axis * 1e4)).join())
      .sort()
      .join(" ");
  const usual = places(playWith(passed, {}));
  const prepare = ({ drawing }: Session): void => {
    for (const record of recordsOf(drawing, handles)) turnFaceUp(drawing, record);
  };
  const play = playWith(passed, { prepare });
  if (!play.passed || places(play) === usual) return undefined;
  return [
    `It draws elsewhere when ${handles.length} mirrored entities (normal 0,0,-1) are stored the usual way, though they look the same.`,
    "Group 10 of a circle, arc, polyline or insert is in its own plane. Use (trans point ename 0), in the checks too.",
  ];
};

export function tryOtherFixtures(passed: PassedCase, evidence: Evidence): void {
  for (const trial of [otherOrder, twins, farTwins, decoys, otherType, listedMeasures, listedNames, faceUp]) {
    const trouble = trial(passed);
    if (trouble) evidence.doubt(inCase(passed.stage.taskCase.name) + trouble[0], trouble[1]);
  }
}
