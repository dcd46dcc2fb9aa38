import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { entityAtScale } from "../../drawing/annotative/contexts.ts";
import { showsAllScales, viewportScale } from "../../drawing/annotative/scales.ts";
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { shownInBlock } from "../../drawing/objects/capabilities.ts";
import { isPaperViewport, viewportsOf, viewportView } from "../../drawing/objects/entities/viewport.ts";
import { figuresOf, isXref } from "../../drawing/objects/index.ts";
import { pointTags } from "../../drawing/shapes/curve.ts";
import { boundaryOf, corners, type Figure } from "../../drawing/shapes/figures.ts";
import { type PartPen, recordOf } from "../../drawing/shapes/parts.ts";
import { dictionaryVariable, ownedObject } from "../../drawing/structure/dictionaries.ts";
import { drawOrderOf } from "../../drawing/structure/draw-order.ts";
import { numberTag, splitAt, tagValue, tagValues } from "../../formats/tags.ts";
import { fromRows, IDENTITY, type Matrix, multiply, translation } from "../../geometry/matrix.ts";
import { negate, vec3 } from "../../geometry/vector.ts";
import { pathExtents } from "../display-list.ts";
import { indexedColor } from "./colors.ts";
import { drawCurve } from "./curves.ts";
import { drawHatch } from "./hatch.ts";
import { drawImage } from "./image.ts";
import { drawMask, drawPoint } from "./marks.ts";
import { PathBuilder } from "./paths.ts";
import { drawProxyPicture } from "./proxy.ts";
import { MAX_EXPANSION, type Place, type Scene, TOP_PLACE } from "./scene.ts";
import { drawShape, drawText } from "./text.ts";
import { layerOverrides } from "./viewport.ts";
import { drawWidePolyline, isWide } from "./wide-polyline.ts";

export const MAX_BLOCK_DEPTH = 64;

function isExhausted(scene: Scene): boolean {
  if (!scene.isExhausted) return false;
  scene.skip(messages().render.tooManyPieces(MAX_EXPANSION));
  return true;
}

function drawXref(host: Scene, name: string, place: Place): void {
  const scene = host.xref(name);
  if (!scene) {
    host.skip(messages().render.unloadedXref(name));
    return;
  }
  const base = vec3((scene.drawing.variables.get("INSBASE") ?? []) as number[]);
  const inside = { ...place, matrix: multiply(place.matrix, translation(negate(base))) };
  for (const entity of drawOrderOf(scene.drawing, scene.drawing.modelSpace)) drawEntity(scene, entity, inside);
}

function drawBlock(scene: Scene, name: string, place: Place): void {
  const { drawing } = scene;
  const block = drawing.block(name);
  if (!block) scene.skip(messages().render.missingBlock(name));
  else if (place.blocks.includes(block)) scene.skip(messages().render.blockInItself(name));
  else if (place.blocks.length >= MAX_BLOCK_DEPTH) scene.skip(messages().render.nestedTooDeep(MAX_BLOCK_DEPTH));
  else if (!isExhausted(scene)) {
    const inner = { ...place, blocks: [...place.blocks, block] };
    if (isXref(drawing, block)) {
      drawXref(scene, block.name, inner);
      return;
    }
    for (const entity of shownInBlock(drawOrderOf(drawing, block))) drawEntity(scene, entity, inner);
  }
}

/** Applies an insert's XCLIP boundary, which is stored with the transform that brings it into the block's coordinates. */
function withXclip(scene: Scene, insert: DrawingRecord, place: Place): Place {
  const filter = ownedObject(scene.drawing, insert, "ACAD_FILTER", "SPATIAL");
  if (!filter || !numberTag(filter.tags, 71, 1)) return place;
  const numbers = (tagValues(filter.tags, 40) as number[]).slice(-24);
  const toBlock = fromRows([0, 4, 8].map((start) => numbers.slice(start, start + 4)));
  const matrix = multiply(place.matrix, toBlock);
  // An inverted clip's true boundary is in an XRECORD. The filter itself holds only a substitute for old releases.
  const aside = splitAt(ownedObject(scene.drawing, filter, "ACAD_XREC_ROUNDTRIP")?.tags ?? [], 102);
  const hole = aside.find((run) => tagValue(run, 102) === "ACAD_INVERTEDCLIP_ROUNDTRIP");
  const boundary = boundaryOf(pointTags(hole ?? filter.tags, 10));
  if (scene.showsFrame(scene.variables.number("XCLIPFRAME"))) scene.outline({ ...place, matrix }, boundary);
  if (!hole) return scene.clipped(place, PathBuilder.ofRings(matrix, [boundary]));
  const standIn = pathExtents(PathBuilder.ofRings(IDENTITY, [pointTags(filter.tags, 10)]));
  return scene.clipped(place, PathBuilder.ofRings(matrix, [corners(standIn, standIn[2] - standIn[0]), boundary]));
}

