import { win32 } from "node:path";
import { groupedBy } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import { placeText, shownText, textsOf } from "../../drawing/objects/index.ts";
import { normalTag } from "../../drawing/shapes/curve.ts";
import { corners } from "../../drawing/shapes/figures.ts";
import { type Part, recordOf } from "../../drawing/shapes/parts.ts";
import { numberTag, pointTag, stringTag, xdataOf } from "../../formats/tags.ts";
import { multiply, ocs, rotation, transformPoint, transformVector, translation } from "../../geometry/matrix.ts";
import { toRadians } from "../../geometry/vector.ts";
import type { TextColor } from "../../text/mtext-parse.ts";
import { inkExtents, type PlacedGlyph } from "../../text/run.ts";
import { BACKGROUND, FOREGROUND, type GlyphUse, pathExtents, type Words } from "../display-list.ts";
import { indexedColor } from "./colors.ts";
import { PathBuilder } from "./paths.ts";
import type { Place, Scene } from "./scene.ts";

const STYLE = { shapeFile: 1, vertical: 4 };
const MASK = { color: 1, background: 2, frame: 16 };

/** The height of an em, as a rough multiple of the height of a capital. */
const EM = 1.3;

/** Joins consecutive glyphs on one baseline into searchable text. A gap between two becomes a space. */
function wordsOf({ matrix }: Place, placed: readonly PlacedGlyph[]): Words[] {
  const lines: { text: string; x: number; y: number; end: number; height: number }[] = [];
  for (const { character, step = 0, x, y, height } of placed) {
    if (!character) continue;
    const line = lines.at(-1);
    const gap = line?.y === y ? (x - line.end) / height : Infinity;
    if (line && Math.abs(gap) < 2) {
      line.text += gap > 0.05 ? ` ${character}` : character;
      line.end = x + step;
    } else lines.push({ text: character, x, y, end: x + step, height });
  }
  return lines.map(({ text, x, y, end, height }) => {
    const [a, b] = transformVector(matrix, [end - x, 0, 0]);
    const [c, d] = transformVector(matrix, [0, height * EM, 0]);
    const [e, f] = transformPoint(matrix, [x, y, 0]);
    return [text, a, b, c, d, e, f];
  });
}

export function drawGlyphs(
  scene: Scene,
  place: Place,
  placed: PlacedGlyph[],
  text: string,
  color = place.pen.color,
): void {
  scene.spend(placed.length);
  const inked = placed.filter(({ glyph }) => glyph.ink);
  if (inked.length === 0) return;
  const glyphs = inked.map(({ glyph, x, y, width, height, slant }): GlyphUse => {
    const [a, b] = transformVector(place.matrix, [width, 0, 0]);
    const [c, d] = transformVector(place.matrix, [height * slant, height, 0]);
    const [e, f] = transformPoint(place.matrix, [x, y, 0]);
    return [scene.glyphIndex(glyph), a, b, c, d, e, f];
  });
  const outline = new PathBuilder(place.matrix).points(corners(inkExtents({ glyphs: inked, rules: [] })));
  scene.add(
    place,
    { kind: "text", text, glyphs, ...(scene.plotting && { words: wordsOf(place, inked) }) },
    pathExtents(outline.path),
    { color },
  );
}

/** Draws a SHAPE. A DWG gives its number and its file; a DXF gives only its name, so each shape file is searched. */
export function drawShape(scene: Scene, { tags }: Part, outer: Place): void {
  const { drawing, fonts } = scene;
  const own = drawing.record(stringTag(tags, 340, "0"));
  const styles = own
    ? [own]
    : drawing.tableEntries("STYLE").filter(({ tags }) => numberTag(tags, 70) & STYLE.shapeFile);
  const files = styles.map((style) => stringTag(style.tags, 3));
  const key = stringTag(tags, 2) || numberTag(tags, 75);
  const glyph = files.map((file) => fonts.shape(file, key)).find(Boolean);
  if (!glyph) {
    scene.skip(messages().render.missingShape(own ? `${key} (${win32.basename(files.join())})` : String(key)));
    return;
  }
  const turn = rotation(toRadians(numberTag(tags, 50)));
  const matrix = multiply(outer.matrix, translation(pointTag(tags, 10)), ocs(normalTag(tags)), turn);
  const [height, slant] = [numberTag(tags, 40, 1), Math.tan(toRadians(numberTag(tags, 51)))];
  drawGlyphs(
    scene,
    { ...outer, matrix },
    [{ glyph, x: 0, y: 0, width: height * numberTag(tags, 41, 1), height, slant }],
    "",
  );
}

/** Whether a text is vertical: by its style's flag, or in a font such as @宋体, whose characters lie on their side. */
function isVertical({ drawing }: Scene, { tags }: Part): boolean {
  const name = stringTag(tags, 7) || "Standard";
  const style = drawing.tableEntry("STYLE", name)?.tags ?? [];
  const family = stringTag(xdataOf(style, "ACAD") ?? [], 1000) || stringTag(style, 3);
  return (numberTag(style, 70) & STYLE.vertical) > 0 || family.startsWith("@");
}

export function drawText(scene: Scene, entity: Part, outer: Place): void {
  const { layout, matrix, mtext: tags = [] } = placeText(scene.drawing, entity, scene.fonts);
  const place = { ...outer, matrix: multiply(outer.matrix, matrix) };
  const colorOf = (color?: TextColor): number => {
    if (color && "rgb" in color) return color.rgb;
    return color && color.index % 256 ? indexedColor(color.index) : place.pen.color;
  };
  if (isVertical(scene, entity)) scene.skip(messages().render.verticalText);

  const mask = numberTag(tags, 90);
  if (mask) {
    const frame = corners(layout.extents, (numberTag(tags, 45, 1.5) - 1) * numberTag(tags, 40));
    const own = numberTag(tags, 421, indexedColor(numberTag(tags, 63, 7)));
    const color = mask & MASK.background ? BACKGROUND : own === FOREGROUND ? own : own & 0xffffff;
    if (mask & (MASK.color | MASK.background)) scene.fill(place, [frame], { color });
    if (mask & MASK.frame) scene.outline(place, frame);
  }

  const byColor = groupedBy(layout.glyphs, ({ color }) => colorOf(color));
  const text = textsOf(scene.drawing, recordOf(entity)).map(shownText).join("");
  for (const [color, placed] of byColor) drawGlyphs(scene, place, placed, text, color);
  for (const { line, color } of layout.rules) {
    const ends = new PathBuilder(place.matrix).points([
      [line[0], line[1], 0],
      [line[2], line[3], 0],
    ]);
    scene.stroke(place, ends.path, { color: colorOf(color) });
  }
}
