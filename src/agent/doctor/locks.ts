import { rmSync, statSync } from "node:fs";
import { glob } from "tinyglobby";
import { clearAbandoned, isAbandoned } from "../../storage/file-lock.ts";
import type { Observation, Patient } from "./health.ts";

const SEARCH_DEPTH = 4;
/** No save takes this long. */
const STALE_TEMPORARY_MS = 3_600_000;
const TEMPORARY = /\.\d+-[a-z\d]{1,6}\.tmp$/;

async function examineFile(path: string, { settings, confirm }: Patient): Promise<Observation[]> {
  const remove = (why: string): Observation[] => {
    if (settings.readOnly) return [["warning", `${path} is ${why}; read-only mode keeps it.`]];
    rmSync(path, { force: true });
    return [["repaired", `Removed ${path}, ${why}.`]];
  };
  if (/\.tmp$/i.test(path)) {
    const stale = TEMPORARY.test(path) && Date.now() - statSync(path).mtimeMs > STALE_TEMPORARY_MS;
    return stale ? remove("left by an interrupted save") : [];
  }
  if (/\.lock$/i.test(path) && isAbandoned(path) && !settings.readOnly) {
    clearAbandoned(path);
    return [["repaired", `Removed ${path}, the lock of a process that has ended.`]];
  }
  const reason =
    "Something holds this drawing open, or crashed while it did. Remove the lock only if nothing has it open.";
  if (!settings.readOnly && (await confirm(`Remove ${path}`, reason))) return remove("a lock that you said is stale");
  return [["warning", `${path}: ${reason}`]];
}

export async function examineLocks(patient: Patient): Promise<Observation[]> {
  const options = {
    cwd: patient.folder,
    absolute: true,
    deep: SEARCH_DEPTH,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
  };
  const paths = await glob("**/*.{dwl,dwl2,dxf.lock,dwg.lock,tmp}", { ...options, ignore: ["**/node_modules"] });
  const found: Observation[] = [];
  for (const path of paths.sort()) found.push(...(await examineFile(path, patient)));
  return found.length ? found : [["ok", "No stale locks in this folder."]];
}
