import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { readGuessedText } from "../../base/decode.ts";
import type { Run } from "../run.ts";
import { digest, namesIn } from "../store/json-files.ts";
import { shellTokens } from "../tools/shell-syntax.ts";
import { TOOLING_FOLDERS } from "../workspace.ts";
import { snapshot } from "./file-changes.ts";

const CONFIGURATION =
  /^(tsconfig.*\.json|(GNU)?makefile|pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|conftest\.py|biome\.jsonc?|\.npmrc|\.eslintrc.*|\.mocharc.*|(vite|vitest|jest|eslint)\.config\..*)$/i;
const INTERPRETERS = /^(node|tsx|deno|bun|python[\d.]*|bash|sh|pwsh|powershell|ruby|perl)(\.exe)?$/;
export const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]*$/i;
const INSTALLED = ["node_modules", ".venv", "venv"];

function packageScripts(folder: string): Record<string, string> {
  try {
    return JSON.parse(readGuessedText(join(folder, "package.json")).text).scripts ?? {};
  } catch {
    // With no readable package.json there is no npm script to run.
    return {};
  }
}

/** Returns the project's test command: the `checkCommand` setting, or else one that the project's files define. */
export function checkCommandOf({ settings, folder }: Run): string | undefined {
  if (settings.checkCommand) return settings.checkCommand;
  const has = (name: string): boolean => existsSync(join(folder, name));
  const scripts = packageScripts(folder);
  const named = (scripts.check ? ["check"] : ["typecheck", "test"]).filter((name) => scripts[name]);
  const real = named.filter((name) => !scripts[name]?.includes("no test specified"));
  if (real.length) return real.map((name) => `npm run ${name}`).join(" && ");
  const goal = has("Makefile") && /^(check|test):/m.exec(readGuessedText(join(folder, "Makefile")).text)?.[1];
  if (goal) return `make ${goal}`;
  if (has("Cargo.toml")) return "cargo test --offline";
  if (has("go.mod")) return "go test ./...";
  if (has("pytest.ini") || has("pyproject.toml")) return "python -m pytest";
  return has("tsconfig.json") ? "npx --no -- tsc --noEmit" : undefined;
}

/** Lists the scripts that a command line runs, leaving out files that are only its arguments. */
function programsIn(line: string): string[] {
  const commands: string[][] = [[]];
  for (const token of shellTokens(line)) {
    if (typeof token === "string") commands.at(-1)!.push(token);
    else commands.push([]);
  }
  return commands.flatMap(([program = "", ...args]) => {
    const runsScript = INTERPRETERS.test(basename(program)) && !args.some((arg) => /^(--check|-m)$/.test(arg));
    return [program, ...(runsScript ? args.filter((arg) => !arg.startsWith("-")).slice(0, 1) : [])];
  });
}

function digestsOf({ folder }: Run, names: readonly string[]): Record<string, string> {
  const files = names.filter((name) => existsSync(resolve(folder, name)) && statSync(resolve(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, digest(readFileSync(resolve(folder, name), "base64"))]));
}

/** Returns a digest of each test file, except those that the model itself made (`isOwn`). */
export function testsOf(run: Run, isOwn: (path: string) => boolean): Record<string, string> {
  const ignore = [...TOOLING_FOLDERS, "__pycache__"].map((name) => `**/${name}`);
  const names = globSync("**", { cwd: run.folder, ignore, followSymbolicLinks: false });
  return digestsOf(
    run,
    names.filter((name) => TEST_FILE.test(name) && !isOwn(resolve(run.folder, name))),
  );
}

/** Returns a digest of each thing that defines the project's test command, so that tampering can be noticed. */
export function checkDefinition(run: Run): Record<string, string> {
  const command = checkCommandOf(run) ?? "";
  const scripts = packageScripts(run.folder);
  const recipes = existsSync(join(run.folder, "Makefile")) ? readGuessedText(join(run.folder, "Makefile")).text : "";
  const used = Object.entries(scripts).filter(([name]) => !/^(start|dev|serve)$/.test(name));
  const lines = [command, ...used.map(([, script]) => String(script)), ...(recipes.match(/(?<=^\t@?)[^$\n]+/gm) ?? [])];
  const files = digestsOf(run, [
    ...namesIn(run.folder).filter((name) => CONFIGURATION.test(name)),
    ...lines.flatMap(programsIn),
  ]);
  return { "the command": digest(command), "package.json scripts": digest(scripts), ...files };
}

/** Lists the parts of the project's test setup that differ from the `original` digests. */
export function alteredInCheck(run: Run, original: Record<string, string>): string[] {
  const now = { ...digestsOf(run, Object.keys(original)), ...checkDefinition(run) };
  return Object.keys({ ...original, ...now }).filter((name) => original[name] !== now[name]);
}

/** Returns a digest of the project's installed tools, ignoring their caches. */
export function installedTools(run: Run): string {
  const isCache = (name: string): boolean => /^(\.(?!bin$|pnpm$)|__pycache__$)/.test(name);
  const roots = INSTALLED.map((name) => join(run.folder, name));
  return digest([...snapshot(roots, isCache)]);
}
