// Trials for a routine that works on layers: the same layers off, frozen, locked or current, and an xref's layer beside them.
import { messages } from "../../../base/messages/messages.ts";
import { setProps } from "../../../drawing/objects/index.ts";
import { withTag } from "../../../formats/tags.ts";
import {
  asDoubt,
  differenceOf,
  doubt,
  type Experiment,
  faultAgainst,
  faultOrDoubt,
  plainFault,
  refusesCleanly,
  survives,
} from "../experiment.ts";
import { type Attempt, inScope } from "../lab.ts";
import type { Profile } from "../profile.ts";
import { type Step, withoutRules } from "../scene.ts";
import { newLayer, SPARE_NAME, withLayers } from "../steps.ts";
import { figuresInReply } from "../unseen/figures.ts";
import { inStates, LAYER_STATES } from "../variants/layers.ts";
import { namesLike } from "../variants/props.ts";

const XREF_DEPENDENT = 48;
/** Each state, with the stored props that show it. */
const STATES = { off: ["on", "off"], frozen: ["frozen"], locked: ["locked"] } as const;

/** A report on layers must list a layer of any name. If it ignores a state such as locked, it must do so when the layer is also off. */
function* reportedLayers({ lab, usual, clues, isRuled, onlyReports }: Profile): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const inState = (...states: string[]): Step => newLayer(SPARE_NAME, inStates(states));
  const plain = inState();
  if (isRuled || !onlyReports || !differenceOf(usual, lab.attempt(plain))) return;
  for (const name of namesLike(
    SPARE_NAME,
    clues.words.filter((word) => /[^\w -]/.test(word)),
  )) {
    const step = newLayer(name);
    yield {
      trial: "other-names",
      situation: situations.nameLike(name),
      judge: (each) =>
        plainFault(each.attempt(step)) ??
        (differenceOf(each.attempt(), each.attempt(step))
          ? undefined
          : doubt(each.attempt(step), differences.skips("layer"))),
    };
  }
  const signs = ({ outcome: { reply } }: Attempt): number =>
    figuresInReply(reply).filter(([, { value }]) => value < 0).length;
  for (const [state = "", beside] of LAYER_STATES.flatMap((states) => [states, states.toReversed()])) {
    const [alone, both, other] = [inState(state), inState(state, beside ?? state), inState(beside ?? state)];
    yield {
      trial: "layer-states",
      situation: situations.having(`layer ${SPARE_NAME}`, "state", [state, beside].filter(Boolean).join(", ")),
      judge(each) {
        const attempt = each.attempt(both);
        const isIgnored = !differenceOf(each.attempt(plain), each.attempt(alone));
        if (signs(attempt) > signs(each.attempt(plain))) return asDoubt(faultAgainst(each.attempt(plain), attempt));
        return faultOrDoubt(
          attempt,
          isIgnored && differenceOf(each.attempt(other), attempt),
          differences.statesMix(state),
        );
      },
    };
  }
}

export function* otherLayerStates(profile: Profile): Iterable<Experiment> {
  yield* reportedLayers(profile);
  const { usual, lab } = profile;
  const { situations, titles } = messages().trials;
  const worked = usual.outcome.others.filter(({ type, action }) => type === "layer" && action !== "add");
  const changed = worked.flatMap(({ values }) => Object.keys(values));
  // The outcome has a renamed layer under its new name, so the original names are looked up by handle.
  const names = lab.inspect(({ drawing, session }) =>
    drawing
      .tableEntries("LAYER")
      .filter(({ handle, name }) => usual.observations.written.has(handle) && name !== session.variables.text("CLAYER"))
      .map(({ name }) => name),
  );
  const [first] = names;
  if (worked.length === 0 || first === undefined) return;
  for (const state of (["off", "frozen", "locked"] as const).filter(
    (each) => !STATES[each].some((prop) => changed.includes(prop)),
  )) {
    const step = withLayers(names, { [state]: true });
    yield {
      trial: "layer-states",
      situation: situations[state](names),
      judge(each) {
        const [before, attempt] = [each.attempt(), each.attempt(step, withoutRules)];
        return refusesCleanly(before, attempt) ? undefined : asDoubt(faultAgainst(before, attempt));
      },
    };
  }
  // If the routine both freezes and locks, a layer that is frozen already must still be locked, and the other way round.
  for (const state of (["frozen", "locked"] as const).filter(
    (each) => changed.includes(each) && new Set(changed).size > 1,
  )) {
    const isSet = worked.every(({ values }) => values[state] === "TRUE");
    if (!isSet) continue;
    const step = withLayers(names, { [state]: true });
    yield {
      trial: "layer-states",
      situation: situations[state](names),
      judge(each) {
        const attempt = each.attempt(step);
        const isLeft = !attempt.outcome.others.some(({ type, action }) => type === "layer" && action !== "add");
        return faultOrDoubt(attempt, isLeft, messages().trials.differences.skips("layer"));
      },
    };
  }
  // Only the rules and mayChange can tell whether the routine should take a layer with a similar name.
  for (const name of [`AN${first}`, `${first}-2`, first.replace(/[-_ ]/, "T")].filter((each) => each !== first))
    yield survives("other-names", situations.nameLike(name), newLayer(name), inScope);
  const madeCurrent: Step = (scene) => {
    const layer = scene.drawing.tableEntry("LAYER", first);
    if (layer) setProps(scene.drawing, layer, { frozen: false });
    scene.set("CLAYER", first);
  };
  yield survives("layer-states", situations.current(first), madeCurrent, withoutRules);
  const ofXref: Step = ({ drawing }) => {
    const tags = drawing.tableEntry("LAYER", first)?.tags ?? [];
    drawing.add("LAYER", withTag(withTag(tags, 2, `Site|${first}`), 70, XREF_DEPENDENT));
  };
  yield survives("layer-states", titles["layer-states"], ofXref, withoutRules);
  const renamedTo = worked.flatMap(({ name, values }) => ("name" in values ? [String(name)] : []));
  if (renamedTo.length > 0)
    yield survives("layer-exists", situations.layerExists(renamedTo), withLayers(renamedTo), withoutRules);
}
