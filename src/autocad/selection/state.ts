import type { DrawingRecord } from "../../drawing/drawing.ts";
import type { Vec3 } from "../../geometry/vector.ts";

/** The two selections that AutoCAD keeps between commands. Either may hold records that were erased since. */
export class Selections {
  /** The previous selection, which the option "P" selects. */
  previous: readonly DrawingRecord[] = [];
  /** The entities selected before the command (the pickfirst set), which the option "I" selects. */
  implied: readonly DrawingRecord[] = [];
}

/** A view of the drawing: its centre in WCS, and its height. */
export interface View {
  center: Vec3;
  height: number;
}

/** The earlier views that ZOOM Previous goes back through. */
export class EarlierViews {
  readonly views: View[] = [];
}
