// Holds two rules: a folder of src/ imports only from the folders before it in LAYERS,
// and no file imports itself by way of others, not even for a type.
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
const importsOf = new Map();

for (const file of readdirSync(root, { recursive: true })) {
  if (!/\.tsx?$/.test(file) || !file.includes(sep)) continue;
  if (layerOf(file) < 0) faults.push(`${file}: its folder is not one of the layers`);
  importsOf.set(file, []);
  for (const [, specifier] of readFileSync(join(root, file), "utf8").matchAll(RELATIVE_IMPORT)) {
    const imported = join(dirname(file), specifier);
    importsOf.get(file).push(imported);
    if (layerOf(imported) < 0 || layerOf(imported) > layerOf(file)) faults.push(`${file}: may not import ${specifier}`);
  }
}

// A depth-first walk has found a circle when it meets a file that is still on its path.
const visited = new Set();
function findCircles(file, path) {
  if (path.includes(file)) faults.push(`circle: ${[...path.slice(path.indexOf(file)), file].join(" -> ")}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const imported of new Set(importsOf.get(file))) findCircles(imported, [...path, file]);
}
for (const file of importsOf.keys()) findCircles(file, []);

console.log(faults.length ? faults.join("\n") : "Imports follow the layers, and form no circle.");
process.exitCode = faults.length ? 1 : 0;
