import { BACKGROUND, type DisplayList, type Extents, following, type Item, intersect } from "./display-list.ts";
import { DIFFERENCE_COLORS } from "./output/difference-colors.ts";

/** The handles of changed entities: `removed` in the old drawing, `added` in the new, and `modified` in either. */
export interface ChangedHandles {
  added: readonly string[];
  removed: readonly string[];
  modified: readonly string[];
}

/** The changed entities of one drawing, by handle. */
export type Marks = ReadonlyMap<string, Mark>;

export interface Mark {
  kind: keyof typeof DIFFERENCE_COLORS;
  /** Whether the entity is drawn thin and pale, so that it does not drown the others. */
  isFaint?: boolean;
  /** If set, only the entity's items inside this area changed, such as a new date in a frame that is otherwise the same. */
  area?: Extents | undefined;
}

/** The lineweight and the fill opacity with which changed entities are drawn. */
export interface Emphasis {
  weight: number;
  fill: number;
}

export const STRONG: Emphasis = { weight: 0.5, fill: 0.55 };
const FAINT_OPACITY = 0.22;
const UNCHANGED: Mark = { kind: "same" };
/** The order in which the kinds of change are drawn, from the bottom up. */
const STACK: readonly Mark["kind"][] = ["same", "restyled", "former", "removed", "modified", "added"];

function markOf(marks: Marks, { handle, box }: Item): Mark {
  const mark = marks.get(handle);
  return mark && intersect(box, mark.area ?? box).every((side, at) => side === box[at]) ? mark : UNCHANGED;
}

/** Recolours each item by its kind of change, with the faint ones under the others. */
function inked(marked: readonly (readonly [Item, Mark])[], { weight: heavy, fill }: Emphasis): Item[] {
  const level = ({ kind, isFaint }: Mark): number =>
    STACK.indexOf(kind) + (isFaint || kind === "same" ? 0 : STACK.length);
  return [...marked]
    .sort((a, b) => level(a[1]) - level(b[1]))
    .map(([item, { kind, isFaint }]) => {
      // Masks are made nearly transparent, or they would hide the other drawing.
      const opacity = item.ink.color === BACKGROUND ? 0.15 : isFaint ? FAINT_OPACITY : item.kind === "fill" ? fill : 1;
      const weight = isFaint || STACK.indexOf(kind) < STACK.indexOf("removed") ? 0 : heavy;
      return { ...item, ink: { ...item.ink, color: DIFFERENCE_COLORS[kind], weight, opacity } };
    });
}

/** Returns one drawing's display list in grey, except for its marked changes. */
export const markedList = (list: DisplayList, marks: Marks, emphasis: Emphasis): DisplayList => ({
  ...list,
  items: inked(
    list.items.map((item) => [item, markOf(marks, item)]),
    emphasis,
  ),
});

/** Overlays two drawings in one display list: unchanged items in grey, under what was removed, changed and added. */
export function overlaidList(
  [before, after]: readonly [DisplayList, DisplayList],
  [old, current]: readonly [Marks, Marks],
  emphasis: Emphasis = STRONG,
): DisplayList {
  const gone = before.items.flatMap((item) => {
    const mark = markOf(old, item);
    return mark.kind === "removed" || mark.kind === "former" ? [[following(after, item), mark] as const] : [];
  });
  const shown = after.items.map((item) => [item, markOf(current, item)] as const);
  return {
    glyphs: [...after.glyphs, ...before.glyphs],
    clips: [...after.clips, ...before.clips],
    items: inked([...shown, ...gone], emphasis),
  };
}

/** Overlays two states of one drawing, whose entities have the same handles. */
export function differenceList(before: DisplayList, after: DisplayList, changes: ChangedHandles): DisplayList {
  const marks = (kind: Mark["kind"], handles: readonly string[]) =>
    handles.map((handle) => [handle, { kind }] as const);
  return overlaidList(
    [before, after],
    [
      new Map([...marks("former", changes.modified), ...marks("removed", changes.removed)]),
      new Map([...marks("modified", changes.modified), ...marks("added", changes.added)]),
    ],
  );
}
