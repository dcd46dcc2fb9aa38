// Trials with types of entity that the fixture lacks. The routine should take some like its own, and leave the others alone.

import { messages } from "../../../base/messages/messages.ts";
import { isInsert, textsOf } from "../../../drawing/objects/index.ts";
import { matches } from "../../../drawing/selectors/index.ts";
import { factOf, Item } from "../../rules/facts.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { doubt, type Experiment, faultOrDoubt, plainFault, survives } from "../experiment.ts";
import { inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, rewritten, type Step, withoutRules } from "../scene.ts";
import { withoutTables } from "../stored/whole-drawing.ts";
import type { Habits } from "./habits.ts";
import {
  CLOSED_CURVES,
  DIMENSIONS,
  namesIn,
  OPEN_CURVES,
  replacedBy,
  STAND_INS,
  type StandIn,
  TEXTS,
} from "./stand-ins.ts";

const CURVES: StandIn[] = [...namesIn(OPEN_CURVES), ...namesIn(CLOSED_CURVES)];
/** A request that names its types seldom names more than three, as in "lines, arcs and polylines". */
const MOST_LISTED_TYPES = 3;

const typeOf = (kind: StandIn): string => kind.split(" ").at(-1) ?? kind;

/** Whether the kind is like the member: both are texts, both are open curves, or both are closed curves. */
const isAlike = ({ family, closed }: Member, kind: StandIn): boolean =>
  family === "text"
    ? kind in TEXTS
    : family === "curve" && CURVES.includes(kind) && kind in CLOSED_CURVES === (closed === "true");

/** Whether `mayChange` lets the routine do to the stand-in what it does to the source. `byType` asks for a rule that names its type. */
function isAllowed({ lab, task }: Profile, source: Member, step: Step, kind: StandIn, byType: boolean): boolean {
  const edit = lab.attempt(source.alone).outcome.edits.find(({ handle }) => handle === source.handle);
  const rules = drawingRules(task).filter(
    ({ action, props }) =>
      action === (edit?.after ? "modify" : "remove") &&
      (kind !== "attribute" || (action === "modify" && (!props || props.includes("attributes")))),
  );
  return lab.inspect(
    (scene) => {
      const record = scene.entity(source.handle);
      const terms = rules
        .flatMap((rule) => selectorOf(rule).terms)
        .filter((term) => !byType || term.kind.name !== "entity");
      return record !== undefined && matches(scene.drawing, record, { text: "", terms });
    },
    source.alone,
    step,
  );
}

