import type { SourceLocation } from "../../base/findings.ts";
import { Cons, fromArray, Sym, type Value } from "../values.ts";

export interface SourceText {
  readonly file: string;
  readonly text: string;
}

/** A form, and where it was written. `'x` is a list of two, whose first item is the quote mark. */
export interface Node {
  readonly source: SourceText;
  readonly start: number;
  end: number;
  readonly line: number;
  value: Value;
  parent: Node | undefined;
  /** The items of a list, without any dotted tail. An atom has none. */
  readonly items: Node[];
  /** The item after the dot, in a dotted list. */
  tail?: Node;
}

const origins = new WeakMap<Cons, Node>();

export function setOrigin(form: Cons, node: Node): void {
  origins.set(form, node);
}

/** Gives a list whose items have all been read its end and its value. */
export function endList(node: Node, end: number): void {
  const values = node.items.map((item) => item.value);
  Object.assign(node, { end, value: fromArray(values, node.tail?.value ?? null) });
}

/** Returns the syntax node where a list was written, or undefined if the program built it at run time. */
export function originOf(form: Value): Node | undefined {
  return form instanceof Cons ? origins.get(form) : undefined;
}

export function locationOf(node: Node): SourceLocation {
  return { file: node.source.file, line: node.line };
}

export function textOf(node: Node): string {
  return node.source.text.slice(node.start, node.end);
}

/** Returns a symbol's name in lower case, or "" for anything else. */
export function nameOf(node: Node | undefined): string {
  return node?.value instanceof Sym ? node.value.key : "";
}

/** Returns the lower-case name at the head of a list. */
export function headOf(node: Node | undefined): string {
  return nameOf(node?.items[0]);
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

export function* ancestorsOf(node: Node): Generator<Node> {
  for (let outer = node.parent; outer; outer = outer.parent) yield outer;
}

export function isDefinition(node: Node | undefined): boolean {
  return headOf(node) === "defun" || headOf(node) === "defun-q";
}

export function isCondClause(node: Node): boolean {
  return headOf(node.parent) === "cond" && !(node.parent?.parent && isCondClause(node.parent));
}

/** Returns the parameter list of a `defun` or a `lambda`. The body follows it. */
export function parameterListOf(node: Node): Node | undefined {
  return isDefinition(node) ? node.items[2] : headOf(node) === "lambda" ? node.items[1] : undefined;
}

/** Lists the names that a function or a loop binds. */
export function namesBoundBy(node: Node): string[] {
  if (headOf(node) === "foreach" || headOf(node) === "vlax-for") return [nameOf(node.items[1])];
  return (parameterListOf(node)?.items.map(nameOf) ?? []).filter((name) => name !== "/");
}

/** Returns the name of the nearest `defun` around a node, or "" if there is none. */
export function functionAround(node: Node): string {
  const name = [node, ...ancestorsOf(node)].find(isDefinition)?.items[1]?.value;
  return name instanceof Sym ? name.name : "";
}

/** Lists the parts of a form that are evaluated. A quoted lambda counts, since it is there to be called. */
export function evaluatedParts(form: Node): Node[] {
  const { items } = form;
  switch (headOf(form)) {
    case "quote":
    case "function":
      return items.slice(1).filter((item) => headOf(item) === "lambda");
    case "setq":
      return items.filter((_, index) => index > 0 && index % 2 === 0);
    case "cond":
      return items.slice(1).flatMap((clause) => clause.items);
    case "defun":
    case "defun-q":
      return items.slice(3);
    case "lambda":
    case "foreach":
    case "vlax-for":
      return items.slice(2);
    default:
      return headOf(form) ? items.slice(1) : items;
  }
}

/** Lists every evaluated form in `forms`, outer ones first. */
export function codeIn(forms: readonly Node[], found: Node[] = []): Node[] {
  for (const form of forms) {
    found.push(form);
    if (form.items.length > 0) codeIn(evaluatedParts(form), found);
  }
  return found;
}

/** Lists every atom in a form, including quoted ones. */
export const atomsIn = (node: Node): Node[] =>
  node.items.length > 0 ? [...node.items, ...(node.tail ? [node.tail] : [])].flatMap(atomsIn) : [node];

/** Lists the symbols that a `setq` assigns. */
export function targetsOf(setq: Node): Node[] {
  return setq.items.filter((_, index) => index % 2 === 1);
}
