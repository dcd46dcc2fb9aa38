import { availableParallelism } from "node:os";
import { basename, relative, resolve } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../../../base/errors.ts";
import { findDrawings } from "../../../base/find-files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import { parseTarget } from "../../../base/target.ts";
import { parseInput } from "../../../hosts/inputs.ts";
import { type EachResult, runEach } from "../../../jobs/each.ts";
import type { Executor, FileOutcome, Work } from "../../../jobs/job.ts";
import { writeSummary } from "../../../jobs/summary.ts";
import { checkWork, defaultCall } from "../../../jobs/work.ts";
import { confirmFrom, hostFrom } from "../host-options.ts";
import { collect, parseSeconds, parseWorkers, requireWritable } from "../options.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";

interface Options extends OutputOptions, Pick<Work, "run" | "target" | "encoding" | "timeout" | "acceptLoss"> {
  task?: string;
  file?: string;
  script?: string;
  input?: string;
  answer?: string[];
  save?: boolean;
  again?: boolean;
  host?: string;
  allowUnsafe?: boolean;
  workers?: number;
  queue?: string;
  out: string;
}

function workOf(options: Options): Work {
  const { encoding, timeout, acceptLoss, save = false } = options;
  const { host, target: usualTarget } = loadSettings({ host: options.host });
  // The default target CAD release does not apply to a task, which names its own.
  const target = options.target ?? (options.task ? undefined : usualTarget);
  const sources = { task: options.task, routine: options.file, script: options.script, batch: options.input };
  const given = Object.entries(sources).filter(([, path]) => path !== undefined) as [Work["kind"], string][];
  if (given.length !== 1) throw new UsageError("usage", messages().cli.giveOneKindOfWork);
  const [kind, path] = given[0]!;
  if (kind !== "routine" && (options.run || options.answer)) throw new UsageError("usage", messages().cli.runNeedsFile);
  if (save) requireWritable("--save");
  if (target) parseTarget(target);
  const run = kind === "routine" ? (options.run ?? defaultCall(path, encoding)) : undefined;
  const inputs = options.answer?.map(parseInput);
  return { kind, path: resolve(path), run, inputs, target, encoding, timeout, host, save, acceptLoss };
}

async function executorFor(
  options: Options,
  work: Work,
  drawings: readonly string[],
  notify: (text: string) => void,
): Promise<Executor> {
  if (work.kind === "task") {
    const { objectionTo, refusingExecutor } = await import("../../../jobs/task-gate.ts");
    const objection = await objectionTo(work, drawings);
    if (objection) return refusingExecutor(objection);
  }
  if (options.queue) return (await import("../../../jobs/queue.ts")).queueExecutor(options.queue, work.host, notify);
  const host = await hostFrom(options);
  if (host) return (await import("../../../jobs/on-host.ts")).hostExecutor(host, confirmFrom(options));
  return (await import("../../../jobs/pool.ts")).threadPool(
    Math.min(options.workers ?? availableParallelism(), drawings.length),
    loadSettings().fontFolders,
  );
}

function describeFile({ file, status, saved, alreadyDone, changeSummary, message }: FileOutcome): string {
  const detail =
    message || (alreadyDone ? messages().cli.doneEarlier : changeSummary.join(", ") || messages().cli.noChanges);
  return `${(saved ? "saved" : status).padEnd(10)} ${relative(".", file)}: ${detail}`;
}

function describeTotals({ total, passed, failed, unverified, saved, resumed, dryRun }: EachResult): string {
  const counts = messages().cli.eachCounts(passed, total, failed, unverified);
  const fate = dryRun ? messages().cli.dryRun : messages().cli.savedCount(saved);
  return `${counts} ${fate}${resumed ? ` ${messages().cli.resumedAfter(resumed)}` : ""}`;
}

async function each(patterns: string[], options: Options): Promise<void> {
  const work = workOf(options);
  const encoding = await checkWork(work);
  const filesFolder = resolve(options.out, "files");
  const drawings = findDrawings(patterns, filesFolder);
  const title = messages().cli.eachTitle(basename(work.path), patterns[0]);
  // A placeholder summary is written first, to find an unwritable folder early and to replace any older summary.
  writeSummary(resolve(options.out), title, messages().cli.notFinished, []);
  const bar = new ProgressBar(drawings.length);
  const executor = await executorFor(options, work, drawings, (text) => bar.print(text));
  const onOutcome = (_outcome: FileOutcome, done: number): void => bar.advance(done);
  const result = await runEach({ drawings, work, executor, again: options.again, filesFolder, onOutcome }).finally(
    () => {
      bar.clear();
      return executor.close();
    },
  );
  const totals = `${describeTotals(result)}${encoding === "ASCII" ? "" : ` ${messages().cli.readAs(basename(work.path), encoding)}`}`;
  const summary = writeSummary(resolve(options.out), title, totals, result.files);
  printResult(options, { ...result, encoding, summary }, ({ files }) =>
    [...files.map(describeFile), totals, messages().cli.summaryFiles(summary.html, summary.csv)].join("\n"),
  );
}

export function define(command: Command): void {
  command
    .argument("<drawings...>", 'files, folders or patterns such as "plans/**/*.dwg"')
    .option("--task <folder>", "a task: it must be verified, and its checks must pass on each drawing")
    .option("--file <file>", "an AutoLISP routine")
    .option("--script <file>", "a .scr script")
    .option("--input <file>", "a JSON batch of drawing verbs")
    .option("--run <call>", "with --file, the form that starts the routine")
    .option("--answer <text>", "with --file, the answer to the next prompt; repeatable", collect)
    .option("--save", "write the drawings that pass, keeping a .bak of each; otherwise it is a dry run")
    .option("--accept-loss", "save even if the file format loses something")
    .option("--again", "also work on drawings that this work has already saved")
    .option("--workers <count>", "threads; otherwise one for each core", parseWorkers)
    .option("--queue <url>", "send the drawings to `cadproof worker` processes through this Redis")
    .option("--host <name>", "embedded, console or live", "embedded")
    .option("--allow-unsafe", "on a real host, run code that reaches outside the drawing without asking")
    .option("--target <release>", "the CAD release; otherwise the task's, or your setting")
    .option("--encoding <name>", "the encoding of the code")
    .option("--timeout <seconds>", "the limit on each run", parseSeconds)
    .option("--out <folder>", "for the summary, and the files that the code writes", "cadproof-each")
    .action(each);
}
