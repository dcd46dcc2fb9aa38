// A folder of src/ may import only from the folders before it in this list.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const LAYERS =
  "base geometry lisp text formats drawing storage editing render autocad hosts verify verbs agent jobs apps".split(
    " ",
  );
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*["`](\.[^"`]*)["`]/g;

const root = process.argv[2] ?? "src";
const layerOf = (path) => LAYERS.indexOf(path.split(sep)[0]);
const faults = [];

for (const file of readdirSync(root, { recursive: true })) {
  if (!/\.tsx?$/.test(file) || !file.includes(sep)) continue;
  if (layerOf(file) < 0) faults.push(`${file}: its folder is not one of the layers`);
  for (const [, specifier] of readFileSync(join(root, file), "utf8").matchAll(RELATIVE_IMPORT)) {
    const imported = layerOf(join(dirname(file), specifier));
    if (imported < 0 || imported > layerOf(file)) faults.push(`${file}: may not import ${specifier}`);
  }
}

console.log(faults.length ? faults.join("\n") : "Imports follow the layers.");
process.exitCode = faults.length ? 1 : 0;
