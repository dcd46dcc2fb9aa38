import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { curveOf } from "../../../drawing/objects/capabilities.ts";
import { replaceCurve } from "../../../drawing/objects/curve-records.ts";
import { is3dPolyline } from "../../../drawing/objects/entities/polyline.ts";
import { normalTag, pointTags } from "../../../drawing/shapes/curve.ts";
import { offsetEntity } from "../../../editing/offset.ts";
import { reverseEntity } from "../../../editing/trim.ts";
import { numberTag } from "../../../formats/tags.ts";
import type { Polyline, Spline, Vertex } from "../../../geometry/curve.ts";
import { isClosed, normalOf } from "../../../geometry/evaluate.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import type { Vec3 } from "../../../geometry/vector.ts";
import { real } from "../../../lisp/values.ts";
import { at } from "../com/collection.ts";
import {
  action,
  edit,
  getter,
  guess,
  invalidInput,
  type Member,
  type Members,
  method,
  property,
  type Reader,
  undescribedError,
} from "../com/com.ts";
import { double, flatPoint, integer, output, point, pointsOf } from "../com/readers.ts";
import { comBool, doubles } from "../com/variant.ts";
import { objectArray, type RecordSelf, readProp, writeProps } from "../record.ts";
import { explodeMembers } from "./entity.ts";

export const offsetMembers = (): Members<RecordSelf> => ({
  Offset: edit([double], (self, distance) => {
    // A positive distance goes to the left of a straight line, and to the right of other curves.
    const kind = curveOf(self.drawing, self.record)?.kind;
    if (kind !== "arc" && kind !== "ellipse") guess(self, messages().activex.offsetSide);
    const toRight = kind === "line" || kind === "ray" ? -distance : distance;
    const results = distance === 0 ? [] : offsetEntity(self.drawing, self.record, toRight);
    if (results.length === 0) throw undescribedError(messages().activex.offsetTooLarge);
    return objectArray(self, results);
  }),
});

/** Returns a copy of the items with the one at `index` replaced, or removed if no replacement is given. */
function replaced<Item>(items: readonly Item[], index: number, ...replacement: Item[]): Item[] {
  at(items, index);
  return items.toSpliced(index, 1, ...replacement);
}

/** Defines the ActiveX property `Coordinate`, which reads or sets one of an entity's points by its index. */
function indexedPoint(
  reader: Reader<Vec3>,
  size: number,
  get: (self: RecordSelf) => Vec3[],
  put: (self: RecordSelf, points: Vec3[]) => void,
): Member<RecordSelf> {
  return {
    get: action([integer], (self: RecordSelf, index) => doubles(at(get(self), index).slice(0, size))),
    put: action([integer, reader], (self: RecordSelf, index, value) => put(self, replaced(get(self), index, value)), {
      edits: true,
    }),
  };
}

export const coordinateMembers = (): Members<RecordSelf> => ({
  Coordinate: indexedPoint(
    point,
    3,
    (self) => readProp(self, "points"),
    (self, points) => writeProps(self, { points }),
  ),
});

const polylineOf = ({ drawing, record }: RecordSelf): Polyline => curveOf(drawing, record) as Polyline;
const FITTED = 6;

function editVertices(self: RecordSelf, change: (vertices: readonly Vertex[]) => readonly Vertex[]): void {
  if (numberTag(self.record.tags, 70) & FITTED) throw new Unsupported(messages().activex.fittedVertices);
  const curve = polylineOf(self);
  replaceCurve(self.drawing, self.record, { ...curve, vertices: change(curve.vertices) });
}

const editVertex = (self: RecordSelf, index: number, change: Partial<Vertex>): void =>
  editVertices(self, (vertices) => replaced(vertices, index, { ...at(vertices, index), ...change }));

