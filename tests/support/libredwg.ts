import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createModule, LibreDwg } from "@mlightcad/libredwg-web";
import { readDxf } from "../../src/storage/dxf/read.ts";

const WASM_FOLDER = join(dirname(createRequire(import.meta.url).resolve("@mlightcad/libredwg-web")), "..", "wasm");
let compiled: WebAssembly.Module | undefined;

/** An instance is good for one file only. Compiling takes far longer than reading does, so all share their code. */
export async function newLibredwg() {
  compiled ??= new WebAssembly.Module(readFileSync(join(WASM_FOLDER, "libredwg-web.wasm")));
  const instantiateWasm = (imports, done) => done(new WebAssembly.Instance(compiled!, imports), compiled);
  return LibreDwg.createByWasmInstance(await createModule({ print() {}, printErr() {}, instantiateWasm }));
}

/** The DXF that LibreDWG, an independent judge, makes of a DWG. */
export async function libredwgDxf(bytes) {
  const dxf = (await newLibredwg()).dwg_write_dxf(new Uint8Array(bytes).buffer);
  if (!dxf) throw new Error("LibreDWG cannot convert the file.");
  return Buffer.from(dxf);
}

export const judged = async (bytes) => readDxf(await libredwgDxf(bytes), "LibreDWG's output");
