import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { LibreDwg } from "@mlightcad/libredwg-web";
import { readDxf } from "../../src/storage/dxf/read.ts";

const WASM_FOLDER = join(dirname(createRequire(import.meta.url).resolve("@mlightcad/libredwg-web")), "..", "wasm");

/** A DWG as LibreDWG, the independent judge, reads it. An instance is good for one file only. */
export async function judged(bytes) {
  const library = await LibreDwg.create(WASM_FOLDER);
  return readDxf(Buffer.from(library.dwg_write_dxf(new Uint8Array(bytes).buffer)), "LibreDWG's output");
}
