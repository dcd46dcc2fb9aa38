import { parseSingleLine } from "./codes.ts";
import { parseMText, type Token } from "./mtext-parse.ts";

/**
 * Returns a text as a reader sees it, without formatting codes. Paragraphs become line feeds and a stacked fraction becomes
 * `1/2`. In single-line text (TEXT, ATTRIB, ATTDEF), braces and backslashes are ordinary characters.
 */
export function plainText(content: string, kind: "mtext" | "text" = "mtext"): string {
  if (!/[\\{}%^\r]/.test(content)) return content;
  const parts = kind === "text" ? parseSingleLine(content).map((run) => run.text) : parseMText(content).map(textOf);
  return parts.join("");
}

export function textOf(token: Token): string {
  if (token.kind === "text") return token.text.replaceAll("\u00a0", " ");
  if (token.kind === "stack") return [token.upper, token.lower].filter(Boolean).join("/");
  return token.kind === "tab" ? "\t" : "\n";
}

/** Escapes text so that an MTEXT shows it as it is. */
export function escapeMText(text: string): string {
  return text.replace(/[\\{}]/g, "\\$&").replace(/\r?\n/g, "\\P");
}
