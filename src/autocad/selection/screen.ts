import type { DrawingRecord } from "../../drawing/drawing.ts";
import { layerNameOf } from "../../drawing/structure/layers.ts";
import type { Vec3 } from "../../geometry/vector.ts";

/** What is on the screen of a person who answers prompts in a viewer. It is empty if answers come from a list. */
export class Screen {
  /** The layers that the viewer shows (true) or hides (false), whatever the drawing says. Names are in upper case. */
  layers: ReadonlyMap<string, boolean> = new Map();
  /** The last click in WCS, and the entity that was under it in the viewer. */
  click: { point: Vec3; record: DrawingRecord | undefined } | undefined;

  /** Whether the viewer shows an entity. Returns undefined if the viewer has no setting for its layer. */
  shows(record: DrawingRecord): boolean | undefined {
    return this.layers.size ? this.layers.get(layerNameOf(record).toUpperCase()) : undefined;
  }
}
