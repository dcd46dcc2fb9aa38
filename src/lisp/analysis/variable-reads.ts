import { entryOf, groupedBy } from "../../base/lists.ts";
import type { ParsedSource } from "../syntax/reader.ts";
import {
  ancestorsOf,
  codeIn,
  contains,
  headOf,
  isCondClause,
  isDefinition,
  type Node,
  nameOf,
  namesBoundBy,
  type SourceText,
  targetsOf,
  textOf,
} from "../syntax/tree.ts";

const indexes = new WeakMap<SourceText, Map<string, Node[]>>();

/** Lists every place in a source that reads a variable. */
export function readsOf(source: SourceText, name: string): Node[] {
  const index = entryOf(indexes, source, () => groupedBy(codeIn((source as ParsedSource).forms ?? []), nameOf));
  return index.get(name) ?? [];
}

const LOOPS = new Set(["while", "repeat", "foreach", "vlax-for"]);

/** Whether running a form is sure to give the variable a new value. */
function overwrites(form: Node, name: string): boolean {
  const head = headOf(form);
  if (head === "setq" && targetsOf(form).some((target) => nameOf(target) === name)) return true;
  if (/^(quote|function|lambda|defun.*|cond|foreach|vlax-for)$/.test(head)) return false;
  const certain = /^(if|while|repeat|and|or)$/.test(head) ? form.items.slice(0, 2) : form.items;
  return certain.some((item) => overwrites(item, name));
}

/** Lists the forms in `parent` that run before its item `child` does, the latest first. */
function formsBefore(parent: Node, child: Node): Node[] {
  const earlier = parent.items.slice(0, parent.items.indexOf(child)).reverse();
  if (isCondClause(parent)) return earlier;
  if (headOf(parent) === "if") return earlier.slice(-2);
  return headOf(parent) === "cond" ? earlier.flatMap((clause) => clause.items.slice(0, 1)) : earlier;
}

/**
 * Tests whether `read` could see a value that was assigned at one of `places`: the assignment and the calls that led to it.
 * `binder` is the function or loop that declares the variable. Returns the place whose value it may see, or `read` itself if that
 * is in a function that may be called later.
 */
export function mayRead(read: Node, name: string, places: Node[], binder: Node | undefined): Node | undefined {
  const placeIn = (form: Node): Node | undefined => places.find((place) => contains(form, place));
  let child = read;
  for (const parent of ancestorsOf(read)) {
    for (const earlier of formsBefore(parent, child)) {
      const place = placeIn(earlier);
      if (place) return place;
      if (overwrites(earlier, name)) return undefined;
    }
    const inLoop = LOOPS.has(headOf(parent)) && placeIn(parent);
    if (inLoop) return inLoop;
    if (namesBoundBy(parent).includes(name)) return undefined;
    if (isDefinition(parent)) {
      const isCalled = !binder || textOf(binder).toLowerCase().includes(nameOf(parent.items[1]));
      return isCalled && !placeIn(parent) ? read : undefined;
    }
    child = parent;
  }
  return binder ? undefined : places.find((place) => place.source === read.source && place.start < read.start);
}
