// The styles that are objects in a dictionary, and not entries of a symbol table.
import { objectType } from "../registry.ts";

objectType({
  dxf: "MLINESTYLE",
  objectName: "AcDbMlineStyle",
  madeFrom: "nothing",
  unlisted: true,
  names: { 6: "LTYPE" },
});
objectType({
  dxf: "TABLESTYLE",
  objectName: "AcDbTableStyle",
  madeFrom: "nothing",
  unlisted: true,
  names: { 7: "STYLE" },
});
