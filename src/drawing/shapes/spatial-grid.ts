import { entryOf } from "../../base/lists.ts";
import { type Box, boxesOverlap } from "../../geometry/box.ts";

interface Place<Item> {
  readonly box: Box;
  readonly level: Level<Item>;
  readonly key: string;
}

type Level<Item> = Map<string, Set<Item>>;

/**
 * A spatial index whose boxes can be added and removed in constant time, which a packed R-tree cannot do. It has a grid for each
 * power of four in size. A box goes in the finest grid that it fits, in the cell of its lower left corner.
 */
export class BoxGrid<Item> {
  private readonly levels = new Map<number, Level<Item>>();
  private readonly places = new Map<Item, Place<Item>>();

  constructor(
    /** The smallest cell size. Finer grids would only add levels to search. */
    private readonly finestCell: number,
  ) {}

  get size(): number {
    return this.places.size;
  }

  boxOf(item: Item): Box | undefined {
    return this.places.get(item)?.box;
  }

  add(item: Item, box: Box): void {
    const extent = Math.max(box.max[0] - box.min[0], box.max[1] - box.min[1], this.finestCell);
    const cell = 4 ** Math.ceil(Math.log2(extent) / 2);
    const key = Number.isFinite(cell) ? `${Math.floor(box.min[0] / cell)},${Math.floor(box.min[1] / cell)}` : "";
    const level = entryOf(this.levels, cell, (): Level<Item> => new Map());
    level.set(key, (level.get(key) ?? new Set<Item>()).add(item));
    this.places.set(item, { box, level, key });
  }

  delete(item: Item): void {
    const place = this.places.get(item);
    if (!place) return;
    const items = place.level.get(place.key)!;
    items.delete(item);
    if (!items.size) place.level.delete(place.key);
    this.places.delete(item);
  }

  /** Lists the items whose boxes come within `margin` of this one, in plan view. */
  search(box: Box, margin: number): Item[] {
    const found: Item[] = [];
    const visit = (items: Iterable<Item> = []): void => {
      for (const item of items) if (boxesOverlap(this.places.get(item)!.box, box, margin)) found.push(item);
    };
    for (const [cell, level] of this.levels) {
      const [left, bottom] = [
        Math.floor((box.min[0] - margin) / cell) - 1,
        Math.floor((box.min[1] - margin) / cell) - 1,
      ];
      const [right, top] = [Math.floor((box.max[0] + margin) / cell), Math.floor((box.max[1] + margin) / cell)];
      const isCountable = Number.isFinite(cell) && [left, bottom, right, top].every(Number.isSafeInteger);
      if (isCountable && (right - left + 1) * (top - bottom + 1) < level.size) {
        for (let x = left; x <= right; x++) for (let y = bottom; y <= top; y++) visit(level.get(`${x},${y}`));
      } else for (const items of level.values()) visit(items);
    }
    return found;
  }
}
