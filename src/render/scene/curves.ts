// Draws curves with their linetypes: dashes fitted to each line, and the text and shapes between them.

import { messages } from "../../base/messages/messages.ts";
import { textStyleOf } from "../../drawing/shapes/text-placement.ts";
import { numberTag, stringTag } from "../../formats/tags.ts";
import type { Curve, Ray } from "../../geometry/curve.ts";
import { isClosed, pointAt, tangentAt } from "../../geometry/evaluate.ts";
import { multiply, rotation, scaling, transformPoint, transformVector, translation } from "../../geometry/matrix.ts";
import { curveLength, paramAtDistance } from "../../geometry/measure.ts";
import { segmentsOf } from "../../geometry/segments.ts";
import { angleOf, clamp, magnitude, normalize, type Vec3 } from "../../geometry/vector.ts";
import { layoutText } from "../../text/layout.ts";
import type { PlacedGlyph } from "../../text/run.ts";
import { type Fit, fitPattern, type Linetype, type Ornament, penDashes } from "./linetype.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";
import { drawGlyphs } from "./text.ts";

/** A line whose linetype repeats more often than this shows only its dashes, without its text and shapes. */
export const MAX_REPEATS = 2000;

/** Returns the scale of the pen's linetype in the coordinates of the entity. */
export function linetypeScale({ variables }: Scene, { pen, dashScale }: Place): number {
  return Math.abs(dashScale * pen.linetypeScale * variables.number("LTSCALE", 1));
}

function glyphsOf({ drawing, fonts }: Scene, { content, style, size }: Ornament): PlacedGlyph[] | undefined {
  const record = drawing.record(style);
  if (typeof content === "string") {
    const height = size * (numberTag(record?.tags ?? [], 40) || 1);
    return layoutText(content, height, textStyleOf(drawing, record?.name ?? ""), fonts).glyphs;
  }
  const glyph = fonts.shape(stringTag(record?.tags ?? [], 3), content);
  return glyph && [{ glyph, x: 0, y: 0, width: size, height: size, slant: 0 }];
}

/** Draws a linetype's text and shapes. Returns false if a shape is missing, since the dashes alone might show nothing. */
function drawOrnaments(scene: Scene, place: Place, curve: Curve, { ornaments, period }: Linetype, fit: Fit): boolean {
  const marks = ornaments.map((ornament) => glyphsOf(scene, ornament));
  const missing = ornaments[marks.indexOf(undefined)];
  if (missing) {
    const file = stringTag(scene.drawing.record(missing.style)?.tags ?? [], 3) || "its file";
    scene.skip(messages().render.missingShapes(place.pen.linetype, file));
    return false;
  }
  if (fit.repeats > MAX_REPEATS || scene.isExhausted) {
    scene.skip(messages().render.tooManyShapes(place.pen.linetype));
    return true;
  }
  const length = curveLength(curve);
  ornaments.forEach(({ along, content, offset, angle, turning }, index) => {
    const glyphs = marks[index] ?? [];
    const width = Math.max(0, ...glyphs.map(({ glyph, x, width }) => x + glyph.advance * width));
    for (let repeat = 0; repeat < fit.repeats; repeat++) {
      const at = paramAtDistance(curve, clamp(fit.start + (repeat * period + along) * fit.scale, 0, length));
      const heading = angleOf(tangentAt(curve, at));
      const upsideDown = turning === "upright" && Math.cos(heading + angle) < -1e-9;
      const matrix = multiply(
        place.matrix,
        translation(pointAt(curve, at)),
        rotation(heading),
        scaling(fit.scale),
        translation([...offset, 0]),
        rotation(turning === "absolute" ? angle - heading : angle),
        rotation(upsideDown ? Math.PI : 0, [width / 2, (glyphs[0]?.height ?? 0) / 2, 0]),
      );
      drawGlyphs(scene, { ...place, matrix }, glyphs, typeof content === "string" ? content : "");
    }
  });
  return true;
}

function drawRay(scene: Scene, place: Place, ray: Ray): void {
  const [x, y] = transformPoint(place.matrix, ray.origin);
  const [dx, dy] = normalize(transformVector(place.matrix, ray.direction).with(2, 0) as unknown as Vec3);
  const scale = linetypeScale(scene, place) * magnitude(place.matrix.x);
  const dashes = scene.linetype(place.pen.linetype)?.dashes.map((length) => length * scale);
  scene.add(place, { kind: ray.bothWays ? "xline" : "ray", line: [x, y, dx, dy] }, [x, y, x, y], { dashes });
}

/** Draws a curve in its linetype. A polyline's pattern restarts at each vertex, unless `runsThrough` is set. */
export function drawCurve(scene: Scene, place: Place, curve: Curve, runsThrough = false): void {
  if (curve.kind === "ray") {
    drawRay(scene, place, curve);
    return;
  }
  const linetype = scene.linetype(place.pen.linetype);
  for (const piece of linetype && curve.kind === "polyline" && !runsThrough ? segmentsOf(curve) : [curve]) {
    const fit = linetype && fitPattern(linetype, linetypeScale(scene, place), curveLength(piece), isClosed(piece));
    const dashed = fit && (linetype.ornaments.length === 0 || drawOrnaments(scene, place, piece, linetype, fit));
    const ink = dashed
      ? { dashes: penDashes(linetype, fit).map((length) => length * magnitude(place.matrix.x)) }
      : undefined;
    scene.stroke(place, new PathBuilder(place.matrix).curve(piece).path, ink);
  }
}
