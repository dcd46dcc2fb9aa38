import { messages } from "../../base/messages/messages.ts";
import { rgbOfIndex } from "../../drawing/objects/colors.ts";
import { corners } from "../../drawing/shapes/figures.ts";
import { numberTag, splitAt, stringTag, type Tags } from "../../formats/tags.ts";
import { circle } from "../../geometry/curve.ts";
import { flatten } from "../../geometry/flatten.ts";
import { multiply, rotation, translation } from "../../geometry/matrix.ts";
import { ORIGIN, type Vec3 } from "../../geometry/vector.ts";
import { pathExtents } from "../display-list.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";

const BANDS = 48;

function blend(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 0xff) * (1 - share) + ((to >> shift) & 0xff) * share);
  return (channel(16) << 16) | (channel(8) << 8) | channel(0);
}

/** Draws a gradient as bands of flat colour, each on top of the last, so that every kind of output can show it. */
export function drawGradient(scene: Scene, outer: Place, rings: readonly Vec3[][], tags: Tags): void {
  const name = stringTag(tags, 470).toUpperCase();
  const stops = splitAt(tags, 463).map((stop) => numberTag(stop, 421, rgbOfIndex(numberTag(stop, 63, 7))));
  const [first = 0, second = numberTag(tags, 462) > 0.5 ? 0xffffff : 0] = stops;
  const [from, to] = name.startsWith("INV") ? [second, first] : [first, second];
  const angle = numberTag(tags, 460);
  const [left, bottom, right, top] = pathExtents(PathBuilder.ofRings(rotation(-angle), rings));
  const middle = translation([(left + right) / 2, (bottom + top) / 2, rings[0]?.[0]?.[2] ?? 0]);
  const inside = scene.clipped(outer, PathBuilder.ofRings(outer.matrix, rings));
  const place = { ...inside, matrix: multiply(outer.matrix, rotation(angle), middle) };
  const [x, y] = [(right - left) / 2, (top - bottom) / 2];
  const bandAt = (share: number): Vec3[] => {
    const rest = 1 - share;
    if (name.endsWith("CYLINDER")) return corners([-x * rest, -y, x * rest, y]);
    if (/SPHERICAL|CURVED/.test(name)) return flatten(circle(ORIGIN, Math.hypot(x, y) * rest), Math.hypot(x, y) / 500);
    return corners([-x + 2 * x * share, -y, x, y]);
  };
  if (/HEMI|CURVED/.test(name) || numberTag(tags, 461)) scene.skip(messages().render.offCentreGradient);
  const color = (band: number) => blend(from, to, band / (BANDS - 1));
  scene.fill(outer, rings, { color: color(0) });
  // Overlapping bands would add up to opaque, so a transparent gradient keeps its first colour, and a note says so.
  if ((outer.pen.opacity ?? 1) < 1) {
    scene.skip(messages().render.transparentGradient);
    return;
  }
  for (let band = 1; band < BANDS; band++) scene.fill(place, [bandAt(band / BANDS)], { color: color(band) });
}
