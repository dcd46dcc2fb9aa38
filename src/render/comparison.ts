import { type Drawing, isSpace } from "../drawing/drawing.ts";
import type { Mark } from "../drawing/records/journal.ts";
import { layoutNamed, layoutNameOf, MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { type ChangedHandles, differenceList } from "./difference.ts";
import { type DisplayList, type Extents, type Item, NOTHING, wholeExtents } from "./display-list.ts";
import { type RenderNotes, renderDrawing } from "./render.ts";

export interface Comparison extends RenderNotes {
  before: DisplayList;
  after: DisplayList;
  difference: DisplayList;
  changes: ChangedHandles;
  /** The area of what looks different. */
  changed?: Extents;
}

function itemsByHandle({ items }: DisplayList): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.handle);
    if (group) group.push(item);
    else groups.set(item.handle, [item]);
  }
  return groups;
}

/** Lists all that decides how a drawn item looks, in a form that can be compared across display lists. */
function lookOf(item: Item, { glyphs, clips }: DisplayList): unknown[] {
  const { kind, layer, ink } = item;
  const figure =
    item.kind === "text"
      ? item.glyphs.map(([index, ...placing]) => [glyphs[index]?.path, placing])
      : "line" in item
        ? item.line
        : item.path;
  return [
    kind,
    layer,
    ink.color,
    ink.weight,
    ink.opacity,
    ink.dashes,
    figure,
    item.clips?.map((index) => clips[index]),
  ];
}

function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b || Object.is(a, b);
  return a.length === b.length && a.every((part, index) => isSame(part, b[index]));
}

/** Finds the entities that look different in two display lists, or that only one shows. */
export function visibleChanges(before: DisplayList, after: DisplayList): ChangedHandles {
  const [old, now] = [itemsByHandle(before), itemsByHandle(after)];
  const looksAlike = (handle: string): boolean =>
    isSame(
      old.get(handle)?.map((item) => lookOf(item, before)),
      now.get(handle)?.map((item) => lookOf(item, after)),
    );
  return {
    added: [...now.keys()].filter((handle) => !old.has(handle)),
    removed: [...old.keys()].filter((handle) => !now.has(handle)),
    modified: [...now.keys()].filter((handle) => old.has(handle) && !looksAlike(handle)),
  };
}

export function compareLists(before: DisplayList, after: DisplayList): Omit<Comparison, keyof RenderNotes> {
  const changes = visibleChanges(before, after);
  const handles = new Set(Object.values(changes).flat());
  const difference = differenceList(before, after, changes);
  return {
    before,
    after,
    difference,
    changes,
    changed: wholeExtents(difference.items.filter(({ handle }) => handles.has(handle))),
  };
}

/** Chooses the space to picture: model space, unless all the entities that changed are on paper. */
export function changedSpace(drawing: Drawing, start: Mark): string {
  const names = drawing.journal.changesSince(start).flatMap((change) => {
    const block = change.kind === "variable" ? undefined : change.record.parent;
    return (block && isSpace(block) && layoutNameOf(drawing, block)) || [];
  });
  return names.includes(MODEL_LAYOUT) ? MODEL_LAYOUT : (names[0] ?? MODEL_LAYOUT);
}

/** Compares the drawing with how it was at the mark `start`. As a side effect, it rolls the drawing back to there. */
export function compareSince(drawing: Drawing, start: Mark, fontFolders?: string[]): Comparison {
  const space = changedSpace(drawing, start);
  const { list, ...notes } = renderDrawing(drawing, { space, fontFolders });
  drawing.journal.rollback(start);
  const before = layoutNamed(drawing, space) ? renderDrawing(drawing, { space, fontFolders }).list : NOTHING;
  return { ...compareLists(before, list), ...notes };
}
