import type { Catalogue } from "./catalogue.ts";
import type { Runtime } from "./runtime.ts";
import type { BuiltinOf, Value } from "./values.ts";

/** The value of a built-in's `max` that allows any number of arguments. */
export const MANY = Number.POSITIVE_INFINITY;

/** A function of `min` to `max` arguments. */
export const builtin = (min: number, max: number, run: Required<Builtin>["run"]): Builtin => ({ min, max, run });

/** A built-in function, as the modules that implement one write it. */
export type Builtin = BuiltinOf<Runtime>;

/**
 * Built-in functions by lower-case name. `vlax-for` is compiled like `foreach`: its `run` gets only the collection, and returns
 * the list of its items.
 */
export type BuiltinTable = Readonly<Record<string, Builtin>>;

/** Builds a catalogue from tables of built-ins. A later table's entry replaces an earlier one's. */
export function catalogueOf(
  tables: readonly BuiltinTable[],
  constants: Readonly<Record<string, Value>> = {},
): Catalogue {
  const builtins = new Map(tables.flatMap((table) => Object.entries(table)));
  const values = new Map(Object.entries(constants));
  return { builtin: (name) => builtins.get(name), constant: (name) => values.get(name), names: () => builtins.keys() };
}

/** Defines a built-in that takes `min` or more arguments. */
export function variadic(min: number, runAll: (runtime: Runtime, args: Value[]) => Value): Builtin {
  return { min, max: MANY, run: (runtime, ...args) => runAll(runtime, args), runAll };
}

/** Returns a table of built-ins with `traits` added to each entry that does not set them itself. */
export function withTraits(traits: Partial<Builtin>, table: BuiltinTable): BuiltinTable {
  return Object.fromEntries(Object.entries(table).map(([name, own]) => [name, { ...traits, ...own }]));
}
