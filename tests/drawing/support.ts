import { parseTags } from "../../src/formats/tag-text.ts";
import { readDxf } from "../../src/storage/dxf/read.ts";
import { writeDxf } from "../../src/storage/dxf/write.ts";

export const LINE = parseTags("100=AcDbEntity|8=0|100=AcDbLine|10=0,0,0|11=1,1,0");
export const textTags = (text) => [
  ...parseTags("100=AcDbEntity|8=0|100=AcDbText|10=0,0,0|40=2.5"),
  [1, text],
  [100, "AcDbText"],
];

/** A small DXF file. `|` separates the lines of `entities`. */
export function dxfText(entities, { version = "AC1009", codePage = "ANSI_1252", sections = "" } = {}) {
  const header = `0|SECTION|2|HEADER|9|$ACADVER|1|${version}|9|$DWGCODEPAGE|3|${codePage}|0|ENDSEC`;
  return `${header}|${sections}0|SECTION|2|ENTITIES|${entities}|0|ENDSEC|0|EOF|`.replaceAll("|", "\n");
}

export const read = (content) => readDxf(Buffer.from(content), "plan.dxf");
export const reopened = (drawing, binary = false) => read(writeDxf(drawing, binary).bytes);
