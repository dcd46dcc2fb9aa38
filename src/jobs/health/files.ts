import { resolve } from "node:path";
import { glob } from "tinyglobby";

export const isLispFile = (path: string): boolean => /\.(lsp|mnl)$/i.test(path);

/** Lists the full path of every file under a folder, in order. Links are not followed, since they can lead out of it. */
export async function filesIn(folder: string): Promise<string[]> {
  const found = await glob("**/*", { cwd: folder, ignore: ["**/node_modules/**"], followSymbolicLinks: false });
  return found.map((path) => resolve(folder, path)).sort();
}

export async function lispFilesIn(folder: string): Promise<string[]> {
  return (await filesIn(folder)).filter(isLispFile);
}
