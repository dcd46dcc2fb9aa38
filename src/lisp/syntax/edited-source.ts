import type { SyntaxFault } from "./diagnosis.ts";
import type { ParsedSource } from "./reader.ts";
import { copyOf, isFlush, lineBreaksIn, recoverSource } from "./recovery.ts";
import { tokensOf } from "./tokens.ts";
import type { Node } from "./tree.ts";

/** The top-level forms that an edit removed and added. All others are the same objects as before. */
export interface FormChanges {
  removed: Node[];
  added: Node[];
}

function shift(node: Node, characters: number, lines: number): void {
  const moved: { start: number; end: number; line: number } = node;
  moved.start += characters;
  moved.end += characters;
  moved.line += lines;
  for (const item of node.items) shift(item, characters, lines);
  if (node.tail) shift(node.tail, characters, lines);
}

/** Returns the range of the text `before` that was replaced to give `after`. */
function changedSpan(before: string, after: string): [start: number, end: number] {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let kept = 0;
  while (kept < shorter - start && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return [start, before.length - kept];
}

/** Whether a text affects how what follows is read: it ends in an open comment or string, a quote mark or a Ctrl-Z. */
function reachesOn(text: string): boolean {
  const last = [...tokensOf(text)].findLast(({ kind }) => kind !== "comment");
  return text.includes("\u001a") || last?.kind === "unclosed" || last?.kind === "quote";
}

/** A Lisp file that is being edited. After each edit, only the forms that changed are parsed again. */
export class EditedSource implements ParsedSource {
  text = "";
  forms: Node[] = [];
  fault: SyntaxFault | undefined;
  /** The lists and strings that lack their closing character. */
  readonly unclosed = new Set<Node>();
  /** The top-level forms whose structure had to be guessed because of a syntax error. */
  readonly damaged = new Set<Node>();
  /** The range of the text with the syntax error. It is parsed again at every edit, since an edit elsewhere may fix it. */
  private faultySpan: [start: number, end: number] | undefined;

  constructor(readonly file: string) {}

  update(text: string): FormChanges {
    const growth = text.length - this.text.length;
    const changed = changedSpan(this.text, text);
    const [faultStart, faultEnd] = this.faultySpan ?? changed;
    const before = this.forms.filter(({ end }) => end < changed[0] && end <= faultStart);
    const start = before.at(-1)?.end ?? 0;
    let next = this.forms.find(
      (form) => form.start > changed[1] && form.start >= faultEnd && isFlush(this.text, form.start),
    );
    if (next && reachesOn(text.slice(start, next.start + growth))) next = undefined;
    const end = next ? next.start + growth : text.length;
    const removed = this.forms.slice(before.length, next && this.forms.indexOf(next));
    const after = this.forms.slice(before.length + removed.length);

    // Blank space stands in for the text before, so that positions and line numbers come out right.
    const blank = "\n".repeat(lineBreaksIn(text.slice(0, start))).padEnd(start);
    const read = recoverSource(blank + text.slice(start, end), this.file);
    const newLines = lineBreaksIn(text.slice(start, end)) - lineBreaksIn(this.text.slice(start, end - growth));
    for (const form of after) shift(form, growth, newLines);
    this.unclosed.clear();
    this.damaged.clear();
    const added = read.forms.map((form) =>
      copyOf(form, this, (original, copy) => {
        if (read.unclosed.has(original)) this.unclosed.add(copy);
        if (read.damaged.has(original)) this.damaged.add(copy);
      }),
    );
    this.text = text;
    this.forms = [...before, ...added, ...after];
    this.fault = read.fault;
    this.faultySpan = read.fault && [start, end];
    return { removed, added };
  }
}