/** The ActiveX members of a polyline. Points are in the OCS, with `size` coordinates: 2 for an LWPOLYLINE, else 3. */
export function polylineMembers(size: 2 | 3): Members<RecordSelf> {
  const reader = size === 2 ? flatPoint : point;
  const stored = (self: RecordSelf): Vec3[] =>
    polylineOf(self).vertices.map((vertex) => {
      const [x, y, z] = worldToOcs(vertex.point, normalTag(self.record.tags));
      return [x, y, is3dPolyline(self.record) ? z : 0];
    });
  const placed = (self: RecordSelf, given: Vec3): Vec3 =>
    is3dPolyline(self.record)
      ? given
      : ocsToWorld([given[0], given[1], readProp(self, "elevation")], normalTag(self.record.tags));
  const newVertex = (self: RecordSelf, given: Vec3): Vertex => {
    const width = readProp<number | null>(self, "width") ?? 0;
    return { point: placed(self, given), bulge: 0, startWidth: width, endWidth: width };
  };
  const setPoints = (self: RecordSelf, points: Vec3[]) =>
    editVertices(self, (old) =>
      points.map((given, i) => (old[i] ? { ...old[i], point: placed(self, given) } : newVertex(self, given))),
    );
  return {
    ...offsetMembers(),
    ...explodeMembers(),
    Coordinates: property(
      pointsOf(size, 2),
      (self) => doubles(stored(self).flatMap((given) => given.slice(0, size))),
      setPoints,
    ),
    Coordinate: indexedPoint(reader, size, stored, setPoints),
    Type: getter(({ record }) => {
      const flags = numberTag(record.tags, 70);
      const spline = flags & 4 ? (numberTag(record.tags, 75) === 5 ? 2 : 3) : 0;
      return is3dPolyline(record) ? Math.max(0, spline - 1) : spline || (flags & 2) >> 1;
    }),
    GetBulge: method([integer], (self, index) => real(at(polylineOf(self).vertices, index).bulge)),
    SetBulge: edit([integer, double], (self, index, bulge) => editVertex(self, index, { bulge })),
    GetWidth: method([integer, output, output], (self, index, setStart, setEnd) => {
      const { startWidth = 0, endWidth = 0 } = at(polylineOf(self).vertices, index);
      setStart(real(startWidth));
      setEnd(real(endWidth));
    }),
    SetWidth: edit([integer, double, double], (self, index, startWidth, endWidth) => {
      if (startWidth < 0 || endWidth < 0) throw invalidInput(messages().activex.negativeWidth);
      editVertex(self, index, { startWidth, endWidth });
    }),
    AddVertex: edit([integer, reader], (self, index, given) =>
      editVertices(self, (old) => old.toSpliced(at([...old.keys(), old.length], index), 0, newVertex(self, given))),
    ),
    AppendVertex: edit([point], (self, given) => editVertices(self, (old) => [...old, newVertex(self, given)])),
  };
}

export function splineMembers(): Members<RecordSelf> {
  const splineOf = ({ drawing, record }: RecordSelf) => curveOf(drawing, record) as Spline;
  const fitPoints = ({ record }: RecordSelf) => pointTags(record.tags, 11);
  const weights = (self: RecordSelf) => splineOf(self).weights ?? splineOf(self).controlPoints.map(() => 1);
  const reshape = (self: RecordSelf, change: Partial<Spline>) =>
    void replaceCurve(self.drawing, self.record, { ...splineOf(self), ...change });
  return {
    ...offsetMembers(),
    Closed: getter((self) => comBool(isClosed(splineOf(self)))),
    IsPlanar: getter((self) => comBool(normalOf(splineOf(self)) !== undefined)),
    IsPeriodic: getter(({ record }) => comBool((numberTag(record.tags, 70) & 2) !== 0)),
    IsRational: getter((self) => comBool(splineOf(self).weights !== undefined)),
    FitTolerance: getter(({ record }) => real(numberTag(record.tags, 44))),
    NumberOfControlPoints: getter((self) => splineOf(self).controlPoints.length),
    NumberOfFitPoints: getter((self) => fitPoints(self).length),
    GetControlPoint: method([integer], (self, index) => doubles(at(splineOf(self).controlPoints, index))),
    SetControlPoint: edit([integer, point], (self, index, value) =>
      reshape(self, { controlPoints: replaced(splineOf(self).controlPoints, index, value) }),
    ),
    GetWeight: method([integer], (self, index) => real(at(weights(self), index))),
    SetWeight: edit([integer, double], (self, index, weight) => {
      if (weight <= 0) throw invalidInput(messages().activex.weight);
      reshape(self, { weights: replaced(weights(self), index, weight) });
    }),
    GetFitPoint: method([integer], (self, index) => doubles(at(fitPoints(self), index))),
    SetFitPoint: edit([integer, point], (self, index, value) =>
      writeProps(self, { fitPoints: replaced(fitPoints(self), index, value) }),
    ),
    AddFitPoint: edit([integer, point], (self, index, value) =>
      writeProps(self, { fitPoints: fitPoints(self).toSpliced(Math.max(0, index), 0, value) }),
    ),
    DeleteFitPoint: edit([integer], (self, index) => writeProps(self, { fitPoints: replaced(fitPoints(self), index) })),
    PurgeFitData: edit([], (self) => reshape(self, {})),
    Reverse: edit([], ({ drawing, record }) => void reverseEntity(drawing, record)),
  };
}

export const multilineMembers = (): Members<RecordSelf> => ({
  Coordinates: getter(({ record }) => doubles(pointTags(record.tags, 11).flat())),
  Justification: getter(({ record }) => numberTag(record.tags, 70)),
  MLineScale: getter(({ record }) => real(numberTag(record.tags, 40))),
  StyleName: getter(({ record }) => record.name),
});
