// Trials that give an entity its own colour, width or scale, and values at the limits that `mayChange` names.
import { messages } from "../../../base/messages/messages.ts";
import { findProp, schemaOf, setProps } from "../../../drawing/objects/index.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { matches } from "../../../drawing/selectors/index.ts";
import { scaling } from "../../../geometry/matrix.ts";
import { sameDatum } from "../../meaning/datum.ts";
import type { Meaning } from "../../meaning/entity.ts";
import { factOf, Item, isPoint } from "../../rules/facts.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { doubt, type Experiment, type Fault, faultOrDoubt, plainFault } from "../experiment.ts";
import { type Attempt, inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { onLayer, SPARE_NAME } from "../steps.ts";

/** Each row has a prop, a value other than its default, and the field of the entity's meaning that shows the value. */
const OWN_VALUES: readonly (readonly [prop: string, value: string | number, field: string])[] = [
  ["color", "#3C78B4", "color"],
  ["color", "ByBlock", "color"],
  ["lineWeight", 0.5, "lineWeight"],
  ["rotation", 33, "direction"],
  ["scale", 2, "direction"],
  ["xScale", -1, "direction"],
  ["widthFactor", 0.7, "widthFactor"],
  ["width", 3, "width"],
];
/** The power of the scale by which each measure grows: an area grows with its square. */
const DIMENSIONS: Readonly<Record<string, number>> = { length: 1, radius: 1, diameter: 1, area: 2 };

const having = (handle: string, prop: string, value: string | number): Step =>
  onEntity(handle, (record, scene) => {
    const item = new Item(scene.drawing, record);
    const [now, middle, power] = [Number(factOf(item, prop)), factOf(item, "middle"), DIMENSIONS[prop]];
    scene.reshaped(record);
    if (prop === "length" && record.type === "LINE")
      setProps(scene.drawing, record, { start: [0, 0, 0], end: [Number(value), 0, 0] });
    else if (findProp(schemaOf(record), prop)?.[1].set) setProps(scene.drawing, record, { [prop]: value });
    else if (power && isPoint(middle))
      transformEntity(scene.drawing, record, scaling((Number(value) / now) ** (1 / power), middle));
  });

/** Gives the entity before the run and after it. If it was erased, the one new entity counts as its replacement. */
function fateOf({ outcome }: Attempt, handle: string): [Meaning, Meaning] | undefined {
  const edit = outcome.edits.find((each) => each.handle === handle);
  const after = edit?.after ?? (outcome.added.length === 1 ? outcome.added[0]?.meaning : undefined);
  return edit && after && [edit.before, after];
}

/** A prop that the routine keeps in the fixture must be kept at any value. A colour that it sets must replace any other colour. */
function ownValueFault(profile: Profile, lab: Lab, source: Member, attempt: Attempt, field: string): Fault | undefined {
  const words = messages().trials.differences;
  const fates = profile.sources.flatMap(({ alone, handle }) => [fateOf(profile.lab.attempt(alone), handle) ?? []]);
  const [before, after] = fateOf(attempt, source.handle) ?? [];
  const [, usual] = fateOf(lab.attempt(source.alone), source.handle) ?? [];
  const isKept = fates.every(([old, now]) => !old || !now || sameDatum(old[field], now[field]));
  if (!usual || profile.isRuled || !(field in usual)) return undefined;
  const mayFollow = profile.usual.storedEdits.length > 0 && drawingRules(profile.task).some(({ props }) => props);
  // A block that replaces a circle is a different kind of thing, and need not keep the circle's props.
  const isSuccessor = ["shape", "text"].every((name) => name in (before ?? {}) === name in (after ?? {}));
  if (isKept && isSuccessor && before && after && !mayFollow && !sameDatum(before[field], after[field]))
    return doubt(attempt, words.drops(field), source.handle);
  const setsAll = field === "color" && !isKept && new Set(profile.sources.map(({ color }) => color)).size > 1;
  const isOverridden = !isKept && field === "color" && (after ? after.color !== usual.color : setsAll);
  return isOverridden ? doubt(attempt, words.notChanged(source.type, field), source.handle) : undefined;
}

function* ownValues(profile: Profile, source: Member): Iterable<Experiment> {
  const has = profile.lab.inspect((scene) => {
    const record = scene.entity(source.handle);
    return OWN_VALUES.filter(([prop]) => record && findProp(schemaOf(record), prop)?.[1].set);
  });
  for (const [prop, value, field] of has.filter(([prop]) => prop !== "width" || source.family === "curve")) {
    const step = having(source.handle, prop, value);
    yield {
      trial: "other-properties",
      situation: messages().trials.situations.having(source.type, prop, String(value)),
      judge(lab) {
        const attempt = lab.attempt(source.alone, step);
        return plainFault(attempt) ?? ownValueFault(profile, lab, source, attempt, field);
      },
    };
  }
}

/** Tries values at each limit in `mayChange`, such as `[radius>5]`. The routine must take what the selector matches, and nothing else. */
function* limits(profile: Profile, source: Member): Iterable<Experiment> {
  const words = messages().trials;
  const compared = drawingRules(profile.task)
    .flatMap((rule) => (rule.action === "add" ? [] : [selectorOf(rule)]))
    .flatMap((selector) => selector.terms.flatMap(({ clauses }) => clauses.map((clause) => ({ selector, ...clause }))))
    .filter(({ operator, value }) => /[<>]/.test(operator) && Number(value) > 0);
  for (const { selector, name: prop, value: limit } of compared.slice(0, 4)) {
    for (const share of [1, 0.99, 1.01]) {
      // A length that is reached by scaling is never exactly the limit.
      if (share === 1 && DIMENSIONS[prop] && prop !== "radius" && source.type !== "line") continue;
      const value = Number((Number(limit) * share).toPrecision(6));
      const step = having(source.handle, prop, value);
      yield {
        trial: "limits",
        situation: words.situations.having(source.type, prop, String(value)),
        judge(lab) {
          const attempt = lab.attempt(source.alone, step, inScope);
          const isListed = lab.inspectEntity(
            source.handle,
            (record, { drawing }) => matches(drawing, record, selector),
            step,
          );
          const isMissed = !profile.isRuled && share !== 1 && isListed && !profile.takes(attempt);
          return faultOrDoubt(attempt, isMissed, words.differences.skips(source.type), source.handle);
        },
      };
    }
  }
}

/** If the routine changes several props, an entity that already has one of the new values must still get the others. */
function* partlyDone(profile: Profile, source: Member): Iterable<Experiment> {
  const { lab } = profile;
  const words = messages().trials;
  const editOf = (of: Lab, ...steps: Step[]) =>
    of.attempt(source.alone, ...steps).outcome.edits.find(({ handle }) => handle === source.handle);
  const changed = editOf(lab)?.changed ?? {};
  for (const [prop, unrelated] of [
    ["layer", SPARE_NAME],
    ["color", 213],
  ] as const) {
    const value = changed[prop];
    const set = (to: unknown): Step =>
      prop === "layer" ? onLayer(source.handle, String(to)) : having(source.handle, prop, String(to));
    // The routine may choose its entities by this prop, and is then right to leave an entity with another value.
    if (value === undefined || Object.keys(changed).length < 2 || !editOf(lab, set(unrelated), withoutRules)) continue;
    const step = set(value);
    yield {
      trial: "other-properties",
      situation: words.situations.having(source.type, prop, String(value)),
      judge(each) {
        const attempt = each.attempt(source.alone, step);
        const isLeft = !editOf(each, step) && each.has(source.handle);
        return faultOrDoubt(attempt, isLeft, words.differences.skips(source.type), source.handle);
      },
    };
  }
}

export function* otherProperties(profile: Profile): Iterable<Experiment> {
  for (const source of profile.specimens(3)) {
    if (profile.edits(source) || profile.isRuled) yield* ownValues(profile, source);
    if (!profile.picked.includes(source.handle)) yield* limits(profile, source);
  }
  const changesOf = ({ handle }: Member): number =>
    Object.keys(profile.usual.outcome.edits.find((edit) => edit.handle === handle)?.changed ?? {}).length;
  for (const source of profile.sources.filter((each) => changesOf(each) > 1).slice(0, 1))
    yield* partlyDone(profile, source);
}
