// The DIMASSOC object, which ties a dimension's defining points to snap points on the geometry that it measures.

import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import {
  numberTag,
  pointTag,
  splitAt,
  stringTag,
  subclassTags,
  type Tag,
  type Tags,
  tagIndex,
  tagValues,
  withTag,
  xdataIndex,
  xdataTags,
} from "../../../formats/tags.ts";
import type { Curve } from "../../../geometry/curve.ts";
import { endPoint, pointAt, pointAtShare, startPoint } from "../../../geometry/evaluate.ts";
import { intersections } from "../../../geometry/intersect.ts";
import { ocsToWorld, worldToOcs } from "../../../geometry/matrix.ts";
import { minimumBy, sum } from "../../../geometry/numeric.ts";
import { segmentsOf } from "../../../geometry/segments.ts";
import {
  add,
  addScaled,
  distance,
  dot,
  normalize,
  samePoint,
  scale,
  subtract,
  type Vec3,
} from "../../../geometry/vector.ts";
import { regenerateDimension } from "../../dimensions/dimension.ts";
import { type DimensionKind, dimensionKind } from "../../dimensions/measure.ts";
import { type Drawing, isMainEntity } from "../../drawing.ts";
import type { DrawingRecord } from "../../records/record.ts";
import { normalTag } from "../../shapes/curve.ts";
import { eraseObject } from "../../structure/dictionaries.ts";
import { updateOwned } from "../dependants.ts";
import { isDimension } from "../entities/dimension.ts";
import { ownedBy, pointersOf, setReactor } from "../pointers.ts";
import { objectType, subjectOf } from "../registry.ts";
import type { Edits, Subject } from "../types.ts";

const SNAPS = {
  end: 1,
  middle: 2,
  center: 3,
  node: 4,
  quadrant: 5,
  intersection: 6,
  insertion: 7,
  nearest: 10,
  apparent: 11,
  start: 13,
};
/** For each kind of dimension, the group code of the defining point that each bit of group 90 stands for. */
const TIED_CODES: Record<DimensionKind, number[]> = {
  linear: [13, 14],
  aligned: [13, 14],
  angular: [13, 14, 15, 10],
  angular3: [13, 14, 15],
  ordinate: [13, 13],
  radius: [],
  diameter: [],
};

interface Tie {
  bit: number;
  /** The tags of one snap point in the DIMASSOC, with those of any earlier point that the snap (such as a tangent) started from. */
  tags: Tags;
  sources: (DrawingRecord | undefined)[];
}

function tiesOf(drawing: Drawing, tags: Tags): Tie[] {
  const runs = splitAt(tags.slice(0, xdataIndex(tags)), 1);
  return [0, 1, 2, 3]
    .filter((bit) => numberTag(tags, 90) & (1 << bit))
    .map((bit) => {
      const own = runs.splice(0, runs.findIndex((run) => !numberTag(run, 75)) + 1).flat();
      const handles = [...tagValues(own, 331), ...tagValues(own, 332)];
      return { bit, tags: own, sources: handles.map((handle) => drawing.recordEvenIfErased(String(handle))) };
    });
}

/** Returns the curve or polyline segment that a dimension is snapped to. `marker` counts segments from 1. */
function snappedCurve(subject: Subject, marker: number): Curve | undefined {
  const curve = subject.schema.curve?.(subject);
  return curve?.kind === "polyline" && marker > 0 ? segmentsOf(curve)[marker - 1] : curve;
}

type State = (record: DrawingRecord) => Subject;

