import { homePath } from "../../base/home.ts";
import { countsOf, groupedBy } from "../../base/lists.ts";
import { addUsage, noUsage, type Status, type Usage } from "../events.ts";
import { appendEntry, readEntries } from "./json-files.ts";

export interface RunRecord {
  time: string;
  conversation: string;
  agent: string;
  model: string;
  status: Status | "error";
  error?: string;
  seconds: number;
  usage: Usage;
}

export interface Totals extends Usage {
  runs: number;
  seconds: number;
  statuses: Partial<Record<RunRecord["status"], number>>;
}

export interface Statistics extends Totals {
  byAgent: Record<string, Totals>;
  byModel: Record<string, Totals>;
}

export const recordRun = (record: RunRecord): void => appendEntry(homePath("runs.jsonl"), record);

export const runRecords = (): RunRecord[] => readEntries(homePath("runs.jsonl"));

function totalsOf(records: RunRecord[]): Totals {
  const statuses = Object.fromEntries(countsOf(records.map(({ status }) => status)));
  const usage = records.reduce((total, record) => addUsage(total, record.usage), noUsage());
  const seconds = Math.round(records.reduce((total, record) => total + record.seconds, 0));
  return { runs: records.length, statuses, seconds, ...usage };
}

/** Computes statistics over all runs, or over the runs of one conversation. */
export function statistics(conversation?: string): Statistics {
  const records = runRecords().filter((record) => !conversation || record.conversation === conversation);
  const totalsBy = (key: "agent" | "model"): Record<string, Totals> => {
    const groups = groupedBy(records, (record) => record[key]);
    return Object.fromEntries([...groups].map(([name, own]) => [name, totalsOf(own)]));
  };
  return { ...totalsOf(records), byAgent: totalsBy("agent"), byModel: totalsBy("model") };
}
