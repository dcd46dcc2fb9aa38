import { basename, dirname, extname, isAbsolute, relative, sep } from "node:path";
import { catalogue } from "../../autocad/catalogue.ts";
import { readGuessedText } from "../../base/decode.ts";
import { CadproofError } from "../../base/errors.ts";
import { entryOf } from "../../base/lists.ts";
import { binderOf, isAssigned, isTopLevel, symbolsIn } from "../../lisp/analysis/occurrences.ts";
import { Program } from "../../lisp/lint/program.ts";
import { foreignPunctuationIn, type SyntaxFault } from "../../lisp/syntax/diagnosis.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { type RecoveredSource, recoverSource } from "../../lisp/syntax/recovery.ts";
import { tokensOf } from "../../lisp/syntax/tokens.ts";
import { codeIn, headOf, isDefinition, type Node, nameOf, targetsOf } from "../../lisp/syntax/tree.ts";
import { isLispFile } from "./files.ts";

export interface Command {
  name: string;
  definition: Node;
  source: RecoveredSource;
}

/** The code that a command can reach. */
export interface ReachableCode {
  /** The command's functions, and the top-level forms that set the variables which it takes from other files. */
  forms: Set<Node>;
  /** The forms that lie in other files, each with the name that the command needs it for. */
  borrowed: Map<Node, string>;
}

const WIDE_SPACE = "\u3000";

/** Returns a file's name as Lisp wrote it, without its folder and in lower case. */
export const plainName = (path: string): string => basename(path.replaceAll("\\", "/")).toLowerCase();
export const stemOf = (path: string): string => plainName(path).replace(/\.\w+$/, "");

/** Rewrites full-width punctuation so that our reader, which refuses it, takes it as part of a name, as AutoCAD does. */
function asAutocadReads(text: string): string {
  const parts: string[] = [];
  let copied = 0;
  for (const token of tokensOf(text)) {
    if (!foreignPunctuationIn(text, token)) continue;
    const plain = text.slice(token.start, token.end).replace(/[^\p{L}\p{ASCII}]/gu, "_");
    parts.push(text.slice(copied, token.start), plain);
    copied = token.end;
  }
  return parts.join("") + text.slice(copied);
}

/** This many uses of undefined functions with one prefix, counted once for each file, suggest an installed application. */
const USES_OF_AN_APPLICATION = 5;

/** Returns the prefix of a function's name, such as `dos_`, or the whole name if it has none. */
const familyOf = (name: string): string => /^[^-_:]+[-_:]/.exec(name)?.[0] ?? name;

function addTo<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  if (!map.get(key)?.push(item)) map.set(key, [item]);
}

/** Returns the candidate whose folder is nearest to `from`. */
function nearest<Item>(from: string, items: readonly Item[], pathOf: (item: Item) => string): Item | undefined {
  const distanceOf = (item: Item): number => relative(dirname(from), pathOf(item)).split(sep).length;
  return items.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0];
}

/** A folder of routines. An office has all of it on the support path, so its files may use each other's functions. */
export class Library {
  readonly folder: string;
  readonly sources = new Map<string, RecoveredSource>();
  /** The files that could not be read, each with its error. */
  readonly unreadable = new Map<string, CadproofError>();
  /** The first full-width or typographic character of each file that has one. */
  readonly punctuationFaults = new Map<string, SyntaxFault>();
  readonly program = new Program([], []);
  readonly commands: Command[] = [];
  /** The definitions that exist as soon as their file is loaded, by name. */
  readonly functions = new Map<string, Node[]>();
  private readonly textsWithWideSpaces = new Map<string, string>();
  private readonly globals = new Map<string, Node[]>();
  private readonly pathsByName = new Map<string, string[]>();
  private families: Map<string, string[]> | undefined;
  private readonly symbols = new WeakMap<object, Map<string, Node[]>>();

  constructor(folder: string, paths: readonly string[]) {
    this.folder = folder;
    for (const path of paths) addTo(this.pathsByName, plainName(path), path);
    for (const path of paths.filter(isLispFile)) {
      try {
        const { text } = readGuessedText(path);
        const source = recoverSource(asAutocadReads(text), path);
        const fault = source.text === text ? undefined : parseSource(text, path).fault;
        if (text.includes(WIDE_SPACE)) this.textsWithWideSpaces.set(path, text);
        if (fault) this.punctuationFaults.set(path, fault);
        this.add(source);
      } catch (error) {
        if (!(error instanceof CadproofError)) throw error;
        this.unreadable.set(path, error);
      }
    }
  }