/** Computes where a tie's snap point now lies. Returns undefined for a snap that we lack, such as a tangent or one in a block. */
function snapPoint({ tags, sources: [source, other] }: Tie, state: State, near: Vec3): Vec3 | undefined {
  if (!source || source.erased || tagValues(tags, 331).length > 1) return undefined;
  const [snap, subject] = [numberTag(tags, 72), state(source)];
  if (snap === SNAPS.node || snap === SNAPS.insertion) return subject.schema.anchor?.(subject);
  const curve = snappedCurve(subject, numberTag(tags, 91));
  if (!curve || curve.kind === "ray") return undefined;
  if (snap === SNAPS.start) return startPoint(curve);
  if (snap === SNAPS.end) return endPoint(curve);
  if (snap === SNAPS.middle) return pointAtShare(curve, 0.5);
  if (snap === SNAPS.center) return "center" in curve ? curve.center : undefined;
  if (snap === SNAPS.nearest || snap === SNAPS.quadrant) {
    return curve.kind === "line" ? pointAtShare(curve, numberTag(tags, 40)) : pointAt(curve, numberTag(tags, 40));
  }
  const isCrossing = snap === SNAPS.intersection || snap === SNAPS.apparent;
  const crossed = isCrossing && other && !other.erased && snappedCurve(state(other), numberTag(tags, 92));
  const hits = crossed ? intersections(curve, crossed, { extendFirst: true, extendSecond: true }) : [];
  return minimumBy(hits, ({ point }) => distance(point, near))?.point;
}

/** Returns where a tie puts a dimension's defining points, by group code. A radius or diameter keeps its direction. */
function wantedPoints(tie: Tie, dimension: Tags, state: State): [number, Vec3][] | undefined {
  const kind = dimensionKind(dimension);
  const code = TIED_CODES[kind][tie.bit];
  const point = code === undefined ? undefined : snapPoint(tie, state, pointTag(dimension, code));
  if (code !== undefined) return point && [[code, point]];
  const [source] = tie.sources;
  const isSimple = source && !source.erased && tie.sources.length === 1;
  const round = isSimple ? snappedCurve(state(source), numberTag(tie.tags, 91)) : undefined;
  if (round?.kind !== "arc") return undefined;
  const along = normalize(subtract(pointTag(dimension, 15), pointTag(dimension, 10)));
  const far = kind === "radius" ? 0 : -round.radius;
  return [
    [10, addScaled(round.center, along, far)],
    [15, addScaled(round.center, along, round.radius)],
  ];
}

const fits = (points: [number, Vec3][] | undefined, dimension: Tags): boolean =>
  points?.every(([code, point]) => samePoint(point, pointTag(dimension, code), 1e-6)) ?? false;

/** Returns how far a diameter's text moves: it keeps its place between the two ends, or follows the end it lies beyond. */
function diameterTextShift(tags: Tags, points: ReadonlyMap<number, Vec3>): Vec3 {
  const [far, near] = [pointTag(tags, 10), pointTag(tags, 15)];
  const span = subtract(near, far);
  const along = dot(subtract(ocsToWorld(pointTag(tags, 11), normalTag(tags)), far), span) / dot(span, span);
  const share = Math.min(1, Math.max(0, along || 0));
  const ofFar = scale(subtract(points.get(10) ?? far, far), 1 - share);
  return addScaled(ofFar, subtract(points.get(15) ?? near, near), share);
}

/** Moves a dimension's defining points. The dimension line and the text move by the average shift of those points. */
function withPoints(tags: Tags, points: ReadonlyMap<number, Vec3>): Tags {
  const kind = dimensionKind(tags);
  const isRound = kind === "radius" || kind === "diameter";
  const shifts = (isRound ? [15] : [...new Set(TIED_CODES[kind])]).map((code) =>
    subtract(points.get(code) ?? pointTag(tags, code), pointTag(tags, code)),
  );
  const shift = kind === "diameter" ? diameterTextShift(tags, points) : scale(shifts.reduce(add), 1 / shifts.length);
  const carried = isRound ? [11] : kind === "ordinate" ? [11, 14] : kind === "angular" ? [11, 16] : [10, 11];
  return tags.map((tag): Tag => {
    const own = tag[0] === 11 || tag[0] === 16 ? worldToOcs(shift, normalTag(tags)) : shift;
    return [tag[0], points.get(tag[0]) ?? (carried.includes(tag[0]) ? add(pointTag(tags, tag[0]), own) : tag[1])];
  });
}

