import { basename } from "node:path";
import type { Finding } from "../../base/findings.ts";
import { languageOf } from "../../base/language.ts";
import { caveatsIn } from "../caveats.ts";
import type { VerifyResult } from "../result.ts";
import type { EncodedSource } from "./delivered-encoding.ts";
import { MARKDOWN, type ReportFormat } from "./format.ts";
import { REPORT_WORDS, type ReportWords } from "./words.ts";

/** What the author of a routine adds to the computed report. None of it can change the verdict. */
export interface ReportNotes {
  summary?: string;
  limits?: readonly string[];
  changedChecks?: readonly { reason: string; before: string; after: string }[];
  failureAnalysis?: string;
}

export interface ReportSubject {
  request: string;
  result: VerifyResult;
  notes: ReportNotes;
  /** Absent when no code is delivered. */
  delivered?: EncodedSource;
}

function section(format: ReportFormat, title: string, ...blocks: (string | undefined)[]): string {
  const body = blocks.filter((block): block is string => Boolean(block));
  return body.length ? format.section(title, body) : "";
}

/** A column that is empty in every row is left out. */
function table(format: ReportFormat, columns: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const used = columns.map((_, index) => rows.some((row) => row[index] !== ""));
  const kept = (cells: readonly string[]): string[] => cells.filter((_, index) => used[index]);
  return format.table(kept(columns), rows.map(kept));
}

export function describeFinding(finding: Finding, words: ReportWords = REPORT_WORDS.en): string {
  const kind = words.kinds[finding.kind] ? `${words.kinds[finding.kind]} (${finding.kind})` : finding.kind;
  const place = finding.file ? ` at ${basename(finding.file)}${finding.line ? `:${finding.line}` : ""}` : "";
  const stop = finding.suggestion && !/[.?!。]$/.test(finding.message) ? "." : "";
  return `${kind}${place}: ${finding.message}${stop} ${finding.suggestion}`.trim();
}

function usage({ result, delivered }: ReportSubject, words: ReportWords, format: ReportFormat): string {
  const [first] = result.cases;
  if (!delivered || !first) return "";
  const command = /^\(\s*c:([^\s()]+)\s*\)$/i.exec(first.run)?.[1];
  const start = command ? words.typeCommand(format.code(command.toUpperCase())) : words.call(format.code(first.run));
  const prompts = [...new Set(first.prompts.map(({ prompt }) => prompt.trim()))].filter(Boolean);
  return section(
    format,
    words.usage,
    format.steps([words.load(format.code("main.lsp")), start]),
    prompts.length ? words.asks : "",
    format.bullets(prompts),
    delivered.encoding === "ASCII" ? "" : words.encodedAs(delivered.encoding),
  );
}

function checks({ result }: ReportSubject, words: ReportWords, format: ReportFormat): string {
  const rows = result.checks.map((check) => [
    check.case,
    words.layers[check.layer],
    check.label,
    check.expected,
    check.actual,
    check.pass ? words.pass : words.fail,
  ]);
  const { noticed, tried } = result.spoiled;
  return section(
    format,
    words.checks,
    table(format, words.checkColumns, rows) || words.none,
    tried ? words.spoiled(noticed, tried) : "",
  );
}

function changes({ result }: ReportSubject, words: ReportWords, format: ReportFormat): string {
  const rows = result.changeGroups.map((group) => [
    group.case,
    words.actions[group.action],
    group.type,
    String(group.count),
    group.props.join(", "),
    group.examples.join("; "),
  ]);
  return section(format, words.changes, words.changeTotals(result.changes), table(format, words.changeColumns, rows));
}

/** The verdict and the sections under it, in the language of the request. */
export function reportParts(
  subject: ReportSubject,
  format: ReportFormat,
): { title: string; lead: string[]; sections: string[] } {
  const { request, result, notes, delivered } = subject;
  const language = languageOf(request);
  const words = REPORT_WORDS[language];
  const findings = (severity: Finding["severity"]): string[] =>
    result.findings
      .filter((finding) => finding.severity === severity)
      .map((finding) => describeFinding(finding, words));
  const risks = result.conditions.flatMap(({ name, outcome }) => (outcome === "fragile" && words.risks?.[name]) || []);
  const limits = [...(notes.limits ?? []), ...risks, ...findings("warning")];
  const escapes = delivered?.escaped.length ? [words.escaped(delivered.escaped.join(" "))] : [];
  const conditionRows = result.conditions.map(({ name, outcome, detail }) => [
    caveatsIn(language).conditions[name],
    words.outcomes[outcome],
    detail,
  ]);
  const changedChecks = (notes.changedChecks ?? []).flatMap(({ reason, before, after }) => [
    format.plain(reason),
    format.codeBlock(before),
    "→",
    format.codeBlock(after),
  ]);
  const title = `${words.verdicts[result.verdict]}${language === "en" ? "" : ` (${result.verdict})`}`;
  const unchecked = result.unnoticed.filter(({ essential }) => essential).map(({ description }) => description);
  const lead = [
    words.verdictMeanings[result.verdict],
    ...(result.ok && unchecked.length ? [format.plain(words.unchecked(unchecked))] : []),
    words.ranOn(format.code(result.host), format.code(result.target), format.code(result.level)),
  ];
  const sections = [
    section(format, words.purpose, format.plain(request), format.plain(notes.summary ?? "")),
    section(format, words.analysis, notes.failureAnalysis && format.codeBlock(notes.failureAnalysis)),
    usage(subject, words, format),
    section(format, words.findings, format.bullets(findings("error"))),
    checks(subject, words, format),
    section(format, words.changedChecks, ...changedChecks),
    changes(subject, words, format),
    section(format, words.conditions, table(format, words.conditionColumns, conditionRows)),
    section(format, words.limits, format.bullets(limits) || words.noLimits),
    section(format, words.notVerified, format.bullets([...result.notVerified, ...escapes])),
  ];
  return { title, lead, sections: sections.filter(Boolean) };
}

/** REPORT.md. */
export function markdownReport(subject: ReportSubject): string {
  const { title, lead, sections } = reportParts(subject, MARKDOWN);
  return `${[`# ${title}`, ...lead, ...sections].join("\n\n")}\n`;
}
