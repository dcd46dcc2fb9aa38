import type { Command } from "commander";
import { describeHealth, examine } from "../../../agent/doctor/examine.ts";
import { atTerminal, confirm, printable } from "../agent-console.ts";
import { type OutputOptions, printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--yes", "make risky repairs without asking")
    .action(async (options: OutputOptions & { yes?: boolean }) => {
      const checks = await examine({
        folder: process.cwd(),
        confirm: async (action, reason) => options.yes ?? (atTerminal() && confirm(`${reason}\n${action}?`)),
      });
      const ok = checks.every(({ state }) => state !== "problem");
      printResult(options, { ok, checks }, () => printable(describeHealth(checks)));
    });
}
