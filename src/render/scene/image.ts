import type { DrawingRecord } from "../../drawing/drawing.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { numberTag, pointTag, stringTag } from "../../formats/tags.ts";
import { transformPoint, transformVector } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import { pathExtents } from "../display-list.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";

const SHOWN = 1;

/** Draws an image inside `boundary`. Returns false if its file was not loaded. */
export function drawImage(scene: Scene, { tags }: DrawingRecord, boundary: readonly Vec3[], place: Place): boolean {
  const { drawing } = scene;
  const definition = drawing.record(stringTag(tags, 340, "0"));
  const raster = definition && scene.images?.get(definition);
  if (!raster) return false;
  if (numberTag(tags, 70, SHOWN) & SHOWN) {
    const [origin, across, up] = [pointTag(tags, 10), pointTag(tags, 11), pointTag(tags, 12)];
    const [width, height] = pointTag(tags, 13);
    const [a, b] = transformVector(place.matrix, across);
    const [c, d] = transformVector(place.matrix, up);
    const [e, f] = transformPoint(place.matrix, origin);
    const path = PathBuilder.ofRings(place.matrix, [boundary]);
    const image = { raster, transform: [a * width, b * width, c * height, d * height, e, f] as const };
    const opacity = (place.pen.opacity ?? 1) * (1 - numberTag(tags, 283) / 100);
    scene.add(scene.clipped(place, path), { kind: "fill", path, image }, pathExtents(path), { opacity });
  }
  const settings = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_IMAGE_VARS");
  if (scene.showsFrame(numberTag(settings?.tags ?? [], 70, 1))) scene.outline(place, boundary, false);
  return true;
}
