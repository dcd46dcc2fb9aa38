// The first sentence of a refusal is AutoCAD's own where it has one, since commands print it.

import { problem } from "../problem.ts";
import { an } from "./grammar.ts";
export const editing = {
  parallel: problem("Lines are parallel."),
  skew: problem("Lines are non-coplanar."),
  radiusTooLarge: problem("Radius is too large"),
  distanceTooLarge: problem("Distance is too large"),
  arrayCounts: problem("Value must be positive and nonzero.", "An array's counts are whole numbers from 1."),
  arrayTooLarge: (total: number, limit: number) =>
    problem(`The array would have ${total} objects, and the limit is ${limit}.`),
  notRedefined: (name: string) => problem(`${name} is a layout or an external reference, and cannot be redefined.`),
  noBoundary: problem("Valid hatch boundary not found.", "Nothing encloses the point."),
  burstingInvisible: "bursting an invisible attribute",
  angleTooLarge: problem("Angle is too large."),
  collinear: problem("Lines are collinear."),
  notPositive: problem("Value must be positive."),
  chamferNeedsLines: problem("Chamfer requires 2 lines (not arc segments)"),
  noFillet: (radius: number) => problem(`No valid fillet with radius ${radius}.`),
  notAdjacent: problem("Lines must be adjacent or separated by one segment."),
  withItself: (verb: string) => problem(`Cannot ${verb} an entity with itself.`),
  unlikeCurves: (verb: string) =>
    problem(`Cannot ${verb} these objects.`, "An open polyline goes with a line, an arc or another open polyline."),
  notFlatPolyline: problem("Object selected is not a 2D polyline."),
  openBoundary: problem(
    "A closed boundary could not be determined.",
    "Choose closed curves, or curves that meet end to end.",
  ),
  joiningSpline: "joining a spline of a degree above 3",
  notCoplanar: problem("The objects do not lie in one plane."),
  notPolyline: problem("Object selected is not a polyline."),
  leaderAnnotation: (type: string) => problem(`A leader cannot point from ${an(type)}.`),
  multilineTurn: problem("A multiline cannot stand still or turn straight back."),
  offsetNotPlanar: problem("Cannot offset that object.", "It does not lie in one plane."),
  stretching: (type: string) => `stretching ${an(type)}`,
  missesEdges: problem("Object does not intersect an edge."),
  cutOnce: problem("Object must intersect twice."),
  noEnd: (verb: string) => problem(`Cannot ${verb} this object.`, "It has no end."),
  extendingSpline: "extending a spline of a degree above 3",
  tooShort: problem("Cannot lengthen this object.", "Its length would not be a positive number."),
  lengthenedSpline: problem("Cannot extend a spline.", "A spline can only be shortened this way."),
  arcCloses: problem("Cannot lengthen this object.", "The arc would close."),
  fullArc: problem("Arc cannot be full 360 degrees", "Give two different points."),
  notReversed: problem("Cannot reverse this object."),
};
