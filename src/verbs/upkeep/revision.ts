// Compares two issues of a drawing: how they differ, which differences can be seen, and the clouds around those.
import Flatbush from "flatbush";
import { firstOf, groupedBy, itemAt } from "../../base/lists.ts";
import type { Difference } from "../../drawing/diff/drawings.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { layoutNamed } from "../../drawing/structure/layouts.ts";
import { type Cloud, cloudsOf, padded } from "../../editing/clouds.ts";
import { type Box, unionOfBoxes } from "../../geometry/box.ts";
import { distance, midpoint } from "../../geometry/vector.ts";
import { type Emphasis, type Mark, type Marks, markedList, overlaidList } from "../../render/difference.ts";
import { type DisplayList, type Extents, NOTHING } from "../../render/display-list.ts";
import { type RenderNotes, renderDrawing } from "../../render/render.ts";
import {
  type DifferenceIndex,
  foremostOf,
  kindOf,
  type LayerChanges,
  layerChanges,
  type TextChange,
  textChanges,
} from "./change-list.ts";
import { type ShownChange, shownChanges } from "./shown-changes.ts";

export interface ListedCloud extends Cloud<ShownChange> {
  /** The cloud's number, counted from 1 through the whole drawing. */
  number: number;
  texts: TextChange[];
  layers: LayerChanges[];
}

/** One layout as each drawing has it, and both together, with the changes in colour. */
export interface MarkedLayout extends RenderNotes {
  old: DisplayList;
  current: DisplayList;
  both: DisplayList;
}

/** The lineweight and fill opacity of changes. Anything stronger runs together where much has changed. */
const EMPHASIS: Emphasis = { weight: 0.3, fill: 0.25 };

export const flatBox = ({ min, max }: Box): Extents => [min[0], min[1], max[0], max[1]];

/** Returns a padded box around changed parts, since a text may be larger in the picture's fonts than when it was compared. */
function areaRound(parts: readonly ShownChange[]): Extents {
  const whole = unionOfBoxes(parts.map(({ box }) => box));
  return flatBox(padded(whole, distance(whole.min, whole.max) / 2));
}

export class Revision {
  readonly clouds: ListedCloud[];
  /** The differences that do not show, such as those of styles. */
  readonly unclouded: Difference[];
  private readonly shown: ShownChange[];
  private readonly index: DifferenceIndex;

  constructor(
    readonly before: Drawing,
    readonly after: Drawing,
    readonly differences: readonly Difference[],
    ignored: readonly string[],
  ) {
    this.index = new Map(differences.flatMap((each) => [each.before, each.after].map((record) => [record, each])));
    const byLayout = shownChanges(before, after, differences, ignored);
    this.shown = [...byLayout.values()].flat();
    this.clouds = cloudsOf(after, byLayout).map((cloud, at) => ({
      ...cloud,
      number: at + 1,
      texts: [],
      layers: layerChanges(cloud.changes, this.index),
    }));
    // Each changed text is listed under the nearest cloud, since it may lie in none, as for a dimension clouded at both ends.
    for (const [layout, clouds] of groupedBy(this.clouds, (cloud) => cloud.layout)) {
      const index = new Flatbush(clouds.length);
      for (const { box } of clouds) index.add(...flatBox(box));
      index.finish();
      for (const { box, text } of textChanges(byLayout.get(layout) ?? [], after)) {
        const [x, y] = midpoint(box.min, box.max);
        itemAt(clouds, firstOf(index.neighbors(x, y, 1))).texts.push(text);
      }
    }
    const clouded = new Set(this.shown.map(({ record }): DrawingRecord | undefined => record));
    this.unclouded = differences.filter((each) => !clouded.has(each.before) && !clouded.has(each.after));
  }

  /** Marks a drawing's changed entities in every layout, since viewports show the model's. Hatches are always faint. */
  private marksOf(drawing: Drawing, space: string): Marks {
    const marks = new Map<string, Mark>();
    for (const { type, handle } of drawing.entities())
      if (type === "HATCH") marks.set(handle, { kind: "same", isFaint: true });
    const block = layoutNamed(drawing, space)?.block;
    const own = this.shown.filter((each) => each.drawing === drawing);
    for (const [{ type, handle, parent }, parts] of groupedBy(own, ({ record }) => record)) {
      const kind = kindOf(foremostOf(parts), this.index);
      const isFormer = kind === "modified" && drawing === this.before;
      // The highlight is limited to the changed parts only in the entity's own space, since a viewport shows them elsewhere.
      const area = parent === block && firstOf(parts).isPart ? areaRound(parts) : undefined;
      marks.set(handle, { kind: isFormer ? "former" : kind, isFaint: type === "HATCH", area });
    }
    return marks;
  }

  marked(space: string, fontFolders: readonly string[]): MarkedLayout {
    const { before, after } = this;
    const { list, ...notes } = renderDrawing(after, { space, fontFolders });
    const old = layoutNamed(before, space) ? renderDrawing(before, { space, fontFolders }).list : NOTHING;
    const marks = [this.marksOf(before, space), this.marksOf(after, space)] as const;
    return {
      ...notes,
      old: markedList(old, marks[0], EMPHASIS),
      current: markedList(list, marks[1], EMPHASIS),
      both: overlaidList([old, list], marks, EMPHASIS),
    };
  }
}
