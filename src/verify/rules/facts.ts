// Reads a record's properties for rules, as a drafter sees them, however the file stores them.
import { entryOf } from "../../base/lists.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { findProp, getProp, schemaOf, shownText, textsOf } from "../../drawing/objects/index.ts";
import { boundsOf, curveOf } from "../../drawing/shapes/shape.ts";
import { splitAt, xdataTags } from "../../formats/tags.ts";
import { isEmptyBox } from "../../geometry/box.ts";
import type { Curve } from "../../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint } from "../../geometry/evaluate.ts";
import { curveLength, paramAtDistance } from "../../geometry/measure.ts";
import { planView } from "../../geometry/transform.ts";
import { midpoint, type Vec3 } from "../../geometry/vector.ts";
import { parseMText } from "../../text/mtext-parse.ts";

/** A record together with the version of the drawing (before or after the run) that it is read from. */
export class Item {
  constructor(
    readonly drawing: Drawing,
    readonly record: DrawingRecord,
    /** Caches the props that were read. Pass a map only if the record cannot change. */
    readonly known?: Map<string, Fact>,
  ) {}
}

/** A value that a rule can use. Null is a value that does not exist, such as the area of a line. */
export type Fact = null | string | number | boolean | Item | readonly Fact[] | { readonly [name: string]: Fact };

export const isPoint = (fact: Fact | undefined): fact is Vec3 =>
  Array.isArray(fact) && fact.length === 3 && fact.every((axis) => typeof axis === "number");

export const curveIn = (fact: Fact | undefined): Curve | undefined =>
  fact instanceof Item ? curveOf(fact.drawing, fact.record) : undefined;

function storedProp({ drawing, record }: Item, name: string): Fact {
  return findProp(schemaOf(record), name) ? getProp(drawing, record, name) : null;
}

/** Returns a text's visible height. Formatting codes can override the stored height, so the tallest letters count. */
function shownHeight(item: Item): Fact {
  const height = storedProp(item, "height");
  const [slot] = textsOf(item.drawing, item.record);
  if (typeof height !== "number" || slot?.format !== "mtext") return height;
  const heights = parseMText(slot.content, height).flatMap((token) =>
    token.kind === "text" ? token.format.height : [],
  );
  return heights.length ? Math.max(...new Set(heights)) : height;
}

function ofCurve(read: (curve: Curve) => Fact): (item: Item) => Fact {
  return ({ drawing, record }) => {
    const curve = curveOf(drawing, record);
    return curve && curve.kind !== "ray" ? read(curve) : null;
  };
}

function ofBox(read: (min: Vec3, max: Vec3) => Fact): (item: Item) => Fact {
  return ({ drawing, record }) => {
    const box = boundsOf(drawing, record);
    return isEmptyBox(box) || ![...box.min, ...box.max].every(Number.isFinite) ? null : read(box.min, box.max);
  };
}

function attributesOf({ drawing, record }: Item): Fact {
  if (!findProp(schemaOf(record), "hasAttributes")) return storedProp(new Item(drawing, record), "attributes");
  return Object.fromEntries(textsOf(drawing, record).map((slot) => [slot.record.name.toUpperCase(), shownText(slot)]));
}

/** Extra properties for rules. Some replace ordinary props whose values depend on how an entity is stored. */
const SEEN: Readonly<Record<string, (item: Item) => Fact>> = {
  type: ({ record }) => schemaOf(record).name,
  name: (item) => storedProp(item, "effectiveName") ?? storedProp(item, "name"),
  text({ drawing, record }) {
    const slots = textsOf(drawing, record);
    return slots.length ? slots.map(shownText).join("\n") : null;
  },
  content: ({ drawing, record }) => textsOf(drawing, record)[0]?.content ?? null,
  onLayer(item) {
    const layer = item.drawing.tableEntry("LAYER", String(storedProp(item, "layer")));
    return layer ? new Item(item.drawing, layer) : null;
  },
  attributes: attributesOf,
  xdata: ({ record }) =>
    Object.fromEntries(
      splitAt(xdataTags(record.tags), 1001).map(([name, ...data]) => [
        String(name?.[1]).toUpperCase(),
        data.map(([, value]) => value),
      ]),
    ),
  height: shownHeight,
  // The elevation is read from the geometry, since a 3D polyline stores an elevation of 0 wherever it lies.
  elevation: (item) => (storedProp(item, "elevation") === null ? null : ofCurve((curve) => startPoint(curve)[2])(item)),
  position: (item) => ["position", "center", "start"].map((name) => storedProp(item, name)).find(isPoint) ?? null,
  start: (item) => ofCurve(startPoint)(item) ?? storedProp(item, "start"),
  end: (item) => ofCurve(endPoint)(item) ?? storedProp(item, "end"),
  closed: (item) => storedProp(item, "closed") ?? ofCurve(isClosed)(item),
  midpoint: ofCurve((curve) => pointAt(curve, paramAtDistance(curve, curveLength(curve) / 2))),
  planLength: ofCurve((curve) => curveLength(planView(curve))),
  low: ofBox((min) => min),
  high: ofBox((_min, max) => max),
  middle: ofBox(midpoint),
};

export const SEEN_FACTS: readonly string[] = Object.keys(SEEN);

export function factOf(item: Item, name: string): Fact {
  const read = (): Fact => (Object.hasOwn(SEEN, name) ? (SEEN[name]?.(item) ?? null) : storedProp(item, name));
  return item.known ? entryOf(item.known, name, read) : read();
}

/** Reads a property of a record, a coordinate of a point, an entry of a map or an item of a list. */
export function memberOf(owner: Fact, key: string | number): Fact {
  if (owner instanceof Item) return factOf(owner, String(key));
  if (typeof owner === "string" && key === "length") return [...owner].length;
  if (owner === null || typeof owner !== "object") return null;
  if (!Array.isArray(owner))
    return Object.entries(owner).find(([name]) => name === String(key).toUpperCase())?.[1] ?? null;
  const axis = ["x", "y", "z"].indexOf(String(key));
  return key === "length" ? owner.length : (owner.at(axis < 0 ? Number(key) : axis) ?? null);
}

/** Reads a nested property by its path, such as `position.z`, `points[0]` or `attributes.NO`. */
export const factAt = (item: Item, path: string): Fact =>
  path
    .split(/[.[\]]+/)
    .filter(Boolean)
    .reduce<Fact>(memberOf, item);

export function describeFact(fact: Fact): string {
  if (fact instanceof Item) return `${schemaOf(fact.record).name} ${fact.record.handle}`;
  if (typeof fact === "number") return String(Number(fact.toFixed(6)));
  if (Array.isArray(fact)) return `(${fact.map(describeFact).join(" ")})`;
  return fact === null ? "nil" : JSON.stringify(fact);
}
