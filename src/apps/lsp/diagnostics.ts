import { type Diagnostic, DiagnosticSeverity, type Range } from "vscode-languageserver";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { topFormOf } from "../../lisp/analysis/occurrences.ts";
import { FileLinter } from "../../lisp/lint/file-linter.ts";
import { headOf, isDefinition, type Node, nameOf, targetsOf } from "../../lisp/syntax/tree.ts";
import type { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** After this pause in typing, the other files that an edit can affect are linted again. */
const PAUSE_MILLISECONDS = 250;

/** The longest file, in characters, that is linted whole at each edit. A longer one gets only its edited forms linted at once. */
const LONGEST_LINTED_WHOLE = 40_000;

/** A finding, and the form or word that it is about. */
export interface Remark {
  finding: Finding;
  node: Node | undefined;
}

function rangeOf(file: SourceFile, { finding, node }: Remark): Range {
  if (!node) return file.lineRange(finding.line ?? 1);
  const [head] = node.items;
  return file.range(head && headOf(node) !== "quote" && head.items.length === 0 ? head : node);
}

export function diagnosticOf(file: SourceFile, remark: Remark): Diagnostic {
  const { severity, kind, message, suggestion } = remark.finding;
  return {
    range: rangeOf(file, remark),
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: kind,
    source: "cadproof",
    message: `${message}\n${suggestion}`.trimEnd(),
  };
}

/** Lints a file's forms as `cadproof lint` does. A form with unbalanced brackets gets only the syntax error. */
export function lint(
  { program, target }: Workspace,
  { source, catalogue }: SourceFile,
  forms: readonly Node[],
): { linter: FileLinter; remarks: Remark[] } {
  const linter = new FileLinter(source, program, { catalogue, target });
  const findings = linter.findings(forms.filter((form) => !source.damaged.has(form)));
  return { linter, remarks: findings.map((finding) => ({ finding, node: linter.nodes.get(finding) })) };
}

function encodingDiagnostics(file: SourceFile): Diagnostic[] {
  if (!file.misreadAs) return [];
  const start = file.source.text.indexOf("\ufffd");
  const range = file.range({ start, end: start + 1 });
  const message = messages().editor.misread(file.misreadAs);
  return [{ range, severity: DiagnosticSeverity.Error, code: "encoding", source: "cadproof", message }];
}

/** Lists what these forms define for other code: each function with its arguments, and each global variable. */
function exportsOf(forms: readonly Node[]): Map<string, string> {
  return new Map(
    forms.flatMap((form): [string, string][] => {
      const [, name, parameters] = form.items;
      if (isDefinition(form)) return [[nameOf(name), parameters?.items.map(nameOf).join(" ") ?? ""]];
      return headOf(form) === "setq" ? targetsOf(form).map((target) => [nameOf(target), "="]) : [];
    }),
  );
}

/** Keeps the editor's list of problems current, one file at a time, so that requests are answered in between. */
export class DiagnosticsPublisher {
  private readonly waiting = new Set<string>();
  /** The diagnostics that were last sent for each file that has problems. */
  private readonly shown = new Map<string, string>();
  private readonly remarks = new WeakMap<SourceFile, Remark[]>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly send: (uri: string, diagnostics: Diagnostic[]) => void,
  ) {}

  /** Takes a file's new text from the editor, and publishes its problems at once. */
  edit(uri: string, text: string): void {
    const { workspace } = this;
    const { isOpen, loadsActivex } = workspace.program;
    const { file, removed, added } = workspace.edit(uri, text);
    const [before, after] = [exportsOf(removed), exportsOf(added)];
    const names = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
    const affectsAll = isOpen !== workspace.program.isOpen || loadsActivex !== workspace.program.loadsActivex;
    if (affectsAll || text.length <= LONGEST_LINTED_WHOLE) this.publish(file.uri, true);
    else {
      const users = names.flatMap((name) => file.symbols.get(name) ?? []).map(topFormOf);
      this.publish(file.uri, true, new Set([...added, ...users]));
      this.waiting.add(file.uri);
    }
    for (const other of workspace.files) {
      if (other === file) continue;
      if (affectsAll || names.some((name) => other.symbols.has(name))) this.waiting.add(other.uri);
    }
    this.schedule(PAUSE_MILLISECONDS);
  }

  refreshAll(): void {
    for (const uri of [...this.shown.keys(), ...this.workspace.files.map((file) => file.uri)]) this.waiting.add(uri);
    this.schedule(0);
  }

  private schedule(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const [uri] = this.waiting;
      if (uri === undefined) return;
      this.publish(uri, false);
      this.schedule(0);
    }, milliseconds);
  }

  /** Lints the `touched` forms, and reuses the earlier results for the rest. With no `touched`, it lints the whole file. */
  private remarksOn(file: SourceFile, touched?: ReadonlySet<Node>): Remark[] {
    const earlier = touched && this.remarks.get(file);
    const { forms } = file.source;
    const kept = new Set(earlier && forms.filter((form) => !touched.has(form)));
    const linted = forms.filter((form) => !kept.has(form));
    const remarks = [
      ...(earlier ?? []).filter(({ node }) => node && kept.has(topFormOf(node))),
      ...lint(this.workspace, file, linted).remarks,
    ];
    this.remarks.set(file, remarks);
    return remarks;
  }

  private publish(uri: string, evenIfSame: boolean, touched?: ReadonlySet<Node>): void {
    this.waiting.delete(uri);
    const file = this.workspace.file(uri);
    const diagnostics = file
      ? [...encodingDiagnostics(file), ...this.remarksOn(file, touched).map((remark) => diagnosticOf(file, remark))]
      : [];
    const text = JSON.stringify(diagnostics);
    if (evenIfSame || text !== (this.shown.get(uri) ?? "[]")) this.send(uri, diagnostics);
    if (diagnostics.length > 0) this.shown.set(uri, text);
    else this.shown.delete(uri);
  }
}
