// Steps that several trials use to arrange a scene.
import type { Drawing, DrawingRecord } from "../../drawing/drawing.ts";
import { copyEntities } from "../../drawing/objects/copy.ts";
import { setProps, textsOf } from "../../drawing/objects/index.ts";
import { addBlock } from "../../drawing/structure/blocks.ts";
import { ensureLayer } from "../../drawing/structure/table-entries.ts";
import type { Given } from "../run/given.ts";
import { onEntity, type Step } from "./scene.ts";

/** A name for a layer, a block or a style that no routine knows. */
export const SPARE_NAME = "Trial";

/** Gives these props to the layers, and makes those that are missing. */
export const withLayers =
  (names: readonly string[], props: Record<string, unknown> = {}): Step =>
  ({ drawing }) => {
    for (const name of names) setProps(drawing, ensureLayer(drawing, name), props);
  };

/** Makes a layer, and leaves one that exists as it is. */
export const newLayer =
  (name: string, props: Record<string, unknown> = {}): Step =>
  (scene) => {
    if (!scene.drawing.tableEntry("LAYER", name)) withLayers([name], { color: 30, ...props })(scene);
  };

export function putOnLayer(drawing: Drawing, record: DrawingRecord, name: string): void {
  ensureLayer(drawing, name);
  setProps(drawing, record, { layer: name });
}

/** Makes the insert show a block of that name. A missing block is made as a copy of the insert's own. */
export function putOnBlock(drawing: Drawing, record: DrawingRecord, name: string): void {
  const definition = drawing.block(record.name);
  if (definition && !drawing.block(name)) copyEntities(drawing, drawing.entities(definition), addBlock(drawing, name));
  setProps(drawing, record, { name });
}

export const onLayer = (handle: string, name: string): Step =>
  onEntity(handle, (record, { drawing }) => putOnLayer(drawing, record, name));

/** Writes the entity's text with this index. An insert has one text for each attribute. */
export const saying = (handle: string, at: number, text: string): Step =>
  onEntity(handle, (record, { drawing }) => textsOf(drawing, record)[at]?.write(text));

/** Replaces the user's answer with this index. */
export const giving =
  (at: number, given: Given): Step =>
  (scene) => {
    scene.given = scene.given.toSpliced(at, 1, given);
  };
