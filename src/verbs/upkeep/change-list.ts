// Describes what changed inside a revision cloud: its texts, and its entities layer by layer.
import { groupBy, groupedBy, lastOf } from "../../base/lists.ts";
import type { Difference } from "../../drawing/diff/drawings.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { getProp, typeNameOf } from "../../drawing/objects/index.ts";
import { pointTag } from "../../formats/tags.ts";
import type { Box } from "../../geometry/box.ts";
import { nearPairs } from "../../geometry/box-pairs.ts";
import { tally } from "../core/nodes.ts";
import type { ShownChange, ShownText } from "./shown-changes.ts";

/** A text that was reworded, added or removed, or one that kept its words and was moved or resized. */
export interface TextChange {
  was?: string | undefined;
  now?: string | undefined;
  moved?: string;
}

export const CHANGE_KINDS = ["added", "removed", "modified", "restyled"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface LayerChanges extends Partial<Record<ChangeKind, number>> {
  layer: string;
  types: string[];
  /** The props that were modified. */
  props: string[];
}

/** Maps each record of either drawing to the difference that it is in. An insert whose block changed is in none. */
export type DifferenceIndex = ReadonlyMap<DrawingRecord | undefined, Difference>;

/** Picks the change that stands for an entity with several: a change of shape if there is one, rather than of appearance. */
export const foremostOf = (parts: readonly ShownChange[]): ShownChange =>
  parts.findLast((part) => !part.isRestyled) ?? lastOf(parts);

export function kindOf({ record, isRestyled }: ShownChange, index: DifferenceIndex): ChangeKind {
  const action = index.get(record)?.action;
  return isRestyled ? "restyled" : action === "add" ? "added" : action === "remove" ? "removed" : "modified";
}

/** A text found again within this many text heights of its old place counts as moved, even if it took another text's place. */
const NUDGE = 2;

/** Of a long note, only the paragraphs that differ are given, unless they merely changed places. */
function rewording(was: string | undefined, now: string): TextChange {
  if (was === undefined) return { now };
  const onlyIn = (own: string, other: string): string | undefined => {
    const shared = new Set(other.split("\n"));
    const lines = own.split("\n").filter((line) => !shared.has(line));
    return lines.join("\n") || undefined;
  };
  const change = { was: onlyIn(was, now), now: onlyIn(now, was) };
  return change.was || change.now ? change : { was, now };
}

/** Reworded texts come first, then added, removed and moved ones. */
export const rankOf = ({ was, now }: TextChange): number => (was && now ? 0 : now ? 1 : was ? 2 : 3);

/** Lists the texts that changed, each with its place. One that took another's place is paired with it. */
export function textChanges(changes: readonly ShownChange[], after: Drawing): { box: Box; text: TextChange }[] {
  const [old, current] = [false, true].map((isNew) => {
    const texts = new Set(changes.flatMap(({ drawing, texts }) => ((drawing === after) === isNew ? texts : [])));
    return [...texts].sort((a, b) => b.box.max[1] - a.box.max[1] || a.box.min[0] - b.box.min[0]);
  }) as [ShownText[], ShownText[]];
  const partners = new Map<ShownText, ShownText>();
  const pair = (was: ShownText | undefined, now: ShownText | undefined): void => {
    if (was && now && !partners.has(was) && !partners.has(now)) partners.set(was, now).set(now, was);
  };
  const boxes = (texts: ShownText[]) => texts.map(({ box }) => box);
  const sizes = boxes(old).map(({ min, max }) => Math.min(max[0] - min[0], max[1] - min[1]));
  const nudge = NUDGE * (sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0);
  for (const [a, b] of nearPairs(boxes(old), boxes(current), nudge))
    if (old[a]?.text === current[b]?.text) pair(old[a], current[b]);
  for (const [a, b] of nearPairs(boxes(old), boxes(current))) pair(old[a], current[b]);
  const all = [
    ...current.map((each) => {
      const was = partners.get(each)?.text;
      return { box: each.box, text: was === each.text ? { moved: was } : rewording(was, each.text) };
    }),
    ...old.filter((each) => !partners.has(each)).map(({ box, text }) => ({ box, text: { was: text } })),
  ];
  return all.sort((a, b) => rankOf(a.text) - rankOf(b.text));
}

/** Counts the changes on each layer, the busiest first. An entity counts once, however many places it changed in. */
export function layerChanges(changes: readonly ShownChange[], index: DifferenceIndex): LayerChanges[] {
  const entityOf = ({ record }: ShownChange) => index.get(record) ?? `${record.name} ${pointTag(record.tags, 10)}`;
  const chosen = groupBy(changes, entityOf).map(foremostOf);
  const layers = groupedBy(chosen, ({ drawing, record }) => String(getProp(drawing, record, "layer")));
  const commonestFirst = (names: string[]): string[] => Object.keys(tally(names));
  return [...layers]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([layer, own]) => ({
      layer,
      ...tally(own.map((change) => kindOf(change, index))),
      types: commonestFirst(own.map(({ record }) => typeNameOf(record))),
      props: commonestFirst(own.flatMap(({ record }) => index.get(record)?.props.map(({ name }) => name) ?? [])),
    }));
}
