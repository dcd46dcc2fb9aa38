import { numberTag, stringTag, type Tags } from "../../formats/tags.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";

export const FROZEN = 1;
const LOCKED = 4;

export const layerNameOf = (entity: DrawingRecord): string => stringTag(entity.tags, 8, "0");

const layerTags = (drawing: Drawing, name: string): Tags => drawing.tableEntry("LAYER", name)?.tags ?? [];

export const isLayerLocked = (drawing: Drawing, name: string): boolean =>
  (numberTag(layerTags(drawing, name), 70) & LOCKED) !== 0;

export const isLocked = (drawing: Drawing, entity: DrawingRecord): boolean =>
  isLayerLocked(drawing, layerNameOf(entity));

export function isFrozen(drawing: Drawing, entity: DrawingRecord): boolean {
  return (numberTag(layerTags(drawing, layerNameOf(entity)), 70) & FROZEN) !== 0;
}

/** Whether an entity is shown on the screen, and so can be picked or snapped to. */
export function isVisible(drawing: Drawing, entity: DrawingRecord): boolean {
  const layer = layerTags(drawing, layerNameOf(entity));
  return !(numberTag(layer, 70) & FROZEN) && numberTag(layer, 62) >= 0 && numberTag(entity.tags, 60) === 0;
}
