// A bundle of its own, so that code which cannot await can still load the DWG codec only when it is needed.
export { convertedDrawing } from "../convert.ts";
export { readDwg } from "./read.ts";
export { writeDwg } from "./write.ts";
