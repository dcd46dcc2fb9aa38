// Trials that move the fixture's entities to a layout, or into blocks.
import { firstOf } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { viewportsOf } from "../../../drawing/objects/entities/viewport.ts";
import { createEntity } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { activateLayout, addLayout, layouts } from "../../../drawing/structure/layouts.ts";
import { invert, multiply, rotation, translation } from "../../../geometry/matrix.ts";
import { ORIGIN, toRadians } from "../../../geometry/vector.ts";
import { replyDifference } from "../../meaning/difference.ts";
import { drawingRules } from "../../run/scope.ts";
import { differenceOf, doubt, type Experiment, type Fault, faultOrDoubt, plainFault } from "../experiment.ts";
import { type Attempt, inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Scene, type Step } from "../scene.ts";
import { spareBlock } from "./stand-ins.ts";

/** The block of the current layout, or of one that is not current. */
export function layoutBlock({ drawing, isAboutViewports }: Scene, isCurrent: boolean): DrawingRecord {
  if (isCurrent) return drawing.paperSpace;
  const other = layouts(drawing).find(({ block }) => block !== drawing.paperSpace && block !== drawing.modelSpace);
  const { block } = other ?? addLayout(drawing, "Trial");
  // A layout's first viewport is its own view of the paper.
  const [own] = viewportsOf(drawing, drawing.paperSpace);
  if (isAboutViewports && own && viewportsOf(drawing, block).length === 0) copyEntity(drawing, own, block);
  return block;
}

export const toLayout = (handle: string, isCurrent: boolean): Step =>
  onEntity(handle, (record, scene) =>
    scene.replace(record, copyEntity(scene.drawing, record, layoutBlock(scene, isCurrent))),
  );

/** Puts the entity in a new block, and inserts that at the position and angle. The entity still shows where it was. */
export function wrap(scene: Scene, record: DrawingRecord, position = ORIGIN, degrees = 0): DrawingRecord {
  const { drawing } = scene;
  const block = spareBlock(drawing);
  const placing = multiply(translation(position), rotation(toRadians(degrees)));
  transformEntity(drawing, copyEntity(drawing, record, block), invert(placing));
  const insert = createEntity(
    drawing,
    "insert",
    { name: block.name, position, rotation: degrees, layer: "0" },
    record.parent,
  );
  scene.replace(record, insert);
  return insert;
}

const nested = (handle: string, depth: number): Step =>
  onEntity(handle, (record, scene) => {
    let outer = record;
    for (let level = 0; level < depth; level++)
      outer = depth < 3 ? wrap(scene, outer) : wrap(scene, outer, [70, 30, 0], 90);
  });

/** A routine that edits entities, and may change block definitions by `mayChange`, is meant to edit entities in blocks too. */
const isMeantForBlocks = (profile: Profile, source: Member): boolean =>
  profile.edits(source) &&
  drawingRules(profile.task).some(({ action, select }) => action === "modify" && /^\s*block\s*$/i.test(select));

function* inBlocks(profile: Profile, source: Member): Iterable<Experiment> {
  const words = messages().trials;
  const steps = [1, 2, 3].map((depth) => nested(source.handle, depth));
  const reaches = (lab: Lab, step: Step): boolean => {
    const [attempt, usual] = [lab.attempt(source.alone, step), lab.attempt(source.alone)];
    if (profile.edits(source)) return attempt.outcome.edits.some(({ changed }) => "contents" in changed);
    return profile.takes(attempt) && !differenceOf(usual, attempt, { ignores: ["direction"] });
  };
  const [first = source.alone] = steps;
  const isExpected = !profile.isRuled && (isMeantForBlocks(profile, source) || reaches(profile.lab, first));
  if (!isExpected && !profile.isRuled) profile.untaken.add(words.open.inBlocks);
  for (const [at, step] of (isExpected || profile.isRuled ? steps : [first]).entries()) {
    yield {
      trial: "nested-blocks",
      situation: words.situations.nested(source.type, at + 1),
      judge(lab) {
        const attempt = lab.attempt(source.alone, step);
        const isMissed = isExpected && lab.has(source.handle) && !reaches(lab, step);
        const sentence = profile.edits(source) ? undefined : differenceOf(lab.attempt(source.alone), attempt)?.sentence;
        return faultOrDoubt(attempt, isMissed, sentence ?? words.differences.skips(source.type));
      },
    };
  }
}

