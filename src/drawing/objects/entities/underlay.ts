// The underlay types, each a page of a PDF, DWF or DGN file that is shown under the drawing.
import { DBX } from "../../../formats/dxf/classes.ts";
import { entityType } from "../registry.ts";
import { transformedInsert } from "./insert.ts";

for (const format of ["Pdf", "Dwf", "Dgn"]) {
  entityType({
    dxf: `${format.toUpperCase()}UNDERLAY`,
    objectName: `AcDb${format}Reference`,
    dxfClass: format === "Pdf" ? ["AcDbPdfReference", DBX, 4095, 1] : undefined,
    verbatim: true,
    madeFrom: "nothing",
    unlisted: true,
    transform: ({ tags }, mapper) => transformedInsert(tags, mapper),
  });
}
