import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { CadproofError } from "../base/errors.ts";
import { isRunning } from "../base/files.ts";
import { messages } from "../base/messages/messages.ts";

const LOCK_WAIT_SECONDS = 60;
/** A lock file that stays empty this long was left by a crash, since its owner is written just after it is made. */
const EMPTY_LOCK_MS = 5000;
const OWNER = `${process.pid} ${hostname()}`;

function tryToMake(path: string): boolean {
  try {
    writeFileSync(path, OWNER, { flag: "wx" });
    return true;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" || (code === "EPERM" && existsSync(path))) return false;
    throw new CadproofError("write-failed", ...messages().storage.cannotLock(message));
  }
}

/**
 * Whether the process that made a lock has ended. Lock libraries use a heartbeat instead, which stops while a large drawing is
 * being read, and so would break a live lock.
 */
export function isAbandoned(path: string): boolean {
  try {
    const [, pid, host] = /^(\d+) (.*)$/.exec(readFileSync(path, "utf8")) ?? [];
    if (!pid) return Date.now() - statSync(path).mtimeMs > EMPTY_LOCK_MS;
    return host === hostname() && !isRunning(Number(pid));
  } catch {
    return false;
  }
}

/** Removes an abandoned lock. Waiters take turns, or a slow one would remove the lock that a quick one has just made. */
export function clearAbandoned(lock: string): void {
  const turn = `${lock}.clear`;
  if (isAbandoned(turn)) rmSync(turn, { force: true });
  if (!tryToMake(turn)) return;
  if (isAbandoned(lock)) rmSync(lock, { force: true });
  rmSync(turn);
}

/** Runs `work` while no other cadproof process is changing the file. */
export async function withFileLock<Result>(
  path: string,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const lock = `${path}.lock`;
  const deadline = Date.now() + LOCK_WAIT_SECONDS * 1000;
  while (!tryToMake(lock)) {
    if (isAbandoned(lock)) clearAbandoned(lock);
    if (signal?.aborted) throw new CadproofError("cancelled", messages().storage.cancelled);
    if (Date.now() > deadline) {
      throw new CadproofError("file-in-use", ...messages().storage.lockedByAnother(path, lock));
    }
    await sleep(10 + Math.random() * 40);
  }
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
