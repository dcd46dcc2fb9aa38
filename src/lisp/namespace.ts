import { Unsupported } from "../base/errors.ts";
import { entryOf } from "../base/lists.ts";
import type { Target } from "../base/target.ts";
import { type Catalogue, whyLacking } from "./catalogue.ts";
import { type BuiltinOf, Cons, identical, LispFunction, type Sym, sym, type Value } from "./values.ts";

/** Holds a symbol's current value. A function's locals are bound by saving and overwriting it. */
export interface Cell {
  readonly symbol: Sym;
  value: Value;
  /** The symbol's value before any code ran. */
  readonly initial: Value;
}

export type Snapshot = ReadonlyMap<Cell, Value>;

const functions = new WeakMap<BuiltinOf, Map<Sym, LispFunction>>();

/** Returns the function object of a built-in, which every namespace shares. */
function builtinFunction(symbol: Sym, builtin: BuiltinOf): LispFunction {
  const byName = entryOf(functions, builtin, () => new Map());
  const missing = (): never => {
    throw new Unsupported(symbol.key);
  };
  return entryOf(byName, symbol, () => new LispFunction(symbol.name, -1, builtin.run ?? missing, builtin, undefined));
}

/** Whether a value is a list that can be called as a function, as `defun-q` makes: `(parameters . body)`. */
export function isDefinitionList(value: Value): value is Cons {
  return value instanceof Cons && (value.car === null || value.car instanceof Cons) && value.cdr instanceof Cons;
}

/** Whether a function is one that AutoCAD has only after `(vl-load-com)`. */
export const isExtension = (name: string): boolean => /^vl(a|ax|r)-/.test(name);

/** The values of all symbols. A cell is made when its symbol is first met, so a new namespace costs nothing. */
export class Namespace {
  readonly cells = new Map<Sym, Cell>();

  /** Whether ActiveX functions stay nil until `(vl-load-com)`, as in a fresh AutoCAD. Set it before any code runs. */
  awaitsExtensions = false;

  constructor(
    readonly catalogue: Catalogue,
    readonly target: Target,
  ) {}

  cell(symbol: Sym): Cell {
    return entryOf(this.cells, symbol, () => {
      const initial = this.initialValue(symbol);
      return { symbol, value: this.isAwaited(symbol) ? null : initial, initial };
    });
  }

  protected isAwaited(symbol: Sym): boolean {
    return this.awaitsExtensions && isExtension(symbol.key);
  }

  loadExtensions(): void {
    if (!this.awaitsExtensions) return;
    for (const cell of this.cells.values()) if (this.isAwaited(cell.symbol)) cell.value ??= cell.initial;
    this.awaitsExtensions = false;
  }

  /** Returns a symbol's value before any code runs. A function that the target lacks is nil, as it would be there. */
  private initialValue(symbol: Sym): Value {
    const builtin = this.catalogue.builtin(symbol.key);
    if (!builtin) return this.catalogue.constant(symbol.key) ?? null;
    return whyLacking(builtin, this.target) ? null : builtinFunction(symbol, builtin);
  }

  get(name: Sym | string): Value {
    return this.cell(typeof name === "string" ? sym(name) : name).value;
  }

  set(name: Sym | string, value: Value): void {
    this.cell(typeof name === "string" ? sym(name) : name).value = value;
  }

  /** Defines a function in this namespace alone. */
  define(name: string, builtin: BuiltinOf): void {
    this.set(name, builtinFunction(sym(name), builtin));
  }

  snapshot(): Snapshot {
    return new Map([...this.cells.values()].map((cell) => [cell, cell.value]));
  }

  restore(snapshot: Snapshot): void {
    for (const cell of this.cells.values()) cell.value = valueIn(snapshot, cell);
  }

  /** Lists the variables, other than functions, that have been given a new value since a snapshot. */
  leakedSince(snapshot: Snapshot): string[] {
    return [...this.cells.values()]
      .filter((cell) => !this.isAwaited(cell.symbol))
      .filter((cell) => !identical(cell.value, valueIn(snapshot, cell)) && !(cell.value instanceof LispFunction))
      .map((cell) => cell.symbol.name);
  }
}

export function valueIn(snapshot: Snapshot, cell: Cell): Value {
  const value = snapshot.get(cell);
  return value === undefined ? cell.initial : value;
}
