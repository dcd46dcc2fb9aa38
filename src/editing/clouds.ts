// Draws revision clouds: along a curve, and around the differences between two drawings.
import { entryOf, groupBy } from "../base/lists.ts";
import type { Difference } from "../drawing/diff/drawings.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../drawing/drawing.ts";
import { addCurve } from "../drawing/objects/curve-records.ts";
import { getProp, isInsert, isText, setProps } from "../drawing/objects/index.ts";
import { flat } from "../drawing/shapes/lasso.ts";
import { boundsOf, extentsOf, shapeOf } from "../drawing/shapes/shape.ts";
import { layoutNamed, layoutNameOf } from "../drawing/structure/layouts.ts";
import { ensureLayer } from "../drawing/structure/table-entries.ts";
import { type Box, boxesOverlap, boxOf, isEmptyBox, unionOfBoxes } from "../geometry/box.ts";
import { nearPairs } from "../geometry/box-pairs.ts";
import { type Curve, polyline, type Vertex } from "../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint } from "../geometry/evaluate.ts";
import { curveLength, paramAtDistance, sweptArea } from "../geometry/measure.ts";
import { segmentsOf } from "../geometry/segments.ts";
import { distance, toRadians, type Vec3, Z_AXIS } from "../geometry/vector.ts";
import { outlinesOf } from "./box-outlines.ts";

const CLOUD_LAYER = "REV-CLOUD";
/** The bulge of each arc of a revision cloud, which spans 110 degrees. */
const CLOUD_BULGE = Math.tan(toRadians(110 / 4));
/** The length of a cloud's arcs as a fraction of the sheet's diagonal: about 7 mm on A1. */
const ARC_SHARE = 1 / 150;
const ARC_IN_TEXT_HEIGHTS = 2.5;
const MOST_SHEETS_ACROSS = 20;
const MOST_ARCS_A_DIAGONAL = 80;
/** An entity counts as large if it spans this fraction of the whole changed area. */
const LARGE_SHARE = 1 / 12;
/** Changes that span more arc lengths than this get a fitted outline, since a rectangle would cover most of the sheet. */
const MOST_ARCS_ACROSS = 50;
const SAME_CORNER_SHARE = 1e-6;

/** Makes a cloud along a path, from arcs of about this length that bulge outward, or inward when `reversed`. */
export function cloudAlong(path: Curve, length: number, { reversed = false, calligraphy = false } = {}): Curve {
  const closed = isClosed(path);
  const side = (sweptArea(path, startPoint(path))[2] < 0 ? -1 : 1) * (reversed ? -1 : 1);
  const vertices = (path.kind === "polyline" ? segmentsOf(path) : [path]).flatMap((piece) => {
    const whole = curveLength(piece);
    const count = Math.max(isClosed(piece) ? 3 : 1, Math.round(whole / length));
    return Array.from(
      { length: count },
      (_, i): Vertex => ({
        point: pointAt(piece, paramAtDistance(piece, (whole * i) / count)),
        bulge: side * CLOUD_BULGE,
        startWidth: 0,
        endWidth: calligraphy ? length / 10 : 0,
      }),
    );
  });
  return {
    kind: "polyline",
    vertices: closed ? vertices : [...vertices, { point: endPoint(path), bulge: 0 }],
    closed,
    normal: Z_AXIS,
  };
}

/** Things that changed close together, and the box round them. */
interface Group<Member> {
  box: Box;
  members: Member[];
}

/** Merges each chain of groups that come within `gap` of each other into one group. */
function chained<Member>(groups: readonly Group<Member>[], gap: number): Group<Member>[] {
  const boxes = groups.map(({ box }) => box);
  const leaders = boxes.map((_, index) => index);
  const leaderOf = (index: number): number => {
    let at = index;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at] ?? at] ?? at;
    return at;
  };
  for (const [a, b] of nearPairs(boxes, boxes, gap)) leaders[leaderOf(a)] = leaderOf(b);
  return groupBy(groups.entries(), ([index]) => leaderOf(index)).map((chain) => ({
    box: unionOfBoxes(chain.map(([, { box }]) => box)),
    members: chain.flatMap(([, { members }]) => members),
  }));
}

/** Joins groups that come within `gap` of each other, until none do. */
function clustered<Member>(groups: readonly Group<Member>[], gap: number): Group<Member>[] {
  const joined = chained(groups, gap);
  return joined.length === groups.length ? joined : clustered(joined, gap);
}

