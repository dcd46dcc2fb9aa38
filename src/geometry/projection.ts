import { firstOf } from "../base/lists.ts";
import { closestParam } from "./closest.ts";
import type { Curve } from "./curve.ts";
import { pointAt } from "./evaluate.ts";
import type { Matrix } from "./matrix.ts";
import { minimumBy } from "./numeric.ts";
import { segmentsOf } from "./segments.ts";
import { toSpline } from "./spline-form.ts";
import { transformCurve } from "./transform.ts";
import { addScaled, distance, dot, normalize, ORIGIN, TAU, type Vec3, X_AXIS, Y_AXIS, Z_AXIS } from "./vector.ts";

/** Returns the point of a curve that looks nearest to `point`, seen along `direction`. */
export function closestAlong(curve: Curve, point: Vec3, direction: Vec3, extend = false): Vec3 {
  const unit = normalize(direction);
  const flat = (v: Vec3): Vec3 => addScaled(v, unit, -dot(v, unit));
  const onto: Matrix = { x: flat(X_AXIS), y: flat(Y_AXIS), z: flat(Z_AXIS), origin: ORIGIN };
  if (curve.kind === "polyline") {
    const nearest = segmentsOf(curve).map((segment) => closestAlong(segment, point, direction));
    return minimumBy(nearest, (candidate) => distance(flat(candidate), flat(point))) ?? firstOf(curve.vertices).point;
  }
  if (curve.kind === "line" || curve.kind === "ray") {
    const shadow = transformCurve(curve, onto);
    const shortening = distance(flat(pointAt(curve, 1)), flat(pointAt(curve, 0)));
    return pointAt(curve, shortening < 1e-12 ? 0 : closestParam(shadow, flat(point), extend) / shortening);
  }
  // The curve becomes a spline, since the nearest point of a spline's projection has the same parameter on the spline.
  const closed =
    curve.kind === "arc"
      ? { ...curve, endAngle: curve.startAngle + TAU }
      : curve.kind === "ellipse"
        ? { ...curve, endParam: curve.startParam + TAU }
        : curve;
  const spline = toSpline(extend ? closed : curve);
  return pointAt(spline, closestParam(transformCurve(spline, onto), flat(point)));
}
