// Entities that are drawn as lines and fills of their own, with no block behind them.

import { POLYLINE_FLAGS, pointTags, worldPoint } from "../../drawing/shapes/curve.ts";
import { imageFrame } from "../../drawing/shapes/shape.ts";
import { dictionaryEntry } from "../../drawing/structure/dictionaries.ts";
import { numberTag, pointTag, type Tags, tagValue, tagValues } from "../../formats/tags.ts";
import { circle } from "../../geometry/curve.ts";
import { polar } from "../../geometry/vector.ts";
import { BACKGROUND } from "../display-list.ts";
import { PathBuilder } from "./paths.ts";
import type { Entity, Place, Scene } from "./scene.ts";

export function drawSolid(scene: Scene, { tags }: Entity, place: Place): void {
  const fourth = tagValue(tags, 13) === undefined ? 12 : 13;
  scene.solid(
    place,
    [10, 11, fourth, 12].map((code) => worldPoint(tags, code)),
  );
}

export function drawFace(scene: Scene, { tags }: Entity, place: Place): void {
  const points = [10, 11, 12, 13].map((code) => pointTag(tags, code, pointTag(tags, 12)));
  const builder = new PathBuilder(place.matrix);
  for (let i = 0; i < 4; i++) if (!(numberTag(tags, 70) & (1 << i))) builder.points([points[i]!, points[(i + 1) % 4]!]);
  scene.stroke(place, builder.path);
}

/** A PDSIZE of 0 or less follows the screen, which a display list does not know; text size stands in for it. */
export function drawPoint(scene: Scene, { tags }: Entity, place: Place): void {
  const { variables } = scene.drawing;
  // A dimension's defining points can lie far from it, and would widen the picture for nothing.
  if (/^defpoints$/i.test(place.pen.layer) && place.blocks.length) return;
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

/** A polyface or polygon mesh, as a wireframe. */
export function drawPolylineMesh(scene: Scene, tags: Tags, vertices: readonly Tags[], place: Place): void {
  const builder = new PathBuilder(place.matrix);
  const flags = numberTag(tags, 70);
  const isFace = (vertex: Tags) => (numberTag(vertex, 70) & 192) === 128;
  const points = vertices.filter((vertex) => !isFace(vertex)).map((vertex) => pointTag(vertex, 10));
  if (flags & POLYLINE_FLAGS.polyface) {
    for (const face of vertices.filter(isFace)) {
      // A negative index hides the edge that starts there.
      const indexes = [71, 72, 73, 74].map((code) => numberTag(face, code)).filter(Boolean);
      indexes.forEach((index, i) => {
        const [from, to] = [points[index - 1], points[Math.abs(indexes[(i + 1) % indexes.length]!) - 1]];
        if (from && to) builder.points([from, to]);
      });
    }
  } else {
    const columns = Math.min(Math.max(1, numberTag(tags, 72)), points.length);
    for (let i = 0; i < points.length; i += columns) builder.points(points.slice(i, i + columns), (flags & 32) > 0);
    for (let column = 0; column < columns; column++) {
      builder.points(
        points.filter((_, i) => i % columns === column),
        (flags & 1) > 0,
      );
    }
  }
  scene.stroke(place, builder.path);
}

/** A MESH's control faces, without smoothing. */
export function drawMesh(scene: Scene, { tags }: Entity, place: Place): void {
  const points = pointTags(tags, 10);
  const start = tags.findIndex(([code]) => code === 93) + 1;
  const numbers = tagValues(tags.slice(start, start + numberTag(tags, 93)), 90) as number[];
  const builder = new PathBuilder(place.matrix);
  for (let i = 0; i < numbers.length; i += Math.abs(numbers[i]!) + 1) {
    builder.points(
      numbers
        .slice(i + 1, i + 1 + numbers[i]!)
        .map((index) => points[index]!)
        .filter(Boolean),
      true,
    );
  }
  scene.stroke(place, builder.path);
}

/** A WIPEOUT hides what is under it. An IMAGE shows as its frame. */
export function drawRaster(scene: Scene, { type, tags }: Entity, place: Place): void {
  const frame = imageFrame({ type, tags });
  if (type === "IMAGE") {
    scene.skip("IMAGE, drawn as its frame");
    scene.outline(place, frame);
    return;
  }
  scene.fill(place, [frame], { color: BACKGROUND, opacity: 1 });
  const { drawing } = scene;
  const variables = dictionaryEntry(drawing, drawing.rootDictionary, "AcDbVariableDictionary");
  const mode = variables && dictionaryEntry(drawing, variables, "WIPEOUTFRAME");
  const older = dictionaryEntry(drawing, drawing.rootDictionary, "ACAD_WIPEOUT_VARS");
  if (scene.showsFrame(mode ? Number(tagValue(mode.tags, 1)) : numberTag(older?.tags ?? [], 70)))
    scene.outline(place, frame);
}
