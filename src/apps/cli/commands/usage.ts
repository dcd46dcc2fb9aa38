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
  command.action((options: OutputOptions) => {
    const [words, all] = [messages().agent.usage, statistics()];
    const groups = [words.bySpecialist, ...lines(all.byAgent), words.byModel, ...lines(all.byModel)];
    const text = [line(words.all, all), ...groups];
    printResult(options, { ok: true, ...all }, () => text.join("\n"));
  });
}
