import { type CodeAction, CodeActionKind, type Range, type TextEdit } from "vscode-languageserver";
import { catalogue } from "../../autocad/catalogue.ts";
import { messages } from "../../base/messages/messages.ts";
import { occurrencesOf } from "../../lisp/analysis/occurrences.ts";
import { tokensOf } from "../../lisp/syntax/tokens.ts";
import { contains, headOf, type Node, nameOf, parameterListOf, textOf } from "../../lisp/syntax/tree.ts";
import { diagnosticOf, lint, type Remark } from "./diagnostics.ts";
import type { SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

interface Fix {
  title: string;
  edits: TextEdit[];
}

const TYPOGRAPHIC: Readonly<Record<string, string>> = { "“": '"', "”": '"', "‘": "'", "’": "'" };

const replacement = (file: SourceFile, start: number, end: number, newText: string): TextEdit => ({
  range: file.range({ start, end }),
  newText,
});

function declare(file: SourceFile, parameters: Node, variables: readonly Node[]): Fix {
  const names = variables.map(textOf).join(" ");
  const title = messages().editor.declareLocal(names);
  const last = parameters.items.at(-1);
  if (!last) return { title, edits: [replacement(file, parameters.start, parameters.end, `(/ ${names})`)] };
  const slash = parameters.items.some((item) => nameOf(item) === "/") ? "" : " /";
  return { title, edits: [replacement(file, last.end, last.end, `${slash} ${names}`)] };
}

/**
 * Offers quick fixes that declare variables as local, one for each. If several are used nowhere else in the file, a first fix
 * declares all of those; making any other local could hide it from code that needs it.
 */
function declarations(workspace: Workspace, file: SourceFile, definition: Node, variables: Node[]): Fix[] {
  const parameters = parameterListOf(definition);
  if (!parameters) return [];
  const own = variables.filter((variable) =>
    occurrencesOf(variable, [workspace.fileOf(definition)]).every((place) => contains(definition, place)),
  );
  const groups = [...(own.length > 1 ? [own] : []), ...variables.map((variable) => [variable])];
  return groups.map((group) => declare(file, parameters, group));
}

function respelling(workspace: Workspace, file: SourceFile, call: Node): Fix[] {
  const name = call.items[/^(quote|function)$/.test(headOf(call)) ? 1 : 0];
  const meant = name && workspace.program.nearest(nameOf(name), catalogue);
  if (!name || !meant) return [];
  return [{ title: messages().editor.changeTo(meant), edits: [replacement(file, name.start, name.end, meant)] }];
}

/** Offers a quick fix that replaces full-width punctuation in one line's code. Strings and comments keep theirs. */
function plainPunctuation(file: SourceFile, line: number): Fix[] {
  const { text } = file.source;
  const edits: TextEdit[] = [];
  let isProse = false;
  for (const token of tokensOf(text)) {
    if (token.line > line) break;
    for (let at = token.start; token.line === line && token.kind === "word" && at < token.end; at++) {
      const character = text.charAt(at);
      const plain = TYPOGRAPHIC[character] ?? character.normalize("NFKC");
      if (plain === character || !/^[()"'; ]$/.test(plain) || (isProse && plain !== '"')) continue;
      edits.push(replacement(file, at, at + 1, plain));
      if (plain === ";") return [{ title: messages().editor.usePlainPunctuation, edits }];
      if (plain === '"') isProse = !isProse;
    }
  }
  return edits.length > 0 ? [{ title: messages().editor.usePlainPunctuation, edits }] : [];
}

function loadActivex(file: SourceFile): Fix {
  const { forms, text } = file.source;
  const start = forms[0]?.start ?? 0;
  const line = `(vl-load-com)${text.includes("\r\n") ? "\r\n" : "\n"}`;
  // The insertion goes above the comments that precede a function, since they describe it.
  const at = start - (/(^[ \t]*;(?!\|).*\r?\n)*[ \t]*$(?![\s\S])/m.exec(text.slice(0, start))?.[0].length ?? 0);
  const place = text.slice(at, start).includes("|;") ? start : at;
  return { title: messages().editor.addLoadCom, edits: [replacement(file, place, place, line)] };
}

export function quickFixes(workspace: Workspace, file: SourceFile, range: Range): CodeAction[] {
  const isAsked = ({ start, end }: Range): boolean => start.line <= range.end.line && end.line >= range.start.line;
  const forms = file.source.forms.filter((form) => isAsked(file.range(form)));
  const { linter, remarks } = lint(workspace, file, forms);
  const fixesOf = ({ finding, node }: Remark): Fix[] => {
    if (!node) return finding.kind === "syntax" ? plainPunctuation(file, finding.line ?? 1) : [];
    if (finding.kind === "unknown-function") return respelling(workspace, file, node);
    if (finding.kind === "fragile" && node === linter.firstActivexCall) return [loadActivex(file)];
    if (finding.kind !== "state-leak") return [];
    const leak = [...linter.leaks].find(([, variables]) => variables.get(nameOf(node)) === node);
    return leak ? declarations(workspace, file, leak[0], [...leak[1].values()]) : [];
  };
  return remarks.flatMap((remark) => {
    const diagnostic = diagnosticOf(file, remark);
    const action = { kind: CodeActionKind.QuickFix, diagnostics: [diagnostic] };
    const fixes = isAsked(diagnostic.range) ? fixesOf(remark) : [];
    return fixes.map(({ title, edits }) => ({ title, ...action, edit: { changes: { [file.uri]: edits } } }));
  });
}
