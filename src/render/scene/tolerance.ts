import type { Drawing } from "../../drawing/drawing.ts";
import { linePart, type Part, part } from "../../drawing/shapes/parts.ts";
import { textStyleOf } from "../../drawing/shapes/text-placement.ts";
import { dimensionVariables } from "../../drawing/variables/dimension.ts";
import { pointTag, stringTag, type Tag, type Tags } from "../../formats/tags.ts";
import { angleOf, polar, type Vec3, X_AXIS } from "../../geometry/vector.ts";
import { layoutMText } from "../../text/mtext-layout.ts";

/** The letters of the gdt font, as the nearest characters of ordinary fonts. */
const GDT_SYMBOLS: Record<string, string> = {
  a: "∠",
  b: "⊥",
  c: "▱",
  d: "⌓",
  e: "○",
  f: "∥",
  g: "⌭",
  h: "↗",
  i: "≡",
  j: "⊕",
  k: "⌒",
  l: "Ⓛ",
  m: "Ⓜ",
  n: "Ø",
  p: "Ⓟ",
  r: "◎",
  s: "Ⓢ",
  t: "⌰",
  u: "—",
};

export function toleranceParts(drawing: Drawing, tags: Tags): Part[] {
  const { DIMTXT, DIMSCALE, DIMTXSTY } = dimensionVariables(drawing, tags);
  const height = DIMTXT * (DIMSCALE || 1);
  const direction = pointTag(tags, 11, X_AXIS);
  const angle = angleOf(direction);
  const at = (x: number, row: number): Vec3 =>
    polar(polar(pointTag(tags, 10), angle, x), angle - Math.PI / 2, 2 * height * row);
  const rows = stringTag(tags, 1).replace(/\{\\Fgdt;(.)\}/gi, (_, letter) => GDT_SYMBOLS[letter] ?? letter);
  return rows.split(/\^J|\n/).flatMap((line, row) => {
    let left = 0;
    return line
      .split("%%v")
      .filter(Boolean)
      .flatMap((content) => {
        const start = left;
        left += layoutMText({ content, height, style: textStyleOf(drawing, DIMTXSTY) }).extents[2] + height;
        const frame = [at(start, row - 0.5), at(left, row - 0.5), at(left, row + 0.5), at(start, row + 0.5)];
        const text: Tag[] = [
          [10, at((start + left) / 2, row)],
          [40, height],
          [71, 5],
          [1, content],
          [7, DIMTXSTY],
          [11, direction],
        ];
        return [
          ...frame.map((corner, i) => linePart({}, corner, frame[(i + 1) % 4]!)),
          part("MTEXT", "AcDbMText", {}, ...text),
        ];
      });
  });
}
