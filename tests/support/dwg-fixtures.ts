// Small DWG files of every version, made by our own writer, so that a fresh clone can test each.
import { createEntity, createTableRecord } from "../../src/drawing/objects/index.ts";
import { addBlock } from "../../src/drawing/structure/blocks.ts";
import { withoutTags } from "../../src/formats/tags.ts";
import { RELEASES } from "../../src/formats/versions.ts";
import { writeDwg } from "../../src/storage/dwg/write.ts";
import { blankDrawing } from "../../src/storage/open.ts";

export const DWG_VERSIONS = Object.keys(RELEASES).filter((version) => version > "AC1009");

/** A wall with a door and a name, in Chinese. `lines` more lines make it large. */
export function planDrawing(version: string, lines = 0, codePage = "ANSI_936") {
  const drawing = blankDrawing(version);
  drawing.variables.set("DWGCODEPAGE", codePage);
  // Before 2000, a dimension style has no decimal separator.
  for (const style of drawing.tableEntries("DIMSTYLE")) drawing.update(style, withoutTags(style.tags, 278));
  createTableRecord(drawing, "layer", { name: "墙体", color: 1 });
  createEntity(drawing, "arc", { center: [0, 0], radius: 9, startAngle: 0, endAngle: 90 }, addBlock(drawing, "门"));
  createEntity(drawing, "line", { start: [0, 0], end: [60, 0], layer: "墙体" });
  createEntity(drawing, "insert", { name: "门", position: [7, 8] });
  createEntity(drawing, "polyline", { points: "0,0;6,0;6,4", closed: true, layer: "墙体" });
  createEntity(drawing, "text", { position: [1, 1], text: "客厅 한", height: 2 });
  for (let index = 0; index < lines; index++) {
    createEntity(drawing, "line", { start: [Math.sin(index), index], end: [Math.cos(index), index] });
  }
  return drawing;
}

const made = new Map<string, Buffer>();

/** A copy, which a test may spoil. */
export function planDwg(version: string, lines = 0): Buffer {
  const key = `${version} ${lines}`;
  if (!made.has(key)) {
    const { bytes, losses } = writeDwg(planDrawing(version, lines), version);
    if (losses.length > 0) throw new Error(`The fixture loses ${losses.join("; ")}`);
    made.set(key, bytes);
  }
  return Buffer.from(made.get(key) as Buffer);
}
