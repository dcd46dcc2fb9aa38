// Bundles the CLI, the library entry and every `*.worker.ts` into a flat dist/ folder. A library in devDependencies is
// bundled with them, which leaves out the many files that it ships and we never load. Those in dependencies stay outside.
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
// zod is installed for the library's types. Its code is bundled, since nearly every command would load a hundred files of it.
const installed = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
  (name) => name !== "zod",
);
const isInstalled = (path) => installed.some((name) => path === name || path.startsWith(`${name}/`));
const workers = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".worker.ts"));

for (const file of existsSync("dist") ? readdirSync("dist") : []) {
  if (file !== "types") rmSync(join("dist", file), { recursive: true });
}

const FOR_NODE = { bundle: true, platform: "node", target: "node20", logLevel: "warning", metafile: true };

/** Every verb loads these libraries, so they go in its cached bundle, even where the source asks `requireModule`. */
const LOADED_AT_START = /^(commander|fastest-levenshtein|flatbush|flatqueue|stubborn-fs|stubborn-utils|yaml)$/;

/** Bundled libraries that the verbs' bundle requires. Each is an entry of the main bundle, by the name of its file. */
const sideEntries = new Map();

/** A library that is bundled, or that offers itself only to `import`, is required through a file of its own. */
function requirable(name) {
  const file = name.replace(/\W/g, "_");
  try {
    if (isBuiltin(name) || isInstalled(name)) return createRequire(import.meta.url).resolve(name) && name;
    sideEntries.set(file, name);
  } catch {
    writeFileSync(join("dist", `${file}.js`), `export * from "${name}";\n`);
  }
  return `./${file}.js`;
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
    // A verb that succeeds seldom needs a message, so each catalogue is set up on first use.
    builder.onLoad({ filter: /messages.messages\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace(
          "{ en, zh }",
          '{ get en() { return require("./en/index.ts"); }, get zh() { return require("./zh/index.ts"); } }',
        )
        .replace(/^import \* as .*$/gm, ""),
      loader: "ts",
    }));
  },
};

// src/apps/cli/start/code-cache.ts runs this as a function.
const verbs = await build({
  ...FOR_NODE,
  entryPoints: ["src/apps/cli/start/verbs.ts"],
  outfile: "dist/verbs.cjs",
  format: "cjs",
  minify: true,
  legalComments: "external",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__filename" },
  banner: { js: '(function (require, __filename) { "use strict";' },
  footer: { js: "})" },
  plugins: [startLibraries],
});
writeFileSync(
  "dist/verbs.cjs",
  readFileSync("dist/verbs.cjs", "utf8")
    // esbuild takes all that is required for CommonJS, whose default export is the whole module. A side entry has its own.
    .replace(/[\w$]+\((require\("\.\/\w+\.js"\)),1\)/g, "$1")
    // It leaves Chinese in regular expressions as it is. Pure ASCII is read without decoding, into half the memory.
    .replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`),
);
await build({
  ...FOR_NODE,
  entryPoints: ["src/apps/cli/main.ts"],
  outfile: "dist/cli.js",
  format: "esm",
  define: {
    VERSION: JSON.stringify(manifest.version),
    BUILD_ID: JSON.stringify(createHash("sha256").update(readFileSync("dist/verbs.cjs")).digest("hex").slice(0, 16)),
  },
});
chmodSync("dist/cli.js", 0o755);

const installedLibraries = {
  name: "installed-libraries",
  setup(builder) {
    // A bundled library keeps its own version of another.
    builder.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      const isOurs = !importer.includes("node_modules");
      return isOurs && isInstalled(path) && !LOADED_AT_START.test(path) ? { path, external: true } : undefined;
    });
    // Ink asks for this only while it is being debugged.
    builder.onResolve({ filter: /^\.\/devtools\.js$/ }, ({ path }) => ({ path, external: true }));
  },
};

const main = await build({
  ...FOR_NODE,
  entryPoints: [
    { in: "src/apps/cli/start/commands.ts", out: "commands" },
    { in: "src/index.ts", out: "index" },
    { in: "src/storage/dwg/codec.ts", out: "dwg" },
    { in: "src/render/plot.ts", out: "plotter" },
    ...workers.map((file) => ({ in: join("src", file), out: basename(file, ".ts") })),
    ...[...sideEntries].map(([file, name]) => ({ in: name, out: file })),
  ],
  outdir: "dist",
  splitting: true,
  minifyWhitespace: true,
  format: "esm",
  define: { "process.env.NODE_ENV": '"production"' },
  // The CommonJS libraries in the bundle require Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  plugins: [installedLibraries],
});

const page = await build({
  entryPoints: ["main.tsx", "style.css", "index.html"].map((file) => `src/apps/web/${file}`),
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".html": "copy" },
  metafile: true,
  logLevel: "warning",
});

const bundled = [verbs, main, page].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const folders = new Set(bundled.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
const notices = [...folders].map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))].join(
    "\n\n",
  );
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.sort().join(`\n${"-".repeat(80)}\n`));
