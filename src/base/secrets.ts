// Files that hold keys and passwords. Neither a model nor the code that it writes may read them.
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { isInside } from "./files.ts";
import { homePath } from "./home.ts";

const HOME_CREDENTIALS =
  ".ssh .aws .azure .gnupg .kube .docker .config .netrc .npmrc .pypirc .git-credentials .cargo/credentials.toml";
const SECRET_NAME = /^(cadproof\.(ya?ml|json)|\.env|\.env\.(?!example$).*|\.netrc|\.npmrc|\.pypirc|\.git-credentials)$/;

export function credentialPaths(): string[] {
  return [homePath(), ...HOME_CREDENTIALS.split(" ").map((name) => join(homedir(), name))];
}

/** Whether a path may hold secrets. A `granted` folder inside a secret one, such as a workbench's folder, does not count. */
export function holdsCredentials(path: string, granted: readonly string[]): boolean {
  // The name is normalised as Windows does, which ignores case, a final dot or space, and a `:stream` suffix.
  const name = basename(path).toLowerCase();
  if (SECRET_NAME.test(name.replace(/[. ]*(:.*)?$/, ""))) return true;
  return credentialPaths().some(
    (secret) => isInside(secret, path) && !granted.some((folder) => isInside(secret, folder) && isInside(folder, path)),
  );
}
