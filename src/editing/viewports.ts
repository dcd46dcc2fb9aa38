import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { viewportsOf } from "../drawing/objects/entities/viewport.ts";
import { createEntity, type PropInputs, withField } from "../drawing/objects/index.ts";
import { numberTag } from "../formats/tags.ts";

/** The default main viewport of a layout, which shows an A3 sheet with a margin. */
const PAPER_VIEW = { center: [210, 148.5], width: 460, height: 325, viewCenter: [210, 148.5], viewHeight: 325 };

/** Adds a viewport to a layout's block. A layout's first viewport is its own view of the paper, so that is made if missing. */
export function addViewport(drawing: Drawing, space: DrawingRecord, props: PropInputs): DrawingRecord {
  const existing = viewportsOf(drawing, space);
  const add = (values: PropInputs, number: number): DrawingRecord => {
    const record = createEntity(drawing, "viewport", values, space);
    drawing.update(record, withField(record, 68, number, withField(record, 69, number)));
    return record;
  };
  if (existing.length === 0) add(PAPER_VIEW, 1);
  return add(props, Math.max(1, existing.length, ...existing.map(({ tags }) => numberTag(tags, 69))) + 1);
}
