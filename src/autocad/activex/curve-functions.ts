import { messages } from "../../base/messages/messages.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { curveOf } from "../../drawing/objects/capabilities.ts";
import { closestParam, closestPoint } from "../../geometry/closest.ts";
import type { Curve } from "../../geometry/curve.ts";
import {
  derivativeAt,
  endParam,
  isClosed,
  locate,
  normalOf,
  paramAtShare,
  paramSpan,
  pointAt,
  startParam,
} from "../../geometry/evaluate.ts";
import { curveArea, curveLength, distanceAtParam, paramAtDistance } from "../../geometry/measure.ts";
import { closestAlong } from "../../geometry/projection.ts";
import { clamp, dot, magnitude, samePoint, scale, toleranceAt, type Vec3 } from "../../geometry/vector.ts";
import { expectNumber, expectPoint } from "../../lisp/arguments.ts";
import type { Builtin, BuiltinTable } from "../../lisp/builtins.ts";
import { LispError } from "../../lisp/errors.ts";
import { prin1 } from "../../lisp/printer.ts";
import { bool, real, realList, type Value } from "../../lisp/values.ts";
import { cad } from "../builtin.ts";
import { Ename } from "../objects.ts";
import { VlaObject } from "./com/com.ts";
import type { RecordSelf } from "./record.ts";

/** Curves are cached with their lengths, since loops ask about one curve again and again. */
const curves = new WeakMap<DrawingRecord, { stamp: unknown; curve: Curve | undefined }>();

function expectCurve(current: Drawing, value: Value): Curve {
  const { drawing = current, record: held } = value instanceof VlaObject ? (value.self as Partial<RecordSelf>) : {};
  const handle = value instanceof Ename ? value.handle : held?.handle;
  if (handle === undefined) throw new LispError(`unable to get ObjectID: ${prin1(value)}`);
  const record = drawing.record(handle);
  const stamp = record?.type === "POLYLINE" ? drawing.revision : record?.tags;
  if (record && curves.get(record)?.stamp !== stamp) curves.set(record, { stamp, curve: curveOf(drawing, record) });
  const curve = record && curves.get(record)?.curve;
  if (!curve)
    throw new LispError(`bad argument value: AcDbCurve ${Number.parseInt(handle, 16)}`, messages().activex.notCurve);
  return curve;
}

type Result = number | Vec3 | boolean | undefined;

function onCurve(min: number, max: number, run: (curve: Curve, ...args: Value[]) => Result): Builtin {
  const toLisp = (result: Result): Value => {
    if (typeof result === "number") return Number.isFinite(result) ? real(result) : null;
    return typeof result === "object" ? realList(result) : bool(result);
  };
  return cad(min, max, ({ drawing }, curve, ...args) => toLisp(run(expectCurve(drawing, curve), ...args)), {
    repeatable: true,
  });
}

const isPeriodic = (curve: Curve): boolean => isClosed(curve) && curve.kind !== "spline";
const goesRound = (curve: Curve): boolean => isClosed(curve) && (curve.kind === "arc" || curve.kind === "ellipse");

/** Returns a value if it lies in a range, allowing for rounding at the ends, or else undefined. */
function within(value: number, low: number, high: number): number | undefined {
  const slack = 1e-10 * Math.max(1, Math.abs(value));
  return value >= low - slack && value <= high + slack ? clamp(value, low, high) : undefined;
}

function paramOn(curve: Curve, value: Value): number | undefined {
  const t = expectNumber(value);
  return goesRound(curve) ? t : within(t, startParam(curve), endParam(curve));
}

function paramAtPoint(curve: Curve, value: Value): number | undefined {
  const point = expectPoint(value);
  const t = closestParam(curve, point);
  if (!samePoint(pointAt(curve, t), point, 10 * toleranceAt(point))) return undefined;
  if (isClosed(curve) && samePoint(point, pointAt(curve, startParam(curve)))) return startParam(curve);
  // The parameter at a vertex is made a whole number, since Lisp code truncates it to find the segment.
  return curve.kind === "polyline" && samePoint(pointAt(curve, Math.round(t)), point) ? Math.round(t) : t;
}

