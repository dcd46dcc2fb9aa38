// A page of a PDF, DWF or DGN file that is shown under the drawing.
import { entityType } from "../registry.ts";
import { transformedInsert } from "./insert.ts";

for (const format of ["Pdf", "Dwf", "Dgn"]) {
  entityType({
    dxf: `${format.toUpperCase()}UNDERLAY`,
    objectName: `AcDb${format}Reference`,
    verbatim: true,
    madeFrom: "nothing",
    unlisted: true,
    transform: ({ tags }, mapper) => transformedInsert(tags, mapper),
  });
}
