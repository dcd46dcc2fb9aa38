// Draws linear, aligned and angular dimensions, which have a straight or curved line between two extension lines.

import { itemAt } from "../../base/lists.ts";
import { numberTag } from "../../formats/tags.ts";
import {
  angleOf,
  clamp,
  distance,
  dot,
  normalizeAngle,
  ORIGIN,
  polar,
  subtract,
  toRadians,
  type Vec3,
} from "../../geometry/vector.ts";
import { arcPart } from "../shapes/parts.ts";
import { lineAngle, measuredAngle, planePoint } from "./measure.ts";
import { QUARTER_TURN, type Sketch } from "./sketch.ts";

/** A dimension line, straight or curved. A position on it is a distance from its first end, and may lie past the ends. */
export interface Track {
  length: number;
  point(at: number): Vec3;
  direction(at: number): number;
  /** Returns the direction that points away from the measured object. */
  away(at: number): number;
  nearest(point: Vec3): number;
  draw(from: number, to: number): void;
}

const component = (vector: Vec3, angle: number): number => dot(vector, polar(ORIGIN, angle, 1));

export function straightTrack(sketch: Sketch, start: Vec3, angle: number, length: number, away: number): Track {
  const point = (at: number) => polar(start, angle, at);
  return {
    length,
    point,
    direction: () => angle,
    away: () => away,
    nearest: (to) => component(subtract(to, start), angle),
    draw: (from, to) => sketch.line(point(from), point(to)),
  };
}

/** Draws a linear dimension. Returns the point where its second extension line meets the dimension line (group 10). */
export function drawLinear(sketch: Sketch): Vec3 {
  const { tags } = sketch;
  const angle = lineAngle(tags);
  const square = angle + QUARTER_TURN;
  const oblique = toRadians(numberTag(tags, 52));
  const slant = Math.abs(Math.sin(oblique)) > 1e-9 ? angle + oblique : square;
  const [first, second] = ([1, 2] as const).map((end) => {
    const origin = planePoint(tags, 12 + end);
    const length = component(subtract(planePoint(tags, 10), origin), square) / Math.cos(slant - square);
    sketch.extensionLine(end, origin, slant, length);
    return polar(origin, slant, length);
  }) as [Vec3, Vec3];
  const direction = component(subtract(second, first), angle) < 0 ? angle + Math.PI : angle;
  const away = component(subtract(first, planePoint(tags, 13)), square) < 0 ? square + Math.PI : square;
  drawAlong(sketch, straightTrack(sketch, first, direction, distance(first, second), away));
  return second;
}

export function drawAngular(sketch: Sketch): void {
  const { center, start, sweep, sides, arcPoint } = measuredAngle(sketch.tags);
  const radius = distance(center, arcPoint) || sketch.arrowSize;
  for (const end of [1, 2] as const) {
    const angle = end === 1 ? start : start + sweep;
    const reaches = itemAt(sides, end - 1).map((point) => component(subtract(point, center), angle));
    const nearest = clamp(radius, Math.min(...reaches), Math.max(...reaches));
    sketch.extensionLine(end, polar(center, angle, nearest), angle, radius - nearest);
  }
  const away = (at: number) => start + at / radius;
  const middle = start + sweep / 2;
  drawAlong(sketch, {
    length: sweep * radius,
    point: (at) => polar(center, away(at), radius),
    direction: (at) => away(at) + QUARTER_TURN,
    away,
    nearest: (to) => (normalizeAngle(angleOf(subtract(to, center)) - middle + Math.PI) - Math.PI + sweep / 2) * radius,
    draw: (from, to) => sketch.parts.push(arcPart(sketch.linePen, center, radius, away(from), away(to))),
  });
}

