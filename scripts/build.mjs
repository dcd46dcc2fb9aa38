// Bundles the CLI, the library entry and every `*.worker.ts` into a flat dist/ folder.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";

const workers = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".worker.ts"));

for (const file of existsSync("dist") ? readdirSync("dist") : []) {
  if (file !== "types") rmSync(join("dist", file), { recursive: true });
}

const FOR_NODE = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

await build({
  ...FOR_NODE,
  entryPoints: [
    { in: "src/apps/cli/start/commands.ts", out: "commands" },
    { in: "src/index.ts", out: "index" },
    { in: "src/storage/dwg/codec.ts", out: "dwg" },
    { in: "src/render/plot.ts", out: "plotter" },
    ...workers.map((file) => ({ in: join("src", file), out: basename(file, ".ts") })),
  ],
  outdir: "dist",
  splitting: true,
  format: "esm",
  packages: "external",
});

/** Every verb loads these libraries, so they go in its cached bundle, even where the source asks `requireModule`. */
const LOADED_AT_START = /^(commander|fastest-levenshtein|flatbush|flatqueue|stubborn-fs|stubborn-utils|yaml)$/;

/** A package that offers itself only to `import` is required through a file that imports it. */
function requirable(name) {
  try {
    createRequire(import.meta.url).resolve(name);
    return name;
  } catch {
    const file = `./${name.replace(/\W/g, "_")}.js`;
    writeFileSync(join("dist", file), `export * from "${name}";\n`);
    return file;
  }
}

const startLibraries = {
  name: "start-libraries",
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
      kind === "entry-point" || LOADED_AT_START.test(path) ? undefined : { path: requirable(path), external: true },
    );
    // The command line has its own lisp, script, lint and verify, so the engine stays out.
    builder.onResolve({ filter: /^\./ }, ({ importer, kind }) =>
      kind === "dynamic-import" && /verbs.code\.ts$/.test(importer) ? { external: true } : undefined,
    );
    builder.onLoad({ filter: /base.settings\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('requireModule("yaml")', 'require("yaml")'),
      loader: "ts",
    }));
  },
};

// src/apps/cli/start/code-cache.ts runs this as a function.
await build({
  ...FOR_NODE,
  entryPoints: ["src/apps/cli/start/verbs.ts"],
  outfile: "dist/verbs.cjs",
  format: "cjs",
  minifyWhitespace: true,
  legalComments: "external",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__filename" },
  banner: { js: '(function (require, __filename) { "use strict";' },
  footer: { js: "})" },
  plugins: [startLibraries],
});
await build({
  ...FOR_NODE,
  entryPoints: ["src/apps/cli/main.ts"],
  outfile: "dist/cli.js",
  format: "esm",
  define: {
    VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
    BUILD_ID: JSON.stringify(createHash("sha256").update(readFileSync("dist/verbs.cjs")).digest("hex").slice(0, 16)),
  },
});
chmodSync("dist/cli.js", 0o755);

await build({
  entryPoints: ["main.tsx", "style.css", "index.html"].map((file) => `src/apps/web/${file}`),
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".html": "copy" },
  logLevel: "warning",
});
