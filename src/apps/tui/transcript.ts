import { styleText } from "node:util";
import wrapAnsi from "wrap-ansi";
import { codeLines } from "../../verify/report/html/code-lines.ts";
import { printable } from "../cli/agent-console.ts";

const STYLES = {
  user: "bold",
  reply: "reset",
  activity: "gray",
  good: "green",
  doubt: "yellow",
  bad: "red",
  question: "cyan",
} as const;
const CODE_STYLES = { comment: "gray", string: "green", head: "magenta", plain: "reset" } as const;

export type Tone = keyof typeof STYLES | "lisp";

export interface Entry {
  tone: Tone;
  text: string;
}

function colouredLisp(code: string): string {
  return codeLines(code)
    .map((spans) => spans.map(([kind, text]) => styleText(CODE_STYLES[kind], text)).join(""))
    .join("\n");
}

function coloured({ tone, text }: Entry): string {
  const safe = printable(text).replaceAll("\t", "  ");
  if (tone === "lisp") return colouredLisp(safe);
  if (tone !== "reply") return styleText(STYLES[tone], safe);
  // An unclosed code fence is matched too, so that code is coloured while it streams in.
  return safe.replace(/^```(?:auto)?(?:lisp|lsp)\n([\s\S]*?)(?:\n```|(?![\s\S]))/gim, (_block, code: string) =>
    colouredLisp(code),
  );
}

/** The chat's messages so far, and which part of them is on the screen. */
export class Transcript {
  private entries: Entry[] = [];
  private readonly wrapped = new WeakMap<Entry, { width: number; text: string; rows: string[] }>();
  /** The first row that is shown. If it is undefined, the view follows the end. */
  private top: number | undefined;
  private lastTop = 0;

  get following(): boolean {
    return this.top === undefined;
  }

  /** Adds an entry and returns it, so that the caller can update it while its text streams in. */
  add(tone: Tone, text: string): Entry {
    const entry = { tone, text };
    this.entries.push(entry);
    return entry;
  }

  remove(entry: Entry | undefined): void {
    this.entries = this.entries.filter((other) => other !== entry);
  }

  clear(): void {
    this.entries = [];
    this.follow();
  }

  follow(): void {
    this.top = undefined;
  }

  scroll(rows: number): void {
    const top = Math.max(0, (this.top ?? this.lastTop) + rows);
    this.top = top >= this.lastTop ? undefined : top;
  }

  view(width: number, height: number): string[] {
    const rows = this.entries.flatMap((entry) => this.rowsOf(entry, width));
    this.lastTop = Math.max(0, rows.length - height);
    const top = Math.min(this.top ?? this.lastTop, this.lastTop);
    return rows.slice(top, top + height);
  }

  private rowsOf(entry: Entry, width: number): string[] {
    const known = this.wrapped.get(entry);
    if (known?.width === width && known.text === entry.text) return known.rows;
    const rows = wrapAnsi(coloured(entry), width, { hard: true, trim: false }).split("\n");
    if (entry.tone === "user") rows.unshift("");
    this.wrapped.set(entry, { width, text: entry.text, rows });
    return rows;
  }
}