/** Decides whether the text and the arrows go between the extension lines, following DIMATFIT and DIMTIX. */
function fit(sketch: Sketch, track: Track): { textInside: boolean; arrowsInside: boolean; textSpan: number } {
  const { DIMATFIT, DIMTIX, DIMTAD } = sketch.style;
  const direction = track.direction(track.length / 2);
  const textSpan = 2 * sketch.halfSpan(direction - sketch.textAngle(direction, true));
  const arrowSpan = Math.max(0, sketch.arrowLength(1)) + Math.max(0, sketch.arrowLength(2));
  const both = textSpan + arrowSpan <= track.length;
  const moved = sketch.movedText && track.nearest(sketch.movedText);
  const fits = both || DIMTIX > 0 || (DIMATFIT % 2 === 1 && textSpan <= track.length);
  const textInside = moved === undefined ? fits : moved >= 0 && moved <= track.length;
  const arrowsAlone = textInside ? DIMTAD > 0 && DIMTIX > 0 : DIMATFIT >= 2;
  return { textInside, textSpan, arrowsInside: both || !arrowSpan || (arrowsAlone && arrowSpan <= track.length) };
}

export function drawAlong(sketch: Sketch, track: Track): void {
  const { style, arrowSize, movedText } = sketch;
  const { length } = track;
  const { textInside, arrowsInside, textSpan } = fit(sketch, track);
  const endDirection = track.direction(length);
  const outsideHalf = sketch.halfSpan(endDirection - sketch.textAngle(endDirection, false));
  const besideEnd = Math.min(length / 2, 2 * arrowSize + textSpan / 2);
  let textAt = length + (arrowsInside ? 1 : 2) * arrowSize + outsideHalf;
  if (textInside) textAt = [length / 2, besideEnd, length - besideEnd, 0, length][style.DIMJUST] ?? length / 2;
  if (movedText) textAt = track.nearest(movedText);

  const direction = track.direction(textAt);
  const textAngle = sketch.textAngle(direction, textInside);
  const center = movedText ?? sketch.lifted(track.point(textAt), direction, textAngle, track.away(textAt));
  const half = sketch.halfSpan(direction - textAngle);
  const height = distance(center, track.point(textAt));
  const clearance = sketch.halfSpan(direction + QUARTER_TURN - textAngle);
  const breaksLine = height < clearance - sketch.gap / 2;
  const attached = !movedText || style.DIMTMOVE === 0 || height < clearance * 1.5;

  const stroke = (from: number, to: number) => {
    const spans = breaksLine
      ? [
          [from, Math.min(to, textAt - half)],
          [Math.max(from, textAt + half), to],
        ]
      : [[from, to]];
    for (const [start = 0, end = 0] of spans) if (end - start > 1e-9) track.draw(start, end);
  };
  const [lengthOne, lengthTwo] = [sketch.arrowLength(1), sketch.arrowLength(2)];
  if (arrowsInside || style.DIMTOFL) {
    const split = textInside ? textAt : length / 2;
    const [from, to] = arrowsInside ? [lengthOne, length - lengthTwo] : [0, length];
    stroke(style.DIMSD1 ? split : from, style.DIMSD2 ? split : to);
  }
  for (const end of [1, 2] as const) {
    if (style[`DIMSD${end}`] || (!arrowsInside && style.DIMSOXD && style.DIMTIX)) continue;
    const [tip, outward] = end === 1 ? [0, -1] : [length, 1];
    const behind = arrowsInside ? -outward : outward;
    const heading = track.direction(tip + (behind * Math.max(0, sketch.arrowLength(end))) / 2);
    sketch.arrow(end, track.point(tip), behind > 0 ? heading + Math.PI : heading);
    const textReach = !textInside && attached && (textAt - tip) * outward > 0 ? Math.abs(textAt - tip) + half : 0;
    const near = arrowsInside ? 0 : arrowSize;
    const far = Math.max(2 * near, textReach - (breaksLine ? 0 : sketch.gap));
    if (end === 1) stroke(-far, -near);
    else stroke(length + near, length + far);
  }
  if (!attached && style.DIMTMOVE === 1) {
    sketch.line(track.point(length / 2), polar(center, textAngle - QUARTER_TURN, sketch.halfSpan(QUARTER_TURN)));
  }
  sketch.text(center, textAngle);
}
