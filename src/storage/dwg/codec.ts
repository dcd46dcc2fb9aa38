// The DWG codec's entry point. It is a separate bundle, so that synchronous code can load it only when needed.
export { convertedDrawing } from "../convert.ts";
export { readDwg } from "./read.ts";
export { writeDwg } from "./write.ts";
