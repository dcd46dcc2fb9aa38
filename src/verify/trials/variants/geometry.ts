// Variants of size, shape and level, at and beside the numbers that the routine and the rules hold.
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { transformEntity } from "../../../drawing/objects/transform.ts";
import { curveOf } from "../../../drawing/shapes/shape.ts";
import { curveBounds } from "../../../geometry/bounds.ts";
import { arc, type Curve, line, type Polyline, polyline } from "../../../geometry/curve.ts";
import { isClosed, startPoint } from "../../../geometry/evaluate.ts";
import { rotation, scaling, translation } from "../../../geometry/matrix.ts";
import { add, distance, ORIGIN, polar, TAU, toRadians, type Vec3, vec3 } from "../../../geometry/vector.ts";
import { factOf, Item, isPoint } from "../../rules/facts.ts";
import type { Scene } from "../scene.ts";
import { RESHAPINGS, reshapeEntity } from "../unseen/shapes.ts";
import { having, type Model, rounded, type Variant } from "./variant.ts";

const BESIDE = [0.99, 1.01];
/** A limit may be in metres where the drawing is in millimetres. */
const UNITS = [1, 1000];
const POWERS: Readonly<Record<string, number>> = { length: 1, area: 2 };
const MOST_CORNERS = 12;
const TURNS = [0.4, 45, 90, 180, 270, 359.6];

const middleOf = (record: DrawingRecord, { drawing }: Scene): Vec3 => {
  const middle = factOf(new Item(drawing, record), "middle");
  return isPoint(middle) ? middle : ORIGIN;
};

export function resize(record: DrawingRecord, scene: Scene, factor: number): void {
  scene.reshaped(record);
  transformEntity(scene.drawing, record, scaling(factor, middleOf(record, scene)));
}

/** Multiples of an eighth add up with no rounding error, so a curve made of them can be exactly as long as a limit. */
const isExact = (value: number): boolean => Number.isInteger(value * 8);
const wholeStart = (curve: Curve): Vec3 => vec3(startPoint(curve).map(Math.round));

const reshaping = (variant: Omit<Variant, "change">, reshape: (curve: Curve) => Curve | undefined): Variant => ({
  ...variant,
  change: (record, scene) => reshapeEntity(scene, record, reshape),
});

/** Reshapes a curve to exactly that length, or to a rectangle of exactly that area. */
function exactly(curve: Curve, measure: string, value: number): Curve | undefined {
  const at = (x: number, y: number): Vec3 => add(wholeStart(curve), [x, y, 0]);
  if (curve.kind === "line") return measure === "length" ? line(at(0, 0), at(value, 0)) : undefined;
  if (curve.kind !== "polyline" || curve.closed !== (measure === "area")) return undefined;
  const side = 2 ** Math.floor(Math.log2(value) / 2);
  return curve.closed
    ? polyline([at(0, 0), at(value / side, 0), at(value / side, side), at(0, side)], true)
    : polyline([at(0, 0), at(value / 2, 0), at(value / 2, value / 2)]);
}

function* sizes({ drawing, record, type, clues, mostGrowth }: Model, curve: Curve): Iterable<Variant> {
  for (const [measure, power] of Object.entries(POWERS)) {
    const now = Number(factOf(new Item(drawing, record), measure));
    if (!(now > 0) || (measure === "area" && !clues.mentions("area"))) continue;
    const growthTo = (value: number): number => (value / now) ** (1 / power);
    const fits = (value: number): boolean => growthTo(value) <= mostGrowth && growthTo(value) >= 1e-3;
    const limits = clues.numbers.flatMap((number) => UNITS.map((unit) => number * unit ** power));
    const own = power === 1 ? [0.0013, 0.037, 0.31, 3.1, 37, 370].map((factor) => now * factor) : [];
    const sized = (value: number) =>
      ({ trial: "limits", trait: "size", situation: having(type, measure, value) }) as const;
    for (const value of new Set(
      [...own, ...limits.flatMap((limit) => BESIDE.map((share) => limit * share))].map(rounded).filter(fits),
    ))
      yield {
        ...sized(value),
        expected: growthTo(value) > 0.02 ? "taken" : undefined,
        change: (each, scene) => resize(each, scene, growthTo(value)),
      };
    for (const value of new Set(
      limits.flatMap((limit) => [limit, 3 * limit]).filter((each) => isExact(each) && fits(each)),
    ))
      if (exactly(curve, measure, value)) yield reshaping(sized(value), (each) => exactly(each, measure, value));
  }
}

