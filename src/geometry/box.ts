import type { Vec3 } from "./vector.ts";

/** An axis-aligned box. Rays give infinite sides. */
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Returns the box around points. With none it is inside out, so it overlaps nothing and vanishes in a union. */
export function boxOf(points: Iterable<Vec3>): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      if (point[axis]! < min[axis]!) min[axis] = point[axis]!;
      if (point[axis]! > max[axis]!) max[axis] = point[axis]!;
    }
  }
  return { min, max };
}

export const isEmptyBox = (box: Box): boolean => box.min[0] > box.max[0];

export function unionOfBoxes(boxes: readonly Box[]): Box {
  return boxOf(boxes.flatMap((box) => (isEmptyBox(box) ? [] : [box.min, box.max])));
}

/** Whether the boxes come within `margin` of each other, seen from above. */
export function boxesOverlap(a: Box, b: Box, margin = 0): boolean {
  return (
    a.min[0] <= b.max[0] + margin &&
    b.min[0] <= a.max[0] + margin &&
    a.min[1] <= b.max[1] + margin &&
    b.min[1] <= a.max[1] + margin
  );
}
