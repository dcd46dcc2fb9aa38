import { rmSync, statSync } from "node:fs";
import { glob } from "tinyglobby";
import { messages } from "../../base/messages/messages.ts";
import { clearAbandoned, isAbandoned } from "../../storage/file-lock.ts";
import type { DoctorContext, Observation } from "./health.ts";

const SEARCH_DEPTH = 4;
/** A temporary file older than this was abandoned, since no save takes so long. */
const STALE_TEMPORARY_MS = 3_600_000;
const TEMPORARY = /\.\d+-[a-z\d]{1,6}\.tmp$/;

async function examineFile(path: string, { settings, confirm }: DoctorContext): Promise<Observation[]> {
  const words = messages().model.doctor;
  const remove = (why: string): Observation[] => {
    if (settings.readOnly) return [["warning", words.kept(path, why)]];
    rmSync(path, { force: true });
    return [["repaired", words.removed(path, why)]];
  };
  if (/\.tmp$/i.test(path)) {
    const stale = TEMPORARY.test(path) && Date.now() - statSync(path).mtimeMs > STALE_TEMPORARY_MS;
    return stale ? remove(words.interruptedSave) : [];
  }
  if (/\.lock$/i.test(path) && isAbandoned(path) && !settings.readOnly) {
    clearAbandoned(path);
    return [["repaired", words.removed(path, words.abandonedLock)]];
  }
  if (!settings.readOnly && (await confirm(words.remove(path), words.heldOpen))) return remove(words.staleLock);
  return [["warning", `${path}: ${words.heldOpen}`]];
}

export async function examineLocks(context: DoctorContext): Promise<Observation[]> {
  const options = {
    cwd: context.folder,
    absolute: true,
    deep: SEARCH_DEPTH,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
  };
  const paths = await glob("**/*.{dwl,dwl2,dxf.lock,dwg.lock,tmp}", { ...options, ignore: ["**/node_modules"] });
  const found: Observation[] = [];
  for (const path of paths.sort()) found.push(...(await examineFile(path, context)));
  return found.length ? found : [["ok", messages().model.doctor.noLocks]];
}
