// release/cadproof.mcpb: the MCP server as a bundle that a client installs with one click, and runs with its own Node.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder, manifest, npm, releasePath, reportSize, STAGE, stagePackage } from "./stage.mjs";

/** Besides Windows. On any other, everything works but PNG pictures and PDF. */
const CANVAS_PLATFORMS = ["darwin-arm64", "linux-x64-gnu"];

const folder = join(STAGE, "mcpb");
stagePackage(folder);

const canvas = JSON.parse(readFileSync(join(folder, "node_modules/@napi-rs/canvas/package.json"), "utf8"));
const others = emptyFolder(join(STAGE, "canvas"));
const packages = CANVAS_PLATFORMS.map((platform) => `@napi-rs/canvas-${platform}@${canvas.version}`);
// npm installs a package for another platform only by force.
npm(["install", "--force", "--no-save", "--prefix", others, ...packages]);
cpSync(join(others, "node_modules/@napi-rs"), join(folder, "node_modules/@napi-rs"), { recursive: true });

const setting = (name) => `\${user_config.${name}}`;
const bundle = {
  manifest_version: "0.3",
  name: manifest.name,
  version: manifest.version,
  description: manifest.description,
  author: { name: "The cadproof project" },
  license: manifest.license,
  keywords: manifest.keywords,
  server: {
    type: "node",
    entry_point: manifest.bin.cadproof,
    mcp_config: {
      command: "node",
      args: [`\${__dirname}/${manifest.bin.cadproof}`, "mcp", "--allow", setting("folder")],
      env: { CADPROOF_READ_ONLY: setting("read_only"), CADPROOF_ALLOW_LISP: setting("allow_lisp") },
    },
  },
  tools_generated: true,
  compatibility: { platforms: ["win32", "darwin", "linux"], runtimes: { node: manifest.engines.node } },
  user_config: {
    folder: {
      type: "directory",
      title: "Folder of drawings",
      description: "The only folder, with its subfolders, that cadproof may read and change.",
      required: true,
    },
    read_only: { type: "boolean", title: "Read only", description: "Refuse every change.", default: false },
    allow_lisp: {
      type: "boolean",
      title: "Allow AutoLISP",
      description: "Let the model run AutoLISP and scripts on the drawings.",
      default: false,
    },
  },
};
writeFileSync(join(folder, "manifest.json"), JSON.stringify(bundle, null, 2));

const output = releasePath("cadproof.mcpb");
execFileSync("npm", ["exec", "--no", "--", "mcpb", "pack", folder, output], { maxBuffer: 2 ** 26 });
reportSize(output);
