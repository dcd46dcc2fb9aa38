import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { CadproofError } from "../../../base/errors.ts";
import { currentLanguage, messages } from "../../../base/messages/messages.ts";
import { MEMORY_LIMIT_MB, startContained } from "../../../hosts/contained.ts";
import type { ViewingJob, ViewingReply } from "./viewing.worker.ts";

const JOB_SECONDS = 180;
/** After this long with no job, the worker ends and its drawings leave memory. */
const IDLE_SECONDS = 600;

/** Turns a worker's running out of memory or time into an error for the user. */
export function workerFailure(error: unknown, seconds: number): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ABORT_ERR") return new CadproofError("too-slow", ...messages().http.tooSlow(seconds));
  if (code !== "ERR_WORKER_OUT_OF_MEMORY") return error;
  return new CadproofError("limit", messages().http.outOfMemory(MEMORY_LIMIT_MB));
}

/** Sends jobs, one at a time, to viewing.worker.ts, which reads and draws drawings. */
export class Viewing {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;

  /** Starts the worker if it is not running. It is called early, so that a first drawing need not wait for it. */
  warmUp(): Worker {
    if (!this.#worker) {
      const worker = startContained("viewing", undefined);
      worker.on("error", () => this.#worker === worker && this.close()).unref();
      this.#worker = worker;
    }
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.close(), IDLE_SECONDS * 1000).unref();
    return this.#worker;
  }

  /** Queues a job for the worker. It is skipped if its client has gone by the time that its turn comes. */
  ask<Output>(job: ViewingJob, signal?: AbortSignal): Promise<Output> {
    const reply = this.#queue.then(() => this.#perform(job, signal));
    this.#queue = reply.catch(() => {});
    return reply as Promise<Output>;
  }

  close(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #perform(job: ViewingJob, signal?: AbortSignal): Promise<unknown> {
    if (signal?.aborted) throw new CadproofError("cancelled", messages().http.stopped);
    const worker = this.warmUp();
    worker.postMessage({ job, language: currentLanguage() });
    const replied = once(worker, "message", { signal: AbortSignal.timeout(JOB_SECONDS * 1000) });
    const [reply] = (await replied.catch((error) => {
      this.close();
      throw workerFailure(error, JOB_SECONDS);
    })) as [ViewingReply];
    if ("output" in reply) return reply.output;
    throw new CadproofError(reply.error.code, reply.error.message, reply.error.suggestion);
  }
}
