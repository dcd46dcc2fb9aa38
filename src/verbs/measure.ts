import { CadproofError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { coerce, InvalidData, type PropInputs } from "../drawing/objects/index.ts";
import { edgesOf } from "../drawing/shapes/lasso.ts";
import { curveOf, curvesOf } from "../drawing/shapes/shape.ts";
import { unitOf } from "../drawing/variables/units.ts";
import { curveBounds } from "../geometry/bounds.ts";
import { type Curve, line } from "../geometry/curve.ts";
import { curveArea, curveLength } from "../geometry/measure.ts";
import { isLoop, regionArea, regionOf } from "../geometry/region.ts";
import { gapBetweenEdges } from "../geometry/relations.ts";
import { distance, subtract, type Vec3 } from "../geometry/vector.ts";
import { unitConverter } from "../lisp/units/convert.ts";
import { usage } from "./core/arguments.ts";
import { type Paging, pageOf, rounded, unreadOf } from "./core/nodes.ts";
import { missingProp, readProps } from "./core/props.ts";
import type { Reply } from "./core/reply.ts";
import { entitiesAt } from "./core/targets.ts";
import { DWG, defineVerb, PAGING, PROPS, type Scope, SELECTOR } from "./core/verb.ts";
import { areaOf, describeSome } from "./parts/areas.ts";

const UNIT = { unit: { type: "string", aliases: ["units"], help: "such as m or m2; default: drawing units" } } as const;

const ACTIONS = {
  area: { summary: "The total area of closed curves and hatches.", props: UNIT },
  length: { summary: "The total length of curves.", props: UNIT },
  distance: {
    summary: "Between two points, or the shortest gap between entities, seen from above.",
    props: {
      from: { type: "any", help: "a point or entities; default: the selector" },
      to: { type: "any", aliases: ["with"], help: "a point or entities; not needed if the selector matches two" },
      ...UNIT,
    },
  },
  convert: {
    summary: "A value from one unit to another. With `from`, it needs no drawing.",
    props: {
      value: { type: "number", required: true },
      from: { type: "string", help: "default: the drawing's unit" },
      to: { type: "string", required: true, help: "mm cm m km in ft yd mi, m2 ft2 ha acre mu, m3, deg rad…" },
    },
  },
} as const;

const OTHER_NAMES: Readonly<Record<string, string>> = {
  毫米: "mm",
  厘米: "cm",
  米: "m",
  千米: "km",
  公里: "km",
  平方米: "m^2",
  平方毫米: "mm^2",
  公顷: "hectare",
  ha: "hectare",
  sqm: "m^2",
  sqft: "ft^2",
};
const MU_IN_A_HECTARE = 15;

function convert(value: number, from: string, to: string): number {
  const isMu = (name: string): boolean => /^(mu|亩)$/.test(name);
  const spelled = (name: string): string =>
    Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name]! : name.normalize("NFKC").replace(/\^?([23])$/, "^$1");
  const converter = unitConverter(spelled(isMu(from) ? "ha" : from), spelled(isMu(to) ? "ha" : to));
  if (!converter) throw new InvalidData(...messages().verbs.cannotConvert(from, to, ACTIONS.convert.props.to.help));
  return converter(isMu(from) ? value / MU_IN_A_HECTARE : value) * (isMu(to) ? MU_IN_A_HECTARE : 1);
}

/** Returns the unit of the reply, and the conversion to it from drawing units. */
function unitsFor(
  drawing: Drawing,
  wanted: string | undefined,
  isArea: boolean,
): { unit: string; scale(value: number): number; metric(value: number): Reply } {
  const own = unitOf(drawing) && `${unitOf(drawing)}${isArea ? "2" : ""}`;
  if (wanted && !own) throw new InvalidData(...messages().verbs.unitUnknown);
  const unit = wanted && isArea && /^(mm|cm|dm|m|km|in|ft|yd|mi)$/.test(wanted) ? `${wanted}2` : wanted;
  return {
    unit: unit ?? own ?? "drawing units",
    scale: (value) => (unit ? convert(value, own!, unit) : value),
    metric: (value) => (own ? { [isArea ? "squareMetres" : "metres"]: convert(value, own, isArea ? "m2" : "m") } : {}),
  };
}

/** Returns a loop's area. A horizontal one is measured as a region, since lobes that cross would cancel in a signed area. */
function enclosedArea(loop: Curve): number {
  const { min, max } = curveBounds(loop);
  const signed = curveArea(loop);
  if (loop.kind === "arc" || loop.kind === "ellipse" || max[2] !== min[2]) return signed;
  const covered = regionArea(regionOf([loop]));
  return Math.abs(covered - signed) > 1e-5 * covered ? covered : signed;
}

function sizeOf(drawing: Drawing, entity: DrawingRecord, isArea: boolean): number | undefined {
  const curve = curveOf(drawing, entity);
  if (!isArea) return curve && curve.kind !== "ray" ? curveLength(curve) : undefined;
  if (curve) return isLoop(curve) ? enclosedArea(curve) : undefined;
  const region = ["HATCH", "SOLID", "TRACE"].includes(entity.type) ? areaOf(drawing, entity) : undefined;
  return region && regionArea(region);
}

