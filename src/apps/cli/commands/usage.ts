import type { Command } from "commander";
import { statistics, type Totals } from "../../../agent/store/statistics.ts";
import { messages } from "../../../base/messages/messages.ts";
import { type OutputOptions, printResult } from "../output.ts";

function line(name: string, totals: Totals): string {
  const { usage, statuses: names } = messages().agent;
  const statuses = Object.entries(totals.statuses).map(
    ([status, count]) => `${count} ${names[status as keyof typeof names]}`,
  );
  return `${name}: ${usage.totals(totals, statuses)}`;
}

const lines = (groups: Record<string, Totals>): string[] =>
  Object.entries(groups).map(([name, totals]) => line(`  ${name}`, totals));

export function define(command: Command): void {
  command.action((options: OutputOptions) =>
    printResult(options, { ok: true, ...statistics() }, (all) =>
      [
        line(messages().agent.usage.all, all),
        messages().agent.usage.bySpecialist,
        ...lines(all.byAgent),
        messages().agent.usage.byModel,
        ...lines(all.byModel),
      ].join("\n"),
    ),
  );
}