/** Paper and model have different scales, so what lies on a sheet must not enter the model's totals or numbers. */
function mixingFault(profile: Profile, lab: Lab, attempt: Attempt): Fault | undefined {
  const words = messages().trials.differences;
  const usual = lab.attempt().outcome;
  const { added, edits, reply } = attempt.outcome;
  const count = (all: typeof added): number => all.filter(({ meaning }) => meaning.space === "Model").length;
  if (count(added) > count(usual.added)) return doubt(attempt, words.drawsInModel, added.at(-1)?.handle);
  const difference = profile.onlyReports && replyDifference(usual.reply, reply);
  const shifted = usual.edits.find(
    ({ handle, changed }) =>
      JSON.stringify(edits.find((edit) => edit.handle === handle)?.changed) !== JSON.stringify(changed),
  );
  if (difference) return doubt(attempt, words.countsLayouts(difference.sentence));
  return (
    shifted &&
    doubt(
      attempt,
      words.countsLayouts(
        words.alsoChanged(`${shifted.before.type} ${shifted.handle}`, Object.keys(shifted.changed).join()),
      ),
      shifted.handle,
    )
  );
}

function* inLayouts(profile: Profile, source: Member): Iterable<Experiment> {
  const words = messages().trials;
  const { lab, members, isRuled } = profile;
  const [current, other] = [toLayout(source.handle, true), toLayout(source.handle, false)];
  const isShown = members.some(({ space, isTaken }) => isTaken && space !== "Model");
  const isDecided = isRuled || members.some(({ space }) => space !== "Model");
  const takesCurrent = profile.takes(lab.attempt(source.alone, current, inScope));
  const isExpected = !isRuled && (takesCurrent || isShown || (!isDecided && isMeantForBlocks(profile, source)));
  if (!isExpected && !isDecided) profile.untaken.add(words.open.inLayouts);
  for (const step of [current, other]) {
    yield {
      trial: "layouts",
      situation: words.situations.inLayout(source.type, step === current),
      judge(each) {
        const attempt = each.attempt(source.alone, step, inScope);
        const isMissed = isExpected && each.has(source.handle) && !profile.takes(attempt);
        return faultOrDoubt(attempt, isMissed, words.differences.skips(source.type));
      },
    };
  }
  const copied = onEntity(
    source.handle,
    (record, scene) => void copyEntity(scene.drawing, record, layoutBlock(scene, true)),
  );
  yield {
    trial: "layouts",
    situation: words.situations.alsoInLayout(source.type),
    judge: (each) =>
      plainFault(each.attempt(copied)) ?? (isDecided ? undefined : mixingFault(profile, each, each.attempt(copied))),
  };
}

/** What the routine does on one layout it must do on another, whichever tab is current, unless the fixture shows otherwise. */
function* onOtherSheets(profile: Profile, source: Member): Iterable<Experiment> {
  const words = messages().trials;
  const isDecided =
    profile.isRuled ||
    profile.members.some(({ space, isTaken }) => !isTaken && space !== "Model" && space !== source.space);
  const inModel: Step = ({ drawing }) => activateLayout(drawing, firstOf(layouts(drawing)));
  const situations: [string, Step][] = [
    [words.situations.inLayout(source.type, false), toLayout(source.handle, false)],
    [words.situations.modelCurrent, inModel],
  ];
  for (const [situation, step] of situations)
    yield {
      trial: "layouts",
      situation,
      judge(lab) {
        const attempt = lab.attempt(source.alone, step);
        const isMissed = !isDecided && lab.has(source.handle) && !profile.takes(attempt);
        return faultOrDoubt(attempt, isMissed, words.differences.skips(source.type));
      },
    };
}

/** An entity that counts only beside others in the model, such as a room round a desk, must stop counting on a sheet. */
function* partnerOnSheet(profile: Profile): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const [partner] = profile.partners;
  if (!partner || profile.isRuled || profile.pointsAtEntities || profile.members.some(({ space }) => space !== "Model"))
    return;
  const step = toLayout(partner.handle, true);
  yield {
    trial: "layouts",
    situation: situations.inLayout(partner.type, true),
    judge(lab) {
      const attempt = lab.attempt(step, inScope);
      const isCounted = lab === profile.lab && profile.counts(partner, attempt);
      return faultOrDoubt(attempt, isCounted, differences.takesAlso(partner.type), partner.handle);
    },
  };
}

export function* otherPlaces(profile: Profile): Iterable<Experiment> {
  yield* partnerOnSheet(profile);
  const isChosen = (handle: string): boolean =>
    profile.fixture.selection.includes(handle) ||
    profile.fixture.given.some(({ handles }) => handles?.includes(handle));
  for (const source of profile.specimens(2, ({ handle, space }) => space === "Model" && !isChosen(handle))) {
    yield* inLayouts(profile, source);
    yield* inBlocks(profile, source);
  }
  for (const source of profile.specimens(1, ({ handle, space }) => space !== "Model" && !isChosen(handle)))
    yield* onOtherSheets(profile, source);
}
