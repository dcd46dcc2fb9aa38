import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { chosenCodePage, namedEncoding, nameEncoding, setCodePage } from "../base/code-page.ts";
import { acceptGuessedText } from "../base/decode.ts";
import { CadproofError, type ErrorInfo, errorInfo, UsageError } from "../base/errors.ts";
import { homePath } from "../base/home.ts";
import type { Language } from "../base/language.ts";
import { currentLanguage, messages, setLanguage, withLanguageForWorkers } from "../base/messages/messages.ts";
import { packagePath } from "../base/package.ts";

export const MEMORY_LIMIT_MB = 4096;
/** The worker's stack size. It allows AutoCAD's own depth of nested calls, also through `mapcar` and `apply`. */
const STACK_MB = 256;
/** Extra time before a worker is killed. Lisp stops itself at its deadline, so this is for a built-in that never returns. */
const WATCHDOG_GRACE_SECONDS = 20;
/** A worker that has done its job waits this long for the next, which then finds the engine loaded and compiled. */
const IDLE_SECONDS = 60;
/** A worker that has used more memory than this is ended after its job, to give the memory back. */
const MOST_IDLE_MB = 400;

/** One job for a worker. Workers are reused, so each job carries every setting that an earlier one may have changed. */
interface Order<Input> {
  input: Input;
  language: Language;
  codePage: string | undefined;
  encoding: string | undefined;
  home: string;
}

type Message =
  | { type: "progress"; text: string }
  | { type: "done"; output: unknown; megabytes: number }
  | { type: "error"; error: ErrorInfo; usage: boolean };

export interface ContainedOptions {
  /** The longest that the job may go without reporting progress. */
  timeoutSeconds: number;
  signal?: AbortSignal;
  onProgress?(text: string): void;
}

/** A worker's limits: a memory cap, a deep stack, and no environment variables but the path of the state folder. */
export const CONTAINMENT = {
  get env(): Record<string, string> {
    return { CADPROOF_HOME: homePath() };
  },
  execArgv: [],
  resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB, maxYoungGenerationSizeMb: 96, stackSizeMb: STACK_MB },
};

/** Starts dist/NAME.worker.js as a worker thread, under the limits in `CONTAINMENT`. */
export function startContained(name: string, input: unknown, transferList: MessagePort[] = []): Worker {
  const options = { workerData: input, transferList, ...CONTAINMENT };
  return withLanguageForWorkers(() => new Worker(packagePath("dist", `${name}.worker.js`), options));
}

/** The workers that wait for a job, at most one of each name. They do not keep the process alive. */
const idle = new Map<string, { worker: Worker; timer: NodeJS.Timeout }>();

function takeIdle(name: string): Worker | undefined {
  const { worker, timer } = idle.get(name) ?? {};
  idle.delete(name);
  clearTimeout(timer);
  worker?.removeAllListeners("error").ref();
  return worker;
}

function keepIdle(name: string, worker: Worker): void {
  const dismiss = (): void => void takeIdle(name)?.terminate();
  dismiss();
  worker.removeAllListeners("message").removeAllListeners("error").on("error", dismiss).unref();
  idle.set(name, { worker, timer: setTimeout(dismiss, IDLE_SECONDS * 1000).unref() });
}

/** Runs one job in a worker that calls `serveContained`. Rejects with code `limit`, `too-slow` or `cancelled`. */
export function runContained<Output>(name: string, input: unknown, options: ContainedOptions): Promise<Output> {
  const { signal, timeoutSeconds } = options;
  return new Promise((resolve, reject) => {
    const worker = takeIdle(name) ?? startContained(name, undefined);
    const release = (isFit: boolean): void => {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", cancel);
      if (isFit) keepIdle(name, worker);
      else void worker.removeAllListeners("message").terminate();
    };
    const fail = (error: unknown): void => {
      release(false);
      reject(error);
    };
    const cancel = (): void => fail(new CadproofError("cancelled", messages().hosts.cancelled));
    const watchdog = setTimeout(
      () => fail(new CadproofError("too-slow", ...messages().hosts.stepTooSlow(timeoutSeconds))),
      (timeoutSeconds + WATCHDOG_GRACE_SECONDS) * 1000,
    );
    worker.on("message", (message: Message) => {
      if (message.type === "progress") {
        watchdog.refresh();
        options.onProgress?.(message.text);
      } else if (message.type === "done") {
        release(message.megabytes <= MOST_IDLE_MB);
        resolve(message.output as Output);
      } else {
        const { code, message: text, suggestion } = message.error;
        fail(new (message.usage ? UsageError : CadproofError)(code, text, suggestion));
      }
    });
    worker.on("error", (error: NodeJS.ErrnoException) => {
      const tooBig = error.code === "ERR_WORKER_OUT_OF_MEMORY";
      fail(tooBig ? new CadproofError("limit", messages().hosts.outOfMemory(MEMORY_LIMIT_MB)) : error);
    });
    signal?.addEventListener("abort", cancel);
    const settings = { language: currentLanguage(), codePage: chosenCodePage(), encoding: namedEncoding() };
    const order: Order<unknown> = { input, ...settings, home: homePath() };
    if (signal?.aborted) cancel();
    else worker.postMessage(order);
  });
}

/** Serves jobs inside a worker. It is the counterpart of `runContained`. */
export function serveContained<Input>(job: (input: Input, progress: (text: string) => void) => unknown): void {
  const post = (message: Message): void => parentPort?.postMessage(message);
  parentPort?.on("message", async ({ input, language, codePage, encoding, home }: Order<Input>) => {
    setLanguage(language);
    setCodePage(codePage);
    nameEncoding(encoding);
    acceptGuessedText(false);
    process.env.CADPROOF_HOME = home;
    try {
      const output = await job(input, (text) => post({ type: "progress", text }));
      const { heapTotal, external } = process.memoryUsage();
      post({ type: "done", output, megabytes: (heapTotal + external) / 2 ** 20 });
    } catch (error) {
      post({ type: "error", error: errorInfo(error), usage: error instanceof UsageError });
    }
  });
}
