// Finds the problems of a library of routines that show without running it.

import { catalogue } from "../../autocad/catalogue.ts";
import { SUPPORT_FILES } from "../../autocad/names/support-files.ts";
import { entryOf } from "../../base/lists.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Target } from "../../base/target.ts";
import { isTopLevel } from "../../lisp/analysis/occurrences.ts";
import { FileLinter } from "../../lisp/lint/file-linter.ts";
import type { ParsedSource } from "../../lisp/syntax/reader.ts";
import type { RecoveredSource } from "../../lisp/syntax/recovery.ts";
import { ancestorsOf, codeIn, headOf, isDefinition, locationOf, type Node, nameOf } from "../../lisp/syntax/tree.ts";
import { missingFile, notTried } from "./blame.ts";
import { type Command, type Library, plainName, type ReachableCode, stemOf } from "./library.ts";
import type { HealthFinding } from "./types.ts";

/** The functions that load a file, each with the extensions that it tries. */
const LOADERS: Readonly<Record<string, string[]>> = {
  load: [".lsp", ".vlx", ".fas"],
  autoload: [".lsp", ".vlx", ".fas"],
  "vl-load-all": [".lsp", ".vlx", ".fas"],
  load_dialog: [".dcl"],
};
const MOST_PLACES_NAMED = 5;

/** A finding, and the form that it is in. */
type Remark = readonly [HealthFinding, Node | undefined];

/** Lists the file names in calls of `load` and the like, each with the library's file if it has one. */
function loadsIn(library: Library, { forms, file }: ParsedSource): { call: Node; name: string; found?: string }[] {
  return codeIn(forms).flatMap((call) => {
    const extensions = Object.hasOwn(LOADERS, headOf(call)) ? LOADERS[headOf(call)] : undefined;
    const argument = call.items[1];
    const name = (headOf(argument) === "findfile" ? argument?.items[1] : argument)?.value;
    if (!extensions || typeof name !== "string") return [];
    const candidates = [name, ...extensions.map((extension) => name + extension)];
    if (candidates.some((candidate) => SUPPORT_FILES.has(plainName(candidate)))) return [];
    return { call, name, found: candidates.map((candidate) => library.fileNamed(candidate, file)).find(Boolean) };
  });
}

const filesOf = ({ forms }: ReachableCode): Set<string> => new Set([...forms].map(({ source }) => source.file));
const isReached = (node: Node, { forms }: ReachableCode): boolean =>
  [node, ...ancestorsOf(node)].some((outer) => forms.has(outer));

export class LibraryReader {
  private readonly remarks = new Map<string, Remark[]>();

  constructor(
    private readonly library: Library,
    private readonly target: Target,
  ) {}

  /** Lists the faults, dangerous calls and missing files in the code that a command can reach, and what it needs loaded. */
  about(command: Command, reach: ReachableCode): HealthFinding[] {
    const files = filesOf(reach);
    const found = this.remarksIn(reach).map(([finding]) => finding);
    const reached = loadsIn(this.library, command.source).filter(({ call }) => isReached(call, reach));
    const loaded = new Set(reached.map(({ name }) => stemOf(name)));
    const needed = [...files].filter((file) => file !== command.source.file && !loaded.has(stemOf(file)));
    const needs = needed.map((file): HealthFinding => {
      const names = [...reach.borrowed].filter(([form]) => form.source.file === file).map(([, name]) => name);
      const text = messages().editor.needsFile(
        this.library.shortPath(file),
        names.slice(0, MOST_PLACES_NAMED).join(", "),
      );
      return { kind: "needs", severity: "warning", ...text };
    });
    return [...found, ...needs, ...this.duplicate(nameOf(command.definition.items[1]))];
  }

  /** Whether a call of the command could meet a fault. The commands that it defines, and its `*error*`, do not count. */
  hasFaults(command: Command): boolean {
    const isApart = (form: Node): boolean =>
      form !== command.definition &&
      isDefinition(form) &&
      !isTopLevel(form) &&
      /^(c:|\*error\*$)/.test(nameOf(form.items[1]));
    return this.remarksIn(this.library.reachableFrom(command, false)).some(
      ([{ kind, severity }, node]) =>
        (kind === "unknown-function" || (severity === "error" && kind !== "unsupported")) &&
        !(node && [...ancestorsOf(node)].some(isApart)),
    );
  }

  /** Returns a finding if the target CAD release has no AutoLISP at all. */
  lackOfLisp({ source }: Command): HealthFinding | undefined {
    return this.remarksOn(source.file).find(([{ kind }, node]) => kind === "version" && !node)?.[0];
  }

  /** Lists the names that are defined twice, and every file's syntax errors, dangerous calls and missing files. */
  aboutLibrary(): HealthFinding[] {
    const { unreadable, sources, functions } = this.library;
    const isListed = ({ kind }: HealthFinding): boolean => ["syntax", "unsafe", "missing-file"].includes(kind);
    return [
      ...[...unreadable].map(([file, { message, suggestion }]) => ({ ...notTried(message, { file }), suggestion })),
      ...[...sources.keys()].flatMap((file) => this.remarksOn(file).map(([finding]) => finding)).filter(isListed),
      ...[...functions.keys()].flatMap((name) => this.duplicate(name)),
    ];
  }

  private duplicate(name: string): HealthFinding[] {
    const definitions = this.library.functions.get(name) ?? [];
    const [, second] = definitions;
    if (!second) return [];
    const places = definitions
      .slice(0, MOST_PLACES_NAMED)
      .map(({ source, line }) => `${this.library.shortPath(source.file)}:${line}`);
    const text = messages().editor.definedTwice(name, definitions.length, places.join(", "));
    return [{ kind: "duplicate", severity: "warning", ...text, ...locationOf(second) }];
  }

  private remarksIn(reach: ReachableCode): Remark[] {
    return [...filesOf(reach)]
      .flatMap((file) => this.remarksOn(file))
      .filter(([, node]) => node && isReached(node, reach));
  }

  private remarksOn(file: string): Remark[] {
    const source = this.library.sources.get(file);
    return source ? entryOf(this.remarks, file, () => this.read(source)) : [];
  }

  private read(source: RecoveredSource): Remark[] {
    const { library, target } = this;
    const linter = new FileLinter(source, library.program, { catalogue, target });
    const linted = linter
      .findings(source.forms.filter((form) => !source.damaged.has(form)))
      .map((finding): Remark => [finding, linter.nodes.get(finding)])
      // The linter calls `load` unsafe. Here every loaded file is checked too, so that finding is dropped.
      .filter(([{ kind }, node]) => kind !== "unsafe" || headOf(node) !== "load")
      .filter(
        ([{ kind, severity }]) => severity === "error" || ["unsafe", "unknown-function", "version"].includes(kind),
      );
    const punctuation = library.punctuationFaults.get(source.file);
    if (punctuation) {
      const { message, suggestion, line } = punctuation;
      linted.push([{ kind: "syntax", severity: "warning", message, suggestion, file: source.file, line }, undefined]);
    }
    const missing = loadsIn(library, source).filter(({ found }) => !found);
    return [...linted, ...missing.map(({ call, name }): Remark => [missingFile(name, call, "warning"), call])];
  }
}
