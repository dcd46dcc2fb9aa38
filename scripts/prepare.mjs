// Makes sure that the build's tools are there. npm runs it before it builds a clone, also one that it installs from git.
// For `npm install -g git+…`, npm hands its global flag on to the install in the clone (npm/cli 8440). That install then
// fetches no tools, and leaves a link to the clone where the package is to go, which is deleted with the clone.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global, npm_config_global_prefix, npm_execpath, _PACOTE_NO_PREPARE_ } = process.env;

if (npm_config_global === "true" && _PACOTE_NO_PREPARE_) {
  const place = join(npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules", "cadproof");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(place) === realpathSync(".")) {
    rmSync(place);
    mkdirSync(place);
  }
}

if (!existsSync("node_modules/esbuild")) {
  const options = ["--global=false", "--location=project", "--prefix=.", "--include=dev", "--ignore-scripts"];
  execFileSync(process.execPath, [npm_execpath, "install", "--no-save", ...options], { stdio: "inherit" });
}