const alone = <Member extends { box: Box }>(member: Member): Group<Member> => ({ box: member.box, members: [member] });

/** Lists the inserts, in spaces, that show one of these blocks at any depth. */
function insertsShowing(drawing: Drawing, blocks: readonly DrawingRecord[]): DrawingRecord[] {
  const inserts = new Map<DrawingRecord | undefined, DrawingRecord[]>();
  for (const insert of blocks.length > 0 ? drawing.records().filter(isInsert) : [])
    entryOf(inserts, drawing.block(insert.name), () => []).push(insert);
  const shown = new Set(blocks);
  for (const block of shown) for (const { parent } of inserts.get(block) ?? []) if (parent) shown.add(parent);
  return [...shown].flatMap((block) => inserts.get(block) ?? []);
}

/** An entity that changed, as one of the two drawings has it. */
export interface Changed {
  drawing: Drawing;
  record: DrawingRecord;
  box: Box;
}

const diagonalOf = ({ min, max }: Box): number => distance(min, max);

function cornersOf({ drawing, record }: Changed): Vec3[] {
  return shapeOf(drawing, record)
    .curves.flatMap((curve): readonly Curve[] => (curve.kind === "polyline" ? segmentsOf(curve) : [curve]))
    .flatMap((piece) => [flat(startPoint(piece)), flat(endPoint(piece))]);
}

/**
 * Chooses the areas to cloud. A cloud around a large entity, such as a grid line, would swallow the small changes that it
 * crosses. Such an entity is marked only at the corners that differ between the two drawings, or else at its first corner.
 */
function marksOf<Change extends Changed>(changes: readonly Change[]): readonly Change[] {
  const reach = diagonalOf(unionOfBoxes(changes.map(({ box }) => box)));
  const isLarge = ({ box }: Changed): boolean => diagonalOf(box) > reach * LARGE_SHARE;
  const small = changes.filter((change) => !isLarge(change));
  const groups = chained(small.map(alone), reach * ARC_SHARE);
  if (groups.length < 2) return changes;
  const large = changes.filter(isLarge).map((change) => ({ change, corners: cornersOf(change) }));
  const keyOf = (corner: Vec3): string => String(corner.map((part) => Math.round(part / (reach * SAME_CORNER_SHARE))));
  const holders = new Map<string, Set<Drawing>>();
  for (const { change, corners } of large)
    for (const corner of corners) entryOf(holders, keyOf(corner), () => new Set()).add(change.drawing);
  const marks = large.flatMap(({ change, corners }) => {
    const crossed = groups.filter((group) => boxesOverlap(group.box, change.box, reach * ARC_SHARE));
    if (crossed.length < 2 || corners.length === 0) return [change];
    const moved = corners.filter((corner) => holders.get(keyOf(corner))?.size === 1);
    return (moved.length > 0 ? moved : corners.slice(0, 1)).map((corner) => ({ ...change, box: boxOf([corner]) }));
  });
  return [...small, ...marks];
}

/** Returns an entity's box. A viewport's is cut to the sheet, since it may reach far over the edge and its cloud must not. */
function boxOnSheet(drawing: Drawing, record: DrawingRecord): Box {
  const box = boundsOf(drawing, record);
  if (record.type !== "VIEWPORT") return box;
  const others = drawing.entities(record.parent).filter(({ type }) => type !== "VIEWPORT");
  const sheet = extentsOf(drawing, others);
  if (!boxesOverlap(box, sheet)) return box;
  const room = 3 * ARC_SHARE * diagonalOf(sheet);
  const within = (point: Vec3, axis: 0 | 1) =>
    Math.min(Math.max(point[axis], sheet.min[axis] + room), sheet.max[axis] - room);
  return boxOf([box.min, box.max].map((corner): Vec3 => [within(corner, 0), within(corner, 1), 0]));
}

