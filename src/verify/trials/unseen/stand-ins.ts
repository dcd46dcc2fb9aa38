// A stand-in is an entity of another type that takes the place, the layer and the text of one of the fixture's.
import { addDimension, type DimensionGeometry } from "../../../drawing/dimensions/dimension.ts";
import type { Drawing, DrawingRecord } from "../../../drawing/drawing.ts";
import { addTable, gridOf, setGrid } from "../../../drawing/grids/table.ts";
import { addMultileader, changeMultileader } from "../../../drawing/multileaders/write.ts";
import { addCurve } from "../../../drawing/objects/curve-records.ts";
import { createEntity, ensureSequenceEnd, getProp, isDimension, setProps } from "../../../drawing/objects/index.ts";
import { extentsOf } from "../../../drawing/shapes/shape.ts";
import { addBlock, BLOCK_FLAGS } from "../../../drawing/structure/blocks.ts";
import { hatchCurves } from "../../../editing/hatch.ts";
import { type Tag, xdataTags } from "../../../formats/tags.ts";
import { isEmptyBox } from "../../../geometry/box.ts";
import { arc, type Curve, circle, ellipse, line, polyline } from "../../../geometry/curve.ts";
import { splineThrough } from "../../../geometry/spline.ts";
import { add, distance, ORIGIN, toRadians, type Vec3 } from "../../../geometry/vector.ts";
import { factOf, Item } from "../../rules/facts.ts";
import { onEntity, type Step } from "../scene.ts";

/** Where a stand-in goes, and what it says. `at(1, 0)` is one `size` to the right of its lower left corner. */
export interface Spot {
  drawing: Drawing;
  space: DrawingRecord | undefined;
  size: number;
  at(x: number, y: number, z?: number): Vec3;
  text: string;
  height: number;
  layer: string;
}

type Maker = (spot: Spot) => DrawingRecord;

const curve =
  (shape: (spot: Spot) => Curve): Maker =>
  (spot) =>
    addCurve(spot.drawing, shape(spot), { space: spot.space });
const corners = ({ at }: Spot): Vec3[] => [at(0, 0), at(0.8, 0), at(0.8, 0.6), at(0, 0.6)];

/** Makes a block under a name that the drawing does not have yet. */
export function spareBlock(drawing: Drawing, flags = 0): DrawingRecord {
  let number = 1;
  while (drawing.block(`Trial-${number}`)) number++;
  return addBlock(drawing, `Trial-${number}`, { flags });
}

function withAttribute({ drawing, space, at, text, height, layer }: Spot): DrawingRecord {
  const block = spareBlock(drawing, BLOCK_FLAGS.hasAttributes);
  createEntity(drawing, "attdef", { tag: "REMARK", position: ORIGIN, height, layer: "0" }, block);
  const insert = createEntity(
    drawing,
    "insert",
    { name: block.name, position: at(0, 0), attributes: { REMARK: text }, layer: "0" },
    space,
  );
  for (const attribute of drawing.subEntities(insert)) setProps(drawing, attribute, { layer });
  return insert;
}

export const OPEN_CURVES = {
  line: curve(({ at }) => line(at(0, 0), at(0.8, 0.6))),
  arc: curve(({ at, size }) => arc(at(0.4, 0.3), 0.4 * size, toRadians(310), toRadians(75))),
  polyline: curve(({ at }) => polyline([at(0, 0), at(0.5, 0.1), at(0.8, 0.6)])),
  "3d polyline": curve(({ at }) => polyline([at(0, 0), at(0.5, 0), at(0.5, 0.5, 0.2), at(0.8, 0.6)])),
  spline: curve(({ at }) => splineThrough([at(0, 0), at(0.3, 0.4), at(0.6, 0.2), at(0.8, 0.6)])),
} satisfies Record<string, Maker>;

export const CLOSED_CURVES = {
  circle: curve(({ at, size }) => circle(at(0.4, 0.3), 0.3 * size)),
  ellipse: curve(({ at, size }) => ellipse(at(0.4, 0.3), [0.4 * size, 0, 0], 0.6)),
  "closed polyline": curve((spot) => polyline(corners(spot), true)),
  "closed spline": curve((spot) => splineThrough(corners(spot), { closed: true })),
} satisfies Record<string, Maker>;

export const TEXTS = {
  text: ({ drawing, space, at, text, height }) =>
    createEntity(drawing, "text", { position: at(0, 0), text: text.replaceAll("\n", " "), height }, space),
  mtext: ({ drawing, space, at, text, height }) =>
    createEntity(drawing, "mtext", { position: at(0, 0), text, height }, space),
  attribute: withAttribute,
  mleader({ drawing, space, at, text }) {
    const leader = addMultileader(drawing, [at(0, 0), at(0.5, 0.5)], space);
    changeMultileader(drawing, leader, { content: [[304, text]], movesText: true });
    return leader;
  },
  dimension: ({ drawing, space, at, text }) =>
    addDimension(
      drawing,
      { kind: "aligned", first: at(0, 0), second: at(0.8, 0), location: at(0.4, 0.2), text },
      space,
    ),
  table({ drawing, space, at, text, size }) {
    const table = addTable(
      drawing,
      { position: at(0, 0.6), rows: 1, columns: 1, rowHeight: size / 4, columnWidth: size },
      space,
    );
    const grid = gridOf(drawing, table);
    setGrid(drawing, table, { ...grid, cells: grid.cells.map((row) => row.map((cell) => ({ ...cell, text }))) });
    return table;
  },
} satisfies Record<string, Maker>;

