import { entryOf, firstOf, itemAt } from "../../base/lists.ts";
import { type Box, boxOf, isEmptyBox } from "../../geometry/box.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { type Drawing, type DrawingRecord, isMainEntity, isSubEntity } from "../drawing.ts";
import { boxHolds, distanceToShape, flat, Lasso, rectangleOf, slackOf } from "./lasso.ts";
import { boundsOf, shapeOf, shapesOthers } from "./shape.ts";
import { BoxGrid } from "./spatial-grid.ts";

type Point = readonly number[];

/** Finds a space's entities by position, testing their true geometry in plan view. Results are in drawing order. */
export class SpatialIndex {
  private grid: BoxGrid<DrawingRecord> | undefined;
  /** The entities that have changed, and must be indexed again before the next search. */
  private readonly stale = new Set<DrawingRecord>();
  /** The indexed entities that show each block, by the block's upper-case name. */
  private readonly users = new Map<string, Set<DrawingRecord>>();
  private readonly staleNames = new Set<string>();
  private sizeWhenBuilt = 0;

  constructor(
    private readonly drawing: Drawing,
    private readonly space: DrawingRecord,
  ) {
    drawing.onChange((record) => this.noteChange(record));
  }

  /** Lists the entities wholly inside the rectangle with these opposite corners. */
  window(a: Point, b: Point): DrawingRecord[] {
    const box = boxOf([flat(a), flat(b)]);
    return this.find(box, (_, bounds) => boxHolds(box, bounds));
  }

  /** Lists the entities inside the rectangle or touching it. An outline that only surrounds it does not count. */
  crossing(a: Point, b: Point): DrawingRecord[] {
    const lasso = new Lasso(rectangleOf(a, b), true);
    return this.find(
      lasso.box,
      (record, bounds) => boxHolds(lasso.box, bounds) || lasso.touches(shapeOf(this.drawing, record)),
    );
  }

  polygon(points: readonly Point[], mode: "window" | "crossing"): DrawingRecord[] {
    const lasso = new Lasso(points, true);
    return this.find(lasso.box, (record, bounds) =>
      mode === "window"
        ? boxHolds(lasso.box, bounds) && lasso.holds(shapeOf(this.drawing, record))
        : lasso.touches(shapeOf(this.drawing, record)),
    );
  }

  fence(points: readonly Point[]): DrawingRecord[] {
    const lasso = new Lasso(points, false);
    return this.find(lasso.box, (record) => lasso.touches(shapeOf(this.drawing, record)));
  }

  /** Lists the entities within `reach` of a point, nearest first. Of equally near ones, the last drawn comes first. */
  nearest(point: Point, reach: number): DrawingRecord[] {
    const at: Vec3 = flat(point);
    return this.current()
      .search({ min: at, max: at }, reach)
      .map((record) => ({ record, gap: distanceToShape(shapeOf(this.drawing, record), at, reach) }))
      .filter(({ gap }) => gap <= reach)
      .sort((a, b) => Math.round((a.gap - b.gap) * 1e9) || b.record.order - a.record.order)
      .map(({ record }) => record);
  }

  private find(box: Box, accepts: (record: DrawingRecord, bounds: Box) => boolean): DrawingRecord[] {
    if (isEmptyBox(box)) return [];
    const grid = this.current();
    return grid
      .search(box, slackOf(box))
      .filter((record) => accepts(record, grid.boxOf(record)!))
      .sort((a, b) => a.order - b.order);
  }

  private noteChange(record: DrawingRecord): void {
    if (!this.grid) return;
    const entity = isSubEntity(record) ? record.parent! : record;
    if (entity.parent === this.space) {
      if (isMainEntity(entity)) this.stale.add(entity);
    } else if (record.type === "STYLE") this.grid = undefined;
    else if (shapesOthers(this.drawing, record)) this.staleNames.add(this.drawing.blockOf(record)!.name.toUpperCase());
  }

  private current(): BoxGrid<DrawingRecord> {
    if (!this.grid || this.grid.size + this.stale.size > 4 * this.sizeWhenBuilt + 64) return this.build();
    this.markUsersOfStaleBlocks();
    for (const record of this.stale) {
      this.grid.delete(record);
      if (!record.erased) this.file(this.grid, record, boundsOf(this.drawing, record));
    }
    this.stale.clear();
    return this.grid;
  }

  private markUsersOfStaleBlocks(): void {
    // A changed block may be nested in any other, so all inserts are measured again, unless only dimensions' blocks changed.
    const isNestable = [...this.staleNames].some((name) => !name.startsWith("*D"));
    for (const name of isNestable ? this.users.keys() : this.staleNames) {
      for (const user of this.users.get(name) ?? []) this.stale.add(user);
    }
    this.staleNames.clear();
  }

  private build(): BoxGrid<DrawingRecord> {
    const entities = this.drawing.entities(this.space);
    const boxes = entities.map((entity) => boundsOf(this.drawing, entity));
    const grid = new BoxGrid<DrawingRecord>(typicalSpacing(boxes));
    for (const pending of [this.stale, this.staleNames, this.users]) pending.clear();
    for (const [i, entity] of entities.entries()) this.file(grid, entity, itemAt(boxes, i));
    this.sizeWhenBuilt = entities.length;
    this.grid = grid;
    return grid;
  }

  private file(grid: BoxGrid<DrawingRecord>, record: DrawingRecord, bounds: Box): void {
    if (!isEmptyBox(bounds) && ![...bounds.min, ...bounds.max].some(Number.isNaN)) grid.add(record, bounds);
    const name = record.name.toUpperCase();
    if (name) this.users.set(name, (this.users.get(name) ?? new Set<DrawingRecord>()).add(record));
  }
}

/** Estimates the distance between entities. It uses the middle half of them, so that outliers do not inflate it. */
function typicalSpacing(boxes: readonly Box[]): number {
  const spreads = [0, 1].map((axis) => {
    const sorted = Float64Array.from(boxes.map((box) => box.min[axis]!).filter(Number.isFinite)).sort();
    return (sorted[Math.floor(sorted.length * 0.75)] ?? 0) - (sorted[Math.floor(sorted.length * 0.25)] ?? 0);
  });
  return (
    Math.max(Math.sqrt((firstOf(spreads) * itemAt(spreads, 1)) / boxes.length), Math.max(...spreads) / boxes.length) ||
    1
  );
}

const indexes = new WeakMap<DrawingRecord, SpatialIndex>();

/** Returns the spatial index of a space or block. It is built at the first search, and then kept up to date. */
export function spatialIndex(drawing: Drawing, space: DrawingRecord = drawing.currentSpace): SpatialIndex {
  return entryOf(indexes, space, () => new SpatialIndex(drawing, space));
}
