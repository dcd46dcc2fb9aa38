import { type Cell, toCsv } from "../../base/csv.ts";
import { escapeMarkup } from "../../base/markup.ts";
import { currentLanguage, messages } from "../../base/messages/messages.ts";
import type { CommandHealth, HealthFinding, HealthReport, Status } from "./types.ts";

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; max-width: 75rem; margin: 2rem auto; padding: 0 1rem; color: #1c2128 }
nav { display: flex; flex-wrap: wrap; gap: .5rem }
nav a { padding: .5rem .9rem; border: 1px solid #d0d7de; border-radius: 6px; color: inherit; text-decoration: none }
nav b { font-size: 1.4rem; margin-right: .3rem }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-bottom: 1px solid #e4e8ec; overflow-wrap: anywhere }
th:first-child { width: 30% } ul { margin: .2rem 0; padding-left: 1.1rem } small, summary { color: #59636e }
.fails { color: #b42318 } .runs { color: #1a7f37 } .unknown { color: #9a6700 }`;

export const placeOf = ({ file, line }: { file?: string; line?: number }): string =>
  [file, line].filter(Boolean).join(":");

/** Formats the report as CSV: one row for each command, then one for each finding about the library as a whole. */
export function healthCsv({ commands, findings }: HealthReport): string {
  const cellsOf = (finding?: HealthFinding): Cell[] => [finding?.kind, finding && placeOf(finding), finding?.message];
  const commandRows = commands.map(({ name, file, line, status, findings: all }) => {
    const [reason, ...notes] = status === "runs" ? [undefined, ...all] : all;
    const joined = notes.map((note) => `${placeOf(note ?? {})} ${note?.message}`.trim()).join("\n");
    return [name, file, line, status, ...cellsOf(reason), joined];
  });
  const libraryRows = findings.map((finding) => ["", finding.file, finding.line, "", ...cellsOf(finding), ""]);
  const header = ["command", "file", "line", "status", "kind", "where", "reason", "notes"];
  return toCsv([header, ...commandRows, ...libraryRows]);
}

function describe(finding: HealthFinding): string {
  const variables = Object.entries(finding.variables ?? {}).map(([name, value]) => `${name} = ${value}`);
  const shownVariables = finding.kind === "error" || finding.kind === "not-tried" ? variables.slice(0, 3) : [];
  const details = [placeOf(finding), finding.suggestion, ...shownVariables].filter(Boolean);
  return `${escapeMarkup(finding.message)} <small>${escapeMarkup(details.join(" · "))}</small>`;
}

function commandRow(command: CommandHealth, findings: readonly HealthFinding[], shown: number): string[] {
  const notes = findings.slice(shown).map((finding) => `<li>${describe(finding)}</li>`);
  const more = `<details><summary>${messages().editor.notes(notes.length)}</summary><ul>${notes.join("")}</ul></details>`;
  return [
    `<b>${escapeMarkup(command.name)}</b> <small>${escapeMarkup(placeOf(command))}</small>`,
    findings.slice(0, shown).map(describe).join("<br>") + (notes.length > 0 ? more : ""),
  ];
}

export function healthHtml(report: HealthReport, folder: string): string {
  const words = messages().editor;
  const ofStatus = (wanted: Status): string[][] =>
    report.commands
      .filter(({ status }) => status === wanted)
      .map((command) => commandRow(command, command.findings, wanted === "runs" ? 0 : 1));
  const everyFinding = [...report.findings, ...report.commands.flatMap(({ findings }) => findings)];
  const ofKind = (wanted: HealthFinding["kind"], findings = everyFinding): string[][] => {
    const unique = new Map(findings.filter(({ kind }) => kind === wanted).map((each) => [describe(each), each]));
    return [...unique.values()].map((each) => [escapeMarkup(placeOf(each)), describe({ ...each, file: "", line: 0 })]);
  };
  const leaks = report.commands.flatMap((command) => {
    const found = command.findings.filter(({ kind }) => kind === "state-leak");
    return found.length > 0 ? [commandRow(command, found, found.length)] : [];
  });
  const sections = Object.entries({
    fails: ofStatus("fails"),
    unknown: ofStatus("unknown"),
    runs: ofStatus("runs"),
    missing: ofKind("missing-file"),
    duplicates: ofKind("duplicate", report.findings),
    leaks,
    dangers: ofKind("unsafe"),
    unreadable: [...ofKind("syntax", report.findings), ...ofKind("not-tried", report.findings)],
  }) as [keyof typeof words.sections, string[][]][];
  const links = sections.map(
    ([id, rows]) => `<a href="#${id}"><b class="${id}">${rows.length}</b>${words.sections[id]}</a>`,
  );
  const tables = sections
    .filter(([, rows]) => rows.length > 0)
    .map(([id, rows]) => {
      const body = rows.map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`).join("\n");
      const head = `<tr><th>${words.where}</th><th>${words.what}</th></tr>`;
      return `<h2 id="${id}" class="${id}">${words.sections[id]}</h2>\n<table>${head}\n${body}</table>`;
    });
  const title = escapeMarkup(words.healthTitle(folder, report.target));
  return `<!doctype html>
<html lang="${currentLanguage()}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style>
<h1>${title}</h1><p>${words.healthMethod}</p>
<nav>${links.join("")}</nav>
${tables.join("\n")}
</html>
`;
}