/** Lists the changed entities, in both their old and new positions, by the name of their layout. */
export function changedEntities(
  before: Drawing,
  after: Drawing,
  differences: readonly Difference[],
): Map<string, Changed[]> {
  const changes = new Map<string, Changed[]>();
  const noted = new Set<DrawingRecord>();
  const note = (drawing: Drawing, record: DrawingRecord | undefined): void => {
    const layout = record && !noted.has(record) && isMainEntity(record) && layoutNameOf(drawing, record);
    const box = layout && boxOnSheet(drawing, record);
    if (!layout || !box || isEmptyBox(box) || !Number.isFinite(diagonalOf(box))) return;
    noted.add(record);
    entryOf(changes, layout, () => []).push({ drawing, record, box: { min: flat(box.min), max: flat(box.max) } });
  };
  for (const difference of differences) {
    note(before, difference.before);
    note(after, difference.after);
  }
  const redefined = differences.filter(
    ({ after: block, props }) => block?.type === "BLOCK_RECORD" && props.some(({ name }) => name === "entities"),
  );
  for (const [drawing, side] of [
    [before, "before"],
    [after, "after"],
  ] as const) {
    const blocks = redefined.flatMap((difference) => difference[side] ?? []);
    for (const insert of insertsShowing(drawing, blocks)) note(drawing, insert);
  }
  return changes;
}

/** A revision cloud's curve, and the changes inside it. */
export interface Cloud<Change extends Changed = Changed> {
  layout: string;
  curve: Curve;
  box: Box;
  changes: Change[];
}

export const padded = ({ min, max }: Box, by: number): Box => ({
  min: [min[0] - by, min[1] - by, 0],
  max: [max[0] + by, max[1] + by, 0],
});

function cloudsRound<Change extends Changed>(group: Group<Change>, arc: number, layout: string): Cloud<Change>[] {
  const isWide = diagonalOf(group.box) > MOST_ARCS_ACROSS * arc;
  // A wide cloud gets a smaller margin, or the edge of a viewport would cut it off.
  const room = isWide ? arc / 4 : arc;
  const area = padded(group.box, room);
  const marks = group.members.map((change) => ({ change, box: isWide ? padded(change.box, room) : area }));
  return outlinesOf(marks, area).map(({ corners, members }) => {
    const box = boxOf(corners);
    const length = Math.max(arc, diagonalOf(box) / MOST_ARCS_A_DIAGONAL);
    const changes = members.map(({ change }) => change);
    return { layout, curve: cloudAlong(polyline(corners, true), length), box, changes };
  });
}

/** Chooses the length of a cloud's arcs from the extents, or from the text height if that is less, as with many sheets in one space. */
function arcOf(drawing: Drawing, space: DrawingRecord, reach: number): number {
  const texts = drawing.entities(space).filter(isText);
  const heights = texts.map((text) => Number(getProp(drawing, text, "height"))).sort((a, b) => a - b);
  const byText = ARC_IN_TEXT_HEIGHTS * (heights[heights.length >> 1] || Infinity);
  return Math.min(reach * ARC_SHARE, Math.max(byText, (reach * ARC_SHARE) / MOST_SHEETS_ACROSS));
}

/** Makes a cloud for each group of changes. Those of one layout are in order from the top. */
export function cloudsOf<Change extends Changed>(
  drawing: Drawing,
  changes: ReadonlyMap<string, Change[]>,
): Cloud<Change>[] {
  return [...changes].flatMap(([layout, entities]) => {
    const space = layoutNamed(drawing, layout)?.block;
    if (!space) return [];
    const marks = marksOf(entities);
    const [all, near] = [extentsOf(drawing, drawing.entities(space)), unionOfBoxes(marks.map(({ box }) => box))];
    // The extent is capped, so that one stray entity far away does not make every cloud huge.
    const reach = Math.min(isEmptyBox(all) ? Infinity : diagonalOf(all) || Infinity, 10 * diagonalOf(near) || 150);
    const arc = arcOf(drawing, space, reach);
    return clustered(marks.map(alone), 3 * arc)
      .flatMap((group) => cloudsRound(group, arc, layout))
      .sort((a, b) => b.box.max[1] - a.box.max[1] || a.box.min[0] - b.box.min[0]);
  });
}

export function addClouds(drawing: Drawing, clouds: readonly Cloud[]): void {
  if (clouds.length === 0) return;
  const isNew = !drawing.tableEntry("LAYER", CLOUD_LAYER);
  setProps(drawing, ensureLayer(drawing, CLOUD_LAYER), {
    on: true,
    frozen: false,
    ...(isNew && { color: 1, lineWeight: 0.5 }),
  });
  for (const { layout, curve } of clouds) {
    const cloud = addCurve(drawing, curve, { space: layoutNamed(drawing, layout)?.block });
    setProps(drawing, cloud, { layer: CLOUD_LAYER, color: "ByLayer", linetype: "ByLayer", lineWeight: "ByLayer" });
  }
}
