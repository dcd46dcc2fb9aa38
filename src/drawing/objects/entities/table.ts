// A table of rows and columns. It is shown from an anonymous block; see ../../grids for its cells.

import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import { formatOf, readGrid } from "../../grids/grid.ts";
import { addTableBlock, tableMatrix, tableStyleOf, withTableBlock } from "../../grids/table.ts";
import type { BlockUse } from "../../shapes/figures.ts";
import { allTexts } from "../capabilities.ts";
import { copyEntities } from "../copy.ts";
import { UnevenScaling } from "../errors.ts";
import { required, subclass } from "../fields.ts";
import { point } from "../props.ts";
import { entityType } from "../registry.ts";
import type { Subject, TextSlot } from "../types.ts";

const REFERENCE = subclass("AcDbBlockReference", { block: required(2), position: required(10) });

const blocks = ({ tags }: Subject): BlockUse[] => [
  { kind: "block", name: REFERENCE.read(tags).block, matrix: tableMatrix(tags) },
];

function texts({ drawing, record, tags }: Subject): TextSlot[] {
  const style = tableStyleOf(drawing, record);
  const grid = readGrid(tags, style);
  return (grid?.cells ?? []).flatMap((row, r) =>
    row.flatMap(({ text: content }, c): TextSlot | [] =>
      grid && content
        ? { record, name: `cell.${r}.${c}`, content, format: "mtext", style: formatOf(grid, style, r, c).textStyle }
        : [],
    ),
  );
}

entityType({
  dxf: "ACAD_TABLE",
  name: "table",
  subclasses: [REFERENCE, subclass("AcDbTable")],
  verbatim: true,
  madeFrom: "nothing",
  inWorld: true,
  names: { 2: "BLOCK_RECORD", 7: "STYLE" },
  props: { text: allTexts(), position: point(10, { help: "its top left corner" }) },
  blocks,
  texts,
  transform({ tags }, mapper) {
    if (!mapper.plane.uniform) throw new UnevenScaling("ACAD_TABLE");
    if (mapper.plane.mirrored || Math.abs(mapper.plane.factor - 1) > 1e-12)
      throw new Unsupported(messages().drawing.transforming("ACAD_TABLE"));
    return mapper.map(tags, { 10: "point", 11: "direction" });
  },
  anchor: ({ tags }) => REFERENCE.read(tags).position,
  explode: blocks,
  // A table redraws its block in place, so two cannot share one.
  afterCopy({ drawing, record, tags }, copies) {
    const picture = drawing.block(record.name);
    if (!picture || copies.has(picture)) return;
    const block = addTableBlock(drawing);
    copyEntities(drawing, drawing.entities(picture), block);
    drawing.update(record, withTableBlock(tags, block));
  },
});
