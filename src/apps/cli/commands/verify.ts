import { watch } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { errorInfo, UsageError } from "../../../base/errors.ts";
import { isInside, writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { verifyAndDeliver } from "../../../verbs/parts/verification.ts";
import { type FolderOutcome, junitReport } from "../../../verify/report/junit.ts";
import type { Level } from "../../../verify/result.ts";
import { taskFolders } from "../../../verify/task/folders.ts";
import { loadTask } from "../../../verify/task/task.ts";
import { TRIAL_NAMES, type TrialName } from "../../../verify/trials/names.ts";
import { addHostOptions, confirmFrom, type HostFlags, hostFrom } from "../host-options.ts";
import { parseSeconds } from "../options.ts";
import { type OutputOptions, printError, printProgress, printResult } from "../output.ts";
import { describeVerification, exitCodeOf } from "../verdict.ts";

interface Options extends OutputOptions, HostFlags {
  main?: string;
  checks?: string;
  dwg?: string;
  timeout?: number;
  target?: string;
  encoding?: string;
  level: Level;
  trial?: TrialName;
  seed?: number;
  out?: string;
  junit?: string;
  watch?: boolean;
}

function parseTrial(text: string): TrialName {
  const name = TRIAL_NAMES.find((each) => each === text);
  if (!name) throw new UsageError("usage", ...messages().verify.noSuchTrial(text, TRIAL_NAMES));
  return name;
}

function parseSeed(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new UsageError("usage", messages().verify.badSeed(text));
  return Number(text);
}

/** How long to wait for more file events, since one save in an editor causes several. */
const SETTLE_MS = 150;

async function verifyFolder(folder: string, options: Options): ReturnType<typeof verifyAndDeliver> {
  return verifyAndDeliver(loadTask(folder, { ...options, drawing: options.dwg }), options.out, {
    level: options.level,
    only: options.trial && [options.trial],
    // The `host` setting is meant for the open drawing. Verification uses a real host only if `--host` asks for it.
    host: options.host ? await hostFrom(options) : undefined,
    confirm: confirmFrom(options),
  });
}

async function verifyOne(folder: string, options: Options): Promise<void> {
  const result = await verifyFolder(folder, options);
  if (options.junit) writeAtomically(options.junit, junitReport([{ folder, result }]));
  printResult(options, result, () => describeVerification(result, result.delivery));
  process.exitCode = exitCodeOf(result.verdict);
}

async function verifyMany(folders: string[], options: Options): Promise<void> {
  const outcomes: FolderOutcome[] = [];
  const namesClash = new Set(folders.map((folder) => basename(resolve(folder)))).size < folders.length;
  for (const [index, folder] of folders.entries()) {
    const out = options.out && join(options.out, (namesClash ? `${index + 1}-` : "") + basename(resolve(folder)));
    try {
      outcomes.push({ folder, result: await verifyFolder(folder, { ...options, out }) });
    } catch (error) {
      outcomes.push({ folder, error: errorInfo(error) });
    }
    printProgress(`[${index + 1}/${folders.length}] ${folder}`);
  }
  if (options.junit) writeAtomically(options.junit, junitReport(outcomes));
  const verdicts = outcomes.map((outcome) => ("result" in outcome ? outcome.result.verdict : "failed"));
  const verdict = (["failed", "unverified"] as const).find((worst) => verdicts.includes(worst)) ?? "verified";
  const results = outcomes.map((outcome) =>
    "result" in outcome ? { folder: outcome.folder, ...outcome.result } : { ok: false, ...outcome },
  );
  const tally = `${verdicts.filter((each) => each === "verified").length} of ${folders.length} verified`;
  printResult(options, { ok: verdict === "verified", verdict, results }, () =>
    [...outcomes.map(describeOutcome), tally].join("\n"),
  );
  process.exitCode = exitCodeOf(verdict);
}

function describeOutcome(outcome: FolderOutcome): string {
  if ("error" in outcome) return `${outcome.folder}: ${outcome.error.message}`;
  const { result } = outcome;
  return `${outcome.folder}: ${result.ok ? "VERIFIED" : describeVerification(result)}`;
}

/** Verifies again whenever a file of the tasks changes, until the process is stopped. */
function keepWatching(folders: string[], options: Options, verifyAll: () => Promise<void>): void {
  const outputs = [options.out, options.junit].filter((path) => path !== undefined);
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const verifySoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running
        .then(verifyAll)
        .catch((error) => printError(options, error))
        .then(() => printProgress(messages().cli.watching));
    }, SETTLE_MS);
  };
  const named = [options.main, options.checks, options.dwg].filter((path) => path !== undefined);
  // Folders are watched, since an editor that saves by renaming would end a watch on the file itself.
  for (const folder of new Set([...folders, ...named.map((path) => join(path, ".."))].map((path) => resolve(path)))) {
    watch(folder, (_event, name) => {
      const path = join(folder, name ?? "");
      const ours = outputs.some((output) => isInside(output, path)) || path.endsWith(".tmp");
      if (!ours) verifySoon();
    });
  }
  verifySoon();
}

export function define(command: Command): void {
  addHostOptions(command)
    .argument("<folders...>", "task folders, or folders that hold them")
    .option("--main <file>", "the routine, in place of main.lsp")
    .option("--checks <file>", "the checks, in place of verify.lsp")
    .option("--dwg <file>", "the drawing, in place of the task's")
    .option("--target <release>", "the CAD release, in place of the task's")
    .option("--encoding <name>", "the encoding of the Lisp files")
    .option("--timeout <seconds>", "the limit on one run", parseSeconds)
    .addOption(new Option("--level <level>", "how much to try").choices(["quick", "full"]).default("full"))
    .addOption(new Option("--trial <name>", "run only this trial, to replay its counterexample").argParser(parseTrial))
    .option("--seed <number>", "what generated drawings grow from", parseSeed)
    .option("--out <folder>", "write the routine and its reports here")
    .option("--junit <file>", "write JUnit XML here")
    .option("--watch", "verify again whenever a file changes")
    .action(async (given: string[], options: Options) => {
      const folders = await taskFolders(given);
      const single = given.length === 1 && folders[0] === given[0];
      const verifyAll = (): Promise<void> => (single ? verifyOne(given[0]!, options) : verifyMany(folders, options));
      if (options.watch) keepWatching(folders, options, verifyAll);
      else await verifyAll();
    });
}
