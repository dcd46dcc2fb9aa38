import { nearestName } from "../../base/nearest.ts";
import type { Catalogue } from "../catalogue.ts";
import type { ParsedSource } from "../syntax/reader.ts";
import {
  ancestorsOf,
  codeIn,
  headOf,
  isDefinition,
  type Node,
  nameOf,
  namesBoundBy,
  type SourceText,
  targetsOf,
} from "../syntax/tree.ts";

/** Calls that can define functions which the linter cannot see. */
const LOADERS = /^(load|autoload|autoarxload|arxload|vl-load-all|vl-(doc|arx)-import|vlax-import-type-library)$/;
/** In a large library, callers in other files are followed only this far. */
const MOST_CALLERS = 50;
const DEFUN_IN_TEXT = /\(\s*defun(?:-q)?\s+([^\s()]+)/gi;

export function* allNodes(nodes: readonly Node[]): Generator<Node> {
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const item of node.items.toReversed()) pending.push(item);
  }
}

/** The name in `'name` or `(function name)`. */
export function quotedName(node: Node | undefined): string {
  return headOf(node) === "quote" || headOf(node) === "function" ? nameOf(node?.items[1]) : "";
}

/** For each name, the forms or the files that it was found in. */
type Index<Item> = Map<string, Set<Item>>;

/** What the files that are linted together define and use. */
export class Program {
  readonly definitions: Index<Node> = new Map();
  /** Names that are assigned or bound somewhere, and so may hold a function. */
  readonly variables: Index<SourceText> = new Map();
  /** Variables that are given a value outside any function, and so are meant to be global. */
  readonly globals: Index<SourceText> = new Map();
  /** Names whose value is looked at, as code does to find out whether a function exists. */
  readonly probed: Index<SourceText> = new Map();
  /** The files that are `open` to code that cannot be seen, and those that name one of the two functions below. */
  private readonly traits: Index<SourceText> = new Map();
  /** For each name, the definitions that mention it. */
  private readonly mentions: Index<Node> = new Map();
  /** For each name, the definitions that bind it, in their own list or in a loop or lambda. */
  private readonly binders: Index<Node> = new Map();
  private readonly nearestNames = new Map<string, string | undefined>();
  /** What each file has put in the indexes, so that it can be taken out again. */
  private readonly entries = new Map<SourceText, [Index<unknown>, string, unknown][]>();

  constructor(sources: readonly ParsedSource[], known: Iterable<string>) {
    for (const name of known) this.variables.set(name.toLowerCase(), new Set([{ file: "", text: "" }]));
    for (const source of sources) this.add(source);
  }

  /** Whether functions may come from somewhere that cannot be seen. */
  get isOpen(): boolean {
    return this.traits.has("open");
  }

  /** Whether anything calls or names `vl-load-com`. */
  get loadsActivex(): boolean {
    return this.traits.has("vl-load-com");
  }

  get pushesErrorMode(): boolean {
    return this.traits.has("*push-error-using-command*");
  }

  add(source: ParsedSource): void {
    this.entries.set(source, []);
    this.nearestNames.clear();
    for (const node of codeIn(source.forms)) this.noteCode(node);
    for (const node of allNodes(source.forms)) this.noteMention(node);
    if (!source.fault) return;
    // Past a syntax fault, a definition can be found only in the text.
    for (const [, name = ""] of source.text.matchAll(DEFUN_IN_TEXT)) {
      if (!this.definitions.has(name.toLowerCase())) this.note(source, this.variables, name.toLowerCase(), source);
    }
  }

  /** An editor replaces one file at each keystroke, and the others need not be read again. */
  remove(source: ParsedSource): void {
    for (const [index, name, item] of this.entries.get(source) ?? []) {
      const items = index.get(name);
      if (items?.delete(item) && items.size === 0) index.delete(name);
    }
    this.entries.delete(source);
    this.nearestNames.clear();
  }

  defines(name: string): boolean {
    return this.definitions.has(name) || this.variables.has(name);
  }

  /** Whether a function that calls this one, directly or not, has a local of this name. Dynamic scope shares it. */
  inherits(definition: Node, name: string): boolean {
    const binders = this.binders.get(name);
    if (!binders) return false;
    const callees = new Set([nameOf(definition.items[1])]);
    for (const callee of callees) {
      for (const caller of this.mentions.get(callee) ?? []) {
        if (binders.has(caller)) return true;
        if (caller.source === definition.source || callees.size < MOST_CALLERS) callees.add(nameOf(caller.items[1]));
      }
    }
    return false;
  }

  /** The defined function that a misspelt name most likely stands for. */
  nearest(name: string, catalogue: Catalogue): string | undefined {
    if (!this.nearestNames.has(name)) {
      this.nearestNames.set(name, nearestName(name, [...this.definitions.keys(), ...catalogue.names()]));
    }
    return this.nearestNames.get(name);
  }

  private note<Item>(source: SourceText, index: Index<Item>, name: string, item: Item): void {
    const items = index.get(name);
    if (items?.has(item)) return;
    if (items) items.add(item);
    else index.set(name, new Set([item]));
    this.entries.get(source)?.push([index, name, item]);
  }

  private noteName({ source }: Node, index: Index<SourceText>, name: string): void {
    this.note(source, index, name, source);
  }

  private noteCode(node: Node): void {
    if (nameOf(node)) this.noteName(node, this.probed, nameOf(node));
    if (node.items.length === 0) return;
    const head = headOf(node);
    const [, first] = node.items;
    for (const name of namesBoundBy(node)) {
      this.noteName(node, this.variables, name);
      this.note(node.source, this.binders, name, [node, ...ancestorsOf(node)].find(isDefinition) ?? node);
    }
    if (isDefinition(node)) this.note(node.source, this.definitions, nameOf(first), node);
    else if (head === "setq") {
      const isGlobal = ![...ancestorsOf(node)].some(isDefinition);
      for (const name of targetsOf(node).map(nameOf)) {
        this.noteName(node, this.variables, name);
        if (isGlobal) this.noteName(node, this.globals, name);
      }
    } else if (head === "set" || head === "defun-q-list-set") {
      this.noteName(node, this.variables, quotedName(first));
      if (headOf(first) === "read") this.noteName(node, this.traits, "open");
    } else if (head === "boundp") this.noteName(node, this.probed, quotedName(first));
    else if (
      LOADERS.test(head) ||
      /^defun/.test(quotedName(node)) ||
      (head === "eval" && isDefinition(first?.items[1]))
    )
      this.noteName(node, this.traits, "open");
  }

  private noteMention(node: Node): void {
    if (typeof node.value === "string" && /\(\s*defun|^[_.]*(net|app)load$/i.test(node.value))
      this.noteName(node, this.traits, "open");
    const name = nameOf(node);
    if (!name) return;
    if (name === "vl-load-com" || name === "*push-error-using-command*") this.noteName(node, this.traits, name);
    for (let outer = node.parent; outer; outer = outer.parent) {
      if (isDefinition(outer) && outer.items[1] !== node) this.note(node.source, this.mentions, name, outer);
    }
  }
}
