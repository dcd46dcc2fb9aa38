import { Unsupported } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import type { Drawing } from "../drawing/drawing.ts";
import { curveOf } from "../drawing/objects/capabilities.ts";
import { copyEntity } from "../drawing/objects/copy.ts";
import { addCurve, appearanceOf } from "../drawing/objects/curve-records.ts";
import { cannotExplode, UnevenScaling } from "../drawing/objects/errors.ts";
import { blocksOf, buildTags, isInsert, schemaFor, schemaOf, setProps, subjectOf } from "../drawing/objects/index.ts";
import { transformEntity } from "../drawing/objects/transform.ts";
import type { DrawingRecord } from "../drawing/records/record.ts";
import { segmentCurves } from "../drawing/shapes/curve.ts";
import type { BlockUse, Figure } from "../drawing/shapes/figures.ts";
import type { Part } from "../drawing/shapes/parts.ts";
import { parseTags } from "../formats/tag-text.ts";
import { numberTag, stringTag, withTag } from "../formats/tags.ts";
import { multiply } from "../geometry/matrix.ts";
import { transformCurve, transformPlane } from "../geometry/transform.ts";

/** Copies a block's entities into a space. One that cannot be scaled unevenly is exploded into its own parts. */
function placeContents(
  drawing: Drawing,
  { name, matrix }: BlockUse,
  space: DrawingRecord | undefined,
): DrawingRecord[] {
  const block = drawing.block(name);
  // Hidden entities are skipped, since they belong to a dynamic block's other visibility states.
  const shown = block ? drawing.entities(block).filter(({ tags }) => numberTag(tags, 60) === 0) : [];
  return shown.flatMap((entity) => {
    const curve = curveOf(drawing, entity);
    const hasArcs = curve?.kind === "polyline" && curve.vertices.some(({ bulge }) => bulge);
    if (hasArcs && !transformPlane(matrix, curve.normal).uniform) {
      return segmentCurves(curve).map((part) =>
        addCurve(drawing, transformCurve(part, matrix), { like: entity, space }),
      );
    }
    const copy = copyEntity(drawing, entity, space);
    try {
      return [transformEntity(drawing, copy, matrix, { mirrorText: true })];
    } catch (error) {
      if (!(error instanceof UnevenScaling) || !isInsert(entity)) throw error;
      drawing.remove(copy);
      return blocksOf(drawing, entity).flatMap((inner) =>
        placeContents(drawing, { ...inner, matrix: multiply(matrix, inner.matrix) }, space),
      );
    }
  });
}

/** Adds one part of an exploded entity. It keeps its own colour and linetype, and takes its owner's where it has none. */
function addPart(drawing: Drawing, owner: DrawingRecord, { type, tags }: Part): DrawingRecord {
  const body = tags.findIndex(([code, value]) => code === 100 && value !== "AcDbEntity");
  const own = tags.slice(1, body).filter(([code, value]) => code !== 8 && !/^(0|-2|byblock)$/i.test(String(value)));
  const given = [...BY_LAYER_TAGS, ...appearanceOf(owner.tags), ...own, ...tags.slice(body)];
  return drawing.add(type, buildTags(drawing, type, given), owner.parent);
}

const BY_LAYER_TAGS = parseTags("62=256|6=ByLayer|48=1|370=-1");

function addFigure(drawing: Drawing, owner: DrawingRecord, figure: Figure): DrawingRecord[] {
  if (figure.kind === "part") {
    const part = addPart(drawing, owner, figure.part);
    return [figure.matrix ? transformEntity(drawing, part, figure.matrix) : part];
  }
  if (figure.kind === "curve") {
    const part = addCurve(drawing, figure.curve, { like: owner });
    const { color, linetype } = figure.pen ?? {};
    if (color || linetype) setProps(drawing, part, { color: color || undefined, linetype: linetype || undefined });
    return [part];
  }
  if (figure.kind !== "block") return [];
  if (!drawing.block(figure.name)) throw cannotExplode(owner, "noBlock");
  const parts = placeContents(drawing, figure, owner.parent);
  // Parts of a dimension or a table that are on layer 0 take its layer. Those of an insert do not.
  for (const part of isInsert(owner) ? [] : parts) {
    if (stringTag(part.tags, 8) === "0") drawing.update(part, withTag(part.tags, 8, stringTag(owner.tags, 8)));
  }
  return parts;
}

/** Adds an entity's parts and keeps the entity, as ActiveX's Explode does. Attributes become definitions again. */
export function addParts(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  const figures = schemaOf(record).explode?.(subjectOf(drawing, record));
  if (figures) return drawing.journal.atomically(() => figures.flatMap((figure) => addFigure(drawing, record, figure)));
  throw schemaFor(record.type)
    ? cannotExplode(record, "simple")
    : new Unsupported(messages().drawing.exploding(record.type));
}

/** Replaces an entity with its parts. */
export function explodeEntity(drawing: Drawing, record: DrawingRecord): DrawingRecord[] {
  const parts = addParts(drawing, record);
  drawing.remove(record);
  return parts;
}
