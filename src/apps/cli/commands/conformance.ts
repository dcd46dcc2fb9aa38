import type { Command } from "commander";
import { writeAtomically } from "../../../base/files.ts";
import { messages } from "../../../base/messages/messages.ts";
import { conformance, conformanceReport, describeOutcome } from "../../../hosts/real/conformance.ts";
import { type HostFlags, hostFrom } from "../host-options.ts";
import { type OutputOptions, printProgress, printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[transcripts...]", "such as strings or commands-drawing; otherwise all")
    .option("--host <name>", "embedded, console, live or mcp")
    .option("--out <file>", "where the report goes", "conformance.md")
    .action(async (names: string[], options: OutputOptions & HostFlags & { out: string }) => {
      const result = await conformance(await hostFrom(options), names, (outcome) =>
        printProgress(describeOutcome(outcome)),
      );
      writeAtomically(options.out, conformanceReport(result));
      const count = result.transcripts.flatMap(({ differences }) => differences).length;
      printResult(options, { ...result, report: options.out }, () =>
        messages().cli.conformanceTally(count, options.out),
      );
    });
}
