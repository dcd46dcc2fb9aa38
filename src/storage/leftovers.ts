import type { Drawing, DrawingRecord } from "../drawing/drawing.ts";
import { ownerHandle } from "../formats/tags.ts";

const isOwning = (code: number): boolean => code >= 350 && code < 370;

/** Lists the objects whose owner is gone and that nothing else owns. No program reads them, so a new file omits them. */
export function leftovers(drawing: Drawing): DrawingRecord[] {
  const ownerless = drawing.objects().filter(({ tags }) => {
    const owner = ownerHandle(tags) ?? "0";
    return owner !== "0" && !drawing.store.byHandle.has(owner);
  });
  if (ownerless.length === 0) return [];
  const owned = new Set(
    drawing.records().flatMap(({ tags }) => tags.flatMap(([code, value]) => (isOwning(code) ? [value] : []))),
  );
  return ownerless.filter((object) => !owned.has(object.handle) && object !== drawing.rootDictionary);
}
