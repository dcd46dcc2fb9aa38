// Describes what changed inside a revision cloud: its texts, and its entities layer by layer.
import { groupedBy, lastOf } from "../../base/lists.ts";
import type { Difference } from "../../drawing/diff/drawings.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { getProp, typeNameOf } from "../../drawing/objects/index.ts";
import { pointTag } from "../../formats/tags.ts";
import { nearPairs } from "../../geometry/box-pairs.ts";
import { tally } from "../core/nodes.ts";
import type { ShownChange, ShownText } from "./shown-changes.ts";

/** A text's old and new content. With only one of them, the text was removed or added. */
export interface TextChange {
  was?: string;
  now?: string;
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

/** Of the parts of one entity, one that changed in shape counts before one that was only restyled. */
export const foremostOf = (parts: readonly ShownChange[]): ShownChange =>
  parts.findLast((part) => !part.isRestyled) ?? lastOf(parts);

export function kindOf({ record, isRestyled }: ShownChange, index: DifferenceIndex): ChangeKind {
  const action = index.get(record)?.action;
  return isRestyled ? "restyled" : action === "add" ? "added" : action === "remove" ? "removed" : "modified";
}

/** The same text within this many text heights of its old place counts as moved, even if another text was there. */
const NUDGE = 2;

/** Lists the texts that changed. One that only moved is left out; one that took another's place is paired with it. */
export function textChanges(changes: readonly ShownChange[], after: Drawing): TextChange[] {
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
  const unpaired = groupedBy(
    old.filter((was) => !partners.has(was)),
    ({ text }) => text,
  );
  for (const now of current) if (!partners.has(now)) pair(unpaired.get(now.text)?.pop(), now);
  const reworded = current.filter((now) => (partners.get(now) ?? now).text !== now.text);
  return [
    ...reworded.map((now) => ({ was: partners.get(now)?.text, now: now.text })),
    ...current.filter((now) => !partners.has(now)).map(({ text }) => ({ now: text })),
    ...old.filter((was) => !partners.has(was)).map(({ text }) => ({ was: text })),
  ];
}

/** Counts the changes on each layer, the busiest first. An entity counts once, however many places it changed in. */
export function layerChanges(changes: readonly ShownChange[], index: DifferenceIndex): LayerChanges[] {
  const entities = groupedBy(
    changes,
    ({ record }) => index.get(record) ?? `${record.name} ${pointTag(record.tags, 10)}`,
  );
  const chosen = [...entities.values()].map(foremostOf);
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
