import type { Location, Position, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { catalogue } from "../../autocad/catalogue.ts";
import { symbolsIn } from "../../lisp/analysis/occurrences.ts";
import type { Builtin } from "../../lisp/builtins.ts";
import type { Catalogue } from "../../lisp/catalogue.ts";
import { EditedSource, type FormChanges } from "../../lisp/syntax/edited-source.ts";
import { isDefinition, type Node, nameOf } from "../../lisp/syntax/tree.ts";
import { CHECK_FUNCTIONS } from "../../verify/run/check-script.ts";

const CHECKERS = new Map<string, Builtin>(
  Object.entries(CHECK_FUNCTIONS).map(([name, count]) => [name, { min: count, max: count, run: () => null }]),
);

/** The built-ins with the functions of verify.lsp added. Only their numbers of arguments are used; nothing runs them. */
const WITH_CHECK_FUNCTIONS: Catalogue = {
  builtin: (name) => CHECKERS.get(name) ?? catalogue.builtin(name),
  constant: (name) => catalogue.constant(name),
  names: () => [...CHECKERS.keys(), ...catalogue.names()],
};

/** The Lisp syntax at the cursor's position in a file. */
export interface Cursor {
  offset: number;
  /** The innermost list around the cursor. */
  list: Node | undefined;
  /** The word or string that the cursor touches. */
  atom: Node | undefined;
  /** The index of the item in `list` that the cursor is on, or would start. */
  index: number;
  inComment: boolean;
}

/** One Lisp file, with the editor's text if the file is open, and otherwise the text on disk. */
export class SourceFile {
  /** The file's URI as the editor spells it, once the editor has opened it. */
  uri: string;
  readonly source: EditedSource;
  /** The file's own encoding, if the editor has opened it in another one. */
  misreadAs: string | undefined;
  private document = TextDocument.create("", "", 0, "");
  private index: Map<string, Node[]> | undefined;

  constructor(uri: string) {
    this.uri = uri;
    this.source = new EditedSource(uri);
  }

  /** The built-ins that this file may call. A task's verify.lsp has more than other files. */
  get catalogue(): Catalogue {
    const definesHook = this.source.forms.some((form) => isDefinition(form) && nameOf(form.items[1]).startsWith("v:"));
    return definesHook ? WITH_CHECK_FUNCTIONS : catalogue;
  }

  update(text: string): FormChanges {
    this.document = TextDocument.create(this.uri, "autolisp", 0, text);
    this.index = undefined;
    return this.source.update(text);
  }

  get symbols(): ReadonlyMap<string, readonly Node[]> {
    this.index ??= symbolsIn(this.source.forms);
    return this.index;
  }

  range({ start, end }: { start: number; end: number }): Range {
    return { start: this.document.positionAt(start), end: this.document.positionAt(end) };
  }

  location(node: Node): Location {
    return { uri: this.uri, range: this.range(node) };
  }

  /** Returns the range of a line, counted from 1, without the white space around it. */
  lineRange(line: number): Range {
    const start = this.document.offsetAt({ line: line - 1, character: 0 });
    const text = this.source.text.slice(start, this.document.offsetAt({ line, character: 0 })).trimEnd();
    return this.range({ start: start + text.length - text.trimStart().length, end: start + text.length });
  }

  cursor(position: Position): Cursor {
    const offset = this.document.offsetAt(position);
    const { text, forms, unclosed } = this.source;
    const holds = (node: Node): boolean => {
      const isDelimited = text[node.start] === "(" || text[node.start] === '"';
      if (!isDelimited) return node.start <= offset && offset <= node.end;
      return node.start < offset && (offset < node.end || (offset === node.end && unclosed.has(node)));
    };
    let list: Node | undefined;
    for (let items = forms; ; ) {
      const inner = items.findLast(holds);
      if (inner && (text[inner.start] === "(" || inner.items.length > 0)) {
        list = inner;
        items = inner.tail ? [...inner.items, inner.tail] : inner.items;
        continue;
      }
      const index = inner ? items.indexOf(inner) : items.filter(({ end }) => end <= offset).length;
      const gap = inner ? "" : text.slice(items[index - 1]?.end ?? list?.start ?? 0, offset);
      const inComment = /;/.test(gap.replace(/;\|[\s\S]*?\|;|;(?!\|)[^\r\n]*[\r\n]/g, ""));
      return { offset, list, atom: inner, index, inComment };
    }
  }

  /** Returns the symbol at a position, even one inside a string of code that a dialog runs. */
  symbolAt(position: Position): Node | undefined {
    const { atom, offset } = this.cursor(position);
    if (typeof atom?.value !== "string") return nameOf(atom) ? atom : undefined;
    return [...this.symbols.values()].flat().find(({ start, end }) => start <= offset && offset <= end);
  }
}
