// Draws radius, diameter and ordinate dimensions, which have a line that points at one feature.

import { itemAt } from "../../base/lists.ts";
import { numberTag } from "../../formats/tags.ts";
import { angleOf, distance, dot, midpoint, ORIGIN, polar, subtract, type Vec3 } from "../../geometry/vector.ts";
import { DIMENSION_FLAGS, dimensionKind, planePoint } from "./measure.ts";
import { QUARTER_TURN, type Sketch } from "./sketch.ts";
import { drawAlong, straightTrack } from "./spanning.ts";

function drawCenterMark(sketch: Sketch, center: Vec3, radius: number): void {
  const size = Math.abs(sketch.style.DIMCEN) * sketch.scale;
  for (let quarter = 0; quarter < 4; quarter++) {
    const at = (along: number) => polar(center, sketch.horizontal + quarter * QUARTER_TURN, along);
    if (quarter < 2) sketch.line(at(-size), at(size), sketch.extensionPen(1));
    if (sketch.style.DIMCEN < 0 && radius > 2 * size)
      sketch.line(at(2 * size), at(radius + size), sketch.extensionPen(1));
  }
}

export function drawRadial(sketch: Sketch): void {
  const { tags, style, arrowSize, movedText } = sketch;
  const isDiameter = dimensionKind(tags) === "diameter";
  const [far, tip] = [planePoint(tags, 10), planePoint(tags, 15)];
  const center = isDiameter ? midpoint(far, tip) : far;
  const [angle, length, radius] = [angleOf(subtract(tip, far)), distance(far, tip), distance(center, tip)];
  const leaderLength = numberTag(tags, 40);
  const inside = movedText ? distance(center, movedText) < radius : style.DIMTIX > 0 && leaderLength <= 0;
  if (inside) {
    // A radius is drawn like a diameter, but with only the second arrow.
    if (!isDiameter) sketch.withoutFirstArrow();
    drawAlong(sketch, straightTrack(sketch, far, angle, length, angle + QUARTER_TURN));
    return;
  }

  const textAngle = sketch.textAngle(angle, false);
  const half = sketch.halfSpan(0);
  const bends = Math.abs(Math.sin(angle - textAngle)) > 1e-6;
  const onward = bends ? textAngle + (Math.cos(angle - textAngle) < 0 ? Math.PI : 0) : angle;
  const landing = bends ? arrowSize : 0;
  const lift = sketch.lifted(ORIGIN, onward, textAngle);
  let reach = Math.max(leaderLength, 2 * arrowSize);
  if (movedText) {
    const elbow = polar(subtract(movedText, lift), onward, -half - landing);
    reach = Math.max(arrowSize, dot(subtract(elbow, tip), polar(ORIGIN, angle, 1)));
  }
  const elbow = polar(tip, angle, reach);
  const underText = Math.hypot(...lift) > sketch.label.height / 2 ? 2 * half - sketch.gap : 0;
  const arrowsInside = style.DIMTOFL > 0 && length >= (isDiameter ? 3 : 2) * arrowSize;
  const end = polar(elbow, onward, landing + underText);
  sketch.line(polar(tip, angle, arrowsInside ? 0 : Math.max(0, sketch.arrowLength(2))), bends ? elbow : end);
  if (bends) sketch.line(elbow, end);
  sketch.arrow(2, tip, arrowsInside ? angle : angle + Math.PI);
  if (style.DIMTOFL) {
    const inset = arrowsInside ? Math.max(0, sketch.arrowLength(2)) : 0;
    sketch.line(polar(far, angle, isDiameter ? inset : 0), polar(tip, angle, -inset));
    if (isDiameter) sketch.arrow(1, far, arrowsInside ? angle + Math.PI : angle);
  } else drawCenterMark(sketch, center, radius);
  sketch.text(movedText ?? sketch.lifted(polar(elbow, onward, landing + half), onward, textAngle), textAngle);
}

export function drawOrdinate(sketch: Sketch): void {
  const { tags, style, arrowSize } = sketch;
  const [feature, end] = [planePoint(tags, 13), planePoint(tags, 14)];
  const axis = sketch.horizontal + (numberTag(tags, 70) & DIMENSION_FLAGS.ordinateX ? QUARTER_TURN : 0);
  const along = dot(subtract(end, feature), polar(ORIGIN, axis, 1));
  const angle = along < 0 ? axis + Math.PI : axis;
  const length = Math.abs(along);
  const offset = style.DIMEXO * sketch.scale;
  const half = sketch.halfSpan(0);
  const textAngle = sketch.readable(angle);
  const onLine = polar(end, angle, half);
  const center = sketch.lifted(onLine, angle, textAngle);
  const last = distance(center, onLine) > sketch.label.height / 2 ? polar(end, angle, 2 * half - sketch.gap) : end;
  const jog = [polar(feature, angle, Math.max(offset, length - 4 * arrowSize)), polar(end, angle, -2 * arrowSize)];
  const jogs = distance(polar(feature, angle, length), end) > 1e-9;
  const points = [polar(feature, angle, offset), ...(jogs ? jog : []), last];
  for (let i = 1; i < points.length; i++) sketch.line(itemAt(points, i - 1), itemAt(points, i), sketch.extensionPen(1));
  sketch.text(sketch.movedText ?? center, textAngle);
}