/** Makes a regular polygon of `count` corners that is about as large as the curve. */
function withCorners(curve: Polyline, count: number): Polyline {
  const { min, max } = curveBounds(curve);
  const corner = (at: number): Vec3 =>
    polar(min, (at * TAU) / (count + Number(!curve.closed)) + 0.2, distance(min, max) / 2);
  return polyline(
    Array.from({ length: count }, (_, at) => corner(at)),
    curve.closed,
  );
}

/** Makes an open outline whose last corner lies at `gap` from its first. */
function withGap(curve: Polyline, gap: Vec3, count: number): Polyline {
  const points = withCorners({ ...curve, closed: true }, count - 1).vertices.map(({ point }) => point);
  const start = wholeStart(polyline(points));
  return polyline([start, ...points.slice(1), add(start, gap)]);
}

const onPolyline =
  (reshape: (curve: Polyline) => Curve) =>
  (curve: Curve): Curve | undefined =>
    curve.kind === "polyline" ? reshape(curve) : undefined;

function* outlines({ type, clues }: Model, curve: Polyline): Iterable<Variant> {
  const counts = [3, 5, 7, ...clues.numbers.flatMap((number) => [number - 1, number, number + 1])];
  const corners = [...new Set(counts)].filter(
    (count) => Number.isInteger(count) && count > (curve.closed ? 2 : 1) && count <= MOST_CORNERS,
  );
  const shape = { trial: "concave", trait: "shape" } as const;
  for (const count of corners)
    yield reshaping(
      { ...shape, situation: having(type, "vertexCount", count), expected: count > 2 ? "taken" : undefined },
      onPolyline((each) => withCorners(each, count)),
    );
  const endsApart = (gap: Vec3, count: number): Variant =>
    reshaping(
      {
        trial: "closed-flag",
        trait: "shape",
        situation: messages().trials.situations.endsApart(count, rounded(distance(ORIGIN, gap))),
      },
      onPolyline((each) => withGap(each, gap, count)),
    );
  for (const count of new Set([5, ...corners.filter((each) => each > 3 && each < 6)])) yield endsApart(ORIGIN, count);
  for (const limit of curve.closed ? [] : clues.numbers.slice(0, 3)) {
    for (const share of BESIDE) yield endsApart(polar(ORIGIN, toRadians(45), limit * share), 5);
    if (isExact(limit)) yield endsApart([limit, 0, 0], 5);
  }
}

function* levels({ drawing, record, type, clues }: Model): Iterable<Variant> {
  const levelOf = (item: Item): number => Number((factOf(item, "low") as Vec3 | null)?.[2]);
  const now = levelOf(new Item(drawing, record));
  const isRead = now !== 0 || clues.mentions("elevation") || clues.mentions(".z");
  const near = clues.numbers.flatMap((number) =>
    number < 1
      ? [-1.1, -0.9, 0.9, 1.1].map((share) => now + share * number)
      : [number, -number, 3 * number].filter(isExact),
  );
  for (const level of new Set(
    [now + 3000, -now - 7.3, ...(isRead ? [0, -now, now + 0.4, now - 0.4, ...near] : [])].map(rounded),
  ))
    if (level !== now && Number.isFinite(level))
      yield {
        trial: "raised",
        trait: "level",
        situation: having(type, "Z", level),
        change(each, scene) {
          scene.reshaped(each);
          transformEntity(scene.drawing, each, translation([0, 0, level - levelOf(new Item(scene.drawing, each))]));
        },
      };
}

