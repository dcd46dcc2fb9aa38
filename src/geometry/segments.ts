import { itemAt, lastOf } from "../base/lists.ts";
import { type Arc, arc, type Line, line, type Polyline, type Vertex } from "./curve.ts";
import { ocsToWorld, worldToOcs } from "./matrix.ts";
import {
  add,
  addScaled,
  angleOf,
  cosSin,
  cross,
  distance,
  dot,
  magnitude,
  midpoint,
  negate,
  normalize,
  samePoint,
  scale,
  subtract,
  type Vec3,
  Z_AXIS,
} from "./vector.ts";

/** A piece of a polyline. An arc that runs clockwise has the opposite normal, so that it still runs from start to end. */
export type Segment = Line | Arc;

/** A segment with a smaller bulge counts as straight, since its centre lies too far away to compute with. */
const STRAIGHT_BULGE = 1e-8;

export const angleOnArc = ({ center, normal }: Pick<Arc, "center" | "normal">, point: Vec3): number =>
  angleOf(worldToOcs(subtract(point, center), normal));

export function pointOnArc({ center, radius, normal }: Arc, angle: number): Vec3 {
  const [cos, sin] = cosSin(angle);
  return add(center, ocsToWorld([radius * cos, radius * sin, 0], normal));
}

export function bulgeSegment(start: Vec3, end: Vec3, bulge: number, planeNormal: Vec3 = Z_AXIS): Segment {
  if (Math.abs(bulge) < STRAIGHT_BULGE || samePoint(start, end)) return line(start, end);
  const normal = bulge > 0 ? planeNormal : negate(planeNormal);
  const size = Math.abs(bulge);
  const center = addScaled(midpoint(start, end), cross(normal, subtract(end, start)), (1 - size * size) / (4 * size));
  const radius = (distance(start, end) * (1 + size * size)) / (4 * size);
  const startAngle = angleOnArc({ center, normal }, start);
  return { kind: "arc", center, radius, normal, startAngle, endAngle: startAngle + 4 * Math.atan(size) };
}

const segmentCache = new WeakMap<Polyline, Segment[]>();

/** Splits a polyline into segments. Segment `i` spans the parameters `i` to `i + 1`, and may have no length. */
export function segmentsOf(curve: Polyline): readonly Segment[] {
  let segments = segmentCache.get(curve);
  if (!segments) {
    const { vertices, closed, normal } = curve;
    segments = (closed ? vertices : vertices.slice(0, -1)).map(({ point, bulge }, i) =>
      bulgeSegment(point, itemAt(vertices, (i + 1) % vertices.length).point, bulge, normal),
    );
    segmentCache.set(curve, segments);
  }
  return segments;
}

export const segmentStart = (segment: Segment): Vec3 =>
  segment.kind === "line" ? segment.start : pointOnArc(segment, segment.startAngle);

export const segmentEnd = (segment: Segment): Vec3 =>
  segment.kind === "line" ? segment.end : pointOnArc(segment, segment.endAngle);

export function segmentLength(segment: Segment): number {
  if (segment.kind === "line") return distance(segment.start, segment.end);
  return segment.radius * (segment.endAngle - segment.startAngle);
}

export function bulgeOf(segment: Segment, planeNormal: Vec3 = Z_AXIS): number {
  if (segment.kind === "line") return 0;
  return Math.sign(dot(segment.normal, planeNormal)) * Math.tan((segment.endAngle - segment.startAngle) / 4);
}

/** Makes a polyline from consecutive segments. None may be a whole circle. */
export function polylineAlong(segments: readonly Segment[], closed: boolean, normal: Vec3 = Z_AXIS): Polyline {
  const vertices: Vertex[] = segments.map((segment, i) => {
    // The previous line's end is preferred as the vertex, since it is exact and an arc's start is computed.
    const previous = i > 0 || closed ? segments.at(i - 1) : undefined;
    const point = segment.kind === "arc" && previous?.kind === "line" ? previous.end : segmentStart(segment);
    return { point, bulge: bulgeOf(segment, normal) };
  });
  if (!closed && segments.length > 0) vertices.push({ point: segmentEnd(lastOf(segments)), bulge: 0 });
  return { kind: "polyline", vertices, closed, normal };
}

/** Returns the arc from `start` through `middle` to `end`, or undefined if they are in line. Its normal may point down. */
export function arcThrough(start: Vec3, middle: Vec3, end: Vec3): Arc | undefined {
  const [a, b] = [subtract(middle, start), subtract(end, start)];
  const axis = cross(a, b);
  if (magnitude(axis) <= 1e-10 * magnitude(a) * magnitude(b)) return undefined;
  const toCenter = add(scale(cross(axis, a), dot(b, b)), scale(cross(b, axis), dot(a, a)));
  const frame = { center: addScaled(start, toCenter, 1 / (2 * dot(axis, axis))), normal: normalize(axis) };
  const [from, to] = [angleOnArc(frame, start), angleOnArc(frame, end)];
  return arc(frame.center, distance(frame.center, start), from, to, frame.normal);
}

/** Returns the same arc running counter-clockwise as seen from `up`, as an ARC entity in that plane must. */
export function facingUp(curve: Arc, up: Vec3 = Z_AXIS): Arc {
  if (dot(curve.normal, up) >= 0) return curve;
  const frame = { center: curve.center, normal: negate(curve.normal) };
  const startAngle = angleOnArc(frame, segmentEnd(curve));
  return { ...curve, ...frame, startAngle, endAngle: startAngle + (curve.endAngle - curve.startAngle) };
}
