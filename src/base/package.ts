import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A `require` function for CommonJS dependencies that should load only when first needed. */
export const requireModule: NodeJS.Require = createRequire(import.meta.url);

/** Returns the path of a file that ships in the package. It is the same from src/ and from dist/. */
export function packagePath(...parts: string[]): string {
  return join(dirname(requireModule.resolve("cadproof/package.json")), ...parts);
}

export function packageVersion(): string {
  return (requireModule("cadproof/package.json") as { version: string }).version;
}
