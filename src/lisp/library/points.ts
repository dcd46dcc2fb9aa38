import { add, cross, dot, normalizeAngle, scale, subtract, type Vec3 } from "../../geometry/vector.ts";
import { expectCoordinates, expectNumber } from "../arguments.ts";
import { type BuiltinTable, builtin } from "../builtins.ts";
import { real, realList, T, type Value } from "../values.ts";

const TOLERANCE = 1e-10;

/** Implements `inters`, which intersects two lines. If any point has no Z, all are treated as 2D. */
function inters(points: Value[], onSegments: boolean): Value {
  const given = points.map(expectCoordinates);
  const dimensions = Math.min(...given.map((point) => point.length));
  const [a, b, c, d] = given.map(([x, y, z = 0]): Vec3 => [x, y, dimensions === 3 ? z : 0]) as [Vec3, Vec3, Vec3, Vec3];
  const [first, second, between] = [subtract(b, a), subtract(d, c), subtract(c, a)];
  const normal = cross(first, second);
  const squared = dot(normal, normal);
  if (squared <= TOLERANCE ** 2 * dot(first, first) * dot(second, second)) return null;
  const gap = Math.abs(dot(between, normal)) / Math.sqrt(squared);
  if (gap > TOLERANCE * Math.max(1, Math.sqrt(dot(between, between)))) return null;
  const along = [second, first].map((other) => dot(cross(between, other), normal) / squared);
  if (onSegments && along.some((share) => share < -TOLERANCE || share > 1 + TOLERANCE)) return null;
  return realList(add(a, scale(first, along[0] ?? 0)).slice(0, dimensions));
}

export const POINTS: BuiltinTable = {
  distance: builtin(2, 2, (_, from, to) => {
    const a = expectCoordinates(from);
    const b = expectCoordinates(to);
    const rise = a[2] === undefined || b[2] === undefined ? 0 : b[2] - a[2];
    const dx = b[0] - a[0];
    const dy = b[1] - a[1];
    return real(Math.sqrt(dx * dx + dy * dy + rise * rise));
  }),
  angle: builtin(2, 2, (_, from, to) => {
    const a = expectCoordinates(from);
    const b = expectCoordinates(to);
    return real(normalizeAngle(Math.atan2(b[1] - a[1], b[0] - a[0])));
  }),
  polar: builtin(3, 3, (_, from, direction, distance) => {
    const point = expectCoordinates(from);
    const angle = expectNumber(direction);
    const length = expectNumber(distance);
    point[0] += length * Math.cos(angle);
    point[1] += length * Math.sin(angle);
    return realList(point);
  }),
  inters: builtin(4, 5, (_, a, b, c, d, onSegments = T) => inters([a, b, c, d], onSegments !== null)),
};