/** The kinds of entity that the fixture and `mayChange` suggest that the routine is meant to take in place of this one. */
function expectedKinds(
  profile: Profile,
  source: Member,
  steps: ReadonlyMap<StandIn, Step>,
  taken: readonly StandIn[],
): StandIn[] {
  const { sources, lab, task } = profile;
  const edited = Object.keys(
    lab.attempt(source.alone).outcome.edits.find(({ handle }) => handle === source.handle)?.changed ?? {},
  );
  const isAboutText = edited.some((name) => name.endsWith("text"));
  const types = (members: readonly Member[]): Set<string> => new Set(members.map(({ type }) => type));
  const families = new Set(sources.map(({ family }) => family));
  const curves = sources.filter(({ family }) => family === "curve");
  const allClosed = curves.every(({ closed }) => closed === "true");
  const takenCurves = new Set([...types(curves), ...taken.filter((kind) => CURVES.includes(kind)).map(typeOf)]);
  const isAnyCurve =
    source.family === "curve" &&
    takenCurves.size >
      Math.max(MOST_LISTED_TYPES - Number(allClosed), Math.min(types(curves).size, MOST_LISTED_TYPES)) &&
    types(curves).size > 1 &&
    !profile.passesOver(source, (other) => other.family === "curve" && !types(curves).has(other.type));
  const isAnyText = isAboutText && types(sources).size > 1 && task.mayChange !== undefined;
  const isAnything =
    !isAboutText &&
    edited.length > 0 &&
    families.size > 1 &&
    !profile.passesOver(source, (other) => !types(sources).has(other.type));
  const kindOf = ({ handle }: Member): unknown =>
    lab.inspectEntity(handle, (record, { drawing }) => factOf(new Item(drawing, record), "kind"));
  const sparesOtherKind = (): boolean =>
    profile.passesOver(
      source,
      (other) => other.type === source.type && !sources.some((each) => kindOf(each) === kindOf(other)),
    );
  const suggested = (kind: StandIn): boolean =>
    (isAnyCurve && CURVES.includes(kind) && (!allClosed || kind in CLOSED_CURVES)) ||
    (isAnyText && kind in TEXTS) ||
    (isAnything && (kind !== "attribute" || profile.reachesIntoBlocks));
  return [...steps].flatMap(([kind, step]) => {
    if (
      kind === "line of no length" ||
      kind === "mesh" ||
      (!(kind in DIMENSIONS) && profile.passesOver(source, (other) => other.type === typeOf(kind)))
    )
      return [];
    if (kind in DIMENSIONS) {
      const isOwnLook = edited.length > 0 && edited.some((name) => ["text", "color", "layer", "style"].includes(name));
      return source.type === "dimension" &&
        isOwnLook &&
        !sparesOtherKind() &&
        (!task.mayChange || isAllowed(profile, source, step, kind, false))
        ? [kind]
        : [];
    }
    if (edited.length === 0) return suggested(kind) ? [kind] : [];
    const isNamed =
      isAlike(source, kind) &&
      kind !== "3d polyline" &&
      typeOf(kind) !== source.type &&
      profile.takesAllLike(source) &&
      isAllowed(profile, source, step, kind, true);
    return isNamed || (suggested(kind) && (!task.mayChange || isAllowed(profile, source, step, kind, false)))
      ? [kind]
      : [];
  });
}

/** Finds an open kind, such as an arc, that a routine for circles or for areas takes. Its filter is then probably too wide. */
function openKindTaken(
  profile: Profile,
  habits: Habits,
  source: Member,
  taken: readonly StandIn[],
): StandIn | undefined {
  const isForClosed = profile.sources.every(({ closed }) => closed === "true") && !taken.includes("line");
  if (profile.isRuled || !isForClosed || profile.edits(source)) return undefined;
  if (profile.sources.every(({ type }) => type === "circle")) return taken.find((kind) => kind === "arc");
  return habits.follows("area") ? taken.find((kind) => kind === "polyline") : undefined;
}

function* standIns(profile: Profile, habits: Habits, source: Member, kinds: readonly StandIn[]): Iterable<Experiment> {
  const words = messages().trials;
  const steps = new Map(kinds.map((kind) => [kind, replacedBy(source.handle, kind)]));
  const attemptOf = (lab: Lab, kind: StandIn) =>
    lab.attempt(source.alone, steps.get(kind) ?? source.alone, ...(profile.pointsAtEntities ? [] : [inScope]));
  const taken = kinds.filter((kind) => profile.takes(attemptOf(profile.lab, kind)));
  const expected = profile.isRuled ? [] : expectedKinds(profile, source, steps, taken);
  const takenAsClosed = openKindTaken(profile, habits, source, taken);
  for (const kind of kinds) {
    const situation = words.situations.inPlaceOf(words.kinds[kind], source.type);
    const isSibling = source.family === "curve" ? CURVES.includes(kind) : source.family === "text" && kind in TEXTS;
    if (
      isAlike(source, kind) &&
      !taken.includes(kind) &&
      !profile.isRuled &&
      !profile.passesOver(source, (other) => other.type === typeOf(kind))
    )
      profile.untaken.add(words.kinds[kind]);
    yield {
      trial: isSibling || expected.includes(kind) ? "sibling-types" : "other-types",
      situation,
      judge(lab) {
        const attempt = attemptOf(lab, kind);
        const isLeft = expected.includes(kind) && !taken.includes(kind) && lab.has(source.handle);
        const fault =
          faultOrDoubt(attempt, isLeft, words.differences.leavesAlone(words.kinds[kind], source.type)) ??
          (kind === takenAsClosed && lab.has(source.handle)
            ? doubt(attempt, words.differences.takesOpen(words.kinds[kind]), source.handle)
            : undefined);
        // Few drawings have a mesh among their outlines, so stopping at one is only noted.
        if (kind === "mesh") return fault && { ...fault, degree: "note" };
        return fault ?? (isSibling && taken.includes(kind) ? habits.fault(lab, attempt, source) : undefined);
      },
    };
  }
}

