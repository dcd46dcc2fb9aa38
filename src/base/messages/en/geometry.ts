import { problem } from "../problem.ts";
export const geometry = {
  endless: problem("A ray or construction line has no end."),
  flattened: problem("The transform flattens space, so it cannot be reversed."),
  mirrorLine: problem("The points of a mirror line must be distinct."),
  notPlanar: problem("A curve that does not lie in one plane cannot be offset."),
  reversedRay: problem("A ray cannot be reversed."),
  splinePoints: problem("A spline needs at least two distinct points."),
};
