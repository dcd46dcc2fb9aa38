import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Counterexample } from "../../../base/findings.ts";
import { escapeMarkup } from "../../../base/markup.ts";
import { type Catalogue, messages } from "../../../base/messages/messages.ts";
import { DIFFERENCE_COLORS } from "../../../render/output/difference-colors.ts";
import { cssColor } from "../../../render/output/paint.ts";
import type { VerifyResult } from "../../result.ts";
import { exhibitOf } from "../../verify.ts";
import type { ReportFormat } from "../format.ts";
import { describeFinding, type ReportSubject, reportParts } from "../report.ts";
import { codeLines } from "./code-lines.ts";
import { PAGE_SCRIPT, PAGE_STYLE } from "./page-assets.ts";
import type { ReportPictures } from "./pictures.ts";
import { CHANGE_KINDS, STAGES } from "./stages.ts";

type Words = Catalogue["report"];

export interface HtmlReportSubject extends ReportSubject {
  source: { name: string; text: string };
  pictures?: ReportPictures;
}

const wrapped = (tag: string, items: readonly string[]): string =>
  items.map((item) => `<${tag}>${item}</${tag}>`).join("");

function htmlFormat(words: Words): ReportFormat {
  const isBad = (row: readonly string[]) =>
    row.at(-1) === words.fail || row[1] === words.outcomes.fragile || row[1] === words.outcomes.doubtful;
  const body = (blocks: readonly string[]): string =>
    blocks.map((block) => (block[0] === "<" ? block : `<p>${block}</p>`)).join("\n");
  const tableRow = (row: readonly string[]) =>
    `<tr${isBad(row) ? ' class="bad"' : ""}>${wrapped("td", row.map(escapeMarkup))}</tr>`;
  return {
    plain: escapeMarkup,
    code: (text) => `<code>${escapeMarkup(text)}</code>`,
    codeBlock: (text) => `<pre>${escapeMarkup(text)}</pre>`,
    bullets: (items) => (items.length ? `<ul>${wrapped("li", items.map(escapeMarkup))}</ul>` : ""),
    table: (columns, rows) => `<table><tr>${wrapped("th", columns)}</tr>${rows.map(tableRow).join("\n")}</table>`,
    steps: (items) => `<ol>${wrapped("li", items)}</ol>`,
    strong: (text) => `<p class="counterexample">${escapeMarkup(text)}</p>`,
    section: (title, blocks) => `<section><h2>${title}</h2>${body(blocks)}</section>`,
    fold: (title, blocks) => `<details><summary>${title}</summary>${body(blocks)}</details>`,
  };
}

function viewer(pictures: ReportPictures, words: Words["pictures"]): string[] {
  const first = pictures.changed ? "difference" : "after";
  const tabs = STAGES.map(
    (stage) => `<button data-show="${stage}" aria-pressed="${stage === first}">${words[stage]}</button>`,
  );
  const zoom = pictures.changed ? `<button data-zoom="${pictures.changed.join()}">${words.zoomToChanges}</button>` : "";
  const legend = CHANGE_KINDS.map(
    (kind) => `<span><i style="background:${cssColor(DIFFERENCE_COLORS[kind])}"></i>${words[kind]}</span>`,
  );
  const missing = pictures.notDrawn.map(({ what, count }) => `${what} ×${count}`).join("; ");
  return [
    `<div class="bar">${tabs.join("")}<span class="gap"></span>${zoom}<button data-zoom="">${words.fit}</button></div>`,
    `<div id="viewer">${STAGES.map((stage) => `<div id="${stage}"${stage === first ? "" : " hidden"}>${pictures[stage]}</div>`).join("")}</div>`,
    `<div class="bar">${words.hint}<span class="gap"></span>${legend.join("")}</div>`,
    missing && `${words.notDrawn} ${escapeMarkup(missing)}`,
  ].filter(Boolean);
}

function listing(source: HtmlReportSubject["source"], result: VerifyResult, words: Words, neverRan: string): string {
  const findings = result.findings.filter(({ file }) => file && basename(file) === source.name);
  const lines = codeLines(source.text).map((spans, index) => {
    const notes: [kind: string, text: string][] = findings
      .filter(({ line }) => line === index + 1)
      .map((finding) => [finding.severity, describeFinding({ ...finding, file: undefined }, words)]);
    if (result.uncoveredLines.includes(index + 1)) notes.push(["uncovered", neverRan]);
    const code = spans.map(([kind, text]) => `<span class="${kind}">${escapeMarkup(text)}</span>`).join("");
    const marks = notes.map(([kind, text]) => `<div class="note ${kind}">${escapeMarkup(text)}</div>`).join("");
    return `<div class="${["line", ...notes.map(([kind]) => kind)].join(" ")}">${code}</div>${marks}`;
  });
  return `<div class="listing">${lines.join("\n")}</div>`;
}

function pictureOf(counterexample: Counterexample): string {
  const svg = exhibitOf(counterexample)?.svg;
  return svg ? `<img alt="" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">` : "";
}

/** Builds report.html, a self-contained page that is not allowed to load anything. */
export function htmlReport(subject: HtmlReportSubject): string {
  const { result, pictures, source, language } = subject;
  const words = messages(language).report;
  const format = htmlFormat(words);
  const { title, lead, open, folded } = reportParts({ ...subject, pictureOf }, format);
  const drawing = pictures ? [format.section(words.pictures.drawing, viewer(pictures, words.pictures))] : [];
  const sections = [
    ...open,
    ...drawing,
    ...folded,
    format.fold(words.pictures.code, [listing(source, result, words, words.pictures.neverRan)]),
  ];
  const scriptHash = createHash("sha256").update(PAGE_SCRIPT).digest("base64");
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · cadproof</title>
<style>${PAGE_STYLE}</style>
<header class="${result.verdict}"><h1>${title}</h1>${wrapped("p", lead)}</header>
<main>${sections.join("\n")}</main>
${pictures ? `<script>${PAGE_SCRIPT}</script>` : ""}
</html>
`;
}
