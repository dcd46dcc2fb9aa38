import { messages } from "../base/messages/messages.ts";
import { namedChanges } from "../drawing/diff/changes.ts";
import { type DrawingRecord, isMainEntity } from "../drawing/drawing.ts";
import { updateFields } from "../drawing/fields/texts.ts";
import { requireCurve } from "../drawing/objects/curve-records.ts";
import { CannotEdit, InvalidData, type PropInputs, updateDependants } from "../drawing/objects/index.ts";
import { curvesOf, extentsOf } from "../drawing/shapes/shape.ts";
import { arrayPolar, arrayRectangular } from "../editing/array.ts";
import { explodeEntity } from "../editing/explode.ts";
import { type CornerStyle, cornerEntities, cornerPolyline } from "../editing/fillet.ts";
import { joinEntities } from "../editing/join.ts";
import { offsetEntity, offsetToward } from "../editing/offset.ts";
import { copyTransformed, transformEntities } from "../editing/transform.ts";
import { breakEntity, extendEntity, trimEntity } from "../editing/trim.ts";
import { type BindType, detachXref, setXrefLoaded } from "../editing/xrefs.ts";
import { distanceToCurve } from "../geometry/closest.ts";
import type { Curve } from "../geometry/curve.ts";
import { endPoint, pointAtShare, startPoint } from "../geometry/evaluate.ts";
import { mirroring, rotation, transformVector } from "../geometry/matrix.ts";
import { sweptArea } from "../geometry/measure.ts";
import { isLoop } from "../geometry/region.ts";
import { midpoint, samePoint, toRadians, type Vec3 } from "../geometry/vector.ts";
import { requireUnlocked } from "./core/guards.ts";
import { madeReply } from "./core/nodes.ts";
import { type Action, missingProp, readProps, type Values } from "./core/props.ts";
import { entitiesAt, requireTarget } from "./core/targets.ts";
import { CHANGING, DRY_RUN, defineVerb, PATH, PROPS, type PropSpecs, type Scope, TABLE_ENCODING } from "./core/verb.ts";
import { bindXref, reloadXref, requireXref } from "./parts/xrefs.ts";
import { UPKEEP } from "./upkeep/actions.ts";

/** One action of the `edit` verb. It returns the records that it made or changed. */
type Edit = Action<
  (scope: Scope, path: string, props: PropInputs, name: string) => DrawingRecord[] | Promise<DrawingRecord[]>
>;

function onEntities<const Specs extends PropSpecs>(
  summary: string,
  props: Specs,
  run: (scope: Scope, entities: DrawingRecord[], values: Values<Specs>) => DrawingRecord[],
): Edit {
  return {
    summary,
    props,
    run(scope, path, inputs, name) {
      const values = readProps(`edit ${name}`, props, inputs, scope);
      const entities = entitiesAt(scope, path);
      requireUnlocked(scope, entities);
      return run(scope, entities, values);
    },
  };
}

function onXrefs(
  summary: string,
  act: (scope: Scope, xref: DrawingRecord, values: PropInputs) => void | Promise<void>,
  props: PropSpecs = {},
): Edit {
  return {
    summary,
    props,
    async run(scope, path, inputs, name) {
      const values = readProps(`edit ${name}`, props, inputs);
      const { records } = requireTarget(scope, path);
      for (const record of records) {
        requireXref(scope.drawing, record);
        await act(scope, record, values);
      }
      return records.filter((record) => !record.erased);
    },
  };
}

/** Converts a side's name to a sign: 1 for the right of the curve's direction, and -1 for the left. */
function sideSign(curve: Curve, side: string): number {
  if (side === "left" || side === "right") return side === "right" ? 1 : -1;
  if (!isLoop(curve) && curve.kind !== "arc") throw new CannotEdit(...messages().verbs.openCurveHasNoSide(side));
  return (sweptArea(curve, startPoint(curve))[2] >= 0 ? 1 : -1) * (side === "outside" ? 1 : -1);
}

const SHOWN_FIELDS = 10;

const OFFSET_PROPS = {
  distance: { type: "number", help: "negative for the other side" },
  side: {
    type: "any",
    help: "outside (default for closed curves and arcs), inside, left (default for others), right; or a point",
  },
  toward: {
    type: "point",
    aliases: ["through", "point"],
    help: "a point on the wanted side; without distance, the offset goes through it",
  },
} as const;