/** Turns the entity to point along and just beside the axes, where code that works with angles often goes wrong. */
function* turns({ drawing, record, type }: Model, curve: Curve | undefined): Iterable<Variant> {
  const now = ["angle", "rotation"]
    .map((name) => factOf(new Item(drawing, record), name))
    .find((each) => typeof each === "number");
  for (const degrees of type === "circle" || type === "point" ? [] : TURNS) {
    const variant = {
      trial: "turned",
      trait: "angle",
      situation: messages().trials.situations.turned(type, degrees),
    } as const;
    const step = (length: number): Vec3 =>
      vec3(polar(ORIGIN, toRadians(degrees), length).map((axis) => (Math.abs(axis) < 1e-6 ? 0 : axis)));
    yield curve?.kind === "line"
      ? reshaping(variant, (each) =>
          each.kind === "line" ? line(each.start, add(each.start, step(distance(each.start, each.end)))) : each,
        )
      : {
          ...variant,
          change(each, scene) {
            scene.reshaped(each);
            transformEntity(
              scene.drawing,
              each,
              rotation(toRadians(degrees - Number(now ?? 0)), middleOf(each, scene)),
            );
          },
        };
  }
}

const onLine =
  (reshape: (start: Vec3, end: Vec3, length: number) => [Vec3, Vec3] | undefined) =>
  (curve: Curve): Curve | undefined => {
    const ends = curve.kind === "line" ? reshape(curve.start, curve.end, distance(curve.start, curve.end)) : undefined;
    return ends && line(...ends);
  };
const atLevel = ([x, y]: Vec3, z: number): Vec3 => [x, y, z];

const sweeping = (from: number, to: number) => (curve: Curve) =>
  curve.kind === "arc" && !isClosed(curve)
    ? arc(curve.center, curve.radius, toRadians(from), toRadians(to))
    : undefined;
const onLevelLine = (reshape: (start: Vec3, end: Vec3) => [Vec3, Vec3] | undefined) =>
  onLine((start, end) => (start[2] === end[2] ? reshape(start, end) : undefined));

/** More changes of shape. Those with the trait `direction` change nothing that a request would choose by, so they must be taken. */
const OTHER_SHAPES = [
  { trial: "turned", name: "reversed", trait: "direction", reshape: onLevelLine((start, end) => [end, start]) },
  {
    trial: "turned",
    name: "reversed",
    reshape: onLine((start, end) => (start[2] === end[2] ? undefined : [end, start])),
  },
  {
    trial: "sloping",
    name: "mirroredLevels",
    trait: "direction",
    reshape: onLevelLine((start, end) =>
      start[2] > 0 ? [atLevel(start, -start[2]), atLevel(end, -end[2])] : undefined,
    ),
  },
  {
    trial: "sloping",
    name: "endAtZero",
    trait: "direction",
    reshape: onLevelLine((start, end) => (start[2] ? [atLevel(start, 0), end] : undefined)),
  },
  {
    trial: "sloping",
    name: "falling",
    reshape: onLine((start, end, length) => [add(start, [0, 0, 0.07 * length]), end]),
  },
  {
    trial: "sloping",
    name: "falling",
    reshape: onLine((start, end, length) => [atLevel(start, end[2] + length / 2000), end]),
  },
  { trial: "sloping", name: "plumb", reshape: onLine((start, _end, length) => [start, add(start, [0, 0, -length])]) },
  { trial: "turned", name: "acrossZero", reshape: sweeping(300, 60.7) },
  { trial: "turned", name: "acrossZero", reshape: sweeping(350, 19.3) },
] as const;

export function* geometryVariants(model: Model): Iterable<Variant> {
  const { shapes } = messages().trials;
  const curve = curveOf(model.drawing, model.record);
  yield* levels(model);
  yield* turns(model, curve);
  if (!curve || curve.kind === "ray") return;
  yield* sizes(model, curve);
  if (curve.kind === "polyline") yield* outlines(model, curve);
  for (const { trial, name, reshape, ...more } of [...RESHAPINGS, ...OTHER_SHAPES])
    if (reshape(curve))
      yield reshaping(
        { trial, trait: "shape", situation: shapes[name], expected: "trait" in more ? "taken" : undefined, ...more },
        reshape,
      );
}
