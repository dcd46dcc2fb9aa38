import { firstOf } from "../../base/lists.ts";
import { type Tag, type Tags, tagList, xdataTags } from "../../formats/tags.ts";
import type { Curve } from "../../geometry/curve.ts";
import type { Drawing, DrawingRecord } from "../drawing.ts";
import { ensureLayer } from "../structure/table-entries.ts";
import { can, curveOf } from "./capabilities.ts";
import { cannotEdit } from "./errors.ts";
import { registeredSchemas, subjectOf } from "./registry.ts";
import type { StoredCurve, TypeSchema } from "./types.ts";

/** Returns the curve of an entity that TRIM and the like may edit. A LEADER has a curve, but is not edited as one. */
export const editableCurve = (drawing: Drawing, record: DrawingRecord): Curve | undefined =>
  can(record, "fromCurve") ? curveOf(drawing, record) : undefined;

export function requireCurve(drawing: Drawing, record: DrawingRecord, verb: string): Curve {
  const curve = editableCurve(drawing, record);
  if (curve) return curve;
  throw cannotEdit((all) => all.drawing.notCurve(verb, record.handle, record.type));
}

/** The group codes of a record's handle, owner, reactors and extension dictionary. */
const LINK_CODES = new Set([5, 102, 330, 360]);
const APPEARANCE_CODES = new Set([8, 6, 62, 420, 430, 440, 48, 60, 370, 347, 380, 390, 284, 348]);

/** Returns the tags before the type's own subclass marker, or all of them in an R12 file, which has no markers. */
function headOf(tags: Tags): Tags {
  const end = tags.findIndex(([code, value]) => code === 100 && value !== "AcDbEntity");
  return end < 0 ? tags : tags.slice(0, end);
}

/** Returns the opening tags for a new entity with the same layer, colour, linetype and so on as these tags. */
export function appearanceOf(tags: Tags): Tags {
  return [[100, "AcDbEntity"], ...headOf(tags).filter(([code]) => APPEARANCE_CODES.has(code))];
}

/** Returns the tags that an entity keeps when it is given another shape: its links and its appearance. */
function keptHead(tags: Tags): Tags {
  const head = headOf(tags);
  const appearance = head.filter(([code]) => code === 67 || APPEARANCE_CODES.has(code));
  return [...head.filter(([code]) => LINK_CODES.has(code)), [100, "AcDbEntity"], ...appearance];
}

/** Returns the opening tags for a new entity with the current layer, colour, linetype and lineweight. */
export function currentAppearance(drawing: Drawing, layer = drawing.variables.string("CLAYER", "0")): Tags {
  const { variables } = drawing;
  const tags: Tag[] = tagList([100, "AcDbEntity"], [8, ensureLayer(drawing, layer).name]);
  if (!/^bylayer$/i.test(variables.string("CELTYPE", "ByLayer"))) tags.push([6, variables.string("CELTYPE")]);
  for (const [name, code, plain] of [
    ["CECOLOR", 62, 256],
    ["CELTSCALE", 48, 1],
    ["CELWEIGHT", 370, -1],
  ] as const) {
    if (variables.number(name, plain) !== plain) tags.push([code, variables.number(name)]);
  }
  return tags;
}

/** The entity types that can store a curve. The list is built on first use. */
let curveTypes: TypeSchema[] | undefined;

/** Encodes a curve as an entity. The type of `like` is tried first, so that an old-style polyline stays one. */
function encode(drawing: Drawing, curve: Curve, like?: DrawingRecord): StoredCurve & { type: string } {
  const model = like && subjectOf(drawing, like);
  curveTypes ??= registeredSchemas().filter(({ fromCurve }) => fromCurve);
  for (const schema of model ? [model.schema, ...curveTypes] : curveTypes) {
    const stored = schema.fromCurve?.(curve, model);
    if (stored) return { type: schema.dxf, body: stored.body, vertices: stored.vertices };
  }
  throw new Error(`No type stores a ${curve.kind}.`);
}

/** Adds the SEQEND that ends a POLYLINE's vertices or an INSERT's attributes, if it is missing. */
export function ensureSequenceEnd(drawing: Drawing, owner: DrawingRecord): void {
  if (drawing.children(owner).at(-1)?.type === "SEQEND") return;
  drawing.add("SEQEND", [[100, "AcDbEntity"], ...owner.tags.filter(([code]) => code === 8)], owner);
}

function writeVertices(drawing: Drawing, owner: DrawingRecord, vertices: readonly Tags[]): void {
  const old = drawing.subEntities(owner);
  for (const [i, body] of vertices.entries()) {
    const tags: Tags = [[100, "AcDbVertex"], ...body];
    if (old[i]) drawing.update(old[i], [...keptHead(old[i].tags), ...tags]);
    else drawing.add("VERTEX", [...appearanceOf(owner.tags), ...tags], owner);
  }
  for (const surplus of old.slice(vertices.length)) drawing.remove(surplus);
  ensureSequenceEnd(drawing, owner);
}

export interface CurveOptions {
  /** The entity whose layer, colour, thickness and space the new one takes. Without it, the current ones apply. */
  like?: DrawingRecord | undefined;
  space?: DrawingRecord | undefined;
  /** Whether to copy the xdata of `like`, as offsets and the pieces of a broken curve do. */
  xdata?: boolean;
}

export function addCurve(drawing: Drawing, curve: Curve, { like, space, xdata }: CurveOptions = {}): DrawingRecord {
  const { type, body, vertices } = encode(drawing, curve, like);
  const head = like ? appearanceOf(like.tags) : currentAppearance(drawing);
  const tags = [...head, ...body, ...(like && xdata ? xdataTags(like.tags) : [])];
  const record = drawing.add(type, tags, space ?? like?.parent);
  if (vertices) writeVertices(drawing, record, vertices);
  return record;
}

/** Gives an entity another curve. Returns the entity, which is new if the type changes, as from circle to arc. */
export function replaceCurve(drawing: Drawing, record: DrawingRecord, curve: Curve): DrawingRecord {
  const { type, body, vertices } = encode(drawing, curve, record);
  if (type !== record.type) {
    const replacement = addCurve(drawing, curve, { like: record, xdata: true });
    drawing.remove(record);
    return replacement;
  }
  const head = keptHead(record.tags);
  drawing.update(record, [...head, ...body, ...xdataTags(record.tags)]);
  if (vertices) writeVertices(drawing, record, vertices);
  return record;
}

/** Replaces an entity with curves. It keeps the first, and the others become new entities. With none, it is erased. */
export function replaceWithPieces(drawing: Drawing, record: DrawingRecord, pieces: readonly Curve[]): DrawingRecord[] {
  if (pieces.length === 0) {
    drawing.remove(record);
    return [];
  }
  const first = replaceCurve(drawing, record, firstOf(pieces));
  return [first, ...pieces.slice(1).map((piece) => addCurve(drawing, piece, { like: first, xdata: true }))];
}
