// Removes duplicate entities, and merges overlapping collinear lines, as the OVERKILL command does.
import { groupBy } from "../../base/lists.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { editableCurve, replaceCurve } from "../../drawing/objects/curve-records.ts";
import { expandedTags, getProp, pointersOf, schemaFor } from "../../drawing/objects/index.ts";
import { numberTag, type Tags, xdataTags } from "../../formats/tags.ts";
import { type Arc, type Line, line } from "../../geometry/curve.ts";
import {
  addScaled,
  distance,
  dot,
  negate,
  normalize,
  normalizeAngle,
  subtract,
  TAU,
  type Vec3,
} from "../../geometry/vector.ts";
import { eraseEntities } from "../transform.ts";

/** The group codes of each property that may be ignored when entities are compared. */
export const LOOKS: Readonly<Record<string, readonly number[]>> = {
  layer: [8],
  color: [62, 420, 430],
  linetype: [6],
  linetypeScale: [48],
  lineWeight: [370],
  transparency: [440],
};

export interface OverkillOptions {
  /** Points this close count as one. */
  tolerance: number;
  /** The properties to ignore, as keys of `LOOKS`. */
  ignored: readonly string[];
}

/** The group codes that are never compared: the handle, the owner, and the cached proxy graphics. */
const IDENTITY_CODES = [5, 330, 102, 160, 310];
const DIRECTION_STEP = 1e-9;
/** Matches the types whose groups 11 to 19 are points. In other types they may be directions, which the tolerance does not suit. */
const PLACED_BY_POINTS = /^(LINE|TEXT|ATTRIB|SOLID|TRACE|3DFACE|DIMENSION)$/;

const snappedDirection = (way: Vec3): number[] => way.map((part) => Math.round(part / DIRECTION_STEP) + 0);

/** Groups items by key, and returns the groups that have two or more. */
const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] =>
  groupBy(items, (item) => JSON.stringify(keyOf(item))).filter((group) => group.length > 1);

/** Finds the entities that a hatch, a group, a field or an unknown object depends on, or that carry their own data. */
function entitiesInUse(drawing: Drawing): Set<DrawingRecord> {
  const used = new Set<DrawingRecord>();
  for (const record of drawing.records()) {
    // Block records and draw order tables only list entities, which does not count as using them.
    if (record.type === "BLOCK_RECORD" || record.type === "SORTENTSTABLE") continue;
    for (const { kind, target } of pointersOf(drawing, record)) {
      if (kind === "reactor" || kind === "owns") used.add(record);
      else if (target && kind !== "owner") used.add(target);
    }
  }
  return used;
}

class Overkill {
  readonly removed = new Set<DrawingRecord>();
  readonly lengthened: DrawingRecord[] = [];
  private readonly inUse: Set<DrawingRecord>;

  constructor(
    private readonly drawing: Drawing,
    private readonly options: OverkillOptions,
  ) {
    this.inUse = entitiesInUse(drawing);
  }

  /** Erases duplicate entities, keeping the one that is drawn on top. */
  dropDuplicates(entities: readonly DrawingRecord[]): void {
    const contentOf = (record: DrawingRecord): unknown =>
      [record, ...this.drawing.subEntities(record)].map((part) => [part.type, this.comparable(part)]);
    // 3D solids, OLE objects and unknown types are skipped, since their content is not in the tags that are compared.
    const known = entities.filter(
      ({ type, tags }) => schemaFor(type) && !type.startsWith("OLE") && tags.some(([code]) => code === 10),
    );
    for (const group of groupsOf(known, (record) => [record.parent?.handle, contentOf(record)])) {
      const kept = group.findLast((record) => this.inUse.has(record)) ?? group.at(-1);
      for (const record of group) if (record !== kept && !this.inUse.has(record)) this.removed.add(record);
    }
  }

