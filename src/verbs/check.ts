import { CadproofError } from "../base/errors.ts";
import { firstOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import type { DrawingRecord } from "../drawing/drawing.ts";
import { InvalidData, isInsert, type PropInputs } from "../drawing/objects/index.ts";
import { edgesOf } from "../drawing/shapes/lasso.ts";
import { curvesOf } from "../drawing/shapes/shape.ts";
import type { Box } from "../geometry/box.ts";
import { nearPairs } from "../geometry/box-pairs.ts";
import { pointAtShare } from "../geometry/evaluate.ts";
import { minimumBy } from "../geometry/numeric.ts";
import { combineRegions, distanceToEdges, overlapArea, placeEdges, type Region } from "../geometry/region.ts";
import { containment, distanceOutside, protrusionOf, regionDistance, sharedLength } from "../geometry/relations.ts";
import { segmentLength, segmentStart } from "../geometry/segments.ts";
import { usage } from "./core/arguments.ts";
import { pageOf, rounded, unreadOf } from "./core/nodes.ts";
import { type Action, readProps, type Values } from "./core/props.ts";
import { entitiesAt } from "./core/targets.ts";
import { DWG, defineVerb, PAGING, PROPS, type PropSpecs, type Scope, SELECTOR } from "./core/verb.ts";
import { areaOf, describeSome, requireAreas } from "./parts/areas.ts";
import { departuresOf, describeDepartures, openTemplate, STANDARD_PROPS } from "./upkeep/standards.ts";

interface Verdict {
  failures: object[];
  /** The measurements to show when nothing failed. */
  evidence?: object[];
  warning?: string;
}

type Check = Action<(scope: Scope, entities: DrawingRecord[], props: PropInputs, name: string) => Verdict>;

function defineCheck<const Specs extends PropSpecs>(
  summary: string,
  props: Specs,
  run: (scope: Scope, entities: DrawingRecord[], values: Values<Specs>) => Verdict,
): Check {
  return {
    summary,
    props,
    run: (scope, entities, inputs, name) => run(scope, entities, readProps(`check ${name}`, props, inputs, scope)),
  };
}

interface Shape {
  record: DrawingRecord;
  region: Region;
}

function shapesOf({ drawing }: Scope, records: readonly DrawingRecord[]): Shape[] {
  return requireAreas(drawing, records).map((region, i) => ({ record: records[i]!, region }));
}

/** Yields the pairs of different entities in one space whose boxes come within `margin`. */
function* neighbours(first: readonly Shape[], second: readonly Shape[], margin = 0): Generator<[Shape, Shape]> {
  const boxes = (shapes: readonly Shape[]) => shapes.map(({ region }) => region.box);
  for (const [i, j] of nearPairs(boxes(first), boxes(second), margin)) {
    const [a, b] = [first[i]!, second[j]!];
    if (a.record !== b.record && a.record.parent === b.record.parent) yield [a, b];
  }
}

/** Throws if a check has nothing in the same space to compare with, since it would then always pass. */
function requirePartners(entities: readonly DrawingRecord[], others: readonly DrawingRecord[]): void {
  const spaces = new Set(others.map(({ parent }) => parent));
  const alone = entities.filter(({ parent }) => !spaces.has(parent));
  if (alone.length) {
    throw new CadproofError("no-match", ...messages().verbs.nothingInSameSpace(describeSome(alone)));
  }
  if (new Set([...entities, ...others]).size === 1)
    throw new CadproofError("no-match", ...messages().verbs.withIsItself);
}

/** Whether two regions' boxes overlap by more than touching. This rules out most neighbours in a plan at once. */
const boxesShareArea = ({ box: a }: Region, { box: b }: Region): boolean =>
  [0, 1].every((axis) => Math.min(a.max[axis]!, b.max[axis]!) > Math.max(a.min[axis]!, b.min[axis]!));
const overlapOf = (a: Shape, b: Shape): number =>
  boxesShareArea(a.region, b.region) ? overlapArea(a.region, b.region) : 0;

const overlap = defineCheck(
  "PASS if none overlap. A shared edge is no overlap. Each failing pair comes with its area.",
  {
    with: { type: "entities", help: "compare with these, not with each other" },
    tolerance: { type: "number", aliases: ["minArea"], help: "an area that does not count" },
  },
  (scope, entities, { with: others, tolerance = 0 }) => {
    const shapes = shapesOf(scope, entities);
    if (others) requirePartners(entities, others);
    const [own, opposite] = [new Set(entities), new Set(others ?? entities)];
    const failures: { a: string; b: string; area: number }[] = [];
    for (const [a, b] of neighbours(shapes, others ? shapesOf(scope, others) : shapes)) {
      const comesTwice = own.has(b.record) && opposite.has(a.record);
      const area = comesTwice && a.record.order > b.record.order ? 0 : overlapOf(a, b);
      if (area > Math.max(0, tolerance)) failures.push({ a: a.record.handle, b: b.record.handle, area });
    }
    const isAlone = !others && new Set(entities.map(({ parent }) => parent)).size === entities.length;
    failures.sort((p, q) => q.area - p.area);
    return { failures, ...(isAlone && { warning: messages().verbs.nothingCompared }) };
  },
);

const adjacent = defineCheck(
  "PASS if each faces one of the others along a stretch of edge, at most `gap` away, and overlaps none. Meeting at a corner is not enough.",
  {
    with: { type: "entities", help: "default: the others that were selected" },
    gap: { type: "number", help: "the wall's thickness; default 0" },
    minLength: { type: "number", help: "of the shared stretch" },
  },
  (scope, entities, { with: others, gap = 0, minLength = 0 }) => {
    if (gap < 0) throw new InvalidData(messages().verbs.negativeGap);
    const shapes = shapesOf(scope, entities);
    const candidates = others ? shapesOf(scope, others) : shapes;
    const near = new Map(shapes.map((shape) => [shape, [] as Shape[]]));
    for (const [a, b] of neighbours(shapes, candidates, gap + 1e-6)) near.get(a)!.push(b);
    const relations = shapes.map((a) => {
      const relation = (b: Shape) => ({
        a: a.record.handle,
        b: b.record.handle,
        distance: regionDistance(a.region, b.region),
        sharedLength: sharedLength(a.region, b.region, gap),
        overlapArea: overlapOf(a, b),
      });
      const close = near.get(a)!.map(relation);
      const best =
        close.find(({ overlapArea }) => overlapArea > 0) ?? minimumBy(close, ({ sharedLength }) => -sharedLength);
      if (best) return best;
      const inSpace = candidates.filter(({ record }) => record !== a.record && record.parent === a.record.parent);
      const gapAlong = ({ min, max }: Box, axis: 0 | 1): number =>
        Math.max(0, min[axis] - a.region.box.max[axis], a.region.box.min[axis] - max[axis]);
      const nearest = minimumBy(inSpace, ({ region: { box } }) => Math.hypot(gapAlong(box, 0), gapAlong(box, 1)));
      if (nearest) return relation(nearest);
      throw new CadproofError("missing-property", ...messages().verbs.noNeighbour(a.record.handle));
    });
    const reasonOf = ({ overlapArea, distance, sharedLength }: (typeof relations)[number]): string | undefined => {
      if (overlapArea > 0) return messages().verbs.theyOverlap;
      if (sharedLength > 0) return sharedLength < minLength - 1e-6 ? messages().verbs.sharedStretchTooShort : undefined;
      return distance > gap + 1e-6 ? messages().verbs.fartherThanGap : messages().verbs.meetAtCorner;
    };
    const failures = relations.filter(reasonOf).map((relation) => ({ ...relation, reason: reasonOf(relation) }));
    return { failures, evidence: relations };
  },
);

/** Whether a region covers one of the boundary's holes. It can do so while its own outline stays inside the boundary. */
function coversHole(region: Region, boundary: Region, tolerance: number): boolean {
  const covered = placeEdges(boundary.edges, region, region.tolerance).filter(([, place]) => place === "inside");
  const depths = covered.map(([edge]) => distanceToEdges(region.edges, pointAtShare(edge, 0.5)));
  return depths.some((depth) => depth > tolerance + region.tolerance);
}

const inside = defineCheck(
  "PASS if each lies within the boundary or on it. Each failure comes with how far out it reaches, and where.",
  {
    boundary: { type: "entities", required: true, aliases: ["with", "in"], help: "several count as their union" },
    tolerance: { type: "number", help: "a distance that does not count" },
  },
  ({ drawing }, entities, { boundary, tolerance = 0 }) => {
    const limit = requireAreas(drawing, boundary).reduce((all, region) => combineRegions(all, region, "union"));
    const subjects = entities.filter((entity) => !boundary.includes(entity));
    if (!subjects.length) throw new CadproofError("no-match", ...messages().verbs.onlyBoundarySelected);
    const space = firstOf(boundary).parent;
    const unknown = subjects.filter((entity) => !curvesOf(drawing, entity).length || entity.parent !== space);
    if (unknown.length)
      throw new CadproofError("no-geometry", ...messages().verbs.notComparable(describeSome(unknown)));
    const failures = subjects.flatMap((entity): object[] => {
      const { handle } = entity;
      const curves = curvesOf(drawing, entity);
      if (curves.some(({ kind }) => kind === "ray")) return [{ handle, reason: messages().verbs.isEndless }];
      const edges = edgesOf(curves);
      const dots = edges.filter((edge) => segmentLength(edge) === 0).map(segmentStart);
      const reaches = [
        protrusionOf(edges.filter(segmentLength), limit) ?? [],
        dots.map((point) => ({ point, distance: distanceOutside(limit, point) })),
      ].flat();
      const farthest = minimumBy(reaches, ({ distance }) => -distance);
      const region = isInsert(entity) ? undefined : areaOf(drawing, entity);
      const outsideArea = region && containment(region, limit).outsideArea;
      const isOut =
        (farthest?.distance ?? 0) > tolerance ||
        Boolean(region && outsideArea && (!farthest?.distance || coversHole(region, limit, tolerance)));
      return isOut ? [{ handle, distance: farthest?.distance ?? 0, at: farthest?.point, outsideArea }] : [];
    });
    return { failures };
  },
);

const CHECKS: Readonly<Record<string, Check>> = { overlap, adjacent, inside };

async function verdictOf(scope: Scope, action: string, props: PropInputs, selector?: string): Promise<Verdict> {
  const { drawing } = scope;
  const geometric = CHECKS[action];
  if (geometric && !selector)
    throw usage(messages().verbs.needs("check", "selector"), messages().verbs.seeHelp("check"));
  if (!geometric && (selector ?? "/") !== "/") throw usage(...messages().sets.wholeDrawing("check standards"));
  scope.result = geometric && selector ? entitiesAt(scope, selector) : drawing.entities();
  if (geometric) return geometric.run(scope, scope.result, props, action);
  const { against, byLayer } = readProps("check standards", STANDARD_PROPS, props);
  return { failures: describeDepartures(drawing, departuresOf(drawing, await openTemplate(scope, against), byLayer)) };
}

export const check = defineVerb({
  name: "check",
  summary:
    "PASS or FAIL on true geometry. overlap: none overlap. adjacent: props with, gap. inside: props boundary. standards: props against, a template; no selector. A FAIL rolls back a batch.",
  params: {
    action: { type: "string", required: true, choices: [...Object.keys(CHECKS), "standards"] },
    selector: SELECTOR,
    ...PROPS,
    ...PAGING,
    ...DWG,
  },
  positional: ["action", "selector"],
  actions: {
    ...CHECKS,
    standards: {
      summary: "PASS if the layers and styles are the template's, and entities are ByLayer.",
      props: STANDARD_PROPS,
    },
  },
  repeatsOverSet: true,
  effect: "reads",
  examples: [
    'check overlap "polyline[layer=ROOM]"',
    "check adjacent 2A3 --prop with=2A4 --prop gap=240",
    'check inside "polyline[layer=ROOM]" --prop boundary=2A0',
  ],
  run: ({ action, selector, props = {}, ...paging }, call) =>
    call.withDrawing(async (scope) => {
      const { failures, evidence = [], warning } = await verdictOf(scope, action, props, selector);
      const ok = failures.length === 0;
      const { page, truncated, nextOffset } = pageOf(ok ? evidence : failures, paging);
      return {
        ok,
        result: ok ? "PASS" : "FAIL",
        checked: scope.result.length,
        failures: failures.length,
        details: rounded(page),
        ...(truncated && { truncated, nextOffset }),
        ...(warning && { warning }),
        ...unreadOf(scope.drawing),
      };
    }),
});
