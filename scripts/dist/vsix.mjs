// Writes release/cadproof.vsix: the VS Code extension, with a copy of cadproof for it to run. Build dist/ first.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { manifest as packageManifest, releasePath, reportSize } from "./stage.mjs";

const FOR_NODE = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };
/** What the extension runs. The agent's libraries stay out, and so does native code, so one file serves every system. */
const ENTRY_POINTS = [
  "src/apps/cli/commands/lsp.ts",
  "src/apps/cli/commands/debug.ts",
  "src/apps/cli/commands/verify.ts",
  "src/apps/debug/debug.worker.ts",
  "src/verify/verify.worker.ts",
  "src/storage/dwg/codec.ts",
];
const LEFT_OUT = /^@(napi-rs|modelcontextprotocol)\//;

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { version, dependencies } = packageManifest;
const modules = realpathSync("node_modules");

/** Some libraries are required by name at run time, so the sources are searched for names, and not only for imports. */
async function librariesNamed() {
  const options = { ...FOR_NODE, format: "esm", packages: "external", write: false, outdir: "unused" };
  const { outputFiles } = await build({ ...options, entryPoints: ENTRY_POINTS });
  const code = outputFiles.map(({ text }) => text).join("");
  const isNamed = (name) => code.includes(`"${name}"`) || code.includes(`"${name}/`) || code.includes(`\`${name}/`);
  return ["commander", ...Object.keys(dependencies).filter((name) => isNamed(name) && !LEFT_OUT.test(name))];
}

/** The folders of some libraries, and of all that they depend on. */
function withDependencies(names) {
  const locate = (name, from) => {
    const folder = join(from, "node_modules", name);
    return existsSync(folder) ? folder : locate(name, dirname(from));
  };
  const folders = new Set(names.map((name) => join(modules, name)));
  for (const folder of folders) {
    for (const name of Object.keys(readJson(join(folder, "package.json")).dependencies ?? {}))
      folders.add(locate(name, folder));
  }
  return folders;
}

const scratch = mkdtempSync(join(tmpdir(), "cadproof-vsix-"));
const stage = join(scratch, "extension");
try {
  const extension = { entryPoints: ["src/apps/vscode/extension.ts"], outfile: join(stage, "extension.js") };
  await build({ ...FOR_NODE, ...extension, external: ["vscode"], define: { "import.meta.url": "__filename" } });
  const manifest = join(scratch, "manifest.mjs");
  await build({ ...FOR_NODE, entryPoints: ["src/apps/vscode/manifest.ts"], outfile: manifest, format: "esm" });
  const { manifestFiles } = await import(pathToFileURL(manifest));
  for (const [name, content] of Object.entries(manifestFiles(version)))
    writeFileSync(join(stage, name), JSON.stringify(content, null, 2));
  cpSync("LICENSE", join(stage, "LICENSE"));
  // Links to the other pages would lead nowhere.
  writeFileSync(join(stage, "README.md"), readFileSync("docs/editor.md", "utf8").replace(/\[([^\]]+)\]\(.*?\)/g, "$1"));
  for (const path of ["package.json", "dist"]) cpSync(path, join(stage, "server", path), { recursive: true });
  for (const folder of withDependencies(await librariesNamed()))
    cpSync(folder, join(stage, "server/node_modules", relative(modules, folder)), { recursive: true });
  const unused = ["server/dist/{web,types}/**", "**/*.{map,ts,mts,cts}", "**/*-italic.*", "**/jschardet/dist/**"];
  writeFileSync(join(stage, ".vscodeignore"), unused.join("\n"));
  mkdirSync("release", { recursive: true });
  const packagePath = releasePath("cadproof.vsix");
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
  reportSize(packagePath);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
