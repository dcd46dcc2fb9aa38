// Builds the report of a verification. The verdict, what was tried and what is unproved come first; the rest is folded.
import { basename } from "node:path";
import type { Counterexample, Finding } from "../../base/findings.ts";
import type { Language } from "../../base/language.ts";
import { type Catalogue, messages } from "../../base/messages/messages.ts";
import type { VerifyResult } from "../result.ts";
import type { EncodedSource } from "./delivered-encoding.ts";
import { MARKDOWN, type ReportFormat } from "./format.ts";

/** What the author of a routine adds to the computed report. None of it can change the verdict. */
export interface ReportNotes {
  summary?: string;
  /** The name of the file to load, if it is not main.lsp. */
  file?: string;
  limits?: readonly string[];
  changedChecks?: readonly { reason: string; before: string; after: string }[];
  failureAnalysis?: string;
}

export interface ReportSubject {
  request: string;
  language: Language;
  result: VerifyResult;
  notes: ReportNotes;
  /** The routine's encoded source. It is absent when no code is delivered. */
  delivered?: EncodedSource;
  /** The command that verifies the task. The report adds `--trial` to it, to show how to rerun one trial. */
  command?: string;
  /** Gives the markup for a counterexample's picture. */
  pictureOf?(counterexample: Counterexample): string;
}

export interface ReportParts {
  title: string;
  lead: string[];
  /** The sections that are shown at once, and those that are folded. */
  open: string[];
  folded: string[];
}

type Words = Catalogue["report"];

export function describeFinding(finding: Finding, words: Words = messages().report): string {
  const place = finding.file ? `${basename(finding.file)}${finding.line ? `:${finding.line}` : ""}` : "";
  return words.finding(finding.kind, place, finding.message, finding.suggestion).trim();
}

/** Summarises in one sentence how much testing was done. */
export function describeEffort({ checks, spoiled, tried }: VerifyResult, words: Words = messages().report): string {
  return words.effort(
    checks.filter(({ pass }) => pass).length,
    checks.length,
    spoiled.noticed,
    tried.drawings,
    tried.settings,
  );
}

class Report {
  private readonly result: VerifyResult;
  private readonly words: Words;
  private readonly titles: Catalogue["trials"]["titles"];

  constructor(
    private readonly subject: ReportSubject,
    private readonly format: ReportFormat,
  ) {
    this.result = subject.result;
    this.words = messages(subject.language).report;
    this.titles = messages(subject.language).trials.titles;
  }

  parts(): ReportParts {
    const { result, format, words } = this;
    const { request, notes, delivered } = this.subject;
    const findings = (isChosen: (finding: Finding) => boolean): string[] =>
      result.findings.filter(isChosen).map((finding) => describeFinding(finding, words));
    const failed = result.checks
      .filter(({ pass }) => !pass)
      .slice(0, 5)
      .map(({ label, expected, actual }) => words.failedCheck(label, expected, actual));
    const escapes = delivered?.escaped.length ? [words.escaped(delivered.escaped.join(" "))] : [];
    const changedChecks = (notes.changedChecks ?? []).flatMap(({ reason, before, after }) => [
      format.plain(reason),
      format.codeBlock(before),
      "→",
      format.codeBlock(after),
    ]);
    const waivers = result.waived.map((name) => `${this.titles[name]} (${name})`);
    const open = [
      this.usage(),
      this.section(words.purpose, format.plain(request), format.plain(notes.summary ?? "")),
      this.section(words.analysis, notes.failureAnalysis && format.codeBlock(notes.failureAnalysis)),
      this.section(
        words.findings,
        format.bullets([
          ...failed,
          ...findings(({ severity, counterexample }) => severity === "error" && !counterexample),
        ]),
      ),
      this.section(words.counterexamples, ...result.findings.flatMap((finding) => this.counterexample(finding))),
      this.section(
        words.gaps,
        format.bullets(result.verdict === "failed" ? [] : [...result.gaps, ...(notes.limits ?? []), ...escapes]),
      ),
      this.section(words.changedChecks, ...changedChecks),
    ];
    const folded = [
      this.fold(words.checks, this.checks()),
      this.fold(words.changes, words.changeTotals(result.changes), this.changes()),
      this.fold(words.trials, this.trials()),
      this.fold(words.warnings, format.bullets(findings(({ severity }) => severity === "warning"))),
      this.fold(words.notVerified, format.bullets(result.notVerified.filter((line) => !result.gaps.includes(line)))),
    ];
    return {
      title: words.title(result.verdict),
      lead: [
        result.ok && result.level === "quick" ? words.passedQuickly : words.verdictMeanings[result.verdict],
        ...(waivers.length ? [format.plain(words.waivers(waivers))] : []),
        `${describeEffort(result, words)} ${format.plain(words.ranOn(result.program, result.target))}`,
      ],
      open: open.filter(Boolean),
      folded: folded.filter(Boolean),
    };
  }