function cutTies(
  { drawing, record, tags }: Subject,
  dimension: DrawingRecord,
  kept: readonly Tie[],
  all: readonly Tie[],
): void {
  const stillTied = kept.flatMap(({ sources }) => sources);
  for (const source of all.flatMap(({ sources }) => sources)) {
    if (source && !source.erased && !stillTied.includes(source)) setReactor(drawing, source, record, false);
  }
  if (kept.length) {
    const head = withTag(tags.slice(0, tagIndex(tags, 1)), 90, sum(kept.map(({ bit }) => 1 << bit)));
    drawing.update(record, [...head, ...kept.flatMap((tie) => tie.tags), ...xdataTags(tags)]);
  } else {
    setReactor(drawing, dimension, record, false);
    eraseObject(drawing, record);
  }
}

function follow(subject: Subject, edits: Edits): void {
  const { drawing, tags } = subject;
  const dimension = drawing.record(stringTag(subclassTags(tags, "AcDbDimAssoc"), 330, "0"));
  if (!dimension) return;
  const now: State = (record) => subjectOf(drawing, record);
  const opened: State = (record) => subjectOf(drawing, record, record.openedTags ?? record.tags);
  const vertexCount = ({ tags: own }: Subject): number => tagValues(own, 10).length;
  const [ties, points] = [tiesOf(drawing, tags), new Map<number, Vec3>()];
  const isRedrawn = dimension.type === "DIMENSION";
  const kept = ties.filter((tie) => {
    const edited = tie.sources.filter((source) => source && edits.has(source));
    const wanted = wantedPoints(tie, dimension.tags, now);
    // We follow a tie only if computing it on the drawing as opened gives the points that the file stored for the dimension.
    const stored = dimension.openedTags ?? dimension.tags;
    const isUnderstood =
      isRedrawn &&
      fits(wantedPoints(tie, stored, opened), stored) &&
      tie.sources.every((source) => source && vertexCount(now(source)) === vertexCount(opened(source)));
    if (tie.sources.some((source) => source?.erased)) return false;
    if (!isUnderstood) return edits.has(dimension) ? edited.length === tie.sources.length : !edited.length;
    if (fits(wanted, dimension.tags)) return true;
    for (const [code, point] of edited.length ? (wanted ?? []) : []) points.set(code, point);
    return edited.length > 0 && wanted !== undefined;
  });
  const before = dimension.tags;
  if (points.size) {
    drawing.update(dimension, withPoints(before, points));
    regenerateDimension(drawing, dimension);
    updateOwned(drawing, dimension, before);
  }
  if (kept.length < ties.length) cutTies(subject, dimension, kept, ties);
}

objectType({
  dxf: "DIMASSOC",
  objectName: "AcDbDimAssoc",
  madeFrom: "nothing",
  unlisted: true,
  isNotCopied: true,
  follow,
});

// This object is a geometric constraint on an entity. We have no solver, so constrained entities must change together.
objectType({
  dxf: "ACDBASSOCGEOMDEPENDENCY",
  objectName: "AcDbAssocGeomDependency",
  madeFrom: "nothing",
  unlisted: true,
  follow({ drawing, record }, edits) {
    const action = drawing.ownerOf(record);
    const dependencies = action ? ownedBy(drawing, action).filter(({ type }) => type === record.type) : [];
    const bound = dependencies.flatMap((each) =>
      pointersOf(drawing, each).flatMap(({ target }) => (target && isMainEntity(target) ? target : [])),
    );
    const moved = bound.find((entity) => edits.get(entity) && !isDimension(entity));
    if (moved && bound.some((entity) => !edits.has(entity)))
      throw new Unsupported(messages().drawing.constrained(moved.handle));
  },
});
