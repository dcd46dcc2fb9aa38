import type { Command } from "commander";
import { readGuessedText } from "../../../base/decode.ts";
import { lispFilesAt } from "../../../base/find-files.ts";
import type { Finding } from "../../../base/findings.ts";
import { messages } from "../../../base/messages/messages.ts";
import { loadSettings } from "../../../base/settings.ts";
import { DELIVERY_TARGET } from "../../../base/target.ts";
import { lintReport } from "../../../verbs/parts/lint.ts";
import { EXIT, type OutputOptions, printResult } from "../output.ts";

interface LintOptions extends OutputOptions {
  target?: string;
  encoding?: string;
}

/** Formats a finding in the file:line form that editors and CI logs turn into a link. */
function describe({ file, line, severity, kind, message, suggestion }: Finding): string {
  return `${file}:${line}: ${severity} ${kind}: ${message}\n  ${suggestion}`.trimEnd();
}

export function define(command: Command): void {
  command
    .argument("<files...>", "AutoLISP files, folders or patterns. The files see each other's definitions")
    .option(
      "--target <release>",
      `the CAD release that they must run on (default: your setting, or ${DELIVERY_TARGET})`,
    )
    .option("--encoding <name>", "the files' encoding (default: Unicode, or your encoding setting)")
    .action((paths: string[], options: LintOptions) => {
      const sources = lispFilesAt(paths).map((file) => ({ file, ...readGuessedText(file, options.encoding) }));
      const report = lintReport(sources, options.target ?? loadSettings().target);
      const findings = report.files.flatMap((each) => each.findings);
      const errors = findings.filter(({ severity }) => severity === "error");
      const tally = messages().cli.lintTally(errors.length, findings.length - errors.length, report.target);
      printResult(options, report, () => [...findings.map(describe), tally].join("\n"));
      if (errors.length === 0) return;
      process.exitCode = errors.every(({ kind }) => kind === "unsupported") ? EXIT.unverified : EXIT.failure;
    });
}
