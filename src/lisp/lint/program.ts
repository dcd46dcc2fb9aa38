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
  targetsOf,
} from "../syntax/tree.ts";

/** Matches the calls that can define functions which the linter cannot see. */
const LOADERS = /^(load|autoload|autoarxload|arxload|vl-load-all|vl-(doc|arx)-import|vlax-import-type-library)$/;
/** The most callers in other files to follow, which keeps linting a large library quick. */
const MOST_CALLERS = 50;
const DEFUN_IN_TEXT = /\(\s*defun(?:-q)?\s+([^\s()]+)/gi;

export function* allNodes(nodes: readonly Node[]): Generator<Node> {
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const item of node.items.toReversed()) pending.push(item);
  }
}

/** Returns the name in `'name` or `(function name)`. */
export function quotedName(node: Node | undefined): string {
  return headOf(node) === "quote" || headOf(node) === "function" ? nameOf(node?.items[1]) : "";
}

/** For each name, the forms that it was found in. */
type Index<Item> = Map<string, Set<Item>>;
type Entry = [index: Index<unknown>, name: string, item: unknown];

/** An index of what the files that are linted together define and use. */
export class Program {
  readonly definitions: Index<Node> = new Map();
  /** Names that are assigned or bound somewhere, and so may hold a function. */
  readonly variables: Index<unknown> = new Map();
  /** Variables that are given a value outside any function, and so are meant to be global. */
  readonly globals: Index<unknown> = new Map();
  /** Names whose value is tested, as code does to find out whether a function exists. */
  readonly probed: Index<unknown> = new Map();
  /** The forms that load unseen code, under `open`, and those that name `vl-load-com` or `*push-error-using-command*`. */
  private readonly traits: Index<unknown> = new Map();
  /** For each name, the definitions that mention it. */
  private readonly mentions: Index<Node> = new Map();
  /** For each name, the definitions that bind it, in their own list or in a loop or lambda. */
  private readonly binders: Index<Node> = new Map();
  private readonly nearestNames = new Map<string, string | undefined>();
  /** What each top-level form has put in the indexes, so that it can be taken out again. */
  private readonly entries = new Map<Node, Entry[]>();
  /** The index entries of the form being added. The array also stands for that form in the indexes that hold no nodes. */
  private adding: Entry[] = [];

  constructor(sources: readonly ParsedSource[], known: Iterable<string>) {
    for (const source of sources) this.add(source.forms);
    this.adding = [];
    for (const name of known) this.noteName(this.variables, name.toLowerCase());
    // After a syntax error nothing is parsed, so definitions there are found by searching the text.
    for (const { text } of sources.filter(({ fault }) => fault)) {
      for (const [, name = ""] of text.matchAll(DEFUN_IN_TEXT)) {
        if (!this.definitions.has(name.toLowerCase())) this.noteName(this.variables, name.toLowerCase());
      }
    }
  }

  /** Whether the program may get functions from code that the linter cannot see, as through `load`. */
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

  add(forms: readonly Node[]): void {
    for (const form of forms) {
      this.adding = [];
      this.entries.set(form, this.adding);
      for (const node of codeIn([form])) this.noteCode(node);
      for (const node of allNodes([form])) this.noteMention(node);
    }
    this.nearestNames.clear();
  }

  /** Removes forms from the indexes, so that an editor can replace one form without indexing the others again. */
  remove(forms: readonly Node[]): void {
    for (const form of forms) {
      for (const [index, name, item] of this.entries.get(form) ?? []) {
        const items = index.get(name);
        if (items?.delete(item) && items.size === 0) index.delete(name);
      }
      this.entries.delete(form);
    }
    this.nearestNames.clear();
  }

  defines(name: string): boolean {
    return this.definitions.has(name) || this.variables.has(name);
  }

  /** Whether a function that calls this one, directly or not, has a local of this name. Dynamic scope then shares it. */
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

  /** Returns the defined function that a misspelt name most likely stands for. */
  nearest(name: string, catalogue: Catalogue): string | undefined {
    if (!this.nearestNames.has(name)) {
      this.nearestNames.set(name, nearestName(name, [...this.definitions.keys(), ...catalogue.names()]));
    }
    return this.nearestNames.get(name);
  }

  private note<Item>(index: Index<Item>, name: string, item: Item): void {
    const items = index.get(name);
    if (items?.has(item)) return;
    if (items) items.add(item);
    else index.set(name, new Set([item]));
    this.adding.push([index, name, item]);
  }

  private noteName(index: Index<unknown>, name: string): void {
    this.note(index, name, this.adding);
  }

  private noteCode(node: Node): void {
    if (nameOf(node)) this.noteName(this.probed, nameOf(node));
    if (node.items.length === 0) return;
    const head = headOf(node);
    const [, first] = node.items;
    for (const name of namesBoundBy(node)) {
      this.noteName(this.variables, name);
      this.note(this.binders, name, [node, ...ancestorsOf(node)].find(isDefinition) ?? node);
    }
    if (isDefinition(node)) this.note(this.definitions, nameOf(first), node);
    else if (head === "setq") {
      const isGlobal = ![...ancestorsOf(node)].some(isDefinition);
      for (const name of targetsOf(node).map(nameOf)) {
        this.noteName(this.variables, name);
        if (isGlobal) this.noteName(this.globals, name);
      }
    } else if (head === "set" || head === "defun-q-list-set") {
      this.noteName(this.variables, quotedName(first));
      if (headOf(first) === "read") this.noteName(this.traits, "open");
    } else if (head === "boundp") this.noteName(this.probed, quotedName(first));
    else if (
      LOADERS.test(head) ||
      /^defun/.test(quotedName(node)) ||
      (head === "eval" && isDefinition(first?.items[1]))
    )
      this.noteName(this.traits, "open");
  }

  private noteMention(node: Node): void {
    if (typeof node.value === "string" && /\(\s*defun|^[_.]*(net|app)load$/i.test(node.value))
      this.noteName(this.traits, "open");
    const name = nameOf(node);
    if (!name) return;
    if (name === "vl-load-com" || name === "*push-error-using-command*") this.noteName(this.traits, name);
    for (let outer = node.parent; outer; outer = outer.parent) {
      if (isDefinition(outer) && outer.items[1] !== node) this.note(this.mentions, name, outer);
    }
  }
}
