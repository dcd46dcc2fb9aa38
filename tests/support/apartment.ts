import { addDimension } from "../../src/drawing/dimensions/dimension.ts";
import { createEntity } from "../../src/drawing/objects/index.ts";
import { ensureLayer } from "../../src/drawing/structure/table-entries.ts";
import { withTag } from "../../src/formats/tags.ts";
import { blankDrawing } from "../../src/storage/open.ts";
import { encodeDrawing } from "../../src/storage/save.ts";

const ROOMS = [
  ["卧室 Bedroom", 0, 4200, 4200, 7800],
  ["卫生间 Bath", 4200, 5400, 6600, 7800],
  ["厨房 Kitchen", 6600, 4200, 10200, 7800],
  ["客厅 Living", 0, 0, 6600, 4200],
  ["书房 Study", 6600, 0, 10200, 4200],
];
const DOORS = [
  [3100, 4200, 0],
  [4500, 5400, 0],
  [6600, 4350, 270],
  [6600, 3000, 270],
];

/** A small flat, as the bytes of a DXF file. `more` adds to it. */
export async function apartment(more = (_add, _drawing) => {}) {
  const drawing = blankDrawing();
  const add = (type, props) => createEntity(drawing, type, props);
  for (const [name, color] of Object.entries({ ROOM: 7, WALL: 7, DOOR: 4, NAME: 2, DIM: 3 })) {
    const layer = ensureLayer(drawing, name);
    drawing.update(layer, withTag(layer.tags, 62, color));
  }
  const box = (layer, x1, y1, x2, y2) =>
    add("polyline", { layer, closed: true, points: `${x1},${y1};${x2},${y1};${x2},${y2};${x1},${y2}` });
  box("WALL", -120, -120, 10320, 7920);
  for (const [text, x1, y1, x2, y2] of ROOMS) {
    box("ROOM", x1 + 60, y1 + 60, x2 - 60, y2 - 60);
    add("mtext", {
      layer: "NAME",
      text,
      height: 190,
      attachment: 5,
      position: [(x1 + x2) / 2, (y1 + y2) / 2 + 250, 0],
    });
  }
  for (const [x, y, angle] of DOORS) {
    const center = [x, angle ? y + 900 : y, 0];
    add("arc", { layer: "DOOR", center, radius: 900, startAngle: angle, endAngle: angle + 90 });
    add("line", { layer: "DOOR", start: center, end: angle ? [x + 900, y + 900, 0] : [x, y + 900, 0] });
  }
  const style = {
    kind: "aligned",
    layer: "DIM",
    overrides: { DIMSCALE: 70, DIMBLK: "ARCHTICK", DIMEXO: 4, DIMASZ: 1.6 },
  };
  const dimension = (...points) => {
    const [first, second, location] = [0, 2, 4].map((at) => [points[at], points[at + 1], 0]);
    addDimension(drawing, { ...style, first, second, location });
  };
  dimension(0, 0, 6600, 0, 0, -800);
  dimension(6600, 0, 10200, 0, 0, -800);
  dimension(0, 0, 10200, 0, 0, -1350);
  dimension(0, 0, 0, 4200, -800, 0);
  dimension(0, 4200, 0, 7800, -800, 0);
  more(add, drawing);
  return Buffer.from((await encodeDrawing(drawing, "dxf")).bytes);
}