  joinLines(entities: readonly DrawingRecord[]): void {
    const lines = this.curves<Line>(entities, "line").flatMap(({ record, curve }) => {
      if (distance(curve.start, curve.end) <= this.options.tolerance) return [];
      const along = normalize(subtract(curve.end, curve.start));
      const way = (along.find((part) => Math.abs(part) > DIRECTION_STEP) ?? 0) < 0 ? negate(along) : along;
      const [start, end] = way === along ? [curve.start, curve.end] : [curve.end, curve.start];
      return { record, way, start, end, foot: addScaled(start, way, -dot(start, way)) };
    });
    const keyOf = ({ record, way, foot }: (typeof lines)[number]): unknown => [
      this.lookOf(record),
      snappedDirection(way),
      this.snapped(foot),
    ];
    for (const group of groupsOf(lines, keyOf)) {
      group.sort((a, b) => dot(a.start, a.way) - dot(b.start, a.way));
      let [first] = group;
      let end = first?.end;
      const finish = (): void => {
        if (first && end && end !== first.end)
          this.lengthened.push(replaceCurve(this.drawing, first.record, line(first.start, end)));
      };
      for (const next of group.slice(1)) {
        if (end && dot(subtract(next.start, end), next.way) <= this.options.tolerance) {
          this.removed.add(next.record);
          if (dot(subtract(next.end, end), next.way) > this.options.tolerance) end = next.end;
        } else {
          finish();
          [first, end] = [next, next.end];
        }
      }
      finish();
    }
  }

  dropCoveredArcs(entities: readonly DrawingRecord[]): void {
    const arcs = this.curves<Arc>(entities, "arc");
    const keyOf = ({ record, curve }: (typeof arcs)[number]): unknown => [
      this.lookOf(record),
      [curve.center, [curve.radius, 0, 0] as const].map((point) => this.snapped(point)),
      snappedDirection(curve.normal),
    ];
    const sweepOf = ({ startAngle, endAngle }: Arc): number => endAngle - startAngle;
    for (const group of groupsOf(arcs, keyOf)) {
      const kept: Arc[] = [];
      for (const { record, curve } of group.sort((a, b) => sweepOf(b.curve) - sweepOf(a.curve))) {
        const slack = this.options.tolerance / curve.radius;
        const covers = (other: Arc): boolean =>
          sweepOf(other) >= TAU - slack ||
          normalizeAngle(curve.startAngle - other.startAngle + slack) + sweepOf(curve) <= sweepOf(other) + 2 * slack;
        if (kept.some(covers)) this.removed.add(record);
        else kept.push(curve);
      }
    }
  }

  private curves<Kind extends Line | Arc>(
    entities: readonly DrawingRecord[],
    kind: Kind["kind"],
  ): { record: DrawingRecord; curve: Kind }[] {
    return entities.flatMap((record) => {
      const curve =
        this.removed.has(record) || this.inUse.has(record) ? undefined : editableCurve(this.drawing, record);
      return curve?.kind === kind ? { record, curve: curve as Kind } : [];
    });
  }

  private snapped(point: Vec3): number[] {
    return point.map((part) => Math.round(part / this.options.tolerance) + 0);
  }

  private lookOf(record: DrawingRecord): unknown {
    const props = Object.keys(LOOKS).filter((name) => !this.options.ignored.includes(name));
    const { tags, parent } = record;
    const looks = props.map((name) => String(getProp(this.drawing, record, name)).toUpperCase());
    return [parent?.handle, looks, numberTag(tags, 39), numberTag(tags, 60), xdataTags(tags)];
  }

  private comparable(record: DrawingRecord): Tags {
    const skipped = [...IDENTITY_CODES, ...this.options.ignored.flatMap((name) => LOOKS[name] ?? [])];
    // Each dimension has its own anonymous block, so the block's name is left out of the comparison.
    const kept = expandedTags(record).filter(
      ([code, value]) => !skipped.includes(code) && !(code === 2 && /^\*D/i.test(String(value))),
    );
    return kept.map(([code, value]) => {
      if (typeof value !== "object" || code >= 20) return [code, value];
      const isPlace = code === 10 || PLACED_BY_POINTS.test(record.type);
      return [code, String(isPlace ? this.snapped(value as Vec3) : snappedDirection(value as Vec3))];
    });
  }
}

export function overkill(
  drawing: Drawing,
  entities: readonly DrawingRecord[],
  options: OverkillOptions,
): { removed: DrawingRecord[]; lengthened: DrawingRecord[] } {
  const work = new Overkill(drawing, options);
  work.dropDuplicates(entities);
  work.joinLines(entities);
  work.dropCoveredArcs(entities);
  eraseEntities(drawing, [...work.removed]);
  return { removed: [...work.removed], lengthened: work.lengthened };
}
