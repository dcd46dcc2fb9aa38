import { basename, dirname } from "node:path";
import { CadproofError } from "../../base/errors.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { isDefinition, nameOf } from "../../lisp/syntax/tree.ts";
import { loadTask } from "../../verify/task/task.ts";
import { verifyTask } from "../../verify/verify.ts";
import type { Run } from "../run.ts";
import { userFunctions } from "./library.ts";

async function stillPasses(run: Run, folder: string, code: string): Promise<boolean> {
  try {
    const task = loadTask(folder);
    // The new code is appended, since in Lisp the later definition of a name replaces the earlier.
    const main = { ...task.main, text: `${task.main.text}\n${code}` };
    // The trials run whatever the request's level, or a quick request could replace a routine with a more fragile one.
    return (await verifyTask({ ...task, main }, { level: "full", signal: run.signal })).ok;
  } catch (error) {
    // A stored task that can no longer run, as when its drawing is gone, does not count as broken.
    if (error instanceof CadproofError && error.code !== "cancelled") return false;
    throw error;
  }
}

/** Returns the id of a library routine whose task fails once the new code replaces its functions, if there is one. */
export async function routineBrokenBy(run: Run, code: string): Promise<string | undefined> {
  const names = parseSource(code, "")
    .forms.filter(isDefinition)
    .map(({ items }) => nameOf(items[1]));
  const replaced = userFunctions({ ...run.settings, lispFolders: [] }).filter(
    ({ name, category }) => category === "routines" && names.includes(name),
  );
  for (const folder of new Set(replaced.map(({ file = "" }) => dirname(file))))
    if (!(await stillPasses(run, folder, code))) return basename(folder);
  return undefined;
}
