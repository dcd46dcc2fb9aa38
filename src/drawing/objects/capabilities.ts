// Operations that work on any record. If its type lacks the capability, each returns an empty result.

import { messages } from "../../base/messages/messages.ts";
import type { Tags } from "../../formats/tags.ts";
import type { Curve } from "../../geometry/curve.ts";
import { transformPoint } from "../../geometry/matrix.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { Fonts } from "../../text/fonts.ts";
import { plainText } from "../../text/plain.ts";
import type { Drawing } from "../drawing.ts";
import type { DrawingRecord } from "../records/record.ts";
import { type BlockUse, corners, type Figure } from "../shapes/figures.ts";
import type { Part } from "../shapes/parts.ts";
import { setProps } from "./access.ts";
import { derived, type Extras } from "./props.ts";
import { schemaFor, schemaOf, subjectOf } from "./registry.ts";
import type { Capabilities, PlacedText, Prop, Subject, TextSlot } from "./types.ts";

export const can = (record: DrawingRecord, capability: keyof Capabilities): boolean =>
  schemaOf(record)[capability] !== undefined;

/** Whether a record is a single text: a TEXT, an MTEXT, an attribute or an attribute definition. */
export const isText = (record: DrawingRecord): boolean => can(record, "placeText");

/** Returns an entity's curve in WCS, or undefined for text, blocks, meshes and the like. */
export function curveOf(drawing: Drawing, record: DrawingRecord): Curve | undefined {
  const subject = subjectOf(drawing, record);
  return subject.schema.curve?.(subject);
}

export function blocksOf(drawing: Drawing, record: DrawingRecord): BlockUse[] {
  return schemaOf(record).blocks?.(subjectOf(drawing, record)) ?? [];
}

/** Returns the curves, fills, texts and blocks that draw an entity, or undefined if we cannot draw its type. */
export function figuresOf(drawing: Drawing, record: DrawingRecord, fonts?: Fonts): Figure[] | undefined {
  const subject = subjectOf(drawing, record);
  const { figures, blocks, curve } = subject.schema;
  if (figures || !curve) return figures ? figures(subject, fonts) : blocks?.(subject);
  return curveFigures(subject);
}

export function curveFigures(subject: Subject, runsThrough = false): Figure[] {
  const curve = subject.schema.curve?.(subject);
  if (curve) return [{ kind: "curve", curve, runsThrough }];
  return [{ kind: "note", what: messages().drawing.noShape(subject.record.type) }];
}

/** Filters a block's entities to those that an insert of it shows. */
export const shownInBlock = (entities: readonly DrawingRecord[]): DrawingRecord[] =>
  entities.filter((entity) => !schemaOf(entity).isHiddenInBlock?.(entity.tags));

export type WritableText = TextSlot & { write(content: string): void };

/** Lists every text that a record holds. Each has a `write` method that sets it and redraws the record. */
export function textsOf(drawing: Drawing, record: DrawingRecord): WritableText[] {
  return (schemaOf(record).texts?.(subjectOf(drawing, record)) ?? []).map((slot) => ({
    ...slot,
    write(content) {
      const before = slot.record.tags;
      setProps(drawing, slot.record, { [slot.name]: content });
      redraw(drawing, slot.record, before);
    },
  }));
}

export const shownText = ({ content, format }: TextSlot): string => plainText(content, format);

/** Makes the `text` prop for a type that holds several texts. */
export function allTexts(extras?: Extras): Prop {
  const search = (subject: Subject): string[] => subject.schema.texts?.(subject).map(shownText) ?? [];
  return derived("string", (subject) => search(subject).join("\n"), { search, ...extras });
}

/** Updates what is derived from a record's tags. Call it after they changed from `before`, or the record was made. */
export function redraw(drawing: Drawing, record: DrawingRecord, before: Tags = []): void {
  schemaOf(record).redraw?.(subjectOf(drawing, record), before);
}

/** Lays out and positions a single text entity, which need not be in the drawing. */
export function placeText(drawing: Drawing, { type, tags }: Part, fonts?: Fonts): PlacedText {
  const place = schemaFor(type)?.placeText;
  if (!place) throw new Error(`A ${type} is not a text.`);
  return place(drawing, tags, fonts);
}

/** Returns the corners of the box around a text, counter-clockwise from its lower left. */
export function textCorners(drawing: Drawing, entity: Part): Vec3[] {
  const { layout, matrix } = placeText(drawing, entity);
  return corners(layout.extents).map((corner) => transformPoint(matrix, corner));
}
