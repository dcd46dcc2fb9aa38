// Makes `npm install -g git+…` work. It does nothing for any other install.
//
// npm hands its global flag on to the install that should prepare the clone (npm/cli 8440). That install fetches no build
// tools. It also puts a link to the clone in the package's place, which spoils the dependencies being unpacked there.
// So the link is removed, the clone gets its tools, and the package carries its dependencies with it.
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const { npm_config_global_prefix: prefix = "", npm_execpath: npm, _PACOTE_NO_PREPARE_: isClone } = process.env;
const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "cadproof");
const isLinked = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();

if (isClone && isLinked && realpathSync(place) === realpathSync(".")) {
  rmSync(place);
  mkdirSync(place, { recursive: true });
  rmSync("node_modules", { recursive: true, force: true, maxRetries: 5 });
  const options = ["--global=false", "--location=project", "--prefix=.", "--include=dev", "--ignore-scripts"];
  execFileSync(process.execPath, [npm, "install", "--no-save", ...options], { stdio: "inherit" });
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync("package.json", JSON.stringify({ ...manifest, bundleDependencies: true }, null, 2));
}
