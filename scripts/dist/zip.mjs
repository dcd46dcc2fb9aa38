// release/cadproof-windows-x64.zip: the package, Node for Windows and two launchers. It needs micromamba and zip.
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { emptyFolder, releasePath, reportSize, run, STAGE, stagePackage } from "./stage.mjs";

const NODE_RELEASE = "22";
const LAUNCHERS = { "cadproof.cmd": "cadproof.cmd", "workbench.cmd": "Open the workbench.cmd" };

/** conda-forge's build, which is fetched once. Its licence is in the package that micromamba unpacked. */
function copyNode(folder) {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "cadproof-dist");
  const prefix = join(cache, `node-${NODE_RELEASE}-win-64`);
  if (!existsSync(join(prefix, "node.exe"))) {
    const where = ["--root-prefix", cache, "--prefix", prefix, "--platform", "win-64", "--channel", "conda-forge"];
    run("micromamba", ["create", "--yes", "--quiet", "--no-deps", ...where, `nodejs=${NODE_RELEASE}`]);
  }
  const record = readdirSync(join(prefix, "conda-meta")).find((name) => name.startsWith("nodejs-"));
  const unpacked = JSON.parse(readFileSync(join(prefix, "conda-meta", record), "utf8")).extracted_package_dir;
  copyFileSync(join(prefix, "node.exe"), join(folder, "node.exe"));
  copyFileSync(join(unpacked, "info", "licenses", "LICENSE"), join(folder, "LICENSE-node.txt"));
}

const folder = emptyFolder(join(STAGE, "cadproof"));
stagePackage(join(folder, "app"));
copyNode(folder);
for (const [source, name] of Object.entries(LAUNCHERS)) {
  const text = readFileSync(join(import.meta.dirname, "windows", source), "utf8");
  writeFileSync(join(folder, name), text.replace(/\r?\n/g, "\r\n"));
}
const zip = releasePath("cadproof-windows-x64.zip");
run("zip", ["--quiet", "--recurse-paths", "--no-dir-entries", zip, "cadproof"], STAGE);
reportSize(zip);