const dimension =
  (geometry: (spot: Spot) => DimensionGeometry): Maker =>
  (spot) =>
    addDimension(spot.drawing, { ...geometry(spot), text: spot.text }, spot.space);

export const DIMENSIONS = {
  "radius dimension": dimension(({ at }) => ({ kind: "radius", center: at(0, 0), chordPoint: at(0.4, 0.3) })),
  "angular dimension": dimension(({ at }) => ({
    kind: "angular3",
    vertex: at(0, 0),
    first: at(0.8, 0),
    second: at(0.4, 0.6),
    location: at(0.6, 0.3),
  })),
  "ordinate dimension": dimension(({ at }) => ({
    kind: "ordinate",
    feature: at(0.4, 0),
    leaderEnd: at(0.4, 0.6),
    axis: "x",
  })),
} satisfies Record<string, Maker>;

export const OTHERS = {
  point: ({ drawing, space, at }) => createEntity(drawing, "point", { position: at(0.4, 0.3) }, space),
  hatch: (spot) => hatchCurves(spot.drawing, [polyline(corners(spot), true)], { pattern: "SOLID", space: spot.space }),
  insert({ drawing, space, at }) {
    const block = spareBlock(drawing);
    createEntity(drawing, "point", { position: ORIGIN, layer: "0" }, block);
    return createEntity(drawing, "insert", { name: block.name, position: at(0, 0) }, space);
  },
  attdef: ({ drawing, space, at, text, height }) =>
    createEntity(
      drawing,
      "attdef",
      { tag: "REMARK", position: at(0, 0), text: text.replaceAll("\n", " "), height },
      space,
    ),
  xline: ({ drawing, space, at }) => createEntity(drawing, "xline", { start: at(0, 0), through: at(0.8, 0.6) }, space),
  leader: (spot) => createEntity(spot.drawing, "leader", { points: corners(spot).slice(1) }, spot.space),
  solid: (spot) => createEntity(spot.drawing, "solid", { points: corners(spot).slice(1) }, spot.space),
  mesh({ drawing, space, at }) {
    const head: Tag[] = [
      [100, "AcDbEntity"],
      [8, "0"],
    ];
    const mesh = drawing.add(
      "POLYLINE",
      [...head, [100, "AcDbPolygonMesh"], [66, 1], [10, ORIGIN], [70, 17], [71, 2], [72, 2]],
      space,
    );
    for (const point of [at(0, 0), at(0.8, 0), at(0, 0.6), at(0.8, 0.6, 0.1)])
      drawing.add(
        "VERTEX",
        [...head, [100, "AcDbVertex"], [100, "AcDbPolygonMeshVertex"], [10, point], [70, 64]],
        mesh,
      );
    ensureSequenceEnd(drawing, mesh);
    return mesh;
  },
  "line of no length": curve(({ at }) => line(at(0, 0), at(0, 0))),
} satisfies Record<string, Maker>;

export const STAND_INS = { ...OPEN_CURVES, ...CLOSED_CURVES, ...TEXTS, ...DIMENSIONS, ...OTHERS };
export type StandIn = keyof typeof STAND_INS;

export const namesIn = <Table extends object>(table: Table): (keyof Table)[] => Object.keys(table) as (keyof Table)[];

/** Makes an entity of that kind, like `record` in place, layer, colour, text and extended data. */
export function standInFor(drawing: Drawing, record: DrawingRecord, kind: StandIn): DrawingRecord {
  const item = new Item(drawing, record);
  const box = extentsOf(drawing, [record]);
  const [corner, size] = isEmptyBox(box) ? [ORIGIN, 10] : [box.min, distance(box.min, box.max) || 10];
  const look = Object.fromEntries(
    ["layer", "color", "linetype", "lineWeight"].map((name) => [name, getProp(drawing, record, name)]),
  );
  const made = STAND_INS[kind]({
    drawing,
    space: record.parent,
    size,
    at: (x, y, z = 0) => add(corner, [x * size, y * size, z * size]),
    text: String(factOf(item, "text") ?? "Note"),
    height: Number(factOf(item, "height")) || size / 10,
    layer: String(look.layer),
  });
  if (kind !== "attribute") setProps(drawing, made, look);
  if (made.type === record.type && isDimension(made))
    setProps(drawing, made, { style: getProp(drawing, record, "style") });
  if (xdataTags(made.tags).length === 0 && !isDimension(record))
    drawing.update(made, [...made.tags, ...xdataTags(record.tags)]);
  return made;
}

export const replacedBy = (handle: string, kind: StandIn): Step =>
  onEntity(handle, (record, scene) => {
    scene.reshaped(record);
    scene.replace(record, standInFor(scene.drawing, record, kind));
  });
