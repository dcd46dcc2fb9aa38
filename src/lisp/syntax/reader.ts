import { currentLanguage, messages } from "../../base/messages/messages.ts";
import { LispError } from "../errors.ts";
import { NESTING_LIMIT } from "../limits.ts";
import { Cons, sym, type Value } from "../values.ts";
import {
  explainFault,
  foreignPunctuationIn,
  protectedFormatOf,
  type ReadError,
  readErrorText,
  type SyntaxFault,
} from "./diagnosis.ts";
import { stringValue, type Token, tokensOf, wordValue } from "./tokens.ts";
import { endList, type Node, type SourceText, setOrigin } from "./tree.ts";

const CACHED_SOURCES = 64;

export interface ParsedSource extends SourceText {
  /** The complete forms before any syntax error. AutoCAD evaluates those, and then reports the error. */
  readonly forms: Node[];
  fault?: SyntaxFault;
}

interface OpenList {
  node: Node;
  isQuote: boolean;
  /** How many of the list's items came before its dot. */
  dotAfter?: number;
}

class Parser {
  readonly open: OpenList[] = [];

  constructor(readonly source: ParsedSource) {}

  take(token: Token): ReadError | undefined {
    const { text } = this.source;
    const inner = this.open.at(-1);
    switch (token.kind) {
      case "comment":
        return undefined;
      case "unclosed":
        return text[token.start] === '"' ? "string" : undefined;
      case "string":
        return this.add(this.node(token, stringValue(text.slice(token.start, token.end))));
      case "word":
        return this.add(this.node(token, wordValue(text.slice(token.start, token.end))));
      case "dot":
        if (!inner || inner.isQuote || inner.node.items.length === 0 || inner.dotAfter) return "dot";
        if (/\d/.test(text[token.end] ?? "")) return "dot";
        inner.dotAfter = inner.node.items.length;
        return undefined;
      case "close":
        return inner && !inner.isQuote ? this.close(inner, token.end) : "parenthesis";
      default:
        if (this.open.length >= NESTING_LIMIT) return "nesting";
        this.open.push({ node: this.node(token, null), isQuote: token.kind === "quote" });
        return token.kind === "quote" ? this.add(this.node(token, sym("QUOTE"))) : undefined;
    }
  }

  private node({ start, end, line }: Token, value: Value): Node {
    return { source: this.source, start, end, line, value, parent: undefined, items: [] };
  }

  private add(node: Node): ReadError | undefined {
    const inner = this.open.at(-1);
    node.parent = inner?.node;
    const count = (inner?.node.items ?? this.source.forms).push(node);
    if (inner?.dotAfter && count > inner.dotAfter + 1) return "tail";
    return inner?.isQuote && count === 2 ? this.close(inner, node.end) : undefined;
  }

  private close({ node, dotAfter }: OpenList, end: number): ReadError | undefined {
    this.open.pop();
    if (dotAfter === node.items.length) return "dot";
    if (dotAfter) node.tail = node.items.pop();
    endList(node, end);
    return this.add(node);
  }
}

function noteOrigins(nodes: readonly Node[]): void {
  for (const node of nodes) {
    if (node.value instanceof Cons) setOrigin(node.value, node);
    noteOrigins(node.items);
  }
}

function firstFault(source: ParsedSource): SyntaxFault | undefined {
  const format = protectedFormatOf(source.text);
  if (format) {
    const suggestion = messages().lisp.useSource;
    return { message: messages().lisp.notSource(source.file, format), suggestion, line: 1, unfinished: false };
  }
  const parser = new Parser(source);
  for (const token of tokensOf(source.text)) {
    const foreign = foreignPunctuationIn(source.text, token);
    if (foreign) return foreign;
    const error = parser.take(token);
    if (error) return explainFault(source.text, error, token);
  }
  const unclosed = parser.open[0]?.node;
  return unclosed && explainFault(source.text, "list", { ...unclosed, kind: "open" });
}

const cache = new Map<string, ParsedSource>();

/** Parses Lisp source, and never throws. Recent results are cached, and with them the code compiled from their forms. */
export function parseSource(text: string, file: string): ParsedSource {
  const key = `${currentLanguage()}\0${file}\0${text}`;
  let source = cache.get(key);
  if (!source) {
    source = { file, text, forms: [] };
    source.fault = firstFault(source);
    noteOrigins(source.forms);
  }
  cache.delete(key);
  cache.set(key, source);
  if (cache.size > CACHED_SOURCES) cache.delete(cache.keys().next().value ?? "");
  return source;
}

/** Returns the first form in a text, as `read` does. */
export function readFirst(text: string): Value {
  const parser = new Parser({ file: "", text, forms: [] });
  for (const token of tokensOf(text)) {
    const error = parser.take(token);
    if (error) throw new LispError(readErrorText(error));
    if (parser.source.forms[0]) return parser.source.forms[0].value;
  }
  if (parser.open.length > 0) throw new LispError(readErrorText("list"));
  return null;
}
