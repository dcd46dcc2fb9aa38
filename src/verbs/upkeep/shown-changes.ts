// Finds which of the differences between two drawings can be seen on a sheet, and where.
import { groupBy, itemAt, lastOf } from "../../base/lists.ts";
import type { Difference } from "../../drawing/diff/drawings.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { type Changed, changedEntities } from "../../editing/clouds.ts";
import type { Box } from "../../geometry/box.ts";
import { distance } from "../../geometry/vector.ts";
import { type Look, looksOf, type Piece } from "../../render/looks.ts";

export interface ShownText {
  text: string;
  box: Box;
}

export interface ShownChange extends Changed {
  /** The texts that the entity shows, and that the other drawing does not show in the same place. */
  texts: ShownText[];
  /** Whether only the entity's layer, colour or kind of line changed. */
  isRestyled: boolean;
  /** The box holds one piece of the entity, whose other pieces may be as they were. */
  isPart?: boolean;
}

/** A move is too small to see if it is under both fractions: of the largest changed entity's size, and of a typical one's. */
const UNSEEN = { ofLargest: 2e-6, ofUsual: 1e-3 };

function lookup(changes: readonly Changed[], ignored: readonly string[]): Map<Changed, Look | undefined> {
  const sizes = changes.map(({ box }) => distance(box.min, box.max) || 1).sort((a, b) => a - b);
  const step = Math.min(UNSEEN.ofLargest * lastOf(sizes), UNSEEN.ofUsual * itemAt(sizes, sizes.length >> 1));
  return new Map(
    groupBy(changes, ({ drawing }) => drawing).flatMap((side) => {
      const records = side.map(({ record }) => record);
      const looks = looksOf(itemAt(side, 0).drawing, records, { step, ignored });
      return side.map((change) => [change, looks.get(change.record.handle)] as const);
    }),
  );
}

/**
 * Finds the visible changes, by cancelling old and new pieces that look the same, such as a reversed line or most of a sheet's
 * frame. An entity that we cannot draw in full is kept whole, unless only its attributes differ.
 */
export function shownChanges(
  before: Drawing,
  after: Drawing,
  differences: readonly Difference[],
  ignored: readonly string[],
): Map<string, ShownChange[]> {
  const retitled = new Set<DrawingRecord | undefined>(
    differences
      .filter(({ action, props }) => action === "modify" && props.every(({ name }) => name.startsWith("attributes.")))
      .flatMap((difference) => [difference.before, difference.after]),
  );
  const shown = [...changedEntities(before, after, differences)].map(([layout, changes]) => {
    const looks = [...lookup(changes, ignored)].map(([change, look]) => ({
      change,
      pieces: look?.pieces ?? [],
      isWhole: look !== undefined && (look.isWhole || retitled.has(change.record)),
    }));
    const surplus = new Map<string, number>();
    for (const { change, pieces } of looks)
      for (const key of pieces.flatMap(({ digest, form }) => [digest, form]))
        surplus.set(key, (surplus.get(key) ?? 0) + (change.drawing === after ? 1 : -1));
    const seen = looks.flatMap(({ change, pieces, isWhole }): ShownChange[] => {
      const shown = (own: readonly Piece[], box: Box): ShownChange => {
        const reshaped = own.filter(({ form }) => surplus.get(form) !== 0);
        const texts = reshaped.flatMap((piece) => (piece.text ? { text: piece.text, box: boxOf(piece) } : []));
        return { ...change, box, texts, isRestyled: isWhole && reshaped.length === 0 };
      };
      const boxOf = ({ box }: Piece): Box =>
        box ? { min: [box[0], box[1], 0], max: [box[2], box[3], 0] } : change.box;
      const left = pieces.filter(({ digest }) => surplus.get(digest) !== 0);
      if (!isWhole || left.length === pieces.length) return [shown(pieces, change.box)];
      return left.map((piece) => ({ ...shown([piece], boxOf(piece)), isPart: true }));
    });
    return [layout, seen] as const;
  });
  return new Map(shown.filter(([, seen]) => seen.length > 0));
}
