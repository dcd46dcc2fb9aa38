import { regenerateDimension } from "../../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { realignText, shapeDiffers } from "../../editing/aligned-text.ts";
import type { Tags } from "../../formats/tags.ts";

/** Brings up to date what AutoCAD works out from an entity's other groups. */
export function redraw(drawing: Drawing, record: DrawingRecord, before: Tags = []): void {
  if (record.type === "DIMENSION" && shapeDiffers(record.tags, before)) regenerateDimension(drawing, record);
  realignText(drawing, record, before);
}