function offset({ drawing }: Scope, entity: DrawingRecord, values: Values<typeof OFFSET_PROPS>): DrawingRecord[] {
  const { distance, side, toward } = values;
  const isMeant = (option: string): boolean => option === side || `${option.slice(0, -4)}ward` === side;
  const word = ["outside", "inside", "left", "right"].find(isMeant);
  const point =
    toward ??
    (side === undefined || word ? undefined : readProps("edit offset", { side: { type: "point" } }, { side }).side);
  const curve = requireCurve(drawing, entity, "offset");
  if (distance === 0 || (!point && !distance)) throw missingProp("edit offset", messages().verbs.aDistance);
  const usualSide = isLoop(curve) || curve.kind === "arc" ? "outside" : "left";
  const made = point
    ? offsetToward(drawing, entity, point, distance && Math.abs(distance))
    : offsetEntity(drawing, entity, distance! * sideSign(curve, word ?? usualSide));
  if (made.length) return made;
  throw new CannotEdit(messages().verbs.tooSmallToOffset(entity.handle));
}

const ARRAY_PROPS = {
  rows: { type: "integer" },
  columns: { type: "integer", aliases: ["cols"] },
  rowSpacing: { type: "number", aliases: ["dy"] },
  columnSpacing: { type: "number", aliases: ["colSpacing", "dx"] },
  count: { type: "integer", help: "with center, a polar array; with step, a row. It includes the original" },
  center: { type: "point" },
  angle: {
    type: "angle",
    aliases: ["fill", "fillAngle"],
    help: "that a polar array fills, default 360; or a grid's turn",
  },
  rotateItems: { type: "boolean", help: "false keeps the copies of a polar array upright" },
  step: { type: "point" },
} as const;

function array({ drawing }: Scope, entities: DrawingRecord[], values: Values<typeof ARRAY_PROPS>): DrawingRecord[] {
  const { rows = 1, columns = 1, rowSpacing = 0, columnSpacing = 0, count, center, angle, step } = values;
  if (Math.min(rows, columns, count ?? 1) < 1) throw new InvalidData(messages().verbs.countsFromOne);
  if (count && center) {
    const box = values.rotateItems === false ? extentsOf(drawing, entities) : undefined;
    const uprightAt = box && midpoint(box.min, box.max);
    return arrayPolar(drawing, entities, { center, count, fill: toRadians(angle ?? 360), uprightAt });
  }
  if (count && step) return arrayRectangular(drawing, entities, [{ count, step }]);
  if (rows * columns < 2 || (rows > 1 && !rowSpacing) || (columns > 1 && !columnSpacing)) {
    throw missingProp("edit array", messages().verbs.arrayProps);
  }
  const turn = rotation(toRadians(angle ?? 0));
  return arrayRectangular(drawing, entities, [
    { count: columns, step: transformVector(turn, [columnSpacing, 0, 0]) },
    { count: rows, step: transformVector(turn, [0, rowSpacing, 0]) },
  ]);
}

const EDGES = {
  type: "entities",
  aliases: ["edge", "with", "boundary", "to", "by"],
  help: "default: every other entity of its space",
} as const;
const edgesFor = ({ drawing }: Scope, entity: DrawingRecord, edges: DrawingRecord[] | undefined): DrawingRecord[] =>
  (edges ?? drawing.entities(entity.parent)).filter((edge) => edge !== entity);

function nearerEnd({ drawing }: Scope, entity: DrawingRecord, edges: DrawingRecord[]): Vec3 {
  const curve = requireCurve(drawing, entity, "extend");
  const targets = edges.flatMap((edge) => curvesOf(drawing, edge));
  const gap = (end: Vec3): number =>
    targets.reduce((least, target) => Math.min(least, distanceToCurve(target, end) || Infinity), Infinity);
  return gap(startPoint(curve)) < gap(endPoint(curve)) ? startPoint(curve) : endPoint(curve);
}

const CORNER_PROPS = {
  with: { type: "entities", help: "the second curve; without it, every corner of a polyline" },
  at: { type: "points", aliases: ["picks"], help: "a point on the part of each that stays; default: their middles" },
  trim: { type: "boolean", help: "default true" },
} as const;

