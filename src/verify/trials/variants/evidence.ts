// Uses the fixture to decide whether a routine may skip a variant, and which parts of a variant it must leave unchanged.
import { messages } from "../../../base/messages/messages.ts";
import { type Datum, isFields, sameDatum } from "../../meaning/datum.ts";
import { type Meaning, meaningOf } from "../../meaning/entity.ts";
import { factOf, Item } from "../../rules/facts.ts";
import { isNumeral } from "../../run/given.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { doubt, type Fault } from "../experiment.ts";
import type { Attempt, Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import type { Step } from "../scene.ts";
import { UNRELATED } from "./props.ts";
import type { Variant } from "./variant.ts";

/** A request may set all three to ByLayer though the fixture shows it for only one, so changes to them are not doubted. */
export const LOOKS = ["color", "linetype", "lineWeight"];
/** For each trait that is not a prop itself, the props in which it shows. */
const FACTS: Readonly<Record<string, readonly string[]>> = {
  size: ["length", "area", "radius", "diameter"],
  shape: ["length", "area", "vertexCount"],
  text: ["text", "attributes"],
};

/** Whether the routine may be meant to choose entities by this trait: `mayChange` names it, or an entity left alone differs in it. */
export function isCriterion({ lab, task, members, sources }: Profile, source: Member, trait: string): boolean {
  const names = FACTS[trait] ?? [trait];
  const clauses = drawingRules(task).flatMap((rule) =>
    rule.action === "add" ? [] : selectorOf(rule).terms.flatMap((term) => term.clauses),
  );
  const factsOf = ({ handle }: Member): string | undefined =>
    lab.inspectEntity(handle, (record, { drawing }) =>
      JSON.stringify(names.map((name) => factOf(new Item(drawing, record), name))),
    );
  const isAlike = (member: Member): boolean =>
    (["family", "layer", "name", "space"] as const).every((each) => member[each] === source[each]);
  const taken = new Set(sources.filter(isAlike).map(factsOf));
  return (
    clauses.some(({ name }) => names.some((each) => name.startsWith(each))) ||
    members.some((member) => !member.isTaken && isAlike(member) && !taken.has(factsOf(member)))
  );
}

/** Whether the variant may need no change. The wanted value is known only if the routine gives the same one to every entity. */
export function mayBeDone({ usual }: Profile, lab: Lab, source: Member, steps: readonly Step[]): boolean {
  const edit = lab.attempt(source.alone).outcome.edits.find(({ handle }) => handle === source.handle);
  const now = lab.inspectEntity(source.handle, (record, { drawing }) => meaningOf(drawing, record), ...steps);
  if (!edit?.after || !now) return false;
  const { before, after, changed } = edit;
  const at = (meaning: Meaning | undefined, path: string): Datum | undefined =>
    path.split(".").reduce<Datum | undefined>((outer, name) => (isFields(outer) ? outer[name] : undefined), meaning);
  const isSameForAll = (path: string): boolean =>
    usual.outcome.edits.length > 1 &&
    usual.outcome.edits.every((each) => sameDatum(at(each.after, path), at(after, path)));
  return Object.keys(changed).every((path) =>
    isSameForAll(path) ? sameDatum(at(now, path), at(after, path)) : !sameDatum(at(now, path), at(before, path)),
  );
}

/** Finds a prop that the routine leaves alone in the fixture, but overwrites in the variant. */
export function resetFault(
  { task, usual }: Profile,
  attempt: Attempt,
  handle: string,
  { trait }: Variant,
  type: string,
): Fault | undefined {
  const isListed = drawingRules(task).some(({ props }) => props?.includes(trait));
  const isChanged = [...usual.storedChanges.values()].some((props) => props.has(trait));
  const isReshaped =
    usual.outcome.edits.some(({ changed }) => "position" in changed || "height" in changed) ||
    usual.editedCurves.size > 0;
  const isReset =
    !isListed && !isChanged && !isReshaped && !LOOKS.includes(trait) && attempt.storedChanges.get(handle)?.has(trait);
  return isReset ? doubt(attempt, messages().trials.differences.alsoChanged(type, trait), handle) : undefined;
}

/** Finds lost data: another application's extended data, or part of a text that the routine only adds to in the fixture. */
export function lossFault(lab: Lab, attempt: Attempt, { handle, alone, type }: Member): Fault | undefined {
  const words = messages().trials.differences;
  const [usual, edit] = [lab.attempt(alone), attempt].map(({ outcome }) =>
    outcome.edits.find((each) => each.handle === handle),
  );
  if (!usual?.after || !edit?.after) return undefined;
  const marks = ({ xdata }: Meaning): number => String(xdata).split(UNRELATED).length;
  if (marks(edit.after) < marks(edit.before)) return doubt(attempt, words.alsoChanged(type, "xdata"), handle);
  const [head, tail, more] = String(usual.changed.text ?? "").split(String(usual.before.text));
  const [wanted, now] = [`${head}${edit.before.text}${tail}`, edit.changed.text];
  const isAffix =
    tail !== undefined && more === undefined && !/\d/.test(`${head}${tail}`) && !isNumeral(String(usual.before.text));
  return isAffix && now !== undefined && now !== wanted
    ? doubt(attempt, words.changedOtherwise(type, "text", JSON.stringify(now), JSON.stringify(wanted)), handle)
    : undefined;
}

/** Whether the routine takes a variant with a similar name, though it leaves one with an unrelated name. */
export function isOverTaken(
  variants: readonly Variant[],
  variant: Variant,
  takes: (variant: Variant) => boolean,
): boolean {
  const unrelated = variants.find(({ trait, expected }) => trait === variant.trait && expected === "either");
  return variant.expected === "spared" && unrelated !== undefined && !takes(unrelated) && takes(variant);
}