function drawViewportContents(scene: Scene, viewport: DrawingRecord): void {
  const { drawing } = scene;
  const { outline, matrix, scale, simplified } = viewportView(drawing, viewport);
  if (!matrix || isExhausted(scene)) return;
  if (simplified) scene.skip(simplified);
  const dashScale = drawing.variables.number("PSLTSCALE", 1) ? 1 / scale : 1;
  const inside = scene.clipped(
    {
      ...TOP_PLACE,
      matrix,
      layers: layerOverrides(drawing, viewport),
      dashScale,
      annotation: annotationOf(drawing, viewport.parent, viewportScale(drawing, viewport)),
    },
    new PathBuilder(TOP_PLACE.matrix).curve(outline).path,
  );
  drawEntities(scene, drawing.modelSpace, inside);
}

const within = (place: Place, matrix?: Matrix): Place =>
  matrix ? { ...place, matrix: multiply(place.matrix, matrix) } : place;

function withPen(place: Place, { color, linetype }: PartPen = {}): Place {
  if (!color && !linetype) return place;
  const own = { ...(color && { color: indexedColor(color), colorIndex: color }), ...(linetype && { linetype }) };
  return { ...place, pen: { ...place.pen, ...own } };
}

function drawFigure(scene: Scene, record: DrawingRecord, figure: Figure, place: Place): void {
  if (figure.kind === "curve") {
    const { curve, runsThrough = false, pen } = figure;
    if (isWide(curve)) drawWidePolyline(scene, curve, place, runsThrough);
    else drawCurve(scene, withPen(place, pen), curve, runsThrough);
  } else if (figure.kind === "wires") {
    if (figure.paths.length && scene.linetype(place.pen.linetype))
      scene.skip(messages().render.wireLinetype(record.type));
    const builder = new PathBuilder(place.matrix);
    for (const path of figure.paths) builder.points(path);
    scene.stroke(place, builder.path);
  } else if (figure.kind === "array") {
    for (let cell = 0; cell < figure.count && !(cell && isExhausted(scene)); cell++) {
      for (const inner of figure.figures)
        drawFigure(scene, record, inner, within(place, translation(figure.shift(cell))));
      scene.spend(1);
    }
  } else if (figure.kind === "block")
    drawBlock(scene, figure.name, withXclip(scene, record, within(place, figure.matrix)));
  else if (figure.kind === "part") drawEntity(scene, recordOf(figure.part), within(place, figure.matrix));
  else if (figure.kind === "solid") scene.solid(withPen(place, figure.pen), figure.ring);
  else if (figure.kind === "mask") drawMask(scene, figure.ring, place);
  else if (figure.kind === "note") scene.skip(figure.what);
  else FROM_GROUPS[figure.kind](scene, record, place);
}

const FROM_GROUPS = { text: drawText, hatch: drawHatch, point: drawPoint, symbol: drawShape };

function annotationOf(
  drawing: Drawing,
  space: DrawingRecord | undefined,
  scale: string | undefined,
): Place["annotation"] {
  return scale && space ? { scale, showsAll: showsAllScales(drawing, space) } : undefined;
}

function drawEntity(scene: Scene, stored: DrawingRecord, place: Place): void {
  scene.spend(1);
  const { annotation } = place;
  const pen = scene.penOf(stored.tags, place);
  if (!pen) return;
  const scaled =
    annotation && stored.tags[1]?.[0] === 102 ? entityAtScale(scene.drawing, stored, annotation.scale) : stored;
  const record = scaled ?? stored;
  if (!scaled && annotation && !annotation.showsAll) {
    scene.skip(messages().render.otherScale(annotation.scale));
    return;
  }
  try {
    const figures = figuresOf(scene.drawing, record, scene.fonts);
    const boundary = record.type === "IMAGE" && figures?.find((figure) => figure.kind === "wires")?.paths[0];
    const own = { ...place, pen };
    if (boundary && drawImage(scene, record, boundary, own)) return;
    if (figures) for (const figure of figures) drawFigure(scene, record, figure, own);
    else if (!drawProxyPicture(scene, record, own)) scene.skip(record.type);
  } catch (error) {
    // A damaged entity is skipped, so that it does not cost the whole picture.
    scene.skip(`${record.type} (${error instanceof CadproofError ? error.message : messages().render.damaged})`);
  }
}

function drawEntities(scene: Scene, space: DrawingRecord, place: Place): void {
  for (const entity of drawOrderOf(scene.drawing, space))
    drawEntity(scene, entity, { ...place, handle: entity.handle });
}

export function drawOnly(scene: Scene, entities: Iterable<DrawingRecord>): void {
  for (const entity of entities) if (!entity.erased) drawEntity(scene, entity, { ...TOP_PLACE, handle: entity.handle });
}

/** Draws a space. On paper, the viewports' contents are drawn first, and show even if a viewport's own layer is off. */
export function drawSpace(scene: Scene, space: DrawingRecord): void {
  for (const entity of space === scene.drawing.modelSpace ? [] : viewportsOf(scene.drawing, space)) {
    if (!isPaperViewport(scene.drawing, entity)) drawViewportContents(scene, entity);
  }
  const scale = space === scene.drawing.modelSpace ? dictionaryVariable(scene.drawing, "CANNOSCALE") : undefined;
  drawEntities(scene, space, { ...TOP_PLACE, annotation: annotationOf(scene.drawing, space, scale) });
}
