import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { DrawingRecord } from "../../drawing/drawing.ts";
import { placeText } from "../../drawing/objects/index.ts";
import { curveOf, extentsOf } from "../../drawing/shapes/shape.ts";
import { numberTag } from "../../formats/tags.ts";
import { type Box, boxOf, isEmptyBox } from "../../geometry/box.ts";
import type { Curve } from "../../geometry/curve.ts";
import { flatten } from "../../geometry/flatten.ts";
import { intersections } from "../../geometry/intersect.ts";
import { transformPoint } from "../../geometry/matrix.ts";
import { bulgeSegment } from "../../geometry/segments.ts";
import { add, cross, dot, midpoint, normalize, scale, subtract, type Vec3 } from "../../geometry/vector.ts";
import { expectInteger, expectList, expectNumber, expectPoint } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { fromArray, list, real, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { pixelSize, toUser, viewBox } from "../coordinates.ts";
import { readDefinition } from "../entities/groups.ts";
import { trans } from "../functions/geometry.ts";
import { recordsOf } from "../functions/selection.ts";
import { expectEname, expectPickset } from "../objects.ts";
import { windowCorners } from "../selection/find.ts";
import type { Session } from "../session.ts";

const pointList = (points: readonly Vec3[]): Value => fromArray(points.map(realList));
const corners = (box: Box): Value => (isEmptyBox(box) ? null : pointList([box.min, box.max]));
const ofTwo = (combine: (a: Vec3, b: Vec3) => Vec3): Builtin =>
  cad(2, 2, (_session, a, b) => realList(combine(expectPoint(a), expectPoint(b))));
const extents = ({ drawing }: Session, records: DrawingRecord[]): Value => corners(extentsOf(drawing, records));

function curveNamed({ drawing }: Session, ename: Value): Curve {
  const record = drawing.record(expectEname(ename).handle);
  const curve = record && curveOf(drawing, record);
  if (!curve) throw new Unsupported(messages().autocad.expressGeometry);
  return curve;
}

/** Returns the four corners of a text's box, with a margin that is a fraction of the text's height. */
function textCorners(session: Session, groups: Value, margin: Value): Value {
  const { type = "TEXT", tags } = readDefinition(groups);
  const { layout, matrix } = placeText(session.drawing, { type, tags });
  const gap = expectNumber(margin) * numberTag(tags, 40);
  const [left, bottom, right, top] = layout.extents;
  const box = windowCorners([left - gap, bottom - gap, 0], [right + gap, top + gap, 0]);
  return pointList(box.map((corner) => toUser(session, transformPoint(matrix, corner))));
}

/** Returns the window to zoom to before selecting by these points, or nil if they are on the screen. */
function zoomForSelect(session: Session, given: Value): Value {
  const view = viewBox(session);
  const points = expectList(given).map(expectPoint);
  const isShown = ([x, y]: Vec3): boolean =>
    x >= view.min[0] && x <= view.max[0] && y >= view.min[1] && y <= view.max[1];
  return points.every(isShown) ? null : corners(boxOf([...points, view.min, view.max]));
}

export const expressGeometry: BuiltinTable = {
  "acet-geom-midpoint": ofTwo(midpoint),
  "acet-geom-vector-add": ofTwo(add),
  "acet-geom-cross-product": ofTwo(cross),
  "acet-geom-delta-vector": ofTwo((from, to) => subtract(to, from)),
  "acet-geom-unit-vector": ofTwo((from, to) => normalize(subtract(to, from))),
  "acet-geom-dot-product": cad(2, 2, (_session, a, b) => real(dot(expectPoint(a), expectPoint(b)))),
  "acet-geom-vector-scale": cad(2, 2, (_session, vector, factor) =>
    realList(scale(expectPoint(vector), expectNumber(factor))),
  ),
  "acet-geom-pixel-unit": cad(0, 0, (session) => real(pixelSize(session))),
  "acet-geom-view-points": cad(0, 0, (session) => corners(viewBox(session))),
  "acet-geom-list-extents": cad(1, 1, (_session, points) => corners(boxOf(expectList(points).map(expectPoint)))),
  "acet-geom-m-trans": cad(3, 3, (session, points, from, to) =>
    fromArray(expectList(points).map((point) => trans(session, point, from, to))),
  ),
  "acet-geom-ss-extents": cad(1, 2, (session, set) => extents(session, recordsOf(session, expectPickset(set)))),
  "acet-geom-ss-extents-fast": cad(1, 1, (session, set) => extents(session, recordsOf(session, expectPickset(set)))),
  "acet-ent-geomextents": cad(1, 1, (session, ename) =>
    extents(session, [session.drawing.record(expectEname(ename).handle) ?? []].flat()),
  ),
  "acet-geom-textbox": cad(2, 2, textCorners),
  "acet-geom-zoom-for-select": cad(1, 1, zoomForSelect),
  "acet-geom-rect-points": cad(2, 2, (_session, a, b) =>
    pointList([...windowCorners(expectPoint(a), expectPoint(b)), expectPoint(a)]),
  ),
  "acet-geom-pline-arc-info": cad(3, 3, (_session, from, to, bulge) => {
    const arc = bulgeSegment(expectPoint(from), expectPoint(to), expectNumber(bulge));
    return arc.kind === "arc"
      ? list(realList(arc.center), real(arc.radius), real(4 * Math.atan(expectNumber(bulge))))
      : null;
  }),
  "acet-geom-intersectwith": cad(3, 3, (session, a, b, extend) => {
    const [extendFirst, extendSecond] = [1, 2].map((bit) => (expectInteger(extend) & bit) !== 0) as [boolean, boolean];
    const found = intersections(curveNamed(session, a), curveNamed(session, b), { extendFirst, extendSecond });
    return pointList(found.map(({ point }) => point));
  }),
  "acet-geom-object-point-list": cad(2, 2, (session, ename, error) => {
    const points = flatten(curveNamed(session, ename), expectNumber(error ?? 0) || pixelSize(session) / 2);
    return pointList(points.map((point) => toUser(session, point)));
  }),
  "acet-geom-vertex-list": cad(1, 1, (session, ename) => {
    const record = session.drawing.record(expectEname(ename).handle);
    const curve = record && curveOf(session.drawing, record);
    if (curve?.kind !== "polyline") return null;
    const vertices = curve.closed ? [...curve.vertices, curve.vertices[0]!] : curve.vertices;
    return pointList(vertices.map(({ point }) => toUser(session, point)));
  }),
};
