/** An output format for reports. `section`, `fold` and `steps` take markup; the other methods escape their text. */
export interface ReportFormat {
  plain(text: string): string;
  code(text: string): string;
  codeBlock(text: string): string;
  bullets(items: readonly string[]): string;
  table(columns: readonly string[], rows: readonly (readonly string[])[]): string;
  steps(items: readonly string[]): string;
  strong(text: string): string;
  section(title: string, blocks: readonly string[]): string;
  /** Formats a section that is collapsed until the reader opens it. */
  fold(title: string, blocks: readonly string[]): string;
}

/** Escapes text from a drawing, a request or a model, so that it is not read as Markdown or HTML. */
function plain(text: string): string {
  return text
    .trim()
    .replace(/[\\`*_[\]<>|&~]/g, "\\$&")
    .replace(/\s*[\r\n]\s*/g, " ")
    .replace(/^[#+=-]/, "\\$&");
}

function fenced(text: string, marks: number): string {
  const longest = Math.max(marks - 1, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  return "`".repeat(longest + 1);
}

const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

export const MARKDOWN: ReportFormat = {
  plain,
  code: (text) => `${fenced(text, 1)}${text.replace(/\s+/g, " ")}${fenced(text, 1)}`,
  codeBlock: (text) => `${fenced(text, 3)}\n${text.trimEnd()}\n${fenced(text, 3)}`,
  bullets: (items) => items.map((item) => `- ${plain(item)}`).join("\n"),
  table: (columns, rows) =>
    [columns, columns.map(() => "---"), ...rows.map((row) => row.map(plain))].map(tableRow).join("\n"),
  steps: (items) => items.map((item, index) => `${index + 1}. ${item}`).join("\n"),
  strong: (text) => `**${plain(text)}**`,
  fold: (title, blocks) => [`<details><summary>${title}</summary>`, ...blocks, "</details>"].join("\n\n"),
  section: (title, blocks) => [`## ${title}`, ...blocks].join("\n\n"),
};