function corner(
  scope: Scope,
  given: DrawingRecord[],
  values: Values<typeof CORNER_PROPS>,
  style: CornerStyle,
): DrawingRecord[] {
  const { drawing } = scope;
  if (Object.values(style).some((size) => size < 0)) throw new InvalidData(messages().verbs.negativeSize);
  const entities = [...given, ...(values.with ?? [])];
  requireUnlocked(scope, entities);
  if (!values.with && !values.at && entities.every(({ type }) => type.endsWith("POLYLINE"))) {
    for (const polyline of entities) {
      const { done, tooShort } = cornerPolyline(drawing, polyline, style);
      if (tooShort) throw new CannotEdit(...messages().verbs.cornersTooShort(tooShort, polyline.handle));
      if (!done) throw new CannotEdit(messages().verbs.noCorner(polyline.handle));
    }
    return entities;
  }
  if (entities.length > 2 || (entities.length < 2 && values.at?.length !== 2))
    throw new CannotEdit(...messages().verbs.cornerNeedsTwo(entities.length));
  const [first, second] = [0, 1].map((i) => {
    const record = entities[i] ?? entities[0]!;
    return { record, pick: values.at?.[i] ?? pointAtShare(requireCurve(drawing, record, "fillet"), 0.5) };
  });
  const link = cornerEntities(drawing, first!, second!, style, values.trim);
  return link ? [link] : entities.filter((entity) => !entity.erased);
}

const ACTIONS: Readonly<Record<string, Edit>> = {
  offset: onEntities("Add parallel curves.", OFFSET_PROPS, (scope, entities, values) =>
    entities.flatMap((entity) => offset(scope, entity, values)),
  ),
  mirror: onEntities(
    "Add mirrored copies.",
    {
      axis: { type: "points", required: true, aliases: ["line", "points"], help: "two points" },
      keep: { type: "boolean", aliases: ["copy"], help: "false mirrors the originals" },
    },
    ({ drawing }, entities, { axis: [a, b, surplus], keep = true }) => {
      if (!a || !b || surplus || samePoint(a, b)) throw new InvalidData(...messages().verbs.badAxis);
      return (keep ? copyTransformed : transformEntities)(drawing, entities, mirroring(a, b));
    },
  ),
  array: onEntities("Add copies in a grid, a row or a circle.", ARRAY_PROPS, array),
  explode: onEntities(
    "Replace inserts, polylines, dimensions and hatches with their parts.",
    {},
    ({ drawing }, entities) => entities.flatMap((entity) => explodeEntity(drawing, entity)),
  ),
  break: onEntities(
    "Cut a curve at a point, or take out the part between two.",
    {
      at: { type: "points", required: true, aliases: ["from", "point", "start"], help: "one point, or two" },
      to: { type: "point", aliases: ["end"] },
    },
    ({ drawing }, entities, { at, to }) => {
      const [first, second, surplus] = to ? [...at, to] : at;
      if (!first || surplus) throw missingProp("edit break", "at");
      return entities.flatMap((entity) => breakEntity(drawing, entity, first, second));
    },
  ),
  join: onEntities(
    "Join curves that meet end to end.",
    {
      with: { type: "entities" },
      gap: { type: "number", aliases: ["fuzz", "tolerance"], help: "ends this far apart still meet" },
    },
    (scope, entities, { with: others = [], gap }) => {
      requireUnlocked(scope, others);
      const joined = joinEntities(scope.drawing, [...new Set([...entities, ...others])], { fuzz: gap });
      if (joined.length) return joined;
      throw new CannotEdit(...messages().verbs.noneMeet);
    },
  ),
  trim: onEntities(
    "Cut a curve back to edges.",
    { at: { type: "point", required: true, aliases: ["pick", "point"], help: "on the part to remove" }, edges: EDGES },
    (scope, entities, { at, edges }) =>
      entities.flatMap((entity) => trimEntity(scope.drawing, entity, at, edgesFor(scope, entity, edges))),
  ),
  extend: onEntities(
    "Lengthen a curve up to an edge.",
    {
      edges: EDGES,
      at: {
        type: "point",
        aliases: ["pick", "point"],
        help: "near the end to extend; default: the end nearer to the edges",
      },
    },
    (scope, entities, { at, edges }) =>
      entities.map((entity) => {
        const limits = edgesFor(scope, entity, edges);
        return extendEntity(scope.drawing, entity, at ?? nearerEnd(scope, entity, limits), limits);
      }),
  ),
  fillet: onEntities(
    "Round a corner.",
    { radius: { type: "number", required: true }, ...CORNER_PROPS },
    (scope, entities, values) => corner(scope, entities, values, { radius: values.radius }),
  ),
  chamfer: onEntities(
    "Bevel a corner.",
    {
      distance: { type: "number", required: true, aliases: ["distance1", "d1"] },
      distance2: { type: "number", aliases: ["d2"], help: "along the second curve; default: the same" },
      ...CORNER_PROPS,
    },
    (scope, entities, values) =>
      corner(scope, entities, values, { first: values.distance, second: values.distance2 ?? values.distance }),
  ),
  reload: onXrefs("Check that an xref's file reads, and mark it loaded.", reloadXref),
  unload: onXrefs("Keep an xref attached, and stop showing it.", ({ drawing }, xref) =>
    setXrefLoaded(drawing, xref, false),
  ),
  bind: onXrefs(
    "Make an xref an ordinary block.",
    (scope, xref, { type }) => bindXref(scope, xref, type as BindType | undefined),
    {
      type: {
        type: "string",
        choices: ["bind", "insert"],
        aliases: ["bindType"],
        help: "bind (default) names its layers NAME$0$LAYER; insert merges them",
      },
    },
  ),
  "update-fields": {
    summary: "Evaluate the fields of these entities, or with / all of them.",
    props: {},
    run(scope, path, inputs, name) {
      readProps(`edit ${name}`, {}, inputs);
      const { drawing } = scope;
      const start = drawing.journal.mark();
      const { evaluated, unsupported } = updateFields(drawing, path === "/" ? undefined : entitiesAt(scope, path));
      const shown = unsupported.slice(0, SHOWN_FIELDS).map(({ holder, reason }) => ({ handle: holder.handle, reason }));
      scope.notes = { evaluated, ...(shown.length > 0 && { kept: unsupported.length, unsupported: shown }) };
      return namedChanges(drawing, start).flatMap(({ record }) => (isMainEntity(record) ? record : []));
    },
  },
  detach: onXrefs("Remove an xref with its inserts.", ({ drawing }, xref) => detachXref(drawing, xref)),
};

