// Figures: the curves, fills, texts and blocks that every entity is drawn with. Pictures, bounds and EXPLODE use them.

import type { Curve } from "../../geometry/curve.ts";
import type { Matrix } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Extents } from "../../text/glyph.ts";
import type { Part, PartPen } from "./parts.ts";

export interface BlockUse {
  readonly kind: "block";
  readonly name: string;
  /** The matrix from the block's coordinates to those of the entity's space. */
  readonly matrix: Matrix;
}

export type Figure =
  | BlockUse
  /** A curve in the entity's linetype. Its dash pattern restarts at each vertex, unless `runsThrough` is set. */
  | { kind: "curve"; curve: Curve; runsThrough?: boolean; pen?: PartPen }
  /** Continuous lines. `hidden` paths count for bounds and selection, and are not drawn. */
  | { kind: "wires"; paths: Vec3[][]; hidden?: Vec3[][] }
  | { kind: "solid"; ring: Vec3[]; pen?: PartPen }
  /** An area that hides what is under it. */
  | { kind: "mask"; ring: Vec3[] }
  /** A point's marker, or a shape from an SHX file. Both are drawn from the entity's own tags. */
  | { kind: "point" | "symbol"; at: Vec3 }
  /** A text, or a hatch's fill. Both are drawn from the entity's own tags. */
  | { kind: "text" | "hatch" }
  /** Another entity drawn as part of this one, such as an attribute or an arrowhead. */
  | { kind: "part"; part: Part; matrix?: Matrix }
  /** The figures of a MINSERT (an array of inserts), repeated for each cell. */
  | { kind: "array"; figures: Figure[]; count: number; shift(cell: number): Vec3 }
  /** A note that tells the user what the picture leaves out. */
  | { kind: "note"; what: string };

export const partFigures = (parts: readonly Part[], matrix?: Matrix): Figure[] =>
  parts.map((part) => ({ kind: "part", part, matrix }));

export const closedPath = (ring: readonly Vec3[]): Vec3[] => [...ring, ...ring.slice(0, 1)];

/** Returns a boundary's corners. If only two points are given, they are opposite corners of a rectangle. */
export function boundaryOf(points: Vec3[]): Vec3[] {
  const [a, b, third] = points;
  return a && b && !third ? [a, [b[0], a[1], 0], b, [a[0], b[1], 0]] : points;
}

export function corners([left, bottom, right, top]: Extents, margin = 0): Vec3[] {
  return [
    [left - margin, bottom - margin, 0],
    [right + margin, bottom - margin, 0],
    [right + margin, top + margin, 0],
    [left - margin, top + margin, 0],
  ];
}
