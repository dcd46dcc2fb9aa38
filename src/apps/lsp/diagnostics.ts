import { type Diagnostic, DiagnosticSeverity, type Range } from "vscode-languageserver";
import { catalogue } from "../../autocad/catalogue.ts";
import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { FileLinter } from "../../lisp/lint/file-linter.ts";
import { ancestorsOf, headOf, isDefinition, type Node, nameOf, targetsOf, textOf } from "../../lisp/syntax/tree.ts";
import type { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** After this pause in typing, the other files that an edit can affect are linted again. */
const PAUSE_MILLISECONDS = 250;

export interface Remark {
  finding: Finding;
  node: Node | undefined;
  diagnostic: Diagnostic;
}

function rangeOf(file: SourceFile, finding: Finding, node: Node | undefined): Range {
  if (!node) return file.lineRange(finding.line ?? 1);
  const [head] = node.items;
  return file.range(head && headOf(node) !== "quote" && head.items.length === 0 ? head : node);
}

/** What `cadproof lint` says of a file. Forms whose brackets are a guess get only the syntax error. */
export function lint(workspace: Workspace, file: SourceFile): { linter: FileLinter; remarks: Remark[] } {
  const linter = new FileLinter(file.source, workspace.program, { catalogue, target: workspace.target });
  const remarks = linter.findings().flatMap((finding): Remark[] => {
    const node = linter.nodes.get(finding);
    if (node && file.source.damaged.has([...ancestorsOf(node)].at(-1) ?? node)) return [];
    const diagnostic = {
      range: rangeOf(file, finding, node),
      severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      code: finding.kind,
      source: "cadproof",
      message: `${finding.message}\n${finding.suggestion}`.trimEnd(),
    };
    return [{ finding, node, diagnostic }];
  });
  return { linter, remarks };
}

function diagnosticsOf(workspace: Workspace, file: SourceFile): Diagnostic[] {
  const found = lint(workspace, file).remarks.map(({ diagnostic }) => diagnostic);
  if (!file.misreadAs) return found;
  const start = file.source.text.indexOf("\ufffd");
  const range = file.range({ start, end: start + 1 });
  const message = messages().editor.misread(file.misreadAs);
  return [{ range, severity: DiagnosticSeverity.Error, code: "encoding", source: "cadproof", message }, ...found];
}

/** What other files see of this one: each function with its arguments, and each global variable. */
function exportsOf(file: SourceFile | undefined): Set<string> {
  return new Set(
    (file?.source.forms ?? []).flatMap((form) => {
      const [, name, parameters] = form.items;
      if (isDefinition(form)) return `${nameOf(name)} ${parameters ? textOf(parameters) : ""}`;
      return headOf(form) === "setq" ? targetsOf(form).map(nameOf) : [];
    }),
  );
}

/** Keeps the editor's list of problems current, one file at a time, so that requests are answered in between. */
export class DiagnosticsPublisher {
  private readonly workspace: Workspace;
  private readonly send: (uri: string, diagnostics: Diagnostic[]) => void;
  private readonly waiting = new Set<string>();
  /** What was last sent for each file that has problems. */
  private readonly shown = new Map<string, string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(workspace: Workspace, send: (uri: string, diagnostics: Diagnostic[]) => void) {
    this.workspace = workspace;
    this.send = send;
  }

  /** Takes the editor's new text, and says at once what is wrong with it. */
  edit(uri: string, text: string): void {
    const { workspace } = this;
    const { isOpen, loadsActivex } = workspace.program;
    const before = exportsOf(workspace.file(uri));
    const file = workspace.edit(uri, text);
    this.publish(uri, true);
    const after = exportsOf(file);
    const changed = [...before, ...after].filter((entry) => before.has(entry) !== after.has(entry));
    const names = changed.map((entry) => entry.split(" ", 1)[0] ?? "");
    const affectsAll = isOpen !== workspace.program.isOpen || loadsActivex !== workspace.program.loadsActivex;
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

  private publish(uri: string, evenIfSame: boolean): void {
    this.waiting.delete(uri);
    const file = this.workspace.file(uri);
    const diagnostics = file ? diagnosticsOf(this.workspace, file) : [];
    const text = JSON.stringify(diagnostics);
    if (evenIfSame || text !== (this.shown.get(uri) ?? "[]")) this.send(uri, diagnostics);
    if (diagnostics.length > 0) this.shown.set(uri, text);
    else this.shown.delete(uri);
  }
}
