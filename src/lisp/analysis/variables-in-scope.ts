import type { Namespace } from "../namespace.ts";
import { prin1 } from "../printer.ts";
import { ancestorsOf, codeIn, type Node, nameOf, namesBoundBy } from "../syntax/tree.ts";
import { Cons, LispFunction, sym, type Value } from "../values.ts";

const MOST_VARIABLES = 24;
const MOST_CHARACTERS = 240;

/** Prints a value as `prin1` does, cut short with "…". The cost does not grow with the value. */
export function briefly(value: Value, room = MOST_CHARACTERS): string {
  if (!(value instanceof Cons)) {
    const isLong = typeof value === "string" && value.length > room;
    return isLong ? `${prin1(value.slice(0, Math.max(room, 16)))}…` : prin1(value);
  }
  let text = "(";
  let rest: Value = value;
  for (; rest instanceof Cons; rest = rest.cdr) {
    if (rest !== value) text += " ";
    if (text.length >= room) return `${text}…)`;
    text += briefly(rest.car, room - text.length);
  }
  return rest === null ? `${text})` : `${text} . ${briefly(rest, room - text.length)})`;
}

/** Prints the variables that the first of `sites` reads, and then the locals of each site's function. */
export function variablesInScope(namespace: Namespace, sites: readonly Node[]): Record<string, string> {
  const read = codeIn(sites.slice(0, 1)).map(nameOf);
  const locals = [...new Set(sites)].flatMap((site) => [...ancestorsOf(site)].flatMap(namesBoundBy));
  const cells = [...new Set([...read, ...locals])].filter(Boolean).map((name) => namespace.cell(sym(name)));
  const own = cells.filter(
    ({ value, initial }) => !(value instanceof LispFunction) && (initial === null || value !== initial),
  );
  return Object.fromEntries(own.slice(0, MOST_VARIABLES).map(({ symbol, value }) => [symbol.key, briefly(value)]));
}
