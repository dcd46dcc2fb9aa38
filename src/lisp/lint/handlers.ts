import type { Target } from "../../base/target.ts";
import type { ParsedSource } from "../syntax/reader.ts";
import { codeIn, evaluatedParts, headOf, isDefinition, type Node, nameOf, targetsOf } from "../syntax/tree.ts";
import { type Program, quotedName } from "./program.ts";

/** Whether `command` is an error inside `*error*`, unless `*push-error-using-command*` came first. */
export const refusesCommandInHandler = ({ product, year }: Target): boolean =>
  year >= 2015 && product.startsWith("autocad");

/** Lists what a form installs as the `*error*` function: a definition, a lambda, or the name of a function. */
function handlersSetBy(form: Node): Node[] {
  if (isDefinition(form)) return nameOf(form.items[1]) === "*error*" ? [form] : [];
  if (headOf(form) !== "setq") return [];
  return evaluatedParts(form).filter((_, index) => nameOf(targetsOf(form)[index]) === "*error*");
}

/** Whether an `if` or a `cond` around the call offers `command-s` as the other choice, as code for several releases does. */
function isGuarded(call: Node, handler: Node): boolean {
  for (let outer = call.parent; outer && outer !== handler; outer = outer.parent) {
    const tests = /^(if|cond)$/.test(headOf(outer)) ? codeIn([outer]) : [];
    if (tests.some((test) => nameOf(test) === "command-s" || headOf(test) === "command-s")) return true;
  }
  return false;
}

/** Lists a file's calls of `command` that its `*error*` function makes, directly or through other functions. */
export function commandsInHandlers(source: ParsedSource, program: Program): Node[] {
  if (program.pushesErrorMode) return [];
  const reached = new Set(codeIn(source.forms).flatMap(handlersSetBy));
  const calls: Node[] = [];
  for (const handler of reached) {
    for (const form of codeIn([handler])) {
      const callee = form === handler ? nameOf(form) || quotedName(form) || headOf(form) : headOf(form);
      if (callee === "command" && form.items.length > 1 && !isGuarded(form, handler)) calls.push(form);
      for (const definition of program.definitions.get(callee) ?? []) {
        if (definition.source === source) reached.add(definition);
      }
    }
  }
  return calls;
}
