import { CadproofError } from "../../base/errors.ts";
import { drawDimension } from "../../drawing/dimensions/dimension.ts";
import { type Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { isXref } from "../../drawing/objects/blocks.ts";
import { curveOf, isMesh, normalTag, pointTags, splineOf } from "../../drawing/shapes/curve.ts";
import { insertMatrix } from "../../drawing/shapes/insert.ts";
import { boundaryOf } from "../../drawing/shapes/shape.ts";
import { dimensionVariables } from "../../drawing/variables/dimension.ts";
import { leaderEnds } from "../../editing/leader.ts";
import { numberTag, pointTag, splitAt, subclassTags, tagValue, tagValues } from "../../formats/tags.ts";
import { fromRows, IDENTITY, multiply, ocs, rotation, translation } from "../../geometry/matrix.ts";
import { splineThrough } from "../../geometry/spline.ts";
import { angleOf, negate, subtract, vec3, X_AXIS } from "../../geometry/vector.ts";
import { pathExtents } from "../display-list.ts";
import { indexedColor } from "./colors.ts";
import { drawCurve, drawLines } from "./curves.ts";
import { drawHatch } from "./hatch.ts";
import { multileaderAttributes, multileaderParts } from "./multileader.ts";
import { multilineParts } from "./multiline.ts";
import { drawFace, drawMesh, drawPoint, drawPolylineMesh, drawRaster, drawSolid } from "./outlines.ts";
import { PathBuilder } from "./paths.ts";
import { drawProxyPicture } from "./proxy.ts";
import { type Entity, MAX_EXPANSION, ownedObject, type Place, type Scene, TOP_PLACE } from "./scene.ts";
import { corners, drawShape, drawText } from "./text.ts";
import { toleranceParts } from "./tolerance.ts";
import { isPaperViewport, layerOverrides, viewportView } from "./viewport.ts";
import { drawWidePolyline } from "./wide-polyline.ts";

export const MAX_BLOCK_DEPTH = 64;

const [FITTED, RUNS_THROUGH] = [2 | 4, 128];
const ATTRIBUTE_FLAGS = { invisible: 1, constant: 2 };

type Drawer = (scene: Scene, record: DrawingRecord, place: Place) => void;

/** Back to front: as stored, unless DRAWORDER has given entities other handles to sort by. */
function inDrawOrder(drawing: Drawing, block: DrawingRecord): DrawingRecord[] {
  const entities = drawing.entities(block);
  const table = ownedObject(drawing, block, "ACAD_SORTENTS");
  if (!table) return entities;
  const pairs = subclassTags(table.tags, "AcDbSortentsTable");
  const sortHandles = tagValues(pairs, 5);
  const moved = new Map(tagValues(pairs, 331).map((handle, index) => [handle, sortHandles[index]]));
  const rank = ({ handle }: DrawingRecord) => Number.parseInt(String(moved.get(handle) ?? handle), 16);
  return entities.sort((a, b) => rank(a) - rank(b));
}

function isExhausted(scene: Scene): boolean {
  if (!scene.isExhausted) return false;
  scene.skip(`block contents past the limit of ${MAX_EXPANSION} pieces`);
  return true;
}

function drawXref(host: Scene, name: string, place: Place): void {
  const scene = host.xref(name);
  if (!scene) {
    host.skip(`xref ${name}, which is not loaded`);
    return;
  }
  const base = vec3((scene.drawing.variables.get("INSBASE") ?? []) as number[]);
  const inside = { ...place, matrix: multiply(place.matrix, translation(negate(base))) };
  for (const entity of inDrawOrder(scene.drawing, scene.drawing.modelSpace)) drawEntity(scene, entity, inside);
}

function drawBlock(scene: Scene, name: string, place: Place): void {
  const { drawing } = scene;
  const block = drawing.block(name);
  if (!block) scene.skip(`missing block ${name}`.trim());
  else if (place.blocks.includes(block)) scene.skip(`block ${name} inside itself`);
  else if (place.blocks.length >= MAX_BLOCK_DEPTH) scene.skip(`blocks nested over ${MAX_BLOCK_DEPTH} deep`);
  else if (!isExhausted(scene)) {
    const inner = { ...place, blocks: [...place.blocks, block] };
    if (isXref(drawing, block)) {
      drawXref(scene, block.name, inner);
      return;
    }
    for (const entity of inDrawOrder(drawing, block)) {
      if (entity.type !== "ATTDEF" || numberTag(entity.tags, 70) & ATTRIBUTE_FLAGS.constant)
        drawEntity(scene, entity, inner);
    }
  }
}

function drawParts(scene: Scene, parts: readonly Entity[], place: Place): void {
  for (const { type, tags } of parts) drawEntity(scene, new DrawingRecord("", type, tags), place);
}

/** XCLIP's boundary is stored with the transform that brings it into the block's coordinates. */
function withXclip(scene: Scene, insert: DrawingRecord, place: Place): Place {
  const filter = ownedObject(scene.drawing, insert, "ACAD_FILTER", "SPATIAL");
  if (!filter || !numberTag(filter.tags, 71, 1)) return place;
  const numbers = (tagValues(filter.tags, 40) as number[]).slice(-24);
  const toBlock = fromRows([0, 4, 8].map((start) => numbers.slice(start, start + 4)));
  const matrix = multiply(place.matrix, toBlock);
  // An inverted clip is kept aside, and the filter itself then holds a stand-in for old releases.
  const aside = splitAt(ownedObject(scene.drawing, filter, "ACAD_XREC_ROUNDTRIP")?.tags ?? [], 102);
  const hole = aside.find((run) => tagValue(run, 102) === "ACAD_INVERTEDCLIP_ROUNDTRIP");
  const boundary = boundaryOf(pointTags(hole ?? filter.tags, 10));
  if (scene.showsFrame(scene.drawing.variables.number("XCLIPFRAME"))) scene.outline({ ...place, matrix }, boundary);
  if (!hole) return scene.clipped(place, PathBuilder.ofRings(matrix, [boundary]));
  const standIn = pathExtents(PathBuilder.ofRings(IDENTITY, [pointTags(filter.tags, 10)]));
  return scene.clipped(place, PathBuilder.ofRings(matrix, [corners(standIn, standIn[2] - standIn[0]), boundary]));
}

const drawInsert: Drawer = (scene, insert, place) => {
  const { drawing } = scene;
  const { tags, name } = insert;
  const [columns, rows] = [70, 71].map((code) => Math.max(1, numberTag(tags, code))) as [number, number];
  const first = insertMatrix(drawing, insert);
  for (let cell = 0; cell < columns * rows; cell++) {
    const matrix = cell ? insertMatrix(drawing, insert, cell % columns, Math.floor(cell / columns)) : first;
    drawBlock(scene, name, withXclip(scene, insert, { ...place, matrix: multiply(place.matrix, matrix) }));
    const shifted = multiply(place.matrix, translation(subtract(matrix.origin, first.origin)));
    for (const attribute of drawing.subEntities(insert)) drawEntity(scene, attribute, { ...place, matrix: shifted });
    scene.spend(1);
    if (cell + 1 < columns * rows && isExhausted(scene)) break;
  }
};

const drawAttribute: Drawer = (scene, record, place) => {
  const mode = scene.drawing.variables.number("ATTMODE", 1);
  const invisible = numberTag(record.tags, 70) & ATTRIBUTE_FLAGS.invisible;
  if (mode === 2 || (mode === 1 && !invisible)) drawText(scene, record, place);
};

/** The block that a CAD drew is trusted. A dimension without one is drawn from its style. */
const drawDimensionEntity: Drawer = (scene, { tags, name }, place) => {
  const matrix = multiply(place.matrix, ocs(normalTag(tags)));
  const block = scene.drawing.block(name);
  if (block && scene.drawing.firstEntity(block)) {
    drawBlock(scene, name, { ...place, matrix: multiply(matrix, translation(pointTag(tags, 12))) });
  } else
    drawParts(
      scene,
      drawDimension(scene.drawing, tags).parts.filter(({ type }) => type !== "POINT"),
      { ...place, matrix },
    );
};

const drawCurveEntity: Drawer = (scene, record, place) => {
  const curve = curveOf(scene.drawing, record);
  if (!curve) return scene.skip(`${record.type} with no shape`);
  // A fitted polyline's segments are too short for a pattern each.
  const runsThrough = (numberTag(record.tags, 70) & (RUNS_THROUGH | FITTED)) > 0;
  if (curve.kind === "polyline" && curve.vertices.some((vertex) => vertex.startWidth || vertex.endWidth)) {
    drawWidePolyline(scene, curve, place, runsThrough);
  } else drawCurve(scene, place, curve, runsThrough);
};

const drawLeader: Drawer = (scene, record, place) => {
  const points = pointTags(record.tags, 10);
  const color = dimensionVariables(scene.drawing, record.tags).DIMCLRD;
  const pen = color % 256 ? { ...place.pen, color: indexedColor(color), colorIndex: color } : place.pen;
  if (numberTag(record.tags, 72) && points.length > 2) drawCurve(scene, { ...place, pen }, splineThrough(points, {}));
  else drawLines(scene, { ...place, pen }, points);
  drawParts(scene, leaderEnds(scene.drawing, record.tags), place);
};

const drawMultileader: Drawer = (scene, { tags }, place) => {
  const parts = multileaderParts(scene.drawing, tags, scene.fonts);
  drawParts(scene, parts, place);
  const [block, attributes] = [parts.at(-1), multileaderAttributes(scene.drawing, tags)];
  if (block?.type !== "INSERT" || attributes.length === 0) return;
  const matrix = multiply(place.matrix, insertMatrix(scene.drawing, new DrawingRecord("", block.type, block.tags)));
  drawParts(scene, attributes, { ...place, matrix });
};

function drawViewportContents(scene: Scene, viewport: DrawingRecord): void {
  const { drawing } = scene;
  const { outline, matrix, scale, simplified } = viewportView(drawing, viewport);
  if (!matrix || isExhausted(scene)) return;
  if (simplified) scene.skip(simplified);
  const dashScale = drawing.variables.number("PSLTSCALE", 1) ? 1 / scale : 1;
  const inside = scene.clipped(
    { ...TOP_PLACE, matrix, layers: layerOverrides(drawing, viewport), dashScale },
    new PathBuilder(TOP_PLACE.matrix).curve(outline).path,
  );
  drawEntities(scene, drawing.modelSpace, inside);
}

const DRAWERS: Readonly<Record<string, Drawer>> = {
  ...Object.fromEntries(
    "LINE CIRCLE ARC ELLIPSE LWPOLYLINE SPLINE RAY XLINE".split(" ").map((type) => [type, drawCurveEntity]),
  ),
  POLYLINE(scene, record, place) {
    if (!isMesh(record.tags)) return drawCurveEntity(scene, record, place);
    const vertices = scene.drawing.subEntities(record).map(({ tags }) => tags);
    drawPolylineMesh(scene, record.tags, vertices, place);
  },
  HELIX(scene, { tags }, place) {
    const spline = splineOf(subclassTags(tags, "AcDbSpline"), 3, false);
    if (spline) drawCurve(scene, place, spline);
  },
  TEXT: drawText,
  MTEXT: drawText,
  ATTDEF: drawText,
  ATTRIB: drawAttribute,
  INSERT: drawInsert,
  DIMENSION: drawDimensionEntity,
  ARC_DIMENSION: (scene, { name }, place) => drawBlock(scene, name, place),
  LARGE_RADIAL_DIMENSION: (scene, { name }, place) => drawBlock(scene, name, place),
  ACAD_TABLE(scene, { tags, name }, place) {
    const placing = multiply(translation(pointTag(tags, 10)), rotation(angleOf(pointTag(tags, 11, X_AXIS))));
    drawBlock(scene, name, { ...place, matrix: multiply(place.matrix, placing) });
  },
  LEADER: drawLeader,
  MULTILEADER: drawMultileader,
  TOLERANCE: (scene, { tags }, place) => drawParts(scene, toleranceParts(scene.drawing, tags), place),
  HATCH: drawHatch,
  SOLID: drawSolid,
  TRACE: drawSolid,
  "3DFACE": drawFace,
  POINT: drawPoint,
  MESH: drawMesh,
  MLINE: (scene, { tags }, place) => drawParts(scene, multilineParts(scene.drawing, tags), place),
  SHAPE: drawShape,
  IMAGE: drawRaster,
  WIPEOUT: drawRaster,
  VIEWPORT(scene, viewport, place) {
    const { outline, borrowed } = viewportView(scene.drawing, viewport);
    if (!borrowed && !isPaperViewport(scene.drawing, viewport)) drawCurve(scene, place, outline);
  },
};

function drawEntity(scene: Scene, record: DrawingRecord, place: Place): void {
  scene.spend(1);
  const pen = scene.penOf(record.tags, place);
  if (!pen) return;
  const draw = DRAWERS[record.type];
  try {
    if (draw) draw(scene, record, { ...place, pen });
    else if (!drawProxyPicture(scene, record, { ...place, pen })) scene.skip(record.type);
  } catch (error) {
    // One damaged entity must not cost the whole picture.
    scene.skip(`${record.type} (${error instanceof CadproofError ? error.message : "damaged"})`);
  }
}

function drawEntities(scene: Scene, space: DrawingRecord, place: Place): void {
  for (const entity of inDrawOrder(scene.drawing, space))
    drawEntity(scene, entity, { ...place, handle: entity.handle });
}

/** On paper, what the viewports show lies under everything else, and shows even if their own layer is off. */
export function drawSpace(scene: Scene, space: DrawingRecord): void {
  for (const entity of space === scene.drawing.modelSpace ? [] : scene.drawing.entities(space)) {
    if (entity.type === "VIEWPORT" && !isPaperViewport(scene.drawing, entity)) drawViewportContents(scene, entity);
  }
  drawEntities(scene, space, TOP_PLACE);
}
