import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import { NEWEST_TARGET } from "../../../base/target.ts";
import { checkHealth } from "../../../jobs/health/health.ts";
import { healthCsv, healthHtml, placeOf } from "../../../jobs/health/report.ts";
import { type OutputOptions, printProgress, printResult } from "../output.ts";

interface Options extends OutputOptions {
  target?: string;
  out: string;
}

const PROGRESS_EVERY = 100;

export function define(command: Command): void {
  command
    .argument("<folder>", "a folder of AutoLISP files")
    .option("--target <release>", `the CAD release to try them on (default: your setting, or ${NEWEST_TARGET})`)
    .option("--out <folder>", "where health.html and health.csv go", "cadproof-out")
    .option("--encoding <name>", "the code page of the files that are not Unicode")
    .action(async (folder: string, options: Options) => {
      const words = messages().editor;
      const report = await checkHealth(folder, {
        target: options.target ?? loadSettings().target ?? NEWEST_TARGET,
        onProgress: (done, total) => done % PROGRESS_EVERY === 0 && printProgress(`${done} / ${total}`),
      });
      const [html, csv] = [join(options.out, "health.html"), join(options.out, "health.csv")];
      writeAtomically(html, healthHtml(report, basename(resolve(folder))));
      writeAtomically(csv, healthCsv(report));
      printResult(options, { ...report, html, csv }, ({ commands, counts }) => {
        const failures = commands
          .filter(({ status }) => status === "fails")
          .map(({ name, findings: [reason] }) => `${name}  ${placeOf(reason ?? {})}: ${reason?.message}`);
        const tally = words.healthTally(counts.runs, counts.fails, counts.unknown, report.target);
        return [...failures, tally, html, csv].join("\n");
      });
    });
}
