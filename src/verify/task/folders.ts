import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const isTaskFolder = (path: string): boolean =>
  statSync(path).isDirectory() && readdirSync(path).some((name) => /^task\.ya?ml$/i.test(name));

async function expand(path: string): Promise<string[]> {
  if (existsSync(path) && isTaskFolder(path)) return [path];
  const { glob } = await import("tinyglobby");
  const options = { ignore: ["**/node_modules/**"], caseSensitiveMatch: false };
  // Wildcards are expanded here, since cmd.exe and PowerShell leave that to the program.
  const specs = existsSync(path)
    ? (await glob("**/task.{yaml,yml}", { ...options, cwd: path })).map((spec) => join(path, spec))
    : await glob(`${path.replaceAll("\\", "/")}/task.{yaml,yml}`, options);
  return specs.length ? specs.map(dirname).sort() : [path];
}

/** Expands each path to the task folders at or under it. A path with none is kept, so that `loadTask` reports it. */
export async function taskFolders(paths: readonly string[]): Promise<string[]> {
  return [...new Set((await Promise.all(paths.map(expand))).flat())];
}
