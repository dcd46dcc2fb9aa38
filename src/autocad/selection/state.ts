import type { DrawingRecord } from "../../drawing/drawing.ts";
import type { Vec3 } from "../../geometry/vector.ts";

/** The sets that AutoCAD keeps between commands. Either may hold records that were erased since. */
export class Selections {
  /** What "P" selects. */
  previous: readonly DrawingRecord[] = [];
  /** The pickfirst set, which "I" selects. */
  implied: readonly DrawingRecord[] = [];
}

/** In WCS. */
export interface View {
  center: Vec3;
  height: number;
}

/** What ZOOM Previous goes back through. */
export class EarlierViews {
  readonly views: View[] = [];
}
