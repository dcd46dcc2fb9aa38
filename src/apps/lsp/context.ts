// Works out what the item at the cursor stands for, from the form around it.
import { allNodes } from "../../lisp/lint/program.ts";
import { ancestorsOf, headOf, type Node } from "../../lisp/syntax/tree.ts";
import type { Cursor } from "./source-file.ts";

export const isCommandCall = (list: Node | undefined): boolean => /^(command|command-s|vl-cmdf)$/.test(headOf(list));

export const namesCommand = ({ list, index }: Cursor): boolean => isCommandCall(list) && index === 1;

/** Returns the function that the item at the cursor is passed to, and which argument it is, ignoring a quote. */
export function argumentAt({ list, index }: Cursor): { head: string; index: number } {
  const isQuoted = headOf(list) === "quote" && list?.parent;
  return isQuoted ? { head: headOf(isQuoted), index: isQuoted.items.indexOf(list) } : { head: headOf(list), index };
}

export function namesVariable(cursor: Cursor): boolean {
  const { head, index } = argumentAt(cursor);
  const isLiteral = typeof cursor.atom?.value === "string" || headOf(cursor.list) === "quote";
  return isLiteral && (/^[gs]etvar$/.test(head) ? index === 1 : /^vla-[gs]etvariable$/.test(head) && index === 2);
}

/** Returns which kind of ActiveX member the cursor names, if it names one. */
export function memberKindAt(cursor: Cursor): "property" | "method" | undefined {
  const { head, index } = argumentAt(cursor);
  const isLiteral = typeof cursor.atom?.value === "string" || headOf(cursor.list) === "quote";
  if (index !== 2 || !isLiteral) return undefined;
  if (/^vlax-((get|put)(-property)?|property-available-p)$/.test(head)) return "property";
  return /^vlax-(invoke(-method)?|method-applicable-p)$/.test(head) ? "method" : undefined;
}

/** Whether the cursor is on the code in `(assoc 8 …)`, `(cons 8 …)`, `(list 10 …)` or a quoted `(8 . "0")`. */
export function isGroupCode({ list, index }: Cursor): boolean {
  if (!list) return false;
  if (index === 1) return /^(assoc|cons)$/.test(headOf(list)) || (headOf(list) === "list" && isInEntityData(list));
  return index === 0 && (list.tail !== undefined || isInEntityData(list));
}

function isInEntityData(list: Node): boolean {
  const takesGroups = (outer: Node): boolean => /^(entmakex?|entmod|ssget|subst)$/.test(headOf(outer));
  return list.parent?.items.some(typeNamedBy) || [...ancestorsOf(list)].slice(0, 3).some(takesGroups);
}

/** Returns the entity type in `(0 . "TEXT")`, quoted or not, or in `(cons 0 "TEXT")`. */
function typeNamedBy(item: Node): string | undefined {
  const pair = headOf(item) === "quote" ? item.items[1] : item;
  const [code, value] = headOf(pair) === "cons" ? (pair?.items.slice(1) ?? []) : [pair?.items[0], pair?.tail];
  return code?.value === 0 && typeof value?.value === "string" ? value.value.toUpperCase() : undefined;
}

/** Returns the DXF types named in the nearest enclosing form that names any. */
export function entityTypesAround(node: Node): string[] {
  for (const outer of ancestorsOf(node)) {
    const types = [...allNodes([outer])].flatMap((inner) => typeNamedBy(inner)?.split(",") ?? []);
    if (types.length > 0) return [...new Set(types)];
  }
  return [];
}
