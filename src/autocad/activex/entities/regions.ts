// Implements regions for measuring and Boolean operations. None can be saved, since their file format is proprietary.

import { Unsupported } from "../../../base/errors.ts";
import { itemAt } from "../../../base/lists.ts";
import { messages } from "../../../base/messages/messages.ts";
import type { DrawingRecord } from "../../../drawing/drawing.ts";
import { addCurve, currentAppearance } from "../../../drawing/objects/curve-records.ts";
import { loopsOfEntities } from "../../../editing/hatch.ts";
import { type Tag, tagList } from "../../../formats/tags.ts";
import { curveBounds } from "../../../geometry/bounds.ts";
import { unionOfBoxes } from "../../../geometry/box.ts";
import { chainCurves } from "../../../geometry/chain.ts";
import type { Curve, Polyline } from "../../../geometry/curve.ts";
import { toPolyline } from "../../../geometry/flatten.ts";
import { translation } from "../../../geometry/matrix.ts";
import { centroid, moment } from "../../../geometry/moments.ts";
import { combineRegions, type Region, regionArea, regionOf, regionPerimeter } from "../../../geometry/region.ts";
import { facingUp, polylineAlong, type Segment, segmentsOf } from "../../../geometry/segments.ts";
import { transformCurve } from "../../../geometry/transform.ts";
import { distance, ORIGIN, toleranceAt, Z_AXIS } from "../../../geometry/vector.ts";
import { real, type Value } from "../../../lisp/values.ts";
import type { Session } from "../../session.ts";
import { at } from "../com/collection.ts";
import { edit, getter, guess, invalidInput, type Members, method } from "../com/com.ts";
import { integer, output } from "../com/readers.ts";
import { doubles, unwrap } from "../com/variant.ts";
import { objectArray, type RecordSelf, recordOfType, requireUnlocked, storeTags } from "../record.ts";

/** How closely arcs must approximate a spline or an ellipse, as a fraction of the loop's size. */
const FIT = 1e-7;

interface Flat {
  region: Region;
  elevation: number;
  /** Whether the region's edges are the lines and arcs that it was made of, and not an approximation. */
  exact: boolean;
}

/** The shapes of the regions made in this session. A region's group 1 holds its index here, so undo restores its shape. */
class MadeRegions {
  readonly shapes: Flat[] = [];

  constructor(session: Session) {
    session.onFinish(() => {
      const kept = session.drawing.records().filter(({ type, tags }) => type === "REGION" && tags.some(isShapeTag));
      for (const record of kept) session.drawing.remove(record);
      if (kept.length === 0) return;
      session.reportError("unsupported", messages().activex.keptRegion, messages().activex.deleteRegion);
    });
  }
}

const SHAPE_PREFIX = "shape ";
const isShapeTag = ([code, value]: Tag): boolean => code === 1 && String(value).startsWith(SHAPE_PREFIX);
const shapeTag = ({ session }: RecordSelf, flat: Flat): Tag => [
  1,
  `${SHAPE_PREFIX}${session.state(MadeRegions).shapes.push(flat) - 1}`,
];

function flatOf({ session, record }: RecordSelf): Flat {
  const tag = record.tags.find(isShapeTag);
  if (!tag) throw new Unsupported(messages().activex.storedRegion);
  return itemAt(session.state(MadeRegions).shapes, Number(String(tag[1]).slice(SHAPE_PREFIX.length)));
}

function addRegion(self: RecordSelf, flat: Flat, space: DrawingRecord): DrawingRecord {
  const body = tagList([100, "AcDbModelerGeometry"], [70, 1], shapeTag(self, flat));
  return self.drawing.add("REGION", [...currentAppearance(self.drawing), ...body], space);
}

/** Adds one region for each closed loop that the entities form. */
export function addRegions(self: RecordSelf, boundaries: DrawingRecord[]): DrawingRecord[] {
  return loopsOfEntities(self.drawing, boundaries).map(({ curves }) => {
    const { min, max } = unionOfBoxes(curves.map(curveBounds));
    if (max[2] - min[2] > toleranceAt(min)) throw new Unsupported(messages().activex.tiltedRegion);
    const segments = curves.flatMap((curve) => segmentsOf(toPolyline(curve, FIT * distance(min, max))));
    const outline = polylineAlong(segments, true);
    const exact = curves.every(({ kind }) => kind !== "spline" && kind !== "ellipse");
    return addRegion(self, { region: regionOf([outline]), elevation: min[2], exact }, self.record);
  });
}

function measured(measure: (region: Region) => Value) {
  return getter((self: RecordSelf) => {
    const { region, exact } = flatOf(self);
    if (!exact) guess(self, messages().activex.regionDigits);
    return measure(region);
  });
}

function filled(region: Region): Region {
  if (region.edges.length === 0) throw invalidInput(messages().activex.emptyRegion);
  return region;
}

const inertia = (region: Region): number[] => [moment(filled(region), 0, 2, ORIGIN), moment(region, 2, 0, ORIGIN)];

/** Explodes a region: one with several loops into a region for each, and one with a single loop into its edges. */
function explode(self: RecordSelf): Value {
  const flat = flatOf(self);
  if (!flat.exact) throw new Unsupported(messages().activex.explodingRegion);
  guess(self, messages().activex.regionParts);
  const { edges, tolerance } = filled(flat.region);
  const loops = chainCurves(edges, 2 * tolerance).map(({ curves }) => polylineAlong(curves as Segment[], true));
  const asRegion = (loop: Polyline) => addRegion(self, { ...flat, region: regionOf([loop]) }, self.record.parent!);
  const asCurve = (edge: Curve) => {
    const upright = edge.kind === "arc" ? facingUp(edge, Z_AXIS) : edge;
    return addCurve(self.drawing, transformCurve(upright, translation([0, 0, flat.elevation])), { like: self.record });
  };
  return objectArray(self, loops.length > 1 ? loops.map(asRegion) : edges.map(asCurve));
}

export const regionMembers = (): Members<RecordSelf> => ({
  Area: measured((region) => real(regionArea(region))),
  Perimeter: measured((region) => real(regionPerimeter(region))),
  Centroid: measured((region) => doubles(centroid(filled(region)))),
  MomentOfInertia: measured((region) => doubles(inertia(region))),
  ProductOfInertia: measured((region) => real(moment(filled(region), 1, 1, ORIGIN))),
  RadiiOfGyration: measured((region) => doubles(inertia(region).map((value) => Math.sqrt(value / regionArea(region))))),
  Normal: getter((self) => flatOf(self) && doubles(Z_AXIS)),
  GetBoundingBox: method([output, output], (self, setMin, setMax) => {
    const { region, elevation } = flatOf(self);
    const { min, max } = filled(region).box;
    setMin(unwrap(doubles([min[0], min[1], elevation])));
    setMax(unwrap(doubles([max[0], max[1], elevation])));
  }),
  Boolean: edit([integer, recordOfType("REGION")], (self, code, record) => {
    const [a, b] = [flatOf(self), flatOf({ ...self, record })];
    if (record === self.record || Math.abs(a.elevation - b.elevation) > a.region.tolerance)
      throw invalidInput(messages().activex.twoRegions);
    requireUnlocked(self, record);
    const region = combineRegions(a.region, b.region, at(["union", "intersection", "difference"] as const, code));
    const tag = shapeTag(self, { ...a, region, exact: a.exact && b.exact });
    storeTags(self, self.record.tags.with(self.record.tags.findIndex(isShapeTag), tag));
    self.drawing.remove(record);
  }),
  Explode: edit([], explode),
});
