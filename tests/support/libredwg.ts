import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createModule, LibreDwg } from "@mlightcad/libredwg-web";
import { readDxf } from "../../src/storage/dxf/read.ts";

const WASM_FOLDER = join(dirname(createRequire(import.meta.url).resolve("@mlightcad/libredwg-web")), "..", "wasm");

/** An instance is good for one file only. */
export async function newLibredwg() {
  const silent = { print() {}, printErr() {} };
  return LibreDwg.createByWasmInstance(
    await createModule({ ...silent, locateFile: (name) => join(WASM_FOLDER, name) }),
  );
}

/** The DXF that LibreDWG, an independent judge, makes of a DWG. */
export async function libredwgDxf(bytes) {
  const dxf = (await newLibredwg()).dwg_write_dxf(new Uint8Array(bytes).buffer);
  if (!dxf) throw new Error("LibreDWG cannot convert the file.");
  return Buffer.from(dxf);
}

export const judged = async (bytes) => readDxf(await libredwgDxf(bytes), "LibreDWG's output");