  private section(title: string, ...blocks: (string | undefined)[]): string {
    const body = blocks.filter((block): block is string => Boolean(block));
    return body.length ? this.format.section(title, body) : "";
  }

  private fold(title: string, ...blocks: string[]): string {
    const body = blocks.filter(Boolean);
    return body.length ? this.format.fold(title, body) : "";
  }

  /** Formats a table, leaving out any column that is empty in every row. */
  private table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
    const used = columns.map((_, index) => rows.some((row) => row[index] !== ""));
    const kept = (cells: readonly string[]): string[] => cells.filter((_, index) => used[index]);
    return rows.length ? this.format.table(kept(columns), rows.map(kept)) : "";
  }

  private counterexample({ counterexample, severity, message, suggestion, line }: Finding): string[] {
    const { format, words, subject } = this;
    if (!counterexample || severity !== "error") return [];
    const { trial, drawing } = counterexample;
    const details = [
      line && words.atLine(line),
      drawing && words.savedAs(`counterexamples/${basename(drawing)}`),
      trial !== "second-routine" && words.replay(`${subject.command ?? "cadproof verify ."} --trial ${trial}`),
    ];
    return [
      format.strong(message),
      subject.pictureOf?.(counterexample) ?? "",
      format.bullets([suggestion, ...details].filter((each) => typeof each === "string")),
    ];
  }

  private usage(): string {
    const { format, words } = this;
    const { delivered, notes } = this.subject;
    const [first] = this.result.cases;
    if (!delivered || !first) return "";
    const command = /^\(\s*c:([^\s()]+)\s*\)$/i.exec(first.run)?.[1];
    const start = command ? words.typeCommand(format.code(command.toUpperCase())) : words.call(format.code(first.run));
    const prompts = [...new Set(first.prompts.map(({ prompt }) => prompt.trim()))].filter(Boolean);
    return this.section(
      words.usage,
      format.steps([words.load(format.code(notes.file ?? "main.lsp")), start]),
      prompts.length ? words.asks : "",
      format.bullets(prompts),
      delivered.encoding === "ASCII" ? "" : words.encodedAs(delivered.encoding),
    );
  }

  private checks(): string {
    const { words } = this;
    const rows = this.result.checks.map((check) => [
      check.case,
      words.layers[check.layer],
      check.label,
      check.expected,
      check.actual,
      check.pass ? words.pass : words.fail,
    ]);
    return this.table(words.checkColumns, rows);
  }

  private changes(): string {
    const { words } = this;
    const rows = this.result.changeGroups.map((group) => [
      group.case,
      words.actions[group.action],
      group.type,
      String(group.count),
      group.props.join(", "),
      group.examples.join("; "),
    ]);
    return this.table(words.changeColumns, rows);
  }

  private trials(): string {
    const tried = this.result.conditions.filter(
      ({ outcome, detail }) => outcome !== "not-applicable" && (outcome !== "not-tried" || detail),
    );
    return this.table(
      this.words.trialColumns,
      tried.map(({ name, outcome, detail }) => [this.titles[name], this.words.outcomes[outcome], name, detail]),
    );
  }
}

/** Builds the verdict and the sections under it, in the task's language. */
export const reportParts = (subject: ReportSubject, format: ReportFormat): ReportParts =>
  new Report(subject, format).parts();

/** Builds the text of REPORT.md. */
export function markdownReport(subject: ReportSubject): string {
  const pictureOf = ({ picture }: Counterexample): string =>
    picture ? `![](counterexamples/${basename(picture)})` : "";
  const { title, lead, open, folded } = reportParts({ ...subject, pictureOf }, MARKDOWN);
  return `${[`# ${title}`, ...lead, ...open, ...folded].join("\n\n")}\n`;
}
