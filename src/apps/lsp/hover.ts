import { type Hover, MarkupKind, type Position, type SignatureHelp } from "vscode-languageserver";
import { catalogue } from "../../autocad/catalogue.ts";
import { messages } from "../../base/messages/messages.ts";
import { schemaFor } from "../../drawing/objects/index.ts";
import { HIGHEST_CODE, kindOfCode } from "../../formats/group-codes.ts";
import { binderOf } from "../../lisp/analysis/occurrences.ts";
import { prin1 } from "../../lisp/printer.ts";
import { ancestorsOf, functionAround, headOf, type Node, nameOf, textOf } from "../../lisp/syntax/tree.ts";
import { entityTypesAround, isCommandCall, isGroupCode, memberKindAt, namesCommand, namesVariable } from "./context.ts";
import { commandUsage, functionUsage, type Usage, usageLabel, variableSummary } from "./reference.ts";
import type { Cursor, SourceFile } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** The content of a hover: a line of code, then paragraphs of plain text. */
type Explanation = [code: string, ...notes: string[]];

/** Escapes Markdown, so that a comment shown in a hover does not turn into links or pictures. */
const asPlainText = (text: string): string => text.replace(/[\\`*_[\]<>#|&~]/g, "\\$&").replaceAll("\n", "  \n");

export function markdownOf([code, ...notes]: Explanation): { kind: MarkupKind; value: string } {
  const fence = "`".repeat(Math.max(3, ...(code.match(/`+/g) ?? []).map((run) => run.length + 1)));
  const value = [`${fence}autolisp\n${code}\n${fence}`, ...notes.map(asPlainText)].join("\n\n");
  return { kind: MarkupKind.Markdown, value };
}

export const explainUsage = (usage: Usage | undefined): Explanation | undefined =>
  usage && [usageLabel(usage), ...usage.notes];

/** Explains a DXF group code: its general meaning, and then its meaning in each type that the nearby code names. */
function explainGroup(node: Node, code: number): Explanation | undefined {
  const words = messages().editor;
  const [, meaning] = words.groupCodes.findLast(([first]) => first <= code) ?? [];
  if (!meaning || code > HIGHEST_CODE) return undefined;
  const inTypes = entityTypesAround(node).flatMap((type) => {
    const props = Object.entries(schemaFor(type)?.props ?? {}).filter(([, { codes }]) => codes.includes(code));
    const exact = props.filter(([, { codes, derived }]) => codes[0] === code && !derived);
    const names = (exact.length > 0 ? exact : props).map(([name, { mask }]) => (mask ? `${name} (${mask})` : name));
    return names.length > 0 ? [`${type}: ${names.join(", ")}`] : [];
  });
  const holds = code < 0 ? [] : [words.groupHolds(words.valueTypes[kindOfCode(code)])];
  return [`(${code} . …)`, meaning, ...inTypes, ...holds];
}

function explain(workspace: Workspace, file: SourceFile, cursor: Cursor, node: Node): Explanation | undefined {
  const { value } = node;
  if (typeof value === "number") return isGroupCode(cursor) ? explainGroup(node, value) : undefined;
  const name = typeof value === "string" ? value.toLowerCase() : nameOf(node);
  if (namesVariable(cursor)) {
    const summary = variableSummary(name);
    return summary ? [name.toUpperCase(), summary] : undefined;
  }
  const member = memberKindAt(cursor);
  if (member) return explainUsage(functionUsage(workspace, file, `vla-${member === "method" ? "" : "get-"}${name}`));
  if (typeof value === "string") return namesCommand(cursor) ? explainUsage(commandUsage(value)) : undefined;
  const binder = binderOf(node);
  if (binder && !workspace.definitions(name, file).some(({ parent }) => parent === binder))
    return [textOf(node), messages().editor.localOf(functionAround(binder).toLowerCase() || headOf(binder))];
  const constant = catalogue.constant(name);
  if (constant !== undefined) return [`${textOf(node)} = ${prin1(constant)}`];
  return explainUsage(functionUsage(workspace, file, name));
}

export function hover(workspace: Workspace, file: SourceFile, position: Position): Hover | null {
  const cursor = file.cursor(position);
  const node = file.symbolAt(position) ?? cursor.atom;
  const explanation = node && explain(workspace, file, cursor, node);
  return explanation ? { contents: markdownOf(explanation), range: file.range(node) } : null;
}

/** Returns the index of the parameter that the argument numbered `index` belongs to. */
function parameterFor(parameters: readonly string[], index: number): number {
  const repeated = parameters.findIndex((parameter) => parameter.includes("..."));
  return repeated < 0 ? index : Math.min(index, repeated);
}

export function signatureHelp(workspace: Workspace, file: SourceFile, position: Position): SignatureHelp | null {
  const cursor = file.cursor(position);
  if (!cursor.list || cursor.inComment) return null;
  let inner: Node | undefined;
  for (const call of [cursor.list, ...ancestorsOf(cursor.list)]) {
    const index = inner ? call.items.indexOf(inner) : cursor.index;
    inner = call;
    const first = call.items[1]?.value;
    const command = isCommandCall(call) && index > 1 && typeof first === "string" ? commandUsage(first) : undefined;
    const usage = command ?? (headOf(call) === "quote" ? undefined : functionUsage(workspace, file, headOf(call)));
    if (!usage) continue;
    let end = usage.head.length + 1;
    const parameters = usage.parameters.map((parameter) => {
      end += parameter.length + 1;
      return { label: [end - parameter.length, end] as [number, number] };
    });
    return {
      signatures: [{ label: usageLabel(usage), documentation: usage.notes.join("\n"), parameters }],
      activeSignature: 0,
      activeParameter: parameterFor(usage.parameters, Math.max(0, index - (command ? 2 : 1))),
    };
  }
  return null;
}