  /** Finds the library's file of this name, wherever the code expected it to be. */
  fileNamed(path: string, from: string): string | undefined {
    return nearest(from, this.pathsByName.get(plainName(path)) ?? [], (found) => found);
  }

  /** Returns a file's path as reports show it: relative to the library's folder, with `/`. */
  shortPath(path: string): string {
    return isAbsolute(path) ? relative(this.folder, path).replaceAll(sep, "/") : path;
  }

  /** Whether an undefined function shares its prefix with many others, as those of an installed application do. */
  private isFromElsewhere(name: string): boolean {
    if (!this.families) {
      this.families = new Map();
      for (const called of [...this.sources.values()].flatMap((source) => this.undefinedCallsIn(source)))
        addTo(this.families, familyOf(called), called);
    }
    return (this.families.get(familyOf(name))?.length ?? 0) >= USES_OF_AN_APPLICATION;
  }

  /** Whether a file is written for an installed application, any of whose functions it may call. */
  usesApplication(source: RecoveredSource): boolean {
    return this.undefinedCallsIn(source).some((name) => this.isFromElsewhere(name));
  }

  /** Lists the functions that a file calls, and that neither AutoCAD nor the library has. */
  private undefinedCallsIn({ forms }: RecoveredSource): string[] {
    const called = [...new Set(codeIn(forms).map(headOf))];
    return called.filter((name) => name && !this.program.defines(name) && !catalogue.builtin(name));
  }

  /** Whether a form holds a full-width space. We have no record of whether AutoCAD takes one for a space or a name. */
  hasWideSpace({ source, start, end }: Node): boolean {
    return this.textsWithWideSpaces.get(source.file)?.slice(start, end).includes(WIDE_SPACE) ?? false;
  }

  hasFileEndingIn(extension: string): boolean {
    return [...this.pathsByName.keys()].some((name) => extname(name) === extension);
  }

  /** Collects every symbol in a form or a file, by name. */
  symbolsOf(holder: Node | { forms: Node[] }): Map<string, Node[]> {
    return entryOf(this.symbols, holder, () => symbolsIn("forms" in holder ? holder.forms : [holder]));
  }

  /** Finds the code that a command can reach. `withLoading` adds what its file runs as it loads. */
  reachableFrom({ definition, source }: Command, withLoading = true): ReachableCode {
    const forms = new Set([definition, ...source.forms.filter((form) => withLoading && !isDefinition(form))]);
    const borrowed = new Map<Node, string>();
    for (const form of forms) {
      for (const [name, places] of this.symbolsOf(form)) {
        const provider = this.providerOf(name, places, source);
        if (!provider) continue;
        forms.add(provider);
        if (provider.source !== source) borrowed.set(provider, name);
      }
    }
    return { forms, borrowed };
  }

  private providerOf(name: string, places: readonly Node[], source: RecoveredSource): Node | undefined {
    const free = places.filter((place) => !binderOf(place));
    const [first] = free;
    if (!first) return undefined;
    const definitions = [...(this.program.definitions.get(name) ?? [])];
    const own = definitions.findLast((each) => each.source === source);
    if (own) return own;
    if (catalogue.builtin(name) || catalogue.constant(name) !== undefined) return undefined;
    const isCalled = free.some(
      (place) => place.parent?.items[0] === place || /^(quote|function)$/.test(headOf(place.parent)),
    );
    const isOwnVariable = this.symbolsOf(source)
      .get(name)
      ?.some((place) => isAssigned(place) || binderOf(place));
    const functions = isCalled ? this.functions.get(name) : undefined;
    const candidates = functions ?? (isOwnVariable || free.some(isAssigned) ? [] : (this.globals.get(name) ?? []));
    const sameFile = candidates.findLast((each) => each.source === first.source);
    return sameFile ?? nearest(source.file, candidates, (each) => each.source.file);
  }

  private add(source: RecoveredSource): void {
    this.sources.set(source.file, source);
    this.program.add(source.forms);
    const commands = new Map<string, Command>();
    for (const node of codeIn(source.forms)) {
      if (headOf(node) === "setq" && isTopLevel(node))
        for (const target of targetsOf(node)) addTo(this.globals, nameOf(target), node);
      const name = isDefinition(node) ? nameOf(node.items[1]) : "";
      if (name && isTopLevel(node)) addTo(this.functions, name, node);
      if (/^c:./.test(name)) commands.set(name, { name: name.slice(2).toUpperCase(), definition: node, source });
    }
    this.commands.push(...commands.values());
  }
}
