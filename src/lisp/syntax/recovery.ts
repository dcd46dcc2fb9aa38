// Reads a file whose brackets or quotes do not balance, as it is for most of the time that someone types in it.

import { NESTING_LIMIT } from "../limits.ts";
import { sym, type Value } from "../values.ts";
import { protectedFormatOf } from "./diagnosis.ts";
import { type ParsedSource, parseSource } from "./reader.ts";
import { stringValue, type Token, tokensOf, wordValue } from "./tokens.ts";
import { endList, type Node, type SourceText } from "./tree.ts";

export interface RecoveredSource extends ParsedSource {
  /** The lists and strings that lack their closing character. */
  readonly unclosed: ReadonlySet<Node>;
  /** The top-level forms whose structure had to be guessed because of a syntax error. */
  readonly damaged: ReadonlySet<Node>;
}

export const lineBreaksIn = (text: string): number => text.match(/\r\n?|\n/g)?.length ?? 0;

/** Copies a form and all its parts, as belonging to another source. */
export function copyOf(node: Node, source: SourceText, onCopy?: (original: Node, copy: Node) => void): Node {
  const copy = (original: Node, parent: Node | undefined): Node => {
    const { start, end, line, value, items, tail } = original;
    const made: Node = { source, start, end, line, value, parent, items: [] };
    for (const item of items) made.items.push(copy(item, made));
    if (tail) made.tail = copy(tail, made);
    onCopy?.(original, made);
    return made;
  };
  return copy(node, undefined);
}

/** Whether a bracket is in the first column. That is taken to start a top-level form, so an error never spreads past it. */
export const isFlush = (text: string, position: number): boolean =>
  text[position] === "(" && (position === 0 || text[position - 1] === "\n" || text[position - 1] === "\r");

/** Yields the tokens from `start` on. A string that runs into the next top-level form is ended at its line's end. */
function* tokensFrom(text: string, start: number): Generator<Token> {
  let line = lineBreaksIn(text.slice(0, start));
  for (let base: number | undefined = start; base !== undefined; ) {
    const offset: number = base;
    base = undefined;
    for (const found of tokensOf(text.slice(offset))) {
      const token = { kind: found.kind, start: found.start + offset, end: found.end + offset, line: found.line + line };
      const literal = text[token.start] === '"' ? text.slice(token.start, token.end) : undefined;
      if (literal === undefined || (token.kind === "string" && !/[\r\n]\(/.test(literal))) {
        if (token.kind !== "unclosed") yield token;
        continue;
      }
      base = token.start + literal.search(/[\r\n]|$/);
      line = token.line - 1;
      yield { ...token, kind: "unclosed", end: base };
      break;
    }
  }
}

class Recovery {
  readonly source;
  private readonly open: Node[] = [];
  /** The lists that hold a dot. */
  private readonly dots = new Set<Node | undefined>();

  constructor({ file, text, fault }: ParsedSource) {
    this.source = { file, text, fault, forms: [] as Node[], unclosed: new Set<Node>(), damaged: new Set<Node>() };
  }

  take(token: Token): void {
    const { text } = this.source;
    const written = text.slice(token.start, token.end);
    if (isFlush(text, token.start)) this.closeAll(token.start);
    if (token.kind === "word") this.addAtom(token, wordValue(written));
    else if (token.kind === "string") this.addAtom(token, stringValue(written));
    else if (token.kind === "unclosed") this.markUnclosed(this.addAtom(token, written.slice(1)));
    else if (token.kind === "close") this.closeList(token.end);
    else if (token.kind === "dot") this.dots.add(this.open.at(-1));
    else if (token.kind !== "comment" && this.open.length < NESTING_LIMIT) {
      this.open.push(this.add(token, null));
      if (token.kind === "quote") this.add(token, sym("QUOTE"));
    }
  }

  closeAll(end: number): void {
    for (let node = this.open.pop(); node; node = this.open.pop()) {
      this.finish(node, end);
      this.markUnclosed(node);
    }
  }

  private add({ start, end, line }: Token, value: Value): Node {
    const parent = this.open.at(-1);
    const node: Node = { source: this.source, start, end, line, value, parent, items: [] };
    (parent?.items ?? this.source.forms).push(node);
    return node;
  }

  private addAtom(token: Token, value: Value): Node {
    const node = this.add(token, value);
    this.closeQuotes(token.end);
    return node;
  }

  private closeQuotes(end: number): void {
    for (let node = this.open.at(-1); node && this.source.text[node.start] === "'"; node = this.open.at(-1)) {
      this.open.pop();
      this.finish(node, end);
    }
  }

  private closeList(end: number): void {
    this.closeQuotes(end - 1);
    const node = this.open.pop();
    if (node) {
      this.finish(node, end);
      this.closeQuotes(end);
      return;
    }
    // An extra closing bracket has ended a form early, so the forms just before it are marked as damaged.
    const { forms, text, damaged } = this.source;
    for (let index = forms.length - 1, form = forms[index]; form && !damaged.has(form); form = forms[--index]) {
      damaged.add(form);
      if (isFlush(text, form.start)) break;
    }
  }

  private finish(node: Node, end: number): void {
    if (this.dots.has(node) && node.items.length > 1) node.tail = node.items.pop();
    endList(node, end);
  }

  private markUnclosed(node: Node): void {
    this.source.unclosed.add(node);
    const form = this.source.forms.at(-1);
    if (form) this.source.damaged.add(form);
  }
}

/** Parses like `parseSource`, but also guesses the forms after a syntax error. They must never be run. */
export function recoverSource(text: string, file: string): RecoveredSource {
  const parsed = parseSource(text, file);
  if (!parsed.fault || protectedFormatOf(text))
    return Object.assign(parsed, { unclosed: new Set<Node>(), damaged: new Set<Node>() });
  const recovery = new Recovery(parsed);
  for (const form of parsed.forms) recovery.source.forms.push(copyOf(form, recovery.source));
  for (const token of tokensFrom(text, parsed.forms.at(-1)?.end ?? 0)) recovery.take(token);
  recovery.closeAll(text.length);
  return recovery.source;
}
