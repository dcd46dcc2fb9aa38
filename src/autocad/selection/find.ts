import { messages } from "../../base/messages/messages.ts";
import { type DrawingRecord, isMainEntity } from "../../drawing/drawing.ts";
import { select } from "../../drawing/selectors/index.ts";
import { Lasso } from "../../drawing/shapes/lasso.ts";
import { shapeOf } from "../../drawing/shapes/shape.ts";
import { spatialIndex } from "../../drawing/shapes/spatial-index.ts";
import { isFrozen, isVisible } from "../../drawing/structure/layers.ts";
import { groupTags, numberTag, type Tags, tagValues } from "../../formats/tags.ts";
import { distance, lerp, ORIGIN, type Vec3 } from "../../geometry/vector.ts";
import { pixelSize, toWorld, ucsOf, viewBox } from "../coordinates.ts";
import type { Session } from "../session.ts";
import { Screen } from "./screen.ts";
import { EarlierViews } from "./state.ts";

// Finds entities by position, as picks and windows do. Points are in the UCS, and only visible entities are found.

export type AreaRule = "window" | "crossing";

const indexOf = ({ drawing }: Session) => spatialIndex(drawing, drawing.currentSpace);

const newestFirst = (records: DrawingRecord[]): DrawingRecord[] => records.sort((a, b) => b.order - a.order);

/** Two points within this distance are the same click, allowing for rounding in the conversion to the UCS and back. */
const SAME_CLICK = 1e-6;

function visible(session: Session, records: readonly DrawingRecord[]): DrawingRecord[] {
  const screen = session.state(Screen);
  return records.filter((record) => screen.shows(record) ?? isVisible(session.drawing, record));
}

/** Filters records to those that a pick or window could find. */
export function onScreen(session: Session, records: readonly DrawingRecord[]): DrawingRecord[] {
  return visible(session, session.seesOnlyScreen ? inView(session, records) : records);
}

function inView(session: Session, records: readonly DrawingRecord[]): DrawingRecord[] {
  const { min, max } = viewBox(session);
  const shown = new Set(indexOf(session).crossing(toWorld(session, min), toWorld(session, max)));
  return records.filter((record) => shown.has(record));
}

/** Drops the entities outside the view, but only if the view is known: the code has zoomed, or `seesOnlyScreen` is set. */
export const inKnownView = (session: Session, records: DrawingRecord[]): DrawingRecord[] =>
  session.seesOnlyScreen || session.state(EarlierViews).views.length > 0 ? inView(session, records) : records;

/** Works like `inKnownView`, but drops nothing if a person is clicking in the workbench, whose view is not the engine's. */
export const inUsersView = (session: Session, records: DrawingRecord[]): DrawingRecord[] =>
  session.state(Screen).click ? records : inKnownView(session, records);

/** Notes a guess if any record is outside the view, since it is not documented whether AutoCAD can pick or snap there. */
export function guessOffScreen(session: Session, records: DrawingRecord[]): void {
  if (inUsersView(session, records).length < records.length)
    session.runtime.guessed.add(messages().autocad.guesses.offScreen);
}

export const pickReach = (session: Session): number =>
  Math.max(session.variables.number("PICKBOX"), 1) * pixelSize(session);

export function pickAt(
  session: Session,
  point: Vec3,
  accepts?: (record: DrawingRecord) => boolean,
): DrawingRecord | undefined {
  const world = toWorld(session, point);
  const { click } = session.state(Screen);
  if (click && distance(click.point, world) < SAME_CLICK && !click.record?.erased) return click.record;
  const near = indexOf(session).nearest(world, pickReach(session));
  const picked = onScreen(session, near).find((record) => accepts?.(record) ?? true);
  if (picked) guessOffScreen(session, [picked]);
  return picked;
}

export function inPolygon(session: Session, points: readonly Vec3[], rule: AreaRule): DrawingRecord[] {
  const corners = points.map((point) => toWorld(session, point));
  return newestFirst(onScreen(session, indexOf(session).polygon(corners, rule)));
}

export const windowCorners = (a: Vec3, b: Vec3): Vec3[] => [a, [b[0], a[1], a[2]], b, [a[0], b[1], b[2]]];

export function inWindow(session: Session, a: Vec3, b: Vec3, rule: AreaRule): DrawingRecord[] {
  if (ucsOf(session).x[0] !== 1) return inPolygon(session, windowCorners(a, b), rule);
  return newestFirst(onScreen(session, indexOf(session)[rule](toWorld(session, a), toWorld(session, b))));
}

/** Lists the entities that a fence crosses, in the order in which it first meets them in plan view. */
export function onFence(session: Session, points: readonly Vec3[]): DrawingRecord[] {
  const corners = points.map((point) => toWorld(session, point));
  const reachOf = (record: DrawingRecord): number => {
    const shape = shapeOf(session.drawing, record);
    const touches = (from: Vec3, to: Vec3): boolean => new Lasso([from, to], false).touches(shape);
    const leg = corners.findIndex((from, index) => touches(from, corners[index + 1] ?? from));
    const [from = ORIGIN, to = from] = corners.slice(leg);
    let [low, high] = [0, 1];
    while (high - low > 1e-9) {
      const middle = (low + high) / 2;
      if (touches(from, lerp(from, to, middle))) high = middle;
      else low = middle;
    }
    return leg + high;
  };
  return onScreen(session, indexOf(session).fence(corners))
    .map((record) => ({ record, reach: reachOf(record) }))
    .sort((a, b) => a.reach - b.reach)
    .map(({ record }) => record);
}

/** Adds the other members of each record's selectable groups, as picking does under PICKSTYLE 1 or 3. */
export function withGroupMembers({ drawing, variables }: Session, records: DrawingRecord[]): DrawingRecord[] {
  if (!(variables.number("PICKSTYLE") & 1)) return records;
  const named = (tags: Tags, code: number) =>
    tagValues(tags, code).flatMap((handle) => drawing.record(String(handle)) ?? []);
  const groups = new Set(records.flatMap((record) => named(groupTags(record.tags, "ACAD_REACTORS"), 330)));
  const selectable = [...groups].filter(({ type, tags }) => type === "GROUP" && numberTag(tags, 71, 1) === 1);
  return [...new Set([...records, ...selectable.flatMap(({ tags }) => named(tags, 340))])];
}

/** Lists what the ALL option selects: everything that is not on a frozen layer, in every space. */
export function allSelectable({ drawing }: Session): DrawingRecord[] {
  return drawing
    .entities()
    .filter((record) => !isFrozen(drawing, record))
    .reverse();
}

/** Returns what the Last option selects: the newest visible entity of the current space. */
export function lastEntity({ drawing }: Session): DrawingRecord | undefined {
  const last = drawing.lastEntity(drawing.currentSpace);
  if (!last || isVisible(drawing, last)) return last;
  return drawing.entities(drawing.currentSpace).findLast((record) => isVisible(drawing, record));
}

/** Lists the entities for a `{select}` input: those that match the selector and that a user could pick. */
export function selectedBy(session: Session, selector: string): DrawingRecord[] {
  const { drawing } = session;
  const space = drawing.currentSpace;
  const matched = select(drawing, selector).filter(isMainEntity);
  const here = matched.filter((record) => record.parent === space);
  const picked = visible(session, here);
  if (picked.length === 0) {
    const cause = matched.length ? messages().autocad.matchesHidden(matched.length) : messages().autocad.noMatch;
    session.warn("empty-selection", messages().autocad.selectPickedNothing(selector, cause));
  }
  return picked;
}
