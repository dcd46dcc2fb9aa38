// What the download scripts share: the built package with its production dependencies, laid out in a folder.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

export const manifest = JSON.parse(readFileSync("package.json", "utf8"));
export const STAGE = resolve("release", "stage");
const MOST_MEGABYTES = 80;
/** Types, source maps, builds for browsers, and a program for Windows on Arm: none is ever loaded. */
const UNUSED = /^package-lock\.json$|^dist.types$|\.(map|d\.[cm]?ts)$|jschardet.dist$|srt-win.arm64$/;

export const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });

export const npm = (args, cwd) =>
  run("npm", [...args, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], cwd);

export function emptyFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Copies the built package into `folder`, and installs what it needs on 64-bit Windows, at the locked versions. */
export function stagePackage(folder) {
  emptyFolder(folder);
  const files = [...manifest.files, "package.json", "package-lock.json", "README.md", "README.zh-CN.md", "LICENSE"];
  for (const file of files) cpSync(file, join(folder, file), { recursive: true });
  npm(["ci", "--omit=dev", "--omit=peer", "--no-bin-links", "--os=win32", "--cpu=x64"], folder);
  const unused = readdirSync(folder, { recursive: true }).filter((path) => UNUSED.test(path));
  for (const path of unused) rmSync(join(folder, path), { recursive: true, force: true });
}

/** The path of a download, with any older one removed. */
export function releasePath(name) {
  rmSync(join("release", name), { force: true });
  return resolve("release", name);
}

export function reportSize(path) {
  const megabytes = statSync(path).size / 1e6;
  console.log(`${path}: ${megabytes.toFixed(1)} MB`);
  if (megabytes > MOST_MEGABYTES) throw new Error(`A download may be at most ${MOST_MEGABYTES} MB.`);
}
