// The type TOLERANCE, a feature control frame of geometric tolerancing.

import type { Tag, Tags } from "../../../formats/tags.ts";
import { neighbours } from "../../../geometry/numeric.ts";
import { angleOf, polar, type Vec3, X_AXIS } from "../../../geometry/vector.ts";
import { layoutMText } from "../../../text/mtext-layout.ts";
import type { Drawing } from "../../drawing.ts";
import { closedPath, partFigures } from "../../shapes/figures.ts";
import { linePart, type Part, part } from "../../shapes/parts.ts";
import { textStyleOf } from "../../shapes/text-placement.ts";
import { dimensionVariables } from "../../variables/dimension.ts";
import { always, required, subclass } from "../fields.ts";
import { name, point, text } from "../props.ts";
import { entityType } from "../registry.ts";
import { dimensionTexts } from "./dimension.ts";

const BODY = subclass("AcDbFcf", {
  style: always(3, "Standard", { refers: "DIMSTYLE" }),
  position: required(10),
  content: required(1),
  direction: always(11, X_AXIS),
});

function toleranceParts(drawing: Drawing, tags: Tags): Part[] {
  const { DIMTXT, DIMSCALE, DIMTXSTY } = dimensionVariables(drawing, tags);
  const height = DIMTXT * (DIMSCALE || 1);
  const { position, direction, content: all } = BODY.read(tags);
  const angle = angleOf(direction);
  const at = (x: number, row: number): Vec3 => polar(polar(position, angle, x), angle - Math.PI / 2, 2 * height * row);
  return all.split(/\^J|\n/).flatMap((line, row) => {
    let left = 0;
    const boxes = line.split("%%v").filter(Boolean);
    return boxes.flatMap((content) => {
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
      const sides = neighbours(closedPath(frame)).map((ends) => linePart({}, ...ends));
      return [...sides, part("MTEXT", "AcDbMText", {}, ...text)];
    });
  });
}

entityType({
  dxf: "TOLERANCE",
  subclasses: [BODY],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  isAnnotation: true,
  props: { text: text(1, { help: "%%v parts the boxes" }), position: point(10), style: name(3) },
  figures: ({ drawing, tags }) => partFigures(toleranceParts(drawing, tags)),
  texts: dimensionTexts,
  transform: ({ tags }, mapper) => mapper.mapPlanar(tags, { 10: "point", 11: "direction" }),
  anchor: ({ tags }) => BODY.read(tags).position,
});
