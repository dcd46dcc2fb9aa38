import { createHash } from "node:crypto";
import { type Drawing, isSpace } from "../drawing/drawing.ts";
import type { Mark } from "../drawing/records/journal.ts";
import { layoutNamed, layoutNameOf, MODEL_LAYOUT } from "../drawing/structure/layouts.ts";
import { type ChangedHandles, differenceList } from "./difference.ts";
import { type DisplayList, type Extents, wholeExtents } from "./display-list.ts";
import { type RenderNotes, renderDrawing } from "./render.ts";

export interface Comparison extends RenderNotes {
  before: DisplayList;
  after: DisplayList;
  difference: DisplayList;
  changes: ChangedHandles;
  /** The area of what looks different. */
  changed?: Extents;
}

export const NOTHING: DisplayList = { items: [], glyphs: [], clips: [] };

/** For each entity, a digest of how it looks. */
function appearances({ items, glyphs, clips }: DisplayList): Map<string, string> {
  const digests = new Map<string, string>();
  for (const item of items) {
    const figure =
      item.kind === "text"
        ? item.glyphs.map(([index, ...placing]) => [glyphs[index]!.path, placing])
        : "line" in item
          ? item.line
          : item.path;
    const look = JSON.stringify([item.kind, item.layer, item.ink, figure, item.clips?.map((index) => clips[index])]);
    digests.set(
      item.handle,
      createHash("sha1")
        .update(digests.get(item.handle) ?? "")
        .update(look)
        .digest("base64"),
    );
  }
  return digests;
}

/** The entities that look different, or that only one list shows. */
export function visibleChanges(before: DisplayList, after: DisplayList): ChangedHandles {
  const [old, now] = [appearances(before), appearances(after)];
  return {
    added: [...now.keys()].filter((handle) => !old.has(handle)),
    removed: [...old.keys()].filter((handle) => !now.has(handle)),
    modified: [...now.keys()].filter((handle) => old.has(handle) && old.get(handle) !== now.get(handle)),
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

/** Model space, unless all the entities that changed are on paper. */
function changedSpace(drawing: Drawing, start: Mark): string {
  const names = drawing.journal.changesSince(start).flatMap((change) => {
    const block = change.kind === "variable" ? undefined : change.record.parent;
    return (block && isSpace(block) && layoutNameOf(drawing, block)) || [];
  });
  return names.includes(MODEL_LAYOUT) ? MODEL_LAYOUT : (names[0] ?? MODEL_LAYOUT);
}

/** The drawing now beside how it was at `start`. It rolls the drawing back to there. */
export function compareSince(drawing: Drawing, start: Mark, fontFolders?: string[]): Comparison {
  const space = changedSpace(drawing, start);
  const { list, ...notes } = renderDrawing(drawing, { space, fontFolders });
  drawing.journal.rollback(start);
  const before = layoutNamed(drawing, space) ? renderDrawing(drawing, { space, fontFolders }).list : NOTHING;
  return { ...compareLists(before, list), ...notes };
}
