// Describes an entity by what a drafter sees, however it is stored: world geometry, displayed text and names.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { blocksOf, can, isDimension, isInsert, schemaOf } from "../../drawing/objects/index.ts";
import { curveOf, curvesOf } from "../../drawing/shapes/shape.ts";
import { kindOfCode } from "../../formats/group-codes.ts";
import { type Tags, xdataTags } from "../../formats/tags.ts";
import type { Curve } from "../../geometry/curve.ts";
import { endPoint, isClosed, pointAtShare, startPoint } from "../../geometry/evaluate.ts";
import { multiply, ocs, rotation } from "../../geometry/matrix.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { distance, negate, toRadians, type Vec3, Z_AXIS } from "../../geometry/vector.ts";
import { type Fact, factOf, Item, isPoint } from "../rules/facts.ts";
import { Bag, type Datum, type Fields, Place } from "./datum.ts";

export type Meaning = Fields & { readonly type: string };

const LOOK = ["layer", "color", "linetype", "linetypeScale", "lineWeight", "transparency", "visible", "space"];
const OF_TEXT = [
  "text",
  "height",
  "position",
  "alignment",
  "attachment",
  "width",
  "widthFactor",
  "style",
  "tag",
  "invisible",
  "backgroundFill",
  "lineSpacing",
];
const OF_DIMENSION = ["kind", "measurement", "text", "style", "textPosition"];
const OF_OTHERS = ["text", "position", "pattern", "scale", "angle", "style", "area", "locked", "on", "frozenLayers"];
const NAMES = new Set(["layer", "linetype", "style", "name", "tag", "pattern"]);
const SHARES = [0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1];

const rounded = (value: unknown): unknown => (typeof value === "number" ? Math.round(value * 1e6) / 1e6 + 0 : value);

/** Serialises a record's tags for comparison, without handles or anonymous block names, which vary between runs. */
export function contentOf(tags: Tags): string {
  return tags
    .filter(([code, value]) => kindOfCode(code) !== "handle" && !(code === 2 && String(value).startsWith("*")))
    .map(([code, value]) => `${code}=${typeof value === "object" ? value.map(rounded) : rounded(value)}`)
    .join("|");
}

const datumOf = (name: string, fact: Fact): Datum =>
  isPoint(fact) ? new Place(fact) : NAMES.has(name) ? String(fact).toUpperCase() : (fact as Datum);

function fieldsOf(item: Item, names: readonly string[]): Fields {
  const fields: Record<string, Datum> = {};
  for (const name of names) {
    const fact = factOf(item, name);
    if (fact !== null) fields[name] = datumOf(name, fact);
  }
  return fields;
}

/** Splits a curve into segments, each described so that its direction does not matter. */
function piecesOf(curve: Curve): Datum[] {
  if (curve.kind === "polyline") return segmentsOf(curve).flatMap(piecesOf);
  if (curve.kind === "ray") return [[new Place(curve.origin), new Place(curve.direction, true)]];
  if (curve.kind === "arc" && isClosed(curve)) return [[new Place(curve.center), curve.radius]];
  if (curve.kind === "line" && distance(curve.start, curve.end) < 1e-9) return [];
  if (curve.kind === "line") return [new Bag([new Place(curve.start), new Place(curve.end)])];
  if (curve.kind === "arc")
    return [new Bag([startPoint(curve), pointAtShare(curve, 0.5), endPoint(curve)].map((point) => new Place(point)))];
  return [new Bag(SHARES.map((share) => new Place(pointAtShare(curve, share))))];
}

const shapeIn = (curves: readonly Curve[]): Bag => new Bag(curves.flatMap(piecesOf));

/** Describes a text's orientation: the direction of its baseline, and the direction that is up for its letters. */
function readingOf(item: Item): Fields {
  const normal = factOf(item, "normal");
  const { x, y } = multiply(
    ocs(isPoint(normal) ? normal : Z_AXIS),
    rotation(toRadians(Number(factOf(item, "rotation")))),
  );
  const way = (axis: Vec3, flag: string): Place => new Place(factOf(item, flag) ? negate(axis) : axis, true);
  return { direction: [way(x, "backward"), way(y, "upsideDown")] };
}

function insertFields(item: Item): Fields {
  const { drawing, record } = item;
  const shown = blocksOf(drawing, record);
  const axes = shown[0] ? [shown[0].matrix.x, shown[0].matrix.y] : [];
  const attributes: Record<string, Datum> = {};
  for (const attribute of drawing.subEntities(record)) {
    let tag = attribute.name.toUpperCase();
    while (tag in attributes) tag += "+";
    attributes[tag] = meaningOf(drawing, attribute);
  }
  return {
    ...fieldsOf(item, ["name", "position"]),
    direction: axes.map((axis) => new Place(axis, true)),
    copies: ["rows", "columns"].map((prop) => Math.max(1, Number(factOf(item, prop)))),
    attributes,
  };
}

function ownFields(item: Item): Fields {
  const { drawing, record } = item;
  if (isInsert(record)) return insertFields(item);
  if (can(record, "placeText")) return { ...fieldsOf(item, OF_TEXT), ...readingOf(item) };
  if (isDimension(record))
    return {
      ...fieldsOf(item, OF_DIMENSION),
      ends: new Bag(Object.values(fieldsOf(item, ["start", "end"])) as Datum[]),
    };
  const curve = curveOf(drawing, record);
  if (!curve) return { ...fieldsOf(item, OF_OTHERS), shape: shapeIn(curvesOf(drawing, record)) };
  const widths =
    curve.kind === "polyline"
      ? curve.vertices.flatMap(({ startWidth = 0, endWidth = 0 }) => [startWidth, endWidth])
      : [];
  return {
    shape: shapeIn([curve]),
    closed: isClosed(curve),
    width: widths.reduce((a, b) => Math.max(a, b), 0),
    thickness: Math.abs(Number(factOf(item, "thickness"))),
  };
}

export function meaningOf(drawing: Drawing, record: DrawingRecord): Meaning {
  const item = new Item(drawing, record);
  return {
    type: schemaOf(record).name,
    ...fieldsOf(item, LOOK),
    ...ownFields(item),
    xdata: contentOf(xdataTags(record.tags)),
  };
}