function total(scope: Scope, action: "area" | "length", selector: string, props: PropInputs, paging: Paging): Reply {
  const { drawing } = scope;
  const wanted = readProps(`measure ${action}`, UNIT, props).unit;
  const { unit, scale, metric } = unitsFor(drawing, wanted, action === "area");
  scope.result = entitiesAt(scope, selector);
  const sizes = scope.result.map((entity) => ({ entity, size: sizeOf(drawing, entity, action === "area") }));
  const measured = sizes.filter(({ size }) => size !== undefined);
  const skipped = sizes.filter(({ size }) => size === undefined).map(({ entity }) => entity);
  if (!measured.length) {
    const advice = action === "area" ? messages().verbs.onlyClosedHaveArea : messages().verbs.onlyCurvesHaveLength;
    throw new CadproofError("no-geometry", messages().verbs.haveNoMeasure(action, describeSome(skipped)), advice);
  }
  const sum = measured.reduce((all, { size }) => all + size!, 0);
  const { page, truncated, nextOffset } = pageOf(measured, paging);
  const items = page.map(({ entity, size }) => ({ handle: entity.handle, value: scale(size!) }));
  return {
    value: scale(sum),
    unit,
    ...metric(sum),
    count: measured.length,
    ...(skipped.length > 0 && { skipped: messages().verbs.skippedInMeasure(action, describeSome(skipped)) }),
    items,
    ...unreadOf(drawing),
    ...(truncated && { truncated, nextOffset }),
  };
}

/** Parses an input as a point if it can be one. Text such as 10,20 could also be two handles, but is read as a point. */
const asPoint = (input: unknown): Vec3 | undefined =>
  (typeof input === "object" && !(Array.isArray(input) && input.every((part) => typeof part === "string"))) ||
  /^[-+.\d\se]+([,，][-+.\d\se]+){1,2}$/.test(String(input))
    ? (coerce("from and to", { type: "point" }, input) as Vec3)
    : undefined;

function gap(scope: Scope, from: unknown, to: unknown, wanted: string | undefined): Reply {
  const [a, b] = [from, to].map((end) => {
    const point = asPoint(end);
    const curves = point
      ? [line(point, point)]
      : entitiesAt(scope, String(end)).flatMap((entity) => curvesOf(scope.drawing, entity));
    if (curves.length && curves.every(({ kind }) => kind !== "ray")) return edgesOf(curves);
    throw new CadproofError("no-geometry", messages().verbs.noKnownShape(end));
  });
  const [start, end] = [asPoint(from), asPoint(to)];
  const link = start && end ? { distance: distance(start, end), from: start, to: end } : gapBetweenEdges(a!, b!);
  const { unit, scale, metric } = unitsFor(scope.drawing, wanted, false);
  const ends = { from: link.from, to: link.to, delta: subtract(link.to, link.from) };
  return { value: scale(link.distance), unit, ...metric(link.distance), ...ends };
}

export const measure = defineVerb({
  name: "measure",
  summary:
    "Total area or length of what `selector` matches (props: unit); distance (props: from, to); convert (props: value, from, to).",
  params: {
    action: { type: "string", required: true, choices: Object.keys(ACTIONS) },
    selector: SELECTOR,
    ...PROPS,
    ...PAGING,
    ...DWG,
  },
  positional: ["action", "selector"],
  actions: ACTIONS,
  effect: "reads",
  repeatsOverSet: true,
  examples: [
    'measure area "polyline[layer=ROOM]" --prop unit=m2',
    "measure distance 2A3 --prop to=2A4",
    "measure convert --prop value=3.6 --prop from=m --prop to=mm",
  ],
  async run({ action, selector, props = {}, ...paging }, call) {
    if (action === "convert") {
      const { value, from, to } = readProps("measure convert", ACTIONS.convert.props, props);
      const converted = (unit: string | undefined): Reply => {
        if (!unit) throw new InvalidData(...messages().verbs.unitUnknown);
        return { value: Number(convert(value, unit, to).toPrecision(14)), unit: to };
      };
      return from ? converted(from) : call.withDrawing(({ drawing }) => converted(unitOf(drawing)));
    }
    if (action !== "distance") {
      if (!selector) throw usage(...messages().verbs.measureNeedsSelector(action));
      return call.withDrawing((scope) => rounded(total(scope, action as "area" | "length", selector, props, paging)));
    }
    const { from = selector, to, unit } = readProps("measure distance", ACTIONS.distance.props, props);
    if (from === undefined) throw missingProp("measure distance", messages().verbs.fromOrSelector);
    if (to === undefined) {
      return call.withDrawing((scope) => {
        const [first, second, third] = entitiesAt(scope, String(from));
        if (!second || third) throw missingProp("measure distance", messages().verbs.toOrSelector);
        return rounded(gap(scope, first!.handle, second.handle, unit));
      });
    }
    const [start, end] = [asPoint(from), asPoint(to)];
    if (start && end && !unit && !call.dwg && !call.session.current)
      return rounded({ value: distance(start, end), delta: subtract(end, start) });
    return call.withDrawing((scope) => rounded(gap(scope, from, to, unit)));
  },
});
