import type { Finding } from "../../base/findings.ts";
import { messages } from "../../base/messages/messages.ts";
import { parseSource } from "../../lisp/syntax/reader.ts";
import { codeIn, headOf, isDefinition, type Node, nameOf } from "../../lisp/syntax/tree.ts";
import { Sym } from "../../lisp/values.ts";
import type { TaskSource } from "./task.ts";

export const RUN_FILE = "task.yaml";

function holdsLambda(node: Node): boolean {
  return headOf(node) === "lambda" || node.items.some(holdsLambda);
}

function isLiteral(node: Node): boolean {
  if (headOf(node) === "quote") return !holdsLambda(node);
  return node.items.length === 0 && (!(node.value instanceof Sym) || ["t", "pi"].includes(nameOf(node)));
}

/** Returns an error if a task's `run` is more than a plain call, since code there could do the routine's work. */
export function faultOfRun(run: string): string | undefined {
  const { forms, fault } = parseSource(run, RUN_FILE);
  const [call] = forms;
  if (!fault && forms.length === 1 && headOf(call) && call!.items.slice(1).every(isLiteral)) return undefined;
  return messages().verify.badRun(run);
}

/** Returns a finding if `run` calls a function that main.lsp does not define. */
export function undefinedRun(run: string, main: TaskSource): Finding | undefined {
  const name = headOf(parseSource(run, RUN_FILE).forms[0]);
  const definitions = codeIn(parseSource(main.text, main.name).forms).filter(isDefinition);
  if (definitions.some((definition) => nameOf(definition.items[1]) === name)) return undefined;
  const [message, suggestion] = messages().verify.undefinedRun(main.name, name ?? "");
  return { kind: "unknown-function", severity: "error", message, suggestion };
}
