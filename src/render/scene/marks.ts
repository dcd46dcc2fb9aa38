import type { Part } from "../../drawing/shapes/parts.ts";
import { dictionaryEntry, dictionaryVariable } from "../../drawing/structure/dictionaries.ts";
import { numberTag, pointTag } from "../../formats/tags.ts";
import { circle } from "../../geometry/curve.ts";
import { polar, type Vec3 } from "../../geometry/vector.ts";
import { BACKGROUND } from "../display-list.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";

/** Draws a POINT. A PDSIZE of 0 or less is relative to the screen, which is unknown here, so the text size is used. */
export function drawPoint(scene: Scene, { tags }: Part, place: Place): void {
  const { variables } = scene;
  const mode = variables.number("PDMODE");
  const half = (variables.number("PDSIZE") > 0 ? variables.number("PDSIZE") : variables.number("TEXTSIZE", 2.5)) / 2;
  const center = pointTag(tags, 10);
  const at = (eighth: number, reach: number) => polar(center, (eighth * Math.PI) / 4, reach * half);
  const builder = new PathBuilder(place.matrix);
  const mark = mode & 7;
  if (mark === 0) builder.points([center, center]);
  if (mark === 2 || mark === 3) for (const i of [mark, mark + 2]) builder.points([at(i, 2), at(i + 4, 2)]);
  if (mark === 4) builder.points([center, at(2, 1)]);
  if (mode & 32) builder.curve(circle(center, half));
  if (mode & 64)
    builder.points(
      [1, 3, 5, 7].map((i) => at(i, Math.SQRT2)),
      true,
    );
  scene.stroke(place, builder.path);
}

export function drawMask(scene: Scene, ring: readonly Vec3[], place: Place): void {
  scene.fill(place, [ring], { color: BACKGROUND, opacity: 1 });
  const { drawing } = scene;

  const older = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_WIPEOUT_VARS");
  if (scene.showsFrame(Number(dictionaryVariable(drawing, "WIPEOUTFRAME") ?? numberTag(older?.tags ?? [], 70))))
    scene.outline(place, ring);
}
