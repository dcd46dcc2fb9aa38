import { LispError } from "../errors.ts";
import { NESTING_LIMIT } from "../limits.ts";
import { Cons, fromArray, sym, type Value } from "../values.ts";
import { explainFault, foreignPunctuationIn, protectedFormatOf, type SyntaxFault } from "./diagnosis.ts";
import { stringValue, type Token, tokensOf, wordValue } from "./tokens.ts";
import { type Node, type SourceText, setOrigin } from "./tree.ts";

const CACHED_SOURCES = 64;

export interface ParsedSource extends SourceText {
  /** The complete forms before any fault. AutoCAD evaluates those, and then reports the fault. */
  readonly forms: Node[];
  fault?: SyntaxFault;
}

interface OpenList {
  node: Node;
  isQuote: boolean;
  /** How many items came before the dot. */
  dotAfter?: number;
}

class Parser {
  readonly source: ParsedSource;
  readonly open: OpenList[] = [];

  constructor(source: ParsedSource) {
    this.source = source;
  }

  /** Returns the message of a fault. */
  take(token: Token): string | undefined {
    const { text } = this.source;
    const inner = this.open.at(-1);
    switch (token.kind) {
      case "comment":
        return undefined;
      case "unclosed":
        return text[token.start] === '"' ? "malformed string on input" : undefined;
      case "string":
        return this.add(this.node(token, stringValue(text.slice(token.start, token.end))));
      case "word":
        return this.add(this.node(token, wordValue(text.slice(token.start, token.end))));
      case "dot":
        if (!inner || inner.isQuote || inner.node.items.length === 0 || inner.dotAfter) return MISPLACED_DOT;
        if (/\d/.test(text[token.end] ?? "")) return MISPLACED_DOT;
        inner.dotAfter = inner.node.items.length;
        return undefined;
      case "close":
        return inner && !inner.isQuote ? this.close(token.end) : "extra right paren on input";
      default:
        if (this.open.length >= NESTING_LIMIT) return `lists are nested more than ${NESTING_LIMIT} deep`;
        this.open.push({ node: this.node(token, null), isQuote: token.kind === "quote" });
        return token.kind === "quote" ? this.add(this.node(token, sym("QUOTE"))) : undefined;
    }
  }

  private node({ start, end, line }: Token, value: Value): Node {
    return { source: this.source, start, end, line, value, parent: undefined, items: [] };
  }

  private add(node: Node): string | undefined {
    const inner = this.open.at(-1);
    node.parent = inner?.node;
    const count = (inner?.node.items ?? this.source.forms).push(node);
    if (inner?.dotAfter && count > inner.dotAfter + 1) return "extra cdrs in dotted pair on input";
    return inner?.isQuote && count === 2 ? this.close(node.end) : undefined;
  }

  private close(end: number): string | undefined {
    const { node, dotAfter } = this.open.pop()!;
    if (dotAfter === node.items.length) return MISPLACED_DOT;
    if (dotAfter) node.tail = node.items.pop();
    node.end = end;
    node.value = fromArray(
      node.items.map((item) => item.value),
      node.tail?.value ?? null,
    );
    return this.add(node);
  }
}

const MISPLACED_DOT = "misplaced dot on input";
const MALFORMED_LIST = "malformed list on input";

function noteOrigins(nodes: readonly Node[]): void {
  for (const node of nodes) {
    if (node.value instanceof Cons) setOrigin(node.value, node);
    noteOrigins(node.items);
  }
}

function firstFault(source: ParsedSource): SyntaxFault | undefined {
  const format = protectedFormatOf(source.text);
  if (format) {
    const suggestion = "Only source code can be run and checked. Use the .lsp file that it was made from.";
    return { message: `${source.file} is ${format}, not AutoLISP source`, suggestion, line: 1, unfinished: false };
  }
  const parser = new Parser(source);
  for (const token of tokensOf(source.text)) {
    const foreign = foreignPunctuationIn(source.text, token);
    if (foreign) return foreign;
    const message = parser.take(token);
    if (message) return explainFault(source.text, message, token);
  }
  const unclosed = parser.open[0]?.node;
  return unclosed && explainFault(source.text, MALFORMED_LIST, { ...unclosed, kind: "open" });
}

const cache = new Map<string, ParsedSource>();

/** Never throws. Recent results are kept, and with them the code compiled from their forms. */
export function parseSource(text: string, file: string): ParsedSource {
  const key = `${file}\0${text}`;
  let source = cache.get(key);
  if (!source) {
    source = { file, text, forms: [] };
    source.fault = firstFault(source);
    noteOrigins(source.forms);
  }
  cache.delete(key);
  cache.set(key, source);
  if (cache.size > CACHED_SOURCES) cache.delete(cache.keys().next().value!);
  return source;
}

/** The first form in a text, as `read` gives it. */
export function readFirst(text: string): Value {
  const parser = new Parser({ file: "", text, forms: [] });
  for (const token of tokensOf(text)) {
    const message = parser.take(token);
    if (message) throw new LispError(message);
    if (parser.source.forms[0]) return parser.source.forms[0].value;
  }
  if (parser.open.length > 0) throw new LispError(MALFORMED_LIST);
  return null;
}
