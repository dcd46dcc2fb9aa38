import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { isInside } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import type { Executor, Job } from "../../../jobs/job.ts";
import { pathMapper } from "../../../jobs/path-map.ts";
import { threadPool } from "../../../jobs/pool.ts";
import { serveQueue } from "../../../jobs/queue.ts";
import { hostFrom } from "../host-options.ts";
import { collect, parseSeconds, parseWorkers } from "../options.ts";
import { type OutputOptions, printProgress, printResult } from "../output.ts";

interface Options extends OutputOptions {
  queue: string;
  host?: string[];
  allowUnsafe?: boolean;
  workers?: number;
  map?: string[];
  root?: string[];
  lease: number;
}

async function serve(options: Options): Promise<void> {
  const { host: hosts = ["embedded"], map: mappings = [] } = options;
  // Whoever can write to Redis can send a job, so a worker serves only the folders that it was started for.
  const roots = options.root ?? [process.cwd(), ...mappings.map((rule) => rule.slice(rule.indexOf("=") + 1))];
  const words = messages().model.queue;
  const { readOnly, fontFolders } = loadSettings();
  const localPath = pathMapper(mappings);
  const refusal = ({ drawing, work, filesFolder }: Job): string | undefined => {
    if (readOnly && work.save) return words.readOnly;
    const outside = [drawing, work.path, filesFolder].find(
      (path) => path && roots.every((root) => !isInside(root, path)),
    );
    return outside && words.outsideRoot(outside);
  };
  const executors = new Map<string, Executor>();
  let jobs = 0;
  try {
    for (const name of new Set(hosts)) {
      const host = await hostFrom({ host: name });
      const executor = host
        ? await (await import("../../../jobs/on-host.ts")).hostExecutor(host, () => options.allowUnsafe ?? false)
        : threadPool(options.workers ?? availableParallelism(), fontFolders);
      executors.set(host?.name ?? "embedded", executor);
    }
    const stop = await serveQueue({
      url: options.queue,
      executors,
      leaseSeconds: options.lease,
      localPath,
      refusal,
      notify: printProgress,
      onOutcome(drawing, { status, saved }) {
        jobs++;
        printProgress(`${saved ? "saved" : status} ${drawing}`);
      },
    });
    const offers = [...executors].map(([name, { capacity }]) => words.offer(name, capacity));
    printProgress(words.ready(offers));
    await new Promise((done) => process.once("SIGINT", done).once("SIGTERM", done));
    await stop();
  } finally {
    for (const executor of executors.values()) await executor.close();
  }
  printResult(options, { ok: true, jobs }, () => words.stopped(jobs));
}

export function define(command: Command): void {
  command
    .requiredOption("--queue <url>", "the Redis that `cadproof each --queue` sends to")
    .option("--host <name>", "a host that this machine has; repeatable; otherwise embedded", collect)
    .option("--allow-unsafe", "on a real host, run code that reaches outside the drawing")
    .option("--workers <count>", "threads; otherwise one for each core", parseWorkers)
    .option("--map <from=to>", "where the sender's folder is on this machine; repeatable", collect)
    .option(
      "--root <folder>",
      "take jobs in this folder; repeatable; otherwise the working folder and those of --map",
      collect,
    )
    .option("--lease <seconds>", "how long after this worker dies its jobs go to another", parseSeconds, 15)
    .action(serve);
}
