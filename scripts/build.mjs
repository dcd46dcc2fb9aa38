// Bundles the CLI, the library entry and every `*.worker.ts` into a flat dist/ folder.
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const workers = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".worker.ts"));

for (const file of existsSync("dist") ? readdirSync("dist") : []) {
  if (file !== "types") rmSync(join("dist", file), { recursive: true });
}

await build({
  entryPoints: [
    { in: "src/apps/cli/main.ts", out: "cli" },
    { in: "src/index.ts", out: "index" },
    { in: "src/storage/dwg/codec.ts", out: "dwg" },
    { in: "src/render/plot.ts", out: "plotter" },
    ...workers.map((file) => ({ in: join("src", file), out: basename(file, ".ts") })),
  ],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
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
