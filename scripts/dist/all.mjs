// `npm run dist` builds every download into release/. `npm run dist -- zip installer` builds only those.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { STAGE } from "./stage.mjs";

const DOWNLOADS = ["zip", "installer", "mcpb", "vsix"];

const named = process.argv.slice(2);
const unknown = named.find((name) => !DOWNLOADS.includes(name));
if (unknown) throw new Error(`There is no download "${unknown}". Choose among: ${DOWNLOADS.join(", ")}.`);
// The installer is made from the folder that the ZIP is made from.
const wanted = named.length ? [...named, ...(named.includes("installer") ? ["zip"] : [])] : DOWNLOADS;

for (const script of ["../build", ...DOWNLOADS.filter((name) => wanted.includes(name))]) {
  execFileSync(process.execPath, [`${import.meta.dirname}/${script}.mjs`], { stdio: "inherit" });
}
rmSync(STAGE, { recursive: true, force: true });
