import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { CadproofError, type ErrorInfo, errorInfo, UsageError } from "../base/errors.ts";
import { homePath } from "../base/home.ts";
import { messages, withLanguageForWorkers } from "../base/messages/messages.ts";
import { packagePath } from "../base/package.ts";

export const MEMORY_LIMIT_MB = 4096;
/** Room for AutoCAD's own limit on nested calls, through `mapcar` and `apply` too. */
const STACK_MB = 256;
/** Lisp stops itself at its deadline. The watchdog is for one built-in call that never returns. */
const WATCHDOG_GRACE_SECONDS = 20;

type Message =
  | { type: "progress"; text: string }
  | { type: "done"; output: unknown }
  | { type: "error"; error: ErrorInfo; usage: boolean };

export interface ContainedOptions {
  /** The longest that the job may go without reporting progress. */
  timeoutSeconds: number;
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

/** A memory cap, a deep stack and nothing of this process's environment but the place of the state folder. */
export const CONTAINMENT = {
  get env(): Record<string, string> {
    return { CADPROOF_HOME: homePath() };
  },
  execArgv: [],
  resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB, maxYoungGenerationSizeMb: 96, stackSizeMb: STACK_MB },
};

/** Starts dist/NAME.worker.js, contained. */
export function startContained(name: string, input: unknown, transferList: MessagePort[] = []): Worker {
  const options = { workerData: input, transferList, ...CONTAINMENT };
  return withLanguageForWorkers(() => new Worker(packagePath("dist", `${name}.worker.js`), options));
}

/** Runs one job in a worker that calls `serveContained`. Rejects with code `limit`, `too-slow` or `cancelled`. */
export function runContained<Output>(name: string, input: unknown, options: ContainedOptions): Promise<Output> {
  const { signal, timeoutSeconds } = options;
  return new Promise((resolve, reject) => {
    const worker = startContained(name, input);
    const settle = (outcome: () => void): void => {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", cancel);
      void worker.terminate();
      outcome();
    };
    const fail = (error: unknown): void => settle(() => reject(error));
    const cancel = (): void => fail(new CadproofError("cancelled", messages().hosts.cancelled));
    const watchdog = setTimeout(
      () => fail(new CadproofError("too-slow", ...messages().hosts.stepTooSlow(timeoutSeconds))),
      (timeoutSeconds + WATCHDOG_GRACE_SECONDS) * 1000,
    );
    worker.on("message", (message: Message) => {
      if (message.type === "progress") {
        watchdog.refresh();
        options.onProgress?.(message.text);
      } else if (message.type === "done") settle(() => resolve(message.output as Output));
      else {
        const { code, message: text, suggestion } = message.error;
        fail(new (message.usage ? UsageError : CadproofError)(code, text, suggestion));
      }
    });
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const tooBig = error.code === "ERR_WORKER_OUT_OF_MEMORY";
      fail(tooBig ? new CadproofError("limit", messages().hosts.outOfMemory(MEMORY_LIMIT_MB)) : error);
    });
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
  });
}

/** The worker's side of `runContained`. */
export async function serveContained<Input>(
  job: (input: Input, progress: (text: string) => void) => unknown,
): Promise<void> {
  const post = (message: Message): void => parentPort?.postMessage(message);
  try {
    post({ type: "done", output: await job(workerData as Input, (text) => post({ type: "progress", text })) });
  } catch (error) {
    post({ type: "error", error: errorInfo(error), usage: error instanceof UsageError });
  }
}
