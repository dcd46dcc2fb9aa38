import { catalogue } from "../../autocad/catalogue.ts";
import { binderOf, isAssigned } from "../../lisp/analysis/occurrences.ts";
import { CORE_BUILTINS, CORE_CONSTANTS } from "../../lisp/core.ts";
import {
  ancestorsOf,
  codeIn,
  evaluatedParts,
  headOf,
  isDefinition,
  type Node,
  nameOf,
  parameterListOf,
} from "../../lisp/syntax/tree.ts";
import type { Library, ReachableCode } from "./library.ts";

/** Matches the functions that run code, or read variables, that their arguments only name. */
const INDIRECT = /^(eval|read|set|boundp|vl-symbol-value|atoms-family)$/;

/** The functions that can set any variable, with no assignment in the code to show it. */
const SETTERS = ["set", "eval", "load", "start_dialog"];

/** Returns the parts of a form that decide whether, or how often, the rest of it runs. */
function testsOf(form: Node): Node[] {
  const head = headOf(form);
  if (/^(if|while|repeat)$/.test(head)) return form.items.slice(1, 2);
  if (/^(foreach|vlax-for|lambda)$/.test(head)) return [head === "lambda" ? (form.parent ?? form) : form];
  if (head === "cond") return form.items.slice(1).flatMap(({ items }) => items[0] ?? []);
  return head === "and" || head === "or" ? form.items.slice(1) : [];
}

/** Whether a form is inside an `if` or `cond` that tests a global variable, one that its own function never sets or binds. */
export function isGuardedByGlobal(site: Node, library: Library): boolean {
  const outer = [...ancestorsOf(site)];
  const symbols = library.symbolsOf(outer.find(isDefinition) ?? outer.at(-1) ?? site);
  const isGiven = (place: Node): boolean => binderOf(place) !== undefined || isAssigned(place);
  const isGlobal = (node: Node): boolean => {
    const name = nameOf(node);
    return name !== "" && catalogue.constant(name) === undefined && symbols.get(name)?.some(isGiven) === false;
  };
  const tests = outer.filter((form) => /^(if|cond)$/.test(headOf(form))).flatMap(testsOf);
  return codeIn(tests).some(isGlobal);
}

/**
 * Whether a form works on the same values whatever the user answers, the drawing holds and other commands have done.
 * It follows every assignment and call backwards, and says no when in doubt.
 */
export function isIndependent(site: Node, library: Library, reach: ReachableCode): boolean {
  const placesOf = (name: string): Node[] =>
    [...reach.forms].flatMap((form) => library.symbolsOf(form).get(name) ?? []);
  const seen = new Set<Node | string>();
  // The run may have parsed the file again into new nodes, so the form is found in the library's tree by its position.
  const isSite = ({ start, end, source }: Node): boolean =>
    source.file === site.source.file && start === site.start && end === site.end;
  const pending = codeIn([...reach.forms]).filter(isSite);
  if (pending.length === 0) return false;
  const withConditions = (node: Node): void => void pending.push(...[...ancestorsOf(node)].flatMap(testsOf));

  /** Follows the calls of a function, which give its parameters their values and decide whether its assignments happen. */
  function followCalls(definition: Node | undefined, index?: number): boolean {
    const uses = placesOf(nameOf(definition?.items[1])).filter(({ parent }) => !isDefinition(parent));
    for (const { parent } of uses) {
      if (!parent || /^(quote|function)$/.test(headOf(parent))) return false;
      if (index === undefined) withConditions(parent);
      else pending.push(...parent.items.slice(index + 1, index + 2));
    }
    return true;
  }

  function followPlace(place: Node): boolean {
    const { parent } = place;
    const binder = binderOf(place);
    if (!parent) return true;
    if ([...ancestorsOf(place)].some((outer) => headOf(outer) === "quote")) return false;
    if (isAssigned(place)) {
      pending.push(...parent.items.slice(parent.items.indexOf(place) + 1).slice(0, 1));
      withConditions(parent);
      return followCalls([...ancestorsOf(place)].find(isDefinition));
    }
    if (binder === parent) pending.push(...parent.items.slice(2, 3));
    if (!binder || parameterListOf(binder) !== parent) return true;
    const index = parent.items.indexOf(place);
    const isLocal = parent.items.slice(0, index).some((item) => nameOf(item) === "/");
    return isLocal || (isDefinition(binder) && followCalls(binder, index));
  }

  function followVariable(symbol: Node): boolean {
    const name = nameOf(symbol);
    if (seen.has(name) || Object.hasOwn(CORE_CONSTANTS, name)) return true;
    if (SETTERS.some((setter) => placesOf(setter).length > 0)) return false;
    seen.add(name);
    const places = placesOf(name);
    // A global variable that is set elsewhere in the library may get its value from there, or from an earlier run.
    const isGlobal = !places.some(binderOf);
    if (isGlobal && library.program.variables.has(name)) {
      const inFile = library.symbolsOf(library.sources.get(symbol.source.file) ?? symbol).get(name) ?? [];
      const isSetHere = places.some(({ parent }) => headOf(parent) === "setq");
      if (!isSetHere || inFile.length > places.length) return false;
    }
    return places.every(followPlace);
  }

  function followCall(form: Node): boolean {
    const head = headOf(form);
    const called = /^(quote|function)$/.test(head) ? nameOf(form.items[1]) : head;
    const definitions = [...reach.forms].filter((each) => isDefinition(each) && nameOf(each.items[1]) === called);
    pending.push(...evaluatedParts(form), ...definitions);
    if (definitions.length > 0 || called === "") return true;
    return Object.hasOwn(CORE_BUILTINS, called) && CORE_BUILTINS[called]?.repeatable === true && !INDIRECT.test(called);
  }

  for (let node = pending.pop(); node; node = pending.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    if (nameOf(node) ? !followVariable(node) : node.items.length > 0 && !followCall(node)) return false;
  }
  return true;
}