function paramAtLength(curve: Curve, value: Value): number | undefined {
  const [wanted, length] = [expectNumber(value), curveLength(curve)];
  const along = within(wanted, curve.kind === "ray" ? startParam(curve) : 0, length);
  if (along === undefined && wanted > 0 && goesRound(curve)) return paramAtDistance(curve, wanted % length);
  return along === undefined ? undefined : paramAtDistance(curve, along);
}

const then = <Answer>(t: number | undefined, find: (t: number) => Answer): Answer | undefined =>
  t === undefined ? undefined : find(t);
const endOf = (curve: Curve, t: number): Vec3 | undefined => (Number.isFinite(t) ? pointAt(curve, t) : undefined);

/** Returns a curve's derivative as AutoCAD does: for a line over its whole length, and for a polyline's arc by angle. */
function derivative(curve: Curve, t: number, order: 1 | 2): Vec3 {
  if (curve.kind === "line") return scale(derivativeAt(curve, t, order), paramSpan(curve));
  if (curve.kind !== "polyline") return derivativeAt(curve, t, order);
  const { segment, share } = locate(curve, t);
  const sense = order === 2 && segment.kind === "arc" ? Math.sign(dot(segment.normal, curve.normal)) : 1;
  return scale(derivative(segment, paramAtShare(segment, share), order), sense);
}

export const curveFunctions: BuiltinTable = {
  "vlax-curve-getstartparam": onCurve(1, 1, startParam),
  "vlax-curve-getendparam": onCurve(1, 1, endParam),
  "vlax-curve-getstartpoint": onCurve(1, 1, (curve) => endOf(curve, startParam(curve))),
  "vlax-curve-getendpoint": onCurve(1, 1, (curve) => endOf(curve, endParam(curve))),
  "vlax-curve-getpointatparam": onCurve(2, 2, (curve, t) => then(paramOn(curve, t), (at) => pointAt(curve, at))),
  "vlax-curve-getparamatpoint": onCurve(2, 2, paramAtPoint),
  "vlax-curve-getdistatparam": onCurve(2, 2, (curve, t) =>
    curve.kind === "line" ? expectNumber(t) : then(paramOn(curve, t), (at) => distanceAtParam(curve, at)),
  ),
  "vlax-curve-getparamatdist": onCurve(2, 2, paramAtLength),
  "vlax-curve-getdistatpoint": onCurve(2, 2, (curve, point) =>
    then(paramAtPoint(curve, point), (at) => distanceAtParam(curve, at)),
  ),
  "vlax-curve-getpointatdist": onCurve(2, 2, (curve, along) =>
    then(paramAtLength(curve, along), (at) => pointAt(curve, at)),
  ),
  // A polyline is never extended, since AutoCAD 2021 returns its end point for a point that lies beyond the end.
  "vlax-curve-getclosestpointto": onCurve(2, 3, (curve, point, extend = null) =>
    closestPoint(curve, expectPoint(point), extend !== null && curve.kind !== "polyline"),
  ),
  "vlax-curve-getclosestpointtoprojection": onCurve(3, 4, (curve, point, normal, extend = null) =>
    magnitude(expectPoint(normal)) === 0
      ? undefined
      : closestAlong(curve, expectPoint(point), expectPoint(normal), extend !== null && curve.kind !== "polyline"),
  ),
  "vlax-curve-getfirstderiv": onCurve(2, 2, (curve, t) => then(paramOn(curve, t), (at) => derivative(curve, at, 1))),
  "vlax-curve-getsecondderiv": onCurve(2, 2, (curve, t) => then(paramOn(curve, t), (at) => derivative(curve, at, 2))),
  "vlax-curve-getarea": onCurve(1, 1, (curve) =>
    curve.kind !== "ray" && normalOf(curve) ? curveArea(curve) : undefined,
  ),
  "vlax-curve-isclosed": onCurve(1, 1, isClosed),
  "vlax-curve-isperiodic": onCurve(1, 1, isPeriodic),
  "vlax-curve-isplanar": onCurve(1, 1, (curve) => normalOf(curve) !== undefined),
};