/** Tries texts that were never filled in, and inserts whose attributes were never added. Real drawings have both. */
function* unfinished(profile: Profile, { handle, alone, type }: Member): Iterable<Experiment> {
  const { lab } = profile;
  const { situations, differences } = messages().trials;
  if (!lab.inspectEntity(handle, (record, { drawing }) => textsOf(drawing, record).length)) return;
  const saying = (text: string): Step => rewritten(handle, () => text);
  yield survives(
    "other-values",
    situations.saying(type, ""),
    alone,
    saying(type === "insert" ? "" : " "),
    withoutRules,
  );
  yield survives("other-values", situations.saying(type, "n/a"), alone, saying("n/a"), withoutRules);
  const stripped = onEntity(handle, (record, { drawing }) => {
    if (!isInsert(record)) return;
    for (const part of drawing.children(record)) drawing.remove(part);
    drawing.update(
      record,
      record.tags.filter(([code]) => code !== 66),
    );
  });
  if (type !== "insert") return;
  // A routine that never looks at the attributes has no reason to need them.
  const { read } = lab.attempt(alone).observations;
  const needsThem = lab.inspectEntity(handle, (record, { drawing }) =>
    drawing.subEntities(record).some((part) => read.has(part.handle)),
  );
  yield {
    trial: "other-values",
    situation: situations.noAttributes,
    judge(each) {
      const attempt = each.attempt(alone, stripped, withoutRules);
      const isLeft = !needsThem && each.has(handle) && !profile.takes(attempt);
      return faultOrDoubt(attempt, isLeft, differences.skips(type), handle);
    },
  };
}

const emptied: Step = (scene) => {
  for (const record of scene.entities()) scene.drawing.remove(record);
};

/** With nothing to work on, a routine may say so in its own words. If it says nothing at all, the rules judge it. */
function* emptyDrawing({ fixture, usual, isRuled }: Profile): Iterable<Experiment> {
  const situation = messages().trials.titles["empty-drawing"];
  if (fixture.handles.length > 0) yield survives("empty-drawing", situation, emptied, withoutRules);
  if (!isRuled || usual.outcome.reply.output.trim() === "" || usual.outcome.added.length > 0) return;
  yield {
    trial: "empty-drawing",
    situation,
    judge(lab) {
      const attempt = lab.attempt(emptied, withoutTables);
      return attempt.brokenRule && attempt.outcome.reply.output.trim() === "" ? plainFault(attempt) : undefined;
    },
  };
}

export function* otherEntities(profile: Profile, habits: Habits): Iterable<Experiment> {
  yield* emptyDrawing(profile);
  for (const [at, source] of profile.oneOfEachFamily.entries()) {
    const own: StandIn[] = source.family === "text" ? namesIn(TEXTS) : source.family === "curve" ? CURVES : [];
    yield* standIns(
      profile,
      habits,
      source,
      at === 0 ? namesIn(STAND_INS).filter((kind) => source.type === "dimension" || !(kind in DIMENSIONS)) : own,
    );
  }
  const hasText = ({ handle, family }: Member): boolean =>
    !profile.picked.includes(handle) && (family === "text" || family === "insert");
  for (const source of profile.specimens(2, hasText)) yield* unfinished(profile, source);
}
