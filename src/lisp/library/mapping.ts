import { messages } from "../../base/messages/messages.ts";
import { expectList, expectListStart } from "../arguments.ts";
import { type Builtin, type BuiltinTable, builtin, variadic } from "../builtins.ts";
import { prin1 } from "../printer.ts";
import type { Runtime } from "../runtime.ts";
import { Cons, fromArray, type LispFunction, Real, type Run, Sym, T, type Value } from "../values.ts";
import { ListBuilder, restOf } from "./lists.ts";

/** AutoCAD's error text for a symbol with no function. `mapcar` and `apply` word it differently from the `vl-` functions. */
export const NO_DEFINITION = "no function definition: nil";

export function vlFunction(runtime: Runtime, callee: Value): LispFunction {
  return runtime.functionOf(callee, callee instanceof Sym ? messages().lint.badFunction(prin1(callee)) : undefined);
}

/** Calls a function on the first items of the lists, then the second, until one list ends or `visit` says to stop. */
function across(runtime: Runtime, target: LispFunction, lists: Value[], visit: (result: Value) => boolean): void {
  for (let cells = lists.map(expectListStart); isUnfinished(cells); cells = cells.map(restOf)) {
    const run = runtime.runner(target, cells.length);
    const args = cells.map((cell) => cell.car);
    if (!visit(target.builtin?.runAll ? target.builtin.runAll(runtime, args) : run(runtime, ...args))) return;
  }
}

function isUnfinished(cells: (Cons | null)[]): cells is Cons[] {
  return !cells.includes(null);
}

function mapAny(runtime: Runtime, [callee = null, ...lists]: Value[]): Value {
  const results = new ListBuilder();
  across(runtime, runtime.functionOf(callee, NO_DEFINITION), lists, (result) => {
    results.add(result);
    return true;
  });
  return results.finish();
}

/** Implements `mapcar`. One or two lists, as nearly every call has, are walked without making arrays. */
function mapcar(runtime: Runtime, callee: Value, first: Value, second?: Value, ...more: Value[]): Value {
  if (more.length > 0) return mapAny(runtime, [callee, first, second ?? null, ...more]);
  const target = runtime.functionOf(callee, NO_DEFINITION);
  let a = expectListStart(first);
  let b = second === undefined ? undefined : expectListStart(second);
  if (a === null || b === null) return null;
  const results = new ListBuilder();
  const run = runtime.runner(target, b ? 2 : 1);
  if (!b) for (; a; a = restOf(a)) results.add(run(runtime, a.car));
  for (; a && b; a = restOf(a), b = restOf(b)) results.add(run(runtime, a.car, b.car));
  return results.finish();
}

/** Defines `vl-every`, which stops at the first nil result, or `vl-some`, which stops at the first that is not nil. */
function quantifier(stopAtNil: boolean): Builtin {
  return variadic(2, (runtime, [callee = null, ...lists]) => {
    let answer: Value = stopAtNil ? T : null;
    across(runtime, vlFunction(runtime, callee), lists, (result) => {
      const stop = (result === null) === stopAtNil;
      if (stop) answer = result;
      return !stop;
    });
    return answer;
  });
}

type Filter = (runtime: Runtime, test: Run, wanted: boolean, list: Cons | null) => Value;

/** Defines a list function that takes a test. `wanted` says whether it looks for items that pass the test, or fail it. */
function withTest(wanted: boolean, filter: Filter): Builtin {
  return builtin(2, 2, (runtime, callee, list) => {
    const target = vlFunction(runtime, callee);
    return list === null ? null : filter(runtime, runtime.runner(target, 1), wanted, expectListStart(list));
  });
}

const keep: Filter = (runtime, test, wanted, list) => {
  const kept = new ListBuilder();
  for (let rest = list; rest; rest = restOf(rest))
    if ((test(runtime, rest.car) !== null) === wanted) kept.add(rest.car);
  return kept.finish();
};

const tailFrom: Filter = (runtime, test, wanted, list) => {
  let rest = list;
  while (rest && (test(runtime, rest.car) !== null) !== wanted) rest = restOf(rest);
  return rest;
};

/**
 * A stable merge sort that asks only "is the later item less?", as AutoCAD's does. The built-in sort would give other
 * orders for a test such as `<=`, which is not a strict ordering.
 */
function mergeSort(items: Value[], runtime: Runtime, isLess: Run): Value[] {
  let from = items;
  let to = items.slice();
  for (let width = 1; width < items.length; width *= 2, [from, to] = [to, from]) {
    for (let start = 0; start < items.length; start += 2 * width) {
      const middle = Math.min(start + width, items.length);
      const end = Math.min(middle + width, items.length);
      for (let left = start, right = middle, next = start; next < end; next++) {
        const takeRight = left === middle || (right < end && isLess(runtime, from[right]!, from[left]!) !== null);
        to[next] = from[takeRight ? right++ : left++]!;
      }
    }
  }
  return from;
}

/** Whether `vl-sort` drops an item as a repeat of its neighbour: the same integer, symbol, shared list, or 0.0. */
function isRepeat(a: Value, b: Value | undefined): boolean {
  if (a instanceof Real && b instanceof Real && a.value === 0 && b.value === 0) return true;
  return a === b && typeof a !== "string";
}

function sorting(sort: (items: Value[], runtime: Runtime, isLess: Run) => Value): Builtin {
  return builtin(2, 2, (runtime, list, callee) =>
    sort(expectList(list), runtime, runtime.runner(vlFunction(runtime, callee), 2)),
  );
}

export const MAPPING: BuiltinTable = {
  mapcar: { ...variadic(2, mapAny), run: mapcar },
  "vl-every": quantifier(true),
  "vl-some": quantifier(false),
  "vl-remove-if": withTest(false, keep),
  "vl-remove-if-not": withTest(true, keep),
  "vl-member-if": withTest(true, tailFrom),
  "vl-member-if-not": withTest(false, tailFrom),
  "vl-sort": sorting((items, runtime, isLess) =>
    mergeSort(items, runtime, isLess).reduceRight<Value>(
      (rest, item, index, all) => (isRepeat(item, all[index - 1]) ? rest : new Cons(item, rest)),
      null,
    ),
  ),
  // As in AutoCAD, `vl-sort-i` lists equal items in reverse order.
  "vl-sort-i": sorting((items, runtime, isLess) =>
    fromArray(
      mergeSort([...items.keys()].reverse(), runtime, (_, a, b) =>
        isLess(runtime, items[a as number]!, items[b as number]!),
      ),
    ),
  ),
};
