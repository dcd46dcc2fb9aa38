// Revision clouds: along a curve, and round the differences between two drawings.
import { entryOf } from "../base/lists.ts";
import type { Difference } from "../drawing/diff/drawings.ts";
import { type Drawing, type DrawingRecord, isMainEntity } from "../drawing/drawing.ts";
import { addCurve } from "../drawing/objects/curve-records.ts";
import { isInsert, setProps } from "../drawing/objects/index.ts";
import { boundsOf, extentsOf } from "../drawing/shapes/shape.ts";
import { layoutNamed, layoutNameOf } from "../drawing/structure/layouts.ts";
import { ensureLayer } from "../drawing/structure/table-entries.ts";
import { type Box, isEmptyBox, unionOfBoxes } from "../geometry/box.ts";
import { nearPairs } from "../geometry/box-pairs.ts";
import { type Curve, polyline, type Vertex } from "../geometry/curve.ts";
import { endPoint, isClosed, pointAt, startPoint } from "../geometry/evaluate.ts";
import { curveLength, paramAtDistance, sweptArea } from "../geometry/measure.ts";
import { segmentsOf } from "../geometry/segments.ts";
import { distance, toRadians, Z_AXIS } from "../geometry/vector.ts";

export const CLOUD_LAYER = "REV-CLOUD";
/** Each arc of a cloud spans 110 degrees. */
const CLOUD_BULGE = Math.tan(toRadians(110 / 4));
/** An arc is this share of the sheet's diagonal: about 7 mm on A1. */
const ARC_SHARE = 1 / 150;
const MOST_ARCS_A_SIDE = 60;

/** Arcs of about this length, which bulge outward, or inward when `reversed`. */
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

/** Joins boxes that come within `gap` of each other, until none do. */
function clustered(boxes: readonly Box[], gap: number): Box[] {
  const leaders = boxes.map((_, index) => index);
  const leaderOf = (index: number): number => {
    let at = index;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at] ?? at] ?? at;
    return at;
  };
  for (const [a, b] of nearPairs(boxes, boxes, gap)) leaders[leaderOf(a)] = leaderOf(b);
  const groups = new Map<number, Box[]>();
  for (const [index, box] of boxes.entries()) entryOf(groups, leaderOf(index), () => []).push(box);
  return groups.size === boxes.length ? [...boxes] : clustered([...groups.values()].map(unionOfBoxes), gap);
}

/** The inserts, in spaces, that show one of these blocks at any depth. */
function insertsShowing(drawing: Drawing, blocks: readonly DrawingRecord[]): DrawingRecord[] {
  const inserts = new Map<DrawingRecord | undefined, DrawingRecord[]>();
  for (const insert of blocks.length > 0 ? drawing.records().filter(isInsert) : [])
    entryOf(inserts, drawing.block(insert.name), () => []).push(insert);
  const shown = new Set(blocks);
  for (const block of shown) for (const { parent } of inserts.get(block) ?? []) if (parent) shown.add(parent);
  return [...shown].flatMap((block) => inserts.get(block) ?? []);
}

/** The boxes of what changed, where it was and where it is, by the name of its layout. */
export function changedBoxes(before: Drawing, after: Drawing, differences: readonly Difference[]): Map<string, Box[]> {
  const boxes = new Map<string, Box[]>();
  const note = (drawing: Drawing, record: DrawingRecord | undefined): void => {
    const layout = record && isMainEntity(record) && layoutNameOf(drawing, record);
    const box = layout && boundsOf(drawing, record);
    if (!layout || !box || isEmptyBox(box) || !Number.isFinite(distance(box.min, box.max))) return;
    entryOf(boxes, layout, () => []).push({ min: [box.min[0], box.min[1], 0], max: [box.max[0], box.max[1], 0] });
  };
  for (const difference of differences) {
    note(before, difference.before);
    note(after, difference.after);
  }
  const redefined = differences.flatMap(({ action, after: block, props }) =>
    action === "modify" && block?.type === "BLOCK_RECORD" && props.some(({ name }) => name === "entities") ? block : [],
  );
  for (const insert of insertsShowing(after, redefined)) note(after, insert);
  return boxes;
}

/** Draws a cloud round each group of boxes, and gives the clouds. */
export function addClouds(drawing: Drawing, boxes: ReadonlyMap<string, Box[]>): DrawingRecord[] {
  return [...boxes].flatMap(([name, changed]) => {
    const space = layoutNamed(drawing, name)?.block;
    if (!space) return [];
    const isNew = !drawing.tableEntry("LAYER", CLOUD_LAYER);
    setProps(drawing, ensureLayer(drawing, CLOUD_LAYER), { on: true, frozen: false, ...(isNew && { color: 1 }) });
    const [all, near] = [extentsOf(drawing, drawing.entities(space)), unionOfBoxes(changed)];
    // One stray entity far away must not make every cloud huge.
    const reach = Math.min(
      isEmptyBox(all) ? Infinity : distance(all.min, all.max) || Infinity,
      10 * distance(near.min, near.max) || 150,
    );
    const arc = reach * ARC_SHARE;
    return clustered(changed, 3 * arc).map(({ min, max }) => {
      const [left, bottom, right, top] = [min[0] - arc, min[1] - arc, max[0] + arc, max[1] + arc];
      const frame = polyline(
        [
          [left, bottom, 0],
          [right, bottom, 0],
          [right, top, 0],
          [left, top, 0],
        ],
        true,
      );
      const cloud = addCurve(
        drawing,
        cloudAlong(frame, Math.max(arc, (right - left) / MOST_ARCS_A_SIDE, (top - bottom) / MOST_ARCS_A_SIDE)),
        { space },
      );
      setProps(drawing, cloud, { layer: CLOUD_LAYER, color: "ByLayer", linetype: "ByLayer", lineWeight: "ByLayer" });
      return cloud;
    });
  });
}
