import { setTimeout as sleep } from "node:timers/promises";
import type * as BullMq from "bullmq";
import type * as IoRedis from "ioredis";
import { CadproofError, UsageError } from "../base/errors.ts";
import { messages } from "../base/messages/messages.ts";
import { requireModule } from "../base/package.ts";
import { digest, type Executor, FORMAT_VERSION, failure, type Job, type Outcome } from "./job.ts";

/** The queue never holds more jobs of one run than this, however many drawings there are. */
const QUEUED_AT_ONCE = 128;
const POLL_MS = 150;
/** A drawing that kills this many workers in a row fails. */
const MOST_REDELIVERIES = 3;
/** Results that nobody collected leave Redis after this long. */
const KEEP_SECONDS = 3600;
const IDLE_NOTICE_MS = 5000;
/** The oldest Redis that works, since BullMQ needs streams. The old Windows builds of Redis are version 3. */
const OLDEST_REDIS = 5;

type Notify = (text: string) => void;

/** Loads the queue's two packages. They are optional, and installed only by the few users who have a queue. */
function queuePackages(): typeof BullMq & Pick<typeof IoRedis, "Redis"> {
  try {
    return { ...requireModule("bullmq"), Redis: requireModule("ioredis").Redis };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    throw new UsageError("queue-not-installed", ...messages().model.queue.notInstalled);
  }
}

const queueName = (host: string): string => `cadproof-${host}`;

/** Connects to Redis, and fails at once if it cannot be reached. After that the connection waits out any outage. */
async function connect(url: string, notify: Notify): Promise<IoRedis.Redis> {
  const words = messages().model.queue;
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UsageError("bad-queue", ...words.badQueue);
  }
  // Messages show only the host, since the URL may hold a password.
  const { host } = new URL(url);
  const { Redis } = queuePackages();
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => 500 });
  let cause = "";
  redis.on("error", (error) => {
    cause = error.message;
  });
  try {
    await redis.connect();
  } catch {
    redis.disconnect();
    throw new CadproofError("queue-unreachable", ...words.unreachable(host, cause));
  }
  const version = /^redis_version:(\S+)/m.exec(await redis.info("server").catch(() => ""))?.[1];
  if (version && Number.parseInt(version, 10) < OLDEST_REDIS) {
    redis.disconnect();
    throw new CadproofError("queue-too-old", ...words.tooOld(host, version, OLDEST_REDIS));
  }
  let up = true;
  const change = (now: boolean, text: string) => (): void => {
    if (up !== now) notify(text);
    up = now;
  };
  redis.on("reconnecting", change(false, words.lost(host)));
  redis.on("ready", change(true, words.back(host)));
  return redis;
}

/** Makes an executor that sends jobs through Redis. A lost job is sent again; receipts keep it from being applied twice. */
export async function queueExecutor(url: string, host: string, notify: Notify): Promise<Executor> {
  const connection = await connect(url, notify);
  const { Queue } = queuePackages();
  const queue = new Queue<Job, Outcome>(queueName(host), { connection });
  queue.on("error", () => {});
  const idleNotice = setTimeout(async () => {
    const workers = await queue.getWorkersCount().catch(() => 1);
    if (workers === 0) notify(messages().model.queue.noWorker(host));
  }, IDLE_NOTICE_MS);
  return {
    capacity: QUEUED_AT_ONCE,
    async run(job) {
      const jobId = `job-${digest(JSON.stringify(job))}`;
      const keep = { age: KEEP_SECONDS };
      for (;;) {
        const queued = await queue.getJob(jobId);
        if (!queued) await queue.add("drawing", job, { jobId, removeOnComplete: keep, removeOnFail: keep });
        else if (queued.finishedOn) {
          await queue.remove(jobId);
          return queued.returnvalue ?? failure(messages().model.queue.gaveUp(queued.failedReason));
        }
        await sleep(POLL_MS);
      }
    },
    async close() {
      clearTimeout(idleNotice);
      await queue.close();
      connection.disconnect();
    },
  };
}

export interface ServeOptions {
  url: string;
  /** The executor for each host, by the host's name. */
  executors: ReadonlyMap<string, Executor>;
  /** How long after this worker dies its jobs go to another. */
  leaseSeconds: number;
  /** Turns a path as the sender wrote it into this machine's. */
  localPath(path: string): string;
  /** Returns the reason why this machine refuses a job, if it does. */
  refusal(job: Job): string | undefined;
  notify: Notify;
  onOutcome(drawing: string, outcome: Outcome): void;
}

/** Takes jobs from the queue for the given hosts. The function that it returns stops it once running jobs finish. */
export async function serveQueue(options: ServeOptions): Promise<() => Promise<void>> {
  const { Worker } = queuePackages();
  const { executors, localPath } = options;
  const connection = await connect(options.url, options.notify);
  const perform = async (data: Job, executor: Executor): Promise<Outcome> => {
    if (data.version !== FORMAT_VERSION) return failure(messages().model.queue.otherVersion);
    const work = { ...data.work, path: localPath(data.work.path) };
    const job = {
      ...data,
      work,
      drawing: localPath(data.drawing),
      filesFolder: data.filesFolder && localPath(data.filesFolder),
    };
    const refusal = options.refusal(job);
    if (refusal) return failure(refusal);
    const outcome = await executor.run(job);
    options.onOutcome(job.drawing, outcome);
    return outcome;
  };
  const lease = options.leaseSeconds * 1000;
  const workers = [...executors].map(([host, executor]) =>
    new Worker<Job, Outcome>(queueName(host), ({ data }) => perform(data, executor), {
      connection,
      concurrency: executor.capacity,
      lockDuration: lease,
      stalledInterval: lease / 2,
      maxStalledCount: MOST_REDELIVERIES,
      runRetryDelay: 500,
      // Errors are ignored here: lost connections are reported above, and a job whose lock was lost is sent again.
    }).on("error", () => {}),
  );
  const stop = async (): Promise<void> => {
    await Promise.all(workers.map((worker) => worker.close(connection.status !== "ready")));
    connection.disconnect();
  };
  try {
    await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  } catch (error) {
    await stop().catch(() => connection.disconnect());
    const problem = messages().model.queue.unreachable(new URL(options.url).host, messages().libraries.reason(error));
    throw new CadproofError("queue-unreachable", ...problem);
  }
  return stop;
}
