import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Piscina } from "piscina";
import { errorInfo } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { packagePath } from "../base/package.ts";
import { CONTAINMENT } from "../hosts/contained.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../hosts/embedded.ts";
import { usualFontFolders } from "../text/fonts.ts";
import { type Executor, failure, type Job, type Outcome } from "./job.ts";

/** A job is killed after this many times its Lisp timeout, since a task runs several times and must be saved too. */
const WATCHDOG_TIMEOUTS = 10;
const WATCHDOG_GRACE_SECONDS = 120;

/** Makes a pool of threads that stay alive between drawings. One that dies or hangs fails its drawing and is replaced. */
export function threadPool(threads: number, ownFontFolders: readonly string[] = []): Executor {
  const fontFolders = [...ownFontFolders, ...usualFontFolders()];
  // Parallel garbage collection is turned off when every core is busy, since its threads would only wait for each other.
  if (threads >= availableParallelism()) setFlagsFromString("--no-parallel-scavenge");
  // The worker's file is named with each job, so that an idle thread loads nothing. Node crashes if one is ended while loading.
  const filename = packagePath("dist", "drawing.worker.js");
  const pool = new Piscina<Job, Outcome>({ ...CONTAINMENT, minThreads: threads, maxThreads: threads });
  // Errors of idle threads are ignored, since they have no job to fail.
  pool.on("error", () => {});
  return {
    capacity: threads,
    async run(job) {
      const seconds = (job.work.timeout ?? DEFAULT_TIMEOUT_SECONDS) * WATCHDOG_TIMEOUTS + WATCHDOG_GRACE_SECONDS;
      const watchdog = new AbortController();
      const timer = setTimeout(() => watchdog.abort(), seconds * 1000);
      try {
        return await pool.run({ ...job, fontFolders }, { filename, signal: watchdog.signal });
      } catch (error) {
        return failure(watchdog.signal.aborted ? messages().jobs.stoppedAfter(seconds) : errorInfo(error).message);
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => pool.destroy(),
  };
}
