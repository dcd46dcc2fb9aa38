import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { errorInfo, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseTarget } from "../../base/target.ts";
import { runContained } from "../../hosts/contained.ts";
import { notTried } from "./blame.ts";
import { filesIn, isLispFile } from "./files.ts";
import { Library } from "./library.ts";
import { LibraryReader } from "./read-library.ts";
import type { CommandHealth, HealthFinding, HealthJob, HealthReport, Status, Verdict } from "./types.ts";

/** The fewest commands that justify another worker, since each worker first reads the whole library. */
const COMMANDS_PER_WORKER = 100;
const MOST_WORKERS = 8;
/** The time limit for a built-in that never returns. Other code runs out of steps in a few seconds. */
const WATCHDOG_SECONDS = 300;

export interface HealthOptions {
  target: string;
  onProgress?(done: number, total: number): void;
}

/** Tries the job's commands in turn. When one kills its worker, a new worker goes on with the next. */
async function tryAll(job: HealthJob, onVerdict: (index: number, verdict: Verdict) => void): Promise<void> {
  const waiting = [...job.commands];
  const finish = (verdict: Verdict): void => onVerdict(waiting.shift() ?? -1, verdict);
  while (waiting.length > 0) {
    let hasStarted = false;
    const onProgress = (text: string): void => {
      if (hasStarted) finish(JSON.parse(text));
      hasStarted = true;
    };
    const options = { timeoutSeconds: WATCHDOG_SECONDS, onProgress };
    const failure = await runContained("health", { ...job, commands: waiting }, options).then(
      () => messages().editor.libraryChanged,
      (error) => (hasStarted ? messages().editor.beyondEngine(errorInfo(error).message) : Promise.reject(error)),
    );
    if (waiting.length > 0) finish({ status: "unknown", findings: [notTried(failure)] });
  }
}

/** Removes duplicate findings, and makes their file paths relative to the library. */
function tidy(library: Library, findings: readonly HealthFinding[]): HealthFinding[] {
  const unique = new Map<string, HealthFinding>();
  for (const finding of findings) {
    const key = `${finding.kind} ${finding.file} ${finding.line} ${finding.kind === "missing-file" || finding.message}`;
    const message = finding.message.replaceAll(library.folder, ".");
    if (!unique.has(key))
      unique.set(key, { ...finding, message, file: finding.file && library.shortPath(finding.file) });
  }
  return [...unique.values()];
}

/** Finds every command under a folder, and tries each on a sample drawing. No file is changed. */
export async function checkHealth(given: string, options: HealthOptions): Promise<HealthReport> {
  const folder = resolve(given);
  const target = parseTarget(options.target);
  const paths = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? await filesIn(folder) : [];
  if (!paths.some(isLispFile)) throw new UsageError("no-lisp-files", ...messages().editor.noLispFiles(given));
  const library = new Library(folder, paths);
  const total = library.commands.length;
  const workers = Math.min(MOST_WORKERS, availableParallelism(), Math.ceil(total / COMMANDS_PER_WORKER));
  const verdicts = new Map<number, Verdict>();
  await Promise.all(
    Array.from({ length: workers }, (_, worker) => {
      const commands = [...library.commands.keys()].filter((index) => Math.floor(index / 10) % workers === worker);
      return tryAll({ folder, paths, target: target.name, commands }, (index, verdict) => {
        verdicts.set(index, verdict);
        options.onProgress?.(verdicts.size, total);
      });
    }),
  );
  const commands = library.commands.map(({ name, definition, source }, index): CommandHealth => {
    const { status, findings } = verdicts.get(index) as Verdict;
    const file = library.shortPath(source.file);
    return { name, file, line: definition.line, status, findings: tidy(library, findings) };
  });
  const count = (wanted: Status): number => commands.filter(({ status }) => status === wanted).length;
  return {
    ok: count("fails") === 0,
    target: target.name,
    counts: { runs: count("runs"), fails: count("fails"), unknown: count("unknown") },
    commands,
    findings: tidy(library, new LibraryReader(library, target).aboutLibrary()),
  };
}
