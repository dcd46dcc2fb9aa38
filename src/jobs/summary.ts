import { join, relative } from "node:path";
import { toCsv } from "../base/csv.ts";
import { writeAtomically } from "../base/files.ts";
import { commonFolder } from "../base/find-files.ts";
import { escapeMarkup } from "../base/markup.ts";
import { currentLanguage } from "../base/messages/messages.ts";
import type { FileOutcome } from "./job.ts";

const COLUMNS: Record<string, (outcome: FileOutcome) => string | number> = {
  file: (outcome) => outcome.file,
  status: (outcome) => outcome.status,
  saved: (outcome) => (outcome.alreadyDone ? "earlier" : outcome.saved ? "yes" : "no"),
  added: (outcome) => outcome.changes.added,
  modified: (outcome) => outcome.changes.modified,
  removed: (outcome) => outcome.changes.removed,
  changes: (outcome) => outcome.changeSummary.join("; "),
  message: (outcome) => outcome.message,
  output: (outcome) => outcome.output.trim(),
  seconds: (outcome) => outcome.seconds,
};

const cellsOf = (outcome: FileOutcome): (string | number)[] => Object.values(COLUMNS).map((cell) => cell(outcome));

const STYLE = `body{font:14px system-ui,sans-serif;margin:2em;color:#1c2430}table{border-collapse:collapse;width:100%}
th,td{text-align:left;vertical-align:top;padding:.4em .7em;border-bottom:1px solid #d8dde4;white-space:pre-wrap}
th{position:sticky;top:0;background:#eef1f5}td:nth-child(2){font-weight:600}
td:is(:nth-child(1),:nth-child(7),:nth-child(8)){overflow-wrap:anywhere;width:22%}.passed td:nth-child(2){color:#17692f}
.failed{background:#fdeeee}.failed td:nth-child(2){color:#a61b1b}.unverified{background:#fff7e0}`;

function page(title: string, totals: string, files: readonly FileOutcome[]): string {
  const row = (tag: string, cells: (string | number)[]): string =>
    cells.map((cell) => `<${tag}>${escapeMarkup(String(cell))}</${tag}>`).join("");
  const root = files.length ? commonFolder(files.map(({ file }) => file)) : "";
  const shortened = files.map((outcome) => {
    const file = relative(root, outcome.file);
    const advice = outcome.findings.find(({ severity }) => severity === "error")?.suggestion ?? "";
    return { ...outcome, file, message: `${outcome.message.replaceAll(outcome.file, file)}\n${advice}`.trim() };
  });
  const problemsFirst = shortened.toSorted((a, b) => Number(a.status === "passed") - Number(b.status === "passed"));
  return `<!doctype html>
<html lang="${currentLanguage()}"><meta charset="utf-8"><title>${escapeMarkup(title)}</title><style>${STYLE}</style>
<h1>${escapeMarkup(title)}</h1><p>${escapeMarkup(totals)}</p><p>${escapeMarkup(root)}</p>
<table><tr>${row("th", Object.keys(COLUMNS))}</tr>
${problemsFirst.map((outcome) => `<tr class="${outcome.status}">${row("td", cellsOf(outcome))}</tr>`).join("\n")}
</table></html>
`;
}

export interface SummaryFiles {
  csv: string;
  html: string;
}

export function writeSummary(folder: string, title: string, totals: string, files: FileOutcome[]): SummaryFiles {
  const paths = { csv: join(folder, "summary.csv"), html: join(folder, "summary.html") };
  writeAtomically(paths.csv, toCsv([Object.keys(COLUMNS), ...files.map(cellsOf)]));
  writeAtomically(paths.html, page(title, totals, files));
  return paths;
}
