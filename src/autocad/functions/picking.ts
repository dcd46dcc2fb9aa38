import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { blocksOf, schemaOf } from "../../drawing/objects/index.ts";
import { boundsOf, curveOf, curvesOf } from "../../drawing/shapes/shape.ts";
import { spatialIndex } from "../../drawing/shapes/spatial-index.ts";
import { isVisible } from "../../drawing/structure/layers.ts";
import { closestParam, distanceToCurve } from "../../geometry/closest.ts";
import type { Curve } from "../../geometry/curve.ts";
import { pointAt, pointAtShare } from "../../geometry/evaluate.ts";
import { IDENTITY, invert, type Matrix, multiply, toRows, transformPoint } from "../../geometry/matrix.ts";
import { magnitude, type Vec3, vec3 } from "../../geometry/vector.ts";
import { expectCoordinates } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { fromArray, list, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { toUser, toWorld } from "../coordinates.ts";
import { askByRules } from "../input/initget.ts";
import { matchKeyword } from "../input/keywords.ts";
import { answeredPoint, rawPoint } from "../input/points.ts";
import { enameOf } from "../objects.ts";
import { inKnownView, lastEntity, pickAt, pickReach, selectedBy } from "../selection/find.ts";
import type { Session } from "../session.ts";
import { promptText } from "./prompts.ts";

export const [PICK_FAILED, NULL_RESPONSE] = [7, 52];
const MAX_NESTING = 64;

/** A function that builds the Lisp result of a pick, from the entity and the picked point in the UCS. */
type Describe = (session: Session, entity: DrawingRecord, point: Vec3) => Value;

/** Chooses where a user would click an entity. It avoids the exact middle, which may be a polyline's vertex. */
export function pointOnEntity(session: Session, entity: DrawingRecord): Vec3 {
  const [curve] = curvesOf(session.drawing, entity);
  if (!curve) return toUser(session, boundsOf(session.drawing, entity).min);
  const isByParam = curve.kind === "ray" || curve.kind === "polyline";
  return toUser(session, isByParam ? pointAt(curve, 0.4) : pointAtShare(curve, 0.4));
}

function askForEntity(session: Session, prompt: string, describe: Describe): Value {
  let errno = NULL_RESPONSE;
  const result = askByRules(session, {
    prompt,
    kind: "entity",
    alwaysOptional: true,
    complaints: [
      "*Invalid selection* Expects a point or Last",
      "*Invalid selection* Expects a point, Last or a keyword",
    ],
    read(answer) {
      const isLast = typeof answer === "string" && matchKeyword(answer, "Last");
      const selector = typeof answer === "object" && "select" in answer ? answer.select : undefined;
      const point = isLast || selector ? undefined : (rawPoint(session, answer) ?? answeredPoint(session, answer));
      if (!point && !isLast && !selector) return undefined;
      const entity = point ? pickAt(session, point) : selector ? selectedBy(session, selector)[0] : lastEntity(session);
      errno = PICK_FAILED;
      if (!entity && point) session.warn("empty-selection", messages().autocad.nothingAtPick(point.slice(0, 2).join()));
      return entity ? describe(session, entity, point ?? pointOnEntity(session, entity)) : null;
    },
  });
  if (result === null) session.variables.note("ERRNO", errno);
  return result;
}

function attributeAt(drawing: Drawing, insert: DrawingRecord, point: Vec3, reach: number): DrawingRecord | undefined {
  const [x, y] = point;
  return drawing.subEntities(insert).find((attribute) => {
    const { min, max } = boundsOf(drawing, attribute);
    const inside = x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
    const isNear = (curve: Curve): boolean => distanceToCurve(curve, point) <= reach;
    return isVisible(drawing, attribute) && (inside || curvesOf(drawing, attribute).some(isNear));
  });
}

interface Nested {
  entity: DrawingRecord;
  /** The matrix from the entity's block to WCS. */
  matrix: Matrix;
  /** The inserts that contain the entity, innermost first. */
  containers: DrawingRecord[];
}

function innermost(drawing: Drawing, found: Nested, world: Vec3, worldReach: number): Nested {
  const { entity, matrix, containers } = found;
  const within = (space: Matrix): [Vec3, number] => [
    transformPoint(invert(space), world),
    worldReach / magnitude(space.x),
  ];
  if (entity.type === "POLYLINE") {
    const curve = curveOf(drawing, entity);
    const vertex = curve && drawing.subEntities(entity)[Math.floor(closestParam(curve, within(matrix)[0]))];
    return { ...found, entity: vertex ?? entity };
  }
  const [use] = blocksOf(drawing, entity);
  const block = use && drawing.block(use.name);
  if (!block || containers.length > MAX_NESTING) return found;
  const attribute = attributeAt(drawing, entity, ...within(matrix));
  if (attribute) return { ...found, entity: attribute };
  const inner = multiply(matrix, use.matrix);
  const child = spatialIndex(drawing, block)
    .nearest(...within(inner))
    .find((part) => !schemaOf(part).isHiddenInBlock?.(part.tags));
  return child
    ? innermost(drawing, { entity: child, matrix: inner, containers: [entity, ...containers] }, world, worldReach)
    : found;
}

function describeNested(rowsOf: (matrix: Matrix) => readonly (readonly number[])[]): Describe {
  return (session, outer, point) => {
    const start = { entity: outer, matrix: IDENTITY, containers: [] };
    const at = toWorld(session, point);
    const { entity, matrix, containers } = innermost(session.drawing, start, at, pickReach(session));
    const nesting = [fromArray(rowsOf(matrix).map(realList)), fromArray(containers.map((each) => enameOf(each)))];
    return list(enameOf(entity), realList(point), ...(containers.length ? nesting : []));
  };
}

const DEFAULT_PROMPT = "Select object: ";

const picking = (describe: Describe): Builtin =>
  cad(0, 1, (session, prompt) => askForEntity(session, promptText(prompt, DEFAULT_PROMPT), describe));

export const pickingFunctions: BuiltinTable = {
  entsel: picking((_session, entity, point) => list(enameOf(entity), realList(point))),
  nentsel: picking(describeNested(({ x, y, z, origin }) => [x, y, z, origin])),
  nentselp: cad(0, 2, (session, ...args) => {
    const [coordinates] = args.filter((arg) => arg !== null && typeof arg !== "string").map(expectCoordinates);
    if (!coordinates) return askForEntity(session, promptText(args[0], DEFAULT_PROMPT), describeNested(toRows));
    const [entity] = inKnownView(session, [pickAt(session, vec3(coordinates)) ?? []].flat());
    return entity ? describeNested(toRows)(session, entity, vec3(coordinates)) : null;
  }),
};