/** Splits a path into targets, each with its pick point if it has one: `8D@x,y` is entity 8D picked at x,y. */
function picksOf(path: string, action: string): [target: string, pick: PropInputs][] {
  const picks = path.split(";").map((part) => /^\s*([0-9a-f]+|\$\d+|\/.+\])@([-+.\d][-+.,\de\s]*)$/i.exec(part));
  if (!picks.every((pick) => pick !== null)) return [[path, {}]];
  const joined = (group: number): string => picks.map((pick) => pick[group]).join(";");
  if (action === "fillet" || action === "chamfer") return [[joined(1), { at: joined(2) }]];
  return picks.map(([, target = "", at]) => [target, { at }]);
}

export const edit = defineVerb({
  name: "edit",
  summary:
    "Drafting operations on entities; reload, bind or detach on xrefs; upkeep on /, where dwg may be a folder. `help edit ACTION` lists the props.",
  params: {
    action: { type: "string", required: true, choices: Object.keys({ ...ACTIONS, ...UPKEEP }) },
    path: { ...PATH, required: true },
    ...PROPS,
    ...CHANGING,
    ...DRY_RUN,
    ...TABLE_ENCODING,
  },
  positional: ["action", "path"],
  actions: { ...ACTIONS, ...UPKEEP },
  repeatsOverSet: true,
  effect: "changes-drawing",
  examples: [
    "edit offset 2A3 --prop distance=240 --prop side=inside",
    "edit trim 2A3 --prop edges=2A4 --prop at=900,0",
    "edit fillet 2A3 --prop with=2A4 --prop radius=300",
  ],
  run: ({ action, path, encoding, props: given = {} }, call) =>
    call.withDrawing(async (scope) => {
      const props = { ...given, ...(encoding && { encoding }) };
      const upkeep = UPKEEP[action];
      if (upkeep) return upkeep.run(scope, path, props, action);
      const { drawing } = scope;
      const start = drawing.journal.mark();
      let made: DrawingRecord[] = [];
      for (const [target, pick] of picksOf(path, action))
        made = made.concat(await ACTIONS[action]!.run(scope, target, { ...props, ...pick }, action));
      scope.result = made.filter(({ erased }) => !erased);
      // A hatch must not stay tied to a boundary that was exploded, joined or cut away.
      updateDependants(drawing, start);
      return { ...madeReply(scope), ...scope.notes };
    }),
});
